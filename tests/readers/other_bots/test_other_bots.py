"""Exact readings of each bot's messages, then the same messages mangled."""

import random

import pytest

from bot.readers.other_bots import Found, Post, PostEmbed, Reading, read


def embed(title="", description="", *fields, **rest):
    return Post(embeds=(PostEmbed(title, description, fields, **rest),))


def roll(body):
    return Post(f"<@1>  :game_die:\n{body}")


def maiden(rest):
    return Post(f"🎲 **Bo** Request: {rest}")


def rolls(*found, member_id=None, name=None):
    return Reading(found, member_id, name)


def by_1(*found):
    return Reading(found, member_id="1")


def by_ana(*found):
    return Reading(found, name="Ana")


def by_bo(*found):
    return Reading(found, name="Bo")


SWORD = "Ana attacks with a Longsword!"
HIT = "**To Hit**: 1d20 (12) + 5 = `17`\n**Damage**: 1d8 (4) + 3 = `7`"
MISS = "**To Hit**: 1d20 (**1**) + 5 = `6`\n**Miss!**"

AVRAE = {
    "roll": (roll("**Result**: 1d20 (8) + 5\n**Total**: 13"), by_1(Found(13, natural=8))),
    "nickname mention and emoji": (
        Post("<@!1> 🎲\r\n**Result**: 1d20 (8)\r\n**Total**: 8"),
        by_1(Found(8, natural=8)),
    ),
    "dropped 1": (
        roll("**Stealth**: 2d20kh1 (18, ~~**1**~~) + 4\n**Total**: 22"),
        by_1(Found(22, "Stealth", natural=18)),
    ),
    "kept 1, negative": (
        roll("**Result**: 2d20kl1 (~~18~~, **1**) - 4\n**Total**: -3"),
        by_1(Found(-3, natural=1)),
    ),
    "rerolled 1": (
        roll("**Result**: 1d20ro1 (~~**1**~~, 9)\n**Total**: 9"),
        by_1(Found(9, natural=9)),
    ),
    "raised 1": (
        roll("**Result**: 1d20mi10 (1 -> 10)\n**Total**: 10"),
        by_1(Found(10, natural=10)),
    ),
    "1 on another die": (
        roll("**Result**: 1d4 (**1**) [1d20 (1)] + 1d20 (7) + 1d200 (**1**)\n**Total**: 9"),
        by_1(Found(9, natural=7)),
    ),
    "two d20s added": (roll("**Result**: 2d20 (**1**, 9)\n**Total**: 10"), by_1(Found(10))),
    "subtracted d20": (roll("**Result**: 30 - 1d20 (**1**)\n**Total**: 29"), by_1(Found(29))),
    "dropped from a set": (
        roll("**Result**: (~~1d20 (**1**)~~, 1d20 (18))kh1\n**Total**: 18"),
        by_1(Found(18, natural=18)),
    ),
    "label with bold, dice and a total": (
        roll("**room **4** 1d20 (1) = `99`**: 1d20 (8)\n**Total**: 8"),
        by_1(Found(8, "room 4 1d20 (1) = 99", natural=8)),
    ),
    "label Total": (roll("**Total**: 1d6 (3) + 1\n**Total**: 4"), by_1(Found(4, "Total"))),
    "label with markup": (
        roll(
            "**_hit_ <@2> <:axe:33> [my_map](https://example.org/a) 2 * 3**: 1d6 (3)\n**Total**: 3"
        ),
        by_1(Found(3, "hit :axe: my_map 2 * 3")),
    ),
    "long label": (
        roll(f"**{'a' * 200}**: 1d6 (3)\n**Total**: 3"),
        by_1(Found(3, "a" * 79 + "…")),
    ),
    "spoilers": (
        roll("||**Trap**: 1d20 (8)||\n**Total**: ||8||"),
        by_1(Found(8, "Trap", natural=8)),
    ),
    "cut short": (
        roll("**Result**: 1d20 (**1**) + 900d6 (3, 4, ...\n**Total**: 3150"),
        by_1(Found(3150)),
    ),
    "yes or no": (roll("**Result**: 1d20 (12) > 10\n**Total**: 1"), by_1()),
    "largest total": (roll("**Result**: 1d6 (2)\n**Total**: -1000000000"), by_1(Found(-(10**9)))),
    "too large": (roll("**Result**: 1d6 (2)\n**Total**: 1000000001"), by_1()),
    "too many digits": (roll("**Result**: 1d6 (2)\n**Total**: " + "9" * 5000), by_1()),
    "rr": (
        Post(
            "<@1>\nRolling 2 iterations...\n1d20 (**1**) - 2 = `-1`\n1d20 (9) - 2 = `7`\n6 total."
        ),
        by_1(Found(-1, "Roll #1", natural=1), Found(7, "Roll #2", natural=9)),
    ),
    "rrr": (
        Post(
            "<@1>\nwave 2: Rolling 2 iterations, DC 12...\n"
            "1d20 (15) = `15`\n1d20 (9) = `9`\n1 successes, 24 total."
        ),
        by_1(Found(15, "wave 2 #1", 12, 15), Found(9, "wave 2 #2", 12, 9)),
    ),
    "rr with results omitted": (
        Post(
            "<@1>\nRolling 99 iterations...\n1d6 (4) = `4`\n"
            "[98 results omitted for output size.]\n340 total."
        ),
        by_1(Found(4, "Roll #1"), Found(340, "Roll (sum)")),
    ),
    "inline": (
        Post(
            "<@2> I swing (1d20 (12) + 6 = `18`) for a...\n"
            "...then hide (Stealth Check: 1d20 (3) = `3`)\n**fire**: 1d6 (2) = `2`"
        ),
        rolls(
            Found(18, "I swing", natural=12), Found(3, "Stealth Check", natural=3), Found(2, "fire")
        ),
    ),
    "check": (
        embed("Ana makes a Stealth check!", "1d20 (**1**) + 5 = `6`"),
        by_ana(Found(6, "Stealth check", natural=1)),
    ),
    "save with a DC": (
        embed("Ana makes an Intelligence Save!", "**DC 14**\n1d20 (9) - 1 = `8`\n*for 20 gold*"),
        by_ana(Found(8, "Intelligence Save", 14, 9)),
    ),
    "repeated check": (
        embed(
            "Ana makes an Arcana check!",
            "**DC 10**",
            ("Check 1", "1d20 (9) = `9`"),
            ("Check 2", "1d20 (11) = `11`"),
            ("Luck", "1d4 (2) = `2`"),
            footer="1 Successes | 1 Failures",
        ),
        by_ana(
            Found(9, "Arcana check #1", 10, 9),
            Found(11, "Arcana check #2", 10, 11),
            Found(2, "Luck"),
        ),
    ),
    "hidden roller": (
        embed("An unknown creature makes a Stealth check!", "1d20 (4) = `4`"),
        rolls(Found(4, "Stealth check", natural=4)),
    ),
    "custom title": (
        embed("Into the dark", "1d20 (4) = `4`", author="Ana"),
        by_ana(Found(4, "Into the dark", natural=4)),
    ),
    "attack": (
        embed(SWORD, "", ("Goblin", HIT), footer="Goblin: <3/10 HP>"),
        by_ana(Found(17, "To Hit", natural=12), Found(7, "Damage")),
    ),
    "attack with an AC": (
        embed(SWORD, "", ("Meta", "**To Hit (AC 15)**: 1d20 (9) + 5 = `14`")),
        by_ana(Found(14, "To Hit", 15, 9)),
    ),
    "AC too large": (
        embed(SWORD, "", ("Meta", "**To Hit (AC 1000000001)**: 1d20 (9) + 5 = `14`")),
        by_ana(Found(14, "To Hit", natural=9)),
    ),
    "hidden attack": (embed(SWORD, "", ("Meta", "**To Hit**: 1d20... = `HIT`")), rolls()),
    "hidden dice": (
        embed(SWORD, "", ("Meta", "**To Hit**: 1d20... = `17`\n**Damage**: 7 [fire] = `7`")),
        by_ana(Found(17, "To Hit"), Found(7, "Damage")),
    ),
    "automatic hit, d20 damage": (
        embed(SWORD, "", ("Meta", "**To Hit**: Automatic hit!\n**Damage**: 1d20 (**1**) = `1`")),
        by_ana(Found(1, "Damage")),
    ),
    "crit": (
        embed(
            SWORD,
            "",
            (
                "Meta",
                "**To Hit**: 2d20kh1 (~~3~~, **20**) + 5 = `25`\n"
                "**Damage (CRIT!)**: 2d8 (**1**, 6) + 3 [slashing] = `10`",
            ),
        ),
        by_ana(Found(25, "To Hit", natural=20), Found(10, "Damage (CRIT!)")),
    ),
    "healing": (
        embed("Ana casts Cure Wounds!", "", ("Bo", "**Healing**: -(1d8 (2) + 3) = `-5`")),
        by_ana(Found(5, "Healing")),
    ),
    "healing for two, on a d20": (
        embed(
            "Ana casts Mass Cure!",
            "",
            ("Bo", "**Healing (CRIT!)**: -1d20 (**1**) [heal] = `-1`"),
            ("Cy", "**Healing**: -4 [heal] = `-4`"),
        ),
        by_ana(Found(1, "Healing (CRIT!) (Bo)"), Found(4, "Healing (Cy)")),
    ),
    "healing written as damage": (
        embed("Ana casts Cure Wounds!", "", ("Bo", "**Damage**: -1d8 (2) [heal] - 3 = `-5`")),
        by_ana(Found(5, "Healing")),
    ),
    "damage below zero": (
        embed(SWORD, "", ("Bo", "**Damage**: 1d4 (2) - 3 = `-1`")),
        by_ana(Found(-1, "Damage")),
    ),
    "temporary hit points on a d20": (
        embed("Ana uses Ward!", "", ("Bo", "**THP**: 1d20 (**1**) + 4 = `5`")),
        by_ana(Found(5, "THP")),
    ),
    "two targets": (
        embed(SWORD, "", ("GO1", HIT), ("GO2", MISS)),
        by_ana(
            Found(17, "To Hit (GO1)", natural=12),
            Found(7, "Damage (GO1)"),
            Found(6, "To Hit (GO2)", natural=1),
        ),
    ),
    "repeated attack over two fields": (
        embed(
            SWORD,
            "",
            ("GO1", f"\n**__Attack 1__**\n{HIT}\n\n**__Attack 2__**"),
            ("** **", f"{MISS}\n\n**__Total Damage__**: 7"),
        ),
        by_ana(
            Found(17, "To Hit #1", natural=12),
            Found(7, "Damage #1"),
            Found(6, "To Hit #2", natural=1),
        ),
    ),
    "spell with saves": (
        embed(
            "Ana casts Fireball!",
            "",
            ("Meta", "**Damage**: 2d6 (3, 5) [fire] = `8`\n**DC**: 15"),
            (
                "Bo",
                "**DEX Save**: 1d20 (**1**) + 2 = `3`; Failure!\n"
                "**Damage**: 8 [fire] = `8`\n**Concentration**: DC 10",
            ),
            ("GO1", "**DEX Save**: 1d20...; Success!"),
            ("Effect", "Each creature takes 8d6 fire damage."),
        ),
        by_ana(Found(8, "Damage"), Found(3, "DEX Save (Bo)", 15, 1, "Bo"), Found(8, "Damage (Bo)")),
    ),
    "two DCs": (
        embed(
            "Ana uses Gaze!",
            "",
            ("Meta", "**DC**: 15\n**DC**: 12"),
            ("Bo", "**WIS Save**: 1d20 (13) = `13`; Success!"),
        ),
        by_ana(Found(13, "WIS Save", None, 13, "Bo")),
    ),
    "target's check": (
        embed(
            "Ana uses Net!",
            "",
            ("Meta", "**Check DC**: 10"),
            ("Bo", "**Athletics Check**: 1d20 (13) = `13`; Success!"),
        ),
        by_ana(Found(13, "Athletics Check", 10, 13, "Bo")),
    ),
    "contest": (
        embed(
            "Ana uses Grapple!",
            "",
            (
                "Bo",
                "**Athletics Contest (Ana)**: 1d20 (9) = `9`; Lose!\n"
                "**Acrobatics Check (Bo)**: 1d20 (13) = `13`; Win!",
            ),
        ),
        by_ana(
            Found(9, "Athletics Contest", None, 9, "Ana"),
            Found(13, "Acrobatics Check", None, 13, "Bo"),
        ),
    ),
    "two embeds": (
        Post(
            embeds=(
                PostEmbed("Ana makes a Death Save!", "1d20 (4) = `4`"),
                PostEmbed("Bo makes a Death Save!", "1d20 (5) = `5`"),
            )
        ),
        by_ana(Found(4, "Death Save", None, 4), Found(5, "Death Save", None, 5, "Bo")),
    ),
}

