"""`/character`."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.model import limits
from bot.model.messages import say
from bot.play.queries import suggestions
from bot.play.roster import characters
from cogs.answering.desk import answer, refuse
from cogs.cards.roster import lists
from cogs.commands.shared.base import GroupCog
from cogs.commands.shared.options import (
    ALIGNMENT_CHOICES,
    Level,
    Lookup,
    NewName,
    Statements,
    suggest,
)
from cogs.messaging.reply import Interaction


class Characters(GroupCog, name="character"):
    """Make and change characters"""

    @app_commands.command(description="Make a character, who takes a seat if a session runs here")
    @app_commands.describe(
        name="The character's name",
        level="For fate dice: their level, or else 1",
        alignment="For fate dice: their alignment, or else true neutral",
        ecl="Effective character level, if it differs",
        statements="Things that are true of them, with ; between",
        player="For GMs: whose character it is",
    )
    @app_commands.choices(alignment=ALIGNMENT_CHOICES)
    async def create(
        self,
        interaction: Interaction,
        name: NewName,
        level: Level | None = None,
        alignment: str | None = None,
        ecl: Level | None = None,
        statements: Statements | None = None,
        player: discord.User | None = None,
    ) -> None:
        if player and player.bot:
            await refuse(interaction, say("A bot cannot play. Choose a person."))
            return
        owner = str(player.id) if player else None
        request = characters.create(name, level, alignment, ecl, statements, owner)
        await answer(interaction, request, lists.created)

    @app_commands.command(description="Change a character, in public")
    @app_commands.describe(
        character="Who to change",
        name="A new name",
        level="A new level",
        alignment="A new alignment",
        ecl="A new effective character level; 0 removes it",
        statements="All their statements, with ; between; - removes them",
    )
    @app_commands.choices(alignment=ALIGNMENT_CHOICES)
    @suggest(character=suggestions.changeable_characters)
    async def edit(
        self,
        interaction: Interaction,
        character: Lookup,
        name: NewName | None = None,
        level: Level | None = None,
        alignment: str | None = None,
        ecl: Range[int, 0, limits.LEVEL] | None = None,
        statements: Statements | None = None,
    ) -> None:
        request = characters.edit(character, name, level, alignment, ecl, statements)
        await answer(interaction, request, lists.edited)

    @app_commands.command(name="list", description="Your characters, and those seated here")
    async def listing(self, interaction: Interaction) -> None:
        await answer(interaction, characters.listing(), lists.characters)

    @app_commands.command(description="Delete a character")
    @app_commands.describe(character="Who to delete")
    @suggest(character=suggestions.editable_characters)
    async def delete(self, interaction: Interaction, character: Lookup) -> None:
        await answer(interaction, characters.delete(character), lists.deleted)
