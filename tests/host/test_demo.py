"""The demo's welcome comes first, and works word for word whatever the dice show."""

import itertools
import json

import pytest
from simcord.preview import Preview

from bot.demo import WELCOME, demo_stage, run_demo
from cogs.messaging import delivery
from tests.host.welcome import NARRATOR, instructions, narrator_on
from tests.support.cards import labels, picks, text
from tests.support.harness import is_refusal

# For the roll and the attack: a natural 1, a miss, a near miss, just enough, and a natural 20.
D20S = (1, 5, 9, 12, 20)
FATE_DICE = (1, 20)
LUCK = [
    (story, *others)
    for story, others in zip(itertools.cycle((1, 2, 3, 4)), itertools.product(D20S, FATE_DICE))
]


@pytest.fixture(autouse=True)
def no_deferral(monkeypatch):
    monkeypatch.setattr(delivery, "DEFER_AFTER_SECONDS", 86_400)


class Visitor:
    """Knows nothing but what the welcome says and the screen shows."""

    def __init__(self, stage):
        self.channel = stage.channel
        self.members = {member.name: member for member in stage.members}
        self.member = stage.members[0]
        self.result = None

    def newest(self, wanted):
        return next(filter(wanted, reversed(self.channel.history(viewer=self.member))))

    async def become(self, name):
        self.member = self.members[narrator_on(text(self.result)) if name == NARRATOR else name]

    async def press(self, label):
        return await self.member.click(self.newest(lambda m: label in labels(m)), label=label)

    async def choose(self, label):
        menu = self.newest(picks)
        return await self.member.select(menu, [picks(menu)[label]])

    async def fill(self, _):
        fields = [row["component"]["custom_id"] for row in self.result.modal["components"]]
        return await self.member.submit_modal(self.result, dict.fromkeys(fields, "Some words"))

    async def send(self, command, /, **options):
        typed = {name: int(value) if value.isdigit() else value for name, value in options.items()}
        return await self.member.slash(self.channel, command, **typed)


@pytest.mark.parametrize(("story", "d20", "fate"), LUCK)
async def test_the_welcome_works_word_for_word(story, d20, fate):
    face = 0
    async with demo_stage(lambda sides: min(face, sides)) as stage:
        visitor = Visitor(stage)
        for verb, what, options in instructions(WELCOME):
            face = story if what.startswith("Story") else d20 if options else fate
            if result := await getattr(visitor, verb)(what, **options):
                visitor.result = result
                assert result.modal or not is_refusal(result), f"{what}: {text(result)}"
        export = await stage.members[0].slash(stage.channel, "table export")
        ledger = json.loads(await export.response.attachments[0].read())["ledger"]

    # A step that only asked a question, or did something else, would leave a gap here.
    played = "story narrate roll boost fumble counter award heal roll check roll"
    played += " battle_start initiative turn roll attack resolve undo"
    assert [entry["kind"] for entry in ledger][-len(played.split()) :] == played.split()


async def test_the_page_opens_on_the_welcome(monkeypatch):
    seen = []

    async def look_and_close(preview):
        seen.append(await preview.snapshot())

    monkeypatch.setattr(Preview, "wait_closed", look_and_close)
    await run_demo(port=None, open_browser=False)

    (page,) = seen
    assert page["messages"][page["targetId"]]["content"] == WELCOME
