"""A sheet's boxes of defences, and what its list of features says of them."""

import re

from bot.model.damage import PHYSICAL_TYPES
from bot.model.damage_words import TYPE_WORD, TYPE_WORDS
from bot.readers.sheets.forms.form import Form
from bot.readers.sheets.forms.numbers import is_empty
from bot.readers.sheets.gathering import Gathering
from bot.readers.sheets.statblocks.d20 import defences as d20
from bot.readers.sheets.statblocks.fifth_edition.defences import add_defences

# As D&D Beyond writes each line: "Resistances - Cold, Fire".
_LIST = re.compile(r"^((?:Resistance|Immunitie|Vulnerabilitie)s) ?[-:] ?", re.MULTILINE)
_OWN_LABEL = re.compile(r"dr(?![a-z])|damage red|resist|immun|vulnerab|sr(?![a-z])", re.IGNORECASE)
_NOTHING = re.compile(r"[-0/ ]*|no")
# A feature's name, with no more around it than a bullet, a tag, a page or its description.
_EVASION = re.compile(
    r"(?:^|[,;])[-*•|> ]{0,8}((?:improved )?evasion)(?: ?[(\[]ex[)\]])? ?(?:$|[-•:.,;])", re.M
)
# No class of 5e has it sooner, but players write down what is to come.
_FIRST_5E_EVASION = 7
_A_DEFENCE = re.compile(
    rf"\b(?:resist|immun|vulnerab)[a-z]*\b[^.\n]{{0,30}}?\b({TYPE_WORD})\b"
    rf"|\b({TYPE_WORD}) (?:damage )?(?:resist|immun|vulnerab)"
)
_A_REDUCTION = re.compile(r"\b(?:dr|damage reduction)\W{0,3}[0-9]")


def read(found: Gathering, form: Form) -> None:
    """The level has been read by now."""
    boxes = {label: text for label, text in form.defences.items() if not _is_unused(text)}
    if form.system == "5e":
        for label, text in boxes.items():
            _read_lists(found, f"{label} - {text}" if label else text, form)
    else:
        printed = (x if _OWN_LABEL.match(x) else f"{label} {x}" for label, x in boxes.items())
        d20.read(found, "; ".join(printed).replace("\n", ", "), "", is_pathfinder=False)
    features = form.features.casefold()
    _read_evasion(found, features)
    if not form.lists_every_defence:
        _name_the_rest(found, features, " ".join(boxes.values()).casefold(), "DR" in boxes)


def _is_unused(text: str) -> bool:
    return is_empty(text) or _NOTHING.fullmatch(text.casefold()) is not None


def _read_lists(found: Gathering, text: str, form: Form) -> None:
    above, *lists = _LIST.split(text)
    if above.strip():
        found.unread("The box of defences is not clear", "defences")
    for label, lines in zip(lists[::2], lists[1::2], strict=True):
        items = " ".join(lines.casefold().replace("magical sleep", "sleep").split())
        if "barbarian" in form.level.casefold() and all(x in items for x in PHYSICAL_TYPES):
            found.unread(f"{label} that may be only for a rage: {items}", "defences")
        else:
            add_defences(found, f"{label}: {items}")


def _read_evasion(found: Gathering, features: str) -> None:
    listed = _EVASION.findall(features)
    if listed and (found.system != "5e" or (found.level or 0) >= _FIRST_5E_EVASION):
        found.defences(max(listed, key=len))
    elif "evasion" in features:
        found.unread("Evasion: the features speak of it, but not plainly as one", "defences")


def _name_the_rest(found: Gathering, features: str, boxes: str, has_reduction: bool) -> None:
    """A player's own words for a feature seldom say plainly when it holds."""
    boxed = {TYPE_WORDS[word] for word in re.findall(rf"\b{TYPE_WORD}\b", boxes)}
    words = (before or after for before, after in _A_DEFENCE.findall(features))
    left = [word for word in dict.fromkeys(words) if TYPE_WORDS[word] not in boxed]
    left += ["DR"] * (not has_reduction and bool(_A_REDUCTION.search(features)))
    if left:
        found.unread(f"Defences typed among the features: {', '.join(left)}", "defences")
