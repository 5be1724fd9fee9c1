"""Who may change someone else's character. A seat alone proves nothing: any GM can seat anyone."""

from bot.model.errors import Refusal
from bot.model.records import Character
from bot.play.engine.turn import Turn
from bot.store.finders import tables_having


async def require_may_change(turn: Turn, character: Character) -> None:
    if character.player == turn.member_id or turn.caller.manages_server:
        return
    _require_their_gm(turn, character, "change")
    if not (turn.session and await is_playing_here(turn, character)):
        await require_custody(turn, character, "change", proven=False)


async def require_may_restore(turn: Turn, character: Character) -> None:
    if not await may_restore(turn, character):
        raise Refusal(
            f"That changed {character.name}, who plays at another table, so it can be undone here "
            "only while they are seated and their player has joined or acted. For an earlier "
            "action, pick its entry in /gm undo."
        )


async def may_restore(turn: Turn, character: Character) -> bool:
    """For a GM's undo. A change may come from elsewhere at any time, so it needs no session."""
    if character.player == turn.member_id or turn.caller.manages_server:
        return True
    if await is_playing_here(turn, character):
        return True
    return await tables_having(turn.store, turn.server.id, character) <= {turn.state.id}


async def require_may_delete(turn: Turn, character: Character) -> None:
    if character.player != turn.member_id:
        _require_their_gm(turn, character, "delete")
        await require_custody(turn, character, "delete", proven=True)


async def is_playing_here(turn: Turn, character: Character) -> bool:
    """Whether they are seated, and their player has joined or acted since a GM last seated them."""
    seat = turn.seat_of(character)
    if seat is None or not seat.present:
        return False
    return await turn.attendance.standing(seat.id, character.player) == "chose"


async def require_custody(turn: Turn, character: Character, verb: str, *, proven: bool) -> None:
    """No other table may really have the character, and with `proven` this one must."""
    having = await tables_having(turn.store, turn.server.id, character)
    if having - {turn.state.id}:
        otherwise = (
            "/session leave unseats them here."
            if proven
            else "A GM can too, during a session in which that player has joined or acted."
        )
        raise Refusal(
            f"{character.name} also sits at another table, so only their player can {verb} them. "
            + otherwise
        )
    if proven and not having:
        raise Refusal(
            f"{character.name}'s player has not played at this table, so only they can {verb} "
            "them. /session leave unseats them here."
        )


def _require_their_gm(turn: Turn, character: Character, verb: str) -> None:
    if not (turn.by_gm and turn.seat_of(character)):
        raise Refusal(f"Only {character.name}'s player, or their GM, can {verb} them.")
