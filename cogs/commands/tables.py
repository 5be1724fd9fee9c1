"""`/table` and `/server`."""

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, AppCommandThread

from bot.model.messages import say
from bot.play.engine.caller import Caller
from bot.play.engine.referee import Referee, nothing
from bot.play.engine.turn import Turn
from bot.play.queries import roster, suggestions
from bot.play.table import gms, table_names, tables
from bot.play.transfer import exporting, importing
from bot.play.transfer.packing import File, join
from cogs.answering.desk import answer, refuse
from cogs.cards import entries
from cogs.cards.roster import shared_worlds
from cogs.cards.table import tables as cards
from cogs.commands.shared.options import Lookup, NewName, choices, suggest
from cogs.commands.shared.settings_command import WithSettings
from cogs.messaging import uploads
from cogs.messaging.callers import member_of, places_of
from cogs.messaging.presses import Press, on_press
from cogs.messaging.reply import Interaction

_GM_CHANGES = {"add": gms.add, "remove": gms.remove, "hand_over": gms.hand_over}
_NEXT_PART = "The next part of a split export"


class Tables(WithSettings, name="table"):
    """This table's house rules, GMs, channels and data"""

    @app_commands.command(description="Show the GMs, or add, remove or replace one")
    @app_commands.describe(action="What to do", member="Who")
    @app_commands.choices(
        action=choices(
            add="Add a GM",
            remove="Remove a GM",
            hand_over="Hand the table over",
            sit_out="Sit out: be a player until this session ends",
            take_over="Take over an abandoned table (Manage Server)",
        )
    )
    async def gm(
        self,
        interaction: Interaction,
        action: str | None = None,
        member: discord.User | None = None,
    ) -> None:
        if action == "take_over":
            await answer(interaction, gms.take_over(), entries.note)
        elif action == "sit_out" and member not in (None, interaction.user):
            await refuse(interaction, say("Each GM sits out for themselves. Leave out the member."))
        elif action == "sit_out":
            await answer(interaction, gms.sit_out(), entries.note)
        elif member and member.bot:
            await refuse(interaction, say("A bot cannot be a GM. Choose a person."))
        elif action and member:
            await answer(interaction, _GM_CHANGES[action](member_of(member)), entries.note)
        elif action or member:
            await refuse(
                interaction, say("Give both the action and the member, or neither to list GMs.")
            )
        else:
            await answer(interaction, gms.listing(), cards.overview)

    @app_commands.command(description="Add a channel, thread, forum or category to a table")
    @app_commands.describe(
        channel="What to add; by default, this channel",
        table="Which of your tables; by default, the one here",
    )
    @suggest(table=suggestions.own_tables)
    async def link(
        self,
        interaction: Interaction,
        channel: AppCommandChannel | AppCommandThread | None = None,
        table: Lookup | None = None,
    ) -> None:
        await answer(interaction, tables.link(_place(interaction, channel), table), entries.note)

    @app_commands.command(description="Take a linked channel out of this table")
    @app_commands.describe(channel="What to take out; by default, this channel")
    async def unlink(
        self,
        interaction: Interaction,
        channel: AppCommandChannel | AppCommandThread | None = None,
    ) -> None:
        await answer(interaction, tables.unlink(_place(interaction, channel)), entries.note)

    @app_commands.command(description="Give this channel or thread a game of its own")
    @app_commands.describe(name="The table's name; by default, the channel's")
    async def new(self, interaction: Interaction, name: NewName | None = None) -> None:
        await answer(interaction, tables.new(name), cards.opened)

    @app_commands.command(description="Give this table a new name")
    @app_commands.describe(name="The new name")
    async def rename(self, interaction: Interaction, name: NewName) -> None:
        await answer(interaction, table_names.rename(name), entries.note)

    @app_commands.command(description="Delete this table, after asking")
    async def delete(self, interaction: Interaction) -> None:
        await answer(interaction, tables.ask_to_delete(), cards.ask_to_delete)

    @app_commands.command(description="Download this table's data, privately")
    @app_commands.describe(format="JSON by default")
    @app_commands.choices(
        format=choices(
            json="JSON, for /table import", csv="CSV ledger", markdown="Markdown chronicle"
        )
    )
    async def export(self, interaction: Interaction, format: str = "json") -> None:
        await _export(interaction, format)

    @app_commands.command(name="import", description="Restore a GM's JSON export in this channel")
    @app_commands.describe(file="The export", part2=_NEXT_PART, part3=_NEXT_PART, part4=_NEXT_PART)
    async def restore(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        part2: discord.Attachment | None = None,
        part3: discord.Attachment | None = None,
        part4: discord.Attachment | None = None,
    ) -> None:
        parts = [part for part in (file, part2, part3, part4) if part]

        async def download() -> bytes:
            # An export may be far larger than a sheet, so it has no time limit here.
            return join([File(x.filename, await uploads.download(x.read, None)) for x in parts])

        async def errand(referee: Referee, caller: Caller) -> tuple[Turn, importing.Imported]:
            size = sum(part.size for part in parts)
            _, archive = await referee.run(caller, importing.inspect(size, download))
            return await referee.run(caller, importing.restore(archive))

        await answer(interaction, errand, cards.imported, heavy=True)


class ServerCommands(WithSettings, name="server"):
    """Settings for the whole server, and its characters"""

    of_table = False

    async def cog_load(self) -> None:
        self.settings.description = "Show or change the house rules that new tables start with"

    @app_commands.command(name="gm-role", description="Show or limit who may open tables")
    @app_commands.describe(role="The role that may open tables", clear="Let anyone open one again")
    async def gm_role(
        self, interaction: Interaction, role: discord.Role | None = None, clear: bool = False
    ) -> None:
        request = tables.gm_role(role.id if role else None, clear)
        await answer(interaction, request, cards.gm_role)

    @app_commands.command(name="roster", description="This server's characters and their levels")
    async def listing(self, interaction: Interaction) -> None:
        await answer(interaction, roster.page(), shared_worlds.roster_reply)


def _place(
    interaction: Interaction, channel: AppCommandChannel | AppCommandThread | None
) -> tables.OtherChannel | None:
    if channel is None:
        return None
    places = places_of(interaction, channel)
    return tables.OtherChannel(places, channel.name, visible=channel.permissions.view_channel)


async def _export(interaction: Interaction, format: str) -> None:
    request = exporting.export(format, interaction.filesize_limit)
    await answer(interaction, request, cards.exported, heavy=True)


@on_press("roster")
async def _roster_page(interaction: Interaction, press: Press) -> None:
    await answer(interaction, roster.page(press.number()), shared_worlds.roster_reply)


@on_press("export")
async def _export_first(interaction: Interaction, press: Press) -> None:
    await _export(interaction, "json")


@on_press("delete_table")
async def _delete(interaction: Interaction, press: Press) -> None:
    await answer(interaction, tables.delete(), cards.deleted)


@on_press("cancel")
async def _cancel(interaction: Interaction, press: Press) -> None:
    await answer(interaction, nothing(), cards.cancelled)
