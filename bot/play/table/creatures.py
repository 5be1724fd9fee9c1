"""Which creature at the table a typed name means, and when it is a new one."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any, Literal

from bot.game import indexes
from bot.model import keys, limits, names
from bot.model.actor import Actor
from bot.model.errors import Answer, Refusal
from bot.model.name_index import NameIndex, is_first_name, is_plain_part, is_slip
from bot.model.records import Npc, Party, Roll, Seat
from bot.model.spelling import spell
from bot.play.engine.turn import Turn
from bot.play.table import choosing, nicknames, packs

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

_SEPARATOR = re.compile(r"([,;，、]|(?<=>)\s*(?=<@))")


def find(
    turn: Turn,
    text: str,
    kinds: Collection[Kind],
    what: str = "character at this table",
    prefer: Callable[[Actor], object] | None = None,
) -> Actor:
    """One who is known already. `prefer` says who could be meant by part of a name."""
    text = packs.with_space(turn, text)
    if found := _one_of_a_kind(turn, text, kinds) or _whole(turn, text, kinds):
        return _noted(turn, found)
    if "pc" in kinds and (away := _absent(turn, turn.seat_names().exact(text))):
        raise _not_seated(away[0].name)
    parts = _search(turn, lambda index: index.partial(text), kinds)
    parts = choosing.narrowed(parts, [prefer] if prefer else [])
    stranger = "pc" in kinds and _stranger(turn, text)
    if not parts:
        away = _absent(turn, turn.seat_names().partial(text)) if "pc" in kinds else []
        if stranger or len(away) == 1:
            raise _not_seated(stranger or away[0].name)
        raise names.not_found(text, _search(turn, lambda index: index.things, kinds), what)
    meant = nicknames.recall(turn, text, parts)
    if found := next((each for each in parts if each.key == meant), None):
        return _noted(turn, found)
    # It is the whole name of someone who cannot be used here, so they may be the one meant.
    taken = bool(stranger or meant or _search(turn, lambda index: index.exact(text)))
    return _noted(turn, choosing.one_of(turn, text, parts, offer, always_ask=taken))


def find_or_label(
    turn: Turn, text: str, kinds: Collection[Kind], *, likely_new: bool = False
) -> Actor:
    """For a GM, to whom any other name is a new creature that their own pool pays for.

    `likely_new` is for where foes are brought in, so that "Wolf" is not taken for Wolfgang.
    """
    text = packs.with_space(turn, text)
    if not likely_new and (found := _one_of_a_kind(turn, text, kinds)):
        return found
    if found := _whole(turn, text, kinds):
        # A label that has only rolled may have been saved since, under a fuller name.
        is_loose = keys.kind(found.key) == "mob" and not turn.fighting_labels().exact(found.name)
        rivals = _search(turn, lambda index: index.partial(text), ["npc"]) if is_loose else []
        return _noted(turn, _known_or_new(turn, found, rivals, kinds) if rivals else found)
    label = names.tidy_name(text)
    if monster := packs.as_saved(turn, label):
        return monster
    if "pc" not in kinds and (players := _whole(turn, label, ["pc"])):
        raise Refusal(
            f"{players.name} is a player's character, not an NPC. Use the character option."
        )
    if spell(label).whole in RESERVED:
        raise Refusal(f"“{label}” is not one NPC. Give a name, such as Goblin 2.")
    if "pc" in kinds and (names.mentioned(label) or label[0] == "@" or _stranger(turn, label)):
        return find(turn, label, ["pc"])

    new = turn.gm(Party(keys.mob(label), label))
    parts = _search(turn, lambda index: index.partial(label))
    away = _absent(turn, turn.seat_names().partial(label))
    if len(parts) == 1 and "pc" in kinds and _is_plainly(turn, label, parts[0], likely_new):
        return parts[0]
    if len(parts) == 1 and nicknames.is_numbered(label) and _is_monster(turn, parts[0]):
        return parts[0]
    # Of a kind that is fighting, it can only mean one of those, unless it is being brought in.
    kept = (
        packs.label(turn, each.name)
        for each in packs.resembled(turn, label)
        if likely_new or not turn.fighting_kinds().exact(each.name)
    )
    parts = list(dict.fromkeys((*(() if nicknames.is_numbered(label) else kept), *parts)))
    if not (parts or away or (parts := _resembled(turn, label, kinds))):
        return new
    return _noted(turn, _known_or_new(turn, new, [*parts, *away], kinds))


def listed(turn: Turn, text: str) -> list[str]:
    """The names in a list. A known name that itself holds a comma stays whole."""
    pieces = _SEPARATOR.split(text)
    with_commas = NameIndex(
        each
        for index in (*_indexes(turn, ANYONE), _kinds_known(turn))
        for each in index.things
        if _SEPARATOR.search(each.name)
    )
    most = max((len(_SEPARATOR.split(each.name)) for each in with_commas.things), default=1)
    found, at = [], 0
    while at < len(pieces):
        runs = (pieces[at : at + length] for length in range(most, 1, -2))
        run = next((each for each in runs if _is_run_of("".join(each), with_commas)), [pieces[at]])
        found.append("".join(run).strip())
        at += len(run) + 1
    return list(filter(None, found))


def means_everyone(turn: Turn, text: str) -> bool:
    spelt = spell(text).whole.removeprefix("@")
    if spelt not in (EVERYONE, EVERYONE_LABEL.lower()):
        return False
    return not _search(turn, lambda index: index.exact(text))


def means_the_party(turn: Turn, text: str) -> bool:
    """As `means_everyone`, for a list in which any other word would be a new creature."""
    is_word = spell(text).whole in ("all", "party", "the party", "players", "everybody")
    return means_everyone(turn, text) or (is_word and not named(turn, text))


def means_the_gm(turn: Turn, text: str) -> bool:
    return spell(text).whole in THE_GM or turn.is_gm(names.mentioned(text) or "-")


def named(turn: Turn, text: str) -> list[Actor]:
    """Everyone at the table, as far as the caller knows of them, who has just this name."""
    return names.as_typed(text, _search(turn, lambda index: index.exact(text)))


def could_be_named(turn: Turn, text: str) -> bool:
    """Whether it is all or part of the name of anyone whom the caller knows of."""
    return bool(_search(turn, lambda index: index.exact(text) or index.partial(text)))


def one_or_all(turn: Turn, text: str, *, with_down: bool = False) -> list[Actor]:
    """For whatever can be done to many at once: the party, monsters of a kind, or anyone."""
    if means_the_party(turn, text):
        return turn.party()
    if pack := packs.named(turn, text):
        return packs.one_or_all(turn, text, pack, with_down=with_down)
    if turn.by_gm:
        return [find_or_label(turn, text, ANYONE)]
    return [find(turn, text, ANYONE, "creature at this table")]


def _one_of_a_kind(turn: Turn, text: str, kinds: Collection[Kind]) -> Actor | None:
    pack = packs.named(turn, text, or_character="pc" in kinds) if "mob" in kinds else None
    return pack and packs.one(turn, text, pack)


def _is_monster(turn: Turn, actor: Actor) -> bool:
    return actor.pool == keys.GM and turn.monster_called(actor.name) is not None


def _kinds_known(turn: Turn) -> NameIndex[Any]:
    return turn.monster_names() if turn.by_gm else turn.fighting_kinds()


def _whole(turn: Turn, text: str, kinds: Collection[Kind]) -> Actor | None:
    # A mention comes first, so that nobody catches another's awards by taking one as a name.
    if (player := names.mentioned(text)) and "pc" in kinds:
        theirs = [turn.pc(seat) for seat in turn.seats_of(player) if seat.present]
        if len(theirs) > 1:
            raise Refusal(f"That player has {' and '.join(m.name for m in theirs)}. Name one.")
        if theirs:
            return theirs[0]
    # Open rolls change with every roll, so their labels are indexed only if need be.
    matches = _search(turn, lambda index: index.exact(text), kinds, rolling=False)
    matches = matches or _search(turn, lambda index: index.exact(text), kinds)
    if matches:
        return choosing.one_of(turn, text, names.as_typed(text, matches), offer)
    if player and "pc" in kinds:
        raise Refusal("That member has no character seated here. They can use /session join.")
    # Another command's suggestion may have been pasted.
    name, id = choosing.read_character_label(text)
    return _whole(turn, name, kinds) if id is None and name != text.strip() else None


def _search(
    turn: Turn,
    search: Search,
    kinds: Collection[Kind] = ANYONE,
    *,
    rolling: bool = True,
) -> list[Actor]:
    found: dict[str, Actor] = {}
    for index in _indexes(turn, kinds, rolling):
        for each in search(index):
            actor = turn.npc(each) if isinstance(each, Npc) else turn.actor(each)
            if actor and keys.kind(actor.key) in kinds and (turn.by_gm or not actor.hidden):
                found.setdefault(actor.key, actor)
    return list(found.values())


def _indexes(turn: Turn, kinds: Collection[Kind], rolling: bool = True) -> Iterator[NameIndex[Any]]:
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


def _absent(turn: Turn, parties: Iterable[Party]) -> list[Actor]:
    seats = (turn.state.by_id(Seat)[keys.number(party.key)] for party in parties)
    return [turn.pc(seat) for seat in seats if not seat.present]


def _stranger(turn: Turn, text: str) -> str | None:
    """The name of a character on the server who is called that."""
    return next((c.name for c in turn.character_names().exact(text) if turn.could_sit(c)), None)


def _not_seated(name: str) -> Refusal:
    return Refusal(f"{name} is not seated here. Their player can use /session join.")


def _is_plainly(turn: Turn, label: str, actor: Actor, likely_new: bool) -> bool:
    """Part of a character's name is that character, unless the GM has said otherwise."""
    asked = _new_or_not(label) in turn.caller.answers or nicknames.recall(turn, label, [actor])
    fits = is_first_name if likely_new else is_plain_part
    return actor.character is not None and fits(label, actor.name) and not asked


