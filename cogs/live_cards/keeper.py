"""Keeping the board and every other card true after an action. None of it can fail the action."""

import asyncio
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

import discord
from msgspec.structs import replace

from bot.model.errors import Refusal
from bot.model.records import Battle, Card, Notice, Roll, Session, Shown
from bot.model.state import State
from bot.play.engine.caller import Caller
from bot.play.engine.referee import Referee
from bot.play.engine.turn import Turn
from bot.play.table import card_places
from bot.play.table.card_places import card_owner
from bot.store import notices as stored_notices
from bot.store.errors import StorageError
from cogs.live_cards.announcer import Announcer
from cogs.live_cards.board_mover import BoardMover
from cogs.live_cards.channel_messages import ChannelMessages
from cogs.live_cards.corrections import OfCard, OfDeletedTable, OfNotice
from cogs.live_cards.corrector import Corrector
from cogs.live_cards.editor import Editor, Urgency
from cogs.live_cards.pins import Pins
from cogs.live_cards.redrawing import (
    Echoes,
    answered_by,
    closed_but_outdated,
    echoes_of,
    left_behind_by,
    outdated_by,
    owners_dice_differ,
    renames_anyone,
    revived_by,
    undone_by,
)
from cogs.live_cards.trigger import Trigger, as_bot
from cogs.messaging.people import People
from cogs.messaging.reply import Reply

_NOTICES_AT_ONCE = 50
_STEPS_AT_ONCE = 40


class Fresh(NamedTuple):
    """Messages that were drawn as the table stood at this entry."""

    messages: Sequence[int] = ()
    entry: int = 0


class LiveCards:
    def __init__(self, client: discord.Client, referee: Referee) -> None:
        self._referee = referee
        self.editor = Editor()
        self.messages = ChannelMessages(client)
        self.people = People(client)
        mover = BoardMover(referee, self.editor, self.messages, self.people, self.adopt)
        self._corrector = Corrector(referee, self.editor, self.messages, self.people, mover.follow)
        self._pins = Pins(referee, self.editor, self.messages)
        self._announcer = Announcer(referee, self.editor, self.messages, self._corrector)

    async def close(self) -> None:
        await self.editor.close()
        self._corrector.close()

    def after(
        self,
        turn: Turn,
        trigger: Trigger,
        shown: Shown | None = None,
        drawn: Sequence[int] = (),
    ) -> None:
        """Schedule the edits that a turn calls for. `shown` and `drawn` are on the screen."""
        _in_slices(self._follow(turn, trigger, shown, drawn))
        self._announcer.follow(turn, trigger)

    def _follow(
        self, turn: Turn, trigger: Trigger, shown: Shown | None, drawn: Sequence[int]
    ) -> Iterator[None]:
        """It pauses after each message and each table, as a turn may outdate a thousand."""
        for each in (turn, *turn.visits):
            self._pins.follow(each, trigger)
            if each.has_table:
                yield from self._correct(each, trigger, shown, drawn)
            else:
                self._take_down(each, trigger)
            yield

    def _correct(
        self, turn: Turn, trigger: Trigger, shown: Shown | None, drawn: Sequence[int]
    ) -> Iterator[None]:
        changed = (after for _, _, _, after in turn.state.changes() if isinstance(after, Shown))
        for message in {each.card.message for each in changed if each.card and not each.live}:
            self.messages.tokens.file(message, is_live=False)
        fresh = Fresh(drawn, turn.state.last_entry)
        # An action's lines share a card, whose edit could begin between two slices.
        asked: set[Hashable] = set()
        looks = self.messages.looks
        for card in left_behind_by(turn):
            looks.fall_behind(card.message)
        for record, cosmetic, if_behind in outdated_by(turn, self.editor.has_time_for_cosmetics):
            if if_behind and record.card and looks.is_up_to_date(record.card.message):
                continue
            edit = (owner := card_owner(record)), record.card, cosmetic
            if edit not in asked and (shown is None or owner != card_owner(shown)):
                asked.add(edit)
                self.refresh(turn, record, trigger, cosmetic=cosmetic)
            if echoes := echoes_of(record):
                self._look_for(turn, echoes, trigger, fresh, cosmetic=cosmetic)
            yield
        for echoes in chain(undone_by(turn), revived_by(turn), answered_by(turn)):
            self._look_for(turn, echoes, trigger, fresh)
            yield
        if renames_anyone(turn):
            self._look_for_closed(turn, trigger)

    def outdated_at(self, turn: Turn, card: Card) -> Shown | None:
        """The board or battle at this place, if the turn has put it out of date."""
        if not any(each and each.card == card for each in (turn.session, *turn.battles())):
            return None
        return next((each for each, *_ in outdated_by(turn, False) if each.card == card), None)

    async def keep(self, turn: Turn, sent: Sequence[tuple[Reply, int]], trigger: Trigger) -> None:
        """Remember new public messages that are not cards, and catch up on what they missed."""
        # Another table's undo would reverse only part of what such a message tells.
        is_own = turn.entry is not None and turn.entry.kind in ("level_up", "undo")
        made = [
            (each, notice)
            for reply, id in sent
            for each in (turn, *(() if is_own else turn.visits))
            if (notice := _notice(each, id, reply if each is turn else Reply()))
        ]
        if not made:
            return
        with suppress(StorageError):
            await stored_notices.keep(
                turn.store, [(each.state.id, notice) for each, notice in made]
            )
            for each, notice in made:
                if (await turn.store.tables.get(each.state.id)).last_entry != each.state.last_entry:
                    self._refresh_notice(as_bot(each), notice, trigger, "card")

    async def adopt(self, turn: Turn, shown: Shown, card: Card, trigger: Trigger) -> None:
        """Make a message the card of what it shows, and catch up on anything it has missed."""
        with suppress(Refusal, StorageError):
            placed = replace(shown, card=card)
            if await _place_quickly(turn, shown, card):
                if _has_missed(turn, await turn.store.tables.get(turn.state.id), shown):
                    self.refresh(turn, placed, trigger)
                return
            request = card_places.remember_card(type(shown), shown.id, card)
            if shown.card == card:
                request = card_places.current(type(shown), shown.id)
            later, record = await self._referee.run(as_bot(turn), request)
            if record != placed or _has_missed(turn, later.state, shown):
                self.refresh(later, placed, trigger)
            for _, _, before, _ in later.state.changes():
                if isinstance(before, Shown) and before.card:
                    self.refresh(later, before, trigger)
            self._pins.follow(later, trigger)

    def refresh(
        self, turn: Turn, record: Shown, trigger: Trigger, *, cosmetic: bool = False
    ) -> None:
        if record.card is not None:
            urgency = _urgency(record, cosmetic)
            owner = card_owner(record)
            self._corrector.request(OfCard(as_bot(turn), record.card, trigger, urgency, *owner))

    def _look_for(
        self, turn: Turn, echoes: Echoes, trigger: Trigger, fresh: Fresh, cosmetic: bool = False
    ) -> None:
        bot = as_bot(turn)
        urgency: Urgency = "cosmetic" if cosmetic else "card"

        async def look() -> None:
            store, table_id = self._referee.store, bot.table_id or 0
            with suppress(StorageError):
                found = await stored_notices.about(
                    store, table_id, *echoes[:2], retired=echoes.retired, most=_NOTICES_AT_ONCE
                )
                moved_on = (await store.tables.get(table_id)).last_entry != fresh.entry
                for notice in found:
                    if moved_on or notice.id not in fresh.messages:
                        self._refresh_notice(bot, notice, trigger, urgency)

        self.editor.schedule((bot.table_id, echoes), look, urgency, exempt=True)

    def _look_for_closed(self, turn: Turn, trigger: Trigger) -> None:
        async def look() -> None:
            with suppress(StorageError):
                for roll in await closed_but_outdated(turn):
                    self.refresh(turn, roll, trigger)

        key = turn.state.id, "closed", turn.state.last_entry
        self.editor.schedule(key, look, "card", exempt=True)

    def _refresh_notice(
        self, bot: Caller, notice: Notice, trigger: Trigger, urgency: Urgency
    ) -> None:
        self._corrector.request(OfNotice(bot, notice.card, trigger, urgency, notice))

    def _take_down(self, turn: Turn, trigger: Trigger) -> None:
        """The cards of a table that has just been deleted."""
        cards: dict[Card, Urgency] = dict.fromkeys(turn.orphaned, "card")
        for _, _, before, _ in turn.state.changes():
            if isinstance(before, Shown) and before.card:
                cards[before.card] = _urgency(before)
        for card, urgency in cards.items():
            self._corrector.request(OfDeletedTable(as_bot(turn), card, trigger, urgency))


