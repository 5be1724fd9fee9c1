-- Every setting that is left out has its default.
ALTER TABLE servers ADD COLUMN rules TEXT NOT NULL DEFAULT '{}';

ALTER TABLE sessions ADD COLUMN sitting_out TEXT NOT NULL DEFAULT '[]';

ALTER TABLE rolls ADD COLUMN post TEXT;
CREATE UNIQUE INDEX rolls_by_post ON rolls (table_id, post) WHERE post IS NOT NULL;

CREATE TABLE join_requests (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    id INTEGER NOT NULL,
    character_id INTEGER NOT NULL,
    "by" TEXT NOT NULL,
    channel INTEGER NOT NULL,
    denied INTEGER NOT NULL,
    UNIQUE (table_id, id)
);

CREATE TABLE nudges (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    id TEXT NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (table_id, id)
) WITHOUT ROWID;
