"""How a game stands, read from its export."""


async def rolled(table, *fields):
    """Each roll's kind, total and outcome, or else the fields named."""
    fields = fields or ("kind", "total", "outcome")
    rolls = (await table.export())["rolls"]
    return [tuple(r[f] for f in fields) if len(fields) > 1 else r[fields[0]] for r in rolls]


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


async def levels(world):
    return {each["name"]: each["level"] for each in (await world.export())["characters"]}


async def level_of(world, name):
    return (await levels(world))[name]


async def seated(world):
    return {each["name"] for each in (await world.export())["characters"] if each.get("present")}


async def stored(world, name):
    """A character, NPC or monster as the export has it, with its rolls by name."""
    export = await world.export()
    (found,) = (x for x in (*export["characters"], *export["monsters"]) if x["name"] == name)
    return found | {"rolls": {each["name"]: each for each in found["sheet"]["rolls"]}}


async def settings_of(table, at=None):
    return (await table.export(at=at))["settings"]


async def chronicle(table, member=None, at=None):
    return (await table.download(member, at, format="markdown")).decode()
