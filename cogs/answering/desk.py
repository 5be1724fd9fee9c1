"""The one path that every command, button and form takes: admit, run, reply, tidy up."""

import asyncio
import logging
import math
import secrets
from collections.abc import Awaitable, Callable, Hashable
from contextlib import nullcontext
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast

import discord
from cachetools import FIFOCache
from discord.ext import commands

from bot.model import limits
from bot.model.errors import Answer, Question, Refusal
from bot.model.messages import Message, say
from bot.model.records import Card, Session
from bot.play.engine.caller import Caller
from bot.play.engine.lanes import Lanes
from bot.play.engine.referee import Referee, Request, nothing
from bot.play.engine.throttle import Throttle
from bot.play.engine.turn import Turn
from bot.play.sheet_import.drafts import UnsavedImports
from bot.play.sheet_import.reading import FileReader
from bot.play.table import table_names
from bot.store.errors import StorageError
from bot.store.writer import AlreadyStored
from cogs.answering import hidden_names, lost_records
from cogs.answering.questions import Questions, in_place_of_question
from cogs.cards import forms
from cogs.cards.audience import keeping_secrets
from cogs.cards.combat.battles import with_next_turn
from cogs.cards.roster.bestiary import with_reminders
from cogs.cards.waiting.pings import with_calls
from cogs.live_cards.keeper import LiveCards
from cogs.live_cards.redrawing import redraw
from cogs.live_cards.trigger import Trigger
from cogs.messaging import presence
from cogs.messaging.callers import caller_of, control_of, fields_of, options_of, payload_of
from cogs.messaging.delivery import Delivery
from cogs.messaging.reply import Interaction, Reply
from cogs.messaging.text import CONTENT_LIMIT, clip, of_message

log = logging.getLogger(__name__)

T = TypeVar("T")
Draw = Callable[[Turn, T], Reply]
# For the few answers that take more than one use case.
Errand = Callable[[Referee, Caller], Awaitable[tuple[Turn, T]]]

RESTARTING = say("The bot is restarting, and nothing was changed. Try again in a minute.")

_REMEMBERED_INTERACTIONS = 5_000
_CLOSING_SECONDS = 20
_MOST_ROWS = 5
_NO_PRESS = nullcontext()


async def answer(
    interaction: Interaction,
    request: Request[T] | Errand[T],
    draw: Draw[T],
    *,
    heavy: bool = False,
) -> None:
    await desk_of(interaction).serve(interaction, request, draw, heavy)


async def refuse(interaction: Interaction, message: Message) -> None:
    """For what is wrong with the options themselves, before any rule comes into it."""
    await answer(interaction, nothing(), lambda turn, _: _privately(message))


class _Job(NamedTuple):
    request: Request[Any] | Errand[Any]
    draw: Draw[Any]
    heavy: bool
    caller: Caller
    # If it is being run again, once a question has been answered.
    answer: Answer | None = None

    @property
    def lane(self) -> tuple[str, str]:
        """A member's play waits behind neither their own export nor their own search."""
        only_reads = isinstance(self.request, Request) and self.request.scope == "query"
        return self.caller.member.id, "heavy" if self.heavy else "read" if only_reads else "play"


