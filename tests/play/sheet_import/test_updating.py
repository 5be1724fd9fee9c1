"""Importing again: what changes, what stays, and how it is undone."""

import pytest

from bot.model import limits
from tests.support.cards import labels, text
from tests.support.erasure import forget
from tests.support.exported import hit_points, stored
from tests.support.menus import choose
from tests.support.servers import add_gm
from tests.support.sheet_imports import attached, bring_in, preview
from tests.support.sheet_portfolios import character, herolab_xml, hound, skill
from tests.support.sheet_stat_blocks import FIFTH_2014, FIFTH_2024, SRD35, pathfinder

FIFTH = pathfinder("Ana")
SIXTH = pathfinder("Ana", 6, 53, "rapier +10/+5 (1d6+3/18-20)", "Acrobatics +12, Climb +6")


@pytest.fixture
async def imported(table):
    await bring_in(table, table.ana, FIFTH)
    return table


async def test_a_level_up_shows_what_changes_and_keeps_the_rest(imported):
    table, ana = imported, imported.ana
    await table.do(ana, "sheet add", name="Sneak attack", dice="2d6", kind="damage")
    await table.do(ana, "hp", change="-10")
    await table.do(table.gm, "fate award", to="Ana", dice=2)
    await table.do(ana, "story", dice=2)
    before = await stored(table, "Ana")

    shown = await preview(table, ana, SIXTH)
    assert "Update this character?" in text(shown)
    changes = text(shown).split("Changes\n")[1].split("\n\n")[0].splitlines()
    assert changes == [
        "Level 5 → 6",
        "Maximum hit points 44 → 53",
        "Removed: Stealth",
        "Added: Full Attack, Climb",
        "Rapier: +9, 1d6+3, 18-20/x2 → +10/+5, 1d6+3, 18-20/x2",
        "Acrobatics: +11 → +12",
    ]
    saved = await table.press(ana, shown, "Save")
    assert not saved.followups[0].ephemeral and "level 5 → 6" in text(saved.followups[0])

    after = await stored(table, "Ana")
    for kept in ("id", "fate_dice", "story_dice", "statements"):
        assert after[kept] == before[kept]
    assert (after["level"], after["fate_dice"], len(after["statements"])) == (6, 5, 2)
    assert await hit_points(table, "Ana") == 43
    assert after["rolls"]["Sneak attack"] == before["rolls"]["Sneak attack"]
    assert after["rolls"]["Rapier"]["dice"] == "1d20+10/+5" and "Stealth" not in after["rolls"]


async def test_a_gm_undoes_an_import_whole(imported):
    await imported.do(imported.ana, "hp", change="-10")
    before = await stored(imported, "Ana")
    await bring_in(imported, imported.ana, SIXTH)
    await imported.restart()
    await imported.do(imported.gm, "gm undo")
    assert await stored(imported, "Ana") == before


async def test_the_player_undoes_it_too_unless_the_sheet_has_changed_since(table):
    before = await stored(table, "Ana")
    saved = await bring_in(table, table.ana, FIFTH)
    stale = table.frozen(saved)
    undone = await table.press(table.ana, saved, "Undo")
    assert "level 5 → 3" in text(undone.followups[0])
    assert await stored(table, "Ana") == before
    await table.refused(table.ana.click(stale, label="Undo"), "undone already")

    saved = await bring_in(table, table.ana, FIFTH)
    await table.do(table.ana, "sheet edit", ac=30)
    await table.refused(table.ana.click(saved.response, label="Undo"), "has changed since")


async def test_the_same_file_again_changes_nothing(imported):
    before = imported.dump()
    shown = await preview(imported, imported.ana, FIFTH)
    assert "None: the sheet matches this file" in text(shown)
    saved = await imported.press(imported.ana, shown, "Save")
    assert (labels(saved), saved.followups, imported.dump()) == ([], [], before)


@pytest.mark.parametrize(("presses", "dice"), [(0, "1d20+9"), (1, "1d20+4"), (2, "1d20+9")])
async def test_a_typed_roll_stays_unless_the_files_is_chosen(table, presses, dice):
    await table.do(table.ana, "sheet add", name="Ref save", dice="+9")
    shown = await preview(table, table.ana, FIFTH)
    assert "Kept as typed\nRef save: +9 (the file has +4)" in text(shown)
    for label in ("Use the file's rolls", "Keep the typed rolls")[:presses]:
        shown = await table.press(table.ana, shown, label)
    await table.press(table.ana, shown, "Save")
    rolls = (await stored(table, "Ana"))["rolls"]
    assert [each["dice"] for name, each in rolls.items() if name.startswith("Ref")] == [dice]


