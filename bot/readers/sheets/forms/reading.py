"""A filled-in form as a creature, with each box that is in doubt named."""

import re
from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from bot.model.damage import Save
from bot.readers.sheets import fields
from bot.readers.sheets.damage_types import DamageParts, with_type_box
from bot.readers.sheets.forms import defences, levels, numbers, saves, weapons
from bot.readers.sheets.forms.damage import damage
from bot.readers.sheets.forms.form import Form, Weapon
from bot.readers.sheets.forms.numbers import BoxedNumber, is_empty
from bot.readers.sheets.forms.skills import typed_skills
from bot.readers.sheets.gathering import Gathering, ability_modifier
from bot.readers.sheets.model import ImportedCreature, Subject
from bot.readers.sheets.roll_gathering import Outcome
from bot.rules.kinds import kind_in_words
from bot.words.damage import write_parts

# A longer box may hold notes, which are never shown.
_QUOTED_LENGTH = 24
_BLANKS_LISTED = 4
_HIGHEST_5E_LEVEL = 20
_TIMES_BEFORE = re.compile(r"^[2-9] ?[x×] ?(?=[0-9]*d[0-9])", re.IGNORECASE)
# On a 3.5 attack, this is the critical.
_TIMES_AFTER = re.compile(r"(?<![/a-z])[x×] ?[2-9]\b", re.IGNORECASE)
# Not a name such as Ghost Touch Axe.
_TOUCH = re.compile(r"(?:ranged|melee|[0-9(]) ?\(?touch\b(?! ?[-+0-9])|touch attack", re.IGNORECASE)
_PLAYER = re.compile(r"[(\[]play(?:er:|ed by).*", re.IGNORECASE)
_A_DC = re.compile(r"\bDC:? ?[0-9]", re.IGNORECASE)
_DICE = re.compile(r"[0-9]d[0-9]", re.IGNORECASE)


def creature(form: Form) -> ImportedCreature:
    found = Gathering(form.source, form.system, _PLAYER.sub("", form.name))
    found.level = _level(found, form)
    found.ecl = _ecl(found, form) if form.system == "3.5" else None
    found.alignment = fields.alignment(form.alignment)
    if not (found.alignment or is_empty(form.alignment)):
        _name_gap(found, "Alignment", form.alignment, about="alignment")
    found.ac = _number(found, "AC", form.ac, numbers.armor_class, about="AC")
    found.max_hp = _number(
        found, "Hit points", form.hit_points, numbers.hit_points, about="hit points"
    )
    found.initiative = _number(found, "Initiative", form.initiative, about="initiative")
    _other_armor_classes(found, form)
    found.maneuver(_number(found, "CMB", form.cmb))
    defences.read(found, form)
    modifiers = _abilities(found, form)
    for weapon in form.weapons:
        _weapon(found, weapon, form, modifiers)
    if _DICE.search(form.more_attacks):
        found.unread("Attacks typed in the large box under the weapons were left out")
    if fields.number(form.spell_attack):
        found.unread("Spells were left out, except any that are listed among the weapons")
    for name, text in form.saves.items():
        found.save(name, _number(found, f"{name} save", text))
    skills = [*form.skills.items(), *typed_skills(form.skill_rows)]
    for name, text in skills:
        found.skill(name, _number(found, name, text))
    _name_blanks(found, "Saves", list(form.saves.items()))
    _name_blanks(found, "Skills", skills)
    return found.creature()


def _level(found: Gathering, form: Form) -> int | None:
    own, by_class = (_total_level(text, form) for text in (form.level, form.classes))
    if own and by_class and own != by_class:
        found.unread(f"Level: its box says {own}, but the classes add up to {by_class}", "level")
    if own or (by_class and not any(map(str.isdigit, form.level))):
        return own or by_class
    text = form.level or form.classes
    if form.system == "3.5" and levels.level(text):
        found.unread(
            "Level: its numbers were not added up, as one may be a gestalt's or an ECL", "level"
        )
    elif text:
        _name_gap(found, "Level", text, about="level")
    return None


def _total_level(text: str, form: Form) -> int | None:
    level = levels.level(text)
    if form.system == "3.5":
        return None if levels.may_not_add_up(text, form.classes) else level
    return level if text.isdigit() or (level or 0) <= _HIGHEST_5E_LEVEL else None


def _ecl(found: Gathering, form: Form) -> int | None:
    ecl = levels.level(form.ecl) or levels.ecl(f"{form.level}, {form.classes}", found.level)
    if ecl and ecl >= (found.level or 0):
        return ecl
    if ecl or not is_empty(form.ecl.strip("0")):
        _name_gap(found, "ECL", form.ecl or form.level, about="ECL")
    elif found.level and (other := levels.bracketed(form.level)) not in (None, found.level):
        found.unread(f"ECL: it is not clear whether the {other} after the level is the ECL", "ECL")
    return None


