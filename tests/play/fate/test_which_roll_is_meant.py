"""A die goes only where it was meant to, and no answer is forfeited unawares."""

from tests.support.cards import came_to, labels, picks, text


async def test_a_menu_that_stays_forgets_the_last_pick(table):
    menu = await table.press(table.gm, table.board, "Award")
    for name in ("Ana", "Bo", "Bo"):
        await table.gm.select(menu.response, [picks(menu)[name]])
    assert await table.pools() == {"Ana": 4, "Bo": 5, "Cy": 3, "GM": 9}


async def test_a_menu_is_reset_by_a_refusal_too(table):
    menu = await table.press(table.ana, table.board, "With a statement")
    await table.do(table.gm, "gm adjust", to="Ana", pool="story", change=-6)
    pick = ["1:Never forgets a face"]
    await table.refused(table.ana.select(menu.response, pick))
    await table.do(table.gm, "gm undo")
    await table.ana.select(menu.response, pick)
    assert (await table.pools("story_dice"))["Ana"] == 5


async def test_the_board_asks_before_boosting_a_success_and_the_command_does_not(table):
    card = await table.do(table.ana, "roll", dice="1d20", target=10, faces=[15])
    question = await table.asked(table.ana.click(table.board, label="Spend fate die"))
    await table.reply(table.ana, question, "#1", faces=[3])
    await table.do(table.ana, "fate spend", faces=[1])
    assert came_to(card) == "19: success"


async def test_the_board_offers_a_failing_roll_in_a_thread(table):
    cave = await table.thread("cave")
    card = await table.do(table.ana, "roll", dice="1d20", target=10, faces=[5], at=cave)
    question = await table.asked(table.ana.click(table.board, label="Spend fate die"))
    await table.reply(table.ana, question, "#1", faces=[6])
    assert came_to(card) == "11: success"


async def test_a_new_round_asks_while_a_fumble_waits(table):
    battle = await table.do(table.gm, "battle start")
    await table.do(table.ana, "roll", dice="1d20")
    await table.do(table.gm, "gm fumble")
    await table.asked(table.gm.click(battle.response, label="Next round"), "Ana")
    question = await table.asked(table.run(table.gm, "battle round"), "Ana")
    await table.reply(table.gm, question, labels(question)[0])
    assert "Round 2" in text(battle)
    await table.refused(table.run(table.ana, "fate counter"))


async def test_f11_a_fumble_on_a_player_with_no_dice_just_stands(table):
    battle = await table.do(table.gm, "battle start")
    await table.do(table.gm, "gm adjust", to="Ana", pool="fate", change=-3)
    card = await table.do(table.ana, "roll", dice="1d20", target=10, faces=[12])
    fumble = await table.do(table.gm, "gm fumble", faces=[5])
    for message in (card, fumble):
        assert ": failure" in text(message)
        assert "Counter" not in labels(message) and "ounter or pass" not in text(message)
    assert "fumble" not in text(await table.do(table.ana, "pending"))
    await table.press(table.gm, battle, "Next round")


async def test_a_board_in_an_unlinked_channel_says_where_the_table_is(table):
    annex = table.guild.create_text_channel("annex")
    await table.do(table.gm, "table link", channel=annex)
    board = table.frozen(await table.do(table.gm, "session board", at=annex))
    await table.do(table.gm, "table unlink", channel=annex)
    for label in ("Spend fate die", "Story 1d4"):
        await table.refused(table.ana.click(board, label=label), f"<#{table.channel.id}>")


async def test_a_fumble_on_someone_whose_roll_is_in_a_thread_asks(table):
    cave = await table.thread("cave")
    card = await table.do(table.ana, "roll", dice="1d20", target=10, faces=[12], at=cave)
    question = await table.asked(table.run(table.gm, "gm fumble", on="Ana"))
    await table.reply(table.gm, question, "#1", faces=[5])
    assert came_to(card) == "7: failure"


async def test_the_board_offers_the_gm_an_earlier_roll_that_is_failing(table):
    card = await table.do(table.gm, "roll", dice="1d20 vs 15", npc="Goblin 1", faces=[10])
    await table.do(table.gm, "roll", dice="1d20 vs 15", npc="Goblin 2", faces=[18])
    question = await table.asked(table.gm.click(table.board, label="Spend fate die"))
    await table.reply(table.gm, question, "#1", faces=[5])
    assert came_to(card) == "15: success"
