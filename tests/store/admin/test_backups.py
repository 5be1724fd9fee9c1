"""Backing up, rotating and restoring."""

import os
import shutil
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.store.admin.ages import ClockReading
from bot.store.admin.backups import (
    back_up,
    back_up_before_upgrade,
    back_up_daily,
    backup_folder,
    restore,
)
from bot.store.admin.migrate import migrate
from bot.store.database import Database
from bot.store.errors import StorageError
from tests.support.sql import run_sql

DAY = date(2030, 1, 25)


def back_up_on(path, day):
    midnight = datetime.combine(day, time(), UTC)
    return back_up_daily(path, ClockReading(int(midnight.timestamp() * 1000)))


def servers(path):
    return [server for (server,) in run_sql(path, "SELECT id FROM servers")]


def names(folder):
    return sorted(file.name for file in folder.iterdir())


def spoil_last_page(path):
    path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096)


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "game.db"
    migrate(path)
    run_sql(path, "INSERT INTO servers (id) VALUES (1)")
    return path


@pytest.fixture
def backup(path, tmp_path):
    """Holds server 1, while the database has gone on to hold 2 as well."""
    backup = back_up(path, tmp_path / "saved" / "copy.db")
    run_sql(path, "INSERT INTO servers (id) VALUES (2)")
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
        assert back_up_on(path, day)
        assert back_up_on(path, day) is None
    assert names(folder) == [*(f"daily-{day}.db" for day in days[2:]), "daily-by-hand.db"]


def test_a_damaged_database_pushes_out_no_good_backup(path):
    for n in range(14):
        back_up_on(path, DAY + timedelta(days=n))
    before = names(backup_folder(path))
    spoil_last_page(path)
    with pytest.raises(StorageError, match="corrupt"):
        back_up_on(path, DAY + timedelta(days=14))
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
        (lambda file: run_sql(file, "PRAGMA user_version = 999"), "newer"),
        (lambda file: run_sql(file, "PRAGMA application_id = 0"), "another program"),
    ],
)
def test_a_bad_backup_is_not_restored(path, backup, spoil, message):
    spoil(backup)
    with pytest.raises(StorageError, match=message) as refusal:
        restore(path, backup)
    assert backup.name in str(refusal.value)
    assert names(path.parent) == ["game.db", "game.db.lock", "saved"]
    assert servers(path) == [1, 2]


def pass_days(path, days, first=DAY):
    for n in range(days):
        back_up_on(path, first + timedelta(days=n))


def holding(path, word):
    files = (file for file in path.parent.rglob("*") if file.is_file())
    return sorted(file.name for file in files if word.encode() in file.read_bytes())


def test_every_copy_that_the_bot_made_is_gone_in_14_days_and_the_hosts_stay(path):
    folder = backup_folder(path)
    run_sql(path, "INSERT INTO host VALUES ('note', 'xyzzy')")
    upgrade = back_up_before_upgrade(path, 8)
    mine = back_up(path, folder / "mine.db")
    replaced = restore(path, mine)
    wal = shutil.copy(mine, f"{replaced}-wal")
    shutil.copy(mine, f"{replaced}.keep")
    shutil.copy(mine, folder / ".mine.db.k3_x9abc.partial")
    run_sql(path, "DELETE FROM host")
    run_sql(path, "VACUUM")
    pass_days(path, 13)
    assert upgrade.exists() and replaced.exists() and Path(wal).exists()
    pass_days(path, 2, DAY + timedelta(days=13))
    assert holding(path, "xyzzy") == [f"{replaced.name}.keep", "mine.db"]


def test_what_a_kill_left_half_written_goes_at_once(path):
    back_up_on(path, DAY)
    left = [
        backup_folder(path) / ".before-upgrade-from-8.db.k3_x9abc.partial",
        backup_folder(path) / ".daily-2030-01-01.db.k3_x9abc.partial-journal",
        path.with_name(".game.db.k3_x9abc.partial"),
    ]
    being_written = path.with_name(".game.db.copy.k3_x9abc.partial")
    for tidy in (lambda: back_up_on(path, DAY), lambda: back_up_before_upgrade(path, 8)):
        for file in (*left, being_written):
            file.write_text("xyzzy")
        tidy()
        assert holding(path, "xyzzy") == [being_written.name]


@pytest.mark.parametrize("error", [-31, 366])
def test_a_wrong_date_deletes_no_backup_and_keeps_none_for_longer(path, error):
    back_up_before_upgrade(path, 8)
    pass_days(path, 13)
    before = set(names(backup_folder(path)))
    odd = back_up_on(path, DAY + timedelta(days=12 + error))
    back_up_on(path, DAY + timedelta(days=12))
    assert set(names(backup_folder(path))) == before | {odd.name}
    pass_days(path, 15, DAY + timedelta(days=13))
    assert not odd.exists()


def test_an_upgrade_that_is_made_again_keeps_its_backup_afresh(path):
    os.utime(back_up_before_upgrade(path, 8), (1, 1))
    pass_days(path, 13)
    again = back_up_before_upgrade(path, 8)
    pass_days(path, 5, DAY + timedelta(days=13))
    assert again.exists()


def test_daily_backups_that_were_never_counted_go_in_their_turn(path):
    for n in range(1, 15):
        back_up(path, backup_folder(path) / f"daily-{DAY - timedelta(days=n)}.db")
    pass_days(path, 1)
    assert len(names(backup_folder(path))) == 14
    pass_days(path, 8, DAY + timedelta(days=1))
    assert names(backup_folder(path))[0] == f"daily-{DAY - timedelta(days=6)}.db"


def test_old_backups_go_although_there_is_no_room_for_a_new_one(path, monkeypatch):
    pass_days(path, 14)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=100))
    with pytest.raises(StorageError, match="is full"):
        back_up_on(path, DAY + timedelta(days=14))
    assert len(names(backup_folder(path))) == 13
