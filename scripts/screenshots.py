"""Remake the README's screenshot, or draw every kind of card at phone width.

    python -m scripts.screenshots            # docs/screenshot.png
    python -m scripts.screenshots --cards DIR

It needs the `tools` requirements and Chromium, on the PATH or named by $CHROMIUM.
"""

import argparse
import asyncio
import os
import shutil
from base64 import b64encode
from collections import deque
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any

from playwright.async_api import Page, async_playwright
from simcord import ChannelHandle, MemberActor

from bot.demo import Stage, demo_stage
from bot.demo_page import open_page
from bot.model import limits
from tests.support.bestiaries import VAULT, block
from tests.support.sheet_forms import beyond_pdf
from tests.support.sheet_imports import attached
from tests.support.sheet_stat_blocks import FIFTH_2024, SRD35, pathfinder

README_SHOT = Path(__file__).parent.parent / "docs" / "screenshot.png"
PHONE_WIDTH = 390
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

faces: deque[int] = deque()


def roller(sides: int) -> int:
    return faces.popleft() if faces else sides // 2


async def run_in(
    channel: ChannelHandle, member: MemberActor, command: str, /, *script: int, **options: Any
) -> Any:
    faces.extend(script)
    return (await member.slash(channel, command, **options)).response


async def press(member: MemberActor, message: Any, label: str, *script: int) -> Any:
    faces.extend(script)
    return await member.click(message, label=label)


@asynccontextmanager
async def view(stage: Stage, channel: ChannelHandle, viewer: MemberActor) -> AsyncIterator[Page]:
    browser_path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    preview = open_page(stage.env, channel, [viewer])
    async with preview, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=browser_path, args=_OFFLINE)
        page = await browser.new_page(viewport={"width": PHONE_WIDTH, "height": 12_000})
        await page.goto(preview.url)
        await page.wait_for_selector(".channel-message")
        await page.wait_for_load_state("load")
        await page.evaluate("document.fonts.ready")
        yield page
        await browser.close()


async def side_by_side(
    page: Page, shots: list[bytes], path: Path, columns: int, titles: Sequence[str] = ()
) -> None:
    sheet = await page.context.browser.new_page()  # type: ignore[union-attr]
    images = [b64encode(shot).decode() for shot in shots]
    figures = "".join(
        f"<div><h2>{title}</h2><img src='data:image/png;base64,{image}'></div>"
        for image, title in zip_longest(images, titles, fillvalue="")
    )
    await sheet.set_content(
        "<style>div{break-inside:avoid}img{display:block}h2:empty{display:none}"
        "h2{margin:0;padding:8px 16px;color:#f2f3f5;font:bold 20px sans-serif}</style>"
        f'<main style="columns:{columns};column-gap:0;width:{columns * PHONE_WIDTH}px;'
        f'padding:8px 0;background:#313338">{figures}</main>'
    )
    await sheet.locator("main").screenshot(path=path)


async def shots_of(page: Page) -> list[bytes]:
    cards = page.locator(".channel-message:has(.message-components, [class*=embed])")
    return [await card.screenshot() for card in await cards.all()]


async def readme_shot() -> None:
    async with demo_stage(roller) as stage:
        channel, (gm, ana, bo, _) = stage.channel, stage.members
        run = partial(run_in, channel)

        deed = {"action": "Leap the chasm", "statement": "Agile as a mountain goat"}
        story = await run(ana, "story", 1, 2, 3, dice=2, **deed)
        words = {"narration": "I land on the far ledge.", "consequence": "My lantern does not."}
        await ana.submit_modal(await press(ana, story, "Narrate"), words)
        climb = await run(bo, "roll", 6, dice="1d20+5 Climb vs 15")
        await press(bo, climb, "Add fate die", 7)
        async with view(stage, channel, bo) as page:
            shots = (await shots_of(page))[-2:]

        await run(gm, "sheet edit", who="Vex", defences="resist fire 3")
        await run(gm, "sheet add", who="Ana", name="Longsword", damage="1d8+4 plus 1d6 fire")
        await run(gm, "battle start", combatants="Vex")
        await run(bo, "roll", dice="bless", on="Ana")
        await run(ana, "roll", 9, 6, 5, dice="longsword", on="Vex")
        async with view(stage, channel, bo) as page:
            shots += (await shots_of(page))[-1:]
            titles = ("Story Dice", "Fate Dice", "And, if you like, the fight")
            await side_by_side(page, shots, README_SHOT, columns=3, titles=titles)


