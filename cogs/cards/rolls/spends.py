"""The fate dice on a roll: each on a row of its own where there is room, or else added up."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.game.counters import waiting_fumbles
from bot.game.game import Game
from bot.game.secrecy import UNSEEN
from bot.model import keys
from bot.model.records import Member, Party, Roll, Step
from bot.model.step_kinds import STEP_TRAITS
from bot.rules import rolls
from bot.words import amounts
from bot.words.entries import show_dice
from bot.words.rolls import step_word
from cogs.messaging.text import escape

_MOST_ROWS = 12


def each(game: Game, roll: Roll) -> list[str]:
    if not roll.steps:
        return []
    asking = waiting(game, roll)
    rows = [_row(game, roll, step, asking) for step in roll.steps[-_MOST_ROWS:]]
    if earlier := roll.steps[:-_MOST_ROWS]:
        net = amounts.signed(rolls.adjustment(replace(roll, steps=earlier)))
        rows.insert(0, f"{net} from {amounts.plural(len(earlier), 'earlier spend')}")
    return rows


def summed(roll: Roll, *, named: bool) -> list[str]:
    """Spends of one sort are added up, so that a line has room for any number of them."""
    if not roll.steps:
        return []
    sorts: dict[tuple[str, str, bool, bool], list[Step]] = {}
    named = named and len({step.who.key for step in roll.steps}) <= 3
    for step in roll.steps:
        sign = "+" if STEP_TRAITS[step.kind].sign > 0 else "−"
        word = step_word(step.kind)
        if named and step.kind != "boost":
            word += f" ({escape(step.who.name)})"
        is_gone = not rolls.worth(step)
        sort = (sign, word, is_gone, is_gone and step.opposed is not None)
        sorts.setdefault(sort, []).append(step)
    return [_sum(roll, sign, word, steps) for (sign, word, _, _), steps in sorts.items()]


def waiting(game: Game, roll: Roll) -> str:
    if not (roll.steps and game.rules.fate):
        return ""
    # A hidden NPC's stand-in has no pool, but is always asked.
    waits = rolls.unanswered_fumbles(roll) if roll.owner == UNSEEN else waiting_fumbles(game, roll)
    return "Counter or Pass?" if waits else ""


def _row(game: Game, roll: Roll, step: Step, asking: str) -> str:
    traits = STEP_TRAITS[step.kind]
    dice = f"{'+' if traits.sign > 0 else '−'}{show_dice(step.die, step.faces)}"
    if step.who.key == roll.owner.key:
        noun = "fate die" if len(step.faces) == 1 else "fate dice"
        return f"{dice} {noun}{_by(game, step.who, step.by)}"
    line = f"{dice} {step_word(step.kind)} from {_named(game, step.who, step.by)}"
    if traits.paid_by != "other_side":
        return line
    answerer = _named(game, roll.owner, step.answered_by) if step.answered_by else ""
    if step.by_order:
        answerer = "a standing order"
    if opposed := step.opposed:
        against = f"countered by {answerer} with {show_dice(opposed.die, (opposed.face,))}"
        left = rolls.worth(step)
        return f"{line}, {against}: −{left} stands" if left else f"~~{line}~~ {against}"
    if step.answer == "countered":
        return f"~~{line}~~ countered by {answerer}"
    if step.answer == "passed":
        return f"{line} · {answerer} let it stand"
    return f"{line} · **{asking}**" if asking else line


def _named(game: Game, party: Party, by: Member) -> str:
    return "the GM" if party == keys.THE_GM else escape(party.name) + _by(game, party, by)


def _by(game: Game, party: Party, by: Member) -> str:
    return f" (by {escape(by.name)})" if game.is_proxy(party, by) else ""


def _sum(roll: Roll, sign: str, word: str, steps: Sequence[Step]) -> str:
    """The steps are all countered away, or none is."""
    move = f"{sign} {sum(sum(step.faces) for step in steps)} {word}"
    against = sum(step.opposed.face for step in steps if step.opposed)
    if not rolls.worth(steps[0]):
        # A roll that does not count is struck out whole, and strikes do not nest.
        struck = f"~~{move}~~" if roll.counts else move
        return f"{struck} countered" + f" with {against}" * bool(against)
    return f"{move} + {against} counter" if against else move
