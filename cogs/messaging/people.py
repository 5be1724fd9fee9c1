"""Names in place of mentions. In an embed, a client may show a mention as a bare number."""

import asyncio
import re
from contextlib import suppress

import discord
from cachetools import LRUCache

from bot.play.engine.throttle import Throttle
from cogs.messaging import text
from cogs.messaging.callers import payload_of
from cogs.messaging.command_mentions import CommandMentions
from cogs.messaging.delivery import DISCORD_FAULTS
from cogs.messaging.reply import Interaction, Reply

# What someone typed is escaped. A card's own mentions are not.
_TYPED_MENTION = re.compile(r"\\<\\@!?(?P<typed>[0-9]{1,19})\\>")
_MENTION = re.compile(rf"<@([0-9]{{1,19}})>|{_TYPED_MENTION.pattern}")
_TYPED_ROLE = re.compile(r"\\<\\@&([0-9]{1,19})\\>")
_REMEMBERED = 2_000
_LOOKUP_SECONDS = 5
# Looking someone up shares Discord's limit with every edit.
_LOOKUPS_AT_ONCE, _LOOKUPS_PER_SECOND = 40, 2


class People:
    """Names are only ever held in memory: from interactions, or else asked of Discord."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self.commands = CommandMentions()
        self._names: LRUCache[tuple[int, int], str] = LRUCache(_REMEMBERED)
        self._lookups = Throttle(_LOOKUPS_AT_ONCE, _LOOKUPS_PER_SECOND)

    def learn(self, interaction: Interaction) -> None:
        server = interaction.guild_id or 0
        self._names[server, interaction.user.id] = interaction.user.display_name
        resolved = payload_of(interaction).get("resolved", {})
        for id, role in resolved.get("roles", {}).items():
            self._names[server, int(id)] = role["name"]
        for id, user in resolved.get("users", {}).items():
            nick = resolved.get("members", {}).get(id, {}).get("nick")
            self._names[server, int(id)] = nick or user.get("global_name") or user["username"]

    async def name_in(self, reply: Reply, server: int) -> None:
        """A mention of someone who cannot be found stays as it is, and so does a ping.

        Every reply and edit passes here, so its commands become mentions too. They go last, as
        they take only the room that is left.
        """
        if named := await self._named(reply.content, _TYPED_MENTION, server):
            reply.content = text.clip(named, text.CONTENT_LIMIT)
        if embed := reply.embed:
            body = "\n".join((embed.description, *embed.fields))
            if named := await self._named(body, _MENTION, server):
                reply.embed = text.embed(embed.title, named.split("\n"), embed.colour, embed.footer)
        self.commands.put_in(reply)

    async def _named(self, body: str, mention: re.Pattern[str], server: int) -> str | None:
        """None if it has no mention."""
        if "@" not in body:
            return None
        ids = {int(found[found.lastindex or 0]) for found in mention.finditer(body)}
        if not (ids or _TYPED_ROLE.search(body)):
            return None
        await asyncio.gather(*(self._look_up(server, id) for id in ids))

        def member_named(found: re.Match[str]) -> str:
            name = self._names.get((server, int(found[found.lastindex or 0])))
            return text.escape(f"@{name}" if found["typed"] else name) if name else found[0]

        def role_named(found: re.Match[str]) -> str:
            guild = self._client.get_guild(server)
            role = guild and guild.get_role(int(found[1]))
            name = role.name if role else self._names.get((server, int(found[1])))
            return text.escape(f"@{name.removeprefix('@')}") if name else found[0]

        return _TYPED_ROLE.sub(role_named, mention.sub(member_named, body))

    async def _look_up(self, server: int, id: int) -> None:
        if (server, id) not in self._names and not self._lookups.wait(0):
            with suppress(*DISCORD_FAULTS):
                async with asyncio.timeout(_LOOKUP_SECONDS):
                    self._names[server, id] = await self._fetch(server, id)

    async def _fetch(self, server: int, id: int) -> str:
        with suppress(discord.NotFound):
            if guild := self._client.get_guild(server):
                return (guild.get_member(id) or await guild.fetch_member(id)).display_name
        with suppress(discord.NotFound):
            return (await self._client.fetch_user(id)).display_name
        return ""
