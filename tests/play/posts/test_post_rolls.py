"""`Roll this post`: what a post's rolls become."""

import pytest

from tests.support.cards import labels, text, title
from tests.support.channels import links_to, notified
from tests.support.exported import hit_points, rolled
from tests.support.fights import arm, fight
from tests.support.posting import click_roll, refuse_post, roll_post, write


async def test_a_posts_rolls_are_one_action_that_links_to_it(table):
    await arm(table)
    words = "I slip past [[story 2 Sneak]], look [[1d20+5]] and strike [[longsword on Grukk]]."
    post = await write(table, table.ana, words)
    card = await roll_post(table, table.ana, post, faces=[1, 4, 9, 12, 5])
    assert table.dice.rolled == [4, 4, 20, 20, 8]
    assert await rolled(table, "action", "total") == [(1, 14), (1, 20), (1, 9), (1, 4)]
    assert title(card) == "Ana rolls: 14, hit, Story 4" and not card.response.ephemeral
    assert links_to(table, card, post)
    assert links_to(table, await table.do(table.bo, "history"), post)
    assert (await table.pools("story_dice"))["Ana"] == 4


@pytest.mark.parametrize(
    ("words", "shown"),
    [("[[1d20+5]]", "Ana rolls 8"), ("[[story 1]]", "Ana's Story roll: mostly a success")],
)
async def test_a_lone_roll_has_its_usual_card_and_the_link(table, words, shown):
    post = await write(table, table.ana, words)
    card = await roll_post(table, table.ana, post, faces=[3])
    assert title(card) == shown and links_to(table, card, post)


async def test_a_post_is_rolled_once_even_if_edited_unless_that_is_undone(table):
    post = await write(table, table.ana, "[[1d20]] [[story 2]]")
    card = await roll_post(table, table.ana, post)
    await table.ana.edit(post, "[[1d20+9]]")
    await table.restart()
    for member in (table.ana, table.gm):
        await table.refused(click_roll(table, member, post), "rolled already")
    await table.do(table.gm, "gm undo")
    assert "undone" in text(card).lower() and (await table.pools("story_dice"))["Ana"] == 6
    await roll_post(table, table.ana, post, faces=[5])
    assert await rolled(table, "total") == [14]
    await table.do(table.gm, "session end")
    await table.refused(click_roll(table, table.ana, post), "No session")
    await table.do(table.gm, "session start")
    await table.refused(click_roll(table, table.ana, post), "rolled already")


async def test_two_questions_about_one_post_roll_it_once(table):
    await fight(table)
    post = await write(table, table.ana, "[[longsword on Goblin]]")
    first = await table.asked(click_roll(table, table.ana, post), "Which Goblin?")
    second = await table.asked(click_roll(table, table.gm, post), "Which Goblin?")
    assert links_to(table, await table.reply(table.ana, first, "Goblin 2", faces=[2]), post)
    assert "rolled already" in text(await table.reply(table.gm, second, "Goblin 1"))
    assert await rolled(table, "total") == [10]


@pytest.mark.parametrize(
    ("last", "why"),
    [
        ("[[longswrod]]", "Closest: Longsword"),
        ("[[longsword on Grukkk]]", "Closest: Grukk"),
        ("[[longsword on the orc]]", "orc"),
        ("[[1d20+]]", "[[1d20+]]"),
        ("[[story 4]]", "one, two or three"),
        ("[[story 3]] [[story 2]]", "has only 1 Story Die"),
        ("[[story 1 statement: flies]]", "not one of Ana's statements"),
        ("[[49x longsword]]", "50 rolls"),
    ],
)
async def test_one_bad_roll_refuses_them_all_and_the_post_can_be_mended(table, last, why):
    await arm(table)
    post = await write(table, table.ana, f"[[1d20]] [[story 2]] {last}")
    await table.refused(click_roll(table, table.ana, post), why)
    await table.ana.edit(post, "[[1d20]]")
    assert title(await roll_post(table, table.ana, post, faces=[7])) == "Ana rolls 7"


