"""A post takes what /roll and /check do: saves, routines, effects and called checks."""

import random

import pytest

from tests.support.cards import labels, text, title
from tests.support.channels import notified, seen_by
from tests.support.effects import held
from tests.support.erasure import forget, left
from tests.support.exported import chronicle, hit_points, rolled
from tests.support.fights import fight
from tests.support.harness import is_question, is_refusal
from tests.support.posting import click_roll, refuse_post, roll_post, write
from tests.support.transfers import restore


@pytest.fixture
async def cast(table):
    await fight(table)
    for fields in (
        {"name": "Fireball", "dice": "2d6 fire", "save": "Reflex 14 half"},
        {"name": "Hold", "save": "Will 14 negates", "gives": "paralyzed"},
        {"name": "Rage", "gives": "+2 attacks"},
        {"name": "Bless", "gives": "+1 attacks", "rounds": "1d4"},
        {"name": "Flurry", "dice": "2x longsword"},
    ):
        await table.do(table.ana, "sheet add", **fields)
    return table


async def imports_whole(table):
    export, elsewhere = await table.export(), table.guild.create_text_channel("elsewhere")
    await restore(table, export, at=elsewhere)
    assert (await table.export(at=elsewhere))["ledger"] == export["ledger"]


async def test_a_save_spell_takes_a_fate_die(cast):
    await roll_post(cast, cast.ana, "[[fireball on Goblin 1-2]] [[fate]]", faces=[1, 2, 5, 15, 3])
    assert await hit_points(cast, "Goblin 1", "Goblin 2") == (1, 4)


async def test_a_routine_takes_orders(cast):
    await roll_post(cast, cast.ana, "[[flurry on Grukk]] [[fate if miss]]", faces=[10, 1, 3, 9, 2])
    assert await hit_points(cast, "Grukk") == 29


@pytest.mark.parametrize(
    ("words", "faces", "effects"),
    [
        ("[[hold on g1]]", [3], {("Hold", "Goblin 1")}),
        ("[[hold on g1]] [[hold on g2]]", [3, 19], {("Hold", "Goblin 1")}),
        ("[[hold on g1]] [[stealth]]", [9, 3], {("Hold", "Goblin 1")}),
        ("[[story 1]] [[hold on g1]]", [4, 3], {("Hold", "Goblin 1")}),
        ("[[rage]]", [], {("Rage", "Ana")}),
        ("[[rage]] [[bless on Bo]]", [3], {("Rage", "Ana"), ("Bless", "Bo")}),
        ("[[1d20+5 on g1]] [[rage]]", [3], {("Rage", "Ana")}),
        ("[[rage]] ||[[stealth]]||", [3], {("Rage", "Ana")}),
        ("||[[rage]]||", [], {("Rage", "Ana")}),
    ],
)
async def test_what_has_no_dice_is_done_once_and_undone_whole(cast, words, faces, effects):
    post = await write(cast, cast.ana, words)
    await roll_post(cast, cast.ana, post, faces=faces)
    assert await held(cast) == effects and len(cast.dice.rolled) == len(faces)
    await cast.refused(click_roll(cast, cast.ana, post), "rolled already")
    await imports_whole(cast)
    await cast.do(cast.gm, "gm undo")
    assert not await held(cast) and not await rolled(cast) and not (await cast.export())["checks"]
    await roll_post(cast, cast.ana, post, faces=faces)
    await forget(cast, cast.ana)
    assert not left(cast, cast.ana, str(post.id), "Rage", "Hold")


async def test_an_effect_counts_on_the_rolls_after_it(cast):
    words = "[[longsword on Grukk]] [[rage]] [[longsword on Grukk]]"
    card = await roll_post(cast, cast.ana, words, faces=[2, 2])
    assert await rolled(cast, "total") == [10, 12]
    assert title(card.followups[0]) == "Ana has Rage"


async def test_an_effect_under_a_spoiler_stays_secret(cast):
    card = await roll_post(cast, cast.ana, "[[stealth]] ||[[rage]]||", faces=[5])
    (secret,) = card.followups
    assert secret.ephemeral and labels(secret) == ["Reveal"]
    assert "Rage begins" not in await chronicle(cast, cast.bo)
    assert "has Rage" not in str(seen_by(cast, cast.bo))


async def test_a_save_with_no_dice_cannot_be_secret(cast):
    await refuse_post(cast, cast.ana, "[[1d20]] ||[[hold on g1]]||", "[[hold on g1]]", "the open")


@pytest.mark.parametrize(
    ("words", "heading", "asked"),
    [
        ("check perception dc 15", "Perception, DC 15: 0 of 3 answered", 3),
        ("check Stealth", "Stealth: 0 of 3 answered", 3),
        ("check reflex on Ana, Bo dc 12", "Reflex, DC 12: 0 of 2 answered", 2),
        ("check perception dc ||15||", "Perception: 0 of 3 answered", 3),
        ("check reflex dc 12 2d6 fire on Bo", "Reflex, DC 12: 0 of 1 answered", 1),
    ],
)
async def test_a_gms_post_calls_a_check(cast, words, heading, asked):
    post = await write(cast, cast.gm, f"Something stirs. [[{words}]]")
    card = await roll_post(cast, cast.gm, post)
    assert title(card) == heading and len(notified(cast, card)) == asked
    await cast.refused(click_roll(cast, cast.gm, post), "rolled already")


