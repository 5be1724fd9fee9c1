"""Each kind of outdated message: how it is drawn afresh, and what is stored once that is sent."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from bot.model.records import Card, Notice, Session
from bot.play.engine.caller import Caller
from bot.play.engine.referee import Referee
from bot.play.queries import notices
from bot.play.table import card_places
from bot.store import notices as stored_notices
from cogs.cards import entries
from cogs.cards.notices import redraw_notice
from cogs.live_cards.editor import Urgency
from cogs.live_cards.redrawing import redraw
from cogs.live_cards.trigger import Trigger
from cogs.messaging.reply import Reply


class Drawing(NamedTuple):
    reply: Reply
    # Whether it shows something that is still going on.
    is_live: bool = False
    keep_content: bool = False


@dataclass(slots=True)
class Correction(ABC):
    bot: Caller
    card: Card
    trigger: Trigger
    urgency: Urgency

    @abstractmethod
    async def draw(self, referee: Referee) -> Drawing | None:
        """From the present state. None if the message stands as it was sent."""

    async def note_sent(self, referee: Referee, drawing: Drawing) -> None:
        return

    async def note_gone(self, referee: Referee) -> None:
        return


@dataclass(slots=True)
class OfCard(Correction):
    kind: card_places.ShownKind
    id: int

    async def draw(self, referee: Referee) -> Drawing:
        turn, record = await referee.run(self.bot, card_places.current(self.kind, self.id))
        is_live = record is not None and record.live and record.card == self.card
        reply = redraw(turn, record, self.card)
        # An action's first roll may close before its others. The invitation above a board stays.
        return Drawing(reply, is_live or any(reply.rows), is_live and self.kind is Session)

    async def note_gone(self, referee: Referee) -> None:
        await referee.run(self.bot, card_places.forget_card(self.kind, self.id, self.card))


@dataclass(slots=True)
class OfNotice(Correction):
    notice: Notice

    async def draw(self, referee: Referee) -> Drawing | None:
        reply = redraw_notice(*await referee.run(self.bot, notices.current(self.notice)))
        return None if reply is None else Drawing(reply, is_live=reply.echo_of is not None)

    async def note_sent(self, referee: Referee, drawing: Drawing) -> None:
        if self.notice.retired == drawing.is_live:
            notice = replace(self.notice, retired=not drawing.is_live)
            await stored_notices.keep(referee.store, [(self.bot.table_id or 0, notice)])

    async def note_gone(self, referee: Referee) -> None:
        await stored_notices.forget(referee.store, self.bot.table_id or 0, self.notice)


@dataclass(slots=True)
class OfDeletedTable(Correction):
    async def draw(self, referee: Referee) -> Drawing:
        return Drawing(entries.sentence_reply("This table has been deleted."))
