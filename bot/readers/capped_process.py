"""Reading an untrusted file in a process of its own, since a thread cannot be stopped or capped.

The bot calls `run` with the name of a module, and that module calls `serve`.
"""

import logging
import os
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress

import msgspec

from bot.model.errors import Refusal
from bot.model.messages import Message

# What Python may need to start. The rest, and so the token, stays behind.
_INHERITED = ("SYSTEMROOT", "PYTHONHOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
# Exit codes. Python uses 1 and 2 itself.
_REFUSED, _OUT_OF_MEMORY = 10, 11


class OutOfTime(Exception):
    """The process was stopped."""


class OutOfMemory(Exception):
    """The process reached its cap, or the end of its stack."""


def run(module: str, file: bytes, seconds: int) -> bytes:
    """What the module makes of the file, or its `Refusal`. It blocks until then."""
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    environment["PYTHONPATH"] = os.pathsep.join(sys.path)
    command = (sys.executable, "-P", "-m", module)
    try:
        done = subprocess.run(
            command, input=file, capture_output=True, env=environment, timeout=seconds
        )
    except subprocess.TimeoutExpired:
        raise OutOfTime from None
    if done.returncode == _REFUSED:
        raise Refusal.saying(msgspec.json.decode(done.stdout, type=Message))
    if done.returncode == _OUT_OF_MEMORY:
        raise OutOfMemory
    if done.returncode:
        raise RuntimeError(f"{module} ended with {done.returncode}: {done.stderr[-2000:]!r}")
    return done.stdout


def serve(read: Callable[[bytes], bytes], seconds: int, memory_bytes: int) -> None:
    """Cap this process, answer with what `read` makes of standard input, and exit."""
    _cap(seconds, memory_bytes)
    # A library's warnings may quote the file.
    logging.disable()
    try:
        code, answer = 0, read(sys.stdin.buffer.read())
    except Refusal as refusal:
        code, answer = _REFUSED, msgspec.json.encode(refusal.message)
    except (MemoryError, RecursionError):
        code, answer = _OUT_OF_MEMORY, b""
    except Exception as error:
        # Where it failed, for the log, without the message, which may quote the file.
        sys.exit("".join((*traceback.format_tb(error.__traceback__), type(error).__name__)))
    sys.stdout.buffer.write(answer)
    sys.exit(code)


def _cap(seconds: int, memory_bytes: int) -> None:
    """The bot keeps the time itself. The CPU cap is for when the bot has been killed."""
    if sys.platform == "win32":
        return
    import resource

    for cap, most in (
        (resource.RLIMIT_AS, memory_bytes),
        (resource.RLIMIT_CPU, 2 * seconds),
        (resource.RLIMIT_CORE, 0),
    ):
        # The host's own cap is lower, or its system has no such cap.
        with suppress(ValueError, OSError):
            resource.setrlimit(cap, (most, most))
