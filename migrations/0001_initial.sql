-- Columns are named after the fields in bot/rules/records.py and bot/rules/ledger.py.
-- A field that holds a list or another value is stored as JSON text.

-- Facts about the process that owns this file, such as its shard layout.
CREATE TABLE host (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    gm_role INTEGER,
    last_character INTEGER NOT NULL DEFAULT 0,
    removed_at INTEGER
);

CREATE TABLE characters (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    player TEXT NOT NULL,
    level INTEGER NOT NULL CHECK (level >= 1),
    ecl INTEGER,
    alignment TEXT NOT NULL,
    statements TEXT NOT NULL,
    deleted INTEGER NOT NULL,
    only_at INTEGER,
    PRIMARY KEY (server_id, id)
) WITHOUT ROWID;

-- A table's id is that of the interaction which opened it, so it is unique on any bot.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    name TEXT NOT NULL,
    gms TEXT NOT NULL,
    rules TEXT NOT NULL,
    last_session INTEGER NOT NULL,
    last_roll INTEGER NOT NULL,
    last_serial INTEGER NOT NULL
);
CREATE INDEX tables_by_server ON tables (server_id);

CREATE TABLE links (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    id INTEGER NOT NULL,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    PRIMARY KEY (server_id, id)
) WITHOUT ROWID;
CREATE INDEX links_by_table ON links (table_id);

CREATE TABLE pools (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    id TEXT NOT NULL,
    dice INTEGER NOT NULL CHECK (dice >= 0),
    PRIMARY KEY (table_id, id)
) WITHOUT ROWID;

CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    id INTEGER NOT NULL,
    character_id INTEGER NOT NULL,
    first_seat INTEGER NOT NULL,
    present INTEGER NOT NULL,
    dealt INTEGER NOT NULL,
    story_dealt INTEGER NOT NULL,
    gave_gm_die INTEGER NOT NULL,
    PRIMARY KEY (table_id, id)
) WITHOUT ROWID;

CREATE TABLE npcs (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    level INTEGER NOT NULL CHECK (level >= 1),
    alignment TEXT NOT NULL,
    hidden INTEGER NOT NULL,
    removed INTEGER NOT NULL,
    PRIMARY KEY (table_id, id)
) WITHOUT ROWID;

CREATE TABLE attacks (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    to_hit TEXT NOT NULL,
    damage TEXT NOT NULL,
    effect TEXT NOT NULL,
    near_margin INTEGER NOT NULL,
    near_damage TEXT NOT NULL,
    near_effect TEXT NOT NULL,
    PRIMARY KEY (table_id, id)
) WITHOUT ROWID;

CREATE TABLE sessions (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    started_at INTEGER NOT NULL,
    first_entry INTEGER NOT NULL,
    fate_dice INTEGER NOT NULL,
    story_dice INTEGER NOT NULL,
    ended INTEGER NOT NULL,
    since INTEGER NOT NULL,
    card TEXT,
    warned INTEGER NOT NULL,
    PRIMARY KEY (table_id, id)
) WITHOUT ROWID;
CREATE UNIQUE INDEX live_sessions ON sessions (table_id) WHERE ended = 0;

CREATE TABLE battles (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    id INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    round INTEGER NOT NULL,
    everyone INTEGER NOT NULL,
    ended INTEGER NOT NULL,
    card TEXT,
    PRIMARY KEY (table_id, id)
) WITHOUT ROWID;
CREATE INDEX live_battles ON battles (table_id) WHERE ended = 0;

CREATE TABLE combatants (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    id TEXT NOT NULL,
    battle INTEGER NOT NULL,
    who TEXT NOT NULL,
    ac_bonus INTEGER NOT NULL,
    ac_round INTEGER NOT NULL,
    heal_round INTEGER NOT NULL,
    PRIMARY KEY (table_id, id)
) WITHOUT ROWID;

CREATE TABLE claims (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    id INTEGER NOT NULL,
    who TEXT NOT NULL,
    "by" TEXT NOT NULL,
    "trigger" TEXT NOT NULL,
    note TEXT NOT NULL,
    status TEXT NOT NULL,
    judge TEXT,
    card TEXT,
    PRIMARY KEY (table_id, id)
) WITHOUT ROWID;
CREATE INDEX live_claims ON claims (table_id) WHERE status = 'open';

CREATE TABLE rolls (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    id INTEGER NOT NULL,
    session INTEGER NOT NULL,
    at INTEGER NOT NULL,
    owner TEXT NOT NULL,
    "by" TEXT NOT NULL,
    base INTEGER,
    label TEXT NOT NULL,
    working TEXT NOT NULL,
    "natural" INTEGER,
    target INTEGER,
    steps TEXT NOT NULL,
    closed TEXT,
    secret INTEGER NOT NULL,
    damage INTEGER NOT NULL,
    effect TEXT NOT NULL,
    story TEXT,
    strike TEXT,
    source TEXT,
    channel INTEGER NOT NULL,
    card TEXT,
    UNIQUE (table_id, id)
);
CREATE INDEX live_rolls ON rolls (table_id) WHERE closed IS NULL;
CREATE UNIQUE INDEX rolls_by_source ON rolls (table_id, source) WHERE source IS NOT NULL;

-- Append-only, except that erasing a member rewrites the entries that name them.
-- `interaction_id` makes a replayed interaction change nothing. `trace` is what undo needs.
-- Rows go in by arrival: WITHOUT ROWID would shuffle pages, leaving copies that erasure misses.
CREATE TABLE ledger (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    id INTEGER NOT NULL,
    session INTEGER NOT NULL,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    "by" TEXT NOT NULL,
    who TEXT NOT NULL,
    movements TEXT NOT NULL,
    text TEXT NOT NULL,
    detail TEXT NOT NULL,
    member TEXT,
    roll INTEGER,
    secret INTEGER NOT NULL,
    die INTEGER,
    faces TEXT NOT NULL,
    total INTEGER,
    outcome TEXT,
    turned INTEGER NOT NULL,
    undoes INTEGER,
    interaction_id INTEGER UNIQUE,
    trace TEXT,
    UNIQUE (table_id, id)
);
CREATE UNIQUE INDEX ledger_undos ON ledger (table_id, undoes) WHERE undoes IS NOT NULL;
