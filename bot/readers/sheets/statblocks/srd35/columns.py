"""Shares a 3.5 table's rows and names out among the creatures in its columns."""

import re
from itertools import zip_longest

from bot.readers.sheets.statblocks.d20.text import (
    ENTRY_LENGTH,
    SIZE,
    as_name,
    is_finished,
    is_open,
    name_above,
    split,
    unwrapped,
)
from bot.readers.sheets.statblocks.d20.values import HOW_OFTEN, hit_dice

_BETWEEN_ATTACKS = re.compile(
    r"(?:(?<=\))|(?<=^-)|(?<= -)) (?!(?:or|and|plus|with)\b|\(|[-+][0-9/+-]+ (?:melee|ranged))"
)
# Where one cell ends and the next starts, once the tabs are gone.
_BETWEEN = {
    "Hit Dice": re.compile(r"(?<=\)) (?=[0-9½¼])"),
    "Initiative": re.compile(r" (?=[-+][0-9])"),
    "Armor Class": re.compile(r"(?<=[0-9)-]) (?=[0-9]+(?:,| \())"),
    "Attack": _BETWEEN_ATTACKS,
    "Full Attack": _BETWEEN_ATTACKS,
    "Saves": re.compile(r" (?=Fort)"),
    "Abilities": re.compile(r" (?=Str)"),
    "Skills": re.compile(r"(?<=[0-9)-]) (?=[A-Z]|-(?: |$))"),
    "Alignment": re.compile(rf"(?<![:,]) (?=(?=[A-Z])(?:{HOW_OFTEN}|Any)\b)"),
    "Level Adjustment": re.compile(r"(?<=[0-9)-]) (?=[-+])"),
}
_SIZE = rf"(?:{SIZE}\+?|(?:Dimin|Garg|Coloss)\.)"
_TYPES = (
    "aberration|animal|beast|construct|deathless|dragon|elemental|fey|giant|humanoid|magical"
    "|monstrous humanoid|ooze|outsider|plant|shapechanger|undead|vermin"
)
_SIZE_LABEL = re.compile(r"\bSize(?:/| and |, )Type(?!(?-i:[a-z])):?", re.IGNORECASE)
_SIZE_AND_TYPE = re.compile(
    rf"\b{_SIZE}[ /](?:{_TYPES})(?: beast)?(?: ?\([^()]*\))*(?=$| {_SIZE}[ /](?:{_TYPES}))",
    re.IGNORECASE,
)
KIND = re.compile(rf"\b{_SIZE}[ /](?:{_TYPES})\b(?: beast)?(?: ?\([^()]*\))*", re.IGNORECASE)
_HIT_POINTS = re.compile(r"hp ?\)|\((?:hp )?[0-9,]+(?: hit points)?\)", re.IGNORECASE)
_LINES_ABOVE = 30
_MOST_COLUMNS = 20
_CELLS_BELOW_THE_SIZE = 2


def count_columns(row: list[str]) -> int:
    """By the row of Hit Dice."""
    tabbed = sum(bool(hit_dice(cell)) for cell in " ".join(row)[:ENTRY_LENGTH].split("\t"))
    count = max(len(_HIT_POINTS.findall(unwrapped(row))), tabbed)
    return max(1, min(count, _MOST_COLUMNS))


def cells(label: str, row: list[str], count: int) -> list[str | None]:
    """None is a cell that cannot be told from its neighbours'."""
    text = unwrapped(row)
    if count == 1 or not text.strip("- "):
        return [text] * count
    tabbed = _tabbed(row, count)
    if len(tabbed) == count:
        return [*tabbed]
    if len(tabbed) == 1 and not row[0] and len(row) == count + 1 and all(map(is_finished, row)):
        return [unwrapped([line]) for line in row[1:]]
    parts = split(text, _BETWEEN[label]) if label in _BETWEEN else []
    if len(tabbed) == 1 and len(parts) == count:
        return [*parts]
    # One cell spans the columns, or the rest are blank. Only an alignment is ever shared so.
    if len(tabbed) == len(parts) == 1 and label == "Alignment":
        return [text] * count if len(text.split()) <= 3 else [None] * count
    is_first_whole = len(parts) == len(tabbed) < count and label not in ("Alignment", "Skills")
    return [tabbed[0] if is_first_whole and row[0] else None, *[None] * (count - 1)]


