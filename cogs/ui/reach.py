"""Reaching a channel with no interaction to answer: a new message, or an edit to an old one."""

import asyncio
import logging
import time
from collections import OrderedDict
from collections.abc import Hashable
from typing import NamedTuple

import discord

from bot.model.records import Card
from bot.play.engine.throttle import Throttle
from cogs.ui.callers import places_in
from cogs.ui.delivery import DISCORD_FAULTS, name_fault
from cogs.ui.payloads import as_edit, as_new, edit_by_token
from cogs.ui.reply import Reply

log = logging.getLogger(__name__)

# A token lasts 15 minutes, and using a dead one counts towards a ban.
_TOKEN_SECONDS = 14.5 * 60
_REMEMBERED = 2_000
# After this many forbidden edits in a channel, it is tried only once a minute.
_REFUSALS = 10
_MUTED_SECONDS = 60
# discord.py waits out a rate limit inside the call.
_EDIT_SECONDS = 60


class _Token(NamedTuple):
    webhook: discord.Webhook
    is_follow_up: bool
    expires: float


class Edited(NamedTuple):
    """`fault` is the channel's, even if the edit then went through a token."""

    done: bool
    fault: Exception | None = None


class Reach:
    """Tokens stay in memory, and are never stored or logged."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._tokens: OrderedDict[int, _Token] = OrderedDict()
        self._refusals = Throttle(_REFUSALS, 1 / _MUTED_SECONDS)
        # Channels whose last edit, or last post, was forbidden, and when each may be tried again.
        self._closed: OrderedDict[Hashable, float] = OrderedDict()

    def hold(self, message: int, webhook: discord.Webhook, *, is_follow_up: bool) -> None:
        self._tokens[message] = _Token(webhook, is_follow_up, time.monotonic() + _TOKEN_SECONDS)
        self._tokens.move_to_end(message)
        if len(self._tokens) > _REMEMBERED:
            self._tokens.popitem(last=False)

    def is_closed(self, channel: int) -> bool:
        return channel in self._closed

    def message(self, card: Card) -> discord.PartialMessage:
        return self._client.get_partial_messageable(card.channel).get_partial_message(card.message)

    async def edit(
        self, card: Card, reply: Reply, *, by_channel: bool = True, keep_content: bool = False
    ) -> Edited:
        """By the channel, or else by the interaction that sent the message."""
        fault = None
        if by_channel and self._closed.get(card.channel, 0) <= time.monotonic():
            fault = await self._by_channel(card, reply, keep_content)
            if fault is None or isinstance(fault, discord.NotFound):
                return Edited(fault is None, fault)
        token = self._tokens.get(card.message)
        if token is None or token.expires < time.monotonic():
            return Edited(False, fault)
        try:
            async with asyncio.timeout(_EDIT_SECONDS):
                follow_up = card.message if token.is_follow_up else None
                await edit_by_token(token.webhook, follow_up, reply, keep_content=keep_content)
        except DISCORD_FAULTS:
            self._tokens.pop(card.message, None)
            return Edited(False, fault)
        return Edited(True, fault)

    async def post(self, channel: int, reply: Reply, *, silent: bool = False) -> int | None:
        """A new message where no interaction is. None if Discord would not take it."""
        if self._closed.get(("post", channel), 0) > time.monotonic():
            return None
        try:
            async with asyncio.timeout(_EDIT_SECONDS):
                target = self._client.get_partial_messageable(channel)
                return (await target.send(silent=silent, **as_new(reply))).id
        except DISCORD_FAULTS as fault:
            log.info("Could not post in channel %s: %s", channel, name_fault(fault))
            if isinstance(fault, discord.Forbidden):
                self._close(("post", channel))
            return None

    def takes_messages(self, channel: int) -> bool:
        """One that is not cached may be a sleeping thread, which a message wakes."""
        known = self._client.get_channel(channel)
        return known is None or isinstance(known, discord.abc.Messageable)

    def places(self, channel: int) -> tuple[int, ...] | None:
        """The channel and what it lies in. None if it is not cached."""
        known = self._client.get_channel(channel)
        return None if known is None else places_in(getattr(known, "guild", None), known)

    async def _by_channel(self, card: Card, reply: Reply, keep_content: bool) -> Exception | None:
        parts = as_edit(reply)
        if keep_content:
            del parts["content"]
        try:
            async with asyncio.timeout(_EDIT_SECONDS):
                await self.message(card).edit(**parts)
        except DISCORD_FAULTS as fault:
            if isinstance(fault, discord.Forbidden):
                self._close(card.channel)
            return fault
        self._closed.pop(card.channel, None)
        return None

    def _close(self, channel: Hashable) -> None:
        """Discord bans a bot that keeps making forbidden requests."""
        muted = bool(self._refusals.wait(channel))
        self._closed[channel] = time.monotonic() + _MUTED_SECONDS * muted
        if len(self._closed) > _REMEMBERED:
            self._closed.popitem(last=False)
