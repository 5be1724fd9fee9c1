"""The demo's welcome comes first, and works word for word whatever the dice show."""

import itertools
import json
import textwrap

import pytest
from simcord.preview import Preview

from bot.demo import WELCOME, demo_stage, run_demo
from cogs.messaging import delivery
from tests.host.welcome import Visitor, instructions
from tests.support.cards import text, title
from tests.support.harness import is_refusal

# For the roll and the attack: a natural 1, a miss, just enough, a hit and a natural 20.
D20S = (1, 5, 7, 12, 20)
FATE_DICE = (1, 20)
LUCK = [
    (story, *others)
    for story, others in zip(itertools.cycle((1, 2, 3, 4)), itertools.product(D20S, FATE_DICE))
]
# What the page has room for in a window of 390 by 844.
PHONE_LINES, PHONE_LETTERS = 25, 33


@pytest.fixture(autouse=True)
def no_deferral(monkeypatch):
    monkeypatch.setattr(delivery, "DEFER_AFTER_SECONDS", 86_400)


@pytest.mark.parametrize(("story", "d20", "fate"), LUCK)
async def test_the_welcome_works_word_for_word(story, d20, fate):
    # Either side may win the initiative.
    initiative = (fate, 21 - fate)
    scripts = {
        "Story 2d4": [story],
        "/roll 1d20+3": [d20],
        "Initiative": initiative,
        "Roll this post": [d20, fate],
    }
    faces = itertools.repeat(fate)
    async with demo_stage(lambda sides: min(next(faces), sides)) as stage:
        visitor = Visitor(stage)
        for step in instructions(WELCOME):
            faces = itertools.cycle(scripts.get(step.what, [fate]))
            if result := await visitor.follow(step):
                assert result.modal or not is_refusal(result), f"{step.what}: {text(result)}"
        last = stage.channel.last_message
        export = await stage.members[0].slash(stage.channel, "table export")
        ledger = json.loads(await export.response.attachments[0].read())["ledger"]

    # A step that only asked a question, or did something else, would leave a gap here.
    kinds = [kind for kind, _ in itertools.groupby(entry["kind"] for entry in ledger)]
    played = "story narrate roll boost fumble counter battle_start initiative turn roll"
    assert kinds[kinds.index("story") :] == played.split()
    assert ("Fate if miss: spent" in text(visitor.result)) == (d20 < 7)
    assert "Goblin" in title(last), "The post did not end Ana's turn"


def test_the_welcome_fits_a_phone():
    shown = WELCOME.replace("*", "").replace("`", "").splitlines()
    assert sum(len(textwrap.wrap(line, PHONE_LETTERS)) for line in shown) <= PHONE_LINES


async def test_the_page_opens_on_the_welcome_as_ana(monkeypatch):
    seen = []

    async def look_and_close(preview):
        seen.append(await preview.snapshot())

    monkeypatch.setattr(Preview, "wait_closed", look_and_close)
    await run_demo(port=None, open_browser=False)

    (page,) = seen
    welcome, board = (page["messages"][id] for id in page["timeline"])
    assert (welcome["id"], welcome["content"]) == (page["targetId"], WELCOME)
    assert board["embeds"][0]["title"].startswith("Session 1")
    assert [each["name"] for each in page["viewers"] if each["id"] == page["viewerId"]] == ["Ana"]
