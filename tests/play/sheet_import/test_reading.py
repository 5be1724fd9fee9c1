"""A file is known by its content, and can cost the bot no more than the limits."""

import asyncio
import codecs
import json
import logging
import subprocess
import sys
import textwrap
import zlib

import pytest

from bot.model import limits
from bot.model.errors import Refusal
from bot.play.sheet_import import reading
from bot.readers.sheets import formats
from tests.support.cards import text
from tests.support.sheet_forms import mythweavers_35
from tests.support.sheet_imports import attached
from tests.support.sheet_portfolios import herolab_xml, portfolio
from tests.support.sheet_stat_blocks import FIFTH_2014, FIFTH_2024, SRD35, pathfinder
from tests.support.zips import zipped

BLOCKS = {"3.5": SRD35, "pf": pathfinder(), "2014": FIFTH_2014, "2024": FIFTH_2024}


def wrapped(block):
    lines = (
        textwrap.fill(line, 48, expand_tabs=False, replace_whitespace=False, break_on_hyphens=False)
        if "|" not in line
        else line
        for line in block.splitlines()
    )
    return "\n".join(lines)


SAVED_AS = {
    "windows": lambda s: s.replace("\n", "\r\n").encode(),
    "old mac": lambda s: s.replace("\n", "\r").encode(),
    "mark": lambda s: codecs.BOM_UTF8 + s.encode(),
    "utf-16": lambda s: s.encode("utf-16"),
    "utf-16, big-endian": lambda s: codecs.BOM_UTF16_BE + s.encode("utf-16-be"),
    "phone dashes": lambda s: s.replace("−", "–").replace("8-2", "8—2").encode(),
    "no-break spaces": lambda s: s.replace(" ", "\u00a0").encode(),
    "code fence": lambda s: f"```text\n{s}```".encode(),
    "quoted": lambda s: textwrap.indent(s, "> ").encode(),
    "double-spaced": lambda s: s.replace("\n", "  \n\n").encode(),
    "tabs as spaces": lambda s: s.replace("\t", "    ").encode(),
    "wrapped": lambda s: wrapped(s).encode(),
}


@pytest.mark.parametrize("how", SAVED_AS)
@pytest.mark.parametrize("game", BLOCKS)
def test_how_a_stat_block_was_saved_makes_no_difference(game, how):
    (clean,) = formats.read(BLOCKS[game].encode())
    assert clean.sheet.ac and clean.sheet.rolls[0].damage
    assert formats.read(SAVED_AS[how](BLOCKS[game])) == [clean]


@pytest.mark.parametrize("how", ["windows", "mark", "utf-16", "utf-16, big-endian"])
def test_nor_how_xml_was(how):
    assert formats.read(SAVED_AS[how](f"\n{herolab_xml().decode()}")) == formats.read(herolab_xml())


@pytest.mark.parametrize("how", ["windows", "mark", "utf-16", "code fence"])
def test_nor_how_json_was(how):
    saved = SAVED_AS[how](mythweavers_35().decode()).replace(b"```text", b"```json")
    assert formats.read(saved) == formats.read(mythweavers_35())


def test_xml_may_be_in_the_encoding_that_it_declares():
    early = herolab_xml(notice="Pathfinder®").decode().replace("UTF-8", "ISO-8859-1")
    assert formats.read(early.encode("latin-1")) == formats.read(herolab_xml())


async def test_a_files_name_makes_no_difference(table):
    for content, name, words in ((portfolio(), "a.pdf", "Maren"), (SRD35, "b.json", "Stalker")):
        assert words in text(
            await table.do(table.ana, "sheet import", file=attached(content, name))
        )


FOUNDRY = {
    "name": "Vex",
    "type": "character",
    "system": {"abilities": {}},
    "items": [],
    "prototypeToken": {},
}
PATHBUILDER = {
    "success": True,
    "build": {"name": "Vex", "ancestry": "Elf", "class": "Bard", "keyability": "dex"},
}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (" \n", "empty"),
        ("Dear diary, I rolled a 1.", "no stat block"),
        (SRD35.encode("cp1252"), "save it as UTF-8"),
        (b"\x89PNG\r\n\x1a\n" + bytes(50), "picture"),
        (json.dumps(FOUNDRY), "Foundry"),
        (json.dumps(PATHBUILDER), "Pathbuilder"),
        ('{"Name": "Vex", "AC": "1', "cut short"),
        ("[1, 2]", "JSON"),
        ("a\n" * (limits.SHEET_LINES + 2), "lines"),
        ("Age\tSize\tHit Dice (hp)\tStr\nWhelp\tT\t3d12+3 (22)\t11", "dragons by age"),
        ("[" * 100_000, "stat block"),
        ("<?xml version='1.0'?><recipe/>", "XML"),
        (zipped({"holiday.txt": "Dear all"}), "zip"),
        (b"%PDF-1.7 and then nothing", "PDF"),
        ("https://www.dndbeyond.com/characters/1", "link"),
    ],
    ids=lambda each: each if len(each) < 20 else "",
)
async def test_any_other_file_is_named_for_what_it_is(table, content, words):
    await table.refused(table.run(table.ana, "sheet import", file=attached(content)), words)


