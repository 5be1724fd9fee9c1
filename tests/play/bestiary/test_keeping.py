"""Filling, listing, exporting, emptying and erasing a bestiary."""

import json
import sqlite3

import pytest

from bot.model import limits
from bot.readers import whole_bestiary
from bot.store import bestiaries
from bot.store.errors import explain
from tests.support.bestiaries import VAULT, block, keep, summary, vault
from tests.support.cards import labels, raw_text, text
from tests.support.erasure import forget, left
from tests.support.exported import combatants
from tests.support.menus import offered
from tests.support.servers import add_gm, another_server
from tests.support.sheet_imports import attached
from tests.support.transfers import limit_uploads


async def listing(world, member=None):
    return await world.do(member or world.gm, "monster list", bestiary=True)


async def exported(world):
    reply = await world.press(world.gm, await listing(world), "Export")
    assert reply.response.ephemeral
    return await reply.response.attachments[0].read()


async def test_one_save_keeps_a_whole_zip_and_nothing_is_kept_before_it(table):
    before = table.dump()
    shown = await summary(table)
    assert shown.response.ephemeral and "6 creatures" in text(shown)
    assert table.dump() == before
    stale = table.frozen(shown)
    assert "6 added" in text(await table.press(table.gm, shown, "Save"))
    await table.refused(table.gm.click(stale, label="Save"), "dealt with")
    await table.restart()
    assert "Cliff Drake · Dire Wolf · Mud Spirit, Large" in text(await listing(table))
    assert (await table.export())["monsters"] == []


async def test_importing_again_updates(table):
    await keep(table)
    shown = await summary(table, block("wolf", 20) + block("Stoat", 4))
    assert "1 would replace" in text(shown)
    saved = text(await table.press(table.gm, shown, "Save"))
    assert "1 added · 1 updated. Your bestiary has 7 creatures." in saved
    await table.do(table.gm, "battle start", combatants="Wolf")
    assert (await combatants(table, "hp"))["wolf"] == 20


async def test_the_summary_names_the_gaps_and_a_file_lists_them_all(table):
    notes = vault(
        block("Thorn Hag", defences="DR 5/moonlight; SR 14"),
        block("Stoat", 4),
        block("Stoat", 4),
        block("Stoat", 9),
        "```statblock\nname: Broken\nac: 12\nhp: 5\nac: 14\nstats: [1, 1, 1, 1, 1, 1]\n```",
    )
    shown = await summary(table, notes)
    for line in (
        "3 creatures",
        "Files left out (1): Vault/Foes/4.md",
        "A defence not read (1): Thorn Hag",
        "names were taken (1): Stoat (2)",
    ):
        assert line in text(shown)
    saved = await table.press(table.gm, shown, "Save")
    report = (await table.press(table.gm, saved, "List the gaps")).response
    written = (await report.attachments[0].read()).decode()
    assert report.ephemeral and all(x in written for x in ("4.md", "YAML", "5/moonlight", "SR 14"))
    await table.do(table.gm, "battle start", combatants="Stoat (2)")
    assert (await combatants(table, "hp"))["Stoat (2)"] == 9


async def test_a_paste_is_kept_unless_it_was_cut(table):
    form = await table.do(table.gm, "sheet import", into="bestiary")
    assert "1 creature" in text(await table.gm.submit_modal(form, {"stat_block": block("Stoat")}))
    form = await table.do(table.gm, "sheet import", into="bestiary")
    cut = (block("Stoat") * 20)[: limits.PASTE_LENGTH]
    await table.refused(table.gm.submit_modal(form, {"stat_block": cut}), "Attach it")


async def test_only_a_gm_keeps_one_and_it_takes_no_who(table):
    options = {"file": attached(VAULT), "into": "bestiary"}
    await table.refused(table.run(table.ana, "sheet import", **options), "Only a GM")
    await table.refused(table.run(table.gm, "sheet import", who="Ana", **options), "Leave out who")


async def test_the_limit_counts_what_is_kept_already(table, monkeypatch):
    await keep(table)
    waiting = await summary(table, block("Stoat"))
    monkeypatch.setattr(limits, "BESTIARY_CREATURES", 6)
    await table.refused(table.gm.click(waiting.response, label="Save"), "holds 6", "add 1")
    assert "6 updated" in text(await keep(table))


async def test_a_save_that_fails_half_way_says_so_and_can_be_pressed_again(table, monkeypatch):
    monkeypatch.setattr(whole_bestiary, "BATCH_BYTES", 1)
    read = whole_bestiary.read(VAULT)

    async def as_read(*upload):
        return read

    monkeypatch.setattr(table.env.bot.desk.sheet_reader, "read_bestiary", as_read)
    shown, real, calls = await summary(table), bestiaries.keep, []

    async def failing(store, *rest):
        calls.append(rest)
        if len(calls) == 3:
            raise explain(sqlite3.OperationalError("disk I/O error"), table.path)
        await real(store, *rest)

    monkeypatch.setattr(bestiaries, "keep", failing)
    assert "Only 2 of the 6" in text(await table.gm.click(shown.response, label="Save"))
    assert "has 6 creatures" in text(await table.press(table.gm, shown, "Save"))


