"""Files that have been read, and wait for Save. They are only in memory, and not for long."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.model import limits
from bot.model.errors import Refusal
from bot.play.engine.caller import Caller
from bot.play.sheet_import.reading import Contents
from bot.play.sheet_import.saving import Choice, SavedImport
from bot.play.sheet_import.targets import Target
from bot.rules.fate_dice import ecl_at

_MOST_BYTES = 16 * 2**20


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

    def pick(self, index: int) -> Choice:
        creature = self.contents.creatures[index]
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
            raise Refusal("That preview has been dealt with already, so this did nothing more.")
        return self.choice


class UnsavedImports:
    def __init__(self) -> None:
        self._open: dict[int, UnsavedImport] = {}
        self._size = 0

    def keep(self, draft: UnsavedImport) -> None:
        """The member's own oldest goes first, so that nobody can push out everyone else's."""
        self._open[draft.id] = draft
        self._size += draft.contents.size
        own = [each for each in self._open.values() if each.owner == draft.owner][:-1]
        while own and (len(own) >= limits.PREVIEWS_EACH or self._size > _MOST_BYTES):
            self.drop(own.pop(0).id)
        while self._size > _MOST_BYTES and len(self._open) > 1:
            self.drop(next(iter(self._open)))
        self._expire(draft.at)

    def find(self, id: int, caller: Caller) -> UnsavedImport | None:
        self._expire(caller.at)
        draft = self._open.get(id)
        return draft if draft and draft.owner == caller.member.id else None

    def get(self, id: int, caller: Caller) -> UnsavedImport:
        if draft := self.find(id, caller):
            return draft
        raise Refusal(
            "That import has lapsed, or the bot has restarted since, so this did nothing. "
            "Use /sheet import again."
        )

    def drop(self, id: int) -> None:
        if draft := self._open.pop(id, None):
            self._size -= draft.contents.size

    def _expire(self, now: int) -> None:
        oldest = now - limits.PREVIEW_MINUTES * 60_000
        while (first := next(iter(self._open.values()), None)) and first.at < oldest:
            self.drop(first.id)
