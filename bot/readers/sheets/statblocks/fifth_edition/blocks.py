"""Finds where each 5e stat block starts in a text, and what its creature is called."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from bot.readers.sheets.statblocks.fifth_edition.naming import name_in
from bot.readers.sheets.statblocks.fifth_edition.words import SIZES, TYPES

_ALIGNED = r"(?:typically|usually|any|unaligned|lawful|neutral|chaotic|true)\b"
_SIZE = rf"(?:{SIZES})(?:,?\s(?:(?:or|to)\s)?(?:{SIZES}|smaller|larger)){{0,3}}"
_TAGS = r"(?:\s?\([^()]{0,80}\))?"
_TYPE = rf"(?:{TYPES})s?{_TAGS}"
_SIZE_AND_TYPE = rf"{_SIZE},?\s(?:swarm\sof\s{_SIZE}\s)?{_TYPE}(?:,?\s(?:or\s)?{_TYPE}){{0,3}}"
# A block's head is a few of these close together, whatever has happened to its lines.
_MARK = re.compile(
    rf"\b(?=[ACGHLMSTaghlmst])(?:(?P<kind>(?i:{_SIZE_AND_TYPE}(?:\s?[,;]?\s(?={_ALIGNED})|\s?,|$)))"
    r"|(?P<ac>(?:AC|(?i:armou?r\s?class)(?:\s\(AC\))?)\s?[:.=]?\s?(?=[0-9]))"
    r"|(?P<hp>(?:HP|(?i:hit\s?points)(?:\s\(HP\))?)\s?[:=]?\s?(?=[0-9]))"
    r"|(?P<speed>(?:Speed|SPEED):?\s(?i:[a-z]{3,7}\.?\s)?(?=[0-9]))"
    r"|(?P<scores>(?i:str(?:ength)?(?=:?\s?(?:[0-9]|-\s|dex)))))",
    re.MULTILINE,
)
_MARKS_APART = 400
_REPEAT_APART = 80
_MARKS_IN_A_HEAD = 3
_LONGEST_BLOCK = 20_000
_LOOK_BACK = 4_000
_OTHER_GAME = re.compile(
    r"\b(?:(?:Fort|Fortitude|Ref|Reflex|BAB|CMB|CMD|Morale):?\s?[-+]?[0-9]|[Ff]lat-?\s?[Ff]ooted"
    r"|[Tt]ouch:?\s[0-9]+,|THAC0|Base\sAt(?:k|tack))"
)
_THIS_GAME = re.compile(r"[Pp]assive\sPerception|Attack\sRoll:|Weapon\sAttack:")
# In place of the usual size line: a label for each part, or any line that ends in an alignment.
_OTHER_KINDS = (
    re.compile(
        r"^(?:Alignment:?\s(?P<alignment>.{1,60})\n|(?:Size|Type|Race|CR):?\s.{1,60}\n){1,5}\Z",
        re.M,
    ),
    re.compile(rf"^[^\n.]{{1,80}}?, ?(?P<alignment>{_ALIGNED}[^\n.]{{0,40}})\n\Z", re.I | re.M),
)


class FifthEditionBlock(NamedTuple):
    """Each field but the name runs from where that value starts. A missing one is blank."""

    name: str
    alignment: str
    ac: str
    hit_points: str
    scores: str
    # From the size line to the next creature, so it may end with prose.
    text: str


_Head = dict[str, re.Match[str]]


def blocks(text: str) -> Iterator[FifthEditionBlock]:
    spans = [(_start(head), head) for head in _heads(text)]
    floor = 0
    for (start, head), (end, _) in pairwise([*spans, (len(text), {})]):
        end = min(end, start + _LONGEST_BLOCK)
        last = max(mark.end() for mark in head.values())
        near = min(end, last + _MARKS_APART)
        # Past words that only 5e has, another game's belong to the next block.
        own = _THIS_GAME.search(text, start, near)
        if not _OTHER_GAME.search(text, start, own.start() if own else near):
            yield _block(text, head, text[max(floor, start - _LOOK_BACK) : start], end)
        floor = last


def _start(head: _Head) -> int:
    return next(iter(head.values())).start()


def _heads(text: str) -> Iterator[_Head]:
    head: _Head = {}
    last_sort, last_end = "", 0
    for mark in _MARK.finditer(text):
        sort, apart = mark.lastgroup or "", mark.start() - last_end
        # As in "Armor Class 12 (AC 15 with mage armor)".
        if sort == last_sort != "kind" and apart < _REPEAT_APART:
            continue
        if sort in head or sort == "kind" or apart > _MARKS_APART:
            if len(head) >= _MARKS_IN_A_HEAD:
                yield head
            head = {}
        head[sort], last_sort, last_end = mark, sort, mark.end()
    if len(head) >= _MARKS_IN_A_HEAD:
        yield head


def _block(text: str, head: _Head, before: str, end: int) -> FifthEditionBlock:
    def after(sort: str) -> str:
        if sort not in head:
            return ""
        start = head[sort].end()
        later = (mark.start() for mark in head.values() if mark.start() >= start)
        return text[start : min(end, start + _MARKS_APART, *later)].strip()

    alignment = after("kind")
    for pattern in () if "kind" in head else _OTHER_KINDS:
        if kind := pattern.search(before, max(0, len(before) - _MARKS_APART)):
            before, alignment = before[: kind.start()], kind["alignment"] or ""
            break
    scores = text[head["scores"].start() : end][:_MARKS_APART] if "scores" in head else ""
    body = text[_start(head) : end]
    return FifthEditionBlock(
        name_in(before, body), alignment, after("ac"), after("hp"), scores, body
    )
