"""Which creature at the table a typed name means."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any, Literal

from bot.game import indexes
from bot.model import keys, limits, names
from bot.model.creature import Creature
from bot.model.errors import Answer, Refusal
from bot.model.messages import say
from bot.model.name_index import NameIndex, is_plain_part
from bot.model.records import Monster, Npc, Party, Roll, Seat
from bot.model.spelling import spell, spell_name
from bot.play.engine.turn import Turn
from bot.play.finding import choosing, monster_kinds, nicknames
from bot.readers import creature_names
from bot.readers.creature_names import COMMA, singulars, without_article
from bot.rules.monsters import is_numbered, split_number

# A seated character, an NPC with a pool, and one that is only a label.
Kind = Literal["pc", "npc", "mob"]
ANYONE: tuple[Kind, ...] = ("pc", "npc", "mob")
WITH_POOLS: tuple[Kind, ...] = ("pc", "npc")
FOES: tuple[Kind, ...] = ("npc", "mob")
Search = Callable[[NameIndex[Any]], Iterable[Party | Npc]]

EVERYONE = "everyone"
EVERYONE_LABEL = "Everyone seated"
THE_GM = (keys.GM, spell(keys.THE_GM.name).whole)
RESERVED = (EVERYONE, *THE_GM)

ONESELF = ("me", "myself", "self")


def find(
    turn: Turn,
    text: str,
    kinds: Collection[Kind],
    what: str = "character at this table",
    prefer: Callable[[Creature], object] | None = None,
) -> Creature:
    """One who is known already. `prefer` says who could be meant by part of a name."""
    if len(text) > limits.TEXT_LENGTH:
        raise names.not_found(text, (), what)
    text = plainly(turn, text)
    if found := one_of_a_kind(turn, text, kinds) or by_whole_name(turn, text, kinds):
        return noted(turn, found)
    if "pc" in kinds and (away := absent(turn, turn.seat_names().exact(text))):
        raise not_seated(away[0].name)
    check_no_count(turn, text)
    check_no_list(turn, text)
    check_no_numbers(turn, text)
    parts = search(turn, lambda index: index.partial(text), kinds)
    parts = choosing.narrowed(parts, [prefer] if prefer else [])
    stranger = "pc" in kinds and stranger_called(turn, text)
    if not parts:
        away = absent(turn, turn.seat_names().partial(text)) if "pc" in kinds else []
        if stranger or len(away) == 1:
            raise not_seated(stranger or away[0].name)
        raise names.not_found(text, search(turn, lambda index: index.things, kinds), what)
    meant = nicknames.recall(turn, text, parts)
    if found := next((each for each in parts if each.key == meant), None):
        return noted(turn, found)
    # It is the whole name of someone who cannot be used here, so they may be the one meant.
    taken = bool(stranger or meant or search(turn, lambda index: index.exact(text)))
    return noted(turn, choosing.one_of(turn, text, parts, offer, always_ask=taken))


def plainly(turn: Turn, text: str) -> str:
    """Such as "goblin 2" for "the goblin2" or "goblins 2". Nobody's real name is changed."""
    if spell(text).whole in ONESELF and not (turn.by_gm or named(turn, text)):
        return f"<@{turn.member_id}>"
    bare = monster_kinds.with_space(turn, without_article(text))
    kind, number = split_number(bare)
    forms = [bare] if number is None else [f"{each} {number}" for each in singulars(kind)]
    if forms == [text] or _is_part_of_a_name(turn, text) or monster_kinds.saved(turn, text):
        return text
    return next(
        (each for each in forms if is_called(turn, each)), monster_kinds.with_space(turn, text)
    )


