"""Pathfinder's stat block, and the late 3.5 one that it grew from. Both start `Init +2; Senses`."""

import re
from itertools import islice, takewhile

from bot.model import limits
from bot.readers.sheets import fields
from bot.readers.sheets.gathering import Gathering
from bot.readers.sheets.model import ImportedCreature
from bot.readers.sheets.statblocks.d20 import defences, offence, values
from bot.readers.sheets.statblocks.d20.abilities import abilities
from bot.readers.sheets.statblocks.d20.skills import KNOWN_SKILL, read_skills
from bot.readers.sheets.statblocks.d20.text import (
    ENTRY_LENGTH,
    brackets,
    is_finished,
    masked,
    outside_brackets,
    unwrapped,
)
from bot.readers.sheets.statblocks.d20.values import HIT_POINTS
from bot.readers.sheets.statblocks.pathfinder.blocks import (
    PathfinderBlock,
    blocks,
    entries,
    is_labelled,
)
from bot.readers.sheets.statblocks.pathfinder.heading import Heading, read_heading

# A value's label starts a line, or follows another value.
_AT_A_LABEL = r"(?:^|[;,|] ?|(?<=[0-9)]) )"
_AC = re.compile(rf"{_AT_A_LABEL}(?:AC|Armou?r Class)(?::? ?(?=[0-9])|:?$)")
_HP = re.compile(rf"{_AT_A_LABEL}(?i:hp|hit points)(?::? ?(?=[0-9])|:?$)")
_HD = re.compile(r"^(?:HD|Hit Dice):? (?=[0-9]+d)")
_HP_IN_BRACKETS = re.compile(rf"\(({HIT_POINTS}) hp\)")
_ATTACK_ROWS = tuple(re.compile(f"^{label}: ") for label in ("Attack", "Full Attack", "Damage"))
_SAVES = re.compile(rf"(?:{_AT_A_LABEL}|(?i:saves|throws):? )(?=(?i:fort(?:itude)?)\b)")
_SCORES = re.compile(r"^(?:Abilit[a-z S]+:? )?(?=(?i:str(?:ength)?):? ?(?:[-0-9Ø]|$))")
_ADJUSTMENT = re.compile(r"(?:^|; )(?:Level [Aa]djustment|LA):? (?=\+)")
_HIT_POINTS = re.compile(rf"({HIT_POINTS})(?: ?(?:/|of) ?({HIT_POINTS}))?(?!d[0-9]| ?[-+] ?[0-9])")
_HIT_DICE = re.compile(r"(?<![0-9/d+-])([0-9]{1,3})(?:/[248])? ?HD\b")
_TEMPORARY = re.compile(r"(?:plus|[;,]) [^;,]{0,30}(?:temp|false life).*")
_SENSES = re.compile(r"\b(?:Perception|Listen|Spot):? ?[-+] ?[0-9]+")
_WEAPONS = re.compile(r"(?:Melee|MELEE|Ranged|RANGED)(?: Attacks?(?=:|$)| weapon(?= ))?\b:? ?")
_HERO_LAB_35 = re.compile(r"(?:Melee|Ranged) weapon ")
_CRITICAL = re.compile(r"[x×][2-4]\)|1[0-9]-20")
_AN_ATTACK = re.compile(r"[-+][0-9]+(?: [a-z]+){0,2} ?\([0-9]")
_SPECIAL_ATTACKS = re.compile(r"(?:Special A(?:ttack|ction)s?|(?:Atk|Attack) Options)\b:? ?")
_SPELLS = re.compile(r"(?:[A-Z][\w-]+ ){0,3}(?:Spell-[Ll]ike Abilit|Spells (?:Known|Prepared))")
_AURA = re.compile(rf"{_AT_A_LABEL}Auras?\b:? ?")
_A_DEFENCE = re.compile(
    r"[DS]R:? [0-9]|(?:Immun(?:e|ities)|Resist(?:ances)?|Weakness(?:es)?):? (?!to\b|Energy)[A-Za-z]"
    r"|Defensive Abilities"
)
_QUALITIES = re.compile(rf"(?:SQ|Special Qualities)\b:? ?|(?={_A_DEFENCE.pattern})")
_OFFENCE = re.compile(
    r"(?i:offen[cs]es?\b|statistics|speed|spd|melee|ranged|base at|str\b)|Feats|Skills"
)
_CMB = re.compile(r"\bCMB:? ?")
_CMD = re.compile(r"\bCMD:? ?")
_SKILLS = re.compile(r"(?:Skills|SKILLS)\b(?: ?\([^()]*\))?:? ?")
_AFTER_A_LIST = re.compile(r"[;.] (?:Languages|SQ|Feats|Space|Reach|Special Attacks|Base Atk)\b")
_THIS_GAME = re.compile(
    r"(?i:flat-? ?footed|\btouch:? [0-9]|\bbase at|\bfort(?:itude)?:? ?[-+])|\b(?:BAB|CM[BD])\b"
)
_LATE_35 = re.compile(r"\bGrp\b|\bSpot [-+]")
_OTHER_LAYOUT = re.compile(r"^(?:(?i:hit di(?:ce|e))|HD):? ?(?:[0-9½¼]|$)|; ?HD [0-9½]")
_ROW = re.compile(r"\bHit Dice: ?[0-9½¼]")
_MYTH_WEAVERS = re.compile(r"\bBase Attack Bonus [-+]?[0-9]")
_A_SKILL = re.compile(rf"{KNOWN_SKILL.pattern}(?: \([^()]*\))?:? [-+][0-9]")
_BELOW_ATTACKS = ("Feats", "Skills")
_LINES_OF_A_VALUE = 12


