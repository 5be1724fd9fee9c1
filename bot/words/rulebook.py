"""Every rule in a few lines: the one source of `/help` and of the manual's pages of rules."""

from typing import NamedTuple

from bot.model.house_rules import HouseRules
from bot.model.roll_kinds import is_d20
from bot.model.spelling import NUMBER_WORDS
from bot.words.vocabulary import reworded


class Rule(NamedTuple):
    id: str
    title: str
    text: str


_RULES = """
T1 Tables | A table is one game, with its own GMs, channels and dice. A thread belongs to its parent's table unless it has its own.
T2 Characters | A character is yours on this server and can sit at several tables. A GM cannot play a character at their own table, unless they sit out as a player while a co-GM runs the session.
T3 Sessions | Only a GM starts or ends a session. It never times out, even if the bot restarts. /session refresh ends one session and starts the next, while battles, effects and open checks go on.{party}
T4 Joining and leaving | You get your starting dice once a session. If you leave, rejoin or swap character, you keep the dice that you had. A GM can seat a second character for you, who shares your Story Dice.{roster}
T5 Acting for a player | A GM can act for any seated character. That character pays, and the card names both.
T6 Refusals | If you ask for more dice than you have, the bot refuses and spends none. A refusal changes nothing.
S1 Story Dice | Each player gets {story_dice} {refresh}. They do not carry over, and the GM has none.
S2 A Story roll | Spend one to three Story Dice instead of the game's usual roll. All of them are used up.
S3 Statements | {statements}
S4 Story results | Take the highest die. 4: you succeed and narrate. 3: you mostly succeed, and narrate a drawback too. 2: you mostly fail, and narrate an upside too. 1: you fail, and the GM narrates.
S5 Two kinds of dice | Ruling: fate dice cannot change a Story roll, and neither kind turns into the other.
F1 Fate dice | Each character starts a session with {fate_dice}. You can hold any number, and all are gone when the session ends.
F2 Die size | {die_size}
F3 Awards | The GM awards dice for role-play, leadership, problem solving or entertaining the group. Spend them at once if you like.
F4 Alignment claims | You earn a die when you suffer for being lawful, chaotic, good or evil. Ask with /fate claim, and a GM decides. A true neutral character has nothing to claim.
F5 Boost | After you see a roll of your own, you can add as many fate dice as you have, while the roll is open. With no open roll, the bot rolls a die for you to add to real dice. It asks first if your last roll was through the bot.
F6 Open rolls | Ruling: a roll is open to fate dice until {whose} next roll in that channel, a new round or the session's end. A GM can close it sooner.{turns} A new round does not close a hit that could be fumbled. A later roll does not close one whose fumble awaits an answer.
F7 Natural 1 | A natural 1 stops being an automatic failure once any fate die is added. The total then decides, and it succeeds if it meets the target. Fate dice never make a natural 20.
F8 Help | You can add your dice to the roll of someone who has none left. You must share an aspect of alignment: both good, both lawful, and so on. A roll can have one helper. {neutral}
F9 Armor Class, or AC | Once a round in a battle, roll one die as a luck bonus to your AC until the {ac_lasts} ends. {stacking}. Attacks already rolled are not changed.
F10 Fumble | Roll a fate die and take it off the GM's open roll. {fumble_limit} Damage stops at zero.
F11 Counter | When your roll is fumbled, spend a die to counter, or pass. {counter} Nobody gets a die back. If you have no die, the fumble stands.
F12 Heal | Outside a battle, roll fate dice and heal that many hit points, yours or another's. Ruling: in a battle you can heal only yourself, once a round, as a full-round action.
F13 Battles | A battle has rounds and combatants, and lives in the channel where it began. A split party can have two.
G1 The GM's dice | The GM starts with {gm_dice} for each seated character. Ruling: a late arrival adds one. It is taken back if they leave before playing.
G2 The GM's die size | {gm_die}
G3 The GM's spends | The GM can boost, armor and heal NPCs, fumble a player's roll and counter a player's fumble.
G4 Mirror | {mirror}
G5 Important NPCs | An important NPC has fate dice of its own. The GM's dice can never aid it.
G6 NPC awards | An important NPC gains dice only by suffering for its own alignment.
A1 Shenzi screech | It reaches 60 feet and attacks at d20+2. A living target that is hit takes 2d4+2, and saves or is stunned and helpless for 1d6 rounds.
A2 Near miss | A screech that misses by 4 or less explodes. Everyone within 5 feet takes 1d6+1, and makes a Dexterity check or falls prone.
A3 Resolving an attack | Ruling: the target's luck bonus to AC counts, and the final total decides when the GM presses Resolve. Damage is then a new open roll. A natural 1 with no fate die added is a clean miss.
D1 System | This table plays {system}. A GM changes that in /table settings, and rolls already made keep their outcomes.
D2 Kinds of roll | A roll can be an attack, save, check, damage, healing or initiative. The bot goes first by the kind that you choose, then by the named roll, then by words such as "Will save", then by whether it is aimed. Any other label with a target is a check. With no kind, a natural 1 fails.
D3 Naturals | On {decided}, a natural 20 succeeds and a natural 1 fails. Neither decides a check. Ruling: a fumble that stands takes away a 20's automatic success, and the total decides.
D4 Criticals | {criticals} Fate dice never make a threat, and are never multiplied.
D5 Actions | All the rolls of one command are one action. They share a card, and none of them closes another. A GM can reopen a roll of this session.
D6 Attacking a creature | An attack on a creature is against its AC plus its luck bonus. Damage is rolled when the attack first becomes a hit, and counts only while it is one.
D7 Called checks | A GM calls a check, and each player answers once, with the roll or with Story Dice. A Story 3 or 4 passes. A secret DC hides who passed until the check closes, except for Story rolls. With damage, a failed save takes all. A made one takes half, or none if it negates.
B1 Monsters | A monster has a sheet, and uses the GM's dice. "6 Goblin" adds Goblin 1 to 6, each with its own hit points. A roll by "Goblin" is made by all who still stand. Each takes the next target named, and makes all its attacks on that one.
B2 Initiative and turns | Initiative is open to fate dice until the first turn. Ties go to the higher modifier, then to players. Monsters of a kind share a roll and a turn. Foes {fallen} are skipped. The rest have one turn a round, wherever a GM moves them.
B3 Hit points | The bot keeps hit points for anyone with a maximum. If a fumble or an undo changes the damage, the hit points follow. Healing stops at the maximum, and {floor}. The bot says "down", and never rules anyone dead. A character's wounds last between sessions.
B4 What players see of foes | {foes} Odds that would give away a hidden number are not shown.
B5 Companions | A companion is a monster that a character owns. It is on the players' side, and acts in its owner's turn. The owner's player sees its numbers and rolls for it. Ruling: it has no dice, and gives the GM none. Its owner may boost and counter for it.
B6 Ending a turn | In your own turn, add the word "end" to a roll to end the turn too. That roll stays open to fate dice.{blocks}
H1 Types of damage | Damage has parts, as in 1d8+4 slashing plus 1d6 fire. A part can also be magic, silver and so on. Ruling: a later part with no type has the first one's. A weapon with no type has the usual one for its name. If that is unknown, its owner is asked once, when it matters.
H2 What a critical multiplies | {multiplied} That holds for damage added afterwards too, but never for the damage of a save. Add the word "crit" to an attack to make its hit a critical.
H3 The least damage | {least}
H4 Extra damage | After a hit, damage that you aim at nobody joins that hit. It must be a named damage roll, or say "damage", a damage type, "sneak attack" or "smite". With any other label, the bot asks. With several hits it asks which, unless just one was a critical.
H5 Defences | A sheet can resist a type of damage, be immune or vulnerable to it, and have DR or evasion. Fate dice count first, as damage of the first part's type. The save counts next, and defences last. Halves round down, and like defences never stack.
H6 Adjust | A GM, or the target's player, can halve, cancel, double or lessen one blow, or have it ignore defences. The choice stays on the blow if fate dice or an undo change it.
H7 Temporary hit points | They are lost first, and cannot be healed. If you are given more, the highest amount stands. Fate dice and undo change them as they do other hit points.
H8 Other damage | Ability damage{nonlethal} is rolled and shown, and moves no hit points.
H9 Down | The bot asks before it rolls an action for someone who is down.{death_saves}
N1 Saves | A named roll can ask for a save, such as Dex 15 half or Will 14 negates. Its targets roll on its card, and its user can boost its damage. On an attack, each hit calls for the save.
N2 Routines | A routine is a named roll that lists others, such as bite, 2x claw.
N3 Several missiles | A count before dice, as in 3x 1d4+1 force, is that many rolls. They are dealt out over the targets as attacks are.
N4 Touch, flat-footed and CMD | In 3.5, an attack that says "touch" or "ff" is against touch or flat-footed AC, and a manoeuvre is against CMD. A luck bonus adds to each. If a sheet lacks that number, its full AC is not used instead.
E1 Effects | An effect is a spell, a feature or a condition on a creature. It can give such things as +1d4 attacks saves, -2 AC, adv against or resist fire. One that gives nothing is a reminder.
E2 What effects add | Effects count when a roll is made, and the roll keeps them. Two of one name do not stack. Of bonuses of one type the highest counts, but dodge, circumstance and untyped ones add up. Advantage and disadvantage cancel. Add the word "plain" to roll with no effects.
E3 How long effects last | An effect with rounds ends that many rounds later, just before the turn in which it began. Every effect ends with its battle or the session. A GM, its maker or its holder's player can end it sooner.{concentration}
E4 Rolls that give effects | A named roll can give an effect on a hit, on a failed save, or just by being used. The effect follows the result, so a fate die that makes the save takes it away. The table remembers what each name gave.
E5 Conditions | The standard conditions are built in. A part that depends on something the bot cannot know, such as distance, is only a reminder and changes no number.
P2 Standing orders | In a post, write an order after its roll. [[fate]] adds a die, and [[fate if miss]] adds one if the roll falls short. [[counter]] counters the first fumble that would make the roll fail, and passes on any other. Those two need a target number that you can see.
"""  # noqa: E501

