"""How long an effect has left, by the turns of its battle (E3)."""

from msgspec.structs import replace

from bot.game.effects import counted_in
from bot.game.game import Game
from bot.game.places import rank_of, turn_leader, unended
from bot.model import keys
from bot.model.records import Battle, Combatant, Effect, Moment, Party, Place
from bot.rules import effects, turns
from bot.rules.effects import When


def when(game: Game, moment: Moment | Battle) -> When:
    return When(moment.round, rank_of(game, moment.turn) if moment.turn else None)


def _now_for(game: Game, effect: Effect, battle: Battle) -> When:
    """B6: the turns of a block all begin with it, and each lasts until its player ends it."""
    now = when(game, battle)
    if not (battle.block and now.rank):
        return now
    place = effect.since and effect.since.turn
    its = place and game.state.find(Combatant, keys.combatant(battle.id, place.who.key))
    own = unended(battle, turn_leader(game, its)) if its else None
    if own and (effect.to_turns_end or own.round < battle.round):
        return When(own.round, turns.rank_in(own))
    begun = (turns.rank_in(each) for each in battle.block if each.round == battle.round)
    return When(battle.round, max(begun, default=now.rank))


def has_run_out(game: Game, effect: Effect, battle: Battle, at: When) -> bool:
    if effect.since is None or effect.since.battle != battle.id:
        return False
    return effects.has_run_out(effect, *_span(game, effect, effect.since, battle, at))


def is_over_now(game: Game, effect: Effect, battle: Battle) -> bool:
    return has_run_out(game, effect, battle, _now_for(game, effect, battle))


def rounds_left(game: Game, effect: Effect) -> int | None:
    battle = counted_in(game, effect)
    if not (effect.rounds and effect.since and battle):
        return effect.rounds
    now = _now_for(game, effect, battle)
    return effects.rounds_left(effect, *_span(game, effect, effect.since, battle, now))


def moment_for(game: Game, battle: Battle, maker: Party) -> Moment:
    """Now. Of monsters that share the turn it goes by its maker, who may be moved without them."""
    place = battle.turn
    own = game.state.find(Combatant, keys.combatant(battle.id, maker.key))
    if place and battle.block:
        return _moment_in_block(game, battle, place, own)
    if place and own and rank_of(game, own) == rank_of(game, place):
        place = replace(place, who=own.who)
    return Moment(battle.id, battle.round, place)


def _moment_in_block(game: Game, battle: Battle, place: Place, maker: Combatant | None) -> Moment:
    """Its maker's own turn, or for anyone outside the block the first that has not ended."""
    fighting = {each.who.key: each for each in game.combatants(battle)}
    theirs = [(x, fighting[key]) for x in battle.block if (key := keys.pc(x.seat)) in fighting]
    own = (x for x in theirs if maker and x[1] == turn_leader(game, maker))
    found = next(own, None) or next((x for x in theirs if unended(battle, x[1])), None)
    if found is None:
        return Moment(battle.id, battle.round, place)
    turn, who = found[0], found[1].who
    return Moment(battle.id, turn.round, Place(place.entry, who, turn.initiative, turn.modifier))


def _span(
    game: Game, effect: Effect, since: Moment, battle: Battle, at: When
) -> tuple[When, When, int]:
    """From which turn to which, and the round in which the first is next due.

    If whoever had that turn is moved, 5e goes by them. 3.5 counts rounds by the initiative count.
    """
    began, place = when(game, since), since.turn
    own = place and game.state.find(Combatant, keys.combatant(since.battle, place.who.key))
    if not (place and own):
        return began, at, 0
    if (own.initiative, own.modifier) == (place.initiative, place.modifier):
        return began, at, own.due_round
    if game.rules.system != "5e" and effect.rounds:
        return began, at, 0
    rank = rank_of(game, own)
    # The present turn is still in the place from which they were moved.
    if battle.turn and battle.turn.who.key == own.who.key and at == when(game, battle):
        at = When(at.round, rank)
    return When(since.round, rank), at, own.due_round
