"""A typed name reaches the creature that was meant, or a private question does."""

import pytest

from tests.support.cards import labels, picks, text
from tests.support.channels import seen_by
from tests.support.servers import another_channel


def add_npc(table, name, **options):
    return table.do(table.gm, "npc add", name=name, level=5, alignment="LE", **options)


def roll_as(table, npc):
    return table.run(table.gm, "roll", dice="1d20", npc=npc)


async def owner(table):
    return (await table.last_roll())["owner"]["name"]


async def fighters(table):
    return sorted(each["who"]["name"] for each in (await table.export())["combatants"])


async def test_part_of_an_npcs_name_is_asked_about_once_and_its_own_pool_pays(table):
    await add_npc(table, "Vex the Cruel")
    await table.do(table.gm, "fate spend", npc="Vex the Cruel", dice=3, total=1)
    question = await table.asked(roll_as(table, "Vex"), "Vex the Cruel", "new creature")
    card = await table.reply(table.gm, question, "Vex the Cruel")
    assert not card.ephemeral and not labels(question)
    assert "Add fate die" not in labels(card)
    await table.refused(table.run(table.gm, "fate spend"), "no fate dice")

    await table.restart()
    await table.do(table.gm, "roll", dice="1d20", npc="vex")
    assert await owner(table) == "Vex the Cruel"


async def test_a_new_creature_is_remembered_until_another_could_be_meant(table):
    await add_npc(table, "Goblin chief")
    await table.reply(table.gm, await table.asked(roll_as(table, "Goblin")), "New")
    await table.do(table.gm, "gm close")
    await table.do(table.gm, "fate spend", npc="Goblin", total=3)
    assert await owner(table) == "Goblin"
    assert (await table.pools())["Goblin chief"] == 3

    await table.do(table.gm, "gm close")
    await add_npc(table, "Goblin shaman")
    await table.asked(roll_as(table, "Goblin"), "Goblin shaman")


async def test_a_question_is_answered_once_and_can_be_cancelled(table):
    await add_npc(table, "Vex the Cruel")
    ask = table.run(table.gm, "fate spend", npc="Vex", total=3)
    question = await table.asked(ask)
    stale = table.frozen(question)
    await table.reply(table.gm, question, "Vex the Cruel")
    await table.refused(table.gm.click(stale, label="Vex the Cruel"), "has been answered")
    assert (await table.pools())["Vex the Cruel"] == 2

    question, before = await table.asked(roll_as(table, "Cruel")), table.dump()
    await table.gm.click(question.response, label="Cancel")
    assert not labels(question) and table.dump() == before


@pytest.mark.parametrize("typed", ["Malachar", "lord mal", "Malachar the Black", "Malachr"])
async def test_part_of_a_hidden_npcs_name_shows_nothing_in_public(table, typed):
    await add_npc(table, "Lord Malachar", hidden=True)
    question = await table.asked(roll_as(table, typed), "Lord Malachar")
    assert (await table.reply(table.gm, question, "Lord Malachar")).ephemeral
    assert "mal" not in seen_by(table, table.ana).lower()


@pytest.mark.parametrize("typed", ["Borin", "ironfoot", "bor", "BORIN  IRONFOOT"])
async def test_a_word_or_the_start_of_one_characters_name_finds_them(table, typed):
    await table.do(table.ana, "character edit", character="Ana", name="Borin Ironfoot")
    await table.do(table.gm, "battle start")
    await table.do(table.ana, "fate ac", faces=[8])
    await table.do(table.gm, "gm attack", name="Shenzi screech", on=typed, ac=10)
    assert (await table.last_roll())["target"] == 18


async def test_a_start_that_two_characters_share_is_asked_about(table):
    await table.do(table.ana, "character edit", character="Ana", name="Borin")
    await table.do(table.cy, "character edit", character="Cy", name="Boris")
    question = await table.asked(table.run(table.gm, "fate award", to="Bori"), "Borin or Boris")
    await table.reply(table.gm, question, "Boris")
    await table.do(table.gm, "fate award", to="bo")
    assert await table.pools() == {"Borin": 3, "Bo": 4, "Boris": 4, "GM": 8}


