"""A special attack that is rolled by itself: a breath, a gaze, a rake or a constriction."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from bot.model.spelling import NUMBER_WORDS
from bot.readers.sheets.damage_types import DamageParts
from bot.readers.sheets.gathering import Gathering
from bot.readers.sheets.roll_gathering import Outcome
from bot.readers.sheets.statblocks.d20.attacks import ListedAttack, count_of
from bot.readers.sheets.statblocks.d20.damage import read_hit
from bot.readers.sheets.statblocks.d20.qualities import NATURAL, Blows
from bot.readers.sheets.statblocks.d20.results import DICE, amounts
from bot.readers.sheets.statblocks.d20.saves import (
    NO_SAVE_NOW,
    dcs_of,
    has_energy,
    has_no_type,
    may_have_a_type,
    read_save,
    usually_has_a_save,
)
from bot.readers.sheets.statblocks.d20.specials import Special
from bot.rules.weapons import types_by_name

# Damage with no roll to hit and no save.
_DEALT = re.compile(r"constrict|rend|impale|death roll|swallow whole|blood drain|sneak attack")
# In Pathfinder they deal a slam's damage, unless a block gives other dice.
_AS_A_SLAM = ("whirlwind", "vortex")
_BONUS = re.compile(r"(?<![\w+])([-+][0-9]{1,2})(?![0-9]|d[0-9])")
_COUNT = re.compile(rf"\b([1-9]|{'|'.join(NUMBER_WORDS)}) (?:claw|rake|talon)", re.IGNORECASE)
_HAS_DICE = re.compile(DICE)
_AFTER_THE_DICE = re.compile(rf"{DICE}/")
_LINGERS = re.compile(r"negative level|save DC|bleed|loses? [0-9]")
_PLUS_A_WORD = re.compile(r"plus (?:[0-9d]{1,5} bleed|[a-z][a-z ]{2,20})")
_SOME_SAVE = re.compile(r"DC|\b(?:Fort|Ref|Will)\w* (?:[0-9]|sav)")
_LIMB = re.compile(r"\b(?:claw|talon|bite|slam|tentacle|pincer)s?\b")
_A_CHOICE = re.compile(rf"{DICE} or [0-9]")
_ITS_FILL = re.compile(r"\bhas (?:dealt|drained) [0-9]+")
_RAKES = 2
_QUOTED = 40


def add_action(
    found: Gathering, special: Special, attacks: Sequence[ListedAttack], blows: Blows
) -> None:
    """What is not made a roll is named, unless it changes no number."""
    if special.name == "rake":
        _add_rake(found, special, blows)
    elif special.name == "powerful charge":
        _add_charge(found, special, attacks, blows)
    elif special.name == "web" and (bonus := _BONUS.search(special.line)):
        entangles = Outcome(conditions=("entangled",))
        found.attack("Web", [int(bonus[1])], (), is_touch=True, outcome=entangles)
    elif _DEALT.fullmatch(special.name) or _is_a_squeeze(special):
        _add_damage(found, special, blows)
    elif dcs_of(special) and not NO_SAVE_NOW.search(special.name):
        _add_save_action(found, special, attacks)
    elif usually_has_a_save(special) and _SOME_SAVE.search(special.text):
        found.unread(f"{special.title}: its save")
    elif usually_has_a_save(special) and not special.line + special.text:
        found.by_hand(f"{special.title}: no DC is given")
    elif not _is_in(attacks, special):
        _name(found, special)


def _add_save_action(found: Gathering, special: Special, attacks: Sequence[ListedAttack]) -> None:
    reading = read_save(special)
    outcome, note = reading[:2] if reading else (Outcome(), "")
    save = outcome.save
    # A paragraph that no list names may be about a save of the creature's own.
    is_aimed = special.is_listed or usually_has_a_save(special)
    if not (is_aimed or outcome.conditions or (save and (save.damage or save.negates))):
        _name(found, special)
    elif not save:
        found.unread(f"{special.title}: its save")
    else:
        if special.name == "engulf":
            outcome, note = Outcome(save._replace(damage=())), "what befalls those it engulfs"
        elif special.name in _AS_A_SLAM and not (save.damage or special.text):
            slams = [x.hit.damage[:1] for x in attacks if x.name in ("Slam", "Slams")]
            outcome = Outcome(save._replace(damage=slams[0] if slams else ()))
            note = "being lifted, on a second save" if slams else note
        if save.is_poison and has_energy(save.damage):
            found.by_hand(f"{special.title}: no damage to those immune to poison")
        name = found.save_action(special.title, outcome)
        if outcome.save and has_no_type(outcome.save.damage) and not may_have_a_type(special):
            found.untyped(name)
        if note:
            found.by_hand(f"{special.title}: {note}")


def _is_a_squeeze(special: Special) -> bool:
    """Unlike a dragon's, this crush is dealt in a grapple."""
    return special.name == "crush" and "grapple" in special.text and not dcs_of(special)


