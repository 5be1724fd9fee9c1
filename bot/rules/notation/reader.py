"""Reads one roll: its arithmetic, then what the signs and words around it do to it."""

import re
from typing import Literal

from bot.rules.notation import advantage, bonus, keeping
from bot.rules.notation.bounds import check_bounds
from bot.rules.notation.comment import take_comment
from bot.rules.notation.expression import Expression
from bot.rules.notation.foreign import LABEL_HINT, refuse_foreign
from bot.rules.notation.grammar import Grammar
from bot.rules.notation.label import check_parted, read_label
from bot.rules.notation.opening import find_start
from bot.rules.notation.plain_words import are_plain_words
from bot.rules.notation.source import ROLLED, Source
from bot.rules.notation.target import take_target
from bot.rules.notation.tree import MAX_LENGTH, Dice, Node, with_dice_replaced

# In a to-hit roll even a plain number is a bonus. Damage gains no d20 and has no target.
Purpose = Literal["any", "to hit", "damage"]

_SIGNED = re.compile(r"[( ]*[-+]")
_SIGNED_DIE = re.compile(r"[-+] *[dwкКдД][\d%]")
_AN_AMOUNT = re.compile(r"\b(?:damage|dmg|healing|hp|hit points)\b")
# The most that a d20 and advantage, written out, can add to what was typed.
_MOST_GROWTH = 20


class RollReader:
    def __init__(self, source: Source, purpose: Purpose) -> None:
        self.source = source
        self.purpose = purpose
        self.start = find_start(source)
        self.grammar = Grammar(source, self.start)
        self.tree: Node = self.grammar.sum()
        self.groups = self.grammar.groups
        self.target: int | None = None

    def expression(self) -> Expression:
        source = self.source
        if self.purpose != "damage" and (not self.groups or source.plain[self.start] in "+-("):
            self.read_opening_sign()
        grammar = self.grammar
        has_words = grammar.at < len(source.plain) or source.plain[: self.start].strip()
        words, comment = self.read_words() if has_words else ("", "")
        label = f"{words} {comment}".strip()
        words = ", ".join(filter(None, (*grammar.tags, words))) if grammar.tags else words
        if grammar.advantages:
            self.apply_advantage(*grammar.advantages)
        check_bounds(source, self.tree)
        expression = Expression(self.tree, grammar.dice_count, label, self.target, words)
        if len(source.plain) > MAX_LENGTH - _MOST_GROWTH and len(expression.text) > MAX_LENGTH:
            raise source.refusal(
                0, "written out, this passes {most} characters. Shorten it.", most=MAX_LENGTH
            )
        return expression

    def d20s(self) -> list[Dice]:
        return [dice for dice in self.groups if dice.sides == 20]

    def replace(self, old: Dice, new: Dice) -> None:
        self.tree = with_dice_replaced(self.tree, old, new)
        self.groups = [new if dice is old else dice for dice in self.groups]

    def read_opening_sign(self) -> None:
        source, start = self.source, self.start
        if _SIGNED_DIE.match(source.plain, start):
            self.read_signed_die()
            return
        signed = _SIGNED.match(source.plain, start)
        if self.d20s() or not (signed or self.purpose == "to hit"):
            return
        if not bonus.opens_with_a_number(self.tree):
            return
        if self.purpose == "any" and (self.groups or self.is_an_amount()):
            raise source.refusal(
                start,
                "this may be a bonus to a d20 or an amount. Begin with the dice, "
                "as in 1d20+5+1d4, or with no sign, as in 5 damage.",
            )
        d20 = Dice(1, 20, False, (), "d20")
        self.grammar.count_dice(1, start)
        self.groups.insert(0, d20)
        self.tree = bonus.added_to(d20, self.tree, start)

    def is_an_amount(self) -> bool:
        return bool(_AN_AMOUNT.search(self.source.plain.partition("#")[0]))

    def read_signed_die(self) -> None:
        """Dice Maiden's +d20 and -d20."""
        source, start = self.source, self.start
        highest = source.plain[start] == "+"
        if self.groups[0].sides != 20:
            raise source.refusal(
                start,
                "this may mean the better or worse of two dice, as in 2d6kh1, "
                "or just one, as in 1d6.",
            )
        # Read again, since the sign was no arithmetic.
        self.grammar = Grammar(source, start + 1)
        self.tree, self.groups = self.grammar.sum(), self.grammar.groups
        self.double_d20(start, self.groups[:1], 1, highest)

    def double_d20(self, at: int, d20s: list[Dice], extra: int, highest: bool) -> None:
        dice = advantage.with_advantage(self.source, at, d20s, extra, highest)
        self.grammar.count_dice(extra, at)
        self.replace(d20s[0], dice)

    def apply_advantage(self, word: re.Match[str], *others: re.Match[str]) -> None:
        if others:
            raise self.source.refusal(
                others[0].start(),
                "a roll takes one adv or dis. If they cancel out, leave both off.",
            )
        extra, highest = advantage.extra_dice(word), advantage.keeps_highest(word)
        self.double_d20(word.start(), self.d20s(), extra, highest)

    def read_words(self) -> tuple[str, str]:
        """The label, and the comment after it."""
        source = self.source
        end = len(source.plain[: self.grammar.at].rstrip())
        if self.start == 0 and are_plain_words(source.plain, end):
            return " ".join(source.typed[end:].split()), ""
        source.cover(self.start, end, ROLLED)
        comment = take_comment(source, end)
        has_d20 = bool(self.d20s())
        if self.purpose != "damage":
            self.target = take_target(source, self.tree, has_d20)
        self.take_keeps()
        open_d20 = any(dice.kept == dice.number for dice in self.d20s())
        self.grammar.advantages += advantage.take_advantages(source, self.d20s())
        refuse_foreign(source, 0, has_d20)
        check_parted(source, end)
        label, last = read_label(source, 0, open_d20)
        if last:
            label = f"{label} {source.typed[last.start() : last.end()]}"
        return label, comment

    def take_keeps(self) -> None:
        source = self.source
        for found in keeping.KEEP_IN_WORDS.finditer(source.plain) if self.groups else ():
            pools = [dice for dice in self.groups if dice.kept > 1] or self.groups[:1]
            if not keeping.is_meant(source, found, pools[0]):
                continue
            if len(pools) > 1:
                raise source.refusal(
                    found.start(),
                    "this could be for either group of dice. Put it against its own, as in "
                    "4d6kh3+2d4. {hint}",
                    hint=LABEL_HINT,
                )
            self.replace(pools[0], keeping.with_keep(source, found, pools[0]))
            source.take(found)
