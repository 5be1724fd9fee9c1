"""A new table's menu, the Join form, and everything that the bot has shown."""

import re

from tests.support.cards import labels, picks
from tests.support.menus import choose, offered

D20_WORDS = (
    r"(?<!\()\b\d*d20\b|natural|\bnat\b|\bcrit|threat|(?<!fate )\bAC\b|\bDCs?\b|armor|saving throw"
    r"|\b(?:a|the|on|to) save\b|(?:attacks|and) saves|advantage|3\.5|\b5e\b|pathfinder|d&d"
    r"|\bECL\b|\bCM[BD]\b|flat-footed|stat block|fortitude|reflex|dexterity|longsword"
)
# Fate dice go by these, so only a table without them is spared them.
FATE_WORDS = r"\bd20\b|\blevels?\b|alignment|neutral|lawful|chaotic|hit points"
_READ = {"content", "title", "description", "text", "label", "placeholder", "name"}


async def set_up(world, choice):
    """Starts the first session, and picks from its board's menu."""
    world.board = (await world.do(world.gm, "session start")).response
    return await choose(world.gm, world.board, choice)


def fields_of(form):
    return [each["component"]["custom_id"] for each in form.modal["components"]]


async def join(world, member, **fields):
    return await member.submit_modal(await world.press(member, world.board, "Join"), fields)


def shown(world, since=0):
    """Each text of every message, form, control and suggestion that was sent."""
    return {text for call in world.env.http_requests[since:] for text in _texts(call.json)}


def saying(pattern, texts):
    return sorted(each for each in texts if re.search(pattern, each, re.IGNORECASE))


def _texts(value, key=""):
    if isinstance(value, dict):
        is_field = "inline" in value
        for name, inner in value.items():
            yield from _texts(inner, "text" if is_field and name == "value" else name)
    elif isinstance(value, list):
        for inner in value:
            yield from _texts(inner, key)
    elif isinstance(value, str) and key in _READ:
        yield value


async def read_all_help(world, member):
    """Both screens, each of their pages, and every topic that is suggested."""
    for side in ("players", "gms"):
        screen = await world.do(member, "help", topic=side)
        for subject in labels(screen)[:-1]:
            await world.press(member, screen, subject)
            await world.press(member, screen, "Back")
    topics = set()
    for typed in ("", *(f"({letter}" for letter in "TSFGADBHNE")):
        topics |= set(await offered(world, member, "help", "topic", typed))
    for topic in topics:
        await world.do(member, "help", topic=topic)
    return topics


async def read_all_settings(world):
    panel = await world.do(world.gm, "table settings")
    for subject in picks(panel):
        await choose(world.gm, panel, subject)
