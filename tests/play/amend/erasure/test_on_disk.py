"""What the database's file still holds after members of busy tables are erased."""

import random

from bot.model.records import Member
from bot.play.amend.erasure import forgetting
from bot.play.rolls import rolling
from bot.play.roster import characters, npcs
from bot.play.table import gms, sessions
from bot.store.database import Database
from tests.support.club import GM, Club


async def test_tables_that_play_in_turns_leave_no_copy_of_an_erased_name(tmp_path):
    path, chance = tmp_path / "storyfate.db", random.Random(1)
    players = {channel: Member(str(100 + channel), f"Player-{channel}") for channel in range(1, 7)}
    database = await Database.open(path)
    try:
        club = Club(database)
        for channel, player in players.items():
            await club.run(GM, sessions.start(), channel)
            await club.run(player, characters.create(f"Hero {channel}", alignment="LG"), channel)
        for channel in chance.choices(list(players), k=900):
            label = "x" * chance.randint(1, 40)
            await club.run(players[channel], rolling.roll("d20", label), channel)
        for channel in range(2, 7):
            await club.run(players[channel], forgetting.forget(), channel)
    finally:
        await database.close()
    stored = path.read_bytes()
    assert [each.name for each in players.values() if each.name.encode() in stored] == ["Player-1"]


async def test_a_name_given_as_an_npc_is_revealed_leaves_the_file(tmp_path):
    path, second = tmp_path / "storyfate.db", Member("3", "Harper")
    database = await Database.open(path)
    try:
        club = Club(database)
        await club.open()
        await club.run(GM, gms.add(second))
        await club.run(GM, npcs.add("Stranger", 3, "N", hidden=True))
        await club.run(second, npcs.edit("Stranger", name="Zebedee", hidden=False))
        await club.run(GM, rolling.roll("d20", npc="Zebedee"))
        await club.run(second, forgetting.forget())
    finally:
        await database.close()
    assert b"zebedee" not in path.read_bytes().lower()
