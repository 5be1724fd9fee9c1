"""`storyfate run` under cProfile, from SIGUSR1 until SIGUSR2, which saves the profile."""

import cProfile
import signal
import sys

from bot import cli

OUTPUT = "bot.prof"


def main() -> int:
    profile = cProfile.Profile()
    signal.signal(signal.SIGUSR1, lambda *_: profile.enable())
    signal.signal(signal.SIGUSR2, lambda *_: profile.dump_stats(OUTPUT))
    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
