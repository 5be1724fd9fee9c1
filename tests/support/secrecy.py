"""Looking for secrets in all that a member can see."""

import json
import re

from discord import app_commands

from tests.support.cards import controls, labels, text

# Every secret that `leaks` finds has one of these names, or a total from 7700 to 7799.
SECRET = re.compile(r"Vexmoor|Skulk|Doomray|\b77\d\d\b", re.IGNORECASE)


def everything_on(message):
    return f"{text(message)}\n{json.dumps(controls(message))}"


async def all_that_reaches(table, member):
    """Every lookup, list, export and message that the member can get, without changing a thing."""
    seen = []
    for command in (
        "fate pool",
        "npc list",
        "attack list",
        "character list",
        "pending",
        "table gm",
    ):
        await table.run(member, command)
    page = await table.do(member, "history")
    while "Older" in labels(page):
        seen.append(text(page))
        await table.press(member, page, "Older")
    for format in ("json", "csv", "markdown"):
        seen.append((await table.download(member, format=format)).decode())
    own = await table.do(member, "privacy export")
    seen.append((await own.response.attachments[0].read()).decode())
    for command in table.env.bot.tree.walk_commands():
        for option in command.parameters if isinstance(command, app_commands.Command) else ():
            if option.autocomplete:
                where = (table.channel, command.qualified_name, option.name)
                seen.append(str(await member.autocomplete(*where, "")))
    seen += map(everything_on, table.channel.history(viewer=member))
    return "\n".join(seen)


async def leaks(table, member):
    shown = await all_that_reaches(table, member)
    return [line[:300] for line in shown.splitlines() if SECRET.search(line)]
