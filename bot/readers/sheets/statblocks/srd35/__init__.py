"""The 3.5 SRD's stat block: a table that starts at `Hit Dice:`, with a column for each creature."""

import re
from collections.abc import Iterator
from itertools import chain, islice, takewhile

from bot.model import limits
from bot.readers.sheets.gathering import Gathering
from bot.readers.sheets.model import ImportedCreature, Subject
from bot.readers.sheets.statblocks.d20.text import unwrapped
from bot.readers.sheets.statblocks.srd35 import columns, dragons
from bot.readers.sheets.statblocks.srd35.cells import LABELS, read_cells
from bot.readers.sheets.statblocks.srd35.paragraphs import paragraphs
from bot.readers.sheets.statblocks.srd35.prose import Prose
from bot.readers.sheets.statblocks.srd35.rows import REPEATED, StatTable, tables

_QUALITIES = "Special Qualities"
_SUBJECTS: dict[str, Subject] = {
    "Hit Points": "hit points",
    "Initiative": "initiative",
    "Saves": "saves",
    "Skills": "skills",
    "Alignment": "alignment",
    _QUALITIES: "defences",
}
_FIRST_NUMBER = re.compile(r"[-+]? ?[0-9]+(?![0-9]|d[0-9])")
_ABOVE_THE_AC = {"Hit Dice", "Hit Points", "Random Hit Points", "Initiative", "Speed"}
_LINES_IN_A_CELL = 3


def read(lines: list[str]) -> list[ImportedCreature]:
    """Stops at one more than a file may hold."""
    found = [(table, _names(table) if _is_block(table) else []) for table in tables(lines)]
    found += [(table, _names(table)) for table in paragraphs(lines)]
    prose = Prose(found)
    creatures = (
        x for n, (table, names) in enumerate(found) for x in _columns(table, names, prose, n)
    )
    return list(islice(chain(creatures, dragons.read(lines)), limits.SHEET_CREATURES + 1))


def _is_block(table: StatTable) -> bool:
    """A template's rules have these labels too, and so do other editions."""
    rows = table.rows
    if not _FIRST_NUMBER.match(unwrapped(rows.get("Armor Class", ()))):
        return False
    # Otherwise these Hit Dice end one block of another layout, and the AC is the next one's.
    above = {x.removeprefix(REPEATED) for x in takewhile(lambda x: x != "Armor Class", rows)}
    lines_of_dice = _LINES_IN_A_CELL * columns.count_columns(rows["Hit Dice"])
    if len(rows["Hit Dice"]) > lines_of_dice or not above <= _ABOVE_THE_AC:
        return False
    has_hit_points = "hp" in unwrapped(rows["Hit Dice"]).lower()
    has_saves = "fort" in unwrapped(rows.get("Saves", ())).lower()
    has_initiative = "Initiative" in rows
    return has_hit_points + has_saves + has_initiative + ("Base Attack/Grapple" in rows) > 1


def _names(table: StatTable) -> list[str]:
    return columns.names(table.above, columns.count_columns(table.rows["Hit Dice"]))


def _columns(
    table: StatTable, names: list[str], prose: Prose, number: int
) -> Iterator[ImportedCreature]:
    if not (count := len(names)):
        return
    rows = {label: columns.cells(label, table.rows.get(label, []), count) for label in LABELS}
    specials = zip(rows["Special Attacks"], rows[_QUALITIES], strict=True)
    lists = [", ".join("see text" if x is None else x for x in cells) for cells in specials]
    for n, (name, kind) in enumerate(zip(names, columns.kinds(table.above, count), strict=True)):
        sheet = Gathering("3.5 stat block", "3.5", name)
        _name_doubts(sheet, table, [label for label in LABELS if rows[label][n] is None])
        if not kind and _QUALITIES in table.rows:
            sheet.unread("Its type, which may give it defences", "defences")
        cells = {label: rows[label][n] or "" for label in LABELS}
        read_cells(sheet, cells, kind, prose.of(number, name, lists[n], lists))
        yield sheet.creature()


def _name_doubts(sheet: Gathering, table: StatTable, unclear: list[str]) -> None:
    for labels in (
        [x for x in unclear if x != _QUALITIES],
        [x for x in unclear if x == _QUALITIES],
    ):
        if labels:
            about = _SUBJECTS.get(labels[0]) if len(labels) == 1 else None
            sheet.unread(f"{', '.join(labels)}: the table's columns cannot be told apart", about)
    for label in LABELS:
        if table.rows.get(REPEATED + label) not in (None, table.rows.get(label)):
            about = "defences" if label == _QUALITIES else None
            sheet.unread(f"{label}: only the first of two such rows was read", about)
