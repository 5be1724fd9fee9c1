"""The public messages that are not cards. No die depends on one."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from bot.model.records import Notice
from bot.store.layouts import Layout, Write, select_rows
from bot.store.store import Store

Subject = Literal["entry", "roll", "battle"]

_NOTICES = Layout(Notice, "posts", "table_id")
# Its table may have been deleted since the message was sent.
_KEEP = (
    f"WITH sent ({', '.join(_NOTICES.columns)}) AS ({select_rows(len(_NOTICES.columns))}) "
    f"REPLACE INTO posts ({', '.join(_NOTICES.columns)}) "
    "SELECT * FROM sent WHERE table_id IN (SELECT id FROM tables)"
)


async def keep(store: Store, notices: Sequence[tuple[int, Notice]]) -> None:
    """Each notice comes with its table's id."""
    rows = [_NOTICES.row(*each) for each in notices]
    await _commit(store, Write(_NOTICES.rank, _KEEP, rows), notices)


async def forget(store: Store, table_id: int, notice: Notice) -> None:
    write = Write(_NOTICES.rank, _NOTICES.delete, [(table_id, notice.id)])
    await _commit(store, write, [(table_id, replace(notice, retired=True))])


async def _commit(store: Store, write: Write, notices: Sequence[tuple[int, Notice]]) -> None:
    try:
        await store.writer.commit([write])
    except BaseException:
        store.recent_turns.forget(table_id for table_id, _ in notices)
        raise
    for table_id, notice in notices:
        if notice.battle:
            store.recent_turns.of(table_id).follow(notice)


async def find(store: Store, table_id: int, message: int) -> Notice | None:
    sql = f"SELECT {_NOTICES.json} FROM posts WHERE table_id = ? AND id = ?"
    return next(
        (_NOTICES.decode(row[0]) for row in await store.read(sql, (table_id, message))), None
    )


async def about(
    store: Store, table_id: int, subject: Subject, id: int, *, retired: bool, most: int
) -> list[Notice]:
    """Newest first."""
    if subject != "battle" or retired:
        return await _stored(store, table_id, subject, id, retired, most)
    known = store.recent_turns.of(table_id)
    if id in known.notices:
        return known.notices[id][:most]
    writes = known.writes
    found = await _stored(store, table_id, subject, id, retired, most)
    if known.writes == writes and len(found) < most:
        # Only one battle's, as a table has had any number of them.
        known.notices = {id: found}
    return found


async def _stored(
    store: Store, table_id: int, subject: Subject, id: int, retired: bool, most: int
) -> list[Notice]:
    sql = (
        f"SELECT {_NOTICES.json} FROM posts INDEXED BY posts_by_{subject} "
        f"WHERE table_id = ? AND {subject} = ? AND retired <= ? ORDER BY id DESC LIMIT ?"
    )
    return [_NOTICES.decode(row[0]) for row in await store.read(sql, (table_id, id, retired, most))]


async def live(store: Store, table_id: int, most: int) -> list[Notice]:
    """Those about an open roll or a running battle, newest first."""
    sql = (
        f"SELECT {_NOTICES.json} FROM posts WHERE table_id = ?1 AND NOT retired AND ("
        "roll IN (SELECT id FROM rolls WHERE table_id = ?1 AND closed IS NULL) OR "
        "battle IN (SELECT id FROM battles WHERE table_id = ?1 AND NOT ended)"
        ") ORDER BY id DESC LIMIT ?2"
    )
    return [_NOTICES.decode(row[0]) for row in await store.search(table_id, sql, (table_id, most))]
