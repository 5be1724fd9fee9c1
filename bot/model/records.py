"""The immutable records that a game is made of.

The constraints in the annotations are checked whenever records are decoded, from the database
or from an import.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.model import limits
from bot.model.alignments import Alignment, Trigger
from bot.model.damage import Adjust, DamageType, Defences, DefencesMet, Parts, Reduction, Swing
from bot.model.effects import Gives, RollModifiers
from bot.model.house_rules import HouseRules, StartingDice
from bot.model.roll_kinds import Role, RollKind, System
from bot.model.step_kinds import StepKind

Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)]
Text = Annotated[str, Meta(max_length=limits.TEXT_LENGTH)]
LongText = Annotated[str, Meta(max_length=limits.NARRATION_LENGTH)]
Narration = Annotated[str, Meta(max_length=limits.POST_LENGTH)]
Statement = Annotated[str, Meta(max_length=limits.STATEMENT_LENGTH)]
Level = Annotated[int, Meta(ge=1, le=limits.LEVEL)]
Serial = Annotated[int, Meta(ge=1, le=10**9)]
Count = Annotated[int, Meta(ge=0, le=10**9)]
Number = Annotated[int, Meta(ge=-(10**15), le=10**15)]
Face = Annotated[int, Meta(ge=1, le=20)]
Stat = Annotated[int, Meta(ge=-limits.SHEET_NUMBER, le=limits.SHEET_NUMBER)]
HitPoints = Annotated[int, Meta(ge=1, le=limits.SHEET_NUMBER)]
# The lowest face that threatens a critical.
Threat = Annotated[int, Meta(ge=2, le=20)]
Multiplier = Annotated[int, Meta(ge=2, le=limits.CRITICAL_MULTIPLIER)]
Milliseconds = Annotated[int, Meta(ge=0, le=10**14)]
# A Discord user id. It is text because JSON tools round large numbers; empty once forgotten.
MemberId = Annotated[str, Meta(pattern=r"\A[0-9]{0,20}\Z")]
_N = "[1-9][0-9]{0,8}"
Key = Annotated[
    str, Meta(pattern=rf"\A(gm|party|(pc|npc|story):{_N}|(mob|ally:{_N}):.{{1,200}})\Z")
]
# Whose hit points: a character's or an NPC's key, or a monster's number, as its name recurs.
Body = Annotated[str, Meta(pattern=r"\A(pc|npc|foe):[1-9][0-9]{0,8}\Z")]
# "server/channel/message": a member's post.
PostLink = Annotated[str, Meta(pattern=r"\A[0-9]{1,20}/[0-9]{1,20}/[0-9]{1,20}\Z")]


class Value(Struct, frozen=True, gc=False):
    """Immutable, and never part of a cycle, so the garbage collector can skip it."""


class Member(Value, frozen=True):
    id: MemberId
    name: Text


class Party(Value, frozen=True):
    """Someone in the fiction, by the name they had at the time. See `keys` for the key."""

    key: Key
    name: Name


class Card(Value, frozen=True):
    """The message that shows a record and is kept up to date."""

    channel: int
    message: int


class Notice(Value, frozen=True):
    """A public message that is not a card: it tells of an entry, and may repeat a record."""

    id: int
    channel: int
    entry: int
    roll: int | None = None
    battle: int | None = None
    # It now tells only of the past, so only an undo can make it wrong.
    retired: bool = False

    @property
    def card(self) -> Card:
        return Card(self.channel, self.id)


class Record(Value, frozen=True):
    """One row of a server's or a table's state."""

    id: int | str

    @property
    def live(self) -> bool:
        """Whether it stays in memory. Others are read from the database when asked for."""
        return True


class Server(Record, frozen=True):
    id: int
    gm_role: int | None = None
    last_character: int = 0
    removed_at: int | None = None
    # When it last sent a command, to within a day, if it has the commands and not the bot.
    heard_at: int | None = None
    told_to_invite: bool = False
    # What a new table starts with.
    rules: HouseRules = HouseRules()


class Link(Record, frozen=True):
    """A channel, thread, forum or category that belongs to a table."""

    id: int
    table_id: int


class Attack(Record, frozen=True):
    """A table's saved attack, or a named roll on a sheet, which can be of any kind."""

    id: Count
    name: Name
    to_hit: Text
    damage: Text = ""
    effect: Text = ""
    near_margin: Count = 0
    near_damage: Text = ""
    near_effect: Text = ""
    kind: RollKind | None = "attack"
    threat: Threat = 20
    multiplier: Multiplier = 2
    # It came from a file, so the next import may change or remove it.
    imported: bool = False
    # The save that it asks for, or that each of its hits does (N1).
    save: Text = ""
    # Its dice are a list of other named rolls (N2).
    routine: bool = False
    # What its owner said that it deals, where neither its damage nor its name does (H1).
    said_type: DamageType | Literal["untyped"] | None = None
    # The effect of its name that it gives, and for how long (E4).
    gives: Text = ""
    rounds: Text = ""
    # Those two came from the file as well, and nobody has changed them.
    gives_imported: bool = False

    @property
    def dice(self) -> str:
        """What is rolled first, whatever the kind."""
        return self.to_hit

    @property
    def has_effect(self) -> bool:
        return bool(self.gives or self.rounds)


