"""What happens between login and connecting, and when the gateway says no."""

from types import SimpleNamespace

import discord
import pytest
from discord.gateway import DiscordWebSocket

from bot.host.envfile import ConfigError
from bot.host.settings import load_settings
from cogs.runtime import network


async def test_no_session_starts_until_discord_has_one_for_every_shard(monkeypatch):
    remaining, waits = [0, 1, 2], []

    async def get_bot_gateway():
        return 2, "ws://127.0.0.1/", {"remaining": remaining.pop(0), "reset_after": 90_000}

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(network, "asyncio", SimpleNamespace(sleep=sleep))
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", None)
    http = SimpleNamespace(get_bot_gateway=get_bot_gateway)
    await network.prepare_gateway(SimpleNamespace(http=http, shard_ids=None, shard_count=None))

    assert waits == [90, 90]
    assert str(DiscordWebSocket.DEFAULT_GATEWAY) == "ws://127.0.0.1/"


@pytest.mark.parametrize(
    ("code", "kind", "message"),
    [
        (4004, ConfigError, "DISCORD_TOKEN"),
        (4010, ConfigError, "STORYFATE_SHARD_IDS"),
        (4011, ConfigError, "STORYFATE_SHARD_COUNT"),
        (4012, network.NetworkError, "code 4012"),
    ],
)
def test_a_final_close_code_is_explained(code, kind, message):
    with pytest.raises(kind, match=message), network.explained_connection(load_settings()):
        raise discord.ConnectionClosed(None, shard_id=0, code=code)


def test_a_dev_guild_that_lacks_the_bot_is_explained(monkeypatch):
    monkeypatch.setenv("STORYFATE_DEV_GUILD", "123")
    response = SimpleNamespace(status=403, reason="Forbidden")
    with (
        pytest.raises(ConfigError, match="not in the server 123"),
        network.explained_connection(load_settings()),
    ):
        raise discord.Forbidden(response, {"code": 50001, "message": "Missing Access"})


def explanation(status, body):
    with (
        pytest.raises(network.NetworkError) as failure,
        network.explained_connection(load_settings()),
    ):
        raise discord.HTTPException(SimpleNamespace(status=status, reason=""), body)
    return str(failure.value)


@pytest.mark.parametrize(
    ("status", "body", "start"),
    [
        (
            400,
            {"code": 50035, "message": "Bad", "errors": {"name": {"_errors": [{"message": "No"}]}}},
            "Discord answered HTTP 400, code 50035: Bad In name: No. If it happens again",
        ),
        (
            429,
            {"code": 30034, "message": "Max."},
            "Discord answered HTTP 429, code 30034: Max. That",
        ),
        (503, "<html>Down</html>", "Discord answered HTTP 503. Check https://discordstatus.com"),
    ],
)
def test_an_answer_is_reported_as_one(status, body, start):
    assert explanation(status, body).startswith(start)


def test_a_proxys_answer_is_short_and_holds_no_secret(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "the.token")
    monkeypatch.setenv("DISCORD_API_BASE", "http://127.0.0.1:8080/secret")

    text = explanation(404, "No route for Bot the.token " * 1000)

    assert "proxy at http://127.0.0.1:8080," in text and "DISCORD_API_BASE" in text
    assert "the.token" not in text and "secret" not in text
    assert len(text) < 1000
