"""The 5e layout of Obsidian's Fantasy Statblocks, rewritten as the block that it would show."""

import re
from collections.abc import Collection, Iterator

from bot.model.damage import ABILITIES
from bot.model.names import one_line
from bot.readers.sheets.gathering import ability_modifier
from bot.readers.sheets.statblocks import notes
from bot.readers.sheets.statblocks.notes import YamlFields, YamlValue

_ABILITIES = [name[:3] for name in ABILITIES]
_NUMBER = re.compile(r"[0-9]+")
_SCORE = re.compile(r"[0-9]{1,2}")
_BONUS = re.compile(r"[-+]?[0-9]{1,2}")
_DICE = re.compile(r"[0-9]+ ?d ?[0-9]")
_LISTS = {"saves": "Saving Throws", "skillsaves": "Skills"}
_ENTRY_KEYS = ("desc", "attack_bonus", "damage_dice", "damage_bonus")
_DEFENCES = {
    "damagevulnerabilities": "Damage Vulnerabilities",
    "damageresistances": "Damage Resistances",
    "damageimmunities": "Damage Immunities",
    "conditionimmunities": "Condition Immunities",
    **{each.lower(): each for each in ("Vulnerabilities", "Resistances", "Immunities")},
}
_SECTIONS = {
    "traits": "Traits",
    "actions": "Actions",
    "bonusactions": "Bonus Actions",
    "reactions": "Reactions",
    "legendaryactions": "Legendary Actions",
    "mythicactions": "Mythic Actions",
}


def as_printed(note: str) -> str:
    """Any other text is passed on as it is."""
    parts = notes.parts(note, _is_block)
    return "".join(
        part if isinstance(part, str) else "\n".join(("", *_printed(part), "")) for part in parts
    )


def _is_block(keys: Collection[str]) -> bool:
    return "stats" in keys and ("ac" in keys or "hp" in keys)


def _printed(block: YamlFields) -> Iterator[str]:
    fields = {key.replace("_", ""): value for key, value in block.items()}

    def one(key: str) -> str:
        return _text(fields.get(key, ""))

    yield one("name")
    yield f"{one('size')} {one('type')}, {one('alignment')}"
    yield f"AC {one('ac')}"
    yield f"HP {one('hp')} ({one('hitdice')})" if _DICE.match(one("hitdice")) else f"HP {one('hp')}"
    if initiative := one("initiative") or one("modifier"):
        yield f"Initiative {_signed(initiative)}"
    yield _scores(fields["stats"])
    for key, label in _LISTS.items():
        items = _items(fields.get(key, []))
        yield f"{label} " + ", ".join(f"{name.title()} {_signed(each)}" for name, each in items)
    for key, label in _DEFENCES.items():
        if listed := [f"{name} {each}".strip() for name, each in _items(fields.get(key, []))]:
            yield f"{label} {', '.join(listed)}"
    yield "Senses"
    for key, heading in _SECTIONS.items():
        yield heading
        if key == "traits" and _text(fields.get("spells", "")):
            yield "Spellcasting. It has spells."
        for name, text in _items(fields.get(key, [])):
            yield f"{name}. {text}" if name else text
    if one("lairactions"):
        yield "Lair Actions"


def _scores(stats: YamlValue) -> str:
    """In the usual order, unless they are named."""
    items = _items([*_NUMBER.findall(stats)] if isinstance(stats, str) else stats)
    placed = zip(_ABILITIES, items, strict=False)
    scores = {name[:3].title() or usual: score for usual, (name, score) in placed}
    return " ".join(
        f"{name} {_with_modifier(scores[name])}" for name in _ABILITIES if name in scores
    )


def _with_modifier(score: str) -> str:
    """As the plugin shows it. It is also what tells a creature with no attack from an object."""
    return f"{score} ({ability_modifier(int(score)):+})" if _SCORE.fullmatch(score) else score


def _items(value: YamlValue) -> Iterator[tuple[str, str]]:
    """Each is `stealth: 6`, a `name` with its `desc`, or text with no name."""
    for item in value if isinstance(value, list) else [value]:
        if not isinstance(item, dict):
            yield "", _text(item)
        elif "name" in item or "desc" in item:
            yield _text(item.get("name", "")).rstrip("."), _described(item)
        else:
            yield from ((one_line(name), _text(each)) for name, each in item.items())


def _described(entry: YamlFields) -> str:
    """An attack's numbers may be only in the fields that the plugin rolls by."""
    text, to_hit, dice, bonus = (_text(entry.get(key, "")) for key in _ENTRY_KEYS)
    if not _BONUS.fullmatch(to_hit) or not int(to_hit) or _NUMBER.search(text):
        return text
    damage = dice + (_signed(bonus) if bonus.strip("+0") else "")
    return f"Attack: {_signed(to_hit)} to hit. Hit: {damage} damage. {text}"


def _text(value: YamlValue) -> str:
    if isinstance(value, dict):
        return " ".join(f"{_text(key)}: {_text(each)}" for key, each in value.items())
    return one_line(value) if isinstance(value, str) else " ".join(map(_text, value))


def _signed(number: str) -> str:
    return f"{int(number):+}" if _BONUS.fullmatch(number) else number
