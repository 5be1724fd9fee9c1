"""What a player may see: no secret roll but their own, no hidden NPC, and no hidden number."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from bot.game.game import Game, recast
from bot.model import keys
from bot.model.damage import Defence
from bot.model.effects import Gives, RollModifier
from bot.model.ledger import EffectChange, Entry, HpChange
from bot.model.records import Effect, Guard, Npc, Party, Roll
from bot.rules import effects, hit_points

# No NPC has this number, so the stand-in has no pool to give away.
UNSEEN = Party(keys.npc(999_999_999), "Someone unseen")


def is_hidden(game: Game, key: str) -> bool:
    """An NPC whose making was undone has left no record, and may have been hidden."""
    if not keys.is_npc(key):
        return False
    npc = game.state.find(Npc, keys.number(key))
    return npc is None or npc.hidden


def is_hiding(game: Game, key: str) -> bool:
    """Whether this is an NPC that is known to be hidden."""
    npc = game.state.find(Npc, keys.number(key)) if keys.is_npc(key) else None
    return npc is not None and npc.hidden


def may_see(game: Game, member_id: str, roll: Roll) -> bool:
    if not roll.secret or game.is_gm(member_id):
        return True
    return roll.by.id == member_id and keeps_own_secret(game, member_id, roll.owner)


def keeps_own_secret(game: Game, member_id: str, *who: Party) -> bool:
    """A co-GM who sits out may see what they roll as a player, and not what they rolled as GM."""
    if member_id not in game.sitting_out:
        return True
    own = {keys.pc(seat.id) for seat in game.seats_of(member_id)}
    return any(party.key in own for party in who)


def mask(game: Game, party: Party) -> Party:
    return game.of_cast(_mask, party)


def _mask(game: Game, party: Party) -> Party:
    # A label that has since become an NPC spends that NPC's dice, so it hides with it.
    npc = game.promoted(party)
    return UNSEEN if npc and npc.hidden else _on_a_roll(game, game.named_now(party))


def mask_roll(game: Game, roll: Roll) -> Roll:
    """The roll without the names of hidden NPCs."""
    return recast(roll, partial(mask, game)) if game.state.count(Npc) else roll


def roll_for_players(game: Game, roll: Roll) -> Roll:
    """As a file gives it to them. A card masks only the names, since it needs the target."""
    target = None if hit_points.hides_target(roll, game.rules) else roll.target
    hurts = tuple(body for body in roll.hurts if not is_hidden(game, body))
    guards = tuple(
        replace(each, defences=_seen_defences(game, each))
        for each in roll.guards
        if mask(game, each.who) != UNSEEN and hit_points.shows_defences(each.who.key, game.rules)
    )
    seen = mask_roll(game, replace(roll, target=target, hurts=hurts, guards=guards))
    if (swing := seen.swing) and swing.from_effects:
        swing = replace(swing, from_effects=tuple(x for x in swing.from_effects if x.effect))
    modifiers = tuple(each for each in seen.modifiers if _is_told(each, seen))
    orders = () if seen.owner == UNSEEN else seen.orders
    return replace(seen, swing=swing, modifiers=modifiers, orders=orders)


def _is_told(modifier: RollModifier, seen: Roll) -> bool:
    """No more than its card says, which of a secret effect is only how it swayed the die."""
    if seen.owner == UNSEEN or (UNSEEN in seen.on and modifier.does != "adds"):
        return False
    if modifier.does == "AC" and seen.target is None:
        return False
    return bool(modifier.name) or modifier.does not in ("adds", "AC")


def _seen_defences(game: Game, guard: Guard) -> tuple[Defence, ...]:
    if not (guard.defences and _shows_sheet(game, guard.who)):
        return ()
    secret = game.state.derived(Effect, _secret_by_holder).get(guard.who.key)
    if not secret:
        return guard.defences
    holder = game.creature(guard.who)
    unknown = set(effects.defences(secret, game.rules.system))
    unknown -= set(holder.sheet.defences if holder else ())
    return tuple(each for each in guard.defences if each not in unknown)


def _secret_by_holder(kept: Mapping[int | str, Effect]) -> dict[str, list[Effect]]:
    found: dict[str, list[Effect]] = {}
    for each in kept.values():
        if each.secret:
            found.setdefault(each.who.key, []).append(each)
    return found


def _shows_sheet(game: Game, party: Party) -> bool:
    return hit_points.health_shown(party.key, game.rules) == "numbers"


def for_players(game: Game, entry: Entry) -> Entry | None:
    """The entry as players see it, or None if they do not. Its `secret` must be up to date."""
    if entry.secret or _tells_of_a_foes_sheet(game, entry):
        return _withheld(entry)
    if entry.facts and entry.facts.secret_lines:
        # The hit points may be those of a secret roll.
        entry = replace(entry, facts=replace(entry.facts, secret_lines=()), hit_points=())
    if entry.roll is not None:
        # The roll's card is public, so its history is too, with the same stand-in.
        who = tuple(_on_a_roll(game, party) for party in entry.who)
    else:
        # The entry is not secret, so an NPC that has left no record was not hidden then.
        who = tuple(party for party in entry.who if not is_hiding(game, party.key))
    about = entry.detail if entry.kind == "undo" else entry.kind
    if len(who) < len(entry.who) and about != "battle_start":
        return _withheld(entry)
    seen = {party.key for party in who}
    movements = tuple(m for m in entry.movements if m.pool in seen or not is_hidden(game, m.pool))
    # Dice are dealt to hidden NPCs too, under names that may never have been public.
    renamed = (
        replace(m, name=_on_a_roll(game, Party(m.pool, m.name)).name)
        if entry.roll is not None or m.pool not in seen
        else m
        for m in movements
    )
    return replace(
        entry,
        who=who,
        movements=tuple(renamed),
        hit_points=_seen_changes(game, entry),
        effects=tuple(
            replace(each, who=_on_a_roll(game, each.who))
            for each in entry.effects
            if is_seen(game, each)
        ),
        turn_to=tuple(_on_a_roll(game, each) for each in entry.turn_to),
    )


def falls_for_players(game: Game, entry: Entry) -> tuple[HpChange, ...]:
    """Who went down or got up in an entry that players see, each as a change of one point."""
    if entry.facts and entry.facts.secret_lines:
        return ()
    return tuple(
        HpChange(x.body, _on_a_roll(game, x.who), 1 if x.change > 0 else -1, int(x.change > 0))
        for x in entry.hit_points
        if x.crosses_zero and mask(game, x.who) != UNSEEN
    )


def is_seen(game: Game, effect: Effect | EffectChange) -> bool:
    """Whether players know that its holder has it."""
    return not effect.secret and mask(game, effect.who) != UNSEEN


def shows_what_it_gives(game: Game, effect: Effect) -> bool:
    """What a foe gives to a foe is as secret as the rest of its sheet."""
    return _shows_sheet(game, effect.who) or keys.on_players_side(effect.maker.key)


def effect_for_players(game: Game, effect: Effect) -> Effect:
    """One that `is_seen`, without the turn that it counts from or its maker's saves."""
    gives = effect.gives
    return replace(
        effect,
        who=mask(game, effect.who),
        maker=mask(game, effect.maker),
        gives=gives if shows_what_it_gives(game, effect) else Gives(conditions=gives.conditions),
        since=effect.since and replace(effect.since, turn=None),
        saves=(),
    )


