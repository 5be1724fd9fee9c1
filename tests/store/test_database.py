"""Opening the database: what is set up, and what is refused without harm."""

import asyncio
import errno
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bot.store.database import Database
from bot.store.errors import StorageError, explain
from bot.store.identity import latest_version
from bot.store.lock import is_held, lock_path
from tests.support.sql import run_script


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new folder #1 %20 é" / "game.db"


@pytest.fixture
async def database(path):
    opened = await Database.open(path)
    yield opened
    await opened.close()


async def one(connection, sql):
    ((value,),) = await connection.execute_fetchall(sql)
    return value


async def assert_refused_unharmed(path, message):
    before = path.read_bytes()
    with pytest.raises(StorageError, match=message) as refusal:
        await Database.open(path)
    assert str(path) in str(refusal.value)
    assert path.name not in refusal.value.cause
    assert path.read_bytes() == before
    assert not is_held(path)


@pytest.mark.parametrize(
    ("pragma", "value"),
    [
        ("journal_mode", "wal"),
        ("synchronous", 2),
        ("foreign_keys", 1),
        ("secure_delete", 1),
        ("user_version", latest_version()),
    ],
)
async def test_a_first_start_creates_a_durable_database(database, pragma, value):
    assert await one(database.writer, f"PRAGMA {pragma}") == value


async def test_the_reader_sees_commits_and_cannot_write(database):
    await database.writer.execute("BEGIN IMMEDIATE")
    await database.writer.execute("INSERT INTO servers (id) VALUES (1)")
    assert await one(database.reader, "SELECT count(*) FROM servers") == 0
    await database.writer.execute("COMMIT")
    assert await one(database.reader, "SELECT count(*) FROM servers") == 1
    with pytest.raises(sqlite3.OperationalError, match="readonly"):
        await database.reader.execute("DELETE FROM servers")


async def test_a_snapshot_ignores_later_commits_and_does_not_block_them(database):
    async with database.snapshot() as snapshot:
        await database.writer.execute("INSERT INTO servers (id) VALUES (1)")
        assert await one(snapshot, "SELECT count(*) FROM servers") == 0
    async with database.snapshot() as snapshot:
        assert await one(snapshot, "SELECT count(*) FROM servers") == 1


async def test_closing_twice_leaves_one_whole_file(database, path):
    await database.writer.execute("INSERT INTO servers (id) VALUES (1)")
    await one(database.reader, "SELECT count(*) FROM servers")
    await asyncio.gather(database.close(), database.close())
    await database.close()
    assert {file.name for file in path.parent.iterdir()} == {"game.db", "game.db.lock"}


async def test_a_second_bot_is_refused_until_the_first_closes(database, path):
    with pytest.raises(StorageError, match="already running"):
        await Database.open(path)
    assert is_held(path)
    await database.close()
    await (await Database.open(path)).close()


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
async def test_a_second_bot_is_refused_through_a_link(database, path, tmp_path):
    link = tmp_path / "link.db"
    link.symlink_to(path)
    with pytest.raises(StorageError, match="already running"):
        await Database.open(link)


async def test_the_lock_dies_with_its_process(path):
    hold = (
        "import pathlib, sys; from bot.store.lock import exclusive\n"
        "with exclusive(pathlib.Path(sys.argv[1])): print('held', flush=True); input()"
    )
    command = [sys.executable, "-c", hold, str(path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline().strip() == b"held"
        with pytest.raises(StorageError, match="already running"):
            await Database.open(path)
        holder.kill()
    await (await Database.open(path)).close()


async def test_the_lock_is_the_one_that_earlier_releases_take(database, path):
    fcntl = pytest.importorskip("fcntl")
    with lock_path(path).open("rb") as file:
        with pytest.raises(BlockingIOError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        await database.close()
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        with pytest.raises(StorageError, match="already running"):
            await Database.open(path)


async def test_a_cancelled_open_lets_go(path):
    opening = asyncio.create_task(Database.open(path))
    await asyncio.sleep(0)
    assert is_held(path)
    opening.cancel()
    with pytest.raises(asyncio.CancelledError):
        await opening
    assert not is_held(path)


async def test_a_newer_database_is_refused(database, path):
    await database.close()
    run_script(path, f"PRAGMA user_version = {latest_version() + 1}")
    await assert_refused_unharmed(path, "newer Storyfate")


@pytest.mark.parametrize("version", [0, 1])
async def test_another_programs_database_is_refused(tmp_path, version):
    path = tmp_path / "recipes.db"
    run_script(path, f"CREATE TABLE recipes (name); PRAGMA user_version = {version}")
    await assert_refused_unharmed(path, "another program")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"Not a database at all. " * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data[:100] + b"\xff" * (len(data) - 100),
    ],
    ids=["text", "truncated", "overwritten"],
)
async def test_a_corrupt_database_is_refused(database, path, spoil):
    await database.close()
    path.write_bytes(spoil(path.read_bytes()))
    await assert_refused_unharmed(path, "corrupt.*storyfate restore")


async def test_a_read_only_database_is_refused(database, path):
    await database.close()
    # Root ignores permissions, but SQLite obeys the header's write version whoever runs it.
    data = bytearray(path.read_bytes())
    data[18] = 3
    path.write_bytes(data)
    await assert_refused_unharmed(path, "read-only")


async def test_a_write_protected_file_works_again_once_put_right(database, path, monkeypatch):
    await database.close()
    # Answers as the system would for any user but root.
    monkeypatch.setattr(os, "access", lambda file, _: file.exists() and file.stat().st_mode & 0o200)
    path.chmod(0o444)
    await assert_refused_unharmed(path, "read-only")
    assert {file.name for file in path.parent.iterdir()} == {"game.db", "game.db.lock"}
    path.chmod(0o644)
    await (await Database.open(path)).close()


async def test_a_database_locked_by_another_program_is_refused(database, path, monkeypatch):
    await database.close()
    monkeypatch.setattr("bot.store.admin.migrate.BUSY_SECONDS", 0)
    with closing(sqlite3.connect(path)) as browser:
        browser.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageError, match="locked by another program"):
            await Database.open(path)


async def test_a_path_that_cannot_be_a_file_is_refused(tmp_path):
    with pytest.raises(StorageError, match="is a folder"):
        await Database.open(tmp_path)
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match="Cannot open"):
        await Database.open(tmp_path / "file" / "game.db")


async def test_a_full_database_is_explained(database, path):
    await database.writer.execute_fetchall("PRAGMA max_page_count = 1")
    with pytest.raises(sqlite3.Error) as failure:
        await database.writer.execute("INSERT INTO host VALUES ('big', zeroblob(1000000))")
    assert explain(failure.value, path).cause == "its disk is full"


@pytest.mark.parametrize(
    ("number", "words"),
    [
        (errno.ENOSPC, "is full"),
        (errno.EACCES, "read-only"),
        (errno.EROFS, "read-only"),
        (errno.EIO, "I/O error"),
        (errno.ENOTDIR, "Cannot open"),
    ],
)
def test_system_errors_are_explained(path, number, words):
    assert words in str(explain(OSError(number, "detail"), path))


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted there")
async def test_ping_notices_a_deleted_file(database, path):
    await database.ping()
    path.unlink()
    with pytest.raises(StorageError, match="Cannot open"):
        await database.ping()
