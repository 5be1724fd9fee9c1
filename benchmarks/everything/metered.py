"""`storyfate run` with fixed dice. SIGUSR1 writes down what it used, once all is done."""

import asyncio
import gc
import json
import signal
import sys
import threading
import time
from operator import sub
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from unittest.mock import patch

from bot import cli
from cogs.messaging import delivery
from cogs.runtime import client

if TYPE_CHECKING:
    from tests.wire.process import BotProcess

COMMAND = (sys.executable, "-P", __file__, "run")
OUTPUT = "used"
PATIENCE = 180


class Used(NamedTuple):
    # Of the event loop's thread, apart from `collecting`.
    seconds: float
    # A collection of garbage falls on whichever step comes next, and so is no step's own.
    collecting: float
    rows_written: int


class Meter:
    def __init__(self, bot: client.StoryfateBot) -> None:
        self._bot = bot
        self._since = Used(0, 0, 0)
        self._collecting = 0.0
        # The gateway and the chores, which never end.
        self._lasting: set[asyncio.Task[Any]] = set()
        asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, self._begin_report)
        gc.callbacks.append(self._note_collection)

    def _note_collection(self, phase: str, _: object) -> None:
        if threading.current_thread() is threading.main_thread():
            self._collecting += time.thread_time() * (-1 if phase == "start" else 1)

    def _so_far(self) -> Used:
        rows = self._bot.database.writer.total_changes
        return Used(time.thread_time() - self._collecting, self._collecting, rows)

    def _begin_report(self) -> None:
        self._reporting = asyncio.create_task(self._report())

    async def _report(self) -> None:
        if not self._lasting:
            await self._bot.wait_until_ready()
            self._lasting = asyncio.all_tasks()
        while working := asyncio.all_tasks() - self._lasting - {self._reporting}:
            await asyncio.wait(working)
        spent = json.dumps(list(map(sub, self._so_far(), self._since)))
        Path(OUTPUT).write_text(f"{spent}\n")
        self._since = self._so_far()


async def used(bot: "BotProcess") -> Used:
    """Since it was last asked. It waits for the edits that are still due."""
    output = bot.folder / OUTPUT
    output.write_text("")
    bot.send_signal(signal.SIGUSR1)
    async with asyncio.timeout(PATIENCE):
        while not (written := output.read_text()).endswith("\n"):
            await asyncio.sleep(0.001)
    return Used(*json.loads(written))


def fixed_die(sides: int) -> int:
    """A d20 shows 12, so that every round of the benchmark has the same hits and misses."""
    return max(sides * 3 // 5, 1)


def main() -> int:
    set_up = client.StoryfateBot.setup_hook

    async def set_up_and_meter(self: client.StoryfateBot) -> None:
        await set_up(self)
        Meter(self)

    with (
        patch.object(client.StoryfateBot, "setup_hook", set_up_and_meter),
        patch.object(client, "system_roller", fixed_die),
        # A busy machine would otherwise add deferrals.
        patch.multiple(delivery, DEFER_AFTER_SECONDS=PATIENCE, REPLY_SECONDS=PATIENCE),
    ):
        return cli.main()


if __name__ == "__main__":
    sys.exit(main())
