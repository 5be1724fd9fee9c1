"""How the lines of an action came out, in words."""

from bot.model import spoilers
from bot.model.ledger import Line, Outcome
from bot.model.names import shorten
from bot.model.records import Roll
from bot.model.roll_kinds import Role, RollKind
from bot.rules import rolls

_NAME_IN_A_MENU = 18
_PLAIN = {
    "success": "success",
    "failure": "failure",
    "mostly_success": "mostly a success",
    "mostly_failure": "mostly a failure",
}
_VERDICTS: dict[str | None, dict[str, str]] = {
    "attack": {"success": "hit", "near_miss": "near miss", "failure": "miss"},
    "confirmation": {"success": "confirmed", "failure": "not confirmed"},
}


def verdict_word(outcome: Outcome | None, kind: RollKind | None, role: Role | None = None) -> str:
    return _VERDICTS.get(role or kind, _PLAIN).get(outcome or "", "")


def verdict(roll: Roll) -> str:
    """A natural can decide a roll that has no target. Blank if nothing does."""
    outcome = rolls.outcome(roll)
    if outcome is None and roll.called:
        # Its DC may be a secret, and with it every verdict.
        return ""
    if outcome is None and rolls.fails_automatically(roll):
        outcome = "failure"
    elif outcome is None and rolls.succeeds_automatically(roll):
        outcome = "success"
    return verdict_word(outcome, "attack" if roll.strike else roll.kind, roll.role)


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
    if roll.victims:
        who += (
            f" → {clipped_name(', '.join(party.name for party in roll.victims), _NAME_IN_A_MENU)}"
        )
    total = number(rolls.total(roll))
    if rolls.is_amount(roll):
        total += f" {roll.kind or 'damage'}"
    elif roll.role == "confirmation":
        total += " to confirm"
    return " · ".join(filter(None, (who, total, verdict(roll))))


def told_line(line: Line) -> str:
    """For history: "19, hit", "6 damage"."""
    total = number(line.total)
    if line.story:
        return f"Story {total}, {verdict_word(line.outcome, None)}"
    if line.kind in ("damage", "healing"):
        return f"{total} {line.kind}" + ("" if line.counts else " no longer counts")
    if not line.counts:
        return f"{total} to confirm no longer counts"
    word = verdict_word(line.outcome, line.kind, line.role)
    return f"{total}, {word}" if word else total + " to confirm" * (line.role == "confirmation")
