"""Adding fate dice to one's own roll."""

from bot.model import limits
from tests.support.cards import came_to, text


async def test_f5_the_card_shows_the_total_who_paid_and_what_is_left(table):
    card = await table.do(table.bo, "roll", dice="1d20+2", target=15, faces=[6])
    await table.press(table.bo, card, "Add fate die", faces=[4])
    assert came_to(card) == "12: failure"
    assert "= 8 · needs 15\n+4 (d10) fate die" in text(card)
    assert "That left Bo with 2 fate dice" in text(card)
    await table.press(table.bo, card, "Add fate die", faces=[3])
    stale = table.frozen(card)
    await table.press(table.bo, card, "Add fate die", faces=[1])
    assert came_to(card) == "16: success" and "That left Bo with no fate dice" in text(card)
    await table.refused(table.bo.click(stale, label="Add fate die"), "no fate dice")


async def test_f5_a_command_brings_the_earlier_card_up_to_date(table):
    card = await table.do(table.ana, "roll", dice="2d6", label="damage", faces=[1, 2])
    await table.do(table.bo, "roll", dice="1d20")
    receipt = await table.do(table.ana, "fate spend", dice=2, faces=[7, 9])
    assert came_to(card) == "19 damage" and "+16 (2d20: 7, 9) fate dice" in text(card)
    assert text(receipt).startswith("Ana added 16 (2d20: 7, 9) to [the damage]")
    assert text(receipt).endswith(", making it 19.\nThat left Ana with 1 fate die")


async def test_f5_only_the_roller_or_a_gm_adds_a_die(table):
    card = await table.do(table.ana, "roll", dice="1d20")
    gms = await table.do(table.gm, "roll", dice="1d20")
    for member in (table.bo, table.member("Onlooker")):
        await table.refused(member.click(card.response, label="Add fate die"), "Ana's roll")
    await table.refused(table.ana.click(gms.response, label="Add fate die"), "GM's")
    await table.refused(table.run(table.ana, "fate spend", npc="Orc"), "Only a GM")
    await table.refused(table.run(table.gm, "fate spend", roll="1", character="Bo"), "Ana's")
    await table.press(table.gm, card, "Add fate die")
    assert "fate die (by Gail)" in text(card)
    assert await table.pools() == {"Ana": 2, "Bo": 3, "Cy": 3, "GM": 6}


async def test_f5_real_dice_are_boosted_by_their_total(table):
    card = await table.do(table.ana, "fate spend", total=-2, faces=[7])
    assert came_to(card) == "5"
    await table.do(table.ana, "fate spend", faces=[4])
    assert came_to(card) == "9"
    await table.refused(table.run(table.ana, "fate spend", total=3, roll="1"), "not both")


async def test_f5_with_no_roll_it_says_what_to_add(table):
    card = await table.do(table.ana, "fate spend", faces=[7])
    assert came_to(card) == "+7" and "with 2 fate dice" in text(card)
    await table.press(table.ana, card, "Add fate die", faces=[2])
    assert came_to(card) == "+9"
    # Its total is unknown, so a bare spend is about some other roll.
    assert came_to(await table.do(table.ana, "fate spend", faces=[5])) == "+5"


async def test_f5_a_roll_in_another_channel_is_reached_only_by_naming_it(table):
    card = await table.do(table.ana, "roll", dice="1d20", faces=[10])
    scene = await table.thread("scene")
    question = await table.asked(table.run(table.ana, "fate spend", at=scene), "another channel")
    await table.reply(table.ana, question, "A roll of real dice", faces=[3])
    assert came_to(card) == "10"
    await table.do(table.ana, "fate spend", roll="1", at=scene, faces=[4])
    assert came_to(card) == "14"


async def test_f5_the_character_who_rolled_pays(table):
    await table.do(table.gm, "character create", name="Ada", level=16, player=table.ana)
    card = await table.do(table.ana, "roll", dice="1d20", character="Ada")
    receipt = await table.do(table.ana, "fate spend")
    assert "That left Ada with 2 fate dice" in text(receipt) and "+2 (d6) fate die" in text(card)
    await table.do(table.ana, "session leave", character="Ada")
    await table.refused(table.ana.click(card.response, label="Add fate die"), "not at the table")


async def test_g3_the_gm_boosts_an_npcs_roll_from_the_gms_pool(table):
    card = await table.do(table.gm, "roll", dice="1d20", npc="Goblin 2", faces=[9])
    await table.do(table.ana, "roll", dice="1d20")
    receipt = await table.do(table.gm, "fate spend", faces=[10])
    assert text(card).startswith("Goblin 2 rolls 19\n")
    assert "That left the GM with 5 fate dice" in text(receipt) and "+10 (d10)" in text(card)


async def test_g3_naming_the_npc_afterwards_boosts_the_gms_latest_roll(table):
    card = await table.do(table.gm, "roll", dice="1d20", faces=[9])
    await table.do(table.gm, "fate spend", npc="Goblin 2", faces=[4])
    assert text(card).startswith("Goblin 2 rolls 13\n")


async def test_a_roll_takes_only_so_many_fate_dice(table):
    await table.do(table.ana, "roll", dice="1d20")
    for _ in range(5):
        await table.do(table.gm, "fate award", to="Ana", dice=1000)
        await table.do(table.ana, "fate spend", dice=1000)
    await table.refused(table.run(table.ana, "fate spend"), "5,000 fate dice")
    await table.refused(table.run(table.gm, "gm fumble"), "5,000 fate dice")


async def test_a_roll_takes_only_so_many_separate_spends(table, monkeypatch):
    monkeypatch.setattr(limits, "STEPS_PER_ROLL", 2)
    await table.do(table.ana, "roll", dice="1d20")
    await table.do(table.gm, "fate spend", character="Ana")
    await table.do(table.ana, "fate spend")
    await table.refused(table.run(table.gm, "fate spend", character="Ana"), "2 separate spends")
    await table.refused(table.run(table.gm, "gm fumble"), "2 separate spends")
    assert "making it 8." in text(await table.do(table.ana, "fate spend"))


async def test_a_roll_stored_past_that_limit_takes_dice_on_its_last_spend(table, monkeypatch):
    await table.do(table.ana, "roll", dice="1d20")
    await table.do(table.gm, "fate spend", character="Ana")
    await table.do(table.ana, "fate spend")
    monkeypatch.setattr(limits, "STEPS_PER_ROLL", 1)
    assert "making it 8." in text(await table.do(table.ana, "fate spend"))
