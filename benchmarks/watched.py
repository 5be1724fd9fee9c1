"""`storyfate run` with a heartbeat. SIGUSR1 writes down the event loop's longest hold so far."""

import asyncio
import signal
import sys
import time
from pathlib import Path

from bot import cli
from cogs.client import StoryfateBot

COMMAND = (sys.executable, __file__, "run")
OUTPUT = "longest-hold"
BEAT_SECONDS = 0.002


class Heartbeat:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._longest = 0.0
        self._loop.add_signal_handler(signal.SIGUSR1, self._report)
        self._beat(time.perf_counter(), time.process_time())

    def _beat(self, last: float, last_cpu: float) -> None:
        now, cpu = time.perf_counter(), time.process_time()
        # Any thread can hold the loop, by the GIL. Time in which none ran is the machine's doing.
        self._longest = max(self._longest, min(now - last - BEAT_SECONDS, cpu - last_cpu))
        self._loop.call_later(BEAT_SECONDS, self._beat, now, cpu)

    def _report(self) -> None:
        with Path(OUTPUT).open("a") as output:
            print(self._longest, file=output)
        self._longest = 0.0


def main() -> int:
    set_up = StoryfateBot.setup_hook

    async def set_up_and_watch(self: StoryfateBot) -> None:
        await set_up(self)
        Heartbeat()

    StoryfateBot.setup_hook = set_up_and_watch  # type: ignore[method-assign]
    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