def read(lines: list[str]) -> list[ImportedCreature]:
    """Stops at one more than a file may hold."""
    creatures = (_creature(block) for block in blocks(lines) if _is_block(block))
    return list(islice(creatures, limits.SHEET_CREATURES + 1))


def _is_block(block: PathfinderBlock) -> bool:
    if any(map(_OTHER_LAYOUT.search, block.above[-3:])) or _ROW.search(" ".join(block.above[-4:])):
        return False
    has = [bool(_after(label, block.lines)) for label in (_AC, _HP, _SAVES)]
    return has[0] and sum(has) > 1 and any(map(_THIS_GAME.search, block.lines))


def _creature(block: PathfinderBlock) -> ImportedCreature:
    lines, heading = block.lines, read_heading(block)
    game = "3.5" if any(map(_LATE_35.search, lines)) else "Pathfinder"
    sheet = Gathering(f"{game} stat block", "3.5", heading.name)
    sheet.initiative = fields.number(lines[0])
    values.read_armor_class(sheet, _after(_AC, lines))
    hit_points, hit_dice = _after(_HP, lines), _after(_HD, lines)
    if found := _HIT_POINTS.match(hit_points) or _HP_IN_BRACKETS.search(hit_dice):
        sheet.max_hp = max(int(each.replace(",", "")) for each in found.groups() if each)
    _read_level(sheet, heading, hit_points, hit_dice)
    values.read_level_adjustment(sheet, _after(_ADJUSTMENT, lines))
    values.read_alignment(sheet, heading.alignment)
    printed = _offence(block, heading, game == "Pathfinder")
    offence.read(sheet, printed)
    if any(map(_HERO_LAB_35.match, lines)) and not _CRITICAL.search(
        " ".join(printed.melee + printed.ranged)
    ):
        sheet.unread("Criticals: the block gives none, so each weapon has 20/x2")
    values.read_maneuvers(sheet, _after(_CMB, lines), _after(_CMD, lines))
    defences.read(
        sheet,
        printed.qualities,
        heading.kind,
        is_pathfinder=printed.is_pathfinder,
        abilities=printed.abilities,
    )
    values.read_saves(sheet, _after(_SAVES, lines))
    values.read_abilities(sheet, _after(_SCORES, lines))
    listed = (text for _, text in entries(lines, _SKILLS, _skills_go_on) if text)
    skills = next(listed, "") or ", ".join(filter(_A_SKILL.match, lines))[:ENTRY_LENGTH]
    senses = _SENSES.findall(outside_brackets(_value(lines)))
    read_skills(sheet, _AFTER_A_LIST.split(skills)[0], *senses)
    return sheet.creature()


def _after(label: re.Pattern[str], lines: list[str]) -> str:
    """The first value with this label."""
    for n, line in enumerate(lines):
        if label.search(line) and (found := label.search(masked(line))):
            return _value([line[found.end() :], *lines[n + 1 : n + _LINES_OF_A_VALUE]])
    return ""


def _value(lines: list[str]) -> str:
    rest = takewhile(lambda line: not is_labelled(line), lines[1:_LINES_OF_A_VALUE])
    return unwrapped([lines[0], *rest])


