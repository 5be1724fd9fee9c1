"""D&D 5e stat blocks, in the layouts of 2014 and 2024."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec.structs import replace

from bot.model import limits
from bot.model.names import one_line
from bot.readers.sheets import fields
from bot.readers.sheets.gathering import Gathering
from bot.readers.sheets.model import ImportedCreature
from bot.readers.sheets.statblocks.fifth_edition import roll20
from bot.readers.sheets.statblocks.fifth_edition.actions import add_actions
from bot.readers.sheets.statblocks.fifth_edition.blocks import FifthEditionBlock, blocks
from bot.readers.sheets.statblocks.fifth_edition.checks import add_checks
from bot.readers.sheets.statblocks.fifth_edition.defences import add_defences
from bot.readers.sheets.statblocks.fifth_edition.entries import ATTACK
from bot.readers.sheets.statblocks.fifth_edition.scores import scores
from bot.readers.sheets.statblocks.fifth_edition.words import LABELS, mended, squashed
from bot.words.alignments import ALIGNMENTS

_LONGEST_STATS = 4_000
_NEXT_LABEL = re.compile(rf"\b(?:{LABELS})\b(?![^()]*\))")
_AC = re.compile(r"([0-9]{1,2})(?![0-9]|\s?\+|\splus| [0-9])")
_OTHER_AC = re.compile(r"(?<![+0-9])[0-9]{2}\b")
_HIT_DICE = r"[0-9]{1,3} ?d ?[0-9][-+0-9d\s]{0,40}(?:plus [0-9\s]{1,4})?"
_TOTAL = r"[0-9],[0-9]{3}|[0-9]{1,5}"
_HIT_POINTS = (
    re.compile(rf"(?P<total>{_TOTAL})\s?[(\[]\s?(?P<dice>{_HIT_DICE})[)\];,]"),
    re.compile(rf"(?P<dice>{_HIT_DICE})\((?P<total>{_TOTAL})(?: hp)?\)"),
    # A player shows how it adds up.
    re.compile(rf"(?P<total>{_TOTAL})(?P<dice>) \([0-9]+ ?\+[^()\n]*\)[.,;]?(?:\Z|\n)"),
    # With no dice, anything more on its line may be part of a formula.
    re.compile(rf"(?P<total>{_TOTAL})(?P<dice>)(?: \([^()0-9]*\)| hp)?[.,;]?(?:\Z|\n(?![-+(a-z]))"),
)
_OWN_LINE_DICE = re.compile(rf"\bHit\sDice:?\s({_HIT_DICE})")
_LAIR = re.compile(r"^Lair Actions\b", re.IGNORECASE | re.MULTILINE)
_DIE_COUNT = re.compile(r"([0-9]{1,3}) ?d ?[0-9]")
_ALIGNMENTS = {squashed(name): name for name in ALIGNMENTS.values()} | {
    "neutral": "N",
    "neutralneutral": "N",
}
_ALIGNMENT_LABEL = re.compile(r"^Alignment:?\s(.{1,60})", re.MULTILINE)
_USUALLY = re.compile(r"^(?:typically|usually|often|always)")
_ALIGNMENT_WORDS = re.compile(
    r"(?:(?:any|alignment|unaligned|non|lawful|neutral|chaotic|good|evil|typically|or)\b"
    r"[-\s,()0-9%]*){1,12}",
    re.IGNORECASE,
)


def read(lines: list[str]) -> list[ImportedCreature]:
    """It stops at one more than a file may hold."""
    text = mended(roll20.as_printed(lines))
    creatures = _without_summaries(filter(None, map(_creature, blocks(text))))
    found = list(islice(creatures, limits.SHEET_CREATURES + 1))
    # A note may hold one block twice, in YAML and in print.
    return found if len(found) > limits.SHEET_CREATURES else list(dict.fromkeys(found))


def _without_summaries(creatures: Iterable[ImportedCreature]) -> Iterator[ImportedCreature]:
    """A note's front matter or table may give some of the numbers of the block that follows."""
    last = None
    for creature in creatures:
        if last and _sums_up(last, creature):
            last = replace(creature, name=creature.name or last.name)
            continue
        if last:
            yield last
        last = creature
    if last:
        yield last


def _sums_up(first: ImportedCreature, second: ImportedCreature) -> bool:
    return (
        len({first.name, second.name} - {""}) <= 1
        and (first.sheet.ac, first.sheet.max_hp) == (second.sheet.ac, second.sheet.max_hp)
        and set(first.sheet.rolls) < set(second.sheet.rolls)
    )


def _creature(block: FifthEditionBlock) -> ImportedCreature | None:
    table = scores(block.scores)
    attack = ATTACK.search(block.text)
    has_modifiers = any(each.modifier for each in table.values())
    is_aligned = _ALIGNMENT_WORDS.match(block.alignment)
    # A vehicle or an object has an AC, hit points and a speed too.
    if not (has_modifiers or is_aligned or (attack and (table or block.alignment))):
        return None
    stats = block.text[: min(_LONGEST_STATS, attack.start() if attack else _LONGEST_STATS)]
    found = Gathering("5e stat block", "5e", block.name)
    _add_alignment(found, block.alignment, stats)
    _add_ac(found, _value(block.ac))
    _add_hit_points(found, _value(block.hit_points), stats)
    is_2024 = attack is not None and "roll" in attack[0].casefold()
    add_checks(found, table, stats, is_2024=is_2024)
    add_defences(found, stats)
    add_actions(found, block.text)
    if _LAIR.search(block.text):
        found.by_hand("lair actions")
    return found.creature()


def _value(text: str) -> str:
    return _NEXT_LABEL.split(text, maxsplit=1)[0].strip()


def _add_alignment(found: Gathering, text: str, stats: str) -> None:
    if not text and (labelled := _ALIGNMENT_LABEL.search(stats)):
        text = labelled[1]
    text = _value(text)
    line, _, rest = text.partition("\n")
    has_wrapped = rest.startswith("(") or _ALIGNMENT_WORDS.match(rest)
    if not has_wrapped and squashed(text) not in _ALIGNMENTS:
        text = line
    found.alignment = fields.alignment(_ALIGNMENTS.get(_USUALLY.sub("", squashed(text)), text))
    if found.alignment is None and (words := _ALIGNMENT_WORDS.match(text)):
        found.unread(f"Alignment: the block says “{one_line(words[0])}”", "alignment")


def _add_ac(found: Gathering, text: str) -> None:
    if first := _AC.match(text):
        found.ac = int(first[1])
        if _OTHER_AC.search(text, first.end(), 100):
            found.unread(f"AC: the block gives several, and the first ({found.ac}) was read", "AC")
    elif text:
        found.unread("AC: it is not one number", "AC")


def _add_hit_points(found: Gathering, text: str, stats: str) -> None:
    """A monster's level is its number of Hit Dice."""
    printed = next(filter(None, (each.match(text) for each in _HIT_POINTS)), None)
    if printed:
        found.max_hp = int(printed["total"].replace(",", ""))
    elif text:
        found.unread("Hit points: they are not one number", "hit points")
    own_line = _OWN_LINE_DICE.search(stats)
    dice = (printed and printed["dice"]) or (own_line and own_line[1]) or ""
    found.level = sum(map(int, _DIE_COUNT.findall(dice))) or None
