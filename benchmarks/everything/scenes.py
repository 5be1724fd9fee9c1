"""One evening that uses everything. A new command or control needs a line here."""

from dataclasses import replace

from benchmarks.everything.stage import Stage, slash_commands
from benchmarks.vault import invented_names, vault
from tests.support.sheet_forms import beyond_pdf
from tests.support.sheet_stat_blocks import FIFTH_2014
from tests.wire.members import Member, Role, Upload
from tests.wire.world import Message, user_payload

_MANAGE_SERVER = 0x20
_MISTYPED = "gobiln"


def _newcomer(stage: Stage, name: str) -> Member:
    return stage.bot.discord.member(stage.table.channel, name)


def _elsewhere(stage: Stage, who: Member) -> Member:
    """In another channel of the server."""
    return replace(who, channel=stage.bot.discord.add_channel(who.channel.guild))


async def opening(stage: Stage) -> None:
    slash, press, gm = stage.slash, stage.press, stage.table.gm
    ana = stage.table.ana
    await slash(gm, "session start")
    await slash(gm, "fate award", to="everyone", dice=30)
    await slash(gm, "fate award", to="Warlord", dice=5, reason="good")
    await slash(gm, "gm adjust", to="GM", pool="fate", change=30)
    await slash(gm, "gm adjust", to="Ana", pool="story", change=30)
    await slash(ana, "character edit", character="Ana", statements="Never forgets a face")
    await slash(gm, "battle start", combatants=stage.cast.foes)
    await slash(gm, "battle add", combatants=", ".join(stage.cast.npcs))
    await press(gm, "initiative")
    await slash(gm, "battle add", combatants=f"2 {invented_names()[40]}")
    await slash(gm, "battle initiative")
    await slash(gm, "battle move", who="Ana", initiative=40)
    await slash(gm, "effect add", name="Aura", on="everyone", gives="+1 saves")
    await slash(gm, "effect add", name="Bane", on=stage.cast.half_the_foes, gives="-1 saves")
    await slash(gm, "battle next")


async def acting(stage: Stage) -> None:
    press, gm, ana = stage.press, stage.table.gm, stage.table.ana
    await press(ana, "act")
    await press(ana, "sheet_view", "Advantage")
    await press(ana, "sheet_roll", "Longsword")
    await press(ana, "sheet_aim", "Goblin 1")
    await press(ana, "add_damage")
    await press(ana, "sheet_spend")
    await press(ana, "sheet_story", "Story 1d4")
    await press(ana, "sheet_end")
    await press(gm, "act")
    await press(gm, "act_for", answer="Ogre")
    await press(gm, "screen")
    await press(gm, "turn")
    await press(gm, "round")
    await stage.slash(gm, "battle round")


async def fighting(stage: Stage) -> None:
    slash, press, fill, gm = stage.slash, stage.press, stage.fill, stage.table.gm
    ana, bram, cleo, *_ = stage.table.players
    await slash(bram, "roll", dice="bless", on="Ana, Bram, Cleo")
    await slash(ana, "roll", dice="longsword", on="Goblin 1")
    await press(ana, "boost_line")
    await press(ana, "boost_damage")
    for answer in ("counter", "pass"):
        await slash(cleo, "roll", dice="longsword", on="Ogre 1")
        await press(gm, "fumble_line")
        await press(cleo, answer)
    await slash(cleo, "roll", dice="fireball", on="Goblins, Hounds, Ogres")
    await slash(gm, "roll", dice="multiattack", npc="Hound", on="Ana, Bram")
    await press(bram, "concentrate")
    await press(ana, "adjust", answer="")
    await press(ana, "adjust_as", "Half")
    await slash(gm, "roll", dice="claw", npc="Drake 1", on="Ana")
    await press(ana, "adjust")
    await press(ana, "adjust_less")
    await fill(ana, "2")
    await slash(gm, "roll", dice="fire breath", npc="Drake 2", on="Ana, Cleo, Dov")
    await press(ana, "check_roll")
    await press(gm, "check_close", answer="")
    await slash(gm, "hp", change="-2d6", who="everyone")
    await slash(ana, "hp", change="5", answer="")
    await slash(gm, "sheet add", who="Warlord", name="Curse", gives="-1 checks")
    await slash(gm, "roll", dice="curse", npc="Warlord", on="Ana", secret=True)
    await press(gm, "reveal_effect")
    await slash(gm, "effect end", name="Curse")
    await slash(ana, "fate ac")
    await press(bram, "ac")
    await press(gm, "ac")
    await press(gm, "pick_ac")
    await press(gm, "other_ac")
    await fill(gm, "Ogre 2")


