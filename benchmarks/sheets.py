"""What the worst files for `/sheet import` cost the bot, and everyone else on it."""

import asyncio
import zlib
from collections.abc import Iterator
from contextlib import suppress

import psutil

from benchmarks.load import serving, settle
from benchmarks.report import Run
from benchmarks.uploads import peak_bytes
from benchmarks.vault import vault
from bot.model import limits
from tests.support import sheet_forms
from tests.support.sheet_stat_blocks import FIFTH_2014, SRD35, pathfinder
from tests.support.zips import zipped
from tests.wire.members import Upload
from tests.wire.tables import Table

_MEBIBYTE = 2**20
_LARGEST_VAULT = "a vault of the most notes"


def _filled(start: str, repeated: str) -> bytes:
    return (start + repeated * (limits.SHEET_BYTES // len(repeated))).encode()[: limits.SHEET_BYTES]


def _pdf_bomb() -> bytes:
    packer = zlib.compressobj()
    bomb = b"".join(packer.compress(bytes(_MEBIBYTE)) for _ in range(2_000)) + packer.flush()
    head = b"%PDF-1.7\n1 0 obj\n<</Type/XRef/Size 2/W[1 1 1]/Root 1 0 R/Filter/FlateDecode"
    tail = b"\nendstream\nendobj\nstartxref\n9\n%%EOF"
    return head + b"/Length %d>>\nstream\n" % len(bomb) + bomb + tail


def files() -> Iterator[tuple[str, bytes]]:
    yield "an ordinary stat block", SRD35.encode()
    yield "an ordinary PDF", sheet_forms.beyond_pdf()
    imps = (FIFTH_2014.replace("Mire", f"Pit {n}") for n in range(limits.SHEET_CREATURES))
    yield "the most creatures", "\n".join(imps).encode()
    yield _LARGEST_VAULT, vault(limits.SHEET_CREATURES)
    yield "a vault with a note too many", vault(limits.SHEET_CREATURES + 1)
    prose = "She sold the armor, whose AC was poor, and took the road north.\n" * 30
    yield (
        "the most notes of prose",
        zipped({f"{n}.md": prose for n in range(limits.SHEET_ZIP_MEMBERS)}),
    )
    yield "a note of 400 MB unpacked", zipped({"a.md": b" " * (400 * _MEBIBYTE)})
    yield "a byte too large", bytes(limits.SHEET_BYTES + 1)
    yield "a PDF of 2 GB unpacked", _pdf_bomb()
    members = {"index.xml": b"", "statblocks_xml/1.xml": b" " * (400 * _MEBIBYTE)}
    yield "a portfolio of 400 MB unpacked", zipped(members)
    yield "XML entities", b'<?xml version="1.0"?><!DOCTYPE d [<!ENTITY a "aa">]><document>&a;'
    yield "deep XML", _filled("<document>", "<a>")
    yield "deep JSON", _filled("", '{"a":')
    yield "broad JSON", b"[" + b"[]," * (limits.SHEET_BYTES // 3 - 2) + b"[]]"
    yield "short lines", _filled("", "a\n")
    yield "the most lines", b"AC 1\n" * limits.SHEET_LINES
    yield "brackets", _filled(SRD35, "(")
    yield "endless skills", _filled(pathfinder().rstrip(), ", Swim +1")
    yield "endless actions", _filled(FIFTH_2014, "Jab. Melee Attack Roll: +1. Hit: 1 damage.\n")


async def measure(run: Run) -> None:
    if not psutil.LINUX:
        run.note("Skipped: only Linux caps the reader's memory.")
        return
    async with serving(run.folder / "sheets") as bot:
        table = Table.gather(bot.discord)
        await table.gm.slash("help")
        await settle(bot)
        process = psutil.Process(bot.pid)
        idle, slowest, largest, waited = process.memory_info().rss, 0.0, 0, 0.0
        for name, data in files():
            asking = asyncio.ensure_future(table.gm.slash("sheet import", file=Upload("a", data)))
            reader = 0
            while not asking.done():
                waited = max(waited, (await table.players[0].slash("help")).latency)
                for child in process.children():
                    with suppress(OSError, IndexError):
                        reader = max(reader, peak_bytes(child.pid))
                await asyncio.sleep(0.1)
            answer = await asking
            said = answer.reply.text.partition("\n")[0][:50]
            assert "went wrong" not in said, name
            run.note(f"{name:<32} {answer.latency:5.1f} s {reader / _MEBIBYTE:4.0f} MiB  {said}")
            if name == _LARGEST_VAULT:
                # So that a machine of half the speed reads it too.
                share = answer.latency / limits.SHEET_SECONDS
                run.target("the largest vault / the time limit", share, "under", 0.5)
            slowest, largest = max(slowest, answer.latency), max(largest, reader)
        extra = peak_bytes(bot.pid) - idle
    run.target("slowest answer / the time limit", slowest / limits.SHEET_SECONDS, "under", 1.1)
    run.target("largest reader / its limit", largest / limits.SHEET_MEMORY_BYTES, "under", 1)
    run.target("the bot's own peak over idle, MiB", extra / _MEBIBYTE, "under", 100)
    run.target("longest wait for another member's /help, s", waited, "under", 0.5)
