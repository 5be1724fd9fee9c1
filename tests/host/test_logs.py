"""Nothing that a user typed, and no token, reaches the log at any level."""

import subprocess
import sys

import pytest

PRELUDE = """
import asyncio, logging, sqlite3, aiosqlite, discord
from bot.host import logs
logs.configure(logging.DEBUG, "the-bot-token")
log = logging.getLogger("cogs.test")
typed = "yzzyx"[::-1]
"""

LEAKS = {
    "the token": ("log.debug('using %s', 'the-bot-token')", "DEBUG cogs.test: using [token]"),
    "a rate-limited address": (
        """
for path in (f"webhooks/1/{typed}/messages/@original", f"interactions/2/{typed}/callback"):
    logging.getLogger("discord.http").warning("POST %s got 429", f"http://127.0.0.1/{path}")
""",
        "/interactions/2/[hidden] got 429",
    ),
    "payloads and parameters": (
        """
async def main():
    async with aiosqlite.connect(":memory:") as connection:
        await connection.execute("SELECT ?", (typed,))
    logging.getLogger("discord.gateway").debug("event %s", typed)
    log.debug("done")
asyncio.run(main())
""",
        "done",
    ),
    "an exception's text": (
        """
try:
    try:
        int(typed)
    except ValueError:
        sqlite3.connect(":memory:").execute("SELECT * FROM missing")
except Exception:
    log.exception("failed")
""",
        "ValueError\nwhich led to:",
    ),
    "a button's label": (
        "logging.getLogger('discord.ui.view').error('in %r', discord.ui.Button(label=typed))",
        "in 'Button'",
    ),
    "a forgotten task": (
        """
async def fail():
    raise KeyError(typed)
async def main():
    asyncio.create_task(fail())
    await asyncio.sleep(0)
asyncio.run(main())
""",
        "KeyError",
    ),
}


@pytest.mark.parametrize("leak", LEAKS)
def test_the_log_says_what_happened_and_no_more(leak):
    code, expected = LEAKS[leak]
    # In a process of its own, because configuring logging is global.
    log = subprocess.run(
        [sys.executable, "-c", PRELUDE + code], capture_output=True, text=True, check=True
    ).stderr
    assert expected in log
    assert "xyzzy" not in log
    assert "the-bot-token" not in log
