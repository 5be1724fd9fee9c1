"""What each speed trick earns in a fight. One that is harder to read has to earn 10%."""

import sys

from benchmarks import plainly, versus
from benchmarks.report import Run


async def measure(run: Run) -> None:
    run.note("Each bot after the first goes without one trick.")
    commands = {swap: (sys.executable, "-P", plainly.__file__, swap) for swap in plainly.SWAPS}
    await versus.compare(commands, run.size(2, quick=1), [versus.IN_WAVES], run.folder)
