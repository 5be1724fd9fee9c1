"""Turns text into an expression. Every refusal happens here, before any die is rolled.

roll = [command] [words] sum [words] [comment]
"""

from functools import lru_cache
from itertools import groupby

from bot.model.errors import Refusal
from bot.rules.notation.bounds import check_bounds
from bot.rules.notation.expression import Expression
from bot.rules.notation.grammar import Grammar
from bot.rules.notation.label import check_parted
from bot.rules.notation.reader import Purpose, RollReader
from bot.rules.notation.several import check_count, several_rolls
from bot.rules.notation.source import Source
from bot.rules.notation.threat import quote_threat_ranges
from bot.rules.notation.wrapping import unwrap

_LONGEST_EXAMPLE = 40
# A list, of repeats, of iterative attacks.
_MOST_NESTED_FORMS = 3


# A table types the same few rolls again and again.
@lru_cache(maxsize=256)
def parse(text: str, purpose: Purpose = "any") -> Expression:
    """Read one roll with its label and target, or raise a Refusal that says what is wrong."""
    source = _prepared(text)
    if several_rolls(source) is None:
        return RollReader(source, purpose).expression()
    rolls = split_rolls(text)
    if len(rolls) == 1:
        return parse(rolls[0], purpose)
    example = _example(rolls[0], purpose)
    raise source.refusal(
        0,
        "that is {count} rolls. Make them one at a time, as in {example}.",
        count=len(rolls),
        example=example,
    )


def split_rolls(text: str) -> list[str]:
    """The text of each roll that `text` asks for, to be given to `parse`."""
    return _split(text, _MOST_NESTED_FORMS)


def check_arithmetic(text: str) -> None:
    """Refuse text that does not even open with sound arithmetic. Its words are not judged."""
    source = Source(text)
    grammar = Grammar(source, 0, symbols_only=True)
    check_bounds(source, grammar.sum())
    check_parted(source, grammar.at)


def _prepared(text: str) -> Source:
    source = Source(text)
    if not source.plain[:1].isdigit() or "[[" in source.plain:
        unwrap(source)
    if not source.plain.strip():
        raise Refusal("There is nothing to roll. Type some dice, as in 1d20+5.")
    quote_threat_ranges(source)
    return source


def _split(text: str, forms_left: int) -> list[str]:
    source = _prepared(text)
    parts = several_rolls(source)
    if parts is None:
        return [text.strip()]
    if not forms_left:
        raise Refusal("That repeats its own repeats. Make one roll at a time, as in 1d20+5.")
    rolls: list[str] = []
    for part, copies in groupby(parts):
        rolls += _split(part, forms_left - 1) * len(list(copies))
        check_count(source, len(rolls))
    return rolls


def _example(roll: str, purpose: Purpose) -> str:
    try:
        text = parse(roll, purpose).text
    except Refusal:
        return "1d20+5"
    return text if len(text) <= _LONGEST_EXAMPLE and "d" in text else "1d20+5"
