"""What each live message is known to show, so that an edit that changes nothing is not sent."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from cachetools import FIFOCache

from bot.model.records import Session
from cogs.messaging.reply import Menu, Reply

_REMEMBERED = 2_000


class _Behind(NamedTuple):
    """What a message shows, although the game has moved on since."""

    look: int


class Looks:
    """In any doubt a message is forgotten, which costs one edit."""

    def __init__(self) -> None:
        # A hash of what was drawn, or the ticket of an edit that is on its way.
        self._shown: FIFOCache[int, object] = FIFOCache(_REMEMBERED)
        self._presses = Counter[int]()

    def shows(self, message: int, reply: Reply) -> bool:
        look = _look(reply)
        return message not in self._presses and self._shown.get(message) in (look, _Behind(look))

    def is_up_to_date(self, message: int) -> bool:
        return isinstance(self._shown.get(message), int)

    def fall_behind(self, message: int) -> None:
        """Until an edit lands, which one that is shed or refused never does."""
        shown = self._shown.pop(message, None)
        if isinstance(shown, int | _Behind):
            self._shown[message] = _Behind(shown) if isinstance(shown, int) else shown

    def note(self, message: int, reply: Reply) -> None:
        self._shown[message] = _look(reply)

    def begin_edit(self, message: int) -> object:
        ticket = self._shown[message] = object()
        return ticket

    def end_edit(self, message: int, ticket: object, reply: Reply) -> None:
        if self._shown.get(message) is ticket:
            self.note(message, reply)

    @contextmanager
    def pressed(self, message: int) -> Iterator[None]:
        """The answer to a press may redraw its message, and may land before or after an edit."""
        self._presses[message] += 1
        try:
            yield
        finally:
            self._presses[message] -= 1
            if not self._presses[message]:
                del self._presses[message]
            self._shown.pop(message, None)


def _look(reply: Reply) -> int:
    embed = reply.embed
    words = embed and (embed.title, embed.description, *embed.fields, embed.colour, embed.footer)
    rows = [
        row._replace(picks=tuple(row.picks)) if isinstance(row, Menu) else tuple(row)
        for row in reply.rows
    ]
    # An edit leaves the invitation above a running board.
    is_board = isinstance(reply.card_of, Session) and reply.card_of.live
    return hash((None if is_board else reply.content, words, *rows))
