"""`/table export`: JSON, CSV and Markdown, for a GM and a player, under any upload limit."""

import csv
import gzip
import io
import json
from pathlib import Path
from typing import get_args

import pytest

from bot.model.entry_kinds import Kind
from bot.model.ledger import Entry
from tests.support.cards import text
from tests.support.fights import save_attack
from tests.support.other_bots import post_as_bot
from tests.support.sample_game import POOLS, play
from tests.support.servers import another_channel
from tests.support.story_rolls import narrate
from tests.support.transfers import files_of, limit_uploads, restore, upload

FORMATS = ("json", "csv", "markdown")


def rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


async def test_json_has_the_documented_keys(world):
    await play(world)
    export = await world.export()
    assert export["format"] == 1
    assert export["gm_pool"] == {"fate_dice": 6, "fate_die": 10}
    ana = {"name": "Ana", "npc": False, "fate_dice": 2, "fate_die": 20, "story_dice": 5}
    assert export["characters"][0].items() >= (ana | {"ac_bonus": 7}).items()
    assert await world.pools() == POOLS
    summaries = [(r["id"], r["total"], r["open"], r["outcome"]) for r in export["rolls"]]
    assert summaries[:2] == [(1, 3, False, "mostly_success"), (2, 17, False, "success")]
    assert summaries[-2:] == [(37, 15, True, "near_miss"), (38, 9, True, None)]

    await world.do(world.gm, "session end")
    for field in ("fate_dice", "story_dice", "ac_bonus"):
        assert set((await world.pools(field)).values()) == {0}


async def test_a_players_export_has_no_secret_in_any_format(world):
    await play(world)
    for format in FORMATS:
        full = (await world.download(format=format)).decode()
        public = (await world.download(world.ana, format=format)).decode()
        assert "Shield bash" in public
        for secret in ("Lurker", "Ambush from above", "Palm the key"):
            assert secret in full
            assert secret not in public
    export = await world.export(world.ana)
    # Nobody has yet seen what a near miss with this attack does.
    assert "Staggered" not in json.dumps(export)
    assert [roll["outcome"] for roll in export["rolls"] if roll["strike"]] == [
        "success",
        "near_miss",
    ]


async def test_a_revealed_roll_is_in_a_players_export(table):
    await table.do(table.gm, "roll", dice="1d20", label="Lurking", secret=True)
    await table.do(table.gm, "gm reveal")
    for format in FORMATS:
        assert b"Lurking" in await table.download(table.ana, format=format)


async def test_csv_has_a_row_for_each_entry_and_keeps_accents(world):
    await play(world)
    data = await world.download(format="csv")
    assert data.startswith(b"\xef\xbb\xbfEntry,")
    ledger = (await world.export())["ledger"]
    table = rows(data)
    assert [(int(r["Entry"]), r["Kind"]) for r in table] == [(e["id"], e["kind"]) for e in ledger]
    assert "She lands on the café roof" in [row["Text"] for row in table]
    assert [row["Text"] for row in table if row["Undone"]] == ["Splendid banter"]


@pytest.mark.parametrize("name", ["=1+1", "+Ann", "-Ann", "@Ann", 'a;=1,"b"'])
async def test_csv_keeps_a_formula_as_text(table, name):
    member = table.member(name)
    await table.do(member, "character create", name=name)
    await table.do(member, "roll", dice="1d4-9", label=name)
    row = rows(await table.download(format="csv"))[-1]
    assert row.pop("Total") == "-7"
    assert {row[column].replace("'", "") for column in ("Member", "Characters", "Text")} == {name}
    pieces = [piece for cell in row.values() for piece in cell.split(";")]
    assert not [piece for piece in pieces if piece.startswith(("=", "+", "-", "@"))]


async def test_the_chronicle_tells_the_story_as_it_stands(world):
    await play(world)
    chronicle = (await world.download(format="markdown")).decode()
    headings = [line for line in chronicle.splitlines() if line.startswith("#")]
    assert headings == ["# Marches of Ys", "## Session 1", "## Session 2: The drowned bell"]
    assert "\n\n> She lands on the café roof\n" in chronicle
    assert "> **Consequence:** Her rope is lost\n>\n> — Alex, for Ana\n" in chronicle
    assert "Splendid banter" not in chronicle


