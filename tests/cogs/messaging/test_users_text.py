"""What users type is shown as typed, and pings nobody, links nowhere and makes no heading."""

import re

import pytest

from tests.support.cards import raw_text, text

LOUD = [
    "@everyone @here",
    "<@&ROLE> <@MEMBER>",
    "[a](https://x.test) [b](https://y.test)",
    "# Big **bold** a || b `code`",
]
MARKUP = re.compile(r"@everyone|@here|<@&|\[[ab]\]\(|://[xy]\.test|^[>\s]*# |\|\||`code`", re.M)


@pytest.mark.parametrize("typed", LOUD)
async def test_text_is_harmless_wherever_it_is_shown(table, typed):
    role = table.guild.create_role("Heroes")
    typed = typed.replace("ROLE", str(role.id)).replace("MEMBER", str(table.cy.id))[:50]
    shown = "@Heroes @Casey" if role.mention in typed else typed
    gm, ana = table.gm, table.ana

    def check(result, shown=shown):
        assert shown in text(result)
        live = re.sub(r"\\.", "·", raw_text(result))
        assert not MARKUP.search(live) and f"<@{table.cy.id}>" not in live, live
        assert table.pinged(result) <= {gm.id}

    form = await table.do(gm, "attack save")
    check(await gm.submit_modal(form, {"name": typed, "to_hit": "+30", "effect": typed}))
    # An award takes a list, in which a mention ends a name.
    check(await table.run(gm, "fate award", to=typed), shown.removesuffix(" @Casey"))
    for member, command, options in [
        (gm, "gm adjust", {"to": typed, "pool": "fate", "change": 1}),
        (gm, "attack list", {}),
        (gm, "gm attack", {"name": typed, "on": "Bo", "ac": 1}),
        (gm, "gm resolve", {}),
        (gm, "roll", {"dice": "1d20", "npc": typed}),
        (gm, "fate award", {"to": "Bo", "reason": typed}),
        (table.bo, "fate claim", {"trigger": "good", "note": typed}),
        (table.bo, "roll", {"dice": f"1d20 # {typed}"}),
        (table.bo, "fate spend", {}),
        (table.bo, "story", {"dice": 1, "action": typed}),
        (ana, "character edit", {"character": "Ana", "statements": typed}),
        (ana, "story", {"dice": 1, "statement": typed}),
        (ana, "character edit", {"character": "Ana", "name": typed}),
        (ana, "fate heal", {}),
        (gm, "battle start", {}),
        (ana, "fate ac", {}),
        (ana, "gm fumble", {"total": 9}),
        (ana, "fate pool", {}),
        (ana, "history", {}),
        (gm, "session end", {}),
        (gm, "session start", {"name": typed}),
    ]:
        run = table.do if command == "session end" else table.run
        check(await run(member, command, **options))


async def test_a_members_own_name_and_line_breaks_make_no_markup_either(world):
    card = await world.do(world.member("__x__"), "roll", dice="1d20", label="a\n# b\u202ec")
    assert r"**\_\_x\_\_** · a \# b c" in raw_text(card)
