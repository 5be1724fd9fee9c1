"""Reads advantage and disadvantage, and turns a roll's d20 into the dice that they mean."""

import re

from bot.rules.notation.source import ROLLED, Source
from bot.rules.notation.tree import Clamp, Dice, Keep, Reroll

_NOT_A_SPLIT_WORD = r"(?![- ](?:arm|abl|guis|pel|engag|tract|mount|integrat|lodg|cern|eas)\w*)"
_WORD = rf"""
    (?P<word> eadv | advantage | disadvantage | disadv? | adv | dis {_NOT_A_SPLIT_WORD} )
    (?P<extra>[1-9])? (?![\w'’])
"""
ADVANTAGE = re.compile(rf"(?<![^\W_]) {_WORD}", re.VERBOSE)
_PHRASE = re.compile(
    rf"(?: (?<![^\W_]) (?P<joiner> (?:with|at|w)[ ]+ (?:an?[ ]+)? | w/[ ]* )"
    rf"| (?<![^ ])--? | (?<![^\W_]) ) {_WORD} \.?",
    re.VERBOSE,
)
_DENIED = re.compile(r"\b(?:no|not|without|w/o) +$")
_FIGURE_OF_SPEECH = re.compile(
    r"\b(?:(?:the|(?<!with )(?<!at )an|takes?|taking|tactical) +advantage|of +dis)$"
)
_FILLER = " ,;:"


def take_advantages(source: Source, d20s: list[Dice]) -> list[re.Match[str]]:
    """Each phrase that stands apart from the label's other words, so that it must be meant."""
    taken = []
    for found in _PHRASE.finditer(source.plain):
        before = source.plain[: found.start()].rstrip(_FILLER)[-1:]
        after = source.plain[found.end() :].lstrip(_FILLER)[:1]
        first, last = before in ("", ROLLED, "(", "["), after in ("", ROLLED, ")", "]")
        if _DENIED.search(source.plain, 0, found.start()) or is_figure_of_speech(source, found):
            continue
        if (found["joiner"] or before != ROLLED) and _describes(found, d20s):
            continue
        if first or last or found["joiner"] or found[0][0] == "-":
            source.take(found)
            taken.append(found)
    return taken


def _describes(found: re.Match[str], d20s: list[Dice]) -> bool:
    """Whether the dice already do what the words say, as in `2d20kh1 with advantage`."""
    keeps = [each for dice in d20s for each in dice.modifiers if isinstance(each, Keep)]
    return any((keep.highest != keep.drop) == keeps_highest(found) for keep in keeps)


def keeps_highest(found: re.Match[str]) -> bool:
    return not found["word"].startswith("dis")


def is_figure_of_speech(source: Source, found: re.Match[str]) -> bool:
    """As in "press the advantage" and "gates of Dis"."""
    return bool(_FIGURE_OF_SPEECH.search(source.plain, 0, found.end("word")))


def extra_dice(found: re.Match[str]) -> int:
    """Elven accuracy adds two d20s, and so does Dice Maiden's adv2."""
    return int(found["extra"] or 0) or (2 if found["word"] == "eadv" else 1)


def with_advantage(source: Source, at: int, d20s: list[Dice], extra: int, highest: bool) -> Dice:
    """The dice that replace the roll's one d20."""
    keep = "kh1" if highest else "kl1"
    if len(d20s) != 1 or not _is_single(d20 := d20s[0]):
        raise source.refusal(
            at,
            "this needs a roll with a single d20. For other dice, roll two and keep one, as in "
            "2d6{keep}.",
            keep=keep,
        )
    modifiers = (*d20.modifiers, Keep(1, highest, drop=False))
    return Dice(1 + extra, 20, False, modifiers, d20.spelling + keep)


def _is_single(dice: Dice) -> bool:
    return dice.number == 1 and all(isinstance(m, Reroll | Clamp) for m in dice.modifiers)
