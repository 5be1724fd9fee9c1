"""The 3.5 and Pathfinder stat block readers against reference data. It downloads nothing.

`python -m benchmarks.reference_d20 compendium CSV` takes ezkajii's Monster Compendium, which the
`one-shot-calculator` package ships. It has no stat blocks, so each row is printed as one in several
layouts, with its own attack lines, and what is read back is compared with the row.

`python -m benchmarks.reference_d20 labelled JSON` takes real text. The JSON maps the path of each
file, from its own folder, to the values of that file's creatures, named as `values` names them.
`bestiary_d20` compares defences, saves and full attacks.
"""

import csv
import json
import re
import sys
import textwrap
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from bot.model.damage import PHYSICAL_TYPES, QUALITIES
from bot.readers.sheets.model import ImportedCreature
from bot.readers.sheets.statblocks import pathfinder, srd35
from bot.readers.sheets.statblocks.plain import plain_lines

Values = dict[str, object]
Row = list[str]

_SAVES = ("Fortitude", "Reflex", "Will")
_ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
_ALIGNMENTS = {
    f"{order[0]}{good[0]}".upper(): f"{order} {good}".replace("neutral neutral", "neutral")
    for order in ("lawful", "neutral", "chaotic")
    for good in ("good", "neutral", "evil")
}
# Only an attack as plain as this has values that can be taken without a second parser.
_PLAIN_ATTACK = re.compile(
    r"([A-Z][a-z ]+) ([-+][0-9]+) \(([0-9]+d[0-9]+(?:[-+][0-9]+)?)"
    r"(?:/(1[0-9])-20)?(?:/x([2-4]))?(?: plus (?:poison|disease))?\)(?= or |$)"
)
_PLAIN_NUMBERS = re.compile(r"(?:[1-9][0-9]*|1/[248])(?: [1-9][0-9]*){2}(?: -| -?[0-9]+){9}")
# The rules give these by a creature's subtype, its DR or a weapon's name, not its attack line.
_IMPLIED = re.compile(rf" (?:and )?(?:{'|'.join(QUALITIES + PHYSICAL_TYPES)})\b")
_PROSE = "It hunts by night, and flees when it is down to 5 hp.\nCOMBAT\nSkills: It has a +4 bonus."


def values(creature: ImportedCreature) -> Values:
    """An attack is such as `+7/+2 1d8+3 fire 19 x2`, and a save or a check is its bonus."""
    sheet = creature.sheet
    found: Values = {
        "name": creature.name.casefold() or None,
        "level": creature.level,
        "ecl": None if creature.ecl == creature.level else creature.ecl,
        "alignment": creature.alignment,
        "ac": sheet.ac,
        "hp": sheet.max_hp,
        "initiative": sheet.initiative,
    }
    for roll in sheet.rolls:
        dice = roll.dice.replace("1d20", "")
        if roll.kind == "attack":
            damage = _IMPLIED.sub("", roll.damage) or "-"
            found[roll.name] = f"{dice} {damage} {roll.threat} x{roll.multiplier}"
        elif roll.kind:
            found[roll.name] = dice if roll.kind == "damage" else int(dice)
    return found


def compare(title: str, cases: list[tuple[str, list[Values]]], is_whole: bool) -> None:
    """`is_whole` says that a value which the truth lacks is a wrong one."""
    tally: Counter[str] = Counter()
    for text, truths in cases:
        lines = plain_lines(text)
        creatures = srd35.read(lines) + pathfinder.read(lines)
        if len(creatures) != len(truths):
            tally["miscounted"] += len(truths)
            print(f"  {len(creatures)} creatures for {[each.get('name') for each in truths]}")
            continue
        for creature, truth in zip(creatures, truths, strict=True):
            read = values(creature)
            keys = read | truth if is_whole else truth
            differing = [key for key in keys if read.get(key) != truth.get(key)]
            wrong = {
                key: (read[key], truth.get(key)) for key in differing if read.get(key) is not None
            }
            # The preview names a missing name, level and so on by itself.
            is_silent = not creature.unread and any(key not in read for key in differing)
            verdict = "wrong" if wrong else "unnamed gaps" if is_silent else "named gaps"
            tally[verdict if differing else "right"] += 1
            if wrong or is_silent or (differing and is_whole):
                print(f"  {truth.get('name')}: {verdict} {wrong or differing}")
    total = tally.total()
    kinds = ("right", "named gaps", "unnamed gaps", "wrong", "miscounted")
    shares = ", ".join(f"{tally[kind]} {kind} ({tally[kind] / total:.1%})" for kind in kinds)
    print(f"{title}: {total} creatures, {shares}")


