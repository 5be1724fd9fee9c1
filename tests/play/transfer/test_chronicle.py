"""What the chronicle tells a player of a fight."""

import pytest

from tests.support.exported import chronicle
from tests.support.fights import fight
from tests.support.posting import roll_post


@pytest.mark.parametrize("foe_stats", ["ac", "none"])
async def test_a_player_reads_who_went_down_and_got_up(table, foe_stats):
    await fight(table)
    await table.do(table.gm, "table settings", foe_stats=foe_stats)
    await roll_post(table, table.ana, "[[longsword on g1]]", faces=[10, 5])
    await table.do(table.gm, "fate fumble", roll="1", faces=[9])
    told = await chronicle(table, table.bo)
    assert "for 9 damage. Goblin 1 went down." in told and "Goblin 1 got up again." in told


async def test_a_fall_tells_nothing_of_a_secret(table):
    await fight(table)
    await table.do(table.gm, "npc add", name="Lurker", level=3, alignment="CE", hidden=True)
    await table.do(table.gm, "sheet edit", who="Lurker", max_hp=1)
    await roll_post(table, table.gm, "[[1d6 damage on Lurker]]", faces=[5])
    await roll_post(table, table.ana, "[[stealth]] ||[[longsword on g1]]||", faces=[3, 10, 5])
    assert (await chronicle(table)).count("went down") == 2
    assert "went down" not in await chronicle(table, table.bo)


@pytest.mark.parametrize(
    ("faces", "told"),
    [([20, 5, 3, 3], "Ana hit Cy with Longsword (28), for 7 damage."), ([1], "Ana missed Cy")],
)
async def test_a_natural_decides_an_attack_that_has_no_ac(table, faces, told):
    await fight(table)
    await roll_post(table, table.ana, "[[longsword on Cy]]", faces=faces)
    assert told in await chronicle(table, table.bo)