NamedRoll = Attack


class Sheet(Value, frozen=True):
    """What a creature brings to the d20 game. None is a number that nobody has given."""

    ac: Stat | None = None
    max_hp: HitPoints | None = None
    initiative: Stat | None = None
    rolls: Annotated[tuple[NamedRoll, ...], Meta(max_length=limits.NAMED_ROLLS)] = ()
    # A character's name in their file, by which the next import finds them under any other.
    imported_as: Name | None = None
    defences: Defences = ()
    touch: Stat | None = None
    flat_footed: Stat | None = None
    cmd: Stat | None = None
    # Those that the last import brought, so that the next can tell them from typed ones.
    imported_defences: Defences = ()


# What fate dice go by, and Join asks for only where they do.
FateFact = Literal["level", "alignment"]
Untold = Annotated[tuple[FateFact, ...], Meta(max_length=2)]


class Character(Record, frozen=True):
    id: Serial
    name: Name
    player: MemberId
    level: Level = 1
    ecl: Level | None = None
    alignment: Alignment = "N"
    statements: Annotated[tuple[Statement, ...], Meta(max_length=limits.STATEMENTS)] = ()
    deleted: bool = False
    # An import makes its own copies, so that a file can never reach an existing character.
    only_at: int | None = None
    sheet: Sheet | None = None
    # The GM who made them for their player.
    made_by: MemberId = ""
    # Nobody has given these. Their fields hold a stand-in, which no die may go by.
    untold: Untold = ()


class Table(Record, frozen=True):
    id: int
    server_id: int
    name: Name
    gms: tuple[MemberId, ...]
    rules: HouseRules = HouseRules()
    # The highest ever. Only a session's is reused after an undo: no old button hits a new thing.
    last_session: int = 0
    last_roll: int = 0
    last_serial: int = 0
    # After a restore, new rolls are numbered on from here, clear of those that it lost.
    roll_floor: int = 0
    # The last entry that a restore brought back. Lost ones may have had the numbers after it.
    restored_to: int = 0
    # Whether a GM has said which d20 game this is, or been asked to.
    system_question: Literal["unasked", "asked", "settled"] = "unasked"
    # Its first board asks which dice and which game, until a GM says. Undo brings it back.
    offers_setup: bool = False


class Pool(Record, frozen=True):
    id: str
    dice: int


# A seat notes its play only once in so many entries, so that a roll seldom rewrites it.
PLAYED_STRIDE = 100
Standing = Literal["chose", "given", "left", "unseated"]


class Seat(Record, frozen=True):
    """A character's place at a table. It outlasts sessions, so that the party returns."""

    id: Serial
    character_id: Serial
    # The player's first seat here holds their Story Dice, whichever character they play.
    first_seat: Serial
    present: bool = False
    dealt: bool = False
    story_dealt: bool = False
    gave_gm_die: bool = False
    # Who last seated or unseated them: their player ("chose", "left") or a GM.
    standing: Standing = "given"
    # Their player has played them here, or their maker has seated them.
    entrusted: bool = False
    # An entry in which they played, at most `PLAYED_STRIDE` before the last such.
    played_near: Count = 0


class Npc(Record, frozen=True):
    id: Serial
    name: Name
    level: Level
    alignment: Alignment
    hidden: bool = False
    removed: bool = False
    sheet: Sheet | None = None
    ecl: Level | None = None


class Monster(Record, frozen=True):
    """A kind of creature. A label of its name, with or without a number, is one of them."""

    id: Serial
    name: Name
    sheet: Sheet | None = None
    # It is a bestiary's creature that nobody has changed here, so a newer one may replace it.
    from_bestiary: bool = False


DeathSave = Literal["success", "failure", "two failures", "revived"]


