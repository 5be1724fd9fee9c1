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
from bot.readers.decoding import decode
from bot.readers.sheets import fields, statblocks, unsupported_files
from bot.readers.sheets.gathering import Gathering
from bot.readers.sheets.guarded_zip import TooMuch
from bot.readers.sheets.herolab import specials, weapons
from bot.readers.sheets.herolab.elements import DICE_COUNT, value
from bot.readers.sheets.model import ImportedCreature
from bot.readers.sheets.statblocks.d20 import defences, offence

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
_UNADJUSTED_RACE = re.compile(r"|human|dwarf|(?:half-)?elf|gnome|halfling|half-orc", re.IGNORECASE)
# Hero Lab escapes the dash of Windows twice in places.
_NO_SCORE = ("-", "--", "&#151;", "0")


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
    signature = root.get("signature", "") or value(root, "public/program", "name")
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


def _is_d20(character: Element) -> bool:
    """The XML does not name its game."""
    return None not in (character.find("saves/save[@abbr='Fort']"), character.find("armorclass"))


def _is_35(character: Element) -> bool:
    return character.find("skills/skill[@name='Spot']") is not None


def _creature(character: Element) -> ImportedCreature:
    found = Gathering("Hero Lab file", "3.5", character.get("name", ""))
    found.alignment = fields.alignment(value(character, "alignment", "name"))
    found.ac = fields.number(value(character, "armorclass", "ac"))
    found.max_hp = fields.number(value(character, "health", "hitpoints"))
    found.initiative = fields.number(value(character, "initiative", "total"))
    _level(found, character)
    for save in character.iterfind("saves/save"):
        found.save(save.get("abbr", ""), fields.number(value(save, ".", "save")))
    for ability in character.iterfind("attributes/attribute"):
        if value(ability, "attrvalue", "text") not in _NO_SCORE:
            modifier = fields.number(value(ability, "attrbonus", "modified"))
            if modifier is None:
                found.unread(f"{value(ability, '.', 'name')}: the file gives no modifier")
            found.ability(ability.get("name", ""), modifier)
    _defences(found, character)
    listed = specials.offence(character, is_pathfinder=not _is_35(character))
    offence.read(found, listed, weapons.attacks(found, character))
    _maneuvers(found, character)
    _skills(found, character)
    return found.creature()


def _defences(found: Gathering, character: Element) -> None:
    found.touch = fields.number(value(character, "armorclass", "touch"))
    found.flat_footed = fields.number(value(character, "armorclass", "flatfooted"))
    printed, kind = specials.defences(character), specials.kind(character)
    defences.read(found, printed, kind, is_pathfinder=not _is_35(character))


def _maneuvers(found: Gathering, character: Element) -> None:
    """Each manoeuvre has numbers of its own too, which are mostly the usual ones."""
    usual = {label: value(character, "maneuvers", label) for label in ("cmb", "cmd")}
    found.maneuver(fields.number(usual["cmb"]))
    found.cmd = fields.number(usual["cmd"])
    for label, number in usual.items():
        each = character.iterfind("maneuvers/maneuvertype")
        own = {value(x, ".", "name").lower(): value(x, ".", label).lower() for x in each}
        if others := [f"{x} {name}" for name, x in own.items() if x not in ("", number)]:
            found.by_hand(f"{label.upper()} {', '.join(others)}")


def _level(found: Gathering, character: Element) -> None:
    """`classes` leaves out racial Hit Dice. Pathfinder's `hitdice` has them, and 3.5's may not."""
    classes = fields.number(value(character, "classes", "level")) or 0
    dice = sum(map(int, DICE_COUNT.findall(value(character, "health", "hitdice"))))
    if 0 < dice < classes:
        found.unread(f"Level: the file gives {classes} class levels but {dice} Hit Dice", "level")
        return
    found.level = dice or classes or None
    # The number in "Warpony +2" is Hit Dice, but in "Half-Dragon +3" it is a level adjustment.
    adjusting = value(character, "templates", "summary")
    is_35 = _is_35(character)
    if is_35 and not _UNADJUSTED_RACE.fullmatch(race := value(character, "race", "name")):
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
        name, _, subject = value(skill, ".", "name").partition(": ")
        name = f"{name} ({subject.lower()})" if subject else name
        if skill.get("usable") == "no":
            unusable += 1
        elif (bonus := fields.number(value(skill, ".", "value"))) is None:
            found.unread(f"{name}: the file gives no bonus")
        else:
            found.skill(name, bonus)
    if unusable:
        found.unread(f"Skills that cannot be used untrained were left out ({unusable})")
