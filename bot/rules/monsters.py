"""Monsters: one sheet, and as many numbered creatures as a battle needs (B1)."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import cycle
from typing import TypeVar

from bot.model import limits
from bot.model.names import shorten
from bot.model.roll_kinds import AMOUNTS, RollKind

A = TypeVar("A")
T = TypeVar("T")

_NUMBER = re.compile(r"(.+) #?([0-9]{1,9})")
_STEM_LENGTH = limits.NAME_LENGTH - len(f" {limits.MONSTERS_OF_A_KIND}")


def stem(name: str) -> str:
    """As much of a monster's name as leaves room for a number."""
    return shorten(name, _STEM_LENGTH)


@lru_cache(maxsize=1024)
def split_number(label: str) -> tuple[str, int | None]:
    found = _NUMBER.fullmatch(label)
    return (found[1], int(found[2])) if found else (label, None)


def is_numbered(label: str) -> bool:
    return split_number(label)[1] is not None


def numbered(name: str, count: int, fighting: Iterable[str]) -> list[str]:
    """B1: "6 Goblin" is Goblin 1 to 6. Reinforcements are numbered on from those `fighting`."""
    last = max((split_number(label)[1] or 1 for label in fighting), default=0)
    return [f"{stem(name)} {number}" for number in range(last + 1, last + count + 1)]


def share_out(attacks: Sequence[Sequence[A]], targets: Sequence[T]) -> list[tuple[A, T]]:
    """B1: when several roll, each takes one target in order and makes all its attacks on that one.

    `attacks` has each roller's. One alone deals its own out over the targets. None is added.
    """
    groups = [[each] for each in attacks[0]] if len(attacks) == 1 else attacks
    pairs = zip(groups, cycle(targets), strict=False)
    return [(attack, target) for group, target in pairs for attack in group]


def is_dealt_out(kind: RollKind | None, *, is_counted: bool) -> bool:
    """N3: amounts that a count made, such as three missiles, are dealt out as attacks are."""
    return is_counted and kind in AMOUNTS