class Blow(Value, frozen=True, omit_defaults=True):
    """Damage, or if negative healing, from one roll or else from one entry."""

    amount: Number
    roll: Serial | None = None
    entry: Serial | None = None
    # Where hit points stop at zero: the most that could be lost then.
    most: HitPoints | None = None
    # How much was lost in all when its action last changed that, for the action's card.
    left_lost: Count = 0
    left_temp: Count = 0
    # It gives temporary hit points, or takes only those (H7).
    temporary: bool = False
    # H9: the failed death saves that this damage is worth to someone at 0.
    failures: Annotated[int, Meta(ge=0, le=2)] = 1
    death_save: DeathSave | None = None


class Health(Record, frozen=True):
    """Hit points `lost`, which is what `earlier` comes to after each of the latest `blows`.

    Those are kept, since one may change after others have met zero or the maximum.
    """

    id: Body
    who: Party
    lost: Count = 0
    earlier: Count = 0
    blows: Annotated[tuple[Blow, ...], Meta(max_length=limits.BLOWS_KEPT)] = ()
    # A monster's, once it has left its battle.
    gone: bool = False
    # Temporary hit points, now and before the latest blows.
    temp: Count = 0
    earlier_temp: Count = 0

    @property
    def live(self) -> bool:
        return not self.gone


class Nickname(Record, frozen=True):
    """Whom a GM meant by part of a name, which is the `id`, when it could be any of `among`."""

    id: str
    key: Key
    among: tuple[Key, ...]


class JoinRequest(Record, frozen=True):
    """A Join at a locked table, under the number of its entry. It goes when the session ends."""

    id: Serial
    character_id: Serial
    by: Member
    channel: int = 0
    denied: bool = False


class Nudge(Record, frozen=True):
    """When a GM last pinged someone about the one thing that the `id` names."""

    id: str
    at: Milliseconds


class Session(Record, frozen=True):
    """The starting dice are copied from the settings, so that late arrivals get the same."""

    id: Serial
    name: Text
    started_at: Milliseconds
    first_entry: Serial
    fate_dice: StartingDice
    story_dice: StartingDice
    ended: bool = False
    # Discord's ids rise with time: a message with a lower id than this came before the session.
    since: int = 0
    card: Card | None = None
    warned: bool = False
    # Co-GMs who are players until it ends.
    sitting_out: tuple[MemberId, ...] = ()
    # The DCs that a GM has given for the Shenzi screech (A3).
    stun_dc: Stat | None = None
    fall_dc: Stat | None = None

    @property
    def live(self) -> bool:
        return not self.ended


class Place(Value, frozen=True):
    """Whose turn it is and where they stood, so that the order goes on if they move or leave."""

    entry: Serial
    who: Party
    initiative: Number | None
    modifier: Number


class BlockTurn(Value, frozen=True):
    """One character's turn in a block: which round's it is, and where they stood as it began."""

    seat: Serial
    round: Serial
    initiative: Number | None
    modifier: Number


class Battle(Record, frozen=True):
    id: Serial
    channel: int = 0
    round: Serial = 1
    everyone: bool = True
    ended: bool = False
    card: Card | None = None
    turn: Place | None = None
    # The turns that began together with that one, ended or not (B6).
    block: Annotated[tuple[BlockTurn, ...], Meta(max_length=limits.SEATS_PER_TABLE)] = ()

    @property
    def live(self) -> bool:
        return not self.ended


class Combatant(Record, frozen=True):
    id: str
    battle: Serial
    who: Party
    ac_bonus: Count = 0
    ac_round: Count = 0
    heal_round: Count = 0
    initiative: Number | None = None
    # What was added to the die, which settles a tie.
    modifier: Number = 0
    # The roll that `initiative` follows, until a GM moves them.
    initiative_roll: Serial | None = None
    # A monster's, from when something is first aimed at it.
    body: Body | None = None
    # The round of its next turn, once it has had one or been moved. Until then its place says.
    due_round: Count = 0


class Claim(Record, frozen=True):
    id: Serial
    who: Party
    by: Member
    trigger: Trigger
    note: Text = ""
    status: Literal["open", "approved", "denied", "lapsed"] = "open"
    judge: Member | None = None
    card: Card | None = None

    @property
    def live(self) -> bool:
        return self.status == "open"


class Opposed(Value, frozen=True):
    """The die that a counter rolled, at a table that rolls them."""

    die: Face
    face: Face