def _other_armor_classes(found: Gathering, form: Form) -> None:
    def read(what: str, text: str) -> int | None:
        value = _number(found, what, text, numbers.armor_class) or None
        if value and found.ac and value > found.ac:
            found.unread(f"{what}: {value} is more than the whole AC")
            return None
        return value

    found.touch = read("Touch AC", form.touch)
    found.flat_footed = read("Flat-footed AC", form.flat_footed)
    found.cmd = _number(found, "CMD", form.cmd, numbers.armor_class) or None


def _abilities(found: Gathering, form: Form) -> dict[str, int]:
    modifiers = {}
    for name, modifier in numbers.ability_modifiers(form.abilities).items():
        if modifier is None:
            _name_gap(found, name, " and ".join(filter(None, form.abilities[name])), "sheet")
        else:
            found.ability(name, modifier)
            modifiers[name[:3].lower()] = modifier
            temporary = fields.number(form.temporary_scores.get(name, ""))
            if temporary and ability_modifier(temporary) != modifier:
                found.unread(f"{name}: its check is from the usual score, not the temporary one")
    return modifiers


def _weapon(found: Gathering, row: Weapon, form: Form, modifiers: Mapping[str, int]) -> None:
    system = form.system
    if is_empty(row.to_hit) and is_empty(row.damage):
        if any(map(str.isalpha, row.name)):
            found.unread(f"{row.name}: the sheet gives it no bonus or damage")
        return
    name = row.name or "A weapon with no name"
    typed, (save, without_it) = row, saves.save_asked(row, form)
    row = row._replace(damage=without_it)
    hit = None if save else weapons.to_hit(row.to_hit, system)
    if not hit and kind_in_words(f"{name} {row.damage}", has_d20=False) == "healing":
        found.unread(f"{name}: it heals, so it is not an attack")
        return
    # Each ray of `3 x 2d6` has its own roll to hit. Without one, it may be one dart or three.
    each_hit = row.damage if hit and system == "3.5" else _TIMES_AFTER.sub("", row.damage)
    each_hit = _TIMES_BEFORE.sub("", each_hit)
    dealt = damage(each_hit, modifiers) if hit or each_hit == row.damage else None
    if not (hit or save or is_empty(row.to_hit)):
        _name_gap(found, name, row.to_hit, "to-hit box")
    elif hit and hit.partly:
        _name_rest(found, name, "/".join(f"{each:+}" for each in hit.bonuses), "to-hit box")
    if not dealt and not is_empty(row.damage):
        _name_gap(found, name, row.damage, "damage box")
    elif dealt and (dealt.partly or each_hit != row.damage):
        _name_rest(found, name, write_parts(dealt.parts, system), "damage box")
    critical = fields.critical(each_hit)
    if not is_empty(row.critical):
        if own := weapons.critical(row.critical):
            critical = own
        elif hit:
            _name_gap(found, name, row.critical, "critical box")
    parts = dealt.parts if dealt else ()
    if system == "3.5" and parts and parts[0].types == ("poison",):
        # In 3.5, `1d4 (poison)` is a sting that also poisons.
        parts = replace(parts[0], types=()), *parts[1:]
    parts = with_type_box(parts, row.type)
    if save:
        _save_action(found, typed, form, save, parts)
        return
    if _A_DC.search(row.notes):
        found.unread(f"{name}: the save in its notes")
    is_touch = system == "3.5" and _TOUCH.search(f"{row.name} ({row.to_hit})") is not None
    found.attack(row.name, hit.bonuses if hit else (), parts, critical, is_touch=is_touch)


def _save_action(found: Gathering, row: Weapon, form: Form, save: Save, parts: DamageParts) -> None:
    negates = saves.negates(row, form) if parts else True
    if negates is not None:
        found.save_action(row.name, Outcome(save._replace(negates=negates, damage=parts)))
        return
    found.attack(row.name, (), parts)
    found.unread(f"{row.name}: whether its {save.what} (DC {save.dc}) is for half or for none")


def _number(
    found: Gathering,
    what: str,
    text: str,
    read: Callable[[str], BoxedNumber | None] = numbers.bonus,
    about: Subject | None = None,
) -> int | None:
    if is_empty(text):
        return None
    number = read(text)
    if number is None:
        _name_gap(found, what, text, about=about)
        return None
    if number.partly:
        _name_rest(found, what, str(number.value), about=about)
    return number.value


def _name_gap(
    found: Gathering, what: str, text: str, place: str = "box", about: Subject | None = None
) -> None:
    why = f"says “{text}”" if len(text) <= _QUOTED_LENGTH else "is not clear"
    found.unread(f"{what}: the {place} {why}", about)


def _name_rest(
    found: Gathering, what: str, taken: str, place: str = "box", about: Subject | None = None
) -> None:
    found.unread(f"{what}: only {taken} was read, and the {place} says more", about)


def _name_blanks(found: Gathering, what: str, boxes: Sequence[tuple[str, str]]) -> None:
    blank = [name for name, text in boxes if is_empty(text)]
    if _BLANKS_LISTED < len(blank) < len(boxes):
        found.unread(f"{len(blank)} {what.lower()} are blank on the sheet")
    elif 0 < len(blank) < len(boxes):
        found.unread(f"{what} left blank: {', '.join(blank)}")
