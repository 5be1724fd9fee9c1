"""The creatures that a GM keeps on a server, for any of their tables."""

from typing import NamedTuple


class Keeper(NamedTuple):
    """Whose bestiary."""

    server_id: int
    member_id: str


class BestiaryName(NamedTuple):
    """A bestiary has one creature for each `words` and `system`, which is blank if unknown."""

    words: str
    system: str
    name: str
