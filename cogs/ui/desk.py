"""The one path that every command, button and form takes: admit, run, reply, tidy up."""

import asyncio
import logging
import math
import secrets
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import TypeVar
from weakref import WeakValueDictionary

import discord

from bot.play.caller import Caller
from bot.play.referee import Referee, Request, nothing
from bot.play.throttle import Throttle
from bot.play.turn import Turn
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.records import Card
from bot.store.errors import StorageError
from bot.store.writer import AlreadyStored
from cogs.ui.delivery import Delivery
from cogs.ui.facts import caller_of
from cogs.ui.live_cards import LiveCards, Occasion
from cogs.ui.reply import Interaction, Reply
from cogs.ui.text import CONTENT_LIMIT, clip, escape

log = logging.getLogger(__name__)

T = TypeVar("T")
Draw = Callable[[Turn, T], Reply]
# For the few answers that take more than one use case.
Errand = Callable[[Referee, Caller], Awaitable[tuple[Turn, T]]]

RESTARTING = "The bot is restarting, and nothing was changed. Try again in a minute."

_REMEMBERED_INTERACTIONS = 5_000
_CLOSING_SECONDS = 20


async def answer(
    interaction: Interaction,
    request: Request[T] | Errand[T],
    draw: Draw[T],
    *,
    private: bool = False,
    heavy: bool = False,
) -> None:
    """`private` is only a forecast, for deferring; the reply itself says who sees it."""
    await interaction.client.desk.serve(interaction, request, draw, private, heavy)


async def refuse(interaction: Interaction, message: str) -> None:
    """For what is wrong with the options themselves, before any rule comes into it."""
    await answer(interaction, nothing(), lambda turn, _: apologise(Refusal(message)), private=True)


class Desk:
    def __init__(self, client: discord.Client, referee: Referee) -> None:
        self.referee = referee
        self.cards = LiveCards(client, referee)
        self._throttle = Throttle(limits.COMMAND_BURST, limits.COMMANDS_PER_SECOND)
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._serving: set[asyncio.Future[None]] = set()
        self._heavy_work: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.closing = False

    async def serve(
        self,
        interaction: Interaction,
        request: Request[T] | Errand[T],
        draw: Draw[T],
        private: bool,
        heavy: bool,
    ) -> None:
        if self._is_replay(interaction.id):
            return
        delivery = Delivery(interaction, expect_private=private)
        finished = asyncio.get_running_loop().create_future()
        self._serving.add(finished)
        try:
            await self._serve(interaction, delivery, request, draw, heavy)
        finally:
            delivery.abandon()
            self._serving.discard(finished)
            finished.set_result(None)

    async def close(self) -> None:
        """Take nothing new, and finish whatever was accepted."""
        self.closing = True
        if self._serving:
            await asyncio.wait(self._serving, timeout=_CLOSING_SECONDS)
        await self.cards.editor.close()
        await self.referee.store.writer.finish()

    async def _serve(
        self,
        interaction: Interaction,
        delivery: Delivery,
        request: Request[T] | Errand[T],
        draw: Draw[T],
        heavy: bool,
    ) -> None:
        stored = False
        try:
            self._admit(interaction, limits.HEAVY_COMMAND if heavy else 1)
            caller = caller_of(interaction)
            turn, result = await (self._run_heavy if heavy else self._run)(caller, request)
            stored = turn.entry is not None
            occasion = Occasion.of(interaction)
            await self._deliver(turn, draw(turn, result), delivery, occasion)
        except Exception as error:
            apology = apologise(error, stored=stored)
            await (delivery.follow_up if delivery.answered else delivery.send)(apology)

    def _run(self, caller: Caller, request: Request[T] | Errand[T]) -> Awaitable[tuple[Turn, T]]:
        if isinstance(request, Request):
            log.debug("Running %s on server %s", request.name, caller.server_id)
            return self.referee.run(caller, request)
        return request(self.referee, caller)

    async def _run_heavy(self, caller: Caller, request: Request[T] | Errand[T]) -> tuple[Turn, T]:
        """A member's exports and imports queue up here, so that nobody else waits for them all."""
        async with self._heavy_work.setdefault(caller.member.id, asyncio.Lock()):
            return await self._run(caller, request)

    async def _deliver(
        self, turn: Turn, first: Reply, delivery: Delivery, occasion: Occasion
    ) -> None:
        shown = first.card_of
        # An edit already on its way could land after this reply, and undo it.
        overtaken = shown is not None and self.cards.editor.is_busy(shown.card)
        sent = [(first, await delivery.send(first))]
        while reply := sent[-1][0].then:
            sent.append((reply, await delivery.follow_up(reply)))
        self.cards.after(turn, occasion, shown if sent[0][1] and not overtaken else None)
        for reply, message_id in sent:
            if reply.card_of and message_id and not reply.private:
                card = Card(turn.caller.channel, message_id)
                await self.cards.adopt(turn, reply.card_of, card, occasion)

    def _is_replay(self, interaction_id: int) -> bool:
        """A resumed gateway can send an interaction again. The ledger is the backstop."""
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
        if len(self._seen) > _REMEMBERED_INTERACTIONS:
            self._seen.popitem(last=False)
        return False

    def _admit(self, interaction: Interaction, cost: int) -> None:
        if self.closing:
            raise Refusal(RESTARTING)
        if interaction.guild_id is None:
            raise Refusal("Storyfate plays in servers. Use this in one of a server's channels.")
        if seconds := self._throttle.wait(interaction.user.id, cost):
            raise Refusal(
                "Slow down: that is too many commands at once, so this one was not run. "
                f"Wait {math.ceil(seconds)} s and try again."
            )


def apologise(error: Exception, *, stored: bool = False) -> Reply:
    """Tells a user's mistake from a full disk from a bug."""
    if isinstance(error, Refusal):
        text = str(error)
    elif isinstance(error, AlreadyStored):
        text = "That was counted already, and nothing more was spent. /history shows it."
    elif isinstance(error, StorageError):
        log.error("%s", error)
        text = (
            f"The bot could not save or load that, because {error.cause}. An action is saved "
            "whole or not at all, so no die was lost. Try again soon, and tell the bot's host."
        )
    else:
        reference = secrets.token_hex(4)
        log.error("Unexpected error, reference %s", reference, exc_info=error)
        fate = "It was saved, and /history shows it" if stored else "Nothing was changed"
        text = (
            f"Something went wrong inside the bot. {fate}. If it happens again, give the bot's "
            f"host this reference: {reference}"
        )
    lines = "\n".join(map(escape, text.split("\n")))
    return Reply(content=clip(lines, CONTENT_LIMIT), private=True)
