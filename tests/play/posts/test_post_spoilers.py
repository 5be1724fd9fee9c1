"""P1: a roll under a spoiler is secret, and one in a quotation or in code is not rolled."""

import json

import pytest

from tests.support.cards import labels, picks, text, title
from tests.support.channels import notified, public_messages
from tests.support.exported import chronicle, hit_points, rolled
from tests.support.fights import fight
from tests.support.other_bots import post_as_bot, use_fate_dice
from tests.support.pending import recall, waits
from tests.support.posting import click_roll, narrate_post, roll_post, write
from tests.support.servers import another_server
from tests.support.transfers import restore


async def known_to(table, member):
    """All that the bot has told the table, or will tell this member."""
    said = [
        text(each) for each in public_messages(table) if each.author.id == table.env.bot.user.id
    ]
    files = [await table.download(member, format=each) for each in ("json", "csv", "markdown")]
    history = text(await table.do(member, "history"))
    return "\n".join((*said, history, *(each.decode() for each in files)))


@pytest.mark.parametrize("quoted", ["> [[story 2]]\n", "`[[story 2]]` ", "```\n[[story 2]]\n```"])
async def test_a_quoted_roll_spends_nothing(table, quoted):
    post = await write(table, table.bo, quoted)
    await table.refused(click_roll(table, table.bo, post), "quotation or in code")
    await roll_post(table, table.bo, f"{quoted}I follow [[1d20]]\n>>> a\n[[story 1]]")
    assert table.dice.rolled == [20] and (await table.pools("story_dice"))["Bo"] == 6


async def test_a_roll_under_a_spoiler_is_secret_until_it_is_revealed(table):
    card = await roll_post(table, table.ana, "I smile. ||[[1d20+70000 filch]]||", faces=[7])
    assert card.response.ephemeral and not card.followups and "70007" in text(card)
    assert "filch" not in await known_to(table, table.bo)
    await table.press(table.ana, card, "Reveal")
    assert "filch" in text(public_messages(table)[-1])


async def test_a_mixed_post_makes_an_open_card_and_a_secret_one(table):
    words = "||[[1d20+70000 filch]] [[story 1 vanish]]|| I chat [[1d20+1 talk]] [[story 1 bow]]"
    post = await write(table, table.ana, words)
    card = await roll_post(table, table.ana, post, faces=[7, 1, 9, 4])
    (secret,) = card.followups
    assert title(card) == "Ana rolls: 10, Story 4" and not card.response.ephemeral
    assert title(secret) == "Ana rolls: 70007, Story 1" and secret.ephemeral
    assert notified(table, card) == set()
    known = await known_to(table, table.bo)
    assert "talk" in known and "bow" in known
    assert not any(each in known for each in ("filch", "vanish", "Story 1", "in secret"))
    assert '"total": 70007' not in known and '"total":70007' not in known
    for member in (table.ana, table.gm):
        assert "in secret: 70007; Story 1, failure (vanish)" in text(
            await table.do(member, "history")
        )

    await table.press(table.ana, card, "Add fate die", faces=[2])
    await table.press(table.ana, secret, "Add fate die", faces=[3])
    assert await rolled(table, "total", "secret") == [
        (70010, True),
        (12, False),
        (1, True),
        (4, False),
    ]
    there, file = await another_server(table), await table.download()
    await restore(there, file)
    assert await there.export() == json.loads(file)


async def test_a_mixed_post_is_rolled_once_and_undone_whole(table):
    post = await write(table, table.ana, "[[1d20]] ||[[story 2 vanish]]||")
    await roll_post(table, table.ana, post)
    await table.refused(click_roll(table, table.ana, post), "rolled already")
    await table.do(table.gm, "gm undo")
    assert await rolled(table) == [] and (await table.pools("story_dice"))["Ana"] == 6
    assert "Story 2" not in await known_to(table, table.bo)


@pytest.mark.parametrize("face", [1, 2])
async def test_a_secret_story_roll_pings_nobody_and_is_narrated_in_secret(table, face):
    await table.do(table.gm, "table settings", pace="post")
    before = len(public_messages(table))
    card = await roll_post(table, table.ana, "||[[story 1 vanish]]||", faces=[face])
    assert labels(card) == ["Narrate", "Reveal"] and len(public_messages(table)) == before + 1
    assert await waits(table, table.gm)
    if face == 1:
        await narrate_post(table, table.gm, "||She trips.||")
    else:
        form = await table.press(table.ana, card, "Narrate")
        await table.ana.submit_modal(form, {"narration": "She trips.", "consequence": "Unseen"})
    await table.do(table.gm, "session end")
    known = await known_to(table, table.bo)
    assert "vanish" not in known and "trips" not in known
    await table.press(table.ana, card, "Reveal")
    assert "vanish" in text(public_messages(table)[-1]) and "trips" in await chronicle(
        table, table.bo
    )


async def test_a_gm_finds_a_secret_story_roll_among_what_waits(table):
    await roll_post(table, table.ana, "||[[story 1 vanish]]||", faces=[4])
    card = await recall(table, table.gm, "secret")
    assert "vanish" in text(card) and "Reveal" in labels(card)


