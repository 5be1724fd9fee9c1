"""A page of Roll20's compendium, rewritten as the block that it lists."""

import re
from collections.abc import Iterator

from bot.model.damage import ABILITIES

_IN_PRINTED_ORDER = (
    *("AC", "Initiative", "HP", "Speed"),
    *(name[:3].upper() for name in ABILITIES),
    *("Saving Throws", "Skills", "Vulnerabilities", "Resistances", "Immunities"),
    *("Damage Vulnerabilities", "Damage Resistances", "Damage Immunities", "Condition Immunities"),
)
# The last is in no other game's list.
_NEEDED = {"HP", "Size", "STR", "Passive Perception"}
_KEYS = {"Type", "Alignment", *_NEEDED, *_IN_PRINTED_ORDER}
_BETWEEN_CELLS = re.compile(r"[\t|]")
_UNDER_THE_NAME = ("Ready to play", "Edit Page Content")
_HEADING = "Attributes"
_MOST_LINES = 100


def as_printed(lines: list[str]) -> Iterator[str]:
    """The page has its actions first, and then its numbers from AC to WIS."""
    done = 0
    for at, line in enumerate(lines):
        if at < done or not line.startswith(_HEADING):
            continue
        if listed := _listed(lines[at + 1 : at + _MOST_LINES]):
            yield from _printed(lines[done:at], listed[0])
            done = at + 1 + listed[1]
    yield from lines[done:]


def _listed(lines: list[str]) -> tuple[dict[str, str], int] | None:
    """The values, and how many lines they take. Each is beside its key, or under it."""
    values: dict[str, str] = {}
    key = ""
    for count, line in enumerate(lines, 1):
        if line.startswith(_HEADING):
            break
        for cell in filter(None, map(str.strip, _BETWEEN_CELLS.split(line))):
            if not (key or values or cell == "AC"):
                return None
            if key:
                values[key] = cell
            if key == "WIS":
                return (values, count) if values.keys() >= _NEEDED else None
            key = cell if cell in _KEYS and not key else ""
    return None


def _printed(above: list[str], values: dict[str, str]) -> Iterator[str]:
    name_end, start = _top_of_page(above)
    yield from above[:name_end]
    yield f"{values['Size']} {values.get('Type', '')}, {values.get('Alignment', '')}"
    yield from (f"{key} {values[key]}" for key in _IN_PRINTED_ORDER if key in values)
    yield "Senses"
    yield from above[start:]


def _top_of_page(above: list[str]) -> tuple[int, int]:
    """Where its name ends and its entries start. Another creature's may be further up."""
    start = len(above)
    expected = ["Traits", "Actions"]
    for at in reversed(range(len(above))):
        if above[at].startswith(_UNDER_THE_NAME):
            return at - (at > 0 and above[at - 1].startswith(_UNDER_THE_NAME)), start
        if above[at] in expected:
            start, expected = at, expected[: expected.index(above[at])]
        elif above[at] in ("Traits", "Actions"):
            break
    return start, start
