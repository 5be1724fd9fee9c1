"""Reading what `/roll` is given: dice, named rolls with extras, or a list of either."""

import re
from collections import Counter
from collections.abc import Callable, Sequence, Sized
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from bot.model import limits, names
from bot.model.damage import Save
from bot.model.damage_words import ABILITY_WORD
from bot.model.errors import Refusal
from bot.model.messages import say
from bot.model.records import NamedRoll
from bot.readers.damage import ENCHANTMENT, SORT_WORD, Damage, parts_in, read_damage, with_words
from bot.readers.named_actions import (
    PlainRolls,
    SaveAction,
    WeaponAttack,
    WrittenDice,
    action_of,
    read_dice,
)
from bot.readers.roll_calls import (
    EXTRAS_BEGIN,
    OWN_DICE,
    Call,
    calls_and_dice,
    extras_for,
    steps_of,
)
from bot.readers.roll_index import RollIndex
from bot.readers.saves import split_save
from bot.rules import routines
from bot.rules.damage_dice import Parts, dice_of, together
from bot.rules.notation import Expression, parse, split_rolls

# Among other words it is part of a label, as in "first blood".
_JUST_ONE = re.compile(
    r"(?:^|(?<=[0-9] )|(?<=adv )|(?<=dis ))(?:single|first|once|x1)"
    r"(?=$| +(?:[-+−–#]|(?:(?:dis)?adv(?:antage)?|dis|vs|ac)\b))",
    re.IGNORECASE,
)
_AC = re.compile(r"\bac[ :]*[0-9]", re.IGNORECASE)
_ADDED = r"[-+−–] *(?:[0-9]*d[0-9]+[-+−–]|[0-9]*d)?[0-9]+"
# The "rage" of "+2 rage damage".
_REASON = (
    r"(?! +(?:and|hit|(?:dis)?adv\w*|dis|vs|on|no|half|double|max\w*|crit\w*)\b) +[^\W\d][\w'’]*"
)
_MORE_DAMAGE = re.compile(
    rf"{_ADDED}(?:(?:{_REASON}){{1,3}} +(?:damage|dmg)\b"
    rf"|(?: +(?:to )?(?:{SORT_WORD}|{ABILITY_WORD} (?:damage|dmg))\b)+)"
    rf"|\+ *[0-9]*d[0-9]+ (?:{ABILITY_WORD}|{ENCHANTMENT})\b",
    re.IGNORECASE,
)
_TO_BOTH = re.compile(
    rf"({_ADDED}) +(?:to )?(?:hit|attacks?|atk) *(?:and|&|/) *(?:to )?(?:damage|dmg)\b", re.I
)
_SCALING = re.compile(r"(?P<added>(?:[-+−–] *[0-9d]+ +)*)(?P<by>[/÷*xX×] *[0-9]+)")
_SCALED_APART = re.compile(r"[0-9][-+][0-9]+ +[/÷*xX×] *[0-9]+(?![0-9d])")
_LAST_FACTOR = re.compile(r"(.*d.*[-+][0-9]+)([/*][0-9]+)")
_SCALED = re.compile(r"\((?P<all>.*)\)(?P<by>[/*][0-9]+)")
_DAMAGE_ONLY = re.compile(r"(?:damage|dmg)\b *", re.IGNORECASE)

# Which of several named rolls the caller means by the text.
Pick = Callable[[str, Sequence[NamedRoll]], NamedRoll]


class TypedRoll(NamedTuple):
    expression: Expression
    label: str
    named: NamedRoll | None = None
    # Its target was given as an AC, which only an attack has.
    against_ac: bool = False
    # What was typed that is neither dice, nor a comment, nor a named roll's own.
    words: str = ""
    # Its damage, should it be damage. On an attack, what was typed to be added to the weapon's.
    parts: Parts = ()
    save: Save | None = None
    # The words that were saved with its dice, such as the "touch" of "+5 touch".
    saved_words: str = ""
    # It is one of several that a count made (N3).
    is_counted: bool = False
    # No effect is to count on it (E2).
    is_plain: bool = False


def read_notation(text: str) -> list[TypedRoll]:
    return list(_notations(text))


