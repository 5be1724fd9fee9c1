"""`/fate`, with the other ways to spend, award and decide: buttons and right-clicks."""

from functools import partial

import discord
from discord import app_commands

from bot.play.fate import armor, awards, boosts, fumbles, healing
from bot.play.queries import suggestions
from bot.play.table import sessions
from bot.play.table.sessions import during
from cogs.answering.desk import answer
from cogs.cards import entries, prompts
from cogs.cards.combat import battles
from cogs.cards.rolls.roll_replies import roll_reply
from cogs.cards.table import board
from cogs.commands.shared.forwards import refused_as_forward
from cogs.commands.shared.fumble_command import WithFumble
from cogs.commands.shared.options import (
    CHARACTER,
    NPC,
    ROLL,
    TOTAL,
    DiceCount,
    Lookup,
    NameList,
    Words,
    suggest,
)
from cogs.messaging.presses import Press, on_press
from cogs.messaging.reply import Interaction

_HOW_MANY = "How many dice; 1 by default"
_WHO = {"character": suggestions.acting_characters, "npc": suggestions.npcs_and_labels}


class Fate(WithFumble, name="fate"):
    """Spend, earn and award fate dice"""

    async def cog_load(self) -> None:
        self.bot.tree.add_command(_award_member)
        self.bot.tree.add_command(_award_post)

    @app_commands.command(description="Add fate dice to your roll")
    @app_commands.describe(dice=_HOW_MANY, roll=ROLL, total=TOTAL, character=CHARACTER, npc=NPC)
    @suggest(roll=suggestions.open_rolls, **_WHO)
    async def spend(
        self,
        interaction: Interaction,
        dice: DiceCount = 1,
        roll: Lookup | None = None,
        total: int | None = None,
        character: Lookup | None = None,
        npc: Lookup | None = None,
    ) -> None:
        request = boosts.spend(dice, roll, total, character, npc)
        await answer(interaction, request, roll_reply)

    @app_commands.command(description="For GMs: award fate dice")
    @app_commands.describe(
        to="Characters or NPCs, with commas between; or everyone", dice=_HOW_MANY, reason="Why"
    )
    @suggest(to=suggestions.award_receivers, reason=suggestions.reasons)
    async def award(
        self,
        interaction: Interaction,
        to: NameList,
        dice: DiceCount = 1,
        reason: Words | None = None,
    ) -> None:
        await answer(interaction, awards.award(to, dice, reason), entries.note)

    @app_commands.command(description="See your dice and the party's, privately")
    async def pool(self, interaction: Interaction) -> None:
        await answer(interaction, sessions.pools(), board.pool_reply)

    @app_commands.command(description="Spend a die against a fumble on your roll")
    @app_commands.describe(roll=ROLL, character=CHARACTER)
    @suggest(roll=suggestions.fumbled_rolls, character=suggestions.acting_characters)
    async def counter(
        self, interaction: Interaction, roll: Lookup | None = None, character: Lookup | None = None
    ) -> None:
        await answer(interaction, fumbles.answer("countered", roll, character), roll_reply)

    @app_commands.command(name="pass", description="Let a fumble stand; a GM can pass for anyone")
    @app_commands.describe(roll=ROLL, character=CHARACTER)
    @suggest(roll=suggestions.fumbled_rolls, character=suggestions.acting_characters)
    async def let_stand(
        self, interaction: Interaction, roll: Lookup | None = None, character: Lookup | None = None
    ) -> None:
        await answer(interaction, fumbles.answer("passed", roll, character), roll_reply)

    @app_commands.command(description="Add your dice to the roll of an ally who has none left")
    @app_commands.describe(
        to="Who to help", dice=_HOW_MANY, roll=ROLL, total=TOTAL, character=CHARACTER, npc=NPC
    )
    @suggest(to=suggestions.at_the_table, roll=suggestions.open_rolls, **_WHO)
    async def help(
        self,
        interaction: Interaction,
        to: Lookup,
        dice: DiceCount = 1,
        roll: Lookup | None = None,
        total: int | None = None,
        character: Lookup | None = None,
        npc: Lookup | None = None,
    ) -> None:
        request = boosts.help_out(to, dice, roll, total, character, npc)
        await answer(interaction, request, roll_reply)

    @app_commands.command(description="Raise your AC in a battle")
    @app_commands.describe(character=CHARACTER, npc=NPC)
    @suggest(**_WHO)
    async def ac(
        self, interaction: Interaction, character: Lookup | None = None, npc: Lookup | None = None
    ) -> None:
        await answer(interaction, armor.raise_ac(character, npc), battles.ac_reply)

    @app_commands.command(description="Roll fate dice for hit points")
    @app_commands.describe(
        to="Who is healed; by default, the healer",
        dice=_HOW_MANY,
        full_round="In a battle: give up your round to heal yourself",
        character=CHARACTER,
        npc=NPC,
    )
    @suggest(to=suggestions.at_the_table, **_WHO)
    async def heal(
        self,
        interaction: Interaction,
        to: Lookup | None = None,
        dice: DiceCount = 1,
        full_round: bool = False,
        character: Lookup | None = None,
        npc: Lookup | None = None,
    ) -> None:
        await answer(interaction, healing.heal(to, dice, full_round, character, npc), entries.note)

    @app_commands.command(description="Ask for a die because your alignment cost you something")
    @app_commands.describe(
        trigger="Which side of your alignment", note="What happened", character=CHARACTER
    )
    @suggest(trigger=suggestions.triggers, character=suggestions.acting_characters)
    async def claim(
        self,
        interaction: Interaction,
        trigger: Lookup,
        note: Words | None = None,
        character: Lookup | None = None,
    ) -> None:
        await answer(interaction, awards.claim(trigger, note, character), entries.claim_reply)


