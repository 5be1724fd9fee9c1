"""Stalls the disk of a bot that runs `COMMAND`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.wire import unhurried

# With no wait at all, whatever the disk holds up is sure to be deferred.
COMMAND = unhurried.command({unhurried.DEFERRAL: 0})


@contextmanager
def stalled(folder: Path) -> Iterator[None]:
    (folder / unhurried.STALL).touch()
    try:
        yield
    finally:
        (folder / unhurried.STALL).unlink()
