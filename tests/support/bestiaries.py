"""An invented vault, and the steps of `/sheet import into:bestiary`."""

from tests.support.sheet_imports import bring_in, preview
from tests.support.zips import zipped


def block(name, hp=30, defences="", melee="bite +7 (1d8+4), 2 claws +7 (1d4+4)"):
    return f"""{name} CR 3
XP 800
CE Medium monstrous humanoid
Init +2; Senses Perception +5
DEFENSE
AC 16, touch 12, flat-footed 14 (+2 Dex, +4 natural)
hp {hp} (4d10+8)
Fort +4, Ref +6, Will +4
{defences}
OFFENSE
Speed 40 ft.
Melee {melee}
STATISTICS
Str 18, Dex 14, Con 14, Int 6, Wis 11, Cha 7
Base Atk +4; CMB +8; CMD 20
Skills Stealth +9
"""


def vault(*blocks):
    return zipped({f"Vault/Foes/{number}.md": each for number, each in enumerate(blocks)})


VAULT = vault(
    block("Roof Lurker", 42, "DR 10/magic"),
    block("Cliff Drake", 73, "Immune fire; SR 18"),
    block("Mud Spirit, Small", 11),
    block("Mud Spirit, Large", 60),
    block("Wolf", 13),
    block("Dire Wolf", 37),
)


async def summary(world, content=VAULT, member=None, **options):
    return await preview(world, member or world.gm, content, into="bestiary", **options)


async def keep(world, content=VAULT, member=None):
    return await bring_in(world, member or world.gm, content, into="bestiary")
