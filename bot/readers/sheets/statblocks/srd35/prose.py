"""Shares the prose around 3.5's tables out among the creatures that it describes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from bot.readers.sheets.statblocks.d20.abilities import abilities, bare_heading
from bot.readers.sheets.statblocks.srd35.rows import StatTable

_TITLE = re.compile(r"[A-Z][\w'’-]*+(?:,? (?:\(?[A-Z0-9][\w'’-]*+\)?|of|the|as|an?|and)){0,6}")
_WORD = re.compile(r"[a-z]+")
_DC = re.compile(r"\bDC [0-9]{1,2}\b")
_RESTATED = re.compile(r"The save DC (?:against|for) [\w’' ]{1,80} is ([0-9]{1,2})\.(?:\n.*)*")
_REFERS = re.compile(r"\b(?:as|see|same)\b")
_LINES_IN_A_SECTION = 300
_SHARERS = 40


class Description(NamedTuple):
    abilities: Mapping[str, str] = {}
    # The creatures that share some of those paragraphs.
    others: tuple[str, ...] = ()
    # The bare headings of those that they do not share.
    own: frozenset[str] = frozenset()
    prose: str = ""


@dataclass
class _Section:
    """From one title to the next. "Combat" is no title."""

    title: str
    lines: list[str] = field(default_factory=list)
    # The creatures whose tables stand in it.
    names: list[str] = field(default_factory=list)
    # The sections below it that are each about one of those creatures.
    parts: list["_Section"] = field(default_factory=list)
    family: "_Section | None" = None

    @cached_property
    def abilities(self) -> dict[str, str]:
        return abilities(self.lines[:_LINES_IN_A_SECTION])

    def is_about(self, name: str) -> bool:
        return bool(self.title) and _words(self.title) <= _words(name)


class Prose:
    def __init__(self, tables: Sequence[tuple[StatTable, list[str]]]) -> None:
        """Each table comes with its creatures' names. A template's rules have none."""
        self._homes: list[_Section] = []
        sections = [_Section("")]
        for n, (table, names) in enumerate(tables):
            if not names or (sections[-1].names and any(sections[-1].lines)):
                sections.append(_Section(""))
            sections[-1].names += names
            self._homes.append(sections[-1])
            is_last = n == len(tables) - 1
            _add(sections, table.below if is_last else _without_heading_rows(table.below))
        _relate(sections)

    def of(self, table_number: int, name: str, listed: str, beside: Sequence[str]) -> Description:
        """`listed` is its special attacks and qualities, and `beside` those of every column.

        They show which of the shared paragraphs are about it.
        """
        home, found = self._homes[table_number], {}
        others = tuple(x for x in home.names[:_SHARERS] if x != name)
        listed, of_any = listed.casefold(), ", ".join(beside[:_SHARERS]).casefold()
        if family := home.family:
            is_member = family.is_about(name)
            found = {
                heading: text
                for heading, text in family.abilities.items()
                if heading and (is_member or bare_heading(heading) in listed)
            }
        shared = {
            heading: text
            for heading, text in home.abilities.items()
            if heading and not _is_anothers(bare_heading(heading), listed, of_any)
        }
        parts = [each for each in home.parts if each.is_about(name)]
        for nearer in (shared, *(each.abilities for each in parts)):
            earlier = {bare_heading(heading): text for heading, text in found.items()}
            replaced = set(map(bare_heading, nearer))
            found = {x: text for x, text in found.items() if bare_heading(x) not in replaced}
            found |= {x: _whole(text, earlier.get(bare_heading(x))) for x, text in nearer.items()}
        own = (x for each in parts if not any(map(each.is_about, others)) for x in each.abilities)
        prose = home.abilities.get("", "")
        return Description(found, others, frozenset(map(bare_heading, own)), prose)


def _is_anothers(heading: str, listed: str, of_any: str) -> bool:
    """A list such as "as barghest" may mean it without naming it."""
    return heading in of_any and heading not in listed and not _REFERS.search(listed)


def _whole(text: str, shared: str | None) -> str:
    """An advanced creature's paragraph may give nothing but a new DC for the shared one."""
    restated = _RESTATED.fullmatch(text)
    return _DC.sub(f"DC {restated[1]}", shared) if restated and shared else text


def _add(sections: list[_Section], lines: list[str]) -> None:
    for line, is_title in _marked(lines):
        if is_title:
            sections.append(_Section(line))
        else:
            sections[-1].lines.append(line)


def _marked(lines: list[str]) -> Iterator[tuple[str, bool]]:
    """A caption, which has a table's row below it, is no title."""
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        is_title = _TITLE.fullmatch(line) and "\t" not in following
        yield line, bool(is_title) and line.casefold() != "combat"


def _without_heading_rows(lines: list[str]) -> list[str]:
    """The next table's names and sizes."""
    end = len(lines)
    while end > max(len(lines) - 3, 0) and "\t" in lines[end - 1]:
        end -= 1
    return lines[:end]


def _relate(sections: list[_Section]) -> None:
    """A section on combat that is about no table above it is a family's, as the giants' is."""
    home, family = _Section(""), None
    for section in sections:
        if section.names:
            home, section.family = section, family
        elif len(home.parts) < _SHARERS and any(map(section.is_about, home.names[:_SHARERS])):
            home.parts.append(section)
        elif any(line.casefold() == "combat" for line in section.lines):
            family = section


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in _WORD.findall(text.casefold())}
