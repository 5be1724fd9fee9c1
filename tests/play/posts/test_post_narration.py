"""`Use as narration`."""

import pytest

from tests.support.cards import labels, text
from tests.support.channels import links_to, public_messages
from tests.support.exported import rolled
from tests.support.pending import waits
from tests.support.posting import click_narrate, narrate_post, proxy, roll_post, write

LONGEST = "\n\n".join(["She leaps, *and the rope sings*, " * 6 + "on"] * 20)[:3999] + "!"


def story(table, face, member=None, **options):
    return table.do(member or table.ana, "story", dice=1, faces=[face], **options)


async def told(table):
    return [each["narration"] for each in await rolled(table, "story") if each]


async def test_the_post_goes_on_the_rolls_card_and_pays_the_consequence(table):
    card = await story(table, 3)
    post = await write(table, table.ana, "I leap.\n\nMy pack falls.")
    before = len(public_messages(table))
    reply = await click_narrate(table, table.ana, post)
    assert links_to(table, reply, card) and len(public_messages(table)) == before
    assert "> I leap.\n\n> My pack falls." in text(card) and links_to(table, card, post)
    assert await waits(table, table.ana) == []
    await table.do(table.gm, "gm undo")
    assert "I leap" not in text(card) and len(await waits(table, table.ana)) == 1


@pytest.mark.parametrize("where", ["alone", "among rolls", "on a check"])
async def test_the_longest_post_is_shown_whole(table, where):
    if where == "among rolls":
        card = await roll_post(table, table.ana, "[[1d20]] [[story 1]]", faces=[9, 4])
    elif where == "on a check":
        card = await table.do(table.gm, "check", what="Climb", dc=10)
        await story(table, 4, action="Climb")
    else:
        card = await story(table, 4)
    post = await narrate_post(table, table.ana, LONGEST)
    assert len(LONGEST) == 4000 and await told(table) == [LONGEST]
    for shown in (card, await table.do(table.bo, "history")):
        assert "".join(LONGEST.split()) in "".join(text(shown).replace(">", "").split())
        assert links_to(table, shown, post)


async def test_a_post_too_full_of_marks_for_a_card_is_still_kept_and_linked(table):
    card = await story(table, 4)
    post = await narrate_post(table, table.ana, "*" * 4000)
    assert await told(table) == ["*" * 4000] and links_to(table, card, post)
    assert links_to(table, await table.do(table.bo, "history"), post)


async def test_the_form_does_not_cut_a_long_post(table):
    card = await story(table, 4)
    post = await narrate_post(table, table.ana, LONGEST)
    form = await table.press(table.ana, card, "Edit narration")
    assert form.modal["components"][0]["component"]["value"] == LONGEST
    await table.ana.submit_modal(form, {"narration": LONGEST[:-1] + "?"})
    assert await told(table) == [LONGEST[:-1] + "?"] and not links_to(table, card, post)


async def test_an_edited_post_replaces_its_own_narration(table):
    await story(table, 4)
    post = await narrate_post(table, table.ana, "I leep.")
    await table.refused(click_narrate(table, table.ana, post), "already")
    await story(table, 3)
    await table.ana.edit(post, "I leap.")
    await narrate_post(table, table.ana, post)
    assert await told(table) == ["I leap.", ""]


async def test_one_post_can_tell_two_rolls(table):
    await roll_post(table, table.ana, "[[story 1 Leap]] [[story 1 Hide]]", faces=[4, 3])
    post = await write(table, table.ana, "I leap, and hide.")
    for answer in ("#2 Ana: Hide", "#1 Ana: Leap"):
        question = await table.asked(click_narrate(table, table.ana, post), "Which Story roll")
        await table.reply(table.ana, question, answer)
    assert await told(table) == ["I leap, and hide."] * 2


async def test_another_post_replaces_a_narration_only_when_asked_to(table):
    await story(table, 4, action="Leap")
    await narrate_post(table, table.ana, "First.")
    question = await table.asked(
        click_narrate(table, table.ana, await write(table, table.ana, "X"))
    )
    assert labels(question) == ["Replace #1 Ana: Leap", "Cancel"]
    await table.reply(table.ana, question, "Replace")
    assert await told(table) == ["X"]


async def test_a_failure_is_the_gms_to_tell(table):
    card = await story(table, 1)
    own = await write(table, table.ana, "I nearly make it.")
    await table.refused(click_narrate(table, table.ana, own), "the GM narrates")
    await story(table, 4, table.bo)
    await narrate_post(table, table.gm, "The rope parts.")
    assert await told(table) == ["The rope parts.", ""] and "Narrated by Gail" in text(card)


@pytest.mark.parametrize("by_proxy", [False, True])
@pytest.mark.parametrize("caller", ["ana", "gm"])
async def test_its_author_or_a_gm_can_and_the_words_stay_the_authors(table, by_proxy, caller):
    card = await story(table, 4)
    await story(table, 4, table.bo)
    post = await (proxy(table, "Ana", "Up!") if by_proxy else write(table, table.ana, "Up!"))
    await table.refused(click_narrate(table, table.bo, post), "its author or a GM")
    await narrate_post(table, getattr(table, caller), post)
    assert await told(table) == ["Up!", ""] and "Narrated by" not in text(card)


async def test_it_can_come_after_the_session_and_a_restart(table):
    card = await story(table, 2)
    await table.do(table.gm, "session end")
    await table.restart()
    await narrate_post(table, table.ana, "At last I write.")
    assert "At last I write." in text(card)


async def test_a_roll_whose_card_is_gone_gets_a_new_one(table):
    card = await story(table, 4)
    table.env.backend.delete_message(table.channel.id, card.response.id)
    post = await narrate_post(table, table.ana, "I leap.")
    await table.ana.edit(post, "I leap far.")
    await narrate_post(table, table.ana, post)
    assert "I leap far." in text(public_messages(table)[-1])


async def test_refusals(table):
    post = await write(table, table.ana, "I leap.")
    await table.refused(click_narrate(table, table.ana, post), "no Story roll")
    await story(table, 4)
    picture = await table.ana.send(table.channel, attachments=[("leap.png", b"png")])
    await table.refused(click_narrate(table, table.ana, picture), "no text")
    lobby = table.guild.create_text_channel("lobby")
    stray = await write(table, table.ana, "I leap.", at=lobby)
    await table.refused(click_narrate(table, table.ana, stray, at=lobby), "/session start")
    await table.do(table.gm, "table settings", story=False)
    await table.refused(click_narrate(table, table.ana, post), "Story Dice are off")
