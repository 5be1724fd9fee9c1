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
from cogs.ui import permissions
from cogs.ui.corrections import Correction, Drawing
from cogs.ui.delivery import name_fault
from cogs.ui.editor import Editor
from cogs.ui.people import People
from cogs.ui.reach import Reach

log = logging.getLogger(__name__)

# For an edit that Discord could not take just then.
RETRY_SECONDS = (5, 30, 120)


class Corrector:
    def __init__(
        self,
        referee: Referee,
        editor: Editor,
        reach: Reach,
        people: People,
        on_held: Callable[[Correction], None],
    ) -> None:
        self._on_held = on_held
        self._referee = referee
        self._editor = editor
        self._reach = reach
        self._people = people
        self._retries: dict[Card, tuple[int, asyncio.TimerHandle]] = {}

    def close(self) -> None:
        for _, timer in self._retries.values():
            timer.cancel()

    def request(self, correction: Correction) -> None:
        card, archived = correction.card, self._reach.archived
        exempt = self._reach.tokens.get(card.message) is not None
        if card.channel in archived:
            archived.hold(card.channel, card, partial(self.request, correction))
            self._on_held(correction)
        elif exempt or self._has_channel(correction):
            job = partial(self._correct, correction, exempt)
            self._editor.schedule(card, job, correction.urgency, exempt)

    def _has_channel(self, correction: Correction) -> bool:
        is_member = not correction.occasion.commands_only
        return is_member and self._reach.takes_edits(correction.card.channel)

    async def _correct(self, correction: Correction, exempt: bool) -> None:
        with suppress(Refusal, StorageError):
            if drawing := await correction.draw(self._referee):
                await self._people.name_in(drawing.reply, correction.bot.server_id)
                if await self._send(correction, drawing, exempt):
                    await correction.note_sent(self._referee, drawing)

    async def _send(self, correction: Correction, drawing: Drawing, exempt: bool) -> bool:
        reach, card, (reply, is_live, keep_content) = self._reach, correction.card, drawing
        tries, timer = self._retries.pop(card, (0, None))
        if timer:
            timer.cancel()
        if card.channel in reach.archived:
            self.request(correction)
            return False
        if token := reach.tokens.get(card.message):
            reach.tokens.file(card.message, is_live=is_live)
            fault = await reach.edit_by_token(token, card, reply, keep_content)
        elif exempt or not self._has_channel(correction):
            # Its token lapsed as it waited, so it must queue for the channel.
            self.request(correction)
            return False
        else:
            fault = await reach.edit_by_channel(card, reply, keep_content)
        if fault is None:
            return True

        log.info(
            "Could not edit a card at table %s: %s", correction.bot.table_id, name_fault(fault)
        )
        if reach.archived.explains(card.channel, fault):
            self.request(correction)
        elif _is_passing(fault):
            self._retry(correction, tries)
        elif token:
            # Even "no such message" is left for the channel to confirm, before a card is forgotten.
            if reach.tokens.get(card.message) is token:
                reach.tokens.drop(card.message)
            self.request(correction)
        elif isinstance(fault, discord.NotFound):
            await correction.note_gone(self._referee)
        else:
            await permissions.report(
                self._referee, correction.bot, correction.occasion, "edit", fault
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
