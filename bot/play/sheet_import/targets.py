"""Where an imported creature goes, and who may put it there."""

from typing import Literal, NamedTuple

from bot.model import names
from bot.model.errors import Question, Refusal
from bot.model.records import Character, Monster, Npc
from bot.play.engine.referee import query
from bot.play.engine.turn import Turn
from bot.play.finding import choosing
from bot.play.roster import npcs, sheets
from bot.play.roster.sheets import Holder
from bot.play.table import character_access

Into = Literal["character", "npc", "monster"]

KINDS: dict[Into, type[Holder]] = {"character": Character, "npc": Npc, "monster": Monster}
NOUNS: dict[Into, str] = {"character": "character", "npc": "NPC", "monster": "monster"}


class Target(NamedTuple):
    into: Into = "character"
    # Whom it updates. With 0 it is someone new, and with None that follows from its name.
    id: int | None = None
    hidden: bool = False
    # No kind was asked for, so a GM's NPC or monster of its name comes first.
    any_kind: bool = False


@query
async def aim(turn: Turn, into: Into | None, who: str | None, hidden: bool = False) -> Target:
    """Before any file is read, so that a refusal is quick."""
    if into in ("npc", "monster") or hidden:
        turn.require_gm("import an NPC or a monster")
    holder = _named(turn, who, into) if who else None
    kind = into or ("npc" if hidden else "character")
    target = of(holder) if holder else Target(kind, any_kind=not (into or hidden))
    if hidden and target.into == "character":
        raise Refusal("Only an NPC can be hidden. Leave that option out, or import into NPC.")
    return await confirm(target._replace(hidden=hidden)).run(turn)


@query
async def confirm(turn: Turn, target: Target) -> Target:
    await holder_at(turn, target)
    return target


def of(holder: Holder) -> Target:
    return Target(next(into for into, kind in KINDS.items() if type(holder) is kind), holder.id)


async def holder_at(turn: Turn, target: Target) -> Holder | None:
    """Refuses unless the caller may, as things stand now, save there."""
    if target.into != "character":
        turn.require_gm("import an NPC or a monster")
    if target.into == "npc" and not target.id:
        turn.require_fate()
    if not target.id:
        return None
    holder = await turn.fetch(KINDS[target.into], target.id)
    match holder:
        case Character(deleted=False) if turn.could_sit(holder):
            await character_access.require_may_change(turn, holder)
            return holder
        case Npc(removed=False, hidden=False) if target.hidden:
            raise Refusal(
                "Players know of {name} already. Import without hidden, and hide them with /npc "
                "edit.",
                name=holder.name,
            )
        case Npc(removed=False) | Monster():
            return holder
    raise Refusal(
        "That {what} has been removed. Import the sheet as a new one.", what=NOUNS[target.into]
    )


def by_name(turn: Turn, target: Target, name: str) -> Target:
    """A second import updates the first."""
    found: list[Holder]
    if target.any_kind and turn.by_gm and name:
        found = [*turn.npc_names().exact(name), *turn.monster_names().exact(name)]
        if found:
            return of(found[0])
    if target.into == "character":
        own = turn.characters_of(turn.member_id)
        groups = (_seated_first(turn, own), _players_characters(turn))
        found = [each for group in groups for each in _known_as(name, group)]
    else:
        found = [*(turn.npc_names() if target.into == "npc" else turn.monster_names()).exact(name)]
    return target._replace(id=found[0].id if name and found else 0)


def alternatives(turn: Turn, name: str, target: Target) -> list[Target]:
    """The other places where the caller is likely to want it."""
    kinds: list[Into] = ["character"]
    if turn.by_gm:
        kinds = ["monster", "npc", "character"] if turn.rules.fate else ["monster", "character"]
    found = [by_name(turn, Target(into), name) for into in kinds]
    found += (Target(into, 0) for into in kinds)
    found += (
        of(each) for each in _players_characters(turn) if character_access.may_open(turn, each)
    )
    found += map(of, _seated_first(turn, turn.characters_of(turn.member_id)))
    found += map(of, turn.npcs() if turn.by_gm else ())
    others = (each for each in dict.fromkeys(found) if each != Target(target.into, target.id))
    return list(others)[: choosing.MOST_OFFERED]


def _named(turn: Turn, who: str, into: Into | None) -> Holder:
    try:
        return _found(turn, who, into)
    except Question:
        raise
    except Refusal as refusal:
        raise Refusal(
            "{why} To import someone new, leave out who: the preview can rename them.",
            why=refusal.message,
        ) from None


def _found(turn: Turn, who: str, into: Into | None) -> Holder:
    match into:
        case None:
            return sheets.find_holder(turn, who)
        case "character":
            return choosing.character(turn, who)
        case "npc":
            return npcs.saved(turn, who)
        case "monster":
            return choosing.choose(turn, who, turn.monster_names(), "monster", choosing.by_name)


def _known_as(name: str, characters: list[Character]) -> list[Character]:
    earlier = (
        names.Titled(each.sheet.imported_as, each)
        for each in characters
        if each.sheet and each.sheet.imported_as
    )
    return names.named(name, characters) or [each.value for each in names.named(name, earlier)]


def _seated_first(turn: Turn, characters: list[Character]) -> list[Character]:
    return sorted(characters, key=lambda each: not ((seat := turn.seat_of(each)) and seat.present))


def _players_characters(turn: Turn) -> list[Character]:
    return [actor.character for actor in turn.party() if actor.character] if turn.by_gm else []
