"""Reading an upload: junk is refused under caps, and an export reads however it is cut."""

import asyncio
import gzip
import json
import subprocess
import sys

import pytest

from bot.model import limits
from bot.model.errors import Refusal
from bot.play.transfer import handover, importing, packing
from bot.play.transfer.document import write_json
from bot.play.transfer.reading import read_export
from bot.readers.decoding import decode, decode_pieces
from scripts.make_fixtures import FOLDER
from tests.support import oversized
from tests.support.releases import holds
from tests.support.transfers import upload

FILE = (FOLDER / "export-1.json").read_bytes()
UNDER_A_CAP = """
import pathlib, resource, sys
from bot.play.transfer.reading import read_export
from bot.model.errors import Refusal

pages = int(pathlib.Path("/proc/self/statm").read_text().split()[0])
cap = pages * resource.getpagesize() + 200 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
for path in pathlib.Path(sys.argv[1]).iterdir():
    try:
        read_export(path.read_bytes())
    except Refusal:
        print(path.name)
"""


def rewritten(file):
    return write_json(read_export(file), complete=True)


@pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS")
def test_oversized_uploads_are_refused_under_a_memory_cap(tmp_path):
    for name, data in oversized.uploads():
        (tmp_path / name).write_bytes(data)
    command = [sys.executable, "-c", UNDER_A_CAP, tmp_path]
    refused = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    assert sorted(refused.splitlines()) == sorted(path.name for path in tmp_path.iterdir())


@pytest.mark.parametrize("kind", oversized.TEXTS)
def test_a_bomb_is_refused_before_it_is_all_unpacked(kind):
    with pytest.raises(Refusal, match="unpacks to over"):
        read_export(oversized.gzipped(*oversized.TEXTS[kind]))


def test_nothing_that_the_bot_packs_is_taken_for_a_bomb():
    monotonous = b"x" * 2**20
    parts = packing.pack(packing.File("export.json", monotonous), 2_000)
    assert packing.text_of(packing.join(parts)) == monotonous


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps a process's memory")
@pytest.mark.parametrize(
    ("start", "unit", "end"),
    [('[{"faces":[', "1,", "1]}]}"), ('[{"who":[', '{"key":"gm","name":"GM"},', "{}]}]}")],
    ids=["numbers", "objects"],
)
async def test_millions_of_tiny_values_meet_the_memory_cap(monkeypatch, tmp_path, start, unit, end):
    (tmp_path / "cramped.py").write_text(
        "import runpy\n"
        "from bot.model import limits\n"
        "limits.IMPORT_MEMORY_BYTES = 128 * 2**20\n"
        f"runpy.run_module({importing._READER!r}, run_name='__main__')"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(importing, "_READER", "cramped")
    file = '{"format":1,"ledger":' + start + unit * (30 * 2**20 // len(unit)) + end
    with pytest.raises(Refusal, match="more memory"):
        await asyncio.to_thread(importing._read_apart, file.encode())


async def test_a_file_that_takes_too_long_is_refused(world, monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_SECONDS", 0)
    await world.refused(upload(world, FILE), "took over 0 seconds")


@pytest.mark.parametrize("path", sorted(FOLDER.glob("export-*.json")), ids=lambda path: path.name)
def test_the_bot_is_handed_the_game_that_was_checked(path):
    checked = read_export(path.read_bytes())
    handed = handover.from_lines(handover.to_lines(checked))
    assert list(handed.game.server) == list(checked.game.server)
    assert list(handed.game.state) == list(checked.game.state)
    assert handed.game.state.last_entry == checked.game.state.last_entry
    assert handed.ledger == checked.ledger


def test_a_fault_is_told_with_its_place():
    with pytest.raises(Refusal, match=r"not valid JSON .*byte 12\b"):
        read_export(b'{"format":1,,}')
    document = json.loads(FILE)
    document["ledger"][3]["at"] = "noon"
    with pytest.raises(Refusal, match=r"at ledger\[3\]\.at"):
        read_export(json.dumps(document).encode())


@pytest.mark.parametrize("chunk", [1, 2, 3, 5, 64])
def test_it_does_not_matter_where_the_pieces_end(monkeypatch, chunk):
    whole = rewritten(FILE)
    assert holds(json.loads(whole), json.loads(FILE))
    monkeypatch.setattr(packing, "_CHUNK", chunk)
    with_points = json.dumps(json.loads(FILE, parse_int=float), indent=1)
    in_members = gzip.compress(FILE[:99]) + gzip.compress(FILE[99:]) + bytes(9)
    for file in (FILE, with_points.encode("utf-16"), in_members):
        assert rewritten(file) == whole
    assert rb"A\\u0000" in rewritten(FILE.replace(b"Shield bash", rb"A\\u0000"))
    with pytest.raises(Refusal, match="NUL"):
        read_export(FILE.replace(b"Shield bash", rb"A\\\u0000"))


def test_a_long_export_imports_however_loosely_it_is_indented():
    document = json.loads(FILE)
    ledger = document["ledger"]
    crowd = [{"key": f"mob:{n}{'é' * 45}", "name": "é" * 50} for n in range(1_000)]
    last = ledger[-1] | {"movements": []}
    ledger += [last | {"id": len(ledger) + n} for n in range(1, 5_001)]
    ledger[-1]["who"] = crowd
    file = json.dumps(document, indent=24, sort_keys=True).encode()
    assert len(file) > 10 * 2**20
    assert json.loads(rewritten(file))["ledger"] == ledger


@pytest.mark.parametrize("name", ["\u200d", "\u3164", "War\u00adlord", "G\u2060M", "Wárlord"])
def test_any_name_that_the_release_could_store_imports(name):
    for old in ("Lurker", "Cyrène", "Marches of Ys"):
        file = FILE.replace(f'"{old}"'.encode(), f'"{name}"'.encode())
        assert holds(json.loads(rewritten(file)), json.loads(file))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32-le"])
def test_pieces_decode_as_the_whole_does(encoding):
    data = '{"é": "🎲"}'.encode(encoding)
    assert "".join(decode_pieces(bytes([byte]) for byte in data)) == decode(data)


def test_another_encoding_is_told_to_save_as_utf8():
    with pytest.raises(Refusal, match="save it as UTF-8"):
        read_export(FILE.decode().encode("cp1252", "replace"))
