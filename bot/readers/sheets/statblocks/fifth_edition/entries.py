"""Parts a 5e block into its named entries, and finds where the prose after it starts."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from bot.model.names import one_line
from bot.readers.sheets.statblocks.fifth_edition.words import LABELS, SECTION, TITLE, squashed

BONUS = r"(?:\+|--?)\s?[0-9]{1,2}"
_REACH = r"(?:melee|ranged)"
ATTACK = re.compile(
    rf"\b{_REACH}(?:\s(?:weapon|spell))?(?:(?:\sor\s|/){_REACH})?(?:\s(?:weapon|spell|magical))?"
    rf"(?:\sor\sspell)?\sattack(?:\srolls?)?(?:\s?:|[.,]?(?=\s{BONUS}))\s?"
    rf"|\b(?:(?:weapon|spell)\s)?attack(?:\srolls?)?:\s?(?={BONUS})"
    rf"|(?<=[.:]\s)(?={BONUS}\sto\shit(?!\swith))",
    re.IGNORECASE,
)

_ASIDE = r"(?:\s?\((?:[^()]|\([^()]{0,30}\)){0,80}\)){0,2}"
_NOT_A_NAME = (
    rf"(?:{LABELS}|Hit|Miss|Hit\sor\sMiss|(?:\w+\s)?Failures?|Success|Failure\sor\sSuccess|Trigger"
    r"|Response|At\sWill|(?:[\w-]+\s)?Saving\sThrows?"
    r"|(?:Melee|Ranged)[\w\s]{0,25}Attack(?:\sRolls?)?)[.:]"
)
# Such as "Fire breath", which only the start of a line tells from a short sentence.
_IN_SMALL_LETTERS = (
    r"(?<=\n)(?!(?:The|This|That|It|Its|He|She|They|An?|Each|If|On|No|Half|Roll|See)\b)"
    r"[A-Z][\w'’-]{1,20}(?: [A-Za-z][\w'’-]{0,20}){1,2}"
)
_ENTRY = re.compile(
    rf"(?!{_NOT_A_NAME})(?P<name>(?:{TITLE}|{_IN_SMALL_LETTERS}){_ASIDE})\s?[.:!]\s"
)
# The question mark makes it take as few words as it can.
_ENTRY_ON_ITS_LINE = re.compile(
    rf"(?!{_NOT_A_NAME})(?P<name>{TITLE}?{_ASIDE})(?:\s?[.:!]\s|\n(?=[A-Z]))"
)
_ENTRY_MAY_START = re.compile(
    r"[.!?][\"”)]?\s(?=[A-Z])|XP\)\s|(?:[a-z]:|(?:Bonus|PB):?\s\+[0-9]\)?)\n"
    # Where the line above has no full stop, and before the options of a breath or a ray.
    rf"|\b[a-z]+\n(?={TITLE}\s\((?:Recharge|[0-9]/Day))|\b(?:following|below)\b[^.:]{{0,80}}:\s|\n[0-9]{{1,2}}[:)]\s"
    # A list of spells has no full stop.
    r"|(?:/[Dd]ay(?: [Ee]ach)?|[Ww]ill\)?|slots?\)):[^.]{0,200}\n"
)
_TITLED = re.compile(rf"(?!(?:{LABELS}|Variant|Or)\b){TITLE}{_ASIDE}")
_FEW_WORDS = re.compile(rf"(?!(?i:or|the|it|if|and)\b)(?:[^\s(]+ ?){{1,4}}+{_ASIDE}")
_NAME_AT_END = re.compile(rf"(?:\A|(?<=[.!?]\s)|^)[^.:!?()\n]{{1,50}}{_ASIDE}\Z", re.MULTILINE)
_LIMITED = re.compile(r"recharge|/day", re.IGNORECASE)
_OUT_OF_TURN = re.compile(r"reaction|legendary|mythic|villain", re.IGNORECASE)
_NAME_REACH = 200
_RANGE = re.compile(r"(?<=[0-9]) ?- ?(?=[0-9])")
_HEADING = re.compile(
    rf"(?<=[.)]\n)(?:(?P<variant>(?i:variant)\b.{{0,60}})|(?=.{{1,50}}$){TITLE})$"
    r"(?!\n(?:[a-z(]|Saving\b|Actions\b|Throw:|Miss:|Success:|Failure:))",
    re.MULTILINE,
)
# A block may stand inside a magic item's description, which then goes on.
_MAGIC_ITEM = re.compile(r"\((?:Uncommon|(?:Very )?Rare|Requires Attunement)\)")
_RATING = re.compile(r"^(?:Challenge|CR)\b", re.MULTILINE)
_OWN_HEADING = re.compile(
    r"(?i)(?!lair).{0,40}(?:actions|attacks|traits|spell\w+|options):?$", re.M
)


class BlockEntry(NamedTuple):
    # Blank if it has none.
    name: str
    # On one line. An attack's starts at its bonus.
    text: str
    # Such as "melee weapon attack", in small letters. Blank if it is no attack.
    attack: str
    is_trait: bool
    # A reaction or a legendary action.
    is_out_of_turn: bool
    # In the prose after the block, so it may be a variant's, a trap's or another creature's.
    is_below: bool

    @property
    def is_multiattack(self) -> bool:
        return squashed(self.name).startswith("multiattack")

    @property
    def is_at_will(self) -> bool:
        return not (self.is_out_of_turn or _LIMITED.search(self.name))


class _Span(NamedTuple):
    start: int
    body: int
    name: str
    attack: str = ""


def entries(text: str) -> Iterator[BlockEntry]:
    sections = list(SECTION.finditer(text))
    attacks = _attacks(text)
    # Some sites give each name a line of its own, just like a heading.
    names_are_lines = any(f"\n{each.name}\n" in text[: each.body] for each in attacks[:1])
    pattern = _ENTRY_ON_ITS_LINE if names_are_lines else _ENTRY
    spans = sorted([*attacks, *_others(text, pattern, sections, attacks)])
    end = _end_of_block(text, sections, spans)
    actions = next((each.start() for each in sections if "trait" not in each[0].casefold()), end)
    name = ""
    for span, following in pairwise([*spans, _Span(len(text), 0, "")]):
        # An attack with no name of its own is part of the entry above.
        name = span.name or ("" if name.startswith("Multiattack") else name)
        place = bisect(sections, span.start, key=re.Match.start)
        stop = min(end, following.start, *(each.start() for each in sections[place : place + 1]))
        yield BlockEntry(
            _RANGE.sub("-", name[:1].upper() + name[1:]),
            one_line(text[span.body : stop]),
            span.attack,
            is_trait=span.start < actions,
            is_out_of_turn=place > 0 and _OUT_OF_TURN.match(sections[place - 1][0]) is not None,
            is_below=span.start >= end,
        )


def _attacks(text: str) -> list[_Span]:
    """An attack is known by its own words, so it is found however its name is written."""
    spans: list[_Span] = []
    for attack in ATTACK.finditer(text):
        floor = spans[-1].body if spans else 0
        if spans and attack.start() == floor:
            spans[-1] = spans[-1]._replace(body=attack.end())
            continue
        start, name = _name_before(text, floor, attack.start())
        spans.append(_Span(start, attack.end(), name, one_line(attack[0]).lower() or "attack"))
    return spans


def _name_before(text: str, floor: int, end: int) -> tuple[int, str]:
    start = max(floor, end - _NAME_REACH)
    for section in SECTION.finditer(text, start, end):
        start = section.end() + 1
    before = text[start:end].rstrip(" \n.:-!,").replace(". (", "  (")
    found = _NAME_AT_END.search(before)
    if not found or start + found.start() in (floor, end - _NAME_REACH):
        return end, ""
    # A name that wrapped starts where the sentence before it ends.
    whole = before[before.rfind(".", 0, found.start()) + 1 :].lstrip()
    if _TITLED.fullmatch(whole) and not ("\n" in whole and _OWN_HEADING.match(whole)):
        return start + len(before) - len(whole), one_line(whole)
    name = one_line(found[0])
    is_name = _TITLED.fullmatch(name) or _FEW_WORDS.fullmatch(name)
    return (start + found.start(), name) if is_name else (end, "")


def _others(
    text: str, pattern: re.Pattern[str], sections: list[re.Match[str]], attacks: list[_Span]
) -> Iterator[_Span]:
    starts = {each.end() for each in _ENTRY_MAY_START.finditer(text)}
    for section in sections:
        starts.difference_update(range(*section.span()))
        starts.add(section.end() + 1)
    for start in starts:
        entry = pattern.match(text, start)
        if entry and not (_is_in_a_name(start, attacks) or _is_in_a_name(entry.end(1), attacks)):
            yield _Span(start, entry.end(), one_line(entry["name"]))


def _is_in_a_name(at: int, spans: list[_Span]) -> bool:
    after = bisect(spans, at, key=lambda span: span.start)
    return after > 0 and at < spans[after - 1].body


def _end_of_block(text: str, sections: list[re.Match[str]], spans: list[_Span]) -> int:
    """At a second list of actions, or at a heading that no stat block has, such as a variant's."""
    titled = (each.start() for each in sections if each[0].casefold() == "actions")
    lists = [start for start in titled if text[start - 1] == "\n"]
    end = lists[1] if len(lists) > 1 else len(text)
    if not lists:
        end = next((each.start for each in spans if _MAGIC_ITEM.search(each.name)), end)
    first = next((each for each in spans if each.attack), None)
    rating = _RATING.search(text)
    start = lists[0] if lists else first.start if first else rating.start() if rating else end
    for heading in _HEADING.finditer(text, start, end):
        is_section = _OWN_HEADING.match(heading[0]) or SECTION.match(heading[0])
        if heading["variant"] or not (is_section or _is_in_a_name(heading.start(), spans)):
            return heading.start()
    return end