async def saved_attacks(stage: Stage) -> None:
    slash, press, fill, gm = stage.slash, stage.press, stage.fill, stage.table.gm
    for name in ("Boulder", "Net"):
        await slash(gm, "attack save")
        await fill(gm, name, "+3", "2d6", "Prone", "4; 1d6; Dexterity check or fall prone")
    await slash(gm, "attack list")
    await slash(gm, "attack delete", name="Net")
    await slash(gm, "roll", dice="screech", npc="Ogre 1", on="Dov", target=16)
    await press(gm, "blast")
    await press(gm, "blast_on", "Cleo")
    await slash(gm, "gm attack", name="Boulder", on="Dov", npc="Ogre 2")
    await slash(gm, "gm resolve")
    await slash(gm, "gm attack", name="Boulder", on="Dov", npc="Ogre 2")
    await press(gm, "resolve")
    await slash(gm, "roll", dice="screech", npc="Hound 1", on="Edda")
    await press(gm, "screech")
    await fill(gm, "13")


async def fate_dice(stage: Stage) -> None:
    slash, press, gm = stage.slash, stage.press, stage.table.gm
    ana, bram, *_, edda = stage.table.players
    await slash(ana, "roll", dice="d20+5", label="Climb", target=90)
    await slash(ana, "fate spend")
    await press(ana, "boost")
    await press(ana, "spend")
    await press(gm, "fumble")
    await slash(ana, "fate counter")
    await slash(ana, "roll", dice="stealth")
    await press(gm, "fumble_latest")
    await slash(ana, "fate pass")
    await slash(gm, "gm close")
    await slash(gm, "gm reopen")
    await slash(ana, "fate heal", full_round=True)
    await press(bram, "heal", answer="")
    await slash(edda, "fate spend", dice=33, total=5)
    await slash(edda, "roll", dice="athletics")
    await slash(ana, "fate help", to="Edda")
    await press(ana, "help")
    await slash(edda, "roll", dice="shortbow", on="Hound 1")
    await press(ana, "help_line")
    await press(gm, "award")
    await press(gm, "award_to", "Everyone")
    for verdict in ("approve", "deny"):
        await slash(ana, "fate claim", trigger="good", note="Gave away the reward")
        await press(gm, verdict)
    await slash(gm, "roll", dice="d20", npc="Warlord", secret=True)
    await slash(gm, "gm reveal")
    await slash(gm, "roll", dice="d20", npc="Warlord", secret=True)
    await press(gm, "reveal")


async def story_dice(stage: Stage) -> None:
    slash, press, ana = stage.slash, stage.press, stage.table.ana
    await slash(ana, "story", dice=2, action="Leap the gap")
    await press(ana, "narrate")
    await stage.fill(ana, "I catch the far ledge.", "My pack falls.")
    await press(ana, "story", "Story 1d4")
    await stage.right_click(ana, "Use as narration", ana.write("I know that face."), answer="")
    await press(ana, "statements")
    await press(ana, "story_statement")


async def checks(stage: Stage) -> None:
    slash, press, gm = stage.slash, stage.press, stage.table.gm
    _, bram, cleo, dov, edda = stage.table.players
    await slash(gm, "check", what="Sailing", dc=12)
    await press(dov, "check_roll")
    await stage.fill(dov, "+2")
    await slash(gm, "check", what="Perception", dc=15)
    await press(edda, "check_story", answer="")
    await press(edda, "check_narrate")
    for player in (bram, cleo, dov):
        await press(player, "check_roll")
        await slash(gm, "gm fumble", on=player.name)
    await press(bram, "counter_line")
    await press(cleo, "pass_line")


async def posts(stage: Stage) -> None:
    click, press, gm, ana = stage.right_click, stage.press, stage.table.gm, stage.table.ana
    post = ana.write("I swing [[longsword on Goblin 2]] and climb the wall [[story 1]].")
    await click(ana, "Roll this post", post)
    await click(gm, "Award fate die", post)
    await click(gm, "Award fate die", ana)
    other_bot = user_payload(2, "Dice bot") | {"bot": True}
    two_rolls = "**Stealth**: 1d20 (12) + 5 = `17`\n**Athletics**: 1d20 (4) + 3 = `7`"
    rolled = Message(ana.channel, content=two_rolls, author=other_bot)
    await click(gm, "Award fate die", rolled)
    await press(gm, "award_for", "Ana")
    await click(ana, "Use fate dice", rolled)
    await press(ana, "which_total")
    await press(gm, "whose", answer="Bram")
    await click(ana, "Use fate dice", ana.write("I rolled my own dice."))
    await stage.fill(ana, "a dozen", refused=True)
    await press(ana, "refill")
    await stage.fill(ana, "12")


