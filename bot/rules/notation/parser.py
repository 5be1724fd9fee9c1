"""Turns text into an expression. Every refusal happens here, before any die is rolled.

roll    = sum [label]
sum     = product {("+" | "-") product}
product = signed {("*" | "x" | "/") signed}
signed  = {"+" | "-"} (dice | number | "(" sum ")") ["[" tag "]"] ["adv" | "dis"]
"""

import re

from bot.rules.errors import Refusal
from bot.rules.notation.bounds import TOO_LARGE, check_bounds
from bot.rules.notation.dice import DICE, read_dice
from bot.rules.notation.expression import Expression
from bot.rules.notation.label import ADVANTAGE, read_label
from bot.rules.notation.source import Source
from bot.rules.notation.tree import (
    MAX_DEPTH,
    MAX_DICE,
    MAX_RESULT,
    Bracketed,
    Clamp,
    Dice,
    Keep,
    Negated,
    Node,
    Operation,
    Reroll,
    Tagged,
)

_NUMBER = re.compile(r"\d+")
# An x multiplies only before a value; otherwise it starts a label such as "xbow".
_TIMES = re.compile(r"x *[-+]? *(?:[\d(]|d[\d%f])")
# Tags appear in the working, which must stay plain text.
_TAG = re.compile(r"\[([^][*_~`|\\<>@#:]+)\]")
_END = "\0"  # Cannot be typed, and saves a length check at every step.


def parse(text: str) -> Expression:
    """Read dice notation with an optional label, or raise a Refusal that says what is wrong."""
    return _Parser(Source(text)).expression()


class _Parser:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = source.plain + _END
        self.at = 0
        self.depth = 0
        self.dice_count = 0
        self.d20s: list[Dice] = []
        self.advantage: re.Match[str] | None = None

    def expression(self) -> Expression:
        if self.peek() == _END:
            raise Refusal("There is nothing to roll. Type some dice, such as 1d20+5.")
        tree = self.sum()
        label = "" if self.peek() == _END else self.label()
        if self.advantage:
            tree = self.with_advantage(tree, self.advantage)
        check_bounds(self.source, tree)
        return Expression(tree, self.dice_count, label)

    def peek(self) -> str:
        """Skip spaces and give the next character."""
        while (character := self.text[self.at]) == " ":
            self.at += 1
        return character

    def sum(self) -> Node:
        node = self.product()
        while (operator := self.peek()) in "+-":
            position = self.at
            self.at += 1
            node = Operation(node, operator, self.product(), position)
        return node

    def product(self) -> Node:
        node = self.signed()
        while (operator := self.peek()) in "*/x":
            position = self.at
            if operator == "x" and not _TIMES.match(self.text, position):
                break
            self.at += 1
            node = Operation(node, "/" if operator == "/" else "*", self.signed(), position)
        return node

    def signed(self) -> Node:
        negative = False
        while (sign := self.peek()) in "+-":
            negative ^= sign == "-"
            self.at += 1
        node = self.bracketed() if sign == "(" else self.value()
        if self.peek() == "[":
            node = Tagged(node, self.tag())
        while self.peek() in "ad" and self.text[self.at - 1] == " ":
            if not (word := ADVANTAGE.match(self.text, self.at)):
                break
            self.note_advantage(word)
            self.at = word.end()
        return Negated(node) if negative else node

    def value(self) -> Node:
        start = self.at
        if head := DICE.match(self.text, start):
            dice, self.at = read_dice(self.source, head)
            self.count_dice(dice.number, start)
            if dice.sides == 20:
                self.d20s.append(dice)
            return dice
        if digits := _NUMBER.match(self.text, start):
            if (number := int(digits[0])) > MAX_RESULT:
                raise self.source.refusal(start, TOO_LARGE)
            self.at = digits.end()
            return number
        raise self.source.refusal(start, "dice or a number must come here, as in 1d20+5 stealth.")

    def bracketed(self) -> Node:
        start = self.at
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self.source.refusal(start, f"brackets go {MAX_DEPTH} deep at most. Remove some.")
        self.at += 1
        inner = self.sum()
        if self.peek() == _END:
            raise self.source.refusal(start, "this bracket is never closed. Add a ) to match it.")
        if self.peek() != ")":
            raise self.source.refusal(self.at, "an operator or a ) must come here, as in (1d6+1).")
        self.at += 1
        self.depth -= 1
        return Bracketed(inner)

    def tag(self) -> str:
        found = _TAG.match(self.text, self.at)
        if not found or found[1].isspace():
            raise self.source.refusal(
                self.at, "a tag is plain words in square brackets, as in 1d8[fire]."
            )
        self.at = found.end()
        return self.source.typed[found.start(1) : found.end(1)].strip()

    def label(self) -> str:
        if self.peek() == ")":
            raise self.source.refusal(self.at, "this bracket was never opened. Remove it.")
        if self.text[self.at - 1] != " ":
            raise self.source.refusal(
                self.at,
                "this is not dice notation. Use whole numbers and dice, "
                "and put a space before any words, as in 1d20+5 adv stealth.",
            )
        open_d20 = any(Keep not in map(type, dice.modifiers) for dice in self.d20s)
        label, word = read_label(self.source, self.at, open_d20)
        if word:
            self.note_advantage(word)
        return label

    def count_dice(self, number: int, position: int) -> None:
        self.dice_count += number
        if self.dice_count > MAX_DICE:
            raise self.source.refusal(
                position, f"that makes more than {MAX_DICE:,} dice in all. Roll fewer at a time."
            )

    def note_advantage(self, word: re.Match[str]) -> None:
        if self.advantage:
            raise self.source.refusal(
                word.start(), "a roll takes one adv or dis. If they cancel out, leave both off."
            )
        self.advantage = word

    def lone_d20(self) -> Dice | None:
        """The d20 that adv or dis would double, if there is no doubt which that is."""
        if len(self.d20s) != 1:
            return None
        dice = self.d20s[0]
        single = dice.number == 1 and all(isinstance(m, Reroll | Clamp) for m in dice.modifiers)
        return dice if single else None

    def with_advantage(self, tree: Node, word: re.Match[str]) -> Node:
        highest = word[0].startswith("adv")
        keep = "kh1" if highest else "kl1"
        if (d20 := self.lone_d20()) is None:
            raise self.source.refusal(
                word.start(),
                "this needs a roll with a single d20. "
                f"For other dice, roll two and keep one, as in 2d6{keep}.",
            )
        self.count_dice(1, word.start())
        modifiers = (*d20.modifiers, Keep(1, highest, drop=False))
        return _replace(tree, d20, Dice(2, 20, False, modifiers, d20.spelling + keep))


def _replace(node: Node, old: Dice, new: Dice) -> Node:
    if isinstance(node, int | Dice):
        return new if node is old else node
    if isinstance(node, Operation):
        left, right = _replace(node.left, old, new), _replace(node.right, old, new)
        return Operation(left, node.operator, right, node.position)
    return node._replace(inner=_replace(node.inner, old, new))
