"""Rolling a post, once it is planned: its answers to checks, its open action and its secret one."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.model import limits
from bot.model.records import Check, Roll
from bot.play.engine.turn import Turn
from bot.play.rolls import check_answers, line_rolling
from bot.play.rolls.follow_ups import told
from bot.play.rolls.open_rolls import RollEvent, open_rolls
from bot.play.rolls.planning import PlannedLine
from bot.play.story import story_rolls

Planned = PlannedLine | story_rolls.Paid


class Entered(NamedTuple):
    planned: Planned
    secret: bool


class PostPlan(NamedTuple):
    rolls: list[Entered]
    # Each goes on its check's card.
    answers: list[tuple[Check, Planned]]
    # The first open roll as `/roll` would suggest it.
    typed: str


async def roll(turn: Turn, plan: PostPlan) -> RollEvent:
    """The entry is of what the table sees, if it sees anything."""
    last_before = turn.table.last_roll

    def is_of_this_post(roll: Roll) -> bool:
        return roll.id > last_before

    answered: list[Roll] = []
    for check, each in plan.answers:
        answered += open_rolls(turn, [_answer(turn, check, each)], is_of_this_post)
        turn.relies_on(check)
    rolled = _rolled(turn, plan.rolls)
    made, hidden = (_as_action([r for r in rolled if r.secret is x]) for x in (False, True))
    if made and not made[0].story and len(plan.typed) <= limits.LOOKUP_LENGTH:
        made[0] = replace(made[0], typed=plan.typed)
    if not (made or answered):
        made, hidden = hidden, []
    open_rolls(turn, hidden, is_of_this_post)
    if made and not made[0].story:
        event = await line_rolling.open_action(turn, made, is_of_this_post)
        others = [*(turn.state.by_id(Roll)[each.id] for each in made[1:]), *answered]
    else:
        first, *others = *open_rolls(turn, made, is_of_this_post), *answered
        event = (story_rolls.record if first.story else check_answers.record)(turn, first)
    if facts := told(others):
        turn.add_facts(lines=facts.lines)
    if facts := told(hidden):
        turn.add_facts(secret_lines=facts.lines)
    return event


def _answer(turn: Turn, check: Check, planned: Planned) -> Roll:
    if isinstance(planned, story_rolls.Paid):
        return check_answers.told_by(turn, check, story_rolls.rolled(turn, planned))
    assert planned.owner is not None
    return check_answers.rolled(turn, turn.table.last_roll + 1, check, planned.owner, planned)


def _rolled(turn: Turn, entered: list[Entered]) -> list[Roll]:
    """In the post's order. Story rolls are numbered last, as a card's buttons go by its first."""
    first_id, made, stories = turn.table.last_roll + 1, list[Roll](), []
    for each, secret in entered:
        if isinstance(each, story_rolls.Paid):
            stories.append(replace(story_rolls.rolled(turn, each), secret=secret))
        else:
            assert each.owner is not None
            made += line_rolling.roll_lines(
                turn, first_id + len(made), each.owner, [each], secret=secret
            )
    return made + [replace(roll, id=id) for id, roll in enumerate(stories, first_id + len(made))]


def _as_action(made: list[Roll]) -> list[Roll]:
    return [replace(roll, action=made[0].id) for roll in made] if len(made) > 1 else made
