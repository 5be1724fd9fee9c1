"""Invented creatures that breathe, poison and make full attacks, and what is read of them."""

from bot.readers.sheets.gathering import Gathering
from bot.readers.sheets.statblocks.d20 import offence
from bot.words.sheets import short_dice
from tests.support.sheet_readings import less_claws

SLAG_WYRM = """Slag Wyrm CR 8
XP 4,800
CE Large dragon (evil, fire)
Init +1; Senses darkvision 60 ft.; Perception +14
Aura frightful presence (90 ft., DC 16)
DEFENSE
AC 20, touch 10, flat-footed 19 (+1 Dex, +10 natural, -1 size)
hp 95 (10d12+30)
Fort +10, Ref +8, Will +8
DR 5/magic; Immune fire
OFFENSE
Speed 40 ft., fly 120 ft. (poor)
Melee bite +14 (2d6+5 plus 1d4 fire), 2 claws +14 (1d6+3), sting +9 (1d4+1 plus poison) or 2 wings +14 (1d4+3)
Special Attacks breath weapon (30-ft. cone, DC 18, 4d6 fire), constrict (1d8+5), trample (1d8+7, DC 19)
STATISTICS
Str 21, Dex 12, Con 17, Int 10, Wis 13, Cha 12
Base Atk +10; CMB +16; CMD 27
Skills Perception +14
SPECIAL ABILITIES
Poison (Ex) Sting—injury; save Fort DC 17; frequency 1/round for 4 rounds; effect 1d3 Str; cure 1 save.
Ash Bellow (Su) Creatures within 20 feet must succeed on a DC 15 Fortitude save or be deafened for 1d4 rounds.
"""  # noqa: E501

BOG_TICKS = """Bog Tick
\tBog Tick, Small\tBog Tick, Large
\tSmall Vermin\tLarge Vermin
Hit Dice:\t2d8+2 (11 hp)\t8d8+24 (60 hp)
Initiative:\t+1\t+0
Armor Class:\t14, touch 12, flat-footed 13\t16, touch 9, flat-footed 16
Attack:\tBite +2 melee (1d4 plus poison)\tBite +9 melee (1d8+4 plus poison)
Full Attack:\tBite +2 melee (1d4 plus poison)\tBite +9 melee (1d8+4 plus poison) and 2 claws +4 melee (1d4+2)
Special Attacks:\tPoison, reek\tPoison, reek, rend 2d4+6
Saves:\tFort +4, Ref +1, Will +0\tFort +9, Ref +2, Will +2
Abilities:\tStr 10, Dex 12, Con 12, Int -, Wis 10, Cha 2\tStr 18, Dex 10, Con 16, Int -, Wis 10, Cha 2
Alignment:\tAlways neutral\tAlways neutral
Combat
Reek (Ex): Anyone within 10 feet must succeed on a DC 12 Fortitude save or be sickened for 2 rounds. The save DC is Constitution-based.
Poison (Ex): Its bite is venomous, as the table shows.
Size\tFort DC\tDamage
Small\t12\t1d2 Dex
Large\t17\t1d6 Dex
"""  # noqa: E501

FEN_WIGHTS = """Fen Wight
\tFen Wight\tFen Wight Chief
\tMedium Undead\tMedium Undead
Hit Dice:\t4d12 (26 hp)\t10d12 (65 hp)
Initiative:\t+1\t+2
Armor Class:\t14, touch 11, flat-footed 13\t18, touch 12, flat-footed 16
Attack:\tSlam +3 melee (1d6+1)\tSlam +9 melee (1d6+5)
Special Attacks:\tDread\tDread, wail, spells
Saves:\tFort +1, Ref +2, Will +4\tFort +3, Ref +5, Will +8
Abilities:\tStr 12, Dex 12, Con -, Int 8, Wis 10, Cha 12\tStr 18, Dex 14, Con -, Int 8, Wis 12, Cha 14
Alignment:\tAlways neutral evil\tAlways neutral evil
Combat
Dread (Su): Whoever sees it must succeed on a DC 13 Will save or be shaken for 2 rounds. The save DC is Charisma-based.
Wail (Su): A cone, damage 2d6 sonic, Fortitude DC 15 half. The save DC is Constitution-based.
Fen Wight Chief
Dread (Su): The save DC against a chief's dread is 19.
Making a Fen Wight
Damage Reduction 5/Silver: Only the oldest have this.
"""  # noqa: E501


def doings(creature):
    """Its rolls other than saves, checks and manoeuvres."""
    rolls = (x for x in creature.sheet.rolls if x.kind not in ("save", "check") and x.name != "CMB")
    return {each.name: less_claws(short_dice(each)) for each in rolls}


def creature_that(melee="", special="", *, is_pathfinder=True, level=None, **more):
    found = Gathering("test", "3.5", "Beast", level)
    melees = (melee,) if melee else ()
    offence.read(found, offence.Offence(is_pathfinder, melees, special_attacks=special, **more))
    return found.creature()


def named(creature):
    """All that the preview says is left to the table."""
    return (*(each.words for each in creature.unread), *creature.by_hand)
