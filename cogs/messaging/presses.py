"""Buttons, menus and forms, found by the action in their id rather than by anything in memory."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.model.errors import Refusal
from cogs.messaging.callers import control_of, fields_of, payload_of
from cogs.messaging.reply import Interaction


class Press(NamedTuple):
    """`args` come from the id, `picked` from a menu and `fields` from a form."""

    args: tuple[str, ...]
    picked: list[str]
    fields: dict[str, str]

    def number(self, index: int = 0) -> int:
        return int(self.args[index])


Handler = Callable[[Interaction, Press], Awaitable[None]]

HANDLERS: dict[str, Handler] = {}


def on_press(action: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        assert action not in HANDLERS, f"two controls are called {action}"
        HANDLERS[action] = handler
        return handler

    return register


async def dispatch(interaction: Interaction) -> None:
    control = control_of(interaction)
    if control is None or control.action not in HANDLERS:
        raise Refusal("This bot does not know that button. Use the slash command instead.")
    picked = payload_of(interaction).get("values", [])
    await HANDLERS[control.action](interaction, Press(control.args, picked, fields_of(interaction)))
