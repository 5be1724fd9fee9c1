"""The dice that go when a session ends, and those that the next one brings (S1, F1, G1)."""

from bot.model import keys
from bot.model.records import Session
from bot.play.engine.turn import Turn
from bot.play.table import seating
from bot.rules import story_dice
from bot.store.finders import last_session


async def open_session(turn: Turn, name: str, *, new_adventure: bool) -> Session:
    """Deals to whoever is seated, the GM and the NPCs."""
    rules = turn.rules
    if story_dice.refreshes(rules, new_adventure=new_adventure):
        _clear_story_dice(turn)
    # A session whose start was undone gives its number back.
    number = await last_session(turn.store, turn.state.id) + 1
    turn.change(turn.table, last_session=max(number, turn.table.last_session))
    session = Session(
        id=number,
        name=name,
        started_at=turn.caller.at,
        first_entry=turn.next_entry,
        fate_dice=rules.fate_dice,
        story_dice=rules.story_dice,
        since=turn.caller.interaction_id,
    )
    turn.put(session)
    turn.move_gm(rules.gm_extra_dice)
    for seat in turn.seats():
        if seat.present:
            seating.deal_in(turn, seat, session)
    for npc in turn.npcs():
        turn.move_fate(turn.npc(npc), session.fate_dice)
    return session


def close_session(turn: Turn, session: Session) -> None:
    """Takes in every die that lasts only for a session."""
    for actor in (turn.gm(), *map(turn.pc, turn.seats()), *map(turn.npc, turn.npcs())):
        turn.move_fate(actor, -turn.dice(actor.pool))
    for seat in turn.seats():
        turn.change(seat, dealt=False, gave_gm_die=False)
    if story_dice.refreshes(turn.rules):
        _clear_story_dice(turn)
    turn.change(session, ended=True, sitting_out=())


def _clear_story_dice(turn: Turn) -> None:
    for seat in turn.seats():
        pool = keys.story(seat.id)
        turn.move(pool, turn.character_in(seat).name, -turn.dice(pool))
        turn.change(seat, story_dealt=False)
