"""Joins each entry of a list of special attacks with the paragraph that describes it."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import NamedTuple

from bot.readers.sheets.statblocks.d20.abilities import bare_heading
from bot.readers.sheets.statblocks.d20.text import masked, split

_BETWEEN = re.compile(r"[,;] ")
_AFTER_THE_NAME = re.compile(r" ?\(| (?=[-+]?[0-9]|DC )|$")
_TAG = re.compile(r"^\((?:Ex|Su|Sp)\) ?", re.IGNORECASE)
_BREATH = re.compile(r"^br?\. weapon")
# These are read elsewhere, or are nothing that a creature does to another.
_NO_ACTION = re.compile(
    r"spell|psionic|summon|^skills?$|^feats?$|immun|regenerat|fast heal|vulnerab|suscept|traits$"
    r"|evasion|glide|possessions|construction|subtype|light (?:blind|sens)|powerless|depend|rejuven"
    r"|^(?:none|see text|(?:improved )?grab|trip|pounce)$|^rock (?:throw|catch)|^\W*$"
)
_MOST = 60


class Special(NamedTuple):
    # In lower case.
    name: str
    # What follows its name in the list, without the brackets.
    line: str = ""
    text: str = ""
    is_listed: bool = False
    # Its paragraph may be about another creature, and gives no number that is surely this one's.
    is_doubtful: bool = False

    @property
    def title(self) -> str:
        return self.name[:1].upper() + self.name[1:]


def specials(listed: str, auras: str, abilities: Mapping[str, str]) -> list[Special]:
    texts = {bare_heading(heading): text for heading, text in abilities.items() if heading}
    found: list[Special] = []
    headings: set[str] = set()
    entries = [(x, "") for x in split(listed, _BETWEEN)]
    for entry, suffix in (entries + [(x, " aura") for x in split(auras, _BETWEEN)])[:_MOST]:
        name, line = _name_and_line(entry)
        name += suffix * (" " not in name and name not in (*texts, "stench"))
        heading = _heading_for(name, list(texts)[:_MOST])
        headings.add(heading)
        is_misspelt = heading and name not in heading and heading not in name
        found.append(Special(heading if is_misspelt else name, line, texts.get(heading, ""), True))
    found += [Special(name, "", text) for name, text in texts.items() if name not in headings]
    return [each for each in found[:_MOST] if not _NO_ACTION.search(each.name)]


def _name_and_line(entry: str) -> tuple[str, str]:
    end = _AFTER_THE_NAME.search(masked(entry))
    at = end.start() if end else len(entry)
    line = _TAG.sub("", entry[at:].strip())
    if line.startswith("("):
        line = line[1:].removesuffix(")")
    return _BREATH.sub("breath weapon", entry[:at].casefold().rstrip(".*")), line


def _heading_for(name: str, headings: list[str]) -> str:
    if name in headings:
        return name
    alike = [x for x in headings if x.endswith(f" {name}") and x.count(" ") == name.count(" ") + 1]
    alike = alike or get_close_matches(name, headings, 2, 0.92)
    return alike[0] if len(alike) == 1 else ""
