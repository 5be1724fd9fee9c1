"""What every roll shares: opening one, finding one again, and recording a change to it (F6)."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.game import open_hits, order
from bot.game.counters import waiting_fumbles
from bot.game.secrecy import mask, mask_roll, may_see
from bot.model import limits, names, spoilers
from bot.model.entry_kinds import Kind
from bot.model.errors import Answer, Refusal
from bot.model.ledger import Entry, Facts, Line
from bot.model.name_index import NameIndex
from bot.model.records import Check, Npc, Party, Roll
from bot.model.spelling import spell_name
from bot.play.engine.turn import Turn
from bot.play.finding import actors, choosing
from bot.play.finding.combatants import join_by_rolling
from bot.play.table.sessions import ended_session
from bot.rules import rolls, story_dice
from bot.store.finders import recent_rolls
from bot.words import amounts
from bot.words.rolls import WHY_CLOSED

RECENT = 100
# A number, alone or as `offer` labels it.
_NUMBER = re.compile(r"#?([0-9]{1,9})|#([0-9]{1,9}) (?:.+: .+|.+…)")

Wanted = Callable[[Roll], bool]


class RollEvent(NamedTuple):
    """A roll as it is now, and what has just happened to it. No entry means nothing has."""

    roll: Roll
    entry: Entry | None = None
    is_new: bool = False


def open_roll(
    turn: Turn, owner: Party, base: int | None, *, spares: Wanted | None = None, **fields: Any
) -> Roll:
    """Store a new roll, here by default, and close those that it follows and does not spare."""
    session = turn.require_session()
    fields.setdefault("at", turn.caller.at)
    fields.setdefault("channel", turn.caller.channel)
    roll = Roll(
        id=turn.table.last_roll + 1,
        session=session.id,
        owner=owner,
        by=turn.caller.member,
        base=base,
        **fields,
    )
    return open_rolls(turn, [roll], spares)[0]


def open_rolls(turn: Turn, made: Sequence[Roll], spares: Wanted | None = None) -> Sequence[Roll]:
    """As `open_roll`, for an action's rolls, numbered on from the table's last."""
    earlier: list[Roll] = []
    for first in {roll.owner.key: roll for roll in reversed(made)}.values():
        earlier = close_earlier(turn, first, spares)
        join_by_rolling(turn, first)
    close_surplus(turn, earlier, len(made))
    add_rolls(turn, made)
    # A new action has no lines but these.
    turn.state.loaded_actions.update(roll.id for roll in made if roll.action == roll.id)
    return made


def close_surplus(turn: Turn, newest_first: Sequence[Roll], room: int) -> None:
    """Close the oldest of these, to leave room at the table for so many others."""
    if len(newest_first) <= (kept := limits.OPEN_ROLLS_PER_TABLE - room):
        return
    # Closing a roll would forfeit the counter that it awaits, so those go last.
    for oldest in sorted(newest_first, key=lambda roll: not waiting_fumbles(turn, roll))[kept:]:
        turn.change(oldest, closed="limit")


def add_rolls(turn: Turn, made: Sequence[Roll]) -> None:
    """Store rolls, new or changed, and close nothing."""
    for roll in made:
        turn.put(roll)
    if (last := max((roll.id for roll in made), default=0)) > turn.table.last_roll:
        turn.change(turn.table, last_roll=last)


def close_earlier(turn: Turn, roll: Roll, spares: Wanted | None = None) -> list[Roll]:
    """Close the rolls that this one follows. Returns the others that stay open, newest first."""
    new, house_rules, still_open = _as_owned_now(turn, roll), turn.rules, []
    closes = partial(
        rolls.closes,
        fumble_waits=partial(waiting_fumbles, turn),
        in_battle=house_rules.roll_window == "turn" and turn.battle_in(roll.channel) is not None,
    )
    # Only an NPC can have taken over a roll that was made under another key.
    is_anyones = house_rules.roll_window == "anyone" or turn.state.count(Npc)
    for earlier in turn.open_rolls():
        may_follow = is_anyones or earlier.owner.key == new.owner.key
        follows = (may_follow and closes(new, _as_owned_now(turn, earlier), house_rules)) or (
            earlier.held_over and open_hits.is_let_stand(turn, earlier, new)
        )
        # B2: initiative stays open until the first turn.
        if follows and not ((spares and spares(earlier)) or order.waiting_on(turn, earlier)):
            turn.change(earlier, closed="next_roll", held_over=False)
        elif earlier.id != roll.id:
            still_open.append(earlier)
    return still_open


def typed_roll(turn: Turn, owner: Party, total: int | None, *, secret: bool = False) -> Roll:
    """A roll made with real dice, whose total the bot may never learn."""
    spares = None if total is None else spared_by_typing(turn, owner)
    return open_roll(turn, owner, check_number(total, "total"), spares=spares, secret=secret)


def spared_by_typing(turn: Turn, owner: Party) -> Wanted | None:
    """Typing a total for someone else must not be a way to close their real rolls."""
    actor = turn.creature(owner)
    if actor is None or actors.controls(turn, actor):
        return None
    return lambda roll: turn.owner_now(roll).key == actor.key


def check_room(roll: Roll, dice: int, *, new_step: bool = True) -> None:
    """Each entry's trace copies the roll's steps, so they are bounded."""
    if not roll.counts:
        raise Refusal("That roll does not count, given how its attack stands. Nothing was spent.")
    if rolls.fate_dice_on(roll) + dice > limits.FATE_DICE_PER_ROLL:
        raise Refusal(
            "A roll can take {most:,} fate dice. Spend fewer, or roll again.",
            most=limits.FATE_DICE_PER_ROLL,
        )
    if new_step and len(roll.steps) >= limits.STEPS_PER_ROLL:
        raise Refusal(
            "A roll can take {most} separate spends. Roll again.", most=limits.STEPS_PER_ROLL
        )


def check_number(number: int | None, what: str) -> int | None:
    if number is not None and abs(number) > limits.TYPED_NUMBER:
        raise Refusal(
            "That {what} is too large. Keep it within ±{most:,}.",
            what=what,
            most=limits.TYPED_NUMBER,
        )
    return number


def visible_open_rolls(turn: Turn) -> list[Roll]:
    return [roll for roll in turn.open_rolls() if may_see(turn, turn.member_id, roll)]


async def find_roll(
    turn: Turn, which: int | str, *, any_session: bool = False, prefer: Wanted | None = None
) -> Roll:
    """A roll that the caller may see, by its number or its label.

    In a group check everyone's roll has the same label, and `prefer` says which is meant.
    """
    if not (digits := _NUMBER.fullmatch(text := str(which).strip())):
        return await _labelled(turn, text, prefer or (lambda roll: roll.by.id == turn.member_id))
    number = int(digits[1] or digits[2])
    roll = await turn.fetch(Roll, number)
    if roll is None and await turn.fetch(Check, number):
        raise Refusal("That is a called check. Use the buttons on its card, or pick one answer.")
    if roll is None and 0 < number <= turn.table.last_roll:
        raise Refusal(
            "That roll was undone, or lost when a backup was restored, so nothing was spent. "
            "Roll again."
        )
    if roll is None or not may_see(turn, turn.member_id, roll):
        raise Refusal(
            "There is no roll #{number} that you can see. Pick one from the list.", number=number
        )
    session = turn.session
    if not any_session and (session is None or session.id != roll.session):
        raise ended_session(roll.session)
    await turn.load_action(roll)
    return roll


async def find_open_roll(turn: Turn, which: int | str, prefer: Wanted | None = None) -> Roll:
    roll = await find_roll(turn, which, prefer=prefer)
    if not story_dice.takes_fate_dice(roll):
        raise Refusal("Fate dice never touch a Story roll. Its result stands.")
    if roll.closed:
        raise Refusal(
            "That roll is closed: {why}. Nothing was spent. Fate dice go on a roll that is "
            "still open, and a GM can use /gm reopen.",
            why=WHY_CLOSED[roll.closed],
        )
    return roll


async def session_rolls(turn: Turn) -> list[Roll]:
    """The running session's latest rolls that the caller may see, open or not, newest first."""
    recent = await recent_rolls(turn.store, turn.state.id, turn.require_session().id, RECENT)
    return [roll for roll in recent if may_see(turn, turn.member_id, roll)]


