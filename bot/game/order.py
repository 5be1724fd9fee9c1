"""A battle's combatants in the order of their turns (B2)."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from bot.game.game import Game
from bot.game.health import vitals_of
from bot.model import keys
from bot.model.actor import Actor
from bot.model.records import Battle, Combatant, Party, Place, Roll
from bot.model.spelling import spell_name
from bot.rules import monsters, turns
from bot.rules.hit_points import Vitals
from bot.rules.turns import Rank


class Fighter(NamedTuple):
    actor: Actor
    combatant: Combatant
    vitals: Vitals | None

    @property
    def is_down(self) -> bool:
        return self.vitals is not None and self.vitals.is_down


class Slot(NamedTuple):
    """One turn: a character's, an NPC's, or that of the monsters who share a roll."""

    rank: Rank
    fighters: list[Fighter]

    @property
    def able(self) -> list[Fighter]:
        return [
            each
            for each in self.fighters
            if turns.takes_a_turn(is_player=not self.rank.is_foe, is_down=each.is_down)
        ]


def fighters(game: Game, battle: Battle, *, with_hidden: bool = False) -> list[Fighter]:
    """Those who are still at the table, with Goblin 2 before Goblin 10."""
    found = [
        Fighter(actor, each, vitals_of(game, actor, each))
        for each in game.combatants(battle)
        if (actor := game.actor(each.who)) and (with_hidden or not actor.hidden)
    ]
    return sorted(found, key=lambda each: monsters.split_number(each.actor.name)[1] or 0)


def slots(game: Game, battle: Battle, *, with_hidden: bool = False) -> list[Slot]:
    sharing: dict[Rank, list[Fighter]] = {}
    for fighter in fighters(game, battle, with_hidden=with_hidden):
        sharing.setdefault(rank_of(game, fighter.combatant), []).append(fighter)
    return [Slot(rank, sharing[rank]) for rank in sorted(sharing)]


def rank_of(game: Game, standing: Combatant | Place) -> Rank:
    is_player = keys.on_players_side(standing.who.key)
    tie = kin(game, standing.who)
    return turns.rank(standing.initiative, standing.modifier, is_player=is_player, tie=tie)


def kin(game: Game, party: Party) -> tuple[int, str]:
    """The same for labels of one kind, and different for everyone else."""
    if keys.kind(party.key) in ("pc", "npc"):
        return keys.number(party.key), ""
    return 0, spell_name(game.kind_of(party)).whole


def on_turn(game: Game, battle: Battle, order: list[Slot]) -> Slot | None:
    """None before the first turn, and once whoever had it has left."""
    if battle.turn is None:
        return None
    rank, key = rank_of(game, battle.turn), battle.turn.who.key
    unmoved = (slot for slot in order if slot.rank == rank)
    moved = (slot for slot in order if any(each.actor.key == key for each in slot.fighters))
    return next(unmoved, None) or next(moved, None)


def foes_on_turn(game: Game, channel: int) -> list[Actor]:
    """Those who can act, if it is the turn of the GM's creatures in this channel's battle."""
    battle = game.battle_in(channel)
    now = on_turn(game, battle, slots(game, battle)) if battle and battle.turn else None
    return [each.actor for each in now.able] if now and now.rank.is_foe else []


def coming(game: Game, battle: Battle, order: list[Slot]) -> tuple[Slot, bool] | None:
    """Whose turn is next, and whether it begins a round. None if nobody can take one."""
    able = {slot.rank: slot for slot in order if slot.able}
    if not able:
        return None
    rank, wraps = turns.next_in_order(list(able), _rank_now(game, battle))
    # One who is moved down in their own turn, but past nobody, does not go twice running.
    if able[rank] is on_turn(game, battle, order) and not wraps:
        rank, wraps = turns.next_in_order(list(able), rank)
    return able[rank], wraps


def passed_unseen(game: Game, before: Battle, after: Battle) -> list[Actor]:
    """Hidden NPCs take no turn that players could see. These lay between the two turns."""
    if after.turn is None:
        return []
    last, now = _rank_now(game, before), rank_of(game, after.turn)

    def lies_between(rank: Rank) -> bool:
        is_later = last is not None and rank > last
        if after.round > before.round:
            return is_later or rank < now
        return (is_later or last is None) and rank < now

    passed = (slot for slot in slots(game, after, with_hidden=True) if lies_between(slot.rank))
    return [each.actor for slot in passed for each in slot.able if each.actor.hidden]


def coming_unseen(game: Game, battle: Battle) -> Iterator[tuple[Actor, Actor]]:
    """Hidden NPCs whom players' own presses will pass, each with the character before it."""
    order = [slot for slot in slots(game, battle, with_hidden=True) if slot.able]
    now = on_turn(game, battle, order)
    if now is None:
        return
    at, last = order.index(now), now.able[0].actor
    for slot in (*order[at:], *order[:at]):
        actor = slot.able[0].actor
        if actor.hidden:
            yield actor, last
        elif slot.rank.is_foe:
            return
        else:
            last = actor


def has_order(battle: Battle, order: list[Slot]) -> bool:
    return battle.turn is not None or not all(slot.rank.has_not_rolled for slot in order)


def keeps_track(game: Game, battle: Battle, order: list[Slot]) -> bool:
    """Whether anything in view uses turns, hit points or monsters. If not, none is mentioned."""
    seen = [each for slot in order for each in slot.fighters]
    labels = (each.actor.name for each in seen if each.actor.pool == keys.GM)
    has_health = any(each.vitals for each in seen)
    return has_order(battle, order) or has_health or any(map(game.monster_called, labels))


def waiting_on(game: Game, roll: Roll) -> Battle | None:
    """The battle in which this is someone's initiative, if its first turn is still to come."""
    for battle in game.battles() if roll.kind == "initiative" else ():
        if not battle.turn and any(c.initiative_roll == roll.id for c in game.combatants(battle)):
            return battle
    return None


def stands_for(game: Game, roll: Roll, who: Collection[str]) -> bool:
    """Whether it is the roll of one of these keys. Monsters that share it all own it."""
    if game.owner_now(roll).key in who:
        return True
    sharing = game.state.all(Combatant) if roll.kind == "initiative" else ()
    return any(each.initiative_roll == roll.id and each.who.key in who for each in sharing)


def _rank_now(game: Game, battle: Battle) -> Rank | None:
    return rank_of(game, battle.turn) if battle.turn else None
