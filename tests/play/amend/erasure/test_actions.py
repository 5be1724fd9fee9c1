"""`/privacy forget` and the words on sheets, actions and called checks."""

import json

import pytest

from tests.support.cards import text
from tests.support.checks import answer_with
from tests.support.erasure import forget
from tests.support.servers import add_gm, another_channel
from tests.support.transfers import files_of, restore


async def on_disk(table, *words):
    """Which of these the file holds once the bot has stopped."""
    await table.restart()
    stored = b"".join(path.read_bytes() for path in table.path.parent.glob("storyfate.db*"))
    return [word for word in words if word.lower().encode() in stored.lower()]


async def round_trips(table, gm):
    there, export = await another_channel(table, "copy"), await table.download(gm)
    await restore(there, export, gm)
    assert await there.download(gm) == export


@pytest.fixture
async def table(table):
    table.second = await add_gm(table)
    await table.do(table.second, "npc add", name="Ogre", level=4, alignment="CE")
    await table.do(table.second, "sheet edit", who="Ogre", ac=15)
    await table.do(table.bo, "sheet edit", ac=15)
    return table


async def test_a_players_named_and_typed_rolls_go(table):
    ana, gm = table.ana, table.gm
    words = ("Quillblade", "rimefrost", "Zephyrstep", "gloamstab", "venomkiss", "Yonderbow")
    await table.do(ana, "sheet add", name="Quillblade", dice="+8", damage="1d8+4 rimefrost")
    await table.do(ana, "sheet add", name="Zephyrstep", dice="+3")
    await table.do(ana, "sheet remove", name="Zephyrstep")
    await table.do(ana, "roll", dice="1d20+1 Yonderbow; 1d6", on="Ogre", faces=(19, 1))
    await table.do(gm, "gm undo")
    await table.do(gm, "roll", dice="Quillblade", character="Ana", on="Ogre")
    card = await table.do(ana, "roll", dice="quill +1 gloamstab", on="Ogre", faces=(20, 15, 3, 4))
    await table.do(ana, "roll", dice="1d6 venomkiss damage", faces=(5,))
    await table.do(gm, "check", what="Stealth", dc=10)
    own = json.loads((await files_of(await table.do(ana, "privacy export")))[0][1])
    assert own["servers"][0]["characters"][0]["sheet"]["rolls"][0]["name"] == "Quillblade"
    assert await on_disk(table, *words) == list(words)

    await forget(table, ana)
    assert await on_disk(table, *words, "quill") == []
    chronicle = (await table.download(format="markdown")).decode()
    assert "15 damage" in chronicle and "called for Stealth" in chronicle
    await table.do(gm, "fate fumble", roll="4", faces=(1,))
    assert "1d8 (3) + 4 + 1d8 (4) + 4 = 15" in text(card)
    await round_trips(table, gm)


async def test_a_gms_rolls_go_from_an_npcs_sheet_and_from_another_gms_attacks(table):
    gm, second = table.gm, table.second
    await table.do(gm, "sheet add", who="Ogre", name="Quillmaul", dice="+8", damage="2d6 rimefrost")
    await table.do(gm, "sheet add", who="Ogre", name="Zephyrstep", dice="+3")
    await table.do(second, "sheet add", who="Ogre", name="Bite", dice="+1", damage="1d4")
    for options in ({}, {"label": "Charge"}):
        for dice in ("Quillmaul damage", "Quillmaul", "Zephyrstep +2"):
            await table.do(second, "roll", dice=dice, npc="Ogre", **options)
        await table.do(second, "gm undo")
        await table.do(second, "gm close")
    await table.do(second, "gm attack", name="Quillmaul", npc="Ogre", on="Bo", faces=(20, 19))
    await table.do(second, "gm resolve")
    await table.do(second, "roll", dice="Quillmaul", npc="Ogre", on="Bo", faces=(6,))

    await forget(table, gm)
    assert await on_disk(table, "Quillmaul", "rimefrost", "Zephyrstep", "Bite") == ["Bite"]
    assert "hit" in text(await table.do(second, "fate spend", npc="Ogre"))
    await table.do(second, "roll", dice="Bite", npc="Ogre", on="Bo")
    await round_trips(table, second)


async def test_the_name_of_a_gms_check_goes_from_its_answers(table):
    gm, second = table.gm, table.second
    await table.do(table.cy, "roll", dice="1d20 Spot")
    await table.do(gm, "check", what="Spot", who="Bo")
    await table.do(gm, "check", what="Zephyrstep", who="Bo, Ogre")
    await table.do(table.bo, "roll", dice="1d20 Zephyrstep")
    for _ in range(2):
        await table.do(second, "gm undo")
    call = {"what": "Quillcraft", "dc": 12, "who": "Ana, Bo, Ogre", "damage": "2d6 rimefrost"}
    card = await table.do(gm, "check", **call)
    await table.do(table.ana, "story", dice=1, action="Quillcraft", faces=(4,))
    await table.do(table.bo, "roll", dice="1d20+2 Quillcraft")
    await table.do(table.bo, "fate spend")
    await table.do(second, "fate spend", npc="Ogre")
    await table.press(second, card, "Close")

    await forget(table, gm)
    assert await on_disk(table, "Quillcraft", "rimefrost", "Zephyrstep") == []
    assert "Cy rolled (Spot)" in (await table.download(second, format="csv")).decode()
    await round_trips(table, second)


async def test_a_check_stays_open_once_its_gm_is_forgotten(table):
    card = await table.do(table.gm, "check", what="Quillcraft", dc=12)
    await forget(table, table.gm)
    await answer_with(table, table.ana, card, "+10", faces=(5,))
    await table.press(table.second, card, "Close")
    assert "1 of 1 made it" in text(card)
    assert await on_disk(table, "Quillcraft") == []
    await round_trips(table, table.second)