def check_no_count(turn: Turn, text: str) -> None:
    """Where nobody is brought in, "2 Goblin" is neither Goblin 2 nor a name."""
    counted = creature_names.counted(text)
    if counted is None or _is_part_of_a_name(turn, text):
        return
    kinds = (k for name in singulars(counted.name) for k in turn.fighting_kinds().partial(name))
    if kind := next((each for each in kinds if not creature_names.counted(each.name)), None):
        raise Refusal(
            "Say which, as in {name}, and give no count here.", name=kind.value[0].who.name
        )
    if is_called(turn, counted.name) or (turn.by_gm and turn.state.count(Monster)):
        raise Refusal(
            "“{text}” has a count, which only /battle start and /battle add take.", text=text
        )


def check_no_list(turn: Turn, text: str) -> None:
    """Salt and Pepper may be one creature, but not if Salt is at the table."""
    parts = creature_names.between_any_joints(text)
    span = creature_names.span(text)
    if span and len(span.numbers) > 1:
        parts = [*parts, span.kind]
    if len(parts) < 2 or _is_part_of_a_name(turn, text):
        return
    are_numbered = all(map(creature_names.span, parts)) and is_numbered(parts[0])
    known = (
        is_called(turn, plainly(turn, each)) or means_the_party(turn, each) for each in set(parts)
    )
    if are_numbered or any(known):
        raise several_named(text)


def check_no_numbers(turn: Turn, text: str) -> None:
    """A search ignores signs, so it would take "Goblin +2" for Goblin 2."""
    if not (stray := creature_names.stray_numbers(text)):
        return
    fitting = _each(turn, lambda index: index.partial(text))
    if not any(stray.lower() in each.name.lower() for each in fitting):
        raise Refusal.saying(
            say("In a name, “{stray}” would count for nothing. Give just the name.", stray=stray),
            say("/monster add keeps a creature's AC and hit points.") if turn.by_gm else None,
        )


def several_named(text: str) -> Refusal:
    return Refusal(
        "“{text}” reads as more than one creature. Name just one, or if this option takes a list, "
        "put commas between them.",
        text=names.shorten(text, limits.NAME_LENGTH),
    )


def means_everyone(turn: Turn, text: str) -> bool:
    spelt = spell(text).whole.removeprefix("@")
    if spelt not in (EVERYONE, EVERYONE_LABEL.lower()):
        return False
    return not search(turn, lambda index: index.exact(text))


def means_the_party(turn: Turn, text: str) -> bool:
    """As `means_everyone`, for a list in which any other word would be a new creature."""
    is_word = spell(without_article(text)).whole in ("all", "party", "players", "pcs", "everybody")
    return means_everyone(turn, text) or (is_word and not named(turn, text))


def means_the_gm(turn: Turn, text: str) -> bool:
    return spell(text).whole in THE_GM or turn.is_gm(names.mentioned(text) or "-")


def named(turn: Turn, text: str) -> list[Creature]:
    """Everyone at the table, as far as the caller knows of them, who has just this name."""
    return names.as_typed(text, search(turn, lambda index: index.exact(text)))


def could_be_named(turn: Turn, text: str) -> bool:
    """Whether it is all or part of the name of anyone whom the caller knows of."""
    if any(_each(turn, lambda index: index.exact(text) or index.partial(text))):
        return True
    return (bare := without_article(text)) != text and is_called(turn, bare)


def is_called(turn: Turn, text: str) -> bool:
    """Stricter: a mention, a whole or first name, a kind that is fighting, or a saved monster."""
    if names.mentioned(text) or (turn.by_gm and turn.monster_called(text)):
        return True
    bare = without_article(text)
    for name in singulars(bare):
        if (
            turn.fighting_kinds().exact(name)
            or monster_kinds.saved(turn, name)
            or named(turn, name)
        ):
            return True
    # "g 2" is Goblin 2.
    if is_numbered(bare) and turn.fighting_labels().partial(bare):
        return True
    start = f"{spell(bare).words} "

    def by_first_name(index: NameIndex[Any]) -> Iterator[Party | Npc]:
        return (x for x in index.partial(bare) if spell_name(x.name).words.startswith(start))

    return any(_each(turn, by_first_name))


