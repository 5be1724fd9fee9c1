"""`storyfate run` on a disk that stalls each commit for as long as a file named `stall` exists."""

import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

COMMAND = (sys.executable, "-P", __file__, "run")
STALL = "stall"


@contextmanager
def stalled(folder: Path) -> Iterator[None]:
    (folder / STALL).touch()
    try:
        yield
    finally:
        (folder / STALL).unlink()


def wait_at_commit(statement: str) -> None:
    while statement.startswith("COMMIT") and Path(STALL).exists():
        time.sleep(0.01)


def main() -> int:
    from bot import cli

    connect = sqlite3.connect

    def connect_slowly(*args: Any, **kwargs: Any) -> Any:
        connection = connect(*args, **kwargs)
        connection.set_trace_callback(wait_at_commit)
        return connection

    sqlite3.connect = connect_slowly
    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