async def test_a_tables_export_is_sent_to_its_own_command(table):
    file = attached(await table.download())
    await table.refused(table.run(table.gm, "sheet import", file=file), "/table import")


async def test_a_file_past_the_limit_is_refused_and_never_downloaded():
    async def download():
        pytest.fail("it was downloaded")

    with pytest.raises(Refusal, match="20 MB"):
        await reading.FileReader().read(limits.SHEET_BYTES + 1, download)


def test_too_many_creatures_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "SHEET_CREATURES", 1)
    with pytest.raises(Refusal, match="2 creatures"):
        formats.read((SRD35 + FIFTH_2014).encode())


@pytest.mark.parametrize("game", BLOCKS)
def test_a_repeated_block_does_not_hide_that_a_file_has_too_many(monkeypatch, game):
    monkeypatch.setattr(limits, "SHEET_CREATURES", 2)
    file = "\n".join(f"{name} {BLOCKS[game].lstrip('# ')}" for name in ("Old", "Old", "Red", "Sly"))
    with pytest.raises(Refusal, match="at least 3 creatures"):
        formats.read(file.encode())


def test_the_bot_loads_no_library_for_a_format_until_a_file_needs_it():
    program = (
        "import sys, cogs.runtime.client, cogs.commands.sheets\n"
        "from bot.readers.sheets import formats\n"
        "formats.read(sys.stdin.buffer.read())\n"
        "print(*sorted({'pypdf', 'defusedxml'} & sys.modules.keys()))"
    )
    for file, loaded in ((SRD35.encode(), b""), (herolab_xml(), b"defusedxml")):
        done = subprocess.run(
            [sys.executable, "-c", program], input=file, capture_output=True, check=True
        )
        assert done.stdout.strip() == loaded


@pytest.fixture
def instead_of_reading(monkeypatch, tmp_path):
    """The real process, with its caps, around a reader that misbehaves."""

    def misbehave(body):
        (tmp_path / "misbehaving.py").write_text(
            "import os, time\n"
            "from bot.model.errors import Refusal\n"
            "from bot.readers.sheets import __main__, formats\n"
            f"def read(data): {body}\n"
            "formats.read = read\n"
            "__main__.main()"
        )
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.setattr(reading, "_READER", "misbehaving")

    return misbehave


async def read(data=b""):
    async def download():
        return data

    return await reading.FileReader().read(len(data), download)


async def test_a_reader_that_hangs_is_stopped_and_holds_nobody_up(instead_of_reading, monkeypatch):
    instead_of_reading("time.sleep(600)")
    monkeypatch.setattr(limits, "SHEET_SECONDS", 1)
    hanging = asyncio.create_task(read())
    await asyncio.sleep(0.01)
    assert not hanging.done()
    with pytest.raises(Refusal, match="took over 1 seconds"):
        await hanging


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps a process's memory")
async def test_a_reader_cannot_take_more_memory_than_the_limit(instead_of_reading):
    instead_of_reading(f"return len(bytes({limits.SHEET_MEMORY_BYTES})) and []")
    with pytest.raises(Refusal, match="more memory"):
        await read()


async def test_a_pdf_that_unpacks_to_a_gigabyte_is_refused():
    packer = zlib.compressobj(1)
    bomb = b"".join(packer.compress(bytes(2**20)) for _ in range(1024)) + packer.flush()
    head = b"%PDF-1.7\n1 0 obj\n<</Type/XRef/Size 2/W[1 1 1]/Root 1 0 R/Filter/FlateDecode"
    tail = b"\nendstream\nendobj\nstartxref\n9\n%%EOF"
    with pytest.raises(Refusal):
        await read(head + b"/Length %d>>\nstream\n" % len(bomb) + bomb + tail)


async def test_the_reader_is_not_given_the_token(instead_of_reading, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "hush")
    instead_of_reading("raise Refusal('{all}', all=str(os.environ))")
    with pytest.raises(Refusal, match="PYTHONPATH") as refusal:
        await read()
    assert "hush" not in str(refusal.value)


async def test_a_readers_fault_is_logged_without_the_files_words(table, instead_of_reading, caplog):
    instead_of_reading("raise KeyError(data)")
    table.expects_errors = True
    with caplog.at_level(logging.ERROR):
        result = await table.run(table.ana, "sheet import", file=attached("my secret backstory"))
    assert "Nothing was changed" in text(result)
    assert "KeyError" in caplog.text and "backstory" not in caplog.text
