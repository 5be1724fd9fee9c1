"""What comes with a hit: joins `plus poison` with the special attack that gives its save."""

import re
from collections.abc import Sequence

from bot.model.damage import DamagePart
from bot.model.damage_words import TYPE_WORD
from bot.readers.sheets.damage_types import part_of
from bot.readers.sheets.gathering import Gathering
from bot.readers.sheets.roll_gathering import Outcome
from bot.readers.sheets.statblocks.d20.attacks import ENTANGLING, ListedAttack
from bot.readers.sheets.statblocks.d20.results import DICE, amounts
from bot.readers.sheets.statblocks.d20.saves import (
    SaveReading,
    dcs_of,
    has_no_type,
    may_have_a_type,
    read_save,
)
from bot.readers.sheets.statblocks.d20.specials import Special
from bot.readers.sheets.statblocks.d20.text import split

_BETWEEN = re.compile(r", (?!DC|Fort|Ref|Will)| and | plus ")
_RIDER = re.compile(r"([a-z][a-z '’-]{0,40}?)(?:,? ?[(\[]?((?:DC|Fort|Ref|Will)\b.*?)[)\]]?)?")
_ON_ITS_DAMAGE = re.compile(r"(?:Fort\w*|Ref\w*|Will|DC)\b[\w. ]{1,25}(?:half|halves|negates)")
_NEEDS_A_SAVE = re.compile(r"poison|disease|paralysis|stun|petrification|burn|fear|curse|slow")
_DICE = re.compile(DICE)
_ON_A_HIT = re.compile(
    r"\b(?:hit|struck|damaged|wounded|bitten|stung) by\b|\b(?:hits|damages) (?:\w+ ){0,4}with\b"
    r"|\b(?:hit|blow) from\b|^(?:[\w ]{1,30}[:-] ?){0,2}(?:injury\b|[\w ]{1,20}, (?:$|Fort))",
    re.IGNORECASE,
)
_TOUCHES = {"paralysis": "paralyzing touch", "petrification": "petrifying touch"}
_DONE_BY = {"bite": "bitten", "sting": "stung"}
_ONLY_SOMETIMES = re.compile(
    r"\b(?:twice|both|critical|(?:two|three|more than \w+) (?:\w+ ){0,3}(?:attacks|times|hits)"
    r"|grappl\w+|grabb\w+|held|pinned|charg\w+|sneak|flat-footed|helpless|per day|while|instead"
    r"|already|smaller|larger|Hit Dice|HD|good|evil|lawful|chaotic|spellcaster"
    r"|(?:can|may) choose)\b"
)
_ONLY_THEN = re.compile(r"\bonly (?:on|when|if|while|affects?|works?)\b|\b(?:affects|works) only")
_AN_EXAMPLE = re.compile(r"\((?:including|such as) [^()]{0,200}\)")
_IS_AN_ACTION = re.compile(r"\b(?:action|once|can|may)\b", re.IGNORECASE)
_TYPE = re.compile(rf"\b{TYPE_WORD}\b", re.IGNORECASE)


