"""`ac_lasts`: whether a luck bonus stands for the battle or the round (F9)."""

import pytest

from tests.support.cards import text
from tests.support.exported import combatants, hit_points, rolled
from tests.support.fights import fight


async def bonuses(table):
    return {name: bonus for name, bonus in (await combatants(table, "ac_bonus")).items() if bonus}


@pytest.mark.parametrize(("lasts", "later"), [("battle", {"Ana": 9, "Orc": 4}), ("round", {})])
async def test_a_new_round_clears_every_bonus_or_none(table, lasts, later):
    await table.do(table.gm, "table settings", ac_lasts=lasts)
    battle = await table.do(table.gm, "battle start", combatants="Orc")
    assert f"until the {lasts} ends" in text(battle)
    raised = await table.do(table.ana, "fate ac", faces=[9])
    await table.do(table.gm, "fate ac", npc="Orc", faces=[4])
    assert ("until this round ends" in text(raised)) == (lasts == "round")

    began = await table.do(table.gm, "battle round")
    assert await bonuses(table) == later
    assert ("bonuses are gone" in text(began)) == (not later)
    for card in (battle, table.board):
        assert ("AC +9" in text(card)) == ("AC +4" in text(card)) == bool(later)


@pytest.mark.parametrize(
    ("lasts", "stacks", "bonus"),
    [("battle", False, 9), ("battle", True, 11), ("round", False, 2), ("round", True, 2)],
)
async def test_a_bonus_that_is_gone_neither_stands_nor_stacks(table, lasts, stacks, bonus):
    await table.do(table.gm, "table settings", ac_lasts=lasts, ac_stacks=stacks)
    await table.do(table.gm, "battle start")
    await table.do(table.ana, "fate ac", faces=[9])
    await table.do(table.gm, "battle round")
    await table.do(table.ana, "fate ac", faces=[2])
    assert await bonuses(table) == {"Ana": bonus}


async def test_it_lasts_through_the_turns_and_goes_when_the_order_wraps(table):
    await table.do(table.gm, "table settings", ac_lasts="round")
    battle = await fight(table, "Grukk")
    await table.do(table.gm, "battle initiative")
    await table.do(table.ana, "fate ac", faces=[9])
    for _ in ("Ana", "Bo", "Cy", "Grukk"):
        await table.do(table.gm, "battle next")
        assert "AC 16 +9 luck" in text(battle)
    await table.do(table.gm, "battle next")
    assert "Round 2" in text(battle) and "luck" not in text(battle)


async def test_d6_the_same_attack_misses_in_that_round_and_hits_in_the_next(table):
    await table.do(table.gm, "table settings", ac_lasts="round")
    await fight(table, "Grukk")
    attack = {"dice": "Glaive", "npc": "Grukk", "on": "Ana"}
    await table.do(table.ana, "fate ac", faces=[5])
    await table.do(table.gm, "roll", **attack, faces=[8])
    await table.do(table.gm, "battle round")
    await table.do(table.gm, "roll", **attack, faces=[8, 6])
    assert (await rolled(table, "target", "outcome"))[:2] == [(21, "failure"), (16, "success")]
    assert await hit_points(table, "Ana") == 20


@pytest.mark.parametrize(
    ("was", "now", "later"), [("battle", "round", {}), ("round", "battle", {"Ana": 9})]
)
async def test_a_change_holds_when_the_next_round_begins(table, was, now, later):
    await table.do(table.gm, "table settings", ac_lasts=was)
    battle = await table.do(table.gm, "battle start")
    await table.do(table.ana, "fate ac", faces=[9])
    changed = await table.do(table.gm, "table settings", ac_lasts=now)
    assert "when the next round begins" in text(changed) and f"the {now} ends" in text(battle)
    assert await bonuses(table) == {"Ana": 9}
    await table.do(table.gm, "battle round")
    assert await bonuses(table) == later


async def test_undoing_the_round_brings_the_bonus_back_but_no_second_die(table):
    await table.do(table.gm, "table settings", ac_lasts="round")
    battle = await table.do(table.gm, "battle start")
    await table.do(table.ana, "fate ac", faces=[9])
    await table.do(table.gm, "battle round")
    await table.restart()
    await table.do(table.gm, "gm undo")
    assert await bonuses(table) == {"Ana": 9} and "AC +9" in text(battle)
    await table.refused(table.run(table.ana, "fate ac"), "once per round")


async def test_f13_a_round_of_one_battle_leaves_the_bonuses_of_another(table):
    cellar = await table.thread("the-cellar")
    await table.do(table.gm, "table settings", ac_lasts="round")
    await table.do(table.gm, "battle start", combatants="Ana")
    await table.do(table.gm, "battle start", combatants="Bo", at=cellar)
    await table.do(table.ana, "fate ac", faces=[9])
    await table.do(table.bo, "fate ac", faces=[4], at=cellar)
    await table.do(table.gm, "battle round")
    assert await bonuses(table) == {"Bo": 4}
