"""P1: text keeps its spoilers when it is cut, joined to other text, or shown.

It is stored as it was typed. Nearly all of it has no bars, and is passed through unread.
"""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from bot.model import markdown
from bot.model.markdown import BARS, Span, Style

MASK = "▒▒▒"
# Both are invisible. One vouches for a spoiler's bars, and the other parts bars that are only text.
_SEALED_BARS, _PARTING = f"{BARS}\N{INVISIBLE SEPARATOR}", "\N{INVISIBLE TIMES}"
_BESIDE_A_BAR = re.compile(r"(?<=\|)(?=\||\Z)|\A(?=\|)")
_FIRST_TO_LAST_BARS = re.compile(r"((?:\\.|(?!\|\|).)*+)\|\|(.+)\|\|(.*)", re.DOTALL)
_ESCAPED = re.compile(r"\\.")
_MOST_MARKS = 400


class Part(NamedTuple):
    text: str
    hidden: bool


def parts(text: str) -> list[Part]:
    """The text without its spoilers' bars, in stretches that are hidden or not."""
    if "|" not in text:
        return [Part(text, False)]
    found: list[Part] = []
    for at, piece in enumerate(text.split(_SEALED_BARS)):
        found += [Part(piece, True)] if at % 2 else _read(piece)
    return [
        Part("".join(part.text for part in same).replace(_PARTING, ""), hidden)
        for hidden, same in groupby((part for part in found if part.text), lambda part: part.hidden)
    ]


def has(text: str) -> bool:
    return BARS in text and any(part.hidden for part in parts(text))


def revealed(text: str) -> str:
    return "".join(part.text for part in parts(text))


def masked(text: str) -> str:
    """For where Discord draws no markdown: buttons, menus, autocomplete and a form's title."""
    return "".join(MASK if part.hidden else part.text for part in parts(text))


def sealed(text: str) -> str:
    """For a sentence of several people's words, whose bars and backticks must not pair up.

    In "Al || GM narrated: ||it was Vex||", the name would otherwise lay the secret bare.
    """
    if "|" not in text:
        return text
    pieces = ((_BESIDE_A_BAR.sub(_PARTING, words), hidden) for words, hidden in parts(text))
    return "".join(f"{_SEALED_BARS}{x}{_SEALED_BARS}" if hidden else x for x, hidden in pieces)


def without_seals(typed: str) -> str:
    """Only `sealed` may vouch for bars, or pasted text would move the edge of a spoiler."""
    return typed.replace(_SEALED_BARS[-1], "").replace(_PARTING, "")


def shown(text: str, escape: Callable[[str], str] = str, cover: str = "{}") -> str:
    """With each part escaped, and each line's spoilers closed, so that lines can be parted."""

    def hide(line: str) -> str:
        # Discord ends a spoiler at the first two bars, even if one of them is escaped.
        barred = f"{BARS}{escape(line)}{' ' * line.endswith('|')}{BARS}"
        return cover.format(barred) if line.strip() else line

    return "".join(
        "\n".join(map(hide if hidden else escape, words.split("\n")))
        for words, hidden in parts(text)
    )


def split(text: str, separator: str) -> list[str]:
    """At each match of a pattern. A spoiler that lies across one goes on in the next piece."""
    pieces = [""]
    for words, hidden in parts(text):
        first, *more = (
            f"{BARS}{each.strip()}{BARS}" if hidden and each.strip() else each
            for each in re.split(separator, words)
        )
        pieces[-1:] = pieces[-1] + first, *more
    return pieces


def cut(text: str, keep: int, ending: str = "") -> tuple[str, str]:
    """The first `keep` characters with the `ending`, and the rest.

    A spoiler that this cuts through is closed, out of those characters, and opened again.
    """
    for start, end, bars in _places(text) if BARS in text else ():
        if start < keep < end:
            words = text[start:end].replace(bars, "")
            kept = _head(words, max(keep - start - 2 * len(bars) - 1, 0))
            head = f"{bars}{kept}{ending or ' ' * kept.endswith('|')}{bars}" if kept else ending
            return text[:start] + head, f"{bars}{words[len(kept) :]}{bars}{text[end:]}"
    head = _head(text, keep)
    return head + ending, text[len(head) :]


def _head(text: str, most: int) -> str:
    """Half of an escape, or of a run of backticks, could turn a spoiler's bars into text."""
    head = text[:most].rstrip("`") if text[most - 1 : most + 1] == "``" else text[:most]
    return head[:-1] if (len(head) - len(head.rstrip("\\"))) % 2 else head


def is_plainly_marked(text: str) -> bool:
    """Whether `markdown` can read it quickly, and finds the spoilers that `parts` does."""
    return _SEALED_BARS not in text and _PARTING not in text and not _is_a_thicket(text)


def _is_a_thicket(text: str) -> bool:
    return sum(map(_ESCAPED.sub("", text).count, "|*_~`>")) > _MOST_MARKS


def _spans(text: str) -> list[Span]:
    """A card may show fifty posts, so in a thicket of marks all that could be hidden is."""
    if text.count(BARS) < 2:
        return [Span(text, Style.PLAIN)]
    if not _is_a_thicket(text):
        return markdown.read(text)
    if not (found := _FIRST_TO_LAST_BARS.fullmatch(text)):
        return [Span(text, Style.PLAIN)]
    bars = Span(BARS, Style.SPOILER, Style.SPOILER)
    before, inside, after = found.groups()
    return [
        Span(before, Style.PLAIN),
        bars,
        Span(inside, Style.SPOILER),
        bars,
        Span(after, Style.PLAIN),
    ]


def _read(text: str) -> list[Part]:
    spans = (span for span in _spans(text) if span.marks is not Style.SPOILER)
    return [Part(span.text, Style.SPOILER in span.style) for span in spans]


def _places(text: str) -> Iterator[tuple[int, int, str]]:
    """Where each spoiler starts and ends, with its bars, and which bars they are."""
    at = 0
    for index, piece in enumerate(text.split(_SEALED_BARS)):
        if index % 2:
            start, at = at, at + len(piece) + 2 * len(_SEALED_BARS)
            yield start, at, _SEALED_BARS
            continue
        for hidden, spans in groupby(_spans(piece), lambda s: Style.SPOILER in s.style):
            start, at = at, at + sum(len(span.text) for span in spans)
            if hidden:
                yield start, at, BARS
