"""The heartbeat that a running bot leaves beside its database, for `storyfate health`."""

import time
from pathlib import Path

from bot.store.errors import explained
from bot.store.lock import is_held, real_path

BEAT_SECONDS = 10
STALE_SECONDS = 45


def heartbeat_path(database: Path) -> Path:
    return Path(f"{real_path(database)}.health")


def write_heartbeat(database: Path, problems: list[str]) -> None:
    """One problem to a line, so an empty file means that all is well."""
    path = heartbeat_path(database)
    draft = Path(f"{path}.new")
    with explained(path):
        draft.write_text("\n".join(problems), encoding="utf-8")
        draft.replace(path)


def clear_heartbeat(database: Path) -> None:
    with explained(database):
        heartbeat_path(database).unlink(missing_ok=True)


def current_problems(database: Path) -> list[str]:
    """Why the bot on this database cannot serve players now. Empty when it can."""
    path = heartbeat_path(database)
    with explained(path):
        if not is_held(database):
            return [f"No bot is running on {database}."]
        try:
            age = time.time() - path.stat().st_mtime
            problems = path.read_text(encoding="utf-8").splitlines()
        except FileNotFoundError:
            return ["The bot is starting or stopping."]
    if age > STALE_SECONDS:
        return [f"The last heartbeat was {age:.0f} seconds ago: the bot or its disk is stuck."]
    return problems
