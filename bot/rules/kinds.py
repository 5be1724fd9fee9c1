"""What a roll is for, and what its natural 1 or 20 means in each system (D1–D3)."""

import re
from functools import lru_cache

from bot.model.damage import ABILITIES
from bot.model.damage_words import TYPE_WORD, TYPE_WORDS
from bot.model.roll_kinds import RollKind, System, is_d20
from bot.model.spelling import spell
from bot.rules.weapons import is_weapon

SAVES: dict[System, tuple[str, ...]] = {
    "3.5": ("Fortitude", "Reflex", "Will"),
    "5e": tuple(f"{ability} save" for ability in ABILITIES),
}
# The first also has Pathfinder's, since that setting serves both games.
_SKILL_LISTS: dict[System, str] = {
    "3.5": "Acrobatics, Appraise, Balance, Bluff, Climb, Concentration, Craft, Decipher Script, "
    "Diplomacy, Disable Device, Disguise, Escape Artist, Fly, Forgery, Gather Information, "
    "Handle Animal, Heal, Hide, Intimidate, Jump, Knowledge, Linguistics, Listen, "
    "Move Silently, Open Lock, Perception, Perform, Profession, Ride, Search, Sense Motive, "
    "Sleight of Hand, Spellcraft, Spot, Stealth, Survival, Swim, Tumble, Use Magic Device, "
    "Use Rope",
    "5e": "Acrobatics, Animal Handling, Arcana, Athletics, Deception, History, Insight, "
    "Intimidation, Investigation, Medicine, Nature, Perception, Performance, Persuasion, "
    "Religion, Sleight of Hand, Stealth, Survival",
}
SKILLS = {system: tuple(listed.split(", ")) for system, listed in _SKILL_LISTS.items()}
_ABILITY_SKILLS = {
    "strength": "athletics",
    "dexterity": "acrobatics, sleight of hand, stealth, initiative",
    "intelligence": "arcana, history, investigation, nature, religion",
    "wisdom": "animal handling, insight, medicine, perception, survival",
    "charisma": "deception, intimidation, performance, persuasion",
}
# In 5e, by `roll_key`.
ABILITY_BEHIND = {
    skill: ability for ability, skills in _ABILITY_SKILLS.items() for skill in skills.split(", ")
}
_SHORT = {name[:3].lower(): name.lower() for name in ABILITIES} | {
    "fort": "fortitude",
    "ref": "reflex",
    "init": "initiative",
    "saving": "save",
}
_DECIDED_BY_NATURALS: dict[System | None, tuple[RollKind, ...]] = {
    "3.5": ("attack", "save"),
    "5e": ("attack",),
    "other": (),
    None: ("attack",),
}
_WORD = re.compile(r"\w+")


def _any_of(*words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words)})\b", re.IGNORECASE)


_DAMAGE = _any_of("damage", "dmg")
_SORT_OF_DAMAGE = _any_of(
    "damage", "dmg", "sneak", "attack", "smite", "precision", "crit", "critical", TYPE_WORD
)
_NAMES_DAMAGE = _any_of("sneak(?: attack)?", "smite", "precision", "non-?lethal", TYPE_WORD)
NOT_DAMAGE = re.compile(r"d(?:100|%)|\b(?:chance|rounds?|turns?|minutes?|hours?|feet|ft)\b", re.I)
HELPFUL = _any_of("potions?", "hp", "on hands", "bless", "guidance", "wind", r"regen\w*", "rest")
TEMPORARY = _any_of("temp", "temporary", "thp", "tmp")
NONLETHAL = _any_of("non-?lethal", "subdual")
DEATH_SAVE = _any_of("death sav(?:es?|ing throws?)")
MANOEUVRE = _any_of(
    "cm[bd]", "grapple", "trip", "disarm", "sunder", "bull ?rush", "overrun", "dirty trick"
)
_CONTEST = _any_of("grapple", "shove")
_RAY = _any_of("rays?")
_HEALING = _any_of("healing", "heals?", "cure")
_SKILL = _any_of(*SKILLS["3.5"], *SKILLS["5e"])
_USUAL_START = _any_of(
    *SKILLS["3.5"],
    *SKILLS["5e"],
    rf"(?:fort(?:itude)?|ref(?:lex)?|will|(?:{'|'.join(list(_SHORT)[:6])})\w*) (?:save|check)",
    "fortitude",
    "reflex",
)
# In order: "Reflex save to hide" is a save, and "sneak attack damage" is no attack.
_D20_WORDS: tuple[tuple[RollKind, re.Pattern[str]], ...] = (
    ("save", _any_of("saves?", "saving throws?")),
    ("initiative", _any_of("initiative", "init")),
    ("check", _any_of("checks?")),
    ("damage", _DAMAGE),
    ("attack", _any_of("attacks?", "atk", "to[ -]hit")),
    # "Will" and "fort" are everyday words, so they count only alone.
    ("save", re.compile(r"\b(?:fortitude|reflex)\b|^\W*(?:will|fort|ref)\W*$", re.IGNORECASE)),
    ("check", _SKILL),
    ("check", re.compile(rf"^\W*(?:{'|'.join((*ABILITIES, *list(_SHORT)[:6]))})\W*$", re.I)),
)
# Words that say only what a roll is for.
GAME_WORDS = frozenset(
    f"{' '.join((*SKILLS['3.5'], *SKILLS['5e'], *ABILITIES, *_SHORT))} "
    f"{' '.join(TYPE_WORDS)} attack attacks atk hit damage dmg healing heals cure save "
    "saves throw check fortitude reflex will initiative".lower().split()
)
_USUAL = frozenset(
    each.lower()
    for names in (*SKILLS.values(), *SAVES.values(), ("attack", "to hit", "initiative", "save"))
    for each in names
)


