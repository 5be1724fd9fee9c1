"""Reads a keep or drop that stands apart from its dice: `4d6 k3`, `4d6 drop the lowest`."""

import re

from bot.rules.notation.dice import with_modifier
from bot.rules.notation.source import ROLLED, Source
from bot.rules.notation.tree import Dice, Keep

_NUMBERS = ("one", "two", "three", "four", "five", "six")
_NUMBER = rf"(?: \d+ | {'|'.join(_NUMBERS)} ) \b"
_HIGH = "highest|higher|high|best|better|top|largest"
_LOW = "lowest|lower|low|worst|worse|bottom|smallest"
_KEEP = "keep|keeping|take|taking|use|pick"
_DROP = "drop|dropping|discard|remove|ignore|minus|less|without"
_LAST = rf"(?=[ ]*(?:$|[-+*/,;)\]<>#!{ROLLED}]|(?:vs|dc|ac|and|{_KEEP}|{_DROP})\b))"

_SHORT = r"(?P<short> k[hl]? | [dp][hl] | d(?=[12]\b) ) (?P<digits>\d*) \b (?!['’]|[ ]*\d)"
_SPOKEN = rf"""
    (?: (?P<verb> {_KEEP} | {_DROP} ) [- ]* (?:the[ ]+)? )?
    (?: (?P<before>{_NUMBER}) [ ]+ )?
    (?P<end> {_HIGH} | {_LOW} ) (?: [ ]* (?P<after>{_NUMBER}) | \b )
    (?: [ ]+ (?:die|dice|rolls?|results?) \b )? (?: [ ]+ of (?=[ ]+{ROLLED}) )?
    | (?P<bare_verb> keep | drop ) [ ]* (?P<bare>{_NUMBER}) (?: [ ]+ (?:die|dice) \b )?
"""
KEEP_AFTER_DICE = re.compile(rf",?[ ]+ (?:and[ ]+)? (?: {_SHORT} | {_SPOKEN} )", re.VERBOSE)
KEEP_IN_WORDS = re.compile(
    rf"(?: (?<={ROLLED})[ ]+ {_SHORT} | (?<![^\W_]) (?:and[ ]+)? (?:{_SPOKEN}) )", re.VERBOSE
)
_NOTHING_FOLLOWS = re.compile(_LAST)
_NOTHING_PRECEDES = re.compile(rf"(?:^|[\d%!,(\[{ROLLED}]) *$")


def is_meant(source: Source, found: re.Match[str], dice: Dice) -> bool:
    """False for a label such as "keep low", "high jump" or "drop 30 feet"."""
    if found["short"]:
        return found["short"] != "k" or bool(found["digits"])
    last = bool(_NOTHING_FOLLOWS.match(source.plain, found.end()))
    if found["bare"]:
        if found["bare_verb"] == "keep":
            return dice.kept > 1 and (last or _count(found) < dice.kept)
        return last and _count(found) < dice.kept
    if found["verb"] and found["end"].endswith("est") and found["end"] != "best" and last:
        return True
    if dice.kept == 1:
        return False
    if found["verb"]:
        return last or found["end"].endswith("st") or dice.sides == 20
    if not _NOTHING_PRECEDES.search(source.plain, 0, found.start()):
        return False  # Some other verb has it, as in "reroll lowest".
    counted = found["before"] or found["after"]
    return last and bool(counted or found["end"].endswith("st") or dice.sides == 20)


def with_keep(source: Source, found: re.Match[str], dice: Dice) -> Dice:
    at = found.end() - len(found[0].lstrip(" ,"))
    if short := found["short"]:
        drop, highest = short[0] != "k", short == "k" or short.endswith("h")
    else:
        drop = (found["verb"] or found["bare_verb"]) in _DROP.split("|")
        highest = found["end"] in _HIGH.split("|") if found["end"] else not drop
    if dice.kept == 1:
        raise source.refusal(
            at, "there is only one die to choose from. Roll more than one, as in 2d20kh1."
        )
    keep = Keep(_count(found), highest, drop)
    spelling = f"{'d' if drop else 'k'}{'h' if highest else 'l'}{keep.number}"
    return with_modifier(source, at, dice, keep, spelling)


def _count(found: re.Match[str]) -> int:
    count = found["digits"] or found["before"] or found["after"] or found["bare"] or "1"
    return _NUMBERS.index(count) + 1 if count in _NUMBERS else int(count)
