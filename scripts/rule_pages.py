"""Rewrites the rules and the house rules in docs/players.md from what the bot itself says.

    python -m scripts.players_guide

A rule is the one line that begins with its title and number, as in `**Help** (F8).` The rest of the
page, with the lines that follow a rule in its paragraph, is written by hand.
"""

import re
from pathlib import Path

from bot.model.house_rules import SETTINGS, HouseRules, show_value
from bot.words.rulebook import RULES

PAGE = Path(__file__).parent.parent / "docs" / "players.md"

RULE_LINE = re.compile(r"^\*\*[^*\n]+\*\* \(([A-Z][0-9]+)\)\..*", re.MULTILINE)
_SETTING_ROWS = re.compile(r"^(\| Setting \|.*\n.*\n)(?:\|.*\n)*", re.MULTILINE)


def render() -> str:
    """The page as it should be."""
    rules = {rule.id: f"**{rule.title}** ({rule.id}). {_marked_up(rule.text)}" for rule in RULES}
    page = PAGE.read_text(encoding="utf-8")
    page = RULE_LINE.sub(lambda line: rules[line[1]], page)
    return _SETTING_ROWS.sub(lambda table: table[1] + "".join(map(_setting_row, SETTINGS)), page)


def _marked_up(text: str) -> str:
    return re.sub(r"/[a-z]+ [a-z]+", r"`\g<0>`", text).replace("Ruling:", "**Ruling:**")


def _setting_row(name: str) -> str:
    meaning, takes_effect = SETTINGS[name]
    return (
        f"| `{name}` | {show_value(getattr(HouseRules(), name))} | {meaning} | {takes_effect} |\n"
    )


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8")
