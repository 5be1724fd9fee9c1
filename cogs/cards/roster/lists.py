"""Cards that list things: characters, NPCs, monsters and attacks."""

from functools import partial

from bot.game.game import Game
from bot.model.records import Attack, Character, Monster, Npc, Sheet
from bot.play.engine.turn import Turn
from bot.play.roster.characters import Created, Edited, how_to_bring_back
from bot.rules import fate_dice
from bot.words import amounts
from bot.words.alignments import ALIGNMENTS, told_facts
from bot.words.entries import describe
from bot.words.vocabulary import reworded
from cogs.cards import pools
from cogs.cards.lines import dotted
from cogs.cards.table import admissions
from cogs.cards.table.unfinished import after_joining
from cogs.messaging import text
from cogs.messaging.reply import Button, Reply, control_id
from cogs.messaging.text import bold, escape


def created(turn: Turn, result: Created) -> Reply:
    if result.request:
        return admissions.request_reply(turn, result.request)
    lines = _sheet(turn, result.character)
    if result.joined and (actor := turn.creature(result.joined.who[0])):
        lines += ["", escape(describe(result.joined)), pools.summary(turn, actor)]
    else:
        lines += [
            "",
            text.of_message(result.note)
            if result.note
            else "`/session join` seats them once a session is running.",
        ]
    return after_joining(turn, result.joined, Reply(text.embed("New character", lines, text.GREEN)))


def edited(turn: Turn, result: Edited) -> Reply:
    said = f"{turn.caller.member.name} changed the character {result.character.name}"
    changes = escape(result.changes[:1].upper() + result.changes[1:])
    dropped = [f"Removed: “{escape(each)}”" for each in result.dropped]
    return Reply(text.headed(said, [changes, *dropped, "", *_sheet(turn, result.character)]))


def deleted(turn: Turn, character: Character) -> Reply:
    said = escape(f"{turn.caller.member.name} deleted the character {character.name}.")
    way_back = text.of_message(how_to_bring_back(turn, character))
    return Reply(text.embed("", [f"{said} {way_back}"], text.GREY))


def characters(turn: Turn, found: list[Character]) -> Reply:
    lines = text.drawn(found, lambda character: "\n".join(_sheet(turn, character)))
    lines = lines or ["You have none yet. Make one with `/character create`."]
    return Reply(text.embed("Characters", lines), private=True)


def npcs(turn: Turn, found: list[Npc]) -> Reply:
    lines = text.drawn(found, lambda npc: _npc(turn, npc))
    lines = lines or ["None yet. A GM gives an NPC its own fate dice with `/npc add`."]
    return Reply(text.embed("Important NPCs", lines), private=True)


def monsters(turn: Turn, kept: tuple[list[Monster], int]) -> Reply:
    found, in_bestiary = kept
    lines = text.drawn(found, partial(_monster, turn)) or ["None yet. `/monster add` saves one."]
    tip = "`/sheet add` gives one an attack. `/battle start` takes a count, as in 6 Goblin."
    embed = text.embed("Monsters", [tip, "", *lines] if found else lines)
    button = Button(f"Your bestiary ({in_bestiary:,})", control_id("bestiary", 0, 0))
    return Reply(embed, [[button]] if in_bestiary else [], private=True)


def attacks(turn: Turn, found: list[Attack]) -> Reply:
    return Reply(text.embed("Saved attacks", text.drawn(found, _attack)), private=True)


def _sheet(game: Game, character: Character) -> list[str]:
    told = told_facts(character, game.rules)
    has_die = game.rules.fate and "level" not in fate_dice.lacking(character, game.rules)
    facts = (
        told.get("level"),
        told and character.ecl and f"ECL {character.ecl}",
        told.get("alignment"),
        character.only_at and "imported for this table",
        has_die and f"fate die d{game.die_at(fate_dice.effective_level(character))}",
    )
    said = ", ".join(str(each) for each in facts if each)
    lines = [f"{bold(character.name)}, played by <@{character.player}>"]
    lines += [said[0].upper() + said[1:]] if said else []
    return lines + [f"“{escape(statement)}”" for statement in character.statements]


def _npc(game: Game, npc: Npc) -> str:
    ecl = f", ECL {npc.ecl}" if npc.ecl else ""
    return (
        f"{bold(npc.name)}{' (hidden)' if npc.hidden else ''} · level {npc.level}{ecl} · "
        f"{ALIGNMENTS[npc.alignment].lower()}\n{pools.summary(game, game.npc(npc))}"
    )


def _monster(game: Game, monster: Monster) -> str:
    sheet = monster.sheet or Sheet()
    numbers = dotted(
        bold(monster.name),
        "" if sheet.ac is None else reworded(f"AC {sheet.ac}", game.rules.system),
        "" if sheet.max_hp is None else f"{sheet.max_hp} hp",
        "" if sheet.initiative is None else f"initiative {amounts.signed(sheet.initiative)}",
    )
    rolls = text.clip(escape(", ".join(each.name for each in sheet.rolls)), 120)
    return f"{numbers}\n↳ {rolls}" if rolls else numbers


def _attack(attack: Attack) -> str:
    def outcome(damage: str, effect: str) -> str:
        return (
            escape(" ".join(filter(None, (damage and f"{damage} damage.", effect)))) or "Nothing."
        )

    lines = [f"{bold(attack.name)} · {escape(attack.to_hit)}"]
    lines.append(f"Hit: {outcome(attack.damage, attack.effect)}")
    if attack.near_margin:
        near = outcome(attack.near_damage, attack.near_effect)
        lines.append(f"Miss by {attack.near_margin} or less: {near}")
    return "\n".join(lines)