def _resembled(turn: Turn, label: str, kinds: Collection[Kind]) -> list[Actor]:
    """Those whom a label may mean all the same. A slip must not hand an NPC the GM's dice."""
    holding = [turn.npc(npc) for npc in turn.npc_names().within(label)]
    # A public "Malachar the Black" would give away a hidden "Lord Malachar".
    hidden = turn.state.indexed(Npc, indexes.hidden_names)
    # "Goblin 2" is another goblin, and no slip for "Goblin" or "Goblin 1".
    if nicknames.is_numbered(label):
        return _slips(turn, label, kinds) or list(map(turn.npc, hidden.sharing_a_word(label)))
    if holding:
        return holding
    # "Sir Borin" may be Borin, but "Borin's wolf" is not.
    if "'s " in spell(label).whole:
        kinds = [kind for kind in kinds if kind != "pc"]
    cutoff = 0.65 if "pc" in kinds else 0.8
    saved = [kind for kind in kinds if kind != "mob"]
    near = _search(turn, lambda index: index.closest(label, cutoff), saved)
    if near := near or _search(turn, lambda index: index.slips(label), saved):
        raise Refusal(
            f"Nobody here is called “{label}”. Closest: "
            f"{', '.join(names.closest(label, near, 0))}. "
            f"For a different NPC, add a number, as in “{label} 1”."
        )
    players = [kind for kind in kinds if kind == "pc"]
    return (
        _search(turn, lambda index: index.with_misspelt_word(label), saved)
        or list(map(turn.npc, hidden.sharing_a_word(label)))
        or _slips(turn, label, kinds)
        or _search(turn, lambda index: index.sharing_a_word(label), players)
    )