async def every_card(folder: Path) -> None:
    async with demo_stage(roller) as stage:
        channel, (gm, ana, bo, cyra) = stage.channel, stage.members
        run = partial(run_in, channel)

        faces.extend([3, 1, 1, 1])
        story = await run(ana, "story", dice=2, action="Land the ship")
        words = {"narration": "I bring us down in one piece.", "consequence": "The gear buckles."}
        await ana.submit_modal(await press(ana, story, "Narrate"), words)
        await run(cyra, "story", dice=1)
        await run(ana, "roll", dice="1d20+3 stealth", target=15)
        await run(ana, "roll", dice="2d20kh1+1", label="Climb", target=40)
        await run(ana, "fate spend", dice=3)
        await run(bo, "fate help", to="Ana")
        await run(gm, "gm fumble")
        await run(bo, "fate spend")
        await run(gm, "fate award", to="everyone", reason="Problem solving")
        await run(cyra, "fate claim", trigger="evil", note="I told the guard everything.")
        await press(gm, await run(bo, "fate claim", trigger="lawful"), "Approve")
        battle = await run(gm, "battle start", combatants="Goblin 1")
        faces.extend([7, 3, 16])
        await press(bo, battle, "Raise AC")
        await press(gm, battle, "Next round")
        await press(bo, battle, "Raise AC")
        attack = await run(gm, "gm attack", name="Shenzi screech", on="Bo", ac=13)
        await press(gm, attack, "Resolve")
        await run(cyra, "fate heal", full_round=True)
        await run(gm, "gm undo")
        await run(gm, "roll", dice="1d20+4", npc="Vex", secret=True)
        await run(gm, "character edit", character="Ana", level=6)
        await run(gm, "table settings", ac_stacks=True)
        await run(gm, "odds", gap=12)
        for command in ("odds", "fate pool", "pending", "history", "help", "table settings"):
            await run(gm, command)
        for command in ("character list", "npc list", "attack list", "table gm", "table delete"):
            await run(gm, command)
        await run(gm, "privacy forget")
        async with view(stage, channel, gm) as page:
            shots = await shots_of(page)
        await run(gm, "session end")
        async with view(stage, channel, gm) as page:
            shots += (await shots_of(page))[-1:]
            for number, start in enumerate(range(0, len(shots), 12), 1):
                await side_by_side(page, shots[start : start + 12], folder / f"{number}.png", 4)


