"""A forwarded message has no text of its own, and Discord does not say who wrote the original."""

import discord

from bot.model.messages import say
from cogs.answering.desk import refuse
from cogs.messaging.reply import Interaction


async def refused_as_forward(interaction: Interaction, message: discord.Message) -> bool:
    reference = message.reference
    is_forward = reference is not None and reference.type is discord.MessageReferenceType.forward
    if is_forward:
        await refuse(
            interaction,
            say(
                "That is a forwarded message, which does not say who wrote it. Right-click the "
                "original instead."
            ),
        )
    return is_forward
