"""Other bots' rolls, and spending fate dice on them."""

import discord

AVRAE_ATTACK = "**To Hit**: 1d20 (12) + 5 = `17`\n**Damage**: 1d8 (4) + 3 = `7`"


async def post_as_bot(world, content="", title=None, description=None, field=None, **options):
    """A message from another bot."""
    author = world.guild.add_member(world.env.create_user("Dice bot", bot=True))
    embed = discord.Embed(title=title, description=description)
    if field:
        embed.add_field(name="Goblin", value=field)
    embeds = [embed.to_dict()] if title or field else []
    backend = world.env.backend
    message = backend.create_message(world.channel.id, author.id, content, embeds=embeds, **options)
    await world.env.settle()
    return next(each for each in world.channel.history() if each.id == message.id)


def use_fate_dice(world, member, message):
    message = getattr(message, "response", message)
    return member.context_menu(world.channel, "Use fate dice", message)
