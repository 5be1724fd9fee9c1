"""Alignments, the aspects they share (F8) and the triggers that earn dice (F4)."""

from typing import Literal

from bot.rules.errors import Refusal

Alignment = Literal["LG", "NG", "CG", "LN", "N", "CN", "LE", "NE", "CE"]
Trigger = Literal["lawful", "chaotic", "good", "evil"]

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
    raise Refusal(f"“{text}” is not an alignment. Choose one of {', '.join(ALIGNMENTS)}.")


def triggers_of(alignment: Alignment) -> tuple[Trigger, ...]:
    return tuple(trigger for trigger in TRIGGERS if trigger[0].upper() in alignment)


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
        raise Refusal(f"{name} is true neutral, which has no alignment trigger (F4).")
    raise Refusal(
        f"{name} is {ALIGNMENTS[alignment].lower()}, so the trigger must be "
        f"{' or '.join(own)} (F4)."
    )


def share_aspect(first: Alignment, second: Alignment, *, neutral_counts: bool) -> bool:
    """Compare axis by axis. `N` is neutral on both, so its one letter serves twice."""
    return any(
        first[axis] == second[axis] and (neutral_counts or first[axis] != "N") for axis in (0, -1)
    )
