"""The shape of a parsed expression, and the limits that every step shares."""

from __future__ import annotations

from typing import NamedTuple

MAX_LENGTH = 200
MAX_DICE = 1_000
MAX_SIDES = 10_000
MAX_DEPTH = 20
MAX_RESULT = 10**12
MAX_WORKING = 300


class Keep(NamedTuple):
    """Keep, or drop, so many of the highest or lowest dice."""

    number: int
    highest: bool
    drop: bool


class Reroll(NamedTuple):
    faces: range
    once: bool


class Explode(NamedTuple):
    faces: range


class Clamp(NamedTuple):
    """Count a die as at least, or at most, a limit."""

    limit: int
    at_least: bool


Modifier = Keep | Reroll | Explode | Clamp


class Dice(NamedTuple):
    number: int
    sides: int
    fudge: bool
    modifiers: tuple[Modifier, ...]
    spelling: str  # From the "d" onwards, such as "d6kh3".


class Negated(NamedTuple):
    inner: Node


class Bracketed(NamedTuple):
    inner: Node


class Tagged(NamedTuple):
    inner: Node
    tag: str


class Operation(NamedTuple):
    left: Node
    operator: str
    right: Node
    position: int


Node = int | Dice | Negated | Bracketed | Tagged | Operation
