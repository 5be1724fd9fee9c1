"""Battles, rounds and Armor Class."""

import pytest

from bot.model import limits
from tests.support.cards import picks, text


def fighters(card):
    lines = card.response.embeds[0].description.splitlines()
    return [line.split("**")[1] for line in lines if "**" in line]


async def test_f13_a_battle_has_rounds_and_by_default_everyone_seated(table):
    await table.refused(table.run(table.ana, "battle start"), "Only a GM")
    await table.refused(table.run(table.gm, "battle round"), "No battle")
    card = await table.do(table.gm, "battle start")
    assert fighters(card) == ["Ana", "Bo", "Cy"] and "Round 1" in text(card)
    await table.refused(table.run(table.gm, "battle start"), "running here")
    for label in ("Next round", "End battle"):
        await table.refused(table.ana.click(card.response, label=label), "Only a GM")

    second = table.frozen(await table.press(table.gm, card, "Next round"))
    await table.do(table.gm, "battle round")
    assert "Round 3" in text(card)
    await table.refused(table.gm.click(second, label="Next round"), "round 3 already")
    await table.press(table.gm, card, "End battle")
    assert "Battle over" in text(card)
    await table.refused(table.ana.click(second, label="Raise AC"), "has ended")


@pytest.mark.parametrize("options", [{}, {"combatants": "everyone"}])
async def test_f13_a_split_party_has_two_battles(table, options):
    cellar = await table.thread("cellar")
    first = await table.do(table.gm, "battle start", combatants="ana; Rat 1", at=cellar)
    await table.refused(table.run(table.gm, "battle start", combatants="Ana, Bo"), "in a battle")
    second = await table.do(table.gm, "battle start", **options)
    assert (fighters(first), fighters(second)) == (["Ana", "Rat 1"], ["Bo", "Cy"])
    attic = await table.thread("attic")
    await table.refused(table.run(table.gm, "battle start", at=attic), "Everyone seated")
    await table.refused(table.bo.click(first.response, label="Raise AC"), "not in this battle")

    await table.do(table.ana, "roll", dice="1d20", at=cellar)
    await table.do(table.gm, "battle round")
    assert "Round 1" in text(first) and "Round 2" in text(second)
    assert (await table.last_roll())["open"]


@pytest.mark.parametrize(
    ("combatants", "joins"), [("Orc", True), ("everyone, Orc", True), ("Ana, Bo, Orc", False)]
)
async def test_f13_a_late_arrival_joins_a_battle_of_the_whole_party(table, combatants, joins):
    card = await table.do(table.gm, "battle start", combatants=combatants)
    await table.do(table.member("Dana"), "character create", name="Dee")
    assert ("Dee" in fighters(card)) == joins


async def test_f13_combatants_come_and_go(table):
    card = await table.do(
        table.gm, "battle start", combatants=f"<@{table.ana.id}> <@{table.bo.id}>"
    )
    await table.refused(table.run(table.gm, "battle remove", combatants="Cy"), "not in this")
    await table.refused(table.run(table.gm, "battle add", combatants=" , "), "Name the")
    await table.do(table.gm, "battle add", combatants="everyone, Orc")
    assert fighters(card) == ["Ana", "Bo", "Cy", "Orc"]
    await table.do(table.gm, "battle remove", combatants="Bo")
    await table.do(table.gm, "battle remove", combatants="everyone")
    assert fighters(card) == ["Orc"]


async def test_f13_a_label_that_is_fighting_is_no_slip_for_a_similar_name(table):
    card = await table.do(table.gm, "battle start")
    await table.do(table.gm, "fate ac", npc="Boar")
    await table.do(table.gm, "battle remove", combatants="Boar")
    assert fighters(card) == ["Ana", "Bo", "Cy"]


