"""What is typed for a creature is obeyed, asked about or refused, and makes no blank one."""

import pytest

from tests.support.cards import labels, text
from tests.support.exported import combatants, hit_points, rolled
from tests.support.fights import arm, fight, goblins, muster

PARTY = {"Ana", "Bo", "Cy"}
SCREECH = {"name": "Shenzi screech", "ac": 10}


async def last_victims(table):
    return {each["name"] for each in (await table.last_roll())["on"]}


async def test_lists_are_read_as_people_write_them(table):
    await fight(table, "4 Goblin, Grukk")
    for on, meant in {
        "Ana and Bo": {"Ana", "Bo"},
        "Ana, Bo, and Cy": PARTY,
        "Ana & Grukk": {"Ana", "Grukk"},
        "Ana/Bo": {"Ana", "Bo"},
        "Goblin 1-3": goblins(1, 2, 3),
        "goblins 2–4": goblins(2, 3, 4),
        "g1-2": goblins(1, 2),
        "Goblin 1 to 2": goblins(1, 2),
        "Goblin 2-Goblin 3": goblins(2, 3),
        "Goblin 1, 3-4": goblins(1, 3, 4),
        "Goblins 1 and 4": goblins(1, 4),
        "the goblins and Grukk": goblins(1, 2, 3, 4) | {"Grukk"},
        "all the goblins": goblins(1, 2, 3, 4),
        "every goblin": goblins(1, 2, 3, 4),
        "the goblin 2": goblins(2),
    }.items():
        for member in (table.gm, table.ana):
            await table.do(member, "roll", dice="0 damage", on=on)
            assert await last_victims(table) == meant, on


async def test_a_range_serves_wherever_a_list_does(table):
    await fight(table, "Goblin 1-4")
    await table.do(table.gm, "hp", change="-1", who="Goblin 2-3")
    assert await hit_points(table, *sorted(goblins(1, 2, 3, 4))) == (7, 6, 6, 7)
    await table.do(table.gm, "roll", dice="scimitar", npc="Goblins 3-4", on="Bo")
    assert {each["name"] for each in await rolled(table, "owner")} == goblins(3, 4)
    await table.do(table.gm, "battle remove", combatants="Goblin 1-2 and Cy")
    assert await combatants(table) == {"Ana", "Bo"} | goblins(3, 4)
    await table.refused(table.run(table.gm, "battle add", combatants="Orc 1-99999"), "too many")


async def test_the_goblin_is_only_one_of_them(table):
    await fight(table)
    await table.asked(table.run(table.gm, "battle remove", combatants="a goblin"), "Goblin 3")
    question = await table.asked(table.run(table.gm, "roll", dice="scim", npc="the goblin"))
    await table.reply(table.gm, question, "Goblin 2")
    assert [each["name"] for each in await rolled(table, "owner")][:1] == ["Goblin 2"]
    await table.do(table.gm, "battle add", combatants="another goblin")
    assert await combatants(table) == PARTY | goblins(1, 2, 3, 4) | {"Grukk"}


async def test_an_article_finds_a_plain_label_too(table):
    await table.do(table.gm, "battle start", combatants="Orc, The Stranger")
    await table.do(table.ana, "roll", dice="1d20", on="the orc")
    await table.do(table.gm, "fate ac", npc="the orc")
    assert await combatants(table) == PARTY | {"Orc", "The Stranger"}


async def test_me_is_the_players_own_character(table):
    await table.do(table.gm, "npc add", name="Medusa", level=7, alignment="LE")
    await table.do(table.bo, "roll", dice="1d8 healing", on="me")
    assert await last_victims(table) == {"Bo"}


@pytest.mark.parametrize("prepare", [arm, muster])
async def test_there_is_only_one_of_a_character_or_an_npc(table, prepare):
    await prepare(table)
    for typed in ("2 Grukk", "Grukk x2", "two Grukks", "3 Ana"):
        await table.refused(table.run(table.gm, "battle start", combatants=typed), "only one")
        await table.refused(table.run(table.gm, "roll", dice="1d20", on=typed), "count")
    await table.do(table.gm, "battle start", combatants="1 Grukk")
    assert await combatants(table) == PARTY | {"Grukk"}


