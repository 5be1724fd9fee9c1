"""A sentence for a user, with its values apart, so that only the values are taken for user text."""

from collections.abc import Callable, Iterable
from string import Formatter

from msgspec import Struct

_FORMATTER = Formatter()


class Message(Struct, frozen=True):
    """`template` is the bot's own plain words, with a `{field}` for each of the `values`.

    It is never built from anything else: `tests/model/test_messages.py` checks every one.
    """

    template: str
    values: "dict[str, str | int | Message]"

    def written(self, own: Callable[[str], str], foreign: Callable[[str], str]) -> str:
        """With the bot's words passed through `own`, and each value through `foreign`."""
        pieces = []
        for words, field, spec, _ in _FORMATTER.parse(self.template):
            pieces.append(own(words))
            if field is None:
                continue
            if isinstance(value := self.values[field], Message):
                pieces.append(value.written(own, foreign))
            else:
                pieces.append(foreign(format(value, spec or "")))
        return "".join(pieces)

    def reworded(self, reword: Callable[[str], str]) -> "Message":
        """With other words of the bot's, and the same values."""
        values = {
            field: value.reworded(reword) if isinstance(value, Message) else value
            for field, value in self.values.items()
        }
        return Message(reword(self.template), values)

    def __str__(self) -> str:
        return self.written(str, str)


def say(template: str, /, **values: str | int | Message) -> Message:
    return Message(template, values)


def joined(messages: Iterable[Message | None], *, as_lines: bool = False) -> Message:
    """One after another, leaving out any that is None."""
    parts: dict[str, str | int | Message] = {
        f"part{number}": each for number, each in enumerate(filter(None, messages))
    }
    return Message(("\n" if as_lines else " ").join(f"{{{part}}}" for part in parts), parts)
