"""`/check`, and the buttons on its card."""

from discord import app_commands

from bot.play.bestiary import naming
from bot.play.checks import called_checks
from bot.play.engine.turn import Turn
from bot.play.queries import creature_suggestions, roll_suggestions
from bot.play.rolls.called_saves import CheckEvent
from bot.play.rolls.open_rolls import RollEvent
from cogs.answering.desk import answer
from cogs.cards import forms
from cogs.cards.combat.battles import battle_card
from cogs.cards.rolls.checks import check_reply
from cogs.cards.rolls.roll_replies import check_closed_reply, line_reply
from cogs.cards.rolls.story import story_reply
from cogs.commands.shared.base import Cog
from cogs.commands.shared.options import NameList, NewName, Words, suggest
from cogs.messaging.presses import Press, on_press
from cogs.messaging.reply import Interaction, Reply


class Checks(Cog):
    @app_commands.command(description="For GMs: call for a check or a save, all on one card")
    @app_commands.describe(
        what="Such as Stealth or Reflex",
        dc="The number to meet",
        who="Names parted by commas; by default, everyone seated",
        secret="Hide the DC and the verdicts until you close the check",
        damage="Rolled once: a failed save takes all, and a made one half unless it negates",
    )
    @suggest(what=roll_suggestions.check_names, who=creature_suggestions.one_or_all)
    async def check(
        self,
        interaction: Interaction,
        what: NewName,
        dc: int | None = None,
        who: NameList | None = None,
        secret: bool = False,
        damage: Words | None = None,
    ) -> None:
        request = called_checks.call(what, dc, who, secret, damage)
        await answer(interaction, naming.first(request, who), _called)


@on_press("check_roll")
async def _roll(interaction: Interaction, press: Press) -> None:
    await answer(interaction, called_checks.answer(press.number()), _rolled_or_asked)


@on_press("check_modifier")
async def _roll_with_modifier(interaction: Interaction, press: Press) -> None:
    request = called_checks.answer_with_modifier(
        press.number(), press.number(1), press.fields.get("dice") or press.fields["modifier"]
    )
    await answer(interaction, request, line_reply)


@on_press("check_story")
async def _story(interaction: Interaction, press: Press) -> None:
    await answer(interaction, called_checks.answer_with_story(press.number()), story_reply)


@on_press("check_narrate")
async def _narrate(interaction: Interaction, press: Press) -> None:
    request = called_checks.to_narrate(press.number())
    await answer(interaction, request, lambda turn, roll: forms.narration(turn.state.id, roll))


@on_press("check_close")
async def _close(interaction: Interaction, press: Press) -> None:
    await answer(interaction, called_checks.close(press.number()), check_closed_reply)


def _called(turn: Turn, event: CheckEvent) -> Reply:
    reply = check_reply(turn, event)
    if event.battle:
        reply.chain()[-1].then = battle_card(turn, event.battle)
    return reply


def _rolled_or_asked(turn: Turn, result: RollEvent | called_checks.NeedsModifier) -> Reply:
    if isinstance(result, RollEvent):
        return line_reply(turn, result)
    return forms.modifier(turn.state.id, result, turn.rules.system)
