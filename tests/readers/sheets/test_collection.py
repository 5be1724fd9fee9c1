"""A whole upload: one file, or a zip of them such as an Obsidian vault."""

import zipfile

import msgspec
import pytest

from bot.model import limits
from bot.model.errors import Refusal
from bot.readers.sheets import collection, formats
from bot.readers.sheets.collection_model import Collection, Skipped
from tests.support import sheet_forms
from tests.support.sheet_portfolios import character, herolab_xml, portfolio
from tests.support.sheet_stat_blocks import FIFTH_2014, SRD35, pathfinder
from tests.support.zips import zipped

PICTURE = b"\x89PNG\r\n\x1a\n AC 12 hp 7 Str 3"
PROSE = "# Session 4\nThe party sold the armor. The gate has AC 15 and hp 40."


def note(name="Mire Imp", more=""):
    return (
        f"```statblock\nname: {name}\nsize: Small\ntype: fiend\nalignment: chaotic evil\nac: 13\n"
        f"hp: 14\nhit_dice: 4d6\nstats: [8, 16, 10, 9, 12, 11]\n{more}```\n"
    )


def names(members, method=zipfile.ZIP_DEFLATED):
    return [each.name for each in collection.read(zipped(members, method)).creatures]


def test_one_file_is_a_collection_of_its_creatures():
    data = (SRD35 + FIFTH_2014).encode()
    assert collection.read(data) == Collection(formats.read(data))


def test_a_vault_gives_its_creatures_and_counts_what_holds_none():
    found = collection.read(
        zipped(
            {
                "Vault/": "",
                "Vault/Beasts/b.md": note("Bog Imp"),
                "Vault/Beasts/a.md": note("Ash Imp"),
                "Vault/Beasts/a copy.md": note("Ash Imp"),
                "Vault/.obsidian/app.json": "{}",
                "Vault/.trash/old.md": note("Old Imp"),
                "__MACOSX/Vault/Beasts/._a.md": b"\0\5\x16\7",
                "Vault/Art/imp.png": PICTURE,
                "Vault/Session 4.md": PROSE,
                "Vault/Empty.md": "",
            }
        )
    )
    assert [each.name for each in found.creatures] == ["Ash Imp", "Bog Imp"]
    assert (found.skipped, found.passed_over) == ([], 6)
    assert msgspec.json.decode(msgspec.json.encode(found), type=Collection) == found


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_a_zip_may_hold_every_format(method):
    files = [
        SRD35.encode(),
        pathfinder().encode("utf-16"),
        FIFTH_2014.encode(),
        sheet_forms.beyond_pdf(),
        sheet_forms.mythweavers_35(),
        sheet_forms.mythweavers_5e(),
        herolab_xml(character("Zed")),
        portfolio(),
    ]
    found = collection.read(
        zipped({f"./Sword/documents/{n}": x for n, x in enumerate(files)}, method)
    )
    assert found == Collection([each for file in files for each in formats.read(file)])


@pytest.mark.parametrize(
    ("file", "why"),
    [
        (
            note(more="ac: 19\n"),
            "That Obsidian stat block is not valid YAML, at or just above “ac:”.",
        ),
        (
            "```statblock\nlayout: Fate\n```",
            "That is text with no stat block that the bot can read.",
        ),
        (
            "```statblock\ncreature: Goblin\n```",
            "Its stat block only names a creature that is kept elsewhere.",
        ),
        (SRD35.encode("cp1252"), "That file is not Unicode text."),
        (zipped({"a.md": note()}), "That is a zip inside a zip, and has to be uploaded by itself."),
        (portfolio()[:-30], "That zip is damaged or cut short."),
    ],
    ids=lambda each: each[:30] if isinstance(each, str) else "",
)
def test_a_bad_file_is_listed_with_its_cause(file, why):
    found = collection.read(zipped({"Beasts/bad": file, "Beasts/good.md": note()}))
    assert [each.name for each in found.creatures] == ["Mire Imp"]
    assert found.skipped == [Skipped("Beasts/bad", why)]


def test_a_fault_in_a_reader_costs_only_that_file(monkeypatch):
    read = formats.read
    monkeypatch.setattr(formats, "read", lambda data, _: [][0] if b"Ash" in data else read(data))
    found = collection.read(zipped({"a.md": note("Ash Imp"), "b.md": note()}))
    assert (len(found.creatures), found.skipped) == (1, [Skipped("a.md", collection.FAILED)])


