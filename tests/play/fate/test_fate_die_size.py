"""`fate_die`: one size for everyone, in place of F2 and G2."""

import pytest

from tests.support.cards import text, title
from tests.support.fights import arm

BY_LEVEL = {"Ana": 20, "Bo": 10, "Cy": 8, "Vex": 6, "GM": 10}
SIZES = (4, 6, 8, 10, 12, 20)


@pytest.mark.parametrize(
    ("value", "dice"),
    [("level", BY_LEVEL), *((f"d{sides}", dict.fromkeys(BY_LEVEL, sides)) for sides in SIZES)],
)
async def test_each_character_npc_and_the_gm_rolls_that_size(table, value, dice):
    gm = table.gm
    await table.do(gm, "npc add", name="Vex", level=16, alignment="N")
    await table.do(gm, "table settings", fate_die="d4")
    await table.do(gm, "table settings", fate_die=value)
    for member in (table.ana, table.bo, table.cy):
        await table.do(member, "fate spend", total=10)
    await table.do(gm, "fate spend", total=10, npc="Vex")
    await table.do(gm, "fate spend", total=10, npc="Goblin")
    assert table.dice.rolled == list(dice.values())
    assert await table.pools("fate_die") == dice
    assert f"Cy\n2 fate dice (d{dice['Cy']})" in text(table.board)
    assert ("party level" in text(table.board)) == (value == "level")


async def test_every_kind_of_spend_rolls_it(table):
    gm, ana, bo = table.gm, table.ana, table.bo
    await table.do(gm, "table settings", fate_die="d12", counter="opposed")
    await table.do(ana, "fate heal")
    await table.do(gm, "fate fumble", on="Ana", total=10)
    await table.do(ana, "fate counter")
    await table.do(ana, "fate spend")
    await table.do(bo, "fate help", to="Ana")
    await table.do(gm, "battle start")
    await table.do(bo, "fate ac")
    assert table.dice.rolled == [12] * 6


async def test_a_change_holds_from_the_next_spend_and_an_earlier_die_keeps_its_size(table):
    card = await table.do(table.ana, "roll", dice="1d20", faces=[5])
    await table.press(table.ana, card, "Add fate die", faces=[17])
    assert "from the next spend" in text(await table.do(table.gm, "table settings", fate_die="d4"))
    await table.press(table.ana, card, "Add fate die", faces=[3])
    assert title(card) == "Ana rolls 25" and "17 (d20)" in text(card) and "3 (d4)" in text(card)
    await table.do(table.gm, "gm undo")
    await table.do(table.gm, "gm undo")
    assert title(card) == "Ana rolls 22" and "17 (d20)" in text(card) and "d4" not in text(card)


async def test_the_chances_on_open_cards_follow_a_change(table):
    await arm(table)
    attack = await table.do(table.ana, "roll", dice="Longsword", on="Grukk", faces=[4])
    lone = await table.do(table.bo, "roll", dice="1d20", target=10, faces=[6])
    assert "90% to hit with a fate die" in text(
        attack
    ) and "70% to succeed with one fate die" in text(lone)
    await table.do(table.gm, "table settings", fate_die="d4")
    assert "50% to hit with a fate die" in text(
        attack
    ) and "25% to succeed with one fate die" in text(lone)


async def test_odds_are_for_that_size_whoever_asks_unless_another_is_named(table):
    await table.do(table.gm, "table settings", fate_die="d12")
    for member in (table.ana, table.gm, table.member("Dana")):
        (row,) = text(await table.do(member, "odds", gap=10, dice=1)).splitlines()[1:]
        assert row.startswith("`1d12") and row.endswith("25%")
    assert "1d4" in text(await table.do(table.ana, "odds", gap=3, die=4))


async def test_a_new_level_changes_no_die(table):
    await table.do(table.gm, "table settings", fate_die="d8")
    edited = await table.do(table.ana, "character edit", character="Ana", level=20)
    assert "d6" not in text(edited) and "d20" not in text(edited)
    assert "fate die d8" in text(await table.do(table.ana, "character list"))
    assert set((await table.pools("fate_die")).values()) == {8}
