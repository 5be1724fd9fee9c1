"""Two battles each have a Goblin 1, and it is named from a channel that has neither (F13)."""

import pytest

from tests.support.cards import labels, text
from tests.support.exported import rolled
from tests.support.fights import fight
from tests.support.posting import click_roll, roll_post, write


@pytest.fixture
async def camp(table):
    """Ana fights in the table's channel, Bo and Grukk in the cellar, and Cy rests at camp."""
    await fight(table, "Ana, 2 Goblin")
    table.cellar = await table.thread("Cellar")
    await table.do(table.gm, "battle start", combatants="Bo, Grukk, 3 Goblin", at=table.cellar)
    return await table.thread("Camp")


async def each_battles(table, name="Goblin 1", field="hp"):
    found = [c for c in (await table.export())["combatants"] if c["who"]["name"] == name]
    return [each[field] for each in sorted(found, key=lambda each: each["battle"])]


@pytest.mark.parametrize("on", ["Goblin 1", "g1", "goblins"])
async def test_a_player_aims_at_the_one_in_their_own_battle(table, camp, on):
    await table.do(table.bo, "roll", dice="1d4", on=on, at=camp, faces=[3])
    assert await each_battles(table) == [7, 4]
    await table.do(table.ana, "roll", dice="1d4", on=on, at=camp, faces=[1])
    assert await each_battles(table) == [6, 4]


@pytest.mark.parametrize("roller", [{"character": "Bo"}, {"npc": "Grukk"}, {"npc": "Goblin 3"}])
async def test_a_gm_aims_in_the_battle_of_whoever_rolls(table, camp, roller):
    await table.do(table.gm, "roll", dice="1d4", on="Goblin 1", at=camp, faces=[3], **roller)
    assert await each_battles(table) == [7, 4]


async def test_a_players_second_character_aims_in_its_own_battle(table, camp):
    await table.do(table.ana, "character create", name="Dara")
    await table.do(table.gm, "session join", character="Dara")
    await table.do(table.gm, "battle add", combatants="Dara", at=table.cellar)
    await table.do(table.ana, "roll", dice="1d4", on="g1", character="Dara", at=camp, faces=[3])
    assert await each_battles(table) == [7, 4]


async def test_the_luck_bonus_is_that_battles_too(table, camp):
    await table.do(table.gm, "fate ac", npc="Goblin 1", at=table.cellar, faces=[4])
    await table.do(table.gm, "gm attack", name="Glaive", npc="Grukk", on="Goblin 1", at=camp)
    await table.do(table.ana, "roll", dice="longsword", on="Goblin 1", at=camp)
    assert await rolled(table, "target") == [19, 15]


@pytest.mark.parametrize(
    ("who", "command", "options"),
    [
        ("cy", "roll", {"dice": "1d4", "on": "Goblin 1"}),
        ("gm", "roll", {"dice": "1d4", "on": "Goblin 2, Goblin 1"}),
        ("gm", "hp", {"change": "-1d4", "who": "Goblin 1"}),
        ("gm", "hp", {"change": "-1d4", "who": "Goblins"}),
        ("gm", "hp", {"change": "-1d4 Goblin 1"}),
        ("gm", "check", {"what": "Reflex", "dc": 30, "who": "Goblin 1", "damage": "1d4"}),
        ("gm", "check", {"what": "Reflex", "dc": 30, "who": "Goblin", "damage": "1d4"}),
    ],
)
async def test_anyone_else_is_asked_once_and_before_any_die(table, camp, who, command, options):
    member = getattr(table, who)
    question = await table.asked(table.run(member, command, at=camp, **options), "Which")
    assert labels(question) == ["Battle 1: Ana", "Battle 2: Bo", "Cancel"]
    await table.reply(member, question, "Battle 2")
    assert await each_battles(table) == [7, 5]


async def test_a_fate_die_goes_to_the_one_that_was_chosen(table, camp):
    question = await table.asked(table.run(table.gm, "fate ac", npc="Goblin 1", at=camp))
    await table.reply(table.gm, question, "Battle 2", faces=[4])
    assert await each_battles(table, field="ac_bonus") == [0, 4]

    for place in (table.channel, table.cellar):
        await table.do(table.gm, "hp", change="-5", who="Goblin 1", at=place)
    heal = table.run(table.gm, "fate heal", npc="Goblin 1", full_round=True, at=camp)
    await table.reply(table.gm, await table.asked(heal), "Battle 2", faces=[3])
    assert await each_battles(table) == [2, 5]


async def test_a_kind_rolls_from_the_battle_that_was_chosen(table, camp):
    attack = table.run(table.gm, "roll", dice="scimitar", npc="Goblin", on="Bo", at=camp)
    card = await table.reply(table.gm, await table.asked(attack), "Battle 2")
    assert "Goblin ×3" in text(card)


async def test_nothing_is_asked_where_only_one_could_be_meant(table, camp):
    await table.do(table.gm, "hp", change="-1", who="Goblin 3", at=camp)
    await table.do(table.gm, "hp", change="-2", who="Goblin 1")
    await table.do(table.gm, "roll", dice="reflex", npc="Goblin 1", at=camp)
    assert (await each_battles(table), await each_battles(table, "Goblin 3")) == ([5, 7], [6])


async def test_another_battles_monster_is_not_hit_for_nothing(table, camp):
    attack = table.run(table.ana, "roll", dice="longsword", on="Goblin 3")
    question = await table.asked(attack, "Goblin 3 is not in this battle")
    assert labels(question) == ["Roll anyway", "Cancel"]


async def test_the_question_names_no_hidden_npc(table, camp):
    await table.do(table.gm, "npc add", name="Malachar", level=9, alignment="LE", hidden=True)
    await table.do(table.gm, "battle remove", combatants="Ana")
    await table.do(table.gm, "battle add", combatants="Malachar")
    question = await table.asked(table.run(table.cy, "roll", dice="1d4", on="g1", at=camp))
    assert labels(question)[0] == "Battle 1: Goblin 1, Goblin 2"


async def test_each_roller_of_a_post_strikes_in_their_own_battle(table, camp):
    rolls = "[[Ana: 1d4 on Goblin 1]] [[Bo: 1d4 on goblins]]"
    await roll_post(table, table.gm, await write(table, table.gm, rolls, at=camp), at=camp)
    assert await each_battles(table) == [5, 5]


async def test_an_answer_for_one_roller_does_not_move_anothers_blow(table, camp):
    rolls = "[[Cy: 1d4 on Goblin 1]] [[Bo: 1d4 on Goblin 1]]"
    post = await write(table, table.gm, rolls, at=camp)
    question = await table.asked(click_roll(table, table.gm, post, at=camp), "more than one")
    await table.reply(table.gm, question, "Battle 1", faces=[1, 3])
    assert await each_battles(table) == [6, 4]


async def test_each_rollers_save_spell_in_a_post_hurts_in_their_own_battle(table, camp):
    rolls = "[[Ana: 1d4 fire ref save dc 30 on g1]] [[Bo: 1d6 cold ref save dc 30 on g1]]"
    post = await write(table, table.gm, rolls, at=camp)
    await roll_post(table, table.gm, post, at=camp, faces=[1, 3, 5, 5])
    assert await each_battles(table) == [6, 4]