def test_a_file_that_was_damaged_in_the_zip_is_listed():
    data = zipped({"a.md": note("Ash Imp"), "b.md": note()}, zipfile.ZIP_STORED)
    found = collection.read(data.replace(b"Ash", b"Elm"))
    assert found.skipped == [Skipped("a.md", "That zip is damaged or cut short.")]


def test_a_note_that_gives_only_some_of_its_blocks_is_listed():
    found = collection.read(zipped({"a.md": note() + "```statblock\ncreature: Goblin\n```"}))
    assert found.skipped == [Skipped("a.md", "Only 1 of its 2 stat blocks could be read.")]


@pytest.mark.parametrize("name", ["<% tp.file.title %>", '"{{title}}"', "{{title}}"])
def test_a_template_is_no_creature(name):
    found = collection.read(zipped({"Templates/Monster.md": note(name), "a.md": note()}))
    assert (len(found.creatures), found.skipped, found.passed_over) == (1, [], 1)


def test_a_creature_whose_note_has_code_in_it_is_no_template():
    assert names({"a.md": note() + "<% tp.date.now() %>"}) == ["Mire Imp"]


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("Beasts/dire-wolf.md", "Dire Wolf"),
        ("Beasts\\Will-o'-Wisp.md", "Will-o'-Wisp"),
        ("hag's_cat.txt", "Hag's Cat"),
        ("Fe\u0301e.md", "Fée"),
    ],
)
def test_a_creature_with_no_name_takes_its_notes(path, name):
    assert names({path: note("")}) == [name]


def test_a_name_that_macos_did_not_mark_as_utf8_is_read():
    data = zipped({"F~~e.md": note("")}).replace(b"F~~e", "Fée".encode())
    assert collection.read(data).creatures[0].name == "Fée"


def test_notes_beside_an_unpacked_portfolio_are_not_lost():
    assert names({"statblocks_xml/1.xml": herolab_xml(), "a.md": note()}) == [
        "Mire Imp",
        "Maren Holt",
    ]


@pytest.mark.parametrize(
    ("members", "why"),
    [
        ({}, "no stat block or sheet in it. Zip the folder"),
        ({"a.md": PROSE, "b.png": PICTURE}, "no stat block or sheet in it"),
        ({"a.md": note(more="ac: 19\n")}, "a.md: That Obsidian stat block is not valid"),
    ],
)
def test_a_zip_with_no_creature_is_refused(members, why):
    with pytest.raises(Refusal, match=why):
        collection.read(zipped(members))


def test_prose_that_only_speaks_of_armor_is_not_searched(monkeypatch):
    monkeypatch.delattr(formats, "read")
    with pytest.raises(Refusal, match="no stat block or sheet"):
        names({"a.md": "Her AC is poor, but she has the hit points for it."})


def test_too_many_notes_are_refused_before_any_is_read(monkeypatch):
    monkeypatch.setattr(limits, "SHEET_CREATURES", 2)
    assert len(names({"a": note("A"), "b": note("B"), "c": PROSE})) == 2
    monkeypatch.delattr(formats, "read")
    with pytest.raises(Refusal, match="at least 3 creatures"):
        names({name: note(name) for name in "ABC"})


@pytest.mark.parametrize("first", ["AB", "ABC"])
def test_the_limit_on_creatures_is_for_all_files_together(monkeypatch, first):
    monkeypatch.setattr(limits, "SHEET_CREATURES", 2)
    with pytest.raises(Refusal, match="at least 3 creatures"):
        names({"a": "".join(map(note, first)), "b": note("D")})


def test_the_list_of_bad_files_has_an_end(monkeypatch):
    monkeypatch.setattr(limits, "SHEET_CREATURES", 2)
    with pytest.raises(Refusal, match="Over 2 files in that zip cannot be read"):
        names(dict.fromkeys("abc", "```statblock\n```") | {"d": note()})


def test_zips_inside_count_against_the_same_limits(monkeypatch):
    inner = zipped({"statblocks_xml/1.xml": herolab_xml() + b" " * 400_000, "index.xml": ""})
    members = {f"{n}.por": inner for n in range(3)}
    monkeypatch.setattr(limits, "SHEET_UNPACKED_BYTES", 2**20)
    with pytest.raises(Refusal, match="unpacks to over 1 MB"):
        names(members)
    monkeypatch.setattr(limits, "SHEET_ZIP_MEMBERS", 4)
    with pytest.raises(Refusal, match="over 4 files"):
        names(members)
