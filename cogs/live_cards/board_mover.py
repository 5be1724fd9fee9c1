"""A board in an archived thread cannot be corrected, so it is posted afresh where play is."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from bot.model.errors import Refusal
from bot.model.records import Card, Session, Shown
from bot.play.engine.referee import Referee, table_at
from bot.play.engine.turn import Turn
from bot.play.table import card_places
from bot.store.errors import StorageError
from cogs.cards.table.board import board
from cogs.live_cards.channel_messages import ChannelMessages
from cogs.live_cards.corrections import Correction, OfCard
from cogs.live_cards.editor import Editor
from cogs.live_cards.trigger import Trigger
from cogs.messaging.people import People

Adopt = Callable[[Turn, Shown, Card, Trigger], Awaitable[None]]


class BoardMover:
    def __init__(
        self,
        referee: Referee,
        editor: Editor,
        messages: ChannelMessages,
        people: People,
        adopt: Adopt,
    ) -> None:
        self._referee = referee
        self._editor = editor
        self._messages = messages
        self._people = people
        self._adopt = adopt

    def follow(self, held: Correction) -> None:
        """Told of each correction that has to wait for its thread."""
        if isinstance(held, OfCard) and held.kind is Session:
            self._editor.schedule(("move", held.card), partial(self._move, held), "board")

    async def _move(self, held: OfCard) -> None:
        trigger = held.trigger
        with suppress(Refusal, StorageError):
            turn, session = await self._referee.run(held.bot, card_places.current(Session, held.id))
            if not (isinstance(session, Session) and session.live and session.card == held.card):
                return
            # A shared character can be changed from another table, or from no table's channel.
            channel = trigger.places[0]
            is_home = table_at(turn.server, trigger.places) == turn.state.id
            if is_home and channel not in self._messages.archived:
                reply = board(turn, session)
                await self._people.name_in(reply, turn.server.id)
                if message := await self._messages.post_after(trigger, reply):
                    await self._adopt(turn, session, Card(channel, message), trigger)
