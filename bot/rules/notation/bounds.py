"""Proves, before any die is rolled, that an expression cannot fail or overflow."""

from bot.model.errors import Refusal
from bot.rules.notation.source import Source
from bot.rules.notation.tree import (
    MAX_DICE,
    MAX_RESULT,
    Dice,
    Explode,
    Keep,
    Negated,
    Node,
    Operation,
)


def too_large(source: Source, position: int) -> Refusal:
    return source.refusal(
        position, "the result could pass ±{most:,}. Use smaller numbers.", most=MAX_RESULT
    )


def check_bounds(source: Source, node: Node) -> tuple[int, int]:
    """A range that holds every result of `node`. It may be wider than the true one."""
    if isinstance(node, int):
        return node, node
    if isinstance(node, Dice):
        return _dice_bounds(node)
    if isinstance(node, Operation):
        return _operation_bounds(source, node)
    low, high = check_bounds(source, node.inner)
    return (-high, -low) if isinstance(node, Negated) else (low, high)


def _dice_bounds(dice: Dice) -> tuple[int, int]:
    fewest = most = dice.number
    for modifier in dice.modifiers:
        if isinstance(modifier, Explode):
            most = MAX_DICE
        elif isinstance(modifier, Keep) and modifier.drop:
            fewest, most = fewest - modifier.number, most - modifier.number
        elif isinstance(modifier, Keep):
            fewest = most = modifier.number
    return (-most, most) if dice.fudge else (fewest, most * dice.sides)


def _operation_bounds(source: Source, node: Operation) -> tuple[int, int]:
    left, right = check_bounds(source, node.left), check_bounds(source, node.right)
    if node.operator == "+":
        low, high = left[0] + right[0], left[1] + right[1]
    elif node.operator == "-":
        low, high = left[0] - right[1], left[1] - right[0]
    else:
        if node.operator == "/" and right[0] <= 0 <= right[1]:
            raise source.refusal(
                node.position,
                "this could divide by zero. Divide by something that stays above it, as in 3d6/2.",
            )
        corners = [a * b if node.operator == "*" else a // b for a in left for b in right]
        low, high = min(corners), max(corners)
    if low < -MAX_RESULT or high > MAX_RESULT:
        raise too_large(source, node.position)
    return low, high
