"""A file that came with a command or a form, to be downloaded only if it is wanted."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

import discord

from bot.model.errors import Refusal
from cogs.messaging.callers import payload_of
from cogs.messaging.delivery import DISCORD_FAULTS
from cogs.messaging.reply import Interaction

_DOWNLOAD_SECONDS = 30


class Upload(NamedTuple):
    size: int
    download: Callable[[], Awaitable[bytes]]

    @classmethod
    def of(cls, file: discord.Attachment) -> "Upload":
        return cls(file.size, partial(download, file.read))

    @classmethod
    def of_text(cls, text: str) -> "Upload":
        data = text.encode(errors="replace")

        async def given() -> bytes:
            return data

        return cls(len(data), given)


def upload_in_form(interaction: Interaction) -> Upload | None:
    """discord.py makes attachments only for a form that it holds, and it holds none of ours."""
    for file in payload_of(interaction).get("resolved", {}).get("attachments", {}).values():
        fetch = partial(interaction.client.http.get_from_cdn, file["url"])
        return Upload(file["size"], partial(download, fetch))
    return None


async def download(
    fetch: Callable[[], Awaitable[bytes]], seconds: float | None = _DOWNLOAD_SECONDS
) -> bytes:
    try:
        async with asyncio.timeout(seconds):
            return await fetch()
    except DISCORD_FAULTS:
        raise Refusal("Discord would not hand over that file. Attach it again.") from None
