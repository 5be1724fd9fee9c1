"""How the lines of an action came out, in words."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from bot.model import spoilers
from bot.model.ledger import Line, Outcome
from bot.model.names import shorten
from bot.model.records import Roll
from bot.model.roll_kinds import Role, RollKind
from bot.rules import rolls
from bot.words import amounts

_NAME_IN_A_MENU = 18


class _Word(NamedTuple):
    one: str
    several: str


_BLANK = _Word("", "")
_PLAIN = {
    "success": _Word("success", "successes"),
    "failure": _Word("failure", "failures"),
    "mostly_success": _Word("mostly a success", "mostly successes"),
    "mostly_failure": _Word("mostly a failure", "mostly failures"),
}
_VERDICTS: dict[str | None, dict[str, _Word]] = {
    "attack": {
        "success": _Word("hit", "hits"),
        "near_miss": _Word("near miss", "near misses"),
        "failure": _Word("miss", "misses"),
    },
    "rider": {"success": _Word("saved", "saved"), "failure": _Word("failed save", "failed saves")},
    "confirmation": {
        "success": _Word("confirmed", "confirmed"),
        "failure": _Word("not confirmed", "not confirmed"),
    },
}


def verdict_word(outcome: Outcome | None, kind: RollKind | None, role: Role | None = None) -> str:
    return _word(outcome, kind, role).one


def verdict(roll: Roll) -> str:
    """Blank if nothing decides it."""
    return verdict_on(roll, told_outcome(roll))


def verdict_on(roll: Roll, outcome: Outcome | None) -> str:
    return _word_for(roll, outcome).one


def told_outcome(roll: Roll) -> Outcome | None:
    """A natural can decide a roll that has no target, unless its DC may be a secret."""
    outcome = rolls.outcome(roll)
    if outcome or roll.called:
        return outcome
    if rolls.fails_automatically(roll):
        return "failure"
    return "success" if rolls.succeeds_automatically(roll) else None


def tally(judged: Iterable[Roll]) -> list[str]:
    """Such as "2 hits" and "1 miss". Rolls with no verdict are left out."""
    counts = Counter(_word_for(roll, told_outcome(roll)) for roll in judged)
    return [amounts.plural(n, *word) for word, n in sorted(counts.items()) if word != _BLANK]


def _word_for(roll: Roll, outcome: Outcome | None) -> _Word:
    return _word(outcome, "attack" if roll.is_attack else roll.kind, roll.role)


def _word(outcome: Outcome | None, kind: RollKind | None, role: Role | None) -> _Word:
    return _VERDICTS.get(role or kind, _PLAIN).get(outcome or "", _BLANK)


def amount_name(roll: Roll) -> str:
    """Such as "damage", "Strength damage" or "temporary hit points"."""
    tracks = {part.track for part in roll.parts}
    track = tracks.pop() if len(tracks) == 1 else None
    if roll.kind == "healing":
        return "temporary hit points" if track == "temporary" else "healing"
    return f"{track} damage" if track not in (None, "temporary") else "damage"


def number(value: int | None) -> str:
    return str(value).replace("-", "−")


def clipped_name(name: str, length: int) -> str:
    """Cut in the middle, since a number at the end is what tells goblins apart."""
    if len(name) <= length or spoilers.has(name):
        return shorten(name, length)
    return shorten(name, length - 2) + name[-2:]


def line_in_brief(roll: Roll) -> str:
    """For a menu: "Goblin 2 → Bo · 19 · hit"."""
    who = clipped_name(roll.owner.name, _NAME_IN_A_MENU)
    if roll.on:
        who += f" → {clipped_name(', '.join(party.name for party in roll.on), _NAME_IN_A_MENU)}"
    total = number(rolls.total(roll))
    if rolls.is_amount(roll):
        total += f" {roll.kind or 'damage'}"
    elif roll.role == "confirmation":
        total += " to confirm"
    elif roll.is_answer and not roll.called:
        total += " to save"
    return " · ".join(filter(None, (who, total, verdict(roll))))


def told_line(line: Line) -> str:
    """For history: "19, hit", "6 damage"."""
    total = number(line.total) + f" (with +{line.fate} fate)" * bool(line.fate)
    if line.story:
        return f"Story {total}, {verdict_word(line.outcome, None)}"
    if line.kind in ("damage", "healing"):
        return f"{total} {line.kind}" + ("" if line.counts else " no longer counts")
    if not line.counts:
        return f"{total} to {'save' if line.role == 'rider' else 'confirm'} no longer counts"
    word = verdict_word(line.outcome, line.kind, line.role)
    return f"{total}, {word}" if word else total + " to confirm" * (line.role == "confirmation")
