"""Battles: who fights, and which round it is (F13)."""

from bot.game import order
from bot.model import keys
from bot.model.creature import Creature
from bot.model.errors import Refusal
from bot.model.ledger import Entry
from bot.model.records import Battle, Combatant, Party
from bot.play.bestiary import naming
from bot.play.combat import new_battle, recruits, rounds
from bot.play.engine.referee import action
from bot.play.engine.turn import Turn
from bot.play.finding import actors
from bot.play.finding.combatants import combatant_here, discharge, enlist, enlist_all
from bot.play.finding.creatures import EVERYONE


@action
async def start(turn: Turn, combatants: str | None = None) -> Battle:
    if not (combatants and turn.by_gm):
        turn.require_battles()
    turn.require_session()
    turn.require_gm("start a battle")
    new_battle.check_room(turn)
    listed = await naming.arrivals(turn, combatants) if combatants else EVERYONE
    # With fate dice off, the table's first monster may only just have come.
    turn.require_battles()
    named, everyone, counts = await recruits.listed(turn, listed, recruits.arriving)
    battle, fighters = new_battle.open_battle(turn, named, everyone)
    # The entry is public for good, so it names no hidden NPC.
    seen = (actor.party for actor in fighters if not actor.hidden)
    turn.record("battle_start", *seen, detail=counts)
    return battle


@action
async def add(turn: Turn, combatants: str, owner: str | None = None) -> Entry:
    battle = gms_battle(turn, None, "add combatants")
    combatants = await naming.arrivals(turn, combatants)
    keeper = _keeper(turn, battle, owner) if owner else None
    find = recruits.arriving_companion if keeper else recruits.arriving
    fighters, everyone, counts = await recruits.listed(turn, combatants, find)
    if keeper and everyone:
        raise Refusal("Name the monsters that are to be {name}'s.", name=keeper.name)
    if keeper:
        seat = keys.number(keeper.key)
        fighters = [turn.label(Party(keys.companion(seat, x.name), x.name)) for x in fighters]
    if everyone:
        fighters = new_battle.with_the_rest(turn, fighters)
    if not fighters:
        raise Refusal("Nobody is seated yet. Players press Join first.")
    enlist_all(turn, battle, fighters)
    return turn.record("battle_add", *(actor.party for actor in fighters), detail=counts)


@action
async def remove(turn: Turn, combatants: str) -> Entry:
    battle = gms_battle(turn, None, "remove combatants")
    fighting = {each.who.key for each in turn.combatants(battle)}
    fighters, everyone, _ = await recruits.listed(turn, combatants, recruits.leaving)
    if everyone:
        rest = fighting - {each.key for each in fighters}
        fighters += [each for each in turn.party() if each.key in rest]
    if not fighters:
        raise Refusal("Nobody seated is in this battle. Its card lists who is.")
    for actor in fighters:
        combatant = turn.state.find(Combatant, keys.combatant(battle.id, actor.key))
        if combatant is None:
            raise Refusal("{name} is not in this battle. Its card lists who is.", name=actor.name)
        discharge(turn, combatant)
    gone = {actor.key for actor in fighters}
    for each in turn.combatants(battle):
        if keys.principal(each.who.key) in gone:
            discharge(turn, each)
    turn.relies_on(battle)
    return turn.record("battle_remove", *(actor.party for actor in fighters))


@action
async def next_round(turn: Turn, battle_id: int | None = None, after: int | None = None) -> Battle:
    """`after` is the round that a button would end, so that a double click counts once."""
    battle = gms_battle(turn, battle_id, "begin the next round")
    slots = order.slots(turn, battle)
    is_stale = after not in (None, battle.round, order.rounds_begun(battle, slots))
    if is_stale or rounds.has_moved_on(turn, battle):
        raise Refusal(
            "It is round {round} already. Use /battle round to move on again.", round=battle.round
        )
    if first := order.first_turn(battle, slots):
        return rounds.begin_turn(turn, battle, first)
    return rounds.begin_round(turn, battle, order.leading(turn, battle))


@action
async def end(turn: Turn, battle_id: int | None = None) -> Battle:
    battle = gms_battle(turn, battle_id, "end a battle")
    # The next battle has initiative of its own.
    for roll in turn.open_rolls():
        if order.waiting_on(turn, roll) == battle:
            turn.change(roll, closed="gm")
    for combatant in turn.combatants(battle):
        discharge(turn, combatant)
    turn.record("battle_end", total=battle.round)
    return turn.change(battle, ended=True)


def _keeper(turn: Turn, battle: Battle, owner: str) -> Creature:
    keeper = actors.seated(turn, owner)
    if (own := turn.state.find(Combatant, keys.combatant(battle.id, keeper.key))) is None:
        raise Refusal("{name} is not in this battle. /battle add brings them in.", name=keeper.name)
    turn.relies_on(own)
    return keeper


def running_battle(turn: Turn, battle_id: int | None) -> Battle:
    """The battle with this number, or else this channel's."""
    if battle_id is None:
        turn.require_session()
        if battle := turn.battle_in(turn.caller.channel):
            return battle
        raise Refusal("No battle is running in this channel. A GM starts one with /battle start.")
    battle = turn.state.find(Battle, battle_id)
    if battle is None:
        raise Refusal("That battle has ended, so nothing was spent. /battle start begins another.")
    return battle


def gms_battle(turn: Turn, battle_id: int | None, to: str) -> Battle:
    turn.require_battles()
    battle = running_battle(turn, battle_id)
    turn.require_gm(to)
    return battle


def in_combat(turn: Turn, actor: Creature, battle: Battle | None = None) -> Combatant | None:
    """An NPC needs no introduction: acting where a battle runs puts it in that battle."""
    battle = battle or turn.battle_in(turn.caller.channel)
    found = combatant_here(turn, actor, battle)
    if found is None and battle and not actor.character:
        return enlist(turn, battle, actor)
    return found


def battle_of(turn: Turn, combatant: Combatant) -> Battle:
    battle = running_battle(turn, combatant.battle)
    turn.relies_on(battle)
    return battle
