"""The controls of `/pending`: its menu of cards, and Nudge."""

from bot.model.records import Roll
from bot.play.engine.caller import Caller
from bot.play.engine.referee import Referee
from bot.play.engine.turn import Turn
from bot.play.waiting import lists, nudges
from bot.play.waiting.lists import Recalled
from bot.play.waiting.nudges import Reminder
from cogs.answering.desk import answer, desk_of
from cogs.cards.waiting import pings
from cogs.cards.waiting.pending import RECALLED, recalled_reply
from cogs.messaging.presses import Press, on_press
from cogs.messaging.reply import Interaction, Reply


@on_press("recall")
async def _recall(interaction: Interaction, press: Press) -> None:
    table, kind, id, _ = press.picked[0].split(":")

    async def errand(referee: Referee, caller: Caller) -> tuple[Turn, Recalled]:
        request = lists.recall(RECALLED.get(kind, Roll), int(id))
        return await referee.run(caller._replace(table_id=int(table)), request)

    await answer(interaction, errand, recalled_reply)


@on_press("nudge")
async def _nudge_all(interaction: Interaction, press: Press) -> None:
    await _nudge(interaction, None, None)


@on_press("nudge_one")
async def _nudge_one(interaction: Interaction, press: Press) -> None:
    table, key = press.picked[0].split(":", 1)
    await _nudge(interaction, int(table), key)


async def _nudge(interaction: Interaction, table_id: int | None, key: str | None) -> None:
    """Each ping goes where its wait is, as the player may not be able to see this channel."""
    messages = desk_of(interaction).cards.messages

    async def errand(referee: Referee, caller: Caller) -> tuple[Turn, Reply]:
        caller = caller._replace(table_id=table_id or caller.table_id)
        turn, reminders = await referee.run(caller, nudges.nudge(key))
        by_channel: dict[int, list[Reminder]] = {}
        for each in reminders:
            by_channel.setdefault(each.waiting.channel or caller.channel, []).append(each)
        here, sent, failed = by_channel.pop(caller.channel, []), list[Reminder](), list[Reminder]()
        for channel, theirs in by_channel.items():
            was_posted = await messages.post(channel, pings.nudge(turn, theirs))
            (sent if was_posted else failed).extend(theirs)
        if failed:
            await referee.run(caller, nudges.take_back([each.mark for each in failed]))
        return turn, pings.nudged(turn, here, sent, failed)

    await answer(interaction, errand, lambda _, reply: reply)
