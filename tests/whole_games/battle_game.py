"""A table that is sent one move at a time, and is compared with the model after each."""

import json

from simcord.results import ResponseMessage

from bot.play.transfer import exporting
from bot.store.archive import read_archive
from tests.support.cards import labels, text
from tests.support.harness import is_question, is_refusal
from tests.whole_games import battle_truth
from tests.whole_games.battle_model import MODIFIERS, MONSTERS, PLAYERS, Model
from tests.whole_games.battle_situations import Before, situations
from tests.whole_games.battle_truth import AC

# Cy begins with no maximum.
MAXIMA = {"Ana": 30, "Bo": 20, "Goblin": 11, "Ooze": 17, "Grukk": 43}
WEAPONS = {
    "Ana": {"dice": "+7", "damage": "1d8+2 slashing plus 1d4 fire", "critical": "18-20/x2"},
    "Bo": {"dice": "+9/+4", "damage": "1d6+1 magic piercing", "critical": "20/x3"},
    "Cy": {"dice": "+6", "damage": "2d4 silver bludgeoning"},
    "Goblin": {"dice": "+4", "damage": "1d6+2 slashing"},
    "Ooze": {"dice": "+3", "damage": "1d4 cold"},
    "Grukk": {"dice": "+8/+3", "damage": "1d10+3 piercing plus 1d6 cold"},
}
# Those that bear on a battle. `foe_stats` and `turns` change as it goes.
SETTING_VALUES = {
    "roll_window": ("own", "turn"),
    "counter": ("cancel", "opposed"),
    "fumble_limit": ("one", "any"),
    "fate_die": ("level", "level", "d4", "d12", "d20"),
    "ac_lasts": ("battle", "round"),
    "gm_extra_dice": (3, 9),
    "mirror": ("die", "award", "off"),
    "pace": ("live", "post"),
    "turns": ("strict", "blocks"),
}


class Skipped(Exception):
    """The move has nothing to work on, or has been refused for a reason that is not modelled."""


def need(condition):
    if not condition:
        raise Skipped
    return condition


class Game:
    def __init__(self, world, random, seen):
        self.world, self.random, self.seen = world, random, seen
        self.undoable, self.check_cards = [], {}
        self.expects_card = True
        self.shown, self.replies = {}, []

    async def set_up(self, system):
        world, gm = self.world, self.world.gm
        rules = {name: self.random.choice(values) for name, values in SETTING_VALUES.items()}
        print("House rules:", rules)
        await world.do(gm, "table new")
        await world.do(gm, "table settings", system=system, fate_dice=9, **rules)
        await world.seat_party()
        await world.do(gm, "npc add", name="Grukk", level=7, alignment="CE")
        for name in MONSTERS:
            await world.do(gm, "monster add", name=name)
        for who, weapon in WEAPONS.items():
            numbers = {"ac": AC.get(who), "max_hp": MAXIMA.get(who), "initiative": MODIFIERS[who]}
            given = {key: value for key, value in numbers.items() if value is not None}
            await world.do(gm, "sheet edit", who=who, **given)
            await world.do(gm, "sheet add", who=who, name="Weapon", **weapon)
            await world.do(gm, "sheet add", who=who, name="Reflex", dice="+2")
        await self.read_exports()
        self.model = Model(system, MAXIMA, self.export)

    def roll(self, sides):
        if self.world.dice.faces:
            return self.world.dice.faces.popleft()
        return 20 if sides == 20 and self.random.random() < 0.1 else self.random.randint(1, sides)

    def member(self, name):
        return getattr(self.world, name.lower() if name in PLAYERS else "gm")

    async def read_exports(self):
        """The GM's and a player's, from one reading of the file. The command is slow in SimCord."""
        store, server = self.world.env.bot.desk.referee.store, self.world.guild.id
        ((table,),) = await store.read("SELECT id FROM tables WHERE server_id = ?", (server,))
        archive = await read_archive(store, server, table)
        self.export, self.players_export = (
            json.loads(exporting._write(archive, "json", complete, 2**30)[0].data)
            for complete in (True, False)
        )

    async def send(self, name, command, /, *, may_refuse=False, **options):
        print(f"{name}: /{command}", *(f"{key}:{value}" for key, value in options.items()))
        result = await self.world.run(self.member(name), command, **options)
        return await self.see_through(name, result, may_refuse)

    async def press(self, name, card, label):
        print(f"{name}: [{label}]")
        return await self.see_through(name, await self.member(name).click(card, label=label))

    async def see_through(self, name, result, may_refuse=False):
        """Says yes to any question. What is accepted must make exactly one entry."""
        while is_question(result):
            result = await self.member(name).click(result.response, label=labels(result)[0])
        if name in PLAYERS:
            self.replies += map(text, filter(None, (result.response, *result.followups)))
        before = self.export
        await self.read_exports()
        # A refusal that follows a question takes that message's place.
        if is_refusal(result) or self.export == before:
            print("   refused:", text(result))
            assert may_refuse and "went wrong" not in text(result), text(result)
            assert self.export == before
            raise Skipped
        assert self.export["ledger"][:-1] == before["ledger"], text(result)
        self.model.begin(self.export)
        print("  ", self.model.entry, [(r["id"], r["total"], r["outcome"]) for r in self.model.new])
        return result

    async def play(self, move):
        model = self.model
        if model.facts.get("between sessions") and not move.between_sessions:
            return False
        before = Before.of(model)
        try:
            tags = await move(self, model, self.random) or ()
        except Skipped:
            return False
        if model.entry > before.entry:
            model.follow_rolls()
            battle_truth.check_entry(self.export["ledger"][-1], before.wounds, model)
            tags = [*tags, *situations(move.__name__, before, model)]
            if self.export["ledger"][-1]["kind"] != "undo":
                self.undoable.append(model.entry)
        self.seen.update((move.__name__, *tags))
        await self.check()
        return True

    async def check(self):
        model = self.model
        battle_truth.check_export(self.export, model)
        battle_truth.check_players_export(self.players_export, model)
        cards = self.battle_cards()
        assert len(cards) <= bool(model.facts.get("round"))
        assert cards or not (model.facts.get("round") and self.expects_card)
        for card in cards:
            battle_truth.check_card(card, model)
        # What was shown under an earlier `foe_stats` cannot be taken back, so only news counts.
        messages = self.messages()
        shown = {each.id: str((each.content, each.embeds)) for each in messages}
        news = [each for each in messages if shown[each.id] != self.shown.get(each.id)]
        for words in (*self.replies, *(text(self.wrap(each)) for each in news)):
            battle_truth.check_discreet(words, model)
        self.shown, self.replies = shown, []

    def wrap(self, message):
        return ResponseMessage(self.world.env, message)

    def messages(self):
        stored = self.world.env.backend.messages.get(self.world.channel.id, {})
        return [each for each in stored.values() if not self.wrap(each).ephemeral]

    def battle_cards(self):
        titled = (m for m in self.messages() if m.embeds and "title" in m.embeds[0])
        return [self.wrap(m) for m in titled if m.embeds[0]["title"].startswith("Battle · Round")]
