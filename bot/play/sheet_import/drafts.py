"""Files that have been read, and wait for Save. They are only in memory, and not for long."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from msgspec.structs import replace

from bot.model import limits
from bot.model.errors import Refusal
from bot.model.messages import say
from bot.play.engine.caller import Caller
from bot.play.sheet_import.saving import Choice, SavedImport
from bot.play.sheet_import.targets import Target
from bot.readers.sheets.bestiary_model import ReadBestiary
from bot.readers.sheets.collection_model import Contents
from bot.rules.fate_dice import ecl_at

_MOST_BYTES = 16 * 2**20
_DEALT_WITH = say("That preview has been dealt with already, so this did nothing more.")
# What a name and its place in a list take in memory.
_BYTES_A_NAME = 250


@dataclass(slots=True)
class UnsavedImport:
    id: int
    owner: str
    at: int
    contents: Contents
    # As the command gave it. Each creature that is picked from the file starts from here.
    target: Target
    # What the Join form was given beside the file, by `Creature`'s fields, and any statements.
    typed: Mapping[str, object] = field(default_factory=dict)
    # The creature in the preview, and then what saving it did.
    choice: Choice | None = None
    saved: SavedImport | None = None

    @property
    def size(self) -> int:
        return self.contents.size

    def pick(self, index: int) -> Choice:
        creature = self.contents.creatures[index].unpacked()
        fields = dict(self.typed)
        statements = str(fields.pop("statements", ""))
        typed = replace(creature, **fields)
        if typed.level:
            typed = replace(typed, ecl=ecl_at(typed.level, creature.level, creature.ecl))
        return Choice(typed, creature.name, self.target, statements=statements)

    def finish(self, saved: SavedImport) -> None:
        """Whom the command named, or the form described, was this creature and not the next."""
        self.choice, self.saved, self.typed = None, saved, {}
        self.target = self.target._replace(id=None)

    def previewed(self) -> Choice:
        if self.choice is None:
            raise Refusal.saying(_DEALT_WITH)
        return self.choice


@dataclass(slots=True)
class UnsavedBestiary:
    id: int
    owner: str
    at: int
    read: ReadBestiary
    saved: bool = False
    size: int = field(init=False)

    def __post_init__(self) -> None:
        packed = sum(map(len, (*self.read.batches, self.read.report)))
        self.size = packed + _BYTES_A_NAME * len(self.read.listed)

    def unsaved(self) -> ReadBestiary:
        if self.saved:
            raise Refusal.saying(_DEALT_WITH)
        return self.read

    def finish(self) -> None:
        """Only its gaps are still wanted."""
        self.saved, self.read = True, replace(self.read, listed=self.read.listed[:1], batches=[])


Unsaved = UnsavedImport | UnsavedBestiary
U = TypeVar("U", UnsavedImport, UnsavedBestiary)


class UnsavedImports:
    def __init__(self) -> None:
        self._open: dict[int, Unsaved] = {}
        self._size = 0

    def keep(self, draft: Unsaved) -> None:
        """The member's own oldest goes first, so that nobody can push out everyone else's."""
        self._open[draft.id] = draft
        self._size += draft.size
        own = [each for each in self._open.values() if each.owner == draft.owner][:-1]
        while own and (len(own) >= limits.PREVIEWS_EACH or self._size > _MOST_BYTES):
            self.drop(own.pop(0).id)
        while self._size > _MOST_BYTES and len(self._open) > 1:
            self.drop(next(iter(self._open)))
        self._expire(draft.at)

    def find(self, id: int, caller: Caller) -> Unsaved | None:
        self._expire(caller.at)
        draft = self._open.get(id)
        return draft if draft and draft.owner == caller.member.id else None

    def get(self, kind: type[U], id: int, caller: Caller) -> U:
        if isinstance(draft := self.find(id, caller), kind):
            return draft
        raise Refusal(
            "That import has lapsed, or the bot has restarted since, so this did nothing. "
            "Use /sheet import again."
        )

    def drop(self, id: int) -> None:
        if draft := self._open.pop(id, None):
            self._size -= draft.size

    def drop_all_of(self, owner: str) -> None:
        for id in [each.id for each in self._open.values() if each.owner == owner]:
            self.drop(id)

    def _expire(self, now: int) -> None:
        oldest = now - limits.PREVIEW_MINUTES * 60_000
        while (first := next(iter(self._open.values()), None)) and first.at < oldest:
            self.drop(first.id)
