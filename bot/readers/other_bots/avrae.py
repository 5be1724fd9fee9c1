"""Avrae: `!roll`, `!rr`, `!rrr`, inline rolls, and the embeds of checks, attacks and spells."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.readers.other_bots.model import Found, Post, PostEmbed, Reading
from bot.readers.other_bots.text import (
    MENTION,
    faces,
    number,
    numbered,
    plain,
    sole,
    suffixed,
    unstruck,
)

_HEADER = re.compile(MENTION + r"\s*(?::game_die:|🎲)?")
_REPEAT = re.compile(r"(?:(.*): )?Rolling [0-9]+ iterations(?:, DC (-?[0-9]+))?\.\.\.")
_OMITTED = re.compile(r"\[[0-9]+ results omitted for output size\.\]")
_SUM = re.compile(r"(?:[0-9]+ successes, )?(-?[0-9]+) total\.")

_RESULT = re.compile(r" = `([^`]*)`")
_DICE = re.compile(r"(?<![0-9])[0-9]+d[0-9%][0-9a-z<>]{0,40}(?: \(|\.\.\.)")
_D20 = re.compile(r"(- ?)?(?<![0-9])[0-9]+d20(?![0-9])[0-9a-z<>]{0,40} \(([^()]*)\)")
_ANNOTATION = re.compile(r"\[[^\[\]]*\]")
_REPLACED = re.compile(r"(?<![0-9])[0-9]+ -> ")
_COMPARISON = re.compile(r" (?:[<>]=?|[=!]=) ")

_VERB = re.compile(r" (makes an?|attacks with|casts|uses) ")
_DC = re.compile(r"\*\*(DC|Check DC)(?:\*\*: (-?[0-9]+)| (-?[0-9]+)\*\*)")
_TO_HIT = re.compile(r"To Hit \(AC (-?[0-9]+)\)")
_AMOUNT = re.compile(r"(Damage|Healing|THP)((?: \(CRIT!\))?)")
_SAVE = re.compile(r"[A-Z]{3} Save")
_CONTEST = re.compile(r"([A-Za-z ]+ (?:Check|Contest)) \((.+)\)")
_ITERATION = re.compile(r"(?:Attack|Check|Save|Damage|Iteration) ([0-9]+)")


def read(post: Post) -> Reading | None:
    lines = [line.strip() for line in post.content.strip().split("\n")]
    header = _HEADER.fullmatch(lines[0])
    body = lines[1:] if header else lines
    for shape in (_single, _repeated):
        if body and (found := shape(body)) is not None:
            return Reading(found, member_id=header[1] if header else None)

    rolls = [roll for line in lines for roll in _rolls(line)]
    name = None
    for embed in post.embeds:
        maker, made = _embed(embed)
        if not rolls and made:
            name = maker
        elif maker != name:
            made = [replace(roll, name=roll.name or maker) for roll in made]
        rolls += made
    return Reading(tuple(rolls), name=name) if rolls else None


def _single(lines: list[str]) -> tuple[Found, ...] | None:
    """`!roll`. Only the last line holds the total, whatever the comment above it says."""
    if len(lines) < 2 or not lines[0].startswith("**") or not lines[-1].startswith("**Total**:"):
        return None
    comment, _, dice = " ".join(lines[:-1]).rpartition("**: ")
    total = number(lines[-1].removeprefix("**Total**:"))
    if total is None or _is_verdict(dice, total):
        return ()
    label = plain(comment)
    # A long roll is cut short, and further d20s may be in the missing part.
    natural = None if dice.endswith("...") else _natural(dice)
    return (Found(total, "" if label == "Result" else label, natural=natural),)


def _repeated(lines: list[str]) -> tuple[Found, ...] | None:
    """`!rr` and `!rrr`."""
    heading = _REPEAT.fullmatch(lines[0])
    if not heading:
        return None
    label, target = plain(heading[1] or ""), number(heading[2] or "")
    rolls = [
        replace(roll, label=label, target=target) for line in lines[1:] for roll in _rolls(line)
    ]
    if not any(_OMITTED.fullmatch(line) for line in lines):
        return numbered(rolls)
    # Only the first roll is shown. Alone, it would be taken without asking.
    footer = _SUM.fullmatch(lines[-1])
    if not footer or (total := number(footer[1])) is None:
        return ()
    shown = [replace(roll, label=suffixed(label or "Roll", "#1")) for roll in rolls[:1]]
    return (*shown, Found(total, suffixed(label or "Roll", "(sum)")))


def _rolls(line: str) -> Iterator[Found]:
    """Each `dice = total` on a line, labelled by the words before it."""
    start = 0
    for result in _RESULT.finditer(line):
        before, start = line[start : result.start()], result.end()
        label, bold, dice = before.replace(":** ", "**: ").rpartition("**: ")
        first = _DICE.search(dice)
        # Flat damage and forced rolls have no dice, but always a bold label.
        if not first and not (bold and label.startswith("**")):
            continue
        if first and not bold:
            label = dice[: first.start()].rpartition(": ")[0].rpartition("(")[2]
            label = (label or dice[: first.start()]).strip(" .,;:()~+-*/")
            label = label if any(c.isalpha() for c in label) else ""
        total = number(result[1])
        if total is not None and not _is_verdict(dice, total):
            yield _labelled(total, plain(label), dice)


def _labelled(total: int, label: str, dice: str) -> Found:
    if to_hit := _TO_HIT.fullmatch(label):
        return Found(total, "To Hit", number(to_hit[1]), _natural(dice))
    amount = _AMOUNT.fullmatch(label)
    if not amount:
        return Found(total, label, natural=_natural(dice))
    # Avrae heals by dealing negative damage, and once labelled it as damage too.
    if total < 0 and (amount[1] == "Healing" or (amount[1] == "Damage" and "[heal" in dice)):
        return Found(-total, f"Healing{amount[2]}")
    # A 1 on these dice is not an automatic failure, even on a d20.
    return Found(total, label)


def _is_verdict(dice: str, total: int) -> bool:
    """`1d20 > 10` totals 0 or 1: a yes or no, to which no die can be added."""
    return total in (0, 1) and bool(_COMPARISON.search(_ANNOTATION.sub("", dice)))


def _natural(dice: str) -> int | None:
    # `1 -> 10` is a die raised to a minimum, and counts as the 10.
    kept = _REPLACED.sub("", unstruck(_ANNOTATION.sub("", dice)))
    return sole([face for minus, shown in _D20.findall(kept) if not minus for face in faces(shown)])


def _embed(embed: PostEmbed) -> tuple[str | None, list[Found]]:
    """The embed's roller and its rolls."""
    maker, action = _title(embed)
    dcs = _dcs(embed)
    placed = [
        (field, repeat, roll) for field, repeat, line in _lines(embed) for roll in _rolls(line)
    ]
    several_fields = len({field for field, _, _ in placed}) > 1
    found = []
    for field, repeat, roll in placed:
        if not roll.label:
            # A field of the player's own (`-f`) is not the check that the DC is for.
            roll = replace(roll, label=field or action, target=None if field else dcs.get("DC"))
        else:
            roll = _attributed(roll, field, dcs)
            if field and several_fields:
                roll = replace(roll, label=suffixed(roll.label, f"({roll.name or field})"))
        if repeat:
            roll = replace(roll, label=suffixed(roll.label or "Roll", f"#{repeat}"))
        found.append(roll)
    return maker, found