async def test_the_chronicle_shows_markup_as_typed(table):
    story = await table.do(table.ana, "story", dice=1, faces=(4,))
    await narrate(table, table.ana, story, "Look # here <img> [a](https://example.com)")
    chronicle = (await table.download(format="markdown")).decode()
    assert r"Look \# here \<img\> \[a\](https\://example.com)" in chronicle


@pytest.mark.parametrize("format", FORMATS)
async def test_a_large_export_is_compressed_or_split_and_never_cut(table, monkeypatch, format):
    whole = await table.download(format=format)
    for limit, is_split in ((len(whole) - 1, False), (60, True)):
        limit_uploads(monkeypatch, limit)
        result = await table.do(table.gm, "table export", format=format)
        names, parts = zip(*await files_of(result), strict=True)
        assert max(map(len, parts)) <= limit
        assert gzip.decompress(b"".join(parts)) == whole
        assert list(names) == sorted(set(names))
        assert names[0].endswith(".gz.001" if is_split else ".gz")
        assert ("join them" in text(result)) == is_split
        assert ("join some first" in text(result)) == (is_split and format == "json")


@pytest.mark.parametrize("order", [(0,), (0, 1, 2), (2, 0, 1), (0, 1, 2, 3)])
async def test_compressed_and_split_exports_import_again(table, monkeypatch, order):
    whole = await table.download()
    limit_uploads(monkeypatch, int(len(gzip.compress(whole)) / (len(order) - 0.3)))
    files = await files_of(await table.do(table.gm, "table export"))
    assert len(files) == len(order)
    limit_uploads(monkeypatch, 10**7)

    there = await another_channel(table)
    (name, data), *rest = (files[index] for index in order)
    if rest:
        await table.refused(upload(there, data, name=name), "parts")
    await restore(there, data, name=name, **{f"part{n}": f for n, f in enumerate(rest, 2)})
    assert await there.download() == whole


async def test_there_is_nothing_to_export_without_a_table(world):
    await world.refused(world.run(world.gm, "table export"), "no table")


async def test_paragraphs_of_a_narration_round_trip_and_stay_in_the_quotation(table):
    story = await table.do(table.ana, "story", dice=1, faces=(3,))
    await narrate(table, table.ana, story, "TOLD", "TWIST")
    export = (await table.download()).replace(b"TOLD", rb"She leaps.\n\n# She lands.\n1. Safe")
    export = export.replace(b"TWIST", rb"A rope\n- is lost")
    there = await another_channel(table)
    await restore(there, export)
    assert await there.download() == export
    assert (await there.download(format="markdown")).decode().splitlines()[-12:-3] == [
        *("> She leaps.", ">", r"> \# She lands.", ">", r"> 1\. Safe", ">"),
        *("> **Consequence:** A rope", ">", r"> \- is lost"),
    ]
    assert rows(await there.download(format="csv"))[-1]["Text"] == "She leaps. # She lands. 1. Safe"


async def test_a_reassigned_roll_and_a_replaced_attack_round_trip(table):
    message = await post_as_bot(table, "**Result**: 1d20 (8) + 5\n**Total**: 13")
    card = await table.ana.context_menu(table.channel, "Use fate dice", message)
    await table.reply(table.gm, await table.gm.click(card.response, label="Whose roll?"), "Bo")
    for effect in ("Winded", "Bleeding"):
        await save_attack(table, table.gm, "Gore", effect)
    export = await table.download()
    *_, moved, first, second = json.loads(export)["ledger"]
    assert (moved["kind"], [who["name"] for who in moved["who"]]) == ("reassign", ["Bo", "Ana"])
    assert [(each["kind"], each["turned"]) for each in (first, second)] == [
        ("attack_save", False),
        ("attack_save", True),
    ]

    there = await another_channel(table)
    await restore(there, export)
    assert await there.download() == export
    told = [row["What happened"] for row in rows(await there.download(format="csv"))[-3:]]
    assert "Bo's, and not Ana's" in told[0]
    assert ["replaced" in each for each in told[1:]] == [False, True]


def test_the_format_page_names_every_kind_and_field_of_an_entry():
    page = (Path(__file__).parents[3] / "docs" / "export-format.md").read_text(encoding="utf-8")
    assert [
        word for word in (*get_args(Kind), *Entry.__struct_fields__) if f"`{word}`" not in page
    ] == []
