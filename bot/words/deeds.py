"""What an entry's new rolls did, told as a story and without their working, for the chronicle."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from bot.game.game import Game
from bot.model import keys
from bot.model.ledger import Entry, Facts, Line
from bot.model.records import Check, Effect, Party, Roll
from bot.model.spoilers import sealed
from bot.rules import hits, rolls
from bot.rules.checks import known_dc
from bot.rules.story_dice import dice_paid, read_story
from bot.words import amounts
from bot.words.effects import lasting
from bot.words.entries import list_names, recount
from bot.words.outcomes import amount_name, number, verdict_word
from bot.words.vocabulary import reworded

_BLOWS = {"success": "hit", "failure": "missed", "near_miss": "narrowly missed"}
_Told = list[tuple[Line, Roll]]


def told(entry: Entry, game: Game) -> list[str]:
    """`game` must hold every roll that its reader may see."""
    facts = entry.facts or Facts()
    is_a_roll = entry.kind in ("roll", "story")
    if not (is_a_roll or entry.kind in ("check", "effect")):
        return [recount(entry, game)]
    first = [Line(entry.roll or 0, entry.total, entry.outcome, fate=sum(entry.faces))] * is_a_roll
    seen, unseen = (_with_rolls(game, x) for x in ((*first, *facts.lines), facts.secret_lines))
    if is_a_roll and all(roll.id != entry.roll for _, roll in seen):
        return [recount(entry, game)]
    alone = replace(entry, facts=replace(facts, lines=(), secret_lines=(), calls=()))
    calls = list(filter(None, (game.state.find(Check, id) for id in facts.calls)))
    later = {check.id for check in calls}
    said = [] if is_a_roll else [_given(entry, game) or _cast(entry, game) or recount(alone, game)]
    said += _deeds(game, [each for each in seen if each[1].check not in later])
    for check in calls:
        said += _call(game, check), *_deeds(game, [x for x in seen if x[1].check == check.id])
    return [*said, *(f"In secret: {each}" for each in _deeds(game, unseen))]


def falls(entry: Entry) -> list[str]:
    """Who went down or got up."""
    return [
        f"{sealed(each.who.name)} {'went down' if each.change < 0 else 'got up again'}."
        for each in entry.hit_points
        if each.crosses_zero
    ]


def _given(entry: Entry, game: Game) -> str:
    """By the creature that gave an effect, and not by its player."""
    begun = (game.state.find(Effect, x.effect) for x in entry.effects if x.began)
    makers = {each.maker for each in begun if each} if entry.kind == "effect" else set()
    if len(makers) != 1 or (maker := makers.pop()) == keys.THE_GM:
        return ""
    rounds = "" if entry.total is None else f" for {lasting(entry.total)}"
    whom = "" if entry.who == (maker,) else f" on {_names(entry.who)}"
    return f"{sealed(maker.name)} used {sealed(entry.text)}{whom}{rounds}."


def _cast(entry: Entry, game: Game) -> str:
    """For a save with no dice, whose check bears the spell's name."""
    check = game.state.derived(Check, _by_call).get((entry.at, entry.text))
    return _call(game, check) if check and entry.kind == "check" else ""


def _by_call(checks: Mapping[int | str, Check]) -> dict[tuple[int, str], Check]:
    own = (each for each in reversed([*checks.values()]) if each.caller and not each.action)
    return {(each.at, each.what): each for each in own}


def _with_rolls(game: Game, lines: Sequence[Line]) -> _Told:
    """Answers to an earlier call were made first."""
    found = [(line, roll) for line in lines if (roll := game.state.find(Roll, line.roll))]
    return sorted(found, key=lambda each: each[1].id)


def _call(game: Game, check: Check) -> str:
    dc = known_dc(check)
    target = "" if dc is None else reworded(f" (DC {dc})", game.rules.system)
    asked, (_, _, spell) = _names(check.asked), check.what.partition(" vs ")
    if check.caller and spell:
        return f"{sealed(check.caller.name)} used {sealed(spell)} on {asked}{target}."
    return f"{sealed(check.by.name)} called for {sealed(check.what)}{target} from {asked}."


def _deeds(game: Game, lines: _Told) -> Iterator[str]:
    made = {roll.id for _, roll in lines}
    for line, roll in lines:
        if roll.follows in made and roll.role != "rider":
            continue
        if roll.story:
            deed = _story(roll)
        elif roll.is_attack:
            own = [x for x in lines if x[1].follows == roll.id and x[1].role != "rider"]
            deed = _attack(line, roll, [each for each in own if each[0].counts])
        elif rolls.is_amount(roll):
            deed = _amount(line, roll)
        else:
            deed = _test(game, line, roll)
        yield f"{sealed(roll.owner.name)} {deed}."


def _story(roll: Roll) -> str:
    story = roll.story
    assert story is not None
    purpose = f" ({sealed(roll.label)})" if roll.label else ""
    statement = f", with “{sealed(story.statement)}”" if story.statement else ""
    result = read_story(story.faces).headline.lower()
    return f"spent {amounts.story_dice(dice_paid(story))}{purpose}{statement}: {result}"


def _attack(line: Line, roll: Roll, followers: _Told) -> str:
    outcome = line.outcome or _by_its_natural(line, roll)
    deed = " ".join(filter(None, (_BLOWS.get(outcome or "", "attacked"), _names(roll.on))))
    deed += f" with {sealed(roll.label)}" if roll.label else ""
    is_confirmed = any(x.role == "confirmation" and x.outcome == "success" for x, _ in followers)
    is_critical = is_confirmed or (outcome == "success" and hits.is_critical(roll, None))
    dealt = [x.total or 0 for x, each in followers if each.damage]
    damage = f", for {sum(dealt)} damage" + " if it hit" * (not outcome) if dealt else ""
    return (
        f"{deed} ({number(line.total)}{_fate(line)})" + ", critically" * bool(is_critical) + damage
    )


def _by_its_natural(line: Line, attack: Roll) -> str | None:
    """With no AC to go by, and as it stood before anyone moved it."""
    as_rolled = replace(attack, steps=())
    if rolls.succeeds_automatically(as_rolled):
        return "success"
    return "failure" if rolls.fails_automatically(as_rolled) and not line.fate else None


def _amount(line: Line, roll: Roll) -> str:
    what = f" ({sealed(roll.label)})" if roll.label.lower() not in ("", "damage") else ""
    whom = f" {'on' if roll.damage else 'for'} {_names(roll.on)}" if roll.on else ""
    return f"rolled {number(line.total)} {amount_name(roll)}{what}{whom}{_fate(line)}"


def _test(game: Game, line: Line, roll: Roll) -> str:
    check = game.state.find(Check, roll.check or 0)
    what = check.what if check else roll.label
    purpose = f" for {sealed(what)}" if what else ""
    whom = f" against {_names(roll.on)}" if roll.on else ""
    verdict = verdict_word(line.outcome, roll.kind, roll.role)
    return f"rolled {number(line.total)}{purpose}{whom}{_fate(line)}" + (verdict and f": {verdict}")


def _fate(line: Line) -> str:
    return f", with +{line.fate} from fate" if line.fate else ""


def _names(parties: Sequence[Party]) -> str:
    return list_names(["the GM" if x == keys.THE_GM else sealed(x.name) for x in parties])
