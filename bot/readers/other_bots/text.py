"""Numbers, labels and dice faces in Discord Markdown.

Patterns in this package must take linear time: a repeat is bounded, anchored, or cannot
run past the character that would start the next attempt.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.readers.other_bots.model import Found

_MAX_NUMBER = 10**9
_MAX_LABEL = 80
MENTION = r"<@!?([0-9]{1,20})>"

_NUMBER = re.compile(r"-?[0-9]{1,10}")
_EMOJI = re.compile(r"<a?(:\w{1,32}:)[0-9]{1,20}>")
_LINK = re.compile(r"\[([^\[\]]*)\]\(<?https?://[^\s()\[\]]*\)")
_MARKUP = re.compile(
    r"\\(?P<escaped>[*_~|`\\])|(?P<times> \* )"
    r"|<(?:@[!&]?|#)[0-9]{1,20}>|[*`]|~~|__|(?<!\w)_|_(?!\w)"
)


def number(text: str) -> int | None:
    """The whole number that is all of `text`, if it is within the limit."""
    text = text.strip().replace("−", "-")
    if not _NUMBER.fullmatch(text):
        return None
    value = int(text)
    return value if abs(value) <= _MAX_NUMBER else None


def plain(text: str) -> str:
    """`text` as one line that fits a label, without Markdown or mentions."""
    text = _LINK.sub(r"\1", _EMOJI.sub(r"\1", text))
    text = _MARKUP.sub(lambda mark: mark["escaped"] or mark["times"] or "", text)
    # The joiner is unprintable, but holds emoji and some scripts together.
    text = "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text)
    return shorten(" ".join(text.split()))


def shorten(text: str, limit: int = _MAX_LABEL) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def suffixed(label: str, suffix: str) -> str:
    """Join two plain texts, cutting the label first: the suffix tells rolls apart."""
    suffix = shorten(suffix, _MAX_LABEL // 2)
    return f"{shorten(label, _MAX_LABEL - len(suffix) - 1)} {suffix}".strip()


def numbered(rolls: Sequence[Found]) -> tuple[Found, ...]:
    """Repeats of one roll, labelled so that a menu can tell them apart."""
    if len(rolls) == 1:
        return tuple(rolls)
    return tuple(
        replace(roll, label=suffixed(roll.label or "Roll", f"#{place}"))
        for place, roll in enumerate(rolls, 1)
    )


def unstruck(text: str) -> str:
    """`text` without its struck-through parts, which is how all three bots drop dice."""
    return "".join(text.split("~~")[::2])


def faces(text: str) -> list[int | None]:
    """A comma-separated list of dice. Anything that is not a d20's face is None."""
    shown = (face.strip(" *!") for face in text.split(","))
    values = (number(face) for face in shown if face)
    return [value if value is not None and 1 <= value <= 20 else None for value in values]


def sole(kept: Sequence[int | None]) -> int | None:
    """The natural roll. Several d20s added together have none."""
    return kept[0] if len(kept) == 1 else None
