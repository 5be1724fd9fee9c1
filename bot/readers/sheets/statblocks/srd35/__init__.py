"""The 3.5 SRD's stat block: a table that starts at `Hit Dice:`, with a column for each creature."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from bot.model import limits
from bot.readers.sheets import fields
from bot.readers.sheets.gathering import Gathering
from bot.readers.sheets.model import ImportedCreature, Subject
from bot.readers.sheets.statblocks.d20 import defences, offence, values
from bot.readers.sheets.statblocks.d20.skills import read_skills
from bot.readers.sheets.statblocks.d20.text import outside_brackets, unwrapped
from bot.readers.sheets.statblocks.d20.values import HIT_POINTS
from bot.readers.sheets.statblocks.srd35 import columns
from bot.readers.sheets.statblocks.srd35.paragraphs import paragraphs
from bot.readers.sheets.statblocks.srd35.prose import Description, Prose
from bot.readers.sheets.statblocks.srd35.rows import StatTable, tables

_READ = (
    *("Hit Dice", "Hit Points", "Initiative", "Armor Class", "Attack", "Full Attack", "Saves"),
    *("Damage", "Abilities", "Skills", "Alignment", "Level Adjustment"),
    *("Special Attacks", "Special Qualities"),
)
_SUBJECTS: dict[str, Subject] = {
    "Hit Points": "hit points",
    "Initiative": "initiative",
    "Saves": "saves",
    "Skills": "skills",
    "Alignment": "alignment",
}
_HIT_POINTS = re.compile(
    rf"(?<![0-9,/d+])({HIT_POINTS}) ?(?:hp|hit points)\b|\bhp:? ({HIT_POINTS})(?!/)"
    rf"|\(({HIT_POINTS})\)",
    re.IGNORECASE,
)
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
    return list(islice(creatures, limits.SHEET_CREATURES + 1))


def _is_block(table: StatTable) -> bool:
    """A template's rules have these labels too, and so do other editions."""
    rows = table.rows
    if not _FIRST_NUMBER.match(unwrapped(rows.get("Armor Class", ()))):
        return False
    # Otherwise these Hit Dice end one block of another layout, and the AC is the next one's.
    above = set(takewhile(lambda label: label != "Armor Class", rows))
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
    rows = {label: columns.cells(label, table.rows.get(label, []), count) for label in _READ}
    for n, (name, kind) in enumerate(zip(names, columns.kinds(table.above, count), strict=True)):
        sheet = Gathering("3.5 stat block", "3.5", name)
        if unclear := [
            label for label in _READ if rows[label][n] is None and label != "Special Qualities"
        ]:
            about = _SUBJECTS.get(unclear[0]) if len(unclear) == 1 else None
            sheet.unread(f"{', '.join(unclear)}: the table's columns cannot be told apart", about)
        if rows["Special Qualities"][n] is None:
            sheet.unread("Special Qualities: the table's columns cannot be told apart", "defences")
        cells = {label: rows[label][n] or "" for label in _READ}
        listed = f"{cells['Special Attacks']}, {cells['Special Qualities']}"
        _read_column(sheet, cells, kind, prose.of(number, name, listed))
        yield sheet.creature()


def _read_column(
    sheet: Gathering, cells: dict[str, str], kind: str, description: Description
) -> None:
    sheet.level = values.hit_dice(outside_brackets(cells["Hit Dice"]))
    if found := _HIT_POINTS.search(cells["Hit Dice"]) or _HIT_POINTS.match(
        f"hp {cells['Hit Points']}"
    ):
        sheet.max_hp = int((found[1] or found[2] or found[3]).replace(",", ""))
    sheet.initiative = fields.number(cells["Initiative"])
    values.read_armor_class(sheet, cells["Armor Class"])
    values.read_level_adjustment(sheet, cells["Level Adjustment"])
    values.read_alignment(sheet, cells["Alignment"])
    offence.read(
        sheet,
        offence.Offence(
            is_pathfinder=False,
            attack=cells["Attack"],
            full_attack=cells["Full Attack"],
            damage=cells["Damage"],
            special_attacks=cells["Special Attacks"],
            abilities=description.abilities,
            name=sheet.name,
            others=description.others,
            kind=kind,
            scores=cells["Abilities"],
            qualities=cells["Special Qualities"],
        ),
    )
    defences.read(
        sheet,
        cells["Special Qualities"],
        kind,
        is_pathfinder=False,
        abilities=description.abilities,
    )
    values.read_saves(sheet, cells["Saves"])
    values.read_abilities(sheet, cells["Abilities"])
    read_skills(sheet, cells["Skills"])
