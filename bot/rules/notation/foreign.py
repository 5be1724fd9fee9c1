"""Refuses instructions that other dice bots follow and this one does not, with the form to type."""

import re

from bot.model.messages import say
from bot.rules.notation.source import ROLLED, Source

LABEL_HINT = say("If it is only a label, put it last, after a #.")

_FIRST = rf"(?:^|(?<={ROLLED})) [ ,(\[]*"
_LAST = rf"(?=[ .)\]]*(?:$|{ROLLED}))"
_FACE = r"[<>=]*\d+ (?: \b | (?=k|e\d|dl) )"

# Each pattern, and the advice for it.
_INSTRUCTIONS = (
    (
        rf"""{_FIRST} (?: i?rg? {_FACE} | r[ora] [ ]* {_FACE} )
        | \b (?: ir | i?rg | r(?=[<>=]) ) {_FACE}
        | \b re-?roll (?:s|ing)? [ ]* (?: (?:all|any|the|on|a|once|natural|nat) [ ]+ )*
            (?: [<>=\d] | (?:ones|twos|below|under|lowest) \b | one {_LAST} )""",
        say(
            "to reroll once, use ro, as in 2d6ro<3, or to reroll until the die is better, rr, "
            "as in 2d6rr1."
        ),
    ),
    (
        rf"""{_FIRST} (?: (?:i?e|xo?(?=[<>=])) [ ]* {_FACE} | ! | (?:i?e|xo?) {_LAST}
                | explod(?:e|es|ing) (?:[ ]dice)? {_LAST} )
        | \b ie {_FACE}
        | \b explod(?:e|es|ing) [ ]+ (?: (?:on[ ]+)? (?:[<>=]|\d+s?{_LAST}|sixes|max) | dice\b )""",
        say(
            "to explode dice, put ! against them with no space, as in 4d6!, or name the faces, "
            "as in 1d10e>8."
        ),
    ),
    (
        rf"""{_FIRST} (?: mi | ma | min | max | minimum | maximum ) [ ]* \d+ {_LAST}
        | \b (?:min|max) \d""",
        say(
            "to set each die's least or greatest face, use mi, as in 1d20mi10, "
            "or ma, as in 1d20ma10."
        ),
    ),
    (
        rf"""{_FIRST} (?: (?: half | halve[ds]? ) (?:[ ]+(?:of|damage|dmg))? | doubled?
            | twice | thrice | two | three | minus | plus | times | negative ) {_LAST}
        | \b (?: minus | plus ) [ ]+ {ROLLED} | \b (?: halved | doubled ) {_LAST}""",
        say("arithmetic takes signs, as in 8d6/2, or brackets too, as in (2d6+3)*2."),
    ),
    (r"\b (?: plus | minus ) [ ]+ \d+ \b", say("a bonus takes a sign, as in 1d20+5+2.")),
    (
        r"\b keep [ ]+ (?:the[ ]+)? (?:middle|median) \b",
        say("to keep the middle, drop both ends, as in 3d20dl1dh1."),
    ),
    (
        rf"""\b c[sf] [<>=]* \d | (?:>>|<<) [ ]* \d | \b count [ ]+ (?:successes|hits) \b
        | {_FIRST} (?: tl | km | t\d+[a-z]+ ) \d""",
        say(
            "successes and critical faces cannot be set here. Roll the dice alone, as in 6d10, "
            "or give a target, as in 1d20+5 vs 15."
        ),
    ),
    (
        rf"""(?: [<≤≠] =? | (?<![>])= ) [ ]* -?\d
        | {_FIRST} (?:roll[ ])? (?:under|below) [ ]+ \d+ {_LAST}""",
        say(
            "a target is the least total that succeeds, as in 1d20+5 vs 15. "
            "To roll under a number, leave it off."
        ),
    ),
    (
        rf"\b elven [ ]+ acc | {_FIRST} ea {_LAST}",
        say("for three d20s use eadv alone, as in 1d20+5 eadv."),
    ),
    (
        r"""\b roll(?:ed)? [ ]+ twice \b
        | \b (?: best | better | worst? | worse | high(?:er|est) | low(?:er|est) )
            [ ]+ of [ ]+ (?: [23] | two | three ) \b""",
        say("to roll twice and keep one, use adv or dis, as in 1d20+5 adv."),
    ),
    (
        r"\b (?: secret [ ]* : [ ]* (?:true|yes) \b | (?:npc|character) : )",
        say(
            "this option would not count here. Pick it from the command's list of options, "
            "and leave only the roll, as in 1d20+5."
        ),
    ),
)
_PATTERNS = [(re.compile(pattern, re.VERBOSE), advice) for pattern, advice in _INSTRUCTIONS]
# On a d20 these are more often a round, a room or a floor.
_POOL_OPTION = re.compile(rf"\b[re]\d\b|{_FIRST}[bfi]\d\b", re.VERBOSE)


def refuse_foreign(source: Source, start: int, has_d20: bool) -> None:
    for pattern, advice in _PATTERNS:
        if found := pattern.search(source.plain, start):
            raise source.refusal(
                _first_character(found),
                "{advice} {hint}",
                advice=advice,
                hint=LABEL_HINT,
            )
    if not has_d20 and (found := _POOL_OPTION.search(source.plain, start)):
        raise source.refusal(
            _first_character(found),
            "this would not count. Reroll with ro or rr, as in 2d6ro<3, or explode with !, as in "
            "4d6!. {hint}",
            hint=LABEL_HINT,
        )


def _first_character(found: re.Match[str]) -> int:
    return found.end() - len(found[0].lstrip(" ,"))
