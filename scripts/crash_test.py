"""Kills a busy bot with SIGKILL, 200 times, and checks after each kill that nothing was lost.

Run it from the checkout, in the environment where Storyfate is installed:

    python -m scripts.crash_test [--kills N] [--seed N]
"""

import argparse
import asyncio
import random
import shutil
import tempfile
from collections import Counter
from pathlib import Path

from tests.wire.crashes import crash_repeatedly

# The audit reads whole exports, so a fresh database now and then keeps it quick.
KILLS_PER_DATABASE = 20


def main() -> None:
    parser = argparse.ArgumentParser(description="Kill a busy bot, and check that nothing is lost.")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=random.randrange(1_000_000))
    options = parser.parse_args()

    folder = Path(tempfile.mkdtemp(prefix="storyfate-crashes-"))
    print(f"Seed {options.seed}. A failure leaves its database and log in {folder}", flush=True)
    counts: Counter[str] = Counter()
    for done in range(0, options.kills, KILLS_PER_DATABASE):
        kills = min(KILLS_PER_DATABASE, options.kills - done)
        counts.update(asyncio.run(crash_repeatedly(folder / str(done), kills, options.seed + done)))
        print(f"{done + kills} kills, nothing lost", flush=True)
    for what, count in counts.items():
        print(f"{count:>8,} {what}")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
