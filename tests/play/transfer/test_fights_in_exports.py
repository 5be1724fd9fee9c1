"""Monsters, turns and hit points through an export, an import and an erasure."""

import json

import pytest

from bot.model.errors import Refusal
from bot.play.transfer.reading import read_export
from tests.support.cards import text, title
from tests.support.erasure import forget
from tests.support.exported import hit_points
from tests.support.fights import fight
from tests.support.servers import another_server
from tests.support.transfers import restore


@pytest.fixture
async def export(table):
    """It is Ana's turn, and her hit on Goblin 1 is still open."""
    await fight(table)
    await table.do(table.gm, "battle initiative", faces=[18, 15, 3, 10, 7])
    await table.do(table.gm, "battle next")
    await table.do(table.gm, "hp", who="Ana", change="-6")
    await table.do(table.ana, "roll", dice="longsword", on="Goblin 1", faces=[7, 1])
    return await table.export()


async def test_an_export_has_the_documented_fields(table, export):
    (goblin,) = export["monsters"]
    assert (goblin["name"], goblin["sheet"]["ac"], goblin["sheet"]["max_hp"]) == ("Goblin", 15, 7)
    struck = next(each for each in export["combatants"] if each["who"]["name"] == "Goblin 1")
    assert (struck["hp"], struck["initiative"]) == (2, 12)
    assert export["battles"][0]["turn"]["who"]["name"] == "Ana"
    assert b"Goblin 1 \xe2\x88\x925 hp (to 2)" in await table.download(format="csv")


async def test_the_fight_goes_on_after_an_import(table, export):
    there = await another_server(table)
    await restore(there, export)
    assert await there.export() == export
    await there.do(there.gm, "fate fumble", on="Ana", roll="6")
    assert await hit_points(there, "Ana", "Goblin 1") == (24, 7)
    assert title(await there.do(there.ana, "battle next")).endswith("Round 1 · Bo's turn")


DAMAGE = {
    "hit points do not match the ledger": [
        lambda d: d["health"][0].update(lost=1),
        lambda d: d["health"][0]["blows"][0].update(amount=1),
        lambda d: d["characters"][0]["sheet"].update(hp=30),
        lambda d: d["monsters"][0]["sheet"].update(hp=3),
        lambda d: d["combatants"][0].update(hp=99),
        lambda d: d["ledger"][-1].update(hit_points=[]),
    ],
    "not in the file": [
        lambda d: d["health"].pop(),
        lambda d: d["rolls"][-1].update(hurts=["foe:1"]),
    ],
    "no such roll": [lambda d: d["combatants"][0].update(initiative_roll=7)],
    "after the ledger ends": [lambda d: d["battles"][0]["turn"].update(entry=999)],
    "no game could have dealt": [lambda d: d["health"][0]["blows"][0].update(roll=999)],
    "cannot be rolled": [lambda d: d["monsters"][0]["sheet"]["rolls"][0].update(dice="lots")],
}


def test_an_inconsistent_file_is_refused_with_its_cause(export):
    for cause, edits in DAMAGE.items():
        for edit in edits:
            document = json.loads(json.dumps(export))
            edit(document)
            with pytest.raises(Refusal, match=cause):
                read_export(json.dumps(document).encode())


async def test_the_fight_goes_on_when_a_player_is_forgotten(table, export):
    await forget(table, table.ana)
    assert "Bo's turn" in text(await table.do(table.gm, "battle next"))
    data = await table.download()
    assert b"Ana" not in data and await hit_points(table, "Goblin 1") == 2
    await restore(await another_server(table), data)
