"""Finding the one thing that a typed name means. Every option that takes a name comes here."""

import re
from collections.abc import Callable, Iterable, Sequence

from bot.model import names
from bot.model.errors import Answer, Refusal
from bot.model.house_rules import HouseRules
from bot.model.messages import say
from bot.model.name_index import HasName, Named, NameIndex
from bot.model.records import Character
from bot.model.spelling import spell
from bot.play.engine.turn import Turn
from bot.words.alignments import told_facts

# A menu holds 25, and one may be needed for "someone new".
MOST_OFFERED = 24
_NAMED_AT_MOST = 5
# As `character_label` writes it, with or without the part in brackets.
_CHARACTER_LABEL = re.compile(r"(.+?)(?: #([0-9]{1,9}))?(?: \(level [0-9]+, [a-z, ]+\))?")

Test = Callable[[Named], object]


def choose(
    turn: Turn,
    text: str,
    index: NameIndex[Named],
    what: str,
    offer: Callable[[Named], Answer],
    *,
    keep: Test[Named] | None = None,
    prefer: Sequence[Test[Named]] = (),
    confirm_part: bool = False,
) -> Named:
    """The whole name wins; then part of one, if nothing else could be meant; else the caller says.

    `prefer` settles it among things of one name. `confirm_part` is for a long reach.
    """
    whole = names.as_typed(text, list(filter(keep, index.exact(text))))
    matches = narrowed(whole, prefer) or list(filter(keep, index.partial(text)))
    if not matches:
        raise names.not_among(text, index, what, keep)
    if len({each.name for each in matches}) == 1:
        matches = narrowed(matches, prefer)
    return one_of(turn, text, matches, offer, always_ask=confirm_part and not whole)


def one_of(
    turn: Turn,
    text: str,
    matches: Sequence[Named],
    offer: Callable[[Named], Answer],
    *,
    always_ask: bool = False,
) -> Named:
    # Once asked, the answer holds even if the other choices have gone meanwhile.
    if len(matches) == 1 and not always_ask and topic(text) not in turn.caller.answers:
        return matches[0]
    offered = {offer(each): each for each in matches[:MOST_OFFERED]}
    listed = [answer.label for answer in list(offered)[:_NAMED_AT_MOST]]
    listed += [f"one of {more} more"] if (more := len(matches) - len(listed)) else []
    value = turn.ask(
        topic(text),
        say("Does “{text}” mean {listed}?", text=text, listed=" or ".join(listed)),
        list(offered),
    )
    return next(each for answer, each in offered.items() if answer.value == value)


def topic(text: str) -> str:
    return f"name:{spell(text).whole}"


def narrowed(matches: list[Named], preferences: Iterable[Test[Named]]) -> list[Named]:
    for preferred in preferences:
        matches = list(filter(preferred, matches)) or matches
    return matches


def by_name(thing: HasName) -> Answer:
    """For things whose names are all different."""
    return Answer(thing.name, thing.name)


def character(turn: Turn, text: str) -> Character:
    """A character of the server. Where names clash, this table's wins, then the caller's."""

    def is_own(each: Character) -> bool:
        return each.player == turn.member_id

    prefer: list[Test[Character]] = [
        *([] if turn.by_gm else [is_own]),
        lambda each: (seat := turn.seat_of(each)) and seat.present,
        turn.seat_of,
        is_own,
    ]
    index = turn.character_names()
    if (player := names.mentioned(text)) and (theirs := turn.characters_of(player)):
        return one_of(turn, text, narrowed(theirs, prefer), _offer_character)
    if not any(map(turn.could_sit, index.exact(text))):
        text, id = read_character_label(text)
        for each in filter(turn.could_sit, index.exact(text)):
            if each.id == id:
                return each
        if id is not None:
            raise Refusal(
                "There is no character called “{text} #{id}”. Pick one from the list.",
                text=text,
                id=id,
            )
    # Part of a name is looked for among those whom the caller has to do with, and then further.
    near = _close_to(turn, text) if not any(map(turn.could_sit, index.exact(text))) else None
    return choose(
        turn,
        text,
        near or index,
        "character",
        _offer_character,
        keep=turn.could_sit,
        prefer=prefer,
        confirm_part=not near,
    )


def character_label(each: Character, *, numbered: bool) -> Answer:
    """What autocomplete shows and sends. The number tells apart characters of one name."""
    value = f"{each.name} #{each.id}" if numbered else each.name
    return Answer(f"{value} ({facts(each)})", value)


def read_character_label(text: str) -> tuple[str, int | None]:
    """A client sometimes sends the label in place of the value."""
    found = _CHARACTER_LABEL.fullmatch(text.strip())
    return (found[1], int(found[2]) if found[2] else None) if found else (text.strip(), None)


def _close_to(turn: Turn, text: str) -> NameIndex[Character] | None:
    seated = [turn.character_in(seat) for seat in turn.seats()] if turn.by_gm else []
    own = {each.id: each for each in (*seated, *turn.characters_of(turn.member_id))}
    index = NameIndex(each for each in own.values() if not each.deleted)
    return index if index.partial(text) else None


def _offer_character(each: Character) -> Answer:
    return Answer(f"{each.name}{facts_after_name(each)}", str(each.id), f"#{each.id}")


def facts(each: Character, rules: HouseRules | None = None) -> str:
    """What tells them from a namesake. It may be blank."""
    return ", ".join((*told_facts(each, rules).values(), *["imported"] * bool(each.only_at)))


def facts_after_name(each: Character, rules: HouseRules | None = None) -> str:
    return f" ({said})" if (said := facts(each, rules)) else ""
