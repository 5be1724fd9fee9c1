"""What a message that is not a card has to show now."""

from typing import NamedTuple

from bot.model.errors import Refusal
from bot.model.records import Battle, Notice, Roll
from bot.play.engine.referee import query
from bot.play.engine.turn import Turn
from bot.store.history import Logged, find_entry


class CurrentNotice(NamedTuple):
    """`subject` is None if the notice repeats no roll or battle, or if that was undone."""

    notice: Notice
    logged: Logged
    subject: Roll | Battle | None


@query
async def current(turn: Turn, notice: Notice) -> CurrentNotice:
    table_id = turn.state.id
    if entry := turn.store.recent_turns.entry(table_id, notice.entry):
        logged: Logged | None = Logged(entry, undone=False, roller=None, raw_trace=None)
    else:
        logged = await find_entry(turn.store, table_id, notice.entry)
    if logged is None:
        raise Refusal("That table has been deleted.")
    if notice.battle:
        return CurrentNotice(notice, logged, await turn.fetch(Battle, notice.battle))
    if not notice.roll:
        return CurrentNotice(notice, logged, None)
    if roll := await turn.fetch(Roll, notice.roll):
        await turn.load_action(roll)
    return CurrentNotice(notice, logged, roll)
