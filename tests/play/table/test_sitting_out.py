"""A co-GM who is a player for one session."""

import json

import pytest

from tests.support.cards import labels, picks, text
from tests.support.checks import call_in_secret
from tests.support.erasure import forget
from tests.support.exported import seated
from tests.support.fights import save_attack
from tests.support.menus import offered
from tests.support.posting import click_narrate, click_roll, write
from tests.support.servers import add_gm, add_manager, another_channel, appoint
from tests.support.transfers import restore

SECRETS = ("Vexmoor", "Poisoned", "Gloom wight", "Tail sweep", "4321", "8765")


@pytest.fixture
async def harper(table):
    """A second GM, who has a character called Hal."""
    member = await add_gm(table)
    await table.do(member, "character create", name="Hal", level=4)
    return member


async def play_as_hal(table, harper):
    await table.do(harper, "table gm", action="sit_out")
    await table.do(harper, "session join")


async def make_secrets(table, gm):
    await table.do(gm, "npc add", name="Vexmoor", level=9, alignment="LE", hidden=True)
    await table.do(gm, "monster add", name="Gloom wight", max_hp=4321)
    await save_attack(table, gm, "Tail sweep", "Winded")
    await table.do(gm, "roll", dice="1d20+3 Poisoned dart", npc="Vexmoor")
    await table.do(gm, "roll", dice="1d20 Poisoned well", character="Ana", secret=True)
    await table.do(gm, "roll", dice="1d20 Poisoned wine", secret=True)
    await call_in_secret(table, "Spot", 8765)


async def test_join_asks_a_co_gm_and_then_seats_them_as_a_player(table, harper):
    question = await table.asked(harper.click(table.board, label="Join"), "Sit out as a player?")
    told = await table.reply(harper, question, "Sit out")
    assert "Harper is a player until this session ends, as Hal" in text(told)
    assert not told.ephemeral
    assert await table.pools() == {"Ana": 3, "Bo": 3, "Cy": 3, "Hal": 3, "GM": 7}
    assert "Playing this session: Harper" in text(await table.do(table.ana, "table gm"))
    claim = await table.do(table.ana, "fate claim", trigger="good")
    assert table.pinged(claim) == {table.gm.id}
    await table.do(harper, "fate spend")
    assert await table.pools() == {"Ana": 3, "Bo": 3, "Cy": 3, "Hal": 2, "GM": 7}


async def test_a_co_gm_with_no_character_sits_out_and_makes_one(table):
    harper = await add_gm(table)
    question = await table.asked(harper.click(table.board, label="Join"))
    menu = await harper.click(question.response, label="Sit out and play")
    assert "Harper is a player" in text(menu.followups[0]) and not menu.followups[0].ephemeral
    form = await table.press(harper, menu, "New character")
    await harper.submit_modal(form, {"name": "Hal", "level": "4", "alignment": ["N"]})
    assert "Hal" in await seated(table)


async def test_it_outlasts_a_restart_and_ends_with_the_session(table, harper):
    await play_as_hal(table, harper)
    await table.restart()
    await table.refused(table.run(harper, "session end"), "until this session ends")
    await table.do(table.gm, "session end")
    await table.do(harper, "session start")
    assert await table.pools() == {"Ana": 3, "Bo": 3, "Cy": 3, "Hal": 0, "GM": 6}


async def test_undoing_the_end_makes_them_a_player_again(table, harper):
    await play_as_hal(table, harper)
    await table.do(table.gm, "session end")
    await table.do(harper, "gm undo")
    assert "Hal" in await seated(table)
    await table.refused(table.run(harper, "gm undo"), "until this session ends")


async def test_a_session_always_keeps_a_gm(table, harper):
    await table.refused(table.run(table.ana, "table gm", action="sit_out"), "Only a GM")
    for_another = table.gm.slash(table.channel, "table gm", action="sit_out", member=harper)
    await table.refused(for_another, "themselves")
    question = await table.asked(table.run(table.gm, "session join"))
    await table.do(harper, "table gm", action="sit_out")
    await table.refused(table.run(harper, "table gm", action="sit_out"), "already")
    await table.refused(table.run(table.gm, "table gm", action="sit_out"), "only one")
    remove = table.gm.slash(table.channel, "table gm", action="remove", member=table.gm)
    await table.refused(remove, "needs a GM")
    assert "seats no character" in text(await table.reply(table.gm, question, "Sit out"))
    await table.do(table.gm, "session end")
    await table.refused(table.run(harper, "table gm", action="sit_out"), "No session")


