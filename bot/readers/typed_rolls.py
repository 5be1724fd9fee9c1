"""Reading what `/roll` is given: dice, named rolls with extras, or a list of either."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from bot.model import limits, names
from bot.model.errors import Refusal
from bot.model.messages import say
from bot.model.records import NamedRoll
from bot.model.spelling import spell, spell_name
from bot.readers.attacks import damage_roll, split_extra_dice, to_hit_roll
from bot.readers.roll_index import RollIndex
from bot.rules.kinds import DAMAGE_TYPES, kind_in_words
from bot.rules.notation import Expression, parse, split_rolls
from bot.words.sheets import summary

_TIMES = re.compile(r"([0-9]{1,3}) *[x×#] *(?=(?:\+[0-9] )?[^\W\d])", re.IGNORECASE)
# As in "+1 greatclub". It is part of a name only if some roll's name begins so.
_ENHANCEMENT = re.compile(r"\+[0-9] (?=[^\W\d])")
_CLOSING_BONUS = re.compile(r"\+[0-9]$")
# Among other words it is part of a label, as in "first blood".
_JUST_ONE = re.compile(
    r"(?:^|(?<=[0-9] )|(?<=adv )|(?<=dis ))(?:single|first|once|x1)"
    r"(?=$| +(?:[-+−–#]|(?:(?:dis)?adv(?:antage)?|dis|vs|ac)\b))",
    re.IGNORECASE,
)
_WORD_END = re.compile(r"(?<=\S)(?=[\s+−–#/*-]|$)")
_EXTRAS_BEGIN = re.compile(
    r" *(?:[+#]|[/*] *[0-9]|[−–-] *[0-9d]\d*\b|[−–-] *[0-9]*d[0-9])"
    r"| +(?:[0-9]|d[0-9%]|[x×] *[0-9]|(?:(?:dis)?adv(?:antage)?|dis|vs|dc|ac|damage|dmg"
    r"|single|first|once)\b)",
    re.IGNORECASE,
)
# "Stealth 1d20+7" and "Stealth: +7" are whole rolls with a label, whatever a sheet says.
_OWN_DICE = re.compile(r":|(?:[^-+−–#]* )?[0-9]*d[0-9%]", re.IGNORECASE)
_AC = re.compile(r"\bac[ :]*[0-9]", re.IGNORECASE)
_MORE_DAMAGE = re.compile(
    rf"([-+−–] *(?:[0-9]*d)?[0-9]+)"
    rf"(?: +(?:to )?(?:damage|dmg|sneak(?: attack)?|smite|{DAMAGE_TYPES})\b)+",
    re.IGNORECASE,
)
_SCALING = re.compile(r"(?P<added>(?:[-+−–] *[0-9d]+ +)*)(?P<by>[/÷*xX×] *[0-9]+)")
_SCALED_APART = re.compile(r"[0-9][-+][0-9]+ +[/÷*xX×] *[0-9]+(?![0-9d])")
_LAST_FACTOR = re.compile(r"(.*d.*[-+][0-9]+)([/*][0-9]+)")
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


class _Call(NamedTuple):
    """A name as typed, those that it may mean, and what stands around it."""

    text: str
    matches: Sequence[NamedRoll]
    extras: str
    times: int | None


def read_notation(text: str) -> list[TypedRoll]:
    rolls = split_rolls(text)
    read = {each: _notation(each) for each in dict.fromkeys(rolls)}
    return [read[each] for each in rolls]


def read_rolls(text: str, known: RollIndex, pick: Pick) -> list[TypedRoll]:
    parts = _parts(text, known)
    if not any(isinstance(part, _Call) for part in parts):
        return _notation_or_hint(text, known)
    typed: list[TypedRoll] = []
    for part in parts:
        typed += _called(part, pick) if isinstance(part, _Call) else _notation_or_hint(part, known)
        if not 1 <= len(typed) <= limits.ACTION_LINES:
            raise Refusal(
                "An action is 1 to {most} rolls. Change the count.", most=limits.ACTION_LINES
            )
    return typed


def without_summary(text: str, known: RollIndex) -> str:
    """A client sometimes sends a suggestion's label in place of its value."""
    summaries = (f" ({summary(each)})" for each in known.things if each.name in text)
    return min((text, *map(text.removesuffix, summaries)), key=len)


