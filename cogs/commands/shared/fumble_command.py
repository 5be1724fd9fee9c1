"""The one command that two groups hold: `/fate fumble` and `/gm fumble`."""

from discord import app_commands

from bot.play.fate import fumbles
from bot.play.queries import suggestions
from cogs.answering.desk import answer
from cogs.cards.rolls.roll_replies import roll_reply
from cogs.commands.shared.base import GroupCog
from cogs.commands.shared.options import CHARACTER, NPC, ROLL, TOTAL, Lookup, suggest
from cogs.messaging.reply import Interaction


class WithFumble(GroupCog):
    @app_commands.command(description="Spend a fate die to lower the other side's roll")
    @app_commands.describe(on="Whose roll", roll=ROLL, total=TOTAL, character=CHARACTER, npc=NPC)
    @suggest(
        on=suggestions.other_side,
        roll=suggestions.open_rolls,
        character=suggestions.acting_characters,
        npc=suggestions.npcs_and_labels,
    )
    async def fumble(
        self,
        interaction: Interaction,
        on: Lookup | None = None,
        roll: Lookup | None = None,
        total: int | None = None,
        character: Lookup | None = None,
        npc: Lookup | None = None,
    ) -> None:
        request = fumbles.fumble(on, roll, total, character, npc)
        await answer(interaction, request, roll_reply)