@pytest.mark.parametrize("typed", ["2 Vex", "2 Malachar guards"])
async def test_a_count_of_part_of_an_npcs_name_is_asked_about(table, typed):
    await muster(table)
    await table.do(table.gm, "npc add", name="Vex the Cruel", level=7, alignment="LE")
    await table.do(table.gm, "npc add", name="Lord Malachar", level=7, alignment="LE", hidden=True)
    question = await table.asked(table.run(table.gm, "battle start", combatants=typed), "only one")
    answered = await table.reply(table.gm, question, "New")
    if "Malachar" in typed:
        await table.gm.click(answered, label="Show the name")
    assert len(await combatants(table)) == 5


@pytest.mark.parametrize("with_monsters", [False, True])
async def test_several_are_refused_where_one_is_wanted(table, with_monsters):
    if with_monsters:
        await muster(table)
    await table.do(table.gm, "battle start", combatants="Goblin 1, Goblin 2")
    for typed in (
        "Ana, Bo",
        "Ana and Bo",
        "Ana Bo",
        "Ana or Bo",
        "Bo and Zed",
        "everyone but Ana",
        "party",
        "all PCs",
        "everyone else",
        "Goblin 1, Goblin 2",
        "Goblin 1 Goblin 2",
        "Goblin 1-2",
        "2 Goblin",
        "2 goblins",
    ):
        await table.refused(table.run(table.gm, "gm attack", on=typed, **SCREECH))
        await table.refused(table.run(table.gm, "gm attack", on="Cy", npc=typed, **SCREECH))
        await table.refused(table.run(table.gm, "fate ac", npc=typed))
        await table.refused(table.run(table.gm, "fate heal", to=typed))
    await table.refused(table.run(table.ana, "roll", dice="1d20", on="2 Goblin"), "Say which")
    await table.refused(table.run(table.ana, "roll", dice="1d20", on="Goblin +2"), "“+2”")
    await table.refused(table.run(table.gm, "roll", dice="1d20", npc="Orc 1, Orc 2"), "one")


@pytest.mark.parametrize("with_monsters", [False, True])
async def test_numbers_and_mentions_are_no_part_of_a_new_name(table, with_monsters):
    if with_monsters:
        await muster(table)
    for typed in (
        "Ogre (30 hp)",
        "Ogre 30hp",
        "Ogre AC 15",
        "Ogre hp:30",
        "Ogre 12/30",
        "Ogre +4",
        "Ogre 2d8",
        "Ogre adv",
        "1-3 Ogre",
        "15",
        "<@&123456789012345678>",
        "<#123456789012345678>",
        f"<@{table.ana.id}> Ogre",
    ):
        await table.refused(table.run(table.gm, "battle start", combatants=typed))
        await table.refused(table.run(table.gm, "roll", dice="1d20", npc=typed))
        await table.refused(table.run(table.gm, "check", what="Will", who=typed))


async def test_the_party_is_no_combatant_of_that_name(table):
    await table.do(table.gm, "battle start", combatants="the party, Orc")
    assert await combatants(table) == PARTY | {"Orc"}


async def test_a_saved_monster_is_not_lost_among_other_words(table):
    await muster(table)
    await table.refused(table.run(table.gm, "battle start", combatants="Goblins"), "how many")
    for typed in ("some goblins", "big goblin", "2 angry goblins", "Gobiln 4", "gob 4", "2xGoblin"):
        await table.asked(table.run(table.gm, "battle start", combatants=typed), "Goblin")
    await table.asked(table.run(table.gm, "check", what="Will", who="Ogre"), "Nobody here")
    await table.asked(table.run(table.gm, "roll", dice="1d20", npc="Ogre, Troll"), "Nobody here")
    for typed in ("3 Goblin (7 hp)", "2 wolves and 3 bears", "2 everyone"):
        await table.refused(table.run(table.gm, "battle start", combatants=typed))


