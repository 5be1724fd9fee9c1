"""Fumbles in both directions, and their answers."""

from tests.support.cards import came_to, labels, text


async def test_f10_each_character_lowers_the_gms_roll_once(table):
    card = await table.do(table.gm, "roll", dice="1d20+3", target=12, faces=[12])
    await table.press(table.ana, card, "Fumble", faces=[4])
    assert came_to(card) == "11: failure"
    assert "−4 (d20) fumble from Ana" in text(card) and "That left Ana with 2 fate dice" in text(
        card
    )
    await table.refused(table.ana.click(card.response, label="Fumble"), "already")
    await table.do(table.bo, "gm fumble", faces=[10])
    await table.do(table.cy, "gm fumble", on=f"<@{table.gm.id}>", faces=[8])
    assert came_to(card) == "−7: failure"
    assert await table.pools() == {"Ana": 2, "Bo": 2, "Cy": 2, "GM": 6}


async def test_f10_damage_stops_at_zero(table):
    card = await table.do(table.gm, "roll", dice="1d6 damage", faces=[3])
    await table.press(table.ana, card, "Fumble", faces=[20])
    assert (await table.last_roll())["total"] == 0


async def test_f10_g3_nobody_fumbles_their_own_side(table):
    players = await table.do(table.ana, "roll", dice="1d20")
    gms = await table.do(table.gm, "roll", dice="1d20", npc="Orc")
    await table.refused(table.bo.click(players.response, label="Fumble"), "only the GM's")
    await table.refused(table.run(table.bo, "gm fumble", on="Ana"), "only the GM's rolls")
    await table.refused(table.gm.click(gms.response, label="Fumble"), "own side")
    await table.refused(table.member("Dana").click(gms.response, label="Fumble"), "no character")
    await table.do(table.bo, "fate heal", dice=3)
    await table.refused(table.bo.click(gms.response, label="Fumble"), "no fate dice")


async def test_f10_a_player_picks_which_npc(table):
    first = await table.do(table.gm, "roll", dice="1d20", npc="Goblin 1", faces=[15])
    await table.do(table.gm, "roll", dice="1d20", npc="Ogre")
    await table.refused(table.run(table.ana, "gm fumble", on="Goblin1"), "Closest: Goblin 1")
    await table.refused(table.run(table.ana, "gm fumble", on="Ogre", roll="1"), "not Ogre's")
    await table.do(table.ana, "gm fumble", on="goblin 1", faces=[5])
    assert came_to(first) == "10"


async def test_f10_a_players_second_character_has_a_fumble_too(table):
    await table.do(table.gm, "character create", name="Ada", player=table.ana)
    card = await table.do(table.gm, "roll", dice="1d20")
    for _ in range(2):
        await table.press(table.ana, card, "Fumble")
    await table.refused(table.ana.click(card.response, label="Fumble"), "already")
    pools = await table.pools()
    assert (pools["Ana"], pools["Ada"]) == (2, 2)


async def test_f10_f11_real_dice_are_fumbled_with_or_without_a_total(table):
    known = await table.do(table.ana, "gm fumble", total=18, faces=[5])
    assert "\nThe GM rolls 13\n" in text(known)
    await table.do(table.gm, "fate counter")
    assert came_to(known) == "18"
    unknown = await table.do(table.gm, "gm fumble", on="Bo", faces=[6])
    assert "Bo's roll gets −6" in text(unknown)
    await table.press(table.bo, unknown, "Counter")
    assert await table.pools() == {"Ana": 2, "Bo": 2, "Cy": 3, "GM": 4}


async def test_f11_a_roll_of_nobodys_belongs_to_whoever_counters(table):
    card = await table.do(table.gm, "gm fumble", total=14, faces=[6])
    await table.press(table.cy, card, "Counter")
    assert text(card).startswith("Cy rolls 14\n")
    await table.refused(table.bo.click(card.response, label="Add fate die"), "Cy's roll")


