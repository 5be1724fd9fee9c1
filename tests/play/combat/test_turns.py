"""Initiative and turns (B2)."""

import re

import pytest

from tests.support.cards import labels, text, title
from tests.support.channels import public_messages
from tests.support.exported import combatants, rolled
from tests.support.other_bots import post_as_bot

# Everyone with no initiative rolls in this order: Ana, Bo, Cy, the goblins and Grukk.
FACES = [18, 15, 3, 10, 7]
ORDER = ["Ana", "Bo", "Goblin 1", "Goblin 2", "Goblin 3", "Grukk", "Cy"]


@pytest.fixture
async def rolls(table, battle):
    return (await table.press(table.gm, battle, "Initiative", faces=FACES)).response


@pytest.fixture
async def begun(table, battle, rolls):
    return (await table.press(table.gm, battle, "Next turn")).response


def listed(card):
    return re.findall(r"` (?:▶ )?~*([A-Z][a-z]+(?: \d+\b(?!/))?)", text(card))


def whose(battle):
    return title(battle).removeprefix("Battle · ")


async def pass_turns(table, count):
    return [title(await table.do(table.gm, "battle next")) for _ in range(count)]


async def test_one_press_rolls_for_everyone_and_a_kind_shares_one_roll(table, battle):
    seen = len(public_messages(table))
    card = await table.press(table.gm, battle, "Initiative", faces=FACES)
    assert len(public_messages(table)) == seen + 1
    assert await rolled(table, "kind", "total") == [("initiative", n) for n in (18, 15, 3, 12, 7)]
    assert re.findall(r"^(\w+) · ", text(card), re.M) == ["Ana", "Bo", "Goblin", "Grukk", "Cy"]
    assert listed(battle) == ORDER
    assert "Initiative" not in labels(battle)
    await table.refused(table.run(table.gm, "battle initiative"), "already")


async def test_ties_go_to_the_higher_modifier_and_then_to_players(table, battle):
    for who, modifier in (("Bo", 2), ("Grukk", 5)):
        await table.do(table.gm, "sheet edit", who=who, initiative=modifier)
    await table.do(table.gm, "battle initiative", faces=[12, 10, 1, 10, 7])
    assert listed(battle) == ["Grukk", "Bo", "Goblin 1", "Goblin 2", "Goblin 3", "Ana", "Cy"]


async def test_fate_dice_move_it_until_the_first_turn(table, battle, rolls):
    await table.do(table.cy, "roll", dice="1d20 spot")
    await table.press(table.cy, rolls, "Add fate die", faces=[5])
    assert listed(battle)[-2:] == ["Cy", "Grukk"]
    await table.do(table.gm, "fate fumble", on="Ana", faces=[10])
    await table.do(table.ana, "fate counter")
    assert listed(battle)[0] == "Ana"
    stale = table.frozen(rolls)
    await table.press(table.gm, rolls, "Next turn")
    await table.refused(table.cy.click(stale, label="Add fate die"), "closed")


async def test_the_first_turn_asks_about_a_fumble_that_still_waits(table, battle, rolls):
    await table.do(table.gm, "fate fumble", on="Ana", faces=[10])
    question = await table.asked(table.run(table.gm, "battle next"), "Ana")
    await table.reply(table.gm, question, "Next turn anyway")
    assert whose(battle) == "Round 1 · Bo's turn"


async def test_the_round_advances_after_the_last_turn(table, battle, rolls):
    turns = ["Ana's turn", "Bo's turn", "Goblin ×3 to act", "Grukk's turn", "Cy's turn"]
    expected = [*(f"Round 1 · {each}" for each in turns), "Round 2 · Ana's turn"]
    assert await pass_turns(table, 6) == expected
    assert whose(battle) == expected[-1] and text(battle).count("▶") == 1


async def test_the_gm_or_whoever_has_the_turn_ends_it(table, battle, rolls):
    await table.refused(table.run(table.ana, "battle next"), "a GM presses")
    first = await table.do(table.gm, "battle next")
    await table.refused(table.bo.click(first.response, label="Next turn"), "Ana's turn")
    second = await table.press(table.ana, first, "Next turn")
    await table.restart()
    await table.press(table.bo, second, "Next turn")
    await table.refused(table.run(table.bo, "battle next"), "the turn of Goblin ×3")


