"""A seated character, an NPC or the GM, as the rules see them."""

from typing import NamedTuple

from bot.model.alignments import Alignment
from bot.model.records import Character, Party


class Actor(NamedTuple):
    """Someone who can spend dice now: a seated character, an NPC or the GM."""

    key: str
    name: str
    pool: str
    die: int
    alignment: Alignment | None = None
    hidden: bool = False
    # Only for a player's character:
    character: Character | None = None
    story_pool: str | None = None
    # They have a sheet or statements which this table may not see, and which `character` lacks.
    withheld: bool = False

    @property
    def party(self) -> Party:
        return Party(self.key, self.name)

    @property
    def player(self) -> str | None:
        return self.character.player if self.character else None
