"""A server's or a table's records as one value, and a draft of changes to it."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from bot.rules.records import TABLE_KINDS, Record

R = TypeVar("R", bound=Record)
Shelves = dict[type[Record], dict[int | str, Any]]

_EMPTY: dict[int | str, Any] = {}
_CAN_LAPSE = frozenset(kind for kind in TABLE_KINDS if kind.live is not Record.live)


class Change(NamedTuple):
    """One record before and after. None means that it did not, or does not, exist."""

    kind: type[Record]
    id: int | str
    before: Record | None
    after: Record | None


class State:
    """Never changed once made, so readers need no lock."""

    __slots__ = ("_shelves", "id", "last_entry")

    def __init__(self, id: int, records: Iterable[Record] = (), last_entry: int = 0) -> None:
        self.id = id
        self.last_entry = last_entry
        self._shelves: Shelves = {}
        for record in records:
            self._shelves.setdefault(type(record), {})[record.id] = record

    def by_id(self, kind: type[R]) -> Mapping[int | str, R]:
        return self._shelves.get(kind, _EMPTY)

    def all(self, kind: type[R]) -> Collection[R]:
        return self._shelves[kind].values() if kind in self._shelves else ()

    def find(self, kind: type[R], id: int | str) -> R | None:
        return self._shelves[kind].get(id) if kind in self._shelves else None

    def __iter__(self) -> Iterator[Record]:
        return (record for shelf in self._shelves.values() for record in shelf.values())


class Draft(State):
    """A state being changed. Each shelf is copied on write, so the original stays whole."""

    __slots__ = ("_before", "_changes", "_copied")

    def __init__(self, state: State) -> None:
        self.id = state.id
        self.last_entry = state.last_entry
        self._shelves = dict(state._shelves)
        self._before: dict[tuple[type[Record], int | str], Record | None] = {}
        self._changes: list[Change] | None = []
        self._copied: set[type[Record]] = set()

    def put(self, record: R) -> R:
        self._note(type(record), record.id)
        return self.adopt(record)

    def adopt(self, record: R) -> R:
        """Take in a record that is stored already, without counting that as a change."""
        kind = type(record)
        self._copied.add(kind)
        self._shelves[kind] = {**self._shelves.get(kind, {}), record.id: record}
        return record

    def remove(self, record: Record) -> None:
        kind = type(record)
        self._note(kind, record.id)
        self._shelves[kind] = {k: v for k, v in self._shelves[kind].items() if k != record.id}

    def changes(self) -> list[Change]:
        if self._changes is None:
            self._changes = [
                Change(kind, id, before, after)
                for (kind, id), before in self._before.items()
                if (after := self._shelves[kind].get(id)) != before
            ]
        return self._changes

    def finish(self) -> State:
        """The new state, holding only what is still live."""
        state = State(self.id, last_entry=self.last_entry)
        state._shelves = dict(self._shelves)
        for kind in _CAN_LAPSE & self._copied:
            state._shelves[kind] = {k: v for k, v in self._shelves[kind].items() if v.live}
        return state

    def _note(self, kind: type[Record], id: int | str) -> None:
        self._changes = None
        self._before.setdefault((kind, id), self._shelves.get(kind, _EMPTY).get(id))
