"""When a GM may change someone else's character. A seat proves nothing: any GM can seat anyone."""

from bot.model.errors import Refusal
from bot.model.records import Character
from bot.play.engine.turn import Turn
from bot.store.finders import tables_having


async def require_custody(turn: Turn, character: Character, verb: str, *, proven: bool) -> None:
    """No other table may really have the character, and with `proven` this one must."""
    having = await tables_having(turn.store, turn.server.id, character)
    if having - {turn.state.id}:
        raise Refusal(
            f"{character.name} also sits at another table, so only their player can {verb} them. "
            "/session leave unseats them here."
        )
    if proven and not having:
        raise Refusal(
            f"{character.name}'s player has not played at this table, so only they can {verb} "
            "them. /session leave unseats them here."
        )
