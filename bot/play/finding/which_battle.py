"""Which battle a label belongs to, since two can each have a Goblin 1 (F13)."""

from collections.abc import Collection

from bot.model import keys
from bot.model.errors import Answer
from bot.model.messages import say
from bot.model.records import Battle, Combatant
from bot.play.engine.turn import Turn

_TOPIC = "battle:"
_NAMED_AT_MOST = 3


def having(turn: Turn, key: str) -> list[int]:
    ids = (battle.id for battle in turn.battles())
    return [id for id in ids if turn.state.find(Combatant, keys.combatant(id, key))]


def meant(turn: Turn, name: str, among: Collection[int]) -> int | None:
    """This channel's battle; else the only one of those that have `name`, or the roller's own.

    Failing that it asks, so it comes before any die.
    """
    if here := turn.battle_in(turn.caller.channel):
        return here.id
    if len(among) < 2:
        return next(iter(among), None)
    # One answer serves for every name that it fits, but not for a roller who has a battle.
    said = {int(id) for topic, id in turn.caller.answers.items() if topic.startswith(_TOPIC)}
    for battle_ids in (_rollers_own(turn), said):
        if len(likely := battle_ids.intersection(among)) == 1:
            return likely.pop()
    battles = [battle for battle in turn.battles() if battle.id in among]
    offered = [_offer(turn, number, battle) for number, battle in enumerate(battles, 1)]
    prompt = say("{name} is in more than one battle. Which do you mean?", name=name)
    return int(turn.ask(f"{_TOPIC}{sorted(among)}", prompt, offered))


def _rollers_own(turn: Turn) -> set[int]:
    seats = turn.seats_of(turn.member_id)
    rollers = [turn.aiming.key] if turn.aiming else [keys.pc(seat.id) for seat in seats]
    return {id for key in rollers for id in having(turn, key)}


def _offer(turn: Turn, number: int, battle: Battle) -> Answer:
    """A battle has no name, so it goes by who is in it, the characters first."""
    fighters = filter(None, (turn.creature(each.who) for each in turn.combatants(battle)))
    seen = [each for each in fighters if not each.hidden]
    named = [each for each in seen if each.character] or seen
    who = ", ".join(each.name for each in named[:_NAMED_AT_MOST])
    return Answer(f"Battle {number}: {who}", str(battle.id), f"Round {battle.round}")