def _slips(turn: Turn, label: str, kinds: Collection[Kind]) -> list[Actor]:
    near = _search(turn, lambda index: index.closest(label, 0.75), kinds)
    return [actor for actor in near if is_slip(label, actor.name)]


def _known_or_new(turn: Turn, new: Actor, rivals: list[Actor], kinds: Collection[Kind]) -> Actor:
    """Asked once. The answer holds until someone else comes whom the name could mean."""
    rivals = rivals[: choosing.MOST_OFFERED]
    usable = [each for each in rivals if keys.kind(each.key) in kinds and turn.actor(each.party)]
    by_key = {each.key: each for each in (*usable, new)}
    if (meant := nicknames.recall(turn, new.name, rivals)) in by_key:
        return by_key[meant]
    known = " or ".join(offer(each).label for each in rivals[:5])
    prompt = f"Does “{new.name}” mean {known}, or a new creature?"
    if not usable:
        why = "who is not seated" if "pc" in kinds else "who is a player's character"
        prompt = f"“{new.name}” is part of the name of {rivals[0].name}, {why}. Is this a new NPC?"
    answers = [*map(offer, usable), Answer(f"New: {new.name}", new.key, "Your dice pay for it")]
    meant = turn.ask(_new_or_not(new.name), prompt, answers)
    nicknames.remember(turn, new.name, meant, rivals)
    return by_key[meant]


def _new_or_not(label: str) -> str:
    return f"new:{choosing.topic(label)}"


def offer(actor: Actor) -> Answer:
    about = {"pc": "A player's character", "npc": "An NPC with its own dice"}
    name = f"{actor.name} (hidden)" if actor.hidden else actor.name
    return Answer(name, actor.key, about.get(keys.kind(actor.key), "Your dice pay for it"))


def _noted(turn: Turn, actor: Actor) -> Actor:
    turn.names_a_secret |= actor.hidden
    return actor


def _is_run_of(text: str, index: NameIndex[Any]) -> bool:
    """Spaces around the commas make no difference."""
    if len(text) > 2 * limits.NAME_LENGTH:
        return False
    commas = len(_SEPARATOR.findall(text))
    alike = index.alike(text) or index.alike(packs.counted(text.strip())[1])
    return any(len(_SEPARATOR.findall(each.name)) == commas for each in alike)
