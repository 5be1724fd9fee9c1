"""A month of a forum game, in which one player goes quiet."""

from tests.support.cards import text, title
from tests.support.channels import notified, pings, url
from tests.support.durations import DAY, HOUR
from tests.support.exported import chronicle, hit_points
from tests.support.fights import muster
from tests.support.pending import nudge, recall, waits
from tests.support.posting import click_roll, narrate_post, proxy, roll_post, write


async def test_a_month_of_posts_with_a_quiet_player(table):
    gail, alex, blair, casey = table.gm, table.ana, table.bo, table.cy

    async def days_pass(days):
        await table.env.advance_time(days * DAY)
        await table.restart()

    await muster(table)
    await table.do(gail, "table settings", pace="post")
    forum = table.guild.create_forum_channel("the-toll-bridge")
    await table.do(gail, "table link", channel=forum)
    home, bridge = table.channel, await table.thread("Dusk at the bridge", forum)

    # Day 1. The GM sets the scene and calls a check. Two answer in their posts that evening.
    await write(table, gail, "A fire burns on the bridge. Can you get close?", at=bridge)
    check = await table.do(gail, "check", at=bridge, what="Stealth", dc=14)
    assert notified(table, check) == {alex.id, blair.id, casey.id}
    await table.env.advance_time(6 * HOUR)
    await roll_post(table, alex, "Ana keeps to the reeds. [[stealth]]", at=bridge, faces=[11])
    wade = "Bo wades in, shield and all. [[story 2 Stealth]]"
    assert notified(table, await roll_post(table, blair, wade, at=bridge, faces=[3, 1])) == {
        blair.id
    }
    assert title(check) == "Stealth, DC 14: 2 of 3 answered"

    # Day 4. One look tells the GM who holds things up, and one press tells them.
    await days_pass(3)
    assert await waits(table, gail) == [
        "Stealth: waiting for Cy",
        "Bo owes the consequence of a Story roll",
    ]
    assert text(await table.do(gail, "pending")).count("for 3 days") == 2
    await nudge(table)
    assert "waiting on you" in pings(table, casey, bridge)[-1]
    await table.refused(nudge(table), "already")

    # Day 5. Blair writes it up, and earns a die. Casey says nothing, so the GM rolls for Cy.
    await days_pass(1)
    tale = "Bo crosses unseen.\n\nBut the river takes his father's helm, and he lets it go."
    told = await narrate_post(table, blair, tale, at=bridge)
    await gail.context_menu(bridge, "Award fate die", told)
    assert "father's helm" in text(check)
    await roll_post(table, gail, "Cy trails behind. [[Cy: 1d20+1 stealth]]", at=bridge, faces=[4])
    assert title(check) == "Stealth, DC 14: 2 of 3 made it" and await waits(table, gail) == []

    # Day 9. The goblins have heard. The order is Ana, the goblins, Cy, Bo.
    await days_pass(4)
    battle = await table.do(gail, "battle start", at=bridge, combatants="2 Goblin")
    await table.press(gail, battle, "Initiative", faces=[18, 3, 9, 12])
    assert notified(table, await table.press(gail, battle, "Next turn")) == {alex.id}

    # Day 11. Alex mistypes, mends the post and rolls it. Editing it again gets no second try.
    await days_pass(2)
    lunge = await write(table, alex, "Ana lunges. [[longswrod on goblin 1]]", at=bridge)
    await table.refused(click_roll(table, alex, lunge, at=bridge), "Closest: Longsword")
    await alex.edit(lunge, "Ana lunges. [[longsword on goblin 1]]")
    swing = await roll_post(table, alex, lunge, at=bridge, faces=[5])
    await alex.edit(lunge, "Ana lunges, flanking. [[longsword +2 on goblin 1]]")
    await table.refused(click_roll(table, alex, lunge, at=bridge), "rolled already")
    await table.press(alex, swing, "Add fate die", faces=[6, 4])
    assert title(swing) == "Ana attacks Goblin 1: hit, 8 damage"
    assert notified(table, await table.press(alex, battle, "Next turn")) == {gail.id}

    # Day 13. The goblin that is left hits Bo, who finds it a day later and fumbles it.
    await days_pass(2)
    cut = await roll_post(table, gail, "[[Goblin: scimitar on Bo]]", at=bridge, faces=[11, 5])
    assert notified(table, cut) == {blair.id} and await hit_points(table, "Bo") == 13
    await days_pass(1)
    assert await waits(table, blair) == ["Fumble Goblin 2's attack on Bo, if you wish"]
    await table.press(blair, await recall(table, blair, "Fumble"), "Fumble", faces=[4])
    await table.press(gail, cut, "Pass")
    assert await hit_points(table, "Bo") == 20
    assert notified(table, await table.press(gail, battle, "Next turn")) == {casey.id}

    # Days 18 to 25. Cy's turn waits through two nudges, and then the GM moves on.
    for days, age in ((4, "4 days"), (5, "9 days")):
        await days_pass(days)
        assert f"Cy: it is your turn · {age}" in text(await nudge(table, at=bridge))
    await days_pass(2)
    assert await waits(table, casey) == ["Take Cy's turn"]
    assert notified(table, await table.press(gail, battle, "Next turn")) == {blair.id}
    mace = "Bo brings his mace down [[1d20+7 on the goblin]] for [[1d8+3]]."
    await roll_post(table, blair, mace, at=bridge, faces=[14, 6])
    assert await hit_points(table, "Goblin 1", "Goblin 2") == (-1, -2)
    await table.press(gail, battle, "End battle")

    # Day 31. Casey is back, posting through a proxy, with nothing left to catch up on.
    await days_pass(6)
    assert await waits(table, casey) == []
    back = await proxy(table, "Cy 🐍", "Cy was in the toll house all along. [[story 3 Loot]]")
    await roll_post(table, casey, back, faces=[2, 4, 1])
    loot = await narrate_post(table, casey, await proxy(table, "Cy 🐍", "He has the strongbox."))
    assert await table.pools() == {"Ana": 2, "Bo": 3, "Cy": 3, "Grukk": 3, "GM": 7}
    assert await table.pools("story_dice") == {"Ana": 6, "Bo": 4, "Cy": 3, "Grukk": 0}
    await table.do(gail, "session end")

    # All month, the bot wrote to Casey only where the game waited, and the chronicle has it all.
    assert pings(table, casey, home) == []
    assert sum("waiting on you" in each for each in pings(table, casey, bridge)) == 3
    story = await chronicle(table, casey)
    assert [story.count(url(table, post)) for post in (told, lunge, back, loot)] == [2, 1, 1, 1]
    assert "> But the river takes his father's helm, and he lets it go." in story