@app_commands.context_menu(name="Award fate die")
async def _award_member(interaction: Interaction, member: discord.User) -> None:
    await answer(interaction, awards.award_member(str(member.id)), prompts.award_reply)


@app_commands.context_menu(name="Award fate die")
async def _award_post(interaction: Interaction, message: discord.Message) -> None:
    if await refused_as_forward(interaction, message):
        return
    draw = partial(prompts.award_reply, message_id=message.id)
    if message.webhook_id or message.author.bot:
        # A proxy posts under the character's name, and does not say whose it is.
        await answer(interaction, awards.candidates(message.author.name), draw)
    else:
        await answer(interaction, awards.award_member(str(message.author.id), message.id), draw)


@on_press("spend")
async def _spend(interaction: Interaction, press: Press) -> None:
    await answer(interaction, during(press.number(), boosts.spend(from_board=True)), roll_reply)


@on_press("fumble_latest")
async def _fumble(interaction: Interaction, press: Press) -> None:
    await answer(interaction, during(press.number(), fumbles.fumble(from_board=True)), roll_reply)


@on_press("heal")
async def _heal(interaction: Interaction, press: Press) -> None:
    await answer(interaction, during(press.number(), healing.heal_from_board()), prompts.heal_reply)


@on_press("npc_heal")
async def _heal_npc(interaction: Interaction, press: Press) -> None:
    request = healing.heal_from_board(press.fields["npc"])
    await answer(interaction, during(press.number(), request), prompts.heal_reply)


@on_press("award")
async def _ask_whom(interaction: Interaction, press: Press) -> None:
    await answer(interaction, during(press.number(), awards.candidates()), prompts.award_reply)


@on_press("award_to")
async def _award_chosen(interaction: Interaction, press: Press) -> None:
    await answer(
        interaction, during(press.number(), awards.award_chosen(press.picked)), entries.note
    )


@on_press("award_for")
async def _award_for_post(interaction: Interaction, press: Press) -> None:
    request = awards.award_chosen(press.picked, press.number(1))
    await answer(interaction, during(press.number(), request), entries.note)


@on_press("approve")
async def _approve(interaction: Interaction, press: Press) -> None:
    await answer(interaction, awards.decide(press.number(), approve=True), entries.claim_reply)


@on_press("deny")
async def _deny(interaction: Interaction, press: Press) -> None:
    await answer(interaction, awards.decide(press.number(), approve=False), entries.claim_reply)
