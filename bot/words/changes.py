"""Changes to a character, an NPC or a sheet, as a player reads them.

Exports keep the terser words of `details`, which their format promises.
"""

from collections.abc import Iterable

from bot.model.ledger import Changed
from bot.words.alignments import ALIGNMENTS
from bot.words.details import show_sheet_change, show_sheet_changes

_ALIGNMENTS: dict[object, str] = {code: name.lower() for code, name in ALIGNMENTS.items()}


def tell_changes(changes: Iterable[Changed]) -> str:
    """Such as "level 5 → 6, statements edited"."""
    return show_sheet_changes(changes, _told)


def _told(change: Changed) -> str:
    before, after = change.before, change.after
    if before is None and after is None:
        return f"{change.field} edited"
    if change.field == "hidden":
        return "now hidden" if after else "no longer hidden"
    if change.field == "alignment" and before in _ALIGNMENTS and after in _ALIGNMENTS:
        return f"{_ALIGNMENTS[before]} → {_ALIGNMENTS[after]}"
    if change.field == "alignment" and after in _ALIGNMENTS:
        return _ALIGNMENTS[after]
    return show_sheet_change(change)
