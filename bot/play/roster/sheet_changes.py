"""How one sheet differs from another, for the ledger and for a preview."""

from bot.model.ledger import Changed, changes_between
from bot.model.records import NamedRoll, Sheet
from bot.model.spelling import spell

NUMBERS = ("ac", "max_hp", "initiative", "touch", "flat_footed", "cmd")


def sheet_changes(old: Sheet, new: Sheet) -> tuple[Changed, ...]:
    numbers = (each for each in changes_between(old, new) if each.field in (*NUMBERS, "defences"))
    rolls = (
        Changed("roll", before.name if before else None, after.name if after else None)
        for before, after in changed_rolls(old, new)
    )
    return (*numbers, *rolls)


def changed_rolls(old: Sheet, new: Sheet) -> list[tuple[NamedRoll | None, NamedRoll | None]]:
    """Each as it was and as it will be. None is one that is added, or removed."""
    were, are = ({spell(each.name).whole: each for each in s.rolls} for s in (old, new))
    pairs = ((were.get(name), are.get(name)) for name in are | were)
    return [(before, after) for before, after in pairs if before != after]
