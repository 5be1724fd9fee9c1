"""The "Basic Pathfinder 1e Layout" of Obsidian's Fantasy Statblocks."""

import re
from collections.abc import Collection

from bot.model.damage import ABILITIES
from bot.readers.sheets import fields
from bot.readers.sheets.gathering import Gathering
from bot.readers.sheets.model import ImportedCreature
from bot.readers.sheets.statblocks.d20 import defences, offence, values
from bot.readers.sheets.statblocks.d20.skills import read_skills
from bot.readers.sheets.statblocks.d20.text import ENTRY_LENGTH, outside_brackets, split
from bot.readers.sheets.statblocks.notes import YamlFields, YamlValue

_OWN_KEYS = frozenset(("pf1e_stats", "ini", "bab", "cmb", "cmd"))
# Each key, and the label that print gives it.
_DEFENCES = {
    "dr": "DR",
    "immune": "Immune",
    "resist": "Resist",
    "weak": "Weaknesses",
    "sr": "SR",
    "hp_extra": "",
    "defensive_abilities": "Defensive Abilities",
    "saves_other": "",
    "special_qualities": "",
}
_HIT_POINTS = re.compile(rf"({values.HIT_POINTS})(?!d[0-9]| ?[-+/] ?[0-9])")
_SPELLS = re.compile("spell|psychic_magic")
_SEMICOLON = re.compile(";")
_MARKS = str.maketrans("", "", "*_`\\")


def is_block(keys: Collection[str]) -> bool:
    folded = {key.casefold() for key in keys}
    return not folded.isdisjoint(_OWN_KEYS) and not folded.isdisjoint(("ac", "hp"))


def read(block: YamlFields) -> ImportedCreature:
    given = {key.casefold(): value for key, value in block.items()}

    def one(key: str) -> str:
        return _text(given.get(key, ""))

    found = Gathering("Pathfinder stat block", "3.5", one("name"))
    found.initiative = fields.number(one("ini"))
    found.level = values.hit_dice(outside_brackets(one("hit_dice")) or one("hit_dice") or one("hp"))
    if hit_points := _HIT_POINTS.match(one("hp")):
        found.max_hp = fields.number(hit_points[1])
    values.read_armor_class(found, one("ac"))
    values.read_alignment(found, one("alignment"))
    kind = f"{one('size')} {one('type')} {one('subtype')}".strip()
    abilities = _abilities(given.get("special_abilities", []))
    listed = (
        f"{label} {one(key).replace(';', ',')}" for key, label in _DEFENCES.items() if one(key)
    )
    # Print has regeneration after the Hit Dice.
    healing = (each for key in ("hp", "hit_dice") for each in split(one(key), _SEMICOLON)[1:])
    qualities = "; ".join(each.strip() for each in (*healing, *listed))
    offence.read(
        found,
        offence.Offence(
            is_pathfinder=True,
            melee=tuple(filter(None, [one("melee")])),
            ranged=tuple(filter(None, [one("ranged")])),
            special_attacks=one("special_attacks"),
            aura=one("aura"),
            abilities=abilities,
            name=found.name,
            kind=kind,
            qualities=qualities,
            has_spells=any(value and _SPELLS.search(key) for key, value in given.items()),
        ),
    )
    values.read_maneuvers(found, one("cmb"), one("cmd"))
    defences.read(found, qualities, kind, is_pathfinder=True, abilities=abilities)
    values.read_saves(found, one("saves"))
    values.read_abilities(found, _scores(one("pf1e_stats") or one("stats")))
    read_skills(found, one("skills"), _perception(one("perception")))
    return found.creature()


def _scores(listed: str) -> str:
    """A creature that lacks a score has `None` or a dash in its place."""
    scores = [each.strip() for each in listed.split(",")]
    if len(scores) != len(ABILITIES):
        return listed
    pairs = zip(ABILITIES, scores, strict=True)
    return ", ".join(f"{name} {score if score[:1].isdigit() else '-'}" for name, score in pairs)


def _perception(text: str) -> str:
    bonus = fields.number(text)
    return "" if bonus is None else f"Perception {bonus:+}"


def _abilities(listed: YamlValue) -> dict[str, str]:
    entries = [each for each in listed if isinstance(each, dict)]
    return {_text(each.get("name", "")): _text(each.get("desc", "")) for each in entries}


def _text(value: YamlValue) -> str:
    if isinstance(value, str):
        text = fields.plain(value[:ENTRY_LENGTH].translate(_MARKS))
        return "" if text == "None" else text
    if isinstance(value, dict):
        return " ".join(f"{key} {_text(each)}" for key, each in value.items())[:ENTRY_LENGTH]
    return ", ".join(map(_text, value))[:ENTRY_LENGTH]
