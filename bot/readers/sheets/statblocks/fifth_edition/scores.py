"""A 5e block's table of abilities, whichever way its cells were copied."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.model.damage_words import ABILITY_WORD
from bot.readers.sheets.gathering import ability_modifier

# The Homebrewery writes a minus as two hyphens.
_CELL = re.compile(
    rf"(?:[\s(),:;/.\[\]]|(?:mod(?:ifier)?|save|score|ability)s?(?![a-z]))*+"
    rf"(?:(?P<name>{ABILITY_WORD})(?![a-z])"
    r"|(?P<number>(?:\+ ?|--?|(?<=\()- )?[0-9]{1,2})(?![0-9]|d[0-9])|(?P<none>-+|n/a))",
    re.IGNORECASE,
)
_ROW = re.compile(
    rf"(?P<name>{ABILITY_WORD}):?(?P<cells>(?: \(?[-+]?[0-9]{{1,2}}\b\)?)+)(?P<note>.*)",
    re.IGNORECASE,
)


class Score(NamedTuple):
    """Its cells as printed. The modifier and the save are blank where there is no such column."""

    score: str
    modifier: str = ""
    save: str = ""

    @property
    def is_absent(self) -> bool:
        return self.score == "-"

    @property
    def bonus(self) -> int | None:
        """None unless the score and the printed modifier agree, but for a lost sign."""
        if not self.score.isdigit():
            return None
        bonus = ability_modifier(int(self.score))
        agrees = self.modifier in ("", f"{bonus:+}", str(abs(bonus)))
        return bonus if agrees or (bonus, self.modifier) == (0, "-0") else None


def scores(text: str) -> dict[str, Score]:
    """By the first three letters of each ability, from a text that starts with the table."""
    found: dict[str, Score] = {}
    for names, cells in _runs(_without_notes(text)):
        found |= zip(names, _shared_out(cells, len(names)), strict=False)
    return found


def _without_notes(text: str) -> str:
    """A table with a row for each ability may have a last column of notes, such as "+2 racial"."""
    rows = [row for line in text.split("\n")[:6] if (row := _ROW.match(line))]
    if len(rows) < 6 or not any(row["note"] for row in rows[:-1]):
        return text
    width = min(len(row["cells"].split()) for row in rows)
    return "\n".join(" ".join((row["name"], *row["cells"].split()[:width])) for row in rows)


def _runs(text: str) -> Iterator[tuple[list[str], list[str]]]:
    """Each run of names, which may be one or all six, with the cells that follow it."""
    seen: set[str] = set()
    names: list[str] = []
    cells: list[str] = []
    at = 0
    while cell := _CELL.match(text, at):
        at = cell.end()
        if not cell["name"]:
            cells.append((cell["number"] or "-").replace(" ", "").replace("--", "-"))
            continue
        name = cell["name"][:3].casefold()
        if name in seen:
            break
        if cells:
            yield names, cells
            names, cells = [], []
        seen.add(name)
        names.append(name)
    yield names, cells


def _shared_out(cells: list[str], count: int) -> list[Score]:
    """Each ability's cells come together, or as a row of scores and then a row of modifiers."""
    if count > 1 and "-" in cells and len(cells) % count:
        # An absent score has no modifier beside it.
        cells = [each for cell in cells for each in ([cell] * 2 if cell == "-" else [cell])]
    width, left_over = divmod(len(cells), count or 1)
    if not 1 <= width <= len(Score._fields) or left_over:
        return []
    together = [Score(*cells[at : at + width]) for at in range(0, len(cells), width)]
    in_rows = [Score(*cells[at::count]) for at in range(count)]
    best = max(together, in_rows, key=_sound)
    # One slip is its author's. More are a sign that the cells are not where they seem.
    return best if _sound(best) >= count - 1 else []


def _sound(table: list[Score]) -> int:
    return sum(each.is_absent or each.bonus is not None for each in table)
