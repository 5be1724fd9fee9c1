"""Which of the names in a GM's command are their bestiary's. The table's own come first."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from bot.model import limits, names
from bot.model.bestiary import BestiaryName
from bot.model.errors import Answer
from bot.model.messages import say
from bot.model.name_index import is_first_name
from bot.model.records import Monster
from bot.model.spelling import spell
from bot.play.bestiary import copying, searching
from bot.play.engine.referee import Request
from bot.play.engine.turn import Turn
from bot.play.finding import choosing, creatures, monster_kinds
from bot.readers import creature_names
from bot.readers.creature_names import COMMA, singulars
from bot.store import bestiaries

T = TypeVar("T")
Shelf = Mapping[str, list[BestiaryName]]

# "Lycanthrope, Wolf, Hybrid Form" has three.
_MOST_PIECES = 5


class _Mention(NamedTuple):
    """A kind, with the count before it or the numbers after it."""

    before: str
    kind: str
    after: str = ""


def first(request: Request[T], *texts: str | None) -> Request[T]:
    """The request, after copying any creature that is named in full and that the table lacks."""
    if not any(texts):
        return request

    async def run(turn: Turn) -> T:
        for text in filter(None, texts) if turn.by_gm else ():
            await _bring_strangers(turn, text)
        return await request.run(turn)

    return replace(request, run=run, scope="table" if request.scope == "query" else request.scope)


def one(request: Request[T], name: str) -> Request[T]:
    """As `first`, where the text is one whole name and never part of another's."""

    async def run(turn: Turn) -> T:
        for namesakes in (await searching.by_words(turn, [name] * turn.by_gm)).values():
            await copying.bring(turn, namesakes)
        return await request.run(turn)

    return replace(request, run=run)


async def arrivals(turn: Turn, text: str) -> str:
    """A list of who comes into a battle, with each of the bestiary's as the table now has it."""
    pieces = creature_names.between_commas(text)
    if len(pieces) > limits.NAMES_IN_A_LIST:
        return text
    if not await bestiaries.listed(turn.store, searching.keeper_of(turn), most=1):
        return text
    shelf = await _shelf(turn, pieces)
    parts = _joined(pieces, shelf)
    settled = [await _arrival(turn, each, shelf) for each in parts]
    return text if settled == parts else ", ".join(settled)


async def _bring_strangers(turn: Turn, text: str) -> None:
    pieces = creature_names.between_commas(text)[: limits.NAMES_IN_A_LIST]
    if all(_is_known(turn, each) for each in pieces):
        return
    shelf = await _shelf(turn, pieces)
    for part in _joined(pieces, shelf) if shelf else ():
        found = _whole_name(part, shelf)
        if found and not (_is_known(turn, part) or turn.character_names().partial(part)):
            await copying.bring(turn, found[1])


async def _arrival(turn: Turn, text: str, shelf: Shelf) -> str:
    if _is_someone_else(turn, text):
        return text
    if found := _whole_name(text, shelf):
        mention, namesakes = found
        monster = await copying.bring(turn, namesakes)
        is_as_listed = spell(mention.kind).words == namesakes[0].words
        return mention.before + monster.name + mention.after if monster and is_as_listed else text
    if len(several := creature_names.between_ands(text)) > 1:
        for each in several[: limits.ACTION_LINES]:
            if not _is_someone_else(turn, each) and (found := _whole_name(each, shelf)):
                await copying.bring(turn, found[1])
        return text
    *_, mention = _mentions(text)
    if _is_known(turn, mention.kind) or not any(map(str.isalpha, mention.kind)):
        return text
    monster = await _resembled(turn, mention.kind, is_counted=bool(mention.before))
    return mention.before + monster.name + mention.after if monster else text