async def test_a_check_goes_beside_a_gms_rolls(cast):
    words = "[[Grukk: glaive on Ana]] [[check reflex dc 12 1d6 on g1, Bo]] [[check Omens]]"
    card = await roll_post(cast, cast.gm, words, faces=[10, 3, 4, 2])
    reflex, _ = card.followups
    assert await hit_points(cast, "Ana", "Goblin 1") == (23, 3)
    await roll_post(cast, cast.bo, "[[1d20 reflex]]", faces=[15])
    assert title(reflex) == "Reflex, DC 12: 1 of 2 made it"
    assert "also called for Reflex (DC 12)" in text(await cast.do(cast.cy, "history"))
    await imports_whole(cast)
    for _ in range(2):
        await cast.do(cast.gm, "gm undo")
    assert await hit_points(cast, "Ana", "Goblin 1") == (30, 7) and "ndone" in text(reflex)
    await roll_post(cast, cast.gm, words)
    await forget(cast, cast.gm)
    assert not left(cast, cast.gm, "Omens")


async def test_a_check_beside_a_hidden_npcs_roll_tells_nothing_of_it(cast):
    await cast.do(cast.gm, "npc add", name="Lurker", level=3, alignment="CE", hidden=True)
    words = "[[Lurker: 1d20+4 Skulking]] [[check perception ||dc 17||]]"
    card = await roll_post(cast, cast.gm, words, faces=[13])
    (public,) = (each for each in (card.response, *card.followups) if not each.ephemeral)
    assert title(public) == "Perception: 0 of 3 answered" and "Skulking" in text(card.followups[-1])
    told = await chronicle(cast, cast.bo)
    assert "called for Perception from" in told and "Lurker" not in told and "secret" not in told
    await forget(cast, cast.gm)
    assert not left(cast, cast.gm, "Skulking")


async def test_a_check_that_cannot_be_called_refuses_the_post(cast):
    for words, why in (
        ("[[check reflex 2d6]]", "Give the DC"),
        ("[[check dc 15]]", "what is checked"),
        ("||[[check perception dc 15]]||", "only its DC"),
        ("[[check perception dc 15 on ||Ana||]]", "only its DC"),
        ("[[check perception]] [[fate]]", "follows its roll"),
        ("[[check perception]]" * 6, "Split it"),
    ):
        await refuse_post(cast, cast.gm, f"[[1d20]] {words}", why)


async def test_check_in_a_label_is_still_a_roll(cast):
    await roll_post(cast, cast.gm, "[[1d20+3 check]] [[Grukk: 1d20 check]]", faces=[4, 5])
    await roll_post(cast, cast.ana, "[[check stealth]]", faces=[2])
    await roll_post(cast, cast.gm, "[[Goblin 1: 1d6]] [[check reflex]]", faces=[1, 2])
    for member in (cast.gm, cast.ana):
        await roll_post(cast, member, "[[check morale 2d6]] [[check weather d100]]")
    assert await rolled(cast, "total") == [7, 5, 8, 1, 3, 4, 2, 4, 2]


ORDERS = ("fate", "2 fate if miss", "fate if miss", "counter", "fate on damage", "end")
BRACKETS = {
    "ana": (
        *("longsword on Grukk", "flurry on g1", "fireball on Goblins", "hold on g2", "rage"),
        *("bless on Bo", "story 1", "stealth vs 15", "stealth", "2d6 damage", "1d8 healing on Bo"),
    ),
    "gm": (
        *("Goblin: scimitar on Ana", "Grukk: glaive on Bo", "Ana: rage", "Lurker: 1d20 vs 9"),
        *("check stealth dc 12", "check reflex dc 12 1d6 on Goblins, Bo", "Ana: hold on Grukk"),
    ),
}


@pytest.mark.parametrize("seed", range(3))
async def test_any_post_is_refused_whole_or_undone_whole(cast, seed):
    chance, accepted = random.Random(seed), 0
    await cast.do(cast.gm, "npc add", name="Lurker", level=3, alignment="CE", hidden=True)
    for who, place in (("Ana", 20), ("Goblin", 10)):
        await cast.do(cast.gm, "battle move", who=who, initiative=place)
    await cast.do(cast.gm, "battle next")
    await cast.do(cast.gm, "check", what="Stealth", dc=12)

    async def standing():
        export = await cast.export()
        kept = ("characters", "gm_pool", "rolls", "checks", "effects", "battles")
        return [export[key] for key in kept]

    before = await standing()
    for _ in range(40):
        who, words = chance.choice(list(BRACKETS)), ""
        for _ in range(chance.randrange(1, 4)):
            picked = chance.choice(BRACKETS[who]), *chance.sample(ORDERS, chance.choice((0, 0, 1)))
            bars = "||" * (chance.random() < 0.2)
            words += bars + " ".join(f"[[{each}]]" for each in picked) + f"{bars} "
        cast.dice.default, member = chance.choice((1, 3, 12, 20)), getattr(cast, who)
        dump, dice = cast.dump(), len(cast.dice.rolled)
        result = await click_roll(cast, member, await write(cast, member, words))
        assert "went wrong" not in text(result), words
        if is_refusal(result) or is_question(result):
            assert (cast.dump(), len(cast.dice.rolled)) == (dump, dice), words
            continue
        accepted += 1
        assert "Lurker" not in await chronicle(cast, cast.bo), words
        if accepted % 8 == 0:
            await imports_whole(cast)
        await cast.do(cast.gm, "gm undo")
        assert await standing() == before, words
    assert accepted > 15