async def test_a_hidden_name_with_a_comma_is_one_unseen_combatant(table):
    await add_npc(table, "Strahd, Vampire", hidden=True)
    where = table.channel, "battle start", "combatants"
    (offered,) = await table.gm.autocomplete(*where, "Ana, stra")
    await table.do(table.gm, "battle start", combatants=f"{offered['value']}, Wolf")
    assert await fighters(table) == ["Ana", "Strahd, Vampire", "Wolf"]
    assert "Strahd" not in seen_by(table, table.ana) and "Vampire" not in seen_by(table, table.ana)


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Kırmızı", "KIRMIZI"),
        ("İblis", "iblis"),
        ("Straße", "STRASSE"),
        ("Zoë", "Zoe\u0308"),
        ("D'Arcy", "D’Arcy"),
        ("Vex", "Ｖｅｘ"),
        ("Vex", "V\u200bex"),
    ],
)
async def test_another_spelling_of_a_hidden_name_is_that_npc(table, name, typed):
    await add_npc(table, name, hidden=True)
    card = await table.do(table.gm, "roll", dice="1d20", npc=typed)
    assert card.response.ephemeral and not card.followups and await owner(table) == name


@pytest.mark.parametrize("how", ["add", "rename"])
async def test_a_label_in_two_battles_cannot_become_one_npc(table, how):
    await add_npc(table, "Vex")
    await table.do(table.gm, "battle start", combatants="Ana, Goblin")
    await table.do(table.gm, "battle start", combatants="Bo, Goblin", at=await table.thread("cave"))
    add = {"name": "Goblin", "level": 1, "alignment": "CE"}
    command = ("npc add", add) if how == "add" else ("npc edit", {"npc": "Vex", "name": "goblin"})
    await table.refused(table.run(table.gm, command[0], **command[1]), "oblin")


async def test_an_npc_renamed_to_a_fighting_label_leaves_no_ghost(table):
    await add_npc(table, "Vex")
    await table.do(table.gm, "battle start", combatants="Vex, Goblin")
    await table.do(table.gm, "fate ac", npc="Goblin")
    await table.refused(table.run(table.gm, "npc edit", npc="Vex", name="Goblin"), "Goblin")


async def test_a_fighting_label_that_becomes_an_npc_is_one_creature(table):
    await table.do(table.gm, "battle start", combatants="Goblin")
    await table.do(table.gm, "fate ac", npc="Goblin")
    await add_npc(table, "Goblin")
    await table.refused(table.run(table.gm, "fate ac", npc="Goblin"), "once per round")
    assert await fighters(table) == ["Ana", "Bo", "Cy", "Goblin"]


@pytest.mark.parametrize(
    "name", ["\u200d", "\u3164", "\u2800", "\ufe0f", "An\u00ada", "G\u2060M", "every\u2060one"]
)
async def test_a_blank_taken_or_reserved_name_is_refused_in_any_disguise(table, name):
    await table.refused(table.run(table.ana, "character create", name=name))
    await table.refused(table.run(table.bo, "character edit", character="Bo", name=name))
    await table.refused(table.run(table.gm, "npc add", name=name, level=1, alignment="N"))


async def test_a_character_and_its_imported_twin_can_be_told_apart(table):
    export = await table.download()
    there = await another_channel(table)
    await there.do(table.gm, "table import", file=("table.json", export))
    offered = await table.ana.autocomplete(there.channel, "character edit", "character", "an")
    assert len({each["name"] for each in offered}) == len(offered) == 2
    for level, each in enumerate(offered, 8):
        await there.do(table.ana, "character edit", character=each["name"], level=level)
    levels = [(await world.export())["characters"][0]["level"] for world in (table, there)]
    assert sorted(levels) == [8, 9]


@pytest.mark.parametrize(
    ("command", "options"),
    [("gm attack", {"name": "Shenzi screech", "on": "Bo", "ac": 10}), ("roll", {"dice": "1d20"})],
)
async def test_a_foe_joins_the_battle_by_rolling(table, command, options):
    card = await table.do(table.gm, "battle start")
    await table.do(table.gm, command, npc="Goblin", **options)
    assert "Goblin" in text(card)
    await table.do(table.gm, "gm undo")
    assert "Goblin" not in text(card)


