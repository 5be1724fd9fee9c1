"""How many hit points each creature has (B3)."""

from collections.abc import Iterator, Mapping, Sequence

from bot.game.effects import held_by
from bot.game.game import Game
from bot.model import keys, limits
from bot.model.creature import Creature
from bot.model.records import Combatant, Effect, Health, Party, Roll, Seat
from bot.rules import effects, hit_points
from bot.rules.hit_points import Vitals, Wounds


def body_of(actor: Creature, combatant: Combatant | None) -> str | None:
    if keys.kind(actor.key) in ("pc", "npc"):
        return actor.key
    return combatant.body if combatant else None


def vitals_of(game: Game, actor: Creature, combatant: Combatant | None = None) -> Vitals | None:
    """None for a creature with no maximum. A monster has hit points only as a combatant."""
    maximum = _maximum(game, actor, combatant)
    if maximum is None or (actor.is_label and combatant is None):
        return None
    health = game.state.find(Health, body_of(actor, combatant) or "")
    lost, temp = (health.lost, health.temp) if health else (0, 0)
    return hit_points.vitals(maximum, lost, game.rules.system, temp)


def death_saves(game: Game, actor: Creature, combatant: Combatant | None = None) -> Wounds | None:
    """H9: only in 5e, and only for someone who is down."""
    health = game.state.find(Health, body_of(actor, combatant) or "")
    is_dying = game.rules.system == "5e" and is_down(game, actor, combatant)
    return hit_points.wounds_of(health) if health and is_dying else None


def is_down(game: Game, actor: Creature, combatant: Combatant | None = None) -> bool:
    state = vitals_of(game, actor, combatant)
    return state is not None and state.is_down


def bearer(game: Game, party: Party) -> Creature | None:
    """Even a character who has left their seat, whose wounds wait for them."""
    seat = game.state.find(Seat, keys.number(party.key)) if keys.is_character(party.key) else None
    return game.pc(seat) if seat else game.creature(party)


def maximum_of(game: Game, party: Party, body: str) -> int | None:
    actor = bearer(game, party)
    has_extras = game.state.derived(Effect, _any_give_hit_points)
    fighting = game.state.all(Combatant) if has_extras else ()
    own = (x for x in fighting if x.body == body) if keys.is_label(party.key) else ()
    return _maximum(game, actor, next(iter(own), None)) if actor else None


def _maximum(game: Game, actor: Creature, combatant: Combatant | None) -> int | None:
    maximum = actor.sheet.max_hp
    if maximum is None or not game.state.derived(Effect, _any_give_hit_points):
        return maximum
    held = held_by(game, actor.key, combatant)
    return min(max(maximum + effects.extra_hit_points(held), 1), limits.SHEET_NUMBER)


def _any_give_hit_points(kept: Mapping[int | str, Effect]) -> bool:
    return any(each.gives.hp for each in kept.values())


def vitals_at(game: Game, health: Health, lost: int, temp: int = 0) -> Vitals | None:
    maximum = maximum_of(game, health.who, health.id)
    return None if maximum is None else hit_points.vitals(maximum, lost, game.rules.system, temp)


def left_by(game: Game, lines: Sequence[Roll]) -> Iterator[tuple[Party, Vitals]]:
    """How these rolls' action left each creature that it struck, whatever has happened since."""
    ids = {roll.id for roll in lines}
    for body in dict.fromkeys(body for roll in lines for body in roll.hurts):
        health = game.state.find(Health, body)
        blow = health and next((each for each in health.blows if each.roll in ids), None)
        if health and blow and (state := vitals_at(game, health, blow.left_lost, blow.left_temp)):
            yield health.who, state


def caught_next(game: Game, blast: Roll, *, with_hidden: bool = False) -> list[Creature]:
    """Who could yet be named as in this blast: those in its battle, or else those at the table."""
    found: list[tuple[Creature | None, Combatant | None]]
    if battle := game.battle_in(blast.channel):
        found = [(game.creature(each.who), each) for each in game.combatants(battle)]
    else:
        found = [(each, None) for each in (*game.party(), *map(game.npc, game.npcs()))]
    return [
        actor
        for actor, combatant in found
        if actor and (with_hidden or not actor.hidden)
        if vitals_of(game, actor, combatant) and body_of(actor, combatant) not in blast.hurts
    ]
