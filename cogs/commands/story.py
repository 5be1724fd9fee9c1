"""`/story`, its buttons on the board, and narration."""

from discord import app_commands

from bot.play.queries import suggestions
from bot.play.story import story_rolls
from bot.play.table.sessions import during
from bot.rules.story_dice import MOST_PAID
from bot.words import amounts
from cogs.answering.desk import answer
from cogs.cards import forms
from cogs.cards.rolls.story import chance, statement_menu, story_reply
from cogs.commands.shared.base import Cog
from cogs.commands.shared.options import CHARACTER, Lookup, Words, suggest
from cogs.messaging.presses import Press, on_press
from cogs.messaging.reply import Interaction

_DICE = [
    app_commands.Choice(name=f"{amounts.plural(n, 'die', 'dice')}: {chance(n)}", value=n)
    for n in range(1, MOST_PAID + 1)
]


class StoryCommands(Cog):
    @app_commands.command(name="story", description="Spend Story Dice in place of a roll")
    @app_commands.describe(
        dice="How many to spend",
        action="What you are trying to do",
        statement="A statement of yours that fits, for one free die",
        character=CHARACTER,
    )
    @app_commands.choices(dice=_DICE)
    @suggest(statement=suggestions.statements, character=suggestions.acting_characters)
    async def roll(
        self,
        interaction: Interaction,
        dice: int,
        action: Words | None = None,
        statement: Lookup | None = None,
        character: Lookup | None = None,
    ) -> None:
        await answer(interaction, story_rolls.roll(dice, action, statement, character), story_reply)


@on_press("story")
async def _roll(interaction: Interaction, press: Press) -> None:
    await answer(
        interaction, during(press.number(), story_rolls.roll(press.number(1))), story_reply
    )


@on_press("statements")
async def _statements(interaction: Interaction, press: Press) -> None:
    await answer(interaction, during(press.number(), story_rolls.with_statements()), statement_menu)


@on_press("story_statement")
async def _roll_with_statement(interaction: Interaction, press: Press) -> None:
    dice, statement = press.picked[0].split(":", 1)
    request = story_rolls.roll(int(dice), statement=statement)
    await answer(interaction, during(press.number(), request), story_reply)


@on_press("narrate")
async def _narrate(interaction: Interaction, press: Press) -> None:
    await answer(
        interaction,
        story_rolls.may_narrate(press.number()),
        lambda turn, roll: forms.narration(turn.state.id, roll),
    )


@on_press("narrated")
async def _narrated(interaction: Interaction, press: Press) -> None:
    fields = press.fields
    request = story_rolls.narrate(
        press.number(), fields["narration"], fields.get("consequence", "")
    )
    await answer(interaction, request, story_reply)
