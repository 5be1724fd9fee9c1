"""The facts about an interaction that use cases decide on."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from bot.model.records import Member, PostLink


def _no_roles(role_id: int) -> bool:
    return False


def _free(cost: int) -> None:
    pass


class Caller(NamedTuple):
    server_id: int
    member: Member = Member("", "")
    # The channel or thread, then what it lies in: its parent, then its category.
    places: tuple[int, ...] = (0,)
    place_name: str = ""
    interaction_id: int = 0
    at: int = 0
    manages_server: bool = False
    has_role: Callable[[int], bool] = _no_roles
    # A button names its own table, wherever its message now is.
    table_id: int | None = None
    pressed_message: int | None = None
    pressed_private: bool = False
    # Counts hard work as this many more commands, and refuses if that is too many.
    charge: Callable[[int], None] = _free
    # What the caller has said to the questions that this request asked before, by topic.
    answers: Mapping[str, str] = MappingProxyType({})

    @property
    def channel(self) -> int:
        return self.places[0]

    def link_to(self, message_id: int) -> PostLink:
        """A message in this channel."""
        return f"{self.server_id}/{self.channel}/{message_id}"
