"""Whoever must act next is pinged once, and nobody else is."""

import pytest


def names_pinged(table):
    """Every notification so far, by name. A private message notifies nobody."""
    names = {member.id: member.name for member in (table.gm, table.ana, table.bo, table.cy)}
    return sorted(names[id] for message in table.channel.history() for id in table.pinged(message))


@pytest.mark.parametrize("secret", [False, True])
@pytest.mark.parametrize("by_button", [False, True])
async def test_a_fumble_pings_the_fumbled_player(table, by_button, secret):
    roll = await table.do(table.ana, "roll", dice="1d20", secret=secret)
    if by_button and secret:
        roll = await table.do(table.gm, "fate spend", character="Ana")
    await (table.press(table.gm, roll, "Fumble") if by_button else table.do(table.gm, "gm fumble"))
    assert names_pinged(table) == ["Alex"]
    await table.do(table.ana, "fate counter")
    assert names_pinged(table) == [], "the call is withdrawn, and there is no other"


@pytest.mark.parametrize("by_button", [False, True])
async def test_a_fumble_pings_only_the_gm_who_rolled(table, by_button):
    await table.gm.slash(table.channel, "table gm", action="add", member=table.cy)
    roll = await table.do(table.cy, "roll", dice="1d20", npc="Ogre")
    await (
        table.press(table.ana, roll, "Fumble") if by_button else table.do(table.ana, "gm fumble")
    )
    assert names_pinged(table) == ["Casey"]


async def test_a_fumble_on_real_dice_pings_the_other_side(table):
    await table.do(table.gm, "gm fumble", on="Bo", total=14)
    await table.do(table.ana, "gm fumble", total=14)
    assert names_pinged(table) == ["Blair", "Gail"]


async def test_a_claim_pings_the_gms(table):
    await table.gm.slash(table.channel, "table gm", action="add", member=table.cy)
    await table.do(table.ana, "fate claim", trigger="good", note=table.bo.mention)
    assert names_pinged(table) == ["Casey", "Gail"]


@pytest.mark.parametrize(("face", "pinged"), [(1, ["Gail"]), (2, []), (3, []), (4, [])])
async def test_only_a_story_1_pings_the_gm(table, face, pinged):
    await table.do(table.ana, "story", dice=1, faces=[face])
    assert names_pinged(table) == pinged


async def test_nothing_else_pings(table):
    gm, mention = table.gm, table.bo.mention
    for member, command, options in (
        (table.ana, "roll", {"dice": "1d20", "label": mention}),
        (table.ana, "fate spend", {}),
        (gm, "fate award", {"to": mention, "reason": mention}),
        (gm, "story", {"dice": 1, "character": "Bo", "faces": [1]}),
        (gm, "fate claim", {"trigger": "lawful", "character": "Bo"}),
        (gm, "battle start", {}),
        (gm, "battle round", {}),
        (gm, "gm adjust", {"to": "Bo", "pool": "fate", "change": 1}),
        (gm, "gm undo", {}),
        (gm, "character create", {"name": "Wolf", "player": table.bo}),
        (gm, "session board", {}),
        (gm, "session end", {}),
    ):
        await table.do(member, command, **options)
        assert names_pinged(table) == [], command
