"""Where each record's card is. None of this is a move in the game, so none is in the ledger."""

from bot.model.records import Battle, Card, Claim, Roll, Session, Shown
from bot.play.engine.referee import action, query
from bot.play.engine.turn import Turn

ShownKind = type[Session] | type[Battle] | type[Claim] | type[Roll]


@query
async def current(turn: Turn, kind: ShownKind, id: int) -> Shown | None:
    """What a card should show now. None if it was undone."""
    record: Shown | None = await turn.fetch(kind, id)
    return record


@action
async def remember_card(turn: Turn, kind: ShownKind, id: int, card: Card) -> Shown | None:
    record = await current(kind, id).run(turn)
    return record and turn.change(record, card=card)


@action
async def forget_card(turn: Turn, kind: ShownKind, id: int, card: Card) -> None:
    """Its message is gone, so the next reply about the record becomes its card."""
    record = await current(kind, id).run(turn)
    if record and record.card == card:
        turn.change(record, card=None)


@action
async def first_warning(turn: Turn) -> bool:
    """True once a session, so that the GM is told of a missing permission once."""
    session = turn.session
    if session is None or session.warned:
        return False
    turn.change(session, warned=True)
    return True
