"""Reading an upload in pieces: junk is refused early, and an export reads as it does whole."""

import gzip
import json
import subprocess
import sys

import pytest

from bot.model import limits
from bot.model.errors import Refusal
from bot.play.transfer import packing
from bot.play.transfer.document import write_json
from bot.play.transfer.reading import read_export
from bot.readers.decoding import decode, decode_pieces
from scripts.make_fixtures import FOLDER
from tests.support import oversized
from tests.support.rich_game import holds

FILE = (FOLDER / "export-1.json").read_bytes()
UNDER_A_CAP = """
import pathlib, resource, sys
from bot.play.transfer.reading import read_export
from bot.model.errors import Refusal

pages = int(pathlib.Path("/proc/self/statm").read_text().split()[0])
cap = pages * resource.getpagesize() + 100 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
for path in pathlib.Path(sys.argv[1]).iterdir():
    try:
        read_export(path.read_bytes())
    except Refusal:
        print(path.name)
"""


def rewritten(upload):
    return write_json(read_export(upload), complete=True)


@pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS")
def test_oversized_uploads_are_refused_under_a_memory_cap(tmp_path):
    for name, data in oversized.uploads():
        (tmp_path / name).write_bytes(data)
    command = [sys.executable, "-c", UNDER_A_CAP, tmp_path]
    refused = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    assert sorted(refused.splitlines()) == sorted(path.name for path in tmp_path.iterdir())


@pytest.mark.parametrize("kind", oversized.TEXTS)
def test_junk_is_refused_within_its_first_megabytes(monkeypatch, kind):
    # Unpacking any more would be refused as too large.
    monkeypatch.setattr(limits, "IMPORT_BYTES", 5 * 2**20)
    with pytest.raises(Refusal) as refusal:
        read_export(oversized.gzipped(*oversized.TEXTS[kind]))
    assert "import limit" not in str(refusal.value)


@pytest.mark.parametrize("chunk", [1, 2, 3, 5, 64])
def test_it_does_not_matter_where_the_pieces_end(monkeypatch, chunk):
    whole = rewritten(FILE)
    assert holds(json.loads(whole), json.loads(FILE))
    monkeypatch.setattr(packing, "_CHUNK", chunk)
    with_points = json.dumps(json.loads(FILE, parse_int=float), indent=1)
    in_members = gzip.compress(FILE[:99]) + gzip.compress(FILE[99:]) + bytes(9)
    for upload in (FILE, with_points.encode("utf-16"), in_members):
        assert rewritten(upload) == whole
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
    upload = json.dumps(document, indent=24, sort_keys=True).encode()
    assert len(upload) > 10 * 2**20
    assert json.loads(rewritten(upload))["ledger"] == ledger


@pytest.mark.parametrize("name", ["\u200d", "\u3164", "War\u00adlord", "G\u2060M", "Wárlord"])
def test_any_name_that_the_release_could_store_imports(name):
    for old in ("Lurker", "Cyrène", "Marches of Ys"):
        upload = FILE.replace(f'"{old}"'.encode(), f'"{name}"'.encode())
        assert holds(json.loads(rewritten(upload)), json.loads(upload))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32-le"])
def test_pieces_decode_as_the_whole_does(encoding):
    data = '{"é": "🎲"}'.encode(encoding)
    assert "".join(decode_pieces(bytes([byte]) for byte in data)) == decode(data)


def test_another_encoding_is_told_to_save_as_utf8():
    with pytest.raises(Refusal, match="save it as UTF-8"):
        read_export(FILE.decode().encode("cp1252", "replace"))
