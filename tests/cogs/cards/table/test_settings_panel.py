"""`/table settings` with no options: the panel, and its menus."""

import pytest

from bot.model import limits
from bot.words.settings import SUBJECTS, phrase
from tests.support.cards import controls, picks, text
from tests.support.channels import public_messages
from tests.support.exported import settings_of
from tests.support.menus import choose
from tests.support.settings import DEFAULTS, UNUSUAL, VALUES

TITLES = ["Story Dice", "Fate dice", "The GM's dice", "Rolls and fumbles", "Battles", "The table"]
OPPOSED = "A counter rolls against the fumble"


async def open_at(table, title, member=None):
    panel = await table.do(member or table.gm, "table settings")
    await choose(member or table.gm, panel, title)
    return panel


async def test_a_player_sees_it_in_private_by_subject_in_plain_words_with_no_menu(table):
    panel = await table.do(table.ana, "table settings")
    lines = text(panel).splitlines()
    assert panel.response.ephemeral and not controls(panel)
    assert [line for line in lines if line in TITLES] == TITLES
    assert {"6 Story Dice each", "A counter cancels the fumble", "Anyone can join"} < set(lines)
    assert lines[-1] == "A GM can change these"


@pytest.mark.parametrize("rules", [DEFAULTS, UNUSUAL], ids=["usual", "unusual"])
async def test_it_is_short_and_marks_what_differs(table, rules):
    await table.do(table.gm, "table settings", **rules)
    shown = text(await table.do(table.gm, "table settings"))
    lines = shown.splitlines()
    assert len(lines) <= 27 and max(map(len, lines)) <= 42
    assert "_" not in shown and "`" not in shown
    differences = sum(rules[name] != DEFAULTS[name] for name in rules)
    assert sum(line.endswith("✎") for line in lines) == differences
    assert ("differs from the usual game" in shown) == bool(differences)


async def test_a_gm_goes_from_subject_to_subject_and_back_and_nothing_changes(table):
    before, told = table.dump(), len(public_messages(table))
    panel = await table.do(table.gm, "table settings")
    overview = text(panel)
    assert list(picks(panel)) == TITLES
    for title in TITLES:
        await choose(table.gm, panel, title)
        assert text(panel).splitlines()[1] == title and len(controls(panel)) <= 5
        assert text(panel).count("A change takes effect") == len(controls(panel)) - 1
    await choose(table.gm, panel, "Back to all the rules")
    assert text(panel) == overview
    assert (table.dump(), len(public_messages(table))) == (before, told)


@pytest.mark.parametrize("name", VALUES)
async def test_each_value_can_be_picked_and_the_table_is_told_when_it_takes_effect(table, name):
    (title,) = (each.title for each in SUBJECTS.values() if name in each.settings)
    panel = await open_at(table, title)
    for value in reversed(VALUES[name]):
        words = phrase(name, value)
        (told,) = (await choose(table.gm, panel, words)).followups
        assert await settings_of(table) == DEFAULTS | {name: value}
        assert words + " ✎" * (value != DEFAULTS[name]) in text(panel).splitlines()
        assert not told.ephemeral and words in text(told) and "Takes effect" in text(told)


async def test_picking_the_present_value_tells_nobody(table):
    panel, before = await open_at(table, "Battles"), table.dump()
    told = len(public_messages(table))
    await choose(table.gm, panel, "An AC bonus lasts the battle")
    assert (table.dump(), len(public_messages(table))) == (before, told)


async def test_a_pick_is_in_history_and_can_be_undone(table):
    await choose(table.gm, await open_at(table, "Rolls and fumbles"), OPPOSED)
    assert OPPOSED in text(table.board)
    assert "Gail changed the house rules: A counter rolls against the fumble" in text(
        await table.do(table.ana, "history")
    )
    await table.do(table.gm, "gm undo")
    assert await settings_of(table) == DEFAULTS and OPPOSED not in text(table.board)


async def test_a_count_beyond_the_menus_is_offered_while_it_is_in_force(table):
    await table.do(table.gm, "table settings", fate_dice=limits.STARTING_DICE)
    assert str(limits.STARTING_DICE) in picks(await open_at(table, "Fate dice")).values()


async def test_dice_that_are_off_keep_only_their_switch_and_their_settings_wait(table):
    await table.do(table.gm, "table settings", mirror="off")
    panel = await open_at(table, "Fate dice")
    await choose(table.gm, panel, "Fate dice are off")
    assert len(controls(panel)) == 2 and "The GM's dice" not in picks(panel)
    overview = text(await table.do(table.ana, "table settings"))
    assert "Fate dice are off ✎" in overview and "counter" not in overview
    await choose(table.gm, panel, "Fate dice are on")
    assert await settings_of(table) == DEFAULTS | {"mirror": "off"}


async def test_an_old_panel_changes_only_what_is_picked(table):
    panel = await open_at(table, "Rolls and fumbles")
    await table.do(table.gm, "table settings", system="5e")
    await choose(table.gm, panel, OPPOSED)
    assert await settings_of(table) == DEFAULTS | {"system": "5e", "counter": "opposed"}
    assert "5e rules ✎" in text(panel)


async def test_the_menus_outlast_a_restart(table):
    panel = await open_at(table, "Rolls and fumbles")
    await table.restart()
    await choose(table.gm, panel, OPPOSED)
    assert (await settings_of(table))["counter"] == "opposed"


async def test_someone_who_is_no_longer_a_gm_is_refused_and_loses_the_menus(table):
    dana = table.member("Dana")
    await table.do(table.gm, "table gm", action="add", member=dana)
    panel = await open_at(table, "Rolls and fumbles", dana)
    await table.do(table.gm, "table gm", action="remove", member=dana)
    await table.refused(choose(dana, panel, OPPOSED), "Only a GM")
    await choose(dana, panel, "Battles")
    assert not controls(panel) and "A GM can change these" in text(panel)


async def test_the_panel_of_a_deleted_table_reaches_no_other(table):
    panel = await open_at(table, "Rolls and fumbles")
    asked = await table.do(table.gm, "table delete")
    await table.press(table.gm, asked, "Delete table")
    await table.do(table.gm, "table new")
    await table.refused(choose(table.gm, panel, OPPOSED), "deleted")
