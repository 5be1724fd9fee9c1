"""Whether a public message agrees with the model, and offers only answers that are still wanted."""

import re
from fractions import Fraction

from tests.harness import controls, text
from tests.whole_games.model import GM

VERDICTS = {"success": ("Success", "Hit"), "failure": ("Failure", "Miss"), "near_miss": ("Near",)}


def check_message(message, game, export, *, undone):
    shown = text(message)
    title = message.embeds[0].title or "" if message.embeds else ""
    ids = [control["custom_id"].split(":") for control in controls(message)]
    offers = {action: [int(each) for each in args] for _, action, _, *args in ids}
    assert (title == "Undone" and not offers) or not undone, shown
    if title == "Undone":
        assert undone or "undid entry" in shown, shown
    elif number := re.search(r"^\[?Roll #(\d+)", shown, re.MULTILINE):
        check_roll(int(number[1]), title, shown, offers, game, export)
    elif title.startswith("Claim"):
        assert ("approve" in offers) == (title == "Claim"), shown
    elif "story" in offers or "undo_latest" in offers:
        check_board(shown, game)

    if "approve" in offers:
        assert by_id(export["claims"], offers["approve"][0])["status"] == "open", shown
    else:
        assert "Does this earn a die?" not in shown
    if "round" in offers:
        battle = by_id(export["battles"], offers["round"][0])
        assert not battle["ended"] and offers["round"][1] == battle["round"], shown
        assert title.endswith(f"Round {battle['round']}"), shown


def by_id(records, id):
    return next(record for record in records if record["id"] == id)


def check_roll(id, title, shown, offers, game, export):
    roll, stored = game.rolls[id], by_id(export["rolls"], id)
    if title and roll.total is not None:
        assert int(title.split()[0].replace("−", "-")) == roll.total, shown
        if roll.kind != "story" and roll.outcome:
            assert any(word in title for word in VERDICTS[roll.outcome]), shown
    assert ("· Open" not in shown or roll.open) and ("· Closed" not in shown or not roll.open), (
        shown
    )
    assert "resolve" not in offers or not roll.resolved, shown

    if "counter" in offers or "Counter the fumble" in shown or "awaiting Counter" in shown:
        assert game.awaits_answer(roll), shown
    if "counter" in offers:
        (step,) = (each for each in stored["steps"] if each["entry"] == offers["counter"][1])
        assert step["answer"] is None, shown
    answers = [fumble.answer for fumble in roll.fumbles]
    assert "It was countered" not in shown or "countered" in answers, shown
    assert "It stands" not in shown or set(answers) - {"countered"}, shown

    for name, held, die in re.findall(r"^(.+): (\d+) fate dic?e left \(d(\d+)\)", shown, re.M):
        name = GM if name == "The GM's pool" else name
        assert (int(held), int(die)) == (game.pools[name], game.die(name)), shown
    if chance := re.search(r"(\d+)% with one fate die", shown):
        faces = range(1, game.die(roll.owner) + 1)
        exact = Fraction(sum(roll.total + face >= roll.target for face in faces), len(faces))
        assert abs(int(chance[1]) - 100 * exact) <= Fraction(1, 2), shown


def check_board(shown, game):
    assert game.session, shown
    rows = re.findall(r"^(\w+)(?: .*)?\nFate [●… ]*(\d+) \(d(\d+)\)", shown, re.M)
    seen = {GM if name == "The" else name: (int(held), int(die)) for name, held, die in rows}
    holders = (GM, *game.party(), *game.living_npcs()) if game.settings["fate"] else ()
    assert seen == {name: (game.pools[name], game.die(name)) for name in holders}, shown
