"""The `storyfate` command.

Each command imports what it needs, so that `health` and `--help` do not wait for discord.py.
"""

import argparse
import asyncio
import importlib.util
import logging
import signal
import sys
from collections.abc import Coroutine, Sequence
from importlib import metadata
from pathlib import Path

from bot.host import heartbeat, logs, settings
from bot.host.envfile import ConfigError
from bot.store.admin import backups, expiry
from bot.store.errors import StorageError

log = logging.getLogger(__name__)

FAILED = 1
# Starting again cannot help, so the systemd unit does not restart on this one.
MISCONFIGURED = 2
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    arguments = parser.parse_args(argv)
    # Until a loop takes the signals over, SIGTERM unwinds like Ctrl-C and leaves no half file.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        match arguments.command:
            case "run":
                return _run()
            case "demo":
                return _demo(arguments.port, open_browser=not arguments.no_browser)
            case "check":
                return _check()
            case "backup":
                return _backup(arguments.path)
            case "restore":
                return _restore(arguments.path)
            case "health":
                return _health()
            case _:
                parser.print_help(sys.stderr)
                return MISCONFIGURED
    except ConfigError as error:
        return _fail(error, MISCONFIGURED)
    except StorageError as error:
        return _fail(error)
    except KeyboardInterrupt:
        return 0 if arguments.command in ("run", "demo") else INTERRUPTED


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="storyfate",
        description="A Discord bot for the Story Dice and Fate Dice house rules.",
        epilog=f"Settings come from the environment or ./.env: {', '.join(settings.NAMES)}.",
    )
    parser.add_argument(
        "--version", action="version", version=f"%(prog)s {metadata.version('storyfate')}"
    )
    commands = parser.add_subparsers(dest="command", title="commands")

    def command(name: str, does: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=does, description=does)

    command("run", "connect to Discord and serve until stopped")
    demo = command("demo", "try the bot in a local browser, with no token")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.add_argument("--port", type=_port, metavar="N", help="default: any free port")
    command("check", "check the settings, the database, and pools against the ledger")
    backup = command("backup", "copy the database, even while the bot runs")
    backup.add_argument("path", metavar="PATH", help="a file, or a folder for a dated file")
    restore = command("restore", "replace the database with a backup, keeping the old file")
    restore.add_argument("path", metavar="PATH", help="the backup")
    command("health", "exit 0 if the running bot has its gateway and its database")
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port: use a number up to 65535")
    return int(text)


def _run() -> int:
    chosen = settings.load_settings()
    if chosen.token is None:
        steps = f"{settings.setup_steps()}\nTo try it first, with no token: storyfate demo"
        return _fail(steps, MISCONFIGURED)
    logs.configure(chosen.log_level, chosen.token)

    from cogs.runtime.network import NetworkError
    from cogs.runtime.service import serve

    try:
        asyncio.run(_until_signal(serve(chosen, chosen.token)))
    except (ConfigError, StorageError):
        raise
    except NetworkError as error:
        return _fail(error)
    except Exception:
        # Through the log, which hides what Python's own traceback would print.
        log.exception("Stopped by an unexpected error")
        return FAILED
    log.info("Stopped")
    return 0


def _demo(port: int | None, *, open_browser: bool) -> int:
    if importlib.util.find_spec("simcord") is None:
        return _fail(
            "The demo needs the `demo` extra, which a production install leaves out. In the "
            'checkout, use `scripts/run demo`, or install it with `pip install ".[demo]"`.',
            MISCONFIGURED,
        )
    logs.configure(logging.WARNING)

    from simcord import SetupError

    from bot.demo import run_demo

    try:
        asyncio.run(_until_signal(run_demo(port=port, open_browser=open_browser)))
    except SetupError as error:
        if not isinstance(error.__cause__, OSError):
            raise
        return _fail(f"The demo cannot listen on port {port}. Choose another --port, or omit it.")
    return 0


def _check() -> int:
    from bot.store.admin.checkup import examine

    chosen = settings.load_settings()
    token = "DISCORD_TOKEN is set" if chosen.token else "`storyfate run` needs DISCORD_TOKEN"
    print(f"Settings: valid; {token}.\nDatabase: {chosen.database}", flush=True)
    print(asyncio.run(examine(chosen.database, chosen.shard_count, chosen.shard_ids)))
    return 0


def _backup(path: str) -> int:
    database = settings.load_database_path()
    target = Path(path)
    # Path drops the slash that says a folder is meant, even one that is not there yet.
    if path.endswith(("/", "\\")):
        target /= backups.dated_name(database)
    print(f"Backed up {database} to {backups.back_up(database, target)}")
    return 0


def _restore(path: str) -> int:
    database = settings.load_database_path()
    kept = backups.restore(database, Path(path))
    print(f"Restored {database} from {path}")
    if kept:
        print(f"For up to {expiry.DAYS_KEPT} days, the file that it replaced is kept as {kept}")
    return 0


def _health() -> int:
    if problems := heartbeat.current_problems(settings.load_database_path()):
        return _fail(f"Unhealthy. {' '.join(problems)}")
    print("Healthy. The gateway and the database are up.")
    return 0


def _fail(message: object, status: int = FAILED) -> int:
    print(message, file=sys.stderr)
    return status


async def _until_signal(work: Coroutine[None, None, None]) -> None:
    """Run `work`, and cancel it on SIGTERM or Ctrl-C."""
    loop = asyncio.get_running_loop()
    task = asyncio.create_task(work)
    stopping = False

    def stop() -> None:
        nonlocal stopping
        # Only once: a second cancellation would cut the clean-up short.
        if not stopping:
            stopping = True
            log.info("Stopping")
            task.cancel()

    if sys.platform == "win32":
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
    else:
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, stop)
    await asyncio.wait([task])
    if not task.cancelled():
        task.result()