class Riders:
    """Afterwards, `unclaimed` are the special attacks that no attack has made its own."""

    def __init__(
        self, found: Gathering, specials: Sequence[Special], attacks: Sequence[ListedAttack]
    ) -> None:
        self._found, self._specials = found, specials
        self._readings = {each: read_save(each) for each in specials}
        self._printed = {x for each in attacks for _, x in self._named_by(each) if x}
        self._held: set[Special] = set()
        self._passed_over: set[Special] = set()

    @property
    def unclaimed(self) -> list[Special]:
        return [x for x in self._specials if x not in self._held - self._passed_over]

    def on(self, attack: ListedAttack) -> tuple[ListedAttack, Outcome]:
        attack = _with_energy(attack)
        if ENTANGLING.fullmatch(attack.name) and not attack.hit.damage:
            self._held |= {x for x in self._specials if x.name == attack.name.lower()}
            return attack._replace(is_touch=True), Outcome(conditions=("entangled",))
        if _ON_ITS_DAMAGE.fullmatch(attack.hit.effect) and attack.bonuses:
            return self._with_damage_on_a_save(attack)
        saves: list[tuple[Special, SaveReading]] = []
        for word, special in [*self._named_by(attack), *self._unprinted(attack)]:
            reading = special and (self._readings.get(special) or read_save(special))
            if special and word == "burn":
                attack = self._burning(attack, special)
            if special and reading and attack.bonuses and _is_on_every_hit(special, reading):
                saves.append((special, reading))
            elif special and reading:
                when = "" if not attack.bonuses else ", when its text says"
                self._found.by_hand(f"{special.title}: roll it after a hit{when}")
            elif _NEEDS_A_SAVE.fullmatch(word) and not (special and special.text + special.line):
                self._found.by_hand(f"{word.capitalize()}: no DC is given")
                self._held |= {special} if special else set()
            elif not special and word not in ("grab", "trip", "attach", "drain"):
                self._found.by_hand(f"{attack.name}: {word}")
        if not saves and re.search(r"\bDC\b", attack.hit.effect):
            self._found.unread(f"{attack.name}: its save")
        outcome = self._first_of(attack, saves)
        attack = _less_saved_damage(attack, outcome)
        # Such dice are shown on a hit, and are not dealt.
        for rider in split(attack.hit.effect, _BETWEEN) if attack.bonuses else ():
            if _DICE.search(rider):
                self._found.by_hand(f"{attack.name}: {rider}")
        return attack, outcome

    def is_untyped(self, attack: ListedAttack, outcome: Outcome) -> bool:
        """A touch is no blow, so it has no type unless its name or its paragraph gives one."""
        about = (x for x in self._specials if _noun(x.name) == _noun(attack.name))
        is_plain = not (_TYPE.search(attack.name) or any(map(may_have_a_type, about)))
        damage = attack.hit.damage or (outcome.save.damage if outcome.save else ())
        return attack.is_touch and has_no_type(damage) and is_plain

    def _first_of(self, attack: ListedAttack, saves: list[tuple[Special, SaveReading]]) -> Outcome:
        """An attack holds one save. A disease does nothing in this fight, so it gives way."""
        if not saves:
            return Outcome()
        saves = sorted(dict(saves).items(), key=lambda x: "disease" in x[1].outcome.conditions)
        (special, reading), *others = saves
        self._held.add(special)
        for other, _ in others:
            self._passed_over.add(other)
            self._found.by_hand(f"{attack.name}: roll {other.title} as well")
        if special.name == "burn" and reading.outcome.save:
            self._found.by_hand("Burn: on fire for 1d4 rounds after a failed save")
            return Outcome(reading.outcome.save._replace(damage=()))
        if reading.note:
            self._found.by_hand(f"{special.title}: {reading.note}")
        return reading.outcome

    def _named_by(self, attack: ListedAttack) -> list[tuple[str, Special | None]]:
        found: list[tuple[str, Special | None]] = []
        for rider in filter(None, map(_RIDER.fullmatch, split(attack.hit.effect, _BETWEEN))):
            word = rider[1]
            own = Special(word, rider[2]) if rider[2] else self._called(word, attack)
            found.append((word, own))
        return found

    def _called(self, word: str, attack: ListedAttack) -> Special | None:
        """By its own name, then as in "Ghoul Fever: Disease", then by the attack's."""
        noun, specials = _noun(attack.name), self._specials
        for alike in (
            [x for x in specials if x.name == word and (x.text or x.line)],
            [x for x in specials if word in x.name.split() and x.text],
            [x for x in specials if re.match(rf"(?i)(?:[\w ]+: )?{word}\b ?[-:]", x.text)],
            [x for x in specials if x.name == _TOUCHES.get(word)],
            [x for x in specials if word != "grab" and _noun(x.name) == noun and dcs_of(x)],
            [x for x in specials if x.name == word],
        ):
            if len(alike) > 1:
                alike = [each for each in alike if noun in f"{each.name} {each.text}".lower()]
            if alike:
                return alike[0] if len(alike) == 1 else None
        return None

    def _unprinted(self, attack: ListedAttack) -> list[tuple[str, Special | None]]:
        """Those that no attack's bracket names, but whose text says that this one brings them."""
        noun = _noun(attack.name)
        words = [f"{re.escape(noun)}s?", _DONE_BY.get(noun), "melee" * (not attack.is_ranged)]
        brings = re.compile(rf"\b(?:{'|'.join(filter(None, words))})\b", re.IGNORECASE)
        found: list[tuple[str, Special | None]] = []
        for special, reading in self._readings.items():
            if reading and special not in self._printed and special.text:
                lead = reading.lead or special.text
                if (
                    _ON_A_HIT.search(lead)
                    and brings.search(lead)
                    and not _IS_AN_ACTION.search(lead)
                ):
                    found.append((special.name, special))
        return found

    def _burning(self, attack: ListedAttack, burn: Special) -> ListedAttack:
        """Pathfinder's burn deals its dice on the hit, whatever the save."""
        dealt, damage = amounts(burn.line, is_terse=True), attack.hit.damage
        if len(dealt) != 1 or not damage or any("fire" in each.types for each in damage):
            return attack
        fire = DamagePart(dealt[0].parts[0].dice, dealt[0].parts[0].types or ("fire",))
        return attack._replace(hit=attack.hit._replace(damage=(*damage, fire)))

    def _with_damage_on_a_save(self, attack: ListedAttack) -> tuple[ListedAttack, Outcome]:
        """As in `corrupting touch +6 (7d6, Fort DC 18 half)`."""
        hit = attack.hit
        reading = read_save(Special("", hit.effect))
        if not (reading and reading.outcome.save):
            self._found.unread(f"{attack.name}: its save, {hit.effect}")
            return attack, Outcome()
        save = reading.outcome.save._replace(negates="negates" in hit.effect, damage=hit.damage)
        return attack._replace(hit=hit._replace(damage=(), effect="")), Outcome(save)


