"""The settings, from the environment or the working directory's `.env`."""

import logging
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from bot.host.envfile import ConfigError, read_env_file, tidy

NAMES = (
    "DISCORD_TOKEN",
    "DISCORD_API_BASE",
    "STORYFATE_DATABASE",
    "STORYFATE_LOG_LEVEL",
    "STORYFATE_DEV_GUILD",
    "STORYFATE_SHARD_COUNT",
    "STORYFATE_SHARD_IDS",
)
PORTAL = "https://discord.com/developers/applications"
TOKEN_SOURCE = f"Open your application at {PORTAL}, choose Bot, press Reset Token and copy that."

_MAX_SHARDS = 65_536
_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
_VARIABLE = r"\$\{?[A-Za-z_]"
_SET_IT = "Set it in the environment, or on an earlier line of .env and write it as ${NAME}."
# What else the developer portal offers a Copy button for.
_NOT_TOKENS = {
    r"[0-9]{17,20}": "an application id",
    r"[0-9a-f]{64}": "an application's public key",
    r"[A-Za-z0-9_-]{32}": "an OAuth2 client secret",
    r"https?://.*": "a link",
}


@dataclass(frozen=True)
class Settings:
    token: str | None = field(repr=False)
    # Hidden like the token, because a proxy's address may hold a secret.
    api_base: str | None = field(repr=False)
    database: Path
    log_level: int
    dev_guild: int | None
    shard_count: int | None
    shard_ids: list[int] | None


def load_settings() -> Settings:
    """Raises `ConfigError` for a value that cannot work. A missing token is not one."""
    values = _values()
    shard_count = _shard_count(values.get("STORYFATE_SHARD_COUNT"))
    return Settings(
        token=_token(values.get("DISCORD_TOKEN")),
        api_base=_api_base(values.get("DISCORD_API_BASE")),
        database=_database(values.get("STORYFATE_DATABASE")),
        log_level=_log_level(values.get("STORYFATE_LOG_LEVEL", "INFO")),
        dev_guild=_dev_guild(values.get("STORYFATE_DEV_GUILD")),
        shard_count=shard_count,
        shard_ids=_shard_ids(values.get("STORYFATE_SHARD_IDS"), shard_count),
    )


def load_database_path() -> Path:
    """Only the database, so that a bad token never stands between a host and a backup."""
    return _database(_values().get("STORYFATE_DATABASE"))


def setup_steps() -> str:
    """How to get from no token to a bot that is online."""
    folder = Path.cwd()
    steps = (
        "DISCORD_TOKEN is not set. To put the bot on Discord:\n"
        f"  1. Create an application at {PORTAL}\n"
        "  2. Choose Bot, press Reset Token and copy the token.\n"
        f"  3. Put the line DISCORD_TOKEN=your-token in {folder / '.env'}\n"
        "     or set that variable in the environment.\n"
        "  4. Start Storyfate again. It prints the link that invites it to your server."
    )
    for name in (".env.txt", "env.txt", ".env.rtf"):
        if (folder / name).is_file():
            return f"{steps}\nThere is a {name} in that folder. Rename it to .env"
    return steps


def _values() -> Mapping[str, str]:
    values = read_env_file(Path.cwd() / ".env", NAMES)
    values |= {name: tidy(os.environ[name]) for name in NAMES if name in os.environ}
    return {name: value for name, value in values.items() if value}


def _unset_variable(name: str) -> ConfigError:
    return ConfigError(f"{name} uses a variable that is not set. {_SET_IT}")


def _bad(name: str, value: str, fix: str) -> ConfigError:
    # A long value may be a token pasted on the wrong line.
    shown = f"is {value!r}" if len(value) < 30 else "has a value that cannot work"
    return ConfigError(f"{name} {shown}. {fix}")


def _token(value: str | None) -> str | None:
    if value is None:
        return None
    token = tidy(re.sub(r"(?i)^bot\s+", "", value)).removeprefix("<").removesuffix(">")
    if re.search(_VARIABLE, token):
        raise _unset_variable("DISCORD_TOKEN")
    for shape, what in _NOT_TOKENS.items():
        if re.fullmatch(shape, token):
            raise ConfigError(f"DISCORD_TOKEN looks like {what}, not a bot token. {TOKEN_SOURCE}")
    if not token.isprintable():
        raise ConfigError(f"DISCORD_TOKEN holds a line break or a hidden character. {TOKEN_SOURCE}")
    return token or None