# D1: where no d20 game is played, these rules read otherwise, and those after them are left out.
_IN_ANY_GAME = """
F7 Meeting a target | A total that equals its target succeeds. No face of a die decides a roll by itself.
D1 System | This table plays a game of its own choosing: a total against a target simply decides. A GM changes that in /table settings, and rolls already made keep their outcomes.
D2 Kinds of roll | A roll can be an attack, a check, damage, healing or initiative. The kind you choose decides, then the named roll, then such words in its label. Damage and healing stop at zero.
D7 Called checks | A GM calls a check, and each player answers once, with their game's dice or with Story Dice. A Story 3 or 4 passes. A secret difficulty hides who passed until the check closes, except for Story rolls.
E1 Effects | An effect is a power or a condition on a creature. It can give such things as +1 checks, +2 damage or resist fire. One that gives nothing is a reminder.
E2 What effects add | Effects count when a roll is made, and the roll keeps them. Two of one name do not stack. Add the word "plain" to roll with no effects.
H5 Defences | A sheet can resist a type, which halves it, be immune to it, or be vulnerable to it, which adds half again. Fate dice count first. Halves round down, and like defences never stack.
"""  # noqa: E501
_OF_D20_GAMES = ("A", "D3", "D4", "E4", "E5", "H1", "H2", "H4", "H8", "N1", "N4")
# With no fate dice either, nothing leads a table into a battle.
_OF_FIGHTS = ("B", "D6", "E", "H", "N")

