"""Tidying what people type, and finding things by name."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from bot.model import limits, spoilers
from bot.model.errors import Refusal
from bot.model.messages import Message, say
from bot.model.name_index import HasName, Named, NameIndex
from bot.model.spelling import is_blank, spell, spell_name

# Control codes, lone surrogates, and the marks that would reverse the rest of a card.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)
T = TypeVar("T")
_MENTION = re.compile(r"<@!?([0-9]{1,20})>")


class Titled(NamedTuple, Generic[T]):
    """Anything, under a name by which it can be found."""

    name: str
    value: T


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def tidy(text: str | None, what: str, limit: int = limits.TEXT_LENGTH) -> str:
    return _within(limit, one_line(text) if text else "", what)


def tidy_paragraphs(text: str, what: str, limit: int) -> str:
    lines = "\n".join(map(one_line, spoilers.without_seals(text).splitlines()))
    return _within(limit, re.sub(r"\n{3,}", "\n\n", lines.strip()), what)


def _within(limit: int, text: str, what: str) -> str:
    if len(text) > limit:
        raise Refusal(
            "That {what} has {count} characters. Shorten it to {limit} or fewer.",
            what=what,
            count=len(text),
            limit=limit,
        )
    return text


def tidy_name(text: str) -> str:
    name = tidy(text, "name", limits.NAME_LENGTH)
    if is_blank(name):
        raise Refusal("A name cannot be blank. Type at least one letter.")
    return name


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else spoilers.cut(text, limit - 1, "…")[0]


def fold(text: str) -> str:
    """A label's key is made of this, so it never changes. Names are compared by `spelling`."""
    return unicodedata.normalize("NFC", one_line(text).casefold()).replace("’", "'")


def mentioned(text: str) -> str | None:
    match = _MENTION.fullmatch(text.strip())
    return match[1] if match else None


def named(text: str, candidates: Iterable[Named]) -> list[Named]:
    wanted = spell(text).whole
    return as_typed(text, [each for each in candidates if spell_name(each.name).whole == wanted])


def as_typed(text: str, matches: list[Named]) -> list[Named]:
    """Stored names may differ only in what `spelling` ignores, and each must stay reachable."""
    if len(matches) < 2:
        return matches
    wanted = fold(text)
    return [each for each in matches if fold(each.name) == wanted] or matches


def closest(text: str, candidates: Iterable[HasName], cutoff: float = 0.5) -> list[str]:
    return [each.name for each in NameIndex(candidates).closest(text, cutoff)]


def not_found(text: str, candidates: Iterable[HasName], what: str) -> Refusal:
    return not_among(text, NameIndex(candidates), what)


def not_among(
    text: str, index: NameIndex[Named], what: str, keep: Callable[[Named], object] | None = None
) -> Refusal:
    near = index.closest(text, 0.5, keep) or index.closest(text, 0, keep)
    name = shorten(one_line(text), limits.NAME_LENGTH)
    missing = say("There is no {what} called “{name}”.", what=what, name=name)
    return Refusal.saying(missing, closest_are(each.name for each in near))


def closest_are(names: Iterable[str]) -> Message | None:
    listed = ", ".join(names)
    return say("Closest: {listed}.", listed=listed) if listed else None
