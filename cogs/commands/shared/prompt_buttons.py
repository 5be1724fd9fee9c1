"""The buttons that any command's reply can have: a question's answers, and a refused form's."""

from bot.model.messages import say
from bot.play.engine.referee import nothing
from cogs.answering.desk import answer, desk_of, refuse
from cogs.cards import forms
from cogs.cards.table.tables import cancelled
from cogs.messaging.presses import Press, on_press
from cogs.messaging.reply import Interaction


@on_press("answer")
async def _answer(interaction: Interaction, press: Press) -> None:
    index = int(press.picked[0]) if press.picked else press.number(1)
    await desk_of(interaction).resume(interaction, press.number(), index)


@on_press("unask")
async def _cancel(interaction: Interaction, press: Press) -> None:
    desk_of(interaction).questions.drop(press.number())
    await answer(interaction, nothing(), cancelled)


@on_press("refill")
async def _refill(interaction: Interaction, press: Press) -> None:
    if interaction.message is None or not (kept := interaction.message.embeds):
        await refuse(interaction, say("What you typed is no longer on that message. Start afresh."))
        return
    await answer(interaction, nothing(), lambda turn, _: forms.refilled(press.args, kept[0]))