DICE_MAIDEN = {
    "roll": (
        maiden("`1d20+5` Roll: `[12]` = **17** Reason: `room 4`"),
        by_bo(Found(17, "room 4", natural=12)),
    ),
    "negative": (maiden("`d20 - 4` Roll: `[1]` = **-3**"), by_bo(Found(-3, natural=1))),
    "not a d20": (maiden("`1d6` Roll: `[1]` = **1**"), by_bo(Found(1))),
    "two d20s added": (maiden("`2d20` Roll: `[9, 1]` = **10**"), by_bo(Found(10))),
    "keep high": (
        maiden("`2d20 k1 + 1d4` Roll: `[18, 1]` + `[1]` ~~[1]~~ = **19**"),
        by_bo(Found(19, natural=18)),
    ),
    "keep low after the bonus": (
        maiden("`2d20 + 4 kl1` Roll: `[18, 1]` ~~[18]~~ = **5**"),
        by_bo(Found(5, natural=1)),
    ),
    "drop": (maiden("`2d20d1` Roll: `[1, 1]` ~~[1]~~ = **1**"), by_bo(Found(1, natural=1))),
    "advantage": (
        maiden("`+d20 + 2` Roll: `[18, 1]` ~~[1]~~ = **20**"),
        by_bo(Found(20, natural=18)),
    ),
    "disadvantage": (maiden("`-d20` Roll: `[18, 1]` ~~[18]~~ = **1**"), by_bo(Found(1, natural=1))),
    "adv1": (maiden("`1d20 adv1` Roll: `[18, 1]` ~~[1]~~ = **18**"), by_bo(Found(18, natural=18))),
    "dis1": (maiden("`1d20 dis1` Roll: `[18, 1]` ~~[18]~~ = **1**"), by_bo(Found(1, natural=1))),
    "alias": (maiden("`attack +5` Roll: `[1]` = **6**"), by_bo(Found(6, natural=1))),
    "d20 second": (maiden("`1d4 + 1d20` Roll: `[1]` + `[7]` = **8**"), by_bo(Found(8, natural=7))),
    "label and reason": (
        maiden("`(Axe 2) 1d20` **Axe 2**: Roll: `[3]` = **3** Reason: `hp = **99**`"),
        by_bo(Found(3, "Axe 2: hp = 99", natural=3)),
    ),
    "simple": (maiden("`s 1d20+5` = **17**"), by_bo(Found(17))),
    "no result": (maiden("`nr 1d20` Roll: `[12]` Reason: `1d20 (3) = `3`"), by_bo()),
    "successes": (maiden("`3cod` Roll: `[9, 8, 2]` = **2** successes"), by_bo()),
    "note": (
        maiden("`1d20 r1` Roll: `[9]` = **9**\n*Note: 1 die = **1** rerolled*"),
        by_bo(Found(9, natural=9)),
    ),
    "private": (
        Post("🎲 **Private Roll** `p 1d20` Roll: `[12]` = **12**"),
        rolls(Found(12, natural=12)),
    ),
    "number for a name": (
        Post("||🎲 **47** Request: `1d6` Roll: `[2]` = **2**||"),
        rolls(Found(2), name="47"),
    ),
    "set": (
        maiden(
            "`2 1d20+5`\n**Set 1**: Roll: `[1]` = **6**\n**Set 2**: Roll: `[9]` = **14**\n"
            "**Total: 20** Reason: `volley`"
        ),
        by_bo(Found(6, "volley #1", natural=1), Found(14, "volley #2", natural=9)),
    ),
    "compact set": (
        maiden("`2 500d6`\n**1700**, **1800**\n**Total: 3500**"),
        by_bo(Found(1700, "Roll #1"), Found(1800, "Roll #2")),
    ),
    "separate rolls": (
        maiden("`1d20` Roll: `[9]` = **9** Reason: `hit`\nRequest: `1d8` Roll: `[1]` = **1**"),
        by_bo(Found(9, "hit", natural=9), Found(1)),
    ),
    "simplified": (
        maiden("`500d6` = **1750** Reason: `Simplified roll due to character limit`"),
        by_bo(Found(1750)),
    ),
    "count of results": (maiden("`20 500d6` **20** total results"), by_bo()),
    "error": (Post("🎲 **Bo** used `1d0` - ❌ **Error**: Cannot roll 0 sides"), rolls()),
    "old roll": (
        Post("Bo Request: `[2d20 k1 + 1d4]` Roll: `[18, 1][3]` Result: `21` Reason: `room 4`"),
        by_bo(Found(21, "room 4", natural=18)),
    ),
    "old successes": (Post("Bo Request: `[2d10 t7]` Roll: `[9, 1]` Result: `1`"), by_bo()),
    "old set": (
        Post(
            "Bo Request: `[2 1d20]` Rolls:\n`[1]` Result: `1`\n`[9]` Result: `9`\n"
            "Results Total: `10`\nReason: `volley`"
        ),
        by_bo(Found(1, "volley #1", natural=1), Found(9, "volley #2", natural=9)),
    ),
    "old set without its request": (
        Post("Bo Rolls:\n`[1]` Result: `1`\n`[9]` Result: `9`\nResults Total: `10`"),
        by_bo(Found(1, "Roll #1"), Found(9, "Roll #2")),
    ),
}

