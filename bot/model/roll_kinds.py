"""What a roll can be for, and the games whose rules say what that means."""

from typing import Literal, get_args

System = Literal["3.5", "5e"]
RollKind = Literal["attack", "save", "check", "damage", "healing", "initiative"]
# Why an attack led to a further roll: to confirm a threat, or for the damage of that outcome.
Role = Literal["confirmation", "hit", "near_miss"]

ROLL_KINDS: tuple[RollKind, ...] = get_args(RollKind)
# These are amounts, which neither succeed nor fail.
AMOUNTS: tuple[RollKind, ...] = ("damage", "healing")
