"""Whose panel a press is for: the one that it names, or whoever the presser should play."""

from collections.abc import Iterator

from bot.game import order
from bot.model.creature import Creature
from bot.model.errors import Answer, Refusal
from bot.model.messages import say
from bot.model.records import Battle, Character, Monster, Npc
from bot.play.combat import battles
from bot.play.engine.referee import query
from bot.play.engine.turn import Turn
from bot.play.finding import actors, creatures
from bot.play.rolls.rollers import Rollers, free_to_act, of_kind, unseated
from bot.play.roster import sheets
from bot.play.table import character_access


@query
async def act(turn: Turn, battle_id: int, *, or_another: bool = False) -> sheets.Shown:
    """A GM plays their own creatures in their turn, and is otherwise asked."""
    battle = battles.running_battle(turn, battle_id)
    await turn.load_owed_saves()
    if not or_another and (holder := due_now(turn, battle)):
        return shown(turn, holder)
    if answer := turn.caller.answers.get("act"):
        chosen = (each for each in _unordered(turn, battle) if _id_of(each) == answer)
        if holder := next(chosen, None):
            return shown(turn, holder)
    able = playable(turn, battle)
    if not able and turn.by_gm:
        raise Refusal("Nobody in this battle has a sheet. /monster add keeps one.")
    if not able:
        raise Refusal("You have no character seated here. Press Join, or use /session join.")
    if len(able) == 1:
        return shown(turn, able[0])
    by_id = {_id_of(each): each for each in able}
    offered = [Answer(each.name, id) for id, each in by_id.items()]
    return shown(turn, by_id[turn.ask("act", say("Act for whom?"), offered)])


@query
async def again(turn: Turn, is_foe: bool, id: int) -> sheets.Shown:
    await turn.load_owed_saves()
    return shown(turn, holder_of(turn, is_foe, id))


def shown(turn: Turn, holder: sheets.Holder) -> sheets.Shown:
    return sheets.Shown(holder, sheets.at_table(turn, holder))


def due_now(turn: Turn, battle: Battle) -> sheets.Holder | None:
    """Whoever has the turn, if they are the caller's own."""
    now = order.present(turn, battle)
    for actor in filter(None, map(turn.creature, now.whose if now else ())):
        if actor.on_players_side != turn.by_gm and actors.controls(turn, actor):
            return _holder_behind(turn, actor)
    return None


def playable(turn: Turn, battle: Battle) -> list[sheets.Holder]:
    def fighting() -> Iterator[Creature]:
        slots = order.slots(turn, battle, with_hidden=True)
        for slot in sorted(slots, key=lambda each: (each.is_over, not each.rank.is_foe)):
            yield from (each.actor for each in slot.standing if not each.actor.owner)

    found = fighting() if turn.by_gm else actors.own_actors(turn)
    holders = filter(None, (_holder_behind(turn, each) for each in found))
    return list({_id_of(each): each for each in holders}.values())


def plays_several(turn: Turn, battle: Battle) -> bool:
    holders = _unordered(turn, battle)
    first = next(holders, None)
    return any(each != first for each in holders)


def holder_of(turn: Turn, is_foe: bool, id: int) -> sheets.Holder:
    if is_foe:
        turn.require_gm("act for an NPC")
        if (npc := turn.state.find(Npc, id)) and not npc.removed:
            return npc
        if monster := turn.state.find(Monster, id):
            return monster
    else:
        found = turn.server.find(Character, id)
        if found and not found.deleted and character_access.may_open(turn, found):
            return found
    raise Refusal("That sheet is gone, or no longer yours. Open another with /sheet show.")


def rollers_for(turn: Turn, holder: sheets.Holder) -> Rollers:
    if isinstance(holder, Monster):
        on_turn = [x for x in order.foes_on_turn(turn, turn.caller.channel) if x.monster == holder]
        return Rollers(free_to_act(turn, on_turn), True, True) if on_turn else of_kind(turn, holder)
    if isinstance(holder, Npc):
        return Rollers([turn.npc(holder)], in_play=turn.session is not None)
    if turn.session is None:
        return Rollers([unseated(holder.name, holder)], in_play=False)
    if (seated := sheets.at_table(turn, holder)) is None:
        raise creatures.not_seated(holder.name)
    actors.require_control(turn, seated)
    return Rollers([seated])


def _unordered(turn: Turn, battle: Battle) -> Iterator[sheets.Holder]:
    """Those of `playable`, with repeats, for a search that can stop early."""
    fighting = filter(None, (order.as_fighter(turn, each) for each in turn.combatants(battle)))
    able = (each.actor for each in fighting if each.takes_a_turn and not each.actor.owner)
    found = able if turn.by_gm else actors.own_actors(turn)
    return filter(None, (_holder_behind(turn, each) for each in found))


def _id_of(holder: sheets.Holder) -> str:
    return f"{type(holder).__name__}/{holder.id}"


def _holder_behind(turn: Turn, actor: Creature) -> sheets.Holder | None:
    if actor.is_label:
        return actor.monster
    return None if actor.withheld else sheets.holder_behind(turn, actor)
