"""Story Dice."""

from collections import Counter
from itertools import product

import pytest

from tests.support.cards import labels, picks, text

GOAT = "Agile as a mountain goat"
OUTCOMES = ("success", "mostly_success", "mostly_failure", "failure")
# Of the 4ⁿ ways that n dice can fall, how many give a highest die of 4, 3, 2 and 1.
ODDS = {1: (1, 1, 1, 1), 2: (7, 5, 3, 1), 3: (37, 19, 7, 1), 4: (175, 65, 15, 1)}


async def story_dice(table):
    return (await table.pools("story_dice"))["Ana"]


async def test_s2_s4_the_first_three_worked_examples(table):
    for faces, headline, narration, left in [
        ([1, 4, 2], "complete success", "Ana narrates.", "3 Story Dice"),
        ([3, 1], "mostly a success", "Ana narrates, and adds one negative", "1 Story Die"),
        ([2], "mostly a failure", "Ana narrates, and adds one positive", "0 Story Dice"),
    ]:
        card = text(await table.do(table.ana, "story", dice=len(faces), faces=faces))
        assert card.startswith(f"Ana's Story roll: {headline}\n")
        assert narration in card and f"That left Ana with {left}" in card
    await table.refused(table.run(table.ana, "story", dice=1), "no Story Dice")


async def test_s3_s4_the_fourth_worked_example_costs_two(table):
    card = await table.do(table.ana, "story", dice=2, statement=GOAT.upper(), faces=[1, 1, 1])
    assert "Story roll: failure" in text(card) and "The GM narrates" in text(card)
    assert f"“{GOAT}”" in text(card)
    assert await story_dice(table) == 4


@pytest.mark.parametrize("dice", ODDS)
async def test_s4_every_possible_roll_adds_up_to_the_odds_table(table, dice):
    paid = min(dice, 3)
    falls = list(product((1, 2, 3, 4), repeat=dice))
    await table.do(table.gm, "gm adjust", to="Ana", pool="story", change=paid * len(falls))
    statement = {"statement": GOAT} if dice == 4 else {}
    for faces in falls:
        await table.do(table.ana, "story", dice=paid, faces=faces, **statement)
    rolls = (await table.export())["rolls"]
    assert [roll["total"] for roll in rolls] == [max(faces) for faces in falls]
    counts = Counter(roll["outcome"] for roll in rolls)
    assert tuple(counts[outcome] for outcome in OUTCOMES) == ODDS[dice]
    assert set(table.dice.rolled) == {4}
    assert await story_dice(table) == 6


@pytest.mark.parametrize("dealt", [6, 4])
@pytest.mark.parametrize("refresh", ["session", "adventure"])
async def test_s1_story_dice_refresh_by_session_or_by_adventure(world, refresh, dealt):
    await world.do(world.gm, "table new")
    await world.do(world.gm, "table settings", story_refresh=refresh, story_dice=dealt)
    await world.seat_party()
    await world.do(world.ana, "story", dice=2)
    await world.do(world.gm, "session end")
    assert await story_dice(world) == 0
    await world.do(world.gm, "session start")
    assert await story_dice(world) == (dealt if refresh == "session" else dealt - 2)

    await world.do(world.ana, "story", dice=1)
    await world.do(world.gm, "session end")
    await world.do(world.gm, "session start", new_adventure=True)
    assert await world.pools("story_dice") == dict.fromkeys(("Ana", "Bo", "Cy"), dealt)


@pytest.mark.parametrize(("new_adventure", "held"), [(False, 3), (True, 6)])
async def test_s1_a_player_who_missed_the_start_has_the_adventures_dice(table, new_adventure, held):
    await table.do(table.gm, "table settings", story_refresh="adventure")
    await table.do(table.ana, "story", dice=3)
    await table.do(table.gm, "session end")
    await table.do(table.gm, "session start", party="none", new_adventure=new_adventure)
    await table.do(table.ana, "session join")
    assert await story_dice(table) == held


async def test_s1_the_gm_has_none(table):
    await table.refused(table.run(table.gm, "story", dice=1), "The GM has no Story Dice")


async def test_s3_a_statement_must_be_ones_own_and_needs_a_paid_die(table):
    await table.refused(table.run(table.bo, "story", dice=1, statement=GOAT), "not one of")
    await table.refused(table.run(table.ana, "story", dice=1, statement="Nimble"), GOAT)
    both = f"{GOAT}; Never forgets a face"
    await table.refused(table.run(table.ana, "story", dice=1, statement=both), "not one of")
    card = await table.do(table.ana, "story", dice=3, statement=GOAT, faces=[1, 1, 1, 4])
    assert "complete success" in text(card)
    await table.do(table.ana, "story", dice=3)
    await table.refused(table.run(table.ana, "story", dice=1, statement=GOAT), "no Story Dice")


async def test_s3_with_the_bonus_off_there_is_no_free_die(table):
    menu = await table.press(table.ana, table.board, "With a statement")
    await table.do(table.gm, "table settings", statement_bonus=False)
    await table.refused(table.run(table.ana, "story", dice=1, statement=GOAT), "bonus is off")
    await table.refused(table.ana.select(menu.response, [picks(menu)[GOAT]]), "bonus is off")
    assert "With a statement" not in labels(table.board)
    assert await table.ana.autocomplete(table.channel, "story", "statement", "") == []


async def test_s5_fate_dice_never_touch_a_story_roll(table):
    card = await table.do(table.ana, "story", dice=1, faces=[2])
    assert labels(card) == ["Narrate"]
    await table.refused(table.run(table.ana, "fate spend", roll="1"), "never touch a Story roll")
    await table.refused(table.run(table.gm, "gm fumble", roll="1"), "never touch a Story roll")
    await table.refused(
        table.run(table.bo, "fate help", to="Ana", roll="1"), "never touch a Story roll"
    )
    await table.do(table.ana, "fate spend", dice=3, total=9)
    await table.refused(table.run(table.ana, "fate spend"), "no fate dice")
    assert (await table.export())["rolls"][0]["total"] == 2
    assert await story_dice(table) == 5
