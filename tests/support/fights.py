"""Setting up a fight: `arm` gives sheets, `muster` adds hit points, and `fight` starts a battle."""

import pytest

GOBLIN = {"name": "Goblin", "ac": 15, "max_hp": 7, "initiative": 2}
each_system = pytest.mark.parametrize("system", ["3.5", "5e"])


async def arm(table, system="3.5"):
    """Ana: AC 16, Longsword +8 (1d8+4, 19-20), Stealth +6. Bo: AC 13. Grukk: AC 15, Glaive +10."""
    gm, ana = table.gm, table.ana
    if system != "3.5":
        await table.do(gm, "table settings", system=system)
    await table.do(gm, "npc add", name="Grukk", level=7, alignment="CE")
    for who, ac in (("Ana", 16), ("Bo", 13), ("Grukk", 15)):
        await table.do(gm, "sheet edit", who=who, ac=ac)
    await table.do(ana, "sheet add", name="Longsword", dice="+8", damage="1d8+4", critical="19-20")
    await table.do(ana, "sheet add", name="Stealth", dice="+6")
    await table.do(gm, "sheet add", who="Grukk", name="Glaive", dice="+10", damage="1d10+4")


async def muster(table, system="3.5"):
    """As `arm`, with hit points: Ana 30, Bo 20, Cy 10 and Grukk 40.

    A Goblin has AC 15, 7 hit points, initiative +2, Scimitar +4 (1d6+2) and Reflex +1.
    """
    await arm(table, system)
    for who, most in (("Ana", 30), ("Bo", 20), ("Cy", 10), ("Grukk", 40)):
        await table.do(table.gm, "sheet edit", who=who, max_hp=most)
    await table.do(table.gm, "monster add", **GOBLIN)
    add = {"who": "Goblin", "name": "Scimitar", "dice": "+4", "damage": "1d6+2"}
    await table.do(table.gm, "sheet add", **add)
    await table.do(table.gm, "sheet add", who="Goblin", name="Reflex", dice="+1")


async def fight(table, combatants="3 Goblin, Grukk", system="3.5"):
    """Returns the battle's card."""
    await muster(table, system)
    return (await table.do(table.gm, "battle start", combatants=combatants)).response


async def save_attack(world, gm, name, effect, near_miss=""):
    fields = {"to_hit": "+4", "damage": "2d6", "effect": effect, "near_miss": near_miss}
    await gm.submit_modal(await world.do(gm, "attack save"), {"name": name, **fields})


def goblins(*numbers):
    return {f"Goblin {number}" for number in numbers}
