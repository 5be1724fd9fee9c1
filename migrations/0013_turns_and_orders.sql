ALTER TABLE rolls ADD COLUMN orders TEXT NOT NULL DEFAULT '[]';
CREATE INDEX ledger_by_post ON ledger (table_id, json_extract(facts, '$.post'))
    WHERE json_extract(facts, '$.post') IS NOT NULL;

ALTER TABLE battles ADD COLUMN block TEXT NOT NULL DEFAULT '[]';
ALTER TABLE characters ADD COLUMN untold TEXT NOT NULL DEFAULT '[]';
ALTER TABLE tables ADD COLUMN offers_setup INTEGER NOT NULL DEFAULT 0;
