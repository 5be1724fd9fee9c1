"""Keeping the board and every other card true after an action. None of it can fail the action."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import discord
from msgspec.structs import replace

from bot.play import upkeep
from bot.play.caller import Caller
from bot.play.referee import Referee
from bot.play.throttle import Throttle
from bot.play.turn import Turn
from bot.rules.errors import Refusal
from bot.rules.records import Battle, Card, Claim, Roll, Session, Shown
from bot.store.errors import StorageError
from cogs.ui.cards import notes
from cogs.ui.cards.redrawing import outdated_by, redraw
from cogs.ui.delivery import DISCORD_FAULTS, name_fault
from cogs.ui.editor import Editor, Urgency
from cogs.ui.payloads import as_edit, as_new
from cogs.ui.reply import Interaction

log = logging.getLogger(__name__)

_NO_ACCESS = (50001, 50013)
# After this many forbidden edits in a channel, it is tried only once a minute.
_REFUSALS = 10
_MUTED_SECONDS = 60
_NO_PINS = (discord.ChannelType.voice, discord.ChannelType.stage_voice)


class Occasion(NamedTuple):
    """The interaction that led to an edit, through which a failure can be reported."""

    followup: discord.Webhook
    member_id: str
    channel_id: int | None
    permissions: discord.Permissions

    @classmethod
    def of(cls, interaction: Interaction) -> "Occasion":
        """Only these parts, since a whole interaction is a lot to keep in a queue."""
        who = str(interaction.user.id)
        return cls(interaction.followup, who, interaction.channel_id, interaction.app_permissions)


class LiveCards:
    def __init__(self, client: discord.Client, referee: Referee) -> None:
        self._client = client
        self._referee = referee
        self.editor = Editor()
        self._refusals = Throttle(_REFUSALS, 1 / _MUTED_SECONDS)
        self._muted: set[int] = set()

    def after(self, turn: Turn, occasion: Occasion, shown: Shown | None = None) -> None:
        """Schedule the edits that a turn calls for. `shown` is on the screen already."""
        for each in (turn, *turn.visits):
            if not each.has_table:
                self._take_down(each, occasion)
                continue
            for record, cosmetic in outdated_by(each, self.editor.has_time_for_cosmetics):
                if record != shown:
                    self.refresh(each, record, occasion, cosmetic=cosmetic)
            for _, _, before, after in each.state.changes():
                if isinstance(before, Session):
                    self._move_pin(each, before, after, occasion)

    async def adopt(self, turn: Turn, shown: Shown, card: Card, occasion: Occasion) -> None:
        """Make a message the card of what it shows, and catch up on anything it has missed."""
        with suppress(Refusal, StorageError):
            if isinstance(shown, Roll) and await turn.store.place_card(turn.state.id, shown, card):
                return
            request = upkeep.remember_card(type(shown), shown.id, card)
            if shown.card == card:
                request = upkeep.current(type(shown), shown.id)
            later, record = await self._referee.run(_as_bot(turn), request)
            moved_on = later.state.last_entry != turn.state.last_entry
            placed = replace(shown, card=card)
            if record != placed or (moved_on and not isinstance(shown, Roll)):
                self.refresh(later, placed, occasion)
            for _, _, before, after in later.state.changes():
                if isinstance(before, Session | Roll | Claim | Battle) and before.card:
                    self.refresh(later, before, occasion)
                if isinstance(before, Session):
                    self._move_pin(later, before, after, occasion)

    def refresh(
        self, turn: Turn, record: Shown, occasion: Occasion, *, cosmetic: bool = False
    ) -> None:
        if record.card is not None and record.card.channel not in self._muted:
            job = partial(self._edit, _as_bot(turn), type(record), record.id, record.card, occasion)
            urgency: Urgency = "cosmetic" if cosmetic else "card"
            self.editor.schedule(record.card, job, "board" if type(record) is Session else urgency)

    async def _edit(
        self, bot: Caller, kind: upkeep.ShownKind, id: int, card: Card, occasion: Occasion
    ) -> None:
        with suppress(Refusal, StorageError):
            turn, record = await self._referee.run(bot, upkeep.current(kind, id))
            parts = as_edit(redraw(turn, record, card))
            if kind is Session and record and record.card == card:
                del parts["content"]  # The invitation above the board stays.
            try:
                await self._message(card).edit(**parts)
            except discord.NotFound:
                await self._referee.run(bot, upkeep.forget_card(kind, id, card))
            except DISCORD_FAULTS as fault:
                await self._report(bot, fault, "edit", occasion)
                self._back_off(card.channel, fault)

    def _take_down(self, turn: Turn, occasion: Occasion) -> None:
        """The board of a table that has just been deleted."""
        for _, _, before, _ in turn.state.changes():
            if isinstance(before, Session) and before.card:
                self.editor.schedule(before.card, partial(self._say_deleted, before.card), "board")
                self._move_pin(turn, before, None, occasion)

    async def _say_deleted(self, card: Card) -> None:
        with suppress(*DISCORD_FAULTS):
            await self._message(card).edit(**as_edit(notes.say("This table has been deleted.")))

    def _move_pin(self, turn: Turn, before: Session, after: object, occasion: Occasion) -> None:
        """Only a running session's board is pinned, since a channel has room for just 250."""
        old = before.card if before.live else None
        new = after.card if isinstance(after, Session) and after.live else None
        for card, pinned in ((old, False), (new, True)):
            if card is not None and old != new:
                job = partial(self._pin, _as_bot(turn), card, pinned, occasion)
                self.editor.schedule(("pin", card), job, "board")

    async def _pin(self, bot: Caller, card: Card, pinned: bool, occasion: Occasion) -> None:
        if getattr(self._client.get_channel(card.channel), "type", None) in _NO_PINS:
            return
        allowed = occasion.permissions.pin_messages or card.channel != occasion.channel_id
        try:
            if allowed:
                await (self._message(card).pin() if pinned else self._message(card).unpin())
            elif pinned:
                await self._warn(bot, "pin", occasion)
        except DISCORD_FAULTS as fault:
            if pinned:
                await self._report(bot, fault, "pin", occasion)

    async def _report(self, bot: Caller, fault: Exception, verb: str, occasion: Occasion) -> None:
        log.info("Could not %s a card at table %s: %s", verb, bot.table_id, name_fault(fault))
        if getattr(fault, "code", 0) in _NO_ACCESS:
            await self._warn(bot, verb, occasion)

    def _back_off(self, channel: int, fault: Exception) -> None:
        """Discord bans a bot that keeps making forbidden requests."""
        if isinstance(fault, discord.Forbidden) and self._refusals.wait(channel):
            self._muted.add(channel)
            asyncio.get_running_loop().call_later(_MUTED_SECONDS, self._muted.discard, channel)

    async def _warn(self, bot: Caller, verb: str, occasion: Occasion) -> None:
        with suppress(Refusal, StorageError, *DISCORD_FAULTS):
            turn, is_first = await self._referee.run(bot, upkeep.first_warning())
            if is_first:
                told = notes.missing_permission(
                    turn, verb, occasion.permissions, occasion.member_id
                )
                await occasion.followup.send(ephemeral=told.private, **as_new(told))

    def _message(self, card: Card) -> discord.PartialMessage:
        return self._client.get_partial_messageable(card.channel).get_partial_message(card.message)


def _as_bot(turn: Turn) -> Caller:
    return Caller(turn.server.id, table_id=turn.state.id)
