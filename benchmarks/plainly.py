"""`storyfate run` with one of its speed tricks swapped for the plain way: `plainly.py TRICK`."""

import sys
from typing import Any
from unittest.mock import patch

import discord

from bot import cli
from cogs.messaging.payloads import as_edit, as_new
from cogs.messaging.reply import Interaction, Reply


def _nothing(*_: object) -> None:
    pass


async def _not_placed(*_: object) -> bool:
    return False


async def _respond(interaction: Interaction, reply: Reply, *, in_place: bool) -> int | None:
    response: discord.InteractionResponse[Any] = interaction.response
    if in_place:
        await response.edit_message(**as_edit(reply))
        return None
    sent = await response.send_message(ephemeral=reply.private, **as_new(reply))
    return None if reply.private else sent.message_id


SWAPS: dict[str, dict[str, object]] = {
    # The whole bot against itself shows how much of a difference is noise.
    "none": {},
    "place_card": {"bot.store.store.Store.place_card": _not_placed},
    "collector": {"gc.freeze": _nothing, "gc.set_threshold": _nothing},
    "switch_interval": {"sys.setswitchinterval": _nothing},
    "respond": {"cogs.messaging.delivery.respond": _respond},
}

if __name__ == "__main__":
    for name, plain in SWAPS[sys.argv[1]].items():
        patch(name, plain).start()
    sys.exit(cli.main(["run"]))
