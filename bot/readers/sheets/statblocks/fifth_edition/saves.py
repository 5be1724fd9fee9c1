"""The saving throw that a 5e entry asks of its targets, and what a failure does."""

import re
from typing import NamedTuple

from bot.model.damage import Save
from bot.model.damage_words import ABILITY_WORD, ABILITY_WORDS
from bot.readers.sheets.statblocks.fifth_edition.damage import damage, dice_in
from bot.readers.sheets.statblocks.fifth_edition.words import sentences

_DC = r"dc:? ?(?P<dc>[0-9]{1,2})(?![0-9d]| [0-9]| ?\+| plus)"
_WHAT = rf"(?P<what>{ABILITY_WORD})(?: or (?P<other>{ABILITY_WORD}))? sav(?:ing throws?|e)\b"
_ASKED = (
    re.compile(rf"\b{_DC} {_WHAT}"),
    re.compile(rf"\b{_WHAT}(?: ?[:,(]| against| vs\.?)? ?\(?{_DC}\)?"),
)
_AFTERTHOUGHT = re.compile(rf"\bhalf [^.]{{0,60}}successful {_DC} {_WHAT}")
_SAVE_LAST = re.compile(
    r"(?:\btakes?|(?P<rider>(?<=damage),? plus)) (?P<damage>[0-9][-+0-9d() ]{0,20}[a-z]+ damage)"
    r"(?:(?P<half>,? or half (?:as much )?(?:(?:[a-z]+ )?damage )?"
    r"(?:with|on) a successful )| \(|, )"
    rf"(?P<save>dc [0-9]{{1,2}} {ABILITY_WORD} sav(?:ing throw|e))"
    r"(?(half)|,? (?:for half(?: damage)?|halves)\)?)(?=\.|$)",
    re.IGNORECASE,
)
_ANY_SAVE = re.compile(
    rf"\b(?:succeed on|makes?) an? (?:dc [^.]{{1,30}})?{ABILITY_WORD} sav"
    rf"|\b{ABILITY_WORD} saving throws?:"
)
_NOT_THE_TARGETS = re.compile(
    r"(?:successful |(?:^|[,.] |, and )the (?!target|creature|attacker|victim)"
    r"(?:[a-z-]+ ){1,3}must (?:succeed on|make) an? )$"
)
_TAKES = r"(?:(?:(?:the|a|that|each) (?:target|creature)|it|they) )?(?:takes?|suffers?) "
_ASIDE = r"(?: against [a-z -]{1,40}?| ?\([^()]{0,40}\))?"
_FAILURE = re.compile(
    rf"{_ASIDE},? or (?:else )?|{_ASIDE}(?:,| and) (?=tak(?:e|ing) )| (?=is )"
    r"|[^:]{0,400}?\. (?:first )?failure: ?"
    r"|[^.]{0,120}\. (?:[^.]{0,200}\. ){0,2}?(?:on a fail(?:ure|ed sav(?:e|ing throw))?,? "
    r"|if (?:it|the [a-z ]{1,20}) fails(?: the sav(?:e|ing throw))?, "
    r"|(?:(?:a|any|each) (?:creature|target)|those|creatures) (?:that|who) fails?"
    r"(?: th(?:e|is) sav(?:e|ing throw))? )"
    r"|, (?=[0-9][-+0-9d() ]{0,20}[a-z]+ damage,? (?:or )?half)"
    rf"|[^.]{{0,120}}\. (?={_TAKES}[^.]{{0,120}} on a fail)"
)
# As in "is knocked prone and takes 7 (2d6) damage".
_BEFORE_DAMAGE = re.compile(
    rf"(?:(?:(?!\b(?:if|unless|when|while|until|for|can)\b)[^.0-9]){{1,80}}?,? and )??"
    rf"(?:{_TAKES}|taking )(?:an (?:extra|additional) )?(?=[0-9(])"
)
_ON_A_FAILURE = re.compile(r" on a fail(?:ure|ed sav(?:e|ing throw)|ed one)?")
_OR_HALF = re.compile(r",? (?:or|and) half\b")
_LATER = re.compile(r"[^.,]{0,80}?\bdamage (?:at the (?:start|end)|every|each|for e|per|if|when)")
_HALF = re.compile(
    r"(?<!equal to )\bhalf\b(?!-| its| their| cover| the [a-z]+['’]s"
    r"| (?:\w+ )?(?:speed|move|dist|far))"
    r"|damage is halved|halv(?:es|ed|ing)(?: the damage| it\b| on )"
)
_SUCCESS = re.compile(
    r"(?<!failure or )succe|\b(?:or|for) half|\b(?:on|with) (?:a )?(?:save|pass)|\bsaves? hal[fv]"
    r"|otherwise|\b(?:it|they|that|who) (?:saves?|pass(?:es)?|makes? (?:it|the sav))|\(half"
)
# The text ends before it says what a success does.
_CUT = re.compile(r" on a fail(?:(?!half)[^.]){0,20}$|\. success:?(?: [a-z]{0,3})?$")
_OWN_SUCCESS = re.compile(
    r"(?<!or )success: ?(?:the target takes )?[0-9]|,? or [0-9][^.]{0,60} on a success"
    r"|\. on a success[a-z ,]{0,50} takes? (?:(?:only )?[0-9]|(?:the|the same|full) damage)"
)


