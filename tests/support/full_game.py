"""The sample game, carried on until every stored field has had a value."""

import json
from functools import partial

from bot.model import limits
from tests.support.fights import save_attack
from tests.support.pending import nudge
from tests.support.posting import roll_post
from tests.support.sample_game import play
from tests.support.servers import add_gm
from tests.support.sheet_imports import bring_in
from tests.support.sheet_stat_blocks import SRD35

KICK = {"name": "Hind kick", "kind": "attack", "dice": "1d20+2", "damage": "1d4", "gives": "prone"}
HARE = {"ac": 12, "max_hp": 6, "defences": ["resist cold"], "rolls": [KICK]}
BESTIARY = {
    "storyfate_bestiary": 1,
    "creatures": [
        {"name": "Bog hare", "system": "5e", "sheet": HARE, "by_hand": ["regeneration 1"]},
        {"name": "Fen hare", "system": "3.5", "sheet": HARE, "unread": [{"words": "Its leap"}]},
    ],
}
VENOM = "Fort 12 half 1d6[marsh] poison"


async def fill_every_field(world):
    """Of those that an export holds."""
    cards = await play(world)
    do, gm, ana, bo, cy = world.do, world.gm, world.ana, world.bo, world.cy
    await world.press(gm, cards["claim"], "Deny")
    await do(gm, "fate award", to="everyone", dice=3)
    await do(ana, "fate heal", full_round=True)
    await do(bo, "fate ac", faces=(9,))
    await do(cy, "fate counter")
    await do(ana, "roll", dice="Moonblade", on="Warlord", faces=(20, 9, 1, 1, 1))
    await do(gm, "fate fumble", roll="40", faces=(1,))
    await do(ana, "fate pass")
    await do(gm, "roll", dice="Grim maul", npc="Warlord", on="Ana")
    await do(gm, "battle add", combatants="Giant rat")
    await do(gm, "check", what="Spot", dc=9, who="Bo, Goblin chief, Giant rat", damage="1d6 acid")
    await do(ana, "roll", dice="1d20; 1d4", on="Goblin chief, Giant rat")
    await do(gm, "battle add", combatants="2 Bog hound")
    await do(gm, "battle initiative")
    await do(ana, "roll", dice="1d4", on="Bog hound 1")
    await _strike_defences(world)
    await do(gm, "hp", who="Warlord", change="500 temp")
    for _ in range(limits.BLOWS_KEPT + 1):
        await do(gm, "hp", who="Warlord", change="-1")
    await do(bo, "roll", dice="Thornlash crit", on="Warlord", faces=(12,))
    for _ in range(2):
        await do(gm, "battle next")
    await do(gm, "roll", dice="Worry", npc="Bog hound 2", on="Bo", faces=(19, 1))
    await do(gm, "table settings", ac_stacks=False, turns="blocks")
    await do(gm, "battle move", who="Ana, Bo", initiative=40)
    await do(gm, "battle round")
    await do(bo, "fate ac", faces=(1,))
    await do(gm, "npc edit", npc="Lurker", hidden=False)
    await do(gm, "npc add", name="Spy", level=1, alignment="N", hidden=True)
    await do(gm, "battle remove", combatants="Cyrène")
    cellar = await world.thread("Cellar")
    await do(gm, "battle start", combatants="Cyrène, Spy", at=cellar)
    await do(gm, "table settings", counter="opposed")
    post = await ana.send(world.channel, "Up the wall [[1d20+1]] and over [[story 1]].")
    world.dice.script(12, 4)
    await ana.context_menu(world.channel, "Roll this post", post)
    await ana.context_menu(world.channel, "Use as narration", post)
    await gm.context_menu(world.channel, "Award fate die", post)
    await do(gm, "fate fumble", on="Ana")
    await do(ana, "fate counter")
    await roll_post(world, ana, "I wave [[1d20]] ||and pocket it [[1d20]]||")
    await _give_orders(world)
    await do(gm, "gm level-up", who="Bo")
    await save_attack(world, gm, "Tail sweep", "Winded for 2d4 rounds", "3; 1d4; Staggered")
    await world.press(gm, await bring_in(world, gm, SRD35, who="Marsh wight"), "Undo")
    world.second = await add_gm(world)
    await do(
        gm, "table settings", story=False, story_refresh="adventure", statement_bonus=False,
        fate=False, fate_dice=4, system="5e", roll_window="anyone", neutral_aspect=True,
        ac_stacks=True, foe_stats="all", fumble_limit="any", fate_die="d6", ac_lasts="round",
        gm_extra_dice=1, mirror="off", pace="post", party="none", roster="locked",
    )  # fmt: skip
    await do(gm, "session refresh")
    await _cast_spells(world, cellar)
    await do(ana, "hp", change="-1")
    await _lie_dying(world)
    await _join_with_no_level(world)


async def adjust(world, member, card, choice):
    return await world.press(member, await world.press(member, card, "Adjust"), choice)


