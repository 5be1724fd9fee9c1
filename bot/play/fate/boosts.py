"""Adding fate dice to a roll: one's own (F5), or another's (F8)."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from bot.game import order
from bot.model import keys
from bot.model.creature import Creature
from bot.model.errors import Refusal
from bot.model.messages import Message
from bot.model.records import Roll, Step
from bot.model.step_kinds import StepKind
from bot.play.engine.referee import action
from bot.play.engine.turn import Turn
from bot.play.fate import waste, which_roll
from bot.play.finding import actors, creatures, monster_kinds
from bot.play.rolls.follow_ups import record_move
from bot.play.rolls.open_rolls import (
    RollEvent,
    Wanted,
    check_room,
    find_open_roll,
    refuse_roll_with_total,
    typed_roll,
)
from bot.play.roster import untold
from bot.rules import gm, helping, rolls
from bot.words import refusals


class Payer(NamedTuple):
    """Whose dice a spend is to take."""

    owns: Wanted
    # Found only if it is needed, since a kind of monster takes a question.
    creature: Callable[[], Creature]
    # A GM named them, so they may take over a roll that named nobody.
    is_named_npc: bool = False

    @classmethod
    def named(cls, turn: Turn, character: str | None, npc: str | None) -> "Payer":
        creature = cache(partial(actors.acting, turn, character, npc))
        if not (character or npc):
            return cls(callers_rolls(turn), creature)

        @cache
        def owners() -> set[str]:
            kind = npc if turn.by_gm and not character else None
            pack = monster_kinds.named(turn, kind, or_character=False) if kind else None
            return {each.key for each in (pack.members if pack else [creature()])}

        return cls(lambda roll: order.stands_for(turn, roll, owners()), creature, bool(npc))

    @classmethod
    def among(cls, turn: Turn, owners: Sequence[Creature]) -> "Payer":
        """One creature, or the first of a kind that shares the GM's dice."""
        owns = partial(order.stands_for, turn, who={each.key for each in owners})
        return cls(owns, lambda: owners[0], not owners[0].on_players_side)


@action
async def spend(
    turn: Turn,
    dice: int = 1,
    roll: int | str | None = None,
    total: int | None = None,
    character: str | None = None,
    npc: str | None = None,
    *,
    from_board: bool = False,
) -> RollEvent:
    turn.require_fate()
    refuse_roll_with_total(roll, total)
    payer = Payer.named(turn, character, npc)
    found = None if roll is None else await find_open_roll(turn, roll, payer.owns)
    turn.require_session()
    if roll is None and total is None:
        found = await _likely_roll(turn, payer, dice, from_board)
    return await _boost(turn, payer, dice, found, total, character)


async def spend_one(turn: Turn, payer: Payer) -> RollEvent:
    """From a panel, which like the board is pressed without seeing a roll."""
    turn.require_fate_session()
    return await _boost(turn, payer, 1, await _likely_roll(turn, payer, 1, from_board=True))


async def _likely_roll(turn: Turn, payer: Payer, dice: int, from_board: bool) -> Roll | None:
    return await which_roll.to_boost(
        turn,
        payer.owns,
        lambda: turn.dice(payer.creature().pool) >= dice,
        for_npc=payer.creature if payer.is_named_npc else None,
        from_board=from_board,
    )


async def _boost(
    turn: Turn,
    payer: Payer,
    dice: int,
    found: Roll | None,
    total: int | None = None,
    character: str | None = None,
) -> RollEvent:
    """With no roll `found`, the dice are for one of real dice."""
    if found is None:
        actor = payer.creature()
        made = typed_roll(turn, actor.party, total, secret=actor.hidden)
        return await _add_dice(turn, "boost", made, actor, dice, before=None)

    actor = owner_as_payer(turn, found, character)
    if payer.is_named_npc and not payer.owns(claimed_by(found, actor)):
        if found.owner != keys.THE_GM:
            raise Refusal("That roll is {name}'s. To aid it, use /fate help.", name=actor.name)
        # The GM rolled without naming anyone, and now says whose roll it was.
        actor = payer.creature()
        if not gm.may_take_over(actor, found):
            raise Refusal(
                "The GM's dice have aided that roll, so it cannot be {name}'s. Name no NPC, or "
                "take them back with /gm undo.",
                name=actor.name,
            )
        for line in await turn.load_action(found):
            if line.id != found.id and not line.check and gm.may_take_over(actor, line):
                turn.change(line, owner=actor.party)
        return await _add_dice(turn, "boost", replace(found, owner=actor.party), actor, dice, found)
    return await _add_dice(turn, "boost", claimed_by(found, actor), actor, dice, found)