class Step(Value, frozen=True):
    """Fate dice put on a roll. `entry` is the ledger entry that began it."""

    entry: Serial
    kind: StepKind
    who: Party
    by: Member
    die: Face
    faces: Annotated[tuple[Face, ...], Meta(min_length=1)]
    answer: Literal["countered", "passed"] | None = None
    answered_by: Member | None = None
    opposed: Opposed | None = None
    # A standing order gave the answer.
    by_order: bool = False


OrderKind = Literal["fate", "fate_if_short", "counter", "end"]


class StandingOrder(Value, frozen=True, omit_defaults=True):
    """What a post asked to have done to a roll (P2). One bracket's rolls share its `number`."""

    number: Annotated[int, Meta(ge=1, le=limits.ACTION_LINES)]
    does: OrderKind
    # The fate dice that it added to this roll, and why it added no more than that.
    added: Annotated[int, Meta(ge=0, le=limits.FATE_DICE_PER_ROLL)] = 0
    stopped: Literal["not_needed", "out_of_reach", "no_dice", "no_use", "foe_down"] | None = None


class Story(Value, frozen=True):
    faces: Annotated[tuple[Annotated[int, Meta(ge=1, le=4)], ...], Meta(min_length=1, max_length=4)]
    statement: Statement = ""
    narration: Narration = ""
    consequence: LongText = ""
    narrator: Member | None = None
    # The post that was taken as the narration, consequence and all.
    post: PostLink | None = None


class Guard(Value, frozen=True, omit_defaults=True):
    """What stands between a blow and one creature: its defences then, and any Adjust (H5, H6)."""

    who: Party
    body: Body | None = None
    defences: DefencesMet = ()
    adjust: Adjust | None = None
    less: Reduction = 0
    # Hit points that were given back by hand, as less damage.
    given_back: Count = 0


class Critical(Value, frozen=True):
    """What a critical hit adds to damage. It is rolled once, and kept if it stops counting."""

    total: Number
    working: LongText
    counts: bool = True


Closing = Literal["next_roll", "gm", "round", "session", "resolved", "limit", "story", "turn"]
Source = Annotated[str, Meta(pattern=r"\A[0-9]{1,20}/[0-9]{1,20}/[0-9]{1,20}#[0-9]{1,4}\Z")]


class Roll(Record, frozen=True):
    """`base` is the total before fate dice: None when the bot never learned it."""

    id: Serial
    session: Serial
    at: Milliseconds
    owner: Party
    by: Member
    base: Number | None
    label: Text = ""
    working: LongText = ""
    natural: Face | None = None
    target: Number | None = None
    steps: tuple[Step, ...] = ()
    closed: Closing | None = None
    secret: bool = False
    damage: bool = False
    effect: LongText = ""
    story: Story | None = None
    # "server/channel/message#which total", for a roll read from another bot's message.
    source: Source | None = None
    channel: int = 0
    card: Card | None = None
    kind: RollKind | None = None
    # The table's when it was rolled, so that changing the setting changes no outcome.
    system: System | None = None
    # What the rolls on one card share: the first one's id, or on a check's own card, the check's.
    action: Serial | None = None
    on: Annotated[tuple[Party, ...], Meta(max_length=limits.ACTION_LINES)] = ()
    # The part of `target` that is a luck bonus.
    ac_bonus: Count = 0
    # The weapon as it was when rolled.
    attack: Attack | None = None
    near_effect: LongText = ""
    # The attack that led to this roll, which counts only while that has the outcome for it.
    follows: Serial | None = None
    role: Role | None = None
    counts: bool = True
    critical: Critical | None = None
    # It came from a later command than the rest of its action.
    joined: bool = False
    # What `/roll` was given, on the first roll that it made, to be suggested again.
    typed: Text = ""
    # Whose hit points it, or its damage, moves. One with no maximum at the time is not here.
    hurts: Annotated[tuple[Body, ...], Meta(max_length=limits.ACTION_LINES)] = ()
    # The damage of a near miss, which hurts whom the GM says.
    blast: bool = False
    # The post that asked for it, on the first roll that it made.
    post: PostLink | None = None
    # A hit that a new round left open for its target to fumble.
    held_over: bool = False
    # Only for `/gm attack`, which has no effect until the GM resolves it (A3).
    resolution: Literal["awaited", "resolved"] | None = None
    swing: Swing | None = None
    # Damage, part by part. Its `base` is their sum.
    parts: Parts = ()
    # Of those whom it, its damage or the damage that it saves against would hurt.
    guards: Annotated[tuple[Guard, ...], Meta(max_length=limits.ACTION_LINES)] = ()
    # The check that it answers, or whose damage it is.
    check: Serial | None = None
    # The checks that it has brought onto its action's card.
    calls: Annotated[tuple[Serial, ...], Meta(max_length=limits.ACTION_LINES + 1)] = ()
    death_save: bool = False
    # What effects did to it, which stays whatever becomes of them.
    modifiers: RollModifiers = ()
    # How long the effect of its hit lasts, once that is rolled.
    rounds: Count | None = None
    orders: Annotated[tuple[StandingOrder, ...], Meta(max_length=limits.ACTION_LINES)] = ()

    @property
    def live(self) -> bool:
        return self.closed is None

    @property
    def is_attack(self) -> bool:
        """The first release's attacks have a weapon, and no kind."""
        return self.kind == "attack" or self.attack is not None

    @property
    def is_answer(self) -> bool:
        return self.check is not None and not self.damage

    @property
    def called(self) -> bool:
        """Whether it is on a check's own card."""
        return self.check is not None and self.check == self.action


