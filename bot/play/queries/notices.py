"""What a message that is not a card has to show now."""

from typing import NamedTuple

from bot.model.errors import Refusal
from bot.model.records import Battle, Notice, Roll
from bot.play.engine.referee import query
from bot.play.engine.turn import Turn
from bot.store.history import Logged, find_entry


class Posted(NamedTuple):
    """`subject` is None if the post repeats no roll or battle, or if that was undone."""

    post: Notice
    logged: Logged
    subject: Roll | Battle | None


@query
async def current(turn: Turn, post: Notice) -> Posted:
    table_id = turn.state.id
    logged = await find_entry(turn.store, table_id, post.entry)
    if logged is None:
        raise Refusal("That table has been deleted.")
    if post.battle:
        return Posted(post, logged, await turn.fetch(Battle, post.battle))
    if not post.roll:
        return Posted(post, logged, None)
    if roll := await turn.fetch(Roll, post.roll):
        await turn.load_action(roll)
    return Posted(post, logged, roll)
