"""A table that keeps hit points, and ways to read how its fight stands."""

from tests.support.armed import arm

GOBLIN = {"name": "Goblin", "ac": 15, "max_hp": 7, "initiative": 2}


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


async def hit_points(table, *names):
    """Of everyone who has any, by name, or else of those named."""
    export = await table.export()
    found = {each["name"]: each["sheet"]["hp"] for each in export["characters"]}
    found |= {each["who"]["name"]: each["hp"] for each in export["combatants"]}
    if names:
        return found[names[0]] if len(names) == 1 else tuple(found[name] for name in names)
    return {name: hp for name, hp in found.items() if hp is not None}


async def combatants(table, field=None):
    """Their names, or that field of each by name."""
    found = {each["who"]["name"]: each for each in (await table.export())["combatants"]}
    return {name: each[field] for name, each in found.items()} if field else set(found)
