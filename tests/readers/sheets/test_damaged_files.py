"""Seeded damage to a file of each format. `SHEET_FUZZ_ROUNDS` and `SHEET_FUZZ_SEED` try more."""

import os
import random
import re

import msgspec
import pytest

from bot.model.errors import Refusal
from bot.readers.named_rolls import check_named_roll
from bot.readers.roll_index import roll_index
from bot.readers.sheets import formats
from bot.readers.sheets.model import ImportedCreature
from bot.readers.typed_rolls import read_rolls
from tests.support import sheet_forms, sheet_portfolios
from tests.support.sheet_stat_blocks import FIFTH_2014, FIFTH_2024, SRD35, pathfinder

ROUNDS = int(os.environ.get("SHEET_FUZZ_ROUNDS", "100"))
SEED = os.environ.get("SHEET_FUZZ_SEED", "1")

_PIECE = re.compile(r"\w+|\W")
ODD_PIECES = (
    *"()[]{}<>/\\+-−,;:.*_|#\t\n\0\u202e٣²½",
    *(
        "",
        "0",
        "1d0",
        "9" * 5_000,
        "d",
        "999d999",
        " plus ",
        " or ",
        " and ",
        "x9",
        "null",
        "1e999",
    ),
    "\\ud800",
)


def garbled(text, rng):
    pieces = _PIECE.findall(text)
    for _ in range(rng.randint(1, 6)):
        at, other = rng.randrange(len(pieces)), rng.randrange(len(pieces))
        pieces[at] = rng.choice(
            (rng.choice(ODD_PIECES), pieces[other], "".join(pieces[other : other + 20]))
        )
    return "".join(pieces)


def flipped(data, rng):
    damaged = bytearray(data[: rng.choice((len(data), len(data), rng.randrange(9, len(data))))])
    for _ in range(rng.randint(1, 4)):
        damaged[rng.randrange(len(damaged))] = rng.randrange(256)
    return bytes(damaged)


def in_text(file):
    text = file if isinstance(file, str) else file.decode()
    return lambda rng: garbled(text, rng).encode()


def in_boxes(rng):
    boxes = sheet_forms.fillable_boxes()
    changed = {name: garbled(boxes[name] or "1", rng) for name in rng.sample(sorted(boxes), 20)}
    return sheet_forms.fillable_pdf(changed)


OBSIDIAN = """```statblock
name: Mire Imp
size: Small
type: fiend
alignment: chaotic evil
ac: 13
hp: 14
hit_dice: 4d6
stats: [8, 16, 10, 9, 12, 11]
saves:
  - dexterity: 5
actions:
  - name: Sting
    desc: "Melee Weapon Attack: +5 to hit, reach 5 ft. Hit: 5 (1d4 + 3) piercing damage."
```"""
DAMAGED = {
    "3.5": in_text(SRD35),
    "Pathfinder": in_text(pathfinder()),
    "5e 2014": in_text(FIFTH_2014),
    "5e 2024": in_text(FIFTH_2024),
    "Obsidian": in_text(OBSIDIAN),
    "Myth-Weavers 3.5": in_text(sheet_forms.mythweavers_35()),
    "Myth-Weavers 5e": in_text(sheet_forms.mythweavers_5e()),
    "Hero Lab": in_text(sheet_portfolios.herolab_xml()),
    "a PDF's boxes": in_boxes,
    "a PDF's bytes": lambda rng: flipped(sheet_forms.beyond_pdf(), rng),
    "a portfolio's bytes": lambda rng: flipped(sheet_portfolios.portfolio(), rng),
}


@pytest.mark.parametrize("format", DAMAGED)
def test_a_damaged_file_is_refused_or_gives_what_can_be_stored_and_rolled(format):
    rng = random.Random(f"{SEED} {format}")
    outcomes = set()
    for _ in range(ROUNDS):
        try:
            creatures = formats.read(DAMAGED[format](rng))
        except Refusal as refusal:
            assert msgspec.json.encode(str(refusal))
            continue
        # Decoding checks every limit that the database and an export do.
        assert (
            msgspec.json.decode(msgspec.json.encode(creatures), type=list[ImportedCreature])
            == creatures
        )
        for creature in creatures:
            for roll in creature.sheet.rolls:
                check_named_roll(roll)
                known = roll_index(creature.sheet.rolls)
                typed = read_rolls(roll.name, known, lambda _, rolls: rolls[0])
                assert roll.routine or typed[0].named == roll
        outcomes.update(creatures)
    assert outcomes, "the damage was too heavy to reach the reader"