async def test_f9_ac_is_raised_once_a_round_and_lasts_until_the_battle_ends(table):
    await table.refused(table.run(table.ana, "fate ac"), "raised only in one")
    card = await table.do(table.gm, "battle start", combatants="Ana, Bo")
    await table.refused(table.run(table.cy, "fate ac"), "not in a battle")
    await table.refused(table.run(table.bo, "fate ac", character="Ana"), "not your")
    raised = await table.press(table.bo, card, "Raise AC", faces=[7])
    assert "AC +7" in text(raised) and "That left Bo with 2 fate dice" in text(raised)
    await table.refused(table.run(table.bo, "fate ac"), "once per round")
    await table.do(table.bo, "session leave")
    await table.do(table.bo, "session join")
    await table.refused(table.run(table.bo, "fate ac"), "once per round")

    await table.do(table.gm, "battle round")
    assert "Bo AC +7" in text(card)
    assert await table.pools("ac_bonus") == {"Ana": 0, "Bo": 7, "Cy": 0}
    await table.do(table.gm, "battle end")
    await table.do(table.gm, "battle start")
    assert (await table.pools("ac_bonus"))["Bo"] == 0


@pytest.mark.parametrize(("stacks", "bonuses"), [(False, [8, 8, 12]), (True, [8, 11, 23])])
async def test_f9_the_highest_bonus_stands_unless_they_stack(table, stacks, bonuses):
    await table.do(table.gm, "table settings", ac_stacks=stacks)
    await table.do(table.gm, "battle start")
    for face, bonus in zip((8, 3, 12), bonuses, strict=True):
        card = await table.do(table.ana, "fate ac", faces=[face])
        assert (await table.pools("ac_bonus"))["Ana"] == bonus
        assert ("earlier bonus stands" in text(card)) == (face == 3 and not stacks)
        await table.do(table.gm, "battle round")
    await table.refused(table.run(table.ana, "fate ac"), "no fate dice")


async def test_f9_t4_a_swap_gives_no_second_die_in_a_round_and_hands_on_no_bonus(table):
    await table.do(table.ana, "character create", name="Ada")
    card = await table.do(table.gm, "battle start")
    await table.do(table.ana, "fate ac", faces=[9])
    await table.do(table.ana, "session join", character="Ada")
    assert "Ada no AC bonus" in text(card) and "Ana" not in fighters(card)
    await table.refused(table.run(table.ana, "fate ac"), "once per round")


async def test_g3_f9_the_gm_raises_each_npcs_ac_by_command_menu_or_form(table):
    card = await table.do(table.gm, "battle start", combatants="Orc 1, Orc 2")
    await table.refused(table.run(table.gm, "fate ac"), "name the NPC")
    await table.do(table.gm, "fate ac", npc="Orc 1", faces=[4])
    await table.refused(table.run(table.gm, "fate ac", npc="orc 1"), "once per round")

    menu = await table.press(table.gm, card, "Raise AC")
    table.dice.script(5)
    await table.gm.select(menu.response, [picks(menu)["Orc 2"]])
    form = await table.press(table.gm, menu, "Another NPC…")
    table.dice.script(6)
    await table.gm.submit_modal(form, {"npc": "Troll"})
    for line in ("Orc 1 AC +4", "Orc 2 AC +5", "Troll AC +6"):
        assert line in text(card)
    assert (await table.pools())["GM"] == 3


async def test_a_finished_battle_has_no_buttons_and_its_old_ones_say_why(table):
    card = await table.do(table.gm, "battle start")
    stale = table.frozen(card)
    ending = await table.do(table.gm, "battle end")
    assert not card.response.components and not ending.response.components
    await table.refused(table.ana.click(stale, label="Raise AC"), "has ended")


async def test_a_list_of_combatants_holds_only_so_many_names(table):
    most = limits.NAMES_IN_A_LIST
    too_many = table.run(table.gm, "battle start", combatants=f"Imp 1-{most + 1}")
    await table.refused(too_many, f"A list holds {most} names")
    await table.do(table.gm, "battle start", combatants=f"Imp 1-{most}")
    assert len((await table.export())["combatants"]) == most + 3