def _api_base(value: str | None) -> str | None:
    """A bare host gains /api/v10, and a path that ends in a version is used as it stands."""
    if value is None:
        return None
    if "${" in value:
        raise _unset_variable("DISCORD_API_BASE")
    try:
        url = urlsplit(value)
        sound = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        sound = False
    if not sound or re.search(r"[\s?#@]", value):
        raise ConfigError(
            "DISCORD_API_BASE must be a plain http or https address, such as "
            "http://127.0.0.1:8080, with no password or query. Leave it out to reach Discord."
        )
    base = value.rstrip("/")
    path = url.path.rstrip("/")
    if version := re.search(r"/v([0-9]+)$", path):
        if version[1] != "10":
            raise ConfigError(f"DISCORD_API_BASE names API version {version[1]}. Use /v10.")
        return base
    return f"{base}/v10" if path.endswith("/api") else f"{base}/api/v10"


def _database(value: str | None) -> Path:
    if value is None:
        return platformdirs.user_data_path("storyfate", appauthor=False) / "storyfate.db"
    if value == ":memory:" or "://" in value or not value.isprintable():
        raise _bad("STORYFATE_DATABASE", value, "Give the path of a file, such as storyfate.db.")
    if value.endswith(("/", os.sep)):
        raise _bad("STORYFATE_DATABASE", value, "That is a folder: add storyfate.db to it.")
    try:
        os.fsencode(value)
        path = Path(os.path.expandvars(value)).expanduser().absolute()
    except UnicodeError as error:
        raise _bad("STORYFATE_DATABASE", value, "Use ASCII, or set a UTF-8 locale.") from error
    except RuntimeError as error:
        raise _bad("STORYFATE_DATABASE", value, "Write the home folder out in full.") from error
    # A $ may be part of a real name, but no folder is made from one.
    for part in (path, *path.parents):
        if re.search(_VARIABLE, part.name) and not os.path.lexists(part):
            raise _unset_variable("STORYFATE_DATABASE")
    return path


def _log_level(value: str) -> int:
    name = "WARNING" if value.upper() == "WARN" else value.upper()
    if name not in _LEVELS:
        raise _bad("STORYFATE_LOG_LEVEL", value, f"Use one of {', '.join(_LEVELS)}.")
    return logging.getLevelNamesMapping()[name]


def _dev_guild(value: str | None) -> int | None:
    if value is None:
        return None
    if not re.fullmatch(r"[1-9][0-9]{0,18}", value):
        raise _bad(
            "STORYFATE_DEV_GUILD",
            value,
            "Use a server's id: turn on Developer Mode in Discord's Advanced settings, "
            "right-click the server and choose Copy Server ID.",
        )
    return int(value)


def _shard_count(value: str | None) -> int | None:
    if value is None or value.lower() == "auto":
        return None
    if not re.fullmatch(r"[0-9]{1,5}", value) or not 1 <= int(value) <= _MAX_SHARDS:
        raise _bad("STORYFATE_SHARD_COUNT", value, f"Use auto, or 1 to {_MAX_SHARDS}.")
    return int(value)


def _shard_ids(value: str | None, count: int | None) -> list[int] | None:
    if value is None:
        return None
    if count is None:
        raise ConfigError(
            "STORYFATE_SHARD_IDS needs STORYFATE_SHARD_COUNT: set it to the number of shards "
            "across all of your processes."
        )
    ids: set[int] = set()
    for part in re.split(r"[,;\s]+", re.sub(r"\s*[-–]\s*", "-", value).strip("[],; ")):
        if not (span := re.fullmatch(r"([0-9]{1,5})(?:-([0-9]{1,5}))?", part)):
            raise _bad("STORYFATE_SHARD_IDS", value, "List shards as in 0,1 or 0-3.")
        first, last = int(span[1]), int(span[2] or span[1])
        if not first <= last < count:
            raise _bad(
                "STORYFATE_SHARD_IDS",
                value,
                f"With STORYFATE_SHARD_COUNT={count}, ids run upwards from 0 to {count - 1}.",
            )
        ids.update(range(first, last + 1))
    return sorted(ids)
