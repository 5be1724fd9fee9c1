"""Battles: who fights, and which round it is (F13)."""

import asyncio
from collections.abc import Callable
from functools import partial

from bot.game.counters import waiting_fumbles
from bot.model import keys, limits
from bot.model.actor import Actor
from bot.model.errors import Answer, Refusal
from bot.model.ledger import Entry
from bot.model.records import Battle, Combatant, Npc, Roll
from bot.model.spelling import spell
from bot.play.engine.referee import action
from bot.play.engine.turn import Turn
from bot.play.table import actors, creatures
from bot.play.table.combatants import enlist
from bot.play.table.creatures import EVERYONE
from bot.rules import combat
from bot.rules.rolls import closed_by_new_round
from bot.words.entries import list_names

_NAMES_AT_ONCE = 10


@action
async def start(turn: Turn, combatants: str | None = None) -> Battle:
    turn.require_fate_session()
    turn.require_gm("start a battle")
    if turn.battle_in(turn.caller.channel):
        raise Refusal("A battle is running here. End it first, or start this one in a thread.")
    if len(turn.battles()) >= limits.BATTLES_PER_TABLE:
        raise Refusal(f"A table can run {limits.BATTLES_PER_TABLE} battles. End one first.")
    fighters, everyone = await _listed(turn, combatants or EVERYONE, partial(_fighter, turn))
    everyone = everyone or combat.takes_in_the_party(fighters)
    if everyone:
        fighters = _with_the_rest(turn, fighters)
    battle = turn.put(Battle(turn.next_serial(), turn.caller.channel, everyone=everyone))
    for actor in fighters:
        enlist(turn, battle, actor)
        if actor.hidden and (npc := turn.state.find(Npc, keys.number(actor.key))):
            turn.relies_on(npc)
    # The entry is public for good, so it names no hidden NPC.
    turn.record("battle_start", *(actor.party for actor in fighters if not actor.hidden))
    return battle


@action
async def add(turn: Turn, combatants: str) -> Entry:
    battle = _gms_battle(turn, None, "add combatants")
    fighters, everyone = await _listed(turn, combatants, partial(_fighter, turn))
    if everyone:
        fighters = _with_the_rest(turn, fighters)
    if not fighters:
        raise Refusal("Nobody is seated yet. Players press Join first.")
    for actor in fighters:
        enlist(turn, battle, actor)
    return turn.record("battle_add", *(actor.party for actor in fighters))


@action
async def remove(turn: Turn, combatants: str) -> Entry:
    battle = _gms_battle(turn, None, "remove combatants")
    fighting = {each.who.key for each in turn.combatants(battle)}

    def find(name: str) -> Actor:
        return creatures.find(
            turn, name, creatures.ANYONE, "combatant", lambda each: each.key in fighting
        )

    fighters, everyone = await _listed(turn, combatants, find)
    if everyone:
        rest = fighting - {each.key for each in fighters}
        fighters += [each for each in turn.party() if each.key in rest]
    if not fighters:
        raise Refusal("Nobody seated is in this battle. Its card lists who is.")
    for actor in fighters:
        combatant = turn.state.find(Combatant, keys.combatant(battle.id, actor.key))
        if combatant is None:
            raise Refusal(f"{actor.name} is not in this battle. Its card lists who is.")
        turn.remove(combatant)
    turn.relies_on(battle)
    return turn.record("battle_remove", *(actor.party for actor in fighters))


@action
async def next_round(turn: Turn, battle_id: int | None = None, after: int | None = None) -> Battle:
    """`after` is the round that a button was showing, so that a double click counts once."""
    battle = _gms_battle(turn, battle_id, "begin the next round")
    if confirmed := turn.caller.answers.get("forfeit"):
        after = int(confirmed.partition(":")[0])
    if after not in (None, battle.round):
        raise Refusal(f"It is round {battle.round} already. Use /battle round to move on again.")
    here = [roll for roll in turn.open_rolls() if closed_by_new_round(roll, battle.channel)]
    _confirm_forfeits(turn, battle, here)
    for roll in here:
        turn.change(roll, closed="round")
    turn.record("round", total=battle.round + 1)
    return turn.change(battle, round=battle.round + 1)


@action
async def end(turn: Turn, battle_id: int | None = None) -> Battle:
    battle = _gms_battle(turn, battle_id, "end a battle")
    for combatant in turn.combatants(battle):
        turn.remove(combatant)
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


def _fighter(turn: Turn, name: str) -> Actor:
    return actors.anyone(turn, name, likely_new=True)


def _confirm_forfeits(turn: Turn, battle: Battle, rolls: list[Roll]) -> None:
    waiting = [(roll.owner, step.entry) for roll in rolls for step in waiting_fumbles(turn, roll)]
    if waiting:
        who = list_names([turn.named_now(each).name for each in dict(waiting)])
        # A fumble made since the question was asked makes it a new question.
        answer = Answer("Next round anyway", f"{battle.round}:{max(entry for _, entry in waiting)}")
        prompt = f"Still to counter or pass a fumble: {who}. A new round lets it stand."
        turn.ask("forfeit", prompt, [answer])


def _gms_battle(turn: Turn, battle_id: int | None, to: str) -> Battle:
    turn.require_fate()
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


async def _listed(turn: Turn, text: str, find: Callable[[str], Actor]) -> tuple[list[Actor], bool]:
    """Who is named, and whether "everyone" is among them."""
    parts = dict.fromkeys(creatures.listed(turn, text))
    if not parts:
        raise Refusal("Name the combatants, with commas between: Ana, Bo, Goblin 1")
    named: dict[str, Actor] = {}
    everyone = False
    for count, part in enumerate(parts, 1):
        if creatures.means_everyone(turn, part):
            everyone = True
        else:
            actor = find(part)
            named.setdefault(spell(actor.key).whole, actor)
        if count % _NAMES_AT_ONCE == 0:
            await asyncio.sleep(0)
    return list(named.values()), everyone
