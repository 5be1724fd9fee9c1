"""Keeping the board and every other card true after an action. None of it can fail the action."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

import discord
from msgspec.structs import replace

from bot.model.errors import Refusal
from bot.model.ledger import Entry
from bot.model.records import Battle, Card, Post, Roll, Session, Shown
from bot.play.engine.caller import Caller
from bot.play.engine.referee import Referee, table_at
from bot.play.engine.turn import Turn
from bot.play.queries import announcements, posts
from bot.play.table import card_places
from bot.play.table.card_places import card_owner
from bot.store import posts as stored_posts
from bot.store.errors import StorageError
from cogs.ui.cards import entries, shared_worlds
from cogs.ui.cards.posts import redraw_post
from cogs.ui.cards.redrawing import (
    Echoes,
    answered_by,
    echoes_of,
    outdated_by,
    redraw,
    revived_by,
    undone_by,
)
from cogs.ui.delivery import DISCORD_FAULTS, name_fault
from cogs.ui.editor import Editor, Job, Lookup, Urgency
from cogs.ui.payloads import as_new
from cogs.ui.people import People
from cogs.ui.presence import has_commands_only
from cogs.ui.reach import Edited, Reach
from cogs.ui.reply import Interaction, Reply

log = logging.getLogger(__name__)

_NO_ACCESS, _NO_PERMISSION = 50001, 50013
_NO_PINS = (discord.ChannelType.voice, discord.ChannelType.stage_voice)
_POSTS_AT_ONCE = 50
_TABLES_AT_ONCE = 100
_CHANNELS_TRIED = 3
# For an edit that Discord could not take just then.
RETRY_SECONDS = (5, 30, 120)


class Occasion(NamedTuple):
    """The interaction that led to an edit, through which a failure can be reported."""

    followup: discord.Webhook
    member_id: str
    channel_id: int | None
    permissions: discord.Permissions
    commands_only: bool = False

    @classmethod
    def of(cls, interaction: Interaction) -> "Occasion":
        """Only these parts, since a whole interaction is a lot to keep in a queue."""
        return cls(
            interaction.followup,
            str(interaction.user.id),
            interaction.channel_id,
            interaction.app_permissions,
            has_commands_only(interaction),
        )


class Fresh(NamedTuple):
    """Messages that were drawn as the table stood at this entry."""

    messages: Sequence[int] = ()
    entry: int = 0


class LiveCards:
    def __init__(self, client: discord.Client, referee: Referee) -> None:
        self._client = client
        self._referee = referee
        self.editor = Editor()
        self.reach = Reach(client)
        self.people = People(client)
        self._retries: dict[Card, tuple[int, asyncio.TimerHandle]] = {}

    async def close(self) -> None:
        await self.editor.close()
        for _, timer in self._retries.values():
            timer.cancel()

    def after(
        self,
        turn: Turn,
        occasion: Occasion,
        shown: Shown | None = None,
        drawn: Sequence[int] = (),
    ) -> None:
        """Schedule the edits that a turn calls for. `shown` and `drawn` are on the screen."""
        self._after((turn, *turn.visits), occasion, shown, drawn)
        for each in () if occasion.commands_only else filter(announcements.is_due, turn.visits):
            assert each.entry is not None
            job = partial(self._announce, _as_bot(each), each.entry, occasion)
            self.editor.schedule(("announce", each.state.id, each.entry.id), job, "board")

    def _after(
        self, turns: Sequence[Turn], occasion: Occasion, shown: Shown | None, drawn: Sequence[int]
    ) -> None:
        if rest := turns[_TABLES_AT_ONCE:]:
            # Not in the editor's queue, where these turns would be kept in memory for long.
            asyncio.get_running_loop().call_soon(self._after, rest, occasion, shown, drawn)
        for each in turns[:_TABLES_AT_ONCE]:
            if not each.has_table:
                self._take_down(each, occasion)
                continue
            fresh = Fresh(drawn, each.state.last_entry)
            for record, cosmetic in outdated_by(each, self.editor.has_time_for_cosmetics):
                if shown is None or card_owner(record) != card_owner(shown):
                    self.refresh(each, record, occasion, cosmetic=cosmetic)
                if echoes := echoes_of(record):
                    self._look_for(each, echoes, occasion, fresh, cosmetic=cosmetic)
            for echoes in (*undone_by(each), *revived_by(each), *answered_by(each)):
                self._look_for(each, echoes, occasion, fresh)
            for _, _, before, after in each.state.changes():
                if isinstance(before, Session):
                    self._move_pin(each, before, after, occasion)

    async def keep(self, turn: Turn, sent: Sequence[tuple[Reply, int]], occasion: Occasion) -> None:
        """Remember new public messages that are not cards, and catch up on what they missed."""
        # Another table's undo would reverse only part of what such a message tells.
        is_own = turn.entry is not None and turn.entry.kind in ("level_up", "undo")
        made = [
            (each, post)
            for reply, id in sent
            for each in (turn, *(() if is_own else turn.visits))
            if (post := _post(each, id, reply.echo_of if each is turn else None))
        ]
        if not made:
            return
        with suppress(StorageError):
            await stored_posts.keep(turn.store, [(each.state.id, post) for each, post in made])
            for each, post in made:
                if (await turn.store.tables.get(each.state.id)).last_entry != each.state.last_entry:
                    self._refresh_post(_as_bot(each), post, occasion, "card")

    async def adopt(self, turn: Turn, shown: Shown, card: Card, occasion: Occasion) -> None:
        """Make a message the card of what it shows, and catch up on anything it has missed."""
        with suppress(Refusal, StorageError):
            lone = shown if isinstance(shown, Roll) and shown.action is None else None
            if lone and await turn.store.place_card(turn.state.id, lone, card):
                return
            request = card_places.remember_card(type(shown), shown.id, card)
            if shown.card == card:
                request = card_places.current(type(shown), shown.id)
            later, record = await self._referee.run(_as_bot(turn), request)
            moved_on = later.state.last_entry != turn.state.last_entry
            placed = replace(shown, card=card)
            if record != placed or (moved_on and not lone):
                self.refresh(later, placed, occasion)
            for _, _, before, after in later.state.changes():
                if isinstance(before, Shown) and before.card:
                    self.refresh(later, before, occasion)
                if isinstance(before, Session):
                    self._move_pin(later, before, after, occasion)

    def refresh(
        self, turn: Turn, record: Shown, occasion: Occasion, *, cosmetic: bool = False
    ) -> None:
        if record.card is not None:
            job = partial(self._edit, _as_bot(turn), *card_owner(record), record.card, occasion)
            urgency: Urgency = "cosmetic" if cosmetic else "card"
            self.editor.schedule(record.card, job, "board" if type(record) is Session else urgency)

    async def _edit(
        self, bot: Caller, kind: card_places.ShownKind, id: int, card: Card, occasion: Occasion
    ) -> None:
        with suppress(Refusal, StorageError):
            turn, record = await self._referee.run(bot, card_places.current(kind, id))
            # The invitation above the board stays.
            keep_content = isinstance(record, Session) and record.live and record.card == card
            again = partial(self._edit, bot, kind, id, card, occasion)
            reply = redraw(turn, record, card)
            edited = await self._send(bot, card, reply, occasion, again, keep_content)
            if isinstance(edited.fault, discord.NotFound):
                await self._referee.run(bot, card_places.forget_card(kind, id, card))

    def _look_for(
        self, turn: Turn, echoes: Echoes, occasion: Occasion, fresh: Fresh, cosmetic: bool = False
    ) -> None:
        bot = _as_bot(turn)
        urgency: Urgency = "cosmetic" if cosmetic else "card"

        async def look() -> None:
            store, table_id = self._referee.store, bot.table_id or 0
            with suppress(StorageError):
                found = await stored_posts.about(
                    store, table_id, *echoes[:2], retired=echoes.retired, most=_POSTS_AT_ONCE
                )
                moved_on = (await store.tables.get(table_id)).last_entry != fresh.entry
                for post in found:
                    if moved_on or post.id not in fresh.messages:
                        self._refresh_post(bot, post, occasion, urgency)

        self.editor.schedule(Lookup((bot.table_id, echoes)), look, urgency)

    def _refresh_post(self, bot: Caller, post: Post, occasion: Occasion, urgency: Urgency) -> None:
        self.editor.schedule(post.card, partial(self._edit_post, bot, post, occasion), urgency)

    async def _edit_post(self, bot: Caller, post: Post, occasion: Occasion) -> None:
        with suppress(Refusal, StorageError):
            turn, posted = await self._referee.run(bot, posts.current(post))
            if (reply := redraw_post(turn, posted)) is None:
                return
            again = partial(self._edit_post, bot, post, occasion)
            edited = await self._send(bot, post.card, reply, occasion, again)
            if isinstance(edited.fault, discord.NotFound):
                await stored_posts.forget(turn.store, turn.state.id, post)
            elif edited.done and post.retired != (retired := reply.echo_of is None):
                await stored_posts.keep(
                    turn.store, [(turn.state.id, replace(post, retired=retired))]
                )

    async def _send(
        self,
        bot: Caller,
        card: Card,
        reply: Reply,
        occasion: Occasion,
        again: Job,
        keep_content: bool = False,
    ) -> Edited:
        await self.people.name_in(reply, bot.server_id)
        edited = await self.reach.edit(
            card, reply, by_channel=not occasion.commands_only, keep_content=keep_content
        )
        tries, timer = self._retries.pop(card, (0, None))
        if timer:
            timer.cancel()
        if edited.fault and not isinstance(edited.fault, discord.NotFound):
            if not edited.done and _is_passing(edited.fault) and tries < len(RETRY_SECONDS):
                later = asyncio.get_running_loop().call_later
                timer = later(RETRY_SECONDS[tries], self.editor.schedule, card, again, "board")
                self._retries[card] = tries + 1, timer
            await self._report(bot, edited.fault, "edit", occasion)
        return edited

    async def _announce(self, bot: Caller, entry: Entry, occasion: Occasion) -> None:
        """Tell a table of a change from elsewhere. If no channel takes it, /history has it."""
        with suppress(Refusal, StorageError):
            turn, told = await self._referee.run(bot, announcements.of(entry))
            reply = shared_worlds.announcement(turn, told)
            channels = filter(partial(self._is_home, turn), dict.fromkeys(told.channels))
            for channel in islice(channels, _CHANNELS_TRIED):
                if message := await self.reach.post(channel, reply, silent=True):
                    post = Post(message, channel, entry.id)
                    await stored_posts.keep(turn.store, [(turn.state.id, post)])
                    if (await turn.store.tables.get(turn.state.id)).last_entry != entry.id:
                        self._refresh_post(bot, post, occasion, "card")
                    return

    def _is_home(self, turn: Turn, channel: int) -> bool:
        """The last board's channel may have been unlinked since, or gone to another table."""
        places = self.reach.places(channel)
        owner = table_at(turn.server, places or (channel,))
        is_own = owner == turn.state.id or (owner is None and places is None)
        return is_own and self.reach.takes_messages(channel)

    def _take_down(self, turn: Turn, occasion: Occasion) -> None:
        """The cards of a table that has just been deleted."""

        async def say_deleted(card: Card) -> None:
            reply = entries.say("This table has been deleted.")
            await self.reach.edit(card, reply, by_channel=not occasion.commands_only)

        for card in turn.orphaned:
            self.editor.schedule(card, partial(say_deleted, card), "card")
        for _, _, before, _ in turn.state.changes():
            if isinstance(before, Shown) and before.card:
                urgency: Urgency = "board" if isinstance(before, Session) else "card"
                self.editor.schedule(before.card, partial(say_deleted, before.card), urgency)
            if isinstance(before, Session):
                self._move_pin(turn, before, None, occasion)

    def _move_pin(self, turn: Turn, before: Session, after: object, occasion: Occasion) -> None:
        """Only a running session's board is pinned, since a channel has room for just 250."""
        old = before.card if before.live else None
        new = after.card if isinstance(after, Session) and after.live else None
        for card, pinned in ((old, False), (new, True)):
            if card is not None and old != new and not occasion.commands_only:
                job = partial(self._pin, _as_bot(turn), card, pinned, occasion)
                self.editor.schedule(("pin", card), job, "board")

    async def _pin(self, bot: Caller, card: Card, pinned: bool, occasion: Occasion) -> None:
        if getattr(self._client.get_channel(card.channel), "type", None) in _NO_PINS:
            return
        allowed = occasion.permissions.pin_messages or card.channel != occasion.channel_id
        try:
            if allowed:
                message = self.reach.message(card)
                await (message.pin() if pinned else message.unpin())
            elif pinned:
                await self._warn(bot, "pin", occasion)
        except DISCORD_FAULTS as fault:
            if pinned:
                await self._report(bot, fault, "pin", occasion)

    async def _report(self, bot: Caller, fault: Exception, verb: str, occasion: Occasion) -> None:
        log.info("Could not %s a card at table %s: %s", verb, bot.table_id, name_fault(fault))
        if (code := getattr(fault, "code", 0)) in (_NO_ACCESS, _NO_PERMISSION):
            await self._warn(bot, verb, occasion, shut_out=code == _NO_ACCESS)

    async def _warn(
        self, bot: Caller, verb: str, occasion: Occasion, *, shut_out: bool = False
    ) -> None:
        with suppress(Refusal, StorageError, *DISCORD_FAULTS):
            turn, is_first = await self._referee.run(bot, card_places.first_warning())
            if is_first:
                told = entries.missing_permission(
                    turn, verb, occasion.permissions, occasion.member_id, shut_out=shut_out
                )
                await occasion.followup.send(ephemeral=told.private, **as_new(told))


def _post(turn: Turn, message: int, echo_of: Roll | Battle | None) -> Post | None:
    """None for a message that nothing can make untrue. An undo cannot be undone."""
    if turn.entry is None or turn.entry.undoes:
        return None
    roll, battle = (echo_of.id if isinstance(echo_of, kind) else None for kind in (Roll, Battle))
    return Post(message, turn.caller.channel, turn.entry.id, roll, battle)


def _is_passing(fault: Exception) -> bool:
    status = getattr(fault, "status", 0)
    return not isinstance(fault, discord.HTTPException) or status == 429 or status >= 500


def _as_bot(turn: Turn) -> Caller:
    return Caller(turn.server.id, table_id=turn.state.id)
