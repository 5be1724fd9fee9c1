"""What a stat block has already said is not asked in play."""

from tests.support.bestiaries import block
from tests.support.exported import hit_points
from tests.support.fights import muster
from tests.support.sheet_imports import bring_in


async def test_a_constrict_with_the_dice_of_its_slam_is_not_taken_for_a_repeat(table):
    await muster(table)
    strangler = block(
        "Strangler", melee="slam +7 (1d8+4 plus grab)\nSpecial Attacks constrict (1d8+4)"
    )
    await bring_in(table, table.gm, strangler, into="monster")
    await table.do(table.gm, "roll", dice="slam", npc="Strangler", on="Ana", faces=[15, 2])
    await table.do(table.gm, "roll", dice="constrict", npc="Strangler", on="Ana", faces=[3])
    assert await hit_points(table, "Ana") == 30 - 6 - 7


async def test_that_a_saves_damage_has_no_type_is_said_once(table):
    await muster(table)
    await table.do(table.gm, "sheet edit", who="Grukk", defences="resist fire 5")
    await table.do(table.ana, "sheet add", name="Wither", dice="+9", save="Fort 30 half 1d6")
    aimed = {"dice": "wither", "on": "Grukk"}
    asked = await table.asked(table.run(table.ana, "roll", **aimed), "What type")
    await table.reply(table.ana, asked, "No type", faces=[15, 4, 2])
    await table.do(table.ana, "roll", **aimed, faces=[15, 3, 2])
    assert await hit_points(table, "Grukk") == 40 - 4 - 3


async def test_a_pathfinder_claw_bludgeons_as_that_game_says(table):
    await muster(table)
    await table.do(table.gm, "sheet edit", who="Ana", defences="DR 5/bludgeoning")
    raptor = block("Raptor", melee="claw +7 (1d8+4), talon +7 (1d8+4)")
    await bring_in(table, table.gm, raptor, into="monster")
    await table.do(table.gm, "roll", dice="full attack", npc="Raptor", on="Ana", faces=[15, 4] * 2)
    assert await hit_points(table, "Ana") == 30 - 8 - 3
