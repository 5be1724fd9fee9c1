"""`/session`, and the board's buttons for taking a seat."""

from collections.abc import Mapping

import discord
from discord import app_commands

from bot.model import names
from bot.play.engine.turn import Turn
from bot.play.queries import suggestions
from bot.play.roster import characters, untold
from bot.play.sheet_import import targets
from bot.play.table import admissions, game_system, sessions
from bot.play.table.refreshing import Refreshed
from bot.play.table.sessions import during
from bot.play.waiting import ending
from bot.words.alignments import parse_alignment
from cogs.answering.desk import answer
from cogs.cards import entries, forms, prompts
from cogs.cards.roster import lists
from cogs.cards.table import board
from cogs.cards.table.admissions import decided
from cogs.commands import sheet_imports
from cogs.commands.shared.base import GroupCog
from cogs.commands.shared.options import (
    CHARACTER,
    Lookup,
    Words,
    choices,
    suggest,
)
from cogs.messaging.presence import has_commands_only
from cogs.messaging.presses import Press, on_press
from cogs.messaging.reply import Interaction, Reply
from cogs.messaging.uploads import upload_in_form

_NEW_ADVENTURE = "Refresh Story Dice at a table that refreshes them by adventure"


class Sessions(GroupCog, name="session"):
    """Start, join and end a session"""

    @app_commands.command(description="Deal the dice, opening a table here if there is none")
    @app_commands.describe(
        name="A title for this session",
        party="Who is seated to begin with; by default, as /table settings says",
        new_adventure=_NEW_ADVENTURE,
    )
    @app_commands.choices(
        party=choices(last="Last session's party", voice="My voice channel", none="Nobody")
    )
    async def start(
        self,
        interaction: Interaction,
        name: Words | None = None,
        party: str | None = None,
        new_adventure: bool = False,
    ) -> None:
        in_voice, sees_voice = _in_voice_with(interaction), not has_commands_only(interaction)
        request = sessions.start(name, party, new_adventure, in_voice, sees_voice)
        await answer(interaction, request, board.started_reply)

    @app_commands.command(description="End the session and post a recap")
    async def end(self, interaction: Interaction) -> None:
        await answer(interaction, ending.end_session(), board.recap_reply)

    @app_commands.command(description="Deal a new session's dice, while battles and effects go on")
    @app_commands.describe(name="A title for the new session", new_adventure=_NEW_ADVENTURE)
    async def refresh(
        self, interaction: Interaction, name: Words | None = None, new_adventure: bool = False
    ) -> None:
        await answer(interaction, ending.refresh_session(name, new_adventure), _refreshed)

    @app_commands.command(description="Take a seat, or swap character")
    @app_commands.describe(character="Who to seat; a GM can name any player's character")
    @suggest(character=suggestions.joinable_characters)
    async def join(self, interaction: Interaction, character: Lookup | None = None) -> None:
        await answer(interaction, sessions.join(character), prompts.join_reply)

    @app_commands.command(description="Give up a seat, keeping its dice for a return")
    @app_commands.describe(character=CHARACTER)
    @suggest(character=suggestions.acting_characters)
    async def leave(self, interaction: Interaction, character: Lookup | None = None) -> None:
        await answer(interaction, sessions.leave(character), entries.note)

    @app_commands.command(name="board", description="Post the board afresh")
    async def post_board(self, interaction: Interaction) -> None:
        await answer(interaction, sessions.look(), board.board_reply)


def _refreshed(turn: Turn, refreshed: Refreshed) -> Reply:
    reply = board.recap_reply(turn, refreshed.recap)
    reply.then = board.board(turn, refreshed.session)
    return reply


def _in_voice_with(interaction: Interaction) -> list[str] | None:
    user = interaction.user
    voice = user.voice if isinstance(user, discord.Member) else None
    if voice is None or voice.channel is None:
        return None
    guild = voice.channel.guild
    members = ((id, guild.get_member(id)) for id in voice.channel.voice_states)
    return [str(id) for id, member in members if not (member and member.bot)]


@on_press("join")
async def _join(interaction: Interaction, press: Press) -> None:
    await answer(interaction, during(press.number(), sessions.join()), prompts.join_reply)


@on_press("seat")
async def _seat(interaction: Interaction, press: Press) -> None:
    request = sessions.join(character_id=int(press.picked[0]))
    await answer(interaction, during(press.number(), request), prompts.join_reply)


@on_press("new_character")
async def _new_character(interaction: Interaction, press: Press) -> None:
    await answer(interaction, during(press.number(), sessions.look()), prompts.character_form)


@on_press("create")
async def _create(interaction: Interaction, press: Press) -> None:
    fields = press.fields
    name, statements = fields.get("name", ""), fields.get("statements", "")
    level, alignment = _fate_facts(fields)
    if upload := upload_in_form(interaction):
        # The form opens at level 1 and true neutral, so those say nothing about the character.
        typed = {
            "name": name.strip() and names.tidy_name(name),
            "level": level is not None and level != 1 and characters.check_level(level),
            "alignment": alignment and alignment != "N" and parse_alignment(alignment),
            "statements": ";".join(characters.read_statements(statements)),
        }
        aim = during(press.number(), targets.confirm(targets.Target("character", 0)))
        await sheet_imports.begin(interaction, aim, upload, {k: v for k, v in typed.items() if v})
        return
    request = characters.create(name, level, alignment, statements=statements, with_defaults=False)
    await answer(interaction, during(press.number(), request), lists.created)


@on_press("finish")
async def _ask_to_finish(interaction: Interaction, press: Press) -> None:
    await answer(
        interaction,
        untold.to_finish(),
        lambda turn, character: forms.untold_facts(turn.state.id, character, turn.rules),
    )


@on_press("finished")
async def _finish(interaction: Interaction, press: Press) -> None:
    request = untold.finish(press.number(), *_fate_facts(press.fields))
    await answer(interaction, request, lists.edited)


def _fate_facts(fields: Mapping[str, str]) -> tuple[int | None, str | None]:
    """The level and the alignment, each of which the form may not have asked for."""
    level = forms.whole_number(fields["level"], "level") if "level" in fields else None
    return level, fields.get("alignment") or None


@on_press("setup")
async def _set_up(interaction: Interaction, press: Press) -> None:
    request = during(press.number(), game_system.set_up(press.picked[0]))
    await answer(interaction, request, board.set_up_reply)


@on_press("admit")
async def _admit(interaction: Interaction, press: Press) -> None:
    await answer(interaction, admissions.approve(press.number()), decided)


@on_press("turn_away")
async def _turn_away(interaction: Interaction, press: Press) -> None:
    await answer(interaction, admissions.deny(press.number()), decided)


@on_press("leave")
async def _leave(interaction: Interaction, press: Press) -> None:
    await answer(interaction, during(press.number(), sessions.leave()), entries.note)