def _add_damage(found: Gathering, special: Special, blows: Blows) -> None:
    if not (damage := _damage(found, special)):
        return
    # A rend is made with whatever has hit.
    limb = special.name == "rend" and _LIMB.search(f"{special.line} {special.text} claws")
    damage = _dealt_by(limb[0] if limb else special.name, damage)
    is_a_blow = NATURAL.search(special.name)
    found.attack(special.title, (), blows.of(special.name, damage) if is_a_blow else damage)
    if dcs_of(special) and special.name != "swallow whole":
        found.by_hand(f"{special.title}: its save")
    if more := _PLUS_A_WORD.search(special.line):
        found.by_hand(f"{special.title}: {more[0]}")


def _dealt_by(limb: str, damage: DamageParts) -> DamageParts:
    if not has_no_type(damage):
        return damage
    return replace(damage[0], types=types_by_name(limb, "3.5")), *damage[1:]


def _add_rake(found: Gathering, special: Special, blows: Blows) -> None:
    said = f"{special.line}, {'' if special.is_doubtful else special.text}"
    bonuses, count = set(_BONUS.findall(said)), _COUNT.search(said)
    if len(bonuses) != 1:
        found.unread("Rake: its bonus to hit")
    elif damage := _damage(found, special):
        times = count_of(count[1].lower()) if count else _RAKES
        _add_attack(found, special, [int(bonuses.pop())] * times, blows.of("rake", damage))


def _add_charge(
    found: Gathering, special: Special, attacks: Sequence[ListedAttack], blows: Blows
) -> None:
    """With no bonus of its own, it has that of a creature's first attack, if it names that."""
    said = f"{special.line}, {'' if special.is_doubtful else special.text}".lower()
    bonuses = [int(each) for each in _BONUS.findall(special.line)]
    if not _BONUS.search(said):
        meant = [x for x in attacks[:1] if x.name.lower() in said or not attacks[1:]]
        bonuses = [each.bonuses[0] for each in meant if each.bonuses]
        said += "".join(each.name.lower() for each in meant)
    elif not bonuses:
        bonuses = [int(each) for each in re.findall(r"with a (\+[0-9]{1,2}) attack bonus", said)]
    if len(bonuses) != 1:
        _name(found, special)
    elif damage := _damage(found, special):
        limb = "gore" if "gore" in said else special.name
        _add_attack(found, special, bonuses, blows.of(limb, _dealt_by(limb, damage)))


def _add_attack(
    found: Gathering, special: Special, bonuses: list[int], damage: DamageParts
) -> None:
    critical = _AFTER_THE_DICE.search(special.line)
    hit = read_hit(special.line[critical.start() :] if critical else "")
    found.attack(special.title, bonuses, damage, hit.critical)


def _damage(found: Gathering, special: Special) -> DamageParts:
    """The list's and the paragraph's must agree, where both give it."""
    line = re.sub(r"/(?:1[0-9]-20|[x×][2-6])", "", special.line)
    listed = [each.parts for each in amounts(line, is_terse=True)]
    text = "" if special.is_doubtful else _ITS_FILL.sub("", special.text)
    described = [each.parts for each in amounts(text)]
    if special.name == "swallow whole":
        # The rest is what it takes to cut a way out.
        described = [each for each in described if "d" in each[0].dice][-1:]
    if _A_CHOICE.search(line):
        found.unread(f"{special.title}: its damage, which is {line[:_QUOTED]}")
        return ()
    if len(listed) == 1 and (not described or listed[0][0].dice in (x[0].dice for x in described)):
        fuller = [x for x in described if x[0].dice == listed[0][0].dice]
        return max([*fuller[:1], listed[0]], key=len)
    if not listed and len(described) == 1:
        return described[0]
    if listed or described or special.is_listed:
        why = "the block gives more than one" if listed or described else "no dice are given"
        found.unread(f"{special.title}: its damage, as {why}")
    return ()


def _is_in(attacks: Sequence[ListedAttack], special: Special) -> bool:
    """A paragraph may only explain the dice in an attack's bracket."""
    dice = {part.dice for each in amounts(special.text) for part in each.parts}
    if not (dice or special.line) and any(x.name.lower() == special.name for x in attacks):
        return True
    known = {part.dice for each in attacks for part in each.hit.damage}
    known |= {x for each in attacks for x in _HAS_DICE.findall(each.hit.effect)}
    return (
        bool(dice) and dice <= known and not re.search(r"attacking|striking|grapple", special.text)
    )


def _name(found: Gathering, special: Special) -> None:
    has_numbers = amounts(special.text) or dcs_of(special) or _LINGERS.search(special.text)
    is_telling = (
        special.line or not special.text or re.search(r"\d|damage each round", special.text)
    )
    if usually_has_a_save(special) or (special.is_listed and is_telling):
        is_short = 0 < len(special.line) <= _QUOTED
        found.by_hand(special.title + f" ({special.line})" * is_short)
    elif has_numbers:
        found.by_hand(special.title)
