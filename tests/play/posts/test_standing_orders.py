"""P2. Ana has three d20s and Longsword +8 (1d8+4). Grukk has AC 15 and 40 hit points."""

import pytest

from tests.support.cards import labels, text, title
from tests.support.channels import notified
from tests.support.checks import call_in_secret
from tests.support.effects import duel_in_turns, pass_turns
from tests.support.erasure import forget
from tests.support.exported import chronicle, hit_points, rolled
from tests.support.fights import fight, muster
from tests.support.pending import waits
from tests.support.posting import click_roll, refuse_post, roll_post, write
from tests.support.transfers import restore

SWING = "[[longsword on Grukk]]"


async def dice_of(table, name="Ana"):
    return (await table.pools())[name]


@pytest.mark.parametrize(
    ("order", "faces", "left", "hp", "said"),
    [
        ("fate if miss", [12, 5], 3, 31, "Fate if miss: not needed"),
        ("fate if miss", [3, 4, 5], 2, 31, "Fate if miss: spent 1 die"),
        ("fate if fail", [3, 3], 2, 40, "Fate if miss: spent 1 die"),
        ("2 fate if miss", [3, 9, 5], 2, 31, "spent 1 die"),
        ("2 fate if miss", [3, 1, 3, 5], 1, 31, "spent 2 dice"),
        ("9 fate if miss", [2, 1, 1, 1], 0, 40, "spent 3 dice"),
        ("Fate die if it misses", [1, 6, 5], 2, 31, "spent 1 die"),
        ("fate", [12, 2, 5], 2, 31, "Fate: spent 1 die"),
        ("fate]] [[2 fate", [2, 1, 1, 3, 5], 0, 31, "Fate: spent 2 dice"),
        ("fate if miss]] [[fate", [3, 9, 5], 2, 31, "Fate if miss: not needed"),
        ("fate on damage", [19, 9, 5, 5, 7], 2, 15, "critical hit, 25 damage"),
        ("fate on damage", [12, 5, 7], 2, 24, "Fate: spent 1 die"),
        ("fate on damage", [3], 3, 40, "no die spent"),
        ("longsword damage]] [[fate", [12, 5, 7], 2, 24, "Fate: spent 1 die"),
    ],
)
async def test_an_order_spends_only_what_it_says(table, order, faces, left, hp, said):
    await muster(table)
    card = await roll_post(table, table.ana, f"She lunges {SWING} [[{order}]]", faces=faces)
    assert len(table.dice.rolled) == len(faces) and said in text(card)
    assert (await dice_of(table), await hit_points(table, "Grukk")) == (left, hp)
    await table.do(table.gm, "gm undo")
    assert (await dice_of(table), await hit_points(table, "Grukk")) == (3, 40)


async def test_no_die_goes_on_what_it_could_not_reach(table):
    card = await roll_post(table, table.cy, "[[1d20 vs 15]] [[fate if fail]]", faces=[6])
    assert "Fate if fail: out of reach" in text(card) and await dice_of(table, "Cy") == 3
    card = await roll_post(table, table.cy, "[[1d20 vs 15]] [[2 fate if fail]]", faces=[2, 4])
    assert "spent 1 die, and no more" in text(card) and await dice_of(table, "Cy") == 2


async def test_no_die_goes_on_damage_that_would_do_nothing(table):
    await muster(table)
    await table.do(table.gm, "sheet edit", who="Grukk", defences="immune fire")
    card = await roll_post(table, table.ana, "[[2d6 fire on Grukk]] [[fate]]", faces=[1, 2])
    assert "change nothing" in text(card) and await dice_of(table) == 3
    # Where defences are hidden, keeping the die would tell of them, whoever rolls the post.
    await table.do(table.gm, "table settings", foe_stats="none")
    post = await write(table, table.ana, "[[2d6 fire on Grukk]] [[fate]]")
    await roll_post(table, table.gm, post, faces=[1, 2, 3])
    assert await dice_of(table) == 2


async def test_the_attacks_of_a_bracket_share_its_dice_in_turn(table):
    await muster(table)
    words = "[[3x longsword on Grukk]] [[2 fate if miss]]"
    card = await roll_post(table, table.ana, words, faces=[3, 4, 1, 5, 2, 2, 2])
    assert [x for x in await rolled(table) if x[0] == "attack"] == [
        ("attack", 15, "success"),
        ("attack", 15, "success"),
        ("attack", 10, "failure"),
    ]
    assert text(card).count("Fate if miss") == 1 and await dice_of(table) == 1


