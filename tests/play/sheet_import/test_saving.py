"""The preview, and saving someone new."""

import pytest

from bot.model import limits
from tests.support.cards import controls, labels, picks, text
from tests.support.exported import stored
from tests.support.menus import choose
from tests.support.sheet_imports import attached, bring_in, preview
from tests.support.sheet_portfolios import (
    NOTES,
    PLAYER,
    character,
    herolab_xml,
    hound,
    portfolio,
    skill,
    weapon,
)
from tests.support.sheet_stat_blocks import FIFTH_2014, FIFTH_2024, SRD35, pathfinder


@pytest.fixture
def dee(world):
    return world.member("Drew")


def inputs(result):
    return {
        each["component"]["custom_id"]: each["component"] for each in result.modal["components"]
    }


async def test_the_preview_is_private_shows_what_was_read_and_stores_nothing(table, dee):
    before = table.dump()
    shown = await preview(table, dee, SRD35)
    assert shown.response.ephemeral and not shown.followups
    assert labels(shown) == ["Save", "Cancel", "Edit"]
    for words in (
        "Level 4 · ECL 6 · neutral evil · fate die d10",
        "AC 16 · 26 hit points · initiative +3",
        "Eel spear: +6, 1d8+3, 19-20/x2, poison",
        "Saves Fort +3, Ref +7, Will -1",
        "Abilities Str +2, Dex +3, Con +2, Int -1, Wis -5, Cha -1",
        "Skills Hide +9, Swim +10",
    ):
        assert words in text(shown)
    assert "Not read" not in text(shown)
    stale = table.frozen(shown)
    assert text(await table.press(dee, shown, "Cancel")) == "Cancelled. Nothing was changed."
    await table.refused(dee.click(stale, label="Save"), "lapsed")
    assert table.dump() == before


async def test_a_new_character_is_seated_dealt_in_and_announced(table, dee):
    saved = await bring_in(table, dee, SRD35)
    assert saved.response.ephemeral and labels(saved) == []
    assert not saved.followups[0].ephemeral and "took a seat" in text(saved.followups[0])
    made = await stored(table, "Fen Stalker")
    assert (made["level"], made["ecl"], made["alignment"], made["fate_die"]) == (4, 6, "NE", 10)
    assert (made["player"], made["fate_dice"], made["story_dice"]) == (str(dee.id), 3, 6)
    assert made["rolls"]["Eel spear"] == {
        "name": "Eel spear",
        "kind": "attack",
        "dice": "1d20+6",
        "damage": "1d8+3",
        "threat": 19,
        "multiplier": 2,
        "effect": "poison",
        "imported": True,
    }


async def test_a_character_can_be_imported_where_there_is_no_table(world):
    await bring_in(world, world.ana, pathfinder())
    assert "13" in text(await world.do(world.ana, "roll", dice="stealth", faces=(5,)))


async def test_a_second_click_on_save_does_nothing(table, dee):
    shown = await preview(table, dee, SRD35)
    stale = table.frozen(shown)
    await table.press(dee, shown, "Save")
    await table.refused(dee.click(stale, label="Save"), "already")
    assert "Nothing was changed" not in text(await dee.click(stale, label="Cancel"))


async def test_a_preview_serves_only_whoever_made_it_and_not_for_ever(table, dee):
    shown = await preview(table, dee, SRD35)
    await table.refused(table.ana.click(table.frozen(shown), label="Save"), "lapsed")
    await table.env.advance_time(limits.PREVIEW_MINUTES * 60 + 1)
    await table.refused(dee.click(shown.response, label="Save"), "/sheet import again")


async def test_one_members_previews_push_out_only_their_own(table, dee, monkeypatch):
    monkeypatch.setattr(limits, "PREVIEWS_EACH", 2)
    others = await preview(table, table.gm, SRD35, into="monster")
    first, second, _ = [await preview(table, dee, pathfinder()) for _ in range(3)]
    await table.refused(dee.click(first.response, label="Save"), "lapsed")
    await table.press(dee, second, "Save")
    await table.press(table.gm, others, "Save")