def names_in(text: str, known: RollIndex) -> list[str]:
    """Each stretch of `text` that calls a named roll, as it was typed."""
    return [part.text for part in _parts(text, known) if isinstance(part, _Call)]


def around_name(text: str, known: RollIndex) -> tuple[str, str, str]:
    """The count, half-typed name and extras of `2x long +2 adv`. Dice have no name."""
    count = times[0] if (times := _TIMES.match(text)) else ""
    text = text.removeprefix(count)
    start = _first_letter(text, known)
    begin = _EXTRAS_BEGIN.search(text, start)
    name, extras = (text[: begin.start()], text[begin.start() :]) if begin else (text, "")
    # In "Halberd, +2" the bonus is part of the name.
    if (call := _call(text, known)) and len(call.matches) == 1:
        own = _extras_for(call.matches[0], call)
        if len(own) < len(extras.strip()):
            return count, call.matches[0].name, own and f" {own}"
    is_named = name[start:][:1].isalpha() and not any(map(_OWN_DICE.match, (name, extras)))
    return (count, name, extras) if is_named else ("", "", "")


def with_extras(named: NamedRoll, extras: str = "") -> list[TypedRoll]:
    """`+2 adv` goes on each of its rolls to hit. `+2 damage` goes on the damage instead.

    `damage` first means its damage alone, and `single` the first of its attacks.
    """
    dice_texts = split_rolls(named.dice)
    if named.kind == "attack" and _JUST_ONE.search(extras.partition("#")[0].rstrip()):
        dice_texts, extras = dice_texts[:1], _JUST_ONE.sub("", extras, count=1).strip()
    if (word := _DAMAGE_ONLY.match(extras)) and named.damage:
        alone = damage_roll(named.damage).text
        named = NamedRoll(0, f"{named.name} damage", alone, kind="damage")
        dice_texts, extras = [alone], extras[word.end() :]
    if named.damage and (more := _MORE_DAMAGE.findall(extras)):
        own, rest = split_extra_dice(named.damage)
        damage, extras = damage_roll(own), _MORE_DAMAGE.sub("", extras).strip()
        rest = rest or (f" # {damage.label}" if damage.label else "")
        named = replace(named, damage=names.tidy(damage.text + "".join(more) + rest, "damage"))
    typed = []
    for text in dice_texts:
        saved = to_hit_roll(text) if named.kind == "attack" else parse(text)
        # As it was typed where that is safe, so that its "adv" and a "dis" can cancel out.
        dice = saved.text if saved.label or "d" not in text.lower() else text
        whole = split_rolls(_joined(dice, extras, saved, named)) if extras else []
        read = {each: parse(each) for each in dict.fromkeys(whole)}
        for each in [read[each] for each in whole] or [saved]:
            words = dict.fromkeys((named.name, saved.label, each.label))
            label = names.one_line(" · ".join(filter(None, words)))
            typed.append(TypedRoll(each, label, named, words=each.words if extras else ""))
    return typed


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
    expression = parse(text)
    if _SCALED_APART.search(text) and (last := _LAST_FACTOR.fullmatch(expression.text)):
        raise Refusal(
            "That could be for the whole roll, as in {whole}, or only for its last number, as in "
            "{last}. Type the one that you mean.",
            whole=f"({last[1]}){last[2]}",
            last=last[0],
        )
    against_ac = expression.target is not None and _AC.search(text) is not None
    return TypedRoll(
        expression, names.one_line(expression.label), None, against_ac, expression.words
    )


def _called(call: _Call, pick: Pick) -> list[TypedRoll]:
    named = pick(call.text, call.matches)
    rolls = with_extras(named, _extras_for(named, call))
    # Whoever counts "1x" means one attack, and not one round of them.
    rolls = rolls[:1] if call.times == 1 and named.kind == "attack" else rolls
    return rolls if call.times is None else rolls * call.times


