"""`storyfate run`, with the test and not the clock deciding what is slow.

Its timers are out of reach unless `command` sets them, and each commit waits for as long as a file
named `stall` exists.
"""

import json
import sqlite3
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from unittest.mock import patch

NEVER = 86_400
STALL = "stall"
DEFERRAL = "cogs.messaging.delivery.DEFER_AFTER_SECONDS"
REFILL = "bot.model.limits.COMMANDS_PER_SECOND"
TIMERS = (DEFERRAL, "cogs.messaging.delivery.REPLY_SECONDS", "cogs.answering.desk._CLOSING_SECONDS")


def command(changes: Mapping[str, float] | None = None) -> tuple[str, ...]:
    constants = {**dict.fromkeys(TIMERS, NEVER), **(changes or {})}
    return (sys.executable, "-P", __file__, json.dumps(constants))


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
    for name, value in json.loads(sys.argv[1]).items():
        # This fails if the constant is gone, where setting it would quietly do nothing.
        patch(name, value).start()
    return cli.main(["run"])


if __name__ == "__main__":
    sys.exit(main())