def _in_slices(steps: Iterator[None]) -> None:
    """Take the first steps now, and let other tables be served between the rest."""
    for taken, _ in enumerate(steps, 1):
        if taken == _STEPS_AT_ONCE:
            # Not in the editor's queue, where the turn would be kept in memory for long.
            asyncio.get_running_loop().call_soon(_in_slices, steps)
            return


async def _place_quickly(turn: Turn, shown: Shown, card: Card) -> bool:
    """Most new cards are of rolls that nothing has touched since, which need no turn for it."""
    if not isinstance(shown, Roll) or shown.called:
        return False
    rest = turn.lines_of(shown.action) if shown.action else ()
    if any(roll.calls for roll in rest):
        return False
    return await turn.store.place_card(turn.state.id, shown, card, *rest)


def _has_missed(turn: Turn, now: State, shown: Shown) -> bool:
    """Whether what was done while the card was being sent may show on it."""
    if isinstance(shown, Roll) and shown.action is None:
        return owners_dice_differ(turn, now, shown)
    return now.last_entry != turn.state.last_entry


def _urgency(record: Shown, cosmetic: bool = False) -> Urgency:
    return "board" if isinstance(record, Session) else "cosmetic" if cosmetic else "card"


def _notice(turn: Turn, message: int, reply: Reply) -> Notice | None:
    """None for a message that nothing can make untrue. An undo cannot be undone."""
    if turn.entry is None or turn.entry.undoes:
        return None
    echo_of = reply.echo_of
    roll, battle = (echo_of.id if isinstance(echo_of, kind) else None for kind in (Roll, Battle))
    # A receipt with no buttons tells only of the past.
    retired = roll is not None and not any(reply.rows)
    return Notice(message, turn.caller.channel, turn.entry.id, roll, battle, retired)
