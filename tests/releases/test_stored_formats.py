"""What any release wrote must open, whole, in every later release."""

import json
import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

import migrations
from bot.store.admin.audit import audit
from scripts import make_fixtures
from scripts.make_fixtures import FOLDER
from tests.support.cards import text
from tests.support.harness import open_world
from tests.support.releases import holds, return_to_the_server
from tests.support.sample_game import POOLS, plays_on
from tests.support.transfers import restore

FORMATS = (1, 8, 13)
# Games in which every field of their format has a value.
FULL_GAMES = ("8-full", "13-full")


@pytest.fixture(params=FORMATS)
def release(request):
    database, export, discord = (FOLDER / name for name in make_fixtures.names(request.param))
    return SimpleNamespace(
        database=database, export=export.read_bytes(), discord=json.loads(discord.read_bytes())
    )


@pytest.fixture
async def old(tmp_path, release):
    async with open_world(shutil.copy(release.database, tmp_path / "old.db")) as world:
        await return_to_the_server(world, release.discord)
        world.old_buttons = release.discord["buttons"]
        yield world
        assert await audit(world.env.bot.database.reader) == []


async def press_old(world, member, action, *faces):
    """Presses the newest of the release's buttons for an action, on a message made to hold it."""
    ids = [id for id in world.old_buttons if id.split(":")[1] == action]
    button = {"type": 2, "style": 1, "label": "Old"}
    button["custom_id"] = max(ids, key=lambda id: int(id.split(":")[3]))
    backend = world.env.backend
    rows = [{"type": 1, "components": [button]}]
    backend.create_message(world.channel.id, backend.bot_user.id, "Card", components=rows)
    return text(await world.press(member, world.channel.last_message, "Old", faces=faces))


def test_the_present_format_has_its_fixtures():
    assert FORMATS[-1] == len(migrations.MIGRATIONS)
    assert make_fixtures.names(FULL_GAMES[-1]) == make_fixtures.FULL_NAMES


@pytest.mark.parametrize("release", FULL_GAMES, indirect=True)
async def test_a_database_with_every_field_opens_whole(old, release):
    assert holds(await old.export(), json.loads(release.export))
    waiting = text(await old.do(old.gm, "pending"))
    assert "Dee's request" in waiting and "nudged" in waiting
    assert "Playing this session" in text(await old.do(old.gm, "table gm"))


@pytest.mark.parametrize("release", FULL_GAMES, indirect=True)
async def test_an_export_with_every_field_imports_whole(world, release):
    await return_to_the_server(world, release.discord)
    await restore(world, release.export)
    assert holds(await world.export(), json.loads(release.export))


@pytest.mark.parametrize("release", ["13-full"], indirect=True)
async def test_a_stored_bestiary_still_plays(old):
    await old.do(old.gm, "table settings", system="3.5")
    card = await old.do(old.gm, "sheet show", who="Fen hare")
    assert "resist cold" in text(card) and "Its leap" in text(card.followups[0])


async def test_the_database_opens_whole_and_plays_on(old, release):
    assert holds(await old.export(), json.loads(release.export))
    await plays_on(old)


async def test_old_buttons_work(old):
    assert "countered" in await press_old(old, old.cy, "counter")
    assert "claim earns a fate die" in await press_old(old, old.gm, "approve")
    assert "complete success" in await press_old(old, old.ana, "story", 4)
    assert await old.pools() == POOLS | {"Cyrène": 0, "Bo": 5, "GM": 7}


async def test_old_actions_can_be_undone(old):
    await old.do(old.gm, "gm undo")
    await old.do(old.gm, "gm undo")
    assert await old.pools() == POOLS | {"GM": 7}
    assert (await old.last_roll())["total"] == 13


async def test_the_export_imports_whole_and_plays_on(world, release):
    await return_to_the_server(world, release.discord)
    await restore(world, release.export)
    assert holds(await world.export(), json.loads(release.export))
    await plays_on(world)


# Rolls that the d20 rules would now decide the other way, put in place of two open ones.
NATURALS = {
    5: {"label": "Longsword attack", "natural": 20, "base": 21, "target": 30},
    6: {"label": "Climb check", "natural": 1, "base": 16, "target": 10},
}
NATURALS = {id: fields | {"working": "", "secret": False} for id, fields in NATURALS.items()}


async def keeps_its_naturals(world):
    async def results():
        rolls = (await world.export())["rolls"]
        return [(roll["total"], roll["outcome"]) for roll in rolls if roll["id"] in NATURALS]

    assert await results() == [(21, "failure"), (16, "failure")]
    await world.do(world.gm, "fate spend", roll="5", npc="Lurker", faces=(2,))
    await world.do(world.gm, "fate fumble", roll="6", faces=(1,))
    await world.restart()
    assert await results() == [(23, "failure"), (15, "failure")]
    # Any fate die lifts a natural 1, as it always has.
    await world.do(world.bo, "fate spend", roll="6", faces=(1,))
    assert await results() == [(23, "failure"), (16, "success")]


@pytest.mark.parametrize("release", [1], indirect=True)
async def test_rolls_from_before_kinds_keep_their_outcomes_when_migrated(tmp_path, release):
    path = shutil.copy(release.database, tmp_path / "old.db")
    with closing(sqlite3.connect(path)) as connection, connection:
        for id, fields in NATURALS.items():
            columns = ", ".join(f"{name} = :{name}" for name in fields)
            connection.execute(f"UPDATE rolls SET {columns} WHERE id = {id}", fields)
    async with open_world(path) as world:
        await return_to_the_server(world, release.discord)
        await keeps_its_naturals(world)


@pytest.mark.parametrize("release", [1], indirect=True)
async def test_rolls_from_before_kinds_keep_their_outcomes_when_imported(world, release):
    export = json.loads(release.export)
    for roll in export["rolls"]:
        if fields := NATURALS.get(roll["id"]):
            roll |= fields | {"total": fields["base"], "outcome": "failure"}
    await return_to_the_server(world, release.discord)
    await restore(world, export)
    await keeps_its_naturals(world)


def test_the_script_overwrites_only_when_told_to(tmp_path):
    export = tmp_path / make_fixtures.NAMES[1]
    export.write_text("kept")
    with pytest.raises(SystemExit, match="--overwrite"):
        make_fixtures.main(["--folder", str(tmp_path)])
    assert list(tmp_path.iterdir()) == [export]
    assert export.read_text() == "kept"

    make_fixtures.main(["--folder", str(tmp_path), "--overwrite"])
    assert {path.name for path in tmp_path.iterdir()} == set(make_fixtures.NAMES)
    assert json.loads(export.read_bytes())["table"]["name"] == "Marches of Ys"
