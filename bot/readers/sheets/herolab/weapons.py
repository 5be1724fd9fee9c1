"""A Hero Lab character's weapons, as the list of attacks that a stat block would give."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from bot.model import limits
from bot.model.names import shorten
from bot.readers.sheets import fields
from bot.readers.sheets.damage_types import with_type_box
from bot.readers.sheets.gathering import Gathering
from bot.readers.sheets.herolab.elements import DICE_COUNT, value
from bot.readers.sheets.statblocks.d20.attacks import AttackList, ListedAttack
from bot.readers.sheets.statblocks.d20.damage import Hit, read_hit

_ENERGY = re.compile(r"flaming|frost|icy burst|shock|corrosive", re.IGNORECASE)
_REPEATED = re.compile(r"[-+]?[0-9]+ ?[x×] ?([1-9][0-9]?)")
_TWO_HANDED = re.compile(r"(?<!short )\bspear\b|staff\b", re.IGNORECASE)
_TOUCH = re.compile(r"(?<!ghost )\btouch\b", re.IGNORECASE)
# Any other natural attack, such as a rake or a touch, may be one that is made by itself.
_IN_A_FULL_ATTACK = re.compile(
    r"(?:bite|claw|gore|hoo[fv]|pincer|slam|sting|tail|talon|tentacle|wing)", re.IGNORECASE
)
_NOT_SWUNG = re.compile(r"unarmed|shield|buckler", re.IGNORECASE)


def attacks(found: Gathering, character: Element) -> AttackList:
    """A thrown weapon has its ranged bonus nested, and may be listed as ranged too."""
    melee, ranged = character.findall("melee/weapon"), character.findall("ranged/weapon")
    held = {each.get("name") for each in melee}
    listed = {each.get("name") for each in ranged}
    usual = {each: _attack(found, each, value(each, ".", "attack")) for each in melee}

    def every_use() -> Iterator[ListedAttack]:
        for weapon in melee:
            yield usual[weapon]
            if flurry := value(weapon, ".", "flurryattack"):
                yield _attack(found, weapon, flurry, " (flurry)")
            thrown = value(weapon, "rangedattack", "attack")
            if thrown and weapon.get("name") not in listed:
                yield _attack(found, weapon, thrown, " (ranged)")._replace(is_ranged=True)
        for weapon in ranged:
            to_hit = value(weapon, "rangedattack", "attack") or value(weapon, ".", "attack")
            is_held = weapon.get("name") in held
            yield _attack(found, weapon, to_hit, " (ranged)" * is_held)._replace(is_ranged=True)
            if not is_held and (flurry := value(weapon, "rangedattack", "flurryattack")):
                yield _attack(found, weapon, flurry, " (flurry)")._replace(is_ranged=True)

    rolls = list(every_use())
    places = {each: n for n, each in enumerate(rolls)}
    return AttackList(rolls, places, [usual[each] for each in _full_attack(melee)])


def _full_attack(melee: list[Element]) -> list[Element]:
    """The file lists none. It is plain with a weapon in each hand, or with only natural ones."""
    swung = [each for each in melee if not _NOT_SWUNG.search(each.get("name", ""))]
    natural = [each for each in swung if each.get("useradded") == "no"]
    in_hand = [each for each in swung if each.get("equipped") and each not in natural]
    if not natural:
        hands = sorted(in_hand, key=lambda each: each.get("equipped", ""))
        return hands if [x.get("equipped") for x in hands] == ["mainhand", "offhand"] else []
    are_usual = all(_IN_A_FULL_ATTACK.match(each.get("name", "")) for each in natural)
    return natural if natural[1:] and are_usual and not in_hand else []


def _attack(found: Gathering, weapon: Element, to_hit: str, other_use: str = "") -> ListedAttack:
    name, critical = value(weapon, ".", "name"), value(weapon, ".", "crit")
    hit = _hit(found, weapon)._replace(critical=fields.critical(critical))
    if other_use:
        # The file has one damage, which in these grips adds another share of Strength.
        if weapon.get("equipped") in ("bothhands", "offhand") or _TWO_HANDED.search(name):
            hit = hit._replace(damage=())
        name = shorten(name, limits.NAME_LENGTH - len(other_use)) + other_use
    bonuses = fields.bonuses(to_hit)
    if repeated := _REPEATED.fullmatch(to_hit):
        bonuses *= int(repeated[1])
    if not name:
        found.unread("A weapon with no name was left out")
    elif not bonuses:
        found.unread(f"{name}: the file gives no plain bonus to hit")
    elif not hit.damage:
        found.unread(f"{name}: the file gives no plain damage for it")
    if DICE_COUNT.search(critical):
        found.unread(f"{name}: the extra dice of its critical, “{critical}”, were left out")
    is_touch = _TOUCH.search(f"{name} {to_hit}") is not None
    return ListedAttack(name, bonuses, hit, is_ranged=False, is_touch=is_touch, joiner="and")


def _hit(found: Gathering, weapon: Element) -> Hit:
    name, printed = value(weapon, ".", "name"), value(weapon, ".", "damage")
    hit = read_hit(printed.removeprefix("N/A"))
    if hit.other_damage:
        found.unread(f"{name}: its other damage, “{hit.other_damage}”, was left out")
    # Early releases list such a power, but leave its dice out of the damage.
    powers = (value(each, ".", "name") for each in weapon.iterfind("itempower"))
    if " plus " not in printed and (power := next(filter(_ENERGY.match, powers), "")):
        found.unread(f"{name}: the file leaves out the extra dice of {power}")
    return hit._replace(damage=with_type_box(hit.damage, value(weapon, ".", "typetext")))
