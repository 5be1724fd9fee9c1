"""Rewrites the rules and the house rules in the manual from what the bot itself says.

    python -m scripts.rule_pages

A rule is a heading such as `### Help (F8)` and the one line that follows it. The rest of each page
is written by hand.
"""

import re
from pathlib import Path

from bot.model.house_rules import SETTINGS, HouseRules, show_value
from bot.words.rulebook import RULES

PAGES = [Path(__file__).parent.parent / "docs" / name for name in ("rules.md", "d20-rules.md")]

RULE = re.compile(r"^### .+ \(([A-Z][0-9]+)\)\n\n.*", re.MULTILINE)
_SETTING_ROWS = re.compile(r"^(\| Setting \|.*\n.*\n)(?:\|.*\n)*", re.MULTILINE)


def render(page: Path) -> str:
    """The page as it should be."""
    rules = {rule.id: f"### {rule.title} ({rule.id})\n\n{_marked_up(rule.text)}" for rule in RULES}
    text = RULE.sub(lambda found: rules[found[1]], page.read_text(encoding="utf-8"))
    return _SETTING_ROWS.sub(lambda table: table[1] + "".join(map(_setting_row, SETTINGS)), text)


def _marked_up(text: str) -> str:
    typed = re.sub(r"/[a-z]+ [a-z]+|\[\[.+?\]\]", r"`\g<0>`", text)
    return re.sub(r"Ruling: (.)", lambda found: f"**Ruling:** {found[1].upper()}", typed)


def _setting_row(name: str) -> str:
    meaning, _ = SETTINGS[name]
    return f"| `{name}` | {show_value(getattr(HouseRules(), name))} | {meaning} |\n"


if __name__ == "__main__":
    for each in PAGES:
        each.write_text(render(each), encoding="utf-8")
