"""Fate dice spent on healing (F12)."""

from typing import assert_never

from bot.game.health import vitals_of
from bot.model.creature import Creature
from bot.model.errors import Answer, Refusal
from bot.model.ledger import Entry, Facts
from bot.model.messages import say
from bot.model.records import Blow, Combatant
from bot.play.combat.battles import battle_of, in_combat
from bot.play.engine import aftermath
from bot.play.engine.referee import action
from bot.play.engine.turn import Turn
from bot.play.fate import waste
from bot.play.finding import actors
from bot.play.finding.combatants import health_for
from bot.rules import combat, gm


@action
async def heal(
    turn: Turn,
    to: str | None = None,
    dice: int = 1,
    full_round: bool = False,
    character: str | None = None,
    npc: str | None = None,
) -> Entry:
    turn.require_fate_session()
    healer = actors.acting(turn, character, npc)
    patient = actors.anyone(turn, to) if to else healer
    if healer.is_gm:
        if not gm.stands_in_for(patient):
            raise Refusal("The GM's dice heal NPCs. Use /fate heal again, and name who heals.")
        healer = patient
    return _heal(turn, healer, patient, dice, full_round)


def _heal(turn: Turn, healer: Creature, patient: Creature, dice: int, full_round: bool) -> Entry:
    if not gm.may_aid(healer, patient):
        raise Refusal(
            "The GM's dice can never aid {name}, who has dice of their own.", name=patient.name
        )

    if patient.key != healer.key:
        _check_out_of_battle(turn, healer, patient)
    elif combatant := in_combat(turn, healer):
        _take_full_round(turn, healer, combatant, full_round)
    health = health_for(turn, patient)
    if health and not health.lost and turn.dice(healer.pool) >= dice:
        waste.confirm_healing(turn, [patient.party])
    faces = turn.spend(healer, dice)
    if health:
        aftermath.strike(turn, health, Blow(-combat.hit_points_healed(faces)))
    return turn.record(
        "heal",
        *dict.fromkeys((healer.party, patient.party)),
        die=healer.die,
        faces=faces,
        total=combat.hit_points_healed(faces),
        facts=Facts(full_round=full_round and turn.combatant(healer.key) is not None),
    )


@action
async def heal_from_board(turn: Turn, npc: str | None = None) -> Entry | None:
    """One die, asking what a button cannot say. None if a GM has yet to name the NPC."""
    turn.require_fate_session()
    if turn.by_gm and not npc:
        return None
    healer = _who_pays(turn, npc)
    turn.require_die(healer)
    patient, full_round = None, False
    combatant = in_combat(turn, healer) if turn.dice(healer.pool) else None
    if combatant:
        battle = battle_of(turn, combatant)
        if combat.why_no_healing_in_battle(combatant, battle, full_round=True) is None:
            prompt = say("In a battle, healing takes {name}'s whole round.", name=healer.name)
            full_round = bool(turn.ask("full_round", prompt, [Answer("Heal", "yes")]))
    elif healer.character and turn.dice(healer.pool):
        patient = _whom(turn, healer)
    return _heal(turn, healer, patient or healer, 1, full_round)


def _who_pays(turn: Turn, npc: str | None) -> Creature:
    able = {x.key: x for x in actors.own_actors(turn) if not npc and turn.dice(x.pool)}
    if len(able) > 1:
        offered = [Answer(each.name, key) for key, each in able.items()]
        return able[turn.ask("healer", say("Who spends the die?"), offered)]
    return next(iter(able.values()), None) or actors.acting(turn, None, npc)


def _whom(turn: Turn, healer: Creature) -> Creature:
    """The healer, unless the bot knows of someone else's wounds."""
    others = (x for x in turn.party() if x.key != healer.key and not turn.combatant(x.key))
    hurt = [x for x in others if (state := vitals_of(turn, x)) and state.hp < state.maximum]
    if not hurt:
        return healer
    by_key = {each.key: each for each in (healer, *hurt)}
    offered = [Answer(each.name, key) for key, each in by_key.items()]
    return by_key[turn.ask("patient", say("Whom does the die heal?"), offered)]


def _check_out_of_battle(turn: Turn, healer: Creature, patient: Creature) -> None:
    healer_fights = in_combat(turn, healer) is not None
    # Asking can enlist an NPC, or refuse to, and the healer is to be named first.
    patient_fights = not healer_fights and in_combat(turn, patient) is not None
    if not combat.may_heal_another(healer_fights=healer_fights, patient_fights=patient_fights):
        raise Refusal(
            "{name} is in a battle, where one can heal only oneself. Wait until it ends.",
            name=(healer if healer_fights else patient).name,
        )


def _take_full_round(turn: Turn, actor: Creature, combatant: Combatant, agreed: bool) -> None:
    battle = battle_of(turn, combatant)
    match combat.why_no_healing_in_battle(combatant, battle, full_round=agreed):
        case None:
            turn.change(combatant, heal_round=battle.round)
        case "healed_this_round":
            raise Refusal(
                "{name} has healed in round {round} already. It is once per round, so wait for the "
                "next.",
                name=actor.name,
                round=battle.round,
            )
        case "needs_full_round":
            raise Refusal(
                "{name} is in a battle, where healing is a full-round action. To give up the "
                "round, use /fate heal again and set “full_round” to True.",
                name=actor.name,
            )
        case unknown:
            assert_never(unknown)
