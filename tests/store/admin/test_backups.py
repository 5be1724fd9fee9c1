"""Backing up, rotating and restoring."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.store.admin.backups import back_up, back_up_daily, backup_folder, restore
from bot.store.admin.migrate import migrate
from bot.store.database import Database
from bot.store.errors import StorageError

DAY = date(2030, 1, 25)


def run(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def servers(path):
    return [server for (server,) in run(path, "SELECT id FROM servers")]


def names(folder):
    return sorted(file.name for file in folder.iterdir())


def spoil_last_page(path):
    path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096)


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "game.db"
    migrate(path)
    run(path, "INSERT INTO servers (id) VALUES (1)")
    return path


@pytest.fixture
def backup(path, tmp_path):
    """Holds server 1, while the database has gone on to hold 2 as well."""
    backup = back_up(path, tmp_path / "saved" / "copy.db")
    run(path, "INSERT INTO servers (id) VALUES (2)")
    return backup


@pytest.fixture
async def live(path):
    database = await Database.open(path)
    yield database
    await database.close()


async def test_a_live_backup_is_one_file_holding_exactly_what_was_committed(live, tmp_path):
    await live.writer.execute("INSERT INTO servers (id) VALUES (2)")
    await live.writer.execute("BEGIN IMMEDIATE")
    await live.writer.execute("INSERT INTO servers (id) VALUES (3)")
    copy = back_up(live.path, tmp_path / "saved" / "copy.db")
    assert names(copy.parent) == ["copy.db"]
    assert servers(copy) == [1, 2]


async def test_a_backup_holds_no_erased_text(live, tmp_path):
    await live.writer.execute("INSERT INTO host VALUES ('note', ?)", ("xyzzy " * 10_000,))
    await live.writer.execute("DELETE FROM host")
    assert b"xyzzy" not in back_up(live.path, tmp_path / "copy.db").read_bytes()


def test_a_folder_gets_a_dated_file(path, tmp_path):
    copy = back_up(path, tmp_path)
    assert copy.match("game-????-??-??-??????.db")
    assert servers(copy) == [1]


def test_an_earlier_backup_is_replaced(path, backup):
    back_up(path, backup)
    assert servers(backup) == [1, 2]


@pytest.mark.parametrize("name", ["game.db", "a/../game.db", "game.db-wal", "game.db.lock"])
def test_a_backup_never_overwrites_the_live_database(path, name):
    with pytest.raises(StorageError, match="live database"):
        back_up(path, path.parent / name)


def test_a_backup_overwrites_no_other_file(path, tmp_path):
    notes, other_bot = tmp_path / "notes.txt", tmp_path / "other.db"
    notes.write_text("Campaign notes")
    migrate(other_bot)
    for file in (notes, other_bot):
        before = file.read_bytes()
        with pytest.raises(StorageError, match="not a Storyfate backup"):
            back_up(path, file)
        assert file.read_bytes() == before


def test_a_missing_database_is_not_backed_up_as_an_empty_one(tmp_path):
    with pytest.raises(StorageError, match="no database"):
        back_up(tmp_path / "typo.db", tmp_path / "copy.db")
    assert names(tmp_path) == []


def test_a_backup_that_would_not_fit_is_not_begun(path, backup, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=100))
    with pytest.raises(StorageError, match="is full"):
        back_up(path, backup)
    assert servers(backup) == [1]


def test_an_interrupted_backup_leaves_no_half_file(path, backup, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("os.fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        back_up(path, backup)
    assert names(backup.parent) == ["copy.db"]
    assert servers(backup) == [1]


def test_daily_backups_are_one_a_day_and_the_last_fourteen(path):
    folder = backup_folder(path)
    back_up(path, folder / "daily-by-hand.db")
    (folder / ".daily-2030-01-01.db.x.partial").write_text("Left by a kill.")
    days = [DAY + timedelta(days=n) for n in range(16)]
    for day in days:
        assert back_up_daily(path, day)
        assert back_up_daily(path, day) is None
    assert names(folder) == [*(f"daily-{day}.db" for day in days[2:]), "daily-by-hand.db"]


def test_a_damaged_database_pushes_out_no_good_backup(path):
    for n in range(14):
        back_up_daily(path, DAY + timedelta(days=n))
    before = names(backup_folder(path))
    spoil_last_page(path)
    with pytest.raises(StorageError, match="corrupt"):
        back_up_daily(path, DAY + timedelta(days=14))
    assert names(backup_folder(path)) == before


async def test_restore_keeps_the_file_it_replaces_and_can_be_reversed(path, backup):
    kept = restore(path, backup)
    assert (servers(path), servers(kept), servers(backup)) == ([1], [1, 2], [1])
    assert restore(path, kept) != kept
    database = await Database.open(path)
    await database.close()
    assert servers(path) == [1, 2]


async def test_restore_keeps_the_wal_of_a_killed_bot(backup, live, tmp_path):
    await live.writer.execute("INSERT INTO servers (id) VALUES (3)")
    killed = tmp_path / "killed.db"
    for suffix in ("", "-wal"):
        shutil.copy(f"{live.path}{suffix}", f"{killed}{suffix}")
    kept = restore(killed, backup)
    assert not Path(f"{killed}-wal").exists()
    assert (servers(killed), servers(kept)) == ([1], [1, 2, 3])


def test_restore_replaces_a_corrupt_file(path, backup):
    path.write_bytes(b"ruined")
    assert restore(path, backup).read_bytes() == b"ruined"
    assert servers(path) == [1]


def test_restore_works_on_a_new_machine(backup, tmp_path):
    path = tmp_path / "new" / "game.db"
    assert restore(path, backup) is None
    assert servers(path) == [1]


async def test_restore_is_refused_while_a_bot_runs(backup, live):
    with pytest.raises(StorageError, match="Stop it first"):
        restore(live.path, backup)
    assert servers(live.path) == [1, 2]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (Path.unlink, "no database"),
        (lambda file: file.write_bytes(b""), "is empty"),
        (lambda file: file.write_text('{"format": 1}' * 50), "not a database"),
        (lambda file: file.write_bytes(file.read_bytes()[:8192]), "corrupt"),
        (spoil_last_page, "corrupt"),
        (lambda file: run(file, "PRAGMA user_version = 999"), "newer"),
        (lambda file: run(file, "PRAGMA application_id = 0"), "another program"),
    ],
)
def test_a_bad_backup_is_not_restored(path, backup, spoil, message):
    spoil(backup)
    with pytest.raises(StorageError, match=message) as refusal:
        restore(path, backup)
    assert backup.name in str(refusal.value)
    assert names(path.parent) == ["game.db", "game.db.lock", "saved"]
    assert servers(path) == [1, 2]
