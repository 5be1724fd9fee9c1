"""Turns in blocks (B6)."""

import json

import pytest

from tests.support.cards import labels, text, title
from tests.support.damage import Duel
from tests.support.effects import give, held, pass_turns
from tests.support.pending import nudge, waits
from tests.support.servers import another_server
from tests.support.transfers import restore

PARTY_FIRST = {"Ana": 20, "Bo": 15, "Cy": 12, "Ogres": 10}
OGRES_FIRST = {"Ogres": 25, "Ana": 20, "Bo": 15, "Cy": 12}
OGRES_BETWEEN = {"Ana": 20, "Bo": 15, "Ogres": 10, "Cy": 5}


async def begin(table, places, system="5e", **settings):
    duel = await Duel.begin(table, system)
    await table.do(table.gm, "table settings", **{"turns": "blocks"} | settings)
    for who in ("Ana", "Bo", "Cy", "Ogre"):
        await duel.add(who, "Pike", "+5", "1d8+4")
    for who, place in places.items():
        await move(table, who, place)
    duel.first = await pass_turns(table)
    return duel


async def move(table, who, place):
    await table.do(table.gm, "battle move", who=who, initiative=place)


async def end(table, *members):
    for member in members:
        card = await table.do(member, "battle next")
    return card


def whose(duel):
    return title(duel.card).removeprefix("Battle · ")


async def open_rolls(table):
    rolls = (await table.export())["rolls"]
    return [x["owner"]["name"] for x in rolls if not (x["closed"] or x["follows"])]


async def test_players_end_in_any_order_and_by_any_means(table):
    duel = await begin(table, PARTY_FIRST)
    assert title(duel.first) == whose(duel) == "Round 1 · Ana, Bo and Cy to act"
    roll = await table.do(table.cy, "roll", dice="Pike end", on="Ogre 1")
    assert title(roll.followups[0]) == title(duel.first) == "Round 1 · Ana and Bo to act"
    assert all(each in text(duel.card) for each in ("▶ Ana", "▶ Bo", "✓ Cy"))
    await table.press(table.ana, duel.first, "Next turn")
    assert whose(duel) == "Round 1 · Bo's turn"
    await end(table, table.bo)
    assert whose(duel) == "Round 1 · Ogre ×3 to act"
    assert not labels(duel.first) and not labels(roll.followups[0])


async def test_a_double_click_ends_one_turn(table):
    duel = await begin(table, OGRES_FIRST)
    stale = table.frozen(await pass_turns(table))
    await table.press(table.bo, stale, "Next turn")
    await table.refused(table.bo.click(stale, label="Next turn"), "the turn of Ana and Cy")
    await table.refused(table.run(table.bo, "roll", dice="Pike end"), "cannot end")
    await table.press(table.gm, stale, "Next turn")
    await table.refused(table.gm.click(stale, label="Next turn"), "over already")
    assert whose(duel) == "Round 2 · Ogre ×3 to act"


async def test_a_gm_who_acts_for_one_character_ends_only_that_turn(table):
    duel = await begin(table, PARTY_FIRST)
    await table.do(table.gm, "roll", dice="Pike end", character="Bo")
    panel = await table.do(table.gm, "sheet show", who="Cy")
    stale = table.frozen(panel)
    await table.press(table.gm, panel, "End turn")
    assert whose(duel) == "Round 1 · Ana's turn"
    await table.refused(table.gm.click(stale, label="End turn"), "not their turn")


async def test_act_opens_each_players_own_panel(table):
    duel = await begin(table, PARTY_FIRST)
    panel = await table.press(table.bo, duel.first, "Act")
    assert "Bo" in title(panel)
    await table.press(table.bo, panel, "End turn")
    assert whose(duel) == "Round 1 · Ana and Cy to act"
    assert "End turn" not in labels(await table.press(table.bo, duel.first, "Act"))


async def test_a_player_with_two_characters_says_whose_turn_ends(table):
    await table.do(table.ana, "character create", name="Dot")
    for name in ("Ana", "Dot"):
        await table.run(table.gm, "session join", character=name)
    duel = await begin(table, PARTY_FIRST | {"Dot": 11})
    question = await table.asked(table.run(table.ana, "battle next"), "whose turn")
    await table.reply(table.ana, question, "Dot")
    assert whose(duel) == "Round 1 · Ana, Bo and Cy to act"
    await table.do(table.gm, "gm undo")
    await table.reply(table.ana, await table.run(table.ana, "battle next"), "Both")
    assert whose(duel) == "Round 1 · Bo and Cy to act"


async def test_each_is_pinged_once_and_waited_on_until_they_end(table):
    await begin(table, OGRES_FIRST, pace="post")
    assert table.pinged(await pass_turns(table)) == {table.ana.id, table.bo.id, table.cy.id}
    assert not table.pinged(await end(table, table.ana))
    assert await waits(table, table.ana) == []
    assert await waits(table, table.cy) == ["Take Cy's turn"]
    assert await waits(table, table.gm) == ["The turn of Bo and Cy"]
    assert table.pinged(await nudge(table)) == {table.bo.id, table.cy.id}
    await end(table, table.cy)
    await table.refused(nudge(table), "nudged about that already")
    assert table.pinged(await end(table, table.bo)) == {table.gm.id}


