"""Important NPCs, with pools of their own."""

import pytest

from tests.support.cards import text


@pytest.fixture
async def table(table):
    """Vex, level 16 and chaotic evil, has three d6s."""
    await table.do(table.gm, "npc add", name="Vex", level=16, alignment="CE")
    return table


async def held(table):
    pools = await table.pools()
    return pools["Vex"], pools["GM"]


async def test_g5_f1_f2_an_npc_has_its_own_dice_each_session(table):
    card = await table.do(table.gm, "fate spend", npc="vex")
    assert "That left Vex with 2 fate dice" in text(card) and "(d6)" in text(card)
    assert await held(table) == (2, 6)
    await table.do(table.gm, "npc edit", npc="Vex", level=15)
    await table.do(table.gm, "session end")
    assert await held(table) == (0, 0)
    await table.do(table.gm, "session start")
    assert "3 fate dice (d8)" in text(await table.do(table.ana, "npc list"))


async def test_g5_it_pays_for_its_own_fumbles_counters_armor_and_healing(table):
    await table.do(table.gm, "fate award", to="Vex", reason="evil")
    await table.do(table.gm, "fate heal", to="Vex")
    await table.do(table.gm, "gm fumble", npc="Vex", on="Ana", total=10)
    card = await table.do(table.gm, "roll", dice="1d20", npc="Vex")
    await table.press(table.ana, card, "Fumble")
    await table.press(table.gm, card, "Counter")
    await table.do(table.gm, "battle start")
    await table.do(table.gm, "fate ac", npc="Vex")
    assert table.dice.rolled == [6, 6, 20, 20, 6]
    assert await held(table) == (0, 6)


async def test_g5_the_gms_dice_never_aid_it_even_when_it_has_none(table):
    await table.do(table.gm, "fate heal", npc="Vex", dice=3)
    await table.refused(table.run(table.gm, "fate heal", to="Vex"), "cannot aid this NPC")
    await table.refused(table.run(table.gm, "fate heal", npc="Priest", to="Vex"), "can never aid")
    card = await table.do(table.gm, "roll", dice="1d20", npc="Vex")
    await table.press(table.ana, card, "Fumble")
    assert "Add fate die" not in str(card.response.components)
    await table.refused(table.run(table.gm, "fate counter"), "Vex has no fate dice")
    await table.refused(table.run(table.gm, "fate spend"), "cannot aid this NPC")
    await table.refused(table.run(table.gm, "fate spend", roll="1", npc="Priest"), "Vex's")
    await table.refused(table.run(table.gm, "fate help", to="Vex", npc="Priest"), "cannot help")
    await table.do(table.gm, "battle start")
    await table.refused(table.run(table.gm, "fate ac", npc="Vex"), "cannot aid this NPC")


async def test_g5_a_roll_that_the_gms_dice_have_aided_cannot_become_its_own(table):
    card = await table.do(table.gm, "roll", dice="1d20", faces=[10])
    await table.press(table.gm, card, "Add fate die", faces=[1])
    await table.refused(table.run(table.gm, "fate spend", roll="1", npc="Vex"), "cannot be Vex's")
    await table.do(table.gm, "fate spend", npc="Vex")
    assert text(card).startswith("The GM rolls 11\n")


async def test_g5_f8_it_helps_and_is_helped_by_alignment(table):
    await table.do(table.ana, "fate spend", dice=3, total=1)
    await table.do(table.gm, "fate help", to="Ana", npc="Vex", dice=3)
    card = await table.do(table.gm, "roll", dice="1d20", npc="Vex")
    await table.refused(table.bo.click(card.response, label="Help"), "cannot help")
    await table.press(table.cy, card, "Help")
    assert await table.pools() == {"Ana": 0, "Bo": 3, "Cy": 2, "Vex": 0, "GM": 6}


async def test_g5_a_slip_in_its_name_does_not_reach_the_gms_dice(table):
    for slip in ("Vexx", "Vax", "Vxe"):
        await table.refused(table.run(table.gm, "fate spend", npc=slip), "Closest: Vex")
    await table.refused(table.run(table.gm, "fate spend", npc="Ana"), "player's character")
    await table.do(table.gm, "fate spend", npc="Vex 2")
    assert await held(table) == (3, 5)


async def test_g5_a_label_that_becomes_important_keeps_its_roll_and_its_armor(table):
    battle = await table.do(table.gm, "battle start")
    await table.do(table.gm, "fate ac", npc="Ogre", faces=[4])
    card = await table.do(table.gm, "roll", dice="1d20", npc="Ogre", faces=[10])
    await table.do(table.gm, "npc add", name="Ogre", level=1, alignment="CE")
    receipt = await table.do(table.gm, "fate spend", npc="Ogre", faces=[15])
    assert text(card).startswith("Ogre rolls 25\n") and "Ogre with 2 fate dice" in text(receipt)
    assert text(battle).count("Ogre AC +4") == 1
    await table.do(table.gm, "roll", dice="1d20", npc="Ogre")
    assert "Closed" in text(card)


async def test_g6_g4_it_gains_dice_only_by_its_own_triggers_and_with_no_mirror(table):
    for options in ({}, {"reason": "Role-play"}, {"reason": "good"}):
        action = table.run(table.gm, "fate award", to="Vex", **options)
        await table.refused(action, "only through its alignment", "chaotic or evil")
    for reason in ("chaotic", "Evil"):
        await table.do(table.gm, "fate award", to="Vex", reason=reason)
    assert await held(table) == (5, 6)
    await table.do(table.gm, "npc edit", npc="Vex", alignment="N")
    await table.refused(table.run(table.gm, "fate award", to="Vex", reason="evil"), "neutral")


async def test_only_a_gm_keeps_npcs_and_names_stay_distinct(table):
    new = {"level": 1, "alignment": "N"}
    await table.refused(table.run(table.ana, "npc add", name="Pal", **new), "Only a GM")
    await table.refused(table.run(table.ana, "npc edit", npc="Vex", level=1), "Only a GM")
    await table.refused(table.run(table.ana, "npc remove", npc="Vex"), "Only a GM")
    for name in ("VEX", "Ana", "everyone"):
        await table.refused(table.run(table.gm, "npc add", name=name, **new), "another name")
    await table.refused(table.run(table.gm, "npc remove", npc="Vx"), "Closest: Vex")
    await table.do(table.gm, "npc remove", npc="Vex")
    assert "Vex" not in await table.pools()
