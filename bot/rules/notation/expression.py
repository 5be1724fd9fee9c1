"""The two values that callers hold: an expression, and one roll of it."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from bot.rules.notation import render
from bot.rules.notation.evaluate import Evaluation, Roller, Throw
from bot.rules.notation.tree import (
    Dice,
    Keep,
    Node,
    Tagged,
    dice_in,
    terms_of,
    with_dice_replaced,
    without_modifiers,
)


class Term(NamedTuple):
    """One of the things that an expression adds up, with its sign: `+1d6[fire]` or `-2`."""

    text: str
    has_dice: bool
    tag: str


@dataclass(frozen=True, slots=True)
class Rolled:
    """`natural` is the face of the one kept d20, before mi or ma, if it adds to the total."""

    total: int
    natural: int | None
    _tree: Node = field(repr=False)
    _throws: list[Throw] = field(repr=False, compare=False)
    _capped: bool = field(repr=False)

    @property
    def working(self) -> str:
        """How the total came about, as plain text, without the total itself."""
        return render.working(self._tree, self._throws, self._capped)


@dataclass(frozen=True)
class Expression:
    """A checked expression, which can be rolled any number of times.

    `target` is the least total that succeeds, if the text named one, as `vs 15` does.
    """

    _tree: Node
    _dice_count: int
    label: str
    target: int | None = None
    # The label and any tags, less the comment: what could have been meant to change the roll.
    words: str = field(default="", compare=False)

    @cached_property
    def text(self) -> str:
        """The expression without its label or target, in a form that parses to the same roll."""
        return render.notation(self._tree)

    @cached_property
    def has_d20(self) -> bool:
        """Whether it keeps just one d20, as any roll to hit, save or check does."""
        return sum(dice.kept for dice in dice_in(self._tree) if dice.sides == 20) == 1

    @cached_property
    def edge(self) -> int:
        """1 if its d20 has advantage, -1 if it has disadvantage, and otherwise 0."""
        d20 = self._d20()
        keep = d20.modifiers[-1] if d20 and d20.number > 1 and d20.modifiers else None
        return 0 if not isinstance(keep, Keep) else 1 if keep.highest != keep.drop else -1

    def with_edge(self, edge: int) -> "Expression":
        return self._by_edge[edge] if self.has_d20 and edge != self.edge else self

    @cached_property
    def _by_edge(self) -> dict[int, "Expression"]:
        d20 = self._d20()
        return {edge: self._with_d20(d20, edge) for edge in (-1, 0, 1) if d20 and edge != self.edge}

    def _with_d20(self, d20: Dice, edge: int) -> "Expression":
        kept = (each for each in d20.modifiers if not isinstance(each, Keep))
        modifiers = (*kept, *[Keep(1, edge > 0, drop=False)] * abs(edge))
        spelling = re.sub(r"(?<!^)[kdp][hl]?[0-9]*", "", d20.spelling)
        spelling += {1: "kh1", 0: "", -1: "kl1"}[edge]
        new = Dice(1 + abs(edge), 20, False, modifiers, spelling)
        count = self._dice_count + new.number - d20.number
        return replace(self, _tree=with_dice_replaced(self._tree, d20, new), _dice_count=count)

    def _d20(self) -> Dice | None:
        return next(x for x in dice_in(self._tree) if x.sides == 20) if self.has_d20 else None

    def dice_alone(self) -> "Expression | None":
        """`2d6` of `2d6+3`. None for a plain number."""
        tree = without_modifiers(self._tree)
        return None if tree is None else Expression(tree, self._dice_count, "")

    def terms(self) -> list[Term]:
        return [
            Term(
                sign + render.notation(node),
                bool(dice_in(node)),
                node.tag if isinstance(node, Tagged) else "",
            )
            for sign, node in terms_of(self._tree)
        ]

    def roll(self, roller: Roller) -> Rolled:
        """Call `roller` once for each die, left to right. This never refuses."""
        result = Evaluation(self._tree, self._dice_count, roller)
        return Rolled(result.total, result.natural, self._tree, result.throws, result.capped)
