"""What effects and a luck bonus do to one roll (E2). Every roll's modifiers come from here."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from bot.model import limits
from bot.model.damage import ABILITIES, Against, DamagePart
from bot.model.effects import WORN_TYPES, EffectTerm, Gives, RollModifier, Subject
from bot.model.records import Effect, Sheet
from bot.model.roll_kinds import RollKind, System
from bot.rules import effects, kinds
from bot.rules.checks import rolls_called
from bot.rules.conditions import ConditionRule
from bot.rules.effects import Influence

_ADD_UP = (None, "dodge", "circumstance")
# To AC, an enhancement is always of one of the others.
_WORN = (*WORN_TYPES, "enhancement")
_ABILITY_KEYS = frozenset(map(kinds.roll_key, ABILITIES))
_FATE = "fate die"


class Defender(NamedTuple):
    """Whom an attack is on. `sheet` is None if their AC was typed."""

    held: Sequence[Effect]
    luck: int
    against: Against | None
    sheet: Sheet | None


class Attempt(NamedTuple):
    system: System
    kind: RollKind | None
    # What the roll goes by: its named roll, its label, or the check that it answers.
    names: Sequence[str]
    held: Sequence[Effect]
    defender: Defender | None = None
    is_plain: bool = False


class Modifiers(NamedTuple):
    on_the_roll: tuple[RollModifier, ...]
    damage: tuple[DamagePart, ...]
    # How much of the target's AC is their fate die's.
    luck: int

    @property
    def to_ac(self) -> int:
        return self.luck + sum(each.amount for each in self.on_the_roll if each.does == "AC")


class _Sort(NamedTuple):
    """An attempt, less who makes it and on whom."""

    system: System
    kind: RollKind | None
    names: tuple[str, ...]
    is_plain: bool


class _Stance(NamedTuple):
    """As much of a defender as can change a roll."""

    influences: tuple[Influence, ...]
    luck: int
    against: Against | None
    dexterity: int


class _Offer(NamedTuple):
    source: Influence
    term: EffectTerm
    # Of its source among the others. Two effects that are alike share one `Influence`.
    place: int

    @property
    def name(self) -> str:
        return "" if self.source.secret else self.source.name

    @property
    def worth(self) -> float:
        count, _, sides = self.term.dice.partition("d")
        return int(count) * ((int(sides) + 1) / 2 if sides else 1)


def modifiers_for(attempt: Attempt) -> Modifiers:
    """E2: effects count when a roll is made. `plain` leaves only those on its target's AC."""
    system, kind, names, held, defender, is_plain = attempt
    own = () if is_plain else effects.influences(held, system)
    stance = defender and _Stance(
        effects.influences(defender.held, system),
        defender.luck,
        defender.against,
        _dexterity_in_ac(defender.sheet),
    )
    return _modifiers(_Sort(system, kind, tuple(names), is_plain), own, stance)


# A fight meets the same few effects on every line of every roll and card.
@lru_cache(maxsize=512)
def _modifiers(attempt: _Sort, own: tuple[Influence, ...], defender: _Stance | None) -> Modifiers:
    theirs = defender.influences if defender else ()
    subjects, names = _subjects(attempt), _keys(attempt)
    offers = [
        offer
        for offer in _offers(own)
        if not subjects.isdisjoint(offer.term.subjects)
        or not names.isdisjoint(map(kinds.roll_key, offer.term.rolls))
    ]
    against = () if attempt.is_plain else _offers_for(theirs, "against")
    offers += (each._replace(place=len(own) + each.place) for each in against)
    found = [RollModifier(x.name, x.term.does) for x in offers if x.term.does != "adds"]
    found = list(dict.fromkeys(found))
    found += (RollModifier(each.name, "adds", each.term.dice) for each in _stacked(offers))
    damage, luck = tuple[DamagePart, ...](), 0
    if defender:
        armor, luck = _armor(defender)
        found += armor
    if attempt.kind == "attack":
        reminding = (each for each in (*own, *theirs) if each.rule.reminder and not each.secret)
        found += dict.fromkeys(RollModifier(each.name, "reminds") for each in reminding)
        damage = tuple(map(_part, _stacked(_offers_for(own, "damage"))))
    return Modifiers(tuple(found[: limits.MODIFIERS_ON_A_ROLL]), damage, luck)


def edge(modifiers: Sequence[RollModifier], typed: int) -> int:
    """E2: advantage is 1 and disadvantage -1. Any of one cancels all of the other."""
    ways = {each.does for each in modifiers}
    return int(typed > 0 or "adv" in ways) - int(typed < 0 or "dis" in ways)


