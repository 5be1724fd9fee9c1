"""A battle's combatants in the order of their turns (B2)."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from bot.game.durations import has_run_out
from bot.game.effects import losing_turns_to, on_initiative
from bot.game.game import Game
from bot.game.health import vitals_of
from bot.game.hidden_words import has_hidden_npcs
from bot.game.places import kin, rank_of, turn_leader, unended
from bot.model import keys
from bot.model.creature import Creature
from bot.model.records import Battle, Combatant, Effect, Party, Roll
from bot.rules import monsters, turns
from bot.rules.effects import When
from bot.rules.hit_points import Vitals
from bot.rules.turns import Rank


class Fighter(NamedTuple):
    actor: Creature
    combatant: Combatant
    vitals: Vitals | None
    takes_a_turn: bool
    # To an effect, which will still be on it when its place comes.
    loses_turn: bool = False

    @property
    def is_down(self) -> bool:
        return self.vitals is not None and self.vitals.is_down


class Slot(NamedTuple):
    """One turn: a character's, an NPC's, or that of the monsters who share a roll."""

    rank: Rank
    fighters: list[Fighter]
    # In this round.
    is_over: bool

    @property
    def able(self) -> list[Fighter]:
        return [each for each in self.standing if not each.loses_turn]

    @property
    def standing(self) -> list[Fighter]:
        return [each for each in self.fighters if each.takes_a_turn]

    @property
    def whose(self) -> list[Party]:
        """Whose turn it is said to be, which is never a companion's."""
        own = [each for each in self.fighters if each.actor.character]
        return [each.actor.party for each in own or self.able or self.fighters]

    @property
    def leader(self) -> Combatant:
        return self.fighters[0].combatant

    @property
    def is_a_characters(self) -> bool:
        return self.fighters[0].actor.character is not None

    @property
    def is_hidden(self) -> bool:
        return self.fighters[0].actor.hidden


class _Placed(NamedTuple):
    """What does not depend on whose turn it is."""

    fighter: Fighter
    leader: Combatant
    rank: Rank
    costing_turns: list[Effect]


def as_fighter(game: Game, combatant: Combatant) -> Fighter | None:
    """None for one who has left the table."""
    if (actor := game.creature(combatant.who)) is None:
        return None
    vitals, is_player = vitals_of(game, actor, combatant), actor.character is not None
    hp = vitals.hp if vitals else None
    acts = turns.takes_a_turn(is_player=is_player, hp=hp, system=game.rules.system)
    return Fighter(actor, combatant, vitals, acts)


def fighters(game: Game, battle: Battle, *, with_hidden: bool = False) -> list[Fighter]:
    return fighters_among(game, game.combatants(battle), with_hidden=with_hidden)


def fighters_among(
    game: Game, combatants: Iterable[Combatant], *, with_hidden: bool = False
) -> list[Fighter]:
    """Those who are still at the table, with Goblin 2 before Goblin 10."""
    found = filter(None, (as_fighter(game, each) for each in combatants))
    return sorted(
        (each for each in found if with_hidden or not each.actor.hidden),
        key=lambda x: (bool(x.actor.owner), monsters.split_number(x.actor.name)[1] or 0),
    )


def slots(game: Game, battle: Battle, *, with_hidden: bool = False) -> list[Slot]:
    return game.once(_slots, battle, with_hidden and has_hidden_npcs(game))


def _slots(game: Game, battle: Battle, with_hidden: bool) -> list[Slot]:
    placed = game.once(_place_everyone, battle.id)
    return _in_slots(game, battle, (x for x in placed if with_hidden or not x.fighter.actor.hidden))


def _place_everyone(game: Game, battle_id: int) -> list[_Placed]:
    everyone = game.combatants_in(battle_id)
    return [_place(game, each) for each in fighters_among(game, everyone, with_hidden=True)]