async def test_a_double_click_passes_one_turn(table, battle, begun):
    stale = table.frozen(begun)
    await table.press(table.ana, begun, "Next turn")
    await table.refused(table.gm.click(stale, label="Next turn"), "over already", "Bo's turn")
    assert labels(begun) == []


async def test_foes_who_are_down_are_skipped_but_characters_are_not(table, battle, begun):
    await table.do(table.gm, "hp", who="Goblins, Cy", change="-12")
    assert [each.split(" · ")[1] for each in await pass_turns(table, 3)] == [
        "Bo's turn", "Grukk's turn", "Cy's turn",
    ]  # fmt: skip


async def test_the_order_goes_on_when_whoever_has_the_turn_moves_or_leaves(table, battle, begun):
    await table.do(table.gm, "battle move", who="Ana", initiative=10)
    assert await pass_turns(table, 1) == ["Round 1 · Bo's turn"]
    await table.do(table.gm, "battle remove", combatants="Bo")
    assert await pass_turns(table, 2) == ["Round 1 · Goblin ×3 to act", "Round 1 · Ana's turn"]


async def test_one_who_was_moved_wastes_no_die_on_their_roll(table, battle, rolls):
    await table.do(table.gm, "battle move", who="Cy", initiative=30)
    await table.refused(table.cy.click(rolls, label="Add fate die"))
    assert (await combatants(table, "initiative"))["Cy"] == 30
    await table.refused(table.run(table.cy, "battle move", who="Cy", initiative=40), "GM")


async def test_latecomers_go_last_until_they_roll_but_reinforcements_join_their_kind(
    table, battle, begun
):
    await table.do(table.gm, "battle add", combatants="Ogre, 1 Goblin")
    assert listed(battle)[5:] == ["Goblin 4", "Grukk", "Cy", "Ogre"]
    await table.press(table.gm, battle, "Initiative", faces=[16])
    assert listed(battle)[:3] == ["Ana", "Ogre", "Bo"]
    await table.do(table.gm, "roll", dice="scimitar", npc="goblin 7")
    assert (await combatants(table, "initiative"))["Goblin 7"] == 12


async def test_a_players_own_roll_gives_them_their_place_once(table, battle):
    await table.do(table.ana, "roll", dice="1d20+3 initiative", faces=[11])
    await table.do(table.ana, "roll", dice="1d20+3 initiative", faces=[20])
    await table.do(table.gm, "battle initiative", faces=[1, 2, 3, 4])
    assert (await combatants(table, "initiative"))["Ana"] == 14


async def test_next_round_goes_to_the_top_and_undo_comes_back(table, battle, begun):
    await pass_turns(table, 1)
    await table.press(table.gm, battle, "Next round")
    assert whose(battle) == "Round 2 · Ana's turn"
    await table.do(table.gm, "gm undo")
    assert whose(battle) == "Round 1 · Bo's turn"


@pytest.mark.parametrize(("window", "is_open"), [("own", True), ("turn", False)])
async def test_a_new_turn_closes_rolls_only_by_the_house_rule(table, begun, window, is_open):
    await table.do(table.gm, "table settings", roll_window=window)
    await table.do(table.ana, "roll", dice="stealth")
    await pass_turns(table, 1)
    assert (await table.last_roll())["open"] == is_open


async def test_a_hidden_npc_rolls_in_secret_and_only_the_gm_hears_of_its_turn(table, battle):
    await table.do(table.gm, "npc add", name="Lurker", level=3, alignment="CE", hidden=True)
    await table.do(table.gm, "battle add", combatants="Lurker")
    await table.do(table.gm, "battle initiative", faces=[*FACES, 16])
    first = await table.do(table.gm, "battle next")
    assert "Lurker after Ana" in text(first.followups[0])
    passed = await table.do(table.gm, "battle next")
    assert title(passed) == "Round 1 · Bo's turn" and "Lurker now" in text(passed.followups[0])
    assert listed(await table.press(table.gm, battle, "GM's view"))[1] == "Lurker"
    await table.do(table.ana, "history")
    assert not any("Lurker" in text(each) for each in table.channel.history(viewer=table.ana))
    assert b"Lurker" not in await table.download(table.ana)


