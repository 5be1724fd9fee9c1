"""Ordinary rolls: their verdict, and how long they stay open."""

import pytest

from tests.support.cards import came_to, labels, text


async def still_open(table):
    return [roll["id"] for roll in (await table.export())["rolls"] if roll["open"]]


async def test_a_roll_without_a_session_or_a_seat_is_plain(world):
    card = await world.do(world.ana, "roll", dice="2d6+3", target=10, faces=[3, 4])
    assert came_to(card) == "10: success" and labels(card) == []
    await world.do(world.gm, "session start")
    card = await world.do(world.ana, "roll", dice="1d20")
    assert "Press Join" in text(card)
    assert (await world.export())["rolls"] == []


async def test_bad_notation_and_huge_targets_are_refused_before_any_die_is_rolled(table):
    for dice in ("banana", "1d20+", "1d0"):
        await table.refused(table.run(table.ana, "roll", dice=dice))
    await table.refused(table.run(table.ana, "roll", dice="d20", target=10**12), "too large")


async def test_words_after_the_dice_are_kept_beside_a_label(table):
    card = await table.do(table.ana, "roll", dice="1d20+1 in the dark", label="Stealth")
    assert "Ana rolls 3 for Stealth · in the dark" in text(card)


async def test_f7_a_total_meets_its_target_when_equal_or_higher(table):
    for face, outcome in [(12, "failure"), (13, "success"), (14, "success")]:
        await table.do(table.ana, "roll", dice="1d20+2", target=15, faces=[face])
        roll = await table.last_roll()
        assert (roll["total"], roll["outcome"]) == (face + 2, outcome)


@pytest.mark.parametrize(("target", "verdict"), [(5, "success"), (13, "failure")])
async def test_f7_a_natural_1_fails_until_a_fate_die_is_added(table, target, verdict):
    card = await table.do(table.ana, "roll", dice="1d20+10", target=target, faces=[1])
    assert came_to(card) == "11: failure (natural 1)"
    await table.press(table.gm, card, "Fumble", faces=[1])
    await table.press(table.ana, card, "Counter")
    assert came_to(card) == "11: failure (natural 1)"
    await table.press(table.ana, card, "Add fate die", faces=[1])
    assert came_to(card) == f"12: {verdict}"


async def test_f7_only_the_kept_d20_can_be_a_natural_1(table):
    for dice, faces, outcome in [
        ("2d20kh1+9", [1, 5], "success"),
        ("2d20kl1+9", [1, 5], "failure"),
        ("1d20+1d4+9", [5, 1], "success"),
        ("1d6+9", [1], "success"),
    ]:
        await table.do(table.ana, "roll", dice=dice, target=10, faces=faces)
        assert (dice, (await table.last_roll())["outcome"]) == (dice, outcome)


async def test_f7_damage_does_not_fail_on_a_1(table):
    card = await table.do(table.ana, "roll", dice="1d20", label="Falling damage", faces=[1])
    assert came_to(card) == "1 damage" and "natural" not in text(card)


async def test_f7_fate_dice_never_make_a_natural_20(table):
    card = await table.do(table.ana, "roll", dice="1d20", faces=[19])
    await table.press(table.ana, card, "Add fate die", faces=[1])
    await table.press(table.ana, card, "Add fate die", faces=[20])
    assert "natural 20" not in text(card)
    assert "natural 20" in text(await table.do(table.ana, "roll", dice="1d20", faces=[20]))


@pytest.mark.parametrize(("window", "open_rolls"), [("own", [1, 3, 4]), ("anyone", [1, 4])])
async def test_f6_a_roll_is_open_until_the_next_in_its_channel(table, window, open_rolls):
    await table.do(table.gm, "table settings", roll_window=window)
    await table.do(table.ana, "roll", dice="1d20", at=await table.thread("elsewhere"))
    card = await table.do(table.ana, "roll", dice="1d20")
    stale = table.frozen(card)
    await table.do(table.bo, "roll", dice="1d20")
    await table.do(table.ana, "roll", dice="1d20")
    assert await still_open(table) == open_rolls
    assert "Closed" in text(card) and labels(card) == []
    await table.refused(table.ana.click(stale, label="Add fate die"), "later roll", "/gm reopen")


async def test_f6_a_story_roll_and_real_dice_are_rolls_too(table):
    await table.do(table.ana, "roll", dice="1d20")
    await table.do(table.ana, "fate spend", total=12)
    assert await still_open(table) == [2]
    await table.do(table.ana, "story", dice=1)
    assert await still_open(table) == []


