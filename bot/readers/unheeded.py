"""Words that would change a result at a real table, and that the bot cannot work out (D2)."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.model.damage_words import ABILITY_WORD, TYPE_WORD
from bot.model.messages import Message, say
from bot.readers.damage import read_damage
from bot.readers.heeded import without_heeded
from bot.readers.roll_words import Word, next_word
from bot.readers.swings import CRITICAL, FLAT_FOOTED

# The rolls that a word could change: any; one that deals an amount; one that moves someone's hit
# points; damage that no attack roll comes before; none; a named roll
# with nothing added; such a roll that deals an amount; or the damage of a called check.
Scope = Literal["any", "amount", "wound", "area", "heeded", "named", "named amount", "save"]

_NOT_SUFFERED = r"(?<!vs )(?<!against )(?<!of )"
_NUMBER = "one|two|three|four|five|six|seven|eight|nine|ten"

_RULES: tuple[tuple[Scope, str, Message], ...] = (
    (
        "any",
        CRITICAL,
        say("It is for an attack, as in longsword crit. For damage alone, type all its dice."),
    ),
    (
        "any",
        r"(?:half|halve[ds]?|quarter(?:ed)?|½|divided by|(?<=damage )50 ?%)"
        r"(?![ -](?:orc|el[fv]|plate|dragon|giant|ogre|staff|fiend|celestial|blood))",
        say("Divide the dice, as in (2d6+3)/2, or press Adjust on its card."),
    ),
    (
        "any",
        r"(?:doubled?|tripled?|twice|thrice|[0-9]+ ?[x×]|(?:two|three|four) (?:times|attacks))"
        r"(?![ -](?:axe|sword|weapon|blade|scimitar|barrel|move))",
        say("To repeat a roll, count it, as in 2#1d20+5. To multiply it, type (2d6+3)*2."),
    ),
    (
        "any",
        r"(?:max(?:ed|imum|imi[sz]ed?)?|minimum|average|avg|empower(?:ed)?)(?! (?:hp|range))",
        say("Type the number itself, as in 48 damage, or the arithmetic, as in 8d6*3/2."),
    ),
    (
        "any",
        rf"(?:plus|minus|less|add|subtract|bonus|penalty) (?:{_NUMBER}|[0-9]+)"
        rf"|\+ ?(?!{TYPE_WORD})[a-z]+|[ad]c (?:{_NUMBER}|eleven|twelve|[a-z]+teen|twenty)",
        say("Put it with the dice, in figures, as in 1d20+5+2 vs 15."),
    ),
    (
        "any",
        r"tak(?:e|ing) (?:10|20|ten|twenty)|nat(?:ural)? ?(?:1|20)|passive",
        say("To use a number in place of the die, type only the sum, as in 10+5."),
    ),
    (
        "any",
        r"(?!(?:dis)?advantage\b)(?:dis-?)?adv[a-z]*t[aei]*d?g[a-z]*|(?:dis)?advant?|disad"
        r"|take (?:the )?(?:high|low)e(?:r|st)$",
        say("Put adv or dis right after the dice, as in 1d20+5 adv."),
    ),
    (
        "any",
        r"(?<!of )(?<!'s )(?:fate(?: di(?:c?e))?|boost|story (?:di(?:c?e)|[0-9]))(?! [a-z]{4})",
        say(
            "A roll spends no dice by itself. Use /fate spend after it, or /story in its place. "
            "In a post, [[fate]] has brackets of its own."
        ),
    ),
    (
        "any",
        r"end (?:my |the )?turn|(?:^|(?<=, ))end$",
        say("It ends a turn only in a battle that has turns, in the roller's own."),
    ),
    (
        "amount",
        r"(?:(?:sneak(?: attack)?|smite|rage|bonus|extra) )[0-9]+(?!st|nd|rd|th)",
        say("Put it with the dice, as in longsword +2 damage."),
    ),
    ("amount", r"(?<=[a-z] )single$", say("Put it right after the name, as in longsword single.")),
    (
        "wound",
        rf"temp(?:orary)?|thp|non-?lethal|subdual|(?:{ABILITY_WORD}|ability) (?:damage|dmg|drain)"
        rf"|^{ABILITY_WORD}$",
        say("It would move ordinary hit points. Type it as in 1d6+1 Str damage or 1d4+4 temp."),
    ),
    (
        "wound",
        r"resist(?:s|ed|ant|ance)?|vulnerab[a-z]+|immun[a-z]+|evasion|dr ?[0-9]+",
        say("Defences count from the target's sheet: see /sheet edit. Or press Adjust afterwards."),
    ),
    (
        "area",
        r"sav(?:e|es|ing)|negates|dc ?[0-9]+|reflex|fortitude"
        rf"|(?:{ABILITY_WORD}|ref|fort|will)(?=,? (?:for )?half| [0-9]{{1,2}}\b)",
        say(
            "All of it would be dealt, with no save. Give the save and its DC, as in 8d6 fire "
            "Dex save DC 15."
        ),
    ),
    # These are obeyed, and are here so that they are not taken for anyone's name.
    (
        "heeded",
        rf"touch|{FLAT_FOOTED}|cm[bd]|grapple|trip|disarm|sunder|bull ?rush|overrun",
        say(""),
    ),
    (
        "named",
        rf"{_NOT_SUFFERED}(?:bless(?:ed)?|guidance|(?:bardic )?inspiration|inspire courage"
        r"|pass without (?:a )?trace|reliable talent)",
        say("Add what it gives, as in stealth +1d4."),
    ),
    (
        "named amount",
        rf"{_NOT_SUFFERED}(?:smit(?:e|ing)|sneak attack|power attack|pa|gw[mf]|great weapon \w+"
        r"|sharpshooter|deadly aim|rapid shot|flurry|rag(?:e|ing)|reckless(?:ly)?|hex"
        r"|hunter['’]?s mark|savage attack(?:er)?|upcast|(?:level|lvl) ?[0-9]"
        r"|[0-9](?:st|nd|rd|th)[ -](?:level|lvl))",
        say("Add what it gives, as in longsword -2 +2d8 damage."),
    ),
    (
        "save",
        r"no (?:damage|dmg|effect)|none|nothing|zero|avoids?|dc ?[0-9]+"
        r"|heal(?:s|ing)?|^(?:rounds?|minutes?|hours?)",
        say(""),
    ),
)
_PATTERNS = [
    (scope, re.compile(rf"(?<![\w'’-])(?:{words})(?![\w'’]|-[a-z](?!amage|mg))", re.I), advice)
    for scope, words, advice in _RULES
]
ANY_RULE_WORD = re.compile("|".join(pattern.pattern for _, pattern, _ in _PATTERNS), re.I)


class Unheeded(NamedTuple):
    word: str
    advice: Message


def unheeded_in(text: str, scopes: set[Scope], *, is_prose: bool = False) -> Iterator[Unheeded]:
    """`is_prose` is for the label of a check, where "double back" and "half the room" are usual."""
    for scope, pattern, advice in _PATTERNS if ANY_RULE_WORD.search(text) else ():
        for found in pattern.finditer(text) if scope in scopes else ():
            after = next_word(text, found.end())
            if not (is_prose and after and _carries_on(after)):
                yield Unheeded(found[0], advice)


def damage_words(damage: str) -> str:
    """Those after the dice of a field that holds only damage, up to any #, less what is obeyed."""
    parts, roll = read_damage(damage)
    words = roll.words if "#" in damage else roll.words or roll.label
    return without_heeded(words, "damage", parts)


def _carries_on(word: Word) -> bool:
    return word.is_prose or word.is_link or word.text == "check"