async def test_they_have_none_of_a_gms_powers(table, harper):
    await make_secrets(table, harper)
    await table.do(table.gm, "table settings", roster="locked")
    claim = await table.do(table.ana, "fate claim", trigger="good")
    request = await table.do(table.member("Dee"), "character create", name="Dara")
    deletion = await table.do(harper, "table delete")
    await play_as_hal(table, harper)
    for command, options in (
        ("fate award", {"to": "Hal"}),
        ("gm adjust", {"to": "Hal", "pool": "fate", "change": 1}),
        ("gm undo", {}),
        ("gm close", {}),
        ("gm level-up", {}),
        ("gm attack", {"name": "Tail sweep", "on": "Bo", "ac": 10}),
        ("check", {"what": "Listen"}),
        ("battle start", {}),
        ("monster list", {}),
        ("attack list", {}),
        ("npc edit", {"npc": "Vexmoor", "hidden": False}),
        ("roll", {"dice": "1d20", "npc": "Goblin"}),
        ("session join", {"character": "Dara"}),
        ("table settings", {"fate": False}),
        ("table gm", {"action": "add", "member": table.bo}),
        ("table gm", {"action": "remove", "member": table.gm}),
        ("table link", {"channel": table.guild.create_text_channel("annex")}),
    ):
        await table.refused(harper.slash(table.channel, command, **options), "You are a player")
    for command, options, why in (
        ("character edit", {"character": "Ana", "level": 1}, "Only Ana's player"),
        ("sheet show", {"who": "Ana"}, "Only Ana's player"),
        ("session leave", {"character": "Ana"}, "not your character"),
        ("roll", {"dice": "1d20", "character": "Ana"}, "not your character"),
        ("table gm", {"action": "take_over"}, "Manage Server"),
    ):
        await table.refused(table.run(harper, command, **options), why)
    for card, label in ((claim, "Approve"), (request, "Approve"), (deletion, "Delete table")):
        await table.refused(harper.click(card.response, label=label), "You are a player")


@pytest.mark.parametrize("manages", [False, True])
async def test_they_see_no_secret_even_of_their_own_making(table, manages):
    harper = add_manager(table) if manages else table.member("Harper")
    await appoint(table, harper)
    await table.do(harper, "character create", name="Hal")
    await make_secrets(table, harper)

    async def seen():
        said = []
        for command in table.env.bot.tree.walk_commands():
            for option in getattr(command, "parameters", ()):
                for typed in ("", "o") if option.autocomplete else ():
                    name = command.qualified_name
                    found = await harper.autocomplete(table.channel, name, option.name, typed)
                    said.append(json.dumps(found))
        for command in ("history", "pending", "npc list", "monster list", "fate pool"):
            result = await table.run(harper, command)
            said += [text(result), *picks(result)]
        for format in ("json", "csv", "markdown"):
            said.append((await table.download(harper, format=format)).decode())
        own_data = await table.do(harper, "privacy export")
        said.append((await own_data.response.attachments[0].read()).decode())
        # Discord's ids can hold any digits.
        words = "".join(each if each.isalnum() else " " for each in " ".join(said))
        return {secret for secret in SECRETS if f" {secret} " in words}

    assert await seen() == set(SECRETS)
    await play_as_hal(table, harper)
    assert await seen() == set()
    for options in ({}, {"roll": "3"}, {"roll": "Poisoned wine"}):
        await table.refused(table.run(harper, "gm reveal", **options))


async def test_their_own_secret_roll_as_a_player_is_theirs_to_see(table, harper):
    await play_as_hal(table, harper)
    await table.do(harper, "roll", dice="1d20 Palm the key", secret=True, faces=[9])
    await table.do(table.gm, "gm fumble", faces=[4])
    history = text(await table.do(harper, "history"))
    assert "Hal rolled (Palm the key)" in history and "fumbled Hal's roll" in history
    assert "Palm" not in text(await table.do(table.ana, "history"))
    assert "Palm the key" in text(await table.do(harper, "gm reveal"))


async def test_a_gm_can_undo_it_but_not_while_they_are_seated(table, harper):
    await table.do(harper, "table gm", action="sit_out")
    entry = (await table.export())["ledger"][-1]["id"]
    await table.do(harper, "session join")
    await table.refused(table.run(table.gm, "gm undo", entry=str(entry)), "Hal took a seat")
    await table.do(table.gm, "gm undo")
    await table.do(table.gm, "gm undo")
    await table.do(harper, "fate award", to="Ana")


