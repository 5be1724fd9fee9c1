"""Who is in which battle (F13). Rolling, as well as /battle, can put someone in one."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.game import health, order, places
from bot.game.effects import defences_of
from bot.model import keys, limits
from bot.model.creature import Creature
from bot.model.errors import Refusal
from bot.model.records import Battle, Combatant, Effect, Guard, Health, Party, Roll
from bot.play.engine.turn import Turn
from bot.play.finding import which_battle
from bot.rules import combat


def combatant_here(turn: Turn, actor: Creature, battle: Battle | None = None) -> Combatant | None:
    """A label may be in several battles, so without `battle` this may ask which."""
    if not (actor.is_label or actor.is_gm):
        return turn.combatant(actor.key)
    if battle := battle or turn.battle_in(turn.caller.channel):
        return turn.state.find(Combatant, keys.combatant(battle.id, actor.key))
    id = which_battle.meant(turn, actor.name, which_battle.having(turn, actor.key))
    return turn.state.find(Combatant, keys.combatant(id, actor.key)) if id else None


def enlist_all(turn: Turn, battle: Battle, actors: Iterable[Creature]) -> list[Combatant]:
    """B2: reinforcements share the roll of their kind."""
    here = turn.combatants(battle)
    # Where effects have parted a kind, they join those who are like them, if any are.
    ranked = [each for each in here if each.initiative is not None]
    placed: dict[object, Combatant] = {places.kin(turn, each.who): each for each in ranked}
    placed |= {order.shares_a_roll(turn, battle, each.who): each for each in ranked}
    joined = []
    for actor in actors:
        new = _admitted(turn, battle, actor)
        alike = placed and placed.get(order.shares_a_roll(turn, battle, actor.party))
        if kin := alike or (placed and placed.get(places.kin(turn, actor.party))):
            turn.relies_on(kin)
            new = replace(
                new,
                initiative=kin.initiative,
                modifier=kin.modifier,
                initiative_roll=kin.initiative_roll,
                due_round=kin.due_round,
            )
        joined.append(turn.put(new))
    return joined


def enlist(turn: Turn, battle: Battle, actor: Creature) -> Combatant:
    return enlist_all(turn, battle, [actor])[0]


def check_is_free(turn: Turn, actor: Creature, battle: Battle | None) -> None:
    """No `battle` is one that is about to start."""
    here = battle and turn.state.find(Combatant, keys.combatant(battle.id, actor.key))
    anywhere = turn.combatant(actor.key)
    if not combat.may_enlist(actor, in_this_battle=bool(here), in_any_battle=bool(anywhere)):
        raise Refusal(
            "{name} is in a battle already. Use /battle remove there first.", name=actor.name
        )


def _admitted(turn: Turn, battle: Battle, actor: Creature) -> Combatant:
    check_is_free(turn, actor, battle)
    if turn.state.count(Combatant) >= limits.COMBATANTS_PER_TABLE:
        raise Refusal("This table has too many combatants. Remove some with /battle remove.")
    turn.relies_on(battle)
    if actor.monster:
        turn.relies_on(actor.monster)
    return Combatant(keys.combatant(battle.id, actor.key), battle.id, actor.party)


def discharge(turn: Turn, combatant: Combatant) -> None:
    """A monster's wounds go with it."""
    turn.remove(combatant)
    if wounds := turn.state.find(Health, combatant.body or ""):
        turn.change(wounds, gone=True)


def leave_shared_roll(turn: Turn, combatant: Combatant) -> Combatant:
    """The rest of its kind keep their initiative roll, and one of them now owns it."""
    if (id := combatant.initiative_roll) is None:
        return combatant
    rest = [c for c in turn.state.all(Combatant) if c.initiative_roll == id and c != combatant]
    if not rest:
        return combatant
    roll = turn.state.find(Roll, id)
    if roll and roll.live and not roll.called and roll.owner.key == combatant.who.key:
        turn.change(roll, owner=rest[0].who)
    return turn.change(combatant, initiative_roll=None)


def health_for(turn: Turn, actor: Creature, battle: Battle | None = None) -> Health | None:
    """Made if need be. None for anyone whose hit points the bot does not keep."""
    if not actor.has_hit_points:
        return None
    combatant = combatant_here(turn, actor, battle) if actor.is_label else None
    if combatant:
        turn.relies_on(combatant)
        if combatant.body is None:
            combatant = turn.change(combatant, body=keys.foe(turn.next_serial()))
    if (body := health.body_of(actor, combatant)) is None:
        return None
    return turn.state.find(Health, body) or turn.put(Health(body, actor.party))


def bodies_of(turn: Turn, parties: Iterable[Party]) -> tuple[str, ...]:
    found = (health_for(turn, actor) for actor in filter(None, map(turn.creature, parties)))
    return tuple(dict.fromkeys(each.id for each in found if each))


def guards_of(turn: Turn, parties: Iterable[Party]) -> tuple[Guard, ...]:
    """For those who have defences, whether or not the bot keeps their hit points."""
    found = (guard_for(turn, actor) for actor in filter(None, map(turn.creature, parties)))
    return tuple(filter(None, found))


def guard_for(turn: Turn, actor: Creature, battle: Battle | None = None) -> Guard | None:
    combatant = combatant_here(turn, actor, battle) if turn.state.count(Effect) else None
    if not (defences := defences_of(turn, actor, combatant)):
        return None
    wounds = health_for(turn, actor, battle)
    return Guard(actor.party, wounds.id if wounds else None, defences)


def join_by_rolling(turn: Turn, roll: Roll) -> None:
    """A secret roll must leave no sign."""
    if not (combat.enlists_its_roller(roll) and turn.has_battles):
        return
    battle, actor = turn.battle_in(roll.channel), turn.creature(roll.owner)
    if battle is None or actor is None or (roll.secret and not actor.hidden):
        return
    has_room = turn.state.count(Combatant) < limits.COMBATANTS_PER_TABLE
    if has_room and combatant_here(turn, actor, battle) is None:
        enlist(turn, battle, actor)
