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
    assert describe(entry(kind, facts=facts)) == describe(entry(kind, detail=words))
    assert words in describe(entry(kind, detail=words))
