"""The bot's own bookkeeping. None of it is a move in the game, so none is in the ledger."""

from bot.play.referee import action, query, server_action
from bot.play.turn import Turn
from bot.rules import limits
from bot.rules.records import Battle, Card, Claim, Roll, Server, Session, Shown
from bot.rules.state import Draft, State
from bot.store import lookups

ShownKind = type[Session] | type[Battle] | type[Claim] | type[Roll]

DAY = 24 * 60 * 60 * 1000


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


@query
async def removals(turn: Turn) -> dict[int, int | None]:
    return await lookups.server_removals(turn.store)


@server_action
async def note_presence(turn: Turn, present: bool) -> None:
    """Start or stop the countdown to deleting a server's data."""
    server = turn.server.find(Server, turn.server.id)
    if server and present:
        turn.change(server, removed_at=None, heard_at=None, told_to_invite=False)
    elif server and server.removed_at is None and server.heard_at is None:
        turn.change(server, removed_at=turn.caller.at)


@server_action
async def note_commands_only(turn: Turn, by_gm: bool) -> bool:
    """A command came from a server that the bot is not in. True once, so that a GM is told."""
    server = turn.server.find(Server, turn.server.id)
    if server is None:
        return False
    told = server.told_to_invite or by_gm
    turn.change(server, removed_at=None, heard_at=turn.caller.at, told_to_invite=told)
    return told != server.told_to_invite


@query
async def deletion_time(turn: Turn) -> int | None:
    server = turn.server.find(Server, turn.server.id)
    if server and server.heard_at:
        return server.heard_at + limits.DAYS_KEPT_IN_SILENCE * DAY
    return deletion_due(server.removed_at) if server and server.removed_at else None


@server_action
async def delete_if_overdue(turn: Turn) -> bool:
    server = turn.server.find(Server, turn.server.id)
    due = await deletion_time().run(turn)
    if not server or due is None or turn.caller.at < due:
        return False
    for table in await lookups.tables_on(turn.store, server.id):
        (await turn.visit(table.id)).end_table()
    # The database deletes whatever belongs to the server along with it.
    turn.server = Draft(State(server.id, [server]))
    turn.remove(server)
    return True


def deletion_due(removed_at: int) -> int:
    return removed_at + limits.DAYS_KEPT_AFTER_REMOVAL * DAY
