"""Act, and the controls on the panel that it and `/sheet` open."""

from functools import partial
from typing import TypeVar, cast

from bot.model.records import Battle
from bot.play.engine.turn import Turn
from bot.play.panel import sheet_panel, whose_panel
from bot.play.panel.sheet_panel import Aiming, Manner, Picked
from bot.play.rolls.rolling import Rolled
from bot.play.roster.sheets import Shown
from cogs.answering.desk import Draw, answer
from cogs.cards.combat.battles import turn_reply
from cogs.cards.rolls.roll_replies import roll_reply
from cogs.cards.rolls.story import story_reply
from cogs.cards.roster.panel import NO_TARGET, PanelView, aiming_panel, panel, rest_of_turn
from cogs.messaging.presses import Press, on_press
from cogs.messaging.reply import Interaction, Reply

T = TypeVar("T")


@on_press("act")
async def _act(interaction: Interaction, press: Press) -> None:
    await answer(interaction, whose_panel.act(press.number()), panel)


@on_press("act_for")
async def _act_for_another(interaction: Interaction, press: Press) -> None:
    await answer(interaction, whose_panel.act(press.number(), or_another=True), panel)


@on_press("sheet_view")
async def _view(interaction: Interaction, press: Press) -> None:
    def draw(turn: Turn, shown: Shown) -> Reply:
        return _in_place(panel(turn, shown, PanelView(_manner(press), press.number(3))))

    await answer(interaction, whose_panel.again(*_whose(press)), draw)


@on_press("sheet_roll")
async def _roll(interaction: Interaction, press: Press) -> None:
    picked = (
        Picked(*_whose(press), press.picked[0], _manner(press)) if press.picked else _picked(press)
    )
    await answer(interaction, sheet_panel.roll(picked), partial(_rolled, press))


@on_press("sheet_aim")
async def _aim(interaction: Interaction, press: Press) -> None:
    on = press.picked or [each for each in press.args[6:] if each != NO_TARGET]
    request = sheet_panel.roll(_picked(press), on, asked_in=press.number(5))
    await answer(interaction, request, partial(_rolled, press))


@on_press("sheet_story")
async def _story(interaction: Interaction, press: Press) -> None:
    request = sheet_panel.story_roll(press.number(1), press.number(2))
    await answer(interaction, request, partial(_beside_panel, story_reply, press))


@on_press("sheet_spend")
async def _spend(interaction: Interaction, press: Press) -> None:
    request = sheet_panel.spend(*_whose(press))
    await answer(interaction, request, partial(_beside_panel, roll_reply, press))


@on_press("sheet_end")
async def _end_turn(interaction: Interaction, press: Press) -> None:
    def draw(turn: Turn, battle: Battle) -> Reply:
        reply = _beside_panel(turn_reply, press, turn, battle)
        # The next is often the GM's too. Its panel comes last, below the turn's card.
        if holder := whose_panel.due_now(turn, battle):
            reply.chain()[-1].then = panel(turn, whose_panel.shown(turn, holder))
        return reply

    request = sheet_panel.end_turn(*_whose(press), press.number(2), press.number(3))
    await answer(interaction, request, draw)


def _whose(press: Press) -> tuple[bool, int]:
    return bool(press.number()), press.number(1)


def _manner(press: Press) -> Manner:
    """A menu's id ends in its number, which may be all that follows whose it is."""
    return cast(Manner, press.args[2] if press.args[3:] else "")


def _picked(press: Press) -> Picked:
    return Picked(*_whose(press), press.args[4], _manner(press), press.number(3))


def _rolled(press: Press, turn: Turn, result: Rolled | Aiming) -> Reply:
    if isinstance(result, Aiming):
        return aiming_panel(turn, result)
    reply = _beside_panel(roll_reply, press, turn, result)
    holder = whose_panel.holder_of(turn, *_whose(press))
    reply.chain()[-1].then = rest_of_turn(turn, whose_panel.shown(turn, holder))
    return reply


def _in_place(reply: Reply) -> Reply:
    reply.replaces = True
    return reply


def _beside_panel(draw: Draw[T], press: Press, turn: Turn, result: T) -> Reply:
    """The panel shows what is left, unless a question has come between it and the action."""
    reply = draw(turn, result)
    reply.replaces = False
    if turn.caller.answers:
        return reply
    holder = whose_panel.holder_of(turn, *_whose(press))
    first = _in_place(panel(turn, whose_panel.shown(turn, holder)))
    first.then = reply
    return first
