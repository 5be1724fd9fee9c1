"""The chances that cards show, against counting every way that the dice can fall."""

import re
from itertools import product

import pytest

from tests.support.cards import text


def brute_force(dice, sides, wanted):
    falls = list(product(range(1, sides + 1), repeat=dice))
    return 100 * sum(map(wanted, falls)) / len(falls)


def closing(gap, dice, sides):
    return brute_force(dice, sides, lambda faces: sum(faces) >= gap)


def assert_shows(words, chances):
    """Each is right to the nearest percent, and only a certainty reads 0% or 100%."""
    shown = [float(number) for number in re.findall(r"([0-9.]+)%", words)]
    assert shown == pytest.approx(chances, abs=0.5001)
    assert [each in (0, 100) for each in shown] == [each in (0, 100) for each in chances]


async def test_the_story_commands_choices_show_the_chance_of_a_3(world):
    choices = world.env.bot.tree.get_command("story").get_parameter("dice").choices
    assert [choice.value for choice in choices] == [1, 2, 3]
    chances = [brute_force(dice, 4, lambda faces: max(faces) >= 3) for dice in (1, 2, 3)]
    assert_shows(" ".join(choice.name for choice in choices), chances)


async def test_odds_draws_every_story_outcome_with_no_table(world):
    card = await world.do(world.ana, "odds")
    chances = [
        brute_force(dice, 4, lambda faces, best=best: max(faces) == best)
        for dice in (1, 2, 3, 4)
        for best in (4, 3, 2, 1)
    ]
    assert_shows(text(card), chances)
    assert card.response.ephemeral
    assert max(map(len, text(card).splitlines())) <= 40
    assert_shows(text(await world.do(world.ana, "odds", dice=2)), chances[4:8])
    await world.refused(world.run(world.ana, "odds", dice=5), "one to 4")


@pytest.mark.parametrize("sides", [6, 8, 10, 20])
async def test_odds_draws_the_chance_of_closing_a_gap(world, sides):
    for gap in (1, 2, 4, sides, sides + 1, 2 * sides, 3 * sides, 3 * sides + 1):
        card = await world.do(world.ana, "odds", gap=gap, die=sides)
        assert_shows(text(card), [closing(gap, dice, sides) for dice in (1, 2, 3)])


async def test_odds_uses_the_callers_own_dice(table):
    await table.do(table.gm, "fate award", to="Cy")
    chances = [closing(15, dice, 8) for dice in (1, 2, 3, 4)]
    assert_shows(text(await table.do(table.cy, "odds", gap=15)), chances)
    assert_shows(text(await table.do(table.ana, "odds", gap=15, character="Cy")), chances)
    await table.refused(table.run(table.cy, "odds", die=8), "gap")


async def test_a_failing_roll_shows_the_chance_of_rescue_by_one_die_and_by_all(table):
    for player, sides in [(table.ana, 20), (table.bo, 10), (table.cy, 8)]:
        for gap in (1, 3, 8, 11, 24, 61):
            card = await table.do(player, "roll", dice="1d20", target=5 + gap, faces=[5])
            one, every = closing(gap, 1, sides), closing(gap, 3, sides)
            assert_shows(text(card), [one] if one == every else [one, every])


async def test_the_chance_follows_the_roll_and_goes_when_there_is_nothing_to_rescue(table):
    card = await table.do(table.bo, "roll", dice="1d20", target=18, faces=[5])
    await table.press(table.bo, card, "Add fate die", faces=[4])
    assert_shows(text(card), [closing(9, 1, 10), closing(9, 2, 10)])
    await table.press(table.bo, card, "Add fate die", faces=[9])
    assert_shows(text(card), [])
    await table.press(table.gm, card, "Fumble", faces=[3])
    assert_shows(text(card), [closing(3, 1, 10)])
    await table.press(table.bo, card, "Add fate die", faces=[1])
    assert_shows(text(card), [])


async def test_f7_any_die_rescues_a_natural_1_whose_total_is_enough(table):
    card = await table.do(table.ana, "roll", dice="1d20+15", target=10, faces=[1])
    assert_shows(text(card), [100])
