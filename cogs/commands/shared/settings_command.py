"""The `settings` subcommand, which `/table` and `/server` share, and its panel's menus."""

from typing import Any, TypeAlias

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.model import limits
from bot.model.house_rules import SETTINGS
from bot.play.engine.referee import nothing
from bot.play.table import tables
from bot.words.settings import PHRASES, SUBJECTS
from cogs.answering.desk import answer
from cogs.cards.table import settings as cards
from cogs.commands.shared.base import GroupCog
from cogs.messaging.callers import control_of
from cogs.messaging.presses import Press, on_press
from cogs.messaging.reply import Interaction

_Count: TypeAlias = Range[int, 0, limits.STARTING_DICE]
_CHOICES = {
    name: [Choice(name=words, value=str(value)) for value, words in phrases.items()]
    for name, phrases in PHRASES.items()
    if all(isinstance(value, str) for value in phrases)
}


class WithSettings(GroupCog):
    of_table = True

    @app_commands.command(description="Show or change the house rules")
    @app_commands.describe(**{name: setting.meaning for name, setting in SETTINGS.items()})
    @app_commands.choices(**_CHOICES)
    async def settings(
        self,
        interaction: Interaction,
        story: bool | None = None,
        story_dice: _Count | None = None,
        story_refresh: str | None = None,
        statement_bonus: bool | None = None,
        fate: bool | None = None,
        fate_dice: _Count | None = None,
        roll_window: str | None = None,
        neutral_aspect: bool | None = None,
        ac_stacks: bool | None = None,
        system: str | None = None,
        foe_stats: str | None = None,
        counter: str | None = None,
        fumble_limit: str | None = None,
        fate_die: str | None = None,
        ac_lasts: str | None = None,
        gm_extra_dice: _Count | None = None,
        mirror: str | None = None,
        pace: str | None = None,
        party: str | None = None,
        roster: str | None = None,
        turns: str | None = None,
    ) -> None:
        given: dict[str, Any] = dict(iter(interaction.namespace))
        if self.of_table:
            await answer(interaction, tables.settings(**given), cards.table_reply)
        else:
            await answer(interaction, tables.server_settings(**given), cards.server_reply)


def _is_of_table(interaction: Interaction) -> bool:
    control = control_of(interaction)
    return bool(control and control.table_id)


@on_press("rules_subject")
async def _open_subject(interaction: Interaction, press: Press) -> None:
    subject, of_table = press.picked[0], _is_of_table(interaction)
    await answer(
        interaction,
        nothing(),
        lambda turn, _: cards.picked_reply(turn, [], subject, of_table=of_table),
    )


@on_press("rules_value")
async def _choose_value(interaction: Interaction, press: Press) -> None:
    name, of_table = press.args[0], _is_of_table(interaction)
    subject = next(id for id, each in SUBJECTS.items() if name in each.settings)
    change = tables.settings if of_table else tables.server_settings
    await answer(
        interaction,
        change(**{name: press.picked[0]}),
        lambda turn, changed: cards.picked_reply(turn, changed, subject, of_table=of_table),
    )


@on_press("blocks")
async def _take_turns_in_blocks(interaction: Interaction, press: Press) -> None:
    await answer(interaction, tables.settings(turns="blocks"), cards.blocks_reply)