async def d20_cards(folder: Path) -> None:
    async with demo_stage(roller) as stage:
        channel, (gm, ana, bo, cyra) = stage.channel, stage.members
        run = partial(run_in, channel)

        await run(gm, "table settings", roll_window="turn")
        await run(gm, "battle start", combatants="Vex, Goblin")
        await run(ana, "roll", 4, dice="longsword", on="Vex")
        await press(
            ana, await run(ana, "roll", 5, dice="longsword", on="Vex"), "Add fate die", 7, 6
        )
        await run(ana, "roll", 20, 12, 3, 7, dice="longsword", on="Vex")
        await run(ana, "roll", 20, 12, 3, 7, dice="longsword")
        await run(bo, "roll", 14, 5, 3, dice="spear", on="Vex")
        await press(bo, await run(gm, "roll", 7, 6, dice="glaive", npc="Vex", on="Bo"), "Fumble", 9)
        goblins = {"dice": "6x 1d20+3; 1d6+1", "npc": "Goblin", "on": "Ana, Bo, Cyra"}
        await press(bo, await run(gm, "roll", 9, 16, 5, 14, 2, 1, 4, 8, **goblins), "Fumble")
        await run(gm, "roll", 9, dice="screech", on="Ana")
        await run(cyra, "roll", dice="fireball", on="Vex, Goblin")
        await run(cyra, "roll", dice="1d20+8; 1d8+4")
        await run(bo, "roll", 12, dice="1d20+5 to hit")
        await run(bo, "roll", dice="1d6+2 damage")
        stealth = await run(gm, "check", what="Stealth", dc=15)
        await press(ana, stealth, "Roll", 4)
        fire = await run(gm, "check", what="ref", dc=14, who="everyone, Vex", damage="6d6")
        await press(bo, fire, "Roll", 3)
        await press(cyra, fire, "Roll", 20)
        question = (await press(ana, fire, "Story Dice")).response
        question = (await press(ana, question, "2 Story Dice")).response
        await press(ana, question, "No statement", 3, 1)
        secret = await gm.slash(channel, "check", what="Stealth", dc=12, secret=True)
        await press(bo, secret.followups[0], "Roll")
        await run(bo, "sheet show")
        await run(bo, "pending")
        await run(bo, "history")
        async with view(stage, channel, bo) as page:
            shots = (await shots_of(page))[3:]
            for number, start in enumerate(range(0, len(shots), 12), 1):
                await side_by_side(page, shots[start : start + 12], folder / f"d20-{number}.png", 4)


async def fight_cards(folder: Path) -> None:
    async with demo_stage(roller) as stage:
        channel, (gm, ana, bo, _) = stage.channel, stage.members
        run = partial(run_in, channel)

        async def draw(name: str, start: int) -> None:
            async with view(stage, channel, gm) as page:
                await side_by_side(page, (await shots_of(page))[start:], folder / f"{name}.png", 4)

        battle = await run(gm, "battle start", combatants="6 Goblin, Vex")
        await run(gm, "battle initiative", 17, 4, 9, 12, 6)
        await run(gm, "battle next")
        await run(ana, "roll", 14, 8, dice="longsword", on="Goblin 1")
        await run(gm, "check", 4, 3, 15, 2, 18, 7, what="Reflex", dc=15, who="Goblin", damage="2d6")
        await run(ana, "battle next")
        await run(gm, "roll", 15, 4, 3, 12, 5, dice="scimitar", npc="Goblin", on="Ana, Bo")
        await run(bo, "fate heal", full_round=True)
        await run(gm, "hp", who="Goblin 2", change="3 healing")
        await run(gm, "hp", who="Ana, Bo", change="-2d6 falling rocks")
        await run(gm, "roll", 9, dice="screech", npc="Vex", on="Bo")
        await run(gm, "monster list")
        await gm.click(battle, label="GM's view")
        await draw("fight", 1)
        await run(gm, "battle end")

        names = [_long_name(number) for number in range(57)]
        for name in names:
            await run(gm, "monster add", name=name, ac=21, max_hp=120)
        await run(gm, "battle start", combatants=", ".join(names))
        await run(gm, "battle initiative", *(1 + number * 7 % 20 for number in range(60)))
        await run(gm, "hp", who=", ".join(names[::3]), change="-70")
        await run(gm, "battle next")
        await draw("sixty", -5)


