"""What is kept of an interaction for the work that follows its reply."""

import time
from typing import NamedTuple

import discord

from bot.play.engine.caller import Caller
from bot.play.engine.turn import Turn
from cogs.messaging.callers import places_of
from cogs.messaging.presence import has_commands_only
from cogs.messaging.reply import Interaction


class Trigger(NamedTuple):
    """The interaction that led to an edit, through which a failure can be reported."""

    followup: discord.Webhook
    member_id: str
    channel_id: int | None
    permissions: discord.Permissions
    commands_only: bool = False
    places: tuple[int, ...] = (0,)
    # By the monotonic clock.
    at: float = 0

    @classmethod
    def of(cls, interaction: Interaction) -> "Trigger":
        """Only these parts, since a whole interaction is a lot to keep in a queue."""
        return cls(
            interaction.followup,
            str(interaction.user.id),
            interaction.channel_id,
            interaction.app_permissions,
            has_commands_only(interaction),
            places_of(interaction, interaction.channel),
            time.monotonic(),
        )


def as_bot(turn: Turn) -> Caller:
    return Caller(turn.server.id, table_id=turn.state.id)
