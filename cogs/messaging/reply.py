"""What the bot says, before it is sent, and the ids of the controls on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import discord

from bot.model.records import Battle, Roll, Shown
from bot.play.transfer.packing import File
from cogs.messaging.text import Embed

Interaction: TypeAlias = discord.Interaction[discord.Client]

# Ids live on in old messages for good. A new layout takes a new prefix, and this one stays.
ID_PREFIX = "sf1"
MENU_OPTIONS = 25

PRIMARY = discord.ButtonStyle.primary
SECONDARY = discord.ButtonStyle.secondary
SUCCESS = discord.ButtonStyle.success
DANGER = discord.ButtonStyle.danger


class ControlId(NamedTuple):
    """Everything that a press needs, so that it works after any restart. Table 0 is "here"."""

    action: str
    table_id: int
    args: tuple[str, ...]

    @classmethod
    def read(cls, custom_id: str) -> "ControlId | None":
        prefix, action, table, *args = (*custom_id.split(":"), "", "")
        if prefix != ID_PREFIX or not table.isdecimal():
            return None
        return cls(action, int(table), tuple(args[:-2]))


def control_id(action: str, table_id: int, *args: object) -> str:
    return ":".join(map(str, (ID_PREFIX, action, table_id, *args)))


class Button(NamedTuple):
    label: str
    id: str
    style: discord.ButtonStyle = SECONDARY


class Pick(NamedTuple):
    label: str
    value: str
    description: str = ""


class Menu(NamedTuple):
    placeholder: str
    id: str
    picks: Sequence[Pick]
    several: bool = False


Row = Sequence[Button] | Menu


@dataclass(slots=True)
class Reply:
    embed: Embed | None = None
    rows: Sequence[Row] = ()
    content: str = ""
    private: bool = False
    # The only members who are notified. They must be mentioned in `content`.
    pings: Sequence[str] = ()
    # Edit the message whose control was pressed, if it is as private as this reply.
    replaces: bool = False
    # The record that this message goes on showing.
    card_of: Shown | None = None
    file: File | None = None
    form: discord.ui.Modal | None = None
    then: "Reply | None" = None
    # The record that this message repeats, although another is its card.
    echo_of: Roll | Battle | None = None
    # It only corrects the pressed message, so if that fails it is not posted instead.
    is_correction: bool = False

    @property
    def is_live(self) -> bool:
        """Whether it shows something that is still going on, and so is likely to be edited."""
        return any(self.rows) or (self.card_of is not None and self.card_of.live)

    def chain(self) -> "list[Reply]":
        return [self, *(self.then.chain() if self.then else ())]


def menus(placeholder: str, id: str, picks: Sequence[Pick], several: bool = False) -> list[Row]:
    """As many menus as the picks need, up to the four that leave a row for buttons."""
    starts = range(0, min(len(picks), 4 * MENU_OPTIONS), MENU_OPTIONS)
    return [
        Menu("More…" if n else placeholder, f"{id}:{n}", picks[at : at + MENU_OPTIONS], several)
        for n, at in enumerate(starts)
    ]
