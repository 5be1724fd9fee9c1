"""Where a table is played: links, threads, new tables, and deleting one."""

import json

import discord
import pytest

from tests.support.cards import labels, text


async def has_no_table(table, channel):
    return "no table" in text(await table.run(table.gm, "history", at=channel))


@pytest.mark.parametrize("linked", ["channel", "thread", "forum", "category"])
async def test_a_link_covers_all_that_is_made_inside_it_until_it_is_unlinked(table, linked):
    guild = table.guild
    if linked == "thread":
        target = place = await table.thread("Aside", guild.create_text_channel("lobby"))
    else:
        make = {"channel": guild.create_text_channel, "forum": guild.create_forum_channel}
        target = make.get(linked, guild.create_category)("more")
    await table.do(table.gm, "table link", channel=target)
    if linked == "category":
        place = await table.thread("New", guild.create_text_channel("inner", category=target))
    elif linked != "thread":
        place = await table.thread("New", target)
    await table.restart()
    await table.do(table.ana, "fate spend", at=place)
    assert (await table.pools())["Ana"] == 2
    assert target.mention in text(await table.do(table.ana, "table gm"))
    await table.do(table.gm, "table unlink", channel=target)
    assert await has_no_table(table, place)


async def test_a_bare_link_brings_the_gms_table_here(table):
    voice = table.guild.create_voice_channel("Tavern")
    await table.refused(table.run(table.ana, "table link", at=voice), "GM of no table")
    await table.do(table.gm, "table link", at=voice)
    assert await table.pools(at=voice) == await table.pools()
    await table.do(table.gm, "table unlink", at=voice)
    assert await has_no_table(table, voice)


async def test_a_gm_of_several_tables_says_which(table):
    second, third = map(table.guild.create_text_channel, ("second", "third"))
    await table.do(table.gm, "table new", at=second, name="Side quest")
    await table.refused(table.run(table.gm, "table link", at=third), "several tables")
    await table.refused(table.run(table.gm, "table link", at=third, table="Side qest"), "Closest")
    await table.do(table.gm, "table link", at=third, table="side QUEST")
    assert "Side quest" in text(await table.do(table.gm, "table gm", at=third))


async def test_links_cannot_take_or_strand_a_table(table):
    theirs, free = map(table.guild.create_text_channel, ("theirs", "free"))
    await table.do(table.bo, "session start", at=theirs)
    their_thread, own_thread = await table.thread("A", theirs), await table.thread("B")
    for member, command, channel, why in (
        (table.ana, "link", free, "Only a GM"),
        (table.ana, "unlink", table.channel, "Only a GM"),
        (table.gm, "link", table.channel, "this table already"),
        (table.gm, "link", theirs, "another table"),
        (table.gm, "link", their_thread, "Ask that table's GM"),
        (table.gm, "unlink", theirs, "not linked"),
        (table.gm, "unlink", own_thread, "not linked"),
        (table.gm, "unlink", table.channel, "only channel"),
    ):
        await table.refused(table.run(member, f"table {command}", channel=channel), why)


async def test_a_channel_keeps_its_own_table_inside_a_linked_category(table):
    category = table.guild.create_category("Games")
    theirs = table.guild.create_text_channel("theirs", category=category)
    await table.do(table.bo, "session start", at=theirs)
    await table.do(table.gm, "table link", channel=category)
    assert await table.pools(at=theirs) == {"GM": 3}


async def test_table_new_gives_one_thread_its_own_game(table):
    own, sibling = await table.thread("One-shot"), await table.thread("Scene")
    await table.do(table.bo, "table new", at=own)
    await table.do(table.bo, "session start", at=own)
    await table.do(table.ana, "session join", at=own)
    await table.do(table.ana, "fate spend", at=own, dice=2)
    await table.do(table.ana, "fate spend", at=sibling)
    assert await table.pools(at=own) == {"Ana": 1, "GM": 4}
    assert (await table.pools())["Ana"] == 2
    await table.refused(table.run(table.gm, "fate award", at=own, to="Ana"), "Only a GM")
    await table.refused(table.run(table.gm, "table new", at=own), "has a table already")
    await table.refused(table.run(table.bo, "table new", at=sibling), "is playing here")


async def test_delete_asks_first_and_offers_the_export(table):
    await table.refused(table.run(table.ana, "table delete"), "Only a GM")
    before = table.dump()
    question = await table.do(table.gm, "table delete")
    assert question.response.ephemeral
    export = await table.press(table.gm, question, "Export")
    assert export.response.ephemeral
    assert json.loads(await export.response.attachments[0].read())["gm_pool"]["fate_dice"] == 6
    await table.press(table.gm, question, "Cancel")
    assert not labels(question) and table.dump() == before


async def test_delete_checks_again_who_is_the_gm(table):
    question = await table.do(table.gm, "table delete")
    await table.gm.slash(table.channel, "table gm", action="hand_over", member=table.bo)
    await table.refused(table.gm.click(question.response, label="Delete table"), "Only a GM")


async def test_delete_erases_that_table_alone_and_takes_down_its_board(table):
    other = table.guild.create_text_channel("other")
    await table.do(table.bo, "session start", at=other)
    roll = await table.do(table.ana, "roll", dice="1d20", label="Unforgettable")
    stale = table.frozen(roll)
    question = await table.do(table.gm, "table delete")
    await table.press(table.gm, question, "Delete table")

    assert "Unforgettable" not in str(table.dump())
    assert not table.channel.pinned_messages()
    assert all("deleted" in text(card) and not labels(card) for card in (table.board, roll))
    await table.do(table.ana, "session join", at=other)
    assert await table.pools(at=other) == {"Ana": 3, "GM": 4}
    await table.do(table.gm, "session start")
    assert await table.pools() == {"GM": 3}
    await table.refused(table.ana.click(stale, label="Add fate die"), "deleted")
    await table.refused(table.gm.click(question.response, label="Delete table"), "deleted")


async def test_a_bystander_cannot_take_a_thread_that_was_played_in(table):
    thread = await table.thread("Chapter 2")
    await table.do(table.ana, "story", at=thread, dice=1)
    await table.do(table.gm, "session end")
    await table.refused(table.run(table.member("Mal"), "table new", at=thread), "is playing here")
    await table.do(table.gm, "table new", at=thread)


async def test_a_gm_links_only_a_channel_that_they_can_view(table, monkeypatch):
    # SimCord offers only channels in view, so this stands in for the resolved permissions.
    unseen = property(lambda channel: discord.Permissions.none(), lambda channel, value: None)
    monkeypatch.setattr(discord.app_commands.AppCommandChannel, "permissions", unseen)
    staff = table.guild.create_text_channel("staff")
    await table.refused(table.run(table.gm, "table link", channel=staff), "cannot view")
