"""Alignments and their triggers, as they are shown and as they are typed."""

from bot.model.alignments import Alignment, Trigger
from bot.model.errors import Refusal
from bot.model.house_rules import HouseRules
from bot.model.records import Character, FateFact
from bot.model.roll_kinds import is_d20
from bot.rules.fate_dice import triggers_of

ALIGNMENTS: dict[Alignment, str] = {
    "LG": "Lawful good",
    "NG": "Neutral good",
    "CG": "Chaotic good",
    "LN": "Lawful neutral",
    "N": "True neutral",
    "CN": "Chaotic neutral",
    "LE": "Lawful evil",
    "NE": "Neutral evil",
    "CE": "Chaotic evil",
}

TRIGGERS: dict[Trigger, str] = {
    "lawful": "held back by the law or by their own code",
    "chaotic": "hounded by the authorities or the locals for their own deeds",
    "good": "spared the villain, or let them escape to save someone",
    "evil": "told the master plan to enemies who lived on",
}


def parse_alignment(text: str) -> Alignment:
    for code, name in ALIGNMENTS.items():
        if text.strip().casefold() in (code.casefold(), name.casefold()):
            return code
    raise Refusal(
        "“{text}” is not an alignment. Choose one of {listed}.",
        text=text,
        listed=", ".join(ALIGNMENTS),
    )


def trigger_label(trigger: Trigger) -> str:
    return f"{trigger.capitalize()}: {TRIGGERS[trigger]}"


def from_trigger_label(text: str) -> str:
    """The trigger, if the text is its label; otherwise the text."""
    return next((trigger for trigger in TRIGGERS if trigger_label(trigger) == text.strip()), text)


def own_trigger(name: str, alignment: Alignment, text: str) -> Trigger:
    """The trigger that `text` names, if a character of this alignment has it."""
    own = triggers_of(alignment)
    typed = from_trigger_label(text).strip().casefold()
    for trigger in own:
        if typed and trigger.startswith(typed):
            return trigger
    if not own:
        raise Refusal("{name} is true neutral, and so has no alignment to suffer for.", name=name)
    raise Refusal(
        "{name} is {alignment}, so they earn a die only for being {listed}.",
        name=name,
        alignment=ALIGNMENTS[alignment].lower(),
        listed=" or ".join(own),
    )


def told_facts(character: Character, rules: HouseRules | None = None) -> dict[FateFact, str]:
    """Their level and alignment, if anyone gave them and they mean something at this table."""
    if rules and not (rules.fate or is_d20(rules.system)):
        return {}
    facts: dict[FateFact, str] = {
        "level": f"level {character.level}",
        "alignment": ALIGNMENTS[character.alignment].lower(),
    }
    return {fact: said for fact, said in facts.items() if fact not in character.untold}
