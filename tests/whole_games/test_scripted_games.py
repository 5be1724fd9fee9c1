"""Three games, played from start to end."""

from tests.support.cards import came_to, picks, text, title

WEEK = 7 * 24 * 60 * 60


async def test_an_evening_in_voice(world):
    gail, alex, blair, casey = world.gm, world.ana, world.bo, world.cy
    await world.do(alex, "character create", name="Ana", level=3, alignment="CG")
    await world.do(blair, "character create", name="Bo", level=7, alignment="LG")
    world.channel = world.guild.create_voice_channel("Friday game")
    for member in (gail, alex, blair, casey):
        await member.join_voice(world.channel)

    # Casey is new, and makes a character from the board.
    board = await world.do(gail, "session start", name="The salt flats", party="voice")
    assert casey.mention in board.response.content
    form = await world.press(casey, board, "Join")
    await casey.submit_modal(form, {"name": "Cy", "level": "12", "alignment": ["NE"]})
    assert await world.pools() == {"Ana": 3, "Bo": 3, "Cy": 3, "GM": 6}

    # Ana talks the caravan master round, and earns a die for it.
    assert "roll: complete success" in text(
        await world.press(alex, board, "Story 2d4", faces=[2, 4])
    )
    await gail.context_menu(world.channel, "Award fate die", alex)

    # A chaser screeches at Bo. His luck and Cy's fumble turn a hit into a near miss.
    battle = await world.do(gail, "battle start", combatants="Chaser")
    await world.press(blair, battle, "Raise AC", faces=[2])
    screech = await world.do(
        gail, "gm attack", name="Shenzi screech", on="Bo", ac=15, npc="Chaser", faces=[17]
    )
    assert came_to(screech) == "19: hit"
    await world.press(casey, screech, "Fumble", faces=[5])
    await world.press(gail, screech, "Pass")
    await world.press(gail, screech, "Resolve", faces=[4])
    assert title(screech) == "Chaser attacks Bo: near miss, 5 damage"

    # Bo swings back with real dice, runs out of luck, and Ana lends him hers.
    await world.press(gail, battle, "Next round")
    swing = await world.do(blair, "fate spend", total=9, dice=2, faces=[1, 2])
    await world.press(alex, swing, "Help", faces=[8])
    assert came_to(swing).startswith("20")
    await world.press(gail, battle, "End battle")

    # The GM picks the wrong name, and takes it back.
    menu = await world.press(gail, board, "Award")
    await gail.select(menu.response, [picks(menu)["Cy"]])
    await world.press(gail, board, "Undo")
    await gail.select(menu.response, [picks(menu)["Bo"]])
    assert await world.pools() == {"Ana": 3, "Bo": 1, "Cy": 2, "GM": 8}

    recap = text(await world.do(gail, "session end"))
    assert "No award this time: Cy" in recap and "Bo: 3 fate · earned 1" in recap
    assert "Cy fumbled Chaser's roll" in recap and "by 5 (d8): total 14, near miss" in recap