_FOE_STATS = {
    "ac": "Players see the AC of the GM's creatures, and their health in words.",
    "all": "Players see the AC and the hit points of the GM's creatures.",
    "none": "Players see no AC or health of the GM's creatures, only who is down.",
}
_DAMAGE = {
    "3.5": {
        "multiplied": "The weapon's dice and every flat bonus are multiplied. Other dice and sneak "
        "attack are not.",
        "least": "A hit deals at least 1, before fate dice and defences. Half of any damage is at "
        "least 1 too.",
        "nonlethal": ", like nonlethal damage,",
        "death_saves": "",
        "concentration": "",
    },
    "other": {
        "multiplied": "",
        "least": "A hit can deal 0, and so can half of any damage.",
        "nonlethal": "",
        "death_saves": "",
        "concentration": "",
    },
    "5e": {
        "multiplied": "Every die of the hit is rolled twice.",
        "least": "A hit can deal 0, and so can half of any damage.",
        "nonlethal": "",
        "death_saves": " A death save is against 10, and the battle's card keeps the tally. A "
        "natural 20 gives 1 hit point, and a natural 1 is two failures. Damage at 0 is one, or two "
        "from a critical. Three successes are stable.",
        "concentration": " Concentration takes a save for each hit on its maker.",
    },
}
_MIRRORS = {
    "die": "Each die awarded to a player's character gives the GM one too. "
    "Ruling: starting dice, corrections and NPCs' gains do not.",
    "award": "At this table, each award to the players gives the GM one die, however many dice it "
    "gives and however many share in it.",
    "off": "At this table, the GM gains no dice from awards.",
}
_PARTIES = {
    "last": "",
    "voice": " At this table, it begins with those in the GM's voice channel.",
    "none": " At this table, it begins with nobody seated.",
}
_NUMBERS = ("no", *NUMBER_WORDS)


