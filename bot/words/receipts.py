"""What was just done to a roll and how that left it, in the past tense, so that it stays true."""

from typing import NamedTuple

from bot.model import keys, names
from bot.model.ledger import Entry, Line
from bot.model.records import Roll
from bot.model.spoilers import sealed
from bot.rules import rolls
from bot.words.entries import list_names, show_dice
from bot.words.outcomes import number, verdict_on, verdict_word

_LONGEST_QUOTED = 50


class Told(NamedTuple):
    """One sentence, parted around the words that stand for the roll."""

    before: str
    roll: str
    after: str
    # It starts with punctuation, so no space goes before it.
    ending: str


def told(entry: Entry, roll: Roll) -> Told | None:
    """None for an entry that neither rolled nor moved it."""
    if not entry.who:
        return None
    who, noun, label = sealed(entry.who[0].name), _noun(roll), _label(roll)
    whose = "the GM's" if entry.who[-1] == keys.THE_GM else f"{sealed(entry.who[-1].name)}'s"
    whose = "a player's" if entry.who[-1] == keys.ANY_PLAYER else whose
    dice, fumble = show_dice(entry.die, entry.faces), f"a fumble of {sum(entry.faces)}"
    ending = _standing(entry, roll, "leaving" if entry.kind == "pass" else "making") + "."
    match entry.kind:
        case "boost":
            return Told(f"{who} added {dice} to", f"the {noun}", label, ending)
        case "help":
            return Told(f"{who} helped {whose}", noun, _spaced(label, f"with {dice}"), ending)
        case "fumble":
            return Told(f"{who} fumbled {whose}", noun, _spaced(label, _by(entry, dice)), ending)
        case "counter":
            after = _spaced(label, _opposed(entry))
            return Told(f"{who} countered {fumble} on", f"the {noun}", after, ending)
        case "pass":
            return Told(f"{who} let {fumble} stand on", f"the {noun}", label, ending)
        case "roll" if roll.joined:
            return Told(_damage_rolled(entry, roll), "the attack", "", ".")
        case "roll" if roll.is_answer:
            result = _verdict(entry, roll)
            rolled = f"{who} rolled {_working(entry, roll)}{number(entry.total)} for"
            return Told(
                rolled, "the check", f"({sealed(roll.label)})", f"{result and f': {result}'}."
            )
    return None


def _spaced(*words: str) -> str:
    return " ".join(filter(None, words))


def _noun(roll: Roll) -> str:
    if roll.role == "confirmation":
        return "roll to confirm"
    if rolls.is_amount(roll):
        return roll.kind or "damage"
    return "attack" if roll.is_attack else "roll"


def _label(roll: Roll) -> str:
    """Only where the noun does not say what the roll is for."""
    if not roll.label or _noun(roll) != "roll":
        return ""
    return f"for {sealed(names.shorten(roll.label, _LONGEST_QUOTED))}"


def _by(fumble: Entry, dice: str) -> str:
    answer = fumble.facts.answer if fumble.facts else None
    if answer == "countered":
        return _spaced(f"by {dice}, and a standing order countered it", _opposed(fumble))
    return f"by {dice}" + ", and a standing order let it stand" * bool(answer)


def _opposed(entry: Entry) -> str:
    against = entry.facts.opposed if entry.facts else None
    if against is None:
        return ""
    left = rolls.left_of_fumble(sum(entry.faces), against)
    return f"with {show_dice(against.die, (against.face,))}" + f", down to {left}" * bool(left)


def _working(entry: Entry, roll: Roll) -> str:
    again = f" + {roll.critical.working}" if roll.critical and roll.critical.counts else ""
    working = roll.working + again + f" + {sum(entry.faces)} fate" * bool(entry.faces)
    return f"{working} = " if 0 < len(working) <= _LONGEST_QUOTED else ""


def _damage_rolled(entry: Entry, roll: Roll) -> str:
    others = entry.facts.lines if entry.facts else ()
    more = entry.facts.other_rollers if entry.facts else 0
    who = entry.who[0].name + (f" and {more} more" if more else "")
    totals = list_names([number(total) for total in (entry.total, *(x.total for x in others))])
    return f"{who} rolled {'' if others else _working(entry, roll)}{totals} damage for"


def _verdict(entry: Entry, roll: Roll) -> str:
    # An undo can make a check's DC secret again, and with it every verdict.
    outcome = None if roll.target is None else entry.outcome
    return verdict_on(roll, outcome)


def _standing(entry: Entry, roll: Roll, verb: str) -> str:
    if entry.total is None:
        return ""
    followers = entry.facts.lines if entry.facts else ()
    results = ", ".join(filter(None, (_verdict(entry, roll), *map(_followed, followers))))
    return f", {verb} it {number(entry.total)}" + (results and f": {results}")


def _followed(line: Line) -> str:
    if not line.counts:
        return ""
    if line.role == "confirmation":
        word = verdict_word(line.outcome, line.kind, line.role)
        return f"critical {word}" if word else f"{number(line.total)} to confirm"
    return f"{number(line.total)} damage" if line.kind == "damage" else ""
