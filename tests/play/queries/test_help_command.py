"""`/help`."""

import re

import pytest

from bot.model.house_rules import HouseRules
from bot.words import rulebook
from tests.support.cards import labels, picks, raw_text, text
from tests.support.settings import UNUSUAL, VALUES

RULES = [
    f"{letter}{number}"
    for letter, count in zip("TSFGADBHNE", (6, 5, 13, 6, 3, 7, 6, 9, 4, 5), strict=True)
    for number in range(1, count + 1)
] + ["P2"]


async def test_each_side_gets_one_screen_of_real_commands_and_can_see_the_other(table):
    commands = {command.qualified_name for command in table.env.bot.tree.walk_commands()}
    for member, own, other in ((table.ana, "players", "GMs"), (table.gm, "GMs", "players")):
        screen = await table.do(member, "help")
        shown = text(screen)
        assert screen.response.ephemeral and shown.startswith(f"Storyfate for {own}")
        assert len(shown) < 520
        named = set(re.findall(r"</([a-z -]+):", raw_text(screen)))
        assert named and named <= commands
        await table.press(member, screen, f"For {other}")
        assert text(screen).startswith(f"Storyfate for {other}")


async def test_each_subject_is_a_short_page_and_together_they_reach_every_rule(table):
    reached = set()
    for member in (table.ana, table.gm):
        screen = await table.do(member, "help")
        first = text(screen)
        for subject in labels(screen)[:-1]:
            await table.press(member, screen, subject)
            assert text(screen).startswith(subject) and len(text(screen)) < 450
            assert "`/" not in raw_text(screen)
            reached |= set(picks(screen).values())
            title, value = picks(screen).popitem()
            assert text(await member.select(screen.response, [value])).startswith(title)
            await table.press(member, screen, "Back")
            assert text(screen) == first
    assert reached == {*RULES, *(feature.title for feature in rulebook.FEATURES)}


async def test_every_rule_is_explained_briefly_even_with_no_table(world):
    assert [rule.id for rule in rulebook.RULES] == RULES
    for rule in RULES:
        shown = text(await world.do(world.ana, "help", topic=rule.lower()))
        assert f"\nRule {rule} in " in shown and len(shown.rpartition("\n")[0]) < 300
        offered = await world.ana.autocomplete(world.channel, "help", "topic", rule)
        assert offered[0]["value"] == rule


async def test_a_rule_is_found_by_the_words_that_players_use(world):
    topics = {"fumble": "F10", "AC": "F9", "armor": "F9", "pass": "F11", "statement": "S3"}
    for topic, rule in topics.items():
        assert f"\nRule {rule} in " in text(await world.do(world.ana, "help", topic=topic))
    await world.refused(world.run(world.ana, "help", topic="grappling ("), "No rule matches")


@pytest.mark.parametrize(("off", "word"), [("fate", "fate di"), ("story", "story dice")])
async def test_a_system_that_is_off_is_left_out(table, off, word):
    assert word in text(await table.do(table.ana, "help")).lower()
    await table.do(table.gm, "table settings", **{off: False})
    for member in (table.ana, table.gm):
        screen = await table.do(member, "help")
        assert word not in text(screen).lower()
        for subject in labels(screen)[:-1]:
            await table.press(member, screen, subject)
            assert word not in " ".join((text(screen), *picks(screen))).lower()
            await table.press(member, screen, "Back")


async def test_undo_and_secret_rolls_are_topics_too(world):
    for topic, command in (("undo", "/gm undo"), ("secret", "/gm reveal")):
        (offered,) = await world.ana.autocomplete(world.channel, "help", "topic", topic)
        for asked in (topic, offered["value"]):
            assert command in text(await world.do(world.ana, "help", topic=asked))
    assert "any command" not in text(await world.do(world.ana, "help", topic="gms"))


@pytest.mark.parametrize(
    ("setting", "rule", "before", "after"),
    [
        ({"fate_dice": 5}, "F1", "three", "five"),
        ({"story_dice": 4}, "S1", "six", "four"),
        ({"story_refresh": "adventure"}, "S1", "a session", "an adventure"),
        ({"roll_window": "anyone"}, "F6", "roller's", "anyone's"),
        ({"neutral_aspect": True}, "F8", "not an aspect", "an aspect too"),
        ({"ac_stacks": True}, "F9", "highest stands", "add up"),
        ({"system": "5e"}, "D4", "confirm", "dice twice"),
        ({"foe_stats": "none"}, "B4", "in words", "only who is down"),
        ({"counter": "opposed"}, "F11", "rolls nothing", "down to zero"),
        ({"fumble_limit": "any"}, "F10", "only once", "a fumble of its own"),
        ({"fate_die": "d12"}, "F2", "levels 1–5", "is a d12"),
        ({"fate_die": "d4"}, "G2", "average", "is a d4"),
        ({"ac_lasts": "round"}, "F9", "the battle ends", "the round ends"),
        ({"gm_extra_dice": 1}, "G1", "three dice", "one die, plus one for each"),
        ({"gm_extra_dice": 0}, "G1", "three dice", "starts with one die for each"),
        ({"mirror": "award"}, "G4", "each die awarded", "each award"),
        ({"mirror": "off"}, "G4", "each die awarded", "no dice from awards"),
    ],
)
async def test_a_rule_is_given_as_this_table_plays_it(table, setting, rule, before, after):
    assert before in text(await table.do(table.ana, "help", topic=rule)).lower()
    await table.do(table.gm, "table settings", **setting)
    shown = text(await table.do(table.ana, "help", topic=rule)).lower()
    assert after in shown and before not in shown


@pytest.mark.parametrize(
    ("setting", "topic", "added"),
    [
        ({"party": "voice"}, "T3", "voice channel"),
        ({"party": "none"}, "T3", "nobody seated"),
        ({"roster": "locked"}, "T4", "approves each Join"),
        ({"pace": "post"}, "players", "Roll this post"),
        ({"pace": "post"}, "gms", "Nudge"),
    ],
)
async def test_what_only_some_tables_do_is_told_only_there(table, setting, topic, added):
    assert added not in text(await table.do(table.ana, "help", topic=topic))
    await table.do(table.gm, "table settings", **setting)
    assert added in text(await table.do(table.ana, "help", topic=topic))


@pytest.mark.parametrize(
    ("setting", "topic", "untrue"),
    [
        ({"counter": "opposed"}, "players.fate", "cancels"),
        ({"roll_window": "anyone"}, "players.rolls", "until your next"),
        ({"mirror": "off"}, "gms", "you get one"),
    ],
)
async def test_a_screen_drops_what_a_house_rule_makes_untrue(table, setting, topic, untrue):
    assert untrue in text(await table.do(table.ana, "help", topic=topic))
    await table.do(table.gm, "table settings", **setting)
    assert untrue not in text(await table.do(table.ana, "help", topic=topic))


def test_every_rule_stays_brief_under_any_house_rule():
    singly = [{name: value} for name, values in VALUES.items() for value in values]
    for house in (*singly, UNUSUAL):
        rules = rulebook.rules_at(HouseRules(**house))
        assert [rule.id for rule in rules] == RULES or house == {"system": "other"}
        assert [rule.id for rule in rules if len(rule.text) > 350] == []


async def test_a_topic_is_found_by_its_plural(table):
    assert text(await table.do(table.ana, "help", topic="posts")).startswith("Play-by-post")
