"""Battles: who fights, and which round it is (F13)."""

import re

from bot.play import actors
from bot.play.characters import EVERYONE
from bot.play.referee import action
from bot.play.turn import Turn
from bot.rules import keys, limits, names
from bot.rules.errors import Refusal
from bot.rules.game import Actor
from bot.rules.ledger import Entry
from bot.rules.records import Battle, Combatant, Npc


@action
async def start(turn: Turn, combatants: str | None = None) -> Battle:
    turn.require_fate_session()
    turn.require_gm("start a battle")
    if turn.battle_in(turn.caller.channel):
        raise Refusal("A battle is running here. End it first, or start this one in a thread.")
    if len(turn.battles()) >= limits.BATTLES_PER_TABLE:
        raise Refusal(f"A table can run {limits.BATTLES_PER_TABLE} battles. End one first.")
    fighters, everyone = _listed(turn, combatants or EVERYONE)
    # Naming only foes still means that the party fights them.
    everyone = everyone or not any(actor.character for actor in fighters)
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
    fighters, everyone = _listed(turn, combatants)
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
    fighters, everyone = _listed(turn, combatants)
    if everyone:
        fighting = {each.who.key for each in turn.combatants(battle)}
        fighters += [a for a in turn.party() if a.key in fighting and a not in fighters]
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
    if after not in (None, battle.round):
        raise Refusal(f"It is round {battle.round} already. Use /battle round to move on again.")
    for roll in turn.open_rolls():
        if roll.channel == battle.channel:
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


def combatant_here(turn: Turn, actor: Actor, battle: Battle | None = None) -> Combatant | None:
    """Where a battle runs, a label means that battle's own: another may have a "Goblin" too."""
    battle = battle or turn.battle_in(turn.caller.channel)
    if battle and actor.pool == keys.GM:
        return turn.state.find(Combatant, keys.combatant(battle.id, actor.key))
    return turn.combatant(actor.key)


def enlist(turn: Turn, battle: Battle, actor: Actor) -> Combatant:
    id = keys.combatant(battle.id, actor.key)
    # Two battles can each have their own "Goblin".
    if turn.state.find(Combatant, id) or (actor.pool != keys.GM and turn.combatant(actor.key)):
        raise Refusal(f"{actor.name} is in a battle already. Use /battle remove there first.")
    if len(turn.state.all(Combatant)) >= limits.COMBATANTS_PER_TABLE:
        raise Refusal("This table has too many combatants. Remove some with /battle remove.")
    turn.relies_on(battle)
    return turn.put(Combatant(id, battle.id, actor.party))


def _gms_battle(turn: Turn, battle_id: int | None, to: str) -> Battle:
    turn.require_fate()
    battle = running_battle(turn, battle_id)
    turn.require_gm(to)
    return battle


def _with_the_rest(turn: Turn, named: list[Actor]) -> list[Actor]:
    """Everyone seated who is in no battle, and then those named."""
    free = [each for each in turn.party() if not turn.combatant(each.key) and each not in named]
    if turn.party() and not free and not named:
        raise Refusal("Everyone seated is in a battle already. Use /battle remove there first.")
    return [*free, *named]


def _listed(turn: Turn, text: str) -> tuple[list[Actor], bool]:
    """Who is named, with commas or semicolons between, and whether "everyone" is among them."""
    # A name may itself hold a comma.
    known = actors.known_actors(turn)
    parts = [text] if names.named(text, known) else re.split(r"[,;]|(?<=>)\s*(?=<@)", text)
    parts = [part.strip() for part in parts if part.strip()]
    if not parts:
        raise Refusal("Name the combatants, with commas between: Ana, Bo, Goblin 1")
    named = [actors.anyone(turn, part) for part in parts if names.fold(part) != EVERYONE]
    return list({actor.key: actor for actor in named}.values()), len(named) < len(parts)
