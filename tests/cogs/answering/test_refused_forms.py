"""A form that is refused after it has closed can be opened again, filled in."""

import pytest

from tests.support.cards import text


def filled(form):
    inputs = [row["component"] for row in form.modal["components"]]
    chosen = {
        each["custom_id"]: option["value"]
        for each in inputs
        for option in each.get("options", ())
        if option.get("default")
    }
    return {each["custom_id"]: each.get("value") or "" for each in inputs} | chosen


@pytest.mark.parametrize("restart", [False, True])
async def test_an_attack_is_corrected_without_typing_it_again(table, restart):
    typed = {
        "name": "Bite *of* <@1> \\doom",
        "to_hit": "1d20+",
        "damage": "2d6+3",
        "effect": "- [a](https://x.test) 1. **Name**",
        "near_miss": "4; 1d6; > prone",
    }
    refusal = await table.gm.submit_modal(await table.do(table.gm, "attack save"), typed)
    assert refusal.response.ephemeral and "To hit:" in text(refusal)
    if restart:
        await table.restart()
    form = await table.press(table.gm, refusal, "Edit and try again")
    assert filled(form) == typed
    await table.gm.submit_modal(form, typed | {"to_hit": "1d20+4"})
    assert (await table.export())["attacks"][0]["effect"] == typed["effect"]


async def test_a_new_character_keeps_its_alignment(table):
    dee = table.member("Dee")
    typed = {"name": "Dax", "level": "x", "alignment": "CE"}
    form = await table.press(dee, table.board, "Join")
    refusal = await dee.submit_modal(form, typed | {"alignment": ["CE"]})
    form = await table.press(dee, refusal, "Edit and try again")
    assert filled(form) == typed | {"statements": "", "file": ""}
    await dee.submit_modal(form, {"name": "Dax", "level": "4", "alignment": ["CE"]})
    assert "Dax" in text(table.board)


async def test_the_longest_narration_comes_back_with_its_paragraphs(table):
    card = await table.do(table.ana, "story", dice=1, faces=[3])
    typed = {"narration": "*" * 490 + "\n\n" + "_" * 508, "consequence": " "}
    refusal = await table.ana.submit_modal(await table.press(table.ana, card, "Narrate"), typed)
    form = await table.press(table.ana, refusal, "Edit and try again")
    assert filled(form) == typed | {"consequence": ""}