async def _resembled(turn: Turn, text: str, *, is_counted: bool) -> Monster | None:
    """The table's own are offered first. If no others are near, the battle asks about those."""
    if len(text) > limits.NAME_LENGTH:
        return None
    kept = {each.name: each for each in monster_kinds.resembled(turn, text)}
    near = await searching.resembled(turn, text, choosing.MOST_OFFERED)
    if all(each.name in kept for each in near):
        return None
    known = list(dict.fromkeys((*kept, *(each.name for each in near))))[: choosing.MOST_OFFERED]
    prompt = say(
        "Does “{text}” mean {known}{where}?",
        text=text,
        where="" if kept else ", from your bestiary",
        known=" or ".join(known[:5]) + " or another" * (len(known) > 5),
    )
    new = Answer(f"New: {text}", names.tidy_name(text), "With no sheet")
    # The battle asks the same of a kind that has a count, and one answer does for both.
    topic = "bestiary:" * (not is_counted) + choosing.topic(text)
    meant = turn.ask(topic, prompt, [*(Answer(each, each) for each in known), new])
    namesakes = [each for each in near if each.name == meant]
    return await copying.bring(turn, namesakes) if namesakes else kept.get(meant)


def _is_known(turn: Turn, text: str) -> bool:
    """All or part of the name of anyone in play. A monster that is only kept needs all of it."""
    return bool(
        any(map(turn.creature, turn.seat_names().exact(text)))
        or turn.fighting_kinds().exact(text)
        or creatures.could_be_named(turn, monster_kinds.with_space(turn, text))
        or creatures.is_called(turn, text)
        or creatures.stranger_called(turn, text)
        or creatures.means_the_party(turn, text)
    )


def _is_someone_else(turn: Turn, text: str) -> bool:
    """With no count, "Raven" is the character Raven Darkmoor."""
    if names.mentioned(text) or creatures.means_the_party(turn, text):
        return True
    seated = filter(turn.creature, turn.seat_names().partial(text))
    return any(is_first_name(text, each.name) for each in seated)


def _mentions(text: str) -> Iterator[_Mention]:
    """The whole text comes first, since a name may begin or end with a number."""
    yield _Mention("", text)
    if some := creature_names.counted(text):
        yield _Mention(some.prefix, some.name)
    elif (span := creature_names.span(text)) and span.kind:
        yield _Mention("", span.kind, text[len(span.kind) :])
    elif (bare := creature_names.without_article(text)) != text:
        yield _Mention("", bare)


def _whole_name(text: str, shelf: Shelf) -> tuple[_Mention, list[BestiaryName]] | None:
    for mention in _mentions(text):
        for name in singulars(mention.kind):
            if namesakes := shelf.get(spell(name).words):
                return mention, namesakes
    return None


async def _shelf(turn: Turn, pieces: Sequence[str]) -> Shelf:
    """Whatever these could name, in one trip to the database."""
    runs = (run for at in range(len(pieces)) for run in _runs(pieces, at))
    ands = (x for each in pieces for x in creature_names.between_ands(each)[: limits.ACTION_LINES])
    texts = (x for x in {*runs, *ands} if len(x) <= limits.LOOKUP_LENGTH)
    wanted = (name for x in texts for each in _mentions(x) for name in singulars(each.kind))
    return await searching.by_words(turn, wanted)


def _runs(pieces: Sequence[str], at: int) -> list[str]:
    """The longest first."""
    most = min(_MOST_PIECES, len(pieces) - at)
    return [", ".join(pieces[at : at + length]) for length in range(most, 0, -1)]


def _joined(pieces: Sequence[str], shelf: Shelf) -> list[str]:
    """A name that has commas stays whole. But "Goblin, Dog" is no Goblin Dog."""
    parts: list[str] = []
    at = 0
    while at < len(pieces):
        *longer, alone = _runs(pieces, at)
        parts.append(next((each for each in longer if _has_its_commas(each, shelf)), alone))
        at += parts[-1].count(",") + 1
    return parts


def _has_its_commas(text: str, shelf: Shelf) -> bool:
    found = _whole_name(text, shelf)
    return found is not None and len(COMMA.findall(found[1][0].name)) == text.count(",")
