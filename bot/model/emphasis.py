"""A narration as lines of words with their emphasis, to be written out afresh.

No mark of the writer's is passed on. Each line's are opened and closed anew, so none can reach
past the narration, and whatever else Discord would draw stays text.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.model import markdown, spoilers
from bot.model.markdown import BARS, Style
from bot.model.names import one_line

_KEPT = Style.ITALIC | Style.BOLD | Style.UNDERLINE | Style.STRIKE | Style.SPOILER
_ESCAPE = re.compile(r"\\([^0-9A-Za-z\s])")


class Phrase(NamedTuple):
    words: str
    style: Style


# Given escaped words, their style, and whether a neighbour's letters or marks touch them.
Marker = Callable[[str, Style, bool], str]


def lines(text: str) -> list[list[Phrase]]:
    found: list[list[Phrase]] = [[]]
    for style, same in groupby(_phrases(text), lambda each: each.style):
        first, *more = "".join(each.words for each in same).split("\n")
        found[-1].append(Phrase(first, style))
        found += ([Phrase(each, style)] for each in more)
    return [[each for each in line if each.words] for line in found]


def written(
    line: Sequence[Phrase], escape: Callable[[str], str], mark: Marker, cover: str = "{}"
) -> str:
    """`cover` goes around each spoiler."""
    told = ""
    for is_hidden, same in groupby(line, lambda each: Style.SPOILER in each.style):
        words = "".join(_marked(list(same), escape, mark))
        # Discord ends a spoiler at the first two bars, even if one of them is escaped.
        barred = cover.format(f"{BARS}{words}{' ' * words.endswith('|')}{BARS}")
        told += barred if is_hidden and words.strip() else words
    return told


def _phrases(text: str) -> Iterator[Phrase]:
    text = "\n".join(map(one_line, text.split("\n")))
    if not spoilers.is_plainly_marked(text):
        for words, hidden in spoilers.parts(text):
            yield Phrase(words, Style.SPOILER if hidden else Style.PLAIN)
        return
    for words, style, marks in markdown.read(text):
        if not marks:
            yield Phrase(words if Style.CODE in style else _ESCAPE.sub(r"\1", words), style & _KEPT)


def _marked(phrases: Sequence[Phrase], escape: Callable[[str], str], mark: Marker) -> Iterator[str]:
    """A mark beside a space is not read as one, so spaces stay outside."""
    for at, (text, style) in enumerate(phrases):
        words, emphasis = text.strip(), style & ~Style.SPOILER
        if not (words and emphasis):
            yield escape(text)
            continue
        before, _, after = text.partition(words)
        touches = at > 0 and not before and _runs_into(phrases[at - 1], -1)
        touches |= at + 1 < len(phrases) and not after and _runs_into(phrases[at + 1], 0)
        yield before + mark(escape(words), emphasis, touches) + after


def _runs_into(neighbour: Phrase, edge: int) -> bool:
    letter = neighbour.words[edge]
    is_marked = bool(neighbour.style & ~Style.SPOILER)
    return not letter.isspace() and (is_marked or letter not in ".,;:!?\"'“”‘’()—…")
