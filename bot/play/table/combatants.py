"""Who is in which battle (F13). Rolling, as well as /battle, can put someone in one."""

from bot.model import keys, limits
from bot.model.actor import Actor
from bot.model.errors import Refusal
from bot.model.records import Battle, Combatant, Roll
from bot.play.engine.turn import Turn
from bot.rules import combat


def combatant_here(turn: Turn, actor: Actor, battle: Battle | None = None) -> Combatant | None:
    """Where a battle runs, a label means that battle's own: another may have a "Goblin" too."""
    battle = battle or turn.battle_in(turn.caller.channel)
    if battle and actor.pool == keys.GM:
        return turn.state.find(Combatant, keys.combatant(battle.id, actor.key))
    return turn.combatant(actor.key)


def enlist(turn: Turn, battle: Battle, actor: Actor) -> Combatant:
    id = keys.combatant(battle.id, actor.key)
    here, anywhere = turn.state.find(Combatant, id), turn.combatant(actor.key)
    if not combat.may_enlist(actor, in_this_battle=bool(here), in_any_battle=bool(anywhere)):
        raise Refusal(f"{actor.name} is in a battle already. Use /battle remove there first.")
    if turn.state.count(Combatant) >= limits.COMBATANTS_PER_TABLE:
        raise Refusal("This table has too many combatants. Remove some with /battle remove.")
    turn.relies_on(battle)
    return turn.put(Combatant(id, battle.id, actor.party))


def join_by_rolling(turn: Turn, roll: Roll) -> None:
    """A secret roll must leave no sign."""
    if not (combat.enlists_its_roller(roll) and turn.rules.fate):
        return
    battle, actor = turn.battle_in(roll.channel), turn.actor(roll.owner)
    if battle is None or actor is None or (roll.secret and not actor.hidden):
        return
    has_room = turn.state.count(Combatant) < limits.COMBATANTS_PER_TABLE
    if has_room and combatant_here(turn, actor, battle) is None:
        enlist(turn, battle, actor)