@pytest.mark.parametrize(
    ("words", "first", "faces", "left"),
    [
        ("[[2x longsword on g1]]", 4, [], 3),
        ("[[longsword on g1]] [[longsword on g1]]", 4, [], 3),
        # At exactly 0 it still fights.
        ("[[2x longsword on g1]]", 3, [9, 1], 2),
        ("[[longsword on g1]] [[longsword on g2]]", 4, [9, 1], 2),
    ],
)
async def test_no_die_goes_on_a_foe_whom_the_post_has_felled(table, words, first, faces, left):
    await fight(table)
    faces = [12, first, 2, *faces]
    card = await roll_post(table, table.ana, f"{words} [[fate if miss]]", faces=faces)
    assert len(table.dice.rolled) == len(faces) and await dice_of(table) == left
    assert ("no die spent on a foe who was down" in text(card)) is (left == 3)
    await restore(table, await table.export(), at=table.guild.create_text_channel("elsewhere"))


async def test_an_order_goes_by_a_luck_bonus(table):
    await fight(table)
    await table.do(table.gm, "fate ac", npc="Grukk", faces=[5])
    await roll_post(table, table.ana, f"{SWING} [[2 fate if miss]]", faces=[9, 2, 1, 5])
    assert (await dice_of(table), await hit_points(table, "Grukk")) == (1, 31)


async def test_a_plain_fate_die_is_kept_back_from_an_earlier_order(table):
    words = "[[1d20 vs 19 Climb]] [[3 fate if fail]] [[1d6 Luck]] [[fate]]"
    card = await roll_post(table, table.ana, words, faces=[2, 1, 1, 3, 9])
    assert await rolled(table, "total") == [4, 12] and await dice_of(table) == 0
    assert "Fate if fail (Climb): spent 2 dice" in text(card)


async def test_the_history_and_the_recap_count_its_dice(table):
    await muster(table)
    words = f"[[story 1]] {SWING} [[fate if miss]] [[1d20]] [[fate]]"
    card = await roll_post(table, table.ana, words, faces=[4, 3, 4, 5, 6, 7])
    history = text(await table.do(table.bo, "history"))
    assert "+ 8 + 4 (d20) fate = 15, hit; 9 damage; 13 (with +7 fate)" in history
    assert "That left Ana with 1 fate die" in text(card)
    recap = text(await table.do(table.gm, "session end"))
    assert "Ana: 2 fate, 1 Story" in recap


@pytest.mark.parametrize(
    ("words", "part", "why"),
    [
        ("[[fate if miss]] [[1d20]]", "fate if miss", "follows its roll"),
        ("[[story 1]] [[fate]]", "fate", "never touch"),
        ("[[1d20+5]] [[fate if fail]]", "fate if fail", "hidden or unknown"),
        ("[[longsword on Cy]] [[counter]]", "counter", "hidden or unknown"),
        ("[[2d6 fire on Grukk]] [[fate if miss]]", "fate if miss", "cannot miss"),
        (f"{SWING} [[4 fate]]", "4 fate", "3 fate dice"),
        (f"{SWING} [[3 fate]] [[fate if miss]]", "fate if miss", "3 fate dice"),
        (f"{SWING} [[0 fate]]", "0 fate", "Choose from 1"),
        (f"{SWING} [[2 fate if hit]]", "2 fate if hit", "can order"),
        (f"{SWING} [[2 fat if miss]]", "2 fat if miss", "brackets of its own"),
        (f"{SWING} [[2 fate damage]]", "2 fate damage", "can order"),
        (f"{SWING} [[fate 2 damage]]", "fate 2 damage", "can order"),
        (f"{SWING} [[if miss, fate]]", "if miss, fate", "can order"),
        (f"{SWING} [[counter, end]]", "counter, end", "can order"),
        (f"{SWING} [[fate on AC]]", "fate on AC", "can order"),
        (f"{SWING} ~~[[fate]]~~", "fate", "struck out"),
        ("[[1d20]] [[story 2+1]]", "story 2+1", "Nothing is added"),
        ("[[story 2 end]]", "story 2", "brackets of its own"),
        ("[[story 2 climb fate if fail]]", "story 2", "brackets of its own"),
        ("[[longsword on Cy]] [[fate on damage]]", "fate on damage", "no AC"),
        (f"{SWING} [[2 counter]]", "2 counter", "brackets of its own"),
        ("[[1d20 vs 9 fate if miss]]", "1d20 vs 9 fate if miss", "brackets of its own"),
        ("[[check spot dc 9]]", "check spot dc 9", "Only a GM"),
        (f"{SWING} [[counter]] [[counter]]", "counter", "one standing counter"),
        (f"{SWING} ||[[counter]]||", "counter", "both under the spoiler"),
        (f"{SWING} [[end]]", "end", "nobody's turn"),
        ("[[2x longsword on Grukk]] [[fate]]", "fate", "Several rolls"),
        ("[[stealth]] [[fate on damage]]", "fate on damage", "no damage"),
        ("[[stealth]] [[story 9]]", "story 9", "one, two or three"),
    ],
)
async def test_what_cannot_be_done_refuses_the_post_and_is_named(table, words, part, why):
    await muster(table)
    await refuse_post(table, table.ana, words, f"[[{part}]]: ", why)


