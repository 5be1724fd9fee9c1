"""Rewrite the generated part of docs/commands.md from the bot's own commands."""

import asyncio
from collections import Counter
from pathlib import Path

from discord import app_commands

from cogs.runtime.client import COGS, create_bot

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"
MARKER = "<!-- Below this line, `python scripts/command_reference.py` writes the page. -->"
# With more options than this, a command gives them only in its list, and no such list is repeated.
_MOST_IN_A_USAGE = 10
# An option that reads the same in this many commands is explained once, at the top.
_SHARED_BY = 5


def _option(option: app_commands.Parameter) -> str:
    values = ", ".join(f"`{choice.value}`" for choice in option.choices)
    return f"- `{option.name}`: {option.description}" + (f" ({values})" if values else "")


async def render() -> str:
    """The page as it should be."""
    # The bot is never started, so the path is never opened.
    bot = create_bot(Path("unused.db"))
    for cog in COGS:
        await bot.add_cog(cog(bot))
    lines = [PAGE.read_text(encoding="utf-8").partition(MARKER)[0] + MARKER]
    commands = [each for each in bot.tree.walk_commands() if isinstance(each, app_commands.Command)]
    uses = Counter(_option(option) for command in commands for option in command.parameters)
    shared = [option for option, count in uses.items() if count >= _SHARED_BY]
    lines += ["", "These options mean the same everywhere, unless a command says otherwise:", ""]
    lines += shared
    heading = None
    first_with: dict[tuple[str, ...], str] = {}
    for command in commands:
        if (group := command.parent or command) is not heading:
            heading = group
            lines += ["", f"### /{group.name}", ""]
        options = command.parameters
        details = tuple(f"  {each}" for each in map(_option, options) if each not in shared)
        name = command.qualified_name
        if len(options) > _MOST_IN_A_USAGE:
            usage = " [options]"
            if (first := first_with.setdefault(details, name)) != name:
                details = (f"  - The options are those of `/{first}`",)
        else:
            usage = "".join(f" {o.name}" if o.required else f" [{o.name}]" for o in options)
        lines += [f"- `/{name}{usage}`: {command.description}", *details]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(asyncio.run(render()), encoding="utf-8")