def shares_a_roll(game: Game, battle: Battle, party: Party) -> Hashable:
    """B2: the same for those of a kind, unless effects would move their initiative apart."""
    combatant = game.state.find(Combatant, keys.combatant(battle.id, party.key))
    return kin(game, party), on_initiative(game, party.key, combatant)


def acting(game: Game, battle: Battle, order: list[Slot]) -> list[Slot]:
    """The present turn, or those of a block that are still to be ended."""
    if not battle.block:
        return list(filter(None, [on_turn(game, battle, order)]))
    left = [slot for slot in order if unended(battle, slot.leader)]
    return [slot for slot in left if slot.able] or left


def on_turn(game: Game, battle: Battle, order: list[Slot]) -> Slot | None:
    """None before the first turn, and once whoever had it has left. A block's come as one."""
    if battle.turn is None:
        return None
    if battle.block:
        left = acting(game, battle, order)
        everyone = [each for slot in left for each in slot.fighters]
        return Slot(left[0].rank, everyone, is_over=False) if left else None
    rank, key = rank_of(game, battle.turn), battle.turn.who.key
    unmoved = (slot for slot in order if slot.rank == rank and not slot.is_over)
    moved = (slot for slot in order if any(each.actor.key == key for each in slot.fighters))
    return next(unmoved, None) or next(moved, None)


def present(game: Game, battle: Battle) -> Slot | None:
    """As `on_turn`, but as a rule it looks at nobody else's sheet."""
    if (now := _rank_now(game, battle)) is None:
        return None
    if not battle.block:
        alike = (x for x in game.combatants(battle) if rank_of(game, turn_leader(game, x)) == now)
        for slot in _in_slots(game, battle, (_place(game, x) for x in fighters_among(game, alike))):
            if not slot.is_over:
                return slot
    return on_turn(game, battle, slots(game, battle))


def foes_on_turn(game: Game, channel: int) -> list[Creature]:
    """Those who can act, if it is the turn of the GM's creatures in this channel's battle."""
    battle = game.battle_in(channel)
    now = present(game, battle) if battle else None
    able = now.able if now and now.rank.is_foe else []
    return [each.actor for each in [each for each in able if not each.is_down] or able]


def acts_now(game: Game, combatant: Combatant) -> bool:
    """Whether it is their turn, and their hit points let them use it."""
    battle = game.state.find(Battle, combatant.battle)
    now = battle and present(game, battle)
    return any(
        turns.can_act(each.vitals.hp if each.vitals else None, game.rules.system)
        for each in (now.fighters if now else ())
        if each.combatant.id == combatant.id
    )


def coming(game: Game, battle: Battle, order: list[Slot]) -> tuple[Slot, bool] | None:
    """Whose turn is next, and whether it begins a round. None if nobody can take one."""
    if slot := next((each for each in _still_to_act(game, battle, order) if each.able), None):
        return slot, False
    first = leading(game, battle)
    return (first, True) if first else None


def leading(game: Game, battle: Battle) -> Slot | None:
    """Who would begin a new round. None in a battle that goes only by rounds."""
    order = slots(game, replace(battle, turn=None, round=battle.round + 1))
    return next((slot for slot in order if slot.able), None) if has_order(battle, order) else None


def first_turn(battle: Battle, order: list[Slot]) -> Slot | None:
    """Who begins round 1, if there is an order and that is still to come."""
    is_to_come = battle.round == 1 and battle.turn is None and has_order(battle, order)
    return next((slot for slot in order if slot.able), None) if is_to_come else None


def rounds_begun(battle: Battle, order: list[Slot]) -> int:
    return 0 if first_turn(battle, order) else battle.round


def ended_by(game: Game, battle: Battle, coming: Slot) -> list[Fighter]:
    """Whose turn is over once that one begins: whoever has it, and any who are passed over."""
    order = slots(game, battle, with_hidden=True)
    current = on_turn(game, battle, order)
    later = {id(slot) for slot in _still_to_act(game, battle, order) if slot.rank >= coming.rank}
    due = (slot for slot in order if slot is current or not slot.is_over)
    return [each for slot in due if id(slot) not in later for each in slot.fighters]


