"""What an owner has said of an untyped weapon outlasts the next import."""

from tests.support.bestiaries import block
from tests.support.exported import hit_points
from tests.support.sheet_imports import bring_in


async def test_an_update_does_not_ask_again_what_a_weapon_deals(table):
    await bring_in(table, table.gm, block("Ember", 40, "DR 5/slashing"), into="monster")
    await table.do(table.gm, "battle start", combatants="Ember")
    await bring_in(table, table.ana, block("Ana", melee="zorbler +7 (1d8+4)"))
    asked = await table.asked(table.run(table.ana, "roll", dice="zorbler", on="Ember"), "What type")
    await table.reply(table.ana, asked, "Slashing", faces=[15, 4])
    await bring_in(table, table.ana, block("Ana", melee="zorbler +8 (1d8+5)"))
    await table.do(table.ana, "roll", dice="zorbler", on="Ember", faces=[15, 4])
    assert await hit_points(table, "Ember") == 40 - 8 - 9
