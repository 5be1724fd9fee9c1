"""Whether a public message agrees with the model, and offers only answers that are still wanted."""

import re

from tests.harness import controls, text
from tests.whole_games.model import GM
from tests.whole_games.truth_of_lines import (
    check_action,
    check_called_check,
    check_chance,
    check_excerpt,
)

VERDICTS = {
    "success": ("Success", "Hit", "Confirmed"),
    "failure": ("Failure", "Miss", "Not confirmed"),
    "near_miss": ("Near miss",),
    None: ("",),
}


def check_message(message, game, export, cards, *, undone):
    """`cards` has the action or check that each card is for, by its message's id."""
    shown, card_of = text(message), cards.get(message.id)
    title = message.embeds[0].title or "" if message.embeds else ""
    ids = [control["custom_id"].split(":") for control in controls(message)]
    offers = {action: [int(each) for each in args] for _, action, _, *args in ids}
    assert (title == "Undone" and not offers) or not undone, shown
    if title == "Undone":
        assert undone or " undid " in shown, shown
    elif number := re.search(r"^\[?Roll #(\d+)", shown, re.MULTILINE):
        check_roll(int(number[1]), title, shown, offers, game)
    elif card_of in game.checks:
        check_called_check(card_of, message, game)
    elif card_of:
        check_action(card_of, message, game)
    elif title and (link := re.search(r"\[See the card\]\(.*/(\d+)\)", shown)):
        check_excerpt(cards[int(link[1])], message, game)
    elif re.search(r" claims? ", title):
        assert ("approve" in offers) == title.endswith(" claims a fate die"), shown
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


def check_roll(id, title, shown, offers, game):
    roll = game.rolls[id]
    if title and roll.total is not None:
        assert int(title.split()[0].replace("−", "-")) == roll.total, shown
        is_hidden = roll.action in game.checks and roll.target is None
        if not (roll.story or roll.is_amount):
            said = title.partition(" · ")[2].partition(" (")[0]
            assert said in VERDICTS[None if is_hidden else roll.verdict], shown
        assert ("Does not count" in title) == (roll.is_amount and not roll.counts), shown
    assert ("· Open" not in shown or roll.open) and ("· Closed" not in shown or not roll.open), (
        shown
    )
    assert "resolve" not in offers or not roll.resolved, shown

    if "Counter the fumble" in shown or "awaiting Counter" in shown:
        assert game.awaits_answer(roll), shown
    answers = [fumble.answer for fumble in roll.fumbles]
    assert "It was countered" not in shown or "countered" in answers, shown
    if left := re.search(r"It was countered, down to (\d+)", shown):
        assert int(left[1]) in [each.left for each in roll.fumbles if each.against], shown
    assert "It stands" not in shown or set(answers) - {"countered"}, shown

    for name, held, die in re.findall(r"^(.+): (\d+) fate dic?e left \(d(\d+)\)", shown, re.M):
        name = GM if name == "The GM's pool" else name
        assert (int(held), int(die)) == (game.pools[name], game.die(name)), shown
    if chance := re.search(r"(\d+)% with one fate die", shown):
        check_chance(int(chance[1]), roll, game, shown)


def check_board(shown, game):
    assert game.session, shown
    rows = re.findall(r"^(\w+)(?: .*)?\nFate [●… ]*(\d+) \(d(\d+)\)", shown, re.M)
    seen = {GM if name == "The" else name: (int(held), int(die)) for name, held, die in rows}
    holders = (GM, *game.party(), *game.living_npcs()) if game.settings["fate"] else ()
    assert seen == {name: (game.pools[name], game.die(name)) for name in holders}, shown
