"""A table whose creatures have sheets, and ways to read what was rolled at it."""

import pytest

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


async def rolled(table, *fields):
    """Each roll's kind, total and outcome, or else the fields named."""
    fields = fields or ("kind", "total", "outcome")
    rolls = (await table.export())["rolls"]
    return [tuple(r[f] for f in fields) if len(fields) > 1 else r[fields[0]] for r in rolls]


def title(card):
    return getattr(card, "response", card).embeds[0].title


def public_messages(table):
    return [message for message in table.channel.history() if not message.flags.ephemeral]
