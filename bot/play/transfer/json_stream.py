"""Walking through a JSON text one value at a time, without ever holding the whole of it."""

import json
import re
from collections.abc import Iterator

from bot.model.errors import Refusal

# Several times the largest record that play can make.
LONGEST_VALUE = 2**20

_BLANK = re.compile(r"[ \t\r\n]*")
_REST_OF_NUMBER = re.compile(r"[0-9.eE+-]*")
# Only the value's end is wanted, so its numbers need not be worked out.
_parse = json.JSONDecoder(parse_int=len, parse_float=len).raw_decode


class JsonStream:
    """`allowance` is how many more characters it may take in. Its user adds to that."""

    def __init__(self, pieces: Iterator[str], allowance: int) -> None:
        self.allowance = allowance
        self._pieces = pieces
        self._text = ""
        self._at = 0
        self._passed = 0

    def peek(self) -> str:
        """The next character that is not blank, or nothing at the end."""
        while (at := self._past(_BLANK, self._at)) == len(self._text):
            self._at = at
            if not self._take_in(1):
                return ""
        self._at = at
        return self._text[at]

    def value(self) -> str:
        """The text of the next value."""
        self.peek()
        while True:
            try:
                end = _parse(self._text, self._at)[1]
            except json.JSONDecodeError as error:
                cause, end = error.msg.removesuffix(" at"), error.pos
            else:
                if self._past(_REST_OF_NUMBER, end) < len(self._text):
                    text, self._at = self._text[self._at : end], end
                    return text
                cause = "It ends too soon"
            # The value may only be cut off by the end of what has been taken in.
            held, into = len(self._text) - self._at, end - self._at
            if held >= LONGEST_VALUE:
                raise self._invalid("A value is damaged or far too long", end)
            if not self._take_in(min(held + 1, LONGEST_VALUE - held)):
                raise self._invalid(cause, into)

    def keys(self) -> Iterator[str]:
        """Those of the object that comes next. Take each one's value before asking for more."""
        for _ in self._members("{", "}"):
            if self.peek() != '"':
                raise self._invalid("Expecting a name in double quotes", self._at)
            key = json.loads(self.value())
            self._expect(":")
            yield key

    def items(self) -> Iterator[str]:
        """The text of each value in the list that comes next."""
        return (self.value() for _ in self._members("[", "]"))

    def end(self) -> None:
        if self.peek():
            raise self._invalid("Extra data", self._at)

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._expect(opening)
        if self.peek() != closing:
            yield
            while self.peek() == ",":
                self._at += 1
                yield
        self._expect(closing)

    def _expect(self, mark: str) -> None:
        if self.peek() != mark:
            raise self._invalid(f"Expecting {mark}", self._at)
        self._at += 1

    def _past(self, pattern: re.Pattern[str], start: int) -> int:
        found = pattern.match(self._text, start)
        return found.end() if found else start

    def _take_in(self, wanted: int) -> bool:
        """False if there is no more."""
        taken = [self._text[self._at :]]
        while wanted > 0 and (piece := next(self._pieces, "")):
            self.allowance -= len(piece)
            if self.allowance < 0:
                raise mostly_padding()
            taken.append(piece)
            wanted -= len(piece)
        self._passed += self._at
        self._text, self._at = "".join(taken), 0
        return len(taken) > 1

    def _invalid(self, cause: str, at: int) -> Refusal:
        return Refusal(
            f"That file is truncated or is not valid JSON ({cause} at "
            f"character {self._passed + at + 1:,}). Download the export again."
        )


def mostly_padding() -> Refusal:
    return Refusal(
        "That file holds far more blank space or other data than a Storyfate export does. "
        "Import the file that /table export made."
    )
