"""Upgrades, tried with scripts that a later release might add."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import migrations
from bot.store.admin import migrate as runner
from bot.store.admin.backups import backup_folder
from bot.store.admin.migrate import migrate
from bot.store.errors import StorageError
from tests.support.sql import run_sql

RELEASED = len(migrations.MIGRATIONS)


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return [*connection.execute("PRAGMA user_version"), *connection.iterdump()]


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "game.db"
    migrate(path)
    run_sql(path, "INSERT INTO servers (id) VALUES (7)")
    return path


@pytest.fixture
def release(monkeypatch):
    """Adds scripts to the migrations, each standing in for its own file name."""
    monkeypatch.setattr(runner, "_read", str)
    return lambda *scripts: monkeypatch.setattr(
        migrations, "MIGRATIONS", (*migrations.MIGRATIONS, *scripts)
    )


def test_every_script_is_listed_and_numbered_in_order():
    scripts = sorted(file.name for file in Path(migrations.__file__).parent.glob("*.sql"))
    assert list(migrations.MIGRATIONS) == scripts
    assert [int(name[:4]) for name in scripts] == list(range(1, RELEASED + 1))


def test_a_new_or_current_database_needs_no_backup(path):
    before = dump(path)
    migrate(path)
    assert dump(path) == before
    assert not backup_folder(path).exists()


def test_an_upgrade_backs_up_first_and_keeps_the_data(path, release):
    before = dump(path)
    release("CREATE TABLE a (id) -- no semicolon", "INSERT INTO a SELECT id FROM servers;")
    migrate(path)
    assert run_sql(path, "SELECT id FROM a") == [(7,)]
    assert run_sql(path, "PRAGMA user_version") == [(RELEASED + 2,)]
    (backup,) = backup_folder(path).iterdir()
    assert dump(backup) == before


@pytest.mark.parametrize(
    "bad",
    ["SELECT nonsense FROM a", "CREATE TABLE b (s REFERENCES servers); INSERT INTO b VALUES (8)"],
)
def test_a_failed_upgrade_changes_nothing_and_piles_up_no_backups(path, release, bad):
    before = dump(path)
    release("CREATE TABLE a (id)", bad)
    for _ in range(2):
        with pytest.raises(StorageError):
            migrate(path)
    assert dump(path) == before
    assert len(list(backup_folder(path).iterdir())) == 1


def test_no_upgrade_without_its_backup(path, release):
    before = dump(path)
    backup_folder(path).write_text("A file in the folder's place.")
    release("CREATE TABLE a (id)")
    with pytest.raises(StorageError):
        migrate(path)
    assert dump(path) == before


def test_rebuilding_a_table_does_not_cascade(path, release):
    release(
        "CREATE TABLE a (id INTEGER PRIMARY KEY); INSERT INTO a VALUES (1);"
        "CREATE TABLE b (a REFERENCES a ON DELETE CASCADE); INSERT INTO b VALUES (1);",
        "CREATE TABLE new (id INTEGER PRIMARY KEY, more); INSERT INTO new SELECT id, 0 FROM a;"
        "DROP TABLE a; ALTER TABLE new RENAME TO a;",
    )
    migrate(path)
    assert run_sql(path, "SELECT a FROM b") == [(1,)]
