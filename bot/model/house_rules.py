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
    counter: Literal["cancel", "opposed"] = "cancel"
    fumble_limit: Literal["one", "any"] = "one"
    fate_die: Literal["level", "d4", "d6", "d8", "d10", "d12", "d20"] = "level"
    ac_lasts: Literal["battle", "round"] = "battle"
    gm_extra_dice: StartingDice = 3
    mirror: Literal["die", "award", "off"] = "die"
    pace: Literal["live", "post"] = "live"
    party: Literal["last", "voice", "none"] = "last"
    roster: Literal["open", "locked"] = "open"
    turns: Literal["strict", "blocks"] = "strict"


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
        "Which game the table plays. In another game, a total against a target simply decides",
        "from the next roll",
    ),
    "foe_stats": Setting(
        "What players see of the GM's creatures: AC and health in words, all the numbers, or none"
    ),
    "counter": Setting(
        "Whether a counter cancels a fumble, or is rolled and taken off it", "from the next counter"
    ),
    "fumble_limit": Setting("How many dice one character may put into fumbling one roll"),
    "fate_die": Setting(
        "Whether the fate die shrinks with level, or is one size for everyone",
        "from the next spend",
    ),
    "ac_lasts": Setting(
        "Whether an AC bonus lasts the battle or the round", "when the next round begins"
    ),
    "gm_extra_dice": Setting(
        "Fate dice that the GM starts with, beyond one for each character",
        "from the next session's start",
    ),
    "mirror": Setting(
        "Whether the GM gains a die for each die awarded, for each award, or never",
        "from the next award",
    ),
    "pace": Setting(
        "Live play, or play-by-post, which pings whoever is attacked, is next or owes a consequence"
    ),
    "party": Setting(
        "Who is seated when /session start does not say", "from the next session's start"
    ),
    "roster": Setting("Whether anyone may join, or a GM approves each Join", "from the next Join"),
    "turns": Setting(
        "Whether turns go one by one, or players between two foes' turns act in any order",
        "from the next turn",
    ),
}


def show_value(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)
