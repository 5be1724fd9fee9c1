"""Reaching a channel with no interaction to answer: a new message, or an edit to an old one."""

import asyncio
import logging
import time
from collections.abc import Hashable

import discord
from cachetools import TTLCache

from bot.model.records import Card
from bot.play.engine.throttle import Throttle
from cogs.live_cards.archived_threads import ArchivedThreads
from cogs.live_cards.looks import Looks
from cogs.live_cards.trigger import Trigger
from cogs.messaging.callers import places_in
from cogs.messaging.delivery import DISCORD_FAULTS, Delivery, name_fault
from cogs.messaging.payloads import as_edit, as_new, edit_by_token
from cogs.messaging.reply import Reply
from cogs.messaging.tokens import Token, Tokens

log = logging.getLogger(__name__)

_NO_PINS = (discord.ChannelType.voice, discord.ChannelType.stage_voice)
_REMEMBERED = 2_000
# After this many forbidden edits in a channel, it is tried only once a minute.
_REFUSALS = 10
_MUTED_SECONDS = 60
# discord.py waits out a rate limit inside the call.
_EDIT_SECONDS = 60


class ChannelMessages:
    """An edit returns Discord's fault, or None if it was made."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self.tokens = Tokens()
        self.looks = Looks()
        self.archived = ArchivedThreads()
        # Every token is used with the same application id and connections, which this one has.
        self._webhook: discord.Webhook | None = None
        self._refusals = Throttle(_REFUSALS, 1 / _MUTED_SECONDS)
        # Channels that keep forbidding edits, or posts.
        self._muted: TTLCache[Hashable, None] = TTLCache(
            _REMEMBERED, _MUTED_SECONDS, time.monotonic
        )

    def hold(self, message: int, delivery: Delivery, *, is_live: bool) -> None:
        """Keep the means to edit a message that an interaction has sent or updated."""
        if token := delivery.token_for(message):
            self._webhook = delivery.webhook
            self.tokens.hold(message, token, is_live=is_live)

    def takes_edits(self, channel: int) -> bool:
        return channel not in self._muted

    def message(self, card: Card) -> discord.PartialMessage:
        return self._client.get_partial_messageable(card.channel).get_partial_message(card.message)

    async def edit_by_token(
        self, token: Token, card: Card, reply: Reply, keep_content: bool
    ) -> Exception | None:
        assert self._webhook is not None
        try:
            async with asyncio.timeout(_EDIT_SECONDS):
                await edit_by_token(self._webhook, token, card.message, reply, keep_content)
        except DISCORD_FAULTS as fault:
            return fault
        return None

    async def edit_by_channel(
        self, card: Card, reply: Reply, keep_content: bool
    ) -> Exception | None:
        parts = as_edit(reply)
        if keep_content:
            del parts["content"]
        try:
            async with asyncio.timeout(_EDIT_SECONDS):
                await self.message(card).edit(**parts)
        except DISCORD_FAULTS as fault:
            if isinstance(fault, discord.Forbidden):
                self._note_refusal(card.channel)
            return fault
        self._muted.pop(card.channel, None)
        return None

    async def post(self, channel: int, reply: Reply, *, silent: bool = False) -> int | None:
        """A new message where no interaction is. None if Discord would not take it."""
        if ("post", channel) in self._muted:
            return None
        try:
            async with asyncio.timeout(_EDIT_SECONDS):
                target = self._client.get_partial_messageable(channel)
                return (await target.send(silent=silent, **as_new(reply))).id
        except DISCORD_FAULTS as fault:
            log.info("Could not post in channel %s: %s", channel, name_fault(fault))
            if isinstance(fault, discord.Forbidden):
                self._note_refusal(("post", channel))
            return None

    async def post_after(self, trigger: Trigger, reply: Reply) -> int | None:
        """A quiet message where an interaction was. Its token serves where the bot is shut out."""
        may_post = trigger.permissions.view_channel and not trigger.commands_only
        if may_post and (posted := await self.post(trigger.places[0], reply, silent=True)):
            return posted
        webhook = trigger.followup
        try:
            async with asyncio.timeout(_EDIT_SECONDS):
                message: int = (await webhook.send(wait=True, silent=True, **as_new(reply))).id
        except DISCORD_FAULTS as fault:
            log.info("Could not post in channel %s: %s", trigger.channel_id, name_fault(fault))
            return None
        self._webhook = webhook
        self.tokens.hold(message, Token(webhook.token or "", True, trigger.at), is_live=True)
        return message

    def takes_messages(self, channel: int) -> bool:
        """One that is not cached may be a sleeping thread, which a message wakes."""
        known = self._client.get_channel(channel)
        return known is None or isinstance(known, discord.abc.Messageable)

    def has_pins(self, channel: int) -> bool:
        return getattr(self._client.get_channel(channel), "type", None) not in _NO_PINS

    def places(self, channel: int) -> tuple[int, ...] | None:
        """The channel and what it lies in. None if it is not cached."""
        known = self._client.get_channel(channel)
        return None if known is None else places_in(getattr(known, "guild", None), known)

    def _note_refusal(self, channel: Hashable) -> None:
        """Discord bans a bot that keeps making forbidden requests."""
        if self._refusals.wait(channel):
            self._muted[channel] = None
