"""Invented 3.5 and Pathfinder creatures with defences, in each layout."""

NOTE = """\
---
name: Not This
statblock: inline
---
```statblock
layout: Basic Pathfinder 1e Layout
name: Kiln Wight
alignment: NE
size: Medium
type: undead
subtype: (fire)
INI: +2
perception: +9
AC: 18, touch 12, flat-footed 16 (dex +2, natural +6)
HP: 60
HP_extra: fast healing 2
hit_dice: 8d8+24
saves: Fort +5, Ref +4, Will +7
defensive_abilities: evasion
immune: acid, undead traits
resist: electricity 10
DR: 5/silver or good
SR: 17
melee: club +9 (1d6+4)
pf1e_stats: [16, 14, None, 9, 12, 17]
CMB: 9 (+13 grapple)
CMD: 21 (25 vs. trip)
skills: Climb +7
special_abilities:
  - name: Soot (Su)
    desc: It leaves marks.

Black: These wash off.
 Grey (Ex, 1 CP): These do not.
sources:
  - name: Book of Kilns
```
"""
PRINTED = """\
Kiln Wight CR 6
NE Medium undead (fire)
Init +2; Senses Perception +9
DEFENSE
AC 18, touch 12, flat-footed 16 (+2 Dex, +6 natural)
hp 60 (8d8+24); fast healing 2
Fort +5, Ref +4, Will +7
Defensive Abilities evasion; DR 5/silver or good; Immune acid, undead traits; \
Resist electricity 10; SR 17
OFFENSE
Speed 30 ft.
Melee club +9 (1d6+4)
STATISTICS
Str 16, Dex 14, Con —, Int 9, Wis 12, Cha 17
Base Atk +6; CMB +9 (+13 grapple); CMD 21 (25 vs. trip)
Skills Climb +7
"""


def table(*columns):
    """Each column is a name, a size and type, and special qualities."""
    names, kinds, qualities = zip(*columns, strict=True)
    same = {
        "Hit Dice:": "8d8+24 (60 hp)",
        "Initiative:": "+2",
        "Armor Class:": "18 (+2 Dex, +6 natural), touch 12, flat-footed 16",
        "Attack:": "Club +9 melee (1d6+4)",
    }
    rows = [
        *(("", *names), ("", *kinds)),
        *((label, *[cell] * len(columns)) for label, cell in same.items()),
        ("Special Qualities:", *qualities),
        ("Saves:", *["Fort +5, Ref +4, Will +7"] * len(columns)),
        ("Abilities:", *["Str 16, Dex 14, Con 16, Int 9, Wis 12, Cha 17"] * len(columns)),
        ("Level Adjustment:", *["—"] * len(columns)),
    ]
    return "".join("\t".join(row) + "\n" for row in rows)


MOULD = table(
    ("Cellar Mould", "Large Ooze", "Damage reduction 5/magic, resistance to cold 10, split")
) + ("Combat\nSplit (Ex): Slashing weapons deal no damage to a cellar mould.\n")

DAMAGE_BY_SIZE = """\
Size\tSpace/Reach\t1 Bite\t2 Claws\t2 Wings\t1 Tail Slap\t1 Crush\t1 Tail Sweep
Small\t5 ft./5 ft.\t1d6\t1d4\t—\t—\t—\t—
Huge\t15 ft./10 ft. (15 ft. with bite)\t2d10\t2d4\t1d6\t2d6\t3d8\t—
"""
DRAGONS = f"""\
{DAMAGE_BY_SIZE}Tin Dragon
Dragon (Cold)
Alignment: Always neutral good
Level Adjustment: Wyrmling +2; others —
Tin Dragons by Age
Age\tSize\tHit Dice (hp)\tStr\tDex\tCon\tInt\tWis\tCha\tBase Attack/Grapple\tAttack\tFort Save
Wyrmling\tS\t3d12+3 (22)\t11\t10\t13\t8\t9\t8\t+3/–1\t+4\t+4\t+3\t+2\t1d8 (12)\t—
Very young\tH\t9d12+27 (85)\t20\t10\t17\t8\t9\t12\t+9/+22\t+12\t+9\t+6\t+5\t3d8 (17)\t15
Young\tH\t12d12+48 (126)\t24\t10\t19\t8\t9\t12\t+12/+27\t+17\t+12\t+8\t+7\t5d8 (20)\t17
Tin Dragon Abilities by Age
Age\tSpeed\tInitiative\tAC\tSpecial Abilities\tCaster Level\tSR
Wyrmling\t40 ft.\t+0\t14 (+1 size, +3 natural), touch 11, flat-footed 14\tImmunity to acid\t—\t—
Very young\t40 ft.\t+0\t18 (–2 size, +10 natural), touch 8, flat-footed 18\tDR 5/magic\t—\t—
Young\t40 ft.\t+1\t21 (–2 size, +13 natural), touch 8, flat-footed 21 DR\t10/magic\t1st\t16
Combat
Breath Weapon (Su): It has a line of lightning and a cone of numbing gas. Those in the cone \
need a Fortitude save or be paralyzed for 1d4 rounds plus 1 round per age category.
"""
