"""SimCord's browser page, brought closer to Discord for the demo and the screenshots."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from typing import Any, cast

import discord
from discord.app_commands import Command
from discord.ext.commands import Bot
from simcord import ChannelHandle, Env, InteractionResult, MemberActor, SetupError
from simcord.actors import MessageLike
from simcord.backend.models import Message
from simcord.preview import Preview, _markdown

_APPS_MENU = "demo-apps"
_INTEGER = discord.AppCommandOptionType.integer
_menu_numbers = count(1)

_STYLES = """
/* Keep Send on a phone's screen, and all of a typed option in view. */
.channel-composer { grid-template-columns: minmax(0, 1fr); }
.command-option-input { box-sizing: content-box; }
/* No gaps around a command's mention, and no shadow from the closed drawer. */
.channel-message .command-mention { margin: 0; }
#messages-sidebar { box-shadow: none; }
"""


def open_page(
    env: Env, channel: ChannelHandle, viewers: Sequence[MemberActor], port: int | None = None
) -> Preview:
    """It opens as the first viewer."""
    # Discord draws these in an embed's body, where SimCord would show their codes.
    for part in ("embed_description", "embed_field_value"):
        _markdown._FIELD_POLICIES[part].update(subtext=True, commands=True, mentions=True)
    with_apps = [MemberWithApps(env, each.guild, each.user) for each in viewers]
    preview = env.preview(channel, viewers=with_apps, layout="channel", port=port)
    _scroll_to_answers(preview)
    _add_styles(preview)
    return preview


class MemberWithApps(MemberActor):
    """The page has no right-click, so each post gets the bot's message commands as a menu.

    The bot never hears of the menu. It gets the interaction that a right-click would send.
    """

    async def send(
        self, channel: ChannelHandle, content: str = "", **options: Any
    ) -> discord.Message:
        if await self._ran_as_command(channel, content):
            return channel.history(viewer=self)[-1]
        post = await super().send(channel, content, **options)
        backend = self._env.backend
        names = [
            command["name"]
            for command in backend.commands[None].values()
            if command["type"] == discord.AppCommandType.message.value
        ]
        menu = {
            "type": discord.ComponentType.string_select.value,
            "custom_id": _APPS_MENU,
            "placeholder": "Apps (a right-click in Discord)",
            "options": [{"label": name, "value": name} for name in sorted(names)],
        }
        row = {"type": discord.ComponentType.action_row.value, "components": [menu]}
        backend.get_message(channel.id, post.id).components = [row]
        return post

    async def select(
        self, message: MessageLike, values: Sequence[Any], *, custom_id: str | None = None
    ) -> InteractionResult:
        if custom_id != _APPS_MENU:
            return await super().select(message, values, custom_id=custom_id)
        post = self._message(message)
        _clear_menus(post)
        channel = next(each for each in self.guild.channels.values() if each.id == post.channel_id)
        return await self.context_menu(channel, values[0], message)

    async def _ran_as_command(self, channel: ChannelHandle, typed: str) -> bool:
        """The page takes `/roll 1d20`, typed straight through, for a post."""
        for command in cast(Bot, self._env.bot).tree.walk_commands():
            name = command.qualified_name
            if isinstance(command, Command) and f"{typed} ".startswith(f"/{name} "):
                words = typed.removeprefix(f"/{name}").strip()
                # It stays a post if the words do not fit, or if it needs the page to show a form.
                with suppress(SetupError, ValueError):
                    first = {
                        each.display_name: int(words) if each.type is _INTEGER else words
                        for each in command.parameters[:1]
                        if words
                    }
                    return (await self.slash(channel, name, **first)).modal is None
        return False


def clear_menus_on_update(env: Env) -> None:
    """As Discord does."""
    edit = env.backend.edit_message

    def edit_and_clear(*args: Any, **options: Any) -> Message:
        message = edit(*args, **options)
        _clear_menus(message)
        return message

    env.backend.edit_message = edit_and_clear  # type: ignore[method-assign]


def _scroll_to_answers(preview: Preview) -> None:
    """Left to itself, the page puts a command's answer below the screen with no sign of it."""
    finish = preview._finish_action

    def finish_and_scroll(page: Any, *args: Any, **options: Any) -> dict[str, Any]:
        receipt = finish(page, *args, **options)
        for outcome in receipt["outcomes"]:
            if outcome["kind"] in ("message", "response", "followup"):
                page.target_id, page.window_end_id = int(outcome["messageId"]), None
        return receipt

    preview._finish_action = finish_and_scroll  # type: ignore[method-assign]


def _add_styles(preview: Preview) -> None:
    serve = preview._server._static

    async def serve_with_styles(request: Any) -> Any:
        response = await serve(request)
        if response.content_type == "text/css":
            response.text += _STYLES
        return response

    preview._server._static = serve_with_styles  # type: ignore[method-assign]


def _clear_menus(message: Message) -> None:
    """The page keeps a selection for as long as its menu keeps its number."""
    for row in message.components:
        for control in row["components"]:
            if "options" in control:
                control["id"] = next(_menu_numbers)
