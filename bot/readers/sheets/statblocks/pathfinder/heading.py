"""The lines above a Pathfinder block's `Init`: its name, its classes and its alignment."""

import re
from typing import NamedTuple

from bot.readers.sheets.statblocks.d20.text import (
    SIZE,
    as_name,
    is_open,
    name_above,
    outside_brackets,
)
from bot.readers.sheets.statblocks.d20.values import ALIGNMENT, HOW_OFTEN
from bot.readers.sheets.statblocks.pathfinder.blocks import PathfinderBlock

_ONE_OR_MORE = rf"(?:{HOW_OFTEN} )?{ALIGNMENT}(?:(?: or |/|, ){ALIGNMENT})*(?: \(any\))?"
_SIZE_LINE = re.compile(
    rf"(?:^|(?<!or) )(?P<alignment>(?:Any|Always|Usually|Often)\b[a-z() -]{{0,30}}|{_ONE_OR_MORE})"
    rf",? (?i:{SIZE})\b|^{SIZE} [a-z]"
)
_ALIGNMENT = re.compile(rf"^Alignment:? (.+)|(?:^|(?i:male) )({_ONE_OR_MORE})(?= [A-Z]|$)")
_CHALLENGE = re.compile(
    r"\(?CR:? ?(?:[0-9½⅓¼⅙⅛][0-9/]{0,4}|-)(?: ?/ ?MR ?[0-9]+)?\)?"
    r"(?:,? \(?(?:XP|[0-9,]+ XP).*)?(?: Edit|(?<=\))[0-9])?[ |]*$"
)
_ABOUT = re.compile(r"(?:XP|Source|Alignment|Deity|Age|Player|Homeland)\b|[0-9,]+ XP|.*@")
_SEX = re.compile(r"(?:fe)?male\b", re.IGNORECASE)
_CLASS = re.compile(
    r"\b(?:adept|alchemist|antipaladin|arcanist|aristocrat|barbarian|bard|bloodrager|brawler"
    r"|cavalier|cleric|commoner|druid|expert|fighter|gunslinger|hunter|inquisitor|investigator"
    r"|kineticist|magus|medium(?= [0-9])|mesmerist|monk|ninja|occultist|oracle|paladin|psychic"
    r"|psion|ranger|rogue|samurai|scout|shaman|shifter|skald|slayer|sorcerer|spiritualist|summoner"
    r"|swashbuckler|vigilante|warlock|warpriest|warrior|witch|wizard|abjurer|conjurer|diviner"
    r"|enchanter|evoker|illusionist|necromancer|transmuter|level)\b",
    re.IGNORECASE,
)
_LEVELS = re.compile(r"\b([A-Za-z]+):? ?([0-9]{1,2})(?![0-9'.]|,[0-9])(?= ?(?:$|[/,;|&]|and ))")
# Mythic tiers are printed as classes are.
_NO_CLASS = re.compile(r"age|cr|mr|xp|hp|tier|rank|champion|guardian|marshal", re.IGNORECASE)
_PATH_OR_CLASS = re.compile(r"archmage|hierophant|trickster", re.IGNORECASE)
_LEVEL_ALONE = re.compile(r"[0-9](?![a-z])")
_LINES_ABOVE_THE_SIZE = 6


class Heading(NamedTuple):
    name: str
    alignment: str
    # Its size, type and subtypes.
    kind: str
    class_levels: tuple[int, ...]
    # The classes may not simply add up, as with gestalt or mythic ones.
    is_doubtful: bool


def read_heading(block: PathfinderBlock) -> Heading:
    lines = _joined(block.above)
    sizes = [(n, found) for n, line in enumerate(lines) if (found := _SIZE_LINE.search(line))]
    size_at, size = sizes[-1] if sizes else (len(lines), None)
    name_at, name = _name(lines[:size_at], block.is_at_the_top)
    own = lines[name_at + 1 :]
    stated = (found[1] or found[2] for line in own if (found := _ALIGNMENT.search(line)))
    alignment = size["alignment"] if size and size["alignment"] else next(stated, "")
    classes = [outside_brackets(line) for line in own if _is_classes(line)]
    kind = lines[size_at][max(size.end("alignment"), 0) :] if size else ""
    return Heading(
        name, alignment, kind.strip(" ,"), *_class_levels(" ; ".join(classes), " ".join(own))
    )


def _joined(lines: list[str]) -> list[str]:
    """A line of classes wraps, often inside the brackets that name its books."""
    joined: list[str] = []
    for line in lines:
        last = joined[-1] if joined else ""
        is_rest = is_open(last) or last.endswith("/") or line[0] == "(" or _LEVEL_ALONE.match(line)
        if last and is_rest and not (_CHALLENGE.search(line) or _SIZE_LINE.match(line)):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined


def _name(lines: list[str], is_at_the_top: bool) -> tuple[int, str]:
    """Also gives its line, or the line just above the block if it has no name."""
    near = range(len(lines) - 1, max(len(lines) - _LINES_ABOVE_THE_SIZE, 0) - 1, -1)
    for n in near:
        if found := _CHALLENGE.search(lines[n]):
            before = lines[n][: found.start()].strip(" ,-:|")
            if before and not (_ABOUT.match(before) or _SEX.match(before)):
                return n, as_name(before.rpartition(". ")[2] if len(before) > 80 else before)
            if n and not before and _is_named_above(lines, n):
                return n, as_name(lines[n - 1])
    for n in near:
        line = lines[n]
        if _ABOUT.match(line) or _SEX.match(line) or _CHALLENGE.match(line) or _is_classes(line):
            continue
        if _ALIGNMENT.fullmatch(line):
            continue
        # An animal's kind stands under its name, with no class to show what the line is.
        if is_at_the_top and n == 1 == len(lines) - 1 and as_name(lines[0]):
            return 0, as_name(lines[0])
        return n, name_above(lines[: n + 1])
    return near.stop, ""


def _is_named_above(lines: list[str], challenge: int) -> bool:
    """A CR on a line of its own follows the name, unless it ends the heading."""
    line = lines[challenge - 1]
    is_other = _ABOUT.match(line) or _SEX.match(line) or _ALIGNMENT.fullmatch(line)
    is_last = all(map(_ABOUT.match, lines[challenge + 1 :]))
    return bool(as_name(line)) and not is_other and not is_last


def _is_classes(line: str) -> bool:
    line = outside_brackets(line)
    return bool(_CLASS.search(line) and _LEVELS.search(line) and not _ABOUT.match(line))


def _class_levels(classes: str, heading: str) -> tuple[tuple[int, ...], bool]:
    found = [each for each in _LEVELS.findall(classes) if not _NO_CLASS.fullmatch(each[0])]
    totals = [int(level) for word, level in found if word.lower() == "level"]
    if len(totals) == 1 and re.search(r"(?:^|[,;] )level:? [0-9]+(?: ?[,;]|$)", classes, re.I):
        return (totals[0],), False
    is_doubtful = (
        "//" in classes
        or "gestalt" in heading.lower()
        or any(_PATH_OR_CLASS.fullmatch(word) for word, _ in found)
        or len(re.findall("[0-9]+", classes)) > len(_LEVELS.findall(classes))
    )
    return tuple(int(level) for _, level in found), is_doubtful
