"""Whom an action calls on at a table that plays by post, where nobody is watching the channel."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.model.records import Battle, Roll
from bot.play.engine.turn import Turn
from bot.play.waiting import tasks
from bot.rules.story_dice import read_story

Why = Literal["attacked", "may_fumble", "turn", "foes_turn", "consequence"]


class Ping(NamedTuple):
    member: str
    why: Why


def made_by(turn: Turn) -> list[Ping]:
    """Each begins with the one entry that makes it, so it is made once. An undo calls nobody."""
    if turn.rules.pace != "post" or turn.entry is None or turn.entry.undoes:
        return []
    calls: dict[Ping, None] = {}
    for _, _, before, after in turn.state.changes():
        if isinstance(after, Roll) and (not isinstance(before, Roll) or before.secret):
            calls |= dict.fromkeys(_for_roll(turn, after))
        elif isinstance(after, Battle) and after.turn and after.turn.entry == turn.entry.id:
            calls |= dict.fromkeys(_for_turn(turn, after))
    return [
        call
        for call in calls
        # Whoever acted knows what they did, but may not stay to see what their Story roll asks.
        if call.member != turn.member_id or call.why == "consequence"
        if not (call.why == "attacked" and Ping(call.member, "may_fumble") in calls)
    ]


def _for_roll(turn: Turn, roll: Roll) -> Iterator[Ping]:
    for victim in tasks.attacked_by(turn, roll):
        why: Why = "may_fumble" if tasks.could_fumble(turn, roll, victim) else "attacked"
        yield Ping(victim.player or "", why)
    owner = turn.creature(roll.owner) if roll.story and not roll.secret else None
    if roll.story and owner and owner.player and read_story(roll.story.faces).consequence:
        yield Ping(owner.player, "consequence")


def _for_turn(turn: Turn, battle: Battle) -> Iterator[Ping]:
    for actor in tasks.on_turn(turn, battle):
        if actor.player:
            yield Ping(actor.player, "turn")
        elif not turn.by_gm:
            yield from (Ping(gm, "foes_turn") for gm in turn.gms)
