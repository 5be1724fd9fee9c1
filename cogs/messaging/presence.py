"""Any interaction proves that its server still uses the bot, even one that the bot is not in."""

from contextlib import suppress

import discord

from bot.model.records import Server
from bot.model.snowflakes import milliseconds
from bot.play.amend import retention
from bot.play.engine.caller import Caller
from bot.play.engine.referee import Referee
from bot.store.admin.ages import DAY
from bot.store.errors import StorageError
from cogs.messaging.reply import Interaction, Reply

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    read_message_history=True,
    pin_messages=True,
)


def has_commands_only(interaction: Interaction) -> bool:
    """Discord's Add App link can install the commands and leave the bot out."""
    client = interaction.client
    return client.get_guild(interaction.guild_id or 0) is None and client.is_ready()


async def note(referee: Referee, interaction: Interaction, *, by_gm: bool = False) -> Reply | None:
    """Cancels any pending deletion. Returns advice for a GM, if they are to be given it now."""
    with suppress(StorageError):
        id = interaction.guild_id or 0
        server = (await referee.store.servers.get(id)).find(Server, id)
        if server is None:
            return None
        caller = Caller(id, at=milliseconds(interaction.id))
        if has_commands_only(interaction):
            is_news = server.removed_at or caller.at - (server.heard_at or 0) > DAY
            if is_news or (by_gm and not server.told_to_invite):
                _, tell = await referee.run(caller, retention.note_commands_only(by_gm))
                return _invitation(interaction) if tell else None
        elif server.removed_at or (server.heard_at and interaction.client.get_guild(id)):
            await referee.run(caller, retention.note_presence(True))
    return None


def _invitation(interaction: Interaction) -> Reply:
    server = discord.Object(interaction.guild_id or 0)
    link = discord.utils.oauth_url(
        interaction.application_id, permissions=PERMISSIONS, guild=server
    )
    return Reply(
        content="This server has Storyfate's commands but not the bot itself, so it cannot pin "
        "the board or correct cards over 15 minutes old. Your game is saved all the same. "
        f"Someone with Manage Server can [invite the bot](<{link}>).",
        private=True,
    )
