"""The things that exist on the loopback Discord, and the payloads that describe them."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

DISCORD_EPOCH_MS = 1_420_070_400_000
TIMESTAMP = "2026-01-01T00:00:00+00:00"
APPLICATION_ID = 900_000_000_000_000_001
# What the invite link asks for.
BOT_PERMISSIONS = 2252074691677184
MEMBER_PERMISSIONS = 0x400 | 0x800 | 0x10000 | 0x80000000
EPHEMERAL = 1 << 6
LOADING = 1 << 7
OBFUSCATED = 1 << 17
PUBLIC_THREAD = 11


class Snowflakes:
    """Unique, increasing ids that carry the present time, as Discord's do."""

    def __init__(self) -> None:
        self._last = 0

    def __call__(self) -> int:
        now = (time.time_ns() // 1_000_000 - DISCORD_EPOCH_MS) << 22
        self._last = max(now, self._last + 1)
        return self._last


snowflake = Snowflakes()


class ApiError(Exception):
    def __init__(self, status: int, code: int, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.code = code


def user_payload(user_id: int, name: str) -> Json:
    return {
        "id": str(user_id),
        "username": name,
        "global_name": name,
        "discriminator": "0",
        "avatar": None,
    }


def member_payload(user: Json) -> Json:
    return {
        "user": user,
        "roles": [],
        "joined_at": TIMESTAMP,
        "deaf": False,
        "mute": False,
        "flags": 0,
    }


BOT_USER = user_payload(APPLICATION_ID, "Storyfate") | {"bot": True}
APPLICATION = {
    "id": str(APPLICATION_ID),
    "name": "Storyfate",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user_payload(1, "Owner"),
    "verify_key": "",
    "flags": 0,
}


@dataclass(eq=False)
class Guild:
    id: int
    channels: list["Channel"] = field(default_factory=list)
    # False where the app was added for its commands alone.
    has_bot: bool = True

    def shard(self, count: int) -> int:
        return (self.id >> 22) % count

    def payload(self) -> Json:
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": str(BOT_PERMISSIONS)}
        return {
            "id": str(self.id),
            "name": "A server",
            "owner_id": "1",
            "roles": [everyone],
            "channels": [each.on_gateway() for each in self.channels if not each.parent],
            "threads": [each.payload() for each in self.channels if each.is_active_thread],
            # Without the members intent, Discord sends only the bot itself.
            "members": [member_payload(BOT_USER)],
            "member_count": 10,
        }


@dataclass(eq=False)
class Channel:
    id: int
    guild: Guild
    messages: list["Message"] = field(default_factory=list)
    # False as in a private thread: commands come from it, but its routes are closed to the bot.
    admits_bot: bool = True
    name: str = "table"
    # If it is a thread.
    parent: "Channel | None" = None
    archived: bool = False

    @property
    def is_active_thread(self) -> bool:
        return self.parent is not None and self.admits_bot and not self.archived

    @property
    def shown(self) -> list["Message"]:
        return [message for message in self.messages if not message.deleted]

    def payload(self) -> Json:
        common = {"id": str(self.id), "guild_id": str(self.guild.id), "name": self.name}
        if self.parent is None:
            return common | {"type": 0, "position": 0, "permission_overwrites": []}
        metadata = {
            "archived": self.archived,
            "auto_archive_duration": 60,
            "archive_timestamp": TIMESTAMP,
        }
        return common | {
            "type": PUBLIC_THREAD,
            "parent_id": str(self.parent.id),
            "owner_id": "1",
            "message_count": len(self.messages),
            "member_count": 1,
            "thread_metadata": metadata,
        }

    def on_gateway(self) -> Json:
        """Only an interaction has the name of a channel that the bot cannot view."""
        withheld = {"name": "___hidden___", "flags": OBFUSCATED}
        return self.payload() if self.admits_bot else self.payload() | withheld

    def require_open(self) -> None:
        if self.archived:
            raise ApiError(400, 50083, "Thread is archived")


@dataclass(eq=False)
class Message:
    channel: Channel
    id: int = field(default_factory=snowflake)
    private: bool = False
    loading: bool = False
    pinned: bool = False
    deleted: bool = False
    edits: int = 0
    sent_at: float = field(default_factory=time.perf_counter)
    changed_at: float = 0
    on_change: Callable[["Message"], None] | None = None
    author: Json = field(default_factory=lambda: BOT_USER)
    content: str = ""
    embeds: list[Json] = field(default_factory=list)
    components: list[Json] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)

    def fill(self, body: Json, files: dict[str, bytes]) -> None:
        """Takes what a send or an edit holds. Its flags never change who can see the message."""
        if "content" in body:
            self.content = body["content"] or ""
        if "embeds" in body:
            self.embeds = body["embeds"] or []
        if "components" in body:
            self.components = body["components"] or []
        self.files.update(files)
        self.loading = False
        self.changed_at = time.perf_counter()
        if self.on_change:
            self.on_change(self)

    @property
    def text(self) -> str:
        """Everything that a reader sees, apart from the buttons."""
        parts: list[str | None] = [self.content]
        for embed in self.embeds:
            parts += [embed.get("author", {}).get("name"), embed.get("title")]
            parts.append(embed.get("description"))
            parts += [f"{item['name']}: {item['value']}" for item in embed.get("fields", ())]
            parts.append(embed.get("footer", {}).get("text"))
        return "\n".join(part for part in parts if part)

    @property
    def controls(self) -> list[Json]:
        return [control for row in self.components for control in row["components"]]

    def button(self, label: str) -> Json:
        for button in self.controls:
            if button.get("label", "").startswith(label):
                return button
        raise LookupError(f"No {label!r} button among {self.controls} under {self.text!r}")

    def menu(self) -> Json:
        return next(control for control in self.controls if "options" in control)

    def payload(self) -> Json:
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": self.author,
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": [],
            "flags": self.private * EPHEMERAL | self.loading * LOADING,
            "pinned": self.pinned,
            "timestamp": TIMESTAMP,
            "edited_timestamp": None,
            "tts": False,
            "mention_everyone": False,
            "mentions": [],
            "mention_roles": [],
        }
