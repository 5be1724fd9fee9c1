"""`Roll this post`: who may, and whose rolls they are."""

import pytest

from tests.support.cards import labels, text, title
from tests.support.exported import combatants, rolled
from tests.support.fights import fight
from tests.support.other_bots import post_as_bot
from tests.support.posting import click_roll, proxy, roll_post, write

GOBLINS = ["Goblin 1", "Goblin 2", "Goblin 3"]


async def rollers(table):
    return [owner["name"] for owner in await rolled(table, "owner")]


async def test_only_its_author_or_a_gm_can(table):
    post = await write(table, table.ana, "[[1d20]]")
    await table.refused(click_roll(table, table.bo, post), "Alex's", "its author or a GM")
    assert "Ana rolls 2\nRolled by Gail" in text(await roll_post(table, table.gm, post))
    gms = await write(table, table.gm, "[[1d20]]")
    await table.refused(click_roll(table, table.ana, gms), "its author or a GM")


async def test_the_author_must_be_seated(table):
    post = await write(table, table.ana, "[[1d20]]")
    await table.do(table.ana, "session leave")
    await table.refused(click_roll(table, table.ana, post), "You have no character seated")
    await table.refused(click_roll(table, table.gm, post), "Alex has no character seated")


async def test_a_bots_message_is_not_a_post(table):
    for message in (await post_as_bot(table, "[[1d20]]"), table.board):
        await table.refused(click_roll(table, table.gm, message), "a bot's message")


@pytest.mark.parametrize("name", ["Ana", "ANA", "Ana 🌙 [she/her]", "Lady Ana | The Moon System"])
async def test_a_proxys_post_is_the_callers_character_of_that_name(table, name):
    post = await proxy(table, name, "[[1d20]] [[story 1]]")
    await table.refused(click_roll(table, table.bo, post), "no character of that name")
    await roll_post(table, table.ana, post)
    assert await rollers(table) == ["Ana", "Ana"]


@pytest.mark.parametrize("name", ["Ana Bell 🌙", "Ana the Witch", "Ana the Witch 🔥", "Ana's wolf"])
async def test_a_name_that_holds_the_callers_may_be_someone_elses(table, name):
    await table.do(table.bo, "character edit", character="Bo", name="Ana Bell")
    await table.do(table.gm, "npc add", name="Ana the Witch", level=3, alignment="CE")
    post = await proxy(table, name, "[[1d20]]")
    await table.refused(click_roll(table, table.ana, post), "no character of that name")


@pytest.mark.parametrize(
    "name",
    [
        "Borin",
        "Borin | The Chorus",
        "Borin (he/him)",
        "Borin🍰",
        "Borin Oakhand❤️",
        "[TC] ✦ Oakhand ✦",
        "Borin - Team Ana",
        "Borin • Ana's friend",
        "B\N{HAIR SPACE}orin",
        "Borin\N{HAIR SPACE}Oakhand",
        "𝐁𝐨𝐫𝐢𝐧 ~ TC",
    ],
)
async def test_a_proxy_may_use_part_of_the_name_and_add_a_tag(table, name):
    await table.do(table.bo, "character edit", character="Bo", name="Borin Oakhand")
    post = await proxy(table, name, "[[1d20]]")
    await table.refused(click_roll(table, table.ana, post), "no character of that name")
    await roll_post(table, table.bo, post)
    assert await rollers(table) == ["Borin Oakhand"]


@pytest.mark.parametrize("name", ["Ana Chorus", "The Chorus | Ana", "ana\N{HAIR SPACE}bell"])
async def test_a_player_is_asked_about_a_name_that_only_may_be_theirs(table, name):
    await table.do(table.ana, "character edit", character="Ana", name="Ana Bell")
    post = await proxy(table, name, "[[story 1]]")
    question = await table.asked(click_roll(table, table.ana, post), "Who is")
    assert labels(question) == ["Ana Bell", "Cancel"]
    await table.reply(table.ana, question, "Ana Bell")
    assert await rollers(table) == ["Ana Bell"]


async def test_a_first_name_that_two_players_share_is_asked_about(table):
    await table.do(table.ana, "character edit", character="Ana", name="Ana Bell")
    await table.do(table.bo, "character edit", character="Bo", name="Ana Cole")
    await table.asked(click_roll(table, table.bo, await proxy(table, "Ana | TC", "[[story 1]]")))


@pytest.mark.parametrize(
    "menu", ["Roll this post", "Use as narration", "Use fate dice", "Award fate die"]
)
async def test_a_forward_is_called_one(table, menu):
    await table.do(table.ana, "story", dice=1)
    first, backend = await write(table, table.bo, "[[story 2]]"), table.env.backend
    source = {"type": 1, "message_id": str(first.id), "channel_id": str(table.channel.id)}
    made = backend.create_message(table.channel.id, table.ana.id, "", reference=source)
    await table.env.settle()
    forward = next(each for each in table.channel.history() if each.id == made.id)
    await table.refused(table.gm.context_menu(table.channel, menu, forward), "forwarded message")