@pytest.mark.parametrize("window", ["own", "anyone"])
async def test_f6_boosts_help_fumbles_and_counters_are_not_actions(table, window):
    await table.do(table.gm, "table settings", roll_window=window)
    card = await table.do(table.ana, "roll", dice="1d20")
    await table.do(table.cy, "fate spend")
    await table.do(table.cy, "gm fumble")
    await table.press(table.gm, card, "Fumble")
    await table.press(table.ana, card, "Counter")
    await table.do(table.ana, "fate spend", dice=2)
    await table.press(table.bo, card, "Help")
    assert 1 in await still_open(table)


@pytest.mark.parametrize("window", ["own", "anyone"])
async def test_f6_an_unanswered_fumble_keeps_a_roll_open(table, window):
    await table.do(table.gm, "table settings", roll_window=window)
    card = await table.do(table.ana, "roll", dice="1d20")
    await table.press(table.gm, card, "Fumble")
    await table.do(table.ana, "roll", dice="1d20")
    assert await still_open(table) == [1, 2]
    await table.press(table.ana, card, "Pass")
    await table.do(table.ana, "roll", dice="1d20")
    assert await still_open(table) == [3]


@pytest.mark.parametrize(
    ("command", "why"),
    [("gm close", "GM closed it"), ("battle round", "new round"), ("session end", "ended")],
)
async def test_f6_the_gm_a_round_and_the_sessions_end_close_even_a_fumbled_roll(
    table, command, why
):
    await table.do(table.gm, "battle start")
    card = await table.do(table.ana, "roll", dice="1d20")
    await table.press(table.gm, card, "Fumble")
    stale = table.frozen(card)
    await table.refused(table.run(table.ana, command), "Only a GM")
    question = await table.asked(table.run(table.gm, command), "fumble")
    await table.reply(table.gm, question, labels(question)[0])
    assert await still_open(table) == []
    assert labels(card) == []
    await table.refused(table.ana.click(stale, label="Add fate die"), why)


async def test_f6_each_npc_is_a_roller_of_its_own(table):
    for npc in ("Goblin 1", "Goblin 2", "goblin 1"):
        await table.do(table.gm, "roll", dice="1d20", npc=npc)
    assert await still_open(table) == [2, 3]


async def test_closing_needs_an_open_roll(table):
    await table.refused(table.run(table.gm, "gm close"), "No roll is open")
    await table.do(table.ana, "roll", dice="1d20", label="Climb")
    await table.refused(table.run(table.gm, "gm close", roll="Clmb"), "Closest: Climb")
    await table.refused(table.run(table.gm, "gm close", roll="7"), "no roll #7")
    await table.do(table.gm, "gm close", roll="climb")
    await table.refused(table.run(table.gm, "gm close", roll="#1"), "closed already")


async def test_a_label_that_several_rolls_share_means_the_one_that_fits(table):
    await table.do(table.ana, "fate heal", dice=3)
    for member in (table.gm, table.ana, table.bo, table.cy):
        await table.do(member, "roll", dice="1d20", label="Attack", faces=[10])
    await table.do(table.bo, "fate help", to="Ana", roll="Attack", faces=[1])
    await table.do(table.gm, "fate spend", character="Bo", roll="Attack", faces=[2])
    await table.do(table.cy, "gm fumble", roll="Attack", faces=[3])
    await table.do(table.gm, "gm fumble", on="Bo", roll="Attack", faces=[4])
    await table.do(table.gm, "fate counter", character="Bo", roll="Attack")
    assert [roll["total"] for roll in (await table.export())["rolls"]] == [7, 11, 12, 10]


@pytest.mark.parametrize("typed", ["vs 15", "dc 15", "DC15", "ac 15", "t15", ">=15", "> 14"])
async def test_a_target_can_be_typed_with_the_dice(table, typed):
    card = await table.do(table.ana, "roll", dice=f"1d20+5 {typed}", faces=[9])
    roll = await table.last_roll()
    assert came_to(card) == ("14: miss" if "ac" in typed else "14: failure")
    assert (roll["target"], roll["label"]) == (15, "")


async def test_two_targets_must_agree(table):
    await table.refused(table.run(table.ana, "roll", dice="1d20 vs 15", target=12), "15 and 12")
    await table.do(table.ana, "roll", dice="1d20 vs 15", target=15)
    assert (await table.last_roll())["target"] == 15