async def _strike_defences(world):
    """Typed parts, a question of type, a routine, saves of each sort, and Adjust."""
    do, gm, ana, bo = world.do, world.gm, world.ana, world.bo
    warlord = {"who": "Warlord"}
    defences = "DR 2/silver, resist electricity 3, resist piercing"
    await do(gm, "sheet edit", **warlord, defences=defences, touch=11, flat_footed=15, cmd=19)
    await do(gm, "sheet add", **warlord, name="Barb", dice="+9", damage="1d4-3", save=VENOM)
    await do(gm, "sheet add", **warlord, name="Dread gaze", save="Will 14 negates")
    await do(gm, "sheet add", **warlord, name="Onslaught", dice="barb, dread gaze")
    await do(gm, "roll", dice="Onslaught", npc="Warlord", on="Ana", faces=(19, 1, 3))
    await do(gm, "fate award", to="Ana", dice=3)
    await do(ana, "fate fumble", roll="Barb", faces=(19,))
    await do(gm, "fate pass")

    await do(bo, "sheet add", name="Thornlash", dice="+9", damage="1d6+1")
    asked = await world.run(bo, "roll", dice="Thornlash", on="Warlord")
    await world.reply(bo, asked, "Slashing", faces=(12, 4))
    swing = "Thornlash crit ff silver nonlethal; 2d6[gut] sneak attack"
    await do(bo, "roll", dice=swing, on="Warlord", faces=(12,))
    blast = "4d6[spark] nonmagical electricity reflex dc 30 half"
    card = await do(bo, "roll", dice=blast, on="Warlord")
    form = await adjust(world, gm, card, "Less…")
    await gm.submit_modal(form, {"less": "1"})
    await world.reply(gm, await world.run(gm, "hp", **warlord, change="1"), "Less damage")


async def _give_orders(world):
    """A post's fate dice, a counter that answers by itself, and a check beside a roll."""
    await world.do(world.gm, "fate award", to="Ana", dice=3)
    climb = "[[1d20 vs 12 Climb]] [[2 fate if fail]] [[counter]] [[1d6]] [[fate]]"
    await roll_post(world, world.ana, climb, faces=(10, 3, 1, 1))
    await world.do(world.gm, "fate fumble", roll="Climb", faces=(4, 6))
    await roll_post(world, world.gm, "[[1d20]] [[check Omens dc 9 on Bo]]")


async def _cast_spells(world, place):
    """In 5e: effects of each sort, a companion, both calls of the screech, and `end`."""
    do, gm, cy = partial(world.do, at=place), world.gm, world.cy
    await do(gm, "monster add", name="Cave toad", ac=11, max_hp=90)
    await do(gm, "sheet add", who="Cave toad", name="Tongue", dice="+4", damage="1d4 acid")
    await do(gm, "sheet add", who="Cave toad", name="Tongue", gives="-2 AC", rounds="1d4")
    await do(gm, "sheet add", who="Cave toad", name="Swell", gives="+1 attacks, +5 hp")
    await do(gm, "battle add", combatants="Cave toad")
    await bring_in(world, gm, json.dumps(BESTIARY), into="bestiary", at=place)
    await do(gm, "monster add", name="Bog hare")
    await do(gm, "monster add", name="Moor cat", ac=13, max_hp=12)
    await do(gm, "sheet add", who="Moor cat", name="Rake", dice="+4", damage="1d6")
    await do(gm, "battle add", combatants="Moor cat", owner="Cyrène")
    for who, initiative in (("Cyrène", 20), ("Cave toad", 10), ("Spy", 5)):
        await do(gm, "battle move", who=who, initiative=initiative)
    await do(gm, "battle next")
    await do(cy, "sheet edit", ac=12, max_hp=80)
    for name, dice in (("Constitution save", "+0"), ("Dexterity", "+0"), ("Star lore", "+3")):
        await do(cy, "sheet add", name=name, dice=dice)
    blessing = "+1 morale attacks, +1d6 fire damage, +2 Star lore, resist cold, concentration"
    await do(cy, "sheet add", name="Kindle", gives=blessing, rounds="10")
    await do(cy, "sheet add", name="Lull", save="Wis 30 negates", gives="prone", rounds="1 end")

    await do(cy, "roll", dice="Kindle", on="Cyrène, Moor cat")
    await do(cy, "roll", dice="Lull", on="Cave toad")
    await do(cy, "roll", dice="Rake end", on="Cave toad", faces=(15,))
    await do(gm, "roll", dice="Swell secret", npc="Cave toad")
    await do(gm, "roll", dice="Tongue", npc="Cave toad", on="Moor cat", faces=(2, 2))
    hit = await do(gm, "roll", dice="Tongue", npc="Cave toad", on="Cyrène", faces=(15, 15))
    await world.press(cy, hit, "Concentration", faces=(3,))
    for face, call in ((18, "Stun save"), (5, "Dexterity check")):
        screech = await do(gm, "roll", dice="screech", npc="Spy", on="Cyrène", faces=(face,))
        await gm.submit_modal(await world.press(gm, screech, call), {"dc": "13"})
    await do(gm, "effect add", name="Torpor", on="Moor cat", gives="skip")
    await do(gm, "effect end", name="Torpor")


async def _join_with_no_level(world):
    await world.do(world.gm, "character create", name="Wisp", player=world.bo)


async def _lie_dying(world):
    """In 5e, with wounds that are past a lowered maximum."""
    await world.do(world.ana, "sheet edit", max_hp=2)
    await world.do(world.ana, "hp", change="3 temp")
    await world.do(world.ana, "hp", change="-9")
    # Elsewhere, so that it closes no roll.
    crypt = await world.thread("Crypt")
    await world.do(world.ana, "roll", dice="death save", at=crypt, faces=(12,))


async def fill_local_fields(world):
    """Leaves a nudge, a request for a seat and a GM who sits out, which no export holds."""
    await world.do(world.gm, "check", what="Listen", who="Ana")
    await nudge(world)
    await world.do(world.member("Dee"), "character create", name="Dara")
    await world.do(world.second, "table gm", action="sit_out")
