"""A narration on a card: quoted, with its emphasis, and unable to pass for the bot."""

from collections.abc import Iterator, Sequence

from bot.model import emphasis
from bot.model.emphasis import Phrase
from bot.model.markdown import Style
from cogs.messaging import text

_MARKS = {Style.ITALIC: "*", Style.BOLD: "**", Style.UNDERLINE: "__", Style.STRIKE: "~~"}
_PARTING = "\N{ZERO WIDTH SPACE}"
# A longer narration may run on into an embed's fields, and no line can span two of those.
_ALWAYS_FITS, _LONGEST_LINE = 3_000, 900


def told(narration: str, consequence: str) -> list[str]:
    twist = quoted(consequence, "**Consequence:** ") if consequence else []
    return [*(quoted(narration) if narration else ()), *twist]


def quoted(narration: str, heading: str = "") -> list[str]:
    """The `heading` is the bot's own, and begins the first line."""
    lines = emphasis.lines(narration)
    drawn = list(map(_drawn, lines))
    if sum(text.length(each) + len("> \n") for each in drawn) > _ALWAYS_FITS:
        drawn = [piece for line in lines for piece in _in_pieces(line)]
    return text.quoted(heading + "\n".join(drawn))


def _drawn(line: Sequence[Phrase]) -> str:
    return emphasis.written(line, text.literally, _marked)


def _marked(words: str, style: Style, touches: bool) -> str:
    # Two tildes end a strike even if the first is escaped.
    words += _PARTING * words.endswith("~")
    for each, mark in _MARKS.items():
        words = f"{mark}{words}{mark}" if each in style else words
    return f"{_PARTING}{words}{_PARTING}" if touches else words


def _in_pieces(line: Sequence[Phrase]) -> Iterator[str]:
    """Halved until each fits, at the end of a sentence or a word if one is near."""
    if text.length(drawn := _drawn(line)) <= _LONGEST_LINE:
        yield drawn.strip()
        return
    words = "".join(each.words for each in line)
    middle, near = len(words) // 2, len(words) // 4
    gaps = (words.find(gap, middle, middle + near) + len(gap) for gap in (". ", " "))
    at = next((each for each in gaps if each > middle), middle)
    head, tail = list[Phrase](), list[Phrase]()
    for phrase, style in line:
        head += [Phrase(phrase[:at], style)] if at > 0 else []
        tail += [Phrase(phrase[max(at, 0) :], style)] if at < len(phrase) else []
        at -= len(phrase)
    yield from (*_in_pieces(head), *_in_pieces(tail))
