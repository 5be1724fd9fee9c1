"""Battles: who fights, and which round it is (F13)."""

from functools import partial
from typing import Literal

from msgspec.structs import replace

from bot.game import order
from bot.game.counters import waiting_fumbles
from bot.game.secrecy import mask
from bot.model import keys, limits
from bot.model.actor import Actor
from bot.model.errors import Answer, Refusal
from bot.model.ledger import Entry
from bot.model.records import Battle, Combatant, Npc, Place, Roll
from bot.play.combat import recruits
from bot.play.engine.referee import action
from bot.play.engine.turn import Turn
from bot.play.table.combatants import discharge, enlist_all
from bot.play.table.creatures import EVERYONE
from bot.rules import combat
from bot.rules.rolls import closed_by_new_round
from bot.words.entries import list_names


@action
async def start(turn: Turn, combatants: str | None = None) -> Battle:
    turn.require_battles()
    turn.require_session()
    turn.require_gm("start a battle")
    if turn.battle_in(turn.caller.channel):
        raise Refusal("A battle is running here. End it first, or start this one in a thread.")
    if len(turn.battles()) >= limits.BATTLES_PER_TABLE:
        raise Refusal(f"A table can run {limits.BATTLES_PER_TABLE} battles. End one first.")
    fighters, everyone = await recruits.listed(turn, combatants or EVERYONE, recruits.arriving)
    everyone = everyone or combat.takes_in_the_party(fighters)
    if everyone:
        fighters = _with_the_rest(turn, fighters)
    battle = turn.put(Battle(turn.next_serial(), turn.caller.channel, everyone=everyone))
    enlist_all(turn, battle, fighters)
    for actor in fighters:
        if actor.hidden and (npc := turn.state.find(Npc, keys.number(actor.key))):
            turn.relies_on(npc)
    # The entry is public for good, so it names no hidden NPC.
    turn.record("battle_start", *(actor.party for actor in fighters if not actor.hidden))
    return battle


@action
async def add(turn: Turn, combatants: str) -> Entry:
    battle = gms_battle(turn, None, "add combatants")
    fighters, everyone = await recruits.listed(turn, combatants, recruits.arriving)
    if everyone:
        fighters = _with_the_rest(turn, fighters)
    if not fighters:
        raise Refusal("Nobody is seated yet. Players press Join first.")
    enlist_all(turn, battle, fighters)
    return turn.record("battle_add", *(actor.party for actor in fighters))


@action
async def remove(turn: Turn, combatants: str) -> Entry:
    battle = gms_battle(turn, None, "remove combatants")
    fighting = {each.who.key for each in turn.combatants(battle)}
    fighters, everyone = await recruits.listed(turn, combatants, recruits.leaving)
    if everyone:
        rest = fighting - {each.key for each in fighters}
        fighters += [each for each in turn.party() if each.key in rest]
    if not fighters:
        raise Refusal("Nobody seated is in this battle. Its card lists who is.")
    for actor in fighters:
        combatant = turn.state.find(Combatant, keys.combatant(battle.id, actor.key))
        if combatant is None:
            raise Refusal(f"{actor.name} is not in this battle. Its card lists who is.")
        discharge(turn, combatant)
    turn.relies_on(battle)
    return turn.record("battle_remove", *(actor.party for actor in fighters))


@action
async def next_round(turn: Turn, battle_id: int | None = None, after: int | None = None) -> Battle:
    """`after` is the round that a button was showing, so that a double click counts once."""
    battle = gms_battle(turn, battle_id, "begin the next round")
    if confirmed := turn.caller.answers.get("forfeit"):
        after = int(confirmed.partition(":")[0])
    if after not in (None, battle.round):
        raise Refusal(f"It is round {battle.round} already. Use /battle round to move on again.")
    slots = order.slots(turn, battle)
    first = (
        next((slot for slot in slots if slot.able), None)
        if order.has_order(battle, slots)
        else None
    )
    return begin_round(turn, battle, first)


def begin_round(turn: Turn, battle: Battle, first: order.Slot | None) -> Battle:
    here = [roll for roll in turn.open_rolls() if closed_by_new_round(roll, battle.channel)]
    confirm_forfeits(turn, battle, here, "round")
    for roll in here:
        turn.change(roll, closed="round")
    for each in turn.combatants(battle):
        if (bonus := combat.bonus_in_new_round(each.ac_bonus, turn.rules)) != each.ac_bonus:
            turn.change(each, ac_bonus=bonus)
    return begin_turn(turn, replace(battle, round=battle.round + 1), first, "round")


def begin_turn(
    turn: Turn, battle: Battle, slot: order.Slot | None, kind: Literal["round", "turn"]
) -> Battle:
    able, place = slot.able if slot else [], None
    if able:
        actor, combatant, _ = able[0]
        turn.relies_on(combatant)
        place = Place(turn.next_entry, actor.party, combatant.initiative, combatant.modifier)
    turn.record(kind, *(each.actor.party for each in able), total=battle.round)
    return turn.change(battle, turn=place)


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


def confirm_forfeits(turn: Turn, battle: Battle, rolls: list[Roll], what: str) -> None:
    waiting = [(roll.owner, step.entry) for roll in rolls for step in waiting_fumbles(turn, roll)]
    if waiting:
        named = turn.named_now if turn.by_gm else partial(mask, turn)
        who = list_names([named(each).name for each in dict(waiting)])
        if not turn.by_gm:
            raise Refusal(
                f"Still to counter or pass a fumble: {who}. Only a GM can move on before that."
            )
        # A fumble made since the question was asked makes it a new question.
        answer = Answer(
            f"Next {what} anyway", f"{battle.round}:{max(entry for _, entry in waiting)}"
        )
        prompt = f"Still to counter or pass a fumble: {who}. A new {what} lets it stand."
        turn.ask("forfeit", prompt, [answer])


def gms_battle(turn: Turn, battle_id: int | None, to: str) -> Battle:
    turn.require_battles()
    battle = running_battle(turn, battle_id)
    turn.require_gm(to)
    return battle


def _with_the_rest(turn: Turn, named: list[Actor]) -> list[Actor]:
    """Everyone seated who is in no battle, and then those named."""
    busy = {each.who.key for each in turn.state.all(Combatant)} | {each.key for each in named}
    free = combat.free_to_fight(turn.party(), busy)
    if turn.party() and not free and not named:
        raise Refusal("Everyone seated is in a battle already. Use /battle remove there first.")
    return [*free, *named]
