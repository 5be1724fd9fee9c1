"""`fumble_limit`: how many dice one character may put into fumbling one roll (F10)."""

import json

import pytest

from tests.support.cards import came_to, labels, text
from tests.support.exported import hit_points, rolled
from tests.support.fights import muster
from tests.support.servers import another_server
from tests.support.transfers import restore


@pytest.fixture
async def unlimited(table):
    await table.do(table.gm, "table settings", fumble_limit="any")
    return table


async def test_a_change_either_way_holds_at_once_for_an_open_roll(table):
    card = await table.do(table.gm, "roll", dice="1d20", faces=[18])
    await table.press(table.ana, card, "Fumble", faces=[3])
    await table.refused(table.run(table.ana, "fate fumble"), "one die each")
    assert "at once" in text(await table.do(table.gm, "table settings", fumble_limit="any"))
    await table.press(table.ana, card, "Fumble", faces=[4])
    await table.do(table.gm, "table settings", fumble_limit="one")
    await table.refused(table.run(table.ana, "fate fumble"), "one die each")
    assert came_to(card) == "11"


async def test_a_character_can_fumble_until_their_dice_run_out(unlimited):
    card = await unlimited.do(unlimited.gm, "roll", dice="1d20", faces=[18])
    for face in (1, 2, 4):
        await unlimited.do(unlimited.ana, "fate fumble", faces=[face])
    assert came_to(card) == "11"
    await unlimited.refused(unlimited.run(unlimited.ana, "fate fumble"), "no fate dice left")


async def test_nobody_fumbles_their_own_side(unlimited):
    card = await unlimited.do(unlimited.bo, "roll", dice="1d20")
    await unlimited.refused(unlimited.ana.click(card.response, label="Fumble"), "only the GM's")


@pytest.mark.parametrize(("counter", "faces", "total"), [("cancel", [], 13), ("opposed", [1], 11)])
async def test_each_die_is_a_fumble_of_its_own_to_answer(unlimited, counter, faces, total):
    gm, ana = unlimited.gm, unlimited.ana
    await unlimited.do(gm, "table settings", counter=counter)
    card = await unlimited.do(ana, "roll", dice="1d20", faces=[18])
    first, second = [
        (await unlimited.press(gm, card, "Fumble", faces=[face])).followups[0] for face in (3, 5)
    ]
    await unlimited.press(ana, first, "Counter", faces=faces)
    assert came_to(card) == str(total) and labels(second)[:2] == ["Counter", "Pass"]
    await unlimited.press(ana, second, "Pass")
    assert came_to(card) == str(total) and "Counter" not in labels(card)
    assert await unlimited.pools() == {"Ana": 2, "Bo": 3, "Cy": 3, "GM": 4}


@pytest.mark.parametrize("real_dice", [{}, {"total": 17}], ids=["a card", "real dice"])
async def test_a_player_with_two_characters_empties_the_first_then_the_second(unlimited, real_dice):
    await unlimited.do(unlimited.gm, "character create", name="Ash", player=unlimited.ana)
    await unlimited.do(unlimited.gm, "roll", dice="1d20")
    for _ in range(4):
        await unlimited.do(unlimited.ana, "fate fumble", **real_dice)
    pools = await unlimited.pools()
    assert (pools["Ana"], pools["Ash"]) == (0, 2)


@pytest.mark.parametrize("has_two_characters", [False, True])
async def test_a_second_press_asks_rather_than_slip_onto_another_line(
    unlimited, has_two_characters
):
    gm, ana = unlimited.gm, unlimited.ana
    if has_two_characters:
        await unlimited.do(gm, "character create", name="Ash", player=ana)
    card = await unlimited.do(gm, "roll", dice="2x 1d20", target=10, faces=[15, 14])
    await unlimited.do(ana, "fate fumble", roll="1", faces=[6])
    question = await unlimited.asked(ana.click(card.response, label="Fumble"), "Which roll")
    await unlimited.reply(ana, question, "The GM · 9", faces=[2])
    assert await rolled(unlimited, "total") == [7, 14]


async def test_b3_two_dice_make_a_miss_and_undoing_one_makes_it_a_hit_again(unlimited):
    await muster(unlimited)
    gm, ana = unlimited.gm, unlimited.ana
    card = await unlimited.do(gm, "roll", dice="Glaive", npc="Grukk", on="Ana", faces=[10, 6])
    await unlimited.do(ana, "fate fumble", roll="1", faces=[3])
    assert await hit_points(unlimited, "Ana") == 20
    await unlimited.do(ana, "fate fumble", roll="1", faces=[2])
    assert "− 5 fumble (Ana) = 15 · miss" in text(card) and await hit_points(unlimited, "Ana") == 30
    await unlimited.do(gm, "gm undo")
    assert "− 3 fumble (Ana) = 17 · hit" in text(card) and await hit_points(unlimited, "Ana") == 20
    assert (await unlimited.pools())["Ana"] == 2


async def test_an_export_keeps_both_fumbles_though_the_table_is_back_to_one(unlimited):
    await unlimited.do(unlimited.gm, "roll", dice="1d20", faces=[18])
    for face in (3, 5):
        await unlimited.do(unlimited.ana, "fate fumble", faces=[face])
    await unlimited.do(unlimited.gm, "table settings", fumble_limit="one")
    file, there = await unlimited.download(), await another_server(unlimited)
    await restore(there, file)
    assert await there.export() == json.loads(file)
    await there.do(there.gm, "fate counter")
    assert (await there.last_roll())["total"] == 15
