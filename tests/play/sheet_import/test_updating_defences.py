"""Importing again, where the file gives defences and conditions, and a person may have too."""

import json

import pytest

from tests.support.cards import text
from tests.support.exported import stored
from tests.support.sheet_imports import bring_in, preview


def ogre(defences=(), gives="", bonus=5, club=True, **numbers):
    rolls = [{"name": "Fist", "kind": "attack", "dice": "1d20+1", "damage": "1d4"}]
    weapon = {"name": "Club", "kind": "attack", "dice": f"1d20+{bonus}", "damage": "2d6"}
    rolls += [weapon | {"gives": gives}] * club
    sheet = {"ac": 14, "max_hp": 30, "defences": defences, "rolls": rolls, **numbers}
    creature = {"name": "Ogre", "system": "3.5", "sheet": sheet}
    return json.dumps({"storyfate_bestiary": 1, "creatures": [creature]})


@pytest.fixture
def load(table):
    async def load(content):
        await bring_in(table, table.gm, content, into="monster")
        return await stored(table, "Ogre")

    return load


async def test_the_preview_shows_defences_and_the_other_numbers(table, load):
    await load(ogre(["DR 5/magic"], touch=9))
    newer = ogre(["DR 10/magic", "immune fire"], touch=8, flat_footed=14, cmd=19)
    shown = text(await preview(table, table.gm, newer, into="monster"))
    assert "Touch 8 · Flat-footed 14 · CMD 19\nDR 10/magic, immune fire" in shown
    assert "Touch AC 9 → 8" in shown
    assert "Removed: DR 5/magic\nAdded: DR 10/magic, immune fire" in shown


async def test_the_files_defences_change_and_typed_ones_stay(table, load):
    await load(ogre(["DR 5/magic", "immune cold", "resist acid 5"], cmd=19))
    typed = "DR 5/magic, resist acid 5, evasion"
    await table.do(table.gm, "sheet edit", who="Ogre", defences=typed)
    sheet = (await load(ogre(["DR 10/magic", "immune cold", "resist acid 5"])))["sheet"]
    assert sorted(sheet["defences"]) == ["DR 10/magic", "evasion", "resist acid 5"]
    assert sheet["cmd"] == 19
    assert (await load(ogre()))["sheet"]["defences"] == ["evasion"]


async def test_a_defence_that_was_typed_before_a_file_had_it_outlasts_that_file(table, load):
    await load(ogre())
    await table.do(table.gm, "sheet edit", who="Ogre", defences="evasion")
    await load(ogre(["evasion"], bonus=6))
    assert (await load(ogre()))["sheet"]["defences"] == ["evasion"]


async def test_a_files_condition_changes_and_goes_with_it(load):
    await load(ogre(gives="prone"))
    assert (await load(ogre(gives="stunned")))["rolls"]["Club"]["gives"] == "stunned"
    assert "gives" not in (await load(ogre()))["rolls"]["Club"]
    await load(ogre(gives="prone"))
    assert "Club" not in (await load(ogre(club=False)))["rolls"]


async def test_a_typed_effect_wins_over_the_files(table, load):
    await load(ogre(gives="prone"))
    await table.do(table.gm, "sheet add", who="Ogre", name="Club", rounds="2")
    club = (await load(ogre(gives="stunned", bonus=7)))["rolls"]["Club"]
    assert (club["dice"], club["gives"], club["rounds"]) == ("1d20+7", "prone", "2")


async def test_a_condition_that_was_taken_off_stays_off(table, load):
    await load(ogre(gives="prone"))
    await table.do(table.gm, "sheet add", who="Ogre", name="Club", gives="-")
    assert "gives" not in (await load(ogre(gives="prone")))["rolls"]["Club"]
