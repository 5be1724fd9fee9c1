"""Importing, erasing and deleting a long history: in short transactions, and all or nothing."""

import asyncio
import json
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing, suppress
from itertools import count

import pytest

from bot.model.errors import Refusal
from bot.play.amend import retention
from bot.play.amend.erasure import forgetting, own_data
from bot.play.engine.caller import Caller
from bot.play.fate import awards
from bot.play.rolls import rolling
from bot.play.roster import characters
from bot.play.table import sessions, tables
from bot.play.transfer import exporting, importing
from bot.play.transfer.reading import read_export
from bot.store import slices
from bot.store.admin.backups import back_up
from bot.store.admin.checkup import examine
from bot.store.database import Database
from bot.store.errors import StorageError
from tests.support.club import GM, PLAYER, Club

ROLLS = 60
SLICE = 10


@pytest.fixture(autouse=True)
def small_slices(monkeypatch):
    monkeypatch.setattr(slices, "SLICE_ROWS", SLICE)


@asynccontextmanager
async def started(path):
    database = await Database.open(path)
    try:
        club = Club(database)
        club.ids = count(5000)
        await club.store.backlog.recover()
        yield club
    finally:
        await database.close()


def dump(path):
    """Less the gap in the rolls' numbers that opening a backup leaves."""
    with closing(sqlite3.connect(path)) as file, closing(sqlite3.connect(":memory:")) as copy:
        file.backup(copy)
        copy.execute("UPDATE tables SET roll_floor = 0, restored_to = 0")
        return list(copy.iterdump())


@pytest.fixture
async def played(tmp_path):
    """A file with one table, whose every entry has a post, on a server that removed the bot."""
    path = tmp_path / "played.db"
    async with started(path) as club:
        club.ids = count(1000)
        await club.open()
        for _ in range(ROLLS):
            await club.run(PLAYER, rolling.roll("d20", "Climb"))
        await club.store.database.writer.executescript(
            """
            INSERT INTO posts (table_id, id, channel, entry, retired)
            SELECT table_id, id, 1, id, 0 FROM ledger;
            UPDATE servers SET removed_at = 1"""
        )
    return path


async def export(club):
    _, made = await club.referee.run(Caller(7, GM, (1,)), exporting.export("json", 2**30))
    return made.files[0].data


async def import_a_copy(club):
    await club.run(GM, importing.restore(read_export(await export(club))), channel=2)


async def forget(club):
    await club.run(PLAYER, forgetting.forget())


async def delete_table(club):
    await club.run(GM, tables.delete())


async def delete_server(club):
    await club.referee.run(Caller(7, at=10**13), retention.delete_if_overdue())


every_job = pytest.mark.parametrize("job", [import_a_copy, forget, delete_table, delete_server])


def around_commits(club, hook):
    """`hook(commit)` is run in place of each of the writer's commits."""
    commit = club.store.writer.commit
    club.store.writer.commit = lambda writes: hook(lambda: commit(writes))


def disk_is_full():
    return StorageError("No room", "its disk is full")


async def outcomes(played, job):
    """The file without the job, and with the whole of it."""
    finished = shutil.copy(played, played.with_name("finished.db"))
    async with started(finished) as club:
        await job(club)
    assert dump(finished) != dump(played)
    return [dump(played), dump(finished)]


@every_job
async def test_no_transaction_grows_with_the_history(played, job):
    rows = []

    async def counted(commit):
        before = club.store.database.writer.total_changes
        await commit()
        rows.append(club.store.database.writer.total_changes - before)

    async with started(played) as club:
        around_commits(club, counted)
        await job(club)
    assert sum(rows) > 2 * ROLLS
    assert max(rows) <= 3 * SLICE


@every_job
async def test_another_server_plays_between_any_two_slices(played, job):
    ids, playing = count(9000), False

    async def elsewhere(request):
        return await club.referee.run(Caller(8, GM, (80,), "", next(ids)), request)

    async def after_a_roll(commit):
        nonlocal playing
        if not playing:
            playing = True
            await elsewhere(rolling.roll("d20"))
            await elsewhere(exporting.export("csv", 2**30))
            playing = False
        await commit()

    async with started(played) as club:
        await elsewhere(sessions.start())
        around_commits(club, after_a_roll)
        await job(club)
        turn, _ = await elsewhere(sessions.look())
    assert turn.table.last_roll > ROLLS / SLICE


