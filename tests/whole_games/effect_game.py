"""A battle with effects that is sent one move at a time, and compared with the model after each."""

from tests.support.cards import labels
from tests.support.effects import held
from tests.whole_games import blow_game
from tests.whole_games.blow_draws import SAVES
from tests.whole_games.blow_game import sheet_of
from tests.whole_games.blow_model import SAVE_BONUSES
from tests.whole_games.effect_draws import AC, COMPANION, DEXTERITY, MAXIMA, ORDER, PLAYERS, WORN
from tests.whole_games.effect_model import OPENING


class Game(blow_game.Game):
    async def set_up(self):
        world, gm, system, choice = self.world, self.world.gm, self.model.system, self.random.choice
        rules = {"roll_window": choice(("own", "turn")), "counter": choice(("cancel", "opposed"))}
        print("House rules:", rules)
        rules |= {"fate_dice": 20, "gm_extra_dice": 20, "fumble_limit": "any", "fate_die": "d8"}
        await world.do(gm, "table new")
        await world.do(gm, "table settings", system=system, **rules)
        await world.do(gm, "session start")
        for name in PLAYERS:
            await world.do(self.member(name), "character create", name=name, level=3, alignment="N")
        await world.do(gm, "npc add", name="Grukk", level=7, alignment="CE")
        for name in ("Ogre", COMPANION):
            await world.do(gm, "monster add", name=name)
        for who, name in {sheet_of(name): name for name in MAXIMA}.items():
            numbers = {"ac": AC[name], "max_hp": MAXIMA[name]}
            if system == "3.5":
                numbers |= {"touch": AC[name] - WORN, "flat_footed": AC[name] - DEXTERITY}
            await world.do(gm, "sheet edit", who=who, **numbers)
            for kind, save in SAVES[system].items():
                await world.do(gm, "sheet add", who=who, name=save, dice=f"+{SAVE_BONUSES[kind]}")
        # The reply to each entry, who makes most moves for now, and the faces of the next d20s.
        self.replies, self.actor, self.d20s = {}, "Grukk", []
        await self._read_export()

    async def start_battle(self):
        world, gm = self.world, self.world.gm
        await world.do(gm, "battle start", combatants="Grukk, 2 Ogre")
        await world.do(gm, "battle add", combatants=COMPANION, owner="Ana")
        for place, who in enumerate(("Ana", "Grukk", "Bo", "Ogres")):
            await world.do(gm, "battle move", who=who, initiative=20 - place)
        self.undoable.clear()
        await self._read_export()

    def member(self, name):
        return super().member("Ana" if name == COMPANION else name)

    def roll(self, sides):
        if sides == 20 and self.d20s:
            self.world.dice.script(self.d20s.pop(0))
        return super().roll(sides)

    def offers_on(self, attempt, label):
        return label in labels(self.replies[attempt.entry])

    async def accept(self, result, *, may_refuse=False):
        self.d20s = []
        await super().accept(result, may_refuse=may_refuse)
        is_private = result.response is None or result.response.ephemeral
        reply = result.followups[0] if is_private and result.followups else result.response
        self.replies[self.entry["id"]] = reply

    async def check(self):
        model, export = self.model, self.export
        self._check_rolls()
        stated, expected = await held(self.world), {(x.name, x.holder) for x in model.in_force()}
        assert stated == expected, (
            f"the bot adds {stated - expected}, and lacks {expected - stated}"
        )
        stated = {each["name"]: each["sheet"]["hp"] for each in export["characters"]}
        stated |= {each["who"]["name"]: each["hp"] for each in export["combatants"]}
        expected = {name: body.hp for name, body in model.bodies().items() if name in stated}
        assert stated == expected, f"the bot has {stated}, but the model {expected}"
        if model.turns[-1] != OPENING and export["combatants"]:
            (round, place), battle = model.turns[-1], export["battles"][-1]
            stated = battle["round"], battle["turn"]["who"]["name"]
            assert stated in [(round, each) for each in ORDER[place]], (stated, round, place)
            due = {each["who"]["key"]: each["due_round"] for each in export["combatants"]}
            left = [x["round"] for x in battle["block"] if due[f"pc:{x['seat']}"] <= x["round"]]
            block = model.blocks[-1]
            assert left == [x[0] for x in block.unended] if block else not left, (left, block)
        if blows := [each for each in model.attempts if each.entry == model.entry]:
            is_offered = "Concentration" in labels(self.replies[model.entry])
            assert is_offered == any(map(model.owed_for, blows)), "the Concentration button"

    def _check_rolls(self):
        own, theirs = list(self.model.totals()), self.export["rolls"]
        assert len(own) == len(theirs), (own[-3:], theirs[-3:])
        for roll, expected, stated in zip(self.model.rolls, own, theirs, strict=True):
            # The bot's numbers are taken only as names for the model's rolls.
            roll.id = stated["id"]
            found = stated["owner"]["name"], stated["total"], expected[2] and stated["target"]
            assert found == expected, f"{roll.id}: {found}, not {expected}: {stated['working']}"
