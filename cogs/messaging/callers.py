"""Reading an interaction into the plain facts that use cases take."""

from collections.abc import Iterator
from typing import Any, cast

import discord

from bot.model import limits
from bot.model.names import one_line, shorten
from bot.model.records import Member
from bot.model.snowflakes import milliseconds
from bot.play.engine.caller import Caller
from cogs.messaging.reply import ControlId, Interaction

_THREADS = (
    discord.ChannelType.public_thread,
    discord.ChannelType.private_thread,
    discord.ChannelType.news_thread,
)


def caller_of(interaction: Interaction) -> Caller:
    user, channel = interaction.user, interaction.channel
    control = control_of(interaction)
    return Caller(
        server_id=interaction.guild_id or 0,
        member=member_of(user),
        places=places_of(interaction, channel),
        place_name=getattr(channel, "name", ""),
        interaction_id=interaction.id,
        at=milliseconds(interaction.id),
        manages_server=interaction.permissions.manage_guild,
        # `get_role` also wants the server's roles, which are not sent where the bot is no member.
        has_role=lambda id: isinstance(user, discord.Member) and user._roles.has(id),
        table_id=control.table_id if control else None,
        pressed_message=interaction.message.id if interaction.message else None,
        pressed_private=interaction.message is not None and interaction.message.flags.ephemeral,
    )


def control_of(interaction: Interaction) -> ControlId | None:
    custom_id = payload_of(interaction).get("custom_id")
    return ControlId.read(custom_id) if custom_id else None


def payload_of(interaction: Interaction) -> dict[str, Any]:
    return cast("dict[str, Any]", interaction.data or {})


def fields_of(interaction: Interaction) -> dict[str, str]:
    """What was typed into a form."""
    return dict(_fields(payload_of(interaction).get("components", [])))


def _fields(components: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for component in components:
        if "component" in component:
            yield from _fields([component["component"]])
        elif "components" in component:
            yield from _fields(component["components"])
        elif "custom_id" in component:
            values = component.get("values") or [component.get("value") or ""]
            yield component["custom_id"], values[0]


def options_of(interaction: Interaction) -> dict[str, str]:
    """A slash command's text options. Anyone can see them, if its own reply is public."""
    return {name: value for name, value in interaction.namespace if isinstance(value, str)}


def member_of(user: discord.User | discord.Member) -> Member:
    name = shorten(one_line(user.display_name), limits.NAME_LENGTH)
    return Member(str(user.id), name or user.name)


def places_of(interaction: Interaction, channel: Any) -> tuple[int, ...]:
    if channel is None:
        return (interaction.channel_id or 0,)
    return places_in(interaction.guild, channel)


def places_in(guild: discord.Guild | None, channel: Any) -> tuple[int, ...]:
    """A channel, then what it lies in. It may be partial, so only ids are relied on."""
    if channel.type not in _THREADS:
        return tuple(filter(None, (channel.id, getattr(channel, "category_id", None))))
    parent = guild.get_channel(channel.parent_id) if guild else None
    category_id = parent.category_id if parent else None
    return tuple(filter(None, (channel.id, channel.parent_id, category_id)))
