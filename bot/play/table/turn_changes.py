"""What a new turn or round does: the rolls that it closes, and the effects that run out."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from bot.game import blocks, durations, open_hits, order, places
from bot.game.counters import waiting_fumbles
from bot.model import keys
from bot.model.records import Battle, Combatant, Effect, Moment, Party, Place, Roll
from bot.play.engine import effect_aftermath
from bot.play.engine.turn import Turn
from bot.rules import combat, rolls


def closed_by_round(turn: Turn, battle: Battle) -> list[Roll]:
    """F6: all but a hit that could still be fumbled, and what a block's turns were ended with."""
    here = _in_its_channel(turn, battle)
    held = {each.id for each in open_hits.still_to_fumble(turn, here) if not each.held_over}
    return [roll for roll in here if roll.id not in held and not _ended_in_block(battle, roll)]


def placing_rolls(turn: Turn, battle: Battle) -> list[Roll]:
    placed = {each.initiative_roll for each in turn.combatants(battle)}
    return [roll for roll in turn.open_rolls() if roll.id in placed]


def to_round(
    turn: Turn,
    battle: Battle,
    first: order.Slot | None,
    entry: int,
    spared: Collection[int] = (),
    late: Sequence[order.Slot] = (),
) -> Battle:
    """An action that ends a turn has its own rolls `spared`, and forfeits nobody's counter."""
    closing = {roll.id for roll in closed_by_round(turn, battle) if roll.id not in spared}
    is_unasked = turn.entry is not None
    for roll in _in_its_channel(turn, battle):
        closes = roll.id in closing and not (is_unasked and waiting_fumbles(turn, roll))
        turn.change(roll, held_over=not closes, closed="round" if closes else None)
    for each in turn.combatants(battle):
        if (bonus := combat.bonus_in_new_round(each.ac_bonus, turn.rules)) != each.ac_bonus:
            turn.change(each, ac_bonus=bonus)
    _start_counting(turn, battle)
    return _begin(turn, replace(battle, round=battle.round + 1, turn=None), first, entry, late)


def to_turn(
    turn: Turn, battle: Battle, slot: order.Slot, entry: int, spared: Collection[int] = ()
) -> Battle:
    """Within a round a waiting fumble keeps its roll open, but the order must be settled first."""
    placed = {each.id for each in placing_rolls(turn, battle)}
    done = {each.actor.key for each in order.ended_by(turn, battle, slot)}

    def is_over(roll: Roll) -> bool:
        if _ended_in_block(battle, roll):
            return False
        if roll.held_over:
            return not (struck := _struck_by_a_foe(turn, roll)) or not done.isdisjoint(struck)
        return roll.id in placed or rolls.closed_by_new_turn(roll, battle.channel, turn.rules)

    for roll in filter(is_over, turn.open_rolls()):
        is_settled = battle.turn is None and roll.id in placed
        if is_settled or not (roll.id in spared or waiting_fumbles(turn, roll)):
            turn.change(roll, closed="turn", held_over=False)
    _start_counting(turn, battle)
    return _begin(turn, battle, slot, entry)


def end_in_block(
    turn: Turn, battle: Battle, ending: Collection[str], spared: Collection[int] = ()
) -> order.Slot | None:
    """B6: ends these characters' turns, and with the last of them any that are being lost.

    Returns those who are still to act. If there are none, the order has yet to be moved on.
    """
    left = [slot for slot in order.slots(turn, battle) if places.unended(battle, slot.leader)]
    is_last = not any(slot.able and slot.leader.who.key not in ending for slot in left)
    over = [slot for slot in left if is_last or slot.leader.who.key in ending]
    done = {each.actor.key for slot in over for each in slot.fighters}
    for roll in _in_its_channel(turn, battle):
        is_let_stand = roll.held_over and done & _struck_by_a_foe(turn, roll)
        if roll.id in spared:
            turn.change(roll, held_over=True)
        elif is_let_stand and not waiting_fumbles(turn, roll):
            turn.change(roll, closed="turn", held_over=False)
    _mark_ended(turn, battle, over)
    turn.relies_on(battle)
    _end_effects(turn, battle)
    if not is_last:
        return order.present(turn, battle)
    # Once the order has gone on, no undo may give one of them the turn back.
    sharing = {keys.pc(each.seat) for each in battle.block}
    for each in turn.combatants(battle):
        if each.who.key in sharing:
            turn.relies_on(each)
    return None


