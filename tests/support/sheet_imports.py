"""The steps of `/sheet import`."""

from tests.support.cards import picks


def attached(content, name="sheet.txt"):
    return name, content.encode() if isinstance(content, str) else content


async def preview(world, member, content, **options):
    return await world.do(member, "sheet import", file=attached(content), **options)


async def bring_in(world, member, content, **options):
    """Returns the result of pressing Save."""
    return await world.press(member, await preview(world, member, content, **options), "Save")


async def choose(member, message, label):
    """Picks from whichever of the message's menus has that label."""
    message = getattr(message, "response", message)
    menus = (each for row in message.components for each in row["components"])
    menu = next(m for m in menus if any(o["label"] == label for o in m.get("options", ())))
    return await member.select(message, [picks(message)[label]], custom_id=menu["custom_id"])
