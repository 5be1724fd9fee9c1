"""Every limit on a game, each far above real play. docs/limits.md lists them for users."""

NAME_LENGTH = 50
TEXT_LENGTH = 200
NARRATION_LENGTH = 1_000
# The longest message that Discord takes.
POST_LENGTH = 4_000
# As long as anything that autocomplete can offer.
LOOKUP_LENGTH = 100
LIST_LENGTH = 6_000
NAMES_IN_A_LIST = 200
STATEMENTS = 8
# With a prefix, a statement has to fit the 100 characters of a menu's value.
STATEMENT_LENGTH = 95
LEVEL = 999

DICE_AT_ONCE = 1_000
FATE_DICE_PER_ROLL = 5_000
STEPS_PER_ROLL = 50
STARTING_DICE = 99
TYPED_NUMBER = 1_000_000_000
ACTION_LINES = 50
# A line may lead to a confirmation, damage for a hit and a near miss, and a save with its damage.
ROLLS_PER_ACTION = 6 * ACTION_LINES
# Checks, saves with no dice and effects with none. Each may be a message of its own.
CALLS_PER_POST = 5
# As many as a panel's menus hold.
NAMED_ROLLS = 100
SHEET_NUMBER = 99_999
CRITICAL_MULTIPLIER = 6
INITIATIVE_ROLLS = 2 * ACTION_LINES
MONSTERS_OF_A_KIND = 999
BLOWS_KEPT = 100
DEFENCES = 30
DEFENCES_LENGTH = 1_000
# More than fit in the length of a roll.
DAMAGE_PARTS = 100
EFFECT_TERMS = 10
EFFECTS_ON_A_CREATURE = 20
# Each term of each effect on a roller and a target, with room for their conditions.
MODIFIERS_ON_A_ROLL = 500
ROUNDS = 100_000
CONCENTRATION_SAVES = 100

EFFECTS_PER_TABLE = 1_000
KNOWN_EFFECTS_PER_TABLE = 200
TABLES_PER_SERVER = 1_000
CHARACTERS_PER_SERVER = 10_000
CHARACTERS_PER_MEMBER = 1_000
TABLES_PER_CHARACTER = 200
SEATS_PER_TABLE = 500
SEATS_PER_PLAYER = 2
NPCS_PER_TABLE = 1_000
MONSTERS_PER_TABLE = 1_000
# For each GM on a server.
BESTIARY_CREATURES = 5_000
ATTACKS_PER_TABLE = 500
GMS_PER_TABLE = 20
COMBATANTS_PER_TABLE = 1_000
BATTLES_PER_TABLE = 25
OPEN_ROLLS_PER_TABLE = 500
OPEN_CLAIMS_PER_TABLE = 100
OPEN_CHECKS_PER_TABLE = 100
NICKNAMES_PER_TABLE = 500
JOIN_REQUESTS_PER_TABLE = 100

HOURS_BETWEEN_NUDGES = 24
# As many as one message can mention and tell of.
NUDGES_AT_ONCE = 20

COMMAND_BURST = 1_500
COMMANDS_PER_SECOND = 10
# An export, an import or an erasure counts as this many commands.
HEAVY_COMMAND = 5
# Exact odds count as one more command for each of this many dice.
DICE_PER_COMMAND = 10

IMPORT_BYTES = 200 * 2**20
IMPORT_ENTRIES = 500_000
# A stored roll may have this many, which is more than play now adds.
IMPORT_STEPS_PER_ROLL = 200
# Play compresses about 20 to 1, one entry repeated 65 to 1, and a gzip bomb 1,000 to 1.
IMPORT_COMPRESSION = 200
IMPORT_RECORD_BYTES = 2 * 2**20
IMPORT_SECONDS = 300
IMPORT_MEMORY_BYTES = 2_048 * 2**20

SHEET_BYTES = 20 * 2**20
SHEET_UNPACKED_BYTES = 100 * 2**20
SHEET_ZIP_MEMBERS = 50_000
SHEET_LINES = 500_000
SHEET_CREATURES = 5_000
SHEET_SECONDS = 45
SHEET_MEMORY_BYTES = 512 * 2**20
# The most that a Discord form takes.
PASTE_LENGTH = 4_000
PREVIEWS_EACH = 20
PREVIEW_MINUTES = 60

DAYS_KEPT_AFTER_REMOVAL = 30
# Discord never says when a server that has only the commands removes them.
DAYS_KEPT_IN_SILENCE = 365
