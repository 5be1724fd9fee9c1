"""Reads the words after an expression, and refuses any that were meant to be rolled."""

import re

from bot.rules.notation.source import Source

ADVANTAGE = re.compile(r"\b(?:adv|advantage|dis|disadv|disadvantage)\b")
# Only the short forms: a label may well end in "without advantage".
_LAST_WORD = re.compile(r"(?<= )(?:adv|dis)$")
_ARITHMETIC = re.compile(
    r"""
    (?<![^\W_]) \d* d (?: \d | % | f\b )                 # dice
    | \b (?: [kdp][hl] | r[or] | m[ia] ) [<>=]* \d       # a modifier
    | (?: [-+*/] | \b(?:x|plus|minus|times) ) [\W_]* \d  # an operator and a number
    """,
    re.VERBOSE,
)
_MODIFIER = re.compile(r"(?:(?:k[hl]?|[dp][hl]|r[or]|m[ia]|[de]) *[<>=]* *\d|(?:k[hl]|d[hl])\b|!)")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)\b")
_LABEL_HINT = "If it is only a label, put # before the label."


def read_label(source: Source, start: int, open_d20: bool) -> tuple[str, re.Match[str] | None]:
    """The label from `start` on, and the `adv` or `dis` that ends it, if one does.

    `open_d20` says that the roll has a d20 which a stray "advantage" could have been meant for.
    """
    plain = source.plain.rstrip()
    if plain[start] == "#":
        return source.typed[start + 1 :].strip(), None

    _check_opening(source, start)
    if found := _ARITHMETIC.search(plain, start):
        raise source.refusal(
            found.start(),
            "this comes after the label, so it would not count. "
            f"Put words last or in square brackets, as in 1d8[fire]+1d6. {_LABEL_HINT}",
        )
    last = _LAST_WORD.search(plain, start)
    end = last.start() if last else len(plain)
    if open_d20 and (found := ADVANTAGE.search(plain, start, end)):
        raise source.refusal(
            found.start(),
            "this is inside the label, so it would not count. "
            f"Put adv or dis right after the dice, as in 1d20+5 adv stealth. {_LABEL_HINT}",
        )
    return source.typed[start:end].strip(), last


def _check_opening(source: Source, start: int) -> None:
    plain = source.plain
    if _MODIFIER.match(plain, start):
        raise source.refusal(
            start, f"this must touch its dice, with no space, as in 4d6kh3. {_LABEL_HINT}"
        )
    first = next((at for at in range(start, len(plain)) if plain[at].isalnum()), start)
    # Some letters, such as 一, also have a numeric value, but they begin ordinary words.
    is_number = plain[first].isnumeric() and not plain[first].isalpha()
    if is_number and not _ORDINAL.match(plain, first):
        raise source.refusal(
            start, f"an operator is missing. Join the parts with one, as in 1d20+5. {_LABEL_HINT}"
        )