async def damage_cards(folder: Path) -> None:
    async with demo_stage(roller) as stage:
        channel, (gm, ana, bo, cyra) = stage.channel, stage.members
        run = partial(run_in, channel)
        add = partial(run, gm, "sheet add")

        await run(gm, "table settings", roll_window="turn")
        await run(gm, "monster add", name="Gargoyle", ac=15, max_hp=52)
        await run(gm, "sheet edit", who="Gargoyle", defences="DR 10/magic, resist fire 10")
        await run(gm, "sheet edit", who="Ana", defences="evasion", touch=13, flat_footed=13, cmd=18)
        await add(who="Gargoyle", name="Claw", dice="+7", damage="1d6+2")
        await add(who="Gargoyle", name="Bite", dice="+7", damage="1d4+2", save="Fort 14 1d6 Con")
        await add(who="Gargoyle", name="Full attack", dice="bite, 2x claw")
        await add(who="Vex", name="Breath", dice="6d8 cold", save="Reflex 17")
        await add(who="Ana", name="Sneak attack", dice="3d6")
        await add(who="Bo", name="Fortitude", dice="+7")
        await add(who="Cyra", name="Hold person", save="Will 16 negates")
        await run(gm, "battle start", combatants="2 Gargoyle, 2 Goblin, Vex")
        await run(bo, "hp", change="8 temp")
        hit = await run(ana, "roll", 14, 7, 5, dice="longsword +1d6 acid", on="Gargoyle 1")
        await press(ana, hit, "Add damage")
        await run(bo, "roll", 20, 14, 7, 8, 12, dice="spear", on="Gargoyle 2")
        fire = await run(cyra, "roll", dice="fireball", on="Gargoyles, Goblins, Vex")
        await press(cyra, fire, "Fate die on damage")
        await run(cyra, "roll", dice="3x 1d4+1 force", on="Vex, Gargoyle 1")
        await run(cyra, "roll", dice="hold person", on="Vex")
        pack = await run(gm, "roll", dice="full attack", npc="Gargoyle", on="Ana, Bo")
        await press(bo, pack, "Roll", 3)
        breath = await run(gm, "roll", dice="breath", npc="Vex", on="Ana, Bo, Cyra")
        await press(ana, breath, "Roll", 15)
        await press(bo, breath, "Roll", 3)
        await press(bo, (await press(bo, breath, "Adjust")).response, "Half")
        await run(gm, "roll", dice="1d20+5 ray touch; 2d6 cold", npc="Vex", on="Ana")
        await press(gm, await run(gm, "gm attack", 15, name="screech", on="Cyra"), "Resolve")
        await press(ana, breath, "Adjust")
        await run(ana, "sheet show")
        await run(ana, "history")
        async with view(stage, channel, ana) as page:
            await side_by_side(page, (await shots_of(page))[1:], folder / "damage.png", 4)


async def effect_cards(folder: Path) -> None:
    async with demo_stage(roller) as stage:
        channel, (gm, ana, bo, cyra) = stage.channel, stage.members
        run = partial(run_in, channel)
        add, give = partial(run, gm, "sheet add"), partial(run, gm, "effect add")

        await run(gm, "table settings", system="5e")
        await run(gm, "monster add", name="Wolf", ac=13, max_hp=11)
        await add(who="Wolf", name="Bite", dice="+4", damage="2d4+2")
        await add(who="Bo", name="Bless", gives="+1d4 attacks saves, concentration")
        await add(who="Bo", name="Con save", dice="+2")
        await add(who="Ana", name="Rage", gives="+2 damage, resist bps", rounds="10")
        await add(who="Ana", name="Reckless", gives="adv attacks, adv against", rounds="1")
        await add(who="Cyra", name="Hold person", save="Wis 15 negates", gives="paralyzed")
        battle = await run(gm, "battle start", combatants="3 Goblin, Vex")
        await run(gm, "battle add", combatants="Wolf", owner="Ana")
        await run(gm, "battle initiative", 15, 20, 12, 5, 2)
        await run(gm, "battle next")
        await run(bo, "roll", dice="bless end", on="Ana, Bo, Cyra")
        await run(ana, "roll", dice="rage, reckless")
        await give(name="Prone", on="Goblin 2", rounds="1")
        await press(ana, battle, "Act")
        await press(ana, (await press(ana, battle, "Act")).response, "Longsword")
        await run(ana, "roll", dice="longsword", on="Goblin 2")
        await run(ana, "roll", dice="2x longsword end", on="Vex")
        await run(cyra, "roll", dice="hold person end", on="Vex")
        hits = await run(gm, "roll", dice="scimitar end", npc="Goblin", on="Ana, Bo")
        await press(bo, hits, "Concentration", 1)
        screech = await run(gm, "roll", 18, dice="screech", on="Cyra")
        await gm.submit_modal(await press(gm, screech, "Stun save"), {"dc": "13"})
        await run(bo, "battle next")
        async with view(stage, channel, ana) as page:
            await side_by_side(page, (await shots_of(page))[2:], folder / "effects.png", 5)

        await run(gm, "battle add", combatants="52 Goblin")
        for at, name in enumerate(("Bane", "Faerie fire", "Slow", "Prone", "Marked", "Haste")):
            await give(name=name, on=f"Goblin {1 + at}-{50 + at}", rounds=str(2 + at))
        await run(gm, "battle next")
        async with view(stage, channel, ana) as page:
            shots = await shots_of(page)
            await side_by_side(page, [shots[2], shots[-1]], folder / "many-effects.png", 2)


