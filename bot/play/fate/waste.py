"""Asking before fate dice that are allowed, but would change nothing (F5, F12)."""

from collections.abc import Sequence

from bot.game.secrecy import is_hiding
from bot.model.creature import Creature
from bot.model.errors import Answer
from bot.model.messages import Message, say
from bot.model.records import Health, Party, Roll, Step
from bot.play.engine.turn import Turn
from bot.rules import hit_points, rolls
from bot.words.entries import who_is


def confirm_boost(turn: Turn, roll: Roll, actor: Creature, dice: int) -> None:
    if not rolls.is_amount(roll) or turn.dice(actor.pool) < dice:
        return
    if not rolls.could_rise(roll, dice * actor.die):
        spent = f"{dice}d{actor.die}"
        _confirm(
            turn, say("That roll is so far below 0 that {dice} would leave it at 0.", dice=spent)
        )
    elif roll.kind == "healing" and roll.hurts:
        healed = [turn.state.find(Health, body) for body in roll.hurts]
        if len(healed) >= len(roll.on) and all(each and not each.lost for each in healed):
            confirm_healing(turn, [each.who for each in healed if each])


def confirm_counter(turn: Turn, roll: Roll, fumble: Step) -> None:
    if rolls.is_amount(roll) and not rolls.could_rise(roll, sum(fumble.faces)):
        _confirm(turn, say("Another fumble keeps that roll at 0, even with this one countered."))


def confirm_healing(turn: Turn, unhurt: Sequence[Party]) -> None:
    """The table may keep their real hit points elsewhere, so it is only a question."""
    if all(_may_know_health(turn, party) for party in unhurt):
        who = who_is([turn.named_now(party).name for party in unhurt])
        _confirm(turn, say("{who_is} unhurt, so there is nothing to heal.", who_is=who))


def _may_know_health(turn: Turn, party: Party) -> bool:
    is_shown = hit_points.health_shown(party.key, turn.rules) != "only_down"
    return turn.by_gm or (is_shown and not is_hiding(turn, party.key))


def _confirm(turn: Turn, reason: Message) -> None:
    prompt = say("{reason} No die has been spent.", reason=reason)
    turn.ask("waste", prompt, [Answer("Spend anyway", "spend")])
