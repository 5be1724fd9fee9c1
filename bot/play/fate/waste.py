"""Asking before fate dice that are allowed, but would change nothing (F5, F12)."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.game.secrecy import is_hiding
from bot.model.creature import Creature
from bot.model.damage import DamagePart
from bot.model.errors import Answer
from bot.model.messages import Message, say
from bot.model.records import Guard, Health, Party, Roll, Step
from bot.play.engine.turn import Turn
from bot.rules import hit_points, impacts, rolls
from bot.rules.impacts import Impact
from bot.words.entries import who_is


def confirm_boost(turn: Turn, roll: Roll, actor: Creature, dice: int) -> None:
    if rolls.is_amount(roll) and turn.dice(actor.pool) >= dice:
        _confirm(turn, _why_no_boost(turn, roll, actor, dice, for_gm=turn.by_gm))


def is_plainly_wasted(turn: Turn, amount: Roll, actor: Creature, dice: int) -> bool:
    """For where nobody can be asked. All see the result, so it goes by what players may know."""
    return _why_no_boost(turn, amount, actor, dice, for_gm=False) is not None


def confirm_fumble(turn: Turn, roll: Roll, actor: Creature) -> None:
    if turn.dice(actor.pool) and _is_warded(turn, roll, -actor.die, for_gm=turn.by_gm):
        _confirm(turn, say("Defences or Adjust leave nothing of that damage to take off."))


def confirm_counter(turn: Turn, roll: Roll, fumble: Step) -> None:
    if rolls.is_amount(roll) and not rolls.could_rise(roll, sum(fumble.faces)):
        _confirm(turn, say("Another fumble keeps that roll at 0, even with this one countered."))


def confirm_healing(turn: Turn, unhurt: Sequence[Party]) -> None:
    """The table may keep their real hit points elsewhere, so it is only a question."""
    _confirm(turn, _nothing_to_heal(turn, unhurt, for_gm=turn.by_gm))


def _why_no_boost(
    turn: Turn, amount: Roll, actor: Creature, dice: int, *, for_gm: bool
) -> Message | None:
    if not rolls.could_rise(amount, dice * actor.die):
        spent = f"{dice}d{actor.die}"
        return say("That roll is so far below 0 that {dice} would leave it at 0.", dice=spent)
    if _is_warded(turn, amount, dice * actor.die, for_gm=for_gm):
        return say("Defences or Adjust would stop all that this could add.")
    if amount.kind == "healing" and amount.hurts and not impacts.is_temporary(amount):
        healed = [turn.state.find(Health, body) for body in amount.hurts]
        if len(healed) >= len(amount.on) and all(each and not each.lost for each in healed):
            return _nothing_to_heal(turn, [each.who for each in healed if each], for_gm=for_gm)
    return None


def _nothing_to_heal(turn: Turn, unhurt: Sequence[Party], *, for_gm: bool) -> Message | None:
    if not (for_gm or all(_players_see_health(turn, party) for party in unhurt)):
        return None
    who = who_is([turn.named_now(party).name for party in unhurt])
    return say("{who_is} unhurt, so there is nothing to heal.", who_is=who)


def _is_warded(turn: Turn, roll: Roll, change: int, *, for_gm: bool) -> bool:
    """Whether everyone whom this damage is on is seen to take the same, however it changes."""
    if not (roll.damage and roll.base is not None):
        return False
    lines = turn.lines_of(roll.action) if roll.action else [roll]
    landed = [x for x in impacts.in_action(lines, turn.checks_by_id) if roll in x.damage]
    guarded = [(impact, guard) for impact in landed for guard in impact.anchor.guards]
    check = turn.checks_by_id.get(roll.check or 0)
    if not guarded or len(guarded) < len(check.asked if check else roll.on or roll.hurts):
        return False
    first, *rest = roll.parts or [DamagePart("", amount=roll.base)]
    moved = replace(roll, parts=(replace(first, amount=first.amount + change), *rest))

    def is_unmoved(impact: Impact, guard: Guard) -> bool:
        then = impact._replace(damage=[moved if x == roll else x for x in impact.damage])
        is_seen = for_gm or hit_points.shows_defences(guard.who.key, turn.rules)
        were, are = ([x.taken for x in each.taken(guard).shares] for each in (impact, then))
        return is_seen and were == are

    return all(is_unmoved(*each) for each in guarded)


def _players_see_health(turn: Turn, party: Party) -> bool:
    is_shown = hit_points.health_shown(party.key, turn.rules) != "only_down"
    return is_shown and not is_hiding(turn, party.key)


def _confirm(turn: Turn, reason: Message | None) -> None:
    if reason:
        prompt = say("{reason} No die has been spent.", reason=reason)
        turn.ask("waste", prompt, [Answer("Spend anyway", "spend")])
