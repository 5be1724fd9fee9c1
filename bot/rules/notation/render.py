"""Writes an expression back as notation, and a roll as plain text for people."""

from collections.abc import Callable, Iterator

from bot.rules.notation.evaluate import Throw
from bot.rules.notation.tree import (
    MAX_DICE,
    MAX_LENGTH,
    MAX_WORKING,
    Bracketed,
    Dice,
    Negated,
    Node,
    Operation,
)

# The fullest working that fits is used: this many dice from each list, or at last only sums.
_DICE_SHOWN = (20, 5, 0)
_CAPPED = f" (stopped at {MAX_DICE:,} dice)"
_CUT = " … (too long to show)"
_SPACED = {"+": " + ", "-": " - ", "*": " × ", "/": " / "}


def notation(tree: Node) -> str:
    """Text that parses to the same tree."""
    text = _write(tree, _name, spaced=False)
    if len(text) > MAX_LENGTH:
        # Writing each d6 as 1d6 pushed it over the limit, and it must still parse.
        text = _write(tree, lambda d: d.spelling if d.number == 1 else _name(d), spaced=False)
        # An opening -d20 would be read as disadvantage.
        return f"-1{text[1:]}" if text.startswith("-d") else text
    return text


def working(tree: Node, throws: list[Throw], capped: bool) -> str:
    """The expression with each group's dice beside it, in at most MAX_WORKING characters."""
    note = _CAPPED if capped else ""
    room = MAX_WORKING - len(note)
    for shown in _DICE_SHOWN:
        text = _write(tree, _describer(iter(throws), shown), spaced=True)
        if len(text) <= room:
            return text + note
    # Cut between terms, so that no number is left looking like a smaller one.
    text = text[: room - len(_CUT)]
    end = max(text.rfind(operator) for operator in _SPACED.values())
    return text[: end if end > 0 else text.rfind(" ")] + _CUT + note


def _write(node: Node, dice: Callable[[Dice], str], spaced: bool) -> str:
    if isinstance(node, int):
        return str(node)
    if isinstance(node, Dice):
        return dice(node)
    if isinstance(node, Operation):
        operator = _SPACED[node.operator] if spaced else node.operator
        return _write(node.left, dice, spaced) + operator + _write(node.right, dice, spaced)
    inner = _write(node.inner, dice, spaced)
    if isinstance(node, Negated):
        return f"-{inner}"
    if isinstance(node, Bracketed):
        return f"({inner})"
    return f"{inner} [{node.tag}]" if spaced else f"{inner}[{node.tag}]"


def _name(dice: Dice) -> str:
    return f"{dice.number}{dice.spelling}"


def _describer(throws: Iterator[Throw], shown: int) -> Callable[[Dice], str]:
    return lambda dice: f"{_name(dice)} ({_describe(next(throws), shown)})"


def _describe(throw: Throw, shown: int) -> str:
    if shown == 0:
        return f"sum {throw.total}" if len(throw.kept) > 1 else str(throw.total)
    text = _list([_die(throw, die) for die in throw.kept[:shown]], len(throw.kept))
    if len(throw.kept) > shown:
        text += f", sum {throw.total}"
    if throw.dropped:
        dropped = [_die(throw, die) for die in sorted(throw.dropped)[:shown]]
        text += f", dropped {_list(dropped, len(throw.dropped))}"
    if throw.rerolled:
        rerolled = [str(face) for face in throw.rerolled[:shown]]
        text += f", rerolled {_list(rerolled, len(throw.rerolled))}"
    return text


def _list(items: list[str], length: int) -> str:
    text = ", ".join(items)
    return text if length == len(items) else f"{text} … {length - len(items)} more"


def _die(throw: Throw, die: int) -> str:
    face, value = throw.faces[die], throw.values[die]
    text = str(face) if face == value else f"{face}→{value}"
    return f"{text}!" if die in throw.exploded else text
