"""One blow, from its dice through fate dice, the save, defences and Adjust (H5, H6, H8)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec.structs import replace

from bot.model.damage import (
    DAMAGE_TYPES,
    PHYSICAL_TYPES,
    DamagePart,
    DamageType,
    Defence,
    Save,
    Swing,
    Track,
)
from bot.model.records import Guard, Roll
from bot.model.roll_kinds import System
from bot.rules import rolls

Reason = Literal["criticals", "sneak attack", "evasion", "immune", "DR", "resist", "vulnerable"]


class Saved(NamedTuple):
    """How the save against a blow went."""

    made: bool
    negates: bool = False
    can_be_evaded: bool = False


class Arrival(NamedTuple):
    """How damage arrives: by a weapon's hit, against a save, or by neither."""

    by_weapon: bool = False
    by_touch: bool = False
    save: Saved | None = None
    # Nothing but a save stands between, as with a spell or a breath.
    by_save_alone: bool = False


@dataclass(slots=True)
class Share:
    """A blow's damage of one sort: as it was `rolled`, fate dice included, and as it is `taken`."""

    types: tuple[DamageType, ...]
    track: Track | None
    defences: tuple[Defence, ...]
    rolled: int = 0
    taken: int = 0
    why: list[Reason] = field(default_factory=list)

    def make(self, amount: int, why: Reason | None = None) -> None:
        if why and amount != self.taken:
            self.why.append(why)
        self.taken = amount


class Taken(NamedTuple):
    shares: Sequence[Share]
    # Damage reduction left nothing of the weapon's damage.
    is_stopped: bool = False

    @property
    def hit_points(self) -> int:
        return sum(share.taken for share in self.shares if share.track is None)


def of_attack(swing: Swing | None) -> Arrival:
    by_touch = swing is not None and "touch" in (swing.against or "")
    return Arrival(by_weapon=not by_touch, by_touch=by_touch)


def taken(damage: Sequence[Roll], how: Arrival, guard: Guard) -> Taken:
    """H5: the order is fate dice, the save, defences, and then Adjust."""
    defences = () if guard.adjust == "no defences" else guard.defences
    # A roll from before damage had parts keeps the arithmetic of its day.
    system = damage[0].system if damage[0].parts else None
    shares = _shares(damage, how, defences)
    wounding = [share for share in shares if share.track is None]
    if how.save:
        _save(shares, how.save, defences, system)
    less = guard.less if guard.adjust == "less" else 0
    for share in shares:
        if _has(share.defences, "immune"):
            share.make(0, "immune")
    if system == "5e":
        _take_off(wounding, less)
    is_stopped = _reduce(shares)
    _resist(shares, system)
    _adjust(wounding, guard, 0 if system == "5e" else less, system)
    return Taken(shares, is_stopped)


def taken_of(part: DamagePart, guard: Guard, system: System) -> int:
    """For an amount that is no roll's."""
    met = tuple(each for each in guard.defences if meets(each, part, Arrival()))
    share = Share(part.types, None, met, part.amount, 0 if _has(met, "immune") else part.amount)
    _reduce([share])
    _resist([share], system)
    return share.taken