class Desk:
    """Takes every interaction in, and sees that it gets its answer."""

    def __init__(self, client: discord.Client, referee: Referee) -> None:
        self.referee = referee
        self.cards = LiveCards(client, referee)
        self.questions = Questions[_Job]()
        self.sheet_reader = FileReader()
        self.sheet_drafts = UnsavedImports()
        self._throttle = Throttle(limits.COMMAND_BURST, limits.COMMANDS_PER_SECOND)
        self._seen = FIFOCache[int, None](_REMEMBERED_INTERACTIONS)
        self._serving: set[asyncio.Future[None]] = set()
        self._lanes = Lanes()
        # By Discord's clock.
        self._first_served_at: int | None = None
        self.closing = False

    async def serve(
        self,
        interaction: Interaction,
        request: Request[T] | Errand[T],
        draw: Draw[T],
        heavy: bool,
    ) -> None:
        if not self._is_replay(interaction.id):
            if isinstance(request, Request) and not heavy:
                typed = (*options_of(interaction).values(), *fields_of(interaction).values())
                request = hidden_names.guarded(request, typed, draw)
            await self._attend(interaction, _Job(request, draw, heavy, caller_of(interaction)))

    async def resume(self, interaction: Interaction, question: int, choice: int) -> None:
        """Run the request that asked a question again, as a command given now."""
        if self._is_replay(interaction.id):
            return
        job, answer, answers = self.questions.answer(question, choice)
        now = caller_of(interaction)
        caller = job.caller._replace(
            interaction_id=now.interaction_id,
            at=now.at,
            manages_server=now.manages_server,
            pressed_message=None,
            answers=answers,
        )
        await self._attend(interaction, job._replace(caller=caller, answer=answer))

    async def look_up(self, interaction: Interaction, request: Request[T]) -> T:
        """For autocomplete, which has an allowance of its own: typing must not use up commands."""
        caller = caller_of(interaction)
        lane = caller.member.id, "typing"
        await self._charge_on_arrival(interaction, lane, 1)
        await presence.note(self.referee, interaction)
        return (await self._lanes.run(lane, partial(self._run, caller, request)))[1]

    async def take_a_turn(self, interaction: Interaction) -> None:
        """For an answer that needs no work. Sending a flood of those at once is work enough."""
        await self._lanes.run((interaction.user.id, "idle"), partial(asyncio.sleep, 0))

    async def close(self) -> None:
        """Take nothing new, and finish whatever was accepted."""
        self.closing = True
        if self._serving:
            await asyncio.wait(self._serving, timeout=_CLOSING_SECONDS)
        await self.cards.close()
        await self.referee.store.writer.finish()

    async def _attend(self, interaction: Interaction, job: _Job) -> None:
        delivery = Delivery(interaction, ahead=self._lanes.queued(job.lane))
        finished = asyncio.get_running_loop().create_future()
        self._serving.add(finished)
        pressed = interaction.message
        try:
            with self.cards.messages.looks.pressed(pressed.id) if pressed else _NO_PRESS:
                await self._serve(interaction, delivery, job)
        finally:
            delivery.abandon()
            self._serving.discard(finished)
            finished.set_result(None)

    async def _serve(self, interaction: Interaction, delivery: Delivery, job: _Job) -> None:
        turn: Turn | None = None
        may_advise = False

        async def work() -> Reply:
            nonlocal turn
            caller = job.caller._replace(charge=partial(self._charge, interaction.user.id))
            turn, result = await self._run(caller, job.request)
            reply = with_calls(turn, with_next_turn(turn, job.draw(turn, result)))
            reply = with_reminders(turn, reply) if turn.reminders else reply
            return self._framed(interaction, job, turn, reply)

        try:
            await self._admit(interaction, limits.HEAVY_COMMAND if job.heavy else 1)
            self._first_served_at = self._first_served_at or job.caller.at
            await lost_records.refuse_if_lost(
                self.referee.store, interaction, self._first_served_at
            )
            self.cards.people.learn(interaction)
            await table_names.replace_withheld(self.referee, job.caller)
            reply = await self._lanes.run(job.lane, work)
            assert turn is not None
            await self._deliver(turn, reply, delivery, Trigger.of(interaction))
            may_advise = reply.form is None and any(t.by_gm for t in (turn, *turn.visits))
        except Exception as error:
            if isinstance(error, Question):
                reply = self.questions.ask(interaction.id, error, job, job.caller.answers)
                _keep_typed(interaction, reply)
            else:
                reply = apologise_to(interaction, error, stored=turn is not None and turn.saved)
            if job.answer:
                reply = in_place_of_question(job.answer, reply)
            if reply.embed is None:  # That of a refused form must stay as it was typed.
                await self.cards.people.name_in(reply, job.caller.server_id)
            else:
                self.cards.people.commands.put_in(reply)
            await (delivery.follow_up if delivery.answered else delivery.send)(reply)
            if turn and turn.saved:
                self.cards.after(turn, Trigger.of(interaction))
        if not self.closing and (
            advice := await presence.note(self.referee, interaction, by_gm=may_advise)
        ):
            await delivery.follow_up(advice)

    async def _run(self, caller: Caller, request: Request[T] | Errand[T]) -> tuple[Turn, T]:
        if not isinstance(request, Request):
            return await request(self.referee, caller)
        log.debug("Running %s on server %s", request.name, caller.server_id)
        return await self.referee.run(caller, request)

    def _framed(self, interaction: Interaction, job: _Job, turn: Turn, reply: Reply) -> Reply:
        """Whatever has to be said first, given how the request came."""
        if job.answer:
            return in_place_of_question(job.answer, reply)
        if interaction.type is discord.InteractionType.application_command:
            return keeping_secrets(turn, options_of(interaction).values(), reply)
        if turn.saved and not (reply.replaces or reply.form):
            return self._with_pressed_card(interaction, turn, reply)
        return reply

    def _with_pressed_card(self, interaction: Interaction, turn: Turn, reply: Reply) -> Reply:
        """With no token left for a card, a press on it is answered by correcting it.

        That press's token then edits it for 15 minutes, and the reply follows.
        """
        pressed = interaction.message
        if pressed is None or self.cards.messages.tokens.get(pressed.id):
            return reply
        card = Card(turn.caller.channel, pressed.id)
        record = self.cards.outdated_at(turn, card)
        if record is None:
            return reply
        first = redraw(turn, record, card)
        first.replaces, first.is_correction, first.then = True, True, reply
        if isinstance(record, Session) and record.live:
            first.content = pressed.content  # The invitation above the board stays.
        return first

    async def _deliver(
        self, turn: Turn, first: Reply, delivery: Delivery, trigger: Trigger
    ) -> None:
        cards, caller = self.cards, turn.caller
        for reply in first.chain():
            await cards.people.name_in(reply, caller.server_id)
        # An edit already on its way could land after this reply, and undo it.
        overtaken = cards.editor.is_busy(Card(caller.channel, caller.pressed_message or 0))
        sent = [(first, await delivery.send(first))]
        sent += [(reply, await delivery.follow_up(reply)) for reply in first.chain()[1:]]
        public = [(reply, id) for reply, id in sent if id and not reply.private]
        for reply, id in public:
            cards.messages.hold(id, delivery, is_live=reply.is_live)
            if reply.is_live:
                cards.messages.looks.note(id, reply)
        new = [(r, id) for r, id in public if r.card_of is None and id != caller.pressed_message]
        await cards.keep(turn, new, trigger)
        drawn = [id for _, id in public if not (overtaken and id == caller.pressed_message)]
        cards.after(turn, trigger, first.card_of if sent[0][1] in drawn else None, drawn)
        for reply, id in public:
            if reply.card_of:
                await cards.adopt(turn, reply.card_of, Card(caller.channel, id), trigger)

    def _is_replay(self, interaction_id: int) -> bool:
        """A resumed gateway can send an interaction again. The ledger is the backstop."""
        was_seen = interaction_id in self._seen
        self._seen[interaction_id] = None
        return was_seen

    async def _admit(self, interaction: Interaction, cost: int) -> None:
        if self.closing:
            raise Refusal.saying(RESTARTING)
        if interaction.guild_id is None:
            raise Refusal("Storyfate plays in servers. Use this in one of a server's channels.")
        await self._charge_on_arrival(interaction, interaction.user.id, cost)

    async def _charge_on_arrival(
        self, interaction: Interaction, allowance: Hashable, cost: int
    ) -> None:
        try:
            self._charge(allowance, cost)
        except Refusal:
            await self.take_a_turn(interaction)
            raise

    def _charge(self, allowance: Hashable, cost: int) -> None:
        if cost and (seconds := self._throttle.wait(allowance, cost)):
            raise Refusal(
                "Slow down: that is too many commands at once, so this one was not run. Wait "
                "{seconds} s and try again.",
                seconds=math.ceil(seconds),
            )


