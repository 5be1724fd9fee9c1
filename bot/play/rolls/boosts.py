"""Adding fate dice to a roll: one's own (F5), or another's (F8)."""

from functools import cache

from msgspec.structs import replace

from bot.game import order
from bot.model import keys, names
from bot.model.actor import Actor
from bot.model.errors import Answer, Refusal
from bot.model.records import Roll, Step
from bot.model.step_kinds import StepKind
from bot.play.engine.referee import action
from bot.play.engine.turn import Turn
from bot.play.rolls import meant
from bot.play.rolls.following import record_move
from bot.play.rolls.open_rolls import (
    REAL_DICE,
    RollEvent,
    Wanted,
    check_room,
    find_open_roll,
    latest_here,
    offer,
    refuse_roll_with_total,
    typed_roll,
    visible_open_rolls,
)
from bot.play.table import actors, choosing, creatures, packs
from bot.rules import gm, helping, rolls
from bot.words import refusals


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
    is_own = own_rolls(turn, character, npc)
    if roll is not None:
        found: Roll | None = await find_open_roll(turn, roll, is_own)
    else:
        turn.require_session()
        found = None if total is not None else latest_here(turn, is_own)
        if found is None and total is None and npc:
            found = _unnamed_roll(turn, actors.acting(turn, character, npc))
        if found and found.action:
            lines = await meant.open_lines(turn, found, is_own)
            found = meant.to_boost(turn, lines or [found], "any")
        if total is None:
            found = _as_meant(turn, found, is_own, from_board)
    if found is None:
        actor = actors.acting(turn, character, npc)
        made = typed_roll(turn, actor.party, total, secret=actor.hidden)
        return await _add_dice(turn, "boost", made, actor, dice, before=None)

    actor = owner_as_payer(turn, found, character)
    if npc and not is_own(claimed_by(found, actor)):
        if found.owner != keys.THE_GM:
            raise Refusal(f"That roll is {actor.name}'s. To aid it, use /fate help.")
        # The GM rolled without naming anyone, and now says whose roll it was.
        actor = actors.acting(turn, npc=npc)
        if not gm.may_take_over(actor, found):
            raise Refusal(
                f"The GM's dice have aided that roll, so it cannot be {actor.name}'s. "
                "Name no NPC, or take them back with /gm undo."
            )
        for line in await turn.load_action(found):
            if line.id != found.id and not line.called and gm.may_take_over(actor, line):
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
        found = await _roll_of(turn, target, roll) if total is None else None
    else:
        found = await find_open_roll(turn, roll)
        target = _present_owner(turn, found)
    helper = actors.acting(turn, character, npc)
    if not (character or npc):
        # A player with two characters helps with whichever can.
        able = (each for each in actors.own_actors(turn) if turn.dice(each.pool) >= dice)
        helper = next((each for each in able if not _obstacle(turn, each, target, found)), helper)
    if obstacle := _obstacle(turn, helper, target, found):
        raise Refusal(obstacle)
    if found is None and total is None:
        raise Refusal(
            f"{target.name} has no open roll here. Use /fate help again and pick one of their "
            "rolls, or give the total of real dice."
        )
    helped = found or typed_roll(turn, target.party, total, secret=target.hidden)
    return await _add_dice(turn, "help", claimed_by(helped, target), helper, dice, found)


def owner_as_payer(turn: Turn, roll: Roll, character: str | None = None) -> Actor:
    """The roll's owner, if the caller may spend their dice."""
    if roll.owner == keys.ANY_PLAYER:
        return actors.acting_character(turn, character)
    if not keys.on_players_side(roll.owner.key) and not turn.by_gm:
        raise Refusal("That roll is the GM's, and only a GM can do that. Players press Fumble.")
    owner = _present_owner(turn, roll)
    if not actors.controls(turn, owner):
        raise Refusal(
            f"That is {owner.name}'s roll, so only their player or a GM can do that. "
            "An ally can press Help once they are out of dice."
        )
    if character and not rolls.may_boost(_named(turn, character, owner).key, owner.key):
        raise Refusal(f"That roll is {owner.name}'s. To aid it, use /fate help.")
    return owner


def claimed_by(roll: Roll, actor: Actor) -> Roll:
    """A roll that belonged to no player in particular is theirs who first pays for it."""
    return replace(roll, owner=actor.party) if roll.owner == keys.ANY_PLAYER else roll


def _named(turn: Turn, character: str, likely: Actor) -> Actor:
    return creatures.find(turn, character, ["pc"], prefer=lambda each: each.key == likely.key)


