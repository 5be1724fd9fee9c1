"""A GM's own words never publish a hidden NPC's name unasked."""

import pytest

from tests.support.cards import labels
from tests.support.channels import seen_by
from tests.support.harness import is_question

NAME = "Lord Vexmoor"


@pytest.fixture
async def hiding(table):
    await table.do(table.gm, "npc add", name=NAME, level=16, alignment="LE", hidden=True)
    await table.do(table.gm, "sheet edit", who="Ana", max_hp=30)
    return table


@pytest.mark.parametrize("words", [NAME, "vexmoor's poison", "by VEXMOOR"])
@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("roll", {"dice": "1d20", "label": "Spot the tracks of {}", "npc": "Orc"}),
        ("roll", {"dice": "1d20 # {}"}),
        ("fate award", {"to": "Ana", "reason": "Fooled {}"}),
        ("gm adjust", {"to": "Ana", "pool": "fate", "change": 1, "reason": "{}"}),
        ("hp", {"who": "Ana", "change": "-5 # {}"}),
        ("check", {"what": "Spot {}"}),
        ("story", {"character": "Ana", "dice": 1, "action": "Flee {}"}),
        ("fate claim", {"character": "Bo", "trigger": "good", "note": "Spared {}"}),
    ],
)
async def test_it_is_asked_before_any_die_and_shown_only_if_the_gm_says_so(
    hiding, command, options, words
):
    options = {k: v.format(words) if isinstance(v, str) else v for k, v in options.items()}
    question = await hiding.asked(hiding.run(hiding.gm, command, **options), NAME, "hidden")
    assert "vexmoor" not in seen_by(hiding, hiding.ana).lower()
    await hiding.reply(hiding.gm, question, "Show the name")
    assert "vexmoor" in seen_by(hiding, hiding.ana).lower()


async def test_a_sessions_name_and_a_roll_between_sessions_are_asked_about(hiding):
    await hiding.do(hiding.gm, "session end")
    await hiding.asked(hiding.run(hiding.gm, "session start", name="Vexmoor returns"), NAME)
    await hiding.run(hiding.gm, "roll", dice="d20", label="Vexmoor returns")
    assert "vexmoor" not in seen_by(hiding, hiding.ana).lower()


async def test_words_that_were_saved_in_private_are_asked_about_when_rolled(hiding):
    await hiding.do(hiding.gm, "monster add", name="Cultist")
    await hiding.do(
        hiding.gm, "sheet add", who="Cultist", name="Dagger of Vexmoor", dice="+3", damage="1d4"
    )
    await hiding.asked(hiding.run(hiding.gm, "roll", dice="dagger", npc="Cultist", on="Ana"), NAME)


async def test_a_narration_is_kept_while_it_is_asked_about(hiding):
    card = await hiding.do(hiding.ana, "story", dice=1, faces=[1])
    form = await hiding.press(hiding.gm, card, labels(card)[0])
    sent = hiding.gm.submit_modal(form, {"narration": "Vexmoor laughs."})
    question = await hiding.asked(sent, NAME, "Vexmoor laughs.")
    assert labels(question) == ["Show the name", "Cancel", "Edit and try again"]


async def test_what_players_will_not_see_is_not_asked_about(hiding):
    await hiding.do(
        hiding.gm, "roll", dice="d20", label="Spot Vexmoor", npc="Orc", secret=True, faces=[7]
    )
    await hiding.do(hiding.gm, "roll", dice="d20", label="Vexmoor hides", npc=NAME, faces=[7])
    await hiding.do(hiding.gm, "fate award", to=NAME, reason="evil")
    assert hiding.dice.rolled == [20, 20]
    assert "vexmoor" not in seen_by(hiding, hiding.ana).lower()


async def test_a_players_guess_and_common_words_are_not_asked_about(hiding):
    await hiding.do(hiding.gm, "npc add", name="Fire Giant", level=9, alignment="LE", hidden=True)
    await hiding.do(hiding.gm, "roll", dice="8d6 fire")
    await hiding.do(hiding.gm, "fate award", to="Ana", reason="Bowed to the lord")
    guess = await hiding.run(hiding.ana, "roll", dice="d20", label="Is it Vexmoor?")
    assert not is_question(guess) and not guess.response.ephemeral
