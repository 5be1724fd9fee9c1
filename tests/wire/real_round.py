"""One round of 5e with the bot's own dice, whose hit points are worked out again from the cards."""

import re

from tests.wire.members import Upload
from tests.wire.process import BotProcess
from tests.wire.tables import Table, accepted, pools_in
from tests.wire.world import Message

HOUND = "Kiln Hound"
HOUND_HP, ANAS_HP, FIREBALL_DC = 200, 60, 14
# An invented creature. Its AC and its bite are such that only a natural 1 misses.
STAT_BLOCK = f"""{HOUND}
Medium elemental, unaligned
Armor Class 5
Hit Points {HOUND_HP} (20d10 + 90)
Speed 40 ft.
STR DEX CON INT WIS CHA
16 (+3) 14 (+2) 14 (+2) 4 (-3) 12 (+1) 6 (-2)
Damage Resistances fire
Challenge 2 (450 XP)
Actions
Bite. Melee Weapon Attack: +11 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) piercing damage.
"""


async def play_a_round(bot: BotProcess) -> str:
    """Raises at a wrong number. The bot is restarted half way. Returns how the round ended."""
    table = await Table.gather(bot.discord, players=2).start()
    await start_the_battle(table)
    dealt = await swing_with_bless_and_a_fate_die(table)
    assert await bot.stop() == 0
    await bot.start()
    dealt += await cast_fireball(table)
    assert [effect["name"] for effect in (await table.export())["effects"]] == ["Bless"]
    bitten = await bite(table)

    export = await table.export()
    left = {each["who"]["name"]: each["hp"] for each in export["combatants"]}
    assert (left[HOUND], left["Ana"]) == (HOUND_HP - dealt, ANAS_HP - bitten), (left, dealt, bitten)
    assert export["battles"][0]["round"] == 2 and not export["effects"], "Bless did not run out"
    assert pools_in(export)["Ana"] == 2
    return (
        f"{HOUND} has {left[HOUND]} of {HOUND_HP} hit points, and Ana {left['Ana']} of {ANAS_HP}."
    )


async def start_the_battle(table: Table) -> None:
    gm, (ana, bram) = table.gm, table.players
    await accepted(gm.slash("table settings", system="5e"))
    file = Upload("hound.txt", STAT_BLOCK.encode())
    preview = await gm.slash("sheet import", file=file, into="monster")
    await gm.click(preview.reply, "Save")
    await ana.slash("sheet edit", ac=12, max_hp=ANAS_HP)
    await ana.slash("sheet add", name="Brand", dice="+5", damage="1d8+3 slashing plus 2d6 fire")
    await bram.slash("sheet add", name="Fireball", dice="8d6 fire", save=f"Dex {FIREBALL_DC} half")
    await accepted(gm.slash("battle start", combatants=HOUND))
    for who, initiative in (("Ana", 20), ("Bram", 15), (HOUND, 10)):
        await accepted(gm.slash("battle move", who=who, initiative=initiative))
    await accepted(gm.slash("battle next"))


async def swing_with_bless_and_a_fate_die(table: Table) -> int:
    """The fate die lifts even a natural 1, so this always hits."""
    ana = table.ana
    await accepted(ana.slash("effect add", name="Bless", gives="+1d4 attacks", rounds="1"))
    card = await accepted(ana.slash("roll", dice="brand", on=HOUND))
    await ana.click(card, "Add fate die")
    fate, total = (int(number) for number in find(r"(\d+) fate = \*\*(\d+)\*\*", card))
    assert total == shown("d20", card) + 5 + shown("d4", card) + fate, card.text
    slashing, fire = shown("d8", card) + 3, shown("d6", card)
    await accepted(ana.slash("battle next"))
    return slashing + fire // 2


async def cast_fireball(table: Table) -> int:
    card = await accepted(table.players[1].slash("roll", dice="fireball end", on=HOUND))
    fire, saved = shown("d6", card), shown("d20", card) + 2 >= FIREBALL_DC
    return (fire // 2 if saved else fire) // 2


async def bite(table: Table) -> int:
    card = await accepted(table.gm.slash("roll", dice="bite end", on="Ana"))
    return 0 if shown("d20", card) == 1 else shown("d8", card) + 3


def shown(die: str, card: Message) -> int:
    """The sum of every face of that die on the card, which includes a critical's."""
    throws = re.findall(rf"\d{die} \(([\d, ]+)\)", card.text)
    assert throws, f"No {die} in {card.text}"
    return sum(int(face) for throw in throws for face in throw.split(","))


def find(pattern: str, card: Message) -> tuple[str, ...]:
    found = re.search(pattern, card.text)
    assert found, card.text
    return found.groups()
