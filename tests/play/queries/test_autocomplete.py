"""Autocomplete stays useful on a crowded server. Secrets have their own tests."""

import pytest

from bot.model.records import Member
from bot.play.engine.caller import Caller
from bot.play.roster import characters
from tests.support.menus import offered


async def test_a_name_is_found_among_hundreds(table):
    names = [f"Extra {n}" for n in range(300)] + ["Anemone", "Old Nell", "Nell", "Nellie", "Ne"]
    caller = Caller(table.guild.id, Member(str(table.bo.id), "Blair"))
    for name in names:
        await table.env.bot.desk.referee.run(caller, characters.create(name))
    for member in (table.gm, table.bo):
        assert len(await offered(table, member, "session join", "character")) == 25
        for typed, best in (
            ("NE", ["Ne", "Nell", "Nellie", "Old Nell", "Anemone"]),
            ("extra 29", ["Extra 29", "Extra 290"]),
            ("anemnoe", ["Anemone"]),
        ):
            found = await offered(table, member, "session join", "character", typed)
            assert found[: len(best)] == best
    assert await offered(table, table.gm, "fate award", "to") == ["everyone", "Ana", "Bo", "Cy"]
    assert await offered(table, table.ana, "character edit", "character") == ["Ana"]


async def test_each_option_offers_what_the_caller_can_use(table):
    gm, ana = table.gm, table.ana
    await table.do(gm, "npc add", name="Vex", level=5, alignment="LE")
    await table.do(gm, "roll", dice="1d20", npc="Goblin 2")
    await table.do(ana, "roll", dice="1d20", label="Climb")
    await table.do(gm, "gm fumble")
    for member, command, option, typed, filled, expected in (
        (ana, "fate spend", "character", "", {}, ["Ana"]),
        (gm, "fate spend", "character", "", {}, ["Ana", "Bo", "Cy"]),
        (ana, "fate spend", "npc", "", {}, []),
        (gm, "fate spend", "npc", "", {}, ["Goblin 2", "Vex"]),
        (ana, "fate spend", "roll", "cli", {}, ["2"]),
        (ana, "fate spend", "roll", "#21", {}, []),
        (ana, "fate counter", "roll", "", {}, ["2"]),
        (ana, "gm fumble", "on", "", {}, ["Goblin 2"]),
        (ana, "story", "statement", "goat", {}, ["Agile as a mountain goat"]),
        (ana, "fate claim", "trigger", "", {}, ["chaotic", "good"]),
        (gm, "fate award", "reason", "", {"to": "Vex"}, ["lawful", "evil"]),
        (gm, "battle start", "combatants", "Ana, V", {}, ["Ana, Vex"]),
        (gm, "gm adjust", "to", "gm", {}, ["The GM"]),
        (gm, "gm attack", "name", "", {}, ["Shenzi screech"]),
        (ana, "history", "session", "", {}, [1]),
        (ana, "gm undo", "entry", "", {}, []),
    ):
        assert await offered(table, member, command, option, typed, **filled) == expected, option


async def test_a_co_gms_character_is_not_offered_a_seat(table):
    await table.gm.slash(table.channel, "table gm", action="add", member=table.bo)
    await table.do(table.cy, "session leave")
    assert await offered(table, table.gm, "session join", "character") == ["Cy"]


async def test_undo_offers_the_latest_and_any_entry_by_number(world):
    await world.do(world.gm, "table new")
    await world.seat_party()
    for _ in range(55):
        await world.do(world.gm, "fate award", to="Ana")
    await world.do(world.gm, "gm undo")
    assert (await offered(world, world.gm, "gm undo", "entry"))[:2] == ["59", "58"]
    assert (await offered(world, world.gm, "gm undo", "entry", "6"))[0] == "6"
    assert "1" not in await offered(world, world.gm, "gm undo", "entry", "1")
    assert await offered(world, world.gm, "gm undo", "entry", "60") == []


@pytest.mark.parametrize("name", ["🐉" * 50, "*" * 50])
async def test_the_longest_names_can_be_picked(table, name):
    await table.do(table.bo, "character create", name=name)
    (value,) = await offered(table, table.bo, "session join", "character")
    await table.do(table.bo, "session join", character=value)
    assert (await table.pools())[name] == 3