async def test_the_last_of_a_round_act_with_the_first_of_the_next(table):
    duel = await begin(table, OGRES_BETWEEN)
    assert whose(duel) == "Round 1 · Ana and Bo to act"
    await pass_turns(table)
    for round in (2, 3):
        await pass_turns(table)
        assert whose(duel) == f"Round {round} · Ana, Bo and Cy to act"
        await end(table, table.bo, table.ana)
        assert whose(duel) == f"Round {round} · Cy's turn"
        await end(table, table.cy)
        assert whose(duel) == f"Round {round} · Ogre ×3 to act"


async def test_with_no_foe_left_a_block_is_one_round(table):
    duel = await begin(table, OGRES_BETWEEN)
    await pass_turns(table, 2)
    await table.do(table.gm, "battle remove", combatants="Ogres")
    seen = [title(await pass_turns(table)) for _ in range(2)]
    assert seen == ["Round 2 · Cy's turn", "Round 3 · Ana, Bo and Cy to act"]
    assert whose(duel) == seen[-1]


@pytest.mark.parametrize("places", [PARTY_FIRST, OGRES_FIRST, OGRES_BETWEEN])
@pytest.mark.parametrize("window", ["own", "turn"])
async def test_a_roll_with_end_stays_open_through_the_foes_turn(table, places, window):
    duel = await begin(table, places, roll_window=window)
    await pass_turns(table, 1 if places is OGRES_FIRST else 2)
    for member in (table.cy, table.ana):
        await table.do(member, "roll", dice="Pike end", on="Ogre 1")
    await end(table, table.bo)
    assert "Ogre" in whose(duel)
    assert await open_rolls(table) == ["Cy", "Ana"]
    await pass_turns(table)
    assert await open_rolls(table) == []


async def test_a_hit_that_was_held_open_closes_when_its_own_target_ends(table):
    duel = await begin(table, PARTY_FIRST)
    await pass_turns(table)
    await duel.ogre("Pike", 15, on="Ana")
    await duel.ogre("Pike", 15, on="Bo", npc="Ogre 2")
    await pass_turns(table)
    await end(table, table.bo)
    assert await open_rolls(table) == ["Ogre 1"]


@pytest.mark.parametrize("places", [PARTY_FIRST, OGRES_BETWEEN])
@pytest.mark.parametrize("maker", ["Ana", "Cy"])
async def test_effects_end_as_the_block_begins_or_as_their_maker_ends(table, places, maker):
    await begin(table, places)
    await pass_turns(table, 2)
    member = getattr(table, maker.lower())
    await give(table, "Dodge", maker, rounds=1, by=member)
    await give(table, "Taunt", maker, rounds="1 end", by=member)
    await end(table, member, table.bo)
    await pass_turns(table)
    assert await held(table) == {("Dodge", maker), ("Taunt", maker)}
    assert "Dodge" in text(await pass_turns(table))
    await end(table, table.bo)
    assert await held(table) == {("Taunt", maker)}
    assert "Taunt" in text(await end(table, member))
    assert await held(table) == set()


@pytest.mark.parametrize("who", ["Ana", "Bo", "Cy"])
async def test_a_stun_of_one_round_costs_one_turn(table, who):
    duel = await begin(table, OGRES_BETWEEN)
    await pass_turns(table)
    await give(table, "Stun", who, "skip", 1)
    seen = []
    while "Ogre" not in title(await pass_turns(table)):
        seen.append(whose(duel))
    assert seen and not any(who in each for each in seen)
    assert title(await pass_turns(table)) == "Round 3 · Ana, Bo and Cy to act"


async def test_a_foe_loses_its_turn_to_a_stun_that_ends_as_the_block_around_it_begins(table):
    await begin(table, OGRES_BETWEEN, turns="strict")
    await pass_turns(table, 3)
    await give(table, "Stun", "Ogres", "skip", 1, by=table.cy)
    await table.do(table.gm, "table settings", turns="blocks")
    seen = [title(await pass_turns(table)) for _ in range(2)]
    assert seen == ["Round 2 · Ana, Bo and Cy to act", "Round 3 · Ana and Bo to act"]


async def test_one_who_is_freed_during_the_block_takes_their_turn(table):
    duel = await begin(table, OGRES_FIRST)
    await give(table, "Stun", "Bo", "skip")
    assert title(await pass_turns(table)) == "Round 1 · Ana and Cy to act"
    await table.do(table.gm, "effect end", name="Stun")
    await end(table, table.ana, table.cy)
    assert whose(duel) == "Round 1 · Bo's turn"


async def test_one_who_is_down_keeps_a_turn_for_their_death_save(table):
    duel = await begin(table, OGRES_FIRST)
    await table.do(table.gm, "hp", who="Cy", change="-60")
    await pass_turns(table)
    await table.do(table.cy, "roll", dice="death save end", faces=[12])
    assert whose(duel) == "Round 1 · Ana and Bo to act"


