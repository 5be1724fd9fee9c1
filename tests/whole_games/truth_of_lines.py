"""Whether the card of an action or of a called check agrees with the model, line by line."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction

from tests.support.cards import labels, text
from tests.whole_games.model import GM

PLAIN = {
    "success": "success",
    "failure": "failure",
    "mostly_success": "mostly a success",
    "mostly_failure": "mostly a failure",
}
ATTACK = {"success": "hit", "failure": "miss", "near_miss": "near miss"}
CONFIRMATION = {"success": "confirmed", "failure": "not confirmed"}
VERDICTS = {*PLAIN.values(), *ATTACK.values(), *CONFIRMATION.values(), "critical hit"}


def check_action(id, message, game):
    shown, embed, lines = text(message), message.embeds[0], game.lines(id)
    leads = [roll for roll in lines if not roll.follows]
    # Each roll that was asked for has a row, with what followed from it on that row or below.
    blocks = []
    for row in embed.description.splitlines() if len(leads) == 1 else _rows(embed):
        if row.startswith(("Damage", "To confirm", "↳")):
            blocks[-1].append(row)
        elif _totals(row) and not row.endswith("does not count"):
            blocks.append([row])
    assert len(blocks) == len(leads), shown
    dealt = [
        _check_block(rows, lead, game, shown, alone=len(leads) == 1)
        for rows, lead in zip(blocks, leads, strict=True)
    ]

    failing = [roll for roll in lines if roll.counts and roll.is_failing]
    for percent in re.findall(r"^-# (\d+)%", shown, re.M) if len(leads) == 1 else ():
        (roll,) = failing
        check_chance(int(percent), roll, game, shown)

    results = embed.title.partition(": ")[2]
    if all(lead.weapon and lead.verdict for lead in leads):
        words = Counter(ATTACK[lead.verdict] for lead in leads)
        if len(leads) == 1:
            assert results.partition(",")[0] == _verdict(leads[0], game), shown
        else:
            tally = re.findall(r"(\d+) (hit|miss|near miss)", results)
            assert {word: int(count) for count, word in tally} == words, shown
        if in_all := re.search(r"(\d+) damage", results):
            assert int(in_all[1]) == sum(dealt), shown
    is_closed = not any(roll.open for roll in lines)
    assert ("Closed" in (embed.footer.text or "")) == is_closed, shown
    awaits_gm = leads[0].waits and not leads[0].resolved and leads[0].session == game.session
    assert "Resolve" not in labels(message) or leads[0].waits, shown
    assert "Resolve" in labels(message) or not awaits_gm, shown
    assert "Resolve" not in labels(message) or not leads[0].resolved, shown
    _check_spends(lines, message, game)


def _check_block(rows, lead, game, shown, *, alone):
    """Returns the damage that counts."""
    followers = [r for r in game.lines(lead.action) if r.follows == lead.id and r.counts]
    confirming = [row for row in rows if "To confirm" in row]
    first, *others = [row for row in rows if row not in confirming]
    total, *amounts = _totals("\n".join((first, *others)))
    assert total == lead.total, shown
    damage = sum(roll.total for roll in followers if roll.is_amount)
    assert sum(amounts) == damage, shown
    assert bool(amounts) == any(roll.is_amount for roll in followers), shown
    assert all(name in shown for name in lead.on), shown
    if aim := alone and re.search(r"\b(?:AC|defence) (\d+)", shown):
        assert int(aim[1]) == lead.target, shown
    # Alone, its title is what says "critical".
    _check_row(first, lead, _verdict(lead, game, critical=not alone), game, shown)

    confirmations = [roll for roll in followers if roll.role == "confirmation"]
    assert len(confirming) == len(confirmations), shown
    for row, roll in zip(confirming, confirmations, strict=True):
        assert _totals(row) == [roll.total], shown
        _check_row(row, roll, CONFIRMATION.get(roll.verdict), game, shown)
    if more := re.search(r"and (-?\d+) more if confirmed", "\n".join(rows)):
        assert game.is_critical(lead) is None, shown
        assert int(more[1]) == game.hit_damage(lead)[0].critical_gain, shown
    return damage


def _verdict(roll, game, *, critical=True):
    if critical and roll.verdict == "success" and game.is_critical(roll):
        return "critical hit"
    return (ATTACK if roll.weapon else PLAIN).get(roll.verdict)


def check_called_check(id, message, game):
    shown, embed, check = text(message), message.embeds[0], game.checks[id]
    answers, silent, dc = game.answers(id), game.silent(id), check.shown_dc
    # Nobody waits for someone who has left.
    silent = [name for name in silent if check.closed or name in game.party()]
    damage = next((roll for roll in game.lines(id) if roll.is_amount), None)
    rows = _rows(embed)
    if damage:
        assert _totals(rows.pop(0)) == [damage.total], shown
    if silent:
        lead = "No answer from" if check.closed else "Waiting for"
        assert rows.pop() == f"{lead} **{', '.join(silent)}**", shown

    answered = [name for name in check.asked if name in answers]
    assert [row.partition(" · ")[0].strip("*") for row in rows] == answered, shown
    made = {name: answers[name].outcome in ("success", "mostly_success") for name in answered}
    for row, name in zip(rows, answered, strict=True):
        roll = answers[name]
        takes = [damage.total // 2 if made[name] else damage.total] if damage and dc else []  # D7
        assert _totals(row) == [roll.total, *takes], shown
        _check_row(row, roll, PLAIN.get(roll.outcome), game, shown)

    name, _, result = embed.title.partition(": ")
    # A closed card keeps the word of the game in which it was last drawn.
    name = name.replace(", difficulty ", ", DC ")
    assert name == (f"{check.what}, DC {dc}" if dc else check.what), shown
    assert dc or not re.search(r"(DC|difficulty) \d|made it|%", shown), shown
    if silent and not check.closed:
        assert result == f"{len(answers)} of {len(check.asked)} answered", shown
    elif dc and answers:
        assert result == f"{sum(made.values())} of {len(made)} made it", shown
    offered, takes_answers = labels(message), bool(silent) and not check.closed
    assert ("Roll" in offered) == takes_answers, shown
    assert ("Story Dice" in offered) == (takes_answers and game.settings["story"]), shown
    assert ("Close" in offered) == game.may_close(id), shown
    assert ("Closed" in (embed.footer.text or "")) == check.closed, shown
    _check_spends(game.lines(id), message, game)


def check_chance(percent, roll, game, shown):
    """By trying every face of the die on the model's roll, so naturals are included."""
    faces = range(1, game.die(roll.owner) + 1)
    wins = sum(replace(roll, added=roll.added + face).outcome == "success" for face in faces)
    assert abs(percent - Fraction(100 * wins, len(faces))) <= Fraction(1, 2), shown