async def test_a_slip_for_a_short_name_or_a_plural_makes_no_second_label(table):
    await table.do(table.gm, "battle start", combatants="Orc 1, Orc 2")
    for typed in ("Ocr 1", "Orcc 2", "Orcs", "the second orc", "orc two", "Orc 1 flanking"):
        await table.asked(table.run(table.gm, "fate ac", npc=typed), "Orc ")


@pytest.mark.parametrize("prepare", [arm, muster])
async def test_where_foes_have_sheets_a_strange_target_is_asked_about_once(table, prepare):
    await prepare(table)
    question = await table.asked(table.run(table.gm, "gm attack", on="Ogre", **SCREECH), "Nobody")
    await table.reply(table.gm, question, "New")
    await table.do(table.gm, "roll", dice="longsword", character="Ana", on="Ogre")
    await table.do(table.gm, "roll", dice="1d20", npc="Troll")


async def test_a_monster_outside_the_battle_is_not_hit_for_nothing(table):
    await muster(table)
    attack = {"dice": "longsword", "character": "Ana", "on": "Goblin 4"}
    question = await table.asked(table.run(table.gm, "roll", **attack), "not in a battle")
    assert "AC 15" in text(await table.reply(table.gm, question, "Roll anyway"))

    await table.do(table.gm, "battle start", combatants="3 Goblin")
    question = await table.asked(table.run(table.gm, "roll", **attack), "not in this battle")
    assert labels(question) == ["Add to the battle", "Roll anyway", "Cancel"]
    await table.reply(table.gm, question, "Add", faces=[15, 1])
    assert await hit_points(table, "Goblin 4") == 2
    await table.do(table.gm, "gm undo")
    assert await combatants(table) == PARTY | goblins(1, 2, 3)


async def test_a_player_learns_of_no_monster_or_hidden_npc_from_a_refusal(table):
    await muster(table)
    await table.do(table.gm, "npc add", name="Malachar", level=7, alignment="LE", hidden=True)
    for form in ("2 {}", "Bo and {}", "the {}", "{} 1-2", "Zed or {}"):
        said = set()
        for name in ("Goblin", "Malachar", "Wumpus"):
            attack = table.run(table.ana, "roll", dice="1d20", on=form.format(name))
            said.add((await table.refused(attack)).replace(name, "").partition("Closest")[0])
        assert len(said) == 1, said


async def test_a_table_that_only_counts_dice_names_foes_freely(table):
    await table.do(table.gm, "battle start", combatants="3 wolves, Goblin, Archer, Rat")
    for name in (
        "2 wolves",
        "Goblin Archer",
        "Goblin King",
        "Salt and Pepper",
        "Strahd, Lord of Ravens",
        "The Stranger",
        "Level 3 Wizard",
        "R2-D2",
        "T-800",
        "XJ9-12",
        "Bat",
    ):
        await table.do(table.gm, "fate spend", npc=name, total=3)
        assert (await table.last_roll())["owner"]["name"] == name
        await table.do(table.gm, "gm undo")
    await table.do(table.gm, "gm attack", on="Ogre", **SCREECH)
    await table.do(table.gm, "check", what="Will", who="Troll")


async def test_a_known_name_is_never_taken_apart(table):
    await muster(table)
    odd = ("Ana and Bo", "Unit 1-3", "2 Grukk", "The Goblin", "Blade +1", "1d4 Chan")
    for name in odd:
        await table.do(table.gm, "npc add", name=name, level=1, alignment="N")
        await table.do(table.gm, "roll", dice="1d20", npc=name, on=name)
        assert await last_victims(table) == {name}
    await table.do(table.gm, "battle start", combatants=", ".join(odd))
    assert await combatants(table) == PARTY | set(odd)
