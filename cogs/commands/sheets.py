"""`/sheet`. The controls on its panel are in `panels`."""

from typing import cast

import discord
from discord import app_commands

from bot.model.roll_kinds import RollKind
from bot.play.bestiary import keeping, naming
from bot.play.queries import roll_suggestions
from bot.play.roster import saved_rolls, sheets
from bot.play.sheet_import import targets
from cogs.answering.desk import answer
from cogs.cards.roster.panel import panel
from cogs.commands import bestiary_imports, sheet_imports
from cogs.commands.shared.base import Cog
from cogs.commands.shared.options import (
    KIND_CHOICES,
    DefenceList,
    Lookup,
    NewName,
    Words,
    choices,
    suggest,
)
from cogs.messaging.reply import Interaction
from cogs.messaging.uploads import Upload

_WHO = "A character, or for GMs an NPC or a monster; by default, your seated character"


class Sheets(Cog):
    sheet = app_commands.Group(
        name="sheet", description="AC, hit points, initiative and named rolls"
    )

    @sheet.command(description="A private panel from which to act, roll and spend, with no typing")
    @app_commands.describe(who=_WHO)
    @suggest(who=roll_suggestions.sheet_holders)
    async def show(self, interaction: Interaction, who: Lookup | None = None) -> None:
        await answer(interaction, naming.first(sheets.show(who), who), panel)

    @sheet.command(description="Set AC, maximum hit points, initiative or defences")
    @app_commands.describe(
        who=_WHO,
        ac="Armor Class, without any luck bonus; 0 removes it",
        max_hp="Maximum hit points; 0 removes them",
        initiative="The initiative modifier",
        defences="All of them, such as resist fire, DR 5/magic, evasion; - removes them",
        touch="In 3.5, touch AC; 0 removes it",
        flat_footed="In 3.5, flat-footed AC; 0 removes it",
        cmd="In Pathfinder, CMD; 0 removes it",
    )
    @suggest(who=roll_suggestions.sheet_holders)
    async def edit(
        self,
        interaction: Interaction,
        who: Lookup | None = None,
        ac: int | None = None,
        max_hp: int | None = None,
        initiative: int | None = None,
        defences: DefenceList | None = None,
        touch: int | None = None,
        flat_footed: int | None = None,
        cmd: int | None = None,
    ) -> None:
        others = {"touch": touch, "flat_footed": flat_footed, "cmd": cmd}
        request = sheets.edit(who, ac, max_hp, initiative, defences, others)
        await answer(interaction, naming.first(request, who), panel)

    @sheet.command(description="Save a named roll, or change what you give of the one of that name")
    @app_commands.describe(
        name="Such as Longsword or Stealth",
        dice="Such as +5, +11/+6/+1 or 8d6 fire, or other rolls, as in bite, 2x claw",
        damage="Such as 1d8+4 slashing plus 1d6 fire, which makes it an attack; - removes it",
        kind="What sort of roll it is, if its name does not say",
        critical="Such as 19-20/x2; - or by default, 20/x2",
        who=_WHO,
        save="What its targets roll, such as Dex 15 half or Con 11 half 2d8 poison; - removes it",
        gives="An effect for its targets or its user, such as +1d4 attacks saves; - removes it",
        rounds="How long that effect lasts, such as 10 or 1d4; - removes it",
    )
    @app_commands.choices(kind=KIND_CHOICES)
    @suggest(who=roll_suggestions.sheet_holders)
    async def add(
        self,
        interaction: Interaction,
        name: NewName,
        dice: Words | None = None,
        damage: Words | None = None,
        kind: str | None = None,
        critical: Lookup | None = None,
        who: Lookup | None = None,
        save: Words | None = None,
        gives: Words | None = None,
        rounds: Lookup | None = None,
    ) -> None:
        sort = cast(RollKind | None, kind)
        request = saved_rolls.add(name, dice, damage, sort, critical, who, save, gives, rounds)
        await answer(interaction, naming.first(request, who), panel)

    @sheet.command(description="Remove a named roll")
    @app_commands.describe(name="Which one", who=_WHO)
    @suggest(name=roll_suggestions.own_named_rolls, who=roll_suggestions.sheet_holders)
    async def remove(
        self, interaction: Interaction, name: Lookup, who: Lookup | None = None
    ) -> None:
        await answer(interaction, naming.first(saved_rolls.remove(name, who), who), panel)

    @sheet.command(name="import", description="Read a character sheet or a stat block")
    @app_commands.describe(
        file="A 5e PDF, a Myth-Weavers or Hero Lab file, stat blocks or a zip; leave out to paste",
        into="What it becomes; a character by default. Bestiary keeps every creature in it",
        who="Whom it updates; by default, whoever has its name",
        hidden="For a new NPC: keep it and its rolls from the players",
    )
    @app_commands.choices(
        into=choices(character="Character", npc="NPC", monster="Monster", bestiary="Bestiary")
    )
    @suggest(who=roll_suggestions.sheet_holders)
    async def bring_in(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        into: str | None = None,
        who: Lookup | None = None,
        hidden: bool = False,
    ) -> None:
        upload = Upload.of(file) if file else None
        if into == "bestiary":
            await bestiary_imports.begin(interaction, keeping.may_fill(who, hidden), upload)
        else:
            aim = targets.aim(cast(targets.Into | None, into), who, hidden)
            await sheet_imports.begin(interaction, aim, upload)
