"""What is not typed again stays, and what goes is named."""

import pytest

from tests.support.cards import text
from tests.support.exported import stored
from tests.support.sheet_imports import bring_in
from tests.support.sheet_stat_blocks import SRD35


@pytest.fixture
async def armed(table):
    options = {"dice": "+8", "damage": "1d8+4", "critical": "19-20/x3"}
    await table.do(table.ana, "sheet add", name="Keen Longsword", **options)
    return table


async def parts(world, name="Keen Longsword", who="Ana"):
    roll = (await stored(world, who))["rolls"][name]
    return tuple(roll[part] for part in ("kind", "dice", "damage", "threat", "multiplier"))


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"dice": "+9"}, ("attack", "1d20+9", "1d8+4", 19, 3)),
        ({"damage": "1d8+5"}, ("attack", "1d20+8", "1d8+5", 19, 3)),
        ({"damage": "1d8+5/17-20"}, ("attack", "1d20+8", "1d8+5/17-20", 17, 2)),
        ({"critical": "20/x2"}, ("attack", "1d20+8", "1d8+4", 20, 2)),
        ({"critical": "-"}, ("attack", "1d20+8", "1d8+4", 20, 2)),
        ({"damage": "-"}, ("attack", "1d20+8", "", 19, 3)),
        ({"damage": "-", "kind": "check"}, ("check", "1d20+8", "", 20, 2)),
    ],
)
async def test_a_roll_that_exists_changes_only_in_what_is_given(armed, given, expected):
    await armed.do(armed.ana, "sheet add", name="keen longsword", **given)
    assert await parts(armed) == expected


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ({}, "new value"),
        ({"dice": "-"}, "/sheet remove"),
        ({"dice": "2d6"}, "roll to hit"),
        ({"kind": "check"}, "give damage as -"),
        ({"name": "Sling", "damage": "1d4"}, "give its dice"),
    ],
)
async def test_a_change_that_does_not_fit_the_rest_is_refused(armed, given, why):
    options = {"name": "Keen Longsword"} | given
    await armed.refused(armed.run(armed.ana, "sheet add", **options), why)


async def test_a_kind_stays_until_damage_makes_it_an_attack(table):
    await table.do(table.ana, "sheet add", name="Grit", dice="+2", kind="save")
    await table.do(table.ana, "sheet add", name="Grit", dice="+3")
    assert await parts(table, "Grit") == ("save", "1d20+3", "", 20, 2)
    await table.do(table.ana, "sheet add", name="Grit", damage="1d4")
    assert await parts(table, "Grit") == ("attack", "1d20+3", "1d4", 20, 2)


async def test_an_imported_roll_keeps_its_effect_and_outlasts_the_next_import(table):
    await bring_in(table, table.gm, SRD35, into="monster")
    await table.do(table.gm, "sheet add", who="Fen Stalker", name="eel spear", dice="+7")
    await bring_in(table, table.gm, SRD35, into="monster")
    assert await parts(table, "Eel spear", "Fen Stalker") == ("attack", "1d20+7", "1d8+3", 19, 2)
    assert (await stored(table, "Fen Stalker"))["rolls"]["Eel spear"]["effect"] == "poison"


async def test_part_of_a_weapons_name_asks_whether_it_is_that_weapon(armed):
    add = armed.run(armed.ana, "sheet add", name="longsword", dice="+9")
    await armed.reply(armed.ana, await armed.asked(add, "longsword"), "Change Keen")
    assert await parts(armed) == ("attack", "1d20+9", "1d8+4", 19, 3)
    await armed.do(armed.ana, "sheet add", name="Longsword", dice="+1", damage="1d8")
    assert len((await stored(armed, "Ana"))["rolls"]) == 2


async def test_removing_a_roll_says_what_it_was_and_how_to_put_it_back(armed):
    said = text(await armed.do(armed.ana, "sheet remove", name="keen"))
    assert "removed Keen Longsword" in said and "It was +8, 1d8+4, 19-20/x3. /sheet add" in said


async def test_an_initiative_modifier_names_the_roll_that_it_replaces(table):
    await table.do(table.ana, "sheet add", name="Initiative", dice="1d20+3 adv")
    said = text(await table.do(table.ana, "sheet edit", initiative=4))
    assert "removed Initiative" in said and "+3 adv" in said


async def test_a_statement_that_was_not_typed_again_is_quoted_as_removed(table):
    typed = "Never forgets a face; Owes the guild"
    card = await table.do(table.ana, "character edit", character="Ana", statements=typed)
    assert "Removed: “Agile as a mountain goat”" in text(card)


@pytest.mark.parametrize(("answer", "damage"), [("Keep", "1d6+2"), ("Remove", "")])
async def test_a_blank_form_under_a_saved_attacks_name_asks_about_the_rest(table, answer, damage):
    async def save(fields, **options):
        form = await table.do(table.gm, "attack save", **options)
        blank = dict.fromkeys(("damage", "effect", "near_miss"), "")
        return await table.gm.submit_modal(form, blank | {"name": "Bite"} | fields)

    await save({"to_hit": "+4", "damage": "1d6+2", "effect": "prone"})
    await save({"to_hit": "+5", "damage": "1d6+2"}, name="Bite")
    await table.reply(table.gm, await table.asked(save({"to_hit": "+6"}), "damage"), answer)
    (saved,) = (await table.export())["attacks"]
    assert (saved["to_hit"], saved["damage"], saved["effect"]) == ("1d20+6", damage, "")


@pytest.mark.parametrize("typed", ["keen long sword", "Keen Longswrod"])
async def test_a_slip_in_a_weapons_name_asks(armed, typed):
    question = await armed.asked(armed.run(armed.ana, "sheet add", name=typed, dice="+9"))
    await armed.reply(armed.ana, question, "Change Keen Longsword")
    assert await parts(armed) == ("attack", "1d20+9", "1d8+4", 19, 3)


@pytest.mark.parametrize(("answer", "dice"), [("Make it", "1d20+9/+4/-1"), ("Just", "1d20+9")])
async def test_one_bonus_for_several_attacks_asks(armed, answer, dice):
    await armed.do(armed.ana, "sheet add", name="Keen Longsword", dice="+8/+3/-2")
    question = await armed.asked(armed.run(armed.ana, "sheet add", name="keen longsword", dice="9"))
    await armed.reply(armed.ana, question, answer)
    assert await parts(armed) == ("attack", dice, "1d8+4", 19, 3)


async def test_a_new_bonus_leaves_a_roll_secret_and_new_dice_do_not(table):
    for dice, is_secret in (("1d20+3 secret", True), ("+4", True), ("1d20+5", False)):
        await table.do(table.ana, "sheet add", name="Insight", dice=dice)
        await table.do(table.ana, "roll", dice="Insight")
        roll = await table.last_roll()
        assert roll["secret"] == is_secret and f"+{roll['total'] - 2}" in dice
