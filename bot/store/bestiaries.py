"""GMs' bestiaries. None is cached, and no die depends on one."""

import json
from collections.abc import Collection, Sequence

from bot.model.bestiary import BestiaryName, Keeper
from bot.store.layouts import Write, select_rows
from bot.store.store import Store

_RANK = 2
_OWN = "server_id = ? AND keeper = ?"
_NAMES = f"SELECT words, system, name FROM bestiaries INDEXED BY bestiary_names WHERE {_OWN}"
_KEEP = (
    f"INSERT INTO bestiaries (server_id, keeper, words, system, name, creature) {select_rows(6)} "
    "ON CONFLICT (server_id, keeper, words, system) DO UPDATE SET name = excluded.name, "
    "creature = excluded.creature WHERE creature != excluded.creature"
)
_REMOVE = f"DELETE FROM bestiaries WHERE (server_id, keeper, words, system) IN ({select_rows(4)})"
_REMOVED_AT_ONCE = 100


async def keep(store: Store, keeper: Keeper, creatures: Sequence[tuple[BestiaryName, str]]) -> None:
    """Each comes with its JSON."""
    rows = [(*keeper, *listed, text) for listed, text in creatures]
    await store.writer.commit([Write(_RANK, _KEEP, rows)])


async def remove(store: Store, keeper: Keeper, listed: Sequence[BestiaryName]) -> None:
    """In short transactions, between which other servers commit."""
    for at in range(0, len(listed), _REMOVED_AT_ONCE):
        rows = [(*keeper, each.words, each.system) for each in listed[at : at + _REMOVED_AT_ONCE]]
        await store.writer.commit([Write(_RANK, _REMOVE, rows)])


async def count(store: Store, keeper: Keeper) -> int:
    return int((await store.read(f"SELECT count(*) FROM bestiaries WHERE {_OWN}", keeper))[0][0])


async def listed(
    store: Store, keeper: Keeper, start: int = 0, most: int = -1
) -> list[BestiaryName]:
    return await _names(store, keeper, "ORDER BY words, system LIMIT ? OFFSET ?", most, start)


async def called(store: Store, keeper: Keeper, words: Collection[str]) -> list[BestiaryName]:
    among = "AND words IN (SELECT value FROM json_each(?))"
    return await _names(store, keeper, among, json.dumps(list(words)))


async def with_words(store: Store, keeper: Keeper, words: str, most: int) -> list[BestiaryName]:
    """Those in which each of these words begins one. Whole names and beginnings come first."""
    needles = [f" {each}" for each in dict.fromkeys(words.split())]
    tests = "AND instr(' ' || words, ?) " * len(needles)
    order = "ORDER BY instr(words, ?) != 1, words, system LIMIT ?"
    return await _names(store, keeper, tests + order, *needles, words, most)


async def creature(store: Store, keeper: Keeper, one: BestiaryName) -> str | None:
    sql = f"SELECT creature FROM bestiaries WHERE {_OWN} AND words = ? AND system = ?"
    return next((row[0] for row in await store.read(sql, (*keeper, one.words, one.system))), None)


async def creatures(store: Store, keeper: Keeper) -> list[str]:
    sql = f"SELECT creature FROM bestiaries WHERE {_OWN} ORDER BY words, system"
    return [row[0] for row in await store.database.read_apart(sql, keeper)]


async def _names(store: Store, keeper: Keeper, rest: str, *values: object) -> list[BestiaryName]:
    return [BestiaryName(*row) for row in await store.read(f"{_NAMES} {rest}", (*keeper, *values))]
