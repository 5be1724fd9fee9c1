"""Every rule in a few lines: the one source of `/help` and of the players' guide."""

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
T3 Sessions | Only a GM starts or ends a session, and ending asks first if a battle runs or anything waits. It never times out, and a restart does not end it. /session refresh ends one and starts the next, while battles, effects and open checks go on.{party}
T4 Joining and leaving | You get starting dice once a session. Leaving, rejoining or swapping character keeps your counts. A GM can seat a second character for you, who shares your Story Dice.{roster}
T5 Acting for a player | A GM can act for any seated character. That character pays, and the card names both.
T6 Refusals | Asking for more dice than you hold is refused whole, and a refusal changes nothing.
S1 Story Dice | Each player gets {story_dice} {refresh}. They do not carry over, and the GM has none.
S2 A Story roll | Spend one to three Story Dice instead of the game's usual roll. All of them are used up.
S3 Statements | {statements}
S4 Story results | Take the highest die. 4: you succeed and narrate. 3: you mostly succeed, and narrate a drawback too. 2: you mostly fail, and narrate an upside too. 1: you fail, and the GM narrates.
S5 Two kinds of dice | Ruling: fate dice cannot change a Story roll, and neither kind turns into the other.
F1 Fate dice | Each character starts a session with {fate_dice}. There is no cap, and all are gone when it ends.
F2 Die size | {die_size}
F3 Awards | The GM awards dice for role-play, leadership, problem solving or entertaining the group. Spend them at once if you like.
F4 Alignment claims | Suffer for being lawful, chaotic, good or evil and you earn a die. Ask with /fate claim, and a GM decides. True neutral has no trigger.
F5 Boost | Add as many fate dice as you have to a roll of your own, even after seeing it, while it is open. With no roll open, the die is for real dice, but the bot asks first if you last rolled through it.
F6 Open rolls | Ruling: a roll is open until {whose} next roll in that channel. A new round, the session's end or a GM also closes it.{turns} A hit that could be fumbled outlasts a new round. A later roll does not close one whose fumble awaits an answer.
F7 Natural 1 | A natural 1 stops being an automatic failure once any fate die is added; then the total decides. Meeting the target succeeds. Fate dice never make a natural 20.
F8 Help | Add your dice to the roll of someone who has none left and shares part of your alignment: both good, both lawful, and so on. One helper a roll. {neutral}
F9 Armor Class, or AC | Once a round in a battle, roll one die as a luck bonus to your AC until the {ac_lasts} ends. {stacking}, and attacks already rolled are not changed.
F10 Fumble | Roll a fate die and take it off the GM's open roll. {fumble_limit} Damage stops at zero.
F11 Counter | When fumbled, spend a die to counter, or pass. {counter} No die comes back. With no die to spend, the fumble stands.
F12 Heal | Out of combat, each die heals that many hit points, yours or another's. Ruling: in a battle, only yourself, as a full-round action, once a round.
F13 Battles | A battle has rounds and combatants, and lives in the channel where it began. A split party can have two.
G1 The GM's dice | The GM starts with {gm_dice} for each seated character. Ruling: a late arrival adds one, and leaving before playing takes it back.
G2 The GM's die size | {gm_die}
G3 The GM's spends | The GM can boost, armor and heal NPCs, fumble a player's roll and counter a player's fumble.
G4 Mirror | {mirror}
G5 Important NPCs | An important NPC has a pool of its own, and the GM's dice can then never aid it.
G6 NPC awards | An important NPC gains dice only through its own alignment triggers.
A1 Shenzi screech | It reaches 60 feet and attacks at d20+2. A living target that is hit takes 2d4+2, and saves or is stunned and helpless for 1d6 rounds.
A2 Near miss | A screech that misses by 4 or less explodes: 1d6+1 to all within 5 feet, who make a Dexterity check or fall prone.
A3 Resolving an attack | Ruling: the target's luck bonus to AC counts, and the final total decides when the GM presses Resolve. Damage is then a new open roll. A natural 1 with no fate die added is a clean miss.
D1 System | This table plays {system}. A GM changes that in /table settings, and rolls already made keep their outcomes.
D2 Kinds of roll | A roll can be an attack, save, check, damage, healing or initiative. The kind you choose decides, then the named roll, then words such as "Will save" or a weapon, then whether it is aimed. Any other label with a target is a check. With no kind, a natural 1 fails.
D3 Naturals | A natural 20 succeeds and a natural 1 fails on {decided}, and neither decides a check. Ruling: a fumble that stands takes away a 20's automatic success, and the total decides.
D4 Criticals | {criticals} Fate dice never make a threat, and are never multiplied.
D5 Actions | All the rolls of one command share a card, and none closes another. A GM can reopen a roll of this session.
D6 Attacking a creature | An attack on a creature is against its AC plus its luck bonus. Damage is rolled when the attack first becomes a hit, and counts only while it is one.
D7 Called checks | A GM calls a check, and each player answers once, with the roll or with Story Dice. A secret DC hides verdicts until it is closed, but not a Story roll's. With damage, a failed save takes all and a made one half, or none if it negates. A Story 3 or 4 makes it.
B1 Monsters | A monster is a sheet that the GM's dice aid. "6 Goblin" enlists Goblin 1 to 6, each with its own hit points. As a roller, "Goblin" is all who still stand, and each takes one target in order for all its attacks.
B2 Initiative and turns | Initiative is open to fate dice until the first turn. Ties go to the higher modifier, then to players. Monsters of a kind share a roll and a turn. Foes {fallen} are skipped. The rest have one turn a round, wherever a GM moves them.
B3 Hit points | Whoever has a maximum has hit points, which follow each action as it now stands: a fumble or an undo gives them back. Healing stops at the maximum, and {floor}. The bot says "down" and rules nobody dead. A character's wounds last between sessions.
B4 What players see of foes | {foes} Odds that would give away a hidden number are not shown.
B5 Companions | A companion is a monster with an owner. It is on the players' side and acts in its owner's turn, and their player sees its numbers and rolls for it. Ruling: it has no dice, and gives the GM none. Its owner may boost and counter for it.
B6 Ending a turn | In your own turn, end in a roll also ends the turn. That roll stays open to fate dice.{blocks}
H1 Types of damage | Damage has parts, as in 1d8+4 slashing plus 1d6 fire, which can be magic, silver and so on. Ruling: an untyped later part has the first one's type. An untyped weapon has the type of its name, or else its owner is asked once, when it matters.
H2 What a critical multiplies | {multiplied} That holds for damage added afterwards too, but never for a save's. Type crit with an attack to make its hit a critical.
H3 The least damage | {least}
H4 Extra damage | Damage that is not aimed joins your open hit if it is a named damage roll, or says damage, a type, sneak attack or smite. With any other label the bot asks. With several hits it asks which, unless just one was a critical.
H5 Defences | A sheet can resist a type, be immune or vulnerable to it, and have DR or evasion. Fate dice count first, as the first part's type, then the save, then defences. Halves round down, and like defences never stack.
H6 Adjust | A GM, or the target's player, can make one blow half, none, double, less, or free of defences. The choice stays on the blow, so fate dice and undo work it out again.
H7 Temporary hit points | They are lost first, and are not healed. The highest grant stands. They follow fate dice and undo as the rest do.
H8 Other damage | Ability damage{nonlethal} is rolled and shown, and moves no hit points.
H9 Down | Rolling an action for someone who is down asks first.{death_saves}
N1 Saves | A named roll can ask for a save, such as Dex 15 half or Will 14 negates. Its targets roll on its card, and its damage is its user's to boost. On an attack, each hit calls the save.
N2 Routines | A routine is a named roll that lists others, such as bite, 2x claw.
N3 Several missiles | A count before dice, as in 3x 1d4+1 force, is that many rolls. They are dealt out over the targets as attacks are.
N4 Touch, flat-footed and CMD | In 3.5, touch, ff and a manoeuvre aim at those numbers, and a luck bonus counts against each. Full AC never stands in for one that a sheet lacks.
E1 Effects | An effect has a name, those who have it, and perhaps what it gives, such as +1d4 attacks saves, -2 AC, adv against or resist fire. With nothing, it is a reminder.
E2 What effects add | They count when a roll is made, and the roll keeps them. One name does not stack with itself. Of bonuses of one type the highest counts, but dodge, circumstance and untyped ones add. Advantage and disadvantage cancel. Type plain to roll with none.
E3 How long effects last | One with rounds ends that many rounds later, just before the turn in which it began. Any ends with its battle or the session, or when a GM, its maker or its holder's player ends it.{concentration}
E4 Rolls that give effects | A named roll can give an effect: to whom it is aimed at or its user, on a hit, or on a failed save. It follows that result, so a fate die that makes the save takes it away. The table remembers what each name gave.
E5 Conditions | The standard conditions are built in. Whatever rests on something that the bot cannot know, such as distance, is a reminder and changes no number.
P2 Standing orders | In a post, an order follows its roll. [[fate if miss]] adds a die if the roll falls short. [[counter]] counters the first fumble that would turn the roll, and passes on any that would not. Neither can go by a hidden or unknown number. [[fate]] just adds a die.
"""  # noqa: E501

# D1: where no d20 game is played, these rules read otherwise, and those after them are left out.
_IN_ANY_GAME = """
F7 Meeting a target | A total that equals its target succeeds. No face of a die decides a roll by itself.
D1 System | This table plays a game of its own choosing: a total against a target simply decides. A GM changes that in /table settings, and rolls already made keep their outcomes.
D2 Kinds of roll | A roll can be an attack, a check, damage, healing or initiative. The kind you choose decides, then the named roll, then such words in its label. Damage and healing stop at zero.
D7 Called checks | A GM calls a check, and each player answers once, with their game's dice or with Story Dice. A secret difficulty hides verdicts until it is closed, but not a Story roll's. A Story 3 or 4 makes it.
E1 Effects | An effect has a name, those who have it, and perhaps what it gives, such as +1 checks, +2 damage or resist fire. With nothing, it is a reminder.
E2 What effects add | They count when a roll is made, and the roll keeps them. One name does not stack with itself. Type plain to roll with none.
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
        "multiplied": "The weapon's dice and every flat bonus are multiplied, and never further "
        "dice or sneak attack.",
        "least": "A hit deals at least 1 before fate dice and defences, and so does half of any "
        "damage.",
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
        fumble_limit="Ruling: one die for each character on a roll."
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
        "Ruling: one at most, on top of at least one that you pay for."
        if house.statement_bonus
        else "At this table, a statement adds no die.",
        fate_dice=count(house.fate_dice) if house.fate_dice else "none",
        whose="the same roller's" if house.roll_window != "anyone" else "anyone's",
        turns=" At this table, in a battle only the next turn or round does."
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
        else "Ruling: the highest stands",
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