async def test_there_is_no_turn_before_initiative(table, battle):
    assert "Next turn" not in labels(battle)
    await table.refused(table.run(table.gm, "battle next"), "/battle initiative")
    await table.refused(table.ana.click(battle, label="Initiative"), "GM")


@pytest.mark.parametrize("name", ["Goblin", "goblins", "Goblin 1", "Goblin 3"])
async def test_fate_dice_reach_a_shared_roll_through_any_of_its_names(table, rolls, name):
    await table.do(table.gm, "fate spend", npc=name, faces=[5])
    await table.do(table.ana, "fate fumble", on=name, faces=[1])
    placed = await combatants(table, "initiative")
    assert [placed[f"Goblin {number}"] for number in (1, 2, 3)] == [16, 16, 16]


async def test_in_a_foes_turn_the_gm_need_not_say_who_rolls_from_its_sheet(table, begun):
    await table.asked(table.run(table.gm, "roll", dice="scimitar", on="Ana"), "for Goblin?")
    await pass_turns(table, 2)
    offered = await table.gm.autocomplete(table.channel, "roll", "dice", "sc")
    assert offered[0]["value"] == "Scimitar"
    assert await table.ana.autocomplete(table.channel, "roll", "dice", "sc") == []
    await table.refused(table.run(table.ana, "roll", dice="scimitar", on="Bo"))
    assert title(await table.do(table.gm, "roll", dice="scim", on="Ana")).startswith("Goblin ×3")
    await table.do(table.gm, "roll", dice="1d20+1 weather")
    assert (await table.last_roll())["owner"]["key"] == "gm"
    await pass_turns(table, 1)
    assert title(await table.do(table.gm, "roll", dice="glaive", on="Ana")).startswith("Grukk")


async def test_rolls_made_before_the_battle_stand(table):
    for member, face in ((table.ana, 11), (table.bo, 4), (table.cy, 9)):
        await table.do(member, "roll", dice="1d20 initiative", faces=[face])
    battle = await table.do(table.gm, "battle start")
    assert "Ana 11, Cy 9 and Bo 4" in text(await table.do(table.gm, "battle initiative"))
    assert listed(battle) == ["Ana", "Cy", "Bo"]


async def test_a_called_initiative_rolls_once_for_a_kind(table, battle):
    await table.do(table.gm, "check", what="init", who="Goblin", faces=[9])
    placed = await combatants(table, "initiative")
    assert [placed[f"Goblin {number}"] for number in (1, 2, 3)] == [11, 11, 11]


async def test_one_who_comes_back_by_an_undo_has_their_roll_as_it_now_stands(table, rolls):
    await table.do(table.gm, "battle remove", combatants="Ana")
    entry = (await table.export())["ledger"][-1]["id"]
    await table.do(table.ana, "fate spend", faces=[5])
    await table.do(table.gm, "gm undo", entry=str(entry))
    assert (await combatants(table, "initiative"))["Ana"] == 23


async def test_a_place_goes_with_another_bots_roll_to_its_real_maker(table, battle):
    post = await post_as_bot(table, "'initiative', ` 17 ` ⟵ [12] 1d20 + 5")
    card = await table.ana.context_menu(table.channel, "Use fate dice", post)
    await table.reply(table.gm, await table.gm.click(card.response, label="Whose roll?"), "Bo")
    placed = await combatants(table, "initiative")
    assert (placed["Ana"], placed["Bo"]) == (None, 17)


async def test_a_foes_modifier_is_not_in_a_players_export(table, battle):
    await table.do(table.gm, "battle move", who="Goblin", initiative=9)
    await pass_turns(table, 1)
    export = await table.export(table.ana)
    assert {c["modifier"] for c in (*export["combatants"], export["battles"][0]["turn"])} == {0}


async def test_a_new_battle_takes_no_initiative_from_the_last(table, battle):
    await table.do(table.ana, "roll", dice="1d20 initiative", faces=[11])
    await table.do(table.gm, "battle initiative")
    await table.do(table.gm, "battle end")
    await table.do(table.gm, "battle start", combatants="Ana, Bo")
    await table.do(table.gm, "battle initiative", faces=[5, 6])
    assert await combatants(table, "initiative") == {"Ana": 5, "Bo": 6}
