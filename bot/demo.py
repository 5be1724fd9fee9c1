"""`storyfate demo`: the real cogs on a throwaway database, in SimCord's browser view."""

import asyncio
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

import simcord
from simcord import ChannelHandle, MemberActor

from bot.demo_page import clear_menus_on_update, open_page
from bot.rules.notation import Roller
from cogs.runtime.client import create_bot

# Name, level, alignment and statements. Ana and Bo share an aspect, so they can help each other.
_CAST = (
    ("Ana", 3, "CG", "Agile as a mountain goat; Never forgets a face"),
    ("Bo", 7, "LG", "Sworn to the river watch"),
    ("Cyra", 12, "NE", None),
)

# For each of them, the NPC and the monster: AC, hit points and initiative.
_NUMBERS = {
    "Ana": (16, 28, 3),
    "Bo": (13, 55, 1),
    "Cyra": (14, 44, 2),
    "Vex": (15, 68, 1),
    "Goblin": (15, 11, 2),
}
# Their named rolls, as the options of `/sheet add`.
_ROLLS: dict[str, dict[str, dict[str, str]]] = {
    "Ana": {
        "Longsword": {"dice": "+8", "damage": "1d8+4"},
        "Stealth": {"dice": "+6"},
        "Reflex": {"dice": "+5"},
    },
    "Bo": {
        "Spear": {"dice": "+9/+4", "damage": "1d8+3"},
        "Bless": {"gives": "+1 morale attacks", "rounds": "10"},
        "Stealth": {"dice": "+1"},
        "Reflex": {"dice": "+3"},
    },
    "Cyra": {"Fireball": {"dice": "10d6 fire", "save": "Reflex 17 half"}, "Reflex": {"dice": "+6"}},
    "Vex": {"Glaive": {"dice": "+10", "damage": "1d10+4"}, "Reflex": {"dice": "+4"}},
    "Goblin": {"Scimitar": {"dice": "+4", "damage": "1d6+2"}, "Reflex": {"dice": "+3"}},
}

# It fits a phone's screen. A test follows the numbered steps word for word.
WELCOME = """\
**The real bot, in a pretend Discord.** Change who you are with **Viewing as**, above. \
The arrow below sends a command.
### Story Dice and fate dice
1. As Ana, press **Story 2d4** below. \
As the narrator it names, press **Narrate** and fill in the form.
2. As Ana, send `/roll 1d20+3`. Press **Add fate die**.
3. As the GM, press **Fumble** on that roll. As Ana, press **Counter**.
### If you like, a fight by post
1. As the GM, send `/battle start Ana, 2 Goblin`. \
Press **Initiative**, then press **Next turn** until Ana is up.
2. As Ana, send `I lunge [[longsword on g1]] [[fate if miss]] [[end]]` \
and choose **Roll this post** under it.

`/help` has the rest. Nothing is kept."""

# SimCord gives up on the bot after 5 seconds, which a busy machine can need.
_PATIENCE_SECONDS = 120


class Stage(NamedTuple):
    env: simcord.Env
    channel: ChannelHandle
    # The GM first, then a player for each sample character.
    members: list[MemberActor]


@asynccontextmanager
async def demo_stage(roller: Roller | None = None) -> AsyncIterator[Stage]:
    """A server with a session under way."""
    with tempfile.TemporaryDirectory(prefix="storyfate-demo-") as folder:
        bot = create_bot(Path(folder) / "demo.db", roller)
        async with simcord.run(bot, settle_timeout=_PATIENCE_SECONDS) as env:
            try:
                clear_menus_on_update(env)
                yield await _set_up(env)
            finally:
                # SimCord never closes the bot, and an open database would hang the exit.
                await bot.close()


async def run_demo(*, port: int | None, open_browser: bool) -> None:
    async with (
        demo_stage() as (env, channel, (gm, *players)),
        # The first step is Ana's.
        open_page(env, channel, [*players, gm], port) as preview,
    ):
        # Left to itself, the page opens on the bot's latest message.
        await preview.show(next(each for each in channel.history() if each.content == WELCOME))
        print(f"The demo is at {preview.url}\nPress Ctrl-C to stop it.", flush=True)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        await preview.wait_closed()


async def _set_up(env: simcord.Env) -> Stage:
    env.backend.bot_user.name = "Storyfate"
    guild = env.create_guild("Storyfate demo")
    channel = guild.create_text_channel("the-table")
    backstage = guild.create_text_channel("backstage")
    gm = guild.add_member(env.create_user("GM"))
    players = [guild.add_member(env.create_user(name)) for name, *_ in _CAST]

    # The set-up happens in a second channel, so that the first opens on just the welcome.
    await gm.slash(backstage, "table new", name="The Shenz Highland")
    await gm.slash(backstage, "session start", name="The long grass")
    await gm.slash(backstage, "table link", channel=channel)
    for player, (name, level, alignment, statements) in zip(players, _CAST, strict=True):
        extra = {"statements": statements} if statements else {}
        await player.slash(
            backstage, "character create", name=name, level=level, alignment=alignment, **extra
        )
    await gm.slash(backstage, "npc add", name="Vex", level=9, alignment="LE")
    await gm.slash(backstage, "monster add", name="Goblin")
    for who, (ac, most, bonus) in _NUMBERS.items():
        await gm.slash(backstage, "sheet edit", who=who, ac=ac, max_hp=most, initiative=bonus)
        for name, options in _ROLLS[who].items():
            await gm.slash(backstage, "sheet add", who=who, name=name, **options)
    # So that there is someone to heal.
    await gm.slash(backstage, "hp", who="Bo", change="-12")
    await gm.send(channel, WELCOME)
    await gm.slash(channel, "session board")
    for message in channel.history():
        if message.is_system():
            # The notice of the board's pin would stand between its buttons and their answers.
            env.backend.delete_message(channel.id, message.id)
    return Stage(env, channel, [gm, *players])
