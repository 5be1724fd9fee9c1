"""Damage and defences as values (H1, H5, H6). `damage_words` has what people call them."""

from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta, Struct

from bot.model import limits

PhysicalType = Literal["bludgeoning", "piercing", "slashing"]
DamageType = Literal[
    PhysicalType,
    "acid",
    "cold",
    "fire",
    "force",
    "lightning",
    "necrotic",
    "poison",
    "psychic",
    "radiant",
    "thunder",
    "negative energy",
    "positive energy",
]
Quality = Literal[
    "magic", "silver", "cold iron", "adamantine", "epic", "good", "evil", "lawful", "chaotic"
]
Ability = Literal["Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"]
# What an amount goes to, if not to ordinary hit points (H7, H8).
Track = Literal["nonlethal", "temporary", Ability]
Condition = Literal[
    "bleed",
    "blinded",
    "charmed",
    "confused",
    "cowering",
    "dazed",
    "dazzled",
    "dead",
    "deafened",
    "disabled",
    "disease",
    "dying",
    "energy drained",
    "entangled",
    "exhausted",
    "fascinated",
    "fatigued",
    "flat-footed",
    "frightened",
    "grappled",
    "helpless",
    "incapacitated",
    "incorporeal",
    "invisible",
    "nauseated",
    "panicked",
    "paralyzed",
    "petrified",
    "pinned",
    "poisoned",
    "prone",
    "restrained",
    "shaken",
    "sickened",
    "sleep",
    "stable",
    "staggered",
    "stunned",
    "turned",
    "unconscious",
]
Warded = Literal[DamageType, Condition, "criticals", "sneak attack", "nonlethal"]
Adjust = Literal["half", "none", "double", "less", "no defences"]
# Which of a 3.5 sheet's other numbers an attack is against (N4).
Against = Literal["touch", "flat-footed", "flat-footed touch", "CMD", "flat-footed CMD"]

PHYSICAL_TYPES: tuple[DamageType, ...] = get_args(PhysicalType)
DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)
QUALITIES: tuple[Quality, ...] = get_args(Quality)
ABILITIES: tuple[str, ...] = get_args(Ability)
CONDITIONS: tuple[Condition, ...] = get_args(Condition)

_Amount = Annotated[int, Meta(ge=-(10**15), le=10**15)]
Reduction = Annotated[int, Meta(ge=0, le=limits.SHEET_NUMBER)]
_Way = Annotated[tuple[Quality | DamageType, ...], Meta(min_length=1, max_length=limits.DEFENCES)]


class DamagePart(Struct, frozen=True, gc=False, omit_defaults=True):
    """Dice of one sort. With several `types`, as a 3.5 bite has, a defence must cover them all."""

    dice: Annotated[str, Meta(max_length=limits.TEXT_LENGTH)]
    types: Annotated[tuple[DamageType, ...], Meta(max_length=len(DAMAGE_TYPES))] = ()
    qualities: Annotated[tuple[Quality, ...], Meta(max_length=len(QUALITIES))] = ()
    track: Track | None = None
    sneak: bool = False
    # It says that it is not magic, which damage with only a save otherwise is.
    mundane: bool = False
    # Its dice are not the weapon's own, so a 3.5 critical does not multiply them.
    extra: bool = False
    # Once it is rolled: what it came to, and what a critical adds to that.
    amount: _Amount = 0
    critical: _Amount = 0
    # How much of `amount` only brings it up to the least that a hit deals.
    raised: _Amount = 0
    # The effect that adds it.
    effect: Annotated[str, Meta(max_length=limits.NAME_LENGTH)] = ""


Parts = Annotated[tuple[DamagePart, ...], Meta(max_length=limits.DAMAGE_PARTS)]


class Defence(Struct, frozen=True, gc=False, omit_defaults=True):
    """One term of H5. A resistance with no `amount` halves."""

    kind: Literal["resist", "immune", "vulnerable", "DR", "evasion", "improved evasion"]
    against: Annotated[tuple[Warded, ...], Meta(max_length=len(get_args(Warded)))] = ()
    amount: Reduction = 0
    # The ways past it. Damage takes one by being all that the way lists.
    unless: Annotated[tuple[_Way, ...], Meta(max_length=limits.DEFENCES)] = ()


Defences = Annotated[tuple[Defence, ...], Meta(max_length=limits.DEFENCES)]
# A sheet's, with those of its effects.
_MOST_MET = limits.DEFENCES * (limits.EFFECTS_PER_TABLE + 1)
DefencesMet = Annotated[tuple[Defence, ...], Meta(max_length=_MOST_MET)]


class Swing(Struct, frozen=True, gc=False, omit_defaults=True):
    """What one attack has that its weapon does not say."""

    extra: Parts = ()
    # The words that came with those parts.
    label: Annotated[str, Meta(max_length=limits.TEXT_LENGTH)] = ""
    # If it hits, it is a critical with no confirming.
    critical: bool = False
    against: Against | None = None
    qualities: Annotated[tuple[Quality, ...], Meta(max_length=len(QUALITIES))] = ()
    nonlethal: bool = False
    # What effects add to the damage of a hit.
    from_effects: Parts = ()


class Save(NamedTuple):
    """The save that an action asks for (N1), with any damage that rests on it."""

    what: str
    dc: int
    negates: bool
    damage: tuple[DamagePart, ...] = ()
    # Whatever the type of its damage, and though it has none.
    is_poison: bool = False