def _is_part_of_a_name(turn: Turn, text: str) -> bool:
    """Ana Bolt's begins with "Ana Bo", but not with "Ana, Bo"."""
    commas = bool(COMMA.search(text.strip(",; ")))
    return any(
        is_plain_part(text, each.name) and (not commas or COMMA.search(each.name))
        for each in _each(turn, lambda index: index.partial(text))
    )


def one_of_a_kind(turn: Turn, text: str, kinds: Collection[Kind]) -> Creature | None:
    pack = monster_kinds.named(turn, text, or_character="pc" in kinds) if "mob" in kinds else None
    return pack and monster_kinds.one(turn, text, pack)


def by_whole_name(turn: Turn, text: str, kinds: Collection[Kind]) -> Creature | None:
    # A mention comes first, so that nobody catches another's awards by taking one as a name.
    if (player := names.mentioned(text)) and "pc" in kinds:
        theirs = [turn.pc(seat) for seat in turn.seats_of(player) if seat.present]
        if len(theirs) > 1:
            raise Refusal(
                "That player has {listed}. Name one.", listed=" and ".join(m.name for m in theirs)
            )
        if theirs:
            return theirs[0]
    # Open rolls change with every roll, so their labels are indexed only if need be.
    matches = search(turn, lambda index: index.exact(text), kinds, rolling=False)
    matches = matches or search(turn, lambda index: index.exact(text), kinds)
    if matches:
        return choosing.one_of(turn, text, names.as_typed(text, matches), offer)
    if player and "pc" in kinds:
        raise Refusal("That member has no character seated here. They can use /session join.")
    # Another command's suggestion may have been pasted.
    name, id = choosing.read_character_label(text)
    return by_whole_name(turn, name, kinds) if id is None and name != text.strip() else None


def search(
    turn: Turn, how: Search, kinds: Collection[Kind] = ANYONE, *, rolling: bool = True
) -> list[Creature]:
    """Those whom `how` finds in any index of names, as far as the caller knows of them."""
    found: dict[str, Creature] = {}
    for actor in _each(turn, how, kinds, rolling):
        found.setdefault(actor.key, actor)
    return list(found.values())


def _each(
    turn: Turn, how: Search, kinds: Collection[Kind] = ANYONE, rolling: bool = True
) -> Iterator[Creature]:
    for index in name_indexes(turn, kinds, rolling):
        for each in how(index):
            actor = turn.npc(each) if isinstance(each, Npc) else turn.creature(each)
            if actor and keys.kind(actor.key) in kinds and (turn.by_gm or not actor.hidden):
                yield actor


def name_indexes(
    turn: Turn, kinds: Collection[Kind], rolling: bool = True
) -> Iterator[NameIndex[Any]]:
    if "pc" in kinds:
        yield turn.seat_names()
    if "npc" in kinds:
        yield turn.npc_names()
    if "mob" in kinds:
        yield turn.fighting_labels()
        if rolling:
            yield _rolling_labels(turn)


def _rolling_labels(turn: Turn) -> NameIndex[Party]:
    build = indexes.rolling_labels if turn.by_gm else indexes.publicly_rolling_labels
    return turn.state.indexed(Roll, build)


def absent(turn: Turn, parties: Iterable[Party]) -> list[Creature]:
    seats = (turn.state.by_id(Seat)[keys.number(party.key)] for party in parties)
    return [turn.pc(seat) for seat in seats if not seat.present]


def stranger_called(turn: Turn, text: str) -> str | None:
    """The name of a character on the server who is called that."""
    return next((c.name for c in turn.character_names().exact(text) if turn.could_sit(c)), None)


def not_seated(name: str) -> Refusal:
    return Refusal("{name} is not seated here. Their player can use /session join.", name=name)


def offer(actor: Creature) -> Answer:
    about = {"pc": "A player's character", "npc": "An NPC with its own dice"}
    name = f"{actor.name} (hidden)" if actor.hidden else actor.name
    return Answer(name, actor.key, about.get(keys.kind(actor.key), "Your dice pay for it"))


def noted(turn: Turn, actor: Creature) -> Creature:
    turn.names_a_secret |= actor.hidden
    return actor
