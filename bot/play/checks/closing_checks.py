"""What closing a check would cut short, which is never done unasked (D7)."""

from bot.model import limits
from bot.model.creature import Creature
from bot.model.errors import Answer, Refusal
from bot.model.messages import joined, say
from bot.model.records import Check, Effect, Roll
from bot.model.roll_kinds import is_d20
from bot.play.engine.turn import Turn
from bot.play.rolls import check_answers, forfeits
from bot.play.rolls.check_lines import bare, line_for
from bot.play.table.check_closing import close_check
from bot.rules import checks, effects
from bot.words.entries import list_names


async def confirm(turn: Turn, check: Check) -> None:
    """Asks the GM if closing it would cut anything short, and rolls for the silent if told to."""
    spared, fumbled = await _cut_short(turn, check)
    said, offered = [], []
    # Whatever has happened since the question was asked makes it a new question.
    state = f"{[each.key for each in spared]}{[roll.steps[-1].entry for roll in fumbled]}"
    if spared:
        said.append(say("No answer yet from {who}, who would be spared.", who=_names(spared)))
        unknown = [each for each in spared if not line_for(turn, each, check.what)]
        can_roll = is_d20(turn.rules.system) or not unknown
        if unknown and can_roll:
            who = _names(unknown)
            said.append(say("For {who} the bot knows no modifier, and rolls a plain d20.", who=who))
        offered += [Answer("Roll for them", f"roll{state}")] * can_roll
    if fumbled:
        said += forfeits.still_to_answer(turn, fumbled), say("Closing lets it stand.")
    if not said:
        return
    chosen = turn.ask("close", joined(said), [*offered, Answer("Close anyway", state)])
    for actor in spared if chosen != state else ():
        line = line_for(turn, actor, check.what) or bare(check.what)
        made = check_answers.rolled(turn, turn.table.last_roll + 1, check, actor.party, line)
        check_answers.store(turn, check, made)


async def make_room(turn: Turn, coming: int) -> None:
    """At the limit the oldest check closes, of those that hide no DC and cut nothing short."""
    open_checks = [each for each in turn.open_checks() if not each.caller]
    if len(open_checks) + coming < limits.OPEN_CHECKS_PER_TABLE:
        return
    for check in reversed(open_checks):
        if not (check.secret or any(await _cut_short(turn, check))):
            await close_check(turn, check, "limit")
            return
    raise Refusal("This table has too many open checks. Close some from /pending first.")


async def _cut_short(turn: Turn, check: Check) -> tuple[list[Creature], list[Roll]]:
    """Whom closing it now would spare its damage, and the rolls that would lose a counter."""
    lines = await turn.load_lines(check.shown_on)
    gives = any(effects.follows_check(each, check) for each in turn.state.all(Effect))
    silent = checks.yet_to_answer(check, lines) if gives or checks.damage_of(check, lines) else []
    closing = () if check.action else lines
    return list(filter(None, map(turn.creature, silent))), forfeits.among(turn, closing)


def _names(actors: list[Creature]) -> str:
    return list_names([each.name for each in actors])
