"""Finds the blocks that start `Init +2; Senses`, and the entries in each."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from bot.readers.sheets.statblocks.d20.skills import KNOWN_SKILL
from bot.readers.sheets.statblocks.d20.text import (
    ENTRY_LENGTH,
    is_open,
    masked,
    split,
    unwrapped,
    with_single_dashes,
)

_INIT = re.compile(r"(?<!Improved )\b(?:Init|INIT)(?:iative|IATIVE)?\b\.?:? ?(?=[-+]? ?[0-9])")
_HEADINGS = "Defenses?|Offenses?|Defence|Offence|Tactics|Statistics|Ecology|Special Abilities"
_LABELS = (
    "AC|HP|HD|Hit Points|Fort|Speed|Spd|Melee|Ranged|Space|Reach|Special Attacks?|Special Actions"
    "|Atk Options|Attack Options|Base Atk|Base Attack|BAB|CMB|CMD|Abilities|Feats|Traits|Skills"
    "|Languages?|SQ|Special Qualities|Combat Gear|Other Gear|Gear|Equipment|Possessions|Spellbook"
    "|Environment|Organization|Treasure|Advancement|Level Adjustment|Alignment|Before Combat"
    "|During Combat|Morale|Base Statistics|Offensive Abilities|Defensive Abilities"
)
_CASED = f"{_HEADINGS}|{_LABELS}|{_HEADINGS.upper()}|{_LABELS.upper()}"
_MAGIC = (
    r"(?:[A-Z][\w() -]{0,50} )?(?i:spell-like abilities|(?:spells|extracts) (?:known|prepared))"
)
_LABEL = re.compile(rf"(?:{_CASED}|hp|Str|STR|{_MAGIC})\b|(?:Attack|Full Attack|Damage):")
# Where a page's line break was lost with no space for it, as in `(+4 size)hp 31`.
_GLUED = re.compile(
    r"(?<=[a-z0-9).])(?=(?:Defense|Offense|Tactics|Statistics)[A-Z])"
    r"|(?<=[0-9)])(?=(?:hp|Hit Points|Fort|Melee|Ranged|Space|Reach|Base Atk|Source):? )"
    r"|(?<=Defense|Offense|Tactics)(?=[A-Z])|(?<=Statistics)(?=Str )"
)
# Where a block on one line is cut. A label may also end a longer one, or be part of a name.
_RUN_IN = re.compile(
    r"(?<!Base)(?<!Special)(?<!Defensive)(?<!Like)(?<!Combat)(?<!Other)(?<!Ranged)(?<!Melee) "
    rf"(?=(?:{_CASED}|hp|Init|XP|Source|Spell-Like|Spells)\b|Str [-0-9]|[LNC][GNE]? [A-Z][a-z])"
    r"|(?:(?<=CR [0-9])|(?<=CR [0-9]{2})|(?<=CR 1/[0-9])) (?=[A-Z][a-z])"
)
# Some pages give each section one line.
_SECTION = re.compile(r"(?:AC|Armor Class|Speed|Spd|Melee|Abilities|Str|Base Atk)\b")
_IN_A_SECTION = re.compile(
    r"(?<!Melee)(?<!Melee:)(?<! or)(?<! and)(?<!Special) "
    r"(?=(?:hp|HP|Hit Points|HD|Space|Reach):? [0-9]"
    r"|Fort:? [-+]|(?:Melee|Ranged(?! Touch)|Special Attacks|Base Atk|Skills|Feats|Languages)\b)"
)
# Where text was run together and wrapped afresh, a list's label may be anywhere in a line.
_REFLOWED = re.compile(
    r"(?<=[.)0-9]) (?=(?:Melee|Ranged(?! Touch))\b)"
    rf"|(?<!Class)(?<!Background) (?=Skills(?:$| {KNOWN_SKILL.pattern}))"
)
_HEADING = re.compile(rf"(?:{_HEADINGS}):?", re.IGNORECASE)
_GLUED_HEADING = re.compile(rf"^(?i:{_HEADINGS}):? ?(?=(?:AC|Speed|Spd|Str|Melee)\b)")
_ASIDE = re.compile(
    r"(?:tactics:?$|before combat|during combat|morale\b|base statistics|when not raging"
    r"|(?:\w+ )?statistics:? (?:when|while|without|with)\b"
    r"|(?:without|when|while|if)\b.{0,120}\b(?:statistics|stats) (?:are|change))",
    re.IGNORECASE,
)
_AFTER_ASIDE = re.compile(r"(?i:statistics:?$)|(?:Abilities )?Str [^;]*Dex [^;]*Int [^;]*Cha ")
_SENTENCE_END = re.compile(r"(?<!\bft)(?<!\bvs)\.$")
_BELOW = re.compile(r"(?:special abilities|ecology):?$|Hit Dice:\t|Size/Type", re.IGNORECASE)
_ARMOR_CLASS = re.compile(r"(?:AC|Armor Class):? [0-9]")
_NEXT_BLOCK = re.compile(r"\bCR:? [0-9/]{1,4}$|^XP [0-9]")
_PAST_DEFENSE = re.compile(r"Str [-0-9]|Base Atk|Abilities|Skills")
_LINES_ABOVE = 10
_LINES_IN_A_BLOCK = 300
_LINES_IN_AN_ASIDE = 40
_LINES_IN_AN_ENTRY = 60
_LINES_IN_A_BRACKET = 8


class PathfinderBlock(NamedTuple):
    # Down to the word `Init`, and whether that is all of the text so far.
    above: list[str]
    is_at_the_top: bool
    # From just after that word.
    lines: list[str]
    # Those, and the rules text below them.
    with_rules: list[str]


def blocks(lines: list[str]) -> Iterator[PathfinderBlock]:
    if not any(map(_INIT.search, lines)):
        return
    lines = "\n".join(lines).replace("Hit\nPoints", "Hit Points").split("\n")
    kept = _without_asides([part for line in lines for part in _parted(line)])
    lines = [part for line in kept for part in _section_parted(line)]
    starts = list(_starts(lines))
    stops = [n for n, _ in starts[1:]] + [len(lines)]
    floor = 0
    for (start, found), stop in zip(starts, stops, strict=False):
        top = max(floor, start - _LINES_ABOVE)
        above = [*lines[top:start], lines[start][: found.start()].strip(" ,;")]
        below = lines[start + 1 : min(stop, start + _LINES_IN_A_BLOCK)]
        rules = takewhile(lambda line: not _NEXT_BLOCK.search(line), below)
        yield PathfinderBlock(
            [*filter(None, above)], top == 0, [lines[start][found.end() :], *_own(below)], [*rules]
        )
        floor = start + 1


def is_labelled(line: str) -> bool:
    return bool(_LABEL.match(line))


def entries(
    lines: list[str], label: re.Pattern[str], goes_on: Callable[[str, str], bool]
) -> Iterator[tuple[int, str]]:
    """Each one's line number and text. `goes_on` is given its last line so far, and the next."""
    for n, line in enumerate(lines):
        if found := label.match(line):
            entry = [line[found.end() :]]
            below = lines[n + 1 : n + _LINES_IN_AN_ENTRY]
            for at, (last, following) in enumerate(pairwise([entry[0], *below])):
                if label.match(following) or _HEADING.fullmatch(following):
                    break
                is_inside = is_open("".join(entry)) and _closes(below[at:])
                if not (is_inside or (not is_labelled(following) and goes_on(last, following))):
                    break
                entry.append(following)
            yield n, unwrapped(entry)


