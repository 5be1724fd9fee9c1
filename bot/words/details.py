"""The words for an entry's `facts`."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.model import limits, names
from bot.model.house_rules import show_value
from bot.model.ledger import Changed, Entry, Facts

_SHEET_FIELDS = {"ac": "AC", "max_hp": "maximum hit points"}


def detail_of(entry: Entry) -> str:
    facts = entry.facts
    if facts is None:
        return entry.detail
    if entry.kind == "settings":
        parts = [", ".join(f"{each.field} to {_show(each.after)}" for each in facts.changes)]
    elif entry.kind in ("sheet", "monster_save"):
        parts = [show_sheet_changes(facts.changes)]
    else:
        parts = [show_changes(facts.changes)]
    parts += [
        "no longer hidden" if facts.revealed else "",
        "the earlier bonus stands" if facts.bonus_stood else "",
        "a full-round action" if facts.full_round else "",
        _damage(facts),
        facts.effect,
    ]
    return names.shorten(" ".join(filter(None, parts)), limits.NARRATION_LENGTH) or entry.detail


def with_detail(entry: Entry) -> Entry:
    """For exports, whose format has the words in `detail`."""
    return entry if entry.facts is None else replace(entry, detail=detail_of(entry))


def show_changes(changes: Iterable[Changed]) -> str:
    """Such as "level 5 → 6, new statements"."""
    return ", ".join(
        f"new {each.field}"
        if each.before is None and each.after is None
        else f"{each.field} {_show(each.before)} → {_show(each.after)}"
        for each in changes
    )


def show_sheet_changes(changes: Iterable[Changed]) -> str:
    """Such as "AC 15 → 18" or "added Longsword"."""
    return ", ".join(map(_sheet_change, changes))


def _sheet_change(change: Changed) -> str:
    if change.field != "roll":
        return show_changes([replace(change, field=_SHEET_FIELDS.get(change.field, change.field))])
    if change.after is None:
        return f"removed {change.before}"
    return f"{'added' if change.before is None else 'replaced'} {change.after}"


def _show(value: object) -> str:
    return "none" if value is None else show_value(value)


def _damage(facts: Facts) -> str:
    if facts.damage_roll is None:
        return ""
    amount = "Secret" if facts.damage is None else facts.damage
    return f"{amount} damage (roll #{facts.damage_roll})."
