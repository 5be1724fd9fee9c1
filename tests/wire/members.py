"""What a person can do in a channel of the loopback Discord."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tests.wire.interactions import AUTOCOMPLETE, COMMAND, COMPONENT, MODAL_SUBMIT, Interaction
from tests.wire.rest import FILE_LIMIT
from tests.wire.world import (
    APPLICATION_ID,
    BOT_PERMISSIONS,
    MEMBER_PERMISSIONS,
    Channel,
    Json,
    Message,
    member_payload,
    snowflake,
    user_payload,
)

if TYPE_CHECKING:
    from tests.wire.discord_server import DiscordServer

TEXT_INPUT = 4
ON_MEMBER, ON_MESSAGE = 2, 3


@dataclass(frozen=True)
class Upload:
    filename: str
    data: bytes


@dataclass(frozen=True)
class Role:
    id: int


@dataclass
class Member:
    """Each action is sent at once and returns its interaction, which may be awaited."""

    discord: "DiscordServer"
    channel: Channel
    id: int
    name: str
    permissions: int = MEMBER_PERMISSIONS
    roles: tuple[Role, ...] = ()

    def slash(self, command: str, /, **options: Any) -> Interaction:
        return self._send(COMMAND, self._command(command, options))

    def autocomplete(self, command: str, focus: str, /, **options: Any) -> Interaction:
        return self._send(AUTOCOMPLETE, self._command(command, {focus: ""} | options, focus))

    def click(self, message: Message, label: str) -> Interaction:
        return self.use(message, message.button(label))

    def pick(self, message: Message, *labels: str) -> Interaction:
        menu = message.menu()
        values = {option["label"]: option["value"] for option in menu["options"]}
        return self.use(message, menu, *(values[each] for each in labels))

    def use(self, message: Message, control: Json, *values: str) -> Interaction:
        """A button, or a menu with the values that are picked from it."""
        data = {"component_type": control["type"], "custom_id": control["custom_id"]}
        sent = self._send(COMPONENT, data | ({"values": values} if values else {}), message)
        sent.from_menu = bool(values)
        return sent

    def right_click(self, command: str, target: "Member | Message") -> Interaction:
        data = {"id": self.discord.rest.commands[command]["id"], "name": command, "resolved": {}}
        if isinstance(target, Member):
            data |= {"type": ON_MEMBER, "target_id": self._resolve(target, data)}
        else:
            data |= {"type": ON_MESSAGE, "target_id": str(target.id)}
            data["resolved"] = {"messages": {str(target.id): target.payload()}}
        return self._send(COMMAND, data)

    def write(self, content: str) -> Message:
        """A post, of which the bot hears nothing until someone right-clicks it."""
        return Message(self.channel, content=content, author=user_payload(self.id, self.name))

    def submit(self, opener: Interaction, *values: str) -> Interaction:
        """Fills the inputs of the modal that answered `opener`, from the top."""
        rows = []
        for row, value in zip(opener.modal["components"], values, strict=False):
            field = row.get("component") or row["components"][0]
            entry = {"value": value} if field["type"] == TEXT_INPUT else {"values": [value]}
            entry_of_field = {"type": field["type"], "custom_id": field["custom_id"]} | entry
            if "component" in row:
                rows.append({"type": row["type"], "component": entry_of_field})
            else:
                rows.append({"type": row["type"], "components": [entry_of_field]})
        data = {"custom_id": opener.modal["custom_id"], "components": rows}
        return self._send(MODAL_SUBMIT, data, opener.source)

    def _command(self, path: str, options: Json, focus: str | None = None) -> Json:
        """Builds the event from the synced commands, so only what Discord offers can be sent."""
        name, *subcommands = path.split()
        spec = self.discord.rest.commands[name]
        data = node = {"id": spec["id"], "name": name, "type": 1, "resolved": {}}
        for subcommand in subcommands:
            spec = child(spec, subcommand)
            node["options"] = [{"name": subcommand, "type": spec["type"]}]
            node = node["options"][0]
        node["options"] = [
            {"name": key, "type": child(spec, key)["type"], "value": self._resolve(value, data)}
            | ({"focused": True} if key == focus else {})
            for key, value in options.items()
        ]
        return data

    def _resolve(self, value: Any, data: Json) -> Any:
        resolved = data["resolved"]
        if isinstance(value, Member):
            key = str(value.id)
            resolved.setdefault("users", {})[key] = user_payload(value.id, value.name)
            resolved.setdefault("members", {})[key] = value._payload()
            return key
        if isinstance(value, Role):
            key = str(value.id)
            resolved.setdefault("roles", {})[key] = {"id": key, "name": "A role"}
            return key
        if isinstance(value, Upload):
            key = str(snowflake())
            self.discord.rest.uploads[f"/attachments/{key}"] = value.data
            url = f"{self.discord.url}/attachments/{key}"
            resolved.setdefault("attachments", {})[key] = {
                "id": key,
                "filename": value.filename,
                "size": len(value.data),
                "url": url,
                "proxy_url": url,
            }
            return key
        return value

    def _payload(self) -> Json:
        payload = member_payload(user_payload(self.id, self.name))
        payload["permissions"] = str(self.permissions)
        payload["roles"] = [str(role.id) for role in self.roles]
        return payload

    def _send(self, kind: int, data: Json, source: Message | None = None) -> Interaction:
        rest, guild = self.discord.rest, self.channel.guild
        interaction = Interaction(kind, self.channel, source, rest.messages)
        rest.interactions[interaction.token] = interaction
        event = {
            "id": str(interaction.id),
            "application_id": str(APPLICATION_ID),
            "type": kind,
            "token": interaction.token,
            "version": 1,
            "data": data,
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": "en-US", "features": []},
            "channel_id": str(self.channel.id),
            "channel": self.channel.payload(),
            "member": self._payload(),
            "app_permissions": str(BOT_PERMISSIONS),
            "locale": "en-US",
            "guild_locale": "en-US",
            "context": 0,
            "authorizing_integration_owners": {"0": str(guild.id)},
            "entitlements": [],
            "attachment_size_limit": FILE_LIMIT,
        }
        if source:
            event["message"] = source.payload()
        self.discord.gateway.dispatch(guild, "INTERACTION_CREATE", event)
        return interaction


def child(spec: Json, name: str) -> Json:
    options: list[Json] = spec.get("options", [])
    for option in options:
        if option["name"] == name:
            return option
    raise LookupError(f"The synced command {spec['name']!r} has no {name!r}")
