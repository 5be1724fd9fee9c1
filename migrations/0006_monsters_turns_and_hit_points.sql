CREATE TABLE monsters (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    sheet TEXT,
    UNIQUE (table_id, id)
);

CREATE TABLE health (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    id TEXT NOT NULL,
    who TEXT NOT NULL,
    lost INTEGER NOT NULL CHECK (lost >= 0),
    earlier INTEGER NOT NULL,
    blows TEXT NOT NULL,
    gone INTEGER NOT NULL,
    UNIQUE (table_id, id)
);
CREATE INDEX live_health ON health (table_id) WHERE gone = 0;

ALTER TABLE battles ADD COLUMN turn TEXT;

ALTER TABLE combatants ADD COLUMN initiative INTEGER;
ALTER TABLE combatants ADD COLUMN modifier INTEGER NOT NULL DEFAULT 0;
ALTER TABLE combatants ADD COLUMN initiative_roll INTEGER;
ALTER TABLE combatants ADD COLUMN body TEXT;

-- Earlier rolls hurt nobody, so everyone begins at their maximum.
ALTER TABLE rolls ADD COLUMN hurts TEXT NOT NULL DEFAULT '[]';
ALTER TABLE rolls ADD COLUMN blast INTEGER NOT NULL DEFAULT 0;

ALTER TABLE ledger ADD COLUMN hit_points TEXT NOT NULL DEFAULT '[]';
