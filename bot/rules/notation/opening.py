"""Finds where the dice begin, when words come first: `stealth 1d20+5`, `Will save: +5`."""

import re

from bot.model.errors import Refusal
from bot.rules.notation.dice import DICE_IN_WORDS
from bot.rules.notation.source import Source
from bot.rules.notation.target import TARGET

_OPENS_WITH_A_VALUE = re.compile(r"[-+( ]*(?:\d+(?!\d|st|nd|rd|th)|[dwкКдД]\d|d%|df(?![^\Wkdp]))")
_DICE = re.compile(DICE_IN_WORDS)
_BONUS = re.compile(r"(?<=[ :])\(?[-+] *\d|(?<=[^\W\d])\+\d")
_ARITHMETIC = "0123456789+-*/() "
# The end of a number in the words, or a dash that only parts the words from the dice.
_BREAK = re.compile(r"[\d)] +(?=[\d(]|$)|\) +|^ +- +$|^[^ ]+ +")
_LETTER = re.compile(r"[^\W\d_]")
_MISTYPED_DICE = re.compile(r"d\d")
_SIDES = r"(?P<sides>[1-9]\d{0,2}(?!\d)|%)"
_SPACED_DICE = re.compile(rf" *(?=\d* *d |\d+ +d)(?P<count>(?:[1-9]\d?)?) *d *{_SIDES}")
# Before a d20 the number is more often a name's, as in "orc 2 d20+5".
_COUNT_APART = re.compile(rf"(?<= )(?P<count>[1-9]\d?) +d(?!20\b){_SIDES}")


def find_start(source: Source) -> int:
    """Where the arithmetic starts. With none to be found, the grammar refuses the first word."""
    plain = source.plain
    first = len(plain) - len(plain.lstrip())
    if spaced := _SPACED_DICE.match(plain):
        raise _not_joined(source, spaced)
    if _OPENS_WITH_A_VALUE.match(plain, first) or plain[first : first + 1] in "!/#":
        return first
    if dice := _DICE.search(plain):
        spaced = _COUNT_APART.search(plain)
        if spaced and spaced.start() < dice.start() < spaced.end() and not TARGET.search(plain):
            raise _not_joined(source, spaced)
        start = _start_before_dice(plain, dice.start())
        parted = plain[start - 1] in " :" and not plain.startswith("+ ", start)
    elif bonus := _BONUS.search(plain):
        start = bonus.start()
        parted = not _MISTYPED_DICE.search(plain, 0, start)
    else:
        return first
    return start if parted and _LETTER.search(plain, 0, start) else first


def _not_joined(source: Source, spaced: re.Match[str]) -> Refusal:
    dice = f"{spaced['count']}d{spaced['sides']}"
    at = spaced.start("count")
    if spaced["count"] in ("", "1"):
        return source.refusal(at, "dice have no spaces in them, as in {dice}.", dice=dice)
    return source.refusal(
        at,
        "dice have no spaces in them, as in {dice}. For separate rolls, type {several}.",
        dice=dice,
        several=dice.replace("d", "#d"),
    )


def _start_before_dice(plain: str, dice: int) -> int:
    """Dice can have arithmetic before them, as in `stealth 5+1d20`."""
    start = len(plain[:dice].rstrip(_ARITHMETIC))
    for target in TARGET.finditer(plain, 0, dice):
        start = max(start, target.end("number"))
    lead = plain[start:dice]
    cut = max((each.end() for each in _BREAK.finditer(lead)), default=0)
    return dice - len(lead[cut:].lstrip())
