"""Many actions at once, below SimCord, which takes only one at a time."""

import asyncio
import itertools
import sqlite3
from contextlib import closing

import pytest

from bot.model.errors import Refusal
from bot.model.records import Card, Member, Pool, Roll
from bot.play.amend import undo
from bot.play.engine.caller import Caller
from bot.play.engine.referee import action
from bot.play.fate import awards, boosts
from bot.play.rolls import rolling
from bot.play.table import sessions
from bot.store import store as store_module
from bot.store.database import Database
from bot.store.errors import StorageError
from bot.store.writer import AlreadyStored
from tests.support.club import GM, PLAYER, Club


@pytest.fixture
async def club(tmp_path):
    database = await Database.open(tmp_path / "storyfate.db")
    try:
        club = Club(database)
        await club.open()
        yield club
    finally:
        await database.close()


async def all_at_once(actions):
    results = await asyncio.gather(*actions, return_exceptions=True)
    return [type(result) if isinstance(result, BaseException) else None for result in results]


async def test_t6_two_hundred_spends_from_three_dice_give_exactly_three(club):
    results = await all_at_once(club.run(PLAYER, boosts.spend()) for _ in range(200))
    assert (results.count(None), results.count(Refusal)) == (3, 197)
    assert len(club.dice.rolled) == 3
    assert await club.held() == 0


async def test_f4_a_claim_is_decided_once_however_many_click(club):
    _, claim = await club.referee.run(Caller(7, PLAYER, (1,), "", 1), awards.claim("good"))
    results = await all_at_once(club.run(GM, awards.decide(claim.id, True)) for _ in range(20))
    assert results.count(None) == 1
    assert await club.held() == 4


async def test_t3_simultaneous_starts_open_one_table(club):
    members = [Member(str(id), "GM") for id in range(10, 30)]
    results = await all_at_once(club.run(each, sessions.start(), channel=2) for each in members)
    assert results.count(None) == 1
    assert await club.store.read("SELECT count(*) FROM tables") == [(2,)]


async def test_waiting_tables_share_one_commit(club):
    for channel in range(2, 31):
        await club.open(channel)
    statements = []
    await club.store.database.writer.set_trace_callback(statements.append)
    results = await all_at_once(club.run(PLAYER, boosts.spend(), n) for n in range(1, 31))
    assert results == [None] * 30
    assert statements.count("COMMIT") == 1


async def test_a_bad_command_in_a_batch_fails_alone(club):
    @action
    async def overdraw(turn):
        turn.put(Pool("gm", -1))

    for channel in (2, 3):
        await club.open(channel)
    requests = {1: boosts.spend(), 2: overdraw(), 3: boosts.spend()}
    results = await all_at_once(club.run(PLAYER, request, n) for n, request in requests.items())
    assert results == [None, sqlite3.IntegrityError, None]
    assert [await club.held(n) for n in requests] == [2, 3, 2]


async def test_a_replayed_interaction_changes_nothing(club):
    await club.run(PLAYER, boosts.spend(), interaction_id=5)
    with pytest.raises(AlreadyStored):
        await club.run(PLAYER, boosts.spend(), interaction_id=5)
    assert await club.held() == 2


async def test_a_full_disk_loses_no_die_and_play_resumes(club):
    writer = club.store.database.writer
    await writer.execute("PRAGMA max_page_count = 1")
    with pytest.raises(StorageError, match="is full"):
        for _ in range(1000):
            before = await club.held()
            await club.run(GM, awards.award("Ana 1", 1, "x" * 200))
    assert club.store.writer.failing
    assert await club.held() == before
    await writer.execute("PRAGMA max_page_count = 100000")
    await club.run(PLAYER, boosts.spend())
    assert not club.store.writer.failing
    assert await club.held() == before - 1


@pytest.mark.parametrize("delay", range(8))
async def test_a_cancelled_action_is_stored_whole_or_not_at_all(club, delay):
    task = asyncio.create_task(club.run(PLAYER, boosts.spend()))
    for _ in range(delay):
        await asyncio.sleep(0)
    task.cancel()
    await club.run(PLAYER, boosts.spend())
    assert await club.held() in (1, 2)
    assert not club.store.database.writer.in_transaction


async def new_roll(club):
    turn = await club.run(PLAYER, boosts.spend(total=10))
    return turn.state.id, turn.open_rolls()[0]


async def stored_roll(club, table_id, roll):
    await club.held()
    return await club.store.fetch(Roll, table_id, roll.id)