async def test_an_imported_roll_that_is_corrected_by_hand_is_kept(imported):
    await imported.do(imported.ana, "sheet add", name="Stealth", dice="+13")
    await bring_in(imported, imported.ana, SIXTH)
    assert (await stored(imported, "Ana"))["rolls"]["Stealth"]["dice"] == "1d20+13"


async def test_typed_rolls_keep_their_room_on_a_full_sheet(table):
    await table.do(table.ana, "sheet add", name="Prayer", dice="1d4")
    skills = [skill(f"Lore {n}", n) for n in range(limits.NAMED_ROLLS)]
    shown = await preview(table, table.ana, herolab_xml(character("Ana", skills=skills)))
    assert "No room: Lore" in text(shown)
    await table.press(table.ana, shown, "Save")
    rolls = (await stored(table, "Ana"))["rolls"]
    assert len(rolls) == limits.NAMED_ROLLS and "Prayer" in rolls


async def test_what_the_file_does_not_say_stays_and_is_not_asked_for(table):
    await table.do(table.bo, "sheet edit", max_hp=61)
    file = FIFTH_2024.replace("HP 32 (5d8 + 10)", "HP equal to its summoner's")
    await bring_in(table, table.bo, file, who="Bo")
    after = await stored(table, "Bo")
    assert (after["level"], after["alignment"]) == (7, "LG")
    assert (after["sheet"]["max_hp"], after["sheet"]["ac"]) == (61, 14)


async def test_an_ecl_that_was_set_by_hand_rises_with_the_level(imported):
    await imported.do(imported.ana, "character edit", character="Ana", ecl=8)
    shown = await preview(imported, imported.ana, SIXTH)
    assert "ECL 8 → 9" in text(shown)
    await imported.press(imported.ana, shown, "Save")
    assert (await stored(imported, "Ana"))["ecl"] == 9


async def test_a_character_keeps_their_own_name_and_is_found_by_the_files(table):
    shown = await preview(table, table.ana, pathfinder("Anastasia Vell"))
    assert "Save this new character?" in text(shown)
    await table.press(table.ana, await choose(table.ana, shown, "Update Ana"), "Save")
    await bring_in(table, table.ana, pathfinder("Anastasia Vell", 6))
    assert (await stored(table, "Ana"))["level"] == 6
    assert "Anastasia" not in text(await table.do(table.ana, "character list"))


async def test_another_players_namesake_is_never_updated(table):
    await bring_in(table, table.bo, FIFTH)
    assert (await stored(table, "Ana"))["level"] == 3


async def test_a_gm_imports_for_a_shared_character_only_during_a_session(table):
    await bring_in(table, table.gm, FIFTH)
    assert (await stored(table, "Ana"))["level"] == 5
    elsewhere = table.guild.create_text_channel("other-table")
    await table.do(table.cy, "session start", at=elsewhere)
    await table.do(table.ana, "session join", at=elsewhere, character="Ana")
    shown = await preview(table, table.gm, SIXTH, who="Ana")
    await table.do(table.gm, "session end")
    await table.refused(table.gm.click(shown.response, label="Save"), "another table")
    await table.refused(
        table.run(table.gm, "sheet import", file=attached(SIXTH), who="Ana"), "another table"
    )
    await table.do(table.gm, "session start")
    await bring_in(table, table.gm, SIXTH)
    assert "level 5 → 6" in text(await table.do(table.cy, "history", at=elsewhere))


async def test_a_monster_in_a_fight_keeps_its_wounds(table):
    await bring_in(table, table.gm, FIFTH_2014, into="monster")
    await table.do(table.gm, "battle start", combatants="2 Mire Imp")
    await table.do(table.gm, "hp", who="Mire Imp 1", change="-5")
    await bring_in(table, table.gm, FIFTH_2014.replace("27 (6d6 + 6)", "36 (8d6 + 8)"), who="mire")
    assert await hit_points(table, "Mire Imp 1", "Mire Imp 2") == (31, 36)


async def test_an_npcs_update_is_secret_but_the_board_shows_its_new_die(table):
    await table.do(table.gm, "npc add", name="Wick", level=1, alignment="N")
    saved = await bring_in(table, table.gm, SRD35, who="Wick")
    assert not saved.followups and b"Eel spear" not in await table.download(table.ana)
    assert "d10" in text(table.board).split("Wick")[1].splitlines()[1]
    request = table.run(table.gm, "sheet import", who="Wick", hidden=True)
    await table.refused(request, "/npc edit")


async def test_someone_who_has_gone_since_the_preview_is_not_brought_back(imported):
    shown = await preview(imported, imported.ana, SIXTH)
    await imported.do(imported.ana, "character delete", character="Ana")
    await imported.refused(imported.ana.click(shown.response, label="Save"), "has been removed")