async def test_words_under_a_spoiler_in_an_open_roll_stay_under_it(table):
    card = await roll_post(table, table.ana, "[[1d20 # ||a key||]] [[story 1 to ||steal it||]]")
    assert (
        not card.response.ephemeral
        and "||a key||" in text(card)
        and "to ||steal it||" in text(card)
    )


async def test_the_word_secret_does_as_a_spoiler_does(table):
    await roll_post(table, table.ana, "[[1d20 secret]] [[1d6]]")
    assert await rolled(table, "secret") == [True, False]


async def test_an_attack_is_secret_if_its_damage_is(table):
    await fight(table)
    card = await roll_post(table, table.ana, "[[1d20+8 on Grukk]] ||[[1d6+1]]||", faces=[12, 5])
    assert card.response.ephemeral and await hit_points(table, "Grukk") == 34


async def test_a_roller_who_is_named_under_a_spoiler_makes_no_open_roll(table):
    await fight(table)
    await roll_post(table, table.gm, "||[[Grukk: 1d20]] [[1d4]]|| [[1d6]]")
    assert [each["name"] for each in await rolled(table, "owner")] == ["Grukk", "Grukk", "The GM"]


@pytest.mark.parametrize("roll", ["1d20 Spot", "story 1 Spot"])
@pytest.mark.parametrize("answer", ["Answer in the open", "Roll in secret"])
async def test_a_checks_answer_under_a_spoiler_is_asked_about(table, roll, answer):
    await table.do(table.gm, "check", what="Spot", dc=10, who="Ana")
    post = await write(table, table.ana, f"||[[{roll}]]||")
    question = await table.asked(click_roll(table, table.ana, post), "everyone sees an answer")
    await table.reply(table.ana, question, answer, faces=[4])
    is_secret = answer == "Roll in secret"
    assert await rolled(table, "secret", "called") == [(is_secret, not is_secret)]


async def test_history_says_what_each_story_roll_was_for_and_with_which_statement(table):
    await table.do(table.ana, "story", dice=1, action="Leap", statement="goat", faces=[1, 4])
    words = "[[Cy: 1d20]]" * 9 + "[[Ana: story 1 Recall statement: face]]"
    await roll_post(table, table.gm, words)
    await table.restart()
    csv = (await table.download(table.bo, format="csv")).decode()
    for told in (text(await table.do(table.bo, "history")), csv):
        assert "(Leap): 1, 4, complete success, with “Agile as a mountain goat”" in told
        assert "Ana's Story 2, mostly a failure (Recall), with “Never forgets a face”" in told
    story = await chronicle(table, table.bo)
    assert "Ana spent 1 Story Die (Recall), with “Never forgets a face”: mostly a failure" in story


async def test_the_recap_counts_story_dice_for_whoever_spent_them(table):
    await roll_post(table, table.gm, "[[Cy: 1d20]] ||[[Bo: story 2]]||")
    lines = text(await table.do(table.gm, "session end")).split("\n")
    assert [line[:2] for line in lines if "2 Story" in line] == ["Bo"]


@pytest.mark.parametrize(
    "shown",
    [
        "**Filch**: ||1d20 (8)||\n**Total**: ||70008||",
        "||**Filch**: 1d20 (8)\n**Total**: 70008||",
        "**||Filch||**: 1d20 (8)\n**Total**: 70008",
    ],
)
async def test_another_bots_roll_under_a_spoiler_opens_in_secret(table, shown):
    message = await post_as_bot(table, f"{table.ana.mention}  :game_die:\n{shown}")
    await table.refused(use_fate_dice(table, table.bo, message), "only Ana's player or a GM")
    card = await use_fate_dice(table, table.ana, message)
    await table.press(table.ana, card, "Add fate die", faces=[3])
    assert card.response.ephemeral and await rolled(table, "total", "secret") == [(70011, True)]
    await table.refused(use_fate_dice(table, table.bo, message), "opened it in secret")
    assert "Filch" not in await known_to(table, table.bo)


@pytest.mark.parametrize(("pick", "roll"), [(0, (17, False)), (1, (7, True))])
async def test_of_several_totals_only_the_hidden_one_is_secret(table, pick, roll):
    field = "**Damage**: 2d10 (8, 9) = `17`\n**Damage**: ||1d8 (4) + 3 = `7`||"
    menu = await use_fate_dice(table, table.ana, await post_as_bot(table, field=field))
    assert list(picks(menu))[1] == "Total 2, under a spoiler"
    await table.ana.select(menu.response, [list(picks(menu).values())[pick]])
    assert await rolled(table, "total", "secret") == [roll]


async def test_a_total_typed_for_a_message_with_a_spoiler_is_secret(table):
    form = await use_fate_dice(table, table.ana, await write(table, table.ana, "I got ||14||"))
    assert (await table.ana.submit_modal(form, {"total": "14"})).response.ephemeral
    assert await rolled(table, "total", "secret") == [(14, True)]


@pytest.mark.parametrize(
    "quoted",
    [
        "> **Result**: 1d20 (8) + 5\n> **Total**: 13\nNice!",
        ">>> **Result**: 1d20 (8) + 5\n**Total**: 13",
        "> 'climb', ` 17 ` ⟵ [12] 1d20 + 5",
    ],
)
async def test_a_quoted_roll_of_another_bot_is_not_the_quoters(table, quoted):
    await table.refused(
        use_fate_dice(table, table.bo, await write(table, table.bo, quoted)), "only quotes"
    )
