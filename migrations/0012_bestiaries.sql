-- A GM's creatures on a server. No state holds them: one is read when it is named.
CREATE TABLE bestiaries (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    keeper TEXT NOT NULL,
    -- The name without capitals, accents or punctuation.
    words TEXT NOT NULL,
    system TEXT NOT NULL,
    name TEXT NOT NULL,
    -- JSON, as in a bestiary's export.
    creature TEXT NOT NULL,
    UNIQUE (server_id, keeper, words, system)
);
-- So that a search by name reads no creature.
CREATE INDEX bestiary_names ON bestiaries (server_id, keeper, words, system, name);

ALTER TABLE monsters ADD COLUMN from_bestiary INTEGER NOT NULL DEFAULT 0;
ALTER TABLE attacks ADD COLUMN gives_imported INTEGER NOT NULL DEFAULT 0;
