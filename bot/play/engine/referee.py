"""Runs use cases: takes the locks, hands over a turn, and commits what it changed."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, nullcontext
from dataclasses import dataclass, replace
from functools import partial, wraps
from typing import Concatenate, Generic, Literal, ParamSpec, TypeVar

from bot.model.errors import Refusal
from bot.model.records import Link, Table
from bot.model.state import Draft, State
from bot.play.engine import aftermath, attendance
from bot.play.engine.caller import Caller
from bot.play.engine.turn import Turn
from bot.rules import tables
from bot.rules.notation import Roller
from bot.store.errors import StorageError
from bot.store.layouts import Write, append_entry, store_change
from bot.store.store import Store
from bot.words.vocabulary import reworded

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
Scope = Literal["query", "table", "server"]
UseCase = Callable[Concatenate[Turn, P], Awaitable[T]]

# A question whose topic begins so has its answer kept on a sheet, which tables share.
KEPT_ON_A_SHEET = "sheet:"
_NO_TABLE = State(0)
_FREE = nullcontext()
# Some milliseconds' work.
_WRITES_AT_ONCE = 500
# After a pause of 0, a task would run again before anything that had arrived meanwhile.
_PAUSE_SECONDS = 0.001


@dataclass(frozen=True, slots=True)
class Request(Generic[T_co]):
    """A use case with its arguments, ready to be run for a caller."""

    name: str
    scope: Scope
    run: Callable[[Turn], Awaitable[T_co]]


def _requester(scope: Scope, use_case: UseCase[P, T]) -> Callable[P, Request[T]]:
    @wraps(use_case)
    def request(*args: P.args, **kwargs: P.kwargs) -> Request[T]:
        return Request(use_case.__name__, scope, lambda turn: use_case(turn, *args, **kwargs))

    return request


def query(use_case: UseCase[P, T]) -> Callable[P, Request[T]]:
    """Only reads, and so waits for no lock."""
    return _requester("query", use_case)


def action(use_case: UseCase[P, T]) -> Callable[P, Request[T]]:
    """Changes one table, under that table's lock."""
    return _requester("table", use_case)


def server_action(use_case: UseCase[P, T]) -> Callable[P, Request[T]]:
    """Also changes what tables share, such as characters, under the server's lock too."""
    return _requester("server", use_case)


@query
async def nothing(turn: Turn) -> None:
    """For a reply that only asks a question."""


class Referee:
    def __init__(self, store: Store, roller: Roller) -> None:
        self.store = store
        self._roller = roller

    async def run(self, caller: Caller, request: Request[T]) -> tuple[Turn, T]:
        """The finished turn and the result. When this returns, any change is on the disk."""
        is_kept = any(topic.startswith(KEPT_ON_A_SHEET) for topic in caller.answers)
        if is_kept and request.scope == "table":
            request = replace(request, scope="server")
        if request.scope != "server":
            return await self._run_at_table(caller, request, None)
        async with self.store.servers.lock(caller.server_id):
            try:
                async with AsyncExitStack() as visit_locks:
                    turn, result = await self._run_at_table(caller, request, visit_locks)
            except Exception:
                await self._settle(caller.server_id)
                raise
            fault = await self._settle(caller.server_id)
        if fault and any(each.bulk_writes for each in (turn, *turn.visits)):
            raise Refusal(
                "That is saved, but the bot could not finish it, because {fault}. It finishes when "
                "the table is next used, or the bot restarts. Tell the bot's host.",
                fault=fault,
            )
        return turn, result

    async def _settle(self, server_id: int) -> str | None:
        """Finish or clear away the server's work in slices. Returns what stopped that, if any."""
        try:
            await self.store.backlog.settle(server_id)
        except Exception as error:
            log.error("Work on server %s is left for later: %s", server_id, error)
            return error.cause if isinstance(error, StorageError) else "a write failed"
        return None

    async def _run_at_table(
        self, caller: Caller, request: Request[T], visit_locks: AsyncExitStack | None
    ) -> tuple[Turn, T]:
        store = self.store
        table_id = caller.table_id or table_at(
            await store.servers.get(caller.server_id), caller.places
        )
        async with store.tables.lock(table_id) if table_id and request.scope != "query" else _FREE:
            state = await store.tables.get(table_id) if table_id else _NO_TABLE
            # Read after the table, so that it knows every character who is seated there.
            server = await store.servers.get(caller.server_id)
            table = state.find(Table, state.id)
            if table_id and (table is None or table.server_id != caller.server_id):
                raise Refusal("That table has been deleted. A GM opens one with /session start.")

            turn = Turn(store, self._roller, caller, Draft(server), Draft(state), visit_locks)
            turn.begin()
            if table and table.last_roll < table.roll_floor and request.scope != "query":
                serial = max(table.last_serial, table.roll_floor)
                turn.change(table, last_roll=table.roll_floor, last_serial=serial)
            try:
                result = await request.run(turn)
            except Refusal as refusal:
                in_its_words = partial(reworded, system=turn.rules.system)
                refusal.message = refusal.message.reworded(in_its_words)
                raise
            if request.scope != "query":
                await aftermath.follow(turn)
                attendance.follow(turn)
                await self._commit(turn, with_server=request.scope == "server")
        return turn, result

    async def _commit(self, turn: Turn, *, with_server: bool) -> None:
        writes = self._writes(turn.server, turn.caller)
        interaction_id = turn.caller.interaction_id or None
        turns = [each for each in (turn, *turn.visits) if each.state.id]
        paused_at = 0
        for each in turns:
            if len(writes) + len(each.state.changes()) - paused_at > _WRITES_AT_ONCE:
                paused_at = len(writes)
                await asyncio.sleep(_PAUSE_SECONDS)
            writes += self._writes(each.state, turn.caller)
            writes += each.bulk_writes
            last = [(each.entry, each.trace())] if each.entry is not None else []
            for entry, trace in (*each.earlier_entries, *last):
                writes.append(append_entry(each.state.id, entry, interaction_id, trace))
                interaction_id = None
        if writes:
            server = turn.server if with_server else None
            await self.store.commit(writes, server, [each.state for each in turns])
            turn.saved = True
            for each in turns:
                if each.entry:
                    self.store.recent_turns.note_entry(each.state.id, each.entry)
                if each.bulk_writes:
                    self.store.recent_turns.forget([each.state.id])
                    # Loading it again waits for whatever those writes have made due.
                    self.store.tables.drop(each.state.id)

    def _writes(self, draft: Draft, caller: Caller) -> list[Write]:
        """A deleted table is only put out of reach here, as its history may be long."""
        return [
            self.store.backlog.delete_table(caller.server_id, draft.id)
            if change.kind is Table and change.after is None
            else store_change(draft.id, change, caller.at)
            for change in draft.changes()
        ]


def table_at(server: State, places: tuple[int, ...]) -> int | None:
    return tables.nearest_table(places, server.by_id(Link))