async def typing(stage: Stage) -> None:
    """With something of every kind open, so that every option has something to offer."""
    slash, gm, ana = stage.slash, stage.table.gm, stage.table.ana
    await slash(ana, "character create", name="Understudy", level=5, alignment="N")
    await slash(gm, "roll", dice="d20", npc="Warlord", secret=True)
    await slash(gm, "gm attack", name="Boulder", on="Dov", npc="Ogre 2")
    await slash(ana, "roll", dice="perception")
    await slash(gm, "fate fumble", on="Ana")
    for command, options in slash_commands(stage.bot.discord.rest):
        for option in options:
            offered = [await stage.type(who, command, option, "") for who in (gm, ana)]
            assert any(offered), (command, option)
            await stage.type(gm, command, option, _MISTYPED)
    assert await stage.type(ana, "roll", "dice", "longsword adv, smi")
    assert await stage.type(ana, "roll", "on", "Goblin 1, ho")
    assert await stage.type(gm, "battle add", "combatants", "2 Goblin, 3 kamo")


async def reading(stage: Stage) -> None:
    slash, press, gm, ana = stage.slash, stage.press, stage.table.gm, stage.table.ana
    for who in (ana, gm):
        for command in ("fate pool", "character list", "npc list", "pending", "history", "help"):
            await slash(who, command)
    await press(gm, "guide")
    await press(gm, "rule")
    await press(ana, "how_to_play")
    await press(ana, "page", "Older")
    await press(ana, "full_page")
    await slash(ana, "history", character="Bram")
    await slash(gm, "history", session=1)
    await slash(gm, "history", character="Seer")
    await slash(ana, "odds", dice=3, gap=12)
    await press(gm, "recall")
    await press(gm, "nudge_one")
    await press(gm, "nudge")
    await slash(gm, "session board")


async def sheets(stage: Stage) -> None:
    slash, press, fill, gm = stage.slash, stage.press, stage.fill, stage.table.gm
    ana = stage.table.ana
    await slash(ana, "sheet show")
    await slash(ana, "sheet edit", ac=18, defences="resist poison, resist cold")
    await slash(ana, "sheet add", name="Dagger", dice="+5", damage="1d4+2 piercing")
    await slash(ana, "sheet remove", name="Dagger")
    await slash(ana, "sheet add", name="Shortbow", dice="+9")
    await slash(ana, "sheet import", file=Upload("ana.pdf", beyond_pdf()), who="Ana")
    await press(ana, "import_clashes")
    await press(ana, "import_save")
    await press(ana, "import_undo")
    await slash(gm, "sheet import", into="monster")
    await fill(gm, FIFTH_2014 + FIFTH_2014.replace("Mire", "Pit"))
    await press(gm, "import_pick")
    await press(gm, "import_into")
    await press(gm, "import_edit")
    await fill(gm, "Marsh Imp")
    await press(gm, "import_list")
    await press(gm, "import_cancel")


async def foes(stage: Stage) -> None:
    slash, press, gm = stage.slash, stage.press, stage.table.gm
    await slash(gm, "npc add", name="Spy", level=3, alignment="NE", hidden=True)
    await slash(gm, "npc edit", npc="Warlord", name="Tyrant")
    await slash(gm, "npc remove", npc="Spy")
    await slash(gm, "monster add", name=invented_names()[41])
    await slash(gm, "monster list")
    await slash(gm, "monster remove", name=invented_names()[41])
    await slash(gm, "monster remove", name=invented_names()[42], bestiary=True)
    await slash(gm, "monster list", bestiary=True)
    await press(gm, "bestiary", "More")
    await slash(gm, "sheet import", into="bestiary")
    await stage.fill(gm, FIFTH_2014)
    await slash(gm, "sheet import", file=Upload("vault.zip", vault(20)), into="bestiary")
    await press(gm, "bestiary_gaps")
    await press(gm, "bestiary_save")
    await press(gm, "bestiary_export")
    await press(gm, "bestiary_clear")
    await press(gm, "bestiary_empty")
    await slash(gm, "battle remove", combatants="Drake")
    await press(gm, "end_battle")
    await slash(gm, "gm undo")


