"""Telling a table, once a session, that the bot may not pin or edit its cards."""

from contextlib import suppress

from bot.model.errors import Refusal
from bot.play.engine.caller import Caller
from bot.play.engine.referee import Referee
from bot.play.table import card_places
from bot.store.errors import StorageError
from cogs.cards import entries
from cogs.live_cards.trigger import Trigger
from cogs.messaging.delivery import DISCORD_FAULTS
from cogs.messaging.payloads import as_new

_NO_ACCESS, _NO_PERMISSION = 50001, 50013


async def report(
    referee: Referee, bot: Caller, trigger: Trigger, verb: str, fault: Exception
) -> None:
    """Says nothing of a fault that no permission would mend."""
    if (code := getattr(fault, "code", 0)) in (_NO_ACCESS, _NO_PERMISSION):
        await warn(referee, bot, trigger, verb, shut_out=code == _NO_ACCESS)


async def warn(
    referee: Referee, bot: Caller, trigger: Trigger, verb: str, *, shut_out: bool = False
) -> None:
    with suppress(Refusal, StorageError, *DISCORD_FAULTS):
        turn, is_first = await referee.run(bot, card_places.first_warning())
        if is_first:
            told = entries.missing_permission(
                turn, verb, trigger.permissions, trigger.member_id, shut_out=shut_out
            )
            await trigger.followup.send(ephemeral=told.private, **as_new(told))
