"""Whether a public message agrees with the model, and offers only answers that are still wanted."""

import re

from tests.support.cards import controls, labels, text
from tests.whole_games.model import GM
from tests.whole_games.truth_of_lines import (
    ATTACK,
    CONFIRMATION,
    PLAIN,
    check_action,
    check_called_check,
    check_chance,
    takes_fumble,
)

LONE_TITLE = re.compile(r"rolls −?\d|'s roll gets |'s Story roll: ")
STORY_RESULTS = {4: "complete success", 3: "mostly a success", 2: "mostly a failure", 1: "failure"}


def check_message(message, game, export, cards, *, undone, moved):
    """`cards` has the roll, action or check that each card is for, by its message's id.

    `moved` has the rolls that the move behind this message changed, as it left them.
    """
    shown, card_of = text(message), cards.get(message.id)
    title = message.embeds[0].title or "" if message.embeds else ""
    ids = [control["custom_id"].split(":") for control in controls(message)]
    offers = {action: [int(x) for x in args if x.isdecimal()] for _, action, _, *args in ids}
    assert (title == "Undone" and not offers) or not undone, shown
    if title == "Undone":
        assert undone or " undid " in shown, shown
    elif "A plain roll" in shown:
        assert not offers, shown
    elif LONE_TITLE.search(title):
        check_roll(game.rolls[card_of], title, message, game)
    elif card_of in game.checks:
        check_called_check(card_of, message, game)
    elif card_of:
        check_action(card_of, message, game)
    elif not title and (link := re.search(r"\]\(\S*/(\d+)\)", shown)) and int(link[1]) in cards:
        check_receipt(message, moved, game)
    elif re.search(r" claims? ", title):
        assert ("approve" in offers) == title.endswith(" claims a fate die"), shown
    elif title == "Battle over":
        assert not offers, shown
    elif "story" in offers or "undo_latest" in offers:
        check_board(shown, game)

    if "counter" in offers:
        id, entry = offers["counter"]
        (step,) = (each for each in by_id(export["rolls"], id)["steps"] if each["entry"] == entry)
        assert step["answer"] is None and game.awaits_answer(game.rolls[id]), shown
    if "approve" in offers:
        assert by_id(export["claims"], offers["approve"][0])["status"] == "open", shown
    else:
        assert "Does this earn a die?" not in shown
    if "round" in offers:
        battle = by_id(export["battles"], offers["round"][0])
        assert not battle["ended"] and offers["round"][1] == battle["round"], shown
        assert f"Round {battle['round']}" in title.split(" · "), shown


def by_id(records, id):
    return next(record for record in records if record["id"] == id)


def check_roll(roll, title, message, game):
    shown, offered = text(message), set(labels(message))
    said = title.partition(": ")[2].partition(" (")[0]
    if roll.story:
        assert said == STORY_RESULTS[roll.base] and offered <= {"Narrate", "Edit narration"}, shown
        return
    if roll.total is not None:
        assert _number(re.search(r"rolls (−?\d+)", title)[1]) == roll.total, shown
        assert said in _words_for(None if roll.is_amount else roll.verdict), shown
    assert ("Closed: " in shown) == (not roll.open), shown
    assert "Resolve" not in offered or not roll.resolved, shown

    takes_dice = roll.open and game.settings["fate"]
    assert takes_dice or offered <= {"Resolve"}, shown
    assert ("Fumble" in offered) == (takes_dice and takes_fumble(roll, game)), shown
    if takes_dice and roll.owner in (GM, *game.party()):
        has_dice = bool(game.pools[roll.owner])
        assert ("Add fate die" in offered) == has_dice, shown
        assert ("Help" in offered) == (not has_dice and roll.owner != GM), shown
    assert "Counter or Pass?" not in shown or game.awaits_answer(roll), shown
    if chance := re.search(r"(\d+)% to \w+ with one fate die", shown):
        assert roll.owner in game.party() and takes_dice, shown
        check_chance(int(chance[1]), roll, game, shown)
    if every := re.search(r"with all (\d+)", shown.replace("with both", "with all 2")):
        assert int(every[1]) == game.pools[roll.owner], shown


def check_receipt(message, moved, game):
    """It goes on saying how its move left the roll, and has buttons only while it is a ping."""
    shown, offered = text(message), labels(message)
    if stood := re.search(r"(?:making|leaving) it (−?\d+)(?:: ([a-z][a-z ]*))?", shown):
        said = "" if (stood[2] or "critical").startswith("critical") else stood[2]
        fitting = [roll for roll in moved if roll.total == _number(stood[1])]
        # An undo can make a check's DC secret again, which takes the verdict away.
        assert any(
            said in _words_for(roll.outcome) or (not said and roll.action in game.checks)
            for roll in fitting
        ), shown
    now = [game.rolls[roll.id] for roll in moved if roll.id in game.rolls]
    assert offered in ([], ["Counter", "Pass"]) and (not offered or " fumbled " in shown), shown
    assert "Counter the fumble" not in shown or offered, shown
    fumbles = [fumble for roll in now for fumble in roll.fumbles]
    answers = {fumble.answer for fumble in fumbles}
    assert "It was countered" not in shown or "countered" in answers, shown
    if left := re.search(r"It was countered, down to (\d+)", shown):
        assert int(left[1]) in [each.left for each in fumbles if each.against], shown
    assert "It stands" not in shown or answers - {"countered"}, shown


def check_dice_left(message, game):
    """For a message that has just been sent, or drawn again by a press."""
    if left := re.search(r"That left (.+) with (\d+) fate dic?e", text(message)):
        assert int(left[2]) == game.pools[GM if left[1] == "the GM" else left[1]], text(message)


def _number(shown):
    return int(shown.replace("−", "-"))


def _words_for(verdict):
    return {words.get(verdict) for words in (PLAIN, ATTACK, CONFIRMATION)} if verdict else {""}


def check_board(shown, game):
    assert game.session, shown
    rows = re.findall(r"^(\w+)(?: .*)?(?:\n| · )(\d+) fate (?:die |dice )?\(d(\d+)\)", shown, re.M)
    seen = {GM if name == "The" else name: (int(held), int(die)) for name, held, die in rows}
    holders = (GM, *game.party(), *game.living_npcs()) if game.settings["fate"] else ()
    assert seen == {name: (game.pools[name], game.die(name)) for name in holders}, shown
