"""A server's or a table's records as one value, and a draft of changes to it."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from itertools import count
from operator import is_not
from typing import Any, NamedTuple, TypeVar, cast
from weakref import ref

from bot.model.closed_rolls import ClosedRolls
from bot.model.records import (
    TABLE_KINDS,
    Character,
    Monster,
    Npc,
    Record,
    Roll,
    Seat,
    Server,
    Table,
)

R = TypeVar("R", bound=Record)
T = TypeVar("T")

_HANDFUL = 8
_REVISIONS = count()


class _Shelf(dict[int | str, Any]):
    """The records of one kind, and what has been worked out from them."""

    __slots__ = ("__weakref__", "derived")

    def __init__(self, records: Mapping[int | str, Any]) -> None:
        super().__init__(records)
        self.derived: dict[Callable[..., Any], list[tuple[tuple[Any, ...], Any]]] | None = None


Shelves = dict[type[Record], _Shelf]

_EMPTY = _Shelf({})
_NONE_CLOSED = ClosedRolls()
# These and the house rules say who is who.
_OF_THE_CAST = frozenset({Server, Character, Seat, Npc, Monster})
_CAN_LAPSE = frozenset(kind for kind in TABLE_KINDS if kind.live is not Record.live)


class Cast(dict[Hashable, Any]):
    """What has been worked out about who is who. States share one until that changes."""

    __slots__ = ("server",)

    def __init__(self) -> None:
        # The server's own, as it was when these were worked out.
        self.server: Cast | None = None


class Change(NamedTuple):
    """One record before and after. None means that it did not, or does not, exist."""

    kind: type[Record]
    id: int | str
    before: Record | None
    after: Record | None


class State:
    """Never changed once made, so readers need no lock."""

    __slots__ = ("_shelves", "cast", "closed_rolls", "id", "last_entry", "revision", "table")

    def __init__(self, id: int, records: Iterable[Record] = (), last_entry: int = 0) -> None:
        self.id = id
        self.last_entry = last_entry
        self.cast = Cast()
        self.closed_rolls = _NONE_CLOSED
        # It rises whenever anything but a roll changes.
        self.revision = next(_REVISIONS)
        self._shelves: Shelves = {}
        for record in records:
            if (kind := type(record)) not in self._shelves:
                self._shelves[kind] = _Shelf({})
            self._shelves[kind][record.id] = record
        self.table = self.find(Table, id)

    def by_id(self, kind: type[R]) -> Mapping[int | str, R]:
        return self._lend(kind)

    def all(self, kind: type[R]) -> Collection[R]:
        return self._lend(kind).values()

    def count(self, kind: type[Record]) -> int:
        return len(self._shelves.get(kind, _EMPTY))

    @property
    def size(self) -> int:
        return sum(map(len, self._shelves.values()))

    def find(self, kind: type[R], id: int | str) -> R | None:
        return self._shelves.get(kind, _EMPTY).get(id)

    def derived(self, kind: type[R], build: Callable[..., T], *also: Mapping[Any, Any]) -> T:
        """`build(self.by_id(kind), *also)`, kept until those change. `also` are from `by_id`."""
        shelf = self._lend(kind)
        if not shelf:
            return build(shelf, *also)
        if shelf.derived is None:
            shelf.derived = {}
        kept = shelf.derived.get(build, [])
        for others, value in kept:
            if not also or all(was() is now for was, now in zip(others, also, strict=True)):
                return cast(T, value)
        built = build(shelf, *also)
        # Two, since cards compare the game before an action with the game after it. They are
        # weak, or each table would keep its own old copy of the server's characters.
        shelf.derived[build] = [(tuple(map(ref, also)), built), *kept[:1]]
        return built

    def indexed(self, kind: type[R], build: Callable[..., T], *also: Mapping[Any, Any]) -> T:
        """As `derived`, for a search index. That of a handful is cheaper to build than to keep."""
        if self.count(kind) <= _HANDFUL:
            return build(self._lend(kind), *also)
        return self.derived(kind, build, *also)

    @property
    def settled(self) -> "State":
        """What is live of it, as a value that never changes."""
        return self

    def __iter__(self) -> Iterator[Record]:
        return (record for kind in list(self._shelves) for record in self.all(kind))

    def _lend(self, kind: type[Record]) -> _Shelf:
        return self._shelves.get(kind, _EMPTY)


class Draft(State):
    """A state being changed. A shelf is copied on write, so whoever holds it sees no change."""

    __slots__ = (
        "_before",
        "_changes",
        "_copied",
        "_finished",
        "_indexes",
        "_unshared",
        "loaded_actions",
        "original",
    )

    def __init__(self, state: State) -> None:
        self.id = state.id
        self.last_entry = state.last_entry
        self.original = state
        self.table = state.table
        self.cast = state.cast
        self.closed_rolls = state.closed_rolls
        self.revision = next(_REVISIONS)
        # Those of which it holds every line, open or closed.
        self.loaded_actions: set[int] = set()
        self._finished: State | None = state
        self._shelves = dict(state._shelves)
        self._before: dict[tuple[type[Record], int | str], Record | None] = {}
        self._changes: list[Change] | None = []
        self._copied: set[type[Record]] = set()
        # Copies that nobody has been lent yet, so that a run of writes copies only once.
        self._unshared: set[type[Record]] = set()
        self._indexes: dict[Callable[..., Any], tuple[tuple[object, ...], Any]] = {}

    def indexed(self, kind: type[R], build: Callable[..., T], *also: Mapping[Any, Any]) -> T:
        """Even that of a handful is kept for as long as the draft, which may look up many names."""
        sources = (self._lend(kind), *also)
        kept = self._indexes.get(build)
        if kept is None or any(map(is_not, kept[0], sources)):
            kept = self._indexes[build] = sources, super().indexed(kind, build, *also)
        return cast(T, kept[1])

    def put(self, record: R) -> R:
        self._note(type(record), record.id)
        return self.adopt(record)

    def adopt(self, record: R) -> R:
        """Take in a record that is stored already, without counting that as a change."""
        self._writable(type(record))[record.id] = record
        if isinstance(record, Table):
            self._follow_table()
        return record

    def remove(self, record: Record) -> None:
        self._note(type(record), record.id)
        self._writable(type(record)).pop(record.id, None)
        if isinstance(record, Table):
            self._follow_table()

    def has_touched(self, kind: type[Record], id: int | str) -> bool:
        """If so, what is stored is out of date, and may be of a record that has been removed."""
        return (kind, id) in self._before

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
        state = self._finished = State(self.id, last_entry=self.last_entry)
        state._shelves, state.table, state.cast = dict(self._shelves), self.table, self.cast
        state.closed_rolls = self._closed_rolls_now() if Roll in self._copied else self.closed_rolls
        self._unshared.clear()
        for kind in _CAN_LAPSE & self._copied:
            state._shelves[kind] = _Shelf({k: v for k, v in self._shelves[kind].items() if v.live})
        return state

    @property
    def settled(self) -> State:
        return self._finished or self.finish()

    def _follow_table(self) -> None:
        before, self.table = self.table, self.find(Table, self.id)
        if not (before and self.table and before.rules is self.table.rules):
            self.cast = Cast()

    def _closed_rolls_now(self) -> ClosedRolls:
        rolls = self._shelves[Roll]
        untouched = (
            roll
            for id, roll in self.closed_rolls.by_id.items()
            if id not in rolls and not self.has_touched(Roll, id)
        )
        return self.closed_rolls.after(untouched, rolls.values(), self.loaded_actions)

    def _lend(self, kind: type[Record]) -> _Shelf:
        self._unshared.discard(kind)
        return self._shelves.get(kind, _EMPTY)

    def _writable(self, kind: type[Record]) -> _Shelf:
        if kind is not Roll:
            self.revision = next(_REVISIONS)
        if kind in _OF_THE_CAST:
            self.cast = Cast()
        if kind not in self._unshared:
            self._shelves[kind] = _Shelf(self._shelves.get(kind, _EMPTY))
            self._unshared.add(kind)
            self._copied.add(kind)
        return self._shelves[kind]

    def _note(self, kind: type[Record], id: int | str) -> None:
        self._changes = self._finished = None
        self._before.setdefault((kind, id), self._shelves.get(kind, _EMPTY).get(id))
