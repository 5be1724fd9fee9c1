"""What a roll can be for, and the games whose rules say what that means."""

from typing import Literal, get_args

# At "other" a total against a target simply decides, and nothing is taken from either d20 game.
System = Literal["3.5", "5e", "other"]
RollKind = Literal["attack", "save", "check", "damage", "healing", "initiative"]
# Why an attack led to a further roll: to confirm a threat, for the damage of that outcome, or as
# the save that its hit calls, with that save's damage.
Role = Literal["confirmation", "hit", "near_miss", "rider"]

ROLL_KINDS: tuple[RollKind, ...] = get_args(RollKind)
# These are amounts, which neither succeed nor fail.
AMOUNTS: tuple[RollKind, ...] = ("damage", "healing")


def is_d20(system: System | None) -> bool:
    """None is a roll from before tables had a system."""
    return system != "other"
