"""Telling a table of a change made elsewhere. If no channel takes it, /history has it."""

from contextlib import suppress
from functools import partial

from bot.model.errors import Refusal
from bot.model.ledger import Entry
from bot.model.records import Notice
from bot.play.engine.caller import Caller
from bot.play.engine.referee import Referee, table_at
from bot.play.engine.turn import Turn
from bot.play.queries import announcements
from bot.store import notices as stored_notices
from bot.store.errors import StorageError
from cogs.cards.roster import shared_worlds
from cogs.live_cards.channel_messages import ChannelMessages
from cogs.live_cards.corrections import OfNotice
from cogs.live_cards.corrector import Corrector
from cogs.live_cards.editor import Editor
from cogs.live_cards.trigger import Trigger, as_bot

_CHANNELS_TRIED = 3


class Announcer:
    def __init__(
        self, referee: Referee, editor: Editor, messages: ChannelMessages, corrector: Corrector
    ) -> None:
        self._referee = referee
        self._editor = editor
        self._messages = messages
        self._corrector = corrector

    def follow(self, turn: Turn, trigger: Trigger) -> None:
        for each in () if trigger.commands_only else filter(announcements.is_due, turn.visits):
            assert each.entry is not None
            job = partial(self._announce, as_bot(each), each.entry, trigger)
            self._editor.schedule(("announce", each.state.id, each.entry.id), job, "board")

    async def _announce(self, bot: Caller, entry: Entry, trigger: Trigger) -> None:
        with suppress(Refusal, StorageError):
            turn, told = await self._referee.run(bot, announcements.of(entry))
            reply = shared_worlds.announcement(turn, told)
            homes = filter(partial(self._is_home, turn), dict.fromkeys(told.channels))
            # A message would reopen an archived thread, so those come last.
            channels = sorted(homes, key=lambda channel: channel in self._messages.archived)
            for channel in channels[:_CHANNELS_TRIED]:
                if message := await self._messages.post(channel, reply, silent=True):
                    notice = Notice(message, channel, entry.id)
                    await stored_notices.keep(turn.store, [(turn.state.id, notice)])
                    if (await turn.store.tables.get(turn.state.id)).last_entry != entry.id:
                        self._corrector.request(OfNotice(bot, notice.card, trigger, "card", notice))
                    return

    def _is_home(self, turn: Turn, channel: int) -> bool:
        """The last board's channel may have been unlinked since, or gone to another table."""
        places = self._messages.places(channel)
        owner = table_at(turn.server, places or (channel,))
        is_own = owner == turn.state.id or (owner is None and places is None)
        return is_own and self._messages.takes_messages(channel)
