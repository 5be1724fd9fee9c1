"""What the cogs share."""

from typing import TYPE_CHECKING

from discord.ext import commands

if TYPE_CHECKING:
    from cogs.client import StoryfateBot


class Cog(commands.Cog):
    def __init__(self, bot: "StoryfateBot") -> None:
        self.bot = bot


class GroupCog(commands.GroupCog, Cog):
    """Its commands are the subcommands of one slash command, described by its docstring."""
