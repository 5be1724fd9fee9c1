"""A new round leaves open a hit that a player could still fumble (F6)."""

import pytest

from tests.support.cards import labels, text, title
from tests.support.exported import hit_points, rolled
from tests.support.fights import fight


async def begin(table, **settings):
    """The order is Bo, Ana, Cy and Grukk, whose turn it is."""
    battle = await fight(table, "Grukk")
    if settings:
        await table.do(table.gm, "table settings", **settings)
    await table.do(table.gm, "battle initiative", faces=[15, 18, 12, 3])
    for _ in range(4):
        await table.do(table.gm, "battle next")
    return battle


async def strike(table, *faces, **options):
    options = {"dice": "glaive", "npc": "Grukk", "on": "Ana"} | options
    return await table.do(table.gm, "roll", faces=faces or [7, 5], **options)


async def is_open(table):
    return [each["open"] for each in (await table.export())["rolls"] if each["on"]]


@pytest.mark.parametrize("window", ["own", "turn"])
@pytest.mark.parametrize("ending", ["battle next", "battle round"])
async def test_the_target_of_the_last_foe_can_still_fumble_it(table, window, ending):
    battle = await begin(table, roll_window=window)
    card = await strike(table)
    await table.do(table.gm, ending)
    await table.do(table.bo, "battle next")
    await table.restart()
    assert "Round 2 · Ana's turn" in title(battle) and "Fumble" in labels(card)
    assert "Grukk's attack" in text(await table.do(table.ana, "pending"))
    await table.do(table.ana, "fate fumble", faces=[9])
    assert await hit_points(table, "Ana") == 30


@pytest.mark.parametrize("window", ["own", "turn"])
@pytest.mark.parametrize(
    ("command", "options"),
    [("roll", {"dice": "1d20"}), ("story", {"dice": 1}), ("battle next", {})],
)
async def test_it_closes_when_its_target_rolls_or_their_turn_ends(table, window, command, options):
    await begin(table, roll_window=window)
    await strike(table)
    await table.do(table.gm, "battle next")
    await table.do(table.bo, "roll", dice="1d20")
    await table.do(table.ana, "roll", dice="1d20", secret=True)
    await table.do(table.bo, "battle next")
    assert await is_open(table) == [True, True]
    await table.do(table.ana, command, **options)
    assert await is_open(table) == [False, False]
    await table.asked(table.run(table.ana, "fate fumble"), "Grukk's last roll is closed")
    await table.do(table.gm, "gm undo")
    assert await is_open(table) == [True, True]


async def test_it_lasts_one_round_at_most(table):
    await fight(table, "Grukk")
    await strike(table)
    await table.do(table.gm, "battle round")
    assert await is_open(table) == [True, True]
    await table.do(table.gm, "battle round")
    assert await is_open(table) == [False, False]


async def test_later_misses_close_and_raise_no_question(table):
    await fight(table)
    await strike(table)
    await strike(table, 2, dice="scimitar", npc="Goblin 1")
    await table.do(table.gm, "battle round")
    assert await rolled(table, "open") == [True, True, False]
    await table.do(table.ana, "fate fumble", faces=[9])
    assert await hit_points(table, "Ana") == 30


async def test_a_hit_that_no_player_has_a_die_for_closes(table):
    await fight(table, "Grukk")
    await strike(table)
    for name in ("Ana", "Bo", "Cy"):
        await table.do(table.gm, "gm adjust", to=name, pool="fate", change=-3)
    await table.do(table.gm, "battle round")
    assert await is_open(table) == [False, False]


async def test_a_fumble_on_it_keeps_it_open_until_it_is_answered(table):
    await begin(table)
    await strike(table)
    await table.do(table.gm, "battle next")
    await table.do(table.bo, "battle next")
    await table.do(table.ana, "fate fumble", faces=[9])
    await table.do(table.ana, "roll", dice="1d20")
    await table.do(table.ana, "battle next")
    await table.do(table.gm, "fate counter")
    assert await hit_points(table, "Ana") == 21


async def test_its_target_is_asked_before_their_fumble_goes_on_some_later_roll(table):
    await begin(table)
    await strike(table)
    await table.do(table.gm, "battle next")
    await table.do(table.gm, "roll", dice="1d20 spot", npc="Guard")
    question = await table.asked(table.run(table.ana, "fate fumble"), "hit you")
    assert "damage" not in labels(question)[0]
    await table.reply(table.ana, question, labels(question)[0], faces=[9])
    assert await hit_points(table, "Ana") == 30
    await table.do(table.bo, "fate fumble")