async def test_fifty_rolls_fit_one_card(table):
    await arm(table)
    table.dice.default = 19
    card = await roll_post(table, table.ana, "[[longsword on Grukk]]" * 49 + "[[story 1]]")
    assert text(card).count("critical hit") == 49 and "Story 4" in text(card)


@pytest.mark.parametrize(
    ("written", "victims", "total"),
    [
        ("long on gru", ["Grukk"], 10),
        ("1d20+3 at Grukk", ["Grukk"], 5),
        ("longsword on:Grukk", ["Grukk"], 10),
        ("longsword -t Grukk", ["Grukk"], 10),
        ("longsword @Grukk", ["Grukk"], 10),
        ("longsword on Grukk +2", ["Grukk"], 12),
        ("longsword on Grukk -1 adv", ["Grukk"], 9),
        ("longsword +2 on Grukk # flanking", ["Grukk"], 12),
        ("longsword on the goblin 2", ["Goblin 2"], 10),
        ("longsword on goblin2", ["Goblin 2"], 10),
        ("longsword on goblins", ["Goblin 1", "Goblin 2", "Goblin 3"], 10),
        ("longsword against Grukk and Goblin 1", ["Grukk", "Goblin 1"], 10),
        ("longsword at dawn on Grukk", ["Grukk"], 10),
        ("1d20+3 climb on the wall", [], 5),
        ("1d20+3 vs 15", [], 5),
    ],
)
async def test_a_target_is_found_as_prose_gives_it(table, written, victims, total):
    await fight(table)
    await roll_post(table, table.ana, f"[[{written}]]")
    rolls = (await table.export())["rolls"]
    assert [each["name"] for roll in rolls for each in roll["on"]] == victims
    assert rolls[0]["total"] == total


async def test_the_on_in_a_rolls_name_aims_at_nobody(table):
    await table.do(table.gm, "npc add", name="Handsome Jack", level=1, alignment="N")
    await table.do(table.ana, "sheet add", name="Lay on hands", dice="1d6", kind="healing")
    await roll_post(table, table.ana, f"[[lay on hands]] [[lay on hands on {table.bo.mention}]]")
    assert [[each["name"] for each in on] for on in await rolled(table, "on")] == [[], ["Bo"]]


@pytest.mark.parametrize(
    ("words", "faces", "left"),
    [
        ("[[1d20+8 on Grukk]] for [[1d6+1]]", [12, 5], 34),
        ("[[longsword on Grukk]] and [[1d6 fire]]", [12, 5, 3], 28),
        ("[[longsword on Grukk]] for [[longsword damage]]", [12, 5], 31),
        ("[[longsword on Grukk]] for [[1d8+4 damage]]", [12, 5], 31),
        ("[[longsword on Grukk]], and gold falls [[2d6]]", [12, 5, 3, 3], 31),
        ("[[1d20+8 on Grukk]] for [[1d6+1]]", [2], 40),
    ],
)
async def test_damage_after_an_attack_is_dealt_once(table, words, faces, left):
    await fight(table)
    await roll_post(table, table.ana, words, faces=faces)
    assert await hit_points(table, "Grukk") == left


async def test_damage_in_a_later_post_joins_the_attack(table):
    await fight(table)
    card = await roll_post(table, table.ana, "[[1d20+8 on Grukk]]", faces=[12])
    post = await write(table, table.ana, "It bites deep. [[1d8+4 damage]]")
    assert links_to(table, await roll_post(table, table.ana, post, faces=[6]), post)
    assert "10 damage" in title(card) and await hit_points(table, "Grukk") == 30
    await table.refused(click_roll(table, table.ana, post), "rolled already")


