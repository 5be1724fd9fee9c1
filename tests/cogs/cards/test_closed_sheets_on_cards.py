"""A public card shows nothing of a closed sheet, even when its own player brings the card up."""

from tests.support.cards import text


async def test_the_turn_notice_and_the_board(world):
    gm, pat = world.gm, world.ana
    await world.do(pat, "character create", name="Dara")
    await world.do(pat, "sheet edit", who="Dara", ac=19, max_hp=47)
    await world.do(gm, "session start")
    await world.do(pat, "character create", name="Zed")
    await world.do(gm, "session join", character="Dara")
    await world.do(world.bo, "character create", name="Bo")
    await world.do(gm, "battle start")
    await world.do(gm, "battle initiative")
    await world.do(gm, "battle move", who="Zed", initiative=30)
    await world.do(gm, "battle move", who="Bo", initiative=20)
    await world.do(gm, "battle next")
    for command in ("session board", "battle next"):
        shown = text(await world.do(pat, command))
        assert "Dara" in shown and "47/47" not in shown and "AC 19" not in shown
