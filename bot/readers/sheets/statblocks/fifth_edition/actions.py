"""A 5e block's entries: its attacks with their riders, its saves, and its Multiattack."""

import re

from msgspec.structs import replace

from bot.readers.sheets.gathering import Gathering
from bot.readers.sheets.roll_gathering import Outcome
from bot.readers.sheets.statblocks.fifth_edition import conditions, saves
from bot.readers.sheets.statblocks.fifth_edition.by_hand import add_trait, side_effects
from bot.readers.sheets.statblocks.fifth_edition.conditions import Inflicted, Turn
from bot.readers.sheets.statblocks.fifth_edition.damage import HitDamage, damage, dice_in
from bot.readers.sheets.statblocks.fifth_edition.entries import BONUS, BlockEntry, entries
from bot.readers.sheets.statblocks.fifth_edition.multiattack import KnownAction, add_multiattacks
from bot.readers.sheets.statblocks.fifth_edition.words import rejoined, signed

_TO_HIT = re.compile(
    rf"(?:(?:1?d20 ?)?({BONUS})|([0-9]{{1,2}})(?= to hit))(?![0-9d]| [0-9]| ?\+| plus)"
    r"(?: to hit)?(?P<other> ?\((?!\1(?: to hit)?\))[-+][0-9])?(?! to hit (?:\+|plus))"
)
_HIT = re.compile(r"\b(?:Hit|HIT)(?: ?[:.,]|(?= [0-9]))|(?<!to )\bhit:|\bDamage:|[Oo]n a hit[:,]")
# Where "Hit:" is left out.
_AFTER_REACH = re.compile(
    r"(?:ft\.?|feet|target|creature|to hit)[.,:]{1,2} (?=[0-9]+(?: ?[(d]| \w+ damage))"
)
_MAGIC_WEAPONS = re.compile(
    r"[^.,]{1,50} attacks (?:are|count as|are considered) magical(?:\.| and | for )"
)
_SOME_MAGIC = re.compile(r"\b(?:attacks|strikes)\b[^.]{0,40} (?:are|as|considered) magical\b")
_MAGIC_ATTACK = re.compile(r"\bthis (?:attack is magical|is a magic(?:al)? (?:weapon )?attack)\.")
_ESCAPE = re.compile(r"escape dc ([0-9]{1,2})\b")
_IN_TARGETS_TURN = re.compile(r"\bstarts (?:its|their) turn")
_NEEDS_A_STATE = re.compile(r"grappl|charmed|frightened|prone|incapacitated|restrained|willing")
_LONGEST_ENTRY = 2_000


def add_actions(found: Gathering, text: str) -> None:
    listed = [x._replace(text=rejoined(x.text[:_LONGEST_ENTRY])) for x in entries(text)]
    is_magic = any(each.is_trait and _MAGIC_WEAPONS.match(each.text) for each in listed)
    for each in () if is_magic else listed:
        if each.is_trait and _SOME_MAGIC.search(each.text):
            found.by_hand(each.name)
    known, multiattacks = [], []
    for entry in listed:
        if entry.attack and (entry.is_below or not entry.name):
            why = "comes after the block ends" if entry.is_below else "has no name"
            found.unread(f"{entry.name}: it {why}" if entry.name else f"An attack {why}")
        elif entry.attack:
            known.append(KnownAction(entry, _add_attack(found, entry, is_magic)))
        elif entry.is_multiattack and not entry.is_below:
            multiattacks.append(entry)
        elif not entry.is_below:
            step = _add_other(found, entry)
            known += [] if entry.is_trait or entry.is_out_of_turn else [KnownAction(entry, step)]
    add_multiattacks(found, multiattacks, known)


