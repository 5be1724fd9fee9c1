"""The demo's page draws and behaves as Discord does."""

import re
from urllib.parse import urljoin

import aiohttp
import pytest
from simcord.preview._component_projection import _control_key

from bot.demo import demo_stage
from bot.demo_page import open_page
from cogs.messaging import delivery
from tests.host.welcome import Visitor
from tests.support.cards import controls, picks, text
from tests.support.harness import is_refusal

RAW_CODE = re.compile(r"-# |<[#@/]|<t:|\*\*|\|\||~~|\]\(|\\")


@pytest.fixture(autouse=True)
def no_deferral(monkeypatch):
    monkeypatch.setattr(delivery, "DEFER_AFTER_SECONDS", 86_400)


def menu_key(message):
    """The page keeps a menu's selection under this, so each pick has to change it."""
    return _control_key("menu", next(x for x in controls(message) if "options" in x), "0")


def tokens(part):
    if isinstance(part, dict):
        yield part
        part = list(part.values())
    if isinstance(part, list):
        for each in part:
            yield from tokens(each)


async def test_no_card_shows_a_raw_code():
    async with demo_stage(lambda _: 2) as (env, channel, (gm, ana, *_)):
        await gm.slash(channel, "battle start", combatants="2 Goblin")
        await ana.slash(channel, "roll", dice="longsword", on="Goblin 1")
        await ana.slash(channel, "story", dice=1, action="Open the ||cursed|| door")
        await gm.slash(channel, "fate fumble", on="Ana")
        await gm.slash(channel, "effect add", name="Bless", on="Ana", gives="+1 attacks")
        for command in ("help", "history", "pending", "table settings", "server roster"):
            await gm.slash(channel, command)
        await gm.slash(channel, "sheet show", who="Ana")
        async with open_page(env, channel, [gm]) as preview:
            drawn = list(tokens((await preview.snapshot())["messages"]))

    kinds = {each.get("type") for each in drawn}
    assert {"subtext", "mention", "command", "timestamp", "spoiler_open"} <= kinds
    words = [each["content"] for each in drawn if each.get("type") == "text"]
    assert [each for each in words if RAW_CODE.search(each)] == []


async def test_the_page_forgets_a_pick_so_that_it_can_be_made_again():
    async with demo_stage() as (_, channel, (_, ana, *_)):
        panel = (await ana.slash(channel, "sheet show")).response
        keys = set()
        for _ in range(3):
            keys.add(menu_key(panel))
            await ana.select(panel, ["Stealth"])
        assert len(keys) == 3


async def test_a_refused_post_can_be_mended_and_rolled_from_its_menu():
    async with demo_stage(lambda sides: sides // 2) as stage:
        ana = Visitor(stage)
        await ana.send("She creeps up [[longsword on Nobody]]")
        before = menu_key(ana.newest(picks))
        assert is_refusal(await ana.choose("Roll this post"))
        assert menu_key(ana.newest(picks)) != before

        await ana.member.edit(ana.newest(picks), "She creeps up [[stealth]]")
        assert "(10) + 6 = 16" in text(await ana.choose("Roll this post"))


async def test_a_post_becomes_a_narration_from_its_menu():
    async with demo_stage(lambda sides: sides) as stage:
        ana = Visitor(stage)
        card = (await ana.press("Story 1d4")).response
        await ana.send("The rope holds.")
        await ana.choose("Use as narration")
        assert "The rope holds." in text(card)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("/roll 1d20+3", "Ana rolls 13"),
        ("/sheet show", "Longsword"),
        ("/story 2", "Story Dice: 2, 2"),
        ("/roll", None),
        ("/rollick on", None),
        ("/fate spend lots", None),
        ("/session board, please", None),
        ("/sheet import", None),
    ],
)
async def test_a_command_typed_straight_through_is_run(typed, answer):
    async with demo_stage(lambda sides: sides // 2) as stage:
        ana = Visitor(stage).member
        shown = await ana.send(stage.channel, typed)
        assert (
            answer in text(shown) if answer else (shown.author.id, shown.content) == (ana.id, typed)
        )


async def test_the_page_scrolls_to_a_new_message():
    async with (
        demo_stage() as (env, channel, (_, ana, *_)),
        open_page(env, channel, [ana]) as preview,
    ):
        page = preview._open_page()
        action = {"kind": "send_message", "content": "Hello", "request_id": "first", "sequence": 1}
        state = {
            "protocol_version": 3,
            "generation": page.generation,
            "bot_generation": env._generation,
            "published_revision": page.revision,
        }
        await preview._action(page.id, action | state)
        assert page.snapshot["messages"][page.snapshot["targetId"]]["content"] == "Hello"


async def test_the_page_is_served_with_room_for_its_send_button():
    async with (
        demo_stage() as (env, channel, members),
        open_page(env, channel, members) as preview,
        aiohttp.ClientSession() as client,
        client.get(urljoin(preview.url, "/preview.css")) as styles,
    ):
        assert ".channel-composer { grid-template-columns" in await styles.text()