class AskedSave(NamedTuple):
    save: Save
    # The text before it, and from where it says what a failure does.
    before: str
    failure: str
    # The dice of whatever else a failure deals.
    sometimes: list[str]
    # Another ability that the target may choose.
    other: str


def asked_saves(text: str) -> list[re.Match[str]]:
    """In a text in small letters. The creature's own saves are passed over."""
    found = sorted((x for each in _ASKED for x in each.finditer(text)), key=re.Match.start)
    return [
        x for x in found if not _NOT_THE_TARGETS.search(text, max(0, x.start() - 90), x.start())
    ]


def has_unread_save(text: str) -> bool:
    """Its DC is a formula or is not given, or the text is not in the usual order."""
    is_plain = any(each.search(text) for each in _ASKED)
    return bool(_AFTERTHOUGHT.search(text) or (_ANY_SAVE.search(text) and not is_plain))


def read_save(asked: re.Match[str]) -> AskedSave:
    text = asked.string
    start = _FAILURE.match(text, asked.end())
    failure = text[start.end() if start else asked.end() :]
    lead = _BEFORE_DAMAGE.match(failure)
    dealing = _ON_A_FAILURE.sub("", failure[lead.end() if lead else 0 :])
    dealing = _OR_HALF.sub(".", dealing)
    parts, sometimes = damage(dealing)
    if not start or _LATER.match(dealing) or _OWN_SUCCESS.search(failure) or _CUT.search(failure):
        parts, sometimes = (), dice_in(failure)
    is_halved = bool(parts) and any(map(_is_about_half, sentences(text[asked.end() :])))
    save = Save(f"{ABILITY_WORDS[asked['what']]} save", int(asked["dc"]), not is_halved, parts)
    other = ABILITY_WORDS[asked["other"]] if asked["other"] else ""
    if start:
        # A subject, and without the success that may share its sentence.
        failure = "it " + re.sub(r"^(?:(?:the|a|that) (?:target|creature)|it) ", "", failure)
        failure = _ON_A_FAILURE.sub("", re.sub(r"^it if ", "if ", failure))
    return AskedSave(save, text[: asked.start()], failure, sometimes, other)


def in_usual_order(text: str) -> str:
    """Such as "takes 7 (2d6) fire damage (dc 12 dexterity save for half)"."""

    def reordered(found: re.Match[str]) -> str:
        subject = ", and the target " if found["rider"] else ""
        return f"{subject}makes a {found['save']} or takes {found['damage']}, half on a success"

    return _SAVE_LAST.sub(reordered, text)


def _is_about_half(sentence: str) -> bool:
    """And not about half its speed, or hit points that it gains by half the damage."""
    return bool(_HALF.search(sentence) and _SUCCESS.search(sentence))