def _mark_ended(turn: Turn, battle: Battle, slots: Sequence[order.Slot]) -> None:
    for slot in slots:
        if own := places.unended(battle, slot.leader):
            turn.change(slot.leader, due_round=own.round + 1)


def _ended_in_block(battle: Battle, roll: Roll) -> bool:
    """F6: it stays open through the turn that follows the whole block."""
    if not (battle.block and roll.held_over):
        return False
    return any(keys.pc(x.seat) == keys.principal(roll.owner.key) for x in battle.block)


def _struck_by_a_foe(turn: Turn, roll: Roll) -> set[str]:
    """Whose turn a held roll waits for. With nobody, it ended the last round with `end` (F6)."""
    attack = turn.state.find(Roll, roll.follows or 0) or roll
    if keys.on_players_side(attack.owner.key) or not open_hits.lands(attack):
        return set()
    return open_hits.targets(roll) or open_hits.targets(attack)


def _in_its_channel(turn: Turn, battle: Battle) -> list[Roll]:
    return [roll for roll in turn.open_rolls() if rolls.closed_by_new_round(roll, battle.channel)]


def _begin(
    turn: Turn, battle: Battle, slot: order.Slot | None, entry: int, late: Sequence[order.Slot] = ()
) -> Battle:
    place, run = None, []
    if slot and slot.able:
        for each in order.ended_by(turn, battle, slot):
            turn.change(each.combatant, due_round=battle.round + 1)
        leader = places.turn_leader(turn, slot.able[0].combatant)
        turn.relies_on(leader)
        place = Place(entry, slot.whose[0], leader.initiative, leader.modifier)
        run = blocks.beginning_with(turn, battle, slot, late)
    for each in blocks.passed_within(turn, battle, run):
        turn.change(each.combatant, due_round=battle.round + 1)
    sharing = [*((x, battle.round - 1) for x in late), *((x, battle.round) for x in run)]
    for sharer, round in sharing:
        turn.relies_on(turn.change(sharer.leader, due_round=round))
    block = tuple(blocks.turn_of(*each) for each in sharing)
    battle = turn.change(battle, turn=place, block=block)
    _end_effects(turn, battle)
    # An effect that ends as the block begins still costs the turn that it would have.
    if losing := {x.leader.id for x, _ in sharing if not x.able}:
        freed = [x for x in order.slots(turn, battle) if x.able and x.leader.id in losing]
        _mark_ended(turn, battle, freed)
        _end_effects(turn, battle)
    return battle


def _end_effects(turn: Turn, battle: Battle) -> None:
    for effect in turn.state.all(Effect):
        if effect.live and durations.is_over_now(turn, effect, battle):
            turn.change(effect, ended=True)
    # With `end`, the action's aftermath is over by now.
    effect_aftermath.follow_drops(turn)


def now_acting(turn: Turn, battle: Battle, first: order.Slot | None) -> list[Party]:
    """Whose turn has just begun with `first`."""
    now = order.present(turn, battle) if battle.block else first
    return now.whose if now else []


def _start_counting(turn: Turn, battle: Battle) -> None:
    """E3: one that was brought into the battle counts from the round in which it came."""
    for effect in turn.state.all(Effect):
        is_waiting = effect.live and effect.rounds is not None and effect.since is None
        if is_waiting and turn.state.find(Combatant, keys.combatant(battle.id, effect.who.key)):
            turn.change(effect, since=Moment(battle.id, battle.round, battle.turn))
