"""`storyfate run` with one of its speed tricks swapped for the plain way: `plainly.py TRICK`."""

import sys
from collections.abc import Callable
from typing import Any
from unittest.mock import patch

import discord

from bot import cli
from bot.model.closed_rolls import ClosedRolls
from bot.store.recent_turns import TurnsOfTable
from cogs.messaging.payloads import as_edit, as_new
from cogs.messaging.reply import Interaction, Reply


def _nothing(*_: object) -> None:
    pass


def _afresh(game: object, work: Callable[..., object], *args: object) -> object:
    return work(game, *args)


async def _not_placed(*_: object) -> bool:
    return False


async def _respond(interaction: Interaction, reply: Reply, *, in_place: bool) -> int | None:
    response: discord.InteractionResponse[Any] = interaction.response
    if in_place:
        await response.edit_message(**as_edit(reply))
        return None
    sent = await response.send_message(ephemeral=reply.private, **as_new(reply))
    return None if reply.private else sent.message_id


_READ_BACK: dict[str, object] = {
    "bot.model.closed_rolls.ClosedRolls.after": lambda *_: ClosedRolls()
}
_PLACED_LATE: dict[str, object] = {"bot.store.store.Store.place_card": _not_placed}
SWAPS: dict[str, dict[str, object]] = {
    "whole": {},
    # The whole bot against itself shows how much of a difference is noise.
    "noise": {},
    "memos": {"bot.game.game.Game.once": _afresh, "bot.game.game.Game.of_cast": _afresh},
    "recent_turns": {"bot.store.recent_turns.RecentTurns.of": lambda *_: TurnsOfTable()},
    "closed_rolls": _READ_BACK,
    "place_card": _PLACED_LATE,
    "both of those": _READ_BACK | _PLACED_LATE,
    "collector": {"gc.freeze": _nothing, "gc.set_threshold": _nothing},
    "switch_interval": {"sys.setswitchinterval": _nothing},
    "respond": {"cogs.messaging.delivery.respond": _respond},
}

if __name__ == "__main__":
    for name, plain in SWAPS[sys.argv[1]].items():
        patch(name, plain).start()
    sys.exit(cli.main(["run"]))
