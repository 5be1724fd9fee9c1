"""What each 5e PDF calls its boxes, in lower case and with only letters and digits."""

from dataclasses import replace
from typing import NamedTuple

from bot.model.damage import ABILITIES
from bot.readers.sheets.forms.form import Form, Skill, Weapon
from bot.rules.kinds import SKILLS


class PdfLayout(NamedTuple):
    form: Form
    # A character's first page has all but `may_lack` of these.
    marks: frozenset[str]
    may_lack: int = 0


_SHORT = {name: name[:3].lower() for name in ABILITIES}
_ROWS = range(1, 11)
_ABILITIES = {name: (f"{a}|{a}score", f"{a}mod|{a}bonus") for name, a in _SHORT.items()}
_SKILLS = {name: name.lower().replace(" ", "") for name in SKILLS["5e"]} | {
    "Animal Handling": "animal|animalhandling|anhan",
    "Intimidation": "intimidation|intimidate",
}


def _number_after_first(n: int) -> str:
    return "" if n == 1 else str(n)


# The first name of each box is the official sheet's, and the others are from reworkings of it.
_SHEET_OF_2014 = Form(
    source="fillable 5e PDF",
    system="5e",
    name="charactername",
    level="classlevel",
    alignment="alignment",
    ac="ac",
    hit_points="hpmax|maxhp",
    initiative="initiative|init",
    abilities=_ABILITIES,
    saves={
        name: f"st{name.lower()}|{short}save|savingthrows{_number_after_first(n)}"
        for n, (name, short) in enumerate(_SHORT.items(), 1)
    },
    skills=_SKILLS,
    weapons=[
        Weapon(
            f"wpnname{_number_after_first(n)}|wpn{n}name|attack{n}",
            f"wpn{n}atkbonus|atkbonus{n}",
            f"wpn{n}damage|damage{n}",
            notes=f"wpnnotes{n}",
        )
        for n in _ROWS
    ],
    features="featuresandtraits|feattraits",
    more_attacks="attacksspellcasting",
    spell_attack="spellatkbonus2|spellatkbonus0",
)
_BEYOND = replace(
    _SHEET_OF_2014,
    source="D&D Beyond PDF",
    defences={"": "defenses"},
    lists_every_defence=True,
    features="|".join(f"featurestraits{n}" for n in range(1, 10)),
    skill_rows=[Skill(f"customskill{n}", f"customskillbonus{n}") for n in (1, 2, 3)],
)

# The official 2024 sheet only numbers its boxes. Each ability's skills follow its save.
_NUMBERS_OF_2024 = {
    "Strength": (64, 21, 91, "Athletics"),
    "Dexterity": (66, 22, 87, "Acrobatics,Sleight of Hand,Stealth"),
    "Constitution": (67, 24, 86, ""),
    "Intelligence": (63, 20, 69, "Arcana,History,Investigation,Nature,Religion"),
    "Wisdom": (65, 23, 75, "Animal Handling,Insight,Medicine,Perception,Survival"),
    "Charisma": (68, 25, 81, "Deception,Intimidation,Performance,Persuasion"),
}
NUMBERED = Form(
    source="fillable 5e PDF (2024)",
    system="5e",
    name="text1",
    level="text11",
    classes="text7",
    alignment="text100",
    ac="text13",
    hit_points="text16",
    initiative="text26",
    abilities={name: (f"text{n[0]}", f"text{n[1]}") for name, n in _NUMBERS_OF_2024.items()},
    saves={name: f"text{save}" for name, (_, _, save, _) in _NUMBERS_OF_2024.items()},
    skills={
        skill: f"text{n}"
        for _, _, save, skills in _NUMBERS_OF_2024.values()
        for n, skill in enumerate(filter(None, skills.split(",")), save + 1)
    },
    weapons=[
        Weapon(f"text{n}", f"text{n + 1}", f"text{n + 2}", notes=f"text{n + 3}")
        for n in range(30, 54, 4)
    ],
    features="text54|text55|text57|text58",
)
# A common copy of it names them, all but one.
_NAMED_2024 = replace(
    NUMBERED,
    name="name",
    level="level",
    classes="class",
    alignment="alignment",
    ac="armorclass",
    hit_points="maxhp",
    initiative="init",
    abilities=_ABILITIES,
    saves={name: f"{a}save" for name, a in _SHORT.items()} | {"Wisdom": "wissave|textfield71"},
    skills=_SKILLS,
    features="classfeatures1|classfeatures2|speciestraits|feats",
    weapons=[
        Weapon(
            f"nameweapon{n}", f"bonusdcweapon{n}", f"damagetypeweapon{n}", notes=f"notesweapon{n}"
        )
        for n in _ROWS
    ],
)

# Other games' sheets have a name, a class and a level too, but none of these.
ONLY_IN_5E = frozenset({"ststrength", "strsave", "chasave", "profbonus", "persuasion"})
LAYOUTS = (
    PdfLayout(_BEYOND, frozenset({"charactername", "classlevel", "maxhp"})),
    PdfLayout(
        _SHEET_OF_2014,
        frozenset({"charactername", "classlevel", "hpmax", "ststrength", "wpnname"}),
        may_lack=3,
    ),
    PdfLayout(_NAMED_2024, frozenset({"name", "armorclass", "strscore", "strsave", "nameweapon1"})),
    PdfLayout(NUMBERED, frozenset({"text1", "text11", "text13", *NUMBERED.skills.values()})),
)