ROLLEM = {
    "roll": (Post("'climb', ` 17 ` ⟵ [12] 1d20 + 5"), rolls(Found(17, "climb", natural=12))),
    "negative": (Post("\n` -3 ` ⟵ [**1**] 1d20 - 4"), rolls(Found(-3, natural=1))),
    "mention": (Post("<@1>, \n` 3 ` ⟵ [3] 1d6"), by_1(Found(3))),
    "dropped 1": (Post("` 18 ` ⟵ [18, ~~**1**~~] 2d20kh1"), rolls(Found(18, natural=18))),
    "kept 1": (Post("` 1 ` ⟵ [~~18~~, **1**] 2d20kl1"), rolls(Found(1, natural=1))),
    "1 on another die": (
        Post("` 10 ` ⟵ [9] 1d20 + [**1**] 1d4"),
        rolls(Found(10, natural=9)),
    ),
    "label that looks like a roll": (
        Post("'Bo's **2nd**', ` 99 ` ⟵ [1] 1d20', ` 4 ` ⟵ [4] 1d6"),
        rolls(Found(4, "Bo's 2nd', 99 ⟵ [1] 1d20")),
    ),
    "spoiler": (Post("'||trap||', ||` 4 ` ⟵ [4] 1d6||"), rolls(Found(4, "trap"))),
    "repeated": (
        Post("'bow', ` 9 ` ⟵ [9] 1d20\n'bow', ` 9 ` ⟵ [9] 1d20"),
        rolls(Found(9, "bow #1", natural=9), Found(9, "bow #2", natural=9)),
    ),
    "several": (
        Post("'hit', ` 9 ` ⟵ [9] 1d20\n'damage', ` 2 ` ⟵ [2] 1d8"),
        rolls(Found(9, "hit", natural=9), Found(2, "damage")),
    ),
    "at least": (
        Post("` **Success!** ` ⟵ 17 >= 15 ⟵ [12] 1d20 + 5 >= 15"),
        rolls(Found(17, "", 15, 12)),
    ),
    "more than": (
        Post("` **Failure!** ` ⟵ 15 > 15 ⟵ [15] 1d20 > 15"),
        rolls(Found(15, "", 16, 15)),
    ),
    "target first": (
        Post("` **Failure!** ` ⟵ 15 <= 9 ⟵ 15 <= [9] 1d20"),
        rolls(Found(9, "", 15, 9)),
    ),
    "verdict without backticks": (
        Post("**Success!** ⟵ 17 >= 15 ⟵ [12] 1d20 + 5 >= 15"),
        rolls(Found(17, "", 15, 12)),
    ),
    "repeated verdicts with a label": (
        Post(
            "'climb', **Failure!** ⟵ -1 > 14 ⟵ [**1**]  1d20 - 2 > 14\n"
            "'climb', **Success!** ⟵ 16 > 14 ⟵ [18]  1d20 - 2 > 14"
        ),
        rolls(Found(-1, "climb #1", 15, 1), Found(16, "climb #2", 15, 18)),
    ),
    "verdict beside a total": (
        Post("'hit', **Success!** ⟵ 17 >= 15 ⟵ [17]  1d20 >= 15\n'cut', ` 2 ` ⟵ [2]  1d8"),
        rolls(Found(17, "hit", 15, 17), Found(2, "cut")),
    ),
    "verdict on successes": (Post("**Success!** ⟵ 2 >= 1 ⟵ [5, 6]  2d6 >> 4 >= 1"), rolls()),
    "old total without backticks": (
        Post("<@1>, 'climb', 17 ⟵ [12]1d20 + 5"),
        by_1(Found(17, "climb", natural=12)),
    ),
    "roll under": (Post("` **Success!** ` ⟵ 31 <= 40 ⟵ [31] 1d100 <= 40"), rolls(Found(31))),
    "fraction": (Post("` 3.5 ` ⟵ [7] 1d20 / 2"), rolls()),
    "successes": (Post("` 1 ` ⟵ [5, 2] 2d6 >> 4"), rolls()),
}

