"""`/roll`, and the buttons on a roll's card."""

from discord import app_commands

from bot.play.combat import attacks
from bot.play.queries import suggestions
from bot.play.rolls import boosts, fumbles, rolling
from cogs.ui.answering import answer
from cogs.ui.base import Cog
from cogs.ui.cards.rolls import resolved_reply, roll_reply
from cogs.ui.options import CHARACTER, NPC, Lookup, Notation, Words, suggest
from cogs.ui.presses import Press, on_press
from cogs.ui.reply import Interaction


class Rolls(Cog):
    @app_commands.command(description="Roll dice; in a session the roll stays open for fate dice")
    @app_commands.describe(
        dice="Such as 1d20+5, 2d6+3 or 1d20+2 adv",
        label="What the roll is for",
        target="The DC or AC to meet",
        character=CHARACTER,
        npc=NPC,
        secret="Show it only to you and the GMs",
    )
    @suggest(character=suggestions.acting_characters, npc=suggestions.npcs_and_labels)
    async def roll(
        self,
        interaction: Interaction,
        dice: Notation,
        label: Words | None = None,
        target: int | None = None,
        character: Lookup | None = None,
        npc: Lookup | None = None,
        secret: bool = False,
    ) -> None:
        request = rolling.roll(dice, label, target, character, npc, secret)
        await answer(interaction, request, roll_reply)


@on_press("boost")
async def _boost(interaction: Interaction, press: Press) -> None:
    await answer(interaction, boosts.spend(roll=press.number()), roll_reply)


@on_press("help")
async def _help(interaction: Interaction, press: Press) -> None:
    await answer(interaction, boosts.help_out(roll=press.number()), roll_reply)


@on_press("fumble")
async def _fumble(interaction: Interaction, press: Press) -> None:
    await answer(interaction, fumbles.fumble(roll=press.number()), roll_reply)


@on_press("counter")
async def _counter(interaction: Interaction, press: Press) -> None:
    request = fumbles.answer("countered", press.number(), fumble_entry=press.number(1))
    await answer(interaction, request, roll_reply)


@on_press("pass")
async def _pass(interaction: Interaction, press: Press) -> None:
    request = fumbles.answer("passed", press.number(), fumble_entry=press.number(1))
    await answer(interaction, request, roll_reply)


@on_press("resolve")
async def _resolve(interaction: Interaction, press: Press) -> None:
    await answer(interaction, attacks.resolve(press.number()), resolved_reply)


@on_press("reveal")
async def _reveal(interaction: Interaction, press: Press) -> None:
    await answer(interaction, rolling.reveal(press.number()), roll_reply)
