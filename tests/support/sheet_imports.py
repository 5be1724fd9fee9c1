"""The steps of `/sheet import`."""


def attached(content, name="sheet.txt"):
    return name, content.encode() if isinstance(content, str) else content


async def preview(world, member, content, **options):
    return await world.do(member, "sheet import", file=attached(content), **options)


async def bring_in(world, member, content, **options):
    """Returns the result of pressing Save."""
    return await world.press(member, await preview(world, member, content, **options), "Save")
