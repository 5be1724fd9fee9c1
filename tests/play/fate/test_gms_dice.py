"""`gm_extra_dice` and `mirror`: what the GM starts with (G1), and gains from awards (G4)."""

import pytest

from bot.model import limits
from tests.support.cards import text


async def gms_dice(table):
    return (await table.pools())["GM"]


@pytest.mark.parametrize("extra", [0, 1, 3, limits.STARTING_DICE])
async def test_g1_the_extra_dice_wait_for_the_next_session(table, extra):
    await table.do(table.gm, "table settings", gm_extra_dice=7)
    changed = await table.do(table.gm, "table settings", gm_extra_dice=extra)
    assert "from the next session's start" in text(changed) and await gms_dice(table) == 6
    await table.do(table.gm, "session end")
    await table.do(table.gm, "session start")
    assert await gms_dice(table) == 3 + extra
    await table.do(table.member("Dana"), "character create", name="Dee")
    assert await gms_dice(table) == 4 + extra


async def test_g1_with_no_extra_dice_and_nobody_seated_the_gm_has_none(table):
    await table.do(table.gm, "table settings", gm_extra_dice=0, party="none")
    await table.do(table.gm, "session end")
    await table.do(table.gm, "session start")
    assert await gms_dice(table) == 0
    await table.do(table.ana, "session join")
    assert await gms_dice(table) == 1
    await table.do(table.ana, "session leave")
    assert await gms_dice(table) == 0


@pytest.mark.parametrize(
    ("mirror", "to", "dice", "gain"),
    [
        ("die", "Ana", 2, 2),
        ("die", "everyone", 2, 6),
        ("award", "Ana", 1, 1),
        ("award", "Ana", 3, 1),
        ("award", "everyone", 2, 1),
        ("off", "Ana", 1, 0),
        ("off", "everyone", 2, 0),
    ],
)
async def test_g4_an_award_and_its_undo_move_the_gms_pool_by_the_mirror(
    table, mirror, to, dice, gain
):
    await table.do(table.gm, "table settings", mirror=mirror)
    card = await table.do(table.gm, "fate award", to=to, dice=dice)
    pools = await table.pools()
    assert (pools["Ana"], pools["GM"]) == (3 + dice, 6 + gain)
    assert f"The GM's pool: {6 + gain} fate dice (+{gain})" in text(card) or not gain
    assert "GM" not in text(card) or gain
    await table.do(table.gm, "gm undo")
    assert await table.pools() == {"Ana": 3, "Bo": 3, "Cy": 3, "GM": 6}


@pytest.mark.parametrize(("mirror", "gain"), [("die", 1), ("award", 1), ("off", 0)])
async def test_g4_a_claim_is_mirrored_by_the_rule_in_force_when_it_is_approved(table, mirror, gain):
    await table.do(table.gm, "table settings", mirror="die" if mirror == "off" else "off")
    claim = await table.do(table.ana, "fate claim", trigger="good")
    assert "from the next award" in text(await table.do(table.gm, "table settings", mirror=mirror))
    await table.press(table.gm, claim, "Approve")
    assert await table.pools() == {"Ana": 4, "Bo": 3, "Cy": 3, "GM": 6 + gain}
    assert ("GM" in text(claim)) == bool(gain), text(claim)


@pytest.mark.parametrize("mirror", ["die", "award", "off"])
async def test_g4_an_npcs_gain_and_a_correction_are_never_mirrored(table, mirror):
    await table.do(table.gm, "table settings", mirror=mirror)
    await table.do(table.gm, "npc add", name="Vex", level=1, alignment="LE")
    await table.do(table.gm, "fate award", to="Vex", reason="evil")
    await table.do(table.gm, "gm adjust", to="Ana", pool="fate", change=2)
    assert await table.pools() == {"Ana": 5, "Bo": 3, "Cy": 3, "Vex": 4, "GM": 6}


async def test_undo_takes_back_what_the_award_gave_whatever_the_mirror_is_now(table):
    await table.do(table.gm, "fate award", to="everyone")
    award = (await table.export())["ledger"][-1]["id"]
    await table.do(table.gm, "table settings", mirror="off")
    await table.do(table.gm, "gm undo", entry=str(award))
    assert await gms_dice(table) == 6


@pytest.mark.parametrize(
    ("mirror", "hint"),
    [("die", "Each die awarded"), ("award", "Each award"), ("off", "only with the next session")],
)
async def test_a_gm_with_no_dice_is_told_how_more_come(table, mirror, hint):
    await table.do(table.gm, "table settings", mirror=mirror)
    await table.do(table.gm, "fate spend", total=10, dice=6)
    await table.refused(table.run(table.gm, "fate spend"), hint)
