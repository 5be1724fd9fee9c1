"""The one grammar of what people type around creatures' names: lists, counts and numbers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.model import limits
from bot.model.errors import Refusal
from bot.model.spelling import NUMBER_WORDS, spell
from bot.rules.notation import Expression, parse

# Two mentions need nothing between them.
COMMA = re.compile(r"([,;，、]|(?<=>)\s*(?=<@))")
_AND = r"(?:^| +)(?:and|&|\+) +"
AND_WORD = re.compile(_AND, re.IGNORECASE)
AND = re.compile(rf"{_AND}| ?/ ?", re.IGNORECASE)
# Where a list that has no commas goes on, unless the number is a rank.
AND_OR_COUNT = re.compile(rf"{_AND}| [0-9]{{1,3}}x? ", re.IGNORECASE)
RANK = re.compile(r"\b(?:level|lvl|cr|tier|rank|type|mark|room) [0-9]", re.IGNORECASE)
# Whatever may join two names, even in a way that no list is read.
_ANY_JOINT = re.compile(
    rf"[,;，、&]|{AND.pattern}| (?:or|but|except|thru|through|plus|then) ", re.IGNORECASE
)
_RUN_TOGETHER = re.compile(r"([^0-9]*[^0-9 #])([0-9]{1,3})")
_PLURALS = (("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("men", "man"))
_DICE = (
    r"[(\[]{0,2}(?P<dice>(?P<many>[0-9]{0,3})d(?P<sides>[0-9]{1,3})"
    r"(?P<more> ?[-+] ?[0-9]{1,3})?)[)\]]{0,2}"
)
_COUNT = rf"(?:(?P<count>\d{{1,9}})|{_DICE})"
_COUNTED = (
    re.compile(rf"{_COUNT}(?: ?[x×*])? +(?P<name>.+)", re.IGNORECASE),
    re.compile(rf"(?P<name>.*?\S)(?: +x| *[×*]) ?{_COUNT}", re.IGNORECASE),
)
_ARTICLE = re.compile(
    r"(?:(?P<every>all(?: of)?|both(?: of)?|every|each)(?: the)?|the|an?|another|that|this) +(.+)",
    re.IGNORECASE,
)
_SPAN = re.compile(
    r"(?P<kind>.*?)(?P<gap> ?#?)(?P<first>[0-9]{1,9})"
    r"(?:(?: ?[-–—] ?| to |\.\.)(?:(?P=kind) ?)?(?P<last>[0-9]{1,9}))?",
    re.IGNORECASE,
)
_ORDINALS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|last"
_NUMERAL = re.compile(
    rf"(?:\bno |x)?[0-9]+(?:(?:st|nd|rd|th)\b|x)?|\b(?:{'|'.join(NUMBER_WORDS)}|{_ORDINALS})\b"
)
_STRAY = re.compile(
    r"""(?<![\w-])[0-9]+d[0-9]+ | ^d[0-9]+\s             # dice
    | \b(?:hp|ac|dc|init(?:iative)?)\W{0,3}[0-9]+        # AC 15
    | [0-9]+\s?(?:hp|ac|hit\spoints)\b | [0-9]+/[0-9]+   # 30 hp, 7/7
    | \+\s?[0-9]+ | \s[-−][0-9]+                         # a modifier
    | \s\(?(?:(?:dis)?adv(?:antage)?|crit|half|flat[\s-]?footed)\)?$
    | (?<!\bthe)\s\(?(?:hidden|secret)\)?$
    | ^[0-9]+\s?[-–]\s?[0-9]+\s | \s[0-9]+\s[0-9]+$ | ^[0-9]+$""",
    re.IGNORECASE | re.VERBOSE,
)


class Counted(NamedTuple):
    name: str
    # The count, or the most that its dice can come to.
    most: int
    dice: Expression | None = None

    @property
    def prefix(self) -> str:
        """The count, as it is written before a name."""
        return f"{self.dice.text if self.dice else self.most} "


class NumberRange(NamedTuple):
    """Such as "Goblin 1-3". The kind is blank for numbers alone."""

    kind: str
    numbers: range
    is_spaced: bool


def between_commas(text: str) -> list[str]:
    return _filled(COMMA.split(text)[::2])


def between_ands(text: str) -> list[str]:
    return _filled(AND.split(text))


def between_any_joints(text: str) -> list[str]:
    return _filled(_ANY_JOINT.split(text))


def _filled(pieces: list[str]) -> list[str]:
    return list(filter(None, map(str.strip, pieces)))


def run_together(text: str) -> tuple[str, str] | None:
    """The two parts of "goblin2"."""
    found = _RUN_TOGETHER.fullmatch(text)
    return (found[1], found[2]) if found else None


def counted(text: str) -> Counted | None:
    """Such as "6 Goblin", "six Goblins", "6x Goblin", "Goblin x6" or "1d4+1 Goblin"."""
    word, _, rest = text.partition(" ")
    if word.lower() in NUMBER_WORDS and rest.lower().endswith(tuple(many for many, _ in _PLURALS)):
        return Counted(rest, NUMBER_WORDS.index(word.lower()) + 1)
    found = next(filter(None, (each.fullmatch(text) for each in _COUNTED)), None)
    if found is None:
        return None
    if found["count"]:
        return Counted(found["name"], int(found["count"]))
    many, more = int(found["many"] or 1), int((found["more"] or "0").replace(" ", ""))
    if many + more < 1:
        raise Refusal(
            "{dice} could come to nobody. Give a count of at least 1.", dice=found["dice"]
        )
    return Counted(found["name"], many * int(found["sides"]) + more, parse(found["dice"]))


def span(text: str) -> NumberRange | None:
    """A name that ends in a number, or in a rising range of them."""
    found = (
        _SPAN.fullmatch(text) if text[-1:].isdigit() and len(text) <= limits.TEXT_LENGTH else None
    )
    if found is None:
        return None
    numbers = range(int(found["first"]), int(found["last"] or found["first"]) + 1)
    return NumberRange(found["kind"], numbers, bool(found["gap"])) if numbers else None


def singulars(text: str) -> Iterator[str]:
    """The text itself, and then whatever it could be the plural of."""
    yield text
    whole = spell(text).whole
    yield from (whole.removesuffix(many) + one for many, one in _PLURALS if whole.endswith(many))


def without_article(text: str) -> str:
    """Such as "orc" for "the orc", and "orcs" for "all the orcs"."""
    found = _ARTICLE.fullmatch(text.strip())
    return found[2] if found else text


def without_numerals(text: str) -> str:
    """Such as "goblin" for "the second goblin", "goblin two" or "2xGoblin"."""
    return " ".join(_NUMERAL.sub(" ", spell(without_article(text)).words).split())


def says_every(text: str) -> bool:
    found = _ARTICLE.fullmatch(text.strip())
    return bool(found and found["every"])


def stray_numbers(text: str) -> str:
    """Whatever in a name looks meant to count, such as dice or hit points. Blank if nothing."""
    found = _STRAY.search(text)
    return found[0].strip() if found else ""
