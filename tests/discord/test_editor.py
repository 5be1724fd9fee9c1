"""Background edits are coalesced, and one failure stops no other."""

import asyncio

from cogs.ui import editor
from cogs.ui.editor import Editor


def job(log, name, gate=None):
    async def run():
        log.append(name)
        if gate:
            await gate.wait()

    return run


async def test_changes_during_an_edit_go_out_as_one_more_edit():
    edits, log, gate = Editor(), [], asyncio.Event()
    edits.schedule("board", job(log, 0, gate))
    while not log:
        await asyncio.sleep(0)
    for number in range(1, 50):
        edits.schedule("board", job(log, number))
    gate.set()
    await edits.close()
    assert log == [0, 49]


async def test_a_failed_edit_is_logged_and_the_next_still_runs(caplog):
    edits, log = Editor(), []

    async def fail():
        edits.schedule("board", job(log, "after"))
        raise RuntimeError

    edits.schedule("board", fail)
    await edits.close()
    assert log == ["after"]
    assert "Could not bring a card up to date" in caplog.text


async def test_cosmetic_edits_give_way_to_a_backlog(monkeypatch):
    monkeypatch.setattr(editor, "GAP_SECONDS", 0)
    edits, log = Editor(), []
    edits.schedule("early", job(log, "early"), cosmetic=True)
    for number in range(30):
        edits.schedule(number, job(log, number))
    edits.schedule("late", job(log, "late"), cosmetic=True)
    await edits.close()
    assert log == ["early", *range(30)]


async def test_a_message_edited_too_often_rests_then_catches_up(monkeypatch):
    monkeypatch.setattr(editor, "GAP_SECONDS", 0)
    monkeypatch.setattr(editor, "EDITS_PER_MESSAGE", 2)
    monkeypatch.setattr(editor, "REST_SECONDS", 0.05)
    edits, log = Editor(), []
    for number in range(10):
        edits.schedule("board", job(log, number))
        for _ in range(5):
            await asyncio.sleep(0)
    while edits.is_busy("board"):
        await asyncio.sleep(0.01)
    assert log[:2] == [0, 1] and log[-1] == 9 and len(log) < 10
