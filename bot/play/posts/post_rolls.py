"""Planning a post from its parts. Whatever can be refused is, before any die."""

from collections.abc import Sequence

from bot.model import limits
from bot.model.creature import Creature
from bot.model.errors import Answer, Refusal
from bot.model.messages import say
from bot.model.records import Check
from bot.play.checks import called_checks
from bot.play.effects import giving
from bot.play.engine.referee import action
from bot.play.engine.turn import Turn
from bot.play.finding import post_owners
from bot.play.finding.post_owners import Writing
from bot.play.posts import post_actions, post_parts
from bot.play.posts.ordered_dice import OrderedDice
from bot.play.posts.post_actions import Entered, GivenAtOnce, PostPlan, RolledPost
from bot.play.posts.post_parts import PostParts, Run, Tale
from bot.play.rolls import (
    called_saves,
    check_answers,
    damage_types,
    downed,
    hit_points_at_risk,
    joining,
    modifying,
    named_effects,
    planning,
    rolling,
    turn_ends,
)
from bot.play.rolls.planning import Given, PlannedLine
from bot.play.story import story_rolls
from bot.readers.inline_rolls import quoting
from bot.rules import checks
from bot.store.history import was_rolled


@action
async def roll(turn: Turn, writing: Writing) -> RolledPost:
    """All that a post does is one entry, so one undo takes it back."""
    turn.require_session()
    characters = post_owners.characters_behind(turn, writing, "roll it", turn.party())
    link = turn.caller.link_to(writing.message_id)
    if await was_rolled(turn.store, turn.state.id, link):
        raise Refusal(
            "That post has been rolled already, and an edit does not roll it again. "
            "Write a new post, or use /roll."
        )
    parts = post_parts.read(turn, writing, characters)
    for ending in parts.endings:
        with quoting(ending.text):
            turn_ends.require_turn(turn, ending.whose)
    ending_theirs = [each for ending in parts.endings for each in ending.whose]
    if not (parts.rolls or parts.checks):
        return await post_actions.end_turn(turn, ending_theirs, link)
    if ending_theirs:
        turn_ends.end_afterwards(turn, ending_theirs)
    return post_actions.roll(turn, await _plan(turn, parts), link)


async def _plan(turn: Turn, parts: PostParts) -> PostPlan:
    aimed = [_lines(turn, x) if isinstance(x, Run) else ([], False) for x in parts.rolls]
    rolls = parts.rolls
    is_all_secret = any(hid and not x.secret for x, (_, hid) in zip(rolls, aimed, strict=True))
    if is_all_secret and any(isinstance(part, Tale) and not part.secret for part in rolls):
        raise Refusal("That post names a hidden NPC, and its Story roll is public. Use /roll.")

    plan = PostPlan(OrderedDice(turn), max((each.number for each in parts.endings), default=0))
    for part, (lines, is_hidden) in zip(rolls, aimed, strict=True):
        if isinstance(part, Tale):
            await _plan_tale(turn, plan, part)
        elif is_hidden or not await _plan_answer(turn, plan, part, lines):
            _plan_run(turn, plan, part._replace(secret=part.secret or is_all_secret), lines)
        _check_size(plan)
    plan.ordered.require_dice()
    await _make_ready(turn, plan)
    for text, asked in parts.checks:
        with quoting(text):
            plan.checks.append(await called_checks.prepared(turn, *asked, others=len(plan.checks)))
            _check_size(plan)
    return plan


def _lines(turn: Turn, run: Run) -> tuple[list[PlannedLine], bool]:
    """And whether they have to be secret."""
    with quoting(run.text):
        lines = planning.plan(run.typed, Given(turn.rules.system, is_aimed=bool(run.on)))
        is_pack = len(run.rollers) > 1
        lines, victims = rolling.aimed(turn, lines, run.rollers[0], run.rollers * is_pack, run.on)
    owned = [line._replace(owner=line.owner or run.rollers[0].party) for line in lines]
    return owned, any(each.hidden for each in (*run.rollers, *victims))


async def _plan_tale(turn: Turn, plan: PostPlan, tale: Tale) -> None:
    with quoting(tale.text):
        entered = Entered(story_rolls.pay(turn, tale.teller, *tale.asked), tale.secret, tale.text)
    check = await check_answers.awaiting(turn, tale.teller, tale.asked.action)
    if check and _is_answer(turn, plan, tale, check, tale.teller):
        plan.answers[check, tale.teller.key] = entered
    else:
        downed.confirm_roller(turn, [tale.teller])
        plan.rolls.append(entered)


