"""Hero Lab Classic's XML for 3.5 and Pathfinder 1e, whose totals are final."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, fromstring

from bot.model import limits
from bot.model.errors import Refusal
from bot.model.messages import say
from bot.model.names import shorten
from bot.readers.decoding import decode
from bot.readers.sheets import fields, statblocks, unsupported_files
from bot.readers.sheets.damage_types import DamageParts, with_type_box
from bot.readers.sheets.gathering import Gathering
from bot.readers.sheets.guarded_zip import TooMuch
from bot.readers.sheets.model import ImportedCreature
from bot.readers.sheets.statblocks.d20.damage import read_hit

SAVE_AGAIN = say("Save the portfolio (.por) again in Hero Lab, and upload that.")
# Tags and attributes cost time and memory. A real character has a few thousand.
_MOST_MARKUP = 500_000
_ROOT = re.compile(r"<document[\s>]")
# Notes pasted from a word processor bring these, and XML forbids them.
_NOT_XML = re.compile(r"[\x01-\x08\x0b\x0c\x0e-\x1f]")
_OTHER_GAME = say(
    "That Hero Lab file is not for 3.5 or Pathfinder 1e. "
    "For 5e, copy the character's stat block from Hero Lab and paste it."
)
_DICE_COUNT = re.compile(r"(?<![0-9/.])([0-9]{1,4})d[0-9]")
_UNADJUSTED_RACE = re.compile(r"|human|dwarf|(?:half-)?elf|gnome|halfling|half-orc", re.IGNORECASE)
# Hero Lab escapes the dash of Windows twice in places.
_NO_SCORE = ("-", "--", "&#151;", "0")
_ENERGY = re.compile(r"flaming|frost|icy burst|shock|corrosive", re.IGNORECASE)
_REPEATED = re.compile(r"[-+]?[0-9]+ ?[x×] ?([1-9][0-9]?)")
_TWO_HANDED = re.compile(r"(?<!short )\bspear\b|staff\b", re.IGNORECASE)


def read(data: bytes) -> list[ImportedCreature]:
    """Empty if it is not Hero Lab's."""
    root = _parse(data)
    if root is None:
        return []
    if characters := root.findall("public/character"):
        is_starfinder = "Starfinder" in root.findtext("public/program/programinfo", "")
        if is_starfinder or not any(map(_is_d20, characters)):
            raise Refusal.saying(_OTHER_GAME)
        return at_most(map(_creature, filter(_is_d20, _with_minions(characters))))
    if root.get("signature") == "Hero Lab Portfolio":
        # Early portfolios are plain XML, where only a block of text has the totals.
        blocks = ("".join(each.itertext()) for each in root.iterfind(".//hero//statblock"))
        if creatures := at_most(each for block in blocks for each in read_block(block)):
            return creatures
    signature = root.get("signature", "") or _get(root, "public/program", "name")
    if signature.startswith(("Hero Lab", "Portfolio Index")):
        raise Refusal(
            "That Hero Lab file has no character's totals in it. {advice}",
            advice=SAVE_AGAIN,
        )
    return []


def _parse(data: bytes) -> Element | None:
    """The root, if it is `document`, as it is in all of Hero Lab's files."""
    text = text_of(data)
    if not _ROOT.search(text):
        return None
    if text.count("<") + text.count("=") > _MOST_MARKUP:
        raise Refusal("That XML file holds too much. Save the character on its own.")
    try:
        # As text, since an editor that changes the encoding leaves the declaration as it was.
        root = fromstring(_NOT_XML.sub(" ", text).lstrip("\ufeff \t\r\n"), forbid_dtd=True)
    except DefusedXmlException:
        raise Refusal(
            "That XML file has a DTD or entities, which Hero Lab never writes. {advice}",
            advice=SAVE_AGAIN,
        ) from None
    except (ParseError, UnicodeError):
        raise Refusal(
            "That XML file is damaged or cut short. {advice}", advice=SAVE_AGAIN
        ) from None
    return root if root.tag == "document" else None


def text_of(data: bytes) -> str:
    try:
        return decode(data)
    except UnicodeDecodeError:
        # Early releases declare ISO-8859-1. An XML parser would take that at its word, and so
        # lose the minus signs that Windows writes as dashes.
        return data.decode("cp1252", "replace")


def read_block(text: str) -> list[ImportedCreature]:
    """A stat block that a portfolio holds as text."""
    if other := unsupported_files.what_text_is(text):
        raise Refusal.saying(other)
    return statblocks.read(fields.composed(text))


def at_most(creatures: Iterable[ImportedCreature]) -> list[ImportedCreature]:
    found = list(islice(creatures, limits.SHEET_CREATURES + 1))
    if len(found) > limits.SHEET_CREATURES:
        raise TooMuch(
            "That file holds over {most:,} creatures. Save a smaller portfolio.",
            most=limits.SHEET_CREATURES,
        )
    return found


def _with_minions(characters: list[Element]) -> Iterator[Element]:
    waiting = characters[::-1]
    while waiting:
        yield (character := waiting.pop())
        waiting += character.findall("minions/character")[::-1]


def _get(element: Element, path: str, attribute: str) -> str:
    found = element.find(path)
    return "" if found is None else fields.plain(found.get(attribute, "")[: limits.TEXT_LENGTH])


def _is_d20(character: Element) -> bool:
    """The XML does not name its game."""
    return None not in (character.find("saves/save[@abbr='Fort']"), character.find("armorclass"))


