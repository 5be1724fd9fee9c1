"""Only a running session's board is pinned, since a channel has room for just 250."""

import logging
from functools import partial

from bot.model.records import Card, Session
from bot.play.engine.caller import Caller
from bot.play.engine.referee import Referee
from bot.play.engine.turn import Turn
from cogs.ui import permissions
from cogs.ui.delivery import DISCORD_FAULTS, name_fault
from cogs.ui.editor import Editor
from cogs.ui.occasion import Occasion, as_bot
from cogs.ui.reach import Reach

log = logging.getLogger(__name__)


class Pins:
    def __init__(self, referee: Referee, editor: Editor, reach: Reach) -> None:
        self._referee = referee
        self._editor = editor
        self._reach = reach

    def follow(self, turn: Turn, occasion: Occasion) -> None:
        """Move the pin of each session that the turn has changed."""
        for _, _, before, after in () if occasion.commands_only else turn.state.changes():
            if not isinstance(before, Session):
                continue
            old = before.card if before.live else None
            new = after.card if isinstance(after, Session) and after.live else None
            for card, pinned in ((old, False), (new, True)):
                if card is not None and old != new:
                    self._request(as_bot(turn), card, pinned, occasion)

    def _request(self, bot: Caller, card: Card, pinned: bool, occasion: Occasion) -> None:
        key, asked = ("pin", card), (bot, card, pinned, occasion)
        if card.channel in self._reach.archived:
            self._reach.archived.hold(card.channel, key, partial(self._request, *asked))
        else:
            self._editor.schedule(key, partial(self._pin, *asked), "board")

    async def _pin(self, bot: Caller, card: Card, pinned: bool, occasion: Occasion) -> None:
        if not self._reach.has_pins(card.channel):
            return
        allowed = occasion.permissions.pin_messages or card.channel != occasion.channel_id
        try:
            if allowed:
                message = self._reach.message(card)
                await (message.pin() if pinned else message.unpin())
            elif pinned:
                await permissions.warn(self._referee, bot, occasion, "pin")
        except DISCORD_FAULTS as fault:
            if self._reach.archived.explains(card.channel, fault):
                self._request(bot, card, pinned, occasion)
            elif pinned:
                log.info("Could not pin a card at table %s: %s", bot.table_id, name_fault(fault))
                await permissions.report(self._referee, bot, occasion, "pin", fault)