async def import_cards(folder: Path) -> None:
    async with demo_stage(roller) as stage:
        channel, (gm, ana, *_) = stage.channel, stage.members

        async def preview(member: MemberActor, content: str | bytes, **options: Any) -> Any:
            result = await member.slash(channel, "sheet import", file=attached(content), **options)
            return result.response

        await ana.click(await preview(ana, pathfinder("Ana")), label="Save")
        await preview(ana, pathfinder("Ana", 6, 53, "rapier +10/+5 (1d6+3/18-20)", "Climb +6"))
        await preview(ana, beyond_pdf({"AC": "16/18", "ALIGNMENT": ""}))
        await preview(gm, SRD35, hidden=True)
        await preview(gm, FIFTH_2024, into="monster")
        await gm.click(await preview(gm, FIFTH_2024, into="monster"), label="Save")
        await preview(gm, SRD35 + FIFTH_2024)
        await preview(gm, block("Cliff Drake", 73, "Immune fire; SR 18"), into="monster")
        await preview(gm, VAULT, into="bestiary")
        await gm.click(await preview(gm, VAULT, into="bestiary"), label="Save")
        await gm.slash(channel, "monster list", bestiary=True)
        await gm.slash(channel, "battle start", combatants="2 Roof Lurker, Cliff Drake")
        shots = []
        for member in (ana, gm):
            async with view(stage, channel, member) as page:
                shots += (await shots_of(page))[1:]
                await side_by_side(page, shots, folder / "imports.png", 4)


async def shared_cards(folder: Path) -> None:
    """Play-by-post, shared worlds and the house rules."""
    async with demo_stage(roller) as stage:
        channel, (gm, ana, bo, cyra) = stage.channel, stage.members
        run = partial(run_in, channel)

        async def post(member: MemberActor, menu: str, words: str, *script: int) -> Any:
            faces.extend(script)
            return await member.context_menu(channel, menu, await member.send(channel, words))

        await run(gm, "table settings", pace="post", counter="opposed", roster="locked")
        await gm.select(await run(gm, "table settings"), ["rolls"])
        await run(gm, "table settings")
        await run(gm, "battle start", combatants="2 Goblin")
        await run(gm, "battle initiative", 17, 4, 9, 12)
        await run(gm, "battle next")
        leap = "Ana vaults [[story 2 vault the table]] and swings [[longsword on Goblin 1]]."
        await post(ana, "Roll this post", leap, 3, 1, 14, 2)
        await post(ana, "Use as narration", "She clears it, but her *lantern* does not.")
        await post(gm, "Roll this post", "They rush him. [[Goblin: scimitar on Bo]]", 15, 4, 3)
        await post(cyra, "Roll this post", "Cyra listens at the door. [[1d20+2 Listen]]", 11)
        await run(gm, "fate fumble", 7, on="Cyra")
        await run(cyra, "fate counter", 4)
        await run(cyra, "story", 2, dice=1, action="Pick the lock")
        await gm.context_menu(channel, "Award fate die", await bo.send(channel, "Bo stands fast."))
        await run(gm, "check", what="Spot", who="Bo, Cyra")
        await stage.env.advance_time(3 * 24 * 60 * 60)
        await gm.click(await run(gm, "pending"), label="Nudge")
        await run(gm, "gm level-up")
        await bo.slash(channel.guild.create_text_channel("tavern"), "sheet edit", ac=19)
        await run(gm, "session leave", character="Cyra")
        await run(cyra, "session join")
        await run(gm, "server roster")
        async with view(stage, channel, gm) as page:
            await side_by_side(page, await shots_of(page), folder / "shared.png", 5)


