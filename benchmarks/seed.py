"""Big databases made of real rows: one table is played through the bot, then copied."""

import sqlite3
from contextlib import closing
from pathlib import Path

from benchmarks.load import serving
from tests.wire.discord_server import DiscordServer
from tests.wire.process import BotProcess
from tests.wire.tables import Table, accepted, query

PLAYERS = 4
ENTRIES_PER_TABLE = 100
# The same people sit at every copy, since their ids are inside the rows.
GM_ID = 700_000_000_000_000_000
# Older than any id that the loopback Discord gives out, as history is.
OLD_IDS = 1 << 59


async def play_one_table(folder: Path) -> Path:
    """A database of one table with a running session and exactly `ENTRIES_PER_TABLE` entries."""
    async with serving(folder) as bot:
        table = await Table.gather(bot.discord, PLAYERS, GM_ID).start()
        await table.award(500)
        for turn in range(ENTRIES_PER_TABLE):
            if count(bot.database, "ledger") == ENTRIES_PER_TABLE:
                break
            player = table.players[turn // 3 % PLAYERS]
            if turn % 3 == 0:
                await accepted(player.slash("roll", dice="d20+5", label="Climb", target=15))
            elif turn % 3 == 1:
                await accepted(player.slash("fate spend"))
            else:
                await accepted(table.gm.slash("fate award", to=player.name, reason="Role-play"))
        await bot.stop()
    return bot.database


def gather(discord: DiscordServer, tables: int) -> list[Table]:
    """The people for `replicate`. The first of a new Discord's servers is the played one."""
    return [Table.gather(discord, PLAYERS, GM_ID) for _ in range(tables)]


def count(database: Path, name: str) -> int:
    return query(database, f"SELECT count(*) FROM {name}")[0]


def columns(connection: sqlite3.Connection, name: str) -> list[str]:
    return [row[1] for row in connection.execute(f"PRAGMA table_info({name})")]


def copy_rows(
    connection: sqlite3.Connection, name: str, changes: dict[str, str], source: str
) -> None:
    values = ", ".join(
        changes.get(column, f'old."{column}"') for column in columns(connection, name)
    )
    connection.execute(f"INSERT INTO {name} SELECT {values} FROM {source}")


def replicate(played: Path, bot: BotProcess, tables: list[Table]) -> None:
    """Gives the bot a database with a copy of the played table for each of `tables`."""
    with closing(sqlite3.connect(played)) as source, closing(sqlite3.connect(bot.database)) as new:
        source.backup(new)
        new.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -500000")
        new.execute("CREATE TEMP TABLE copies (n INTEGER PRIMARY KEY, server, channel)")
        places = [(n, t.channel.guild.id, t.channel.id) for n, t in enumerate(tables)]
        new.executemany("INSERT INTO copies VALUES (?, ?, ?)", places[1:])
        common = {
            "server_id": "copies.server",
            "table_id": f"{OLD_IDS} + n",
            "channel": "copies.channel",
            "interaction_id": f"{OLD_IDS} + old.id * {len(tables)} + n",
        }
        ids = {"servers": "server_id", "tables": "table_id", "links": "channel"}
        for (name,) in new.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table'"
        ).fetchall():
            if "card" in columns(new, name):
                # The messages were on another Discord.
                new.execute(f"UPDATE {name} SET card = NULL")
            is_empty = not new.execute(f"SELECT 1 FROM {name}").fetchone()
            if not is_empty and (name in ids or common.keys() & columns(new, name)):
                changes = common | ({"id": common[ids[name]]} if name in ids else {})
                copy_rows(new, name, changes, f"{name} old, copies")
        new.commit()


def lengthen(database: Path, rolls: int, entries: int) -> None:
    """Repeats the played table's first roll and its ledger entry.

    Each new entry gets a post, as it would in play.
    """
    with closing(sqlite3.connect(database)) as connection:
        (last_roll,) = connection.execute("SELECT last_roll FROM tables").fetchone()
        connection.execute("CREATE TEMP TABLE copies (n INTEGER PRIMARY KEY)")
        numbers = ((n + 1,) for n in range(entries))
        connection.executemany("INSERT INTO copies VALUES (?)", numbers)
        roll = {"id": f"{last_roll} + n"}
        copy_rows(connection, "rolls", roll, f"rolls old, copies WHERE old.id = 1 AND n <= {rolls}")
        entry = {
            "id": f"{ENTRIES_PER_TABLE} + n",
            "roll": f"{last_roll} + 1 + (n - 1) % {rolls}",
            "interaction_id": f"{OLD_IDS} - n",
        }
        copy_rows(
            connection, "ledger", entry, "ledger old, copies WHERE kind = 'roll' AND roll = 1"
        )
        connection.execute(
            "INSERT INTO posts (table_id, id, channel, entry, retired) "
            f"SELECT id, {OLD_IDS} - n, 0, {ENTRIES_PER_TABLE} + n, 1 FROM tables, copies"
        )
        connection.execute("UPDATE tables SET last_roll = last_roll + ?", (rolls,))
        connection.commit()