def _read_level(sheet: Gathering, heading: Heading, hit_points: str, apart: str) -> None:
    """Hit Dice count a monster's own as well as its classes', so they come first."""
    own = re.split(r"[;,]", masked(hit_points))[0]
    printed = _TEMPORARY.sub("", "; ".join(brackets(hit_points[: len(own)])[:2]))
    stated = _HIT_DICE.search(printed)
    rolled = values.hit_dice(printed) or values.hit_dice(apart.partition(";")[0])
    hit_dice = int(stated[1]) if stated else rolled
    levels = heading.class_levels
    if hit_dice and (hit_dice < max(levels, default=0) or rolled not in (None, hit_dice)):
        sheet.unread("Level: the Hit Dice and the levels disagree", "level")
    elif hit_dice:
        sheet.level = hit_dice
    elif heading.is_doubtful:
        sheet.unread("Level: the classes may not simply add up", "level")
    else:
        sheet.level = sum(levels) or None


def _offence(block: PathfinderBlock, heading: Heading, is_pathfinder: bool) -> offence.Offence:
    lines = block.lines
    end = next((n for n, line in enumerate(lines) if line.startswith(_BELOW_ATTACKS)), len(lines))
    melee, ranged = _weapons(lines, end)
    rows = ["" if melee or ranged else _after(row, lines[:end]) for row in _ATTACK_ROWS]
    special = (text for _, text in entries(lines, _SPECIAL_ATTACKS, _list_goes_on))
    return offence.Offence(
        is_pathfinder,
        tuple(melee),
        tuple(ranged),
        attack=rows[0],
        full_attack=rows[1],
        damage=rows[2],
        special_attacks=", ".join(special)[:ENTRY_LENGTH],
        aura=_after(_AURA, lines[:end]),
        abilities={x: text for x, text in abilities(block.with_rules).items() if x.endswith(")")},
        name=heading.name,
        kind=heading.kind,
        qualities=_qualities(lines, end),
        has_spells=any(map(_SPELLS.match, lines)),
    )


def _qualities(lines: list[str], end: int) -> str:
    """All from the hit points to the offence, any defence further down, and the SQ."""
    start = next((n for n, line in enumerate(lines) if _HP.search(line) or _HD.match(line)), 0)
    stop = next((n for n in range(start + 1, len(lines)) if _OFFENCE.match(lines[n])), end)
    section = [
        line if n and _list_goes_on(lines[n - 1], line) and not is_labelled(line) else f"; {line}"
        for n, line in enumerate(lines[:stop])
        if n >= start or _A_DEFENCE.match(line)
    ]
    below = (text for _, text in entries(lines[stop:], _QUALITIES, _list_goes_on))
    return "; ".join([unwrapped(section), *below]).strip("; ")


def _weapons(lines: list[str], end: int) -> tuple[list[str], list[str]]:
    melee: list[str] = []
    ranged: list[str] = []
    listed = list(entries(lines, _WEAPONS, _attacks_go_on))
    # Further down, a line that starts with "Ranged" is more likely a feat or rules text.
    for n, text in [each for each in listed if each[0] < end] or listed:
        if n < end or _AN_ATTACK.search(text):
            (ranged if lines[n][0] == "R" else melee).append(_AFTER_A_LIST.split(text)[0])
    if not listed and any(map(_MYTH_WEAVERS.search, lines[:_LINES_OF_A_VALUE])):
        # Each weapon has a line with no label, between the saves and the scores.
        for line in takewhile(lambda each: not _SCORES.match(each), lines[1:]):
            if not is_labelled(line) and re.search(r"\([0-9]*d[0-9]", line):
                melee.append(line)
    return melee, ranged


def _list_goes_on(last: str, line: str) -> bool:
    return not (is_finished(last) and line[0].isupper())


def _attacks_go_on(last: str, line: str) -> bool:
    is_rest = not line[0].isupper() and (line[0] in "(+-" or bool(re.search("[a-z]", line)))
    return is_rest or bool(_AN_ATTACK.search(line)) or last.endswith((" or", " and"))


def _skills_go_on(last: str, line: str) -> bool:
    is_cut = bool(last) and (last[-1] in ",-" or last[-1].isalpha())
    return is_cut or not line[0].isupper() or bool(KNOWN_SKILL.match(line))