def _closes(lines: list[str]) -> bool:
    """Whether an open bracket ends before the next label, and so is no slip of the pen."""
    inside = takewhile(lambda line: not is_labelled(line), lines[1:_LINES_IN_A_BRACKET])
    return any(")" in line for line in (lines[0], *(() if is_labelled(lines[0]) else inside)))


def _starts(lines: list[str]) -> Iterator[tuple[int, re.Match[str]]]:
    """Players repeat the initiative under Offense, where it starts no block."""
    found = [(n, start) for n, line in enumerate(lines) if (start := _start(line))]
    edges = [0, *(n for n, _ in found), len(lines)]
    for index, (n, start) in enumerate(found):
        before, after = lines[edges[index] : n], lines[n : edges[index + 2]]
        is_unfinished = index > 0 and not any(map(_PAST_DEFENSE.match, before))
        if not is_unfinished or any(map(_ARMOR_CLASS.search, after)):
            yield n, start


def _start(line: str) -> re.Match[str] | None:
    """A feat or a trait may name the initiative too."""
    if not _INIT.search(line) or line.startswith(("Feats", "Traits", "SQ")):
        return None
    return _INIT.search(masked(line))


def _parted(line: str) -> list[str]:
    line = _GLUED.sub(" ", with_single_dashes(line)).replace("\t", " ").strip()
    is_run_together = " Init " in line and " Speed " in line and " Fort " in line
    parts = split(line, _RUN_IN) if is_run_together and not _ASIDE.match(line) else [line]
    return [_GLUED_HEADING.sub("", part[:ENTRY_LENGTH]) for part in parts if part]


def _section_parted(line: str) -> list[str]:
    return split(line, _IN_A_SECTION if _SECTION.match(line) else _REFLOWED) or [line]


def _without_asides(lines: list[str]) -> Iterator[str]:
    """Tactics and `Base Statistics` hold numbers that are not the block's."""
    resume = 0
    for n, line in enumerate(lines):
        if n >= resume and _ASIDE.match(line):
            resume = n + _aside_length(lines[n : n + _LINES_IN_AN_ASIDE])
        if n >= resume:
            yield line


def _aside_length(lines: list[str]) -> int:
    """To the end of its sentence, unless the block plainly goes on before that."""
    for n, (line, following) in enumerate(pairwise(lines), 1):
        if _SENTENCE_END.search(line) or _AFTER_ASIDE.match(following):
            return n
        if " CR " in following or following.startswith("XP "):
            return n
    return len(lines)


def _own(lines: list[str]) -> list[str]:
    """Stops at the rules text, or at another block's AC."""
    is_past_defense = has_armor_class = False
    for n, line in enumerate(lines):
        is_armor_class = bool(_ARMOR_CLASS.match(line))
        if is_past_defense and (_BELOW.match(line) or (is_armor_class and has_armor_class)):
            return lines[:n]
        has_armor_class |= is_armor_class
        is_past_defense |= bool(_PAST_DEFENSE.match(line))
    return lines
