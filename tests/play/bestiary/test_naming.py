"""A bestiary's creature comes to a table when its GM names it."""

import pytest

from tests.support.bestiaries import block, keep
from tests.support.cards import labels, text
from tests.support.exported import combatants
from tests.support.menus import offered
from tests.support.servers import add_gm, another_channel, another_server
from tests.support.sheet_stat_blocks import FIFTH_2014

PARTY = ("Ana", "Bo", "Cy")


@pytest.fixture
async def table(table):
    await keep(table)
    return table


async def foes(table):
    return {name: hp for name, hp in (await combatants(table, "hp")).items() if name not in PARTY}


async def monsters(table):
    return {each["name"]: each["sheet"] for each in (await table.export())["monsters"]}


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (
            "2 Roof Lurker, Cliff Drake",
            {"Roof Lurker 1": 42, "Roof Lurker 2": 42, "Cliff Drake": 73},
        ),
        ("two wolves", {"Wolf 1": 13, "Wolf 2": 13}),
        ("wolf x2", {"Wolf 1": 13, "Wolf 2": 13}),
        ("Wolf 2-3", {"Wolf 2": 13, "Wolf 3": 13}),
        ("dire wolf, wolf", {"Dire Wolf": 37, "Wolf": 13}),
        ("Wolf and Cliff Drake", {"Wolf": 13, "Cliff Drake": 73}),
        ("Mud Spirit, Small, Wolf", {"Mud Spirit, Small": 11, "Wolf": 13}),
        ("1 mud spirit (large)", {"Mud Spirit, Large 1": 60}),
        ("Wolf, Grukk", {"Wolf": 13, "Grukk": None}),
    ],
)
async def test_a_battle_takes_them_by_name(table, typed, expected):
    await table.do(table.gm, "battle start", combatants=typed)
    assert await foes(table) == expected


async def test_they_fight_with_their_defences_at_any_of_that_gms_tables(table):
    there = await another_channel(table)
    await there.do(there.gm, "session start")
    await there.do(there.ana, "session join")
    await there.do(there.gm, "battle start", combatants="Roof Lurker")
    await there.do(there.ana, "roll", dice="2d6+4 slashing damage", on="Roof Lurker", faces=[6, 6])
    assert await foes(there) == {"Roof Lurker": 42 - (16 - 10)}
    assert await monsters(table) == {}


async def test_it_is_one_gms_on_one_server(table):
    second = await add_gm(table)
    await table.do(second, "battle start", combatants="Cliff Drake")
    assert await foes(table) == {"Cliff Drake": None}
    assert await offered(table, second, "battle add", "combatants", "roof") == []
    assert await offered(table, table.ana, "battle add", "combatants", "roof") == []
    there = await another_server(table)
    await there.do(there.gm, "session start")
    assert await offered(there, there.gm, "battle start", "combatants", "roof") == []


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("roo", ["Roof Lurker"]),
        ("Ana, 2 wol", ["Ana, 2 Wolf", "Ana, 2 Dire Wolf"]),
        ("1d4 lurk", ["1d4 Roof Lurker"]),
        ("small mud", ["Mud Spirit, Small"]),
    ],
)
async def test_autocomplete_offers_them(table, typed, expected):
    assert await offered(table, table.gm, "battle start", "combatants", typed) == expected


@pytest.mark.parametrize("typed", ["2 drake", "2 drakes", "2 Clif Drake"])
async def test_part_of_a_name_or_a_slip_is_asked_about(table, typed):
    start = table.run(table.gm, "battle start", combatants=f"Wolf, {typed}")
    await table.reply(table.gm, await table.asked(start, "Cliff Drake"), "Cliff Drake")
    assert await foes(table) == {"Wolf": 13, "Cliff Drake 1": 73, "Cliff Drake 2": 73}


async def test_the_gm_may_mean_someone_new(table):
    asked = await table.asked(table.run(table.gm, "battle start", combatants="Lurker"))
    await table.reply(table.gm, asked, "New")
    assert (await foes(table), await monsters(table)) == ({"Lurker": None}, {})


async def test_a_refused_command_copies_nothing(table):
    await table.refused(table.run(table.gm, "battle start", combatants="Wolf, 2 Ana"), "only one")
    await table.refused(table.run(table.gm, "battle start", combatants="2 Wolf and Bo"), "commas")


