"""The sentence for each kind of ledger entry. `entries` fills in the blanks."""

from functools import cache
from typing import assert_never

from bot.model.entry_kinds import Kind


@cache
def sentence_for(kind: Kind) -> str:
    """{who} acted, on {whom}; {all} is everyone named; {by} is the member who gave the command."""
    match kind:
        case "table_open":
            return "{by} opened the table {text}"
        case "table_rename":
            return "{by} renamed the table to {text}"
        case "link":
            return "{by} linked #{text} to the table"
        case "unlink":
            return "{by} unlinked #{text} from the table"
        case "gm_add":
            return "{by} made {member} a GM{unseated}"
        case "gm_remove":
            return "{by} removed {member} as a GM"
        case "hand_over":
            return "{by} handed the table over to {member}{unseated}"
        case "take_over":
            return "{by} took over the table as its GM, using Manage Server{unseated}"
        case "settings":
            return "{by} {rules}"
        case "session_start":
            return "{by} {refreshing}started session {session}{quoted}"
        case "session_end":
            return "{by} ended session {session}{quoted}"
        case "join":
            return "{who} took a seat{replacing}"
        case "join_request":
            return "{by} asked for a seat for {text}"
        case "join_deny":
            return "{by} turned down {member}'s request for a seat"
        case "sit_out":
            return "{by} is a player until this session ends{playing}"
        case "level_up":
            return "{by} {levels}"
        case "leave":
            return "{who} left the table"
        case "character_edit" | "npc_edit":
            return "{who} changed: {edits}"
        case "character_delete":
            return "{who} was deleted"
        case "npc_add":
            return "{who} came in as an important NPC"
        case "npc_remove":
            return "{who} was removed"
        case "attack_save":
            return "{by} saved the attack {text}{overwrote}"
        case "attack_delete":
            return "{by} deleted the attack {text}"
        case "battle_start":
            return "A battle began{among}{counts}"
        case "battle_add":
            return "{all} joined the battle{counts}"
        case "battle_remove":
            return "{all} left the battle"
        case "round":
            return "Round {total} began{opening}"
        case "turn":
            return "The turn passed to {together}"
        case "initiative":
            return "Initiative was rolled: {order}"
        case "move":
            return "{by} moved {all} to initiative {total}"
        case "monster_save":
            return "{by} saved the monster {who}{changes}"
        case "monster_remove":
            return "{by} removed the monster {who}"
        case "hp":
            return "{by} {mended}{quoted}"
        case "blast":
            return "The blast caught {all}"
        case "blow":
            return "{by} {adjusted}"
        case "effect":
            return "{by} gave {text} to {all}{lasting}{lines}"
        case "effect_end":
            return "{by} ended {text} for {all}"
        case "battle_end":
            return "The battle ended in round {total}"
        case "story":
            return "{who} rolled Story Dice{label}: {faces}, {story}{lines}"
        case "narrate":
            return "{narrator} narrated for {who}: “{text}”{consequence}"
        case "roll":
            return "{who}{others} rolled{label}{against}: {working}{result}{lines}"
        case "attack":
            return "{who} attacked {whom}{label}: {working}{result}{lines}"
        case "resolve":
            return "{who}'s attack{label} came to {result}{effect}{lines}"
        case "close":
            return "{by} closed {whom}'s roll{label}"
        case "reopen":
            return "{by} reopened {whom}'s roll{label}"
        case "check":
            return "{by} called for {text}{dc} from {all}{lines}"
        case "check_close":
            return "{by} closed the call for {text}{dc}{tally}"
        case "sheet":
            return "{who}'s sheet changed{changes}"
        case "reveal":
            return "{by} revealed {whom}'s roll{label}{now}"
        case "reassign":
            return "{by} made a roll{label} {who}'s, and not {whom}'s"
        case "boost":
            return "{who} added {dice} to a roll{label}{now}{lines}"
        case "help":
            return "{who} helped {whom}{label} with {dice}{now}{lines}"
        case "fumble":
            return "{who} fumbled {whom}'s roll{label} by {dice}{by_order}{now}{lines}"
        case "counter":
            return "{who} countered a fumble of {sum}{label}{opposed}{now}{lines}"
        case "pass":
            return "{who} let a fumble of {sum} stand{label}{now}"
        case "ac":
            return "{who} rolled {dice} for AC: bonus +{total}{aside}"
        case "heal":
            return "{who} healed {patient}{hit_points} with {dice}{aside}"
        case "award":
            return "{by} awarded {each} to {all}{quoted}"
        case "claim":
            return "{who} claimed a die for being {detail}{quoted}"
        case "approve":
            return "{by} approved {who}'s {detail} claim"
        case "deny":
            return "{by} denied {who}'s {detail} claim"
        case "adjust":
            return "{by} corrected {who}'s {pool} by {change}{quoted}"
        case "undo":
            return "{by} undid {undone} (entry {undoes})"
    assert_never(kind)
