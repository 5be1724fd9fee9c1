"""The short form of a 3.5 block that adventures print: `Name: CR 2; HD 5d12; hp 32; Init +6`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from bot.readers.sheets.statblocks.d20.text import masked, unwrapped, with_single_dashes
from bot.readers.sheets.statblocks.srd35.columns import KIND
from bot.readers.sheets.statblocks.srd35.rows import StatTable

_HIT_DICE = re.compile(r"(?:^|; ?)HD(?: [0-9½]|$)")
_START = re.compile(r"\bHD [0-9½][^;]{0,120}; ?hp [0-9][^;]{0,60}; ?Init\b")
_NAME = re.compile(r"([^:;]{1,100}?) ?[:;,] (?:[^:;]{0,60}; )?CR [0-9½-]")
_ROWS = {
    "HD": "Hit Dice",
    "hp": "Hit Points",
    "Init": "Initiative",
    "AC": "Armor Class",
    "Atk": "Attack",
    "Full Atk": "Full Attack",
    "SA": "Special Attacks",
    "SQ": "Special Qualities",
    "AL": "Alignment",
    "SV": "Saves",
    "Str": "Abilities",
    "STR": "Abilities",
    "Skills": "Skills",
    "Skills and Feats": "Skills",
    "LA": "Level Adjustment",
}
_LABEL = re.compile(
    rf"(?:^|; ?|\.? (?=Skills))({'|'.join(sorted(_ROWS, key=len, reverse=True))}"
    r"|Spd|Base Atk|BAB|Grp|Space|Face|SR|CR|Feats)\b:? ?"
)
_LINES = 30


def paragraphs(lines: list[str]) -> Iterator[StatTable]:
    starts = [n for n, line in enumerate(lines) if "HD" in line and _HIT_DICE.search(line)]
    for start, stop in pairwise([*starts, len(lines)]):
        text = with_single_dashes(unwrapped(lines[start : min(stop, start + _LINES)]))
        if found := _START.search(text):
            names = (_NAME.match(line) for line in reversed(lines[max(start - 2, 0) : start + 1]))
            above = [name[1] for name in names if name][:1]
            before = unwrapped(lines[max(start - 1, 0) : start]) + " " + text[: found.start()]
            above += [kind[0] for kind in KIND.finditer(before)][-1:]
            yield StatTable(above, _rows(text[found.start() :]), [])


def _rows(text: str) -> dict[str, list[str]]:
    rows: dict[str, list[str]] = {}
    labels = list(_LABEL.finditer(masked(text)))
    stops = [*(label.start() for label in labels[1:]), len(text)]
    for label, stop in zip(labels, stops, strict=True):
        row, value = _ROWS.get(label[1], ""), text[label.end() : stop]
        if row == "Skills":
            return rows | {row: re.split(r"[;.]", value)[:1]}
        if row == "Abilities":
            value = f"Str {value.partition('.')[0]}"
        if label[1] == "SR":
            rows.setdefault("Special Qualities", []).append(f"; SR {value}")
        rows.setdefault(row, [value])
    return rows
