"""A reply in Discord's own terms, and the first response to an interaction."""

import io
from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from cogs.messaging.reply import Interaction, Menu, Reply, Row
from cogs.messaging.text import Embed, unformatted
from cogs.messaging.tokens import Token

_NEW_MESSAGE = discord.InteractionResponseType.channel_message.value
_EDIT_MESSAGE = discord.InteractionResponseType.message_update.value
_BLANK = "\u200b"
_EPHEMERAL = discord.MessageFlags(ephemeral=True).value


class _Drawing(discord.ui.View):
    """Controls for discord.py to send and not to keep, since presses are routed by their ids."""

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._drawn = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._drawn


async def respond(interaction: Interaction, reply: Reply, *, in_place: bool) -> int | None:
    """Answer an interaction. Returns the new message's id if the reply is public.

    This is `interaction.response.send_message`, with the same retries, less the work of building
    objects for the request and for its echo, which costs more than a spend itself.
    """
    data = _message(reply)
    if reply.private and not in_place:
        data["flags"] = _EPHEMERAL
    wants_id = not (in_place or reply.private)
    echo = await _callback(interaction, _EDIT_MESSAGE if in_place else _NEW_MESSAGE, data, wants_id)
    id = echo["interaction"].get("response_message_id") if wants_id and echo else None
    return int(id) if id else None


async def reset_menu(interaction: Interaction) -> None:
    """Answer a pick by drawing its message again: a client keeps the selection until then."""
    assert interaction.message is not None
    rows = [row.to_dict() for row in interaction.message.components]
    await _callback(interaction, _EDIT_MESSAGE, {"components": rows})


async def edit_by_token(
    webhook: discord.Webhook, token: Token, message: int, reply: Reply, keep_content: bool
) -> None:
    """Edit an interaction's own response, or one of its follow-ups. It needs no channel access."""
    data = _message(reply)
    if keep_content:
        del data["content"]
    path = "/webhooks/{webhook_id}/{webhook_token}/messages/"
    path += str(message) if token.is_follow_up else "@original"
    route = Route("PATCH", path, webhook_id=webhook.id, webhook_token=token.secret)
    await async_context.get().request(route, webhook.session, payload=data)


async def _callback(
    interaction: Interaction, type: int, data: dict[str, Any], with_echo: bool = False
) -> Any:
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    path += "?with_response=1" if with_echo else ""
    return await async_context.get().request(
        Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token),
        interaction.followup.session,
        payload={"type": type, "data": data},
    )


def _message(reply: Reply) -> dict[str, Any]:
    return {
        "content": reply.content or None,
        "embeds": [_embed(reply.embed)] if reply.embed else [],
        "components": _components(reply),
        "allowed_mentions": {"parse": [], "users": list(reply.pings)},
    }


def as_edit(reply: Reply) -> dict[str, Any]:
    """Arguments for discord.py's edits, which remove whatever the reply does not have."""
    rows = _components(reply)
    parts: dict[str, Any] = {
        "content": reply.content or None,
        "embed": discord.Embed.from_dict(_embed(reply.embed)) if reply.embed else None,
        "view": _Drawing(rows) if rows else None,
    }
    if reply.file:
        parts["attachments"] = [discord.File(io.BytesIO(reply.file.data), reply.file.name)]
    return parts


def as_new(reply: Reply) -> dict[str, Any]:
    parts = {name: part for name, part in as_edit(reply).items() if part is not None}
    if reply.file:
        parts["files"] = parts.pop("attachments")
    if reply.pings:
        parts["allowed_mentions"] = discord.AllowedMentions(
            everyone=False, roles=False, users=[discord.Object(id) for id in reply.pings]
        )
    return parts


def _embed(embed: Embed) -> dict[str, Any]:
    data: dict[str, Any] = {"type": "rich", "description": embed.description, "color": embed.colour}
    if embed.title:
        data["title"] = embed.title
    if embed.fields:
        data["fields"] = [
            {"name": _BLANK, "value": field or _BLANK, "inline": False} for field in embed.fields
        ]
    if embed.footer:
        data["footer"] = {"text": embed.footer}
    return data


def _components(reply: Reply) -> list[dict[str, Any]]:
    return [{"type": 1, "components": _controls(row)} for row in reply.rows if row]


def _controls(row: Row) -> list[dict[str, Any]]:
    if not isinstance(row, Menu):
        return [
            {"type": 2, "label": unformatted(label, 80), "custom_id": id, "style": style.value}
            for label, id, style in row
        ]
    options = [
        {"label": unformatted(label, 100), "value": value}
        | ({"description": unformatted(description, 100)} if description else {})
        for label, value, description in row.picks
    ]
    most = len(options) if row.several else 1
    menu = {"type": 3, "custom_id": row.id, "placeholder": row.placeholder, "options": options}
    return [menu | {"min_values": 1, "max_values": most}]
