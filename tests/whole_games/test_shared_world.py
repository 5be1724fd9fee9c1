"""Five sessions on a server where three GMs share twelve characters."""

import re

from tests.support.cards import labels, text
from tests.support.channels import announcements
from tests.support.durations import DAY
from tests.support.exported import seated
from tests.support.servers import add_manager, another_channel, appoint

COMPANY = {
    "Alex": "Anwen",
    "Blair": "Borin",
    "Casey": "Corvo",
    "Dee": "Dara",
    "Eli": "Eldrin",
    "Fay": "Fenn",
    "Hana": "Hild",
    "Ira": "Isolde",
    "Jo": "Jasper",
    "Kit": "Kestrel",
    "Lou": "Lark",
}


async def test_five_sessions_with_three_gms_who_share_twelve_characters(world):
    gail, gwen, gus, max_ = world.gm, world.member("Gwen"), world.member("Gus"), add_manager(world)
    known = {"Alex": world.ana, "Blair": world.bo, "Casey": world.cy}
    player = {name: known.get(who) or world.member(who) for who, name in COMPANY.items()}
    tavern, marsh, mines, tower = [
        await another_channel(world, name) for name in ("tavern", "marsh", "mines", "tower")
    ]
    mines.gm, tower.gm = gwen, gus

    async def begin(table, *names, gm=None, **options):
        table.board = await table.do(gm or table.gm, "session start", **options)
        for name in names:
            await table.press(player[name], table.board, "Join")

    async def days_pass(days):
        await world.env.advance_time(days * DAY)
        await world.restart()

    async def roster():
        listing = text(await tavern.do(gail, "server roster"))
        found = re.findall(r"(\w+) · level (\d+)\n.*?(?:<t:(\d+):R>)?$", listing, re.MULTILINE)
        return {name: (int(level), int(at or 0)) for name, level, at in found}

    async def levels(*names):
        listed = await roster()
        return [listed[name][0] for name in names]

    # Most of the company is rolled up in the tavern. Gwen has a character too, for nights off.
    for name in list(player)[:-1]:
        await tavern.do(player[name], "character create", name=name, level=4, alignment="NG")
    await tavern.do(gwen, "character create", name="Wren", level=4, alignment="CG")

    # Session one: Gail's marsh. Lou is new, and makes Lark from the board.
    await begin(marsh, "Anwen", "Borin", "Corvo", "Dara", name="The drowned bell")
    form = await marsh.press(player["Lark"], marsh.board, "Join")
    lark = {"name": "Lark", "level": "4", "alignment": ["CG"], "statements": "Sings to the dead"}
    await player["Lark"].submit_modal(form, lark)
    song = await marsh.do(player["Lark"], "story", dice=1, statement="Sings", faces=[1, 4])
    assert "Story roll: complete success" in text(song)
    await marsh.do(player["Borin"], "roll", dice="1d20+3 Swim", target=15, faces=[6])
    await marsh.do(player["Borin"], "fate spend", faces=[9])
    await marsh.do(gail, "fate award", to="lark and bor", reason="Role-play")
    pools = {"Anwen": 3, "Borin": 3, "Corvo": 3, "Dara": 3, "Lark": 4, "GM": 10}
    assert await marsh.pools() == pools
    await marsh.do(gail, "session end")
    await marsh.do(gail, "gm level-up")
    assert await levels("Anwen", "Lark", "Eldrin") == [5, 5, 4]

    # Session two: Gwen's mines. She seats Corvo, whose player said he might come, and never does.
    await days_pass(3)
    await begin(mines, "Anwen", "Borin", "Eldrin", "Fenn", "Hild")
    await mines.do(gwen, "session join", character="corvo")
    await mines.do(player["Anwen"], "roll", dice="1d20+5 Disable Device", target=20, faces=[4])
    await mines.do(player["Anwen"], "fate spend", faces=[17])
    levelled = text(await mines.do(gwen, "gm level-up"))
    assert "Not levelled: Corvo" in levelled and "Anwen 5 → 6 · fate die now d10" in levelled
    await mines.do(gwen, "session leave", character="Corvo")
    await mines.do(gwen, "session end")

    # The marsh hears of it. Gail thinks it too soon and undoes it; Gwen talks her round.
    (news,) = announcements(marsh)
    assert "Gwen levelled up Anwen to 6 and Borin to 6" in text(news)
    await gail.click(news, label="Undo")
    assert await levels("Anwen", "Borin", "Corvo", "Eldrin") == [5, 5, 5, 5]
    (news,) = announcements(mines)
    assert "Gail took back a level" in text(news)
    await gwen.click(news, label="Undo")
    assert await levels("Anwen", "Borin") == [6, 6]

    # Session three: Gus's tower, with a locked roster. Jasper robs the party and is shown out.
    await days_pass(4)
    await tower.do(gus, "table new")
    await tower.do(gus, "table settings", roster="locked")
    await begin(tower)
    for name in ("Isolde", "Jasper", "Dara", "Fenn"):
        await tower.press(gus, await tower.press(player[name], tower.board, "Join"), "Approve")
    await tower.do(player["Jasper"], "roll", dice="1d20+8 Sleight of Hand", faces=[15])
    await tower.do(gus, "session leave", character="Jasper")
    await tower.press(gus, await tower.press(player["Jasper"], tower.board, "Join"), "Deny")
    await tower.refused(tower.run(player["Jasper"], "session join"), "turned down")
    await tower.do(gus, "character edit", character="Dara", alignment="LN")
    await tower.do(gus, "gm level-up")
    await tower.do(gus, "session end")
    assert await seated(tower) == {"Isolde", "Dara", "Fenn"}
    assert "neutral good → lawful neutral. By Gus" in text(announcements(marsh)[-2])

    # Jo sulks, and makes Jasper level 20. Max, who runs the server, puts that right.
    await tavern.do(player["Jasper"], "character edit", character="Jasper", level=20)
    await tower.refused(tower.run(player["Dara"], "character edit", character="Jasper", level=1))
    await tavern.do(max_, "character edit", character="Jasper", level=4)

    # Session four: Gail is the guest GM in the mines, so that Gwen can play Wren.
    await days_pass(7)
    await appoint(mines, gail)
    await mines.do(gail, "npc add", name="The Pale King", level=12, alignment="LE", hidden=True)
    await begin(mines, gm=gail, name="What the pick struck")
    question = await mines.asked(gwen.click(mines.board.response, label="Join"), "Sit out")
    await mines.reply(gwen, question, "Sit out")
    await mines.do(gail, "roll", dice="1d20+9 Hide", npc="the pale king", faces=[12])
    assert "Pale King" not in text(await mines.do(gwen, "history"))
    await mines.refused(mines.run(gwen, "fate award", to="Wren"), "You are a player")
    await mines.do(gwen, "roll", dice="1d20+2 Listen", target=21, faces=[10])
    assert "22" in text(await mines.do(gwen, "fate spend", faces=[10]))
    await mines.do(gail, "fate award", to="Wren, Hild")
    await mines.do(gail, "gm level-up", who="Wren, Hild, Eldrin")
    assert "Wren: 1 fate · earned 1" in text(await mines.do(gail, "session end"))
    assert "Pale King" in text(await mines.do(gwen, "history"))
    assert "Wren" not in await seated(mines)

    # Session five: back to the marsh, where Gwen is just a player. Kit finally turns up.
    await days_pass(7)
    player["Wren"] = gwen
    await begin(marsh, "Anwen", "Corvo", "Lark", "Kestrel", "Wren", party="none")
    await marsh.do(player["Anwen"], "roll", dice="1d20+7 Jump", target=20, faces=[8])
    await marsh.do(player["Anwen"], "fate spend", faces=[6])
    assert world.dice.rolled[-1] == 10
    await marsh.do(gail, "gm level-up")
    await marsh.do(gail, "session end")
    assert labels(announcements(mines)[-1]) == ["Undo"]

    # The roster has the whole company, and shows who has been left behind.
    company = await roster()
    today = company["Anwen"][1]
    assert {name: (level, round((today - at) / DAY)) for name, (level, at) in company.items()} == {
        "Anwen": (7, 0),
        "Borin": (6, 7),
        "Corvo": (6, 0),
        "Dara": (6, 14),
        "Eldrin": (6, 7),
        "Fenn": (6, 7),
        "Hild": (6, 7),
        "Isolde": (5, 14),
        "Jasper": (4, 14),
        "Kestrel": (5, 0),
        "Lark": (6, 0),
        "Wren": (6, 0),
    }