async def test_a_missing_alignment_is_asked_for_with_no_default(table, dee):
    before = table.dump()
    shown = await preview(table, dee, FIFTH_2024)
    assert "Alignment: the block says “Unaligned”" in text(shown) and "Not found" not in text(shown)
    assert "Save asks for the alignment" in text(shown)
    form = await table.press(dee, shown, "Save")
    assert list(inputs(form)) == ["alignment"] and table.dump() == before
    assert not any(each.get("default") for each in inputs(form)["alignment"]["options"])
    await dee.submit_modal(form, {"alignment": ["CN"]})
    assert (await stored(table, "Kiln Hound"))["alignment"] == "CN"


async def test_a_missing_level_is_asked_for_until_it_is_a_level(table, dee):
    no_level = FIFTH_2014.replace(" (6d6 + 6)", "")
    form = await table.press(dee, await preview(table, dee, no_level), "Save")
    assert list(inputs(form)) == ["level"] and not inputs(form)["level"].get("value")
    refusal = await dee.submit_modal(form, {"level": "ten"})
    assert "not a whole number" in text(refusal)
    again = await table.press(dee, refusal, "Edit and try again")
    await dee.submit_modal(again, {"level": "10"})
    assert (await stored(table, "Mire Imp"))["level"] == 10


async def test_a_monster_needs_neither_and_players_hear_nothing_of_it(table):
    shown = await preview(table, table.gm, FIFTH_2024, into="monster")
    assert "alignment" not in text(shown).lower()
    assert "This sheet is for 5e" in text(shown) and "/table settings" in text(shown)
    saved = await table.press(table.gm, shown, "Save")
    assert saved.response.ephemeral and not saved.followups
    made = await stored(table, "Kiln Hound")
    assert made["rolls"]["Bite"]["damage"] == "1d8+3 piercing plus 1d6 fire"
    assert "Kiln" not in text(await table.do(table.ana, "history"))
    await table.do(table.gm, "gm undo")
    assert (await table.export())["monsters"] == []


async def test_an_npcs_die_follows_its_ecl(table):
    saved = await bring_in(table, table.gm, SRD35, into="npc")
    assert "came in as an important NPC" in text(saved.followups[0])
    made = await stored(table, "Fen Stalker")
    assert (made["npc"], made["level"], made["ecl"], made["fate_die"]) == (True, 4, 6, 10)
    assert b"Eel spear" not in await table.download(table.ana)
    await table.do(table.gm, "npc edit", npc="Fen Stalker", level=5)
    assert (await stored(table, "Fen Stalker"))["ecl"] == 7
    await table.do(table.gm, "npc edit", npc="Fen Stalker", ecl=0)
    assert (await stored(table, "Fen Stalker"))["fate_die"] == 20


@pytest.mark.parametrize("into", [{}, {"into": "npc"}])
async def test_a_hidden_npc_is_never_shown_to_players(table, into):
    saved = await bring_in(table, table.gm, SRD35, hidden=True, **into)
    assert all(each.ephemeral for each in (saved.response, *saved.followups))
    assert (await stored(table, "Fen Stalker"))["hidden"]
    assert b"Stalker" not in await table.download(table.ana)


async def test_a_gm_who_forgot_into_changes_it_in_the_preview(table):
    shown = await preview(table, table.gm, FIFTH_2014)
    assert list(picks(shown))[:2] == ["A new monster", "A new NPC"]
    shown = await choose(table.gm, shown, "A new monster")
    assert "Save this new monster?" in text(shown)
    await table.press(table.gm, shown, "Save")
    assert [each["name"] for each in (await table.export())["monsters"]] == ["Mire Imp"]


async def test_edit_names_an_npc_that_is_made_from_a_common_stat_block(table):
    form = await table.press(table.gm, await preview(table, table.gm, SRD35, into="npc"), "Edit")
    assert inputs(form)["adjustment"]["value"] == "+2"
    typed = {"name": "Old Wick", "level": "4", "adjustment": "", "alignment": ["CN"]}
    shown = await table.gm.submit_modal(form, typed)
    assert "Old Wick\nLevel 4 · chaotic neutral" in text(shown)
    await table.press(table.gm, shown, "Save")
    made = await stored(table, "Old Wick")
    assert (made["ecl"], made["alignment"], made["sheet"]["ac"]) == (None, "CN", 16)


