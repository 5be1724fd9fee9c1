"""`/hp`, and the controls that say who was in a blast."""

from discord import app_commands

from bot.play.combat import hit_points
from bot.play.queries import creature_suggestions
from cogs.answering.desk import answer
from cogs.cards.combat.wounds import hp_reply
from cogs.cards.health import blast_menu, blast_reply
from cogs.commands.shared.base import Cog
from cogs.commands.shared.options import NameList, Words, suggest
from cogs.messaging.presses import Press, on_press
from cogs.messaging.reply import Interaction


class HitPoints(Cog):
    @app_commands.command(description="Change hit points by hand, as for a resistance or a rest")
    @app_commands.describe(
        change="Such as -7 or -2d6 for damage, 5 or 2d8+3 for healing, or full",
        who="Names parted by commas, or everyone; by default, your seated character",
    )
    @suggest(who=creature_suggestions.one_or_all)
    async def hp(
        self, interaction: Interaction, change: Words, who: NameList | None = None
    ) -> None:
        await answer(interaction, hit_points.change(change, who), hp_reply)


@on_press("blast")
async def _ask_who(interaction: Interaction, press: Press) -> None:
    await answer(interaction, hit_points.blast(press.number()), blast_menu)


@on_press("blast_on")
async def _catch(interaction: Interaction, press: Press) -> None:
    await answer(interaction, hit_points.catch_in_blast(press.number(), press.picked), blast_reply)
