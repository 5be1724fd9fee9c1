-- Facts about the process that owns this file, such as its shard layout.
CREATE TABLE host (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE servers (
    id INTEGER PRIMARY KEY
);
