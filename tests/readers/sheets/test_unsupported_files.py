"""Files that are not read get a sentence that says what they are, and ours are left alone."""

import gzip
import json
from pathlib import Path

import pytest

from bot.model.errors import Refusal
from bot.readers.sheets import collection
from bot.readers.sheets.unsupported_files import (
    what_bytes_are,
    what_json_is,
    what_text_is,
    what_xml_is,
)
from tests.support.sheet_portfolios import BLOCK, herolab_xml, portfolio
from tests.support.zips import zipped

EXPORT = Path(__file__).parents[2] / "fixtures" / "export-8.json"
PATHFINDER_2E = """**Bog Imp** Creature 2
**Perception** +8; darkvision
**Str** +1, **Dex** +4, **Con** +1, **Int** –1, **Wis** +2, **Cha** +0
**AC** 18; **Fort** +5, **Ref** +10, **Will** +8
**HP** 28
**Melee** [one-action] claw +10 (agile), **Damage** 1d6+3 slashing"""
STARFINDER = "Dock Drone CR 1\nInit +2\nDEFENSE HP 18\nEAC 11; KAC 13\nFort +1; Ref +3; Will +0"
FOURTH = "Bog Imp Level 2 Lurker\nHP 30; Bloodied 15\nAC 16; Fortitude 12, Reflex 15, Will 13"
FIFTH = """Creature 1
Armor Class 15
Hit Points 22 (4d8 + 4)
Saving Throws Str +3, Dex +4, Con +3, Int +2
Bloodied 1/Day. It holds the Fort +1 round, and regains HP 5."""


@pytest.mark.parametrize(
    ("data", "what"),
    [
        (b"\x89PNG\r\n\x1a\n", "a picture"),
        (b"\xff\xd8\xff\xe0", "a picture"),
        (b"RIFF\n\0\0\0WEBP", "a picture"),
        (b"\0\0\0\x18ftypheic", "a picture"),
        (b"{\\rtf1\\ansi Ogre}", "word processor"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "Word or Excel"),
        (zipped({"word/document.xml": "<w/>"}), "word processor"),
        (zipped({"xl/workbook.xml": "<w/>"}), "spreadsheet"),
        (zipped({"mimetype": "application/vnd.oasis.opendocument.text"}, 0), "word processor"),
        (zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}, 0), "spreadsheet"),
        (zipped({"Index/Document.iwa": ""}), "Pages"),
        (gzip.compress(b"{}", mtime=0), "/table import"),
        (b"Rar!\x1a\x07\0", "an archive"),
        (b"7z\xbc\xaf\x27\x1c", "an archive"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_bytes(data, what):
    with pytest.raises(Refusal, match=what):
        collection.read(data)


def test_the_bytes_of_what_we_read_are_left_alone():
    texts = [each.encode(code) for each in (BLOCK, "BMX Bandit") for code in ("utf-8", "utf-16-le")]
    for data in (b"", b"%PDF-1.7\n", b'{"a": 1}', portfolio(), herolab_xml(), *texts):
        assert what_bytes_are(data) is None


@pytest.mark.parametrize(
    ("document", "what"),
    [
        ({"name": "Ann", "type": "character", "system": {}, "items": []}, "Foundry"),
        ({"name": "Ann", "type": "npc", "data": {}, "items": []}, "Foundry"),
        ({"success": True, "data": {"baseHitPoints": 9}}, "D&D Beyond"),
        ({"character": {"baseHitPoints": 9}}, "D&D Beyond"),
        ({"success": True, "build": {"class": "Bard", "ancestry": "Elf"}}, "Pathbuilder 2e"),
        ({"portfolio": {}, "metadata": {}, "actors": {}}, "Hero Lab Online"),
        ({"schema_version": 2, "name": "Ann", "attribs": []}, "Roll20"),
        ({"type": "character", "character": {"name": "Ann", "attribs": []}}, "Roll20"),
        ({"creatures": [], "creatureProperties": []}, "Dicecloud"),
        ({"HP": {}, "AC": {}, "InitiativeModifier": 0}, "Improved Initiative"),
        ({"monster": [{"ac": [12], "hp": {}, "cr": "1"}]}, "5e.tools"),
        ({"results": [{"armor_class": 12, "challenge_rating": "1"}]}, "Open5e"),
        ([{"armor_class": 12, "challenge_rating": 1}], "Open5e"),
        ({"doc_id": "abc", "email": "pat@example.com"}, "Google document"),
        (json.loads(EXPORT.read_bytes()), "/table import"),
    ],
)
def test_json(document, what):
    assert what in str(what_json_is(document))


@pytest.mark.parametrize("document", [None, 3, "type system", [], [[]], {}, {"data": ["HP"]}])
def test_unknown_json(document):
    assert what_json_is(document) is None


@pytest.mark.parametrize(
    ("text", "what"),
    [
        ("<!-- saved from a site -->\n<!DOCTYPE html><html>", "web page"),
        ('<?xml version="1.0"?>\n<root version="4" release="8|CoreRPG:4">', "Fantasy Grounds"),
        ('<character version="1.0.3"><information/><display-properties>', "Aurora"),
        ("<character>\n<export><date/></export>", "PCGen"),
        ('<?xml version="1.0"?><pc version="5"><character>', "Fight Club"),
        ('<svg width="9">', "picture"),
    ],
)
def test_xml(text, what):
    assert what in str(what_xml_is(text))


def test_hero_lab_and_markdown_that_opens_with_a_tag_are_left_alone():
    assert what_xml_is(herolab_xml().decode()) is None
    assert what_xml_is(f"<div class='wide'>\n{BLOCK}") is None


@pytest.mark.parametrize(
    ("text", "what"),
    [
        ("https://www.dndbeyond.com/characters/1", "Export the character to PDF"),
        ("<https://ddb.ac/characters/1/abc>\n", "Export the character to PDF"),
        ("myth-weavers.com/sheet.html#id=1", "JSON"),
        ("[Imp](https://2e.aonprd.com/Monsters.aspx?ID=1)", "Only 3.5"),
        ("https://example.com/dndbeyond.com", "opens no links. Copy the stat block"),
        ("PCGVERSION:2.0\nCHARACTERNAME:Ann", "PCGen"),
        ('{"doc_id":"abc"}', "Google document"),
        (PATHFINDER_2E, "Pathfinder 2e stat block"),
        (PATHFINDER_2E.replace("Creature 2", "").replace("[one-action]", ""), "Pathfinder 2e stat"),
        (STARFINDER, "Starfinder stat block"),
        (FOURTH, "4e stat block"),
    ],
)
def test_text(text, what):
    assert what in str(what_text_is(text))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Ogre",
        FIFTH,
        BLOCK.replace("Odo Brandt", "Creature 2"),
        f"https://example.com/odo\n{BLOCK}",
        f"{STARFINDER}\n{'A long story. ' * 5_000}\n{BLOCK}",
        "Creature 3\nHit Dice: 2d8 (9 hp)\nhp 9\nSaves: Fort +3, Ref +0, Will +0",
    ],
    ids=range(7),
)
def test_a_text_with_a_block_of_ours_is_never_claimed(text):
    assert what_text_is(text) is None