async def test_many_who_could_be_meant_are_offered_in_a_menu(table):
    for colour in ("red", "blue", "green", "white", "black"):
        await add_npc(table, f"Old {colour} dragon")
    question = await table.asked(roll_as(table, "dragon"))
    assert len(picks(question)) == 6
    await table.reply(table.gm, question, "Old green")
    assert await owner(table) == "Old green dragon"


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Lord Malachar", "Malachar 2"),
        ("Vex the Cruel", "Lord Vex"),
        ("Vex the Cruel", "Vex (invisible)"),
        ("Vex the Cruel", "Vexx"),
    ],
)
async def test_a_label_with_a_word_of_a_hidden_name_is_asked_about(table, name, typed):
    await add_npc(table, name, hidden=True)
    await table.asked(roll_as(table, typed), name)
    await table.do(table.gm, "roll", dice="1d20", npc="Orc of the hills")


async def test_numbered_foes_beside_a_hidden_chief_take_one_question(table):
    await add_npc(table, "Goblin chief", hidden=True)
    start = table.run(table.gm, "battle start", combatants="Goblin 1, Goblin 2, Goblin 3")
    card = await table.reply(table.gm, await table.asked(start), "New")
    await table.do(table.gm, "roll", dice="1d20", npc="Goblin 4")
    assert text(card).count("Goblin") == 4 and "chief" not in seen_by(table, table.ana)


async def test_a_label_that_has_rolled_is_asked_about_once_an_npc_fits_it(table):
    await table.do(table.gm, "roll", dice="1d20", npc="Malachar", secret=True)
    await add_npc(table, "Lord Malachar", hidden=True)
    await table.reply(table.gm, await table.asked(roll_as(table, "Malachar")), "Lord")
    assert (await table.do(table.gm, "roll", dice="1d20", npc="Malachar")).response.ephemeral
    assert await owner(table) == "Lord Malachar"


async def test_a_short_name_for_one_foe_is_asked_about_again_when_there_are_two(table):
    await table.do(table.gm, "battle start", combatants="Goblin 1")
    await table.reply(table.gm, await table.asked(roll_as(table, "Goblin")), "Goblin 1")
    await table.do(table.gm, "roll", dice="1d20", npc="Goblin")
    await table.do(table.gm, "battle add", combatants="Goblin 2")
    await table.asked(roll_as(table, "Goblin"), "Goblin 1 or Goblin 2")


@pytest.mark.parametrize("command", ["npc remove", "npc edit"])
async def test_a_fighting_label_is_not_taken_for_a_saved_npc(table, command):
    await table.do(table.gm, "battle start", combatants="Guard")
    await add_npc(table, "Guard captain", hidden=True)
    options = {"hidden": False} if command == "npc edit" else {}
    await table.asked(table.run(table.gm, command, npc="Guard", **options), "Guard captain")


@pytest.mark.parametrize("typed", ["Goblin1", "Gobiln 1", "Hobgolbin"])
async def test_a_slip_for_a_fighter_makes_no_second_one(table, typed):
    await table.do(table.gm, "battle start", combatants="Goblin 1, Hobgoblin, Rat, Guard A")
    await table.asked(table.run(table.gm, "fate ac", npc=typed), "oblin")
    await table.do(table.gm, "battle add", combatants="Goblin 2, Bat, Guard B")


async def test_a_foe_that_begins_like_a_character_is_asked_about(table):
    await table.do(table.ana, "character edit", character="Ana", name="Wolfgang Ironfoot")
    question = await table.asked(table.run(table.gm, "battle start", combatants="Wolf"), "Wolfgang")
    await table.reply(table.gm, question, "New")
    assert await fighters(table) == ["Bo", "Cy", "Wolf", "Wolfgang Ironfoot"]
    await table.do(table.gm, "battle end")
    await table.do(table.gm, "battle start", combatants="Wolfgang, Wolfgang's hound")
    assert await fighters(table) == ["Wolfgang Ironfoot", "Wolfgang's hound"]


async def test_a_title_or_a_half_made_mention_makes_no_new_target(table):
    await table.do(table.ana, "character edit", character="Ana", name="Borin Ironfoot")

    def attack(on):
        return table.run(table.gm, "gm attack", name="Shenzi screech", on=on, ac=10)

    await table.asked(attack("Sir Borin"), "Borin Ironfoot")
    await table.refused(attack("@Alex"), "no character")


async def test_a_fallen_foe_does_not_rejoin_by_its_damage(table):
    await table.do(table.gm, "battle start", combatants="Goblin")
    await table.do(table.gm, "gm attack", name="Shenzi screech", on="Ana", ac=1, npc="Goblin")
    await table.do(table.gm, "battle remove", combatants="Goblin")
    await table.do(table.gm, "gm resolve")
    assert (await table.last_roll())["damage"] and "Goblin" not in await fighters(table)