def record_roll(
    turn: Turn, kind: Kind, roll: Roll, *who: Party, before: Roll | None = None, **facts: Any
) -> RollEvent:
    """Write the entry for something that happened to `roll`. No `before` means that it is new."""
    outcome = rolls.outcome(roll)
    facts.setdefault("text", roll.label)
    facts.setdefault("secret", roll.secret)
    entry = turn.record(
        kind,
        *dict.fromkeys((*who, roll.owner)),
        roll=roll.id,
        total=rolls.total(roll),
        outcome=outcome,
        turned=before is not None and rolls.outcome(before) != outcome,
        **facts,
    )
    return RollEvent(roll, entry, is_new=before is None)


def told(lines: Sequence[Roll]) -> Facts | None:
    """What an entry says of an action's other rolls."""
    summary = (
        Line(r.id, rolls.total(r), rolls.outcome(r), r.kind, r.role, r.counts, bool(r.story))
        for r in lines
    )
    return Facts(lines=tuple(summary)) if lines else None


def shown_to_caller(turn: Turn, roll: Roll) -> Roll:
    return turn.roll_now(roll) if turn.by_gm else mask_roll(turn, turn.roll_now(roll))


def offer(turn: Turn, roll: Roll) -> Answer:
    """How a roll is named in autocomplete and in questions."""
    total = rolls.total(roll)
    result = amounts.signed(rolls.adjustment(roll)) if total is None else total
    owner = turn.named_now(roll.owner) if turn.by_gm else mask(turn, roll.owner)
    name = spoilers.sealed(owner.name)
    label = " · ".join(filter(None, (f"#{roll.id} {name}: {result}", roll.label)))
    return Answer(label, str(roll.id))


def refuse_roll_with_total(roll: int | str | None, total: int | None) -> None:
    if roll is not None and total is not None:
        raise Refusal("Either pick a roll made here or give the total of real dice, not both.")


def _as_owned_now(turn: Turn, roll: Roll) -> Roll:
    owner = turn.owner_now(roll)
    return roll if owner is roll.owner else replace(roll, owner=owner)


async def _labelled(turn: Turn, text: str, prefer: Wanted) -> Roll:
    known = [*visible_open_rolls(turn), *await session_rolls(turn)]
    by_label: dict[str, list[Roll]] = {}
    for roll in known:
        by_label.setdefault(spell_name(roll.label).whole, []).append(roll)
    here = turn.caller.channel
    best = [
        max(same, key=lambda roll: (prefer(roll), roll.live, roll.channel == here))
        for label, same in by_label.items()
        if label
    ]
    titled = [names.Titled(roll.label, roll) for roll in best]

    def offered(each: names.Titled[Roll]) -> Answer:
        return offer(turn, each.value)

    found = choosing.choose(turn, text, NameIndex(titled), "roll", offered)
    if not prefer(found.value) and spell_name(found.name).whole == spell_name(text).whole:
        # It is the whole label of someone else's roll, but may be part of the caller's own.
        likely = NameIndex(each for each in titled if prefer(each.value)).partial(text)
        found = choosing.one_of(turn, text, [*likely, found], offered)
    return await find_roll(turn, found.value.id)
