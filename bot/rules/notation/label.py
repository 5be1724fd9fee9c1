"""Reads the words around an expression, and refuses any that were meant to be rolled."""

import re

from bot.rules.notation.advantage import ADVANTAGE, is_figure_of_speech
from bot.rules.notation.dice import DICE_IN_WORDS
from bot.rules.notation.foreign import LABEL_HINT
from bot.rules.notation.source import QUOTED, ROLLED, Source

# Only the short forms: a label may well end in "without advantage".
_LAST_WORD = re.compile(r"(?<= )(?<!\bno )(?<!\bnot )(?<!\bwithout )(?:adv|dis)$")
_ARITHMETIC = re.compile(
    rf"""
    {DICE_IN_WORDS}
    | \b (?: [kdp][hl] | r[or] | m[ia] ) [<>=]* \d                   # a modifier
    | \b k \d \b
    | (?: [-+*/>≥] | \b(?:x|plus|minus|times) ) [^\w{ROLLED}]* \d    # an operator and a number
    | \b (?:[ad]c|vs) [ ]* \d+ [.,] \d                               # a target with a fraction
    """,
    re.VERBOSE,
)
_MODIFIER = re.compile(r"(?:k[hl]?|[dp][hl]|r[or]|m[ia]|[de]) *[<>=]* *\d|(?:k[hl]|d[hl])\b")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)\b")
_RANGE = re.compile(r"\b(?:range|thrown|reach):? \d+/\d+\b")
_NUMBERED_NAME = re.compile(r"(?P<aim>\b(?:vs\.?|against|on|at) +)?\b(?P<name>[^\W\d]+)-\d+\b")
_PENALTY = re.compile(r"str|dex|con|int|wis|cha|mod|bonus|penalty|cover|bane|prone")
_FLAT_BONUS = re.compile(r"[-+−] *\d")
_PARTING = re.compile(rf"$|[ \[]|[,;:.](?: |$)|\(?{QUOTED}")
_LOOSE_PUNCTUATION = re.compile(r"(?<=[(\[])[ ,;]+|[ ,;]+(?=[)\],])")


def check_parted(source: Source, end: int) -> None:
    """Refuse what touches the arithmetic that stops at `end`."""
    plain = source.plain
    if plain[end:].lstrip().startswith(")"):
        raise source.refusal(plain.index(")", end), "this bracket was never opened. Remove it.")
    if plain[end - 1] != " " and not _PARTING.match(plain, end):
        raise source.refusal(
            end,
            "this is not dice notation. Use whole numbers and dice, "
            "and put a space before any words, as in 1d20+5 adv stealth.",
        )


def read_label(source: Source, start: int, open_d20: bool) -> tuple[str, re.Match[str] | None]:
    """The label from `start` on, and the `adv` or `dis` that ends it, if one does.

    `open_d20` says that the roll has a d20 which a stray "advantage" could have been meant for.
    """
    plain = source.plain.rstrip()
    if plain[start : start + 1] == "#":
        return source.typed[start + 1 :].strip(), None

    _check_opening(source, start)
    _check_arithmetic(source, start)
    last = _LAST_WORD.search(plain, start)
    end = last.start() if last else len(plain)
    for found in ADVANTAGE.finditer(plain, start, end) if open_d20 else ():
        if not is_figure_of_speech(source, found):
            raise source.refusal(
                found.start(),
                "this is inside the label, so it would not count. Put adv or dis right after the "
                "dice, as in 1d20+5 adv stealth. {hint}",
                hint=LABEL_HINT,
            )
    label = source.remaining(start, end).strip()
    if "  " in label or label[-1:] in ",;:-–—" or label[:1] in ",;:.":
        label = " ".join(_LOOSE_PUNCTUATION.sub("", label).split()).strip(" ,;:-–—")
        label = label.removeprefix(". ") if label != "." else ""
    return label, last


def _check_opening(source: Source, start: int) -> None:
    plain = source.plain
    after_dice = max(start, plain.rfind(ROLLED) + 1)
    for at in {start, after_dice}:
        at = len(plain) - len(plain[at:].lstrip())
        if _MODIFIER.match(plain, at):
            raise source.refusal(
                at,
                "this must touch its dice, with no space, as in 4d6kh3, or be joined by an "
                "operator, as in 1d20+1d4. {hint}",
                hint=LABEL_HINT,
            )
    opening = len(plain) - len(plain[after_dice:].lstrip())
    first = next((at for at in range(opening, len(plain)) if plain[at].isalnum()), None)
    # Some letters, such as 一, also have a numeric value, but they begin ordinary words.
    if first is not None and not plain[first].isalpha() and not _ORDINAL.match(plain, first):
        raise source.refusal(
            opening,
            "an operator is missing. Join the parts with one, as in 1d20+5. {hint}",
            hint=LABEL_HINT,
        )


def _check_arithmetic(source: Source, start: int) -> None:
    if not _ARITHMETIC.search(source.plain, start):
        return
    plain = _RANGE.sub(lambda found: "_" * len(found[0]), source.plain)
    has_bonus = ROLLED in plain and _FLAT_BONUS.search(
        source.typed, plain.index(ROLLED), plain.rindex(ROLLED) + 1
    )
    for name in _NUMBERED_NAME.finditer(plain):
        # "goblin-2" is a name, but in "1d20 stealth-2" the 2 may be the roll's only modifier.
        if name["aim"] or (has_bonus and not _PENALTY.fullmatch(name["name"])):
            plain = plain[: name.end("name")] + "_" + plain[name.end("name") + 1 :]
    if found := _ARITHMETIC.search(plain, start):
        raise source.refusal(
            found.start(),
            "this is part of the label, so it would not count. Put words last or in square "
            "brackets, as in 1d8[fire]+1d6. {hint}",
            hint=LABEL_HINT,
        )
