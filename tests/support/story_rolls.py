"""Narrating a Story roll from its card."""

from tests.support.cards import labels


async def narrate(world, member, story, narration, consequence=None):
    fields = {"narration": narration} | ({"consequence": consequence} if consequence else {})
    (label,) = labels(story)
    await member.submit_modal(await world.press(member, story, label), fields)
