"""Fate dice as hit points."""

from tests.support.cards import text


async def test_f12_out_of_combat_one_heals_oneself_or_anyone(table):
    card = await table.do(table.ana, "fate heal", dice=2, faces=[7, 12])
    assert text(card).startswith("Ana heals 19 hit points") and "Ana with 1 fate die" in text(card)
    # Cy and Ana share no aspect, and Ana still has a die.
    card = await table.do(table.cy, "fate heal", to="Ana", faces=[8])
    assert "Cy heals Ana for 8 hit points" in text(card)
    assert table.dice.rolled == [20, 20, 8]
    assert await table.pools() == {"Ana": 1, "Bo": 3, "Cy": 2, "GM": 6}


async def test_f12_in_a_battle_healing_takes_the_round(table):
    await table.do(table.gm, "battle start")
    await table.refused(table.run(table.ana, "fate heal"), "full-round")
    card = await table.do(table.ana, "fate heal", to="Ana", dice=2, full_round=True)
    assert "full-round action" in text(card)
    await table.refused(table.run(table.ana, "fate heal", full_round=True), "once per round")
    await table.do(table.gm, "battle round")
    await table.do(table.ana, "fate heal", full_round=True)
    assert (await table.pools())["Ana"] == 0


async def test_f12_another_is_healed_only_if_neither_is_in_combat(table):
    await table.do(table.gm, "battle start", combatants="Ana", at=await table.thread("cellar"))
    for healer, patient in [(table.ana, "Bo"), (table.bo, "Ana")]:
        action = table.run(healer, "fate heal", to=patient, full_round=True)
        await table.refused(action, "Ana is in a battle")
    await table.refused(table.run(table.ana, "fate heal"), "full-round")
    assert "Bo heals Cy" in text(await table.do(table.bo, "fate heal", to="Cy"))


async def test_g3_f12_the_gm_heals_an_npc_by_the_same_rules(table):
    for options in ({}, {"to": "Ana"}):
        await table.refused(table.run(table.gm, "fate heal", **options), "The GM's dice heal NPCs")
    await table.refused(table.run(table.gm, "fate heal", to="everyone"), "not one NPC")
    card = await table.do(table.gm, "fate heal", to="Ogre", faces=[9])
    assert "Ogre heals 9" in text(card) and "the GM with 5 fate dice" in text(card)

    await table.do(table.gm, "battle start")
    await table.refused(table.run(table.gm, "fate heal", npc="Ogre"), "full-round")
    await table.refused(table.run(table.gm, "fate heal", npc="Shaman", to="Ogre"), "only oneself")
    await table.do(table.gm, "fate heal", npc="Ogre", full_round=True)
    again = table.run(table.gm, "fate heal", npc="Ogre", full_round=True)
    await table.refused(again, "once per round")