def _creature(character: Element) -> ImportedCreature:
    found = Gathering("Hero Lab file", "3.5", character.get("name", ""))
    found.alignment = fields.alignment(_get(character, "alignment", "name"))
    found.ac = fields.number(_get(character, "armorclass", "ac"))
    found.max_hp = fields.number(_get(character, "health", "hitpoints"))
    found.initiative = fields.number(_get(character, "initiative", "total"))
    _level(found, character)
    for save in character.iterfind("saves/save"):
        found.save(save.get("abbr", ""), fields.number(_get(save, ".", "save")))
    for ability in character.iterfind("attributes/attribute"):
        if _get(ability, "attrvalue", "text") not in _NO_SCORE:
            modifier = fields.number(_get(ability, "attrbonus", "modified"))
            if modifier is None:
                found.unread(f"{_get(ability, '.', 'name')}: the file gives no modifier")
            found.ability(ability.get("name", ""), modifier)
    _weapons(found, character)
    _skills(found, character)
    return found.creature()


def _level(found: Gathering, character: Element) -> None:
    """`classes` leaves out racial Hit Dice. Pathfinder's `hitdice` has them, and 3.5's may not."""
    classes = fields.number(_get(character, "classes", "level")) or 0
    dice = sum(map(int, _DICE_COUNT.findall(_get(character, "health", "hitdice"))))
    if 0 < dice < classes:
        found.unread(f"Level: the file gives {classes} class levels but {dice} Hit Dice", "level")
        return
    found.level = dice or classes or None
    # The number in "Warpony +2" is Hit Dice, but in "Half-Dragon +3" it is a level adjustment.
    adjusting = _get(character, "templates", "summary")
    is_35 = character.find("skills/skill[@name='Spot']") is not None
    if is_35 and not _UNADJUSTED_RACE.fullmatch(race := _get(character, "race", "name")):
        adjusting = adjusting or race
    # Pathfinder lists every monster's race as a template.
    if adjusting and (is_35 or classes):
        why = f"the file does not say what “{adjusting}” adds to it"
        if found.level:
            found.unread(f"ECL: {why}", "ECL")
        else:
            found.unread(f"Level: {why}", "level")


def _skills(found: Gathering, character: Element) -> None:
    unusable = 0
    for skill in character.iterfind("skills/skill"):
        name, _, subject = _get(skill, ".", "name").partition(": ")
        name = f"{name} ({subject.lower()})" if subject else name
        if skill.get("usable") == "no":
            unusable += 1
        elif (bonus := fields.number(_get(skill, ".", "value"))) is None:
            found.unread(f"{name}: the file gives no bonus")
        else:
            found.skill(name, bonus)
    if unusable:
        found.unread(f"Skills that cannot be used untrained were left out ({unusable})")


def _weapons(found: Gathering, character: Element) -> None:
    """A thrown weapon has its ranged bonus nested, and may be listed as ranged too."""
    melee, ranged = character.findall("melee/weapon"), character.findall("ranged/weapon")
    held = {each.get("name") for each in melee}
    listed = {each.get("name") for each in ranged}
    for weapon in melee:
        _attack(found, weapon, _get(weapon, ".", "attack"))
        if flurry := _get(weapon, ".", "flurryattack"):
            _attack(found, weapon, flurry, " (flurry)")
        if weapon.get("name") not in listed and (thrown := _get(weapon, "rangedattack", "attack")):
            _attack(found, weapon, thrown, " (ranged)")
    for weapon in ranged:
        to_hit = _get(weapon, "rangedattack", "attack") or _get(weapon, ".", "attack")
        is_held = weapon.get("name") in held
        _attack(found, weapon, to_hit, " (ranged)" if is_held else "")
        if not is_held and (flurry := _get(weapon, "rangedattack", "flurryattack")):
            _attack(found, weapon, flurry, " (flurry)")


def _attack(found: Gathering, weapon: Element, to_hit: str, other_use: str = "") -> None:
    name, critical = _get(weapon, ".", "name"), _get(weapon, ".", "crit")
    damage, effect = _damage(found, weapon)
    if other_use:
        # The file has one damage, which in these grips adds another share of Strength.
        if weapon.get("equipped") in ("bothhands", "offhand") or _TWO_HANDED.search(name):
            damage = ()
        name = shorten(name, limits.NAME_LENGTH - len(other_use)) + other_use
    bonuses = fields.bonuses(to_hit)
    if repeated := _REPEATED.fullmatch(to_hit):
        bonuses *= int(repeated[1])
    if not bonuses:
        found.unread(f"{name}: the file gives no plain bonus to hit")
    elif not damage:
        found.unread(f"{name}: the file gives no plain damage for it")
    if _DICE_COUNT.search(critical):
        found.unread(f"{name}: the extra dice of its critical, “{critical}”, were left out")
    found.attack(name, bonuses, damage, fields.critical(critical), effect)


def _damage(found: Gathering, weapon: Element) -> tuple[DamageParts, str]:
    name, printed = _get(weapon, ".", "name"), _get(weapon, ".", "damage")
    hit = read_hit(printed.removeprefix("N/A"))
    if hit.other_damage:
        found.unread(f"{name}: its other damage, “{hit.other_damage}”, was left out")
    # Early releases list such a power, but leave its dice out of the damage.
    powers = (_get(each, ".", "name") for each in weapon.iterfind("itempower"))
    if " plus " not in printed and (power := next(filter(_ENERGY.match, powers), "")):
        found.unread(f"{name}: the file leaves out the extra dice of {power}")
    return with_type_box(hit.damage, _get(weapon, ".", "typetext")), hit.effect