async def seats(stage: Stage) -> None:
    slash, press, fill, gm = stage.slash, stage.press, stage.fill, stage.table.gm
    finn, gil, hana, kit = (_newcomer(stage, name) for name in ("Finn", "Gil", "Hana", "Kit"))
    await press(finn, "join")
    await fill(finn, "Finn", "3", "CG")
    await press(finn, "leave")
    for number in range(15):
        await slash(_elsewhere(stage, kit), "character create", name=f"Spare {number}")
    await press(kit, "join")
    await press(kit, "new_character")
    await press(kit, "seat")
    await slash(kit, "session leave")
    await slash(finn, "session join", character="Finn")
    await slash(finn, "character edit", character="Finn", name="Finnian")
    await slash(finn, "character delete", character="Finnian", answer="Cancel")
    await slash(gm, "table settings", roster="locked")
    for who, verdict in ((gil, "turn_away"), (hana, "admit")):
        await slash(who, "character create", name=who.name, level=3, alignment="N")
        await press(gm, verdict)
    await slash(gm, "table settings", roster="open")
    await slash(gm, "gm level-up")
    await press(gm, "undo_latest")
    await slash(finn, "roll", dice="d20", secret=True)
    await press(gm, "undo_latest")
    await press(gm, "undo")
    await slash(gm, "server roster")
    await press(gm, "roster")


async def another_table(stage: Stage) -> None:
    """What only a new table is asked."""
    slash, press, gm = stage.slash, stage.press, _elsewhere(stage, stage.table.gm)
    ivo = replace(_newcomer(stage, "Ivo"), channel=gm.channel)
    await slash(gm, "table new", name="One-shot")
    await slash(gm, "session start")
    await slash(gm, "sheet import", into="monster")
    await stage.fill(gm, FIFTH_2014)
    await press(gm, "import_save")
    await press(gm, "system")
    gm = _elsewhere(stage, gm)
    ivo = replace(ivo, channel=gm.channel)
    await slash(gm, "session start")
    await press(gm, "setup", "Story Dice only")
    await slash(ivo, "character create", name="Ivo")
    await slash(gm, "table settings", fate=True)
    await press(ivo, "finish")
    await stage.fill(ivo, "3", "LG")


async def housekeeping(stage: Stage) -> None:
    slash, press, gm, ana = stage.slash, stage.press, stage.table.gm, stage.table.ana
    await slash(gm, "table settings")
    await press(gm, "rules_subject")
    await press(gm, "rules_value", "Story Dice refresh every adventure")
    await slash(gm, "table settings", pace="post")
    await press(gm, "blocks")
    await slash(gm, "battle next")
    await slash(gm, "table gm")
    await slash(gm, "table gm", action="add", member=_newcomer(stage, "Jo"))
    await slash(gm, "table rename", name="The long road")
    annex = _elsewhere(stage, gm)
    await slash(annex, "table link", table="The long road")
    await slash(annex, "table unlink")
    manager = replace(gm, permissions=gm.permissions | _MANAGE_SERVER)
    await slash(manager, "server settings", fate_dice=4)
    await slash(manager, "server gm-role", role=Role(7))
    await slash(manager, "server gm-role", clear=True)
    await slash(ana, "privacy export")
    await slash(ana, "table export")
    for format in ("csv", "markdown"):
        await slash(gm, "table export", format=format)


async def ending(stage: Stage) -> None:
    slash, press, gm, ana = stage.slash, stage.press, stage.table.gm, stage.table.ana
    await slash(gm, "session refresh", answer="Refresh")
    await slash(gm, "fate award", to="Tyrant", reason="good")
    await slash(gm, "battle end")
    await slash(gm, "hp", change="-9", who="Tyrant")
    await press(gm, "heal")
    await stage.fill(gm, "Tyrant")
    await slash(gm, "session end", answer="End")
    await slash(gm, "gm undo")
    (file,) = (await slash(gm, "table export")).reply.files.items()
    await slash(_elsewhere(stage, gm), "table import", file=Upload(*file))
    await slash(stage.table.players[1], "character delete", character="Bram", answer="Delete")
    await slash(ana, "privacy forget")
    await press(ana, "forget")
    await slash(gm, "table delete")
    await press(gm, "export")
    await press(gm, "cancel")
    await slash(gm, "table delete")
    await press(gm, "delete_table")


SCENES = (
    opening,
    acting,
    fighting,
    saved_attacks,
    fate_dice,
    story_dice,
    checks,
    posts,
    typing,
    reading,
    sheets,
    foes,
    seats,
    another_table,
    housekeeping,
    ending,
)
