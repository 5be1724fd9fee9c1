"""Invented stat blocks, as people paste them."""

# Level 4, ECL 6.
SRD35 = """Fen Stalker
\tMedium Monstrous Humanoid
Hit Dice:\t4d8+8 (26 hp)
Initiative:\t+3
Speed:\t30 ft. (6 squares)
Armor Class:\t16 (+3 Dex, +3 natural), touch 13, flat-footed 13
Base Attack/Grapple:\t+4/+6
Attack:\tEel spear +6 melee (1d8+3/19–20 plus poison)
Full Attack:\tEel spear +6 melee (1d8+3/19–20 plus poison)
Saves:\tFort +3, Ref +7, Will –1
Abilities:\tStr 15, Dex 17, Con 14, Int 9, Wis 1, Cha 8
Skills:\tHide +9, Swim +10
Challenge Rating:\t3
Alignment:\tUsually neutral evil
Level Adjustment:\t+2
"""
FIFTH_2014 = """## Mire Imp
*Small fiend, chaotic evil*

**Armor Class** 13
**Hit Points** 27 (6d6 + 6)
**Speed** 30 ft.

| STR | DEX | CON | INT | WIS | CHA |
|---|---|---|---|---|---|
| 8 (−1) | 16 (+3) | 12 (+1) | 10 (+0) | 11 (+0) | 14 (+2) |

**Skills** Stealth +5
**Challenge** 1 (200 XP)

### Actions
***Barbed Tail.*** *Melee Weapon Attack:* +5 to hit, reach 5 ft., one target. *Hit:* 6 (1d6 + 3)
piercing damage.
"""
FIFTH_2024 = """Kiln Hound
Medium Elemental, Unaligned
AC 14 Initiative +4 (14)
HP 32 (5d8 + 10)
Speed 40 ft.
\t\tMOD\tSAVE\t\t\tMOD\tSAVE\t\t\tMOD\tSAVE
STR\t16\t+3\t+3\tDEX\t14\t+2\t+4\tCON\t14\t+2\t+2
INT\t4\t−3\t−3\tWIS\t12\t+1\t+1\tCHA\t6\t−2\t−2
Skills Perception +3
CR 2 (XP 450; PB +2)
Actions
Bite. Melee Attack Roll: +5, reach 5 ft. Hit: 7 (1d8 + 3) Piercing damage plus 3 (1d6) Fire damage.
"""


def pathfinder(
    name="Isolde Crane",
    level=5,
    hp=44,
    melee="rapier +9 (1d6+3/18-20)",
    skills="Acrobatics +11, Stealth +8",
):
    return f"""{name}
Female human fighter {level}
LN Medium humanoid (human)
Init +3; Senses Perception +1
DEFENSE
AC 18, touch 13, flat-footed 15 (+5 armor, +3 Dex)
hp {hp} ({level}d10+{hp - level * 6})
Fort +6, Ref +4, Will +2
OFFENSE
Speed 30 ft.
Melee {melee}
STATISTICS
Str 14, Dex 16, Con 14, Int 10, Wis 12, Cha 8
Base Atk +{level}; CMB +7; CMD 20
Skills {skills}
"""
