"""What a post's brackets can hold besides a roll: standing orders, and a GM's check (P2)."""

import re
from typing import NamedTuple

from bot.model import names
from bot.model.errors import Refusal
from bot.model.records import OrderKind
from bot.rules.kinds import kind_in_words

_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3}
_FATE = re.compile(
    r"(?:(?:add|spend|use) |\+)?(?:up to )?(?:(?P<count>[0-9]{1,6}|a|one|two|three)x? )?"
    r"fates?(?: dice| die| points?)?(?: x?(?P<after>[0-9]{1,6}))?(?P<when> .*)?"
)
_IF_SHORT = re.compile(
    r" (?:only )?(?:if|on|when) (?:(?:i|it|he|she|they|that|a|it['’]s a) )?"
    r"(?:miss(?:es|ed)?|fail(?:s|ed|ure)?|needed|short)"
)
_ON_DAMAGE = re.compile(r" (?:on|to|for) (?:the )?(?:damage|dmg)")
_COUNTER = re.compile(
    r"counter(?: if needed|(?: if| when| on)?(?: a| any| the)?(?: gm)? fumble[ds]?)?"
)
# Left to be rolled, these would be a number with a label, or lose their order unseen.
_STRAY = re.compile(rf"\bfates?(?: dice| die)?{_IF_SHORT.pattern}")
_GARBLED = re.compile(
    r"\bfates?(?: dice| die)? (?:only )?(?:if|unless)\b|^\+?[0-9]+ fates?(?: |$)"
    r"|^[0-9]+x? (?:counters?$|.*\bif (?:miss|fail))"
)
_ASIDES = re.compile(r"[(),]|#.*")
_BEGINS_AS_AN_ORDER = re.compile(r"[+/]?(?:if \w+,? |no )?(?:fate|counter)\b", re.IGNORECASE)
_END = re.compile(r"end(?: (?:my |the |of )?turn)?")

_CHECK = re.compile(r"[/!]?check:? (?:what: ?)?(?=[^\W\d])(.+)", re.IGNORECASE)
_DC = re.compile(r",? ?\b(?:dc\b:? ?([0-9]{1,9})?|(?:dc|vs\.? )([0-9]{1,9})\b)", re.IGNORECASE)
_SECRET = re.compile(r",? secret(?::true|ly)?(?= ?(?:$|,|on |who:))", re.IGNORECASE)
_WHO = re.compile(r",? (?:on |who: ?)", re.IGNORECASE)
_DAMAGE = re.compile(r",? (?:damage: ?|(?:for )?(?=[0-9]*d[0-9]))", re.IGNORECASE)
_A_ROLL = re.compile(r"d20\b| [-+] ?[0-9]", re.IGNORECASE)


class Order(NamedTuple):
    does: OrderKind
    dice: int = 1
    on_damage: bool = False
    # As [[fate on damage]] says, where a [[fate]] after damage is for whatever the result.
    if_it_hits: bool = False


class InlineCheck(NamedTuple):
    """As the options of `/check`."""

    what: str
    dc: int | None = None
    who: str | None = None
    secret: bool = False
    damage: str | None = None


def read_order(text: str) -> Order | None:
    """None for what may be a roll, as [[Fate on Grukk]] is for the bearer of a sword so named."""
    text = names.one_line(_ASIDES.sub(" ", text.lower())).rstrip(".!")
    if _END.fullmatch(text):
        return Order("end")
    if _COUNTER.fullmatch(text):
        return Order("counter")
    fate = _FATE.fullmatch(text)
    if fate and not (fate["count"] and fate["after"]):
        count, when = fate["count"] or fate["after"] or "1", fate["when"] or ""
        dice = _COUNTS.get(count) or int(count)
        if _IF_SHORT.fullmatch(when):
            return Order("fate_if_short", dice)
        if not when or _ON_DAMAGE.fullmatch(when):
            return Order("fate", dice, on_damage=bool(when), if_it_hits=bool(when))
    if _GARBLED.search(text):
        raise no_such_order()
    return None


def begins_as_an_order(text: str) -> bool:
    return _BEGINS_AS_AN_ORDER.match(text) is not None


def refuse_order_in(purpose: str) -> None:
    """What a Story roll is for is any words at all, so an order there would be lost."""
    if _END.fullmatch(purpose.lower()) or _STRAY.search(purpose.lower()):
        raise no_such_order()


def no_such_order() -> Refusal:
    return Refusal(
        "A post can order [[fate if miss]], [[2 fate if fail]], [[fate]], [[fate on damage]], "
        "[[counter]] or [[end]]. Each has brackets of its own, after its roll's."
    )


def read_check(text: str) -> InlineCheck | None:
    """None for a roll that only has "check" in its label."""
    if not (found := _CHECK.fullmatch(text)):
        return None
    dcs = {int(said or against) for said, against in _DC.findall(found[1]) if said or against}
    if len(dcs) > 1:
        raise Refusal("That gives two DCs. Keep the one that you mean.")
    rest, secrets = _SECRET.subn("", names.one_line(_DC.sub(" ", found[1])))
    rest, *who = _WHO.split(rest, maxsplit=1)
    what, *damage = _DAMAGE.split(rest, maxsplit=1)
    if not what:
        raise Refusal("Say what is checked, as in [[check perception dc 15]].")
    if _A_ROLL.search(f"{what} {''.join(damage)[:4]}"):
        return None
    if who and not damage:
        *who, dealt = [*_DAMAGE.split(who[0], maxsplit=1), ""][:2]
        damage = [dealt]
    # [[check morale 2d6]] has always rolled those dice, but a save's are its damage.
    if any(damage) and not (dcs or who or kind_in_words(what, has_d20=True) == "save"):
        return None
    dc = dcs.pop() if dcs else None
    return InlineCheck(what, dc, "".join(who) or None, bool(secrets), "".join(damage) or None)
