"""Reads one group of dice with its modifiers, such as `4d6ro1kh3`."""

import re

from bot.rules.notation.source import Source
from bot.rules.notation.tree import MAX_SIDES, Clamp, Dice, Explode, Keep, Modifier, Reroll

# German writes 1w20, and Russian 1к20 or 1д20.
DICE = re.compile(r"(?P<number>\d*)(?P<die>(?:d|[wкКдД](?=\d))(?P<sides>\d+|%|f))")
# Dice among words, where "w2" alone is more likely a room and "dfire" is no Fudge die.
DICE_IN_WORDS = r"(?<![^\W_])(?:\d*d(?:\d|%|f(?![^\Wkdp]))|\d+[wкКдД]\d)"
_MODIFIER = re.compile(
    r"(?P<name>k[hl]?|[dp][hl]|d(?=\d)|r[or]|m[ia]|[e!])"
    r"(?:(?P<comparison>[<>]=?|=)?(?P<value>\d+))?"
)
_NAMED_SIDES = {"%": 100, "f": 3}
# Two keeps trim both ends, as in 5d6dl1dh1. With one of each other kind, the work stays small.
_MAX_KEEPS = 2


def read_dice(source: Source, head: re.Match[str]) -> tuple[Dice, int]:
    """The dice that begin with `head`, a match of DICE, and the position after them."""
    number = int(head["number"] or 1)
    sides = _NAMED_SIDES.get(head["sides"]) or int(head["sides"])
    fudge = head["sides"] == "f"
    if number == 0:
        raise source.refusal(head.start(), "that is no dice at all. Roll at least one, as in 1d6.")
    if not 1 <= sides <= MAX_SIDES:
        raise source.refusal(
            head.start(), "a die has 1 to {most:,} sides, as in 1d6.", most=MAX_SIDES
        )

    dice = Dice(number, sides, fudge, (), "dF" if fudge else "d" + head["sides"])
    end = head.end()
    while found := _MODIFIER.match(source.plain, end):
        if source.plain[found.end() : found.end() + 1].isalpha() and not _ends_cleanly(found):
            break  # The start of a word, as in "1d20khopesh": the parser names all of it.
        dice = with_modifier(source, end, dice, _read_modifier(source, found, sides), found[0])
        end = found.end()
    return dice, end


def with_modifier(source: Source, at: int, dice: Dice, modifier: Modifier, spelling: str) -> Dice:
    """`dice` with one more modifier, which was typed at position `at`."""
    if isinstance(modifier, Keep):
        if not 1 <= modifier.number <= dice.kept - modifier.drop:
            raise source.refusal(
                at,
                "that would keep none of the dice, or more than the {kept} rolled. Keep some of "
                "them, as in 4d6kh3.",
                kept=dice.kept,
            )
    elif dice.fudge:
        raise source.refusal(at, "dF dice can only be kept or dropped, as in 5dFkh4.")
    if dice.modifiers and _repeats(modifier, dice.modifiers):
        raise source.refusal(
            at, "these dice already have this modifier. Use it once, as in 2d6rr<3."
        )
    modifiers = (*dice.modifiers, modifier)
    return Dice(dice.number, dice.sides, dice.fudge, modifiers, dice.spelling + spelling)


def _ends_cleanly(found: re.Match[str]) -> bool:
    return bool(found["value"] or found["name"] == "!")


def _read_modifier(source: Source, found: re.Match[str], sides: int) -> Modifier:
    name, comparison, value = found.groups()
    start = found.start()
    if comparison and name[0] in "kdpm":
        raise source.refusal(start, "{name} takes a plain number, as in 4d6{name}2.", name=name)
    if name[0] in "kdp":
        highest = name == "k" or name.endswith("h")
        return Keep(int(value or 1), highest, drop=name[0] != "k")
    if not value and name[0] in "rm":
        raise source.refusal(start, "{name} needs a number after it, as in 4d6{name}2.", name=name)
    if name[0] == "m":
        if not 1 <= int(value) <= sides:
            raise source.refusal(
                start, "{name} needs a face of the die, from 1 to {sides}.", name=name, sides=sides
            )
        return Clamp(int(value), at_least=name == "mi")

    faces = _faces(comparison, int(value or sides), sides)
    if not faces:
        raise source.refusal(
            start, "no face matches that. Name one from 1 to {sides}.", sides=sides
        )
    if len(faces) == sides and name != "ro":
        raise source.refusal(
            start, "every face matches, so it would never stop. Leave one out, as in 1d6rr1."
        )
    return Reroll(faces, once=name == "ro") if name[0] == "r" else Explode(faces)


def _faces(comparison: str | None, value: int, sides: int) -> range:
    low, high = {
        "<": (1, value - 1),
        "<=": (1, value),
        ">": (value + 1, sides),
        ">=": (value, sides),
    }.get(comparison or "=", (value, value))
    return range(max(low, 1), min(high, sides) + 1)


def _repeats(modifier: Modifier, earlier: tuple[Modifier, ...]) -> bool:
    alike = [other for other in earlier if type(other) is type(modifier)]
    if isinstance(modifier, Keep):
        return len(alike) >= _MAX_KEEPS
    if isinstance(modifier, Clamp):
        return any(isinstance(o, Clamp) and o.at_least == modifier.at_least for o in alike)
    return bool(alike)
