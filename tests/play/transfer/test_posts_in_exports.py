"""Posts in the chronicle, through an export and an import, and after an erasure."""

import pytest

from tests.support.cards import picks
from tests.support.channels import links_to, url
from tests.support.erasure import forget
from tests.support.exported import chronicle
from tests.support.pending import nudge, waits
from tests.support.posting import click_roll, narrate_post, proxy, roll_post, write
from tests.support.servers import another_channel
from tests.support.transfers import restore

TALE = "I leap the chasm.\n\n" + "On and on. " * 360 + "Done."


async def play(table, *, by_proxy=False, caller=None):
    """Ana's posts: one rolled, one that narrates, and one that earns a die. A check waits."""
    posts = [
        await (proxy(table, "Ana", words) if by_proxy else write(table, table.ana, words))
        for words in ("[[1d20+2 Balance]] [[story 2 Vault]]", TALE, "I bow.")
    ]
    await roll_post(table, caller or table.ana, posts[0], faces=[9, 3, 1])
    await narrate_post(table, caller or table.ana, posts[1])
    award = await table.gm.context_menu(table.channel, "Award fate die", posts[2])
    if by_proxy:
        award = await table.gm.select(award.response, [picks(award)["Ana"]])
    assert links_to(table, award, posts[2])
    await table.do(table.gm, "check", what="Spot", who="Ana, Bo")
    await nudge(table)
    return posts


@pytest.mark.parametrize("by_proxy", [False, True])
async def test_the_chronicle_and_the_history_keep_each_post(table, by_proxy):
    posts = await play(table, by_proxy=by_proxy)
    rolled, told, earned = (f"([post]({url(table, post)}))" for post in posts)
    story = await chronicle(table, table.bo)
    assert f"Story Dice (Vault): mostly a success. {rolled}\n\n> I leap the chasm." in story
    assert f">\n> {TALE.splitlines()[-1]}\n>\n> — Alex, for Ana {told}\n" in story
    assert f"awarded 1 fate die to Ana. {earned}" in story
    assert links_to(table, await table.do(table.bo, "history"), posts[2])


async def test_what_is_undone_or_secret_is_not_linked_for_players(table):
    await table.do(table.gm, "npc add", name="Lurker", level=3, alignment="CE", hidden=True)
    secret = await write(table, table.gm, "[[Lurker: 1d20]]")
    await roll_post(table, table.gm, secret)
    await roll_post(table, table.ana, "[[1d20]]")
    await table.do(table.gm, "gm undo")
    assert "[post]" not in await chronicle(table, table.bo)
    assert url(table, secret) in await chronicle(table)


async def test_an_import_keeps_them_all(table):
    await play(table)
    await table.do(table.cy, "story", dice=1, faces=[2])
    before, story = await table.export(), await chronicle(table)
    there = await another_channel(table)
    await restore(there, before)
    after = await there.export()
    assert (after["rolls"], after["ledger"]) == (before["rolls"], before["ledger"])
    assert await chronicle(there) == story
    assert await waits(table, table.cy) == ["Narrate Cy's Story roll, with its consequence"] * 2


async def test_a_post_stays_rolled_at_a_table_that_is_restored_in_its_place(table):
    post, *_ = await play(table)
    export = await table.export()
    await table.do(table.gm, "table link", channel=(await another_channel(table)).channel)
    await table.do(table.gm, "table unlink")
    await restore(table, export)
    await table.refused(click_roll(table, table.ana, post), "rolled already")


@pytest.mark.parametrize("by_proxy", [False, True])
@pytest.mark.parametrize("caller", ["ana", "gm"])
async def test_forgetting_a_player_erases_their_posts_whoever_used_them(table, by_proxy, caller):
    posts = await play(table, by_proxy=by_proxy, caller=getattr(table, caller))
    await forget(table, table.ana)
    stored = "\n".join(table.dump())
    theirs = ("chasm", "Balance", "Vault", "Alex", "Ana", table.ana.id, *(p.id for p in posts))
    assert [each for each in theirs if str(each) in stored] == []
    assert await waits(table, table.gm) == ["Spot: waiting for Bo"]
    await restore(await another_channel(table), await table.export())


async def test_forgetting_a_gm_erases_their_narration_of_a_players_roll(table):
    await table.do(table.ana, "story", dice=1, faces=[1])
    post = await narrate_post(table, table.gm, "The rope parts.")
    await forget(table, table.gm)
    stored = "\n".join(table.dump())
    assert "rope" not in stored and str(post.id) not in stored
