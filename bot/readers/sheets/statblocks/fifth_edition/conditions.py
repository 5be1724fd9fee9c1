"""The conditions that a 5e hit or failed save always gives, and how long they last."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, cast

from bot.model.damage import Condition
from bot.readers.sheets.statblocks.fifth_edition.words import INFLICTED, sentences

# Whose turn it is when the roll is made, which is the turn that its rounds count from (E3).
Turn = Literal["user's", "target's", "another's"]

_CONDITION = re.compile(rf"\b(?:{'|'.join(INFLICTED)})\b")
_TARGET = r"(?:(?:(?:the|a|that|each) )?(?:target|creature)s?|it|they)"
_ALSO = r"(?:(?:also|then|magically|knocked) ){0,3}"
_GIVEN = re.compile(
    rf"(?:^|\band |\bbut |, )(?:{_TARGET} )?{_ALSO}"
    r"(?:(?:is|are|be|being|becomes?|becoming|falls?|falling|remains?|ha(?:s|ve) the) )?"
    rf"{_ALSO}(?P<listed>{_CONDITION.pattern}(?:(?:,|,? and) {_ALSO}{_CONDITION.pattern}){{0,4}})"
    r"(?! (?:creature|target)| condition ends| or (?!until)"
    r"|(?: conditions?)?(?: \([^()]*\))? (?:while|as long|on a|only|provided))"
)
# A sheet has no size or type. These hold for any usual character, so they are given and named.
_SIZE = r"(?:medium|large|huge)(?: size)? or smaller"
_SORTS = r"(?:an? )?[a-z]{3,12}(?:(?:,|,? n?or) (?:an? )?(?!it |the )[a-z]{3,12}\b){0,3}"
_LIMIT = re.compile(
    rf"\bif {_TARGET} is (?:an? )?(?:(?P<only>{_SIZE}|humanoid|non-[a-z]+)(?: creature)?"
    rf"|creature(?: (?:other than|that isn['’]t|that is not) (?P<but>{_SORTS}))?"
    r"|(?P<not>not an? (?:undead|construct)))"
    r"(?: and (?:the [a-z -]{1,30} )?(?:doesn|isn)['’]t (?:already|have)[a-z ]{1,40})?"
    r"(?:, |(?=\.|$))"
    r"|\bif the [a-z -]{1,30} isn['’]t already [a-z]+ing an?(?:other)? (?:creature|target)"
)
# Its "if" is about the damage alone.
_OTHER_DAMAGE = re.compile(
    r"[,-]? ?\bor [0-9][^.,]{1,40} damage [^.,]{1,100}(?=[.,])"
    r"|,? plus [0-9][^.,]{1,40} damage if [^.,]{1,100}(?=\.)"
)
_MENTIONED = re.compile(
    r"(?<!if it )(?<!if the target )(?<!while it )(?<!’t )(?<!'t )"
    r"\b(?:is|are|be|becomes?|falls?|(?:has|have|it) the|and|or(?= knocked)) "
    r"(?:(?:[a-z]+ly|also|either|knocked) ){0,2}"
    rf"(?:{_CONDITION.pattern},? ){{0,3}}{_CONDITION.pattern}(?! condition ends)"
)
_DEPENDS = re.compile(r"\b(?:if|unless|when|whenever|instead|otherwise|each time|every|critical)\b")
_NEW_CASE = re.compile(r"on a |[a-z0-9 ]{0,20}(?:success|failures?|miss)[a-z0-9 ]{0,15}:")
_ABOUT_THE_TARGET = re.compile(
    rf"^(?:in addition, |the (?!target|creature)[^,]*, and (?=the))?(?P<who>{_TARGET}) "
)
_MEANWHILE = re.compile(
    r"(?:until th(?:is|e) (?P<noun>grapple|poison) ends|while (?:it is )?(?P<state>[a-z]+)"
    r"(?: in this way| this way| by the [a-z ]{1,30})?), "
)
_NOUNS = {"grapple": "grappled", "poison": "poisoned"}
_ONLY_MAYBE = re.compile(r"\b(?:can|may|must|while|after|at the|immune|no longer)\b")
_ON_TOPIC = re.compile(r"(?!each )(?:.*\b(?:target|creature)|(?:in addition, )?it\b|an?$)")
_LATER = re.compile(r"\b(?:while|until th\w+ \w+ ends,|at the|after)")
_MUST_SAVE = re.compile(
    rf"(?:^|, |\band ){_TARGET} (?:[^,]{{1,80}},? and )?(?:must|makes?|has to|is subjected)\b"
    r"|\band must |(?:damage[.,]?|\band|\bplus)(?: an?)?$"
)
_REPEATS = re.compile(r"\brepeats? (?:the|this|its) sav")
_ENDING = re.compile(rf"{_REPEATS.pattern}|, (?:which|at which|when it|ending|until|or until) ")
_LASTS = re.compile(
    r"\bfor (?:[0-9]+ \()?(?P<count>[0-9]+(?:d[0-9]+)?(?: ?\+ ?[0-9]+)?|one|an?)\)? "
    r"(?P<unit>round|minute|hour|day)"
    r"|\buntil the (?P<edge>start|beginning|end) of (?P<whose>its|their|[a-z -]{1,40}['’]s?) "
    r"(?P<next>next )?turn|\buntil\b"
)
_AT_MOST = re.compile(r"after (1 minute), it succeeds|effects? lasts? for ([0-9]+ (?:minute|hour))")
_TARGETS_OWN = re.compile(r"its|their|.*(?:target|creature).s")


class Inflicted(NamedTuple):
    conditions: tuple[Condition, ...] = ()
    rounds: str = ""
    # What the GM has to watch, such as "only if Large or smaller".
    notes: tuple[str, ...] = ()
    # Those that it gives only sometimes, or for another length of time.
    left_out: tuple[str, ...] = ()


class _Lasting(NamedTuple):
    rounds: str = ""
    note: str = ""


def inflicted(text: str, turn: Turn) -> Inflicted:
    """From a text in small letters that starts with what the hit or the failure does."""
    given: dict[str, _Lasting | None] = {}
    notes: list[str] = []
    for printed in _unconditional(text):
        sentence = _ENDING.split(_LIMIT.sub("", printed), maxsplit=1)[0]
        before = len(given)
        for condition, lasting in _in_sentence(sentence, given, turn):
            given.setdefault(condition, lasting)
        notes += limits(printed) if len(given) > before else ()
    # A roll has one duration, and falling prone has none.
    lasting = next(filter(None, (given[x] for x in sorted(given, key="prone".__eq__))), _Lasting())
    kept = [each for each in given if given[each] == lasting]
    at_most = _AT_MOST.search(" ".join(_unconditional(text))) if kept != ["prone"] else None
    rounds = lasting.rounds or (at_most[1] or at_most[2] if at_most and kept else "")
    notes += filter(None, [lasting.note, "the save repeats" if _REPEATS.search(text) else ""])
    named = _CONDITION.findall(" ".join(_MENTIONED.findall(text)))
    left_out = tuple(dict.fromkeys(x for x in (*given, *named) if x not in kept))
    return Inflicted(cast(tuple[Condition, ...], tuple(kept)), rounds, tuple(notes), left_out)


def limits(text: str) -> list[str]:
    """On whom it works, where that is not everyone."""
    said = [(x["only"] or x["not"], x["but"]) for x in _LIMIT.finditer(text)]
    return [
        f"only if {only.capitalize()}" if only else f"not on {but}"
        for only, but in said
        if only or but
    ]


def is_certain(text: str) -> bool:
    """Whether what follows this text comes of every hit."""
    bare = _LIMIT.sub("", _OTHER_DAMAGE.sub("", text))
    said = sentences(bare.strip())
    # Or else an entry whose name was missed has run on from this one.
    is_on_topic = all(_ON_TOPIC.match(each) for each in said[1:])
    is_sure = not (_DEPENDS.search(bare) or _LATER.search(said[-1]))
    return is_on_topic and is_sure and _MUST_SAVE.search(said[-1]) is not None


def _unconditional(text: str) -> Iterator[str]:
    for sentence in sentences(_OTHER_DAMAGE.sub("", text)):
        bare = _ENDING.split(_LIMIT.sub("", sentence), maxsplit=1)[0]
        if _DEPENDS.search(bare) or _NEW_CASE.match(bare):
            return
        yield sentence


def _in_sentence(
    sentence: str, given: dict[str, _Lasting | None], turn: Turn
) -> Iterator[tuple[str, _Lasting | None]]:
    """A condition that comes with another, as restrained does with a grapple, lasts as it does."""
    inherited: _Lasting | None = _Lasting()
    if meanwhile := _MEANWHILE.match(sentence):
        cause = meanwhile["state"] or _NOUNS[meanwhile["noun"]]
        if cause not in given:
            return
        inherited, sentence = given[cause], sentence[meanwhile.end() :]
    subject = _ABOUT_THE_TARGET.search(sentence)
    for phrase in _GIVEN.finditer(sentence[subject.start("who") :]) if subject else ():
        if _ONLY_MAYBE.search(phrase.string, 0, phrase.end()):
            return
        lasts = _LASTS.search(phrase.string, phrase.end())
        for condition in _CONDITION.findall(phrase["listed"]):
            if condition == "prone" or (condition == "grappled" and not meanwhile):
                yield condition, _Lasting()
            else:
                yield condition, _lasting(lasts, turn) if lasts else inherited


def _lasting(lasts: re.Match[str], turn: Turn) -> _Lasting | None:
    """None if no count of rounds comes near."""
    if count := lasts["count"]:
        count = count.replace(" ", "") if count[0].isdigit() else "1"
        if lasts["unit"] == "day":
            return _Lasting(f"{24 * int(count)} hours") if count in tuple("123456") else _Lasting()
        return _Lasting(f"{count} {lasts['unit']}{'s' * (count != '1')}")
    if not lasts["edge"]:
        return _Lasting()
    is_to_end = lasts["edge"] == "end"
    whose = "target's" if _TARGETS_OWN.fullmatch(lasts["whose"]) else "user's"
    if whose == turn:
        return _Lasting(("1 end" if lasts["next"] else "end") if is_to_end else "1")
    if whose == "target's" and not is_to_end:
        return None
    # The shortest that is sure to take in that turn, and no second one.
    edge = "with" if is_to_end else "before"
    return _Lasting("1" if turn == "user's" else "1 end", f"ends {edge} the {whose} next turn")