async def test_a_long_list_has_pages(table):
    await keep(table, "".join(block(f"Grub {a}{b}") for a in "ABCDEFG" for b in "abcdefghij"))
    first = await table.press(
        table.gm, await table.do(table.gm, "monster list"), "Your bestiary (70)"
    )
    assert "1 to 60 of 70" in text(first) and "Back" not in labels(first)
    last = await table.press(table.gm, first, "More")
    assert "Grub Gj" in text(last) and "Grub Aa" not in text(last) and "More" not in labels(last)


async def test_names_stay_text(table):
    shown = await summary(table, vault(block("")).replace(b"Foes/0", b"@here_"))
    saved = await table.press(table.gm, shown, "Save")
    for card in (saved, await listing(table)):
        assert "\\@here" in raw_text(card)


async def test_removing_one_leaves_a_tables_copy(table):
    await keep(table)
    await table.do(table.gm, "monster add", name="Dire Wolf")
    assert await offered(table, table.gm, "monster remove", "name", "wolf") == ["Wolf", "Dire Wolf"]
    await table.refused(table.run(table.gm, "monster remove", name="Wolf"), "in your bestiary")
    await table.do(table.gm, "monster remove", name="dire wolf", bestiary=True)
    part = table.run(table.gm, "monster remove", name="drake", bestiary=True)
    await table.reply(table.gm, await table.asked(part), "Cliff Drake")
    await table.refused(
        table.run(table.gm, "monster remove", name="Imp", bestiary=True), "no “Imp”"
    )
    assert "of 4" in text(await listing(table))
    assert [each["name"] for each in (await table.export())["monsters"]] == ["Dire Wolf"]


async def test_emptying_asks_first_and_spares_another_gms(table):
    second = await add_gm(table)
    await keep(table)
    await keep(table, member=second)
    asked = await table.press(table.gm, await listing(table), "Remove all")
    assert "of 6" in text(await listing(table))
    await table.press(table.gm, asked, "Empty it")
    assert "empty" in text(await listing(table))
    assert "of 6" in text(await listing(table, second))


@pytest.mark.parametrize("is_zipped", [False, True])
async def test_an_export_comes_back_the_same_on_another_server(table, monkeypatch, is_zipped):
    await keep(table)
    whole = await exported(table)
    there = await another_server(table)
    await there.do(there.gm, "session start")
    with monkeypatch.context() as patch:
        if is_zipped:
            limit_uploads(patch, len(whole))
        file = await exported(table)
    assert file.startswith(b"PK") == is_zipped
    await keep(there, file)
    assert await exported(there) == whole
    drake = json.loads(whole)["creatures"][0]
    assert (drake["name"], drake["sheet"]["defences"]) == ("Cliff Drake", ["immune fire"])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"1d20+7"', b'"1d20+"', "cannot be rolled"),
        (b"immune fire", b"immune soup", "defences cannot be read"),
        (b'"max_hp":73', b'"max_hp":-1', "max_hp"),
        (b'bestiary": 1', b'bestiary": 2', "storyfate_bestiary"),
    ],
)
async def test_a_damaged_export_is_refused_with_its_cause(table, old, new, cause):
    await keep(table)
    file = attached((await exported(table)).replace(old, new))
    await table.refused(table.run(table.gm, "sheet import", file=file, into="bestiary"), cause)


async def test_erasure_takes_it_with_its_copies_names_and_any_preview(table):
    second = await add_gm(table)
    await keep(table)
    await keep(table, block("Stoat"), second)
    await table.do(table.gm, "battle start", combatants="Roof Lurker")
    own = await table.do(table.gm, "privacy export")
    (server,) = json.loads(await own.response.attachments[0].read())["servers"]
    assert len(server["bestiary"]) == 6
    waiting = await summary(table)
    await forget(table, table.gm)
    assert left(table, table.gm, "Lurker", "lurker", "Drake", "Stoat") == ["Stoat"]
    await table.refused(table.gm.click(waiting.response, label="Save"), "lapsed")


async def test_erasure_everywhere_finds_a_server_that_holds_nothing_else(table):
    there = await another_server(table)
    await there.do(there.gm, "session start")
    await keep(there)
    await there.press(there.gm, await there.do(there.gm, "table delete"), "Delete table")
    assert "of 6" in text(await listing(there))
    await forget(table, table.gm, everywhere=True)
    assert left(table, table.gm, "Drake") == []


async def test_an_old_question_does_not_empty_what_came_after_it(table):
    await keep(table)
    asked = await table.press(table.gm, await listing(table), "Remove all")
    await keep(table, block("Stoat"))
    await table.refused(table.gm.click(asked.response, label="Empty it"), "has grown")
