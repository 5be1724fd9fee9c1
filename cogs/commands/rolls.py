"""`/roll`, and the buttons on a roll's card."""

from typing import cast

from discord import app_commands

from bot.model.roll_kinds import RollKind
from bot.play.bestiary import naming
from bot.play.combat import attacks, more_damage
from bot.play.fate import boosts, fumbles, line_spends
from bot.play.queries import creature_suggestions, roll_suggestions, suggestions
from bot.play.rolls import rolling
from cogs.answering.desk import answer
from cogs.cards.rolls.roll_replies import line_reply, roll_reply
from cogs.commands.shared.base import Cog
from cogs.commands.shared.options import (
    CHARACTER,
    KIND_CHOICES,
    NPC,
    Lookup,
    NameList,
    Notation,
    Words,
    suggest,
)
from cogs.messaging.presses import Press, on_press
from cogs.messaging.reply import Interaction


class Rolls(Cog):
    @app_commands.command(description="Roll dice; in a session the roll stays open for fate dice")
    @app_commands.describe(
        dice="Such as 1d20+5, longsword +2 adv, 3x 1d20+5 or 1d20+8; 1d8+4",
        label="What the roll is for",
        target="The DC or AC to meet",
        character=CHARACTER,
        npc=NPC,
        secret="Show it only to you and the GMs",
        on="Whom it is aimed at; part several names with commas",
        kind="What sort of roll it is, if its words do not say",
    )
    @app_commands.choices(kind=KIND_CHOICES)
    @suggest(
        dice=roll_suggestions.dice,
        on=creature_suggestions.targets,
        character=suggestions.acting_characters,
        npc=suggestions.npcs_and_labels,
    )
    async def roll(
        self,
        interaction: Interaction,
        dice: Notation,
        label: Words | None = None,
        target: int | None = None,
        character: Lookup | None = None,
        npc: Lookup | None = None,
        secret: bool = False,
        on: NameList | None = None,
        kind: str | None = None,
    ) -> None:
        request = rolling.roll(
            dice, label, target, character, npc, secret, on, cast(RollKind | None, kind)
        )
        await answer(interaction, naming.first(request, npc, on), roll_reply)


@on_press("boost")
async def _boost(interaction: Interaction, press: Press) -> None:
    await answer(interaction, boosts.spend(roll=press.number()), roll_reply)


@on_press("help")
async def _help(interaction: Interaction, press: Press) -> None:
    await answer(interaction, boosts.help_out(roll=press.number()), roll_reply)


@on_press("fumble")
async def _fumble(interaction: Interaction, press: Press) -> None:
    await answer(interaction, fumbles.fumble(roll=press.number()), roll_reply)


@on_press("boost_line")
async def _boost_line(interaction: Interaction, press: Press) -> None:
    await answer(interaction, line_spends.boost(press.number(), "d20"), line_reply)


@on_press("boost_damage")
async def _boost_damage(interaction: Interaction, press: Press) -> None:
    await answer(interaction, line_spends.boost(press.number(), "damage"), line_reply)


@on_press("add_damage")
async def _add_damage(interaction: Interaction, press: Press) -> None:
    await answer(interaction, more_damage.add(press.number()), line_reply)


@on_press("help_line")
async def _help_line(interaction: Interaction, press: Press) -> None:
    await answer(interaction, line_spends.help_out(press.number()), line_reply)


@on_press("fumble_line")
async def _fumble_line(interaction: Interaction, press: Press) -> None:
    await answer(interaction, line_spends.fumble(press.number()), line_reply)


@on_press("counter_line")
async def _counter_line(interaction: Interaction, press: Press) -> None:
    await answer(interaction, line_spends.answer(press.number(), "countered"), line_reply)


@on_press("pass_line")
async def _pass_line(interaction: Interaction, press: Press) -> None:
    await answer(interaction, line_spends.answer(press.number(), "passed"), line_reply)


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
    await answer(interaction, attacks.resolve(press.number()), roll_reply)


@on_press("reveal")
async def _reveal(interaction: Interaction, press: Press) -> None:
    await answer(interaction, rolling.reveal(press.number()), roll_reply)
