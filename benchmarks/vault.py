"""A zip of invented Pathfinder notes, for a bestiary."""

import random
from itertools import product

from tests.support.zips import zipped

_SOUNDS = "ka mor ul ven dra sith og bel fen tur gal ish nok ra zu pel wyr hob".split()  # noqa: SIM905
_SKILLS = ("Acrobatics", "Bluff", "Climb", "Fly", "Intimidate", "Perception", "Stealth", "Swim")
_NOTE = """---
name: {name}
statblock: inline
---
```statblock
layout: Basic Pathfinder 1e Layout
name: {name}
alignment: NE
size: Large
type: magical beast
INI: +{n[0]}
perception: +{n[1]}
AC: 2{n[2]}, touch 1{n[3]}, flat-footed 1{n[4]} (natural +9, size -1)
HP: 1{n[5]}{n[6]}
hit_dice: 1{n[7]}d10+{n[8]}0
saves: Fort +1{n[9]}, Ref +{n[10]}, Will +{n[11]}
immune: paralysis, sleep
resist: cold 10, fire 5
DR: 5/magic
SR: 2{n[12]}
melee: bite +1{n[13]} (2d6+{n[14]} plus poison), 2 claws +1{n[15]} (1d8+{n[16]} plus grab)
special_attacks: breath weapon (40-ft. cone, DC 2{n[17]}, {n[18]}d8 acid), constrict (1d8+{n[16]})
pf1e_stats: [2{n[0]}, 1{n[1]}, 2{n[2]}, 1{n[3]}, 1{n[4]}, 1{n[5]}]
CMB: 1{n[19]}
CMD: 3{n[20]} (38 vs. trip)
skills: {skills}
special_abilities:
  - name: Poison (Ex)
    desc: Bite-injury; save Fort DC 1{n[21]}; frequency 1/round for 6 rounds; effect 1d4 Str.
```
# Description
{prose}
"""


def invented_names() -> list[str]:
    return ["{}{} {}".format(*each).title() for each in product(_SOUNDS, repeat=3)]


def vault(size: int) -> bytes:
    """Invented notes of about 5 KB, no two of which have the same numbers."""
    chance = random.Random(28)
    names = invented_names()[:size]
    words = ["".join(each) for each in product(_SOUNDS, repeat=2)]
    notes = {
        f"Vault/{name[0]}/{name}.md": _NOTE.format(
            name=name,
            n=[chance.randint(1, 9) for _ in range(22)],
            skills=", ".join(f"{each} +{chance.randint(1, 30)}" for each in _SKILLS),
            prose="\n\n".join(" ".join(chance.choices(words, k=100)) + "." for _ in range(6)),
        )
        for name in names
    }
    return zipped(notes)
