"""Logging that says what happened without what anyone typed, and without a token."""

import logging
import re
import traceback
from collections.abc import Iterator
from types import TracebackType

from bot.store.errors import StorageError

_OURS = ("bot", "cogs")
# An interaction's token is part of its reply's address, and an attachment's is in its query.
_URL_SECRET = re.compile(r"(/(?:webhooks|interactions)/\d+/|https?://\S+/attachments/)[^\s/]+\S*")
# discord.py's advice on features that this bot does not use.
_NOISE = (
    "voice will NOT be supported",
    "Privileged message content intent is missing",
    "Guilds intent seems to be disabled",  # Of a client that SimCord makes on import.
)
# Errors that speak of code, files and connections. Others, like KeyError, quote their data.
_TELLING_TYPES = (StorageError, OSError, AttributeError, TypeError, NameError, ImportError)
_TELLING_MODULES = ("sqlite3", "discord.errors", "aiohttp.client_exceptions")

_ExcInfo = tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]


def configure(level: int, token: str | None = None) -> None:
    """Log to standard error. `level` opens up only our own loggers."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(token))
    handler.addFilter(_tame)
    # Below WARNING, discord.py logs whole payloads and aiosqlite logs SQL parameters.
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    logging.captureWarnings(True)
    for name in _OURS:
        logging.getLogger(name).setLevel(level)


def _tame(record: logging.LogRecord) -> bool:
    """Drop or trim the libraries' records that would mislead a host or quote a user."""
    if any(noise in str(record.msg) for noise in _NOISE):
        return False
    if record.name.startswith("discord.ui") and isinstance(record.args, tuple):
        # The repr of a button or a menu holds its labels, and so characters' names.
        record.args = tuple(type(argument).__name__ for argument in record.args)
    elif record.name == "asyncio":
        # What follows is the repr of a task's exception, or of a callback's arguments.
        record.msg, record.args = re.split(r"[(\n]", record.getMessage())[0], None
    elif record.name == "discord.shard" and record.exc_info and (error := record.exc_info[1]):
        # A lost connection is routine, and its traceback tells a host nothing.
        record.msg, record.args = f"{record.getMessage()} ({_summary(error)})", None
        record.exc_info = None
    return True


class _Formatter(logging.Formatter):
    def __init__(self, token: str | None) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # Another handler may have cached the whole traceback.
        text = _URL_SECRET.sub(r"\1[hidden]", super().format(record))
        return text.replace(self._token, "[token]") if self._token else text

    def formatException(self, ei: _ExcInfo) -> str:
        return "\nwhich led to:\n".join(
            "Traceback (most recent call last):\n"
            + "".join(traceback.format_tb(error.__traceback__))
            + _summary(error)
            for error in reversed(list(_chain(ei[1])))
        )


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ if error.__suppress_context__ else error.__context__


def _summary(error: BaseException) -> str:
    kind = type(error)
    if isinstance(error, _TELLING_TYPES) or kind.__module__ in _TELLING_MODULES:
        return f"{kind.__name__}: {error}"
    return kind.__name__
