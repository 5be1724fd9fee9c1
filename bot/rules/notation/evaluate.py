"""Rolls a checked expression. Nothing here can refuse."""

from collections.abc import Callable

from bot.rules.notation.tree import (
    MAX_DICE,
    Clamp,
    Dice,
    Explode,
    Keep,
    Negated,
    Node,
    Operation,
    Reroll,
)

Roller = Callable[[int], int]


class Throw:
    """What became of one group of dice. A die is its index in `faces` and `values`."""

    __slots__ = ("dropped", "exploded", "faces", "kept", "rerolled", "values")

    def __init__(self, faces: list[int]) -> None:
        self.faces = faces
        self.values = faces.copy()  # What each die counts as, after mi and ma.
        self.kept = list(range(len(faces)))
        self.dropped: list[int] = []
        self.exploded: set[int] = set()
        self.rerolled: list[int] = []  # Faces, not dice: the die itself shows its new face.

    @property
    def total(self) -> int:
        return sum(map(self.values.__getitem__, self.kept))


class Evaluation:
    """One rolling of a tree, with a throw for each group of dice from left to right."""

    def __init__(self, tree: Node, dice_count: int, roller: Roller) -> None:
        self._roller = roller
        # Dice written in the expression always roll; rerolls and explosions share the rest.
        self._spare = MAX_DICE - dice_count
        self._d20_faces: list[int] = []
        self.throws: list[Throw] = []
        self.capped = False
        self.total, pull = self._value(tree)
        self.natural = self._d20_faces[0] if len(self._d20_faces) == 1 and pull > 0 else None

    def _value(self, node: Node) -> tuple[int, int]:
        """The node's value, and a pull that is positive if a higher d20 would raise it."""
        if isinstance(node, int):
            return node, 0
        if isinstance(node, Dice):
            return self._throw(node).total, int(node.sides == 20)
        if not isinstance(node, Operation):
            value, pull = self._value(node.inner)
            return (-value, -pull) if isinstance(node, Negated) else (value, pull)
        left, left_pull = self._value(node.left)
        right, right_pull = self._value(node.right)
        if node.operator == "+":
            return left + right, left_pull + right_pull
        if node.operator == "-":
            return left - right, left_pull - right_pull
        if node.operator == "*":
            return left * right, left_pull * right + right_pull * left
        return left // right, left_pull * right

    def _throw(self, dice: Dice) -> Throw:
        roller, sides = self._roller, dice.sides
        faces = [roller(sides) for _ in range(dice.number)]
        throw = Throw([face - 2 for face in faces] if dice.fudge else faces)
        for modifier in dice.modifiers:
            if isinstance(modifier, Keep):
                _keep(throw, modifier)
            elif isinstance(modifier, Clamp):
                _clamp(throw, modifier)
            elif isinstance(modifier, Reroll):
                self._reroll(throw, modifier, sides)
            else:
                self._explode(throw, modifier, sides)
        if sides == 20:
            self._d20_faces += [throw.faces[die] for die in throw.kept]
        self.throws.append(throw)
        return throw

    def _take_spare(self) -> bool:
        if self._spare == 0:
            self.capped = True
            return False
        self._spare -= 1
        return True

    def _reroll(self, throw: Throw, reroll: Reroll, sides: int) -> None:
        faces, once = reroll
        queue = [die for die in throw.kept if throw.values[die] in faces]
        for die in queue:  # Grows while it is read, so a die's next try waits for the others.
            if not self._take_spare():
                return
            throw.rerolled.append(throw.faces[die])
            throw.faces[die] = throw.values[die] = face = self._roller(sides)
            if not once and face in faces:
                queue.append(die)

    def _explode(self, throw: Throw, explode: Explode, sides: int) -> None:
        faces = explode.faces
        for die in throw.kept:  # Grows while it is read, so new dice explode too.
            if throw.values[die] in faces:
                if not self._take_spare():
                    return
                face = self._roller(sides)
                throw.exploded.add(die)
                throw.kept.append(len(throw.faces))
                throw.faces.append(face)
                throw.values.append(face)


def _keep(throw: Throw, keep: Keep) -> None:
    ranked = throw.kept
    if throw.faces != throw.values:
        # Dice that mi or ma made equal rank by face, so advantage never keeps the natural 1.
        ranked = sorted(ranked, key=throw.faces.__getitem__, reverse=keep.highest)
    ranked = sorted(ranked, key=throw.values.__getitem__, reverse=keep.highest)
    chosen, rest = ranked[: keep.number], ranked[keep.number :]
    kept, dropped = (rest, chosen) if keep.drop else (chosen, rest)
    throw.kept = sorted(kept)
    throw.dropped += dropped


def _clamp(throw: Throw, clamp: Clamp) -> None:
    values = throw.values
    limit, at_least = clamp
    for die in throw.kept:
        if values[die] < limit if at_least else values[die] > limit:
            values[die] = limit
