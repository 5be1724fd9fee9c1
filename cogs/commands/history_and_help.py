"""The commands that only look: `/history`, `/pending`, `/odds` and `/help`."""

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.model.entry_kinds import GROUPS
from bot.play.engine.referee import Request
from bot.play.queries import chances, help_topics, history, suggestions
from bot.play.waiting import lists
from cogs.answering.desk import answer
from cogs.cards.help import help_reply
from cogs.cards.history import full_page_reply, page_reply
from cogs.cards.rolls.odds import odds_reply
from cogs.cards.waiting.pending import pending_reply
from cogs.commands.shared.base import Cog
from cogs.commands.shared.options import Lookup, suggest
from cogs.messaging.presses import Press, on_press
from cogs.messaging.reply import Interaction


class Lookups(Cog):
    @app_commands.command(name="history", description="What has happened at this table")
    @app_commands.describe(
        character="Only what concerns them", session="Only this session", kind="Only this kind"
    )
    @app_commands.choices(kind=[Choice(name=group, value=group) for group in GROUPS])
    @suggest(character=suggestions.past_and_present, session=suggestions.sessions)
    async def search(
        self,
        interaction: Interaction,
        character: Lookup | None = None,
        session: int | None = None,
        kind: str | None = None,
    ) -> None:
        request = history.search(character, session, kind)
        await answer(interaction, request, page_reply)

    @app_commands.command(description="What is waiting on you, and for a GM on others")
    async def pending(self, interaction: Interaction) -> None:
        await answer(interaction, lists.pending(), pending_reply)

    @app_commands.command(description="Exact chances for Story Dice, or for closing a gap")
    @app_commands.describe(
        dice="How many dice",
        gap="For fate dice: how much a roll is short by",
        die="The fate die's size; by default, yours",
        character="Whose fate dice; by default, yours",
    )
    @app_commands.choices(die=[Choice(name=f"d{n}", value=n) for n in (20, 12, 10, 8, 6, 4)])
    @suggest(character=suggestions.seated_characters)
    async def odds(
        self,
        interaction: Interaction,
        dice: Range[int, 1, chances.MOST_DICE] | None = None,
        gap: Range[int, 1, 10_000] | None = None,
        die: int | None = None,
        character: Lookup | None = None,
    ) -> None:
        request = chances.odds(dice, gap, die, character)
        await answer(interaction, request, odds_reply)

    @app_commands.command(description="How to play, or any rule in brief")
    @app_commands.describe(topic="Players, GMs, or a rule")
    @suggest(topic=help_topics.topics)
    async def help(self, interaction: Interaction, topic: Lookup | None = None) -> None:
        await answer(interaction, help_topics.explain(topic), help_reply)


@on_press("page")
async def _turn_page(interaction: Interaction, press: Press) -> None:
    await answer(interaction, _page_of(press), page_reply)


@on_press("full_page")
async def _turn_full_page(interaction: Interaction, press: Press) -> None:
    await answer(interaction, _page_of(press), full_page_reply)


def _page_of(press: Press) -> Request[history.HistoryPage]:
    beyond, direction, session, kind, key = press.args
    filter = history.Filter(key.replace(".", ":"), int(session), kind)
    return history.turn_page(filter, int(beyond), newer=direction == "newer")


@on_press("guide")
async def _other_screen(interaction: Interaction, press: Press) -> None:
    await answer(interaction, help_topics.explain(press.args[0]), help_reply)


@on_press("how_to_play")
async def _how_to_play(interaction: Interaction, press: Press) -> None:
    await answer(interaction, help_topics.explain("players"), help_reply)


@on_press("rule")
async def _rule(interaction: Interaction, press: Press) -> None:
    await answer(interaction, help_topics.explain(press.picked[0]), help_reply)
