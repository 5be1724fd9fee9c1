"""A row among a sheet's weapons that asks for a save, such as `Sacred Flame, DEX 15, 1d8`."""

import re

from bot.model.damage import Save
from bot.readers.saves import split_save
from bot.readers.sheets.forms.form import Form, Weapon
from bot.readers.sheets.forms.numbers import is_empty

# Below this, `Dex 5` is a bonus to hit.
_LEAST_DC = 10
_BARE_DC = re.compile(r"(?:save )?dc:? ?([0-9]{1,2})(?: save)?|([0-9]{1,2}) ?dc")
_DC_FIRST = re.compile(r"^(?:dc ?)?([0-9]{1,2}) ?(?:dc ?)?\(?(?=[a-z])")
_JOINED = re.compile(r"(?<=[a-z])(?=[0-9])")
_HALF = re.compile(r"\b(?:half|halve[sd])\b")
_NONE = re.compile(r"\b(?:negate[sd]?|no damage)\b")
_BRACKETS = re.compile(r" ?\(.*")
# A row has no box for what a save does. These are the ones that 5e's players list most.
_CANTRIPS = {
    **dict.fromkeys(("acid splash", "create bonfire", "sacred flame", "sword burst"), "Dex"),
    **dict.fromkeys(("frostbite", "infestation", "poison spray", "thunderclap"), "Con"),
    **dict.fromkeys(("toll the dead", "vicious mockery"), "Wis"),
    "word of radiance": "Con",
    "mind sliver": "Int",
}
_HALVED = {
    **dict.fromkeys(("burning hands", "fireball", "hellish rebuke", "lightning bolt"), "Dex"),
    **dict.fromkeys(("shatter", "thunderwave"), "Con"),
    "breath weapon": "",
}


def save_asked(row: Weapon, form: Form) -> tuple[Save | None, str]:
    """The save, if it plainly has one and no roll to hit, and its damage box without that."""
    box, damage = row.to_hit.casefold(), row.damage
    if is_empty(box):
        damage, save = split_save(damage)
        save = save or split_save(row.notes)[1]
    else:
        if bare := _BARE_DC.fullmatch(box):
            spell = _spell(row, form)
            box = f"{_CANTRIPS.get(spell) or _HALVED.get(spell, '')} {bare[1] or bare[2]}"
        rest, save = split_save(_JOINED.sub(" ", _DC_FIRST.sub(r"dc \1 ", box)), is_expected=True)
        save = None if rest else save
    if save and save.dc >= _LEAST_DC and save.what.endswith(" save") == (form.system == "5e"):
        return save, damage
    return None, row.damage


def negates(row: Weapon, form: Form) -> bool | None:
    """Whether a save stops all of the damage, or only half. None is "it does not say"."""
    words = f"{row.name} {row.to_hit} {row.damage} {row.notes}".casefold()
    if bool(_HALF.search(words)) != bool(_NONE.search(words)):
        return bool(_NONE.search(words))
    spell = _spell(row, form)
    if spell in _CANTRIPS:
        return "potent cantrip" not in form.features.casefold()
    return False if spell in _HALVED else None


def _spell(row: Weapon, form: Form) -> str:
    return _BRACKETS.sub("", row.name).casefold() if form.system == "5e" else ""