@every_job
async def test_a_crash_or_a_backup_after_any_commit_gives_all_or_nothing(played, job):
    nothing, everything = await outcomes(played, job)
    copies = []

    async def then_back_up(commit):
        await commit()
        copies.append(back_up(played, played.with_name(f"{len(copies)}.db")))

    async with started(played) as club:
        around_commits(club, then_back_up)
        await job(club)
    done = []
    for copy in copies:
        assert "is sound" in await examine(copy, None, None)
        async with started(copy):
            assert dump(copy) in (nothing, everything)
            done.append(dump(copy) == everything)
    assert done == sorted(done)
    assert done[-1]


@every_job
@pytest.mark.parametrize("fault", ["once", "once, though it landed", "for good"])
async def test_a_failed_write_at_any_point_gives_all_or_nothing(played, job, fault):
    nothing, everything = await outcomes(played, job)
    for failing in count():
        commits, succeeded = count(), False

        async def faulty(commit, commits=commits, failing=failing):
            number = next(commits)
            fails = number >= failing if fault == "for good" else number == failing
            if not fails or "landed" in fault:
                await commit()
            if fails:
                raise disk_is_full()

        path = shutil.copy(played, played.with_name(f"{failing}.db"))
        async with started(path) as club:
            around_commits(club, faulty)
            with suppress(StorageError, Refusal):
                await job(club)
                succeeded = True
        async with started(path):
            assert dump(path) in ([everything] if succeeded else [nothing, everything])
        if next(commits) <= failing:
            break
    assert failing > ROLLS / SLICE


@pytest.fixture
async def half_erased(played):
    async with started(played) as club:
        writer = club.store.database.writer
        await writer.execute(
            "CREATE TEMP TRIGGER fail BEFORE UPDATE ON ledger WHEN new.id = 40"
            " BEGIN SELECT raise(ABORT, 'no room'); END"
        )
        with pytest.raises(Refusal, match="That is saved, but the bot could not finish it"):
            await forget(club)
        with pytest.raises(sqlite3.Error):
            await club.run(GM, sessions.look())
        await writer.execute("DROP TRIGGER fail")
        assert PLAYER.name in "".join(dump(played))
        yield club


@pytest.mark.parametrize("use", [export, forget, lambda club: club.run(GM, rolling.roll("d6"))])
async def test_a_half_erased_table_is_finished_before_any_use(played, half_erased, use):
    await use(half_erased)
    assert PLAYER.name not in "".join(dump(played))


async def test_an_export_during_an_erasure_shows_all_of_it_or_none(played):
    exports = []

    async def then_export(commit):
        await commit()
        exports.append(asyncio.create_task(export(club)))

    async with started(played) as club:
        before = await export(club)
        around_commits(club, then_export)
        await forget(club)
        assert set(await asyncio.gather(*exports)) <= {before, await export(club)}


async def test_a_table_being_imported_is_out_of_reach(played):
    async def then_look(commit):
        await commit()
        if not (await club.store.read("SELECT 1 FROM links WHERE id = 2")):
            with pytest.raises(Refusal, match="deleted"):
                await club.referee.run(Caller(7, GM, table_id=5000), sessions.look())
            _, (file,) = await club.referee.run(Caller(7, PLAYER), own_data.export(True, 2**30))
            assert [len(each["tables"]) for each in json.loads(file.data)["servers"]] == [1]

    async with started(played) as club:
        around_commits(club, then_look)
        await import_a_copy(club)
        assert await club.held(channel=2) == 3


async def test_what_is_played_after_an_erasure_can_be_undone_after_a_restart(played):
    async with started(played) as club:
        await forget(club)
        await club.run(PLAYER, characters.create("Bo"))
        await club.run(GM, awards.award("Bo"))
    async with started(played) as club:
        traces = await club.store.read("SELECT kind FROM ledger WHERE trace IS NOT NULL")
    assert traces == [("join",), ("award",)]


@pytest.mark.parametrize("job", [forget, delete_table, delete_server])
async def test_the_text_leaves_the_file(played, job):
    async with started(played) as club:
        await job(club)
    assert [word for word in (b"Climb", b"Alex") if word in played.read_bytes()] == []


@pytest.mark.parametrize("job", [forget, delete_table, delete_server])
async def test_nicknames_go_too_and_posts_go_with_their_table(played, job):
    async with started(played) as club:
        await club.store.database.writer.executescript(
            """INSERT INTO nicknames SELECT id, 'vexy', 'mob:vexy', '["mob:vexy"]' FROM tables"""
        )
        await job(club)
        posts = await club.store.read("SELECT 1 FROM posts")
    assert b"vexy" not in played.read_bytes()
    # A post is only the ids of a message and an entry, and the entry outlasts an erasure.
    assert bool(posts) == (job is forget)