def _present_owner(turn: Turn, roll: Roll) -> Actor:
    if owner := turn.actor(roll.owner):
        return owner
    raise Refusal("Whoever made that roll is not at the table now. They can rejoin first.")


def own_rolls(turn: Turn, character: str | None, npc: str | None) -> Wanted:
    if character or npc:
        # Not before it is needed, so that a roll that is gone says so first.
        who = cache(lambda: _keys_of(turn, character, npc))
        return lambda roll: order.stands_for(turn, roll, who())
    if turn.by_gm:
        return lambda roll: not keys.on_players_side(roll.owner.key)
    own = {keys.pc(seat.id) for seat in turn.seats_of(turn.member_id) if seat.present}
    return lambda roll: roll.owner.key in own


def _keys_of(turn: Turn, character: str | None, npc: str | None) -> set[str]:
    pack = packs.named(turn, npc, or_character=False) if npc and turn.by_gm else None
    if pack and not character:
        return {each.key for each in pack.members}
    return {actors.acting(turn, character, npc).key}


def _as_meant(turn: Turn, latest: Roll | None, is_own: Wanted, from_board: bool) -> Roll | None:
    """The latest roll here, unless the die may be meant for another. None is real dice.

    The board serves every channel of its table, and is pressed without looking at any roll.
    """
    answered = "spend" in turn.caller.answers
    outcome = latest and rolls.outcome(latest)
    if latest and outcome != "success" and not (from_board or answered):
        return latest
    own = [r for r in visible_open_rolls(turn) if r.base is not None and is_own(r) and r != latest]
    own = [roll for roll in own if roll.counts]
    elsewhere = [roll for roll in own if roll.channel != turn.caller.channel]
    rivals = (
        elsewhere if from_board and latest is None else list(filter(rolls.is_failing, elsewhere))
    )
    if latest and rolls.is_failing(latest):
        rivals = [roll for roll in rivals if roll.id > latest.id]
    if not (rivals or answered or (from_board and outcome == "success")):
        return latest

    prompt = "Which roll is this die for? You have one open in another channel or thread."
    if not rivals:
        prompt = "Your latest roll here has succeeded already. Spend a die on it anyway?"
    if outcome == "success":
        rivals += [
            roll for roll in own if roll.channel == turn.caller.channel and rolls.is_failing(roll)
        ]
    choices = {str(r.id): r for r in (*rivals[: choosing.MOST_OFFERED - 1], latest) if r}
    answers = [_offer_with_outcome(turn, roll) for roll in choices.values()]
    return choices.get(turn.ask("spend", prompt, [*answers, REAL_DICE]))


def _offer_with_outcome(turn: Turn, roll: Roll) -> Answer:
    label, value, _ = offer(turn, roll)
    verdict = "failing" if rolls.is_failing(roll) else "succeeded" if rolls.outcome(roll) else ""
    return Answer(f"{names.shorten(label, 60)} ({verdict})" if verdict else label, value)


def _unnamed_roll(turn: Turn, npc: Actor) -> Roll | None:
    """The GM's latest roll here that named nobody. A hidden NPC takes over no public roll."""
    roll = latest_here(turn, lambda each: each.owner == keys.THE_GM)
    fits = roll and gm.may_take_over(npc, roll) and (roll.secret or not npc.hidden)
    return roll if fits else None


async def _roll_of(turn: Turn, target: Actor, which: int | str | None) -> Roll | None:
    def is_theirs(roll: Roll) -> bool:
        return turn.owner_now(roll).key == target.key

    if which is None:
        latest = latest_here(turn, is_theirs)
        return latest and meant.to_boost(
            turn, await meant.open_lines(turn, latest, is_theirs), "any"
        )
    found = await find_open_roll(turn, which, is_theirs)
    if not (is_theirs(found) or (found.owner == keys.ANY_PLAYER and target.character)):
        raise Refusal(f"That roll is not {target.name}'s. Pick one of their rolls.")
    return found


def _obstacle(turn: Turn, helper: Actor, target: Actor, roll: Roll | None) -> str | None:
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
    actor: Actor,
    dice: int,
    before: Roll | None,
) -> RollEvent:
    step = Step(turn.next_entry, kind, actor.party, turn.caller.member, actor.die, ())
    steps = roll.steps
    # Dice added one click at a time read as one line, and keep the record small.
    if steps and replace(steps[-1], entry=step.entry, faces=()) == step:
        steps, step = steps[:-1], steps[-1]
    check_room(roll, dice, new_step=not step.faces)
    faces = turn.spend(actor, dice)
    moved = turn.change(roll, steps=(*steps, replace(step, faces=step.faces + faces)))
    return await record_move(
        turn, kind, moved, actor.party, before=before, die=actor.die, faces=faces
    )
