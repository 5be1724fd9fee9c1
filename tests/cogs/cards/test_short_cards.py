"""Awards, healing, AC and claims: who did what in the title, and the pools in small print."""

import pytest

from tests.support.cards import raw_text, text


def parts(card):
    (embed,) = card.response.embeds
    return embed.title, embed.description, embed.footer.text


async def test_an_award_names_who_gains_and_keeps_the_pools_for_its_footer(table):
    card = await table.do(table.gm, "fate award", to="Bo", reason="Leadership")
    assert parts(card) == (
        "Bo gains 1 fate die",
        "Awarded by Gail.\n> Leadership",
        "Bo: 4 fate dice (+1) · The GM's pool: 7 fate dice (+1)",
    )


async def test_a_spend_gives_its_result_then_its_die_and_who_acted_for_them(table):
    card = await table.do(table.gm, "fate heal", character="Bo", to="Cy", faces=[7])
    assert parts(card)[:2] == ("Bo heals Cy for 7 hit points", "Rolled 7 (d10). (By Gail.)")
    await table.do(table.gm, "battle start")
    assert parts(await table.do(table.ana, "fate ac", faces=[9]))[0] == "Ana gains AC +9"
    await table.do(table.gm, "battle round")
    title, dice, _ = parts(await table.do(table.ana, "fate ac", faces=[2]))
    assert (title, dice) == ("Ana keeps AC +9", "Rolled 2 (d20); the earlier bonus stands.")


@pytest.mark.parametrize("name", ["*Bo*", "Bo <:axe:123456789012345678>"])
async def test_a_name_that_needs_escaping_stays_out_of_the_title_and_the_footer(table, name):
    await table.do(table.bo, "character edit", character="Bo", name=name)
    award = await table.do(table.gm, "fate award", to=table.bo.mention)
    title, _, footer = parts(award)
    assert not title and not footer
    assert text(award).startswith(f"{name} gains 1 fate die\n") and f"{name}: 4" in text(award)
    claim = await table.do(table.bo, "fate claim", trigger="good")
    assert not parts(claim)[0] and f"{name} claims a fate die" in text(claim)


async def test_an_award_to_many_long_names_still_fits(world):
    await world.do(world.gm, "session start")
    for number in range(10, 24):
        await world.do(world.member(f"P{number}"), "character create", name=f"{number}{'W' * 48}")
    award = await world.do(world.gm, "fate award", to="everyone")
    assert not parts(award)[0] and "and 6 more gain 1 fate die each**" in raw_text(award)
