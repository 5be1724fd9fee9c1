"""A game with one of everything in it, and the steps that move it between tables and servers."""

import json
from copy import copy

import discord
from simcord import interactions

from tests.harness import text

# The running session's fate dice once `play` is over, worked out from its steps.
POOLS = {"Ana": 2, "Bo": 4, "Cyrène": 1, "Dax": 0, "Warlord": 2, "Lurker": 3, "GM": 6}


async def play(world):
    """Two sessions. The second runs on, with a battle, a claim, a fumble and an attack waiting.

    Returns the cards of those, by name.
    """
    do, gm, ana, bo, cy = world.do, world.gm, world.ana, world.bo, world.cy
    await do(gm, "table new", name="Marches of Ys")
    await do(gm, "table settings", ac_stacks=True, story_dice=5)
    await world.seat_party()
    await do(gm, "npc add", name="Warlord", level=16, alignment="LE")
    await do(gm, "npc add", name="Lurker", level=4, alignment="CE", hidden=True)
    await do(gm, "npc add", name="Turncoat", level=2, alignment="N")
    await save_attack(world, gm, "Tail sweep", "Winded for 1d4 rounds", "3; 1d4; Staggered")
    story = await do(
        ana, "story", dice=2, action="Leap the chasm", statement="Agile as a mountain goat",
        faces=(1, 3, 2),
    )  # fmt: skip
    await narrate(world, ana, story, "She lands on the café roof", "Her rope is lost")
    await do(bo, "roll", dice="1d20+5", label="Shield bash", target=15, faces=(8,))
    await do(bo, "fate spend", faces=(4,))
    await do(gm, "fate award", to="everyone", reason="Splendid banter")
    await do(gm, "gm undo")
    await world.press(gm, await do(ana, "fate claim", trigger="good", note="Spared him"), "Approve")
    await do(gm, "battle start", combatants="Goblin chief")
    await do(gm, "gm attack", name="Tail sweep", on="Bo", ac=12, npc="Warlord", faces=(15,))
    await do(gm, "gm resolve")
    await do(gm, "battle end")
    await do(cy, "fate heal", to="Bo")
    await do(gm, "npc remove", npc="Turncoat")
    await do(cy, "character edit", character="Cy", name="Cyrène", ecl=13)
    await do(bo, "character create", name="Dax", level=2, alignment="CN")
    await do(bo, "character create", name="Eld", level=2)
    for name in ("Dax", "Eld", "Bo"):
        await do(bo, "session join", character=name)
    await do(bo, "character delete", character="Eld")
    await do(gm, "session end")

    cards = {"board": await do(gm, "session start", name="The drowned bell")}
    await do(gm, "fate award", to="Bo", reason="Leadership")
    cards["battle"] = await do(gm, "battle start", combatants="Warlord, Lurker, Goblin chief")
    await do(ana, "fate ac", faces=(7,))
    await do(gm, "battle round")
    await do(gm, "roll", dice="1d20", label="Ambush from above", npc="Lurker", faces=(11,))
    await do(bo, "roll", dice="1d20", label="Palm the key", secret=True, faces=(9,))
    await do(gm, "roll", dice="1d20+1", label="Rusty spear", npc="Goblin chief", faces=(14,))
    await do(cy, "gm fumble", faces=(3,))
    await do(gm, "fate counter")
    cards["attack"] = await do(
        gm, "gm attack", name="Tail sweep", on="Ana", ac=10, npc="Warlord", faces=(9,)
    )
    await do(gm, "fate spend", npc="Warlord", faces=(2,))
    post = await post_as_bot(world, f"<@{cy.id}>  :game_die:\n**Arcana**: 1d20 (8)\n**Total**: 8")
    cards["roll"] = await cy.context_menu(world.channel, "Use fate dice", post)
    await world.press(cy, cards["roll"], "Add fate die", faces=(5,))
    await do(gm, "gm adjust", to="GM", pool="fate", change=1, reason="Miscounted")
    await world.press(gm, cards["roll"], "Fumble", faces=(4,))
    cards["claim"] = await do(bo, "fate claim", trigger="lawful", note="Kept the oath")
    return {name: result.response for name, result in cards.items()}


