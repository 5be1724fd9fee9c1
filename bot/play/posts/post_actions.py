"""Carrying out a post once it is planned, and entering all of it in the ledger as one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from bot.model import keys, limits
from bot.model.creature import Creature
from bot.model.errors import Refusal
from bot.model.ledger import Line
from bot.model.records import Battle, Check, Effect, Roll, StandingOrder
from bot.play.checks import called_checks
from bot.play.checks.called_checks import PreparedCheck
from bot.play.combat import turns
from bot.play.engine.turn import Turn
from bot.play.posts.ordered_dice import OrderedDice
from bot.play.posts.post_parts import Ordered
from bot.play.rolls import called_saves, check_answers, line_rolling, named_effects
from bot.play.rolls.called_saves import SaveLine
from bot.play.rolls.line_rolling import Made
from bot.play.rolls.open_rolls import RollEvent, told
from bot.play.rolls.planning import PlannedLine
from bot.play.story import story_rolls
from bot.rules import rolls


class Entered(NamedTuple):
    planned: PlannedLine | story_rolls.Paid
    secret: bool
    # What stood in its brackets.
    text: str
    orders: Sequence[Ordered] = ()


class GivenAtOnce(NamedTuple):
    given: named_effects.Given
    secret: bool


@dataclass(slots=True)
class PostPlan:
    ordered: OrderedDice
    # Which of its brackets is [[end]], if any is.
    end: int
    rolls: list[Entered] = field(default_factory=list)
    # By the check, on whose card each goes, and who answers.
    answers: dict[tuple[Check, str], Entered] = field(default_factory=dict)
    effects: list[GivenAtOnce] = field(default_factory=list)
    # Saves with no dice, in a post that has no roll whose card they could share.
    lone_saves: list[PlannedLine] = field(default_factory=list)
    checks: list[PreparedCheck] = field(default_factory=list)
    # The first open roll as `/roll` would suggest it.
    typed: str = ""


class EffectsGiven(NamedTuple):
    made: Sequence[Effect]
    immune: Sequence[Creature]
    secret: bool


class RolledPost(NamedTuple):
    """Each of these has a message."""

    seen: RollEvent | None = None
    checks: Sequence[Check] = ()
    # One that a check began, to keep its monsters' hit points.
    begun: Battle | None = None
    effects: Sequence[EffectsGiven] = ()
    unseen: RollEvent | None = None
    # The battle, if the post did nothing but end a turn there.
    moved_on: Battle | None = None


def roll(turn: Turn, plan: PostPlan, link: str) -> RolledPost:
    last_before = turn.table.last_roll

    def is_of_this_post(roll: Roll) -> bool:
        return roll.id > last_before

    effects = [
        EffectsGiven(lasting, [x for gift, _ in given for x in gift.immune], secret)
        for given, secret in plan.effects
        if (lasting := named_effects.roll_rounds(turn, given))
    ]
    for (check, _), each in plan.answers.items():
        check_answers.store(turn, check, _answer(turn, plan, check, each), is_of_this_post)
    last_answer = turn.table.last_roll
    made, hidden = _rolled(turn, plan)
    if made.rolls and not made.rolls[0].story and len(plan.typed) <= limits.LOOKUP_LENGTH:
        made.rolls[0] = replace(made.rolls[0], typed=plan.typed)
    # Both are numbered already, and a save that one calls takes the numbers after those.
    last = max((each.id for each in (*made.rolls, *hidden.rolls)), default=last_answer)
    turn.change(turn.table, last_roll=last)
    for action in (hidden, made):
        line_rolling.store(turn, action, is_of_this_post)
    plan.ordered.add_to_amounts()
    last_line = turn.table.last_roll
    called = [called_saves.open_alone(turn, line) for line in plan.lone_saves]
    called += (called_checks.opened(turn, each, is_of_this_post) for each in plan.checks)

    def made_between(after: int, last: int) -> list[Roll]:
        return list(filter(None, (turn.state.find(Roll, x + 1) for x in range(after, last))))

    lines = made_between(last_answer, last_line)
    seen, unseen = ([x for x in lines if x.secret is secret] for secret in (False, True))
    answers = made_between(last_before, last_answer)
    event = _record(turn, seen, answers, called, effects, unseen)
    turn.add_facts(post=link)
    if event:
        orders = (*event.roll.orders, *([StandingOrder(plan.end, "end")] if plan.end else ()))
        first = turn.change(event.roll, post=link, orders=orders)
        event = event._replace(roll=first, entry=turn.entry)
    secret_event = RollEvent(unseen[0], turn.entry, not unseen[0].joined) if unseen else None
    if event and event.roll.secret:
        event, secret_event = None, event
    begun = next((each.battle for each in plan.checks if each.battle), None)
    return RolledPost(event, [x for x, _ in called], begun, effects, secret_event)


async def end_turn(turn: Turn, whose: Sequence[Creature], link: str) -> RolledPost:
    """For a post that does nothing else."""
    own = {keys.principal(each.key) for each in whose if each.on_players_side}
    if len(own) > 1:
        raise Refusal("With no roll, a post ends one character's turn. Use Next turn for both.")
    battle = await turns.next_turn(only=own.pop() if own else None).run(turn)
    turn.add_facts(post=link)
    return RolledPost(moved_on=battle)


def _record(
    turn: Turn,
    seen: list[Roll],
    answers: list[Roll],
    called: list[tuple[Check, list[Roll]]],
    effects: Sequence[EffectsGiven],
    unseen: list[Roll],
) -> RollEvent | None:
    """The entry is of what the table sees, if it sees anything. The rest is in its facts."""
    public = [x for each in effects if not each.secret for x in each.made]
    if not (seen or answers or called or public):
        seen, unseen = unseen, []
    event, lines = None, [*seen, *answers, *(x for _, made in called for x in made)]
    if seen or answers:
        event = _record_roll(turn, seen, lines.pop(0))
    elif called:
        called_saves.record_call(turn, *called[0])
        called = called[1:]
    else:
        made = public or [x for each in effects for x in each.made]
        named_effects.record_given(turn, made, secret=not public)
    calls = tuple(check.id for check, _ in called)
    turn.add_facts(lines=_told(lines), secret_lines=_told(unseen), calls=calls)
    return event


def _record_roll(turn: Turn, action: list[Roll], first: Roll) -> RollEvent:
    if first.story:
        return story_rolls.record(turn, first)
    event = (
        line_rolling.record_action(turn, action) if action else check_answers.record(turn, first)
    )
    for step in first.steps:
        turned = rolls.outcome(replace(first, steps=())) != rolls.outcome(first)
        turn.entry = turn.entry and replace(
            turn.entry, die=step.die, faces=step.faces, turned=turned
        )
    return event


def _told(made: Sequence[Roll]) -> tuple[Line, ...]:
    facts = told(made)
    pairs = zip(facts.lines if facts else (), made, strict=True)
    return tuple(replace(line, fate=rolls.adjustment(roll)) for line, roll in pairs)


def _answer(turn: Turn, plan: PostPlan, check: Check, entered: Entered) -> Roll:
    line = entered.planned
    if isinstance(line, story_rolls.Paid):
        return check_answers.told_by(turn, check, story_rolls.rolled(turn, line))
    assert line.owner is not None
    made = check_answers.rolled(turn, turn.table.last_roll + 1, check, line.owner, line)
    return plan.ordered.on(made, entered.orders)


def _rolled(turn: Turn, plan: PostPlan) -> tuple[Made, Made]:
    """The open action and the secret one, in the post's order.

    Story rolls are numbered last, as a card's buttons go by its first.
    """
    first_id, made, stories = turn.table.last_roll + 1, list[Roll](), []
    saves: dict[bool, list[SaveLine]] = {False: [], True: []}
    gifts: dict[bool, list[tuple[int, PlannedLine]]] = {False: [], True: []}
    for each, secret, _, orders in plan.rolls:
        if isinstance(each, story_rolls.Paid):
            stories.append(replace(story_rolls.rolled(turn, each), secret=secret))
        else:
            assert each.owner is not None
            id, earlier = first_id + len(made), [x for x in made if x.secret is secret]
            then = partial(plan.ordered.on, orders=orders, earlier=earlier)
            rolled = line_rolling.roll_lines(turn, id, each.owner, [each], secret=secret, then=then)
            made += rolled.rolls
            saves[secret] += rolled.saves
            gifts[secret] += rolled.gifts
    made += [replace(roll, id=id) for id, roll in enumerate(stories, first_id + len(made))]
    seen, unseen = (
        Made(
            line_rolling.as_action([x for x in made if x.secret is secret]),
            saves[secret],
            gifts[secret],
        )
        for secret in (False, True)
    )
    return seen, unseen
