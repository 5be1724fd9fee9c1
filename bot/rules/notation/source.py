"""What was typed, beside a plain copy that the grammar can read."""

import re
import unicodedata

from bot.model.errors import Refusal
from bot.model.messages import Message
from bot.rules.notation.tree import MAX_LENGTH

_SIGNS = {
    **dict.fromkeys("‐‑‒–—―−➖", "-"),
    **dict.fromkeys("×✕✖∗⋅", "*"),
    **dict.fromkeys("÷∕⁄➗", "/"),
    "➕": "+",
}
# Control codes, direction overrides and lone surrogates hide or garble the text around them.
_UNREADABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SPACE = re.compile(r"\s")
_CODE_SPAN = re.compile(r"(`+)([^`]+)\1")
_QUOTE_LENGTH = 20

# Marks that cannot be typed. They stand in `plain` for text that later steps must not read again.
ROLLED = "\x01"  # The dice and their arithmetic.
QUOTED = "\x02"  # Text that goes into the label as it is.


class Source:
    """`plain` has one character for each of `typed`, so a position means the same in both.

    Each step of reading covers what it has understood in `plain`. What is left is the label.
    """

    __slots__ = ("plain", "typed")

    def __init__(self, text: str) -> None:
        text = text.strip()
        if len(text) > MAX_LENGTH:
            raise Refusal(
                "That roll is {count:,} characters long. Shorten it to {most} or fewer, label "
                "included.",
                count=len(text),
                most=MAX_LENGTH,
            )
        if not text.isprintable():
            text = _SPACE.sub(" ", text)
            if found := _UNREADABLE.search(text):
                raise Refusal(
                    "At position {at}: there is an invisible character (U+{code:04X}). Type the "
                    "roll afresh instead of pasting it.",
                    at=found.start() + 1,
                    code=ord(found[0]),
                )
        if span := _CODE_SPAN.match(text):
            padding = " " * len(span[1])
            text = padding + span[2] + padding + text[span.end() :]
        self.typed = text
        self.plain = text.lower() if text.isascii() else "".join(map(_fold, text))

    def cover(self, start: int, end: int, mark: str = " ") -> None:
        self.plain = self.plain[:start] + mark * (end - start) + self.plain[end:]

    def take(self, phrase: re.Match[str]) -> None:
        """Cover a phrase, and any brackets that held nothing else."""
        start, end = phrase.span()
        before, after = self.plain[:start].rstrip(), self.plain[end:].lstrip()
        if before[-1:] + after[:1] in ("()", "[]"):
            start, end = len(before) - 1, len(self.plain) - len(after) + 1
        self.cover(start, end)

    def remaining(self, start: int = 0, end: int | None = None) -> str:
        """What was typed there, with spaces for the parts that have been understood."""
        pairs = zip(self.typed[start:end], self.plain[start:end], strict=True)
        return "".join([" " if plain in (" ", ROLLED) else typed for typed, plain in pairs])

    def refusal(self, position: int, template: str, /, **values: str | int | Message) -> Refusal:
        """A refusal that quotes the text from `position` on."""
        rest, why = self.typed[position:].rstrip(), Message(template, values)
        if not rest:
            return Refusal("At the end of the roll: {why}", why=why)
        if len(rest) > _QUOTE_LENGTH:
            rest = rest[:_QUOTE_LENGTH] + "…"
        return Refusal('At position {at}, "{rest}": {why}', at=position + 1, rest=rest, why=why)


def _fold(character: str) -> str:
    # Not NFKC over the whole text: that would read "1d2²" as 1d22, and shift positions.
    if character.isdecimal():
        return str(int(character))
    if unicodedata.decomposition(character).startswith(("<wide>", "<small>")):
        character = unicodedata.normalize("NFKC", character)[0]
    return character.lower() if character.isascii() else _SIGNS.get(character, character)
