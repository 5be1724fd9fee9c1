"""Asking for a level or an alignment once fate dice need it, if Join never did."""

from bot.model.creature import Creature
from bot.model.errors import Refusal
from bot.model.records import Character
from bot.play.engine.referee import query, server_action
from bot.play.engine.turn import Turn
from bot.play.roster import characters
from bot.play.table import character_access


def require_alignment(actor: Creature) -> None:
    if actor.character and "alignment" in actor.character.untold:
        raise Refusal(
            "{name} has no alignment yet, and this goes by it. Press Finish character on the "
            "board, or use /character edit.",
            name=actor.name,
        )


@query
async def to_finish(turn: Turn) -> Character:
    """The caller's own, or for a GM the first that they may change."""
    waiting = turn.unfinished()
    if own := [each for each in waiting if each.player == turn.member_id]:
        return own[0]
    if not (waiting and turn.by_gm):
        raise Refusal("No character of yours here lacks anything. /character edit changes one.")
    first = max(waiting, key=lambda each: character_access.has(turn, each))
    await character_access.require_may_change(turn, first)
    return first


@server_action
async def finish(
    turn: Turn, character_id: int, level: int | None, alignment: str | None
) -> characters.Edited:
    character = turn.server.find(Character, character_id)
    if character is None or character.deleted:
        raise Refusal("That character has been deleted. Press Join again.")
    return await characters.edit(character, level=level, alignment=alignment).run(turn)
