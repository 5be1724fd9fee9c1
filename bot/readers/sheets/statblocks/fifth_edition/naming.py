"""What a 5e block's creature is called. When in doubt it has no name, which the preview says."""

import re

from bot.model.names import one_line
from bot.readers.sheets.statblocks.fifth_edition.words import SECTION, TITLE

# What sites put beside a name: its book and page, its rating, a badge or a heading.
_BESIDE_A_NAME = re.compile(
    r"(?:(?:[A-Z][A-Za-z]{0,5}[A-Z](?:['’][0-9]{2})? ?)?\bp\.? ?[0-9]{1,3}"
    r"|X?(?:MM|PHB|DMG)(?:['’][0-9]{2})?(?: ?p[0-9]{1,3})?|\(?\b(?:CR|cr|Challenge) [0-9].{0,30}"
    r"|\b(?:5e ?)?SRD.{0,8}|\bLegacy(?: This doesn.*)?|^Learn More|^[0-9,]{1,7}(?: XP)?"
    r"|^(?i:source\b.*|stat ?block|edit page content|token|image)"
    r"|^(?:CEO|Alias):.*)$"
)
_NAME_LABEL = re.compile(r"^(?:(?:title|name): ?|[0-9]{1,3}\.[0-9.]{0,6} )", re.IGNORECASE)
_NAME = re.compile(
    r"[^.:!?;]{1,60}|(?:[^.:!?;]{0,30}\b[A-Z][a-z]{0,2}\. |[^.:]{1,30}: )[^.:]{1,40}"
)
_SENTENCE_END = re.compile(r".*[a-z)]{3}[.!?] ")
_HEADING = re.compile(TITLE)
# What any creature's note may have as a heading, or at the top of a table.
_GENERIC = re.compile(
    r"(?:(?:main|basics?|general|core|quick|key|game|combat|battle|info(?:rmation|box)?|details?"
    r"|stat(?:istic)?s?|block|overview|summary|profile|description|appearance|lore|facts|reference"
    r"|data|ability|abilities|scores?|mod(?:ifier)?s?|attributes?|values?|field|property|notes?"
    r"|saves?|character|sheet|creature|monster|npc|vitals|defen[cs]es?|mechanics|and|5e)"
    r"\b[ :&]*)+",
    re.IGNORECASE,
)
_FACT = re.compile(
    r"(?:class(?:es)?|race|species|level|background|player|alignment|size|type|source|tags"
    r"|habitat|environment|treasure|role|location|gender|age)(?: ?[&/] ?\w+| and \w+)?:",
    re.IGNORECASE,
)
# As in "Pair of two Medium fey" or "Female Medium humanoid".
_BEFORE_THE_SIZE = re.compile(
    r"(?:^|.* )(?:[a-z]+|Of|Two|Three|Four|[0-9]+)|(?:Fem|M)ale|Unique|Elite|Legendary|An?"
)


def name_in(before: str, body: str) -> str:
    """The line above. Past a description, it is a heading that the block's own words bear out."""
    *above, beside = map(_bare, before.split("\n"))
    # Where lines were joined, the name itself stands before the size.
    if any(above) and _BEFORE_THE_SIZE.fullmatch(beside):
        beside = ""
    lines = [each for each in (beside, *reversed(above)) if each and not _FACT.match(each)]
    own = [each for each in lines if not _GENERIC.fullmatch(each)]
    nearest = own[0] if own else ""
    is_past_a_heading = own[:1] != lines[:1]
    if not _NAME.fullmatch(nearest) or SECTION.fullmatch(nearest):
        nearest = ""
    if is_past_a_heading and not _HEADING.fullmatch(nearest):
        nearest = ""
    # Small letters may be a picture's caption.
    if nearest and not nearest[0].islower():
        return nearest
    words = one_line(body).casefold()
    headings = (line for line in own[1:] if _HEADING.fullmatch(line) and not SECTION.match(line))
    borne_out = (each for each in headings if f"the {each.split()[-1]} ".casefold() in words)
    return next(borne_out, nearest)


def _bare(line: str) -> str:
    """Where lines were joined, a name follows the last sentence of the block before."""
    line = line[-200:].strip(" (-,")
    if sentences := _SENTENCE_END.match(line):
        line = line[sentences.end() :]
    line = _BESIDE_A_NAME.sub("", _NAME_LABEL.sub("", line)).strip(" -,:")
    return line if line.find('"') > 0 else line.strip('"')
