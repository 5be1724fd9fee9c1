"""Tidying what people type, and finding things by name."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Protocol, TypeVar

from bot.rules import limits
from bot.rules.errors import Refusal

# Control codes, lone surrogates, and the marks that would reverse the rest of a card.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)
_MENTION = re.compile(r"<@!?([0-9]{1,20})>")


class HasName(Protocol):
    @property
    def name(self) -> str: ...


Named = TypeVar("Named", bound=HasName)


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def tidy(text: str | None, what: str, limit: int = limits.TEXT_LENGTH) -> str:
    line = one_line(text) if text else ""
    if len(line) > limit:
        raise Refusal(f"That {what} has {len(line)} characters. Shorten it to {limit} or fewer.")
    return line


def tidy_name(text: str) -> str:
    name = tidy(text, "name", limits.NAME_LENGTH)
    if not name:
        raise Refusal("A name cannot be blank. Type at least one letter.")
    return name


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def fold(text: str) -> str:
    """The form in which names are compared. Phones curl apostrophes, so those match too."""
    return unicodedata.normalize("NFC", one_line(text).casefold()).replace("’", "'")


def mentioned(text: str) -> str | None:
    match = _MENTION.fullmatch(text.strip())
    return match[1] if match else None


def named(text: str, candidates: Iterable[Named]) -> list[Named]:
    wanted = fold(text)
    return [candidate for candidate in candidates if fold(candidate.name) == wanted]


def closest(text: str, candidates: Iterable[HasName], cutoff: float = 0.5) -> list[str]:
    by_fold = {fold(candidate.name): candidate.name for candidate in candidates}
    return [by_fold[name] for name in get_close_matches(fold(text), by_fold, 3, cutoff)]


def one_slip_apart(first: str, second: str) -> bool:
    """One wrong letter, or two neighbours swapped: in a short name, `closest` misses those."""
    a, b = fold(first), fold(second)
    if len(a) != len(b) or len(a) < 2:
        return False
    wrong = [at for at in range(len(a)) if a[at] != b[at]]
    if len(wrong) == 2:
        return a[wrong[0] : wrong[1] + 1] == b[wrong[1]] + b[wrong[0]]
    return len(wrong) == 1


def not_found(text: str, candidates: Iterable[HasName], what: str) -> Refusal:
    known = list(candidates)
    message = f"There is no {what} called “{shorten(one_line(text), limits.NAME_LENGTH)}”."
    if known:
        near = closest(text, known) or closest(text, known, cutoff=0)
        message += f" Closest: {', '.join(near)}."
    return Refusal(message)


def find(text: str, candidates: Iterable[Named], what: str) -> Named:
    known = list(candidates)
    if matches := named(text, known):
        return matches[0]
    raise not_found(text, known, what)


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if abs(count) == 1 else many or one + 's'}"


def fate_dice(count: int) -> str:
    return plural(count, "fate die", "fate dice")


def story_dice(count: int) -> str:
    return plural(count, "Story Die", "Story Dice")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
