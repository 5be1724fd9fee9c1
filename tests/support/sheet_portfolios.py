"""Invented characters as Hero Lab Classic saves them: its XML output, and its portfolios."""

from xml.sax.saxutils import escape, quoteattr

from tests.support.zips import zipped

ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
PATHFINDER = "Pathfinder Roleplaying Game"
# Neither of these may reach a preview or the database.
PLAYER = "Pat Playerson"
NOTES = "Secretly the heir of Ys."
BLOCK = """Odo Brandt
Male dwarf fighter 2
LN Medium humanoid (dwarf)
Init +1; Senses darkvision 60 ft.; Perception +2
--------------------
Defense
--------------------
AC 17, touch 11, flat-footed 16 (+6 armor, +1 Dex)
hp 17 (2d10+4)
Fort +5, Ref +1, Will +2
--------------------
Offense
--------------------
Speed 20 ft.
Melee warhammer +5 (1d8+3/×3)
--------------------
Statistics
--------------------
Str 16, Dex 12, Con 14, Int 10, Wis 14, Cha 6
Base Atk +2; CMB +5; CMD 16
Skills Climb +3, Perception +2
"""


def tag(element, *children, **attributes):
    listed = "".join(f" {key}={quoteattr(str(value))}" for key, value in attributes.items())
    return f"<{element}{listed}>{''.join(children)}</{element}>\n"


def skill(name, value, **attributes):
    return tag("skill", tag("description", NOTES), name=name, value=value, **attributes)


def weapon(name, attack, damage, crit="×2", ranged=None, **attributes):
    nested = "" if ranged is None else tag("rangedattack", attack=ranged, rangeinctext="10'")
    return tag("weapon", nested, name=name, attack=attack, crit=crit, damage=damage, **attributes)


def specials(group, *listed):
    """Each is a name, or a name with its short name and its description."""
    rows = ((each, "", NOTES) if isinstance(each, str) else each for each in listed)
    return tag(
        group, *(tag("special", tag("description", d), name=n, shortname=s) for n, s, d in rows)
    )


def ability(name, score):
    shown, bonus = ("0", "+0") if score == "-" else (score, f"{(score - 10) // 2:+}")
    return tag(
        "attribute",
        tag("attrvalue", text=score, base=shown, modified=shown),
        tag("attrbonus", text="-" if score == "-" else bonus, base=bonus, modified=bonus),
        name=name,
    )


SKILLS = (
    skill("Climb", 9),
    skill("Knowledge (nature)", 5, trainedonly="yes"),
    skill("Perception", 8),
    skill("Spellcraft", 0, trainedonly="yes", usable="no"),
)
MELEE = (
    weapon("Longsword", "+11/+6", "1d8+4", "19-20/×2"),
    weapon("Dagger", "+10/+5", "1d4+4", "19-20/×2", ranged="+8/+3"),
)
RANGED = (weapon("Longbow", "+8/+3", "1d8", "×3", ranged="+8/+3"),)


def character(
    name="Maren Holt",
    *,
    level=6,
    hit_dice=None,
    alignment="Neutral Good",
    ac=19,
    hp=52,
    race="Human",
    templates="",
    scores=(18, 14, 14, 10, 12, 8),
    abilities=None,
    skills=SKILLS,
    melee=MELEE,
    ranged=RANGED,
    minions=(),
    more=(),
    **attributes,
):
    """A fighter with initiative +2, and saves of +7, +4 and +3."""
    saves = (("Fortitude", "Fort", "+7"), ("Reflex", "Ref", "+4"), ("Will", "Will", "+3"))
    classes = [tag("class", name="Fighter", level=level)] if level else []
    return tag(
        "character",
        tag("race", name=race),
        tag("alignment", name=alignment),
        tag("templates", summary=templates),
        tag("classes", *classes, level=level, summary=f"fighter {level}" if level else ""),
        tag("health", hitdice=hit_dice or f"{level}d10+12", hitpoints=hp, currenthp=hp - 3),
        tag("personal", tag("description", NOTES), gender="Female"),
        tag("attributes", *(abilities or map(ability, ABILITIES, scores))),
        tag("saves", *(tag("save", name=f"{n} Save", abbr=a, save=s) for n, a, s in saves)),
        tag("armorclass", ac=ac, touch=12, flatfooted=ac - 2),
        tag("initiative", total="+2", attrname="Dexterity"),
        tag("skills", *skills),
        tag("melee", *melee),
        tag("ranged", *ranged),
        tag("minions", *minions),
        *more,
        name=name,
        playername=PLAYER,
        **attributes,
    )


def hound(name="Biscuit", **changes):
    """A companion of 3 Hit Dice and no class."""
    usual = {
        "level": 0,
        "hit_dice": "3d8+6",
        "alignment": "True Neutral",
        "ac": 14,
        "hp": 19,
        "race": "Dog",
        "scores": (13, 15, 15, 2, 12, 6),
        "skills": [skill("Perception", 5)],
        "melee": [weapon("Bite (Dog)", "+3", "1d6+1")],
        "ranged": [],
    }
    return character(name, **usual | changes)


def herolab_xml(*characters, notice="Pathfinder is a trademark of its owner."):
    """Maren Holt alone, unless it is given characters."""
    program = tag("program", tag("programinfo", notice), name="Hero Lab")
    document = tag("document", tag("public", program, *(characters or [character()])))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{document}'.encode()


def portfolio(*characters):
    """A .por of Maren Holt alone, unless it is given characters."""
    files = {
        f"{number}_Hero.xml": herolab_xml(each)
        for number, each in enumerate(characters or [character()], 1)
    }
    blocks = (tag("statblock", format="xml", folder="statblocks_xml", filename=n) for n in files)
    listed = (tag("character", tag("statblocks", each), playername=PLAYER) for each in blocks)
    index = tag("game", name=PATHFINDER), tag("characters", *listed)
    return zipped(
        {
            "index.xml": tag("document", *index, signature="Portfolio Index"),
            "herolab/portfolio.xml": tag("document", signature="Hero Lab Portfolio"),
            "images/1_Hero_1.png": b"\x89PNG\r\n\x1a\n",
            **{f"statblocks_xml/{name}": data for name, data in files.items()},
        }
    )


def old_portfolio(*blocks):
    """The .por of early releases: plain XML in a Windows encoding, with blocks as text."""
    heroes = (tag("hero", tag("statblock", escape(each)), playername=PLAYER) for each in blocks)
    document = tag(
        "document",
        tag("game", game=PATHFINDER),
        tag("portfolio", *heroes),
        signature="Hero Lab Portfolio",
    )
    return f'<?xml version="1.0" encoding="ISO-8859-1"?>\n{document}'.encode("cp1252")
