"""A die goes only on a roll that it changes, or on real dice that its spender has meant (F5)."""

import pytest

from tests.support.cards import came_to, labels, text
from tests.support.exported import hit_points, rolled
from tests.support.fights import fight, muster

REAL = "A roll of real dice"
MINUTE, DAY = 60, 24 * 3600


async def asks_before_spending(table, route, *words):
    if route == "command":
        return await table.asked(table.run(table.ana, "fate spend"), *words)
    if route == "board":
        return await table.asked(table.ana.click(table.board, label="Spend fate die"), *words)
    panel = await table.do(table.ana, "sheet show")
    return await table.asked(table.ana.click(panel.response, label="Add fate die"), *words)


each_route = pytest.mark.parametrize("route", ["command", "board", "panel"])


@each_route
async def test_after_a_story_roll_it_asks_once_and_real_dice_then_go_on(table, route):
    await table.do(table.ana, "story", dice=1, faces=[1])
    question = await asks_before_spending(table, route, "Story roll", "real dice")
    assert came_to(await table.reply(table.ana, question, REAL, faces=[6])) == "+6"
    assert came_to(await table.do(table.ana, "fate spend", faces=[4])) == "+4"


@pytest.mark.parametrize(
    ("closing", "why"), [("gm close", "the GM closed it"), ("battle round", "a new round began")]
)
async def test_a_closed_roll_is_explained_to_whoever_would_spend_on_it(table, closing, why):
    await table.do(table.gm, "battle start")
    await table.do(table.ana, "roll", dice="1d20")
    await table.do(table.gm, closing)
    await table.restart()
    await table.asked(table.run(table.ana, "fate spend"), "Ana's last roll", why)
    await table.asked(table.run(table.gm, "fate spend", character="Ana"), why)
    await table.asked(table.run(table.gm, "gm fumble"), why)
    await table.asked(table.run(table.gm, "gm fumble", on="Ana"), why)
    await table.do(table.gm, "gm fumble", on="Bo")
    await table.do(table.gm, "gm adjust", to="Ana", pool="fate", change=-3)
    await table.refused(table.run(table.bo, "fate help", to="Ana"), why)
    await table.refused(table.run(table.ana, "fate spend"), "no fate dice")


async def test_a_total_says_that_real_dice_are_meant(table):
    await table.do(table.ana, "story", dice=1)
    assert came_to(await table.do(table.ana, "fate spend", total=9, faces=[3])) == "12"


async def test_a_roll_is_found_however_much_has_been_rolled_since(table):
    await table.do(table.ana, "story", dice=1)
    for _ in range(6):
        await table.do(table.gm, "roll", dice="20x 1d20")
    await table.asked(table.run(table.ana, "fate spend"), "Story roll")


async def test_only_this_sessions_rolls_count(table):
    await table.do(table.ana, "story", dice=1)
    await table.do(table.gm, "session end")
    await table.do(table.gm, "session start")
    await table.do(table.bo, "story", dice=1)
    await table.do(table.ana, "fate spend")
    await table.asked(table.run(table.bo, "fate spend"), "Story roll")


async def test_a_die_does_not_slip_onto_an_older_roll_that_is_still_open(table):
    older = await table.do(table.gm, "roll", dice="1d20 spot", npc="Guard", faces=[9])
    await table.do(table.gm, "roll", dice="1d20", npc="Orc")
    await table.do(table.gm, "gm close")
    await table.asked(table.run(table.gm, "fate spend"), "Orc's last roll")
    question = await table.asked(table.run(table.ana, "fate fumble"), "Orc's last roll")
    await table.reply(table.ana, question, "#1", faces=[4])
    assert came_to(older) == "5"


async def test_a_roll_in_a_thread_is_offered_to_a_fumble_that_names_nobody(table):
    card = await table.do(table.gm, "roll", dice="1d20", at=await table.thread("cave"), faces=[9])
    question = await table.asked(table.run(table.ana, "fate fumble"), "another channel")
    await table.reply(table.ana, question, "#1", faces=[4])
    assert came_to(card) == "5"


async def test_an_answer_never_reaches_a_roll_that_has_closed_since(table):
    cave = await table.thread("cave")
    await table.do(table.ana, "roll", dice="1d20", at=cave)
    question = await table.asked(table.run(table.ana, "fate spend"))
    await table.do(table.gm, "gm close", at=cave)
    assert "the GM closed it" in text(await table.reply(table.ana, question, "#1"))
    assert (await table.pools())["Ana"] == 3


@pytest.mark.parametrize("closed", [False, True])
async def test_a_secret_roll_changes_nothing_that_a_player_is_asked(table, closed):
    async def roll_in_secret():
        await table.do(table.gm, "roll", dice="1d20", secret=True)
        if closed:
            await table.do(table.gm, "gm close")

    await roll_in_secret()
    await table.do(table.ana, "fate fumble")
    await table.do(table.gm, "roll", dice="1d20")
    await table.do(table.gm, "gm close")
    before = text(await table.asked(table.run(table.bo, "fate fumble")))
    await roll_in_secret()
    assert text(await table.asked(table.run(table.bo, "fate fumble"))) == before


async def test_an_npc_that_is_hidden_since_is_not_named(table):
    await table.do(table.gm, "npc add", name="Vex", level=3, alignment="CE")
    await table.do(table.gm, "roll", dice="1d20", npc="Vex")
    await table.do(table.gm, "gm close")
    await table.do(table.gm, "npc edit", npc="Vex", hidden=True)
    assert "Vex" not in text(await table.asked(table.run(table.ana, "fate fumble")))