def passed_unseen(game: Game, before: Battle, after: Battle) -> list[Creature]:
    """Hidden NPCs take no turn that players could see. These lay between the two turns.

    `game` is as it was before.
    """
    if after.turn is None:
        return []
    order, now = slots(game, before, with_hidden=True), rank_of(game, after.turn)

    def lies_between(slot: Slot) -> bool:
        if after.round > before.round:
            return not slot.is_over or slot.rank < now
        return not slot.is_over and slot.rank < now

    return [
        each.actor for slot in order if slot.is_hidden and lies_between(slot) for each in slot.able
    ]


def coming_unseen(game: Game, battle: Battle) -> Iterator[tuple[Creature, Creature]]:
    """Hidden NPCs whom players' own presses will pass, each with the character before it."""
    order = [slot for slot in slots(game, battle, with_hidden=True) if slot.able]
    if not (now := acting(game, battle, order)):
        return
    at, last = order.index(now[0]), now[0].able[0].actor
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


def keeps_track(battle: Battle, order: list[Slot]) -> bool:
    """Whether anything in view uses turns, hit points or monsters. If not, none is mentioned."""
    seen = [each for slot in order for each in slot.fighters]
    return has_order(battle, order) or any(each.vitals or each.actor.monster for each in seen)


def waiting_on(game: Game, roll: Roll) -> Battle | None:
    """The battle in which this is someone's initiative, if its first turn is still to come."""
    for battle in game.battles() if roll.kind == "initiative" else ():
        if not battle.turn and any(c.initiative_roll == roll.id for c in game.combatants(battle)):
            return battle
    return None


def stands_for(game: Game, roll: Roll, who: Collection[str]) -> bool:
    """Whether it is the roll of one of these keys. Monsters that share it all own it."""
    if (key := game.owner_now(roll).key) in who or keys.principal(key) in who:
        return True
    sharing = game.state.all(Combatant) if roll.kind == "initiative" else ()
    return any(each.initiative_roll == roll.id and each.who.key in who for each in sharing)


def _in_slots(game: Game, battle: Battle, placed: Iterable[_Placed]) -> list[Slot]:
    sharing: dict[tuple[Rank, bool], list[Fighter]] = {}
    now = _rank_now(game, battle)
    for fighter, leader, rank, costing in placed:
        is_over = turns.is_over(rank, leader.due_round, now, battle.round)
        if costing:
            own = unended(battle, leader)
            its_turn = When(own.round if own else battle.round + is_over, rank)
            lasts = (not has_run_out(game, each, battle, its_turn) for each in costing)
            fighter = fighter._replace(loses_turn=any(lasts))
        sharing.setdefault((rank, is_over), []).append(fighter)
    return [Slot(rank, sharing[rank, is_over], is_over) for rank, is_over in sorted(sharing)]


def _place(game: Game, fighter: Fighter) -> _Placed:
    leader = turn_leader(game, fighter.combatant)
    costing = losing_turns_to(game, fighter.actor.key, fighter.combatant)
    return _Placed(fighter, leader, rank_of(game, leader), costing)


def _still_to_act(game: Game, battle: Battle, order: list[Slot]) -> list[Slot]:
    """In this round, once the present turn has ended."""
    current = on_turn(game, battle, order)
    waiting = [slot for slot in order if not slot.is_over]
    others = [slot for slot in waiting if slot is not current]
    ranks = [slot.rank for slot in others if slot.able and not slot.is_hidden]
    now = _rank_now(game, battle)
    return waiting if current and now and turns.is_delayed(now, current.rank, ranks) else others


def _rank_now(game: Game, battle: Battle) -> Rank | None:
    return rank_of(game, battle.turn) if battle.turn else None
