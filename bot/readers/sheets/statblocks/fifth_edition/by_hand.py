"""What a 5e entry does to a number that no sheet can do for it."""

import re

from bot.model.damage_words import TYPE_WORD
from bot.readers.sheets.gathering import Gathering
from bot.readers.sheets.statblocks.fifth_edition.damage import dice_in
from bot.readers.sheets.statblocks.fifth_edition.words import sentences

_EVASION = re.compile(r"instead takes no damage if it succeeds.{0,60} half (?:the )?damage if it f")
_REGENERATION = re.compile(
    r"regains ([0-9]{1,3}) (?:\([^()]{1,12}\) )?hit points at the (?:start|end)"
)
_CHANGES_A_NUMBER = re.compile(
    r"advantage on [^.]{0,60}?(?:attack|sav)|rolls? against [^.]{0,40}advantage|succeeds? instead"
    r"|automatically succeeds|spell save dc|critical hit|\bto (?:its|the|his|her|their) ac\b"
    r"|(?:takes?|deals?) (?:an extra |only )?(?:[0-9]+|half|no) [a-z ]{0,20}damage"
    r"|(?:regains?|gains?|loses?) (?:[0-9]|a number of)|\b(?:reduc|halv)es the damage"
    r"|(?:resistan(?:ce|t)|immun(?:e|ity)|vulnerab(?:le|ility)) to [^.]{0,80}(?:damage|spells)"
    r"|(?:to|drops to) 1 hit point|\b(?:bonus|penalty) to\b|is unaffected|can['’]t regain"
    r"|\b(?:is|turns|has the) invisible|\bcrits\b|\badds? (?:an? )?[+0-9]{0,3}d?[0-9]"
    r"|\bdamage [^.]{0,40}\b(?:reduced by|halved|doubled)|\btakes double|\bless than [0-9]+ damage"
    rf"|\b(?:resistan(?:ce|t)|immun(?:e|ity)|vulnerab(?:le|ility)) to {TYPE_WORD}\b"
    r"|\battacks? twice\b|\b(?:attacks|strikes|weapons) (?:are|counts? as) (?:silver|adamant)"
)
_SPELLS = re.compile(r"spell ?casting|pact magic|^spells\b", re.IGNORECASE)
_COST = re.compile(r" ?\((?:Recharge|Costs)[^()]*\)")
_SIDE_EFFECTS = {
    "lowers the hit point maximum": r"hit point maximum (?:is |by |reduced|decreases)",
    "lowers a score": r"score (?:is reduced|decreases)",
    "drains hit points": r"\bloses? [0-9][^.]{0,20} hit points",
    "stops healing": r"can['’]t regain hit points",
    "heals its user": r"regains hit points equal|, and the (?!target)[a-z -]{1,30} regains [0-9]",
    "may kill": r"\bor (?:die|drop to 0)|, it (?:dies|drops to 0)|failure: the target dies",
    "a penalty": r"\bpenalty\b|\bsubtracts\b",
    "advantage or disadvantage": r"\b(?:ha(?:s|ve)|gains?) (?:dis)?advantage",
    "may grapple": r"can grapple the target",
    "a curse": r"\b(?:is|be) (?:magically )?cursed",
    "sets it burning": r"starts burning|catches fire",
    "double damage to some": r"\btakes? double\b",
    "exhaustion": r"exhaustion level|levels? of exhaustion",
    "more on a critical": r"critical hit",
}
_SIDE_EFFECT = {phrase: re.compile(pattern) for phrase, pattern in _SIDE_EFFECTS.items()}


def add_trait(found: Gathering, name: str, text: str) -> None:
    """Any entry that rolls nothing at a target. Its text is in small letters."""
    name = _COST.sub("", name)
    text = " ".join(each for each in sentences(text) if "included in" not in each)
    if _SPELLS.search(name):
        found.by_hand("spells")
    elif _EVASION.search(text):
        found.defences("evasion")
        # Avoidance is the same for every ability.
        if "dexterity" not in text:
            found.by_hand(f"{name}, on saves other than Dexterity")
    elif healed := _REGENERATION.search(text):
        found.by_hand(f"{name} {healed[1]}")
    elif dice := dice_in(text):
        found.by_hand(f"{name} ({', '.join(dice)})")
    elif _CHANGES_A_NUMBER.search(text):
        found.by_hand(name)


def side_effects(text: str) -> list[str]:
    """Of a hit or a save."""
    return [phrase for phrase, pattern in _SIDE_EFFECT.items() if pattern.search(text)]