def usual_checks(system: System) -> tuple[str, ...]:
    """D1: the system says which saves and skills a GM is offered."""
    return (*SAVES[system], *SKILLS[system], *ABILITIES, "Initiative") if is_d20(system) else ()


def kind_in_words(label: str, *, has_d20: bool, has_target: bool = False) -> RollKind | None:
    """D2: plain words in a label. With a target it is no amount, as in "resist the damage"."""
    if not label:
        return None
    if has_d20 or has_target:
        found = (kind for kind, words in _D20_WORDS if words.search(label))
        return next((k for k in found if not (has_target and k == "damage")), None)
    if _DAMAGE.search(label):
        return "damage"
    if _HEALING.search(label):
        return "healing"
    # "2d6 sneak attack" is not a roll to hit.
    return "initiative" if _D20_WORDS[1][1].search(label) else None


def kind_by_weapon(label: str, system: System | None) -> RollKind | None:
    """D2: with a d20, a weapon, a ray or CMB makes an attack. In 5e a grapple is a check."""
    if not label or (system == "5e" and _CONTEST.search(label)):
        return "check" if label else None
    is_manoeuvre = system == "3.5" and MANOEUVRE.search(label)
    return "attack" if is_manoeuvre or is_weapon(label) or _RAY.search(label) else None


def amount_in_words(label: str) -> RollKind | None:
    """H4: with no d20, a damage type, sneak attack or smite is damage. Temporary is healing."""
    if not label or NOT_DAMAGE.search(label):
        return None
    if TEMPORARY.search(label):
        return "healing"
    return "damage" if _NAMES_DAMAGE.search(label) else None


def kind_by_target(label: str, *, has_target: bool) -> RollKind | None:
    """D2: any other label with a target makes a check, so only an unlabelled natural 1 fails."""
    return "check" if label and has_target else None


def is_usual(label: str) -> bool:
    """Whether it is just what most d20s are labelled: a skill, a save, or the like."""
    return label.lower() in _USUAL


def usual_names_in(label: str) -> list[str]:
    """The skill or save that it begins with, as "Stealth past the guard" does."""
    found = _USUAL_START.match(label)
    return [found[0]] if found else []


def is_skill(name: str) -> bool:
    return _SKILL.fullmatch(name) is not None


def is_sort_of_damage(word: str) -> bool:
    """Such as "fire", which says no more than what damage an attack does."""
    return _SORT_OF_DAMAGE.fullmatch(word) is not None


def kind_by_aim(*, has_d20: bool) -> RollKind:
    """D2: failing all else, a roll on a creature is an attack with a d20, and damage without."""
    return "attack" if has_d20 else "damage"


def naturals_decide(kind: RollKind | None, system: System | None) -> bool:
    """D3: a natural 20 succeeds and a natural 1 fails on attacks, and in 3.5 on saves too."""
    return kind in _DECIDED_BY_NATURALS[system]


@lru_cache(maxsize=2**11)
def roll_key(name: str) -> str:
    """What two names for one roll share, as "Ref save" and "Reflex" do.

    It is cached, since a search asks it of every roll on a sheet, and most sheets share them.
    """
    spelt = spell(name).whole
    words = [_SHORT.get(word, word) for word in _WORD.findall(spelt)]
    idle = {"check", "roll", "throw"}
    if {"fortitude", "reflex", "will"} & set(words):
        idle.add("save")
    return " ".join(word for word in words if word not in idle) or spelt
