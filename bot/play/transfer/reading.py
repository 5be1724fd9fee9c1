"""Turning an untrusted export into records, or saying exactly what is wrong with it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from msgspec.structs import replace

from bot.game import consistency
from bot.game.game import Game
from bot.model import keys, limits, names
from bot.model.copying import copied
from bot.model.errors import Refusal
from bot.model.ledger import Entry
from bot.model.name_index import HasName
from bot.model.records import (
    Attack,
    Battle,
    Character,
    Claim,
    Combatant,
    Effect,
    KnownEffect,
    Monster,
    Npc,
    Pool,
    Record,
    Roll,
    Seat,
    Session,
    Table,
)
from bot.model.state import State
from bot.play.transfer.damage_consistency import check_damage
from bot.play.transfer.document import Document, ExportedCharacter, gm_pool, sheets
from bot.play.transfer.effect_consistency import check_effects
from bot.play.transfer.fight_consistency import check_fights, combatants_of
from bot.play.transfer.packing import text_of
from bot.play.transfer.parsing import inconsistent, parse
from bot.play.transfer.roll_consistency import restore_actions
from bot.play.transfer.sheet_consistency import check_sheets
from bot.readers.attacks import check_attack
from bot.readers.effects import read_duration, read_gives
from bot.rules.rolls import fate_dice_on
from bot.rules.saved_attacks import SHENZI_SCREECH, awaits_gm
from bot.store.archive import Archive

# Play adds to these, so they must start well short of what a record can hold.
_LARGEST_COUNT = 10**8
# Fixed here, since a name that any release could store has to import, however names are tidied now.
_STRAY = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


def read_export(upload: bytes) -> Archive:
    """The game in the file, at a table numbered 0 with no GM. Characters have their seats' ids.

    Nothing here bounds time or memory, so the bot calls it only in a capped process.
    """
    document = parse(text_of(upload))
    rolls, ledger = document.rolls, document.ledger
    check_sheets(document)
    characters, cast = _cast(document)
    facts = document.table
    table = copied(Table, facts, id=0, server_id=0, gms=(), rules=document.settings)
    serials: list[Record] = [*cast, *document.attacks, *document.battles, *document.claims]
    serials += [copied(Monster, each, sheet=each.sheet.stored()) for each in document.monsters]
    serials += [*document.effect_records, *document.known_effects]
    numbered = "character, NPC, monster, attack, battle, effect or claim"
    _check_numbers(numbered, serials, facts.last_serial)
    _check_numbers("session", document.sessions, facts.last_session)
    _check_numbers("roll", [*rolls, *document.checks], facts.last_roll)
    restore_actions(rolls, document.checks)
    records = chain(
        [table],
        serials,
        document.sessions,
        combatants_of(document),
        document.health,
        document.checks,
        rolls,
        _pools(ledger),
    )
    game = Game(State(0, characters), State(0, records, len(ledger)))

    _check_ledger(game, ledger)
    _check_references(game, document)
    _check_names(game, document)
    _check_attacks(game)
    _check_limits(game)
    if problem := next(consistency.problems(game), None):
        raise inconsistent(problem)
    check_effects(game, document)
    check_fights(game, document, ledger)
    check_damage(game)
    _check_counts(game, document)
    return Archive(game, ledger)


def _cast(document: Document) -> tuple[list[Character], list[Seat | Npc]]:
    characters: list[Character] = []
    cast: list[Seat | Npc] = []
    for listed, gone in ((document.characters, False), (document.former_characters, True)):
        for each in listed:
            if each.npc:
                cast.append(copied(Npc, each, removed=gone, sheet=each.sheet.stored()))
            else:
                characters.append(copied(Character, each, deleted=gone, sheet=each.sheet.stored()))
                # The copies are the importer's own.
                cast.append(copied(Seat, each, character_id=each.id, entrusted=True))
    return characters, cast


def _pools(ledger: Sequence[Entry]) -> list[Pool]:
    """Pools are not taken from the file: they are what its ledger adds up to."""
    dice: Counter[str] = Counter()
    for entry in ledger:
        for movement in entry.movements:
            dice[movement.pool] += movement.change
        if any(not 0 <= dice[movement.pool] <= _LARGEST_COUNT for movement in entry.movements):
            raise inconsistent(
                f"ledger entry {entry.id} takes a pool below zero, or past any limit"
            )
    return [Pool(pool, count) for pool, count in dice.items()]


def _check_numbers(what: str, records: Sequence[Record], last: int) -> None:
    ids = {int(record.id) for record in records}
    if len(ids) < len(records) or not all(1 <= id <= last for id in ids):
        raise inconsistent(f"a {what} has a number that is repeated or out of range")
    if last > 100 * limits.IMPORT_ENTRIES:
        raise inconsistent(f"the last {what} number is out of range")


def _check_ledger(game: Game, ledger: Sequence[Entry]) -> None:
    undone: set[int] = set()
    for number, entry in enumerate(ledger, 1):
        if entry.session > game.table.last_session or (entry.roll or 0) > game.table.last_roll:
            raise inconsistent(f"ledger entry {number} names a session or roll that never was")
        if entry.traits.needs_who and not entry.who:
            raise inconsistent(f"ledger entry {number} names nobody")
        if (entry.kind == "undo") != (entry.undoes is not None):
            raise inconsistent(f"ledger entry {number} is not a proper undo")
        if entry.undoes is not None:
            if entry.undoes >= number or entry.undoes in undone:
                raise inconsistent(f"ledger entry {number} undoes what it cannot")
            undone.add(entry.undoes)


def _check_references(game: Game, document: Document) -> None:
    parties = [each.who for each in document.combatants] + [c.who for c in document.claims]
    sources: list[str] = []
    for roll in game.state.all(Roll):
        if game.state.find(Session, roll.session) is None:
            raise inconsistent(f"roll {roll.id} belongs to no session")
        parties += [roll.owner, *roll.on, *(step.who for step in roll.steps)]
        parties += [guard.who for guard in roll.guards]
        sources += filter(None, (roll.source, roll.post))
    for check in document.checks:
        if game.state.find(Session, check.session) is None:
            raise inconsistent(f"check {check.id} belongs to no session")
        parties += [*check.asked, *filter(None, [check.caller])]
    for key in {party.key for party in parties}:
        if keys.kind(key) == "story" or not consistency.is_known(game, key):
            raise inconsistent(f"a roll, claim or battle names {key}, who is not in the file")
    for pool in game.state.all(Pool):
        if pool.dice and (
            keys.kind(pool.id) in ("mob", "party") or not consistency.is_known(game, pool.id)
        ):
            raise inconsistent(f"the ledger gives dice to {pool.id}, who is not in the file")
    if len(set(sources)) < len(sources):
        raise inconsistent("two rolls were read from the same message")
    if any(not keys.is_character(claim.who.key) for claim in document.claims):
        raise inconsistent("a claim is not a character's")
    if any(npc.removed and game.dice(keys.npc(npc.id)) for npc in game.state.all(Npc)):
        raise inconsistent("a removed NPC still has dice")


def _check_names(game: Game, document: Document) -> None:
    """These become the options of menus, which Discord refuses if blank or repeated."""
    cast = (*document.characters, *document.former_characters)
    named: list[HasName] = [document.table, *cast, *document.attacks]
    named += [roll for each in cast for roll in each.sheet.rolls]
    named += [*document.monsters, *document.effect_records, *document.known_effects]
    named += [each.who for each in document.effect_records if each.live]
    named += [roll for each in document.monsters for roll in each.sheet.rolls]
    named += [names.Titled(check.what, None) for check in document.checks]
    named += [each.who for each in document.combatants]
    named += [roll.owner for roll in game.open_rolls()]
    named += [party for check in game.open_checks() for party in check.asked]
    for text in (*(each.name for each in named), *(s for each in cast for s in each.statements)):
        if not text or _STRAY.search(text) or text != " ".join(text.split()):
            raise inconsistent(f"the name or statement {text!r} is blank or has stray characters")
    for each in cast:
        if len(set(each.statements)) < len(each.statements):
            raise inconsistent(f"{each.name} has the same statement twice")


def _check_attacks(game: Game) -> None:
    saved = game.state.all(Attack)
    if names.named(SHENZI_SCREECH.name, saved):
        raise inconsistent("a saved attack has the built-in one's name")
    if other := next((each for each in saved if each.kind != "attack" or each.routine), None):
        raise inconsistent(f"the saved attack {other.name} is of another kind")
    waiting = (roll.attack for roll in game.state.all(Roll) if awaits_gm(roll))
    # Any roll of the running session can be reopened, and may then lead to damage.
    session = game.session
    recent = (r.attack for r in game.state.all(Roll) if session and r.session == session.id)
    for attack in {*saved, *filter(None, (*waiting, *recent))}:
        try:
            check_attack(attack)
            if attack.gives:
                read_gives(attack.gives)
            if attack.rounds:
                read_duration(attack.rounds)
        except Refusal as refusal:
            raise inconsistent(f"the attack {attack.name} cannot be rolled ({refusal})") from None


def _check_limits(game: Game) -> None:
    state = game.state
    most_dice = max(map(fate_dice_on, state.all(Roll)), default=0)
    most_steps = max((len(roll.steps) for roll in state.all(Roll)), default=0)
    saves = sum(bool(each.caller) for each in game.open_checks())
    holders = Counter(each.who.key for each in state.all(Effect) if each.live)
    for what, count, limit in (
        # As many as are in force may be waiting for a fate die to bring them back.
        ("effects that have not ended", holders.total(), 2 * limits.EFFECTS_PER_TABLE),
        ("effects on one creature", max(holders.values(), default=0), limits.EFFECTS_PER_TABLE),
        ("known effects", state.count(KnownEffect), limits.KNOWN_EFFECTS_PER_TABLE),
        ("characters", len(state.all(Seat)), limits.SEATS_PER_TABLE),
        ("NPCs", len(game.npcs()), limits.NPCS_PER_TABLE),
        ("NPCs, with removed ones", len(state.all(Npc)), 10 * limits.NPCS_PER_TABLE),
        ("monsters", state.count(Monster), limits.MONSTERS_PER_TABLE),
        ("open rolls", len(game.open_rolls()), limits.OPEN_ROLLS_PER_TABLE),
        ("open claims", sum(c.live for c in state.all(Claim)), limits.OPEN_CLAIMS_PER_TABLE),
        ("open checks", len(game.open_checks()) - saves, limits.OPEN_CHECKS_PER_TABLE),
        ("open saves", saves, limits.OPEN_CHECKS_PER_TABLE),
        ("battles", sum(b.live for b in state.all(Battle)), limits.BATTLES_PER_TABLE),
        ("fate dice on one roll", most_dice, limits.FATE_DICE_PER_ROLL),
        ("separate spends on one roll", most_steps, limits.IMPORT_STEPS_PER_ROLL),
    ):
        if count > limit:
            raise Refusal(
                "That export has {count:,} {what}, over the limit of {limit:,}.",
                count=count,
                what=what,
                limit=limit,
            )
    counts = [b.round for b in state.all(Battle)] + [c.ac_bonus for c in state.all(Combatant)]
    if max(counts, default=0) > _LARGEST_COUNT:
        raise inconsistent("a round or an AC bonus is out of range")


def _check_counts(game: Game, document: Document) -> None:
    if gm_pool(game) != document.gm_pool:
        raise inconsistent("the GM's pool does not match the ledger")
    computed = {each.id: each for gone in (False, True) for each in sheets(game, gone=gone)}
    for stated in (*document.characters, *document.former_characters):
        if _without_defences(computed[stated.id]) != _without_defences(stated):
            raise inconsistent(f"{stated.name}'s dice do not match the ledger and their level")


def _without_defences(character: ExportedCharacter) -> ExportedCharacter:
    """A file may word them in any way that `/sheet edit` takes."""
    return replace(character, sheet=replace(character.sheet, defences=()))
