"""Statements in the form that Join opens."""

import json

import pytest

from bot.model import limits
from tests.support.cards import text
from tests.support.sheet_imports import attached
from tests.support.sheet_stat_blocks import pathfinder

TYPED = {"name": "Dara", "level": "2", "alignment": ["N"]}


@pytest.fixture
def dee(table):
    return table.member("Dee")


async def statements_of(table, name):
    return next(c["statements"] for c in (await table.export())["characters"] if c["name"] == name)


async def test_statements_are_parted_by_lines_or_semicolons_and_earn_a_die(table, dee):
    form = await table.press(dee, table.board, "Join")
    await table.restart()
    await dee.submit_modal(form, TYPED | {"statements": "Never lies\n\nSwims well; Hates rats\n"})
    assert await statements_of(table, "Dara") == ["Never lies", "Swims well", "Hates rats"]
    story = await table.do(dee, "story", dice=1, statement="Swims well", faces=[1, 4])
    assert "Story roll: complete success" in text(story)


async def test_they_go_with_a_sheet_file(table, dee):
    form = await table.press(dee, table.board, "Join")
    typed = TYPED | {"statements": "Never lies\nSwims well", "file": attached(pathfinder())}
    await table.press(dee, await dee.submit_modal(form, typed), "Save")
    assert await statements_of(table, "Dara") == ["Never lies", "Swims well"]
    assert "AC 18" in text(await table.do(dee, "sheet show"))


@pytest.mark.parametrize("file", [{}, {"file": attached(pathfinder())}])
async def test_too_many_are_refused_and_kept_for_another_try(table, dee, file):
    many = "\n".join(f"Truth {n}" for n in range(limits.STATEMENTS + 1))
    form = await table.press(dee, table.board, "Join")
    refusal = await dee.submit_modal(form, TYPED | file | {"statements": many})
    assert "Leave some out" in text(refusal) and "Dara" not in await table.pools()
    again = await table.press(dee, refusal, "Edit and try again")
    assert json.dumps(many) in json.dumps(again.modal)


@pytest.mark.parametrize("setting", ["story", "statement_bonus"])
async def test_a_table_with_no_use_for_them_does_not_ask(table, dee, setting):
    await table.do(table.gm, "table settings", **{setting: False})
    form = await table.press(dee, table.board, "Join")
    assert "statements" not in json.dumps(form.modal)
    await dee.submit_modal(form, TYPED)
    assert await statements_of(table, "Dara") == []
