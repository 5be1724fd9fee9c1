"""`/attack`."""

from discord import app_commands

from bot.play.combat import attacks
from bot.play.queries import suggestions
from cogs.answering.desk import answer
from cogs.cards import entries, forms
from cogs.cards.roster import lists
from cogs.commands.shared.base import GroupCog
from cogs.commands.shared.options import Lookup, NewName, suggest
from cogs.messaging.presses import Press, on_press
from cogs.messaging.reply import Interaction


class Attacks(GroupCog, name="attack"):
    """Saved attacks, for /gm attack"""

    @app_commands.command(description="Save an attack through a form")
    @app_commands.describe(name="A new attack's name, or a saved one to change")
    @suggest(name=suggestions.saved_attacks)
    async def save(self, interaction: Interaction, name: NewName | None = None) -> None:
        await answer(
            interaction,
            attacks.draft(name),
            lambda turn, saved: forms.attack(turn.state.id, name or "", saved, turn.rules.system),
        )

    @app_commands.command(name="list", description="The table's saved attacks")
    async def listing(self, interaction: Interaction) -> None:
        await answer(interaction, attacks.listing(), lists.attacks)

    @app_commands.command(description="Delete a saved attack")
    @app_commands.describe(name="Which attack")
    @suggest(name=suggestions.saved_attacks)
    async def delete(self, interaction: Interaction, name: Lookup) -> None:
        await answer(interaction, attacks.delete(name), entries.note)


@on_press("attack")
async def _save(interaction: Interaction, press: Press) -> None:
    shown = press.number() if press.args else 0
    await answer(interaction, attacks.save(**press.fields, shown=shown), entries.note)