async def test_a_companions_roll_ends_its_owners_turn(table):
    duel = await begin(table, PARTY_FIRST)
    await table.do(table.gm, "monster add", name="Wolf", ac=13, max_hp=11)
    await duel.add("Wolf", "Bite", "+4", "2d4")
    await table.do(table.gm, "battle add", combatants="Wolf", owner="Bo")
    await table.do(table.bo, "roll", dice="Bite end", on="Ogre 1")
    assert whose(duel) == "Round 1 · Ana and Cy to act"


@pytest.mark.parametrize("who", ["Ana", "Bo"])
async def test_a_move_to_behind_a_foe_is_a_delay_and_any_other_changes_nothing(table, who):
    duel = await begin(table, PARTY_FIRST)
    await move(table, who, 11)
    assert who in whose(duel)
    await move(table, who, 3)
    assert who not in whose(duel)
    await end(table, table.cy)
    await move(table, "Cy", 2)
    await pass_turns(table, 2)
    assert whose(duel).startswith("Round 2 · ") and who in whose(duel) and "Cy" not in whose(duel)


async def test_a_newcomer_acts_after_the_block_and_a_leaver_is_not_waited_on(table):
    duel = await begin(table, PARTY_FIRST)
    await table.do(table.gm, "battle add", combatants="Bat")
    await move(table, "Bat", 17)
    await table.do(table.gm, "battle remove", combatants="Ana")
    assert whose(duel) == "Round 1 · Bo and Cy to act"
    await end(table, table.bo)
    await table.do(table.cy, "session leave")
    assert await waits(table, table.gm) == ["Press Next turn, as it is nobody's"]
    assert [title(await pass_turns(table)) for _ in range(2)] == [
        "Round 1 · Bat's turn",
        "Round 1 · Ogre ×3 to act",
    ]


async def test_a_character_who_is_swapped_in_takes_over_the_turn(table):
    duel = await begin(table, PARTY_FIRST)
    await table.do(table.bo, "character create", name="Bex")
    await table.do(table.bo, "session join", character="Bex")
    assert whose(duel) == "Round 1 · Ana, Bex and Cy to act"
    await end(table, table.bo)
    await table.do(table.bo, "session join", character="Bo")
    await end(table, table.ana, table.cy)
    assert whose(duel) == "Round 1 · Ogre ×3 to act"


async def test_a_hidden_npc_parts_no_block(table):
    await table.do(table.gm, "npc add", name="Spy", level=3, alignment="N", hidden=True)
    duel = await begin(table, OGRES_FIRST)
    await table.do(table.gm, "battle add", combatants="Spy")
    await move(table, "Spy", 17)
    card = await pass_turns(table)
    assert title(card) == "Round 1 · Ana, Bo and Cy to act"
    assert card.followups[0].ephemeral and "Spy after Ana" in text(card.followups[0])
    last = await end(table, table.cy, table.ana, table.bo)
    assert "Spy" not in text(last) + text(duel.card) and not last.followups


async def test_undo_gives_one_turn_back_until_the_order_has_gone_on(table):
    duel = await begin(table, PARTY_FIRST)
    await end(table, table.ana)
    anas = str((await table.export())["ledger"][-1]["id"])
    await end(table, table.bo, table.cy)
    await table.refused(table.run(table.gm, "gm undo", entry=anas), "depend on it")
    await table.do(table.gm, "gm undo")
    await table.do(table.gm, "gm undo", entry=anas)
    assert whose(duel) == "Round 1 · Ana and Cy to act"


async def test_a_change_of_setting_waits_for_the_next_turn(table):
    duel = await begin(table, PARTY_FIRST, turns="strict", pace="post")
    await table.do(table.gm, "table settings", turns="blocks")
    assert whose(duel) == "Round 1 · Ana's turn"
    await end(table, table.ana)
    await table.do(table.gm, "table settings", turns="strict")
    assert whose(duel) == "Round 1 · Bo and Cy to act"
    await end(table, table.cy, table.bo, table.gm)
    assert whose(duel) == "Round 2 · Ana's turn"


async def test_a_block_outlasts_a_restart_and_an_import(table):
    await begin(table, OGRES_BETWEEN)
    await pass_turns(table, 2)
    await table.restart()
    await end(table, table.ana)
    export = await table.export()
    there = await another_server(table)
    await restore(there, json.dumps(export).encode())
    assert (await there.export())["battles"][0]["block"] == export["battles"][0]["block"] != []
    assert await waits(there, there.gm) == ["The turn of Bo and Cy"]


async def test_choosing_play_by_post_offers_blocks(table):
    offer = await table.do(table.gm, "table settings", pace="post")
    await table.refused(table.ana.click(offer.response, label="Take turns in blocks"), "GM")
    assert "in blocks" in text(await table.press(table.gm, offer, "Take turns in blocks"))
    await table.refused(table.gm.click(offer.response, label="Take turns in blocks"), "already")
    await table.do(table.gm, "table settings", pace="live")
    assert not labels(await table.do(table.gm, "table settings", pace="post"))
