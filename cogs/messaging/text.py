"""Making users' text harmless, and fitting text into Discord's limits."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import TypeVar

from bot.model import spoilers
from bot.model.messages import Message
from bot.model.names import one_line
from bot.words.rolls import post_url

T = TypeVar("T")

CONTENT_LIMIT = 2_000
_DESCRIPTION_LIMIT = 4_000
_FIELD_LIMIT = 1_000
# Of an embed's 6,000 characters, this leaves room for a title and a footer.
BODY_LIMIT = 5_500

GREEN, AMBER, ORANGE, RED = 0x3BA55D, 0xE0B030, 0xE67E22, 0xDA373C
BLUE, GREY = 0x5865F2, 0x80848E

# discord.py's own escaping lets masked links and mentions through, so go character by character.
_MARKUP = re.compile(
    r"(?P<kept><(?:a?:\w{2,32}:|#)[0-9]{17,20}>)|[\\*_~|`<>\[\]#@]|:(?=//)|(?<=discord)\.|(?<=www)\."
    r"|/(?<![^ (]/)(?=[a-z])",
    re.IGNORECASE | re.ASCII,
)
_MAY_BE_MARKUP = re.compile(r"[\\*_~|`<>\[\]#@:./]")
_OWN_MARKUP = re.compile(r"[\\*_~|`<>\[\]#@]")
_PLAIN_WORDS = re.compile(r"[A-Za-z0-9]+(?: [A-Za-z0-9]+)*")
_LIST_MARKER = re.compile(r"^([0-9]*)(-|\+(?= )|[.)](?= ))")
_HEADLINE_LENGTH, _SMALL_PRINT_LENGTH = 80, 400


@dataclass(slots=True)
class Embed:
    """`fields` carry on the description, where it is too long."""

    title: str
    description: str
    fields: list[str]
    colour: int
    footer: str


def escape(text: str) -> str:
    """One line that shows as typed: no mention, command, link, heading, list or emphasis.

    A spoiler stays one. A server's emoji and a channel keep their codes, which each client draws
    for its viewer.
    """
    if text.isalnum() or _PLAIN_WORDS.fullmatch(text):
        return text
    if "|" not in text:
        return literally(one_line(text))
    return spoilers.shown(one_line(spoilers.sealed(text)), literally)


def paragraphs(text: str) -> str:
    """As `escape`, but with its line breaks."""
    lines = map(one_line, spoilers.sealed(text).split("\n"))
    return spoilers.shown("\n".join(lines), literally)


def of_message(message: Message) -> str:
    """The bot's own words keep their commands, which become mentions. A value never has one."""
    return message.written(partial(_OWN_MARKUP.sub, r"\\\g<0>"), escape)


def literally(line: str) -> str:
    """For words whose spoilers the caller has seen to."""
    if _MAY_BE_MARKUP.search(line):
        line = _MARKUP.sub(lambda found: found["kept"] or f"\\{found[0]}", line)
    return _LIST_MARKER.sub(r"\1\\\2", line) if _LIST_MARKER.match(line) else line


