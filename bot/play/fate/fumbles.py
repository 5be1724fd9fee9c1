"""Fumbling the other side's roll (F10, G3), and answering a fumble (F11)."""

from functools import cache
from typing import Literal

from bot.game import order
from bot.game.counters import waiting_fumbles
from bot.game.game import Game
from bot.game.secrecy import may_see
from bot.model import keys, names
from bot.model.creature import Creature
from bot.model.errors import Refusal
from bot.model.messages import say
from bot.model.records import Party, Roll, Step
from bot.play.engine.referee import action
from bot.play.engine.turn import Turn
from bot.play.fate import standing_counters, waste, which_roll
from bot.play.fate.boosts import claimed_by, owner_as_payer
from bot.play.finding import actors, creatures, monster_kinds
from bot.play.rolls.follow_ups import record_move
from bot.play.rolls.open_rolls import (
    RollEvent,
    Wanted,
    check_room,
    find_open_roll,
    refuse_roll_with_total,
    typed_roll,
    visible_open_rolls,
)
from bot.rules import fumbling, gm, rolls
from bot.words import refusals


@action
async def fumble(
    turn: Turn,
    on: str | None = None,
    roll: int | str | None = None,
    total: int | None = None,
    character: str | None = None,
    npc: str | None = None,
    *,
    from_board: bool = False,
) -> RollEvent:
    turn.require_fate()
    refuse_roll_with_total(roll, total)
    # A button's roll comes first, so that a stale one says what became of it.
    found = await find_open_roll(turn, roll) if isinstance(roll, int) else None
    turn.require_session()
    actor = actors.acting(turn, character, npc)
    by_player = actor.on_players_side
    victims = _victims(turn, on, by_player) if on else []
    victim, theirs = victims[0] if victims else None, {each.key for each in victims}

    def is_meant(each: Roll) -> bool:
        if victims:
            return each.owner.key in theirs or order.stands_for(turn, each, theirs)
        return gm.are_opposed(actor.key, each.owner.key)

    if isinstance(roll, str):
        found = await find_open_roll(turn, roll, is_meant)
    elif found is None and total is None:
        fumblers = [actor] if character or npc else actors.own_actors(turn) or [actor]
        found = await which_roll.to_fumble(
            turn, is_meant, fumblers, is_named=bool(victim), from_board=from_board
        )
    if not (character or npc):
        actor = _next_fumbler(turn, found, actor)
    if found is not None:
        if victim and not is_meant(found):
            raise Refusal(
                "That roll is not {name}'s. Pick the roll or its owner, not both.", name=victim.name
            )
        if reason := fumbling.why_no_fumble(found, actor, turn.rules.fumble_limit):
            raise Refusal.saying(refusals.no_fumble(reason, actor))
        waste.confirm_fumble(turn, found, actor)
    target = found or typed_roll(turn, victim or _default_victim(turn, by_player), total)
    check_room(target, 1)

    faces = turn.spend(actor)
    step = Step(turn.next_entry, "fumble", actor.party, turn.caller.member, actor.die, faces)
    moved = turn.change(target, steps=(*target.steps, step))
    await turn.load_action(moved)
    moved = turn.put(standing_counters.answered(turn, moved))
    event = await record_move(
        turn, "fumble", moved, actor.party, before=found, die=actor.die, faces=faces
    )
    if (step := moved.steps[-1]).by_order:
        return event._replace(entry=turn.add_facts(answer=step.answer, opposed=step.opposed))
    return event