# One command looks at its text to find who rolls, again for its words, and again to roll it.
@lru_cache(maxsize=16)
def _parts(text: str, index: RollIndex) -> Sequence[_Call | str]:
    if not index.things or len(text) > limits.TEXT_LENGTH:
        return []
    parts: list[_Call | str] = []
    for part in filter(None, map(str.strip, text.split(";"))):
        listed = [_call(each, index) for each in _between_commas(part, index) if "," in part]
        if len(listed) > 1 and all(listed):
            parts += filter(None, listed)
        else:
            parts.append(_call(part, index) or part)
    return parts


def _between_commas(text: str, index: RollIndex) -> list[str]:
    """A comma may be inside a name, as in "Crossbow, heavy"."""
    pieces, parts = text.split(","), []
    while pieces:
        count = 1
        for n in range(1, len(pieces)):
            if not index.has_one_beginning(spell(",".join(pieces[:n]) + ",").whole):
                break
            count = n + 1 if index.exact(",".join(pieces[: n + 1])) else count
        parts.append(",".join(pieces[:count]).strip())
        del pieces[:count]
    return parts


def _first_letter(text: str, known: RollIndex) -> int:
    if found := _ENHANCEMENT.match(text):
        start = spell(text[: found.end()] + _WORD_END.split(text[found.end() :])[0]).whole
        if known.has_one_beginning(start):
            return found.end()
    return 0


def _extras_for(named: NamedRoll, call: _Call) -> str:
    """In "halberd +2", the +2 of a "Halberd, +2" is its name, and is in its bonus already."""
    own = _CLOSING_BONUS.search(named.name) if named.imported else None
    first, _, rest = call.extras.partition(" ")
    return rest if own and first == own[0] and not call.text.endswith(first) else call.extras


@lru_cache(maxsize=128)
def _call(text: str, index: RollIndex) -> _Call | None:
    times = None if index.exact(text) else _TIMES.match(text)
    text = text[times.end() :] if times else text
    ends = [each.start() for each in _WORD_END.finditer(text, 0, 2 * limits.NAME_LENGTH)]
    name = next((text[:end] for end in reversed(ends) if index.exact(text[:end])), "")
    matches = index.exact(name)
    begin = _EXTRAS_BEGIN.search(text, _first_letter(text, index))
    words = text[: begin.start()] if begin else text
    if len(words) > len(name) and (loose := _loosely(words, text[len(words) :], index)):
        name, matches = words, loose
    extras = text[len(name) :].strip()
    if not matches or _OWN_DICE.match(extras):
        return None
    return _Call(name, matches, extras, int(times[1]) if times else None)


def _loosely(words: str, extras: str, index: RollIndex) -> list[NamedRoll]:
    """By another name for the same roll, or by part of its name."""
    if _OWN_DICE.search(words) or not words[_first_letter(words, index) :][:1].isalpha():
        return []
    if same := index.same_roll(words):
        return same
    if not extras.strip().startswith(tuple("+−–-")):
        # A Sneak attack is no attack.
        is_any_attack = words.strip().lower() == "attack"
        return [each for each in index.partial(words) if each.kind == "attack" or not is_any_attack]
    # "attack +5" is a roll in itself, and must not turn into "Sneak attack" with 5 added.
    if kind_in_words(words, has_d20=True):
        return []
    start = spell(words).words
    found = index.partial(words)
    by_start = [each for each in found if spell_name(each.name).words.startswith(start)]
    # A file's weapons often begin with something else, as "Mwk scimitar" does.
    return by_start or [each for each in found if each.imported and each.kind == "attack"]


def _notation_or_hint(text: str, known: RollIndex) -> list[TypedRoll]:
    try:
        return read_notation(text)
    except Refusal as refusal:
        if not known.things or not text[:1].isalpha() or _OWN_DICE.match(text):
            raise
        raise Refusal.saying(
            refusal.message,
            say("Nor is it a named roll: /sheet add saves one."),
            names.closest_are(each.name for each in known.closest(text, 0.5)),
        ) from None