class DeskBot(commands.AutoShardedBot):
    """All that a cog knows of the bot that loads it."""

    desk: Desk


def desk_of(interaction: Interaction) -> Desk:
    return cast(DeskBot, interaction.client).desk


def apologise_to(interaction: Interaction, error: Exception, *, stored: bool = False) -> Reply:
    """A form has closed by the time that it is refused, so the refusal keeps what was typed."""
    reply = apologise(error, stored=stored)
    if not (stored or isinstance(error, AlreadyStored)):
        _keep_typed(interaction, reply)
    if isinstance(error, lost_records.RecordLost):
        # A menu that was reset, or a form that was offered again, would pass for a new one.
        reply.rows, reply.replaces = (), "values" in payload_of(interaction)
    return reply


def _keep_typed(interaction: Interaction, reply: Reply) -> None:
    form, typed, asking = control_of(interaction), fields_of(interaction), reply.rows
    if form and typed and forms.can_refill(form):
        forms.keep_typed(reply, form, typed)
        reply.rows = [*asking, *reply.rows][:_MOST_ROWS]


def apologise(error: Exception, *, stored: bool = False) -> Reply:
    return _privately(_explanation(error, stored))


def _privately(message: Message) -> Reply:
    return Reply(content=clip(of_message(message), CONTENT_LIMIT), private=True)


def _explanation(error: Exception, stored: bool) -> Message:
    """Tells a user's mistake from a full disk from a bug."""
    if isinstance(error, Refusal):
        return error.message
    if isinstance(error, AlreadyStored):
        return say("That was counted already, and nothing more was spent. /history shows it.")
    if isinstance(error, StorageError):
        log.error("%s", error)
        return say(
            "The bot could not save or load that, because {cause}. An action is saved whole or "
            "not at all, so no die was lost. Try again soon, and tell the bot's host.",
            cause=error.cause,
        )
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    return say(
        "Something went wrong inside the bot. {fate} If it happens again, give the bot's host "
        "this reference: {reference}",
        fate=say("It was saved, but could not be shown.")
        if stored
        else say("Nothing was changed."),
        reference=reference,
    )