@lru_cache(maxsize=256)
def _notations(text: str) -> Sequence[TypedRoll]:
    rolls = split_rolls(text)
    read = {each: _notation(each) for each in dict.fromkeys(rolls)}
    for each, count in Counter(rolls).items() if rolls[1:] else ():
        read[each] = read[each]._replace(is_counted=count > text.count(each))
    return [read[each] for each in rolls]


def read_rolls(text: str, known: RollIndex, pick: Pick) -> list[TypedRoll]:
    parts = calls_and_dice(text, known)
    if not any(isinstance(part, Call) for part in parts):
        return _notation_or_hint(text, known)
    typed: list[TypedRoll] = []
    for part in parts:
        if isinstance(part, Call):
            typed += _called(part, known, pick)
        else:
            typed += _notation_or_hint(part, known)
        _check_count(typed)
    return typed


def expanded(named: NamedRoll, extras: str, known: RollIndex, pick: Pick) -> list[TypedRoll]:
    """As `with_extras`, for any named roll. A routine's extras go to each of its attacks (N2)."""
    if not named.routine:
        return with_extras(named, extras)
    typed: list[TypedRoll] = []
    for call in steps_of(named, known):
        step = pick(call.text, call.matches)
        own = f"{call.extras} {extras}".strip() if routines.takes_extras(step) else call.extras
        typed += _called(call._replace(matches=[step], extras=own), known, pick)
        _check_count(typed)
    if extras and not any(each.named and routines.takes_extras(each.named) for each in typed):
        raise Refusal("{name} has no attack to take “{extras}”.", name=named.name, extras=extras)
    return typed


def with_extras(named: NamedRoll, extras: str = "") -> list[TypedRoll]:
    """`+2 adv` goes on each of its rolls to hit. `+2 damage` goes on the damage instead.

    `damage` first means its damage alone, and `single` the first of its attacks.
    """
    return list(_with_extras(named, extras))


@lru_cache(maxsize=256)
def _with_extras(named: NamedRoll, extras: str) -> Sequence[TypedRoll]:
    match action_of(named):
        case WeaponAttack(to_hit):
            return _attacks(named, to_hit, extras)
        case SaveAction(rolls) | PlainRolls(rolls):
            return _rolls(named, rolls, extras)
    return []


def _attacks(named: NamedRoll, to_hit: Sequence[WrittenDice], extras: str) -> list[TypedRoll]:
    if _JUST_ONE.search(extras.partition("#")[0].rstrip()):
        to_hit, extras = to_hit[:1], _JUST_ONE.sub("", extras, count=1).strip()
    if (word := _DAMAGE_ONLY.match(extras)) and named.damage:
        damage = read_damage(named.damage)
        bare = Damage(damage.parts, dice_of(damage.whole.text))
        name, text = f"{named.name} damage", bare.whole.text
        alone = NamedRoll(0, name, text, kind="damage", said_type=named.said_type)
        return _rolls(alone, [WrittenDice(text, bare)], extras[word.end() :])
    said, mark, comment = extras.partition("#")
    if split_save(said)[1]:
        raise Refusal(
            "That DC would be taken for the AC. Put a hit's save after a semicolon, with its "
            "damage, as in {name}; 2d8 poison Con save DC 11. Or keep it with /sheet add.",
            name=named.name,
        )
    said = _TO_BOTH.sub(r"\1 \1 damage", said)
    more = tuple(part for each in _MORE_DAMAGE.findall(said) for part in read_damage(each).parts)
    extras = f"{_MORE_DAMAGE.sub('', said)}{mark}{comment}".strip() if more else extras
    return [each._replace(parts=more) for each in _rolls(named, to_hit, extras)]


def _rolls(named: NamedRoll, rolls: Sequence[WrittenDice], extras: str) -> list[TypedRoll]:
    typed_save = None
    if extras and rolls[0].damage.parts:
        extras, typed_save = split_save(extras)
    typed = []
    for dice in rolls:
        saved = dice.expression
        if extras and not dice.text and EXTRAS_BEGIN.match(f" {extras.partition('#')[0]}"):
            raise Refusal("{name} has no dice to take “{extras}”.", name=named.name, extras=extras)
        # As it was typed where that is safe, so that its "adv" and a "dis" can cancel out.
        text = saved.text if saved.label or "d" not in dice.text.lower() else dice.text
        whole = split_rolls(_joined(text, extras, saved, named)) if extras else []
        read = {each: parse(each) for each in dict.fromkeys(whole)}
        for each in [read[each] for each in whole] or [saved]:
            words = dict.fromkeys((named.name, saved.label, each.label))
            typed.append(
                TypedRoll(
                    each,
                    names.one_line(" · ".join(filter(None, words))),
                    named,
                    words=each.words if extras else "",
                    parts=_parts_with(dice.damage, each, extras),
                    save=typed_save or dice.save,
                    saved_words=saved.words,
                    is_counted=len(whole) > 1 or rolls.count(dice) > 1,
                )
            )
    return typed


