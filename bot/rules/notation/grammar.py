"""Reads dice and arithmetic, and stops at the first thing that cannot continue them.

sum     = product {("+" | "-") product}
product = signed {("*" | "x" | "/") signed}
signed  = {"+" | "-"} (dice {keep} | number | "(" sum ")") ["[" tag "]"] {advantage}
"""

import re

from bot.rules.notation.advantage import ADVANTAGE, is_figure_of_speech
from bot.rules.notation.bounds import too_large
from bot.rules.notation.dice import DICE, read_dice
from bot.rules.notation.keeping import KEEP_AFTER_DICE, KEEP_IN_WORDS, is_meant, with_keep
from bot.rules.notation.source import Source
from bot.rules.notation.target import TARGET
from bot.rules.notation.tree import (
    MAX_DEPTH,
    MAX_DICE,
    MAX_RESULT,
    Bracketed,
    Dice,
    Negated,
    Node,
    Operation,
    Tagged,
)

_NUMBER = re.compile(r"\d+")
# An x multiplies only before a value; otherwise it starts a label such as "xbow".
_TIMES = re.compile(r"x *[-+]? *(?:[\d(]|d[\d%f])")
# Tags appear in the working, which must stay plain text.
_TAG = re.compile(r"\[([^][*_~`|\\<>@#:]+)\]")
# Avrae's options, whose dash is no minus.
_OPTION = re.compile(r"(?<= )--?(?:[ad]c *\d|(?:e?adv|dis)\w*\b)")
_REROLL = re.compile(r"re-?roll +(?:[\d=]|ones)")
_ONLY_ARITHMETIC = re.compile(r"(?:[-+] *\d|\d*d\d)[-+\dd ]*")
_END = "\0"  # Cannot be typed, and saves a length check at every step.


class Grammar:
    """With `symbols_only`, it reads no words but a plain adv or dis, as the first release did."""

    def __init__(self, source: Source, start: int, symbols_only: bool = False) -> None:
        self.source = source
        self.text = source.plain + _END
        self.at = start
        self.symbols_only = symbols_only
        self.depth = 0
        self.dice_count = 0
        self.groups: list[Dice] = []
        self.advantages: list[re.Match[str]] = []
        self.tags: list[str] = []

    def peek(self) -> str:
        """Skip spaces and give the next character."""
        while (character := self.text[self.at]) == " ":
            self.at += 1
        return character

    def sum(self) -> Node:
        node = self.product()
        while (operator := self.peek()) in "+-":
            position = self.at
            if operator == "-" and _OPTION.match(self.text, position):
                break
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
            node = self.tagged(node)
        while self.peek() in "ade" and self.text[self.at - 1] == " ":
            word = ADVANTAGE.match(self.text, self.at)
            if not word or (self.symbols_only and (word["extra"] or word["word"] == "eadv")):
                break
            self.advantages.append(word)
            self.at = word.end()
        return Negated(node) if negative else node

    def value(self) -> Node:
        start = self.at
        if head := DICE.match(self.text, start):
            dice, self.at = read_dice(self.source, head)
            self.count_dice(dice.number, start)
            if self.text[self.at] in " ," and not self.symbols_only:
                dice = self.with_keeps(dice)
            self.groups.append(dice)
            return dice
        if digits := _NUMBER.match(self.text, start):
            if (number := int(digits[0])) > MAX_RESULT:
                raise too_large(self.source, start)
            self.at = digits.end()
            return number
        raise self.source.refusal(start, "dice or a number must come here, as in 1d20+5 stealth.")

    def with_keeps(self, dice: Dice) -> Dice:
        while found := KEEP_AFTER_DICE.match(self.source.plain, self.at):
            # In "2d20+1d4 keep highest" the words are for the earlier dice.
            if (dice.kept == 1 and self.groups) or not is_meant(self.source, found, dice):
                break
            dice, self.at = with_keep(self.source, found, dice), found.end()
        return dice

    def bracketed(self) -> Node:
        start = self.at
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self.source.refusal(
                start, "brackets go {most} deep at most. Remove some.", most=MAX_DEPTH
            )
        self.at += 1
        inner = self.sum()
        if self.peek() == _END:
            raise self.source.refusal(start, "this bracket is never closed. Add a ) to match it.")
        if self.peek() != ")":
            raise self.source.refusal(self.at, "an operator or a ) must come here, as in (1d6+1).")
        self.at += 1
        self.depth -= 1
        return Bracketed(inner)

    def tagged(self, node: Node) -> Node:
        """A tag that is an instruction is obeyed here, or left to be read with the label."""
        found = _TAG.match(self.text, self.at)
        if not found or found[1].isspace():
            raise self.source.refusal(
                self.at, "a tag is plain words in square brackets, as in 1d8[fire]."
            )
        if not self.symbols_only:
            advantage = ADVANTAGE.search(self.text, *found.span(1))
            described = any(dice.sides == 20 and dice.kept < dice.number for dice in self.groups)
            if advantage and not described and not is_figure_of_speech(self.source, advantage):
                if advantage[0] == found[1].strip():
                    self.advantages.append(advantage)
                    self.at = found.end()
                return node
            words = found[1].strip()
            if TARGET.fullmatch(words) or (" " in words and KEEP_IN_WORDS.fullmatch(words)):
                return node
            if _REROLL.match(words):
                return node
            if _ONLY_ARITHMETIC.fullmatch(words):
                raise self.source.refusal(
                    self.at, "a tag is not rolled or added. Leave out the brackets, as in 1d20+5."
                )
        self.at = found.end()
        self.tags.append(self.source.typed[found.start(1) : found.end(1)].strip())
        return Tagged(node, self.tags[-1])

    def count_dice(self, number: int, position: int) -> None:
        self.dice_count += number
        if self.dice_count > MAX_DICE:
            raise self.source.refusal(
                position,
                "that makes more than {most:,} dice in all. Roll fewer at a time.",
                most=MAX_DICE,
            )
