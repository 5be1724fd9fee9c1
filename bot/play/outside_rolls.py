"""Taking up a roll that another bot, or a person, posted. It never spends a die."""

from typing import NamedTuple

from bot.play import actors
from bot.play.open_rolls import (
    RollEvent,
    check_number,
    find_open_roll,
    find_roll,
    open_roll,
    record_roll,
    spared_by_typing,
)
from bot.play.referee import action, query
from bot.play.turn import Turn
from bot.rules import limits, names, rolls
from bot.rules.errors import Refusal
from bot.rules.game import Actor
from bot.rules.readers import Found
from bot.store.lookups import roll_from


class Origin(NamedTuple):
    """The message that holds the roll, and what it shows of who made it."""

    message_id: int
    at: int
    member_id: str = ""
    name: str = ""


class Unclear(NamedTuple):
    """The message has several totals, or none, so the caller has to say.

    Each total comes with the key of its maker, and `maker` is for a total that is typed.
    """

    message_id: int
    totals: list[tuple[Found, str]]
    maker: str


@action
async def take_up(turn: Turn, origin: Origin, found: tuple[Found, ...]) -> RollEvent | Unclear:
    _check_message(turn, origin)
    if len(found) <= 1 and (known := await _taken_up_already(turn, origin, 0)):
        return known
    totals = [(total, _maker(turn, origin, total.name).key) for total in found]
    if len(totals) == 1:
        return _open(turn, origin, *totals[0], which=0)
    return Unclear(origin.message_id, totals, _maker(turn, origin, None).key)


@action
async def take_up_one(
    turn: Turn, origin: Origin, total: Found, maker: str, which: int, typed: bool = False
) -> RollEvent:
    """The total that the caller chose or typed. `which` numbers it within its message."""
    _check_message(turn, origin)
    known = await _taken_up_already(turn, origin, which)
    return known or _open(turn, origin, total, maker, which, typed)


@query
async def show(turn: Turn, table_id: int, roll_id: int) -> RollEvent:
    """For one of Storyfate's own cards. Table 0 is the one here."""
    turn.require_fate()
    if table_id not in (0, turn.state.id):
        raise Refusal("That roll is another table's. Use the buttons on its card.")
    return RollEvent(await find_open_roll(turn, roll_id))


def _check_message(turn: Turn, origin: Origin) -> None:
    if origin.message_id < turn.require_fate_session().since:
        raise Refusal("That roll was made before this session began. Pick one made since.")
    actors.acting(turn)


def _source(turn: Turn, origin: Origin, which: int) -> str:
    return f"{turn.server.id}/{turn.caller.channel}/{origin.message_id}#{which}"


async def _taken_up_already(turn: Turn, origin: Origin, which: int) -> RollEvent | None:
    known = await roll_from(turn.store, turn.state.id, _source(turn, origin, which))
    return RollEvent(await find_roll(turn, known.id)) if known else None


def _open(
    turn: Turn, origin: Origin, total: Found, maker: str, which: int, typed: bool = False
) -> RollEvent:
    named = next((a for a in (turn.gm(), *_visible(turn)) if a.key == maker), None)
    owner = (named or actors.acting(turn)).party
    label = names.shorten(names.one_line(total.label), limits.TEXT_LENGTH)
    made = open_roll(
        turn,
        owner,
        check_number(total.total, "total"),
        spares=spared_by_typing(turn, owner) if typed else None,
        at=origin.at,
        label=label,
        natural=total.natural if total.natural in range(1, 21) else None,
        target=check_number(total.target, "target"),
        damage=rolls.is_damage(label, total.target),
        source=_source(turn, origin, which),
    )
    return record_roll(turn, "roll", made)


def _visible(turn: Turn) -> list[Actor]:
    return [actor for actor in actors.known_actors(turn) if not actor.hidden]


def _maker(turn: Turn, origin: Origin, other_name: str | None) -> Actor:
    """Whoever the message shows, if they are at the table; otherwise the caller.

    `other_name` marks a total that is someone else's, such as a target's save.
    """
    visible = _visible(turn)
    likely = names.named(other_name or origin.name, visible)
    if not other_name and turn.is_gm(origin.member_id):
        likely = likely or [turn.gm()]
    elif not other_name and (theirs := [a for a in visible if a.player == origin.member_id]):
        likely = [actor for actor in theirs if actor in likely] or theirs
    return likely[0] if likely else actors.acting(turn)
