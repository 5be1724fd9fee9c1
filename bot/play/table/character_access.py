"""Who may open or change someone else's character. Any GM can seat anyone, which is no proof."""

from bot.model.creature import Creature
from bot.model.errors import Refusal
from bot.model.messages import Message, say
from bot.model.records import Character
from bot.play.engine.turn import Turn
from bot.store.finders import tables_having


def may_open(turn: Turn, character: Character) -> bool:
    """Their sheet and statements: for their player, and a GM who made them or whom they joined."""
    return turn.opens(character) or (turn.by_gm and has(turn, character))


def require_may_open(turn: Turn, character: Character) -> None:
    if not (turn.caller.manages_server or may_open(turn, character)):
        _require_their_gm(turn, character, "open")
        raise _not_played_here(character, "open")


def require_open(actor: Creature) -> None:
    """For whatever cannot be done without a seated character's sheet or statements."""
    if actor.withheld:
        raise Refusal.saying(why_closed(actor.name))


def why_closed(name: str) -> Message:
    return say(
        "{name}'s sheet and statements are closed here until their player joins or rolls.",
        name=name,
    )


async def require_may_change(turn: Turn, character: Character) -> None:
    if character.player == turn.member_id or turn.caller.manages_server:
        return
    _require_their_gm(turn, character, "change")
    if not (turn.session and _is_playing_here(turn, character)):
        await require_custody(turn, character, "change", proven=False)


async def may_change(turn: Turn, character: Character) -> bool:
    try:
        await require_may_change(turn, character)
    except Refusal:
        return False
    return True


async def require_may_restore(turn: Turn, character: Character) -> None:
    if not await may_restore(turn, character):
        raise Refusal(
            "That changed {name}, who plays at another table or at none, so it can be undone here "
            "only while they are seated and their player has joined or acted. For an earlier "
            "action, pick its entry in /gm undo.",
            name=character.name,
        )


async def may_restore(turn: Turn, character: Character) -> bool:
    """For a GM's undo. A change may come from elsewhere at any time, so it needs no session."""
    if character.player == turn.member_id or turn.caller.manages_server:
        return True
    if _is_playing_here(turn, character):
        return True
    return await _is_only_here(turn, character)


async def require_may_delete(turn: Turn, character: Character) -> None:
    if character.player != turn.member_id:
        _require_their_gm(turn, character, "delete")
        await require_custody(turn, character, "delete", proven=True)


async def require_custody(turn: Turn, character: Character, verb: str, *, proven: bool) -> None:
    """This table must have the character, and no other. `proven` is for what play never allows."""
    if await _is_only_here(turn, character):
        return
    if not await tables_having(turn.store, turn.server.id, character) - {turn.state.id}:
        raise _not_played_here(character, verb)
    raise Refusal(
        "{name} also sits at another table, so only their player can {verb} them. {otherwise}",
        name=character.name,
        verb=verb,
        otherwise=say("/session leave unseats them here.")
        if proven
        else say("A GM can too, during a session in which that player has joined or acted."),
    )


def only_table(turn: Turn, character: Character) -> Turn | None:
    """The one table that has them, of those that this turn has visited."""
    having = [each for each in (turn, *turn.visits) if has(each, character)]
    return having[0] if len(having) == 1 else None


def has(table: Turn, character: Character) -> bool:
    """Whether they are this table's to see, whoever is asking."""
    seat = table.seat_of(character)
    return seat is not None and (seat.entrusted or character.only_at is not None)


def _is_playing_here(turn: Turn, character: Character) -> bool:
    """Whether they are seated, and their player has joined or acted since a GM last seated them."""
    seat = turn.seat_of(character)
    return seat is not None and seat.present and seat.standing == "chose"


async def _is_only_here(turn: Turn, character: Character) -> bool:
    having = await tables_having(turn.store, turn.server.id, character)
    return having == {turn.state.id} or (not having and may_open(turn, character))


def _require_their_gm(turn: Turn, character: Character, verb: str) -> None:
    if not (turn.by_gm and (turn.seat_of(character) or turn.opens(character))):
        raise Refusal(
            "Only {name}'s player, or their GM, can {act}.", name=character.name, act=_act(verb)
        )


def _not_played_here(character: Character, verb: str) -> Refusal:
    return Refusal(
        "{name}'s player has not played them at this table, so only that player can {act}. They "
        "take the seat by pressing Join, or with any roll.",
        name=character.name,
        act=_act(verb),
    )


def _act(verb: str) -> str:
    return "open that sheet" if verb == "open" else f"{verb} them"