def names(above: list[str], count: int) -> list[str]:
    """From the lines above the Hit Dice."""
    lines = _headings(_with_subtypes(above), count)
    flat = [cell for line in lines for cell in line]
    sizes = [n for n, cell in enumerate(flat) if cell is None][-count:]
    # With no size line among the last few, the names stand straight above the Hit Dice.
    if not sizes or len(flat) - sizes[-1] > _CELLS_BELOW_THE_SIZE:
        sizes = [len(flat)]
    if len(sizes) == count > 1 and all(n and flat[n - 1] for n in sizes):
        return [as_name(flat[n - 1] or "") for n in sizes]
    first = sizes[-1]
    while first - 1 in sizes:
        first -= 1
    before = [cell or "" for cell in flat[:first]]
    if count == 1:
        return [name_above(before)]
    return _column_names(lines, before, count)


def kinds(above: list[str], count: int) -> list[str]:
    """Each column's size, type and subtypes, or blanks where they cannot be told apart."""
    lines = [
        line[-ENTRY_LENGTH:] for line in _with_subtypes(above)[-2 * count - _CELLS_BELOW_THE_SIZE :]
    ]
    found = [each[0] for each in KIND.finditer(" ".join(" ".join(lines).split()))][-count:]
    if len(found) == count or len(found) == 1:
        return found * (count // len(found))
    return [""] * count


def _with_subtypes(above: list[str]) -> list[str]:
    """They may have a row of their own, below the sizes."""
    lines = above[-_LINES_ABOVE:]
    if len(lines) < 2 or "\t" not in lines[-1] or not lines[-1].lstrip("\t").startswith("("):
        return lines
    columns = zip_longest(lines[-2].split("\t"), lines[-1].split("\t"), fillvalue="")
    return [*lines[:-2], "\t".join(" ".join(cells).strip() for cells in columns)]


def _column_names(lines: list[list[str | None]], before: list[str], count: int) -> list[str]:
    """Names that ran together are parted where their first or last word comes again."""
    a_cell_a_line = lines[-count:] == [[None]] * count
    heading = next((line for line in reversed(lines) if any(line)), [])
    if (a_cell_a_line or len(heading) >= count) and len(before) >= count:
        return [as_name(cell) for cell in before[-count:]]
    words = before[-1].split() if before and len(heading) == 1 else []
    starts = [n for n, word in enumerate(words) if word.strip(",") == words[0].strip(",")]
    ends = [0, *(n + 1 for n, word in enumerate(words[:-1]) if word == words[-1])]
    for cuts in (starts, ends, list(range(len(words)))):
        if len(cuts) == count:
            spans = zip(cuts, [*cuts[1:], len(words)], strict=True)
            return [as_name(" ".join(words[a:b])) for a, b in spans]
    title = as_name(before[-2]) if len(before) > 1 and words else ""
    is_theirs = title and title.lower() in " ".join(words).lower()
    return [f"{title} (column {n + 1})" if is_theirs else "" for n in range(count)]


def _tabbed(row: list[str], count: int) -> list[str]:
    """A line below a full row goes on with each of its cells. Otherwise a cell has wrapped."""
    lines = [line[: count * ENTRY_LENGTH] for line in row if line]
    grid = [line.removeprefix("\t").split("\t") for line in lines[1:]]
    first = lines[0].split("\t")
    if len(first) == count and all(line[0] == "\t" for line in lines[1:]):
        return [
            unwrapped([cell, *(line[n] for line in grid if n < len(line))])
            for n, cell in enumerate(first)
        ]
    parts = [unwrapped([cell]) for cell in "\n".join(lines).split("\t")]
    return parts if len(parts) == count else [part for part in parts if part]


def _headings(above: list[str], count: int) -> list[list[str | None]]:
    """Each line's cells, with None for a size and type."""
    joined: list[str] = []
    for line in (each[-ENTRY_LENGTH:] for each in above):
        if joined and (is_open(joined[-1][-80:]) or line[0] == "(") and len(line) < 200:
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    lines = [_heading_cells(line) for line in joined]
    # Below a label that stands alone, the lines are sizes however they are spelled.
    for n in range(max(len(joined) - count - 1, 0), len(joined) - 1):
        if _SIZE_LABEL.fullmatch(joined[n]):
            lines[n + 1 :] = [
                [None] * (1 if len(joined) - n > 2 else count) for _ in joined[n + 1 :]
            ]
    return [line for line in lines if line]


def _heading_cells(line: str) -> list[str | None]:
    name, *sizes = _SIZE_LABEL.split(line, maxsplit=1)
    found: list[str | None] = []
    for cell in name.split("\t"):
        for n, part in enumerate(_SIZE_AND_TYPE.split(cell.strip())):
            found += [None] * bool(n) + [part.strip()] * bool(part.strip())
    for cell in "".join(sizes).split("\t"):
        found += [None] * (len(_SIZE_AND_TYPE.findall(cell.strip())) or bool(cell.strip()))
    return found