async def test_what_a_proxys_reply_quotes_is_not_rolled(table):
    quoted = (
        "> [Reply to](<https://discord.com/channels/1/2/3>): <@4>\n> I leap [[story 3]] [[lo…\n"
    )
    await roll_post(table, table.ana, await proxy(table, "Ana", quoted + "[[1d20]]"), faces=[9])
    assert table.dice.rolled == [20]


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("Cy", ["Cy"]),
        ("Grukk", ["Grukk"]),
        ("Grukk 🔥", ["Grukk"]),
        ("Grukk the Terrible", ["Grukk"]),
        ("Goblin", GOBLINS),
        ("🗡 Goblin", GOBLINS),
        ("goblin 2 | GM", ["Goblin 2"]),
    ],
)
async def test_a_gm_rolls_a_proxys_post_for_whom_it_names(table, name, meant):
    await fight(table)
    before = await combatants(table)
    await roll_post(table, table.gm, await proxy(table, name, "[[1d20]]"))
    assert await rollers(table) == meant and await combatants(table) == before


@pytest.mark.parametrize(
    ("name", "answer", "meant"),
    [
        ("Ana 🌙", "Ana", "Ana"),
        ("Goblin King", "An NPC", "Goblin King"),
        ("GM", "An NPC", "The GM"),
        ("Grukk's wolf", "An NPC", "Grukk's wolf"),
    ],
)
async def test_a_gm_is_asked_about_a_name_that_is_in_doubt(table, name, answer, meant):
    await fight(table)
    post = await proxy(table, name, "[[1d20]]")
    await table.reply(table.gm, await table.asked(click_roll(table, table.gm, post), name), answer)
    assert await rollers(table) == [meant]


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("[[1d20]]", ["The GM"]),
        ("[[Goblin: scimitar on Ana]]", GOBLINS),
        ("[[gob: scim on Ana, Bo]]", GOBLINS),
        ("[[Gruk: glaive on Ana]] [[1d100]]", ["Grukk", "Grukk"]),
        ("[[goblin2: s:reflex]] [[Grukk: 1d20]]", ["Goblin 2", "Grukk"]),
        ("[[Cy: 1d20+2]] [[Bo: story 1]]", ["Cy", "Bo"]),
        ("[[Weather: 1d6]]", ["The GM"]),
        ("[[Will: +3]] [[Fire: 2d6]]", ["The GM", "The GM"]),
    ],
)
async def test_a_gm_names_the_roller_before_a_colon(table, words, meant):
    await fight(table)
    for name in ("Willow", "Fire giant"):
        await table.do(table.gm, "npc add", name=name, level=3, alignment="N")
    await roll_post(table, table.gm, words)
    assert await rollers(table) == meant


async def test_rollers_of_two_kinds_are_not_counted_as_one(table):
    await fight(table)
    card = await roll_post(table, table.gm, "[[Goblin 2: scimitar on Ana]] [[Grukk: glaive on Bo]]")
    assert title(card) == "Goblin 2 and 1 more attack: 2 misses"


async def test_a_gm_who_names_nobody_rolls_for_whoever_has_the_turn(table):
    await fight(table)
    await table.do(table.gm, "battle move", who="Grukk", initiative=20)
    await table.do(table.gm, "battle next")
    await roll_post(table, table.gm, "[[glaive on Ana]]")
    assert await rollers(table) == ["Grukk"]


async def test_the_gm_has_no_story_dice(table):
    post = await write(table, table.gm, "[[1d20]] [[story 1]]")
    await table.refused(click_roll(table, table.gm, post), "The GM has no Story Dice")


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("[[bite]] [[1d20]]", ["Wolf", "Wolf"]),
        ("[[bite]] [[mace]]", ["Wolf", "Bo"]),
        ("[[Bo: 1d20]] [[wolf: 1d20]] [[story 1]]", ["Bo", "Wolf", "Wolf"]),
    ],
)
async def test_a_player_with_two_characters_rolls_for_each(table, words, meant):
    await table.do(table.gm, "character create", name="Wolf", player=table.bo)
    for who, name in (("Wolf", "Bite"), ("Bo", "Mace")):
        await table.do(table.bo, "sheet add", who=who, name=name, dice="+3")
    await roll_post(table, table.bo, words)
    assert await rollers(table) == meant


async def test_they_are_asked_once_if_nothing_says_which(table):
    await table.do(table.gm, "character create", name="Wolf", player=table.bo)
    post = await write(table, table.bo, "[[1d20]] [[1d6]]")
    await table.reply(table.bo, await table.asked(click_roll(table, table.bo, post)), "Wolf")
    assert await rollers(table) == ["Wolf", "Wolf"]


async def test_a_co_gm_who_sits_out_posts_as_a_player(table):
    olive = table.member("Olive")
    await table.do(table.gm, "table gm", action="add", member=olive)
    await table.do(olive, "character create", at=table.guild.create_text_channel("ooc"), name="Oz")
    question = await table.asked(table.run(olive, "session join", character="Oz"))
    await table.press(olive, question, labels(question)[0])
    post = await write(table, table.ana, "[[1d20]]")
    await table.refused(click_roll(table, olive, post), "its author or a GM")
    post = await write(table, olive, "[[Ana: 1d20]]")
    await table.refused(click_roll(table, olive, post), "Only a post by Ana's player or a GM")
    await roll_post(table, olive, "[[1d20]] [[story 1]]")
    assert await rollers(table) == ["Oz", "Oz"]
