"""Erasure in the databases of earlier releases, which have only their ledgers to go by."""

import json
import shutil

import pytest

from scripts.make_fixtures import FOLDER, names
from tests.support.erasure import WORDS, forget, left, same_numbers
from tests.support.harness import open_world
from tests.support.releases import return_to_the_server
from tests.support.servers import add_gm, another_channel
from tests.support.transfers import restore


@pytest.mark.parametrize("release", [1, 8])
async def test_a_gms_words_go_and_every_number_stays(tmp_path, release):
    database, _, discord = (FOLDER / name for name in names(release))
    async with open_world(shutil.copy(database, tmp_path / "old.db")) as world:
        await return_to_the_server(world, json.loads(discord.read_bytes()))
        second = await add_gm(world)
        before = await world.export(second)
        players = left(world, world.ana, *WORDS["ana"], *WORDS["bo"])

        await forget(world, world.gm)
        assert left(world, world.gm, *WORDS["gm"], "Bog hound", "Worry", "Marsh wight") == []
        assert left(world, world.ana, *WORDS["ana"], *WORDS["bo"]) == players
        same_numbers(before, await world.export(second))
        await world.do(second, "gm resolve", faces=(3,))
        assert (await world.export(second))["rolls"][-1]["total"] == 3
        await restore(await another_channel(world), await world.download(second), second)
