"""Saved attacks, of which the Shenzi chaser's screech is built in (A1–A3)."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from bot.model import limits
from bot.model.damage import Condition
from bot.model.names import shorten
from bot.model.records import Attack, Roll
from bot.model.roll_kinds import System
from bot.rules.notation import Roller, parse

# A1, A2. It is data in the same form as any attack that a GM saves.
SHENZI_SCREECH = Attack(
    id=0,
    name="Shenzi screech",
    to_hit="1d20+2 range 60 feet",
    damage="2d4+2",
    effect="A living target saves or is stunned and helpless for 1d6 rounds.",
    near_margin=4,
    near_damage="1d6+1",
    near_effect="The ground explodes: all within 5 feet take the damage, "
    "and make a Dexterity check or fall prone.",
    said_type="thunder",
    rounds="1d6",
)


class ScreechCall(NamedTuple):
    """A roll that the screech asks for, and what failing it brings."""

    what: str
    kind: Literal["save", "check"]
    conditions: tuple[Condition, ...]
    rounds: str

    @property
    def title(self) -> str:
        return "Stun save" if self.kind == "save" else "Dexterity check"


DICE_IN_TEXT = re.compile(r"\b[0-9]*d[0-9]+(?:[+−-](?:[0-9]*d)?[0-9]+)*\b", re.IGNORECASE)


def roll_effect(effect: str, roller: Roller, known: Mapping[str, int] | None = None) -> str:
    """A1: an effect's dice are rolled: "stunned for 1d6 rounds" is "stunned for 4 (1d6) rounds".

    `known` are dice that have been rolled for it already.
    """

    def shown(dice: re.Match[str]) -> str:
        return f"{(known or {}).get(dice[0]) or parse(dice[0]).roll(roller).total} ({dice[0]})"

    return shorten(DICE_IN_TEXT.sub(shown, effect), limits.NARRATION_LENGTH)


def is_screech(attack: Attack) -> bool:
    return (attack.id, attack.name, attack.near_margin) == (0, SHENZI_SCREECH.name, 4)


def screech_call(outcome: str | None, system: System) -> ScreechCall | None:
    """A3: the source names no save, so it is the one that the game has against a stun."""
    if outcome == "near_miss":
        return ScreechCall("Dexterity", "check", ("prone",), "1")
    what = {"3.5": "Fortitude", "5e": "Constitution save", "other": "Resist the stun"}[system]
    brings: tuple[Condition, ...] = ("stunned", "helpless") if system == "3.5" else ("stunned",)
    return (
        ScreechCall(what, "save", brings, SHENZI_SCREECH.rounds) if outcome == "success" else None
    )


def is_near_miss(attack: Attack, *, short_by: int) -> bool:
    """A2: a miss by no more than the attack's margin still does something."""
    return 0 < short_by <= attack.near_margin


def awaits_gm(roll: Roll) -> bool:
    """A3: an attack has no effect until the GM resolves it, even once its roll has closed."""
    return roll.resolution == "awaited"
