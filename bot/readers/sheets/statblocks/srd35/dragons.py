"""3.5's true dragons, which have two tables by age in place of a stat block for each."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from bot.model.damage import ABILITIES, DamagePart, Save
from bot.model.damage_words import TYPE_WORD, TYPE_WORDS
from bot.readers.sheets.gathering import Gathering, ability_modifier
from bot.readers.sheets.model import ImportedCreature
from bot.readers.sheets.roll_gathering import Outcome
from bot.readers.sheets.statblocks.d20.results import conditions_in
from bot.readers.sheets.statblocks.d20.text import ENTRY_LENGTH, with_single_dashes
from bot.readers.sheets.statblocks.srd35.cells import LABELS, read_cells
from bot.readers.sheets.statblocks.srd35.prose import Description

_AGES = (
    *("wyrmling", "very young", "young", "juvenile", "young adult", "adult", "mature adult"),
    *("old", "very old", "ancient", "wyrm", "great wyrm"),
)
_AGE = f"(?P<age>(?i:{'|'.join(sorted(_AGES, key=len, reverse=True))}))"
_SIZES = {x[0]: x for x in ("Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan", "Colossal")}
_DICE = "[0-9]{1,2}d[0-9]{1,2}"
_BONUS = "[-+][0-9]{1,2}"
_CAPTION = re.compile(r"(?:Table: )?([A-Z][A-Za-z -]{1,30} Dragon)s by Age", re.IGNORECASE)
_NUMBERS = re.compile(
    rf"{_AGE} (?P<size>[TSMLHGC]) (?P<dice>{_DICE}(?:[-+][0-9]+)?) \((?P<hp>[0-9,]+)\) "
    rf"(?P<scores>(?:[0-9]{{1,2}} ){{6}}){_BONUS}/{_BONUS} (?P<attack>{_BONUS}) "
    rf"(?P<fort>{_BONUS}) (?P<ref>{_BONUS}) (?P<will>{_BONUS}) "
    rf"(?P<breath>{_DICE}) \((?P<dc>[0-9]{{1,2}})\) (?:(?P<fear>[0-9]{{1,2}})|-)"
)
# Cells slip in this table, so it is read by what they hold.
_QUALITIES = re.compile(
    rf"{_AGE} [0-9][^+]{{0,120}}? (?P<initiative>{_BONUS}) (?P<ac>[0-9].{{0,120}}?footed [0-9]+)"
    r"(?P<gains>.{0,300}?) (?:(?P<caster>[0-9]{1,2}[a-z]{2})|-) (?:(?P<sr>[0-9]{1,2})|-)"
)
_BY_SIZE = re.compile(rf"({'|'.join(_SIZES.values())}) [0-9].{{0,60}}?((?: (?:{_DICE}|-)){{6}})")
_SUBTYPES = re.compile(r"Dragon(?: \([A-Za-z, ]{1,60}\))?")
_BREATH = re.compile(rf"\b(?:line|cone) of (?:[a-z]+ \()?({TYPE_WORD})\b")
_SECOND_BREATH = re.compile(r" and a (?:line|cone) of ([a-z]{1,20})")
_SECOND_SAVE = re.compile(r"\b(Fortitude|Will) save or (?:be |fall )?([^.]*)")
_LASTS = re.compile(rf"({_DICE}) rounds plus 1 round per age category")
_SECONDARY = -5
_LINES_ABOVE = 15
_LINES_IN_A_VARIETY = 100


class _Variety(NamedTuple):
    name: str
    above: list[str]
    lines: list[str]
    # The dice of each size's bite, claws, wings, tail slap, crush and tail sweep.
    damage: dict[str, list[str]]


def read(lines: list[str]) -> Iterator[ImportedCreature]:
    starts = [(n, x[1]) for n, line in enumerate(lines) if (x := _CAPTION.fullmatch(line))]
    if not starts:
        return
    lines = [" ".join(with_single_dashes(line[:ENTRY_LENGTH]).split()) for line in lines]
    damage = {x[1]: x[2].split() for line in lines if (x := _BY_SIZE.fullmatch(line))}
    for (start, name), (stop, _) in pairwise([*starts, (len(lines), "")]):
        above = lines[max(start - _LINES_ABOVE, 0) : start][::-1]
        own = lines[start : min(stop, start + _LINES_IN_A_VARIETY)]
        yield from _ages(_Variety(name.title(), above, own, damage))


def _ages(variety: _Variety) -> Iterator[ImportedCreature]:
    """Each has the qualities of those before it, but only its latest DR."""
    numbers, qualities = (
        {row["age"].lower(): row for line in variety.lines if (row := pattern.fullmatch(line))}
        for pattern in (_NUMBERS, _QUALITIES)
    )
    gained: list[str] = []
    is_whole = True
    for category, age in enumerate(_AGES, 1):
        row, gains = numbers.get(age), qualities.get(age)
        if gains and gains["gains"]:
            is_stronger = "DR " in gains["gains"]
            gained = [x for x in gained if not (is_stronger and x.startswith("DR "))]
            gained += gains["gains"].strip().split(", ")
        is_whole = is_whole and gains is not None
        if not (row or any(line.lower().startswith(f"{age} ") for line in variety.lines)):
            continue
        found = Gathering("3.5 table of dragons", "3.5", f"{age.title()} {variety.name}")
        if not is_whole:
            found.unread("The table of abilities by age", "defences")
        cells = dict.fromkeys(LABELS, "") | _cells_above(variety, age)
        if gains:
            more = [f"SR {gains['sr']}"] * bool(gains["sr"]) + ["spells"] * bool(gains["caster"])
            listed = ", ".join([*gained, *more])
            cells |= {"Initiative": gains["initiative"], "Armor Class": gains["ac"]}
            cells["Special Qualities"] = listed if is_whole else ""
        if row:
            cells |= _numbers(row) | _attacks(found, row, variety)
        kind = next((line for line in variety.above if _SUBTYPES.fullmatch(line)), "Dragon")
        size = _SIZES[row["size"]] if row else ""
        read_cells(found, cells, f"{size} {kind}", Description())
        if row:
            _add_breaths(found, row, variety, category)
            _add_other_saves(found, row, variety)
        yield found.creature()


def _after(label: str, lines: list[str]) -> str:
    return next((line.partition(": ")[2] for line in lines if line.startswith(label)), "")


def _cells_above(variety: _Variety, age: str) -> dict[str, str]:
    adjustments = _after("Level Adjustment", variety.above).lower().split("; ")
    return {
        "Alignment": _after("Alignment", variety.above),
        "Level Adjustment": dict(x.rpartition(" ")[::2] for x in adjustments).get(age, ""),
    }


def _numbers(row: re.Match[str]) -> dict[str, str]:
    scores = zip(ABILITIES, row["scores"].split(), strict=True)
    return {
        "Hit Dice": f"{row['dice']} ({row['hp']} hp)",
        "Saves": f"Fort {row['fort']}, Ref {row['ref']}, Will {row['will']}",
        "Abilities": ", ".join(map(" ".join, scores)),
    }


def _damage(row: re.Match[str], variety: _Variety) -> list[str]:
    """With so many halves of its Strength bonus. It is blank for what its size does not have."""
    strength = ability_modifier(int(row["scores"].split()[0]))
    damage = []
    for dice, halves in zip(variety.damage[_SIZES[row["size"]]], (2, 1, 1, 3, 3, 3), strict=True):
        bonus = strength * halves // 2 if strength > 0 else strength
        damage.append("" if dice == "-" else f"{dice}{bonus:+}".removesuffix("+0"))
    return damage


def _attacks(found: Gathering, row: re.Match[str], variety: _Variety) -> dict[str, str]:
    if _SIZES[row["size"]] not in variety.damage:
        found.unread("Attacks: the table of a dragon's damage by size is not in the file")
        return {}
    bite, *others = _damage(row, variety)
    first, bonus = f"Bite {row['attack']} melee ({bite})", int(row["attack"]) + _SECONDARY
    named = zip(("2 claws", "2 wings", "tail slap"), others, strict=False)
    rest = [f"{name} {bonus:+} melee ({damage})" for name, damage in named if damage]
    found.by_hand("any feats, such as Multiattack")
    return {"Attack": first, "Full Attack": " and ".join([first, *rest])}


def _add_breaths(found: Gathering, row: re.Match[str], variety: _Variety, category: int) -> None:
    text, dc = _after("Breath Weapon", variety.lines), int(row["dc"])
    if energy := _BREATH.search(text.partition(" and a ")[0]):
        damage = (DamagePart(row["breath"], (TYPE_WORDS[energy[1]],)),)
        found.save_action("Breath Weapon", Outcome(Save("Reflex", dc, False, damage)))
    else:
        found.unread(f"Breath Weapon: {row['breath']}, DC {dc}, of no known type")
    if not (second := _SECOND_BREATH.search(text)):
        return
    name = f"{second[1].title()} Gas"
    if not (save := _SECOND_SAVE.search(text)):
        found.unread(f"{name}: its save")
        return
    outcome = Outcome(Save(save[1], dc, True))
    conditions, lasts = conditions_in(save[2].partition(" ")[0]), _LASTS.search(save[2])
    if conditions and lasts:
        outcome = outcome._replace(conditions=tuple(conditions), rounds=f"{lasts[1]}+{category}")
    else:
        found.unread(f"{name}: what a failed save brings")
    found.save_action(name, outcome)


def _add_other_saves(found: Gathering, row: re.Match[str], variety: _Variety) -> None:
    if row["fear"]:
        fear = Outcome(Save("Will", int(row["fear"]), True), ("shaken",), "4d6")
        found.save_action("Frightful Presence", fear)
        found.by_hand("Frightful Presence panics those of 4 HD or fewer")
    if _SIZES[row["size"]] not in variety.damage:
        return
    *_, crush, sweep = _damage(row, variety)
    for name, dice, pins in (("Crush", crush, True), ("Tail Sweep", sweep, False)):
        if dice:
            damage = (DamagePart(dice, ("bludgeoning",), mundane=True),)
            save = Save("Reflex", int(row["dc"]), pins, damage)
            found.save_action(name, Outcome(save, ("pinned",) if pins else ()))
