"""`/monster`."""

from discord import app_commands

from bot.play.bestiary import keeping, naming
from bot.play.queries import creature_suggestions
from bot.play.roster import monsters
from cogs.answering.desk import answer
from cogs.cards import entries
from cogs.cards.roster import bestiary as cards
from cogs.cards.roster import lists
from cogs.cards.roster.panel import panel
from cogs.commands.shared.base import GroupCog
from cogs.commands.shared.options import Lookup, NewName, suggest
from cogs.messaging.presses import Press, on_press
from cogs.messaging.reply import Interaction


class Monsters(GroupCog, name="monster"):
    """Foes that come by the handful, and that the GM's dice aid"""

    @app_commands.command(description="For GMs: save a monster, or change the one of that name")
    @app_commands.describe(
        name="Such as Goblin. One that your bestiary has is copied from there",
        ac="Armor Class",
        max_hp="The hit points that each one starts with",
        initiative="The initiative modifier",
    )
    async def add(
        self,
        interaction: Interaction,
        name: NewName,
        ac: int | None = None,
        max_hp: int | None = None,
        initiative: int | None = None,
    ) -> None:
        await answer(
            interaction, naming.one(monsters.add(name, ac, max_hp, initiative), name), panel
        )

    @app_commands.command(name="list", description="For GMs: the table's monsters")
    @app_commands.describe(bestiary="List your bestiary instead, to export or empty it")
    async def listing(self, interaction: Interaction, bestiary: bool = False) -> None:
        if bestiary:
            await answer(interaction, keeping.page(), cards.listing)
        else:
            await answer(interaction, keeping.beside_the_tables(), lists.monsters)

    @app_commands.command(description="For GMs: remove a monster and its sheet")
    @app_commands.describe(name="Which monster", bestiary="Remove it from your bestiary instead")
    @suggest(name=creature_suggestions.removable_monsters)
    async def remove(self, interaction: Interaction, name: Lookup, bestiary: bool = False) -> None:
        if bestiary:
            await answer(interaction, keeping.remove(name), cards.removed, heavy=True)
        else:
            await answer(interaction, keeping.remove_from_table(name), entries.note)


@on_press("bestiary")
async def _page(interaction: Interaction, press: Press) -> None:
    await answer(interaction, keeping.page(press.number()), cards.listing)


@on_press("bestiary_export")
async def _export(interaction: Interaction, press: Press) -> None:
    await answer(
        interaction, keeping.export(interaction.filesize_limit), cards.exported, heavy=True
    )


@on_press("bestiary_clear")
async def _ask_to_empty(interaction: Interaction, press: Press) -> None:
    await answer(interaction, keeping.size(), cards.ask_to_empty)


@on_press("bestiary_empty")
async def _empty(interaction: Interaction, press: Press) -> None:
    await answer(interaction, keeping.empty(press.number()), cards.emptied, heavy=True)
