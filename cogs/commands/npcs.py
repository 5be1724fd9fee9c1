"""`/npc`."""

from discord import app_commands
from discord.app_commands import Range

from bot.model import limits
from bot.play.queries import suggestions
from bot.play.roster import npcs
from cogs.answering.desk import answer
from cogs.cards import entries
from cogs.cards.roster import lists
from cogs.commands.shared.base import GroupCog
from cogs.commands.shared.options import (
    ALIGNMENT_CHOICES,
    Level,
    Lookup,
    NewName,
    suggest,
)
from cogs.messaging.reply import Interaction

_FIELDS = {
    "level": "Its level, which sets its die",
    "alignment": "Its alignment, through which it gains dice",
    "hidden": "Keep it and its rolls from the players",
}


class Npcs(GroupCog, name="npc"):
    """Important NPCs, with fate dice of their own"""

    @app_commands.command(description="Give an NPC its own pool")
    @app_commands.describe(name="Its name", **_FIELDS)
    @app_commands.choices(alignment=ALIGNMENT_CHOICES)
    async def add(
        self,
        interaction: Interaction,
        name: NewName,
        level: Level,
        alignment: str,
        hidden: bool = False,
    ) -> None:
        request = npcs.add(name, level, alignment, hidden)
        await answer(interaction, request, entries.note)

    @app_commands.command(description="Change an NPC, or reveal a hidden one")
    @app_commands.describe(
        npc="Which NPC",
        name="A new name",
        ecl="An effective character level, which then sets its die; 0 removes it",
        **_FIELDS,
    )
    @app_commands.choices(alignment=ALIGNMENT_CHOICES)
    @suggest(npc=suggestions.saved_npcs)
    async def edit(
        self,
        interaction: Interaction,
        npc: Lookup,
        name: NewName | None = None,
        level: Level | None = None,
        alignment: str | None = None,
        hidden: bool | None = None,
        ecl: Range[int, 0, limits.LEVEL] | None = None,
    ) -> None:
        request = npcs.edit(npc, name, level, alignment, hidden, ecl)
        await answer(interaction, request, entries.note)

    @app_commands.command(description="Remove an NPC and its pool")
    @app_commands.describe(npc="Which NPC")
    @suggest(npc=suggestions.saved_npcs)
    async def remove(self, interaction: Interaction, npc: Lookup) -> None:
        await answer(interaction, npcs.remove(npc), entries.note)

    @app_commands.command(name="list", description="The table's important NPCs")
    async def listing(self, interaction: Interaction) -> None:
        await answer(interaction, npcs.listing(), lists.npcs)
