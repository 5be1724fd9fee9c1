"""The values in a sheet's boxes, which people fill in as free text. None is "not plainly one"."""

import re
import unicodedata
from typing import NamedTuple

from bot.model.alignments import Alignment
from bot.model.names import one_line
from bot.words.alignments import ALIGNMENTS

_DASHES = re.compile("[‐‑‒–—―−﹣－]")
_THOUSANDS = re.compile(r"^([0-9]{1,2}),(?=[0-9]{3}(?![0-9]))")
_NUMBER = re.compile(r"([-+]?) ?([0-9]{1,5})(\.[0-9]+)?(?![0-9]|d[0-9]| ?[-+*] ?[0-9])")
_BONUSES = re.compile(r"[-+]? ?[0-9]{1,3}(?: ?/ ?[-+]? ?[0-9]{1,3})*(?![0-9]|d[0-9]| ?[-+] ?[0-9])")
_THREAT = re.compile(r"(?<![0-9d+-])(1[0-9]) ?- ?20(?![0-9])")
_MULTIPLIER = re.compile(r"(?<![a-z])[x×*] ?([2-6])(?![0-9])", re.IGNORECASE)
_NEUTRAL = r"n(?:eut?|(?:eu|ue|eau|e|u)t(?:ral|r|ural|al))?"
_ALIGNMENT = re.compile(
    rf"(l(?:aw(?:full?)?)?|c(?:h|haos|haot|haotic|hoatic|aotic)?|t(?:rue)?|{_NEUTRAL})"
    rf"[-./, ]{{0,3}}(g(?:ood)?|e(?:vil)?|{_NEUTRAL})\.?"
)
_BACKWARDS = re.compile(r"(good|evil|neutral)[-/, ]{1,3}(lawful|chaotic|neutral)")
_ALIGNMENTS: dict[str, Alignment] = {code.lower(): code for code in ALIGNMENTS} | {
    "nn": "N",
    "tn": "N",
}


class CriticalRange(NamedTuple):
    threat: int = 20
    multiplier: int = 2


def plain(text: str) -> str:
    """On one line, with every dash as a hyphen, and each accent joined to its letter."""
    if not text.isascii():
        text = _DASHES.sub("-", composed(text))
    return one_line(text)


def composed(text: str) -> str:
    """macOS parts an accent from its letter, where a pattern would take it for a word's end."""
    return unicodedata.normalize("NFC", text)


def number(text: str) -> int | None:
    """The first, as in `+3`, `7a`, `+12/+7`, `1,200` or `4.5`, which is rounded down."""
    found = _NUMBER.match(_THOUSANDS.sub(r"\1", plain(text)))
    return int(float(f"{found[1]}{found[2]}{found[3] or ''}") // 1) if found else None


def bonuses(text: str) -> tuple[int, ...]:
    """An attack's, as in `+12/+7`. `DC 17` has none."""
    found = _BONUSES.match(plain(text))
    return tuple(map(int, found[0].replace(" ", "").split("/"))) if found else ()


def critical(text: str) -> CriticalRange:
    text = plain(text)
    threat, times = _THREAT.search(text), _MULTIPLIER.search(text)
    return CriticalRange(int(threat[1]) if threat else 20, int(times[1]) if times else 2)


def alignment(text: str) -> Alignment | None:
    """One of the nine, as in `C. Good` or `N/G`. "Lawful", "Unaligned" and "any evil" are not."""
    text = plain(text).casefold()
    if found := _ALIGNMENT.fullmatch(text):
        return _ALIGNMENTS.get(found[1][0] + found[2][0])
    if found := _BACKWARDS.fullmatch(text):
        return _ALIGNMENTS.get(found[2][0] + found[1][0])
    return "N" if re.fullmatch(_NEUTRAL, text) else None
