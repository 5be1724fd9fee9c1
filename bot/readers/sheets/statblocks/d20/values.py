"""Hit Dice, alignment, saves and ability scores, as 3.5 and Pathfinder blocks print them."""

import re

from bot.model.damage import ABILITIES
from bot.readers.sheets import fields
from bot.readers.sheets.gathering import Gathering, ability_modifier
from bot.readers.sheets.statblocks.d20.text import outside_brackets

ALIGNMENT = (
    r"(?>(?i:(?:lawful|neutral|chaotic)[ -](?:good|neutral|evil)|(?:true )?neutral)"
    r"|[LNC][GNE]|T?N)\b"
)
HOW_OFTEN = r"(?i:always|usually|often)"
HIT_POINTS = r"(?:[0-9]{1,2},[0-9]{3}|[0-9]{1,5})(?![0-9])"

_DICE = re.compile(
    r"(?<![0-9])(?:(?:1/[2-8]|[½¼⅛]|0?\.[0-9]+) ?1??|([0-9]{1,3}) ?)d(?:4|6|8|10|12|20)(?![0-9])"
)
_ONE_ALIGNMENT = re.compile(
    rf"(?:{HOW_OFTEN} )?({ALIGNMENT})"
    rf"(?![,;]? ?\(?(?:(?i:or|and|any|to|sometimes|rarely)\b|/|(?:{HOW_OFTEN} )?{ALIGNMENT}))"
)
# A sum, `14/18` or a scan's `+1 2` does not say which number is the one in force.
_WHOLE = r"(?![0-9]| ?[-+/=] ?[-+]?[0-9]|d[0-9]| [0-9](?:[,;]|$))"
_SAVES = {
    name: re.compile(
        rf"\b{label}(?: save)?[.:]? ?([-+]? ?[0-9]{{1,3}}{_WHOLE}|-(?! ?[0-9]))?", re.I
    )
    for name, label in (
        ("Fortitude", r"Fort(?:itude)?(?![a-z])"),
        ("Reflex", r"Ref(?:l|lex|lexes)?(?![a-z])"),
        ("Will", r"Will(?![a-z])"),
    )
}
_SCORES = {
    name: re.compile(
        rf"\b{name[:3]}(?:{name[3:]})?:? ?([0-9]{{1,3}}{_WHOLE}|-(?![0-9])|Ø|n/a)", re.IGNORECASE
    )
    for name in ABILITIES
}
_ADJUSTMENT = re.compile(r"[-+]? ?[0-9]{1,2}(?![0-9]| ?(?:or|to|/))")
# Three are the whole AC, the touch AC and the flat-footed one.
_TWO_NUMBERS = re.compile(r"^[0-9]+ ?/ ?[0-9]+(?![0-9]| ?/)|(?<![a-z])or ?[0-9]")
_TOUCH = re.compile(rf"\btouch(?: AC)?:? ?(-?[0-9]{{1,3}}){_WHOLE}", re.I)
_FLAT_FOOTED = re.compile(
    rf"\b(?:flat[- ]{{0,2}}footed|FF)(?: AC)?:? ?(-?[0-9]{{1,3}}){_WHOLE}", re.I
)
_MANEUVER = re.compile(rf"([-+]? ?[0-9]{{1,3}}){_WHOLE}(?: ?\(([^()]{{1,100}})\))?")
_QUOTED = 40


def hit_dice(text: str) -> int | None:
    """Their number, as in `4d8+19 plus 4d12+16`. A fraction of a die is one."""
    counts = _DICE.findall(text)
    return max(1, sum(int(count) for count in counts if count)) if counts else None


def read_armor_class(sheet: Gathering, text: str) -> None:
    sheet.ac = fields.number(text)
    if sheet.ac and _TWO_NUMBERS.search(outside_brackets(text)):
        sheet.unread(f"AC: only {sheet.ac} was read, and the block gives another", "AC")
    # Adventures print them inside the brackets.
    for where in (text, outside_brackets(text)):
        if touch := _TOUCH.search(where):
            sheet.touch = int(touch[1])
        if flat_footed := _FLAT_FOOTED.search(where):
            sheet.flat_footed = int(flat_footed[1])


def read_maneuvers(sheet: Gathering, bonus: str, defense: str) -> None:
    """CMB and CMD, as in `+18 (+22 grapple)` and `29 (can't be tripped)`."""
    printed = {"CMB": _MANEUVER.match(bonus), "CMD": _MANEUVER.match(defense)}
    numbers = {label: fields.number(found[1]) for label, found in printed.items() if found}
    sheet.maneuver(numbers.get("CMB"))
    sheet.cmd = numbers.get("CMD")
    for label, found in printed.items():
        if found and found[2]:
            sheet.by_hand(f"{label} {found[2]}")


def read_alignment(sheet: Gathering, text: str) -> None:
    if found := _ONE_ALIGNMENT.match(text):
        sheet.alignment = fields.alignment(found[1])
    if text and not sheet.alignment and len(text) <= _QUOTED:
        sheet.unread(f"Alignment: the block says “{text}”", "alignment")


def read_level_adjustment(sheet: Gathering, text: str) -> None:
    """After the level. `+2 (cohort)` counts, and a dash is none."""
    found = _ADJUSTMENT.match(outside_brackets(text))
    if found and sheet.level:
        sheet.ecl = sheet.level + int(found[0].replace(" ", ""))
    elif text[:1] == "+":
        sheet.unread("Level adjustment", "ECL")


def read_saves(sheet: Gathering, text: str) -> None:
    text = outside_brackets(text)
    printed = {name: found[1] for name, save in _SAVES.items() if (found := save.search(text))}
    for name in _SAVES:
        if printed.get(name):
            sheet.save(name, fields.number(printed[name]))
        elif any(printed.values()):
            sheet.unread(f"{name} save")


def read_abilities(sheet: Gathering, text: str) -> None:
    text = outside_brackets(text)
    printed = {name: found[1] for name, score in _SCORES.items() if (found := score.search(text))}
    for name, score in printed.items():
        if score.isdigit():
            sheet.ability(name, ability_modifier(int(score)))
    if missing := [name for name in ABILITIES if name not in printed]:
        sheet.unread(f"Ability scores: {', '.join(missing)}" if printed else "Ability scores")