async def test_a_six_week_forum_chapter_with_a_split_party(table):
    gail, alex, blair, casey = table.gm, table.ana, table.bo, table.cy

    async def weeks_pass(weeks):
        await table.env.advance_time(weeks * WEEK)
        await table.restart()

    forum = table.guild.create_forum_channel("chapter-one")
    await table.do(gail, "table link", channel=forum)
    gate = await table.thread("At the gate", forum)
    bluff = await table.do(alex, "story", at=gate, dice=2, action="Bluff", faces=[3, 1])
    claim = await table.do(blair, "fate claim", at=gate, trigger="lawful", note="I will not lie")
    assert table.pinged(claim) == {gail.id}

    # The party splits, and each half finds a fight.
    await weeks_pass(1)
    crypt, tower = await table.thread("The crypt", forum), await table.thread("The tower", forum)
    below = await table.do(gail, "battle start", at=crypt, combatants="Ana, Bo, Ghoul")
    above = await table.do(gail, "battle start", at=tower)
    assert "Cy" in text(above) and "Ana" not in text(above)
    await table.press(casey, above, "Raise AC", faces=[6])
    stab = await table.do(alex, "roll", at=crypt, dice="1d20+4", target=15, faces=[12])
    climb = await table.do(casey, "roll", at=tower, dice="1d20", target=12, faces=[10])
    fumble = await table.press(gail, stab, "Fumble", faces=[3])
    assert table.pinged(fumble.followups[0]) == {alex.id}

    # Alex comes back from holiday. A new round below leaves Cy's roll above open.
    await weeks_pass(2)
    assert str(stab.response.id) in text(await table.do(alex, "pending"))
    await table.press(alex, fumble.followups[0], "Counter")
    assert came_to(stab) == "16: success"
    await table.press(gail, below, "Next round")
    await table.press(casey, climb, "Add fate die", faces=[4])
    await table.press(gail, climb, "Fumble", faces=[5])

    # Casey has gone quiet, so the GM passes for Cy. The first week's buttons still work.
    await weeks_pass(3)
    await table.press(gail, climb, "Pass")
    assert came_to(climb) == "9: failure"
    await table.press(gail, claim, "Approve")
    form = await table.press(alex, bluff, "Narrate")
    await alex.submit_modal(form, {"narration": "He waves us in.", "consequence": "He follows."})
    assert "He follows." in text(bluff)
    assert "Nothing is waiting" in text(await table.do(gail, "pending"))
    assert await table.pools(at=tower) == {"Ana": 2, "Bo": 4, "Cy": 1, "GM": 5}
    assert "Cy · AC +6\n1 fate die (d8) · 6 Story Dice" in text(table.board)

    assert "No award this time: Ana, Cy" in text(await table.do(gail, "session end", at=gate))
    assert "Battle over" in text(above) and "Battle over" in text(below)


async def test_two_tables_at_once_that_share_a_player(table):
    gail, alex, blair, olive = table.gm, table.ana, table.bo, table.member("Olive")
    heist = table.guild.create_text_channel("heist")
    their_board = await table.do(olive, "session start", at=heist)
    await table.do(alex, "character create", at=heist, name="Zed", level=16, alignment="CN")
    await table.press(blair, their_board, "Join")

    # Alex has a roll open at each table. Neither closes the other, and each has its own die.
    leap = await table.do(alex, "roll", dice="1d20", label="Leap", target=15, faces=[8])
    lock = await table.do(alex, "roll", at=heist, dice="1d20", label="Lock", target=15, faces=[13])
    await table.press(alex, leap, "Add fate die", faces=[12])
    await table.press(alex, lock, "Add fate die", faces=[2])
    assert table.dice.rolled[-2:] == [20, 6]

    # Each GM rules only at home, and both wait on Alex.
    await table.refused(gail.click(lock.response, label="Fumble"), "no character")
    await table.press(gail, leap, "Fumble", faces=[6])
    await table.press(olive, lock, "Fumble", faces=[1])
    assert len(picks(await table.do(alex, "pending"))) == 2
    await table.do(alex, "fate counter", at=heist)
    assert came_to(lock) == "15: success" and came_to(leap) == "14: failure"

    # Bo is one character with two pools. A new level shows on both boards.
    await table.do(olive, "fate award", at=heist, to="Bo", dice=2)
    await table.do(blair, "character edit", character="Bo", level=11)
    assert "Bo\n3 fate dice (d8)" in text(table.board)
    assert "Bo\n5 fate dice (d8)" in text(their_board)

    # One game ends, and the other goes on.
    await table.do(gail, "session end")
    await table.press(alex, their_board, "Story 1d4", faces=[4])
    assert await table.pools(at=heist, member=olive) == {"Zed": 1, "Bo": 5, "GM": 6}
    history = text(await table.do(alex, "history", at=heist))
    assert "Lock" in history and "Leap" not in history
