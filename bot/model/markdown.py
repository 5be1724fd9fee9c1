"""Discord's markdown, read as its client reads it: left to right, and whatever opens first wins.

Only what can change the meaning of a post is read. Headings, lists and links are left as text.
"""

import re
from collections.abc import Iterator
from enum import IntFlag, auto
from typing import NamedTuple


class Style(IntFlag):
    PLAIN = 0
    QUOTE = auto()
    CODE = auto()
    SPOILER = auto()
    ITALIC = auto()
    BOLD = auto()
    UNDERLINE = auto()
    STRIKE = auto()


class Span(NamedTuple):
    text: str
    style: Style
    # The style that it begins or ends, if it is only marks, such as a spoiler's bars.
    marks: Style = Style.PLAIN


BARS = "||"
# A row of stars would nest as deep as it is long.
_DEEPEST = 8
# A list item or a heading may itself be a quotation.
_BULLET = r"(?:[-*]|-#|#{1,3}|[0-9]{1,9}\.) ++"
_TOKEN = re.compile(rf"(?P<quote>(?<![^\n]) *+(?:{_BULLET})?>)|\\[^0-9A-Za-z\s]|`+|\|\||~~|[*_]")
_QUOTE = re.compile(rf" *+(?:>>> .*|> [^\n]*(?:\n *+> [^\n]*)*\n?|{_BULLET}> [^\n]*\n?)", re.DOTALL)
_FENCE = re.compile(r"```\n*+.+?```", re.DOTALL)
_BACKTICKS = re.compile("`+")
_ESCAPED_OR_ANY = r"(?:\\.|[^\\])"
# By first character. Of two that match the longer wins, and of equals the first.
_PAIRS = {
    mark: [(style, re.compile(pattern, re.DOTALL | re.ASCII)) for style, pattern in rules]
    for mark, rules in {
        "|": [(Style.SPOILER, r"\|\|(.+?)\|\|")],
        "~": [(Style.STRIKE, r"~~(.+?)~~(?!_)")],
        "*": [
            (Style.ITALIC, r"\*(?=\S)((?:\s*+(?:\*\*|\\.|[^\s*\\]))+?)\*(?!\*)"),
            (Style.BOLD, rf"\*\*({_ESCAPED_OR_ANY}+?)\*\*(?!\*)"),
        ],
        "_": [
            (Style.ITALIC, r"_((?:__|\\.|[^\\_])+?)_\b"),
            (Style.UNDERLINE, rf"__({_ESCAPED_OR_ANY}+?)__(?!_)"),
        ],
    }.items()
}


def read(text: str) -> list[Span]:
    """Joined together, the spans are the text again."""
    return _with_loose_bars_paired([span for span in _spans(text, Style.PLAIN, True) if span.text])


def _spans(text: str, style: Style, begins_line: bool, depth: int = 0) -> Iterator[Span]:
    # What found no end once will find none later, and looking again would take quadratic time.
    endless: set[Style] = set()
    done = at = 0
    while token := _TOKEN.search(text, at):
        start, at = token.span()
        opens_line = text[start - 1] == "\n" if start else begins_line
        if found := _styled(token, style, opens_line, depth, endless):
            yield Span(text[done:start], style)
            yield from found
            done = at = start + sum(len(span.text) for span in found)
    yield Span(text[done:], style)


def _styled(
    token: re.Match[str], style: Style, opens_line: bool, depth: int, endless: set[Style]
) -> list[Span]:
    """All that the token opens. Nothing, if it is only a character."""
    text, start, first = token.string, token.start(), token[0][0]
    if first == "`":
        return [Span(code, style | Style.CODE)] if (code := _code(token)) else []
    if token["quote"]:
        quote = opens_line and Style.QUOTE not in style and _QUOTE.match(text, start)
        return list(_spans(quote[0], style | Style.QUOTE, False, depth)) if quote else []
    matches = []
    for inner, pattern in _PAIRS.get(first, ()):
        if inner not in endless and (depth < _DEEPEST or inner is Style.SPOILER):
            if found := pattern.match(text, start):
                matches.append((inner, found))
            elif inner is not Style.ITALIC and text.startswith(first * 2, start):
                endless.add(inner)
    if not matches:
        # Loose bars stand alone, so that they can be found again.
        return [Span(BARS, style)] if first == "|" else []
    inner, found = max(matches, key=lambda each: each[1].end())
    mark = Span(text[start : found.start(1)], style | inner, inner)
    return [mark, *_spans(found[1], style | inner, opens_line, depth + 1), mark]


def _code(opening: re.Match[str]) -> str:
    """A fenced block, or up to the next run of as many backticks, or failing that of fewer."""
    text, start, most = opening.string, opening.start(), len(opening[0])
    if fence := _FENCE.match(text, start):
        return fence[0]
    end, longest = start, 0
    for run in _BACKTICKS.finditer(text, opening.end()):
        if longest < len(run[0]) <= most:
            end, longest = run.end(), len(run[0])
        if longest == most:
            break
    return text[start:end]


def _with_loose_bars_paired(spans: list[Span]) -> list[Span]:
    """The one departure from Discord, which shows `2*3 ||4*5||` in the clear for its italics.

    Whoever typed the bars meant to hide what is between them.
    """
    loose = [
        at for at, span in enumerate(spans) if span.text == BARS and Style.SPOILER not in span.style
    ]
    for start, end in zip(loose[::2], loose[1::2], strict=False):
        if end > start + 1:
            for at in range(start, end + 1):
                text, style, marks = spans[at]
                marks = Style.SPOILER if at in (start, end) else marks
                spans[at] = Span(text, style | Style.SPOILER, marks)
    return spans
