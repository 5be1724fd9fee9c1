"""Finding the rule or the screen that `/help` is asked for."""

import re
from collections.abc import Iterable

from bot.model import names
from bot.model.errors import Refusal
from bot.play.engine.referee import query
from bot.play.engine.turn import Turn
from bot.play.queries.suggestions import Option, TypedOptions
from bot.words import guide
from bot.words.rulebook import Rule, features_at, is_off, rules_at

_SCREENS = {"players": "players", "player": "players", "gms": "gms", "gm": "gms"}


@query
async def explain(turn: Turn, topic: str | None = None) -> Rule | str:
    """A rule, or the name of a screen, such as "players" or "gms.battles"."""
    if topic and topic in guide.SCREENS:
        return topic
    wanted = names.fold(topic or ("gms" if turn.by_gm else "players"))
    if screen := _SCREENS.get(wanted.removeprefix("for ")):
        return screen
    word, known = re.escape(wanted), rules_at(turn.rules) + features_at(turn.rules)
    for matches in (
        lambda rule: wanted in map(str.lower, (rule.id, rule.title, _label(rule))),
        lambda rule: re.search(rf"\b{word}s?\b", rule.title.lower()),
        lambda rule: re.search(rf"\b{word}", rule.title.lower()),
        lambda rule: re.search(rf"\b{word}s?\b", rule.text.lower()),
        lambda rule: re.search(rf"\b{word.removesuffix('s') or word}\b", rule.title.lower()),
    ):
        if found := next(filter(matches, known), None):
            return found
    raise Refusal("No rule matches that. Pick a topic from the list, or use /help alone.")


async def topics(turn: Turn, typed: TypedOptions) -> Iterable[Option]:
    screens = [Option("For players", "players"), Option("For GMs", "gms")]
    features = [Option(each.title, each.title) for each in features_at(turn.rules)]
    rules = (rule for rule in rules_at(turn.rules) if not is_off(rule.id, turn.rules))
    return screens + features + [Option(_label(rule), rule.id) for rule in rules]


def _label(rule: Rule) -> str:
    return f"{rule.title} ({rule.id})"
