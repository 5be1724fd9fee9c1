-- A table with no server is out of everyone's reach: it is being imported, or has been deleted.
-- SQLite can drop a NOT NULL only by rebuilding the table.
CREATE TABLE new_tables (
    id INTEGER PRIMARY KEY,
    server_id INTEGER REFERENCES servers ON DELETE CASCADE,
    name TEXT NOT NULL,
    gms TEXT NOT NULL,
    rules TEXT NOT NULL,
    last_session INTEGER NOT NULL,
    last_roll INTEGER NOT NULL,
    last_serial INTEGER NOT NULL
);
INSERT INTO new_tables SELECT * FROM tables;
-- Or the old pages would keep names that are erased later.
PRAGMA secure_delete = ON;
DROP TABLE tables;
ALTER TABLE new_tables RENAME TO tables;
CREATE INDEX tables_by_server ON tables (server_id);

-- A slice of a table's history as an erasure will leave it: a JSON list of rows for `target`.
CREATE TABLE rewrites (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    target TEXT NOT NULL,
    records TEXT NOT NULL
);

-- The tables whose rewrites must be applied. Any others belong to an erasure not yet committed.
CREATE TABLE due_rewrites (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE
);
