"""What is read from a 3.5 or Pathfinder bestiary, against labels made without the readers.

    python -m benchmarks.bestiary_d20 FOLDER LABELS [--list]

It exits with 1 if anything is wrong. LABELS is JSON that maps each file's path in FOLDER to a list
of its creatures, such as:

    {"name": "Fen Drake", "ac": 17, "touch": 11, "flat_footed": 16, "hp": 30, "cmb": 7, "cmd": 18,
     "defences": ["DR 5/cold iron and good", "resist cold 10", "immune fire", "immune sleep",
                  "immune slashing unless magic", "vulnerable thunder", "evasion"],
     "allowed": ["immune sneak attack"],
     "saves": [{"words": "breath", "save": "Reflex", "dc": 15, "result": "half",
                "damage": "4d6 fire"},
               {"words": "poison|venom", "on": "sting", "save": "Fortitude", "dc": 14,
                "result": "negates", "damage": "1d4 Strength"}],
     "full_attack": ["+7 1d8+4 plus 1d6 fire", "+2 1d4+2", "+2 1d4+2", "+2 touch"]}

- A number that is left out must not be read. Creatures with a `group` are reported apart.
- A defence is against one thing, in the words of `bot.model.damage`. Those that are `allowed` are
  neither asked for nor wrong.
- `words` is a pattern for a save's name, in a roll or a gap, and `on` for the attacks whose every
  hit calls it. An `optional` save may be left out, and so may ability damage.
- `full_attack` has each roll of the first one.
- Physical damage types are not compared, nor is the type of ability damage.
"""

import argparse
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from bot.model.damage import ABILITIES, CONDITIONS, PHYSICAL_TYPES, DamagePart, Defence
from bot.model.errors import Refusal
from bot.model.records import NamedRoll
from bot.readers.damage import read_damage
from bot.readers.roll_index import roll_index
from bot.readers.saves import read_save
from bot.readers.sheets import formats
from bot.readers.sheets.model import ImportedCreature
from bot.readers.typed_rolls import expanded

Verdict = Literal["right", "named gap", "silently missing", "wrong"]
_BEST_FIRST: tuple[Verdict, ...] = ("right", "named gap", "silently missing", "wrong")