def rules_at(house: HouseRules) -> list[Rule]:
    """The rules as a table with these settings plays them."""

    def count(number: int) -> str:
        return _NUMBERS[number] if number < len(_NUMBERS) else str(number)

    extra = house.gm_extra_dice
    counted = "ECL counts, NPCs do not" if is_d20(house.system) else "NPCs do not count"
    one_size = f"At this table every fate die is a {house.fate_die}, whatever the level."
    text = _rules_of(house).format(
        party=_PARTIES[house.party],
        blocks=" At this table, players who come between two foes' turns act in any order, and "
        "the order goes on when each has ended."
        if house.turns == "blocks"
        else "",
        roster=" At this table, a GM approves each Join." * (house.roster == "locked"),
        die_size="Levels 1–5 roll a d20, 6–10 a d10, 11–15 a d8, and 16 up a d6."
        + " ECL counts if you have one." * is_d20(house.system)
        if house.fate_die == "level"
        else one_size,
        gm_die="It follows the party's average level. "
        f"Ruling: {counted}, and the average rounds down."
        if house.fate_die == "level"
        else one_size,
        ac_lasts=house.ac_lasts,
        fumble_limit="Ruling: each character can fumble a roll only once, with one die."
        if house.fumble_limit == "one"
        else "At this table you can do so again, and each die is a fumble of its own.",
        counter="Ruling: a counter cancels that one fumble, rolls nothing and cannot be countered."
        if house.counter == "cancel"
        else "At this table the die is rolled and taken off that one fumble, down to zero. "
        "It cannot be countered.",
        gm_dice=f"{count(extra)} {'die' if extra == 1 else 'dice'}, plus one"
        if extra
        else "one die",
        mirror=_MIRRORS[house.mirror],
        story_dice=f"{count(house.story_dice)} d4{'s' * (house.story_dice != 1)}",
        refresh="a session" if house.story_refresh == "session" else "an adventure",
        statements="If one of your statements fits the action, roll one more die for free. "
        "Ruling: you get one free die at most, and must pay for at least one."
        if house.statement_bonus
        else "At this table, a statement adds no die.",
        fate_dice=count(house.fate_dice) if house.fate_dice else "none",
        whose="the same roller's" if house.roll_window != "anyone" else "anyone's",
        turns=" At this table, in a battle only the next turn or round closes it."
        * (house.roll_window == "turn"),
        system="3.5, which serves Pathfinder 1e too" if house.system == "3.5" else "5e",
        decided="attacks and saves" if house.system == "3.5" else "attacks",
        criticals="A hit in the weapon's threat range is rolled again to confirm, which fate dice "
        "can move too. Once confirmed, the damage is rolled as many times as the multiplier."
        if house.system == "3.5"
        else "A hit in the weapon's threat range, a natural 20 unless it says otherwise, rolls the "
        "damage dice twice and the modifier once.",
        **_DAMAGE[house.system],
        fallen="below 0 hit points" if house.system == "3.5" else "who are down",
        floor="hit points can go below zero" if house.system == "3.5" else "damage stops at zero",
        foes=_FOE_STATS[house.foe_stats],
        neutral="At this table, neutral is an aspect too."
        if house.neutral_aspect
        else "Ruling: neutral is not an aspect.",
        stacking="At this table the bonuses add up"
        if house.ac_stacks
        else "Ruling: if you roll again, the highest stands",
    )
    return [_read(reworded(line, house.system), house) for line in text.strip().splitlines()]


