"""How each kind of record maps to its SQL table: one column per field, of the same name."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from msgspec import inspect
from msgspec.structs import astuple

from bot.model import records
from bot.model.ledger import Entry, Trace
from bot.model.state import Change

V = TypeVar("V", bound=records.Value)
Row = Sequence[Any]


class Write(NamedTuple):
    """`sql` reads its rows through `select_rows`, so that any number of them is one statement.

    Within a transaction, lower ranks run first, so that a row follows the one it refers to.
    """

    rank: int
    sql: str
    rows: Sequence[Row]


def select_rows(width: int) -> str:
    """SQL that unpacks a `Write`'s rows, bound as JSON. Nested values come out as JSON text."""
    cells = ", ".join(f"json_extract(value, '$[{index}]')" for index in range(width))
    # Without the LIMIT, SQLite would write the whole row out as JSON again for each of its cells.
    return f"SELECT {cells} FROM (SELECT value FROM json_each(:rows) LIMIT -1 OFFSET 0) WHERE true"


class Layout(Generic[V]):
    def __init__(
        self,
        kind: type[V],
        table: str,
        scope: str | None,
        *,
        rank: int = 2,
        live: str = "1",
        dated: bool = False,
    ) -> None:
        """`scope` is the column that says whose row it is, and `live` mirrors `Record.live`.

        A `dated` row keeps the time of its first write, as controls name it by its number.
        """
        self.dated = dated
        self.table = table
        self.rank = rank
        self.live = live
        self.scoped = scope is not None
        self.owner = scope or "id"
        self.decode = msgspec.json.Decoder(kind, strict=False).decode

        fields = [f'"{name}"' for name in kind.__struct_fields__]
        self.columns = [scope, *fields] if scope else fields
        key = f"{scope}, id" if scope else "id"
        updates = ", ".join(f"{field} = excluded.{field}" for field in fields[1:])
        or_update = f"ON CONFLICT ({key}) DO UPDATE SET {updates}"
        self.upsert = f"{self.insert()} {or_update}"
        self.dated_upsert = f"{self.insert('numbered_at')} {or_update}" if dated else ""
        self.delete = f"DELETE FROM {table} WHERE ({key}) IN ({select_rows(1 + self.scoped)})"
        self.json = _json_object(kind, table)

    def insert(self, *extra: str) -> str:
        columns = [*self.columns, *extra]
        return f"INSERT INTO {self.table} ({', '.join(columns)}) {select_rows(len(columns))}"

    def row(self, owner: int, value: V) -> Row:
        return (owner, *astuple(value)) if self.scoped else astuple(value)

    def put(self, owner: int, values: Sequence[V]) -> Write:
        return Write(self.rank, self.upsert, [self.row(owner, value) for value in values])


def _json_object(kind: type[records.Value], table: str) -> str:
    """SQL that reads a row as the JSON of its record, so that one query can read many kinds."""
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    pairs = []
    for field in info.fields:
        types = field.type.types if isinstance(field.type, inspect.UnionType) else (field.type,)
        column = f'{table}."{field.name}"'
        if any(isinstance(each, inspect.StructType | inspect.VarTupleType) for each in types):
            column = f"json({column})"
        pairs.append(f"'{field.name}', {column}")
    return f"json_object({', '.join(pairs)})"


LAYOUTS: dict[type[records.Record], Layout[Any]] = {
    records.Server: Layout(records.Server, "servers", None, rank=0),
    records.Character: Layout(records.Character, "characters", "server_id", dated=True),
    records.Link: Layout(records.Link, "links", "server_id"),
    records.Table: Layout(records.Table, "tables", None, rank=1),
    records.Pool: Layout(records.Pool, "pools", "table_id"),
    records.Seat: Layout(records.Seat, "seats", "table_id", dated=True),
    records.Npc: Layout(records.Npc, "npcs", "table_id", dated=True),
    records.Attack: Layout(records.Attack, "attacks", "table_id"),
    records.Session: Layout(records.Session, "sessions", "table_id", live="ended = 0"),
    records.Battle: Layout(records.Battle, "battles", "table_id", live="ended = 0", dated=True),
    records.Combatant: Layout(records.Combatant, "combatants", "table_id"),
    records.Claim: Layout(records.Claim, "claims", "table_id", live="status = 'open'", dated=True),
    records.Roll: Layout(records.Roll, "rolls", "table_id", live="closed IS NULL", dated=True),
    records.Nickname: Layout(records.Nickname, "nicknames", "table_id"),
    records.Check: Layout(records.Check, "checks", "table_id", live="closed = 0", dated=True),
    records.Monster: Layout(records.Monster, "monsters", "table_id", dated=True),
    records.Health: Layout(records.Health, "health", "table_id", live="gone = 0"),
    records.JoinRequest: Layout(records.JoinRequest, "join_requests", "table_id"),
    records.Nudge: Layout(records.Nudge, "nudges", "table_id"),
    records.Effect: Layout(records.Effect, "effects", "table_id", live="ended = 0"),
    records.KnownEffect: Layout(records.KnownEffect, "known_effects", "table_id"),
}
LEDGER = Layout(Entry, "ledger", "table_id")
_APPEND = LEDGER.insert("interaction_id", "trace")
_PLACE_CARD = (
    f"WITH placed (table_id, id, card) AS ({select_rows(3)}) UPDATE rolls SET card = placed.card "
    "FROM placed WHERE rolls.table_id = placed.table_id AND rolls.id = placed.id"
)


def store_change(owner: int, change: Change, at: int) -> Write:
    layout = LAYOUTS[change.kind]
    if change.after is not None and layout.dated:
        return Write(layout.rank, layout.dated_upsert, [(*layout.row(owner, change.after), at)])
    if change.after is not None:
        return Write(layout.rank, layout.upsert, [layout.row(owner, change.after)])
    return Write(
        layout.rank, layout.delete, [(owner, change.id) if layout.scoped else (change.id,)]
    )


def place_card(table_id: int, roll_id: int, card: records.Card) -> Write:
    """It ranks first, so that a later change to the roll in the same batch has the last word."""
    return Write(-1, _PLACE_CARD, [(table_id, roll_id, card)])


def append_entry(table_id: int, entry: Entry, interaction_id: int | None, trace: Trace) -> Write:
    return Write(LEDGER.rank, _APPEND, [(*LEDGER.row(table_id, entry), interaction_id, trace)])
