"""Only a running session's board is pinned, since a channel has room for just 250."""

import logging
from functools import partial

from bot.model.records import Card, Session
from bot.play.engine.caller import Caller
from bot.play.engine.referee import Referee
from bot.play.engine.turn import Turn
from cogs.live_cards import permissions
from cogs.live_cards.channel_messages import ChannelMessages
from cogs.live_cards.editor import Editor
from cogs.live_cards.trigger import Trigger, as_bot
from cogs.messaging.delivery import DISCORD_FAULTS, name_fault

log = logging.getLogger(__name__)


class Pins:
    def __init__(self, referee: Referee, editor: Editor, messages: ChannelMessages) -> None:
        self._referee = referee
        self._editor = editor
        self._messages = messages

    def follow(self, turn: Turn, trigger: Trigger) -> None:
        """Move the pin of each session that the turn has changed."""
        for _, _, before, after in () if trigger.commands_only else turn.state.changes():
            if not isinstance(before, Session):
                continue
            old = before.card if before.live else None
            new = after.card if isinstance(after, Session) and after.live else None
            for card, pinned in ((old, False), (new, True)):
                if card is not None and old != new:
                    self._request(as_bot(turn), card, pinned, trigger)

    def _request(self, bot: Caller, card: Card, pinned: bool, trigger: Trigger) -> None:
        key, asked = ("pin", card), (bot, card, pinned, trigger)
        if card.channel in self._messages.archived:
            self._messages.archived.hold(card.channel, key, partial(self._request, *asked))
        else:
            self._editor.schedule(key, partial(self._pin, *asked), "board")

    async def _pin(self, bot: Caller, card: Card, pinned: bool, trigger: Trigger) -> None:
        if not self._messages.has_pins(card.channel):
            return
        allowed = trigger.permissions.pin_messages or card.channel != trigger.channel_id
        try:
            if allowed:
                message = self._messages.message(card)
                await (message.pin() if pinned else message.unpin())
            elif pinned:
                await permissions.warn(self._referee, bot, trigger, "pin")
        except DISCORD_FAULTS as fault:
            if self._messages.archived.explains(card.channel, fault):
                self._request(bot, card, pinned, trigger)
            elif pinned:
                log.info("Could not pin a card at table %s: %s", bot.table_id, name_fault(fault))
                await permissions.report(self._referee, bot, trigger, "pin", fault)
