"""Invented 5e stat blocks that use the whole of the format."""

DRAKE_2014 = """Cinder Drake
Huge dragon, chaotic evil
Armor Class 17 (natural armor)
Hit Points 138 (12d12 + 60)
Speed 40 ft., fly 80 ft.
STR DEX CON INT WIS CHA
21 (+5) 10 (+0) 20 (+5) 12 (+1) 11 (+0) 16 (+3)
Damage Vulnerabilities cold
Damage Resistances acid; bludgeoning, piercing, and slashing from nonmagical attacks that aren’t \
silvered
Damage Immunities fire
Condition Immunities exhaustion, frightened
Senses passive Perception 10
Challenge 11 (7,200 XP)
Legendary Resistance (2/Day). When the drake fails a save, it may succeed instead.
Actions
Multiattack. The drake can use its Dread Stare. It then makes three attacks: one with its bite \
and two with its claws.
Bite. Melee Weapon Attack: +9 to hit, reach 10 ft., one target. Hit: 16 (2d10 + 5) piercing \
damage plus 3 (1d6) fire damage.
Claw. Melee Weapon Attack: +9 to hit, reach 5 ft., one target. Hit: 8 (1d6 + 5) slashing damage.
Dread Stare. One creature in sight must succeed on a DC 15 Wisdom saving throw or be frightened \
until the end of the drake’s next turn.
Breath Weapons (Recharge 5–6). The drake picks one of the following.
Fire Breath. Cinders fill a cone. Each creature there must make a DC 17 Dexterity saving throw, \
taking 21 (6d6) fire damage on a failed save, or half as much damage on a successful one.
Smoke Breath. Each creature in a cone must succeed on a DC 17 Constitution saving throw or be \
blinded for 1 minute.
Legendary Actions
Claw Attack. The drake makes one claw attack.
Wing Attack (Costs 2 Actions). Each creature near must succeed on a DC 17 Dexterity saving throw \
or take 12 (2d6 + 5) bludgeoning damage and be knocked prone.
"""
DRAKE_2024 = """Cinder Drake
Huge Dragon, Chaotic Evil
AC 17 Initiative +4 (14)
HP 138 (12d12 + 60)
Speed 40 ft., Fly 80 ft.
Str 21 +5 +5 Dex 10 +0 +0 Con 20 +5 +5
Int 12 +1 +1 Wis 11 +0 +0 Cha 16 +3 +3
Vulnerabilities Cold
Resistances Acid; Bludgeoning, Piercing, and Slashing from Nonmagical Attacks that aren’t Silvered
Immunities Fire; Exhaustion, Frightened
Senses Passive Perception 10
CR 11 (XP 7,200; PB +4)
Traits
Legendary Resistance (2/Day). When the drake fails a save, it may succeed instead.
Actions
Multiattack. The drake makes one Bite attack and two Claw attacks, and it uses Dread Stare.
Bite. Melee Attack Roll: +9, reach 10 ft. Hit: 16 (2d10 + 5) Piercing damage plus 3 (1d6) Fire \
damage.
Claw. Melee Attack Roll: +9, reach 5 ft. Hit: 8 (1d6 + 5) Slashing damage.
Dread Stare. Wisdom Saving Throw: DC 15, one creature in sight. Failure: The target has the \
Frightened condition until the end of the drake’s next turn.
Fire Breath (Recharge 5–6). Dexterity Saving Throw: DC 17, each creature in a Cone. Failure: 21 \
(6d6) Fire damage. Success: Half damage.
Smoke Breath. Constitution Saving Throw: DC 17, each creature in a Cone. Failure: The target has \
the Blinded condition for 1 minute.
Legendary Actions
Wing Attack (Costs 2 Actions). Dexterity Saving Throw: DC 17, each creature near. Failure: 12 \
(2d6 + 5) Bludgeoning damage, and the target has the Prone condition.
"""


def _listed(first, last):
    lines = DRAKE_2014.partition(first)[2].partition(last)[0].strip().split("\n")
    entries = (line.split(". ", 1) for line in lines)
    return "".join(f'  - name: {name}\n    desc: "{text}"\n' for name, text in entries)


DRAKE_OBSIDIAN = """```statblock
name: Cinder Drake
size: Huge
type: dragon
alignment: chaotic evil
ac: 17
hp: 138
hit_dice: 12d12 + 60
stats: [21, 10, 20, 12, 11, 16]
damage_vulnerabilities: cold
damage_resistances: acid; bludgeoning, piercing, and slashing from nonmagical attacks that \
aren't silvered
damage_immunities: fire
condition_immunities: [exhaustion, frightened]
traits:
{}actions:
{}legendary_actions:
{}```""".format(
    _listed("XP)", "Actions"), _listed("Actions", "Legendary A"), _listed("Legendary Actions", "~")
)
DRAKES = {"2014": DRAKE_2014, "2024": DRAKE_2024, "Obsidian": DRAKE_OBSIDIAN}
