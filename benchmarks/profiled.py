"""`storyfate run` under cProfile, from SIGUSR1 until SIGUSR2, which saves the profile."""

import cProfile
import signal
import sys
import time

from bot import cli

OUTPUT = "bot.prof"


def main() -> object:
    # This thread's CPU time, so that waiting for the disk or for a busy machine does not count.
    profile = cProfile.Profile(time.thread_time_ns, 1e-9)
    signal.signal(signal.SIGUSR1, lambda *_: profile.enable())
    signal.signal(signal.SIGUSR2, lambda *_: profile.dump_stats(OUTPUT))
    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