async def test_a_table_of_real_dice_is_asked_nothing(table):
    await table.do(table.gm, "battle start")
    for _ in range(2):
        await table.do(table.ana, "fate spend")
        await table.press(table.bo, table.board, "Spend fate die")
        await table.do(table.cy, "fate fumble")
        await table.do(table.gm, "fate counter")
        await table.do(table.gm, "fate spend")
        await table.do(table.gm, "battle round")
        await table.env.advance_time(20 * MINUTE)
    await table.do(table.gm, "battle end")
    assert "End the session" not in labels(await table.run(table.gm, "session end"))


@each_route
async def test_an_old_total_is_asked_about_once(table, route):
    card = await table.do(table.ana, "fate spend", total=12, faces=[1])
    await table.env.advance_time(30 * MINUTE)
    question = await asks_before_spending(table, route, "30 minutes")
    await table.reply(table.ana, question, REAL, faces=[5])
    await table.do(table.ana, "fate spend", faces=[7])
    assert came_to(card) == "13"


async def test_an_old_total_is_asked_about_for_a_fumble_and_for_help(table):
    card = await table.do(table.ana, "fate spend", total=12, dice=3, faces=[1, 1, 1])
    await table.env.advance_time(30 * MINUTE)
    await table.asked(table.run(table.gm, "gm fumble"), "30 minutes")
    question = await table.asked(table.run(table.bo, "fate help", to="Ana"), "30 minutes")
    await table.reply(table.bo, question, "#1", faces=[2])
    assert came_to(card) == "17"


async def test_neither_a_total_by_post_nor_the_bots_own_roll_grows_old(table):
    await table.do(table.bo, "roll", dice="1d20", faces=[10])
    await table.do(table.ana, "fate spend", total=12, faces=[1])
    await table.env.advance_time(DAY)
    await table.do(table.bo, "fate spend", faces=[1])
    await table.do(table.gm, "table settings", pace="post")
    await table.do(table.ana, "fate spend", faces=[1])
    assert await rolled(table, "total") == [11, 14]


async def test_one_who_was_hit_is_asked_before_fumbling_a_later_miss(table):
    await fight(table)
    await table.do(table.gm, "roll", dice="glaive", npc="Grukk", on="Ana", faces=[7, 5])
    await table.do(table.gm, "roll", dice="scimitar", npc="Goblin 1", on="Bo", faces=[2])
    question = await table.asked(table.run(table.ana, "fate fumble"), "hit you")
    await table.reply(table.ana, question, "#1", faces=[9])
    assert await hit_points(table, "Ana") == 30


async def test_damage_at_zero_takes_no_fumble_and_asks_before_a_hopeless_boost(table):
    card = await table.do(table.gm, "roll", dice="1d6 damage", faces=[3])
    await table.do(table.ana, "fate fumble", faces=[15])
    await table.refused(table.run(table.bo, "fate fumble"), "at 0 already")
    await table.refused(table.bo.click(card.response, label="Fumble"), "at 0 already")
    await table.asked(table.run(table.gm, "fate spend"), "leave it at 0")
    await table.do(table.gm, "fate spend", dice=2, faces=[10, 10])
    await table.do(table.bo, "fate fumble", faces=[1])
    assert came_to(card) == "7 damage"


async def test_a_counter_that_would_leave_damage_at_zero_asks(table):
    card = await table.do(table.gm, "roll", dice="1d6 damage", faces=[5])
    first = await table.do(table.bo, "fate fumble", faces=[2])
    await table.do(table.ana, "fate fumble", faces=[15])
    await table.asked(table.gm.click(first.response, label="Counter"), "keeps that roll at 0")
    await table.do(table.gm, "fate counter")
    assert came_to(card) == "3 damage"


async def test_adding_to_healing_that_has_filled_its_patient_asks(table):
    await muster(table)
    await table.do(table.bo, "hp", change="-6")
    await table.do(table.ana, "roll", dice="1d8 healing", on="Bo", faces=[4])
    await table.do(table.ana, "fate spend", faces=[5])
    question = await table.asked(table.run(table.ana, "fate spend"), "Bo is unhurt")
    await table.reply(table.ana, question, "Spend anyway")
    assert (await table.pools())["Ana"] == 1


@pytest.mark.parametrize("stacks", [False, True])
async def test_an_ac_bonus_that_cannot_rise_takes_no_die(table, stacks):
    await table.do(table.gm, "table settings", ac_stacks=stacks)
    await table.do(table.gm, "battle start")
    await table.do(table.cy, "fate ac", faces=[8])
    await table.do(table.gm, "battle round")
    if stacks:
        assert "+10" in text(await table.do(table.cy, "fate ac"))
    else:
        await table.refused(table.run(table.cy, "fate ac"), "+8 already", "d8")


async def test_help_on_ones_own_roll_advises_only_what_can_be_done(table):
    card = await table.do(table.ana, "roll", dice="1d20")
    await table.refused(table.run(table.ana, "fate help", to="Ana"), "/fate spend")
    await table.do(table.ana, "fate spend", dice=3)
    said = await table.refused(table.ana.click(card.response, label="Help"), "no fate dice", "ally")
    assert "Add fate die" not in said
