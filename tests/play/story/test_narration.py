"""Narrate, on a Story roll's card."""

import pytest

from tests.support.cards import raw_text, text


def prompts(form):
    return [field["label"] for field in form.modal["components"]]


@pytest.mark.parametrize(
    ("face", "narrator", "consequence"),
    [(4, "ana", None), (3, "ana", "negative"), (2, "ana", "positive"), (1, "gm", None)],
)
async def test_whoever_has_the_word_narrates_and_it_is_kept(table, face, narrator, consequence):
    member = getattr(table, narrator)
    card = await table.do(table.ana, "story", dice=1, faces=[face])
    form = await table.press(member, card, "Narrate")
    assert prompts(form)[1:] == ([f"One {consequence} consequence"] if consequence else [])
    written = {"narration": "I leap the gap."} | (
        {"consequence": "My pack falls."} if consequence else {}
    )
    await table.restart()
    await member.submit_modal(form, written)
    history = await table.do(table.bo, "history")
    assert all(words in text(card) and words in text(history) for words in written.values())
    assert (await table.pools("story_dice"))["Ana"] == 5


@pytest.mark.parametrize(("face", "who", "why"), [(4, "bo", "not your"), (1, "ana", "Only a GM")])
async def test_nobody_else_gets_the_form(table, face, who, why):
    card = await table.do(table.ana, "story", dice=1, faces=[face])
    await table.refused(getattr(table, who).click(card.response, label="Narrate"), why)


async def test_a_blank_consequence_is_refused(table):
    card = await table.do(table.ana, "story", dice=1, faces=[3])
    form = await table.press(table.ana, card, "Narrate")
    blank = table.ana.submit_modal(form, {"narration": "I leap.", "consequence": " "})
    await table.refused(blank, "negative consequence")


async def test_it_is_optional_can_come_late_and_can_be_rewritten(table):
    card = await table.do(table.ana, "story", dice=1, faces=[4])
    await table.do(table.ana, "story", dice=1, faces=[2])
    await table.do(table.gm, "session end")
    for label, words in (("Narrate", "First draft"), ("Edit narration", "Second draft")):
        form = await table.press(table.ana, card, label)
        await table.ana.submit_modal(form, {"narration": words})
    assert "Second draft" in text(card) and "First draft" not in text(card)
    await table.do(table.gm, "gm undo")
    assert "First draft" in text(card)


async def test_the_longest_narration_is_shown_whole_and_as_typed(table):
    card = await table.do(table.ana, "story", dice=1, action="*" * 200, faces=[3])
    form = await table.press(table.ana, card, "Narrate")
    narration, consequence = "_" * 1000, "# " + "x" * 998
    await table.ana.submit_modal(form, {"narration": narration, "consequence": consequence})
    assert narration in text(card) and consequence in text(card)
    assert "__" not in raw_text(card)
    assert narration in text(await table.do(table.bo, "history"))


async def test_the_card_says_when_a_gm_wrote_a_players_narration(table):
    card = await table.do(table.ana, "story", dice=1, faces=[4])
    for member, words in ((table.ana, "I leap."), (table.gm, "She stumbles.")):
        form = await table.press(
            member, card, "Edit narration" if member is table.gm else "Narrate"
        )
        await member.submit_modal(form, {"narration": words})
        assert ("Gail" in text(card)) == (member is table.gm)