async def post_cards(folder: Path) -> None:
    """Standing orders, a post's other parts, and a narration's emphasis."""
    async with demo_stage(roller) as stage:
        channel, (gm, ana, bo, _) = stage.channel, stage.members
        run = partial(run_in, channel)

        async def post(member: MemberActor, words: str, *script: int, menu: str = "") -> None:
            faces.extend(script)
            written = await member.send(channel, words)
            await member.context_menu(channel, menu or "Roll this post", written)

        await run(gm, "battle start", combatants="2 Goblin")
        await run(gm, "battle initiative", 17, 4, 9, 12)
        await run(gm, "battle next")
        await post(ana, "She lunges [[longsword on g1]] [[fate if miss]] [[counter]] [[end]]", 3, 6)
        await run(gm, "fate fumble", 9, on="Ana")
        await post(gm, "[[Goblin: scimitar on Bo]] [[2 fate if miss]] [[check Spot dc 15]]", 4, 2)
        await post(bo, "[[1d20 vs 15 Climb]] [[fate if fail]] [[counter]] [[story 1 Leap]]", 2, 4)
        tale = "He *just* clears it, **shield and all**.\n\n# Nobody sees ||the *key* fall||."
        await post(bo, tale, menu="Use as narration")
        async with view(stage, channel, gm) as page:
            await side_by_side(page, (await shots_of(page))[-12:], folder / "posts.png", 4)


async def first_cards(folder: Path) -> None:
    """A new table's board with a party of six, before and after its menu, and /help."""
    async with demo_stage(roller) as stage:
        guild, gm, shots = stage.channel.guild, stage.members[0], []
        for choice in ("", "story:other", "fate:5e"):
            channel = guild.create_text_channel("new-table")
            board = await run_in(channel, gm, "session start")
            if choice:
                await gm.select(board, [choice])
            for name in ("Imani", "Orrin Vale", "Pell", "Suvi", "Brother Tamsin", "Wick"):
                player = guild.add_member(stage.env.create_user(name))
                await run_in(channel, player, "character create", name=name)
            await run_in(channel, gm, "help", topic="players")
            await run_in(channel, gm, "help")
            async with view(stage, channel, gm) as page:
                cards = await shots_of(page)
                shots += [cards[0], *cards[-2:]]
                await side_by_side(page, shots, folder / "first.png", len(shots) // 3)


def _long_name(number: int) -> str:
    first = ("Ash", "Bone", "Cave", "Dusk", "Fen", "Grave", "Iron", "Mire")
    start = f"{first[number % 8]} {first[number // 8].lower()}walker"
    return f"{start} of the Ninefold Sepulchre Beneath the Hills"[: limits.NAME_LENGTH]


async def all_cards(folder: Path) -> None:
    await every_card(folder)
    await d20_cards(folder)
    await fight_cards(folder)
    await damage_cards(folder)
    await effect_cards(folder)
    await import_cards(folder)
    await post_cards(folder)
    await shared_cards(folder)
    await first_cards(folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Draw Storyfate's cards in a real browser.")
    parser.add_argument("--cards", type=Path, metavar="DIR", help="draw every kind of card here")
    folder = parser.parse_args().cards
    asyncio.run(all_cards(folder) if folder else readme_shot())
