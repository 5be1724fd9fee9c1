"""The paragraphs that describe a creature's abilities, such as `Poison (Ex): Injury, ...`."""

import re
from collections.abc import Iterable

from bot.readers.sheets.statblocks.d20.text import ENTRY_LENGTH

_NAME = r"[A-Z][\w'’ ,/+-]{0,50}?"
_TAG = r" ?\((?i:Ex|Su|Sp|Ps)\b[\w ,/]{0,12}\)"
_TAGGED = re.compile(rf"-? ?({_NAME}{_TAG})[:.]? ?")
_UNTAGGED = re.compile(r"([A-Z][\w'’/-]{0,20}(?: [\w'’/-]{1,20}){0,4}): ")
_LINES_IN_AN_ABILITY = 60


def abilities(lines: Iterable[str]) -> dict[str, str]:
    """By their headings. What stands above the first is under a blank one."""
    found: dict[str, list[str]] = {"": []}
    current = unbulleted = found[""]
    for line in lines:
        is_bullet = line.startswith("-")
        # A line that has wrapped may start with "Fort DC 14: " too.
        may_start = not (current and _has_wrapped(current[-1]))
        if heading := _TAGGED.match(line) or (_UNTAGGED.match(line) if may_start else None):
            current = [line[heading.end() :]]
            found.setdefault(heading[1], current)
            unbulleted = unbulleted if is_bullet else current
        else:
            current = unbulleted if is_bullet and may_start else current
            current.append(line)
    return {heading: _joined(text) for heading, text in found.items() if any(text)}


def bare_heading(heading: str) -> str:
    """As a list of special qualities would name it."""
    return heading.partition("(")[0].strip().casefold()


def _has_wrapped(line: str) -> bool:
    return "\t" not in line and not line.endswith((".", ":", ")")) and len(line.split()) > 3


def _joined(lines: list[str]) -> str:
    ended = (x + (" " if _has_wrapped(x) else "\n") for x in lines[:_LINES_IN_AN_ABILITY])
    return "".join(ended)[: 2 * ENTRY_LENGTH].strip()