async def test_the_tables_own_come_first(table):
    await table.do(table.gm, "monster add", name="Pup", max_hp=5)
    await keep(table, block("Pup", 99) + block("Vex", 99) + block("Raven", 99))
    await table.do(table.gm, "npc add", name="Vex", level=3, alignment="NE")
    await table.do(table.cy, "character edit", character="Cy", name="Raven Darkmoor")
    await table.do(table.gm, "battle start", combatants="Pup, Vex, Raven")
    assert await foes(table) == {"Pup": 5, "Vex": None, "Raven Darkmoor": None}
    assert list(await monsters(table)) == ["Pup"]


async def test_part_of_a_fighters_name_brings_nobody_else(table):
    await table.do(table.gm, "battle start", combatants="Dire Wolf")
    await table.do(table.gm, "roll", dice="1d6 damage", npc="Trap", on="wolf", faces=[4])
    assert (await foes(table))["Dire Wolf"] == 33
    assert list(await monsters(table)) == ["Dire Wolf"]


async def test_a_roll_a_check_a_sheet_and_monster_add_bring_one_too(table):
    card = await table.do(table.gm, "roll", dice="stealth", npc="wolf", faces=[10])
    assert "19" in text(card)
    assert "73" in text(await table.do(table.gm, "sheet show", who="Cliff Drake"))
    await table.do(table.gm, "check", what="Reflex", dc=10, who="Mud Spirit, Small")
    await table.do(table.gm, "monster add", name="dire wolf")
    await table.do(table.gm, "monster add", name="Roof Lurker", max_hp=50)
    kept = {name: (x["max_hp"], x["ac"]) for name, x in (await monsters(table)).items()}
    assert kept == {
        "Wolf": (13, 16),
        "Cliff Drake": (73, 16),
        "Mud Spirit, Small": (11, 16),
        "Dire Wolf": (37, 16),
        "Roof Lurker": (50, 16),
    }


async def test_a_newer_import_reaches_only_a_copy_that_is_unchanged_and_not_fighting(table):
    await table.do(table.gm, "battle start", combatants="Wolf, Dire Wolf")
    await table.do(table.gm, "sheet edit", who="Dire Wolf", ac=19)
    await keep(table, block("Wolf", 20) + block("Dire Wolf", 50))
    await table.do(table.gm, "battle add", combatants="Wolf")
    assert await foes(table) == {"Wolf": 13, "Dire Wolf": 37, "Wolf 2": 13}
    await table.do(table.gm, "battle end")
    await table.do(table.gm, "battle start", combatants="Wolf, Dire Wolf")
    assert await foes(table) == {"Wolf": 20, "Dire Wolf": 37}


async def test_each_copy_is_a_secret_entry_that_is_undone_after_its_battle(table):
    await table.do(table.gm, "battle start", combatants="Wolf")
    *_, copied, started = (await table.export())["ledger"]
    assert (copied["kind"], started["kind"]) == ("monster_save", "battle_start")
    assert "Stealth" not in (await table.download(table.ana)).decode()
    await table.refused(table.run(table.gm, "gm undo", entry=str(copied["id"])), "depend")
    await table.do(table.gm, "gm undo")
    assert (await foes(table), list(await monsters(table))) == ({}, ["Wolf"])
    assert (await table.do(table.gm, "gm undo")).response.ephemeral
    assert await monsters(table) == {}


async def test_only_the_gm_is_reminded_of_what_a_sheet_cannot_hold(table):
    card = await table.do(table.gm, "battle start", combatants="Cliff Drake, Wolf")
    (reminder,) = card.followups
    assert reminder.ephemeral and "SR 18" in text(reminder) and "Wolf" not in text(reminder)
    assert "SR" not in text(card)


async def test_with_fate_dice_off_it_is_the_tables_first_monster(table):
    await table.do(table.gm, "table settings", fate=False)
    await table.refused(
        table.run(table.gm, "battle start", combatants="Grukk"), "Fate dice are off"
    )
    await table.do(table.gm, "battle start", combatants="Wolf")
    assert await foes(table) == {"Wolf": 13}