async def test_a_name_that_is_taken_is_refused_and_the_preview_can_mend_it(table):
    shown = await preview(table, table.gm, pathfinder("Ana"), into="monster")
    await table.refused(table.gm.click(shown.response, label="Save"), "Choose another name")
    form = await table.press(table.gm, shown, "Rename")
    await table.press(table.gm, await table.gm.submit_modal(form, {"name": "Double"}), "Save")
    assert (await stored(table, "Double"))["sheet"]["max_hp"] == 44


@pytest.mark.parametrize(
    ("role", "options", "words"),
    [
        ("ana", {"into": "monster"}, "Only a GM"),
        ("ana", {"into": "npc"}, "Only a GM"),
        ("ana", {"hidden": True}, "Only a GM"),
        ("ana", {"who": "Bo"}, "Only Bo's player"),
        ("gm", {"into": "character", "hidden": True}, "Only an NPC can be hidden"),
        ("gm", {"into": "monster", "who": "Ana"}, "no monster called"),
    ],
)
async def test_who_may_import_what(table, role, options, words):
    for file in ({}, {"file": attached(SRD35)}):
        await table.refused(
            table.run(getattr(table, role), "sheet import", **options, **file), words
        )


async def test_a_gm_who_has_handed_over_cannot_save_their_preview(table, dee):
    shown = await preview(table, table.gm, SRD35, into="monster")
    await table.do(table.gm, "table gm", action="add", member=dee)
    await table.do(dee, "table gm", action="remove", member=table.gm)
    await table.refused(table.gm.click(shown.response, label="Save"), "Only a GM")


async def test_several_creatures_are_asked_about_and_each_can_be_saved(table):
    file = herolab_xml(character(minions=[hound()]))
    question = await preview(table, table.gm, file, into="monster")
    assert list(picks(question)) == ["Maren Holt", "Biscuit"]
    saved = await table.press(table.gm, await choose(table.gm, question, "Biscuit"), "Save")
    question = await table.press(table.gm, saved, "Another from this file")
    await table.press(table.gm, await choose(table.gm, question, "Maren Holt"), "Save")
    monsters = (await table.export())["monsters"]
    assert {x["name"]: x["sheet"]["max_hp"] for x in monsters} == {"Biscuit": 19, "Maren Holt": 52}


async def test_any_creature_of_a_bestiary_is_two_picks_away(table):
    file = "\n".join(FIFTH_2014.replace("Mire Imp", f"Imp of Pit {n}") for n in range(100, 330))
    question = await preview(table, table.gm, file, into="monster")
    assert "230 creatures" in text(question) and len(picks(question)) == 3
    page = await choose(table.gm, question, "Imp of Pit 300 to Imp of Pit 329")
    assert len(picks(page)) == 30
    await table.press(table.gm, await choose(table.gm, page, "Imp of Pit 329"), "Save")
    assert (await stored(table, "Imp of Pit 329"))["sheet"]["ac"] == 13


async def test_with_no_file_it_opens_a_form_that_outlasts_a_restart(table):
    form = await table.do(table.gm, "sheet import", into="npc", hidden=True)
    await table.restart()
    shown = await table.gm.submit_modal(form, {"stat_block": FIFTH_2014})
    assert shown.response.ephemeral and "new hidden NPC" in text(shown)
    await table.press(table.gm, shown, "Save")
    assert (await stored(table, "Mire Imp"))["hidden"]


async def test_the_paste_form_takes_a_file_or_text_but_not_both(table, dee):
    async def submit(values):
        return await dee.submit_modal(await table.do(dee, "sheet import"), values)

    file = {"file": attached(portfolio(), "party.por")}
    assert "Maren Holt" in text(await submit(file))
    await table.refused(submit({}), "Either paste")
    await table.refused(submit(file | {"stat_block": SRD35}), "Either paste")
    await table.refused(submit({"stat_block": "My barbarian is very strong."}), "stat block")


async def test_a_paste_that_discord_cut_in_a_number_gives_no_wrong_number(table, dee):
    whole = pathfinder(skills="Acrobatics +11, Stealth +18")
    padding = "Feats " + "x" * (limits.PASTE_LENGTH - len(whole) - 5)
    cut = whole.replace("Skills", f"{padding}\nSkills")[: limits.PASTE_LENGTH]
    assert cut.endswith("Stealth +1")
    shown = await dee.submit_modal(await table.do(dee, "sheet import"), {"stat_block": cut})
    assert "Stealth" not in text(shown) and "reached Discord's limit" in text(shown)


