ALTER TABLE servers ADD COLUMN heard_at INTEGER;
ALTER TABLE servers ADD COLUMN told_to_invite INTEGER NOT NULL DEFAULT 0;

CREATE TABLE nicknames (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    id TEXT NOT NULL,
    "key" TEXT NOT NULL,
    among TEXT NOT NULL,
    UNIQUE (table_id, id)
);

-- Public messages that are not a record's card, so that they can be corrected. It holds no text.
CREATE TABLE posts (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    id INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    roll INTEGER,
    battle INTEGER,
    retired INTEGER NOT NULL,
    PRIMARY KEY (table_id, id)
) WITHOUT ROWID;
CREATE INDEX posts_by_entry ON posts (table_id, entry);
CREATE INDEX posts_by_roll ON posts (table_id, roll) WHERE roll IS NOT NULL;
CREATE INDEX posts_by_battle ON posts (table_id, battle) WHERE battle IS NOT NULL;