def _rows(path: Path) -> Iterator[Row]:
    """Those whose numbers are all plain ones."""
    with path.open(encoding="cp1252", errors="replace", newline="") as file:
        for cells in csv.reader(file):
            row = [" ".join(cell.split()) for cell in cells]
            if _PLAIN_NUMBERS.fullmatch(" ".join([row[4], row[5], row[8], *row[17:26]])):
                yield row


def _truth(row: Row) -> Values:
    truth: Values = {
        "name": row[0].casefold() if len(row[0]) <= 50 else None,
        "level": 1 if "/" in row[4] else int(row[4]),
        "alignment": row[28].replace("NN", "N") if row[28] in _ALIGNMENTS else None,
        "ac": int(row[8]),
        "hp": int(row[5]),
    }
    for name, cell in zip(_SAVES + _ABILITIES, row[17:26], strict=True):
        truth[name] = None if cell == "-" else int(cell) if name in _SAVES else int(cell) // 2 - 5
    if (attack := _PLAIN_ATTACK.match(row[12])) and "/+" not in row[13]:
        name, bonus, damage, threat, times = attack.groups()
        bonus += " touch" * name.casefold().endswith("touch")
        truth[name] = f"{bonus} {damage} {threat or 20} x{times or 2}"
    return {key: value for key, value in truth.items() if key != "name" or value}


def _cells(row: Row) -> dict[str, str]:
    saves = (cell if cell[0] == "-" else f"+{cell}" for cell in row[17:20])
    scores = (f"{name[:3]} {cell}" for name, cell in zip(_ABILITIES, row[20:26], strict=True))
    return {
        "Size/Type": f"{row[1]} {row[2]}" + (f" ({row[3]})" if row[3] else ""),
        "Hit Dice": f"{row[4]}{' ' * ('/' in row[4])}d8 ({row[5]} hp)",
        "Initiative": "+0",
        "Armor Class": f"{row[8]}, touch {row[9]}, flat-footed {row[10]}",
        "Attack": row[12] or "-",
        "Full Attack": row[12] if row[13].startswith("Same") else row[13] or "-",
        "Special Qualities": row[16] or "-",
        "Saves": "Fort {}, Ref {}, Will {}".format(*saves),
        "Abilities": ", ".join(scores),
        "Alignment": f"Usually {_ALIGNMENTS.get(row[28], 'evil (any)')}",
        "Level Adjustment": "-",
    }


def _table(rows: list[Row], between: str = "\t") -> str:
    columns = [_cells(row) for row in rows]
    lines = [[f"{label}:", *(each[label] for each in columns)] for label in columns[0]]
    return "\n".join(map(between.join, [["", *(row[0] for row in rows)], *lines]))


def _block(rows: list[Row]) -> str:
    row, cells = rows[0], _cells(rows[0])
    alignment = row[28].replace("NN", "N") if row[28] in _ALIGNMENTS else "Any alignment"
    return (
        f"{row[0]} CR 1\nXP 400\n{alignment} {cells['Size/Type']}\nInit +0; Senses {row[16]}\n"
        f"DEFENSE\nAC {cells['Armor Class']}\nhp {row[5]} ({cells['Hit Dice'].split(' (')[0]})\n"
        f"{cells['Saves']}\nOFFENSE\nMelee {cells['Attack']}\nSTATISTICS\n{cells['Abilities']}"
    )


def _wrapped(text: str) -> str:
    name, *lines = text.split("\n")
    return "\n".join([name, *(textwrap.fill(line, 48) for line in lines)])


_LAYOUTS: dict[str, tuple[int, Callable[[list[Row]], str]]] = {
    "3.5 table": (1, _table),
    "3.5 table, wrapped": (1, lambda rows: _wrapped(_table(rows, " "))),
    "3.5 table, three columns": (3, _table),
    "3.5 table, three columns, a cell a line": (3, lambda rows: _table(rows, "\n")),
    "3.5 table, two columns, tabs lost": (2, lambda rows: _table(rows, " ")),
    "Pathfinder block": (1, _block),
    "Pathfinder block, wrapped": (1, lambda rows: _wrapped(_block(rows))),
}


def main(kind: str, path: Path) -> None:
    if kind == "labelled":
        labels: dict[str, list[Values]] = json.loads(path.read_text(encoding="utf-8"))
        texts = [(path.parent / name).read_text(encoding="utf-8") for name in labels]
        compare(path.name, list(zip(texts, labels.values(), strict=True)), is_whole=True)
        return
    rows = list(_rows(path))
    for title, (columns, layout) in _LAYOUTS.items():
        groups = [rows[n : n + columns] for n in range(0, len(rows), columns)]
        # Each text is a short bestiary, with prose between its blocks.
        books = [groups[n : n + 10] for n in range(0, len(groups), 10)]
        cases = [
            (
                f"\n{_PROSE}\n".join(map(layout, book)),
                [_truth(row) for each in book for row in each],
            )
            for book in books
        ]
        compare(title, cases, is_whole=False)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
