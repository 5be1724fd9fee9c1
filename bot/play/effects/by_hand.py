"""`/effect add` and `/effect end` (E1, E3)."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.game import order
from bot.game.effects import held_by, in_force
from bot.game.secrecy import is_hiding, is_seen
from bot.model import keys, limits, names
from bot.model.creature import Creature
from bot.model.effects import Gives
from bot.model.errors import Answer, Refusal
from bot.model.ledger import Entry
from bot.model.messages import say
from bot.model.name_index import NameIndex
from bot.model.records import Effect, Roll
from bot.play.effects import giving, known_effects
from bot.play.engine.referee import action
from bot.play.engine.turn import Turn
from bot.play.finding import actors, choosing, creatures, targets
from bot.play.finding.combatants import combatant_here
from bot.play.roster.sheets import NONE
from bot.readers.effects import condition_called, read_duration, read_gives
from bot.rules import conditions
from bot.store.history import find_entry
from bot.words.entries import list_names

_NOBODY = "-"


class EffectEvent(NamedTuple):
    entry: Entry
    effects: Sequence[Effect]
    immune: Sequence[Creature] = ()


@action
async def add(
    turn: Turn,
    name: str,
    on: str | None = None,
    gives: str | None = None,
    rounds: str | None = None,
) -> EffectEvent:
    turn.require_session()
    maker = actors.acting(turn)
    if not on and maker.is_gm:
        raise Refusal("Say who has it, in on: such as Ana, Goblin 2 or everyone.")
    holders = targets.aimed_at(turn, [on], by=maker) if on else [maker]
    name, is_secret = names.tidy_name(name), known_effects.is_the_gms_own(turn, maker, holders)
    is_secret |= all(each.hidden for each in holders)
    if gives is None:
        name = _as_known(turn, name, maker)
        given = _from_memory(turn, name, maker, is_secret=is_secret)
    else:
        own_rolls = known_effects.roll_names(turn, holders)
        given = Gives() if gives.strip() in NONE else read_gives(gives, own_rolls)
        given = known_effects.with_its_condition(name, given)
    duration = read_duration(rounds) if rounds and rounds.strip() not in NONE else None
    if maker.is_gm and given.concentration and turn.rules.system == "5e":
        maker = _who_concentrates(turn, name, holders)
    gift = giving.prepared(turn, name, given, duration, maker.party, holders)
    if not gift.holders:
        raise giving.all_immune(turn, gift.immune)
    known_effects.remember(turn, name, given, is_secret=is_secret)
    giving.end_namesakes(turn, gift, or_if=partial(_may_correct, turn))
    lasting = giving.rolled_rounds(turn, gift)
    made = giving.give(turn, gift, lasting, secret=False)
    entry = turn.record("effect", *(each.who for each in made), text=name, total=lasting)
    return EffectEvent(entry, made, gift.immune)


@action
async def end(turn: Turn, name: str, on: str | None = None) -> EffectEvent:
    turn.require_session()
    known = seen_by_caller(turn)
    if on:
        holders = targets.aimed_at(turn, [on], by=actors.acting(turn), with_down=True)
        held = [x for c in holders for x in held_by(turn, c.key, combatant_here(turn, c))]
        known = [each for each in known if each in held]
    if not known:
        raise Refusal("No effect is in force there, so there is nothing to end.")
    titles = NameIndex(
        {each.name.casefold(): names.Titled(each.name, None) for each in known}.values()
    )
    name = choosing.choose(turn, name, titles, "effect in force", choosing.by_name).name
    called = [each for each in known if giving.is_called(each, name)]
    own = [each for each in called if may_end(turn, each)]
    if not own or (on and len(own) < len(called)):
        raise Refusal(
            "Only a GM, whoever gave {name}, or its holder's player can end it.", name=name
        )
    ended = [turn.change(each, ended=True) for each in own]
    who = dict.fromkeys(each.who for each in ended)
    is_secret = any(each.secret for each in ended)
    return EffectEvent(turn.record("effect_end", *who, text=name, secret=is_secret), ended)


@action
async def reveal(turn: Turn, entry: int) -> EffectEvent:
    """For those that a secret roll with no dice gave."""
    turn.require_session()
    given = (each for each in seen_by_caller(turn) if each.entry == entry and each.action is None)
    secrets = [each for each in given if each.secret]
    if not secrets:
        raise Refusal("That effect has ended, or is public already.")
    if any(is_hiding(turn, each.who.key) for each in secrets):
        raise Refusal("Its holder is hidden, so nothing was shown. Reveal that NPC first.")
    shown = [turn.change(each, secret=False) for each in secrets]
    who = dict.fromkeys(each.who for each in shown)
    text = list_names(list(dict.fromkeys(each.name for each in shown)))
    return EffectEvent(turn.record("effect", *who, text=text), shown)


async def reveal_beside(turn: Turn, lines: Sequence[Roll]) -> None:
    """Those that came with an action and follow no result, as the Rage of "rage, greataxe"."""
    ids = {roll.id for roll in lines}
    for each in turn.state.all(Effect):
        if each.secret and each.action is None and each.after_roll + 1 in ids:
            logged = await find_entry(turn.store, turn.state.id, each.entry)
            if logged and logged.entry.roll in ids:
                turn.change(each, secret=False)


def seen_by_caller(turn: Turn) -> list[Effect]:
    return [each for each in in_force(turn) if _is_known(turn, each)]


def _is_known(turn: Turn, effect: Effect) -> bool:
    is_own_secret = effect.by.id == turn.member_id and keys.on_players_side(effect.maker.key)
    return turn.by_gm or is_seen(turn, effect) or is_own_secret


def _may_correct(turn: Turn, effect: Effect) -> bool:
    """One that somebody else concentrates on is theirs to lose."""
    return _is_known(turn, effect) and may_end(turn, effect) and not effect.gives.concentration


def may_end(turn: Turn, effect: Effect) -> bool:
    players = (each for each in (effect.who, effect.maker) if keys.on_players_side(each.key))
    concerned = filter(None, map(turn.creature, players))
    return turn.by_gm or any(actors.controls(turn, each) for each in concerned)


def names_to_offer(turn: Turn, maker: Creature | None) -> list[str]:
    own = (each.name for each in (maker.sheet.rolls if maker else ()) if each.has_effect)
    known = (each.name for each in known_effects.known_to_caller(turn))
    standard = (each.capitalize() for each in conditions.of_system(turn.rules.system))
    return list({each.casefold(): each for each in (*own, *known, *standard)}.values())


def _as_known(turn: Turn, name: str, maker: Creature) -> str:
    """A slip must not turn Bless into a reminder that gives nothing."""
    index = NameIndex(names.Titled(each, None) for each in names_to_offer(turn, maker))
    if same := index.exact(name):
        return same[0].name
    if condition := condition_called(name):
        return condition.capitalize()
    near = [
        each.name for each in index.partial(name) or index.slips(name) or index.closest(name, 0.8)
    ]
    if not near:
        return name
    offered = [
        *(Answer(x, x) for x in near[: choosing.MOST_OFFERED]),
        Answer("Just a reminder", name),
    ]
    prompt = say("Does “{name}” mean {known}?", name=name, known=" or ".join(near[:5]))
    return turn.ask(choosing.topic(name), prompt, offered)


def _from_memory(turn: Turn, name: str, maker: Creature, *, is_secret: bool) -> Gives:
    own = [each for each in names.named(name, maker.sheet.rolls) if each.has_effect]
    if own:
        return known_effects.of_named_roll(turn, own[0], is_secret=is_secret)
    return known_effects.recalled(turn, name, is_secret=is_secret)


def _who_concentrates(turn: Turn, name: str, holders: Sequence[Creature]) -> Creature:
    battle = turn.battle_in(turn.caller.channel)
    fighting = (x.actor for x in order.fighters(turn, battle, with_hidden=True)) if battle else ()
    able = {each.key: each for each in (*holders, *fighting, *actors.known_actors(turn))}
    offered = [*map(creatures.offer, list(able.values())[: limits.ACTION_LINES])]
    offered.append(Answer("Nobody that the bot follows", _NOBODY))
    meant = turn.ask("maker", say("Who concentrates on {name}?", name=name), offered)
    return able.get(meant) or turn.gm()
