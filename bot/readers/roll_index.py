"""A roller's named rolls, indexed once for every command that reads them."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property, lru_cache

from bot.model.name_index import NameIndex, grouped
from bot.model.records import NamedRoll
from bot.rules.kinds import roll_key


class RollIndex(NameIndex[NamedRoll]):
    def same_roll(self, text: str) -> list[NamedRoll]:
        """By another name for it, as "Ref save" is for Reflex."""
        return list(self._by_key.get(roll_key(text), ()))

    def has_one_beginning(self, start: str) -> bool:
        at = bisect_left(self._in_order, start)
        return at < len(self._in_order) and self._in_order[at].startswith(start)

    @cached_property
    def _by_key(self) -> dict[str, Sequence[NamedRoll]]:
        return grouped([roll_key(each.name) for each in self.things], self.things)

    @cached_property
    def _in_order(self) -> list[str]:
        return sorted(self._wholes)


@lru_cache(maxsize=128)
def roll_index(rolls: tuple[NamedRoll, ...]) -> RollIndex:
    return RollIndex(rolls)
