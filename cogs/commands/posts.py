"""`Roll this post` and `Use as narration`. A right-click brings the text, with no intent needed."""

from collections.abc import Callable
from typing import TypeVar

import discord
from discord import app_commands

from bot.model import limits, names
from bot.model.messages import say
from bot.model.records import Member
from bot.play.engine.referee import Request
from bot.play.finding.post_owners import Writing
from bot.play.posts import post_narration, post_rolls
from bot.readers import proxy_names
from bot.readers.inline_rolls import without_reply
from cogs.answering.desk import Draw, answer, refuse
from cogs.cards.rolls import post_replies
from cogs.commands.shared.base import Cog
from cogs.commands.shared.forwards import refused_as_forward
from cogs.messaging.callers import member_of
from cogs.messaging.reply import Interaction

T = TypeVar("T")


class Posts(Cog):
    async def cog_load(self) -> None:
        self.bot.tree.add_command(_roll)
        self.bot.tree.add_command(_narrate)


@app_commands.context_menu(name="Roll this post")
async def _roll(interaction: Interaction, message: discord.Message) -> None:
    await _use(interaction, message, post_rolls.roll, post_replies.rolled)


@app_commands.context_menu(name="Use as narration")
async def _narrate(interaction: Interaction, message: discord.Message) -> None:
    await _use(interaction, message, post_narration.narrate, post_replies.narrated)


async def _use(
    interaction: Interaction,
    message: discord.Message,
    use_case: Callable[[Writing], Request[T]],
    draw: Draw[T],
) -> None:
    if await refused_as_forward(interaction, message):
        return
    # A bot's answer to a command comes by a webhook too.
    is_proxy = message.webhook_id not in (None, message.application_id)
    if message.author.bot and (message.interaction_metadata or not is_proxy):
        await refuse(interaction, say("That is a bot's message. Pick a post by a player or a GM."))
        return
    author = member_of(message.author)
    writing = Writing(message.id, message.content, author)
    if is_proxy:
        name = names.one_line(proxy_names.mended(message.author.display_name))
        author = Member("", names.shorten(name, limits.NAME_LENGTH) or author.name)
        writing = Writing(message.id, without_reply(message.content), author)
    await answer(interaction, use_case(writing), draw)
