"""`counter`: whether a counter cancels a fumble, or is rolled against it (F11)."""

import json

import pytest

from tests.support.cards import came_to, labels, text
from tests.support.exported import hit_points, rolled
from tests.support.fights import arm, muster
from tests.support.servers import another_server
from tests.support.transfers import restore, upload


@pytest.fixture
async def opposed(table):
    await table.do(table.gm, "table settings", counter="opposed")
    return table


async def fumbled(table, by=6):
    """Ana's 17 against 15. Returns its card, and the notice that asks her to answer."""
    card = await table.do(table.ana, "roll", dice="1d20+5", target=15, faces=[12])
    return card, (await table.press(table.gm, card, "Fumble", faces=[by])).followups[0]


async def test_cancel_rolls_nothing_and_takes_the_whole_fumble_away(opposed):
    await opposed.do(opposed.gm, "table settings", counter="cancel")
    card, _ = await fumbled(opposed, by=10)
    await opposed.press(opposed.ana, card, "Counter")
    assert opposed.dice.rolled == [20, 10] and came_to(card) == "17: success"


@pytest.mark.parametrize(
    ("face", "result", "on_the_card", "in_history"),
    [
        (1, "12: failure", "with 1 (d20): −5 stands", "leaving 5 of it"),
        (4, "15: success", "with 4 (d20): −2 stands", "leaving 2 of it"),
        (6, "17: success", "~~ countered by Ana with 6 (d20)", "leaving none of it"),
        (20, "17: success", "~~ countered by Ana with 20 (d20)", "leaving none of it"),
    ],
)
async def test_the_die_comes_off_the_fumble_down_to_zero(
    opposed, face, result, on_the_card, in_history
):
    card, _ = await fumbled(opposed)
    await opposed.press(opposed.ana, card, "Counter", faces=[face])
    assert came_to(card) == result and on_the_card in text(card)
    assert in_history in text(await opposed.do(opposed.bo, "history"))
    assert await opposed.pools() == {"Ana": 2, "Bo": 3, "Cy": 3, "GM": 5}


async def test_what_is_left_stands_and_cannot_be_countered_again(opposed):
    card, notice = await fumbled(opposed)
    await opposed.do(opposed.ana, "fate counter", faces=[2])
    assert "It was countered, down to 4." in text(notice)
    assert "Counter" not in labels(card) + labels(notice)
    await opposed.refused(opposed.run(opposed.ana, "fate counter"), "No fumble is waiting")


async def test_a_pass_and_a_counter_with_no_die_roll_nothing(opposed):
    await fumbled(opposed)
    await opposed.do(opposed.gm, "gm adjust", to="Ana", pool="fate", change=-3)
    await opposed.refused(opposed.run(opposed.ana, "fate counter"), "no fate dice left")
    await opposed.do(opposed.ana, "fate pass")
    assert opposed.dice.rolled == [20, 10] and (await opposed.last_roll())["total"] == 11


@pytest.mark.parametrize(("npc", "die", "payer"), [("Goblin", 10, "GM"), ("Vex", 6, "Vex")])
async def test_the_gms_side_rolls_the_die_of_whoever_pays(opposed, npc, die, payer):
    await opposed.do(opposed.gm, "npc add", name="Vex", level=16, alignment="N")
    card = await opposed.do(opposed.gm, "roll", dice="1d20", npc=npc, faces=[15])
    await opposed.press(opposed.ana, card, "Fumble", faces=[9])
    before = await opposed.pools()
    await opposed.press(opposed.gm, card, "Counter", faces=[5])
    assert opposed.dice.rolled[-1] == die and came_to(card) == "11"
    assert await opposed.pools() == before | {payer: before[payer] - 1}


async def test_what_a_counter_has_to_spare_does_not_reach_another_fumble(opposed):
    card = await opposed.do(opposed.gm, "roll", dice="1d20", faces=[15])
    await opposed.press(opposed.ana, card, "Fumble", faces=[4])
    await opposed.press(opposed.bo, card, "Fumble", faces=[2])
    await opposed.do(opposed.gm, "fate counter", faces=[10])
    assert came_to(card) == "11"


async def test_a_change_holds_from_the_next_counter_and_leaves_earlier_ones(table):
    card = await table.do(table.gm, "roll", dice="1d20", faces=[18])
    for member in (table.ana, table.bo, table.cy):
        await table.press(member, card, "Fumble", faces=[5])
    await table.do(table.gm, "fate counter")
    changed = await table.do(table.gm, "table settings", counter="opposed")
    assert "from the next counter" in text(changed) and came_to(card) == "8"
    await table.do(table.gm, "fate counter", faces=[2])
    await table.do(table.gm, "table settings", counter="cancel")
    assert came_to(card) == "10"
    await table.do(table.gm, "fate counter")
    assert came_to(card) == "15"


@pytest.mark.parametrize(("face", "outcome"), [(2, "failure"), (3, "success")])
async def test_d3_a_natural_20_is_restored_only_if_nothing_of_the_fumble_is_left(
    opposed, face, outcome
):
    card = await opposed.do(opposed.ana, "roll", dice="1d20", kind="save", target=30, faces=[20])
    await opposed.press(opposed.gm, card, "Fumble", faces=[3])
    await opposed.press(opposed.ana, card, "Counter", faces=[face])
    assert (await opposed.last_roll())["outcome"] == outcome


