"""What is left of a roll's words, if it reads as an instruction and would only be a label (D2)."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.model import limits, names
from bot.model.creature import Creature
from bot.model.errors import Answer, Refusal
from bot.model.messages import Message, say
from bot.model.records import NamedRoll
from bot.model.roll_kinds import AMOUNTS, RollKind, is_d20
from bot.play.engine.turn import Turn
from bot.play.rolls import modifying, named_rolls, planning
from bot.play.rolls.typed import aiming
from bot.play.rolls.typed.aiming import ONLY_A_LABEL
from bot.readers.damage import with_words
from bot.readers.heeded import without_heeded
from bot.readers.roll_index import RollIndex
from bot.readers.roll_words import AIMING, cover, without_comments, words_of
from bot.readers.saves import split_save
from bot.readers.swings import CRITICAL_WORD
from bot.readers.typed_rolls import TypedRoll, expanded, with_extras
from bot.readers.unheeded import ANY_RULE_WORD, Scope, unheeded_in
from bot.rules.kinds import is_sort_of_damage
from bot.rules.notation import parse

# What the dice option would obey or refuse.
_NOTATION = re.compile(
    r"""(?<![\w'’]) (?: e?adv | dis(?:adv)? | (?:dis)?advantage | (?:[ad]c|vs\.?) [ :]* [0-9]+
        | [0-9]+ [ ]? [ad]c | [0-9]* d[0-9]+ (?:[ ]?[-+][ ]?[0-9]+)? | [-+−] [0-9]+ (?:d[0-9]+)?
        | (?<![/0-9])(?<![0-9][ ]) [x×*/] [ ]? [0-9] | k[hl][0-9]?
        | (?:keep|drop) [ ] (?:the[ ])? \w+est | re-?roll [ ] (?:[0-9]s?|ones) ) (?![\w'’])""",
    re.IGNORECASE | re.VERBOSE,
)
_MAGIC_WEAPON = re.compile(
    rf"\+[1-5] (?:(?:flaming|frost|shock|keen|holy|long|short) )?(?:{aiming.WEAPON})\b"
    rf"|\b(?:{aiming.WEAPON}) \+[1-5]\b",
    re.IGNORECASE,
)
_ABOUT_A_SAVE = re.compile(
    r"\b(?:sav(?:e|es|ing)|dc|ref(?:lex)?|fort(?:itude)?|will|dex|con)\b", re.I
)
# In words, as "big orc 2" is.
_LONGEST_STRANGER = 3


class Aim(NamedTuple):
    is_aimed: bool
    target: int | None
    kind: RollKind | None
    # Some word has been judged already, as a name or as a wish for secrecy.
    is_judged: bool


def settled(
    turn: Turn, roller: Creature, typed: list[TypedRoll], label: str, aim: Aim
) -> list[TypedRoll]:
    """The rolls, with whatever their `label` option adds to them."""
    label = without_comments(label).partition("\0")[0]
    # Whatever it is made of, their own name only says whose roll it is.
    label = "" if label == roller.name else label
    if not (label or any(each.words for each in typed)):
        return typed
    if _NOTATION.search(label):
        typed = _with_notation(turn, typed, label)
    known, more = named_rolls.index_for(turn, roller), list[TypedRoll]()
    # Each text is judged once for each sort of roll that it is on.
    unlike = {
        (words, each.named and (each.named.kind or ""), each.expression.has_d20): each
        for each in typed
        for words in (each.words, label)
        if words
    }
    listed = {each.named for each in typed}
    is_as_saved = all(_is_as_saved(each) for each in dict.fromkeys(typed))
    for (said, _, _), each in unlike.items():
        words, others = _apart_from_names(said, known, each)
        words = _without_effects(turn, roller, words, is_as_saved=_is_as_saved(each))
        _ask_about_rules(turn, words, each, label, aim, is_as_saved=is_as_saved and not others)
        if aim.is_aimed and not (each.named or each.save or each.expression.has_d20):
            _ask_about_lost_save(turn, said, known)
        if said != label and not (others or aim.is_aimed or aim.is_judged):
            _ask_about_stranger(turn, roller, words, each)
        for other in others:
            more += [] if other in listed else _also(turn, other, each, known)
            listed.add(other)
    if len(typed) + len(more) > limits.ACTION_LINES:
        raise Refusal("An action is 1 to {most} rolls. Change the count.", most=limits.ACTION_LINES)

    def with_all_its_words(each: TypedRoll) -> TypedRoll:
        said = (_apart_from_names(words, known, each)[0] for words in (each.words, label) if words)
        return each._replace(words=", ".join(said)) if each.expression.has_d20 else each

    worded = {each: with_all_its_words(each) for each in dict.fromkeys(typed)}
    return [*map(worded.__getitem__, typed), *more]


def _with_notation(turn: Turn, typed: list[TypedRoll], label: str) -> list[TypedRoll]:
    """Advantage and a target count wherever they are typed. Arithmetic is asked about."""
    suited = [each for each in typed if each.expression.has_d20] or typed
    read = {}
    for dice in dict.fromkeys(each.expression.text for each in suited):
        with suppress(Refusal):
            read[dice] = parse(f"{dice}, {'' if label[0].isalpha() else 'for '}{label}")
    if any(each.expression.text not in read for each in suited):
        for found in _NOTATION.finditer(_MAGIC_WEAPON.sub("", label)):
            if not any(_describes(found[0], each) for each in typed):
                _ask(turn, found[0], say("To have it count, put it with the dice."))
        return typed

    def told(each: TypedRoll) -> TypedRoll:
        own, anew = each.expression, read.get(each.expression.text)
        if anew is None or each not in suited:
            return each
        target = planning.one_target(own.target, anew.target)
        is_ac = anew.target is not None and re.search(r"(?i)\bac\b|\bac[0-9]", label) is not None
        expression = replace(anew, label=own.label, words=own.words, target=target)
        return each._replace(expression=expression, against_ac=each.against_ac or is_ac)

    return list(map(told, typed))


def _describes(notation: str, typed: TypedRoll) -> bool:
    """Whether the roll has it already, as a 1d20+5 that is labelled "attack +5" does."""
    said, own = notation.lower().replace(" ", "").replace("−", "-"), typed.named
    if said.startswith(("adv", "dis")):
        said = "kh1" if said.startswith("adv") else "kl1"
    has = f"{typed.expression.text} {own.name} {own.damage}" if own else typed.expression.text
    return any(not rest[:1].isdigit() for rest in has.split(said)[1:])


def _apart_from_names(text: str, known: RollIndex, typed: TypedRoll) -> tuple[str, list[NamedRoll]]:
    """Without the names of named rolls, and those of them that may be meant to be rolled too."""
    words = words_of(text) if known.things else []
    runs = list(known.runs([each.text for each in words]))
    rest = cover(text, ((words[first].start, words[end - 1].end) for first, end, _ in runs))
    # After typed dice, a name only says what they are for.
    if typed.named is None:
        return rest, []
    has_prose = any(each.is_prose for each in words_of(rest))
    is_attack = typed.named.kind == "attack"
    others = [
        same[0]
        for first, _, same in runs
        if not has_prose or (is_attack and same[0].kind in ("attack", None, *AMOUNTS))
        # A "Dex save vs fireball" casts none.
        if not (first and words[first - 1].text in AIMING)
    ]
    unlinked = " ".join(each.text for each in words if not each.is_link)
    is_idle = unlinked not in ("sneak", "smite") and all(map(is_sort_of_damage, unlinked.split()))
    is_idle |= unlinked == "touch" and is_attack
    if not runs and len(unlinked) > 2 and not is_idle:
        others = known.partial(unlinked)[:1]
    return rest, others


def _also(turn: Turn, other: NamedRoll, typed: TypedRoll, known: RollIndex) -> list[TypedRoll]:
    first = typed.named.name if typed.named else typed.label
    prompt = say("Roll {name} too? Next time, part the names with a semicolon.", name=other.name)
    offered = [Answer(f"{first}; {other.name}", "both"), ONLY_A_LABEL]
    if turn.ask(f"also:{other.name}", prompt, offered) != "both":
        return []
    return expanded(other, "", known, lambda _, matches: matches[0])


def _without_effects(turn: Turn, roller: Creature, words: str, *, is_as_saved: bool) -> str:
    """Whoever is used to typing "+1d4 bless" would have it twice."""
    for effect in modifying.held(turn, roller.party) if words else ():
        named = re.compile(rf"(?<!\w)(?<!vs )(?<!against ){re.escape(effect.name)}(?!\w)", re.I)
        adds = any(term.does == "adds" for term in effect.gives.terms)
        if effect.secret or not named.search(words):
            continue
        if adds and not is_as_saved:
            prompt = say("{name} counts by itself. Have you added it too?", name=effect.name)
            turn.ask(f"twice:{effect.name}", prompt, [Answer("Roll it as typed", "typed")])
        words = named.sub("", words).strip()
    return words


def _ask_about_lost_save(turn: Turn, text: str, known: RollIndex) -> None:
    """In "fireball 9d6" the name is only a label, so the spell's save is not called."""
    for _, _, (named, *_) in known.runs([each.text for each in words_of(text)]):
        if named.kind != "attack" and (named.save or split_save(named.dice)[1]):
            advice = say("There would be no save. Add to it, as in {name} +1d6.", name=named.name)
            _ask(turn, named.name, advice)


def _is_as_saved(typed: TypedRoll) -> bool:
    """With nothing added by hand, which the words beside it could be explaining."""
    saved = typed.named
    if saved is None or (saved.kind == "attack" and typed.parts):
        return False
    return any(each.expression.text == typed.expression.text for each in with_extras(saved))


def _ask_about_stranger(turn: Turn, roller: Creature, words: str, typed: TypedRoll) -> None:
    """In "longsword orc", with no orc, a last word that says nothing else may be the target."""
    saved, said = typed.named, words_of(words)
    if saved is None or not 1 <= len(said) <= _LONGEST_STRANGER or ANY_RULE_WORD.search(words):
        return
    wounds = saved.kind in ("attack", "damage") or any(map(is_sort_of_damage, saved.dice.split()))
    prose = [each for each in said if each.is_prose]
    if wounds and prose and not (any(x.is_link for x in said) or aiming.is_manner(prose[-1].text)):
        aiming.confirm_nobody(turn, roller, words[prose[0].start : said[-1].end])


def _ask_about_rules(
    turn: Turn, words: str, typed: TypedRoll, label: str, aim: Aim, *, is_as_saved: bool
) -> None:
    if not ANY_RULE_WORD.search(words):
        return
    if not is_d20(turn.rules.system) and (said := CRITICAL_WORD.search(words)):
        _ask(turn, said[0], say("The bot knows no such rule for your game. Type all the dice."))
        words = CRITICAL_WORD.sub(" ", words)
    expression = typed.expression
    kind = planning.kind_of(typed, planning.Given(turn.rules.system, label, aim.target, aim.kind))
    is_attack = kind == "attack" or (kind is None and aim.is_aimed and expression.has_d20)
    is_amount = not expression.has_d20 or kind in AMOUNTS
    parts = typed.parts if is_attack or not typed.parts else with_words(typed.parts, label)
    words = without_heeded(words, "attack" if is_attack else kind, parts)
    scopes: set[Scope] = {"any"}
    if is_attack or is_amount:
        scopes.add("amount")
    if is_as_saved:
        scopes |= {"named", "named amount"} if is_attack or is_amount else {"named"}
    is_at_stake = aim.is_aimed and aiming.keeps_numbers(turn)
    if is_at_stake and (is_attack or is_amount):
        scopes.add("wound")
    if is_at_stake and is_amount and kind != "healing":
        scopes.add("area")
    for word, advice in unheeded_in(words, scopes, is_prose=not (is_attack or is_amount)):
        # "Reflex half" says what a save would do.
        is_about_a_save = kind == "save" or (is_amount and _ABOUT_A_SAVE.search(words))
        is_for_a_save = word.lower() == "half" and is_about_a_save
        if not is_for_a_save:
            _ask(turn, word, advice)


def _ask(turn: Turn, word: str, advice: Message) -> None:
    prompt = say(
        "“{word}” would not change this roll. {advice}",
        word=names.shorten(word, limits.NAME_LENGTH),
        advice=advice,
    )
    turn.ask(f"word:{word.lower()}", prompt, [Answer("Roll it anyway", "label")])
