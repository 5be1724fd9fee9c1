"""A large vault into a bestiary while other servers play, and what using it then costs."""

import random
from itertools import cycle, product

import psutil

from benchmarks import watched
from benchmarks.bulk import OTHER_TABLES, PATIENCE, Watch
from benchmarks.load import for_each, latency, percentile
from benchmarks.report import Run, milliseconds
from bot.model import limits
from tests.support.zips import zipped
from tests.wire.discord_server import DiscordServer, until
from tests.wire.members import Upload
from tests.wire.process import BotProcess
from tests.wire.tables import Table, accepted
from tests.wire.traffic import passes_check

SAVED_IN_SECONDS = 30
_SOUNDS = "ka mor ul ven dra sith og bel fen tur gal ish nok ra zu pel wyr hob".split()  # noqa: SIM905
_SKILLS = ("Acrobatics", "Bluff", "Climb", "Fly", "Intimidate", "Perception", "Stealth", "Swim")
_NOTE = """---
name: {name}
statblock: inline
---
```statblock
layout: Basic Pathfinder 1e Layout
name: {name}
alignment: NE
size: Large
type: magical beast
INI: +{n[0]}
perception: +{n[1]}
AC: 2{n[2]}, touch 1{n[3]}, flat-footed 1{n[4]} (natural +9, size -1)
HP: 1{n[5]}{n[6]}
hit_dice: 1{n[7]}d10+{n[8]}0
saves: Fort +1{n[9]}, Ref +{n[10]}, Will +{n[11]}
immune: paralysis, sleep
resist: cold 10, fire 5
DR: 5/magic
SR: 2{n[12]}
melee: bite +1{n[13]} (2d6+{n[14]} plus poison), 2 claws +1{n[15]} (1d8+{n[16]} plus grab)
special_attacks: breath weapon (40-ft. cone, DC 2{n[17]}, {n[18]}d8 acid), constrict (1d8+{n[16]})
pf1e_stats: [2{n[0]}, 1{n[1]}, 2{n[2]}, 1{n[3]}, 1{n[4]}, 1{n[5]}]
CMB: 1{n[19]}
CMD: 3{n[20]} (38 vs. trip)
skills: {skills}
special_abilities:
  - name: Poison (Ex)
    desc: Bite-injury; save Fort DC 1{n[21]}; frequency 1/round for 6 rounds; effect 1d4 Str.
```
# Description
{prose}
"""


def vault(size: int) -> tuple[list[str], bytes]:
    """Invented notes of about 5 KB, no two of which have the same numbers."""
    chance = random.Random(28)
    names = ["{}{} {}".format(*each).title() for each in product(_SOUNDS, repeat=3)][:size]
    words = ["".join(each) for each in product(_SOUNDS, repeat=2)]
    notes = {
        f"Vault/{name[0]}/{name}.md": _NOTE.format(
            name=name,
            n=[chance.randint(1, 9) for _ in range(22)],
            skills=", ".join(f"{each} +{chance.randint(1, 30)}" for each in _SKILLS),
            prose="\n\n".join(" ".join(chance.choices(words, k=100)) + "." for _ in range(6)),
        )
        for name in names
    }
    return names, zipped(notes)


async def _fill(run: Run, watch: Watch, table: Table, size: int) -> list[str]:
    names, file = vault(size)
    run.note(f"{size:,} notes, {len(file) / 2**20:.1f} MiB zipped")
    reading = table.gm.slash("sheet import", file=Upload("vault.zip", file), into="bestiary")
    summary = await watch.during("Reading", reading, f"{size} creatures")
    saving = table.gm.click(summary, "Save")
    await watch.during("Save", saving, f"has {size} creatures")
    seconds = reading.latency + saving.latency
    run.target("read and saved, s", seconds, "under", SAVED_IN_SECONDS)
    return names


async def _use(run: Run, table: Table, names: list[str]) -> None:
    typing, starting = [], []
    for name in random.Random(1).sample(names, 50):
        typed = f"2 {name[:5]}"
        suggesting = table.gm.autocomplete("battle start", "combatants", combatants=typed)
        typing.append((await suggesting).latency)
        starting.append(await latency(table.gm.slash("battle start", combatants=f"2 {name}")))
        await accepted(table.gm.slash("battle end"))
    for what, waits in (("autocomplete", typing), ("/battle start with a new kind", starting)):
        run.note(f"{what}: p50 {milliseconds(percentile(waits, 0.5))}")


async def measure(run: Run) -> None:
    async with DiscordServer() as discord:
        own, *others = (Table.gather(discord) for _ in range(1 + OTHER_TABLES))
        async with BotProcess(discord, run.folder / "bestiary", command=watched.COMMAND) as bot:
            await for_each([own, *others], Table.start)
            await for_each(others, lambda table: table.award(1_000))
            await until(lambda: "Backed up" in bot.log, PATIENCE)
            watch, process = Watch(run, bot, cycle(others)), psutil.Process(bot.pid)
            await watched.longest_holds(bot)
            before = process.memory_info().rss
            for size in (350,) if run.quick else (3_500, limits.BESTIARY_CREATURES):
                names = await _fill(run, watch, own, size)
            run.note(f"the bot grew by {(process.memory_info().rss - before) / 2**20:.0f} MiB")
            await _use(run, own, names)
            listed = (await own.gm.slash("monster list", bestiary=True)).reply
            export = await watch.during("Export", own.gm.click(listed, "Export"), "bestiary")
            (file,) = export.files.items()
            again = own.gm.slash("sheet import", file=Upload(*file), into="bestiary")
            await watch.during("Reading that export", again, "would replace")
            asked = (await own.gm.click(listed, "Remove all")).reply
            await watch.during("Emptying", own.gm.click(asked, "Empty it"), "is empty")
            await passes_check(bot)