class Check(Record, frozen=True):
    """A called check. It takes a roll's number, which its answers have as their `action`."""

    id: Serial
    session: Serial
    at: Milliseconds
    by: Member
    what: Name
    kind: RollKind
    asked: Annotated[tuple[Party, ...], Meta(min_length=1, max_length=limits.ACTION_LINES)]
    dc: Number | None = None
    secret: bool = False
    closed: bool = False
    channel: int = 0
    card: Card | None = None
    # A made save takes none of its damage, and not half.
    negates: bool = False
    # Whose action asked for it (N1), if a GM did not just call it.
    caller: Party | None = None
    # The action whose card shows it, if it has no card of its own.
    action: Serial | None = None
    # The attack whose hit calls it, and whether that attack does so as it stands.
    follows: Serial | None = None
    counts: bool = True

    @property
    def shown_on(self) -> int:
        """The `action` of its damage and its answers."""
        return self.action or self.id

    @property
    def live(self) -> bool:
        return not self.closed


class Moment(Value, frozen=True):
    """A turn of a battle, or with no `turn` the start of one of its rounds."""

    battle: Serial
    round: Serial
    turn: Place | None = None


class ConcentrationSave(Value, frozen=True):
    """`blow` is the attack, the save or the damage that called for the `roll`."""

    action: Serial
    blow: Serial
    roll: Serial


class Effect(Record, frozen=True):
    """An effect on one creature. Those that were given together share their `entry` and name."""

    id: Serial
    name: Name
    who: Party
    gives: Gives
    maker: Party
    by: Member
    entry: Serial
    # The table's last roll when it was made. No earlier blow disturbs its maker.
    after_roll: Count = 0
    # The battle that it was made in, and ends with.
    battle: Serial | None = None
    rounds: Count | None = None
    to_turns_end: bool = False
    # When its rounds began to count, which they do only in a battle.
    since: Moment | None = None
    secret: bool = False
    # The card whose result it follows: a `roll`, or `on_failure` a `check` or that roll's rider.
    action: Serial | None = None
    roll: Serial | None = None
    check: Serial | None = None
    on_failure: bool = False
    # Whether that result gives it, as it stands.
    holds: bool = True
    saves: Annotated[
        tuple[ConcentrationSave, ...], Meta(max_length=limits.CONCENTRATION_SAVES)
    ] = ()
    # What has broken its maker's concentration, each of which a fate die may yet take back.
    breaks: tuple[Annotated[str, Meta(pattern=rf"\A(down|(roll|effect):{_N})\Z")], ...] = ()
    ended: bool = False

    @property
    def live(self) -> bool:
        return not self.ended

    @property
    def is_in_force(self) -> bool:
        return self.holds and not (self.breaks or self.ended)


class KnownEffect(Record, frozen=True):
    """What a name last gave at this table. A `secret` one is the GMs' alone."""

    id: Serial
    name: Name
    gives: Gives
    by: Member
    secret: bool = False


Shown = Session | Battle | Claim | Roll | Check

SERVER_KINDS: tuple[type[Record], ...] = (Server, Character, Link)
TABLE_KINDS: tuple[type[Record], ...] = (
    Table,
    Pool,
    Seat,
    Npc,
    Attack,
    Session,
    Battle,
    Combatant,
    Claim,
    Roll,
    Nickname,
    Check,
    Monster,
    Health,
    JoinRequest,
    Nudge,
    Effect,
    KnownEffect,
)