CASES = {
    f"{bot}: {shape}": case
    for bot, cases in (("Avrae", AVRAE), ("Dice Maiden", DICE_MAIDEN), ("Rollem", ROLLEM))
    for shape, case in cases.items()
}


@pytest.mark.parametrize("shape", CASES)
def test_reads_exactly(shape):
    post, expected = CASES[shape]
    assert read(post) == expected


@pytest.mark.parametrize(
    "text",
    [
        *["", "I rolled 14", "14", "**14**", "<@1>", "1d20+5 = 14", "x = `5`", "**Total**: 14"],
        *["**Success!**", "14 ⟵ my roll"],
    ],
)
def test_talk_is_not_a_roll(text):
    assert read(Post(text)) == Reading()
    assert read(embed(text, text, (text, text))) == Reading()


PIECES = [
    *"*`~|_[]()<>@-=',.:!# \n\\019é٣²⟵🎲\x00\ud800",
    *["**", "~~", "||", "**: ", " = `", " = **", "', ", "` ⟵ ", " -> ", " >= ", "<@1>", "[a]("],
    *["1d20", "1d20 (", "[1] ", "+1d20", " k1", "9" * 11, " makes a ", " Reason: `", "Request: `"],
    *["1d20 (1) = `1` ", "\n= **1**", "\n`[1]` Result: `1`", "[a](http://", "Rolling 1", "1 "],
]


