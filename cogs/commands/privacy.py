"""`/privacy`."""

from discord import app_commands

from bot.play.amend.erasure import forgetting, own_data
from bot.play.engine.caller import Caller
from bot.play.engine.referee import Referee, nothing
from bot.play.engine.turn import Turn
from cogs.answering.desk import answer, desk_of
from cogs.cards.table import tables as cards
from cogs.commands.shared.base import GroupCog
from cogs.messaging.presses import Press, on_press
from cogs.messaging.reply import Interaction

_EVERYWHERE = "Every server that this bot is on, rather than only this one"


class Privacy(GroupCog, name="privacy"):
    """Your own data"""

    @app_commands.command(description="Download what the bot stores about you")
    @app_commands.describe(everywhere=_EVERYWHERE)
    async def export(self, interaction: Interaction, everywhere: bool = False) -> None:
        request = own_data.export(everywhere, interaction.filesize_limit)
        await answer(interaction, request, cards.own_data, heavy=True)

    @app_commands.command(description="Erase what the bot stores about you, after asking")
    @app_commands.describe(everywhere=_EVERYWHERE)
    async def forget(self, interaction: Interaction, everywhere: bool = False) -> None:
        await answer(
            interaction,
            nothing(),
            lambda turn, _: cards.ask_to_forget(turn, everywhere),
        )


@on_press("forget")
async def _forget(interaction: Interaction, press: Press) -> None:
    async def errand(referee: Referee, caller: Caller) -> tuple[Turn, None]:
        desk_of(interaction).sheet_drafts.drop_all_of(caller.member.id)
        if press.number():
            _, server_ids = await referee.run(caller, forgetting.servers_holding())
            for server_id in set(server_ids) - {caller.server_id}:
                await referee.run(Caller(server_id, caller.member), forgetting.forget())
        done = await referee.run(caller, forgetting.forget())
        await referee.run(Caller(caller.server_id, caller.member), forgetting.clear_old_pages())
        return done

    await answer(interaction, errand, cards.forgotten, heavy=True)