async def test_f7_the_countering_die_is_not_added_and_lifts_no_natural_1(opposed):
    card = await opposed.do(opposed.ana, "roll", dice="1d20+20", target=10, faces=[1])
    await opposed.press(opposed.gm, card, "Fumble", faces=[3])
    await opposed.press(opposed.ana, card, "Counter", faces=[20])
    assert await rolled(opposed, "total", "outcome") == [(21, "failure")]


@pytest.mark.parametrize(
    ("face", "line", "left"),
    [
        (2, "− 6 fumble (The GM) + 2 counter = 14 · miss", 40),
        (3, "− 6 fumble (The GM) + 3 counter = 15 · hit", 31),
        (9, "~~− 6 fumble (The GM)~~ countered with 9 = 18 · hit", 31),
    ],
)
async def test_b3_hit_points_follow_the_counter_and_its_undo(opposed, face, line, left):
    await muster(opposed)
    card = await opposed.do(opposed.ana, "roll", dice="Longsword", on="Grukk", faces=[10, 5])
    await opposed.press(opposed.gm, card, "Fumble", faces=[6])
    await opposed.press(opposed.ana, card, "Counter", faces=[face])
    assert line in text(card) and await hit_points(opposed, "Grukk") == left

    await opposed.do(opposed.gm, "gm undo")
    assert "− 6 fumble (The GM) = 12 · miss" in text(card)
    assert await hit_points(opposed, "Grukk") == 40 and (await opposed.pools())["Ana"] == 3
    await opposed.press(opposed.ana, card, "Counter", faces=[5])
    assert "+ 5 counter = 17" in text(card) and await hit_points(opposed, "Grukk") == 31


async def test_b3_a_counter_wins_back_part_of_fumbled_damage(opposed):
    await muster(opposed)
    await opposed.do(opposed.gm, "roll", dice="Glaive", npc="Grukk", on="Ana", faces=[10, 6])
    await opposed.do(opposed.ana, "fate fumble", roll="2", faces=[13])
    assert await hit_points(opposed, "Ana") == 30
    await opposed.do(opposed.gm, "fate counter", faces=[7])
    assert await hit_points(opposed, "Ana") == 26


async def test_a_line_tells_a_cancelled_fumble_from_one_that_was_outrolled(table):
    await arm(table)
    card = await table.do(table.gm, "roll", dice="Glaive", npc="Grukk", on="Ana", faces=[2])
    await table.do(table.gm, "table settings", fumble_limit="any")
    await table.press(table.ana, card, "Fumble", faces=[4])
    await table.press(table.gm, card, "Counter")
    await table.do(table.gm, "table settings", counter="opposed")
    await table.press(table.ana, card, "Fumble", faces=[3])
    await table.press(table.gm, card, "Counter", faces=[5])
    shown = "~~− 4 fumble (Ana)~~ countered ~~− 3 fumble (Ana)~~ countered with 5 = 12"
    assert shown in text(card)


async def test_the_chance_on_the_card_counts_what_is_left(opposed):
    card, _ = await fumbled(opposed, by=10)
    await opposed.press(opposed.ana, card, "Counter", faces=[2])
    # 9 against 15, so a d20 must show 6 or more.
    assert "75% to succeed with one fate die" in text(card)


async def test_the_die_outlasts_a_restart_and_an_export(opposed):
    await fumbled(opposed)
    await opposed.do(opposed.ana, "fate counter", faces=[2])
    await opposed.restart()
    file = await opposed.download()
    (step,) = json.loads(file)["rolls"][0]["steps"]
    assert step["opposed"] == {"die": 20, "face": 2}

    there = await another_server(opposed)
    await restore(there, file)
    assert await there.export() == json.loads(file)
    assert "with 2 (d20), leaving 4 of it" in text(await there.do(there.bo, "history"))
    await there.do(there.ana, "fate spend", faces=[1])
    assert (await there.last_roll())["total"] == 14


async def test_an_older_receipt_still_says_what_the_counter_left(opposed):
    await fumbled(opposed)
    receipt = await opposed.do(opposed.ana, "fate counter", faces=[2])
    await opposed.do(opposed.ana, "fate spend", faces=[1])
    assert "with 2 (d20), down to 4, making it 13: failure." in text(receipt)


@pytest.mark.parametrize("edit", [{"opposed": {"die": 4, "face": 9}}, {"answer": "passed"}])
async def test_a_counter_that_cannot_have_been_rolled_is_not_imported(opposed, edit):
    await fumbled(opposed)
    await opposed.do(opposed.ana, "fate counter", faces=[9])
    export = await opposed.export()
    roll = export["rolls"][0]
    roll["steps"][0] |= edit
    if "answer" in edit:
        roll |= {"total": 11, "outcome": "failure"}
    there = await another_server(opposed)
    assert "cannot have been rolled" in text(await upload(there, json.dumps(export).encode()))