def mangle(rng, text):
    for _ in range(rng.randrange(4)):
        at = rng.randint(0, len(text))
        piece = rng.choice([rng.choice(PIECES), text[rng.randint(0, at) : at], ""])
        text = text[:at] + piece + text[at + rng.choice([0, 0, 1, 5]) :]
    return text


def mangled(rng):
    if rng.random() < 0.2:
        noise = "".join(rng.choices(PIECES, k=rng.randrange(60)))
        return rng.choice([Post(noise), roll(noise), maiden(noise), embed(noise, noise)])
    post, _ = rng.choice(list(CASES.values()))
    embeds = tuple(
        PostEmbed(
            mangle(rng, old.title),
            mangle(rng, old.description),
            tuple((mangle(rng, name), mangle(rng, value)) for name, value in old.fields),
        )
        for old in post.embeds
    )
    return Post(mangle(rng, post.content), embeds)


def test_fuzzed_messages_give_only_numbers_they_show():
    rng = random.Random(20)
    totals = 0
    for _ in range(10_000):
        post = mangled(rng)
        shown = repr(post).replace("||", "")
        reading = read(post)
        assert reading.member_id is None or f"{reading.member_id}>" in shown, post
        for found in reading.found:
            totals += 1
            assert str(abs(found.total)) in shown, post
            assert max(abs(found.total), abs(found.target or 0)) <= 10**9, post
            assert found.natural is None or 1 <= found.natural <= 20, post
            for text in (found.label, found.name or "", reading.name or ""):
                assert len(text) <= 80, post
                assert text.isprintable(), post
    assert totals > 4_000


@pytest.mark.parametrize(
    "frame",
    [
        "{}",
        "<@1>\n**{0}**: {0}\n**Total**: 1",
        "{0} 1d20 (1) = `1`",
        "🎲 **Bo** Request: `{0}` Roll: {0} = **1**",
        "'{0}', ` 1 ` ⟵ {0}",
        "` **Success!** ` ⟵ {}",
        "'{0}', **Success!** ⟵ {0}",
    ],
)
def test_long_repeats_give_only_what_they_show(frame):
    # Ten times Discord's largest message, where anything quadratic would stall the suite.
    for piece in PIECES:
        text = frame.format(piece * (40_000 // len(piece) // frame.count("{")))
        found = read(Post(text, (PostEmbed(text, text),))).found
        assert {each.total for each in found} <= {1}, piece
        assert max((len(each.label) for each in found), default=0) <= 80, piece
