"""What one round of an ordinary fight costs a table: five players, six goblins and their chief."""

from tests.support.cards import text
from tests.support.channels import public_messages
from tests.support.exported import hit_points
from tests.support.fights import GOBLIN

# AC, hit points, and a named roll with its dice and damage.
SHEETS = {
    "Ana": (16, 30, "Longsword", "+8", "1d8+4"),
    "Bo": (13, 40, "Greataxe", "+7", "1d12+5"),
    "Cy": (12, 22, "Dagger", "+3", "1d4"),
    "Di": (15, 26, "Bow", "+6", "1d8+2"),
    "Ed": (18, 34, "Mace", "+5", "1d6+3"),
    "Grukk": (17, 45, "Glaive", "+10", "1d10+4"),
    "Goblin": (15, 16, "Scimitar", "+4", "1d6+2"),
}


class Meter:
    """Counts what people do. The harness fails any step that is refused or asks a question."""

    def __init__(self, table):
        self.table, self.actions, self.letters = table, 0, 0

    async def send(self, member, command, faces, **options):
        self.actions += 1
        self.letters += sum(len(str(value)) for value in options.values())
        return self._needing_no_more(await self.table.do(member, command, faces=faces, **options))

    async def press(self, member, message, label, faces=()):
        self.actions += 1
        return self._needing_no_more(await self.table.press(member, message, label, faces=faces))

    def _needing_no_more(self, result):
        assert not result.modal and not any(each.ephemeral for each in result.followups)
        return result


async def set_the_scene(table):
    gm, players = table.gm, [table.member(name) for name in ("Dale", "Eden")]
    for player, name in zip(players, ("Di", "Ed"), strict=True):
        await table.do(player, "character create", name=name, level=7)
    await table.do(gm, "npc add", name="Grukk", level=7, alignment="CE")
    await table.do(gm, "monster add", **GOBLIN)
    for who, (ac, most, name, dice, damage) in SHEETS.items():
        await table.do(gm, "sheet edit", who=who, ac=ac, max_hp=most)
        await table.do(gm, "sheet add", who=who, name=name, dice=dice, damage=damage)
    await table.do(gm, "sheet add", who="Goblin", name="Reflex", dice="+1")
    return await table.do(gm, "battle start", combatants="6 Goblin, Grukk"), *players


async def test_the_round_takes_12_actions_150_letters_and_10_messages(table):
    battle, di, ed = await set_the_scene(table)
    gm, ana, bo, meter = table.gm, table.ana, table.bo, Meter(table)
    send, press, messages = meter.send, meter.press, len(public_messages(table))

    await press(ana, battle, "Raise AC", [3])
    await send(ana, "roll", [12, 2], dice="longsword", on="Goblin 1")
    await send(bo, "roll", [9, 3], dice="greataxe", on="Goblin 2")
    # The fireball does 13. The first three goblins save, and take 6.
    fireball = [1, 2, 3, 2, 3, 2, 14, 18, 20, 13, 5, 1]
    await send(gm, "check", fireball, what="Reflex", dc=15, who="Goblin", damage="6d6")
    arrow = await send(di, "roll", [8], dice="bow", on="Grukk")
    assert await hit_points(table, "Grukk") == 45
    await press(di, arrow, "Add fate die", [4, 6])
    await send(ed, "roll", [15, 4], dice="mace", on="Grukk")
    # Ana's AC is now 19: the first goblin's 18 misses her, and the sixth's 19 hits.
    scimitars = [14, 9, 3, 2, 11, 5, 13, 15, 1]
    await send(gm, "roll", scimitars, dice="scimitar", npc="Goblin", on="Ana, Bo, Cy, Di, Ed")
    glaive = await send(gm, "roll", [11, 8], dice="glaive", npc="Grukk", on="Ana")
    assert await hit_points(table, "Ana") == 15
    await press(ana, glaive, "Fumble", [5])
    await press(gm, glaive, "Pass")
    await press(gm, battle, "Next round")

    assert meter.actions == 12
    assert meter.letters <= 150
    assert len(public_messages(table)) - messages <= 10
    assert "Round 2" in text(battle)
    assert await hit_points(table) == {
        "Ana": 27, "Bo": 35, "Cy": 22, "Di": 19, "Ed": 34, "Grukk": 30,
        "Goblin 1": 4, "Goblin 2": 2, "Goblin 3": 10, "Goblin 4": 3, "Goblin 5": 3, "Goblin 6": 3,
    }  # fmt: skip