@action
async def help_out(
    turn: Turn,
    to: str | None = None,
    dice: int = 1,
    roll: int | str | None = None,
    total: int | None = None,
    character: str | None = None,
    npc: str | None = None,
) -> RollEvent:
    turn.require_fate()
    refuse_roll_with_total(roll, total)
    if to or roll is None:
        turn.require_session()
        target = actors.with_pool(turn, to or "")
        found = None if roll is None else await _picked(turn, target, roll)
    else:
        found = await find_open_roll(turn, roll)
        target = _present_owner(turn, found)
        if keys.is_companion(found.owner.key):
            raise Refusal("Only {name} can add dice to their companion's roll.", name=target.name)
    if found is None and total is None:
        # One who may not help is told so before being asked which roll.
        _helper(turn, target, None, dice, character, npc)
        found = await which_roll.to_help(turn, target)
    helper = _helper(turn, target, found, dice, character, npc)
    helped = found or typed_roll(turn, target.party, total, secret=target.hidden)
    return await _add_dice(turn, "help", claimed_by(helped, target), helper, dice, found)


def owner_as_payer(turn: Turn, roll: Roll, character: str | None = None) -> Creature:
    """The roll's owner, if the caller may spend their dice."""
    if roll.owner == keys.ANY_PLAYER:
        return actors.acting_character(turn, character)
    if not keys.on_players_side(roll.owner.key) and not turn.by_gm:
        raise Refusal("That roll is the GM's, and only a GM can do that. Players press Fumble.")
    owner = _present_owner(turn, roll)
    if not actors.controls(turn, owner):
        raise Refusal(
            "That is {name}'s roll, so only their player or a GM can do that. An ally can press "
            "Help once they are out of dice.",
            name=owner.name,
        )
    if character and not rolls.may_boost(_named(turn, character, owner).key, owner.key):
        raise Refusal("That roll is {name}'s. To aid it, use /fate help.", name=owner.name)
    return owner


def claimed_by(roll: Roll, actor: Creature) -> Roll:
    """A roll that belonged to no player in particular is theirs who first pays for it."""
    return replace(roll, owner=actor.party) if roll.owner == keys.ANY_PLAYER else roll


def _named(turn: Turn, character: str, likely: Creature) -> Creature:
    return creatures.find(turn, character, ["pc"], prefer=lambda each: each.key == likely.key)


def _present_owner(turn: Turn, roll: Roll) -> Creature:
    """B5: a companion's owner boosts and counters for it."""
    if owner := turn.creature(roll.owner):
        return turn.owner_of(owner.key) or owner
    raise Refusal("Whoever made that roll is not at the table now. They can rejoin first.")


def callers_rolls(turn: Turn) -> Wanted:
    if turn.by_gm:
        return lambda roll: not keys.on_players_side(roll.owner.key)
    own = {keys.pc(seat.id) for seat in turn.seats_of(turn.member_id) if seat.present}
    return lambda roll: keys.principal(roll.owner.key) in own


async def _picked(turn: Turn, target: Creature, which: int | str) -> Roll:
    def is_theirs(roll: Roll) -> bool:
        return turn.owner_now(roll).key == target.key

    found = await find_open_roll(turn, which, is_theirs)
    if not (is_theirs(found) or (found.owner == keys.ANY_PLAYER and target.character)):
        raise Refusal("That roll is not {name}'s. Pick one of their rolls.", name=target.name)
    return found


def _helper(
    turn: Turn,
    target: Creature,
    roll: Roll | None,
    dice: int,
    character: str | None,
    npc: str | None,
) -> Creature:
    helper = actors.acting(turn, character, npc)
    if not (character or npc):
        # A player with two characters helps with whichever can.
        able = (each for each in actors.own_actors(turn) if turn.dice(each.pool) >= dice)
        helper = next((each for each in able if not _obstacle(turn, each, target, roll)), helper)
    untold.require_alignment(helper)
    untold.require_alignment(target)
    if obstacle := _obstacle(turn, helper, target, roll):
        raise Refusal.saying(obstacle)
    return helper


def _obstacle(turn: Turn, helper: Creature, target: Creature, roll: Roll | None) -> Message | None:
    """Why this help is not allowed, if it is not."""
    # To a player, a hidden NPC is only the GM.
    known = target._replace(alignment=None) if target.hidden and not turn.by_gm else target
    held = turn.dice(target.pool)
    reason = helping.why_no_help(helper, known, held, roll, turn.rules)
    return reason and refusals.no_help(reason, helper, target, held)


async def _add_dice(
    turn: Turn,
    kind: StepKind,
    roll: Roll,
    actor: Creature,
    dice: int,
    before: Roll | None,
) -> RollEvent:
    step = Step(turn.next_entry, kind, actor.party, turn.caller.member, actor.die, ())
    steps = roll.steps
    # Dice added one click at a time read as one line, and keep the record small.
    if steps and replace(steps[-1], entry=step.entry, faces=()) == step:
        steps, step = steps[:-1], steps[-1]
    check_room(roll, dice, new_step=not step.faces)
    waste.confirm_boost(turn, roll, actor, dice)
    faces = turn.spend(actor, dice)
    moved = turn.change(roll, steps=(*steps, replace(step, faces=step.faces + faces)))
    return await record_move(
        turn, kind, moved, actor.party, before=before, die=actor.die, faces=faces
    )
