import pytest

from bot.model.entry_kinds import ALL_KINDS, GROUPS, kind_traits
from bot.model.ledger import Changed, Entry, Facts
from bot.model.records import Member, Party
from bot.words.details import detail_of
from bot.words.entries import describe
from bot.words.sentences import sentence_for


def entry(kind, **fields):
    return Entry(1, 1, 0, kind, Member("1", "Gail"), (Party("pc:1", "Ana"),), **fields)


@pytest.mark.parametrize("kind", ALL_KINDS)
def test_every_kind_has_a_sentence_and_a_place_in_the_history(kind):
    assert any(kind in kinds for kinds in GROUPS.values())
    assert kind_traits(kind).has_subject == sentence_for(kind).startswith("{who}")
    assert "{" not in describe(entry(kind))


PLAINER = {
    "settings": "Gail changed the house rules: 5 Story Dice each; AC bonuses add up.",
    "character_edit": "Ana changed: level 5 → 6, ECL none → 8, statements edited.",
}


# The words are those that release 1 stored, and that export format 1 has in `detail`.
@pytest.mark.parametrize(
    ("kind", "facts", "words"),
    [
        (
            "settings",
            Facts((Changed("story_dice", 6, 5), Changed("ac_stacks", False, True))),
            "story_dice to 5, ac_stacks to on",
        ),
        (
            "character_edit",
            Facts((Changed("level", 5, 6), Changed("ecl", None, 8), Changed("statements"))),
            "level 5 → 6, ecl none → 8, new statements",
        ),
        ("npc_edit", Facts(revealed=True), "no longer hidden"),
        ("ac", Facts(bonus_stood=True), "the earlier bonus stands"),
        ("heal", Facts(full_round=True), "a full-round action"),
        ("resolve", Facts(damage_roll=4, damage=7, effect="Prone"), "7 damage (roll #4). Prone"),
        ("resolve", Facts(damage_roll=4, damage=0), "0 damage (roll #4)."),
        ("resolve", Facts(damage_roll=4), "Secret damage (roll #4)."),
    ],
)
def test_facts_read_the_same_as_the_words_that_older_entries_hold(kind, facts, words):
    assert detail_of(entry(kind, facts=facts)) == words
    sentence = PLAINER.get(kind) or describe(entry(kind, detail=words))
    assert describe(entry(kind, facts=facts)) == sentence
    assert words in describe(entry(kind, detail=words))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (Changed("alignment", "CG", "N"), "chaotic good → true neutral"),
        (Changed("alignment", "CG", "XX"), "alignment CG → XX"),
        (Changed("hidden", False, True), "now hidden"),
    ],
)
def test_a_change_is_told_without_codes(change, words):
    assert describe(entry("npc_edit", facts=Facts((change,)))) == f"Ana changed: {words}."


@pytest.mark.parametrize(("name", "value"), [("luck", 1), ("pace", "slow"), ("fate_dice", "x")])
def test_an_imported_setting_that_the_bot_does_not_know_still_reads(name, value):
    facts = Facts((Changed(name, None, value),))
    assert describe(entry("settings", facts=facts)) == f"Gail set {name} to {value}."