async def test_the_join_form_takes_a_sheet_and_its_defaults_are_no_answer(table, dee):
    form = await table.press(dee, table.board, "Join")
    typed = {"level": "1", "alignment": ["N"], "file": attached(FIFTH_2024)}
    shown = await dee.submit_modal(form, typed)
    assert shown.response.ephemeral and "Level 5" in text(shown)
    form = await table.press(dee, shown, "Save")
    await dee.submit_modal(form, {"alignment": ["N"]})
    assert (await stored(table, "Kiln Hound"))["present"]


async def test_what_was_typed_in_the_join_form_comes_before_the_file(table, dee):
    form = await table.press(dee, table.board, "Join")
    typed = {"name": "Ember", "level": "7", "alignment": ["CG"], "file": attached(FIFTH_2024)}
    await table.press(dee, await dee.submit_modal(form, typed), "Save")
    made = await stored(table, "Ember")
    assert (made["level"], made["alignment"], made["sheet"]["max_hp"]) == (7, "CG", 32)


async def test_the_join_form_still_needs_a_name_without_a_file(table, dee):
    form = await table.press(dee, table.board, "Join")
    await table.refused(dee.submit_modal(form, {"level": "2", "alignment": ["N"]}), "name")


async def test_a_players_name_and_notes_are_neither_shown_nor_stored(table, dee):
    shown = await preview(table, dee, portfolio())
    said = text(shown)
    await table.press(dee, shown, "Save")
    assert (await stored(table, "Maren Holt"))["level"] == 6
    for private in (PLAYER, NOTES):
        assert private not in said + "".join(table.dump())


async def test_a_slow_import_is_still_private_and_announced(slow):
    dee = slow.member("Drew")
    await preview(slow, dee, SRD35)
    (shown,) = [m for m in slow.channel.history(viewer=dee) if "Save this" in text(m)]
    assert shown.flags.ephemeral
    saved = await dee.click(shown, label="Save")
    assert "took a seat" in text(saved.followups[0]) and not saved.followups[0].ephemeral


async def test_a_full_sheet_with_markup_in_every_name_fits_a_card_as_text(table, dee):
    name = "@everyone [x](http://a.b) **_"
    melee = [weapon(f"{name} blade {n}", "+11/+6/+1", "2d6+4", "19-20/×3") for n in range(40)]
    skills = [skill(f"{name} lore {n}", n) for n in range(80)]
    shown = await preview(table, dee, herolab_xml(character(name, melee=melee, skills=skills)))
    for words in (name, "Saves Fort +7", "Skills", "rolls past a sheet's 100"):
        assert words in text(shown)
    assert "[x](" not in shown.response.embeds[0].description and controls(shown)
    await table.press(dee, shown, "Save")
    assert len((await stored(table, name))["rolls"]) == limits.NAMED_ROLLS


async def test_a_typed_level_moves_the_files_ecl_with_it(table, dee):
    form = await table.press(dee, table.board, "Join")
    typed = {"level": "12", "alignment": ["N"], "file": attached(SRD35)}
    shown = await dee.submit_modal(form, typed)
    assert "Level 12 · ECL 14 · neutral evil · fate die d8" in text(shown)
    typed = {"name": "Fen", "level": "9", "adjustment": "+2", "alignment": ["NE"]}
    shown = await dee.submit_modal(await table.press(dee, shown, "Edit"), typed)
    assert "Level 9 · ECL 11" in text(shown)


async def test_a_foe_that_a_gm_saves_as_a_character_by_mistake_is_not_announced(table):
    shown = await preview(table, table.gm, SRD35)
    assert "For a foe here, use the menu" in text(shown)
    saved = await table.press(table.gm, shown, "Save")
    assert all(each.ephemeral for each in (saved.response, *saved.followups))


async def test_with_fate_dice_off_save_asks_for_no_alignment(table):
    await table.do(table.gm, "table settings", fate=False)
    saved = await bring_in(table, table.member("Dee"), FIFTH_2024)
    assert not saved.modal
    assert (await stored(table, "Kiln Hound"))["untold"] == ["alignment"]