def _subjects(attempt: _Sort) -> set[Subject]:
    match attempt.kind:
        case "attack":
            return {"attacks"}
        case "save":
            return {"saves"}
        case "initiative":
            return {"checks"}
        case "check":
            is_bare_ability = not _ABILITY_KEYS.isdisjoint(map(kinds.roll_key, attempt.names))
            return {"checks"} if is_bare_ability else {"checks", "skills"}
    return set()


def _keys(attempt: _Sort) -> set[str]:
    """In 5e Athletics is a Strength check. In either game a Strength save is none."""
    said = {each for name in attempt.names if name for each in rolls_called(name)}
    keys = set(map(kinds.roll_key, said))
    keys |= {kinds.roll_key(each) for name in said for each in kinds.usual_names_in(name)}
    if attempt.kind == "initiative":
        keys.add("initiative")
    if attempt.kind == "save":
        return {f"{key} save" if key in _ABILITY_KEYS else key for key in keys}
    if attempt.system == "5e":
        keys |= {kinds.ABILITY_BEHIND[key] for key in keys if key in kinds.ABILITY_BEHIND}
    return keys


def _offers(sources: Sequence[Influence]) -> Iterator[_Offer]:
    return (_Offer(x, term, at) for at, x in enumerate(sources) for term in x.rule.gives.terms)


def _offers_for(sources: Sequence[Influence], *subjects: Subject) -> list[_Offer]:
    return [x for x in _offers(sources) if any(each in x.term.subjects for each in subjects)]


def _stacked(offers: Sequence[_Offer]) -> list[_Offer]:
    """E2: one name does not stack with itself, and of one type only the highest counts."""
    by_source: dict[int, list[_Offer]] = {}
    for offer in offers:
        if offer.term.does == "adds":
            by_source.setdefault(offer.place, []).append(offer)
    by_name: dict[str, list[_Offer]] = {}
    for own in by_source.values():
        name = own[0].source.name.casefold()
        by_name[name] = max(own, by_name.get(name, []), key=lambda x: abs(sum(o.worth for o in x)))
    counted: dict[object, _Offer] = {}
    for at, offer in enumerate(each for own in by_name.values() for each in own):
        sort = at if offer.term.type in _ADD_UP else (offer.term.type, offer.worth > 0)
        counted[sort] = max(counted.get(sort, offer), offer, key=lambda each: abs(each.worth))
    return list(counted.values())


def _armor(defender: _Stance) -> tuple[list[RollModifier], int]:
    """E1: armor, shield and natural bonuses skip touch AC and CMD, and dodge skips flat-footed."""
    theirs, against = defender.influences, defender.against or ""
    off_guard = next((each for each in theirs if each.rule.is_flat_footed), None)
    skipped = [*_WORN * ("touch" in against or "CMD" in against)]
    skipped += ["dodge"] * bool(off_guard or "flat-footed" in against)
    # What makes a creature harder to hit by its size makes it easier to throw.
    skipped += ["size"] * ("CMD" in against)
    luck = EffectTerm("adds", ("AC",), dice=f"+{defender.luck}", type="luck")
    fate = Influence(_FATE, ConditionRule(Gives((luck,))), secret=False)
    offers = _offers_for([fate, *theirs], "AC", "CMD" if "CMD" in against else "AC")
    counted = _stacked([each for each in offers if _reaches(each.term, against, skipped)])
    found = [RollModifier(x.name, "AC", amount=int(x.worth)) for x in counted if x.source != fate]
    if off_guard and "flat-footed" not in against and (lost := defender.dexterity):
        found.append(RollModifier("" if off_guard.secret else off_guard.name, "AC", amount=-lost))
    return found, defender.luck * any(each.source == fate for each in counted)


def _reaches(term: EffectTerm, against: str, skipped: Sequence[str]) -> bool:
    """A term that names CMD is for it whatever its type, unless that is lost with Dexterity."""
    is_named = "CMD" in against and "CMD" in term.subjects and term.type != "dodge"
    return is_named or term.type not in skipped


def _dexterity_in_ac(sheet: Sheet | None) -> int:
    """E5: a sheet with no flat-footed AC does not say, so nothing comes off."""
    if sheet is None or sheet.ac is None or sheet.flat_footed is None:
        return 0
    return max(sheet.ac - sheet.flat_footed, 0)


def _part(offer: _Offer) -> DamagePart:
    part = offer.term.damage or DamagePart("")
    return replace(part, dice=offer.term.dice.removeprefix("+"), effect=offer.name)
