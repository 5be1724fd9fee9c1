"""The manual says what the bot does."""

import re
from pathlib import Path

import pytest

from bot.model import limits
from bot.model.house_rules import SETTINGS, HouseRules, show_value
from bot.words.rulebook import RULES
from scripts import command_reference, rule_pages

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


async def test_the_command_reference_is_up_to_date():
    assert read("commands.md") == await command_reference.render()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_names_only_real_commands_and_files(page):
    text = page.read_text(encoding="utf-8")
    usages = re.findall(r"^- `/([^`]+)`", read("commands.md"), re.MULTILINE)
    for group, word in re.findall(r"`/([a-z]+)(?: ([a-z-]+)(?=[ `]))?(?=[ `])", text):
        if group not in ("roll", "data"):  # One takes any words, and the other is a folder.
            assert any(u.startswith(f"{group} {word}".strip()) for u in usages), (group, word)
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", text):
        assert (page.parent / target).exists(), target
    for path in re.findall(r"`((?:bot|cogs|tests|scripts|migrations)/[\w/.]+)`", text):
        assert (ROOT / path).exists(), path


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_link_to_a_section_finds_its_heading(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text(encoding="utf-8"))
    for name, section in links:
        target = (page.parent / name if name else page).read_text(encoding="utf-8")
        headings = re.findall(r"^#+ (.+)", target.lower(), re.MULTILINE)
        anchors = [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
        assert section in anchors, f"{name}#{section}"


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| \[.+\]\((.+)\) \|", readme, re.MULTILINE)
    assert sorted(ROOT / name for name in listed) == PAGES[1:]


@pytest.mark.parametrize("page", rule_pages.PAGES, ids=lambda page: page.name)
def test_a_page_of_rules_says_what_help_says(page):
    assert read(page.name) == rule_pages.render(page)


def test_the_manual_has_every_rule_and_setting():
    guide = "".join(read(page.name) for page in rule_pages.PAGES)
    assert sorted(rule_pages.RULE.findall(guide)) == sorted(rule.id for rule in RULES)
    for name in SETTINGS:
        default = show_value(getattr(HouseRules(), name))
        assert re.search(rf"^\| `{name}` \| `?{default}`? \|", guide, re.MULTILINE), name


# How each limit's row begins.
LIMIT_ROWS = {
    "COMMAND_BURST": "Commands from one member at once",
    "COMMANDS_PER_SECOND": "Commands from one member each second",
    "HEAVY_COMMAND": "Commands that an export",
    "NAME_LENGTH": "Letters in a name",
    "TEXT_LENGTH": "Letters in a label",
    "NARRATION_LENGTH": "Letters in a narration",
    "POST_LENGTH": "Letters in a post",
    "CALLS_PER_POST": "Checks, and effects or saves",
    "JOIN_REQUESTS_PER_TABLE": "Requests for a seat",
    "HOURS_BETWEEN_NUDGES": "Hours before",
    "NUDGES_AT_ONCE": "Things that one Nudge",
    "LOOKUP_LENGTH": "Letters in an option that picks",
    "LIST_LENGTH": "Letters in a list",
    "DICE_PER_COMMAND": "Dice in `/odds`",
    "NICKNAMES_PER_TABLE": "Short names",
    "STATEMENTS": "Statements for",
    "STATEMENT_LENGTH": "Letters in a statement",
    "LEVEL": "Level",
    "DICE_AT_ONCE": "Dice in one award",
    "FATE_DICE_PER_ROLL": "Fate dice on one roll",
    "STEPS_PER_ROLL": "Separate spends on one roll",
    "STARTING_DICE": "Starting dice",
    "TYPED_NUMBER": "A typed total",
    "ACTION_LINES": "Rolls that one action asks for",
    "ROLLS_PER_ACTION": "Rolls in an action with",
    "NAMED_ROLLS": "Named rolls",
    "SHEET_NUMBER": "A sheet's AC",
    "CRITICAL_MULTIPLIER": "Critical multiplier",
    "MONSTERS_PER_TABLE": "Monsters at",
    "BESTIARY_CREATURES": "Creatures in a GM",
    "MONSTERS_OF_A_KIND": "The highest number on a monster",
    "INITIATIVE_ROLLS": "Initiative rolls",
    "BLOWS_KEPT": "Blows that",
    "DEFENCES": "Defences on a sheet",
    "DEFENCES_LENGTH": "Letters in a sheet's defences",
    "EFFECT_TERMS": "Terms in an effect",
    "EFFECTS_ON_A_CREATURE": "Effects on one",
    "ROUNDS": "Rounds that",
    "MODIFIERS_ON_A_ROLL": "Modifiers that",
    "CONCENTRATION_SAVES": "Concentration saves",
    "EFFECTS_PER_TABLE": "Effects in force",
    "KNOWN_EFFECTS_PER_TABLE": "Names of effects",
    "DAMAGE_PARTS": "Parts in one",
    "TABLES_PER_SERVER": "Tables on",
    "CHARACTERS_PER_SERVER": "Characters on a server",
    "CHARACTERS_PER_MEMBER": "Characters for a member",
    "TABLES_PER_CHARACTER": "Tables that have ever",
    "NAMES_IN_A_LIST": "Names in a list",
    "SEATS_PER_TABLE": "Characters ever seated",
    "NPCS_PER_TABLE": "NPCs",
    "ATTACKS_PER_TABLE": "Saved attacks",
    "GMS_PER_TABLE": "GMs",
    "BATTLES_PER_TABLE": "Battles",
    "COMBATANTS_PER_TABLE": "Combatants",
    "OPEN_CLAIMS_PER_TABLE": "Claims",
    "OPEN_ROLLS_PER_TABLE": "Open rolls",
    "OPEN_CHECKS_PER_TABLE": "Open checks",
    "SHEET_BYTES": "Megabytes in a file",
    "SHEET_UNPACKED_BYTES": "Megabytes unpacked",
    "SHEET_ZIP_MEMBERS": "Files inside",
    "SHEET_LINES": "Lines in a text file",
    "SHEET_CREATURES": "Creatures in one file",
    "SHEET_SECONDS": "Seconds to read",
    "SHEET_MEMORY_BYTES": "Megabytes of memory",
    "PASTE_LENGTH": "Letters in a pasted",
    "PREVIEWS_EACH": "Import previews",
    "PREVIEW_MINUTES": "Minutes that",
}


def test_the_limits_page_gives_each_limit_its_own_value():
    rows = re.findall(r"^\| (.+) \| ([\d,]+) \|$", read("limits.md"), re.MULTILINE)
    elsewhere = ("IMPORT_", "DAYS_", "SEATS_PER_PLAYER")
    names = [name for name in vars(limits) if name.isupper() and not name.startswith(elsewhere)]
    assert len(rows) == len(names)
    for name in names:
        stated = [value for what, value in rows if what.startswith(LIMIT_ROWS[name])]
        unit = 2**20 if name.endswith("_BYTES") else 1
        assert stated == [f"{getattr(limits, name) // unit:,}"], name