def _is_on_every_hit(special: Special, reading: SaveReading) -> bool:
    return not (
        _ONLY_SOMETIMES.search(_AN_EXAMPLE.sub("", reading.lead)) or _ONLY_THEN.search(special.text)
    )


def _less_saved_damage(attack: ListedAttack, outcome: Outcome) -> ListedAttack:
    """The dice of a "plus 1d6 Con drain" are not rolled on the hit if a save stands before them."""
    saved = [(each.dice, each.track) for each in outcome.save.damage] if outcome.save else []
    own = [(each.dice, each.track) for each in attack.hit.damage]
    if saved == own and all(track for _, track in own):
        return attack._replace(hit=attack.hit._replace(damage=()))
    riders = split(attack.hit.effect, _BETWEEN)
    dealt = [
        [(x.dice, x.track) for amount in amounts(each) for x in amount.parts] for each in riders
    ]
    if not saved or saved not in dealt:
        return attack
    del riders[dealt.index(saved)]
    return attack._replace(hit=attack.hit._replace(effect=", ".join(riders)))


def _with_energy(attack: ListedAttack) -> ListedAttack:
    """An electricity ray's bare dice are electricity."""
    damage, named = attack.hit.damage, _TYPE.findall(attack.name)
    if not (attack.is_touch and len(named) == len(damage) == 1) or damage[0].types:
        return attack
    return attack._replace(hit=attack.hit._replace(damage=(part_of(damage[0].dice, named[0]),)))


def _noun(name: str) -> str:
    words = re.findall(r"[a-z]+", name.partition("(")[0].lower())
    return words[-1].removesuffix("s") if words else name