def is_public(game: Game, entry: Entry) -> bool:
    """Whether players see its sentence as the GM does. No sentence has a foe's hit points."""
    told = replace(entry, hit_points=(), effects=(), turn_to=())
    return for_players(game, told) == told


def _tells_of_a_foes_sheet(game: Game, entry: Entry) -> bool:
    """A grant of temporary hit points is all that a foe has, and Adjust betrays a defence."""
    if entry.kind == "blow":
        return not all(hit_points.shows_defences(each.key, game.rules) for each in entry.who)
    is_grant = entry.facts is not None and entry.facts.temporary
    return is_grant and not all(_shows_sheet(game, each) for each in entry.who)


def _seen_changes(game: Game, entry: Entry) -> tuple[HpChange, ...]:
    """Even a change tells a foe's number, when it stops at zero or at the maximum."""
    return tuple(
        replace(each, who=_on_a_roll(game, each.who))
        for each in entry.hit_points
        if hit_points.health_shown(each.who.key, game.rules) == "numbers"
        and mask(game, each.who) != UNSEEN
    )


def _on_a_roll(game: Game, party: Party) -> Party:
    """An NPC goes by its present name, since it may have been hidden under the one it had."""
    if not keys.is_npc(party.key):
        return party
    npc = game.state.find(Npc, keys.number(party.key))
    return UNSEEN if npc is None or npc.hidden else Party(party.key, npc.name)


def _withheld(entry: Entry) -> Entry | None:
    """That the GM undid something is always public, even if what it was is not."""
    if entry.kind != "undo":
        return None
    return Entry(entry.id, entry.session, entry.at, "undo", entry.by, undoes=entry.undoes)
