"""The commands that need no connection."""

import os
import signal
import sys
from pathlib import Path

import pytest

import migrations
from bot.cli import main
from bot.host import heartbeat
from bot.store.admin.migrate import migrate
from bot.store.lock import exclusive
from tests.support.sql import run_script


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("STORYFATE_DATABASE", "game.db")
    return tmp_path / "game.db"


@pytest.fixture
def storyfate(path, capsys):
    def call(*arguments):
        status = main(arguments)
        return status, "".join(capsys.readouterr())

    handler = signal.getsignal(signal.SIGTERM)
    yield call
    signal.signal(signal.SIGTERM, handler)


def test_run_without_a_token_gives_the_steps(storyfate, path):
    status, output = storyfate("run")
    assert status == 2
    assert "Reset Token" in output
    assert "storyfate demo" in output
    assert not path.exists()


def test_no_command_lists_the_commands(storyfate):
    status, output = storyfate()
    assert status == 2
    assert "restore" in output


def test_the_demo_without_its_extra_says_how_to_get_it(storyfate, monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    status, output = storyfate("demo", "--no-browser")
    assert status == 2
    assert ".[demo]" in output


def test_check_before_the_first_start_creates_nothing(storyfate, tmp_path):
    status, output = storyfate("check")
    assert status == 0
    assert "no database yet" in output
    assert not list(tmp_path.iterdir())


def test_check_names_a_bad_setting(storyfate):
    Path(".env").write_text("STORYFATE_LOG_LEVEL=loud")
    status, output = storyfate("check")
    assert status == 2
    assert "STORYFATE_LOG_LEVEL" in output


def test_check_passes_while_a_bot_holds_the_database(storyfate, path):
    migrate(path)
    with exclusive(path):
        status, output = storyfate("check")
    assert status == 0
    assert "every pool equals its ledger" in output


def test_check_leaves_an_upgrade_to_the_next_start(storyfate, path, monkeypatch):
    migrate(path)
    monkeypatch.setattr(migrations, "MIGRATIONS", (*migrations.MIGRATIONS, "9999_later.sql"))
    status, output = storyfate("check")
    assert status == 0
    assert "next start upgrades it" in output


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("PRAGMA user_version = 999", "newer Storyfate"),
        ("INSERT INTO pools VALUES (1, 'gm', 0)", "1 in pools, missing from tables"),
        (
            "PRAGMA writable_schema = ON; DELETE FROM sqlite_master WHERE name = 'live_rolls'",
            "corrupt",
        ),
        (
            "INSERT INTO servers (id) VALUES (1);"
            "INSERT INTO tables (id, server_id, name, gms, rules, last_session, last_roll, "
            "last_serial) VALUES (1, 1, '', '[]', '{}', 0, 0, 0);"
            "INSERT INTO pools VALUES (1, 'gm', 3)",
            "pools that differ from the ledger",
        ),
    ],
)
def test_check_finds_a_fault(storyfate, path, sql, message):
    migrate(path)
    run_script(path, sql)
    status, output = storyfate("check")
    assert status == 1
    assert message in output


def test_check_finds_shards_that_would_hide_tables(storyfate, path):
    migrate(path)
    run_script(path, "INSERT INTO servers (id) VALUES (1 << 22)")
    Path(".env").write_text("STORYFATE_SHARD_COUNT=2\nSTORYFATE_SHARD_IDS=0")
    status, output = storyfate("check")
    assert status == 1
    assert "would hide" in output


def test_a_backup_rescues_a_ruined_database(storyfate, path):
    migrate(path)
    assert storyfate("backup", "saved/")[0] == 0
    (backup,) = Path("saved").iterdir()
    path.write_text("ruined " * 100)
    assert storyfate("check")[0] == 1

    status, output = storyfate("restore", str(backup))

    assert status == 0
    assert Path(output.split("kept as ")[1].strip()).read_text().startswith("ruined")
    assert storyfate("check")[0] == 0


def test_health_needs_a_living_bot_and_a_fresh_good_heartbeat(storyfate, path):
    with exclusive(path):
        assert storyfate("health") == (1, "Unhealthy. The bot is starting or stopping.\n")
        heartbeat.write_heartbeat(path, ["Shard 1 is down."])
        assert storyfate("health") == (1, "Unhealthy. Shard 1 is down.\n")
        heartbeat.write_heartbeat(path, [])
        assert storyfate("health")[0] == 0
        os.utime(heartbeat.heartbeat_path(path), (0, 0))
        assert "stuck" in storyfate("health")[1]
        heartbeat.write_heartbeat(path, [])
    assert storyfate("health") == (1, f"Unhealthy. No bot is running on {path}.\n")
