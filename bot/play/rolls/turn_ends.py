"""`end` in a roll, which also ends its roller's turn (B6)."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.game import blocks, order
from bot.model import keys
from bot.model.creature import Creature
from bot.model.errors import Refusal
from bot.model.records import Battle, Roll
from bot.play.engine.turn import Turn
from bot.play.table import turn_changes
from bot.rules import turns
from bot.words.creatures import turn_of


def end_afterwards(turn: Turn, rollers: Sequence[Creature]) -> None:
    """Who is next is known only once the action has moved hit points."""
    battle, ending = require_turn(turn, rollers), {keys.principal(each.key) for each in rollers}
    turn.afterwards = lambda: _move_on(turn, turn.state.by_id(Battle)[battle.id], ending)


def require_turn(turn: Turn, rollers: Sequence[Creature]) -> Battle:
    battle = turn.battle_in(turn.caller.channel)
    now = order.present(turn, battle) if battle else None
    if battle is None or now is None:
        raise Refusal("It is nobody's turn here, so there is none to end. Leave out “end”.")
    is_the_gms = rollers[0].is_gm and now.rank.is_foe
    on_turn = {each.actor.key for each in now.fighters}
    if not (is_the_gms or turns.ends_with_a_roll([x.key for x in rollers], on_turn)):
        raise Refusal(
            "It is {whose}, which this roll cannot end. Leave out “end”.", whose=turn_of(now.whose)
        )
    return battle


def _move_on(turn: Turn, battle: Battle, ending: set[str]) -> None:
    entry = turn.entry
    assert entry is not None
    made = (new for _, _, old, new in turn.state.changes() if isinstance(new, Roll) and not old)
    actions = {roll.action or roll.id for roll in made}
    spared = {roll.id for roll in turn.open_rolls() if (roll.action or roll.id) in actions}
    if battle.block and (rest := turn_changes.end_in_block(turn, battle, ending, spared)):
        turn.entry = replace(entry, turn_to=tuple(rest.whose))
        return
    if (coming := blocks.next_up(turn, battle, order.slots(turn, battle))) is None:
        return
    if coming.begins_round:
        battle = turn_changes.to_round(turn, battle, coming.first, entry.id, spared, coming.late)
    else:
        battle = turn_changes.to_turn(turn, battle, coming.first, entry.id, spared)
    turn.entry = replace(entry, turn_to=tuple(turn_changes.now_acting(turn, battle, coming.first)))
