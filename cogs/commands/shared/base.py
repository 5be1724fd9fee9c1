"""What the cogs share."""

from discord.ext import commands

from cogs.answering.desk import DeskBot


class Cog(commands.Cog):
    def __init__(self, bot: DeskBot) -> None:
        self.bot = bot


class GroupCog(commands.GroupCog, Cog):
    """Its commands are the subcommands of one slash command, described by its docstring."""
