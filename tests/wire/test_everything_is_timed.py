"""The benchmark of everything must reach every command and control. Nothing is timed here."""

from benchmarks.everything import campaign, metered
from benchmarks.everything.scenes import SCENES
from benchmarks.everything.stage import Stage, left_out
from tests.wire.process import BotProcess
from tests.wire.tables import Table


async def test_the_scenes_use_every_command_control_option_and_right_click(
    discord, tmp_path, monkeypatch
):
    monkeypatch.setattr(campaign, "EXCHANGES", 1)
    discord.rest.limits.enforced = False
    table = Table.gather(discord, campaign.PLAYERS)
    bot = BotProcess(discord, tmp_path, command=metered.COMMAND)
    await campaign.build(bot.database, table, times=1)
    async with bot:
        await metered.used(bot)
        stage = Stage(bot, table, campaign.Cast.of(1))
        assert {"/roll", "control boost", "typing in /roll on:"} < left_out(stage)
        for scene in SCENES:
            await scene(stage)

    assert left_out(stage) == set(), "Use these in benchmarks/everything/scenes.py"
    assert "ERROR" not in bot.log
