"""No numbered rule lacks its function, or its unit test."""

import inspect
import pkgutil
import re
from importlib import import_module
from pathlib import Path

import bot.rules
from bot.words.rulebook import RULES

NUMBERS = {rule.id for rule in RULES}


def test_the_rules_with_functions_are_those_of_the_rulebook():
    numbered = {
        found[0]
        for module in pkgutil.iter_modules(bot.rules.__path__, "bot.rules.")
        for _, function in inspect.getmembers(import_module(module.name), inspect.isfunction)
        if (found := re.match(r"[A-Z]\d+(?=:)", function.__doc__ or ""))
    }
    assert numbered == NUMBERS


def test_the_rules_with_unit_tests_are_those_of_the_rulebook():
    tests = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    assert {each.upper() for each in re.findall(r"def test_([a-z]\d+)_", tests)} == NUMBERS
