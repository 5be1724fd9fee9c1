"""Background edits are coalesced, and one failure stops no other."""

import asyncio
from types import SimpleNamespace

import pytest

from cogs.live_cards import channel_messages, editor
from cogs.live_cards.editor import Editor
from tests.support.cards import text
from tests.support.durations import HOUR


@pytest.fixture(autouse=True)
def timers_out_of_reach(monkeypatch):
    monkeypatch.setattr(editor, "_CLOSING_SECONDS", HOUR)
    monkeypatch.setattr(channel_messages, "_MUTED_SECONDS", HOUR)


def job(log, name, gate=None):
    async def run():
        log.append(name)
        if gate:
            await gate.wait()

    return run


async def test_changes_during_an_edit_go_out_as_one_more_edit():
    edits, log, gate = Editor(), [], asyncio.Event()
    edits.schedule("board", job(log, 0, gate), "board")
    while not log:
        await asyncio.sleep(0)
    for number in range(1, 50):
        edits.schedule("board", job(log, number), "board")
    gate.set()
    await edits.close()
    assert log == [0, 49]


async def test_a_failed_edit_is_logged_and_the_next_still_runs(caplog):
    edits, log = Editor(), []

    async def fail():
        edits.schedule("board", job(log, "after"), "board")
        raise RuntimeError

    edits.schedule("board", fail, "board")
    await edits.close()
    assert log == ["after"]
    assert "Could not bring a card up to date" in caplog.text


async def test_cosmetic_edits_give_way_to_a_backlog(monkeypatch):
    monkeypatch.setattr(editor, "GAP_SECONDS", 0)
    monkeypatch.setitem(editor.MOST_WAITING, "cosmetic", 20)
    edits, log = Editor(), []
    edits.schedule("early", job(log, "early"), "cosmetic")
    for number in range(30):
        edits.schedule(number, job(log, number), "card")
    edits.schedule("late", job(log, "late"), "cosmetic")
    await edits.close()
    assert log == ["early", *range(30)]


async def test_the_board_keeps_up_with_a_long_burst(table, monkeypatch):
    pauses = []

    async def sleep(seconds):
        pauses.append(seconds)
        await asyncio.sleep(0)

    await table.restart()
    # SimCord would sit out a pause and hide it, so the editor's are counted instead.
    monkeypatch.setattr(editor, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))
    for awarded in range(1, 101):
        await table.do(table.gm, "fate award", to="Ana")
        assert f"{3 + awarded} fate dice (d20)" in text(table.board)
    assert set(pauses) == {0}


async def test_a_swamped_editor_drops_the_oldest_cards_and_no_board(monkeypatch):
    monkeypatch.setattr(editor, "GAP_SECONDS", 0)
    monkeypatch.setitem(editor.MOST_WAITING, "card", 2)
    edits, log = Editor(), []
    for urgency in ("card", "board"):
        for number in range(3):
            edits.schedule((urgency, number), job(log, f"{urgency} {number}"), urgency)
    await edits.close()
    assert log == ["board 0", "card 1", "board 1", "card 2", "board 2"]


async def test_a_cosmetic_edit_does_not_demote_a_real_one(monkeypatch):
    monkeypatch.setattr(editor, "GAP_SECONDS", 0)
    monkeypatch.setitem(editor.MOST_WAITING, "cosmetic", 0)
    edits, log, gate = Editor(), [], asyncio.Event()
    edits.schedule("roll", job(log, "first", gate), "card")
    while not log:
        await asyncio.sleep(0)
    edits.schedule("roll", job(log, "real"), "card")
    edits.schedule("roll", job(log, "latest"), "cosmetic")
    gate.set()
    await edits.close()
    assert log == ["first", "latest"]


async def test_a_channel_that_forbids_edits_is_left_alone_for_a_while(table):
    def edits():
        return sum(r.method == "PATCH" and "/channels/" in r.path for r in table.env.http_requests)

    await table.restart()
    before = edits()
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001, times=11)
    for _ in range(20):
        await table.do(table.gm, "fate award", to="Ana")
    assert edits() == before + 11
    await table.env.advance_time(HOUR)
    await table.do(table.gm, "fate award", to="Ana")
    assert "24 fate dice (d20)" in text(table.board)


async def test_exempt_edits_do_not_wait_for_the_global_limit(monkeypatch):
    monkeypatch.setattr(editor, "GAP_SECONDS", HOUR)
    monkeypatch.setattr(editor, "_IDLE_PASS_SECONDS", HOUR)
    edits, log = Editor(), []
    for number in range(30):
        edits.schedule(number, job(log, "by channel"), "board")
    for number in range(20, 70):
        edits.schedule(number, job(log, "by token"), "card", exempt=True)
    while log.count("by token") < 50:
        await asyncio.sleep(0)
    assert log.count("by channel") <= editor._TURNS_OF_SLACK + 1
    monkeypatch.setattr(editor, "_CLOSING_SECONDS", 0)
    await edits.close()


@pytest.mark.parametrize(("replies", "edits_meanwhile"), [(10, 0), (100, 4)])
async def test_edits_wait_for_replies_and_trickle_if_those_never_stop(
    monkeypatch, replies, edits_meanwhile
):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(editor, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(editor, "GAP_SECONDS", 22 / editor._TURNS_OF_SLACK)
    edits, log = Editor(), []
    for number in range(20):
        edits.schedule(number, job(log, number), "card", exempt=True)
    for _ in range(replies):
        clock.now += 1
        await asyncio.sleep(0)
    assert len(log) == edits_meanwhile
    await edits.close()
    assert log == list(range(20))


async def test_edits_that_hang_do_not_pile_up(monkeypatch):
    monkeypatch.setattr(editor, "GAP_SECONDS", 0)
    monkeypatch.setattr(editor, "MOST_UNDER_WAY", 3)
    edits, log, gate = Editor(), [], asyncio.Event()
    for number in range(10):
        edits.schedule(number, job(log, number, gate), "card", exempt=True)
    for _ in range(100):
        await asyncio.sleep(0)
    assert log == [0, 1, 2]
    gate.set()
    await edits.close()
    assert log == list(range(10))


@pytest.mark.parametrize("urgencies", [("card", "board"), ("board", "card")])
async def test_a_message_waits_once_whatever_its_urgencies(monkeypatch, urgencies):
    monkeypatch.setattr(editor, "GAP_SECONDS", 0)
    edits, log = Editor(), []
    for urgency in urgencies:
        edits.schedule("roll", job(log, urgency), urgency)
    await edits.close()
    assert log == [urgencies[-1]]