def _parts_with(saved: Damage, whole: Expression, extras: str) -> Parts:
    """The saved parts keep their types, whatever is added to them or scales them."""
    if not (saved.parts and extras):
        return saved.parts
    terms, own = whole.terms(), saved.whole.terms()
    if terms == own:
        return with_words(saved.parts, whole.words)
    if terms[: len(own)] == own:
        return (*saved.parts, *parts_in(terms[len(own) :], whole.words, is_added=True))
    scaled = _SCALED.fullmatch(whole.text)
    if scaled and len({(part.types, part.track) for part in together(saved.parts)}) > 1:
        parts = (*saved.parts[:-1], replace(saved.parts[-1], dice=_last(saved, scaled["all"])))
        return tuple(replace(part, dice=f"({part.dice}){scaled['by']}") for part in parts)
    return with_words([replace(saved.parts[0], dice=whole.text)], whole.words)


def _last(saved: Damage, with_added: str) -> str:
    return saved.parts[-1].dice + with_added.removeprefix(saved.whole.text)


def _joined(dice: str, extras: str, saved: Expression, named: NamedRoll) -> str:
    """The `/2` after a name is for all its dice, and not just for their last number."""
    found = _SCALING.match(extras)
    if not found or (saved.has_d20 and found["by"][0] in "xX×"):
        return f"{dice} {extras}"
    if saved.has_d20:
        name, by = named.name, found["by"]
        alone = say("For its damage alone, type {name} damage {by}.", name=name, by=by)
        raise Refusal.saying(
            say("“{by}” would change the d20 of {name}. Leave it out.", by=by, name=name),
            alone if named.damage else None,
        )
    return f"({saved.text}{found['added']}){extras[found.start('by') :]}"


def _notation(text: str) -> TypedRoll:
    _, (parts, expression), save = read_dice(text)
    if _SCALED_APART.search(text) and (last := _LAST_FACTOR.fullmatch(expression.text)):
        raise Refusal(
            "That could be for the whole roll, as in {whole}, or only for its last number, as in "
            "{last}. Type the one that you mean.",
            whole=f"({last[1]}){last[2]}",
            last=last[0],
        )
    against_ac = expression.target is not None and _AC.search(text) is not None
    label = names.one_line(expression.label)
    return TypedRoll(expression, label, None, against_ac, expression.words, parts, save)


def _called(call: Call, known: RollIndex, pick: Pick) -> list[TypedRoll]:
    named = pick(call.text, call.matches)
    rolls = expanded(named, extras_for(named, call), known, pick)
    # Whoever counts "1x" means one attack, and not one round of them.
    rolls = rolls[:1] if call.times == 1 and named.kind == "attack" else rolls
    return rolls if call.times is None else repeated(rolls, call.times)


def repeated(rolls: list[TypedRoll], times: int) -> list[TypedRoll]:
    if times == 1:
        return rolls
    _check_count(range(len(rolls) * times))
    return [each._replace(is_counted=True) for each in rolls] * times


def _check_count(rolls: Sized) -> None:
    if not 1 <= len(rolls) <= limits.ACTION_LINES:
        raise Refusal("An action is 1 to {most} rolls. Change the count.", most=limits.ACTION_LINES)


def _notation_or_hint(text: str, known: RollIndex) -> list[TypedRoll]:
    try:
        return read_notation(text)
    except Refusal as refusal:
        if not known.things or not text[:1].isalpha() or OWN_DICE.match(text):
            raise
        raise Refusal.saying(
            refusal.message,
            say("Nor is it a named roll: /sheet add saves one."),
            names.closest_are(each.name for each in known.closest(text, 0.5)),
        ) from None
