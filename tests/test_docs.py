"""The manual says what the bot does."""

import re
from pathlib import Path

import pytest

from bot.play.rulebook import RULES
from bot.rules import limits
from bot.rules.house_rules import SETTINGS, HouseRules, show_value
from scripts import command_reference

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


async def test_the_command_reference_is_up_to_date():
    assert read("commands.md") == await command_reference.render()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_names_only_real_commands_and_files(page):
    text = page.read_text(encoding="utf-8")
    usages = re.findall(r"^\| `/([^`]+)`", read("commands.md"), re.MULTILINE)
    for group, word in re.findall(r"`/([a-z]+)(?: ([a-z-]+)(?=[ `]))?(?=[ `])", text):
        if group not in ("roll", "data"):  # One takes any words, and the other is a folder.
            assert any(u.startswith(f"{group} {word}".strip()) for u in usages), (group, word)
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", text):
        assert (page.parent / target).exists(), target


def test_the_players_guide_has_every_rule_and_setting():
    guide = read("players.md")
    assert sorted(re.findall(r"^\| ([TSFGA]\d+) \|", guide, re.MULTILINE)) == sorted(
        rule.id for rule in RULES
    )
    for name in SETTINGS:
        default = show_value(getattr(HouseRules(), name))
        assert re.search(rf"^\| `{name}` \| `?{default}`? \|", guide, re.MULTILINE), name


def test_the_limits_page_lists_the_limits():
    stated = re.findall(r"\| ([\d,]+) \|$", read("limits.md"), re.MULTILINE)
    elsewhere = ("IMPORT_", "DAYS_", "SEATS_PER_PLAYER")
    values = [v for k, v in vars(limits).items() if k.isupper() and not k.startswith(elsewhere)]
    assert sorted(int(number.replace(",", "")) for number in stated) == sorted(values)
