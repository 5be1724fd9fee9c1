"""Several names in `/fate award`."""

import pytest

from tests.support.cards import text
from tests.support.menus import offered


@pytest.mark.parametrize(
    "to", ["Ana, Bo", "ana;bo", "Ana and Bo", "Ana & Bo", "Ana, and Bo", "an, Bo, Ana,", "{a} {b}"]
)
async def test_each_who_is_named_gains_the_dice_once(table, to):
    to = to.format(a=table.ana.mention, b=table.bo.mention)
    card = await table.do(table.gm, "fate award", to=to, dice=2)
    assert "Ana and Bo gain 2 fate dice each" in text(card)
    assert await table.pools() == {"Ana": 5, "Bo": 5, "Cy": 3, "GM": 10}
    await table.do(table.gm, "gm undo")
    assert await table.pools() == {"Ana": 3, "Bo": 3, "Cy": 3, "GM": 6}


async def test_everyone_and_a_name_is_still_one_die_each(table):
    await table.do(table.gm, "fate award", to="Ana, everyone")
    assert await table.pools() == {"Ana": 4, "Bo": 4, "Cy": 4, "GM": 9}


async def test_one_bad_name_refuses_them_all(table):
    await table.do(table.cy, "session leave")
    await table.do(table.gm, "npc add", name="Lurker", level=5, alignment="LE", hidden=True)
    for to, why in (("Ana, Zed", "Zed"), ("Ana, Cy", "Cy"), (",", "Name"), ("Ana, Lurk", "hidden")):
        await table.refused(table.run(table.gm, "fate award", to=to), why)


async def test_a_name_with_a_comma_or_an_and_stays_whole(table):
    await table.do(table.ana, "character edit", character="Ana", name="Salt and Bo")
    await table.do(table.cy, "character edit", character="Cy", name="Cy, the Red")
    await table.do(table.gm, "fate award", to="Salt and Bo, Cy, the Red")
    assert await table.pools() == {"Salt and Bo": 4, "Bo": 3, "Cy, the Red": 4, "GM": 8}
    assert await offered(table, table.gm, "fate award", "to", "Salt and B") == ["Salt and Bo"]


async def test_a_doubtful_name_in_the_list_is_asked_about(table):
    await table.do(table.ana, "character edit", character="Ana", name="Cyra")
    await table.do(table.cy, "character edit", character="Cy", name="Cyril")
    question = await table.asked(table.run(table.gm, "fate award", to="Bo, cyr"), "Cyra", "Cyril")
    await table.reply(table.gm, question, "Cyril")
    assert await table.pools() == {"Cyra": 3, "Bo": 4, "Cyril": 4, "GM": 8}


@pytest.mark.parametrize(
    ("typed", "completions"),
    [
        ("Ana, ", ["Ana, Bo", "Ana, Cy"]),
        ("Ana, c", ["Ana, Cy"]),
        ("Ana and B", ["Ana, Bo"]),
        ("Ana, Bo and Cy", ["Ana, Bo, Cy"]),
    ],
)
async def test_autocomplete_finishes_the_last_name_and_keeps_the_rest(table, typed, completions):
    assert await offered(table, table.gm, "fate award", "to", typed) == completions
