"""How long each thing has surely waited to be deleted, whatever the host's clock says.

Time that the bot spent running is certain, and so is the time in an interaction's id. The host's
clock only vouches for the rest, such as a night when the bot was off. Each such gap counts for a
day at most, and the first day of them for nothing, so no one reading brings a deletion forward.
"""

import logging
from collections.abc import Mapping
from pathlib import Path

import msgspec

from bot.store.errors import explain
from bot.store.lock import real_path

log = logging.getLogger(__name__)

DAY = 24 * 60 * 60 * 1000


class ClockReading(msgspec.Struct, frozen=True):
    """The clocks at one moment, in milliseconds."""

    host: int
    # Which run of the bot this is, and how long it has lasted.
    run: str = ""
    uptime: int = 0
    # When the latest interaction was made, by Discord's clock.
    heard: int = 0


class Age(msgspec.Struct, frozen=True):
    certain: int = 0
    # What only the host's clock says has passed besides.
    gaps: int = 0
    # By Discord's clock, the wait began no later than this.
    began_by: int | None = None

    @property
    def at_least(self) -> int:
        return self.certain + max(self.gaps - DAY, 0)


class _Count(msgspec.Struct):
    last: ClockReading
    ages: dict[str, Age]


def count(database: Path, of: str, waiting: Mapping[str, Age], now: ClockReading) -> dict[str, int]:
    """The least age of each thing that waits, which starts as given. Any others are forgotten.

    The count is kept beside the database, so that a restore does not set it back. This blocks.
    """
    path = Path(f"{real_path(database)}.ages-of-{of}")
    last, ages = now, dict(waiting)
    if earlier := _read(path):
        last = earlier.last
        ages |= {key: _older(age, last, now) for key, age in earlier.ages.items() if key in ages}
    _write(path, _Count(msgspec.structs.replace(now, heard=max(now.heard, last.heard)), ages))
    return {key: age.at_least for key, age in ages.items()}


def _older(age: Age, last: ClockReading, now: ClockReading) -> Age:
    ran = now.uptime - (last.uptime if now.run == last.run else 0)
    if now.heard > last.heard:
        began_by = age.began_by or now.heard - age.at_least
        return Age(max(age.certain + ran, now.heard - began_by), 0, began_by)
    # A clock that is put right takes back what it added.
    gap = max(-DAY, min(now.host - last.host - ran, DAY))
    return Age(age.certain + ran, age.gaps + gap, age.began_by)


def _read(path: Path) -> _Count | None:
    """With no count to go on, every wait starts again."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=_Count)
    except (OSError, msgspec.DecodeError):
        return None


def _write(path: Path, count: _Count) -> None:
    """A full disk must not stop the deletions that would free it."""
    draft = Path(f"{path}.new")
    try:
        if count.ages:
            draft.write_bytes(msgspec.json.encode(count))
            draft.replace(path)
        else:
            path.unlink(missing_ok=True)
    except OSError as error:
        log.warning("Cannot save how long data has been kept. %s", explain(error, path))
