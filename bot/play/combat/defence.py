"""Fate dice spent on staying alive: Armor Class (F9) and healing (F12)."""

from typing import NamedTuple, assert_never

from bot.game import order
from bot.model import keys
from bot.model.actor import Actor
from bot.model.errors import Refusal
from bot.model.ledger import Entry, Facts
from bot.model.records import Battle, Combatant
from bot.play.combat.battles import running_battle
from bot.play.engine import aftermath
from bot.play.engine.referee import action
from bot.play.engine.turn import Turn
from bot.play.rolls import waste
from bot.play.table import actors
from bot.play.table.combatants import combatant_here, enlist, health_for
from bot.rules import combat, gm


class WhichNpc(NamedTuple):
    """A GM pressed a battle's button, and has yet to say for whom."""

    battle: Battle
    npcs: list[str]


@action
async def raise_ac(
    turn: Turn, character: str | None = None, npc: str | None = None, battle_id: int | None = None
) -> Entry | WhichNpc:
    turn.require_fate()
    pressed = running_battle(turn, battle_id) if battle_id is not None else None
    turn.require_home()
    turn.require_session()
    actor = actors.acting(turn, character, npc)
    if actor.key == keys.GM:
        if pressed:
            return WhichNpc(pressed, _likely_npcs(turn, pressed))
        raise Refusal("AC is raised for one NPC at a time. Use /fate ac and name the NPC.")
    if pressed and not (character or npc):
        fighting = {each.who.key for each in turn.combatants(pressed)}
        actor = next((each for each in actors.own_actors(turn) if each.key in fighting), actor)
    combatant = _in_combat(turn, actor, pressed)
    if combatant is None or (pressed and combatant.battle != pressed.id):
        raise Refusal(
            f"{actor.name} is not in {'this' if pressed else 'a'} battle, and AC is raised only "
            "in one. A GM can use /battle start or /battle add."
        )
    battle = _battle_of(turn, combatant)
    if not combat.may_raise_ac(combatant, battle):
        raise Refusal(
            f"{actor.name} has raised their AC in round {battle.round} already. It is once per "
            "round, so wait for the next."
        )
    if not combat.could_raise_ac(combatant.ac_bonus, actor.die, stacks=turn.rules.ac_stacks):
        raise Refusal(
            f"{actor.name}'s luck bonus is +{combatant.ac_bonus} already, which a d{actor.die} "
            "cannot beat, so nothing was spent."
        )
    (face,) = turn.spend(actor)
    bonus = combat.raised_ac(combatant.ac_bonus, face, stacks=turn.rules.ac_stacks)
    turn.change(combatant, ac_bonus=bonus, ac_round=battle.round)
    facts = Facts(bonus_stood=bonus == combatant.ac_bonus)
    return turn.record("ac", actor.party, die=actor.die, faces=(face,), total=bonus, facts=facts)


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
    if healer.key == keys.GM:
        if not gm.stands_in_for(patient):
            raise Refusal("The GM's dice heal NPCs. Use /fate heal again, and name who heals.")
        healer = patient
    if not gm.may_aid(healer, patient):
        raise Refusal(f"The GM's dice can never aid {patient.name}, who has dice of their own.")

    if patient.key != healer.key:
        _check_out_of_battle(turn, healer, patient)
    elif combatant := _in_combat(turn, healer):
        _take_full_round(turn, healer, combatant, full_round)
    health = health_for(turn, patient)
    if health and not health.lost and turn.dice(healer.pool) >= dice:
        waste.confirm_healing(turn, [patient.party])
    faces = turn.spend(healer, dice)
    if health:
        aftermath.strike(turn, health, -combat.hit_points_healed(faces))
    return turn.record(
        "heal",
        *dict.fromkeys((healer.party, patient.party)),
        die=healer.die,
        faces=faces,
        total=combat.hit_points_healed(faces),
        facts=Facts(full_round=full_round and turn.combatant(healer.key) is not None),
    )


def _likely_npcs(turn: Turn, battle: Battle) -> list[str]:
    fighters = order.fighters(turn, battle, with_hidden=True)
    fighting = [f.actor.name for f in fighters if not (f.actor.character or f.is_down)]
    return list(dict.fromkeys((*fighting, *(npc.name for npc in turn.npcs()))))


def _check_out_of_battle(turn: Turn, healer: Actor, patient: Actor) -> None:
    healer_fights = _in_combat(turn, healer) is not None
    # Asking can enlist an NPC, or refuse to, and the healer is to be named first.
    patient_fights = not healer_fights and _in_combat(turn, patient) is not None
    if not combat.may_heal_another(healer_fights=healer_fights, patient_fights=patient_fights):
        raise Refusal(
            f"{(healer if healer_fights else patient).name} is in a battle, where one can heal "
            "only oneself. Wait until it ends."
        )


def _take_full_round(turn: Turn, actor: Actor, combatant: Combatant, agreed: bool) -> None:
    battle = _battle_of(turn, combatant)
    match combat.why_no_healing_in_battle(combatant, battle, full_round=agreed):
        case None:
            turn.change(combatant, heal_round=battle.round)
        case "healed_this_round":
            raise Refusal(
                f"{actor.name} has healed in round {battle.round} already. It is once per "
                "round, so wait for the next."
            )
        case "needs_full_round":
            raise Refusal(
                f"{actor.name} is in a battle, where healing is a full-round action. "
                "To give up the round, use /fate heal again and set “full_round” to True."
            )
        case unknown:
            assert_never(unknown)


def _in_combat(turn: Turn, actor: Actor, battle: Battle | None = None) -> Combatant | None:
    """An NPC needs no introduction: acting where a battle runs puts it in that battle."""
    battle = battle or turn.battle_in(turn.caller.channel)
    found = combatant_here(turn, actor, battle)
    if found is None and battle and not actor.character:
        return enlist(turn, battle, actor)
    return found


def _battle_of(turn: Turn, combatant: Combatant) -> Battle:
    battle = running_battle(turn, combatant.battle)
    turn.relies_on(battle)
    return battle