async def test_handing_the_table_to_them_ends_it_at_once(table, harper):
    await play_as_hal(table, harper)
    add = table.gm.slash(table.channel, "table gm", action="add", member=harper)
    await table.refused(add, "once this session ends")
    await table.gm.slash(table.channel, "table gm", action="hand_over", member=harper)
    assert "Hal" not in await seated(table)
    await table.do(harper, "fate award", to="Ana")


@pytest.mark.parametrize("by_undo", [False, True])
async def test_one_who_is_a_gm_no_longer_stays_on_as_a_player(table, harper, by_undo):
    appointed = (await table.export())["ledger"][-1]["id"]
    await play_as_hal(table, harper)
    if by_undo:
        await table.do(table.gm, "gm undo", entry=str(appointed))
    else:
        await table.gm.slash(table.channel, "table gm", action="remove", member=harper)
    assert "Harper" not in text(await table.do(table.ana, "table gm"))
    await table.do(table.gm, "session end")
    assert "Hal" in await seated(table)


async def test_at_a_locked_table_only_their_first_seat_needs_no_approval(table, harper):
    await table.do(table.gm, "table settings", roster="locked")
    await play_as_hal(table, harper)
    assert "Hal" in await seated(table)
    await table.do(table.gm, "session leave", character="Hal")
    request = await table.do(harper, "session join")
    assert labels(request) == ["Approve", "Deny"] and table.pinged(request) == {table.gm.id}


async def test_they_keep_their_powers_at_their_other_table(table, harper):
    there = await another_channel(table)
    await there.do(harper, "session start")
    await there.do(harper, "npc add", name="Vexmoor", level=9, alignment="LE", hidden=True)
    await play_as_hal(table, harper)
    assert await offered(there, harper, "npc edit", "npc") == ["Vexmoor"]


async def test_an_export_made_meanwhile_imports_with_them_as_a_player(table, harper):
    await play_as_hal(table, harper)
    there = await another_channel(table)
    await restore(there, await table.download())
    assert "Harper is a player" in text(await there.do(table.ana, "history"))
    assert "Harper" not in text(await there.do(table.ana, "table gm"))
    await there.do(harper, "fate spend")
    assert ((await there.pools())["Hal"], (await table.pools())["Hal"]) == (2, 3)


async def test_forgetting_them_meanwhile_leaves_nothing_of_theirs(table, harper):
    await play_as_hal(table, harper)
    await forget(table, harper)
    stored = "".join(table.dump())
    assert not any(word in stored for word in ("Harper", '"Hal"', "'Hal'", str(harper.id)))
    assert await seated(table) == {"Ana", "Bo", "Cy"}
    await table.do(table.gm, "session end")


async def test_if_the_last_gm_is_forgotten_they_can_end_the_session_and_no_more(table, harper):
    await play_as_hal(table, harper)
    await forget(table, table.gm)
    await table.refused(table.run(harper, "fate award", to="Hal"), "a player", "/session end")
    await table.refused(table.run(table.ana, "session end"), "Only a GM")
    await table.do(harper, "session end")
    await table.refused(table.run(harper, "gm undo"), "no GM")
    await table.do(harper, "session start")


async def test_a_narration_owed_as_a_player_is_theirs_after_the_session(table, harper):
    await table.do(table.ana, "story", dice=1, faces=[1])
    await play_as_hal(table, harper)
    card = await table.do(harper, "story", dice=1, faces=[2])
    await table.do(table.gm, "session end")
    post = await write(table, harper, "Hal slips, and finds a coin.")
    question = await table.asked(click_narrate(table, harper, post), "Which Story roll")
    await table.reply(harper, question, "#2 Hal")
    assert "finds a coin" in text(card)


@pytest.mark.parametrize(("answer", "owner"), [("Hal", "Hal"), ("A GM", "The GM")])
async def test_a_gm_is_asked_as_whom_one_who_sits_out_wrote_a_post(table, harper, answer, owner):
    post = await write(table, harper, "Something stirs. [[1d20+4]]")
    await play_as_hal(table, harper)
    question = await table.asked(click_roll(table, table.gm, post), "As whom")
    await table.reply(table.gm, question, answer, faces=[9])
    assert (await table.last_roll())["owner"]["name"] == owner
