"""What each of Myth-Weavers' sheets calls its boxes."""

from dataclasses import replace

from bot.model.damage import ABILITIES
from bot.readers.sheets.forms.form import Form, Skill, Weapon
from bot.rules.kinds import SAVES, SKILLS

_SKILL_ROWS = range(1, 100)
_WEAPON_ROWS = range(1, 11)

SHEET_35 = Form(
    source="Myth-Weavers 3.5 sheet",
    system="3.5",
    name="Name",
    level="Level",
    classes="Class",
    ecl="ECL",
    alignment="Alignment",
    ac="AC",
    touch="ACTouch",
    flat_footed="ACFlat",
    cmb="CMB",
    cmd="CMD",
    defences={
        "DR": "DamageRed|damage_reduction|dr",
        "Resist": "Resistances|Resistance|resistances",
        "Immune": "Immunities|immunities",
        "SR": "SpellResist|SR|spell_resistance|sr",
    },
    features="|".join(f"{box}{n}" for box in ("Feat", "Featxtra", "Featxtrax") for n in range(50)),
    hit_points="HP",
    initiative="Init",
    abilities={name: (name[:3], f"{name[:3]}Mod") for name in ABILITIES},
    temporary_scores={name: f"{name[:3]}Temp" for name in ABILITIES},
    saves={"Fortitude": "Fort", "Reflex": "Reflex", "Will": "Will"},
    skill_rows=[Skill(f"Skill{n:02}", f"Skill{n:02}Mod", f"Skill{n:02}Rank") for n in _SKILL_ROWS],
    weapons=[
        # The 3.5 sheet's first critical is Weapon11Crit, and Pathfinder's is Weapon1Crit.
        Weapon(x, f"{x}AB", f"{x}Damage", f"{x}Crit|{x}1Crit", f"{x}Type", f"{x}Special")
        for x in (f"Weapon{n}" for n in _WEAPON_ROWS)
    ],
)
PATHFINDER = replace(SHEET_35, source="Myth-Weavers Pathfinder sheet")
# The site calls this one "Pathfinder Experimental".
SECOND_PATHFINDER = replace(
    PATHFINDER,
    name="name",
    level="level",
    classes="class",
    ecl="ecl",
    alignment="alignment",
    ac="ac_total",
    touch="ac_touch",
    flat_footed="ac_flat|ac_flatfooted",
    cmb="cmb_total",
    cmd="ac_cmd",
    hit_points="max_hp",
    initiative="init_total",
    abilities={name: (f"{name.lower()}_score", f"{name.lower()}_mod") for name in ABILITIES},
    saves={name: f"{name.lower()}_total" for name in SAVES["3.5"]},
    skill_rows=[
        Skill(f"skill_{n}_name", f"skill_{n}_skill_mod", f"skill_{n}_rank") for n in _SKILL_ROWS
    ],
    weapons=[
        Weapon(f"wpn{n}_name", f"wpn{n}_ab", f"wpn{n}_dmg", f"wpn{n}_crit") for n in _WEAPON_ROWS
    ],
)
SHEET_5E = Form(
    source="Myth-Weavers 5e sheet",
    system="5e",
    name="name",
    level="level",
    classes="class",
    alignment="alignment",
    ac="armor_class",
    hit_points="max_hp",
    initiative="initiative",
    abilities={name: (name.lower(), f"{name.lower()}_mod") for name in ABILITIES},
    saves={name: f"{name.lower()}_save" for name in ABILITIES},
    skills={name: f"{name.lower().replace(' ', '_')}_mod" for name in SKILLS["5e"]},
    weapons=[
        Weapon(f"weapon_{n}_name", f"weapon_{n}_attack", f"weapon_{n}_dmg") for n in _WEAPON_ROWS
    ],
    features="__txt_features_traits",
    spell_attack="attack_bonus",
)