@pytest.mark.parametrize("order", ["fate if miss", "counter"])
async def test_an_order_gives_away_no_hidden_number(table, order):
    await muster(table)
    await table.do(table.gm, "table settings", foe_stats="none")
    for member, words in (
        (table.ana, f"{SWING} [[{order}]]"),
        (table.ana, f"||{SWING} [[{order}]]||"),
        (table.gm, f"[[Ana: longsword on Grukk]] [[{order}]]"),
    ):
        await refuse_post(table, member, words, "hidden or unknown")
    await call_in_secret(table, "Stealth", 12)
    await refuse_post(table, table.ana, f"[[stealth]] [[{order}]]", "hidden or unknown")


async def test_orders_serve_an_answer_to_a_check(table):
    await muster(table)
    check = await table.do(table.gm, "check", what="Stealth", dc=15, who="Ana")
    await roll_post(table, table.ana, "[[stealth]] [[fate if fail]] [[counter]]", faces=[5, 6])
    await table.press(table.gm, check, "Fumble", faces=[8])
    assert title(check) == "Stealth, DC 15: 1 of 1 made it" and await dice_of(table) == 1
    assert "Counter (Ana): countered a fumble of 8" in text(check)


async def test_orders_on_a_secret_roll_stay_on_its_card(table):
    await muster(table)
    words = f"[[1d20]] ||{SWING} [[fate if miss]]||"
    card = await roll_post(table, table.ana, words, faces=[9, 3, 4, 5])
    (secret,) = card.followups
    assert "fate" not in text(card).lower() and secret.ephemeral and "spent 1 die" in text(secret)
    assert [roll["orders"] for roll in (await table.export(table.bo))["rolls"]] == [[]]


async def test_fate_dice_that_are_off_take_no_order(table):
    await table.do(table.gm, "table settings", fate=False)
    await refuse_post(table, table.ana, "[[1d20 vs 9]] [[counter]]", "Fate dice are off")


async def test_a_roll_on_the_sheet_keeps_its_name(table):
    await table.do(table.ana, "sheet add", name="Counter", dice="+3")
    await table.do(table.ana, "sheet add", name="Endurance", dice="+4")
    await roll_post(table, table.ana, "[[1d20 vs 5]] [[counter]]", faces=[9, 9])
    asked = await table.asked(
        click_roll(table, table.ana, await write(table, table.ana, "[[end]]"))
    )
    await table.reply(table.ana, asked, "The roll", faces=[9])
    assert await rolled(table, "total") == [9, 12, 13]


async def test_a_weapon_called_fate_can_still_be_aimed(table):
    await muster(table)
    await table.do(table.ana, "sheet add", name="Fatebringer", dice="+8", damage="1d8")
    await roll_post(table, table.ana, "[[fate on Grukk]]", faces=[9, 4])
    await roll_post(table, table.ana, "[[2x fate on Grukk]]", faces=[9, 4, 2])
    assert (await dice_of(table), await hit_points(table, "Grukk")) == (3, 32)


async def test_a_story_roll_can_tempt_fate(table):
    await roll_post(table, table.ana, "[[story 1 tempt fate if I can]]", faces=[4])
    assert await rolled(table, "label") == ["tempt fate if I can"]


async def hit_with_counter(table, words=SWING, faces=(10, 5)):
    """It comes to 18, for 9 damage."""
    await muster(table)
    return await roll_post(table, table.ana, f"{words} [[counter]]", faces=faces)


