"""Putting an effect on creatures, however it is asked for (E1, E3, E4)."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.game import concentration, durations
from bot.game.effects import defences_of, held_by
from bot.model import limits
from bot.model.creature import Creature
from bot.model.effects import Gives
from bot.model.errors import Refusal
from bot.model.records import Battle, Combatant, Effect, Party
from bot.model.spelling import spell_name
from bot.play.engine.turn import Turn
from bot.play.finding.combatants import combatant_here
from bot.readers.effects import Duration
from bot.rules import effects, hit_points
from bot.words.entries import who_is


class Holder(NamedTuple):
    creature: Creature
    combatant: Combatant | None
    # Less any condition to which they are immune.
    gives: Gives


class Gift(NamedTuple):
    """An effect that is ready to be given, so that nothing about it can be refused after a die."""

    name: str
    maker: Party
    holders: Sequence[Holder]
    immune: Sequence[Creature]
    duration: Duration | None
    needs_concentration: bool


def prepared(
    turn: Turn,
    name: str,
    gives: Gives,
    duration: Duration | None,
    maker: Party,
    on: Sequence[Creature],
) -> Gift:
    holders, immune = [], []
    for creature in dict.fromkeys(on):
        combatant = combatant_here(turn, creature)
        left = effects.left_by_immunity(gives, defences_of(turn, creature, combatant))
        own = replace(gives, conditions=left)
        if own != gives and replace(own, concentration=False) == Gives():
            immune.append(creature)
        else:
            _check_room(turn, name, creature, combatant)
            holders.append(Holder(creature, combatant, own))
    if len(_in_force(turn)) + len(holders) > limits.EFFECTS_PER_TABLE:
        raise Refusal(
            "A table holds {most:,} effects. Use /effect end first.", most=limits.EFFECTS_PER_TABLE
        )
    return Gift(name, maker, holders, immune, duration, gives.concentration)


def all_immune(turn: Turn, immune: Sequence[Creature]) -> Refusal:
    who = who_is([each.name for each in immune])
    if turn.by_gm or is_immunity_known(turn, immune):
        return Refusal("{who_is} immune to that, so nothing was changed.", who_is=who)
    return Refusal("{who_is} not affected, so nothing was changed.", who_is=who)


def is_immunity_known(turn: Turn, immune: Sequence[Creature]) -> bool:
    """H5: players see what a defence did, and why only as `foe_stats` allows."""
    return all(hit_points.shows_defences(each.key, turn.rules) for each in immune)


def rolled_rounds(turn: Turn, gift: Gift) -> int | None:
    return gift.duration.rounds.roll(turn.roller).total if gift.duration else None


def give(
    turn: Turn, gift: Gift, rounds: int | None, *, secret: bool, **follows: Any
) -> list[Effect]:
    """`follows` are the fields that tie it to a result. Without them it is in force at once."""
    if gift.needs_concentration:
        _concentrate_anew(turn, gift)
    made = []
    for creature, combatant, gives in gift.holders:
        battle = turn.state.find(Battle, combatant.battle) if combatant else None
        if battle and combatant:
            turn.relies_on(battle)
            turn.relies_on(combatant)
        effect = Effect(
            turn.next_serial(),
            gift.name,
            creature.party,
            gives,
            gift.maker,
            turn.caller.member,
            turn.next_entry,
            after_roll=turn.table.last_roll,
            battle=battle.id if battle else None,
            rounds=rounds,
            to_turns_end=gift.duration is not None and gift.duration.to_turns_end,
            since=durations.moment_for(turn, battle, gift.maker) if battle else None,
            secret=secret,
            holds=not follows,
        )
        made.append(turn.put(replace(effect, **follows)))
    _retire_surplus(turn)
    return made


def end_namesakes(turn: Turn, gift: Gift, *, or_if: Callable[[Effect], bool] | None = None) -> None:
    """Giving it again renews or corrects it. Another's spell of that name runs beside it."""
    for creature, combatant, _ in gift.holders:
        for each in held_by(turn, creature.key, combatant):
            is_own = each.maker.key == gift.maker.key
            if is_called(each, gift.name) and (is_own or (or_if and or_if(each))):
                turn.change(each, ended=True)


def is_called(effect: Effect, name: str) -> bool:
    return spell_name(effect.name).whole == spell_name(name).whole


def _concentrate_anew(turn: Turn, gift: Gift) -> None:
    """The GM stands for any number of casters."""
    maker = turn.creature(gift.maker)
    if maker is None or maker.is_gm:
        return
    here = turn.battle_in(turn.caller.channel)
    for each in concentration.held_up(turn):
        is_theirs = each.maker.key == maker.key
        is_theirs &= not (maker.is_label and here and each.battle not in (None, here.id))
        if is_theirs and not (each.entry == turn.next_entry and each.name == gift.name):
            turn.change(each, ended=True)


def _check_room(turn: Turn, name: str, creature: Creature, combatant: Combatant | None) -> None:
    others = [each for each in held_by(turn, creature.key, combatant) if not is_called(each, name)]
    if len(others) >= limits.EFFECTS_ON_A_CREATURE:
        raise Refusal(
            "{name} has {most} effects, which is the most. Use /effect end first.",
            name=creature.name,
            most=limits.EFFECTS_ON_A_CREATURE,
        )


def _in_force(turn: Turn) -> list[Effect]:
    return [each for each in turn.state.all(Effect) if each.is_in_force]


def _retire_surplus(turn: Turn) -> None:
    """Those that no result gives just now are kept in case one does, the latest longest."""
    if turn.state.count(Effect) > limits.EFFECTS_PER_TABLE:
        idle = [x for x in turn.state.all(Effect) if x.live and not x.is_in_force]
        for each in sorted(idle, key=lambda each: -each.id)[limits.EFFECTS_PER_TABLE :]:
            turn.change(each, ended=True)
