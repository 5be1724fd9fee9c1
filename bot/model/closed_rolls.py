"""The rolls that a table has just closed, kept so that their cards need not read them back."""

from collections.abc import Collection, Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from bot.model import limits
from bot.model.records import Roll

# A new round may close hundreds, which a table that then went quiet would keep for long.
_MOST_KEPT = limits.ACTION_LINES


class ClosedRolls(NamedTuple):
    """Each is just as the database has it, for as long as the state that holds this is current."""

    by_id: Mapping[int | str, Roll] = MappingProxyType({})
    # The actions of which every line is open, or else is here.
    whole_actions: tuple[int, ...] = ()

    def lines_of(self, action: int) -> list[Roll]:
        return [roll for roll in self.by_id.values() if roll.action == action]

    def after(
        self, untouched: Iterable[Roll], rolls: Collection[Roll], loaded: Iterable[int]
    ) -> "ClosedRolls":
        """For a draft that holds `rolls`, with every line of the `loaded` actions among them.

        `untouched` are those of these that it neither holds nor has removed.
        """
        closed, earlier = [roll for roll in rolls if roll.closed], list(untouched)
        if not closed:
            kept, let_go = earlier, []
        elif len(closed) <= _MOST_KEPT:
            kept, let_go = closed, earlier
        else:
            kept, let_go = [], closed + earlier
        present = {roll.action for roll in (*rolls, *kept)} - {roll.action for roll in let_go}
        whole = tuple(each for each in {*self.whole_actions, *loaded} if each in present)
        return ClosedRolls({roll.id: roll for roll in kept}, whole)
