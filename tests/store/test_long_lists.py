"""A long history that is still in memory must not keep the bot from stopping."""

import subprocess
import sys

KEPT_TO_THE_END = """
from bot.store.long_lists import LongList
history = LongList(range(10_000))
history.append(history)
"""


def test_python_exits_while_a_long_list_is_alive():
    assert subprocess.run([sys.executable, "-c", KEPT_TO_THE_END], timeout=60).returncode == 0