def halved(amount: int, system: System | None) -> int:
    """H3: halves round down, but in 3.5 half of any damage is at least 1."""
    return max(amount // 2, 1) if amount and system == "3.5" else amount // 2


def meets(defence: Defence, part: DamagePart, how: Arrival) -> bool:
    """H5: DR is for a weapon's damage. Damage that has only a save is magic, unless it says not."""
    if defence.kind == "DR":
        is_physical = set(part.types) <= set(PHYSICAL_TYPES) and (part.types or how.by_weapon)
        # A spell or a touch passes it. A trample says that it is not magic, and does not.
        passes = how.by_touch or (how.save is not None and not part.mundane)
        applies = bool(is_physical) and not passes and part.track in (None, "nonlethal")
    elif defence.kind == "immune" and part.track == "nonlethal" in defence.against:
        applies = True
    else:
        applies = set(part.types or DAMAGE_TYPES) <= set(defence.against)
    is_magic = "epic" in part.qualities or (how.by_save_alone and not part.mundane)
    traits = {*part.types, *part.qualities, *["magic"] * is_magic}
    return applies and not any(traits.issuperset(way) for way in defence.unless)


def wounds(damage: Roll) -> bool:
    """H8: ability damage, and in 3.5 nonlethal damage, move no hit points."""
    return not damage.parts or any(_track(part, damage.system) is None for part in damage.parts)


def _track(part: DamagePart, system: System | None) -> Track | None:
    is_lethal = (part.track, system) == ("nonlethal", "5e") or part.track == "temporary"
    return None if is_lethal else part.track


def is_immune(defences: Iterable[Defence], to: str) -> bool:
    return any(each.kind == "immune" and to in each.against for each in defences)


def is_proof(defences: Iterable[Defence], save: Save, system: System | None) -> bool:
    """H5: immunity stops all that a poison does. In 5e it stops only damage of that type."""
    return save.is_poison and system != "5e" and is_immune(defences, "poison")


# Fate dice


def _shares(damage: Sequence[Roll], how: Arrival, defences: Sequence[Defence]) -> list[Share]:
    """Parts of one type are added first."""
    shares: dict[object, Share] = {}
    no_criticals = is_immune(defences, "criticals")
    for roll in damage:
        no_sneak = is_immune(defences, "sneak attack") or (no_criticals and roll.system == "3.5")
        parts = _parts_of(roll)
        spared = [_spared(part, no_criticals, no_sneak) for part in parts]
        whole = _with_fate_dice(roll, [part.amount + part.critical for part in parts])
        left = _with_fate_dice(roll, [amount for amount, _ in spared])
        for part, rolled, kept, (_, why) in zip(parts, whole, left, spared, strict=True):
            track = _track(part, roll.system)
            met = tuple(each for each in defences if meets(each, part, how))
            share = shares.setdefault((part.types, track, met), Share(part.types, track, met))
            share.rolled += rolled
            share.taken += kept
            share.why += [why] if why and why not in share.why else []
    return list(shares.values())


def _parts_of(roll: Roll) -> Sequence[DamagePart]:
    is_critical = roll.critical is not None and roll.critical.counts
    if not roll.parts:
        more = roll.critical.total if roll.critical and is_critical else 0
        return [DamagePart("", amount=roll.base or 0, critical=more)]
    return [replace(x, critical=0) if x.critical and not is_critical else x for x in roll.parts]


def _spared(part: DamagePart, no_criticals: bool, no_sneak: bool) -> tuple[int, Reason | None]:
    if part.sneak and no_sneak:
        return 0, "sneak attack"
    if part.critical and no_criticals:
        return part.amount, "criticals"
    return part.amount + part.critical, None


def _with_fate_dice(roll: Roll, amounts: list[int]) -> list[int]:
    """They count as the first part's type. What a fumble leaves owing comes off the rest."""
    amounts[0] += rolls.adjustment(roll)
    owed = -sum(amount for amount in amounts if amount < 0)
    left = []
    for amount in amounts:
        paid = min(max(amount, 0), owed)
        left.append(max(amount, 0) - paid)
        owed -= paid
    return left


# The save


def _save(
    shares: Sequence[Share], save: Saved, defences: Sequence[Defence], system: System | None
) -> None:
    """D7: a failed save takes all of the damage, and a made one half or, if it negates, none."""
    is_improved = save.can_be_evaded and _has(defences, "improved evasion")
    evades = is_improved or (save.can_be_evaded and _has(defences, "evasion"))
    if save.made and (save.negates or evades):
        for share in shares:
            share.make(0, "evasion" if evades else None)
    elif save.made:
        _halve(shares, system)
    elif is_improved or (evades and system == "5e"):
        _halve(shares, system, "evasion")


def _halve(shares: Sequence[Share], system: System | None, why: Reason | None = None) -> None:
    """It is the whole that is halved, so that two odd amounts lose no point to rounding."""
    for track in {share.track for share in shares}:
        alike = [share for share in shares if share.track == track]
        whole = halved(sum(share.taken for share in alike), system)
        spare = whole - sum(share.taken // 2 for share in alike)
        for share in alike:
            rounded_up = min(share.taken % 2, spare)
            spare -= rounded_up
            share.make(share.taken // 2 + rounded_up, why)


# Defences


def _has(defences: Iterable[Defence], kind: str) -> bool:
    return any(each.kind == kind for each in defences)


def _most(share: Share, kind: str) -> int:
    """Like defences never stack."""
    return max((each.amount for each in share.defences if each.kind == kind), default=0)


def _reduce(shares: Sequence[Share]) -> bool:
    """DR counts once for each hit. Gives whether it has stopped all that it applies to."""
    soaked, met = 0, [share for share in shares if _most(share, "DR")]
    for share in met:
        off = min(max(_most(share, "DR") - soaked, 0), share.taken)
        share.make(share.taken - off, "DR")
        soaked += off
    return soaked > 0 and not any(share.taken for share in met)


def _resist(shares: Sequence[Share], system: System | None) -> None:
    """Both games take a number off first, then halve, and only then count a vulnerability."""
    soaked: dict[object, int] = {}
    for share in shares:
        off = min(max(_most(share, "resist") - soaked.get(share.types, 0), 0), share.taken)
        soaked[share.types] = soaked.get(share.types, 0) + off
        left = share.taken - off
        halves = any(each.kind == "resist" and not each.amount for each in share.defences)
        share.make(halved(left, system) if halves else left, "resist")
        if _has(share.defences, "vulnerable"):
            more = share.taken if system == "5e" else share.taken // 2
            share.make(share.taken + more, "vulnerable")


# Adjust


def _adjust(shares: Sequence[Share], guard: Guard, less: int, system: System | None) -> None:
    """H6: the choice is kept on the blow, so that fate dice and undo work it out again."""
    if guard.adjust == "half":
        _halve(shares, system)
    elif guard.adjust in ("none", "double"):
        for share in shares:
            share.make(share.taken * 2 if guard.adjust == "double" else 0)
    _take_off(shares, less + guard.given_back)


def _take_off(shares: Sequence[Share], amount: int) -> None:
    for share in shares:
        off = min(share.taken, amount)
        share.make(share.taken - off)
        amount -= off
