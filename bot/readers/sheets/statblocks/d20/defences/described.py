"""The defences that only a special quality's paragraph states, as with an ooze's split."""

import re
from collections.abc import Mapping

from bot.readers.sheets.statblocks.d20.abilities import bare_heading
from bot.readers.sheets.statblocks.d20.defences import listed
from bot.readers.sheets.statblocks.d20.defences.tally import (
    AND,
    DefenceTally,
    Verb,
    is_about_damage,
    types_named,
    warded,
)

_SUBJECT = r"(?:[\w'’-]+ ){0,5}?"
_STATEMENTS: dict[re.Pattern[str], Verb] = {
    re.compile(rf"{_SUBJECT}(?:(?:is|are) immune|ha(?:s|ve) immunity) to (.+)"): "immune",
    re.compile(rf"{_SUBJECT}(?:takes? no damage from|(?:is|are) not subject to) (.+)"): "immune",
    re.compile(r"(.{1,80}) deals? no damage to [\w'’ -]{1,40}"): "immune",
    re.compile(rf"{_SUBJECT}takes? (?:only )?half damage from (.+)"): "halve",
}
_CONDITION = re.compile(
    r"\b(?:while|when(?:ever)?|if|unless|except|until|during|form|once|rounds?|can|may|within)\b"
)
# These make a sentence about someone else, or about one effect of the creature's own.
_NARROWING = re.compile(r"\b(?:that|who|this|these|its|their|but|saves?|for|all(?:y|ies)|rider)\b")
_SPEAKS_OF_A_DEFENCE = re.compile(
    r"immun|\b(?:no|half|double|extra) damage (?:from|to)|resistance (?:to|[0-9])|vulnerab"
    r"|not subject to"
)
_CHANGES_A_BLOW = re.compile(r"\bdr [0-9]|damage reduction [0-9]|miss chance|\bincorporeal\b")
_SENTENCE_END = re.compile(r"(?<!\bft)(?<!\bvs)[.;](?: |$)|\n|, and (?=(?:is|are|has|have) )")
_BULLET = re.compile(r"^- ?((?:Immunity|Resistance|Vulnerability) to [^.]*?)(?:, and a |\.)", re.M)
_NAMES_A_LIST = ("immunities", "immunity", "resistances")


def read(tally: DefenceTally, qualities: list[str], abilities: Mapping[str, str]) -> list[str]:
    """Gives those that have no paragraph."""
    paragraphs = {bare_heading(heading): text for heading, text in abilities.items()}
    if "hardness" in paragraphs:
        tally.found.by_hand("hardness")
    for quality in dict.fromkeys(qualities):
        text = paragraphs.get(quality, "")
        if quality.endswith(" traits"):
            for bullet in _BULLET.findall(text):
                listed.read(tally, bullet)
        elif not _read_paragraph(tally, quality, text) and quality in _NAMES_A_LIST:
            tally.unread(quality)
    return [quality for quality in qualities if quality not in paragraphs]


def _read_paragraph(tally: DefenceTally, quality: str, text: str) -> bool:
    """What follows a condition may rest on it, so only the opening sentences are believed."""
    is_plain, has_any = True, False
    for sentence in _SENTENCE_END.split(text.casefold().replace(" in its natural form", "")):
        statement = _statement(sentence, is_a_list=quality in _NAMES_A_LIST) if is_plain else None
        if statement:
            listed.take_list(tally, statement[0], [statement[1]])
            has_any = True
            continue
        is_plain = is_plain and not _CONDITION.search(sentence)
        is_news = not types_named(sentence) or not types_named(sentence) <= tally.spoken_of
        if _CHANGES_A_BLOW.search(sentence) or (
            _SPEAKS_OF_A_DEFENCE.search(sentence) and is_about_damage(sentence) and is_news
        ):
            tally.found.by_hand(quality)
    return has_any


def _statement(sentence: str, *, is_a_list: bool) -> tuple[Verb, str] | None:
    sentence = re.sub(r",? and (?:other )?attack(?: form)?s that rely on sight$", "", sentence)
    if _CONDITION.search(sentence) or _NARROWING.search(sentence):
        return None
    for pattern, verb in _STATEMENTS.items():
        found = pattern.fullmatch(sentence)
        if found and (is_a_list or any(map(warded, AND.split(found[1])))):
            return verb, found[1]
    return None
