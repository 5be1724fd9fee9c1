"""Where the bot connects, and what to tell the host when it cannot."""

import asyncio
import logging
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.host.envfile import ConfigError
from bot.host.settings import TOKEN_SOURCE, Settings

log = logging.getLogger(__name__)

_REJECTED = f"Discord rejected DISCORD_TOKEN. It is incomplete, or has been reset. {TOKEN_SOURCE}"
_UPGRADE = "If it happens again, upgrade Storyfate or report this message."
_LONGEST_QUOTE = 600
_BY_CLOSE_CODE = {
    4004: _REJECTED,
    4010: "Discord rejected the shards. Check STORYFATE_SHARD_COUNT and STORYFATE_SHARD_IDS.",
    4011: "The bot is in too many servers for its shards. Raise or remove STORYFATE_SHARD_COUNT.",
}


class NetworkError(Exception):
    """Discord is out of reach, out of order or refusing. Trying again later may work."""


def use_api_base(base: str | None) -> None:
    """Send every REST call to `base`, interaction replies included."""
    if base:
        Route.BASE = base


async def prepare_gateway(bot: discord.AutoShardedClient) -> None:
    """Between login and connect: learn the gateway, and wait until Discord allows a session."""
    while True:
        recommended, url, limit = await bot.http.get_bot_gateway()
        needed = len(bot.shard_ids or range(bot.shard_count or recommended))
        if limit["remaining"] >= needed:
            break
        # One session too many and Discord resets the token. A crash loop gets there in hours.
        seconds = max(limit["reset_after"] / 1000, 1)
        log.warning(
            "Today's gateway sessions are used up, so something keeps restarting the bot. "
            "Waiting %.0f minutes for Discord to allow more.",
            seconds / 60,
        )
        await asyncio.sleep(seconds)
    # Given a shard count, and whenever it starts a new session, discord.py asks nobody and
    # takes this address, which would bypass a proxy.
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url)


@contextmanager
def explained_connection(settings: Settings) -> Iterator[None]:
    """Turn discord.py's failures into a `ConfigError` or a `NetworkError`."""
    try:
        yield
    except discord.LoginFailure as error:
        raise ConfigError(_REJECTED) from error
    except discord.ConnectionClosed as error:
        if error.code in _BY_CLOSE_CODE:
            raise ConfigError(_BY_CLOSE_CODE[error.code]) from error
        raise NetworkError(
            f"Discord closed the gateway connection with code {error.code}. {_UPGRADE}"
        ) from error
    except discord.HTTPException as error:
        if settings.dev_guild and error.code in (50001, 10004):
            raise ConfigError(
                f"The bot is not in the server {settings.dev_guild}. Remove STORYFATE_DEV_GUILD, "
                "start the bot and invite it there with the link that it prints, then set it again."
            ) from error
        raise _answered(settings, error) from error
    except discord.GatewayNotFound as error:
        if isinstance(error.__cause__, discord.HTTPException):
            raise _answered(settings, error.__cause__) from error
        raise _unreachable(settings, "it named no gateway") from error
    except (aiohttp.ClientError, OSError) as error:
        reason = getattr(error, "strerror", None) or type(error).__name__
        raise _unreachable(settings, reason) from error


def _answered(settings: Settings, error: discord.HTTPException) -> Exception:
    if error.status == HTTPStatus.UNAUTHORIZED:
        return ConfigError(_REJECTED)
    is_sync = isinstance(error, discord.app_commands.CommandSyncFailure)
    who = "Discord"
    if settings.api_base:
        who += f", or the proxy at {yarl.URL(settings.api_base).origin()},"
    facts = f"HTTP {error.status}" + (f", code {error.code}" if error.code else "")
    what = "refused the bot's commands with" if is_sync else "answered"
    return NetworkError(
        f"{who} {what} {facts}{_quote(settings, error)}. {_advice(settings, error)}"
    )


def _quote(settings: Settings, error: discord.HTTPException) -> str:
    # A proxy may answer with a whole web page, or echo the request's headers.
    text = "" if error.text.lstrip().startswith("<") else error.text
    if settings.token:
        text = text.replace(settings.token, "[token]")
    text = textwrap.shorten(text, _LONGEST_QUOTE, placeholder="…").rstrip(".")
    return f": {text}" if text else ""


def _advice(settings: Settings, error: discord.HTTPException) -> str:
    if error.status == HTTPStatus.TOO_MANY_REQUESTS:
        return "That is a rate limit. Wait before starting the bot again."
    if error.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return "Check https://discordstatus.com, then try again."
    if settings.api_base and not error.code:
        return "Check that DISCORD_API_BASE is right."
    return _UPGRADE


def _unreachable(settings: Settings, reason: str) -> NetworkError:
    if settings.api_base:
        return NetworkError(
            f"Cannot reach Discord through {yarl.URL(settings.api_base).origin()} ({reason}). "
            "Check that the proxy is running and that DISCORD_API_BASE is right."
        )
    return NetworkError(
        f"Cannot reach Discord ({reason}). Check this machine's connection and "
        "https://discordstatus.com, then try again."
    )
