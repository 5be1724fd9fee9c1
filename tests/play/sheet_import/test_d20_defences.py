"""Imported 3.5 and Pathfinder creatures lose the hit points that their defences leave."""

import pytest

from tests.support.bestiaries import keep
from tests.support.d20_blocks import DRAGONS, MOULD, NOTE
from tests.support.exported import combatants


@pytest.mark.parametrize(
    ("block", "name", "blows"),
    [
        (NOTE, "Kiln Wight", {"12 slashing": 7, "9 fire": 0, "10 cold": 15, "14 electricity": 4}),
        (MOULD, "Cellar Mould", {"12 slashing": 0, "12 piercing": 7, "12 cold": 2, "5 poison": 0}),
        (DRAGONS, "Young Tin Dragon", {"12 piercing": 2, "9 acid": 0, "10 fire": 15}),
    ],
    ids=["note", "table", "dragon"],
)
async def test_hit_points_lost(table, block, name, blows):
    await table.do(table.gm, "table settings", system="3.5")
    await keep(table, block)
    await table.do(table.gm, "battle start", combatants=name)
    for blow, lost in blows.items():
        before = (await combatants(table, "hp"))[name]
        typed = table.run(table.gm, "hp", change=f"-{blow}", who=name)
        await table.press(table.gm, await table.asked(typed, "counted"), "No, count it")
        assert before - (await combatants(table, "hp"))[name] == lost, blow