class SaveLabel(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    words: str
    save: str
    dc: int
    result: Literal["half", "negates", "partial"]
    damage: str = ""
    on: str = ""
    optional: bool = False


class Label(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    group: str = "stat blocks"
    ac: int | None = None
    touch: int | None = None
    flat_footed: int | None = None
    hp: int | None = None
    cmb: int | None = None
    cmd: int | None = None
    defences: tuple[str, ...] = ()
    allowed: tuple[str, ...] = ()
    saves: tuple[SaveLabel, ...] = ()
    full_attack: tuple[str, ...] = ()


class Finding(NamedTuple):
    topic: str
    verdict: Verdict
    detail: str = ""


def _name_words(name: str) -> set[str]:
    return set(re.findall(r"\w+", name.casefold()))


def _paired(
    labels: list[Label], creatures: list[ImportedCreature]
) -> Iterator[tuple[Label, ImportedCreature | None]]:
    """By name, whatever the order of its words, and then what is left by hit points and AC."""
    left, unnamed = list(creatures), []
    for label in labels:
        if same := [x for x in left if _name_words(x.name) == _name_words(label.name)]:
            left.remove(same[0])
            yield label, same[0]
        else:
            unnamed.append(label)
    for label in unnamed:
        same = [x for x in left if (x.sheet.max_hp, x.sheet.ac) == (label.hp, label.ac)]
        if same:
            left.remove(same[0])
        yield label, same[0] if same else None
    yield from ((Label(""), each) for each in left)


def _is_mentioned(pattern: str, creature: ImportedCreature) -> bool:
    phrases = (*(gap.words for gap in creature.unread), *creature.by_hand)
    return any(re.search(pattern, each, re.IGNORECASE) for each in phrases)


def _gap(is_named: bool) -> Verdict:
    return "named gap" if is_named else "silently missing"


def _numbers(label: Label, creature: ImportedCreature) -> Iterator[Finding]:
    sheet = creature.sheet
    cmb = next((int(x.dice.removeprefix("1d20")) for x in sheet.rolls if x.name == "CMB"), None)
    for what, truth, read in (
        ("AC", label.ac, sheet.ac),
        ("touch", label.touch, sheet.touch),
        ("flat-footed", label.flat_footed, sheet.flat_footed),
        ("hit points", label.hp, sheet.max_hp),
        ("CMB", label.cmb, cmb),
        ("CMD", label.cmd, sheet.cmd),
    ):
        if read is not None:
            verdict: Verdict = "right" if read == truth else "wrong"
        elif truth is not None:
            verdict = _gap(_is_mentioned(rf"\b(?:{what}|AC)\b", creature))
        else:
            continue
        yield Finding("AC, hp, CMB and CMD", verdict, f"{what} {truth}, read {read}")


def _terms(defence: Defence) -> Iterator[str]:
    ways = " or ".join(" and ".join(way) for way in defence.unless)
    if defence.kind == "DR":
        yield f"DR {defence.amount}/{ways or '-'}"
    elif not defence.against:
        yield defence.kind
    for each in defence.against:
        amount = f" {defence.amount}" if defence.amount else ""
        yield f"{defence.kind} {each}{amount}" + (ways and f" unless {ways}")


def _in_order(terms: Iterable[str]) -> set[str]:
    def ordered(ways: re.Match[str]) -> str:
        return " or ".join(
            sorted(" and ".join(sorted(way.split(" and "))) for way in ways[0].split(" or "))
        )

    return {re.sub(r"(?:(?<=/)|(?<= unless )).+", ordered, each) for each in terms}


def _defences(label: Label, creature: ImportedCreature) -> Iterator[Finding]:
    truth = _in_order(label.defences)
    read = _in_order(term for each in creature.sheet.defences for term in _terms(each))
    has_gap = any(gap.about == "defences" for gap in creature.unread)
    found: list[Finding] = []
    for term in sorted(truth | (read - _in_order(label.allowed))):
        is_condition = term.removeprefix("immune ") in CONDITIONS
        if term in read:
            verdict: Verdict = "right" if term in truth else "wrong"
        else:
            verdict = _gap(has_gap or _is_mentioned(re.escape(term.split()[-1]), creature))
        found.append(Finding("condition immunities" if is_condition else "defences", verdict, term))
    yield from found
    worst = _BEST_FIRST[max((_BEST_FIRST.index(x.verdict) for x in found), default=0)]
    yield Finding("creatures, by their worst defence of either sort", worst)


def _written(parts: Iterable[DamagePart]) -> str:
    def words(part: DamagePart) -> Iterator[str]:
        yield part.dice.replace(" ", "")
        if part.track not in ABILITIES:
            yield from (each for each in part.types if each not in PHYSICAL_TYPES)
        yield from filter(None, [part.track])

    return " plus ".join(" ".join(words(each)) for each in parts)


def _wounds(damage: str) -> list[str]:
    return [each for each in damage.split(" plus ") if each and not each.endswith(ABILITIES)]


def _may_be(label: SaveLabel, roll: NamedRoll) -> bool:
    pattern = label.on if roll.kind == "attack" else label.words
    return bool(pattern and re.search(pattern, roll.name, re.IGNORECASE))


def _save_damage(roll: NamedRoll) -> str:
    if roll.kind == "attack" or not roll.dice:
        return _written(read_save(roll.save).damage)
    return _written(read_damage(roll.dice).parts)


def _save_verdict(label: SaveLabel, roll: NamedRoll, creature: ImportedCreature) -> Verdict:
    save, damage = read_save(roll.save), _save_damage(roll)
    if (save.what, save.dc) != (label.save, label.dc):
        return "wrong"
    if not damage:
        return _gap(_is_mentioned(label.words, creature)) if _wounds(label.damage) else "right"
    is_same = damage in (label.damage, " plus ".join(_wounds(label.damage)))
    result = "negates" if save.negates else "half"
    return "right" if is_same and result == label.result else "wrong"


def _saves(label: Label, creature: ImportedCreature) -> Iterator[Finding]:
    """One finding for each label, and one for each roll whose save agrees with none."""
    verdicts: dict[SaveLabel, list[Verdict]] = defaultdict(list)
    misread: set[SaveLabel] = set()
    for roll in (each for each in creature.sheet.rolls if each.save):
        judged = {x: _save_verdict(x, roll, creature) for x in label.saves if _may_be(x, roll)}
        if agreeing := {x: verdict for x, verdict in judged.items() if verdict != "wrong"}:
            # A roll holds one save, so it cannot stand for both a poison and a disease.
            best = min(agreeing, key=lambda x: (x in verdicts, _BEST_FIRST.index(agreeing[x])))
            verdicts[best].append(agreeing[best])
        else:
            misread |= set(judged)
            truth = "; ".join(map(_described, judged)) or "none"
            yield Finding("saves", "wrong", f"{truth}, read {roll.name}: {roll.dice} {roll.save}")
    for each in label.saves:
        if each in verdicts:
            yield Finding("saves", min(verdicts[each], key=_BEST_FIRST.index), _described(each))
        elif not each.optional and each not in misread:
            yield Finding("saves", _gap(_is_mentioned(each.words, creature)), _described(each))


def _described(label: SaveLabel) -> str:
    return f"{label.words} {label.save} {label.dc} {label.result} {label.damage}".strip()


def _swings(roll: NamedRoll, creature: ImportedCreature) -> list[str]:
    swings = []
    for each in expanded(roll, "", roll_index(creature.sheet.rolls), lambda _, named: named[0]):
        if each.named and each.named.kind == "attack":
            bonus = re.search(r"1d20([-+][0-9]+)", each.expression.text)
            damage = each.named.damage and _written(read_damage(each.named.damage).parts)
            touch = "touch" * ("touch" in each.named.dice)
            swings.append(" ".join(filter(None, (bonus[1] if bonus else "+0", touch, damage))))
    return sorted(swings)


def _full_attack(label: Label, creature: ImportedCreature) -> Iterator[Finding]:
    """One named roll has to make all of it: a routine, or for one weapon, that weapon."""
    if not (truth := sorted(label.full_attack)):
        return
    rolls = [x for x in creature.sheet.rolls if x.routine or x.kind == "attack"]
    rolls = [each for each in rolls if each.name != "CMB"]
    routines = [each for each in rolls if each.routine]
    if any(_swings(each, creature) == truth for each in rolls):
        yield Finding("full attacks", "right")
        return
    tries = [_swings(each, creature) for each in routines[:1] or rolls] or [[]]
    parts = [each for each in tries if _is_part(each, truth)]
    names = "|".join([r"\battack", *(re.escape(each.name.split()[0]) for each in rolls)])
    is_named = _is_mentioned(names, creature)
    is_wrong = not parts or (bool(routines) and not is_named)
    detail = f"{truth}, read {(parts or tries)[0]}"
    yield Finding("full attacks", "wrong" if is_wrong else _gap(is_named), detail)


def _is_part(swings: list[str], whole: list[str]) -> bool:
    """Some of its rolls, or of a roll's damage, may be left out."""
    are_in = all(any(f"{x} ".startswith(f"{each} ") for x in whole) for each in swings)
    return are_in and len(swings) <= len(whole)


def findings(label: Label, creature: ImportedCreature | None) -> Iterator[Finding]:
    if creature is None:
        yield Finding("creatures", "silently missing", "not found")
    elif not label.name:
        yield Finding("creatures", "wrong", f"{creature.name!r} is in no label")
    else:
        is_named = _name_words(creature.name) == _name_words(label.name)
        misnamed: Verdict = "wrong" if creature.name else "named gap"
        yield Finding("creatures", "right" if is_named else misnamed, f"named {creature.name!r}")
        for compare in (_numbers, _defences, _saves, _full_attack):
            yield from compare(label, creature)


def _creatures(path: Path) -> list[ImportedCreature]:
    try:
        return formats.read(path.read_bytes())
    except Refusal:
        return []


def report(folder: Path, labels: dict[str, list[Label]], *, lists: bool) -> int:
    """Prints the shares, and gives how many things are wrong."""
    tallies: dict[tuple[str, str], Counter[Verdict]] = defaultdict(Counter)
    for path, labelled in labels.items():
        for label, creature in _paired(labelled, _creatures(folder / path)):
            for topic, verdict, detail in findings(label, creature):
                tallies[label.group, topic][verdict] += 1
                if lists and detail and verdict != "right":
                    print(f"{topic}: {verdict}: {label.name or path}: {detail}")
    for (group, topic), tally in sorted(tallies.items()):
        others = ", ".join(f"{tally[each]} {each}" for each in _BEST_FIRST[1:])
        right = f"{tally['right']} of {tally.total()} right ({tally['right'] / tally.total():.1%})"
        print(f"{group}, {topic}: {right}, {others}")
    return sum(tally["wrong"] for tally in tallies.values())


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("labels", type=Path)
    parser.add_argument("--list", action="store_true", help="print each disagreement")
    given = parser.parse_args()
    labels = msgspec.json.decode(given.labels.read_bytes(), type=dict[str, list[Label]])
    sys.exit(bool(report(given.folder, labels, lists=given.list)))


if __name__ == "__main__":
    main()
