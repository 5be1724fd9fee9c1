"""Getting a correction to Discord: by a token while one lasts, and only then by the channel."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord

from bot.model.errors import Refusal
from bot.model.records import Card
from bot.play.engine.referee import Referee
from bot.store.errors import StorageError
from cogs.live_cards import permissions
from cogs.live_cards.channel_messages import ChannelMessages
from cogs.live_cards.corrections import Correction, Drawing
from cogs.live_cards.editor import Editor
from cogs.messaging.delivery import name_fault
from cogs.messaging.people import People

log = logging.getLogger(__name__)

# For an edit that Discord could not take just then.
RETRY_SECONDS = (5, 30, 120)


class Corrector:
    def __init__(
        self,
        referee: Referee,
        editor: Editor,
        messages: ChannelMessages,
        people: People,
        on_held: Callable[[Correction], None],
    ) -> None:
        self._on_held = on_held
        self._referee = referee
        self._editor = editor
        self._messages = messages
        self._people = people
        self._retries: dict[Card, tuple[int, asyncio.TimerHandle]] = {}

    def close(self) -> None:
        for _, timer in self._retries.values():
            timer.cancel()

    def request(self, correction: Correction) -> None:
        card, archived = correction.card, self._messages.archived
        self._messages.looks.fall_behind(card.message)
        exempt = self._messages.tokens.get(card.message) is not None
        if card.channel in archived:
            archived.hold(card.channel, card, partial(self.request, correction))
            self._on_held(correction)
        elif exempt or self._has_channel(correction):
            job = partial(self._correct, correction, exempt)
            self._editor.schedule(card, job, correction.urgency, exempt)

    def _has_channel(self, correction: Correction) -> bool:
        is_member = not correction.trigger.commands_only
        return is_member and self._messages.takes_edits(correction.card.channel)

    async def _correct(self, correction: Correction, exempt: bool) -> None:
        with suppress(Refusal, StorageError):
            if drawing := await correction.draw(self._referee):
                await self._people.name_in(drawing.reply, correction.bot.server_id)
                if await self._send(correction, drawing, exempt):
                    await correction.note_sent(self._referee, drawing)

    async def _send(self, correction: Correction, drawing: Drawing, exempt: bool) -> bool:
        messages, card, (reply, is_live, keep_content) = self._messages, correction.card, drawing
        tries, timer = self._retries.pop(card, (0, None))
        if timer:
            timer.cancel()
        if card.channel in messages.archived:
            self.request(correction)
            return False
        messages.tokens.file(card.message, is_live=is_live)
        if messages.looks.shows(card.message, reply):
            messages.looks.note(card.message, reply)
            return True
        ticket = messages.looks.begin_edit(card.message)
        if token := messages.tokens.get(card.message):
            fault = await messages.edit_by_token(token, card, reply, keep_content)
        elif exempt or not self._has_channel(correction):
            # Its token lapsed as it waited, so it must queue for the channel.
            self.request(correction)
            return False
        else:
            fault = await messages.edit_by_channel(card, reply, keep_content)
        if fault is None:
            messages.looks.end_edit(card.message, ticket, reply)
            return True

        log.info(
            "Could not edit a card at table %s: %s", correction.bot.table_id, name_fault(fault)
        )
        if messages.archived.explains(card.channel, fault):
            self.request(correction)
        elif _is_passing(fault):
            self._retry(correction, tries)
        elif token:
            # Even "no such message" is left for the channel to confirm, before a card is forgotten.
            if messages.tokens.get(card.message) is token:
                messages.tokens.drop(card.message)
            self.request(correction)
        elif isinstance(fault, discord.NotFound):
            await correction.note_gone(self._referee)
        else:
            await permissions.report(
                self._referee, correction.bot, correction.trigger, "edit", fault
            )
        return False

    def _retry(self, correction: Correction, tries: int) -> None:
        if tries < len(RETRY_SECONDS):
            # It has waited long enough not to be shed now.
            correction.urgency = "board"
            later = asyncio.get_running_loop().call_later
            timer = later(RETRY_SECONDS[tries], self.request, correction)
            self._retries[correction.card] = tries + 1, timer


def _is_passing(fault: Exception) -> bool:
    status = getattr(fault, "status", 0)
    return not isinstance(fault, discord.HTTPException) or status == 429 or status >= 500
