"""Finds the 3.5 SRD's tables in a text, as the lines that each label has."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from bot.readers.sheets.statblocks.d20.text import is_finished, with_single_dashes

_ROWS = (
    *("Hit Dice", "Hit Points", "Initiative", "Speed", "Armor Class", "Base Attack/Grapple"),
    *("Attack", "Full Attack", "Damage", "Space/Reach", "Special Attacks", "Special Qualities"),
    *("Saves", "Abilities", "Skills", "Feats", "Epic Feats", "Environment", "Organization"),
    *("Challenge Rating", "Treasure", "Alignment", "Advancement", "Level Adjustment"),
)
_SPELLINGS = {name.lower(): name for name in _ROWS} | {
    "hit die": "Hit Dice",
    "hd": "Hit Dice",
    "hp": "Hit Points",
    "random hit points": "Random Hit Points",
    "init": "Initiative",
    "ac": "Armor Class",
    "armour class": "Armor Class",
    "base attack": "Base Attack/Grapple",
    "base atk/grapple": "Base Attack/Grapple",
    "bab": "Base Attack/Grapple",
    "bab/grapple": "Base Attack/Grapple",
    "attacks": "Attack",
    "full-attack": "Full Attack",
    "full attacks": "Full Attack",
    "space": "Space/Reach",
    "face/reach": "Space/Reach",
    "face and reach": "Space/Reach",
    "special attack": "Special Attacks",
    "saving throws": "Saves",
    "ability scores": "Abilities",
    "climate/terrain": "Environment",
    "cr": "Challenge Rating",
    "level adj.": "Level Adjustment",
    "la": "Level Adjustment",
}
_ANY = "|".join(map(re.escape, sorted(_SPELLINGS, key=len, reverse=True))).replace("/", " ?/ ?")
# A page's table may come with nothing between its cells, as in `Initiative+7` or `SavesFort +2`.
_GLUED = r"(?<=[a-z])(?=[-+0-9A-Z])"
# With no colon, a small letter after the label shows that it only starts a sentence.
_LABEL = re.compile(rf"(?=[A-Z])((?i:{_ANY}))(?: ?: ?\t?|\t|$| (?![a-z]|Reduction)|; |{_GLUED})")
_RUN_IN = re.compile(rf"(?<![\w/])(?=[A-Z])(?i:{_ANY}):")
_WRAPPED_LABEL = re.compile(
    r"\b(Hit|Armor|Base|Full|Special|Challenge|Level)\n"
    r"(?=(?:Dice|Class|Attack/Grapple|Attacks?|Qualities|Rating|Adjustment):)"
    r"|(?:(?<=Attack/)|(?<=Space/)|(?<=Face/))\n(?=Grapple|Reach)"
)
# A Markdown table need not start its rows with a bar.
_BAR = re.compile(r" ?\|(?: |$)", re.MULTILINE)
_SHORT_CELL = re.compile(r"-|[-+][0-9]+(?: \(\w+\))?")
# Before the label of a row that is given twice.
REPEATED = "Another "
_LINES_IN_A_REPEAT = 4
_LINES_IN_A_ROW = 40


class StatTable(NamedTuple):
    above: list[str]
    rows: dict[str, list[str]]
    # Down to the next table's Hit Dice.
    below: list[str]


def tables(lines: list[str]) -> Iterator[StatTable]:
    """The first has no rows, and holds the prose above all the others."""
    text = _WRAPPED_LABEL.sub(lambda found: f"{found[1]} " if found[1] else "", "\n".join(lines))
    if "hit di" not in text.lower() and "HD" not in text:
        return
    rows_of_text = (line.rstrip("\t") for line in _BAR.sub("\t", text).split("\n"))
    whole = [with_single_dashes(line) for line in rows_of_text if line]
    parts = [(n, part) for n, line in enumerate(whole) for part in _parted(line)]
    lines = [part for _, part in parts]
    # Prose is given as it was, since a paragraph may hold words such as "Abilities:".
    places = [*(n for n, _ in parts), len(whole)]
    labels = [_label(line) for line in lines]
    starts = [n for n, (label, _) in enumerate(labels) if label == "Hit Dice"]
    floor = 0
    yield StatTable([], {}, whole[: places[starts[0]]] if starts else [])
    for start, stop in pairwise([*starts, len(lines)]):
        rows, used = _rows(labels[start:stop])
        above, floor = lines[floor:start], start + used
        yield StatTable(above, rows, whole[places[floor] : places[stop]])


def _parted(line: str) -> list[str]:
    """A PDF, or a box that takes one line, runs the rows together."""
    if ":" not in line:
        return [line]
    cuts = [0, *(found.start() for found in _RUN_IN.finditer(line)), len(line)]
    if len(cuts) == 2 or cuts[1:-1] == [0]:
        return [line]
    return [part for a, b in pairwise(cuts) if (part := line[a:b].strip(" \t;"))]


def _label(line: str) -> tuple[str | None, str]:
    found = _LABEL.match(line)
    label = _SPELLINGS.get(re.sub(" ?/ ?", "/", found[1].lower())) if found else None
    return (label, line[found.end() :]) if found and label else (None, line)


def _rows(lines: list[tuple[str | None, str]]) -> tuple[dict[str, list[str]], int]:
    """Also gives how many lines the table takes. The prose below it uses the same labels."""
    rows: dict[str, list[str]] = {}
    last, row_start = "", 0
    for n, (label, text) in enumerate(lines):
        # A feat has wrapped, such as Improved Initiative or Power Attack.
        if last == "Feats" and label in ("Initiative", "Attack"):
            continue
        if label in rows and _goes_on(label, rows, lines[n + 1 : n + _LINES_IN_A_REPEAT]):
            label = "Full Attack" if label == last == "Attack" else f"{REPEATED}{label}"
        is_below = last in ("Advancement", "Level Adjustment") and label in _ROWS[:16]
        if label in rows or is_below or n - row_start > _LINES_IN_A_ROW:
            break
        if label:
            last, row_start = label, n
        rows.setdefault(last, []).append(text)
    rows[last] = _before_the_prose(rows[last])
    return rows, row_start + len(rows[last])


def _goes_on(
    repeated: str, rows: dict[str, list[str]], below: list[tuple[str | None, str]]
) -> bool:
    """Whether a label that comes again is a slip inside the table."""
    if repeated == "Attack" == [*rows][-1]:
        return True
    following = next((label for label, _ in below if label), "")
    return following in _ROWS[:16] and following not in rows


def _before_the_prose(row: list[str]) -> list[str]:
    """No label ends the last row."""
    for n, (line, following) in enumerate(pairwise(row), 1):
        goes_on = following[:1].islower() or _SHORT_CELL.fullmatch(following)
        if line and is_finished(line) and not goes_on:
            return row[:n]
    return row
