"""Plays a game and keeps its database and export, for later releases to open in their tests.

Run it from the checkout, in the development environment:

    python -m scripts.make_fixtures [--full] [--overwrite]
"""

import argparse
import asyncio
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import migrations
from tests.support import full_game, sample_game
from tests.support.cards import controls
from tests.support.harness import World, open_world

FOLDER = Path(__file__).parent.parent / "tests" / "fixtures"


def names(number: int | str) -> tuple[str, ...]:
    """All three are numbered by the database's format.

    The last holds what Discord would remember: who played, where, and the ids on the buttons.
    """
    return f"database-{number}.db", f"export-{number}.json", f"discord-{number}.json"


NAMES = names(len(migrations.MIGRATIONS))
FULL_NAMES = names(f"{len(migrations.MIGRATIONS)}-full")


async def make(database: Path, export: Path, discord: Path, *, full: bool = False) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        played = Path(scratch) / "storyfate.db"
        async with open_world(played) as first:
            # A day on, no id is one that a test's own server and members will be given.
            await first.env.advance_time(24 * 60 * 60)
            world = World(first.env, played, first.dice)
            if full:
                await full_game.fill_every_field(world)
                await full_game.fill_local_fields(world)
            else:
                await sample_game.play(world)
            export.write_bytes(await world.download())
            facts = {
                "server": world.guild.id,
                "channel": world.channel.id,
                "members": {role: getattr(world, role).id for role in ("gm", "ana", "bo", "cy")},
                "buttons": sorted(
                    {each["custom_id"] for m in world.channel.history() for each in controls(m)}
                ),
            }
        discord.write_bytes(json.dumps(facts, indent=2).encode() + b"\n")
        database.unlink(missing_ok=True)
        with closing(sqlite3.connect(played)) as connection:
            connection.execute("VACUUM INTO ?", (str(database),))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Make this release's fixtures.")
    parser.add_argument("--overwrite", action="store_true", help="replace existing fixtures")
    parser.add_argument("--full", action="store_true", help="a game that uses every stored field")
    parser.add_argument("--folder", type=Path, default=FOLDER)
    options = parser.parse_args(arguments)

    wanted = FULL_NAMES if options.full else NAMES
    paths = [options.folder / name for name in wanted]
    if not options.overwrite and (taken := [path.name for path in paths if path.exists()]):
        raise SystemExit(
            f"Found {', '.join(taken)}. A release's fixtures stay as that release wrote them; "
            "before it ships, --overwrite replaces them."
        )
    options.folder.mkdir(parents=True, exist_ok=True)
    asyncio.run(make(*paths, full=options.full))
    print(f"Wrote {', '.join(wanted)} in {options.folder}")


if __name__ == "__main__":
    main()
