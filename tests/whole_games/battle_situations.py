"""What came up in a random battle, so that no check passes for want of anything to check."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from tests.whole_games.battle_model import MODIFIERS, PLAYERS

# Each situation, and a run of moves that is likely to bring it about.
_MOVED_BY = {
    "attack": "",
    "group_attack": "",
    "type_damage": "attack",
    "aim_dice": "",
    "boost": "attack",
    "fumble": "attack",
    "counter": "attack fumble_hit",
    "call_check": "close_check",
    "answer": "close_check call_check",
    "answer_with_story": "close_check call_check",
    "close_check": "call_check answer",
    "fate_heal": "group_attack",
    "by_hand": "",
    "adjust": "attack",
    "blast": "screech resolve",
    "resolve": "screech",
    "undo_latest": "attack",
    "undo_chosen": "attack aim_dice",
}
_IN_BOTH = {f"{move} moved hit points": f"{run} {move}" for move, run in _MOVED_BY.items()} | {
    "hit became a miss": "attack fumble_hit",
    "miss became a hit again": "attack fumble_hit counter",
    "critical": "attack",
    "a defence counts": "attack defend aim_dice call_check",
    "fate dice move a defended blow": "attack defend aim_dice fumble",
    "half damage": "close_check call_check answer",
    "healing capped": "attack aim_dice",
    "replayed in order": "attack by_hand fumble counter",
    "wounded restart": "attack restart fumble",
    "imported roll moved": "group_attack move_house fumble counter",
}
# What does not depend on the system is shared out between the two games, to save time.
WANTED = {
    "3.5": _IN_BOTH
    | {
        "below zero": "fell",
        "fallen goblin sits out": "add fell group_attack",
        "foe skipped": "initiative fell next_turn next_turn next_turn",
        "round wraps": "initiative next_turn next_turn next_turn",
        "tie by modifier": "initiative move_someone",
        "tie to player": "initiative move_someone",
        "fate moved initiative": "end_battle start_battle initiative boost fumble",
        "turn ended by player": "initiative next_turn next_turn",
        "moved after their turn": "initiative next_turn next_turn next_turn move_someone",
        "remove": "remove",
        "an order spends": "post post",
        "a post ends a turn": "initiative next_turn post",
        "next_round": "next_round",
    },
    "5e": _IN_BOTH
    | {f"wounded foe under {stats}": "foe_stats attack look" for stats in ("ac", "all", "none")}
    | {
        "stopped at zero": "attack fell",
        "secret wound": "attack",
        "wounds outlast session": "group_attack end_session start_session",
        "let_stand": "attack fumble let_stand",
        "new_maximum": "attack new_maximum by_hand",
        "look": "look",
        "answered after a refresh": "close_check call_check refresh answer",
        "ended out of order": "blocks initiative next_turn next_turn next_turn",
        "a block wraps": "blocks initiative next_turn delay next_turn next_turn next_turn",
        "delayed out of a block": "blocks initiative next_turn delay",
    },
}


class Before(NamedTuple):
    entry: int
    wounds: Counter
    amounts: dict
    initiative: dict
    round: int | None
    turn: tuple | None
    block: dict

    @classmethod
    def of(cls, model):
        initiative = {name: model.initiative(name) for name in model.fighters}
        amounts = {id(blow): (blow, amount) for blow, amount in model.amounts()}
        turn = model.facts.get("round"), model.facts.get("turn")
        return cls(model.entry, model.wounds(), amounts, initiative, *turn, model.block)


def situations(move, before, model):
    now = Before.of(model)
    found = {*_of_blows(move, before, now, model), *_of_turns(move, before, now, model)}
    if now.wounds != before.wounds:
        found.add(f"{move} moved hit points")
        if any(roll["secret"] for roll in model.new):
            found.add("secret wound")
    if any(now.wounds[each] for name, each in model.fighters.items() if name not in PLAYERS):
        found.add(f"wounded foe under {model.facts['foe_stats']}")
    if min(model.hit_points().values()) < 0:
        found.add("below zero")
    return found


def _is_defended(blow, model):
    return model.amount(blow) != model.amount(blow._replace(defences=()))


def _of_blows(move, before, now, model):
    for key, (blow, amount) in (before.amounts | now.amounts).items():
        moved = now.wounds[blow.body] - before.wounds[blow.body]
        if key in before.amounts:
            change = amount * (key in now.amounts) - before.amounts[key][1]
            if change and abs(moved) < abs(change):
                yield "replayed in order"
            if change and moved and (roll := model.rolls.get(blow.roll)):
                if move in ("boost", "fumble", "counter") and _is_defended(blow, model):
                    yield "fate dice move a defended blow"
                if move.startswith("fumble") and not roll["counts"]:
                    yield "hit became a miss"
                if move == "counter" and change == amount and roll["role"] == "hit":
                    yield "miss became a hit again"
                if roll["id"] <= model.facts.get("imported", 0):
                    yield "imported roll moved"
        elif moved and amount:
            if _is_defended(blow, model):
                yield "a defence counts"
            critical = blow.roll and model.rolls[blow.roll]["critical"]
            if critical and critical["counts"]:
                yield "critical"
            if blow.save and amount < model.rolls[blow.roll]["total"]:
                yield "half damage"
            if abs(moved) < abs(amount) < float("inf"):
                yield "stopped at zero" if amount > 0 else "healing capped"


def _of_turns(move, before, now, model):
    if move in ("boost", "fumble") and before.initiative != now.initiative:
        yield "fate moved initiative"
    for first, second in pairwise(model.order()):
        if model.rank(first)[0] == model.rank(second)[0] < float("inf"):
            yield "tie to player" if MODIFIERS[first] == MODIFIERS[second] else "tie by modifier"
    if move == "move_someone" and now.turn:
        gone = filter(model.has_gone, model.order())
        if any(model.rank(kind) > now.turn[1] for kind in gone):
            yield "moved after their turn"
    if move == "delay" and len(now.block) < len(before.block):
        yield "delayed out of a block"
    if any(round < now.round for round, _ in now.block.values()):
        yield "a block wraps"
    acting = model.acting()
    if acting and any(x not in acting for x in now.block) and next(iter(now.block)) in acting:
        yield "ended out of order"
    if move == "next_turn" and before.turn:
        wraps = now.round > before.round
        if wraps:
            yield "round wraps"
        for kind in model.order():
            sides = before.turn[1] < model.rank(kind), model.rank(kind) < now.turn[1]
            if not model.able(kind) and (any(sides) if wraps else all(sides)):
                yield "foe skipped"
