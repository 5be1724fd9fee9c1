"""Adding one's dice to an ally's roll."""

import pytest

from tests.support.cards import came_to, text
from tests.support.harness import is_refusal

ASPECTS = {
    "LG": {"lawful", "good"},
    "NG": {"neither lawful nor chaotic", "good"},
    "CG": {"chaotic", "good"},
    "LN": {"lawful", "neither good nor evil"},
    "N": {"neither lawful nor chaotic", "neither good nor evil"},
    "CN": {"chaotic", "neither good nor evil"},
    "LE": {"lawful", "evil"},
    "NE": {"neither lawful nor chaotic", "evil"},
    "CE": {"chaotic", "evil"},
}


@pytest.fixture
async def card(table):
    """Ana is out of dice, and has rolled a natural 1 for 11 against 15."""
    await table.do(table.ana, "fate heal", dice=3)
    return await table.do(table.ana, "roll", dice="1d20+10", target=15, faces=[1])


async def test_f8_f7_a_helper_adds_several_dice_of_their_own_size(table, card):
    await table.press(table.bo, card, "Help", faces=[1])
    receipt = await table.do(table.bo, "fate help", to="Ana", dice=2, faces=[1, 2])
    assert table.dice.rolled[-3:] == [10, 10, 10]
    assert came_to(card) == "15: success"
    assert "help from Bo" in text(card) and "That left Bo with no fate dice" in text(receipt)
    await table.refused(table.bo.click(card.response, label="Help"), "no fate dice")


async def test_f8_a_refusal_says_which_condition_failed(table, card):
    await table.refused(table.cy.click(card.response, label="Help"), "cannot help")
    await table.press(table.bo, card, "Help")
    await table.do(table.cy, "character edit", character="Cy", alignment="CE")
    await table.refused(table.cy.click(card.response, label="Help"), "Someone else is helping")
    stale = table.frozen(card)
    await table.do(table.gm, "fate award", to="Ana")
    await table.refused(table.bo.click(stale, label="Help"), "still has 1 fate die")
    await table.refused(table.run(table.ana, "fate help", to="Bo"), "still has 2 fate dice")


async def test_f8_the_roller_the_gm_and_onlookers_cannot_help(table, card):
    await table.refused(table.ana.click(card.response, label="Help"), "own roll")
    await table.refused(table.gm.click(card.response, label="Help"), "no alignment")
    await table.refused(table.member("Dana").click(card.response, label="Help"), "no character")
    await table.do(table.gm, "gm close")
    await table.refused(table.run(table.bo, "fate help", to="Ana", roll="1"), "closed")
    await table.refused(table.run(table.bo, "fate help", to="Ana"), "no open roll")


@pytest.mark.parametrize("neutral", [False, True])
async def test_f8_every_pair_of_alignments(table, neutral):
    await table.do(table.gm, "table settings", neutral_aspect=neutral)
    for code in ASPECTS:
        await table.do(table.member(code), "character create", name=code, alignment=code)
        await table.do(table.gm, "fate award", to=code, dice=9)
    await table.do(table.ana, "fate heal", dice=3)
    for code, aspects in ASPECTS.items():
        await table.do(table.ana, "character edit", character="Ana", alignment=code)
        counted = {aspect for aspect in aspects if neutral or "neither" not in aspect}
        for helper, theirs in ASPECTS.items():
            result = await table.run(table.gm, "fate help", to="Ana", character=helper, total=9)
            assert is_refusal(result) != bool(counted & theirs), (code, helper)


async def test_f8_real_dice_are_helped_by_their_total(table, card):
    helped = await table.do(table.bo, "fate help", to="Ana", total=12, faces=[5])
    assert text(helped).startswith("Ana rolls 17\n")


async def test_f8_a_roll_that_the_gm_fumbled_without_a_name_can_be_helped(table, card):
    fumbled = await table.do(table.gm, "gm fumble", total=12, faces=[5])
    await table.do(table.bo, "fate help", to="Ana", roll="2", faces=[3])
    assert text(fumbled).startswith("Ana rolls 10\n")


async def test_f8_help_names_the_right_roll(table, card):
    await table.do(table.cy, "roll", dice="1d20")
    await table.refused(table.run(table.bo, "fate help", to="Ana", roll="2"), "not Ana's")


async def test_f8_a_player_with_two_characters_helps_with_the_one_who_can(table, card):
    await table.do(table.gm, "character create", name="Ada", alignment="CN", player=table.ana)
    await table.press(table.ana, card, "Help")
    assert "help from Ada" in text(card)


async def test_a_helpers_typed_total_closes_no_roll_of_the_allys(table, card):
    helped = await table.do(table.bo, "fate help", to="Ana", total=12)
    assert "Rolled 12 at first, entered by Blair" in text(helped)
    assert "Closed" not in text(card) and (await table.export())["rolls"][0]["open"]
