"""A bonus with no die, such as `+5`, is added to a d20."""

from bot.rules.notation.tree import Bracketed, Dice, Negated, Node, Operation, Tagged


def opens_with_a_number(node: Node) -> bool:
    """Whether `node` is a sum whose first term is a plain number."""
    if isinstance(node, Operation):
        return node.operator in "+-" and opens_with_a_number(node.left)
    if isinstance(node, Negated):
        return isinstance(node.inner, int | Tagged) and opens_with_a_number(node.inner)
    if isinstance(node, Bracketed | Tagged):
        return opens_with_a_number(node.inner)
    return isinstance(node, int)


def added_to(d20: Dice, bonus: Node, position: int) -> Node:
    if isinstance(bonus, Operation) and bonus.operator in "+-":
        return bonus._replace(left=added_to(d20, bonus.left, position))
    if isinstance(bonus, Negated):
        return Operation(d20, "-", bonus.inner, position)
    return Operation(d20, "+", bonus, position)
