"""Every numbered rule has a test through the cogs that names it."""

import re
from pathlib import Path

from bot.play.rulebook import RULES

# The ids that open a test's name: test_f8_… or test_f3_g4_….
_NAMING = re.compile(r"^async def test_((?:[a-z][0-9]+_)+)", re.MULTILINE)


def test_every_rule_is_named_by_a_test():
    sources = [path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py")]
    named = {id for source in sources for ids in _NAMING.findall(source) for id in ids.split("_")}
    assert [rule.id for rule in RULES if rule.id.lower() not in named] == []


def test_the_rulebook_leaves_no_rule_out():
    last = {"T": 6, "S": 5, "F": 13, "G": 6, "A": 3}
    expected = [f"{letter}{n + 1}" for letter in last for n in range(last[letter])]
    assert [rule.id for rule in RULES] == expected