async def _plan_answer(turn: Turn, plan: PostPlan, run: Run, lines: list[PlannedLine]) -> bool:
    """A roll that a called check waits for answers it, as a typed one does."""
    roller = run.rollers[0]
    if run.on or run.rollers[1:] or not lines[0].has_dice:
        return False
    check = await check_answers.due_for(turn, roller, run.typed[0], lines)
    if not (check and _is_answer(turn, plan, run, check, roller)):
        return False
    line = lines[0]._replace(target=checks.known_dc(check))
    [orders] = plan.ordered.accepted(run, [line])
    plan.answers[check, roller.key] = Entered(line, False, run.text, orders)
    return True


def _is_answer(
    turn: Turn, plan: PostPlan, part: Run | Tale, check: Check, roller: Creature
) -> bool:
    """A check's card is public, so a roll cannot both answer it and stay under its spoiler."""
    if (check, roller.key) in plan.answers:
        return False
    if not part.secret:
        return True
    prompt = say(
        "{name}'s {what} is under a spoiler, but everyone sees an answer to the call for it.",
        name=roller.name,
        what=check.what,
    )
    offered = [Answer("Answer in the open", "answer"), Answer("Roll in secret, as no answer", "")]
    return bool(turn.ask(f"spoiler:{check.id}:{roller.key}", prompt, offered))


def _plan_run(turn: Turn, plan: PostPlan, run: Run, lines: Sequence[PlannedLine]) -> None:
    """In the post's order, so that an effect counts only on the rolls that come after it."""
    # A label that two battles share is the one in this roller's, and not the last roller's.
    turn.aiming = run.rollers[0].party
    with quoting(run.text):
        given = named_effects.give_at_once(turn, lines, secret=run.secret)
        lines = [x for x in lines if not x.is_only_an_effect]
        if not (lines or any(effects for _, effects in given)):
            raise giving.all_immune(turn, [each for gift, _ in given for each in gift.immune])
        lines = [modifying.modified(turn, hit_points_at_risk.at_stake(turn, x)) for x in lines]
    plan.effects += [GivenAtOnce(given, run.secret)] if given else []
    for line, orders in zip(lines, plan.ordered.accepted(run, lines), strict=True):
        plan.rolls.append(Entered(line, run.secret, run.text, orders))
    if not (plan.typed or run.secret) and any(line.has_dice for line in lines):
        plan.typed = run.dice


async def _make_ready(turn: Turn, plan: PostPlan) -> None:
    """What the table sees is one action, and what is under a spoiler another."""
    for secret in sorted({each.secret for each in plan.rolls}):
        own = {at: each.planned for at, each in enumerate(plan.rolls) if each.secret is secret}
        lines = {at: each for at, each in own.items() if isinstance(each, PlannedLine)}
        planned = list(lines.values())
        if not planned:
            continue
        has_a_card = any(line.has_dice for line in planned)
        if has_a_card and len(planned) == len(own):
            planned = await joining.planned(turn, planned, secret=secret, may_ask=False)
        if has_a_card:
            called_saves.confirm(turn, planned, secret=secret)
        for at, line in zip(lines, await damage_types.settled(turn, planned), strict=True):
            turn.aiming = line.owner
            with quoting(plan.rolls[at].text):
                if not has_a_card:
                    called_saves.confirm(turn, [line], secret=secret)
                ready = named_effects.prepared(turn, line, secret=secret)
            plan.rolls[at] = plan.rolls[at]._replace(planned=ready)
            plan.lone_saves += [] if has_a_card else [ready]
    plan.rolls = [each for each in plan.rolls if each.planned not in plan.lone_saves]
    _check_size(plan)


def _check_size(plan: PostPlan) -> None:
    asked = [*(x.asked for x in plan.checks), *(x.on for x in plan.lone_saves)]
    if len(asked) + len(plan.effects) > limits.CALLS_PER_POST:
        raise Refusal(
            "A post holds {most} checks, effects and saves with no dice. Split it into two.",
            most=limits.CALLS_PER_POST,
        )
    if len(plan.rolls) + len(plan.answers) + sum(map(len, asked)) > limits.ACTION_LINES:
        raise Refusal(
            "An action holds {most} rolls. Split the post into two.", most=limits.ACTION_LINES
        )
