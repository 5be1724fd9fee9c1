"""Recording changes so that they can be reversed, and telling when a later one is in the way."""

from collections.abc import Iterable
from itertools import compress
from operator import ne
from typing import Any

import msgspec
from msgspec.structs import asdict, astuple

from bot.model import keys
from bot.model.ledger import Edit, Entry, Trace
from bot.model.records import SERVER_KINDS, TABLE_KINDS, Health, Pool, Record, Server, Table
from bot.model.state import Change

KINDS = {kind.__name__: kind for kind in (*SERVER_KINDS, *TABLE_KINDS)}

# Bookkeeping that an undo leaves alone. Pools are reversed through movements instead.
_KEPT_FIELDS = frozenset({"card", "warned", "last_session", "last_roll", "last_serial"})
# Hit points are worked out afresh from what an undo leaves standing.
_KEPT_FIELDS |= {"body", "lost", "earlier", "blows", "temp", "earlier_temp"}
# So is whether an effect holds.
_KEPT_FIELDS |= {"holds", "breaks"}
# No undo brings back a consent, or a question that was put.
_KEPT_FIELDS |= {"standing", "entrusted", "played_near", "system_question"}
_KEPT_KINDS = (Pool, Server)
_SESSION_EDGES = ("session_start", "session_end")
_OPENED_BY = {"reveal": "secret", "reassign": "owner", "reopen": "closed"}


def edits_of(changes: Iterable[Change]) -> tuple[Edit, ...]:
    edits = []
    for kind, id, before, after in changes:
        if kind in _KEPT_KINDS or (kind in (Table, Health) and before is None):
            continue
        if before is None:
            edits.append(Edit(kind.__name__, id, None))
        elif after is None:
            edits.append(Edit(kind.__name__, id, asdict(before), removed=True))
        elif fields := _replaced(before, after):
            edits.append(Edit(kind.__name__, id, fields))
    return tuple(edits)


def _replaced(before: Record, after: Record) -> dict[str, Any]:
    differing = compress(before.__struct_fields__, map(ne, astuple(before), astuple(after)))
    return {name: getattr(before, name) for name in differing if name not in _KEPT_FIELDS}


def restored(edit: Edit, current: Record | None) -> Record | None:
    """The record as it was before the edit, keeping later changes to its other fields."""
    if edit.before is None:
        return None
    # Shallow, so that the parts that it shares with `current` need no copying or comparing.
    fields: dict[str, Any] = asdict(current) if current else {}
    return msgspec.convert(fields | edit.before, KINDS[edit.kind])


def depends_on(later: Entry, later_trace: Trace, entry: Entry, trace: Trace) -> bool:
    """Whether `later` would make no sense once `entry` is reversed."""
    if _follows_from(later, entry):
        return True
    if later.roll and later.roll in _brought_into_play(entry, trace):
        return True
    if not _retired_pools(later_trace).isdisjoint(move.pool for move in entry.movements):
        return True
    edits = {(edit.kind, edit.id): edit for edit in trace.edits}
    return any(need in edits for need in later_trace.needs) or any(
        _overlap(edit, other)
        for other in later_trace.edits
        if (edit := edits.get((other.kind, other.id)))
    )


def _follows_from(later: Entry, entry: Entry) -> bool:
    """Ties that leave no mark on a shared record."""
    if later.kind in _SESSION_EDGES:
        return not entry.traits.outlasts_sessions
    match entry.kind:
        case "session_start":
            return bool(later.session)
        case "session_end":
            # It was dealt no dice, since no session was running.
            return later.kind == "npc_add"
        case "check_close" if entry.facts and later.kind != "narrate":
            return any(line.roll == later.roll for line in entry.facts.lines)
    return False


def _brought_into_play(entry: Entry, trace: Trace) -> set[int | str]:
    """The rolls that an entry made public, gave an owner, reopened or made count again."""
    field = _OPENED_BY.get(entry.kind)
    return {
        edit.id
        for edit in trace.edits
        if edit.kind == "Roll"
        and edit.before
        and (field in edit.before or edit.before.get("counts") is False)
    }


def _retired_pools(trace: Trace) -> set[str]:
    """Those of a removed NPC or a swapped-out character, where a refund would be stranded."""
    pools = set()
    for edit in trace.edits:
        before = edit.before or {}
        if edit.kind == "Npc" and before.get("removed") is False:
            pools.add(keys.npc(int(edit.id)))
        elif edit.kind == "Seat" and before.get("dealt"):
            pools.add(keys.pc(int(edit.id)))
    return pools


def _overlap(first: Edit, second: Edit) -> bool:
    if first.before is None or second.before is None:
        return True
    return not first.before.keys().isdisjoint(second.before)
