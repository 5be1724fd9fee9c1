"""A table's settings, what each one means and when a change to it takes effect."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from bot.model import limits
from bot.model.roll_kinds import System

StartingDice = Annotated[int, Meta(ge=0, le=limits.STARTING_DICE)]


class HouseRules(Struct, frozen=True, gc=False):
    story: bool = True
    story_dice: StartingDice = 6
    story_refresh: Literal["session", "adventure"] = "session"
    statement_bonus: bool = True
    fate: bool = True
    fate_dice: StartingDice = 3
    roll_window: Literal["own", "anyone", "turn"] = "own"
    neutral_aspect: bool = False
    ac_stacks: bool = False
    system: System = "3.5"
    foe_stats: Literal["ac", "all", "none"] = "ac"


class Setting(NamedTuple):
    meaning: str
    takes_effect: str = "at once"


SETTINGS = {
    "story": Setting("Whether this table plays with Story Dice"),
    "story_dice": Setting(
        "Story Dice that each player gets at a refresh",
        "at the next session start that refreshes them",
    ),
    "story_refresh": Setting(
        "Whether Story Dice refresh every session or every adventure",
        "from the next session's start",
    ),
    "statement_bonus": Setting("Whether a fitting statement adds one free Story Die"),
    "fate": Setting("Whether this table plays with fate dice"),
    "fate_dice": Setting(
        "Fate dice that each character starts a session with", "from the next session's start"
    ),
    "roll_window": Setting(
        "What closes an open roll: the roller's next, anyone's, or in a battle only the next turn",
        "from the next roll",
    ),
    "neutral_aspect": Setting("Whether neutral counts as a shared aspect when helping"),
    "ac_stacks": Setting(
        "Whether AC bonuses add up, rather than the highest standing", "from the next AC die"
    ),
    "system": Setting(
        "Whose rules decide naturals and criticals: 3.5 (also Pathfinder 1e) or 5e",
        "from the next roll",
    ),
    "foe_stats": Setting(
        "What players see of the GM's creatures: AC and health in words, all the numbers, or none"
    ),
}


def show_value(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)
