"""Fate dice spent on staying alive: Armor Class (F9) and healing (F12)."""

from typing import NamedTuple

from bot.play import actors
from bot.play.battles import combatant_here, enlist, running_battle
from bot.play.referee import action
from bot.play.turn import Turn
from bot.rules import fate, keys
from bot.rules.errors import Refusal
from bot.rules.game import Actor
from bot.rules.ledger import Entry
from bot.rules.records import Battle, Combatant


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
        raise Refusal("AC is raised for one NPC at a time (G3). Name it with the npc option.")
    if pressed and not (character or npc):
        fighting = {each.who.key for each in turn.combatants(pressed)}
        actor = next((each for each in actors.own_actors(turn) if each.key in fighting), actor)
    combatant = _in_combat(turn, actor, pressed)
    if combatant is None or (pressed and combatant.battle != pressed.id):
        raise Refusal(
            f"{actor.name} is not in {'this' if pressed else 'a'} battle, and AC is raised only "
            "in one (F9). A GM can use /battle start or /battle add."
        )
    battle = _battle_of(turn, combatant)
    if combatant.ac_round == battle.round:
        raise Refusal(
            f"{actor.name} has raised their AC in round {battle.round} already. It is once per "
            "round (F9), so wait for the next."
        )
    (face,) = turn.spend(actor)
    bonus = fate.raised_ac(combatant.ac_bonus, face, stacks=turn.rules.ac_stacks)
    turn.change(combatant, ac_bonus=bonus, ac_round=battle.round)
    stands = "the earlier bonus stands" if bonus == combatant.ac_bonus else ""
    return turn.record("ac", actor.party, die=actor.die, faces=(face,), total=bonus, detail=stands)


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
        if patient.key == keys.GM or patient.character:
            raise Refusal(
                "The GM's dice heal NPCs (G3). Say who heals with the npc or character option."
            )
        healer = patient
    if healer.pool == keys.GM and keys.kind(patient.key) == "npc":
        raise Refusal(f"The GM's dice can never aid {patient.name}, who has a pool (G5).")

    if patient.key != healer.key:
        for actor in (healer, patient):
            if _in_combat(turn, actor):
                raise Refusal(
                    f"{actor.name} is in a battle, where one can heal only oneself (F12). "
                    "Wait until it ends."
                )
    elif combatant := _in_combat(turn, healer):
        _take_full_round(turn, healer, combatant, full_round)
    faces = turn.spend(healer, dice)
    return turn.record(
        "heal",
        *dict.fromkeys((healer.party, patient.party)),
        die=healer.die,
        faces=faces,
        total=sum(faces),
        detail="a full-round action" if turn.combatant(healer.key) and full_round else "",
    )


def _likely_npcs(turn: Turn, battle: Battle) -> list[str]:
    foes = (turn.actor(each.who) for each in turn.combatants(battle))
    fighting = [actor.name for actor in foes if actor and not actor.character]
    return list(dict.fromkeys((*fighting, *(npc.name for npc in turn.npcs()))))


def _take_full_round(turn: Turn, actor: Actor, combatant: Combatant, agreed: bool) -> None:
    battle = _battle_of(turn, combatant)
    if combatant.heal_round == battle.round:
        raise Refusal(
            f"{actor.name} has healed in round {battle.round} already. It is once per round "
            "(F12), so wait for the next."
        )
    if not agreed:
        raise Refusal(
            f"{actor.name} is in a battle, where healing is a full-round action (F12). "
            "To give up the round, repeat this with full_round:True."
        )
    turn.change(combatant, heal_round=battle.round)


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
