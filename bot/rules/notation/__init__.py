"""Dice notation: `parse` reads and checks it, `Expression.roll` rolls it, `Rolled` shows it."""

from bot.rules.notation.evaluate import Roller
from bot.rules.notation.expression import Expression, Rolled
from bot.rules.notation.parser import check_arithmetic, parse, split_rolls

__all__ = ["Expression", "Rolled", "Roller", "check_arithmetic", "parse", "split_rolls"]