@pytest.mark.parametrize("by_button", [False, True])
async def test_a_counter_waits_through_a_restart_and_is_undone_with_its_fumble(table, by_button):
    card = await hit_with_counter(table)
    assert "Counter: ready for a fumble" in text(card) and await dice_of(table) == 3
    await table.restart()
    for _ in range(2):
        if by_button:
            await table.press(table.gm, card, "Fumble", faces=[7])
        else:
            said = await table.do(table.gm, "fate fumble", roll="1", faces=[7])
            assert "a standing order countered it" in text(said) and not notified(table, said)
        assert "Counter: countered a fumble of 7" in text(card) and "Pass" not in labels(card)
        pools = await table.pools()
        assert (pools["Ana"], pools["GM"], await hit_points(table, "Grukk")) == (2, 5, 31)
        assert await waits(table, table.ana) == []
        await table.do(table.gm, "gm undo")
        pools = await table.pools()
        assert (pools["Ana"], pools["GM"]) == (3, 6) and "ready for a fumble" in text(card)


async def test_a_counter_is_not_ready_once_only_its_riders_damage_is_open(table):
    await muster(table)
    sting = {"name": "Sting", "dice": "+5", "damage": "1d4", "save": "Fort 14 half 2d8 poison"}
    await table.do(table.ana, "sheet add", **sting)
    card = await roll_post(table, table.ana, "[[sting on Bo]] [[counter]]", faces=[15])
    await roll_post(table, table.ana, "[[1d20]]")
    await roll_post(table, table.bo, "[[1d20 fortitude]]")
    assert "Counter: not needed" in text(card)


async def test_a_fumble_that_does_not_turn_the_roll_is_let_stand(table):
    card = await hit_with_counter(table)
    await table.do(table.gm, "fate fumble", roll="1", faces=[3])
    await table.do(table.gm, "fate fumble", roll="2", faces=[4])
    assert "Counter: let 2 fumbles stand" in text(card) and await waits(table, table.ana) == []
    assert (await dice_of(table), await hit_points(table, "Grukk")) == (3, 35)


async def test_only_the_first_fumble_that_turns_a_bracket_is_countered(table):
    card = await hit_with_counter(table, "[[2x longsword on Grukk]]", [10, 5, 10, 5])
    await table.do(table.gm, "fate fumble", roll="3", faces=[7])
    second = await table.do(table.gm, "fate fumble", roll="1", faces=[7])
    assert notified(table, second) == {table.ana.id} and "Counter" in labels(card)
    assert (await dice_of(table), await hit_points(table, "Grukk")) == (2, 31)


async def test_no_fumble_is_let_stand_that_would_make_a_waiting_counter_useless(table):
    await table.do(table.gm, "table settings", fumble_limit="any")
    await hit_with_counter(table)
    for face in (7, 7, 7):
        await table.do(table.gm, "fate fumble", roll="1", faces=[face])
    for _ in range(2):
        await table.do(table.ana, "fate counter")
    assert (await dice_of(table), await hit_points(table, "Grukk")) == (0, 31)


async def test_a_fumble_that_is_let_stand_pings_nobody_for_an_earlier_one(table):
    await table.do(table.gm, "table settings", fumble_limit="any", counter="opposed")
    await roll_post(table, table.cy, "[[1d20 vs 10]] [[counter]]", faces=[11])
    for faces in ([3, 3], [4]):
        await table.do(table.gm, "fate fumble", on="Cy", faces=faces)
    said = await table.do(table.gm, "fate fumble", on="Cy", faces=[10])
    assert "let it stand" in text(said) and not notified(table, said) and not labels(said)


async def test_with_no_die_the_fumble_stands_until_one_is_won(table):
    await muster(table)
    words = f"{SWING} [[3 fate if miss]] [[counter]]"
    card = await roll_post(table, table.ana, words, faces=[2, 1, 1, 4, 5])
    await table.do(table.gm, "fate fumble", roll="1", faces=[7])
    assert "could not answer" in text(card) and await hit_points(table, "Grukk") == 40
    await refuse_post(table, table.ana, f"{SWING} [[fate if miss]]", "no fate dice")
    await table.do(table.gm, "fate award", to="Ana")
    await table.press(table.ana, card, "Counter")
    assert await hit_points(table, "Grukk") == 31


@pytest.mark.parametrize(
    ("faces", "left", "outcome"),
    [([6, 5], 2, "success"), ([6, 4], 2, "failure"), ([10], 3, "failure")],
)
async def test_an_opposed_counter_is_rolled_if_it_could_win(table, faces, left, outcome):
    await table.do(table.gm, "table settings", counter="opposed")
    await roll_post(table, table.cy, "[[1d20 vs 10]] [[counter]]", faces=[11])
    await table.do(table.gm, "fate fumble", on="Cy", faces=faces)
    assert len(table.dice.rolled) == 1 + len(faces)
    assert (await dice_of(table, "Cy"), await rolled(table, "outcome")) == (left, [outcome])


