"""The dice that the bot rolls unless it is given others."""

import os
from collections.abc import Iterator

_WORD = 2**32


def _random_words() -> Iterator[int]:
    # One system call for a thousand dice, rather than one for each.
    while True:
        yield from memoryview(os.urandom(4096)).cast("I")


_words = _random_words()


def system_roller(sides: int) -> int:
    """A face from 1 to `sides`, from the operating system's generator."""
    # Words past the last whole multiple of `sides` would favour the low faces.
    fair = _WORD - _WORD % sides
    while (word := next(_words)) >= fair:
        pass
    return word % sides + 1
