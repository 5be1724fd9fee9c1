"""`Use fate dice`, on any message that holds a roll."""

import re
from collections.abc import Iterator
from dataclasses import replace

import discord
from discord import app_commands

from bot.model.messages import say
from bot.model.snowflakes import milliseconds
from bot.play.fate import outside_rolls
from bot.play.fate.outside_rolls import RollMessage
from bot.readers import own_cards
from bot.readers.other_bots import (
    Found,
    Post,
    PostEmbed,
    Reading,
    has_spoiler,
    only_quotes_a_roll,
    read,
)
from cogs.answering.desk import answer, refuse
from cogs.answering.lost_records import last_drawn
from cogs.cards import forms
from cogs.cards.prompts import SECRET_MARK, outside_reply
from cogs.cards.rolls.roll_replies import roll_reply
from cogs.commands.shared.base import Cog
from cogs.commands.shared.forwards import refused_as_forward
from cogs.messaging.presses import Press, on_press
from cogs.messaging.reply import ControlId, Interaction

_ROLL_CONTROLS = ("boost", "counter", "resolve", "narrate", "fumble", "fumble_line")
_LINKED_CARD = re.compile(r"\]\(https://discord\.com/channels/[0-9]+/[0-9]+/([0-9]+)\)")


class OutsideRolls(Cog):
    async def cog_load(self) -> None:
        self.bot.tree.add_command(_use_fate_dice)


@app_commands.context_menu(name="Use fate dice")
async def _use_fate_dice(interaction: Interaction, message: discord.Message) -> None:
    if await refused_as_forward(interaction, message):
        return
    # A plain roll was never stored, so it is taken up like anyone else's.
    if message.author == interaction.client.user and not own_cards.is_plain_roll(_post(message)):
        if shown := _roll_shown(message):
            await answer(interaction, outside_rolls.show(*shown, last_drawn(message)), roll_reply)
        else:
            request = outside_rolls.show_card(_card_meant(message), message.id)
            await answer(interaction, request, roll_reply)
        return
    post = _post(message)
    if only_quotes_a_roll(post):
        await refuse(interaction, say("That message only quotes a roll. Right-click the original."))
        return
    reading = _reading(message, post)
    member_id = reading.member_id or _sender(message)
    name = reading.name or (message.author.name if message.webhook_id and not member_id else None)
    origin = RollMessage(
        message.id, milliseconds(message.id), member_id or "", name or "", has_spoiler(post)
    )
    await answer(interaction, outside_rolls.take_up(origin, reading.found), outside_reply)


@on_press("which_total")
async def _chosen(interaction: Interaction, press: Press) -> None:
    index, total, target, natural, maker, label = press.picked[0].split("|", 5)
    found = Found(
        int(total), label, _optional(target), _optional(natural), secret=SECRET_MARK in index
    )
    request = outside_rolls.take_up_one(_origin(press), found, maker, _number(index))
    await answer(interaction, request, roll_reply)


@on_press("typed_total")
async def _typed(interaction: Interaction, press: Press) -> None:
    found = Found(
        forms.whole_number(press.fields["total"], "total"), secret=SECRET_MARK in press.args[0]
    )
    maker = ":".join(press.args[1:])
    request = outside_rolls.take_up_one(_origin(press), found, maker, 0, typed=True)
    await answer(interaction, request, roll_reply)


@on_press("whose")
async def _reassign(interaction: Interaction, press: Press) -> None:
    await answer(interaction, outside_rolls.reassign(press.number()), roll_reply)


def _origin(press: Press) -> RollMessage:
    message_id = _number(press.args[0])
    return RollMessage(message_id, milliseconds(message_id))


def _number(marked: str) -> int:
    return int(marked.removesuffix(SECRET_MARK))


def _optional(number: str) -> int | None:
    return int(number) if number else None


def _roll_shown(message: discord.Message) -> tuple[int, int] | None:
    """The table and roll on one of our own cards. Without buttons, the table is the one here."""
    for control in _controls(message):
        if control.action in _ROLL_CONTROLS:
            return control.table_id, int(control.args[0])
    number = own_cards.roll_number(_post(message))
    return None if number is None else (0, number)


def _card_meant(message: discord.Message) -> int:
    """A receipt, which has no title, stands for the card that it links to."""
    receipts = (embed.description or "" for embed in message.embeds if not embed.title)
    linked = _LINKED_CARD.search("".join(receipts))
    return int(linked[1]) if linked else message.id


def _controls(message: discord.Message) -> Iterator[ControlId]:
    for row in message.components:
        for child in getattr(row, "children", ()):
            if control := ControlId.read(getattr(child, "custom_id", None) or ""):
                yield control


def _reading(message: discord.Message, post: Post) -> Reading:
    """A person can write any name or mention, so their message is theirs whatever it says."""
    reading = read(post)
    if message.author.bot or message.webhook_id:
        return reading
    return Reading(tuple(replace(found, name=None) for found in reading.found))


def _post(message: discord.Message) -> Post:
    embeds = (
        PostEmbed(
            title=embed.title or "",
            description=embed.description or "",
            fields=tuple((field.name or "", field.value or "") for field in embed.fields),
            author=embed.author.name or "",
            footer=embed.footer.text or "",
        )
        for embed in message.embeds
    )
    return Post(message.content, tuple(embeds))


def _sender(message: discord.Message) -> str | None:
    """The person behind a message: its author, who used the command, or whom a bot answers."""
    if not message.author.bot:
        return str(message.author.id)
    if message.interaction_metadata:
        return str(message.interaction_metadata.user.id)
    asked = message.reference.resolved if message.reference else None
    if isinstance(asked, discord.Message) and not asked.author.bot:
        return str(asked.author.id)
    # Discord may leave out the message that is answered, but a reply mentions its author.
    people = [user for user in message.mentions if not user.bot]
    return str(people[0].id) if message.reference and len(people) == 1 else None
