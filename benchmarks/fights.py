"""A fight that goes on for ever, and the commands that make up most of one."""

from collections.abc import Awaitable, Callable
from itertools import cycle
from typing import NamedTuple

from tests.wire.discord_server import DiscordServer
from tests.wire.interactions import Interaction
from tests.wire.tables import HIT_POINTS, Table, accepted

PLAYERS = 5
GOBLINS = 6
# Two count in each attack: the attacker's first, and the target's second.
EFFECTS = {
    "party": {"Bless": "+1d4 attacks saves", "Shield of Faith": "+2 AC"},
    "Goblins": {"Bane": "-1d4 attacks saves", "Faerie Fire": "adv against"},
}


class Fight:
    """Five players, who each hold fate dice, and six goblins. Nobody falls."""

    def __init__(self, discord: DiscordServer) -> None:
        self.table = Table.gather(discord, PLAYERS)
        self._players = cycle(self.table.players)
        self._goblins = cycle(range(1, GOBLINS + 1))

    @property
    def _has_effects(self) -> bool:
        """An older release that is compared with has no damage types, defences or effects."""
        return "effect" in self.table.gm.discord.rest.commands

    async def begin(self) -> None:
        table, gm = await self.table.start(), self.table.gm
        kind = " slashing" if self._has_effects else ""
        await table.award(3)
        await gm.slash("monster add", name="Goblin", ac=13, max_hp=HIT_POINTS, initiative=2)
        await gm.slash("sheet add", who="Goblin", name="Scimitar", dice="+7", damage=f"1d6+2{kind}")
        for player in table.players:
            await player.slash("sheet edit", ac=14, max_hp=HIT_POINTS, initiative=1)
            await player.slash("sheet add", name="Longsword", dice="+5", damage=f"1d8+3{kind}")
        await accepted(gm.slash("battle start", combatants=f"{GOBLINS} Goblin"))
        await accepted(gm.slash("battle initiative"))

    async def enchant(self) -> None:
        if not self._has_effects:
            return
        gm = self.table.gm
        for who in ("Goblin", *(player.name for player in self.table.players)):
            sheet = (await gm.slash("sheet edit", who=who, defences="resist slashing")).reply
            assert sheet.embeds, sheet.text
        for on, effects in EFFECTS.items():
            for name, gives in effects.items():
                await accepted(gm.slash("effect add", name=name, on=on, gives=gives))

    async def show_foes(self) -> None:
        """Then every hit changes the battle's card, which a word such as "hurt" does not."""
        await accepted(self.table.gm.slash("table settings", foe_stats="all"))

    def roll(self) -> Interaction:
        return next(self._players).slash("roll", dice="d20+5")

    def next_turn(self) -> Interaction:
        return self.table.gm.slash("battle next")

    def attack(self) -> Interaction:
        goblin = f"Goblin {next(self._goblins)}"
        return next(self._players).slash("roll", dice="longsword", on=goblin)

    def volley(self) -> Interaction:
        return self.table.attack()


class Stage(NamedTuple):
    """One command to time. The fight stays as each stage has prepared it."""

    name: str
    send: Callable[[Fight], Interaction]
    prepare: Callable[[Fight], Awaitable[None]] | None = None


STAGES = (
    Stage("a plain roll", Fight.roll, Fight.begin),
    Stage("the next turn", Fight.next_turn),
    Stage("an attack", Fight.attack, Fight.enchant),
    Stage("a volley of six", Fight.volley),
    Stage("an attack on a foe whose hit points show", Fight.attack, Fight.show_foes),
)
