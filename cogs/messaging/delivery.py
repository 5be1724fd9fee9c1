"""Getting a reply to the person: within Discord's three seconds, and as private as it must be."""

import asyncio
import logging
import time
from contextlib import suppress

import aiohttp
import discord

from bot.model import limits
from cogs.messaging.payloads import as_edit, as_new, reset_menu, respond
from cogs.messaging.reply import Interaction, Reply
from cogs.messaging.tokens import Token

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 1.5
# A flood's deferrals are spread over this, or other replies would queue behind them all.
_STAGGER_SECONDS = 1.0
REPLY_SECONDS = 4.0
_UPLOAD_SECONDS = 120
DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
_ALREADY_ACKNOWLEDGED = 40060
_TRIES = 3
_UNDELIVERED = "Discord would not take the answer. `/history` shows whatever was done."


class Delivery:
    """One interaction's answer. Most come at once, and so skip the extra trip of deferring."""

    def __init__(self, interaction: Interaction, ahead: int = 0) -> None:
        """`ahead` is how many of the same member's requests it has to wait for."""
        self._interaction = interaction
        self.answered = False
        # The messages that were sent as follow-ups, and not as the interaction's own response.
        self.follow_ups: set[int] = set()
        self._posted_in_channel: set[int] = set()
        self._began = time.monotonic()
        self._has_placeholder = False
        self._deferral: asyncio.Task[bool] | None = None
        wait = DEFER_AFTER_SECONDS + _STAGGER_SECONDS * min(ahead / limits.COMMAND_BURST, 1)
        self._timer = asyncio.get_running_loop().call_later(wait, self._defer)

    @property
    def webhook(self) -> discord.Webhook:
        return self._interaction.followup

    def token_for(self, message: int) -> Token | None:
        """What edits a message that this has sent. It would edit another, if used for a post."""
        if message in self._posted_in_channel:
            return None
        return Token(self._interaction.token, message in self.follow_ups, self._began)

    def abandon(self) -> None:
        self._timer.cancel()

    async def send(self, reply: Reply) -> int | None:
        """If it is public, its message's id if Discord took it. It raises no fault of Discord's."""
        self._timer.cancel()
        leaves_menu = self._is_pick() and not (reply.form or self._edits_in_place(reply))
        if leaves_menu and self._deferral is None:
            self._defer()
        deferred = self._deferral is not None and await self._deferral
        for _ in range(_TRIES):
            if self._interaction.client.is_closed():
                return None  # It came as the bot stopped, so it was refused and nothing is owed.
            try:
                async with _patience(reply):
                    sent = await (self._complete(reply) if deferred else self._respond(reply))
            except DISCORD_FAULTS as fault:
                log.warning("A reply failed: %s", name_fault(fault))
                unsure = _got_through(fault) or isinstance(fault, TimeoutError)
                if unsure and self._deferral is None:
                    landed = await self._first_try_landed()
                    if landed or _got_through(fault):
                        return landed
                if _got_through(fault):
                    deferred = True
                elif isinstance(fault, discord.HTTPException | TimeoutError):
                    break  # discord.py has retried whatever Discord's own errors allow.
            else:
                self.answered = True
                await self._remove_placeholder()
                return sent
        return await self._last_resort(reply, deferred)

    async def follow_up(self, reply: Reply) -> int | None:
        try:
            async with _patience(reply):
                return await self._follow_up(reply)
        except DISCORD_FAULTS as fault:
            log.warning("A follow-up failed: %s", name_fault(fault))
            return await self._post(reply)

    def _is_pick(self) -> bool:
        return "values" in (self._interaction.data or ())

    def _defer(self) -> None:
        self._deferral = asyncio.create_task(self._acknowledge())

    async def _acknowledge(self) -> bool:
        """Always in private: a public placeholder would show the command's options to everyone.

        On a press it shows nothing, and leaves each follow-up to choose its own visibility.
        """
        interaction = self._interaction
        try:
            async with asyncio.timeout(REPLY_SECONDS):
                if self._is_pick():
                    await reset_menu(interaction)
                else:
                    thinking = interaction.message is None
                    await interaction.response.defer(ephemeral=True, thinking=thinking)
        except DISCORD_FAULTS as fault:
            return _got_through(fault)
        return True

    def _edits_in_place(self, reply: Reply) -> bool:
        pressed = self._interaction.message
        return reply.replaces and pressed is not None and pressed.flags.ephemeral == reply.private

    async def _respond(self, reply: Reply) -> int | None:
        # `interaction.response` makes a reference cycle, so an ordinary reply never touches it.
        if reply.form is not None:
            await self._interaction.response.send_modal(reply.form)
            return None
        if reply.file is not None:
            await self._interaction.response.send_message(ephemeral=reply.private, **as_new(reply))
            return None
        if self._edits_in_place(reply):
            assert self._interaction.message is not None
            await respond(self._interaction, reply, in_place=True)
            return self._interaction.message.id
        return await respond(self._interaction, reply, in_place=False)

    async def _complete(self, reply: Reply) -> int | None:
        interaction = self._interaction
        if reply.form is not None:
            reply = Reply(content="The bot was too slow to open the form. Try again.", private=True)
        if interaction.message is not None and not self._edits_in_place(reply):
            return await self._follow_up(reply)
        if interaction.message is not None or reply.private:
            return (await interaction.edit_original_response(**as_edit(reply))).id
        # The placeholder is private for good, and until it is filled a follow-up would fill it.
        await interaction.edit_original_response(content="…")
        self._has_placeholder = True
        return await self._follow_up(reply)

    async def _remove_placeholder(self) -> None:
        if self._has_placeholder:
            with suppress(*DISCORD_FAULTS):
                async with asyncio.timeout(REPLY_SECONDS):
                    await self._interaction.delete_original_response()

    async def _follow_up(self, reply: Reply) -> int:
        followup = self._interaction.followup
        sent = await followup.send(ephemeral=reply.private, wait=True, **as_new(reply))
        self.follow_ups.add(sent.id)
        return sent.id

    async def _first_try_landed(self) -> int | None:
        self.answered = True
        with suppress(*DISCORD_FAULTS):
            async with asyncio.timeout(REPLY_SECONDS / 2):
                return (await self._interaction.original_response()).id
        return None

    async def _last_resort(self, reply: Reply, deferred: bool) -> int | None:
        """What was paid for is stored already, and /history has it if even this fails."""
        self.answered = True
        if reply.private and deferred and not self._interaction.client.is_closed():
            await self.follow_up(Reply(content=_UNDELIVERED, private=True))
        return await self._post(reply)

    async def _post(self, reply: Reply) -> int | None:
        interaction = self._interaction
        if reply.private or reply.form or reply.is_correction or interaction.channel_id is None:
            return None
        # Refused requests count towards a ban, so none is made that is sure to be refused.
        allowed = interaction.app_permissions
        in_thread = isinstance(interaction.channel, discord.Thread)
        if not (allowed.send_messages_in_threads if in_thread else allowed.send_messages):
            return None
        channel = interaction.client.get_partial_messageable(interaction.channel_id)
        try:
            posted = await channel.send(**as_new(reply))
        except DISCORD_FAULTS as fault:
            log.warning("Posting a reply in its channel failed too: %s", name_fault(fault))
            return None
        self._posted_in_channel.add(posted.id)
        return posted.id


def _patience(reply: Reply) -> asyncio.Timeout:
    """A request that hangs would otherwise be waited on for five minutes."""
    return asyncio.timeout(_UPLOAD_SECONDS if reply.file else REPLY_SECONDS)


def _got_through(fault: Exception) -> bool:
    """An earlier try was taken, although Discord answered it with an error."""
    return getattr(fault, "code", 0) == _ALREADY_ACKNOWLEDGED


def name_fault(fault: Exception) -> str:
    """Its own message may quote users' text, or a URL with a token in it."""
    if isinstance(fault, discord.HTTPException):
        return f"HTTP {fault.status}, code {fault.code}"
    return type(fault).__name__