def _title(embed: PostEmbed) -> tuple[str | None, str]:
    """Who acts and what they do, from `Ana makes a Stealth check!`."""
    title = embed.title.strip()
    verb = _VERB.search(title)
    if not verb or not title.endswith("!"):
        return plain(embed.author) or None, plain(title)
    name = plain(title[: verb.start()])
    hidden = name == "An unknown creature"
    return None if hidden else name or None, plain(title[verb.end() : -1])


def _lines(embed: PostEmbed) -> Iterator[tuple[str, str, str]]:
    """Each line, after the field (usually a target) and the `-rr` repeat it belongs to."""
    field = repeat = ""
    for heading, text in (("Meta", embed.description), *embed.fields):
        # A field without a name continues the one before.
        if name := plain(heading):
            counted = _ITERATION.fullmatch(name)
            field = "" if counted or name == "Meta" else name
            repeat = counted[1] if counted else ""
        for line in text.split("\n"):
            if line.startswith("**__") and (counted := _ITERATION.fullmatch(plain(line))):
                repeat = counted[1]
            yield field, repeat, line.strip()


def _dcs(embed: PostEmbed) -> dict[str, int | None]:
    """The DC by kind. With two of a kind, nothing says which roll faces which."""
    dcs: dict[str, int | None] = {}
    for _, _, line in _lines(embed):
        if stated := _DC.fullmatch(line):
            dc = number(stated[2] or stated[3])
            dcs[stated[1]] = dc if dcs.get(stated[1], dc) == dc else None
    return dcs


def _attributed(roll: Found, field: str, dcs: dict[str, int | None]) -> Found:
    """Saves and checks inside an action are rolled by its target, not by whoever acts."""
    if contest := _CONTEST.fullmatch(roll.label):
        return replace(roll, label=contest[1], name=contest[2])
    if _SAVE.fullmatch(roll.label):
        return replace(roll, target=dcs.get("DC"), name=field or None)
    if roll.label.endswith(" Check"):
        return replace(roll, target=dcs.get("Check DC"), name=field or None)
    return roll