async def test_fate_dice_reach_a_posts_roll_but_not_its_story_dice(table):
    card = await roll_post(table, table.ana, "[[story 1]] [[1d20 vs 15]]", faces=[4, 12])
    await table.press(table.ana, card, "Add fate die", faces=[3])
    assert await rolled(table, "total", "outcome") == [(15, "success"), (4, "success")]
    await table.refused(table.run(table.ana, "fate spend", roll="2"), "never touch")


async def test_a_statement_is_quoted_among_other_rolls(table):
    words = "[[1d20]] [[story 1 Leap statement: goat]]"
    card = await roll_post(table, table.ana, words, faces=[9, 1, 4])
    assert "free die for “Agile as a mountain goat”" in text(card)
    assert (await table.pools("story_dice"))["Ana"] == 5


async def test_each_story_roll_on_the_card_goes_to_its_own_narrator(table):
    card = await roll_post(table, table.ana, "[[story 1 Leap]] [[story 1 Hide]]", faces=[1, 4])
    assert notified(table, card) == {table.gm.id}
    for member, words in ((table.ana, "Nobody looks."), (table.gm, "She falls.")):
        await member.submit_modal(await table.press(member, card, "Narrate"), {"narration": words})
        assert words in text(card)
    told = [story["narration"] for story in await rolled(table, "story")]
    assert told == ["She falls.", "Nobody looks."]


@pytest.mark.parametrize("words", ["[[c:stealth]]", "[[1d20+6 stealth]]", "[[story 1 Stealth]]"])
async def test_a_lone_roll_answers_a_called_check(table, words):
    await arm(table)
    check = await table.do(table.gm, "check", what="Stealth", dc=10, who="Ana")
    post = await write(table, table.ana, words)
    assert links_to(table, await roll_post(table, table.ana, post, faces=[4]), post)
    assert title(check) == "Stealth, DC 10: 1 of 1 made it"
    await table.refused(click_roll(table, table.ana, post), "rolled already")


async def test_a_system_that_is_off_is_not_played(table):
    await table.do(table.gm, "table settings", story=False, fate=False)
    await refuse_post(table, table.ana, "[[1d20]] [[story 1]]", "Story Dice are off")
    assert labels(await roll_post(table, table.ana, "[[1d20]] [[1d6]]")) == []


async def test_a_forum_post_is_rolled_at_its_own_table(table):
    forum, lobby = table.guild.create_forum_channel("tales"), table.guild.create_text_channel("ooc")
    await table.do(table.gm, "table link", channel=forum)
    gate = await table.thread("At the gate", forum)
    post = await write(table, table.ana, "[[1d20]]", at=gate)
    assert links_to(table, await roll_post(table, table.ana, post, at=gate, faces=[9]), post)
    stray = await write(table, table.ana, "[[1d20]]", at=lobby)
    await table.refused(click_roll(table, table.ana, stray, at=lobby), "/session start")
    await table.do(table.bo, "session start", at=lobby)
    await table.refused(click_roll(table, table.gm, stray, at=lobby), "its author or a GM")
    assert await rolled(table, "total") == [9]


async def test_a_hidden_npc_stays_hidden(table):
    await table.do(table.gm, "npc add", name="Lurker", level=3, alignment="CE", hidden=True)
    for words in ("[[Lurker: 1d20+4 on Ana]]", "[[1d20]] [[1d20 on Lurker]]"):
        card = await roll_post(table, table.gm, words)
        assert card.response.ephemeral and not card.followups
    assert "Lurker" not in text(await table.do(table.ana, "history"))
    await refuse_post(table, table.gm, "[[Lurker: 1d20]] [[Cy: story 1]]", "Story roll is public")
    # A player's guess, right or wrong, gets the same answer.
    await arm(table)
    said = [
        await refuse_post(table, table.ana, f"[[longsword on {x}]]") for x in ("Lurker", "Murkin")
    ]
    assert said[0].replace("Lurker", "Murkin") == said[1]
