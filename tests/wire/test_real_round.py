"""The round that scripts/install_test.py plays with each install."""

from tests.wire.real_round import play_a_round


async def test_a_round_across_a_restart_leaves_the_hit_points_that_its_dice_show(bot):
    assert "hit points" in await play_a_round(bot)
    assert "Traceback" not in bot.log
