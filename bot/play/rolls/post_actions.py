"""Rolling a post, once it is planned: its answers to checks, and the rest as one action."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.model import limits
from bot.model.records import Check, Roll
from bot.play.engine.turn import Turn
from bot.play.rolls import actions, answers, story
from bot.play.rolls.following import told
from bot.play.rolls.open_rolls import RollEvent, open_rolls
from bot.play.rolls.planning import Line

Planned = Line | story.Paid


class Plan(NamedTuple):
    action: list[Planned]
    # Each goes on its check's card.
    answers: list[tuple[Check, Planned]]
    secret: bool
    # The first of the action as `/roll` would suggest it.
    typed: str


async def roll(turn: Turn, plan: Plan) -> RollEvent:
    last_before = turn.table.last_roll

    def is_of_this_post(roll: Roll) -> bool:
        return roll.id > last_before

    answered: list[Roll] = []
    for check, each in plan.answers:
        answered += open_rolls(turn, [_answer(turn, check, each)], is_of_this_post)
        turn.relies_on(check)
    made = _action(turn, plan)
    if made and not made[0].story:
        if len(plan.typed) <= limits.LOOKUP_LENGTH:
            made[0] = replace(made[0], typed=plan.typed)
        event = await actions.open_action(turn, made, is_of_this_post)
        others = [*(turn.state.by_id(Roll)[each.id] for each in made[1:]), *answered]
    else:
        first, *others = *open_rolls(turn, made, is_of_this_post), *answered
        event = (story.record if first.story else answers.record)(turn, first)
    if facts := told(others):
        turn.add_facts(lines=facts.lines)
    return event


def _answer(turn: Turn, check: Check, planned: Planned) -> Roll:
    if isinstance(planned, story.Paid):
        return answers.told_by(turn, check, story.rolled(turn, planned))
    assert planned.owner is not None
    return answers.rolled(turn, turn.table.last_roll + 1, check, planned.owner, planned)


def _action(turn: Turn, plan: Plan) -> list[Roll]:
    """Rolled in the post's order. Story rolls are numbered last, as the buttons go by the first."""
    first_id, made, stories = turn.table.last_roll + 1, list[Roll](), []
    for each in plan.action:
        if isinstance(each, story.Paid):
            stories.append(story.rolled(turn, each))
        else:
            assert each.owner is not None
            id = first_id + len(made)
            made += actions.roll_lines(turn, id, each.owner, [each], secret=plan.secret)
    made += [replace(roll, id=id) for id, roll in enumerate(stories, first_id + len(made))]
    return [replace(roll, action=first_id) for roll in made] if len(made) > 1 else made
