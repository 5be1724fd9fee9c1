"""Deleting the copies that the bot made by itself, which hold whatever members have erased since.

They are known by their names. A backup that the host named is never touched.
"""

import logging
import re
from collections.abc import Iterator
from pathlib import Path

from bot.store.admin import ages
from bot.store.lock import real_path

log = logging.getLogger(__name__)

# What the privacy notice promises. A copy goes a day sooner, since its age may be a day short.
DAYS_KEPT = 14

_DAILY = r"daily-\d{4}-\d\d-\d\d\.db"
_OWN = rf"{_DAILY}|before-upgrade-from-\d+\.db"
_REPLACED = r"\.replaced-\d{4}-\d\d-\d\d-\d{6}(?:-\d+)?"
_HALF_WRITTEN = r"\.\w+\.partial"


def delete_abandoned(database: Path, folder: Path) -> None:
    """What a killed backup or restore left. Only the holder of the lock writes those."""
    live = real_path(database)
    for _, file in (
        *_named(folder, rf"\.(?:{_OWN}){_HALF_WRITTEN}"),
        *_named(live.parent, rf"\.{re.escape(live.name)}{_HALF_WRITTEN}"),
    ):
        file.unlink(missing_ok=True)


def delete_expired(database: Path, todays: Path, now: ages.ClockReading) -> None:
    """`todays` is the path of today's backup, whose name may be wrong but whose age is known."""
    live, folder = real_path(database), todays.parent
    copies: dict[str, list[Path]] = {}
    for name, file in (
        # The host may be writing that half-written one now, so it waits like the rest.
        *_named(folder, rf"{_OWN}|\..+{_HALF_WRITTEN}"),
        *_named(live.parent, re.escape(live.name) + _REPLACED),
    ):
        copies.setdefault(name, []).append(file)
    # One that is written again under its name starts afresh.
    keys = {name: f"{name} {files[0].stat().st_mtime_ns}" for name, files in copies.items()}
    waiting = dict.fromkeys(keys.values(), ages.Age())
    # Daily ones that were never counted, as after a move, are a day apart.
    dailies = (name for name in copies if re.fullmatch(_DAILY, name) and name != todays.name)
    for days, name in enumerate(sorted(dailies, reverse=True)):
        waiting[keys[name]] = ages.Age(days * ages.DAY)
    counted = ages.count(database, "backups", waiting, now)
    for name, files in copies.items():
        if counted[keys[name]] >= (DAYS_KEPT - 1) * ages.DAY:
            for file in reversed(files):
                file.unlink(missing_ok=True)
            log.info("Deleted the old backup %s", name)


def _named(folder: Path, pattern: str) -> Iterator[tuple[str, Path]]:
    """Each database of such a name, and after it its journals, with that name."""
    for file in sorted(folder.iterdir()) if folder.is_dir() else ():
        if found := re.fullmatch(f"({pattern})(?:-wal|-shm|-journal)?", file.name):
            yield found[1], file
