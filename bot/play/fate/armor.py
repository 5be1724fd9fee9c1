"""A fate die spent on Armor Class (F9)."""

from typing import NamedTuple

from bot.game import order
from bot.model.errors import Refusal
from bot.model.ledger import Entry, Facts
from bot.model.records import Battle
from bot.play.combat.battles import battle_of, in_combat, running_battle
from bot.play.engine.referee import action
from bot.play.engine.turn import Turn
from bot.play.finding import actors
from bot.rules import combat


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
    if actor.is_gm:
        if pressed:
            return WhichNpc(pressed, _likely_npcs(turn, pressed))
        raise Refusal("AC is raised for one NPC at a time. Use /fate ac and name the NPC.")
    if pressed and not (character or npc):
        fighting = {each.who.key for each in turn.combatants(pressed)}
        actor = next((each for each in actors.own_actors(turn) if each.key in fighting), actor)
    combatant = in_combat(turn, actor, pressed)
    if combatant is None or (pressed and combatant.battle != pressed.id):
        raise Refusal(
            "{name} is not in {battle}, and AC is raised only in one. A GM can use /battle start "
            "or /battle add.",
            name=actor.name,
            battle="this battle" if pressed else "a battle",
        )
    battle = battle_of(turn, combatant)
    if not combat.may_raise_ac(combatant, battle):
        raise Refusal(
            "{name} has raised their AC in round {round} already. It is once per round, so wait "
            "for the next.",
            name=actor.name,
            round=battle.round,
        )
    if not combat.could_raise_ac(combatant.ac_bonus, actor.die, stacks=turn.rules.ac_stacks):
        raise Refusal(
            "{name}'s luck bonus is +{ac_bonus} already, which a d{die} cannot beat, so nothing "
            "was spent.",
            name=actor.name,
            ac_bonus=combatant.ac_bonus,
            die=actor.die,
        )
    (face,) = turn.spend(actor)
    bonus = combat.raised_ac(combatant.ac_bonus, face, stacks=turn.rules.ac_stacks)
    turn.change(combatant, ac_bonus=bonus, ac_round=battle.round)
    facts = Facts(bonus_stood=bonus == combatant.ac_bonus)
    return turn.record("ac", actor.party, die=actor.die, faces=(face,), total=bonus, facts=facts)


def _likely_npcs(turn: Turn, battle: Battle) -> list[str]:
    fighters = order.fighters(turn, battle, with_hidden=True)
    fighting = [f.actor.name for f in fighters if not (f.actor.character or f.is_down)]
    return list(dict.fromkeys((*fighting, *(npc.name for npc in turn.npcs()))))