async def test_g3_f11_the_gm_fumbles_and_the_player_counters(table):
    card = await table.do(table.ana, "roll", dice="1d20", target=12, faces=[14])
    notice = await table.do(table.gm, "gm fumble", faces=[9])
    assert came_to(card) == "5: failure" and {"Counter", "Pass"} <= set(labels(card))
    stale = table.frozen(notice)
    for label in ("Counter", "Pass"):
        await table.refused(table.bo.click(card.response, label=label), "Ana's roll")

    await table.press(table.ana, card, "Counter")
    assert came_to(card) == "14: success" and "Counter" not in labels(card)
    assert table.dice.rolled == [20, 10]
    assert await table.pools() == {"Ana": 2, "Bo": 3, "Cy": 3, "GM": 5}
    await table.refused(table.ana.click(stale, label="Counter"), "answered")
    await table.refused(table.run(table.gm, "fate counter", roll="1"), "cannot be countered")
    await table.refused(table.run(table.gm, "gm fumble", npc="Orc"), "already")


async def test_f11_passing_is_free_and_final_and_a_boost_is_still_allowed(table):
    card = await table.do(table.ana, "roll", dice="1d20", faces=[14])
    await table.press(table.gm, card, "Fumble", faces=[9])
    await table.press(table.ana, card, "Pass")
    await table.refused(table.run(table.ana, "fate counter"), "No fumble")
    await table.press(table.ana, card, "Add fate die", faces=[12])
    assert came_to(card) == "17" and "That left Ana with 2 fate dice" in text(card)


async def test_f11_with_no_die_left_a_fumble_stands_with_no_question(table):
    card = await table.do(table.ana, "fate spend", dice=3, total=4)
    fumbled = await table.press(table.gm, card, "Fumble", faces=[5])
    assert came_to(card) == "5" and not fumbled.followups
    assert "Counter" not in text(card) + str(labels(card))
    assert "Nothing is waiting" in text(await table.do(table.ana, "pending"))
    assert "ally" not in await table.refused(table.run(table.ana, "fate counter"), "stands")
    await table.do(table.ana, "roll", dice="1d20")
    assert "Closed" in text(card)


async def test_f11_the_question_goes_with_the_last_die_and_returns_with_a_new_one(table):
    card = await table.do(table.ana, "roll", dice="1d20")
    (ping,) = (await table.press(table.gm, card, "Fumble")).followups
    await table.do(table.ana, "fate heal", dice=3)
    assert all("Counter" not in text(each) + str(labels(each)) for each in (card, ping))
    await table.do(table.gm, "fate award", to="Ana")
    assert all("Counter" in labels(each) for each in (card, ping))


async def test_g3_f11_a_counter_cancels_only_its_own_fumble(table):
    card = await table.do(table.gm, "roll", dice="1d20", faces=[18])
    anas = await table.do(table.ana, "gm fumble", faces=[7])
    await table.do(table.bo, "gm fumble", faces=[3])
    await table.refused(table.cy.click(card.response, label="Pass"), "only a GM")
    await table.press(table.gm, anas, "Counter")
    assert came_to(card) == "15"
    await table.press(table.gm, card, "Counter")
    assert came_to(card) == "18"
    assert await table.pools() == {"Ana": 2, "Bo": 2, "Cy": 3, "GM": 4}


async def test_a_players_typed_total_closes_no_roll_of_the_gms(table):
    real = await table.do(table.gm, "roll", dice="1d20")
    typed = await table.do(table.ana, "gm fumble", total=14)
    assert "Rolled 14 at first, entered by Alex" in text(typed)
    assert "Closed" not in text(real) and "Fumble" in labels(real)


async def test_a_player_fumbles_a_visible_combatant_that_has_not_rolled_here(table):
    await table.do(table.gm, "npc add", name="Spy", level=1, alignment="N", hidden=True)
    await table.do(table.gm, "battle start", combatants="Goblin, Spy")
    offered = await table.ana.autocomplete(table.channel, "gm fumble", "on", "")
    assert [each["value"] for each in offered] == ["Goblin"]
    await table.refused(table.run(table.ana, "gm fumble", on="Spy", total=14), "Spy")
    card = await table.do(table.ana, "gm fumble", on="Goblin", total=14, faces=[3])
    assert "\nGoblin rolls 11\n" in text(card)