def _rows(embed):
    """Small print is part of the row above it."""
    return (embed.description or "").replace("\n-# ", " · ").splitlines()


def _totals(row):
    return [int(each.replace("−", "-")) for each in re.findall(r"\*\*(−?\d+)\*\*", row)]


def _check_row(row, roll, verdict, game, shown):
    said = [part for part in re.split(r" · |, ", row) if part in VERDICTS]
    assert said == ([verdict] if verdict else []), shown
    if natural := re.search(r"natural (\d+)", row):
        assert int(natural[1]) == roll.natural, shown
    if chance := re.search(r"(\d+)% to \w+ with a fate die", row):
        assert roll.open and roll.is_failing and game.pools[roll.owner], shown
        check_chance(int(chance[1]), roll, game, shown)
    assert "Counter or Pass?" not in row or game.awaits_answer(roll), shown


def takes_fumble(roll, game):
    is_used = any(fumble.pool == GM for fumble in roll.fumbles)
    return not (is_used and game.settings["fumble_limit"] == "one")


def _check_spends(lines, message, game):
    """A card offers only what can be done now."""
    shown, offered = text(message), set(labels(message))
    usable = [roll for roll in lines if roll.open and roll.counts and game.settings["fate"]]
    assert ("Fumble" in offered) == any(takes_fumble(roll, game) for roll in usable), shown
    assert "Add fate die" not in offered or any(roll.kind != "damage" for roll in usable), shown
    has_damage = any(roll.kind == "damage" for roll in usable)
    assert "Fate die on damage" not in offered or has_damage, shown
    is_asking = game.settings["fate"] and any(map(game.awaits_answer, lines))
    assert ("Counter" in offered) == is_asking, shown
