"""Claiming a die for suffering by one's alignment."""

import pytest

from tests.support.cards import controls, labels, text
from tests.support.harness import is_refusal

DEALT = {"Ana": 3, "Bo": 3, "Cy": 3, "GM": 6}
TRIGGERS = {
    "LG": "lawful good",
    "NG": "good",
    "CG": "chaotic good",
    "LN": "lawful",
    "N": "",
    "CN": "chaotic",
    "LE": "lawful evil",
    "NE": "evil",
    "CE": "chaotic evil",
}


async def test_f4_each_alignment_is_offered_and_may_claim_only_its_own_triggers(table):
    for alignment, own in TRIGGERS.items():
        await table.do(table.ana, "character edit", character="Ana", alignment=alignment)
        offered = await table.ana.autocomplete(table.channel, "fate claim", "trigger", "")
        assert [choice["value"] for choice in offered] == own.split()
        assert all(len(choice["name"].split()) > 5 for choice in offered)
        for trigger in ("lawful", "chaotic", "good", "evil", "neutral"):
            result = await table.run(table.ana, "fate claim", trigger=trigger)
            assert is_refusal(result) != (trigger in own.split()), (alignment, trigger)
    assert await table.pools() == DEALT


@pytest.mark.parametrize(
    ("label", "status", "pools"),
    [("Approve", "approved", DEALT | {"Bo": 4, "GM": 7}), ("Deny", "denied", DEALT)],
)
async def test_f4_g4_a_gm_decides_a_claim_once(table, label, status, pools):
    other = table.member("Gus")
    await table.gm.slash(table.channel, "table gm", action="add", member=other)
    card = await table.do(table.bo, "fate claim", trigger="Lawful", note="Kept my oath")
    assert "Kept my oath" in text(card)
    for member in (table.bo, table.ana):
        await table.refused(member.click(card.response, label=label), "Only a GM")

    # The other GM's screen has not caught up, and still shows the buttons.
    stored = table.env.backend.get_message(table.channel.id, card.response.id)
    buttons = card.response.components
    await table.press(table.gm, card, label)
    said = {"approved": "earns a fate die", "denied": "is denied"}[status]
    assert f"Bo's claim {said}" in text(card) and controls(card) == []
    stored.components = buttons
    for late in ("Approve", "Deny"):
        await table.refused(other.click(card.response, label=late), f"{status} already")
    assert await table.pools() == pools


async def test_f4_a_claim_waits_for_a_player_who_has_left(table):
    card = await table.do(table.bo, "fate claim", trigger="good")
    await table.do(table.bo, "session leave")
    await table.refused(table.gm.click(card.response, label="Approve"), "left the table")
    await table.do(table.bo, "session join")
    await table.press(table.gm, card, "Approve")
    assert await table.pools() == DEALT | {"Bo": 4, "GM": 7}


async def test_f4_f1_a_claim_lapses_with_its_session(table):
    card = await table.do(table.bo, "fate claim", trigger="good")
    await table.do(table.gm, "session end")
    assert "lapsed" in text(card) and labels(card) == []