async def test_a_new_card_shares_its_commit_with_the_next_action(club):
    table_id, roll = await new_roll(club)
    statements = []
    await club.store.database.writer.set_trace_callback(statements.append)
    await asyncio.gather(
        club.store.place_card(table_id, roll, Card(1, 50)), club.run(PLAYER, boosts.spend())
    )
    assert statements.count("COMMIT") == 1
    stored = await stored_roll(club, table_id, roll)
    assert (stored.card, len(stored.steps[0].faces)) == (Card(1, 50), 2)


async def test_a_new_card_does_not_bring_back_a_roll_that_is_being_undone(club):
    table_id, roll = await new_roll(club)
    await asyncio.gather(
        club.store.place_card(table_id, roll, Card(1, 50)), club.run(GM, undo.undo())
    )
    assert await stored_roll(club, table_id, roll) is None


async def test_a_new_card_does_not_overwrite_a_roll_that_has_moved_on(club):
    table_id, roll = await new_roll(club)
    await club.run(PLAYER, boosts.spend())
    assert not await club.store.place_card(table_id, roll, Card(1, 50))
    assert len((await stored_roll(club, table_id, roll)).steps[0].faces) == 2


async def new_action(club):
    turn = await club.run(PLAYER, rolling.roll("3x 1d20"))
    return turn.state.id, turn.open_rolls()[::-1]


async def test_an_actions_first_card_is_stored_on_every_line(club):
    table_id, (first, *rest) = await new_action(club)
    assert await club.store.place_card(table_id, first, Card(1, 50), *rest)
    stored = [await stored_roll(club, table_id, roll) for roll in (first, *rest)]
    assert [roll.card for roll in stored] == [Card(1, 50)] * 3


async def test_an_actions_card_is_not_placed_if_a_line_is_left_out(club):
    table_id, (first, second, _) = await new_action(club)
    assert not await club.store.place_card(table_id, first, Card(1, 50), second)
    assert (await stored_roll(club, table_id, first)).card is None


async def test_an_actions_card_does_not_overwrite_a_line_that_has_moved_on(club):
    table_id, (first, *rest) = await new_action(club)
    await club.run(PLAYER, boosts.spend(roll=str(rest[-1].id)))
    assert not await club.store.place_card(table_id, first, Card(1, 50), *rest)
    assert (await stored_roll(club, table_id, rest[-1])).steps


@pytest.mark.parametrize("with_next_action", [False, True])
async def test_a_card_that_cannot_be_stored_leaves_the_cache_true(club, with_next_action):
    table_id, roll = await new_roll(club)
    await club.store.database.writer.execute(
        "CREATE TRIGGER fail BEFORE UPDATE OF card ON rolls BEGIN SELECT * FROM json_each('{'); END"
    )
    work = [club.store.place_card(table_id, roll, Card(1, 50))]
    if with_next_action:
        work.append(club.run(GM, awards.award("Ana 1")))
    failure, *others = await all_at_once(work)
    assert issubclass(failure, StorageError)
    assert others == [None] * with_next_action
    assert (await stored_roll(club, table_id, roll)).card is None


async def test_a_table_reloaded_while_its_card_is_being_stored_has_the_card(club):
    table_id, roll = await new_roll(club)
    with closing(sqlite3.connect(club.store.database.path, isolation_level=None)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        placing = asyncio.create_task(club.store.place_card(table_id, roll, Card(1, 50)))
        await asyncio.sleep(0)
        club.store.tables.drop(table_id)
        reloading = asyncio.create_task(club.store.tables.get(table_id))
        await asyncio.wait([reloading], timeout=0.1)
    assert await placing
    assert (await reloading).find(Roll, roll.id).card == Card(1, 50)
    assert (await stored_roll(club, table_id, roll)).card == Card(1, 50)


async def test_a_tiny_cache_under_mixed_load_stays_true(club, monkeypatch):
    monkeypatch.setattr(store_module, "CACHED_OF_TABLES", 2)
    monkeypatch.setattr(store_module, "CACHED_OF_SERVERS", 2)
    club = Club(club.store.database)
    club.ids = itertools.count(5000)
    channels = range(2, 10)
    for channel in channels:
        await club.open(channel)
    moves = [
        (GM, lambda n: awards.award(f"Ana {n}", 2)),
        (PLAYER, lambda n: sessions.look()),
        (PLAYER, lambda n: boosts.spend()),
        (GM, lambda n: awards.award(f"Ana {n}")),
        (GM, lambda n: undo.undo()),
    ]

    async def play(channel):
        for member, move in moves * 6:
            await club.run(member, move(channel), channel)

    async def watch(channel):
        for _ in range(60):
            await club.run(PLAYER, sessions.look(), channel)

    await asyncio.gather(*map(play, channels), *map(watch, channels))
    assert [await club.held(channel) for channel in channels] == [9] * 8