def quoted(escaped: str) -> list[str]:
    return [line and f"> {line}" for line in escaped.split("\n")]


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def length(text: str) -> int:
    """Counted the stricter way, in which an emoji is two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    return spoilers.cut(text, len(_fitting(text, limit - 1)), "…")[0]


def unformatted(text: str, limit: int) -> str:
    """For where Discord draws no markdown, and so would show a spoiler in the clear."""
    return clip(spoilers.masked(text) if "|" in text else text, limit)


def _fitting(text: str, limit: int) -> str:
    return text.encode("utf-16-le", "replace")[: 2 * limit].decode("utf-16-le", "ignore")


def percent(chance: Fraction) -> str:
    """Only certainty is shown as 0% or 100%."""
    if 0 < chance < Fraction(1, 100):
        return f"{float(chance):.1%}" if chance >= Fraction(1, 1000) else "under 0.1%"
    if Fraction(99, 100) < chance < 1:
        return f"{float(chance):.1%}" if chance <= Fraction(999, 1000) else "over 99.9%"
    return f"{int(chance * 100 + Fraction(1, 2))}%"


def drawn(things: Sequence[T], draw: Callable[[T], str]) -> list[str]:
    """A line for each. Those that no card has room for are left blank, for `embed` to count."""
    lines: list[str] = []
    total = 0
    for thing in things:
        lines.append(draw(thing))
        if (total := total + len(lines[-1]) + 1) > BODY_LIMIT:
            break
    return lines + [""] * (len(things) - len(lines))


def embed(title: str, lines: Sequence[str], colour: int = BLUE, footer: str = "") -> Embed:
    """Lines overflow into fields, and any that still do not fit are counted.

    Titles and footers cannot be escaped reliably, so a user's text goes through `in_title`.
    """
    if length(whole := "\n".join(lines)) < _DESCRIPTION_LIMIT:
        return Embed(title, whole, [], colour, footer)
    blocks: list[list[str]] = [[]]
    room, total = _DESCRIPTION_LIMIT, 0
    for index, line in enumerate(lines):
        size = length(line) + 1
        if index and total + size > BODY_LIMIT:
            blocks[-1].append(f"…and {len(lines) - index} more")
            break
        total += size
        for piece in [line] if size <= room else _wrap(_clip_last_line(line, BODY_LIMIT)):
            if (size := length(piece) + 1) > room:
                blocks.append([])
                room = _FIELD_LIMIT
            blocks[-1].append(piece)
            room -= size
    description, *fields = map("\n".join, blocks)
    return Embed(title, description, fields, colour, footer)


def _clip_last_line(text: str, limit: int) -> str:
    """Each line closes its own spoilers, which a cut through all of them would run together."""
    start = _fitting(text, limit - 1).rfind("\n") + 1
    if length(text) <= limit or not start:
        return clip(text, limit)
    last = text[start:].partition("\n")[0]
    return text[:start] + clip(f"{last}…", limit - length(text[:start]))


def _wrap(line: str) -> Iterator[str]:
    """Pieces that each fit a field, broken between lines or words, and never in an escape."""
    while length(line) >= _FIELD_LIMIT:
        head = _fitting(line, _FIELD_LIMIT - 2)
        if (end := head.rfind("\n")) > 0:
            head, line = line[:end], line[end + 1 :]
        else:
            gap, quote = head.rfind(" "), "> " * head.startswith("> ")
            head, line = spoilers.cut(line, gap if gap > len(head) // 2 else len(head))
            line = quote + line if quote and line[:1] != "\n" else line.removeprefix("\n")
        yield head
    yield line


def message_link(server_id: int, channel_id: int, message_id: int | None = None) -> str:
    path = "/".join(str(part) for part in (server_id, channel_id, message_id) if part)
    return f"https://discord.com/channels/{path}"


def post_link(post: str | None, words: str = "the post") -> str:
    return f"[{words}]({post_url(post)})" if post else ""


def mentions(member_ids: Sequence[str]) -> str:
    return " ".join(f"<@{id}>" for id in member_ids)


def in_title(text: str, otherwise: str) -> str:
    """A title cannot be escaped, so a user's text goes in one only if it needs no escaping."""
    return text if escape(text) == text and _is_plain(text) else otherwise


def _is_plain(escaped: str) -> bool:
    return not ("\\" in escaped or "<" in escaped or "|" in escaped)


def headed(said: str, lines: Sequence[str], colour: int = BLUE, small: Sequence[str] = ()) -> Embed:
    """A card whose title is plain text with names in it, and whose footer is escaped lines.

    Either goes in the body if it is long or needs escaping.
    """
    title = in_title(said, "") if length(said) <= _HEADLINE_LENGTH else ""
    footer = " · ".join(small)
    if not _is_plain(footer) or length(footer) > _SMALL_PRINT_LENGTH:
        lines, footer = [*lines, *small], ""
    return embed(title, [bold(said), *lines] if said and not title else lines, colour, footer)


def fitted(draw: Callable[[int], list[str]], densities: int) -> list[str]:
    """The roomiest drawing that leaves no line out. `draw` takes 0 and up, each one terser."""
    drawings = map(draw, range(densities))
    for lines in drawings:
        if length("\n".join(lines)) < BODY_LIMIT:
            break
    return lines
