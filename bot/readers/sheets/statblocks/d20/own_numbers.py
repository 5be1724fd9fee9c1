"""Which numbers are this creature's, where several creatures share a 3.5 paragraph."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from bot.readers.sheets.gathering import ability_modifier
from bot.readers.sheets.statblocks.d20.results import amounts
from bot.readers.sheets.statblocks.d20.saves import NO_SAVE_NOW, stated_in
from bot.readers.sheets.statblocks.d20.specials import Special

_WORD = re.compile(r"[a-z]+")
_ANY_DC = re.compile(r"\bDC (?:is )?([0-9]{1,2})\b(?! ?\+)")
_SAVE_COLUMN = re.compile(r"(?:.* )?(?:Save|Fort|Fortitude|Ref|Reflex|Will|Poison) DC|DC")
_BASED_ON = re.compile(r"\b(Str|Dex|Con|Int|Wis|Cha)[a-z]*[- ]{1,2}based")
_RACIAL = re.compile(r"includes? an? \+([0-9]{1,2}) racial")
_SCORE = re.compile(r"\b(Str|Dex|Con|Int|Wis|Cha)[a-z]* ([0-9]{1,3})")


class Sharer(NamedTuple):
    name: str
    hit_dice: int | None
    scores: str
    abilities: Mapping[str, str]

    @property
    def prose(self) -> str:
        """What is said of it alone, where a DC may be given afresh."""
        return self.abilities.get("", "")


def with_own_numbers(special: Special, sharer: Sharer) -> Special:
    """Its paragraph as if it were about this creature alone, or else marked as doubtful."""
    tables = "" if NO_SAVE_NOW.search(special.name) else _tables_of(special, sharer)
    if row := _from_a_table(tables, sharer.name):
        prose = "\n".join(each for each in special.text.split("\n") if "\t" not in each)
        is_doubtful = bool(stated_in(prose) or amounts(prose)[1:])
        line = f"{special.line}, {row}".strip(", ")
        return special._replace(line=line, text=prose, is_doubtful=is_doubtful)
    printed = {each.dc for each in stated_in(special.text)}
    if not printed:
        return special._replace(is_doubtful=not _has_its_dice(special))
    restated = re.search(
        rf"{re.escape(special.name)}[a-z ]{{0,12}} \(DC ([0-9]{{1,2}})\)", sharer.prose
    )
    offered = {*map(int, _ANY_DC.findall(f"{special.text} {sharer.prose}"))}
    own = {int(restated[1])} if restated else offered & _by_the_rule(special.text, sharer)
    # Where the DC differs, so may the dice.
    dice = amounts(special.text)
    has_other_dice = dice and own != printed and (dice[1:] or amounts(sharer.prose))
    if len(own) != 1 or has_other_dice:
        return special._replace(is_doubtful=True)
    dc = f"DC {own.pop()}"
    return special._replace(text=_ANY_DC.sub(dc, special.text))


def _has_its_dice(special: Special) -> bool:
    """A list's "rake 1d4+2" shows that a paragraph with those dice alone is this creature's."""
    listed, described = amounts(special.line, is_terse=True), amounts(special.text)
    return len(listed) == len(described) == 1 and (
        listed[0].parts[0].dice == described[0].parts[0].dice
    )


def _by_the_rule(text: str, sharer: Sharer) -> set[int]:
    """10, half its Hit Dice, and a modifier. It only chooses among DCs that are printed."""
    scores = dict(_SCORE.findall(sharer.scores))
    if not (sharer.hit_dice and scores):
        return set()
    racial = _RACIAL.search(text)
    base = 10 + sharer.hit_dice // 2 + (int(racial[1]) if racial else 0)
    abilities = _BASED_ON.findall(text) or ("Con", "Cha")
    return {base + ability_modifier(int(scores.get(each, 10))) for each in abilities}


def _tables_of(special: Special, sharer: Sharer) -> str:
    """A table may have come to stand below a later paragraph, and then its head must name it."""
    if "\t" in special.text or "table" not in special.text:
        return special.text
    named = r"poison|fort dc" if special.name == "poison" else re.escape(special.name)
    head = re.compile(rf"\t[^\t\n]{{0,20}}(?:{named})", re.IGNORECASE)
    return "\n".join(filter(head.search, sharer.abilities.values()))


def _from_a_table(text: str, name: str) -> str:
    """Such as "DC 14, 1d6 Str", from the one row that a word of its name heads."""
    words, found = set(_WORD.findall(name.casefold())), []
    heads: list[str] = []
    for cells in ([x.strip() for x in row.split("\t")] for row in text.split("\n") if "\t" in row):
        if any("DC" in cell for cell in cells):
            heads = cells
        elif len(cells) == len(heads):
            # A long table may be printed as two halves, side by side.
            starts = [n for n, head in enumerate(heads) if head == heads[0]]
            for start, end in zip(starts, [*starts[1:], len(heads)], strict=True):
                label = set(_WORD.findall(cells[start].casefold()))
                if label and label <= words:
                    found.append(_as_a_line(heads[start:end], cells[start:end]))
    rows = [*filter(None, found)]
    return rows[0] if len(rows) == 1 else ""


def _as_a_line(heads: list[str], cells: list[str]) -> str:
    row = list(zip(heads, cells, strict=True))
    dcs = [f"DC {cell}" for head, cell in row if _SAVE_COLUMN.fullmatch(head) and cell.isdecimal()]
    damage = [cell for head, cell in row if "damage" in head.casefold()]
    return ", ".join(dcs + damage[:1]) if len(dcs) == 1 else ""
