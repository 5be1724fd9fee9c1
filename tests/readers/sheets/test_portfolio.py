"""Hero Lab's .por, and zips that are damaged or would unpack to too much."""

import random
import struct
import tracemalloc
import zipfile
from contextlib import suppress

import pytest

from bot.model import limits
from bot.model.errors import Refusal
from bot.readers.sheets import collection, herolab
from tests.support.sheet_portfolios import BLOCK, character, herolab_xml, hound, portfolio
from tests.support.zips import zipped

FIRST = "statblocks_xml/1_Hero.xml"
# Offsets in a zip's listing of a file.
FLAGS, UNPACKED_SIZE = 8, 24


def read(data):
    return collection.read(data).creatures


def names(data):
    return [each.name for each in read(data)]


def relisted(data, offset, value):
    at = data.rindex(b"PK\x01\x02") + offset
    return data[:at] + value + data[at + len(value) :]


def test_a_portfolio_gives_what_its_xml_does():
    (maren,) = read(portfolio())
    assert (maren.name, maren.level, maren.sheet.ac) == ("Maren Holt", 6, 19)
    assert [maren] == herolab.read(herolab_xml())


def test_characters_are_in_order_and_a_minion_is_listed_once():
    members = {
        "statblocks_xml/10_Zed.xml": herolab_xml(character("Zed")),
        "statblocks_text/2.1_Biscuit.txt": BLOCK.replace("Odo Brandt", "Biscuit"),
        "statblocks_text/2_Maren.txt": BLOCK.replace("Odo Brandt", "Maren Holt"),
        "statblocks_xml/2_Maren.xml": herolab_xml(character(minions=[hound()])),
    }
    assert names(zipped(members)) == ["Maren Holt", "Biscuit", "Zed"]


def test_text_is_read_where_there_is_no_xml():
    members = {
        "statblocks_text/1.1_Pip.txt": BLOCK.replace("Odo Brandt", "Pip").encode("cp1252"),
        "statblocks_text/1_Odo_Brandt.txt": BLOCK,
        "statblocks_xml/2_Maren.xml": herolab_xml(),
    }
    found = read(zipped(members))
    assert [(each.name, each.sheet.max_hp) for each in found] == [
        ("Odo Brandt", 17),
        ("Pip", 17),
        ("Maren Holt", 52),
    ]


def test_a_portfolio_that_was_unpacked_and_zipped_again_is_read():
    members = {
        "Party/statblocks_xml/1_Éowa.xml": herolab_xml(),
        "__MACOSX/Party/statblocks_xml/._1_Éowa.xml": b"\0\5<document>",
    }
    assert names(zipped(members, zipfile.ZIP_STORED)) == ["Maren Holt"]


def test_only_the_stat_blocks_are_unpacked(monkeypatch):
    monkeypatch.setattr(limits, "SHEET_UNPACKED_BYTES", len(herolab_xml()))
    members = {"images/1.png": bytes(2**20), "statblocks_text/1_Hero.txt": BLOCK}
    assert names(zipped(members | {FIRST: herolab_xml()})) == ["Maren Holt"]


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (portfolio()[:-30], "damaged or cut short"),
        (zipped({FIRST: herolab_xml()}, zipfile.ZIP_STORED).replace(b"Maren", b"Karen"), "damaged"),
        (zipped({FIRST: herolab_xml(), "statblocks_xml/2_Odo.xml": ""}), "damaged"),
        (relisted(portfolio(), FLAGS, b"\1"), "has a password"),
        (zipped({FIRST: herolab_xml()}, zipfile.ZIP_BZIP2), "usual method, Deflate"),
        (zipped({"herolab/portfolio.xml": "<document/>"}), "no stat block that can be read"),
        (zipped({"statblocks_text/1_Zo.txt": "Zo CR 1\nEAC 11; KAC 13"}), "Starfinder"),
        (zipped({str(n): "" for n in range(limits.SHEET_ZIP_MEMBERS + 1)}), "over 50,000 files"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_refusals(data, why):
    with pytest.raises(Refusal, match=why):
        read(data)


def test_the_limit_on_unpacking_is_for_all_files_together(monkeypatch):
    monkeypatch.setattr(limits, "SHEET_UNPACKED_BYTES", 2**20)
    padded = herolab_xml() + b" " * 400_000
    with pytest.raises(Refusal, match="unpacks to over 1 MB"):
        read(zipped({f"statblocks_xml/{n}_Hero.xml": padded for n in range(3)}))


@pytest.mark.parametrize("declared", [100, 2**25, 2**32 - 2])
def test_a_bomb_is_stopped_whatever_size_it_declares(monkeypatch, declared):
    monkeypatch.setattr(limits, "SHEET_UNPACKED_BYTES", 2**20)
    bomb = relisted(zipped({FIRST: bytes(2**25)}), UNPACKED_SIZE, struct.pack("<I", declared))
    tracemalloc.start()
    try:
        with pytest.raises(Refusal):
            read(bomb)
        assert tracemalloc.get_traced_memory()[1] < 2**23
    finally:
        tracemalloc.stop()


def test_any_damage_gives_creatures_or_a_refusal():
    chance, whole = random.Random(13), portfolio()
    for _ in range(1_000):
        data = bytearray(whole)
        for _ in range(3):
            data[chance.randrange(len(data))] = chance.choice((0, 255, chance.randrange(256)))
        with suppress(Refusal):
            read(bytes(data))