def _add_attack(found: Gathering, entry: BlockEntry, is_magic: bool) -> str:
    name, body = entry.name, entry.text
    to_hit = _TO_HIT.match(body)
    if not to_hit:
        found.unread(f"{name}: its bonus to hit is not a plain number")
        return ""
    if to_hit["other"]:
        found.unread(f"{name}: its conditional bonus to hit was left out")
    hit = _HIT.search(body, 0, 300) or _AFTER_REACH.search(body, 0, 300)
    printed = saves.in_usual_order(body[hit.end() if hit else 0 :].strip())
    text = printed.lower()
    asked = saves.asked_saves(text)
    is_rider = bool(asked) and conditions.is_certain(text[: asked[0].start()])
    own = text[: asked[0].start()] if is_rider else text
    parts, sometimes = damage(printed[: len(own)]) if hit else HitDamage((), dice_in(own))
    if parts and (is_magic or _MAGIC_ATTACK.search(text)):
        parts = replace(parts[0], qualities=("magic",)), *parts[1:]
    if not parts and (not hit or re.match(r"[0-9(]|[^.]*damage", own)):
        found.unread(f"{name}: its damage is not one plain roll")
        sometimes = []
    turn = _turn(entry, "")
    given = conditions.inflicted(own if own[:1].isalpha() else f"it takes {own}", turn)
    save = None
    if is_rider:
        rider = saves.read_save(asked.pop(0))
        # A roll's conditions follow its save if it has one, so the hit's own have no place.
        on_hit = (*given.conditions, *given.left_out)
        save, given = rider.save, _on_failure(rider, turn)
        given = given._replace(
            notes=(*conditions.limits(own), *given.notes), left_out=(*on_hit, *given.left_out)
        )
        sometimes += rider.sometimes
    _name_the_rest(found, name, text, given, sometimes, asked)
    on_whom = conditions.limits(text) if save or given.conditions else []
    return found.attack(
        name,
        [signed(to_hit[1] or to_hit[2])],
        parts,
        effect=", ".join((*on_whom[:1], *_escape(text, given))),
        outcome=Outcome(save, given.conditions, given.rounds),
    )


def _add_other(found: Gathering, entry: BlockEntry) -> str:
    """A trait such as a stench is a roll too, for the GM to make when it applies.

    Gives its name if a routine may list it: it has dice, and can be used on anyone at any time.
    """
    name, text = entry.name, saves.in_usual_order(entry.text.lower())
    if asked := saves.asked_saves(text):
        first = saves.read_save(asked.pop(0))
        given = _on_failure(first, _turn(entry, text))
        kept = found.save_action(name, Outcome(first.save, given.conditions, given.rounds))
        _name_the_rest(found, name, text, given, dice_in(first.before) + first.sometimes, asked)
        is_for_anyone = not _NEEDS_A_STATE.search(text.partition("fail")[0])
        return kept if first.save.damage and entry.is_at_will and is_for_anyone else ""
    if entry.is_trait or not (dice_in(text) or saves.has_unread_save(text)):
        add_trait(found, name, text)
    elif saves.has_unread_save(text):
        found.unread(f"{name}: its save is not plain")
    else:
        found.unread(f"{name}: its damage is not one plain roll")
    return ""


def _turn(entry: BlockEntry, text: str) -> Turn:
    if _IN_TARGETS_TURN.search(text.partition("fail")[0].partition(" or be")[0]):
        return "target's"
    return "another's" if entry.is_out_of_turn else "user's"


def _on_failure(asked: saves.AskedSave, turn: Turn) -> Inflicted:
    given = conditions.inflicted(asked.failure, turn)
    notes = [f"the target may save with {asked.other}"] if asked.other else []
    is_empty = not (asked.save.damage or asked.sometimes or given.conditions or given.left_out)
    notes += ["what a failure does"] if is_empty and not side_effects(asked.failure) else []
    return given._replace(notes=(*notes, *given.notes, *_escape(asked.failure, given)))


def _escape(text: str, given: Inflicted) -> list[str]:
    escape = _ESCAPE.search(text)
    return [f"escape DC {escape[1]}"] if escape and "grappled" in given.conditions else []


def _name_the_rest(
    found: Gathering,
    name: str,
    text: str,
    given: Inflicted,
    dice: list[str],
    other_saves: list[re.Match[str]],
) -> None:
    left_out = [f"its conditional damage ({', '.join(dict.fromkeys(dice))})"] if dice else []
    left_out += dict.fromkeys(f"a further save (DC {each['dc']})" for each in other_saves)
    left_out += ["a save that is not plain"] * saves.has_unread_save(text)
    if given.left_out:
        left_out.append(f"a further effect ({', '.join(dict.fromkeys(given.left_out))})")
    if left_out:
        found.unread(
            f"{name}: {' and '.join(left_out)} {'were' if left_out[1:] else 'was'} left out"
        )
    if notes := dict.fromkeys((*given.notes, *side_effects(text))):
        found.by_hand(f"{name.partition(' (')[0]} ({'; '.join(notes)})")
