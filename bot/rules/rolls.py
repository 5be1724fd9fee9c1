"""Boosting a roll, how long it stays open, and what it comes to (F5–F7, D3, D5)."""

from collections.abc import Callable
from fractions import Fraction

from msgspec.structs import replace

from bot.model import keys
from bot.model.house_rules import HouseRules
from bot.model.ledger import Outcome
from bot.model.records import Opposed, Roll, Step
from bot.model.roll_kinds import AMOUNTS, is_d20
from bot.model.step_kinds import STEP_TRAITS
from bot.rules.kinds import naturals_decide
from bot.rules.odds import chance_to_reach
from bot.rules.saved_attacks import is_near_miss
from bot.rules.story_dice import read_story

# At a live table, real dice that were rolled longer ago than this may have been rolled again.
FRESH_MILLISECONDS = 5 * 60 * 1000


def may_boost(payer: str, owner: str) -> bool:
    """F5: one boosts one's own roll, by as many dice as one has. Both are keys."""
    return payer == owner


def made_by_bot(roll: Roll) -> bool:
    """F5: whoever last rolled through the bot is not taken to be rolling real dice."""
    return bool(roll.working or roll.story)


def may_be_outdated(roll: Roll, now: int, rules: HouseRules) -> bool:
    """F5: the bot does not see the next roll of someone who only gave it a total."""
    return rules.pace == "live" and not made_by_bot(roll) and now - roll.at >= FRESH_MILLISECONDS


def adjustment(roll: Roll) -> int:
    """F5: each die is added, and each fumble taken off (F10), less what countered it (F11)."""
    if not roll.steps:
        # Most rolls have none, and a card asks for each total many times.
        return 0
    return sum(STEP_TRAITS[step.kind].sign * worth(step) for step in roll.steps)


def worth(step: Step) -> int:
    """F11: what is left of a step. A counter cancels a fumble, unless it was rolled against it."""
    if step.answer != "countered":
        return sum(step.faces)
    return left_of_fumble(sum(step.faces), step.opposed) if step.opposed else 0


def left_of_fumble(fumble: int, opposed: Opposed) -> int:
    """F11: by `counter`, the countering die is taken off the fumble, down to zero."""
    return max(fumble - opposed.face, 0)


def total(roll: Roll) -> int | None:
    """F5: the roll with its fate dice. It may go below zero, but an amount stops there (D2)."""
    if roll.base is None:
        return None
    moved = roll.base + adjustment(roll)
    if roll.critical and roll.critical.counts:
        moved += roll.critical.total
    return max(moved, 0) if is_amount(roll) else moved


def could_rise(roll: Roll, most: int) -> bool:
    """F5: an amount that is fumbled far below zero stays at zero when a little is added."""
    return roll.base is None or total(replace(roll, base=roll.base + most)) != total(roll)


def closes(
    new: Roll,
    earlier: Roll,
    rules: HouseRules,
    *,
    fumble_waits: Callable[[Roll], object],
    in_battle: bool = False,
) -> bool:
    """F6: a roll is open until its roller's next in that channel, or by `roll_window` anyone's.

    It stays open while a fumble on it waits for an answer.
    """
    if earlier.channel != new.channel or earlier.at > new.at or earlier.id == new.id:
        return False
    if stay_open_together(new, earlier, rules, in_battle=in_battle):
        return False
    # Closing a public roll would show that a secret one was made.
    if new.secret and not earlier.secret:
        return False
    same_roller = earlier.owner.key == new.owner.key != keys.ANY_PLAYER.key
    if new.base is None:
        # That is only a boost or a fumble of real dice, and those are not actions.
        follows = same_roller and earlier.base is None
    else:
        follows = same_roller or rules.roll_window == "anyone"
    # Asked last, since it reads every step, and each new roll is tried against every open one.
    return follows and not fumble_waits(earlier)


def stay_open_together(new: Roll, earlier: Roll, rules: HouseRules, *, in_battle: bool) -> bool:
    """D5: no roll closes another of its action, nor by `roll_window` one of its battle turn."""
    same_action = new.action is not None and new.action == earlier.action
    return same_action or (in_battle and rules.roll_window == "turn")


def closed_by_new_round(roll: Roll, battle_channel: int) -> bool:
    """F6: a new round closes every roll where the battle is fought."""
    return roll.channel == battle_channel


def closed_by_new_turn(roll: Roll, battle_channel: int, rules: HouseRules) -> bool:
    """D5: by `roll_window`, what is rolled in a battle turn stays open until the next."""
    return rules.roll_window == "turn" and roll.channel == battle_channel


def natural(roll: Roll) -> int | None:
    """D1: the face of the kept d20, in a game where that means something."""
    return roll.natural if is_d20(roll.system) else None


def fails_automatically(roll: Roll) -> bool:
    """F7: a natural 1 fails, until any fate die is added. Some kinds ignore it (D3)."""
    is_natural = roll.natural == 1 and (
        _naturals_decide(roll) if roll.kind else is_d20(roll.system)
    )
    if not (is_natural or (roll.modifiers and is_doomed(roll))):
        return False
    return all(STEP_TRAITS[step.kind].sign < 0 for step in roll.steps)


def is_doomed(roll: Roll) -> bool:
    """E5: a save that a condition makes fail is as a natural 1."""
    return any(each.does == "fails" for each in roll.modifiers)


def succeeds_automatically(roll: Roll) -> bool:
    """D3: a natural 20 succeeds where naturals decide, unless a fumble on it stands."""
    if roll.natural != 20 or not _naturals_decide(roll):
        return False
    return not any(map(worth, fumbles(roll)))


def _naturals_decide(roll: Roll) -> bool:
    """H9: a death save has an attack's naturals."""
    return roll.death_save or naturals_decide(roll.kind, roll.system)


def outcome(roll: Roll) -> Outcome | None:
    """F7: a total meets its target when it is equal or higher."""
    if roll.story:
        return read_story(roll.story.faces).outcome
    if roll.target is None or (reached := total(roll)) is None:
        return None
    if fails_automatically(roll):
        return "failure"
    if reached >= roll.target or succeeds_automatically(roll):
        return "success"
    if roll.attack and is_near_miss(roll.attack, short_by=roll.target - reached):
        return "near_miss"
    return "failure"


# What the other rules, and the cards, ask about a roll.


def is_amount(roll: Roll) -> bool:
    return roll.damage or roll.kind in AMOUNTS


def is_failing(roll: Roll) -> bool:
    return fails_automatically(roll) or outcome(roll) in ("failure", "near_miss")


def fate_dice_on(roll: Roll) -> int:
    return sum(len(step.faces) for step in roll.steps)


def fumbles(roll: Roll) -> list[Step]:
    return [step for step in roll.steps if STEP_TRAITS[step.kind].paid_by == "other_side"]


def unanswered_fumbles(roll: Roll) -> list[Step]:
    if roll.closed or not roll.counts:
        return []
    return [step for step in fumbles(roll) if step.answer is None]


def helper(roll: Roll) -> Step | None:
    return next((step for step in roll.steps if STEP_TRAITS[step.kind].paid_by == "helper"), None)


def rescue_chance(roll: Roll, dice: int, sides: int) -> Fraction | None:
    """The chance that these dice make a failing roll succeed. None if it is not failing."""
    reached = total(roll)
    if roll.target is None or reached is None or outcome(roll) == "success":
        return None
    return chance_to_reach(roll.target - reached, dice, sides)