async def add_gm(world):
    second = world.member("Harper")
    await world.gm.slash(world.channel, "table gm", action="add", member=second)
    return second


async def save_attack(world, gm, name, effect, near_miss=""):
    fields = {"to_hit": "+4", "damage": "2d6", "effect": effect, "near_miss": near_miss}
    await gm.submit_modal(await world.do(gm, "attack save"), {"name": name, **fields})


async def narrate(world, member, story, narration, consequence=None):
    fields = {"narration": narration} | ({"consequence": consequence} if consequence else {})
    await member.submit_modal(await world.press(member, story, "Narrate"), fields)


async def post_as_bot(world, content="", title=None, description=None, field=None, **options):
    """A message from another bot."""
    author = world.guild.add_member(world.env.create_user("Dice bot", bot=True))
    embed = discord.Embed(title=title, description=description)
    if field:
        embed.add_field(name="Goblin", value=field)
    embeds = [embed.to_dict()] if title or field else []
    backend = world.env.backend
    message = backend.create_message(world.channel.id, author.id, content, embeds=embeds, **options)
    await world.env.settle()
    return next(each for each in world.channel.history() if each.id == message.id)


async def plays_on(world):
    """From the end of `play`, by commands alone: finish what waits, then start another session."""
    assert await world.pools() == POOLS
    assert text(await world.do(world.cy, "fate counter")).startswith("13\n")
    assert "Near miss" in text(await world.do(world.gm, "gm resolve", faces=(3,)))
    assert "+9" in text(await world.do(world.ana, "fate ac", faces=(2,)))
    await world.do(world.gm, "fate award", to="Ana")
    await world.do(world.gm, "gm undo")
    assert await world.pools() == POOLS | {"Cyrène": 0, "Ana": 1}
    assert "café roof" in text(await world.do(world.ana, "history", kind="story"))
    assert "Session 2 has ended" in text(await world.do(world.gm, "session end"))
    await world.do(world.gm, "session start")
    assert await world.pools() == dict.fromkeys(POOLS, 3) | {"Dax": 0, "GM": 6}


async def another_channel(world, name="elsewhere"):
    """The same people, acting in a new channel."""
    there = copy(world)
    there.channel = world.guild.create_text_channel(name)
    await world.env.settle()
    return there


async def another_server(world):
    """The same people, on a second server."""
    there = copy(world)
    there.guild = world.env.create_guild("Second server")
    there.channel = there.guild.create_text_channel("the-table")
    for role in ("gm", "ana", "bo", "cy"):
        setattr(there, role, there.guild.add_member(getattr(world, role).user))
    await world.env.settle()
    return there


def upload(world, data, member=None, name="export.json", **parts):
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    return world.run(member or world.gm, "table import", file=(name, data), **parts)


async def restore(world, data, member=None, **options):
    result = await upload(world, data, member, **options)
    assert "Table imported" in text(result), text(result)
    return result


async def forget(world, member, **options):
    asked = await world.do(member, "privacy forget", **options)
    assert "erased" in text(await world.press(member, asked, "Forget me"))


def limit_uploads(monkeypatch, size):
    real = interactions.base_payload

    def limited(*args, **options):
        record, payload = real(*args, **options)
        return record, payload | {"attachment_size_limit": size}

    monkeypatch.setattr(interactions, "base_payload", limited)


async def files_of(result):
    """Every attachment of a reply and its follow-ups, as (name, bytes). All must be private."""
    messages = [result.response, *result.followups]
    assert all(message.ephemeral for message in messages)
    return [(file.filename, await file.read()) for m in messages for file in m.attachments]
