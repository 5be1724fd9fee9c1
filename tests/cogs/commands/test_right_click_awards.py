"""Awarding a die by right-clicking a member or a post."""

import pytest

from tests.support.cards import picks, text
from tests.support.posting import proxy


def award(table, target, by=None):
    return (by or table.gm).context_menu(table.channel, "Award fate die", target)


@pytest.mark.parametrize("on_post", [False, True])
async def test_a_member_or_their_post_earns_one_mirrored_die(table, on_post):
    target = await table.bo.send(table.channel, "I hold the door.") if on_post else table.bo
    reply = await award(table, target)
    assert "Bo gains 1 fate die\nAwarded by Gail." in text(reply) and not reply.response.ephemeral
    assert await table.pools() == {"Ana": 3, "Bo": 4, "Cy": 3, "GM": 7}


@pytest.mark.parametrize(
    "posted_as",
    ["Cy", "cY", "Cy 🌙 [she/her]", "Cyy", ("Cy | Banana")],
)
async def test_a_proxys_post_asks_whose_it_is_and_suggests_the_name(table, posted_as):
    menu = await award(table, await proxy(table, posted_as, "I step up."))
    assert menu.response.ephemeral and next(iter(picks(menu))) == "Cy"
    assert (await table.pools())["Cy"] == 3
    await table.gm.select(menu.response, [picks(menu)["Cy"]])
    assert await table.pools() == {"Ana": 3, "Bo": 3, "Cy": 4, "GM": 7}


async def test_a_player_with_two_characters_is_asked_about(table):
    await table.do(table.gm, "character create", name="Wolf", player=table.bo)
    assert list(picks(await award(table, table.bo))) == ["Bo", "Wolf"]


async def test_refusals(table):
    post = await proxy(table, "Cy", "I step up.")
    await table.refused(award(table, table.bo, by=table.ana), "Only a GM")
    await table.refused(award(table, post, by=table.ana), "Only a GM")
    await table.refused(award(table, table.member("Dee")), "no character seated")
    menu = await award(table, post)
    await table.do(table.cy, "session leave")
    await table.refused(table.gm.select(menu.response, [picks(menu)["Cy"]]), "has left")
    await table.do(table.gm, "session end")
    await table.refused(award(table, table.bo), "No session")
    await table.refused(table.gm.select(menu.response, [picks(menu)["Bo"]]), "has ended")