@pytest.mark.parametrize(("system", "hp"), [("3.5", 13), ("5e", 27)])
async def test_each_game_keeps_its_own_creature_of_one_name(table, system, hp):
    await keep(table, FIFTH_2014.replace("Mire Imp", "Wolf"))
    asked = await table.asked(table.run(table.gm, "battle start", combatants="Wolf"), "5e")
    assert len(labels(asked)) > 2
    await table.do(table.gm, "table settings", system="5e")
    if system != "5e":
        await table.do(table.gm, "table settings", system=system)
    await table.do(table.gm, "battle start", combatants="Wolf")
    assert await foes(table) == {"Wolf": hp}


async def test_another_games_creature_is_asked_about(table):
    await table.do(table.gm, "table settings", system="5e")
    asked = await table.asked(table.run(table.gm, "battle start", combatants="Wolf"), "Pathfinder")
    await table.reply(table.gm, asked, "Use the one")
    assert await foes(table) == {"Wolf": 13}


async def test_a_5e_creature_asks_a_new_table_which_game_it_plays(table):
    await keep(table, FIFTH_2014)
    card = await table.do(table.gm, "battle start", combatants="Mire Imp")
    assert any("Which does it play?" in text(each) for each in card.followups)


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("Mud Spirit, S", "Mud Spirit, Small"),
        ("mud spirit,", "Mud Spirit, Large"),
        ("Ana, 2 Mud Spirit,sm", "Ana, 2 Mud Spirit, Small"),
        ("3 Eyed Cr", "3 Eyed Crow"),
        ("Wolf, Mud", "Wolf, Mud Spirit, Large"),
    ],
)
async def test_autocomplete_finishes_a_name_that_has_a_comma_or_a_count(table, typed, first):
    await keep(table, block("3 Eyed Crow"))
    found = await offered(table, table.gm, "battle start", "combatants", typed)
    assert found[0] == first
    assert not [each for each in found if each.lower().count("mud") > 1 or "3 3" in each]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("a wolf, the Cliff Drake", {"Wolf": 13, "Cliff Drake": 73}),
        ("The Wolf", {"Wolf": 13}),
        ("The Thing", {"The Thing": 7}),
        ("Imp, Least, Old, Red", {"Imp, Least, Old, Red": 9}),
    ],
)
async def test_an_article_or_many_commas_lose_no_sheet(table, typed, expected):
    await keep(table, block("The Thing", 7) + block("Thing", 8) + block("Imp, Least, Old, Red", 9))
    await table.do(table.gm, "battle start", combatants=typed)
    assert await foes(table) == expected


async def test_a_whole_name_is_not_part_of_a_monster_that_is_only_kept(table):
    await table.do(table.gm, "monster add", name="Dire Wolf")
    await table.do(table.gm, "sheet edit", who="Wolf", ac=11)
    assert {name: x["ac"] for name, x in (await monsters(table)).items()} == {
        "Dire Wolf": 16,
        "Wolf": 11,
    }


@pytest.mark.parametrize(
    ("answer", "hp"), [("Mud Spirit, Large", 60), ("Mud Pie", 2), ("New", None)]
)
async def test_part_of_a_name_offers_the_tables_and_the_bestiarys_together(table, answer, hp):
    await table.do(table.gm, "monster add", name="Mud Pie", max_hp=2)
    asked = await table.asked(table.run(table.gm, "battle start", combatants="2 mud"), "Mud Pie")
    await table.reply(table.gm, asked, answer)
    assert list((await foes(table)).values()) == [hp, hp]


async def test_the_game_that_was_chosen_for_a_copy_stands_in_the_next_battle(table):
    await keep(table, FIFTH_2014.replace("Mire Imp", "Wolf"))
    asked = await table.asked(table.run(table.gm, "battle start", combatants="Wolf"))
    await table.reply(table.gm, asked, "Use the one for 5e")
    await table.do(table.gm, "battle end")
    await table.do(table.gm, "battle start", combatants="Wolf")
    assert await foes(table) == {"Wolf": 27}


async def test_long_names_that_differ_only_at_the_end_can_both_fight(table):
    long = "Warden of the Ninefold Gate of Ash and Salt, Form"
    assert "names were taken" in text(
        await keep(table, block(f"{long}a", 5) + block(f"{long}b", 6))
    )
    for name in await offered(table, table.gm, "battle start", "combatants", "2 Warden"):
        await table.do(
            table.gm, "battle add" if await foes(table) else "battle start", combatants=name
        )
    assert sorted((await foes(table)).values()) == [5, 5, 6, 6]