def features_at(house: HouseRules) -> list[Rule]:
    if is_d20(house.system):
        return FEATURES
    texts = {x.title: _FEATURES_IN_ANY_GAME.get(x.title, x.text) for x in FEATURES}
    return [Rule("", title, reworded(text, house.system)) for title, text in texts.items()]


def _rules_of(house: HouseRules) -> str:
    if is_d20(house.system):
        return _RULES
    left_out = _OF_D20_GAMES if house.fate else _OF_D20_GAMES + _OF_FIGHTS
    plain = {line[:3]: line for line in _IN_ANY_GAME.strip().splitlines()}
    lines = (x for x in _RULES.strip().splitlines() if not x.startswith(left_out))
    return "\n".join(plain.get(line[:3], line) for line in lines)


def is_off(rule_id: str, house: HouseRules) -> bool:
    """Whether the rule is of a system that the table has turned off."""
    return rule_id[0] in ("" if house.story else "S") + ("" if house.fate else "FGP")


def _read(line: str, house: HouseRules) -> Rule:
    heading, text = line.split(" | ")
    id, title = heading.split(" ", 1)
    warning = "These dice are off at this table. " if is_off(id, house) else ""
    return Rule(id, title, warning + text)


RULES = rules_at(HouseRules())

# What the bot adds to the rules, so these have no number.
FEATURES = [
    Rule(
        "",
        "Sheets and named rolls",
        "/sheet add saves a roll by name, so that `/roll longsword +2 on:Grukk` is a whole attack. "
        "/sheet import reads a whole sheet from a file or a pasted stat block. "
        "/sheet edit sets AC, and /sheet show is your private panel. A sheet is optional.",
    ),
    Rule(
        "",
        "Play-by-post",
        "Write rolls in your post, as in [[1d20+5]], [[longsword on Grukk]] or [[story 2]], then "
        "right-click it, Apps, Roll this post. [[end]] also ends your turn. "
        "Use as narration takes a post for your Story roll. "
        "/pending lists what waits, and a GM can Nudge from it. With the pace set to "
        "play-by-post, the bot pings whoever is attacked, is next or owes a consequence.",
    ),
    Rule(
        "",
        "Shared worlds",
        "A GM can edit, or /gm level-up, whoever has chosen to play in their running session. "
        "Each other table that seats them is told, and its GM can undo it. A co-GM presses Join "
        "to sit out as a player. /server roster lists everyone's characters.",
    ),
    Rule(
        "",
        "Undo",
        "A GM reverses the latest action with /gm undo, or an earlier one by its number in "
        "/history. It is refused while later actions depend on it. /gm adjust corrects a pool.",
    ),
    Rule(
        "",
        "Secret rolls",
        "`/roll secret:True` shows a roll only to you and the GMs, until one of you presses Reveal "
        "or uses /gm reveal. A hidden NPC's rolls are secret too.",
    ),
]
_FEATURES_IN_ANY_GAME = {
    "Sheets and named rolls": "/sheet add keeps a roll by name, so that `/roll piloting` rolls its "
    "dice. /sheet show is your private panel. A sheet is optional.",
    "Shared worlds": "A GM can edit whoever has chosen to play in their running session. Each "
    "other table that seats them is told, and its GM can undo it. A co-GM presses Join to sit out "
    "as a player. /server roster lists everyone's characters.",
}
