"""`storyfate run` with a heartbeat. SIGUSR1 writes down the event loop's longest hold so far."""

import asyncio
import signal
import sys
import time
from operator import sub
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from bot import cli
from cogs.runtime.client import StoryfateBot

if TYPE_CHECKING:
    from tests.wire.process import BotProcess

COMMAND = (sys.executable, __file__, "run")
OUTPUT = "longest-hold"
BEAT_SECONDS = 0.002
PATIENCE = 900


class Holds(NamedTuple):
    """The longest pass of the loop, in seconds of CPU."""

    # The loop's own work.
    own: float = 0
    # With other threads', which can keep the GIL from it. A busy machine makes this read high.
    shared: float = 0


class Heartbeat:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._longest = Holds()
        self._loop.add_signal_handler(signal.SIGUSR1, self._report)
        self._beat(_clocks())

    def _beat(self, last: tuple[float, ...]) -> None:
        now = _clocks()
        wall, process, own = map(sub, now, last)
        shared = min(wall - BEAT_SECONDS, process)
        self._longest = Holds(max(self._longest.own, own), max(self._longest.shared, shared))
        self._loop.call_later(BEAT_SECONDS, self._beat, now)

    def _report(self) -> None:
        with Path(OUTPUT).open("a") as output:
            print(*self._longest, file=output)
        self._longest = Holds()


def _clocks() -> tuple[float, ...]:
    return time.perf_counter(), time.process_time(), time.thread_time()


async def longest_holds(bot: "BotProcess") -> Holds:
    """Since it was last asked."""
    output = bot.folder / OUTPUT
    output.write_text("")
    bot.send_signal(signal.SIGUSR1)
    async with asyncio.timeout(PATIENCE):
        while not (written := output.read_text()).endswith("\n"):
            await asyncio.sleep(0.005)
    return Holds(*map(float, written.split()))


def main() -> int:
    set_up = StoryfateBot.setup_hook

    async def set_up_and_watch(self: StoryfateBot) -> None:
        await set_up(self)
        Heartbeat()

    StoryfateBot.setup_hook = set_up_and_watch  # type: ignore[method-assign]
    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
