"""Measures Storyfate against its speed and memory targets: `python -m benchmarks [PART ...]`."""

import argparse
import asyncio
import gc
import os
import platform
import shutil
import sqlite3
import sys
import tempfile
from pathlib import Path

from benchmarks import (
    bulk,
    cards,
    floods,
    hotspots,
    memory,
    sheets,
    spend,
    tricks,
    uploads,
)
from benchmarks.everything import timing
from benchmarks.report import Run

TARGETS = {
    "cards": cards.measure,
    "spend": spend.measure,
    "everything": timing.measure,
    "bulk": bulk.measure,
    "uploads": uploads.measure,
    "sheets": sheets.measure,
    "floods": floods.measure,
    "memory": memory.measure,
}
PARTS = TARGETS | {
    "profile": hotspots.measure,
    "tricks": tricks.measure,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "parts",
        nargs="*",
        metavar="PART",
        help=f"{', '.join(PARTS)} (default: all but the last two)",
    )
    parser.add_argument("--quick", action="store_true", help="smaller and noisier: for a trial")
    parser.add_argument(
        "--keep",
        metavar="FOLDER",
        type=Path,
        help="work on this folder's disk, and keep the databases, logs and profiles there",
    )
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"no such part: {', '.join(sorted(unknown))}")

    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, ", end="")
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    if options.quick:
        print("Quick mode: these are not the sizes that the targets name.")
    # A collection in this process would be timed as the bot's delay.
    gc.disable()
    # Not the system's temporary folder, which may be in memory and make commits free.
    folder = Path(tempfile.mkdtemp(prefix="benchmark-", dir=options.keep or Path.cwd())).resolve()
    run = Run(folder, options.quick)
    try:
        for part in dict.fromkeys(options.parts or TARGETS):
            print(f"\n{part}", flush=True)
            asyncio.run(PARTS[part](run))
            gc.collect()
    finally:
        if options.keep:
            print(f"\nDatabases, logs and profiles are in {folder}")
        else:
            shutil.rmtree(folder)
    print(f"\nTargets missed: {len(run.misses)}")
    return 1 if run.misses else 0


if __name__ == "__main__":
    sys.exit(main())