async def test_a_monster_that_appeared_since_the_preview_is_not_overwritten(table):
    shown = await preview(table, table.gm, FIFTH_2014, into="monster")
    await table.do(table.gm, "monster add", name="Mire Imp", ac=20)
    await table.refused(table.gm.click(shown.response, label="Save"), "already")


async def test_forgetting_a_gm_takes_the_rolls_that_they_imported(table):
    second = await add_gm(table)
    await bring_in(table, table.gm, SRD35, into="npc")
    await bring_in(table, table.gm, FIFTH_2014, into="monster")
    await table.do(second, "roll", dice="Eel spear", npc="Fen Stalker", on="Ana")
    await table.do(second, "roll", dice="Barbed Tail", npc="Mire Imp", on="Ana")
    await forget(table, table.gm)
    left = (await table.download(second)).decode()
    assert [word for word in ("Eel spear", "poison", "Barbed", "Mire") if word in left] == []


async def test_the_next_creature_of_a_file_does_not_overwrite_the_first(table):
    file = herolab_xml(character(minions=[hound()]))
    shown = await choose(table.ana, await preview(table, table.ana, file, who="Ana"), "Maren Holt")
    assert "Ana\nFrom the sheet of Maren Holt" in text(shown)
    saved = await table.press(table.ana, shown, "Save")
    question = await table.press(table.ana, saved, "Another from this file")
    assert "Save this new character?\nBiscuit" in text(await choose(table.ana, question, "Biscuit"))


@pytest.mark.parametrize(
    ("first", "heading"),
    [({"hidden": True}, "Update this hidden NPC?"), ({"into": "monster"}, "Update this monster?")],
)
async def test_a_gm_need_not_say_again_what_kind_a_foe_is(table, first, heading):
    await bring_in(table, table.gm, SRD35, **first)
    assert heading in text(await preview(table, table.gm, SRD35))
    form = await table.do(table.gm, "sheet import")
    assert heading in text(await table.gm.submit_modal(form, {"stat_block": SRD35}))
    assert "Save this new character?" in text(await preview(table, table.ana, SRD35))


async def test_a_copy_of_a_hidden_npc_is_hidden_too(table):
    await table.do(table.gm, "npc add", name="Wick", level=1, alignment="N", hidden=True)
    shown = await preview(table, table.gm, SRD35, who="Wick")
    assert "Save this new hidden NPC?" in text(await choose(table.gm, shown, "A new NPC"))


async def test_a_part_that_the_file_lacks_keeps_its_rolls(imported):
    before = (await stored(imported, "Ana"))["rolls"]
    await bring_in(imported, imported.ana, SIXTH.partition("OFFENSE")[0])
    after = await stored(imported, "Ana")
    assert (after["level"], after["rolls"]) == (6, before)


async def test_perception_at_the_top_of_a_block_is_not_its_skills(imported):
    await bring_in(imported, imported.ana, SIXTH.partition("Skills")[0])
    assert "Stealth" in (await stored(imported, "Ana"))["rolls"]


async def test_a_level_adjustment_of_zero_removes_an_ecl(table):
    await bring_in(table, table.ana, SRD35, who="Ana")
    await bring_in(table, table.ana, SRD35.replace("Adjustment:\t+2", "Adjustment:\t+0"))
    assert (await stored(table, "Ana"))["ecl"] is None


async def test_save_does_no_more_than_was_previewed(imported):
    shown = await preview(imported, imported.ana, SIXTH)
    await imported.do(imported.ana, "sheet edit", ac=25)
    again = await imported.press(imported.ana, shown, "Save")
    assert "Not saved yet" in text(again) and "AC 25 → 18" in text(again)
    assert (await stored(imported, "Ana"))["level"] == 5
    saved = await imported.press(imported.ana, again, "Save")
    assert "Not saved" not in text(saved) and (await stored(imported, "Ana"))["level"] == 6


async def test_players_are_not_told_the_name_in_anothers_file(table):
    await bring_in(table, table.ana, pathfinder("Secret Vampire"), who="Ana")
    assert b"Vampire" in await table.download()
    assert b"Vampire" not in await table.download(table.bo)


async def test_a_typed_initiative_roll_is_a_clash_like_any_other(table):
    await table.do(table.ana, "sheet add", name="Initiative", dice="1d20+7 adv")
    shown = await preview(table, table.ana, FIFTH)
    assert "(the file has +3)" in text(shown)
    await table.press(
        table.ana, await table.press(table.ana, shown, "Use the file's rolls"), "Save"
    )
    after = await stored(table, "Ana")
    assert after["sheet"]["initiative"] == 3 and "Initiative" not in after["rolls"]
