"""Words for the state of a roll, and for the dice on it."""

from typing import assert_never

from bot.model.records import Closing
from bot.model.step_kinds import StepKind

# Cards already posted are known by these, so they never change: see `bot.readers.own_cards`.
ROLL_MARK = "Roll #"
PLAIN_ROLL_MARK = "A plain roll"

WHY_CLOSED: dict[Closing, str] = {
    "next_roll": "a later roll was made",
    "gm": "the GM closed it",
    "round": "a new round began",
    "turn": "a new turn began",
    "session": "the session ended",
    "resolved": "the GM resolved it",
    "limit": "the table had too many open rolls",
    "story": "it is a Story roll",
}


def step_word(kind: StepKind) -> str:
    """As in "+7 (d20) help from Bo"."""
    match kind:
        case "boost":
            return "fate"
        case "help":
            return "help"
        case "fumble":
            return "fumble"
    assert_never(kind)


def roll_name(id: int) -> str:
    return f"{ROLL_MARK}{id}"


def post_url(post: str) -> str:
    return f"https://discord.com/channels/{post}"
