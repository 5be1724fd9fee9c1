"""What keeps one member from stalling the bot, checked by counting work and never by timing it."""

import asyncio

import pytest

from bot.model import limits, name_index
from bot.model.records import Member
from bot.play.engine.caller import Caller
from bot.play.engine.throttle import Throttle
from bot.play.rolls import rolling
from bot.play.roster import characters, npcs
from cogs.live_cards import keeper
from cogs.messaging import text as layout
from tests.support.cards import labels, text
from tests.support.harness import is_refusal
from tests.support.servers import another_channel


@pytest.fixture
def timeless(table):
    """A burst of 120 commands, which never refills."""
    table.env.bot.desk._throttle = Throttle(120, limits.COMMANDS_PER_SECOND, lambda: 0)
    return table


async def as_gm(table, request):
    caller = Caller(table.guild.id, Member(str(table.gm.id), "Gail"), (table.channel.id,))
    await table.env.bot.desk.referee.run(caller, request)


async def test_odds_are_throttled_by_their_cost(timeless):
    hardest = {"dice": 500, "gap": 5_250, "die": 20}
    replies = [await timeless.run(timeless.ana, "odds", **hardest) for _ in range(3)]
    assert list(map(is_refusal, replies)) == [False, False, True]
    assert "Slow down" in text(replies[-1])
    await timeless.do(timeless.ana, "odds", dice=2, gap=5)
    await timeless.do(timeless.bo, "odds", **hardest)


async def test_typing_is_throttled_and_uses_up_no_commands(timeless):
    def keystroke(member):
        return member.autocomplete(timeless.channel, "character edit", "character", "")

    assert [bool(await keystroke(timeless.ana)) for _ in range(121)] == [True] * 120 + [False]
    assert await keystroke(timeless.bo)
    await timeless.do(timeless.ana, "roll", dice="d20")


async def test_names_are_not_indexed_again_for_each_roll(table, monkeypatch):
    crowd = 30
    for n in range(crowd):
        await as_gm(table, npcs.add(f"Lord {n}", 3, "N"))
        await as_gm(table, characters.create(f"Sir {n}", player=str(1_000 + n)))
    for n in range(5):
        await as_gm(table, rolling.roll("d20", npc=f"Orc {n}"))
    await table.do(table.gm, "roll", dice="d20", npc="Wolf")
    sizes, build = [], name_index.NameIndex.__init__

    def counted(index, things):
        build(index, things)
        sizes.append(len(index.things))

    monkeypatch.setattr(name_index.NameIndex, "__init__", counted)
    await table.do(table.gm, "fate spend", npc="Basilisk")
    await table.do(table.ana, "roll", dice="d20")
    assert max(sizes) < crowd


def test_rows_that_cannot_fit_are_counted_and_never_drawn():
    rows, drawn = [f"{n:>80}" for n in range(1_000)], []
    lines = layout.drawn(rows, lambda row: drawn.append(row) or row)
    assert layout.embed("NPCs", lines) == layout.embed("NPCs", rows)
    assert len(drawn) < 100


async def test_boards_redrawn_in_turns_all_follow_a_rename(table, monkeypatch):
    monkeypatch.setattr(keeper, "_STEPS_AT_ONCE", 1)
    boards = [table.board]
    for name in ("second", "third"):
        there = await another_channel(table, name)
        boards.append((await there.do(table.gm, "session start")).response)
        await there.do(table.ana, "session join", character="Ana")
    await table.do(table.ana, "character edit", character="Ana", name="Io")
    assert ["Io\n3 fate dice" in text(board) for board in boards] == [True] * 3


async def test_a_turn_that_outdates_many_cards_lets_others_run_between_them(table, monkeypatch):
    monkeypatch.setattr(keeper, "_STEPS_AT_ONCE", 2)
    cards = [await table.do(table.gm, "roll", dice="d20", npc=f"Orc {n}") for n in range(8)]
    assert all(map(labels, cards))
    events, refresh = [], keeper.LiveCards.refresh

    def noted(*args, **options):
        events.append("x")
        asyncio.get_running_loop().call_soon(events.append, " ")
        refresh(*args, **options)

    monkeypatch.setattr(keeper.LiveCards, "refresh", noted)
    await table.do(table.gm, "session end")
    assert max(map(len, "".join(events).split())) == 2
    assert not any(map(labels, cards))