@action
async def answer(
    turn: Turn,
    how: Literal["countered", "passed"],
    roll: int | str | None = None,
    character: str | None = None,
    fumble_entry: int | None = None,
) -> RollEvent:
    """Counter or pass. A button names its fumble; a command takes the latest."""
    turn.require_fate()
    if roll is None:
        found = _waiting(turn, _is_for_caller(turn, character))
    else:
        found = await find_open_roll(turn, roll, _is_for_caller(turn, character))
    open_fumbles = [s for s in rolls.unanswered_fumbles(found) if fumble_entry in (None, s.entry)]
    if not open_fumbles:
        raise Refusal(
            "No fumble waits on that roll: it has been answered or undone, or the roll "
            "does not count. Nothing was spent, and a counter cannot be countered."
        )
    step = open_fumbles[-1]
    owned, opposed = found, None
    # A GM can pass for anyone, even someone who has left.
    if how == "countered" or not turn.by_gm:
        actor = owner_as_payer(turn, found, character)
        owned = claimed_by(found, actor)
        if how == "countered":
            if not turn.dice(actor.pool):
                raise Refusal(
                    "{name} has no fate dice left, so the fumble stands.", name=actor.name
                )
            waste.confirm_counter(turn, found, step)
            opposed = standing_counters.pay_to_counter(turn, actor)
    moved = fumbling.answered(owned, step, how, turn.caller.member, opposed)
    kind: Literal["counter", "pass"] = "counter" if how == "countered" else "pass"
    event = await record_move(turn, kind, turn.put(moved), before=found, faces=step.faces)
    return event._replace(entry=turn.add_facts(opposed=opposed)) if opposed else event


def waits_on(game: Game, roll: Roll) -> list[str]:
    """The members who are to answer a fumble on this roll."""
    if not waiting_fumbles(game, roll):
        return []
    gms = game.gms
    if not keys.on_players_side(roll.owner.key):
        return [roll.by.id] if roll.by.id in gms else list(gms)
    owner = game.creature(roll.owner)
    return [owner.player] if owner and owner.player and may_see(game, owner.player, roll) else []


def _victims(turn: Turn, on: str, by_player: bool) -> list[Party]:
    """Several for a kind of monster, and none for any roll of the GM's."""
    if not by_player:
        companions = [x for owner in turn.party() for x in turn.companions_of(owner.key)]
        return [each.party for each in names.named(on, companions) or [actors.seated(turn, on)]]
    if creatures.means_the_gm(turn, on):
        return []
    if actors.matching(on, turn.party()):
        raise Refusal("A player fumbles only the GM's rolls. Name an NPC, or nobody.")
    if pack := monster_kinds.named(turn, on, or_character=False):
        return [each.party for each in (*pack.standing, *pack.members)]
    what = "NPC with a roll, a pool or a place in a battle"
    return [creatures.find(turn, on, creatures.FOES, what).party]


def _default_victim(turn: Turn, by_player: bool) -> Party:
    if by_player:
        return keys.THE_GM
    party = turn.party()
    if not party:
        raise Refusal("Nobody is seated, so there is no roll to fumble.")
    return party[0].party if len(party) == 1 else keys.ANY_PLAYER


def _next_fumbler(turn: Turn, roll: Roll | None, default: Creature) -> Creature:
    """A player with two characters fumbles with the second once the first can no more."""
    own = actors.own_actors(turn)
    if turn.rules.fumble_limit == "any":
        return next((each for each in own if turn.dice(each.pool)), default)
    return next((each for each in own if roll and not fumbling.has_fumbled(roll, each)), default)


def _is_for_caller(turn: Turn, character: str | None) -> Wanted:
    """Whether a roll has a fumble that is the caller's to answer."""

    @cache
    def own_keys() -> set[str]:
        own = [actors.acting_character(turn, character)] if character else actors.own_actors(turn)
        return {keys.ANY_PLAYER.key, *(actor.key for actor in own)}

    def is_theirs(roll: Roll) -> bool:
        if turn.by_gm and not character:
            return not keys.on_players_side(roll.owner.key)
        return keys.principal(roll.owner.key) in own_keys()

    return lambda roll: bool(rolls.unanswered_fumbles(roll)) and is_theirs(roll)


def _waiting(turn: Turn, is_for_caller: Wanted) -> Roll:
    """The latest fumbled roll that is the caller's to answer, preferring this channel's."""
    turn.require_session()
    mine = list(filter(is_for_caller, visible_open_rolls(turn)))
    if not mine:
        raise Refusal.saying(
            say("No fumble is waiting for your answer. /pending lists what is."),
            say("To answer for a player, name their character.") if turn.by_gm else None,
        )
    here = turn.caller.channel
    return min(mine, key=lambda roll: (not waiting_fumbles(turn, roll), roll.channel != here))