async def test_a_counter_leaves_a_target_that_has_since_been_hidden_to_its_player(table):
    await hit_with_counter(table)
    await table.do(table.gm, "table settings", foe_stats="none")
    said = await table.do(table.gm, "fate fumble", roll="1", faces=[7])
    assert notified(table, said) == {table.ana.id} and await dice_of(table) == 3


async def test_a_gms_creatures_take_orders_too(table):
    await fight(table)
    words = "[[Goblin: scimitar on Bo]] [[fate if miss]] [[counter]]"
    await roll_post(table, table.gm, words, faces=[10, 1, 5, 6, 1, 2])
    await table.do(table.bo, "fate fumble", roll="3", faces=[9])
    pools = await table.pools()
    assert (pools["GM"], pools["Bo"], await hit_points(table, "Bo")) == (4, 2, 14)


async def with_a_wolf(table):
    await fight(table)
    await table.do(table.gm, "monster add", name="Wolf", ac=12)
    await table.do(table.gm, "sheet add", who="Wolf", name="Bite", dice="+3", damage="1d6")
    await table.do(table.gm, "battle add", combatants="Wolf", owner="Ana")


async def test_a_post_can_name_its_writers_companion(table):
    await with_a_wolf(table)
    words = "[[Wolf: 1d20+3 on g1]] [[fate]] [[1d6]] [[bite on g2]] [[story 1]] [[stealth]]"
    await roll_post(table, table.ana, words, faces=[5, 9, 4, 2, 4, 7])
    owners = [each["name"] for each in await rolled(table, "owner")]
    assert owners == ["Wolf", "Wolf", "Wolf", "Ana", "Ana"]
    assert (await dice_of(table), await hit_points(table, "Goblin 1")) == (2, 3)
    await refuse_post(table, table.bo, "[[Wolf: bite on g1]]", "[[Wolf: bite on g1]]")


async def test_an_owner_pays_for_a_companions_orders(table):
    await with_a_wolf(table)
    await roll_post(
        table, table.ana, "[[bite on g1]] [[fate if miss]] [[counter]]", faces=[5, 9, 4]
    )
    await table.do(table.gm, "fate fumble", on="Wolf", faces=[8])
    assert (await dice_of(table), await hit_points(table, "Goblin 1")) == (1, 3)


async def test_a_counter_outlasts_an_import_and_an_erasure(table):
    await hit_with_counter(table, "[[2x longsword on Grukk]]", [10, 5, 10, 5])
    await table.do(table.gm, "fate fumble", roll="1", faces=[1])
    elsewhere = table.guild.create_text_channel("elsewhere")
    await restore(table, await table.export(), at=elsewhere)
    await table.do(table.gm, "fate fumble", roll="3", at=elsewhere, faces=[7])
    assert (await table.pools(at=elsewhere))["Ana"] == 2
    await forget(table, table.ana)
    assert "a standing order let stand" in await chronicle(table)


async def test_a_whole_turn_is_one_post_and_one_undo(table):
    await duel_in_turns(table)
    before = await table.export()
    words = "She lunges [[pike on Ogre 1]] [[fate]] [[counter]] [[end]]"
    card = await roll_post(table, table.ana, words)
    assert "End: ended the turn" in text(card)
    assert "turn" in text(card.followups[-1]) and await dice_of(table) == 2
    await refuse_post(table, table.ana, "She waits. [[end]]", "[[end]]: It is")
    await table.do(table.gm, "gm undo")
    after = await table.export()
    assert all(after[key] == before[key] for key in ("battles", "characters", "rolls"))


@pytest.mark.parametrize(
    ("faces", "left"), [([2, 7], "2 fate dice"), ([2, 1, 1, 1], "no fate dice")]
)
@pytest.mark.parametrize("roll", ["1d20 vs 9", "1d20 vs 9 on Ogre 1"])
async def test_a_post_that_ends_the_round_still_says_what_is_left(table, roll, faces, left):
    await duel_in_turns(table)
    await pass_turns(table, 3)
    card = await roll_post(table, table.cy, f"[[{roll}]] [[3 fate if fail]] [[end]]", faces=faces)
    assert f"That left Cy with {left}" in text(card) and "Round 2" in title(card.followups[0])


async def test_a_post_can_do_nothing_but_end_its_turn(table):
    await duel_in_turns(table)
    post = await write(table, table.ana, "She holds her ground. [[end turn]]")
    await roll_post(table, table.ana, post)
    assert await waits(table, table.ana) == []
    await table.refused(click_roll(table, table.gm, post), "rolled already")
