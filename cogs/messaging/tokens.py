"""The interaction tokens that can still edit a message. They are never stored or logged."""

import time
from typing import NamedTuple

from cachetools import FIFOCache

# A token lasts 15 minutes, and using a dead one counts towards a ban.
TOKEN_SECONDS = 14.5 * 60
# Messages about something that is still going on, and those that only an undo would change.
MOST_LIVE, MOST_SETTLED = 10_000, 1_000


class Token(NamedTuple):
    secret: str
    is_follow_up: bool
    # When its interaction came, by the monotonic clock.
    issued: float

    def __repr__(self) -> str:
        return "Token(…)"

    @property
    def has_lapsed(self) -> bool:
        return time.monotonic() - self.issued > TOKEN_SECONDS


class Tokens:
    """Kept in two sets, so that a stream of finished rolls never pushes out a board's token."""

    def __init__(self) -> None:
        self._live: FIFOCache[int, Token] = FIFOCache(MOST_LIVE)
        self._settled: FIFOCache[int, Token] = FIFOCache(MOST_SETTLED)

    def hold(self, message: int, token: Token, *, is_live: bool) -> None:
        self.drop(message)
        held = self._live if is_live else self._settled
        held[message] = token

    def get(self, message: int) -> Token | None:
        token = self._live.get(message) or self._settled.get(message)
        return None if token is None or token.has_lapsed else token

    def file(self, message: int, *, is_live: bool) -> None:
        """Note that the message was just in use, and whether it is likely to change again."""
        if token := self.get(message):
            self.hold(message, token, is_live=is_live)

    def drop(self, message: int) -> None:
        self._live.pop(message, None)
        self._settled.pop(message, None)
