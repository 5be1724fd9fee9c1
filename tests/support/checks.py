"""Calling a check, and answering one."""


async def call_in_secret(world, what, dc, **options):
    """Returns the public card, which follows the GM's private receipt."""
    receipt = await world.do(world.gm, "check", what=what, dc=dc, secret=True, **options)
    return receipt.followups[0]


async def answer_with(world, member, check, modifier, faces=()):
    """Answers a check for a character whose sheet lacks that roll."""
    form = await world.press(member, check, "Roll")
    world.dice.script(*faces)
    return await member.submit_modal(form, {"modifier": modifier})
