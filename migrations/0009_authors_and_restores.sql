-- After a restore, new rolls are numbered on from here.
ALTER TABLE tables ADD COLUMN roll_floor INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN restored_to INTEGER NOT NULL DEFAULT 0;

-- When each row took its number, by Discord's clock, or 0 if that is not known.
ALTER TABLE characters ADD COLUMN numbered_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN numbered_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE npcs ADD COLUMN numbered_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE monsters ADD COLUMN numbered_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE battles ADD COLUMN numbered_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE claims ADD COLUMN numbered_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rolls ADD COLUMN numbered_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE checks ADD COLUMN numbered_at INTEGER NOT NULL DEFAULT 0;

ALTER TABLE characters ADD COLUMN made_by TEXT NOT NULL DEFAULT '';
ALTER TABLE seats ADD COLUMN standing TEXT NOT NULL DEFAULT 'given';
ALTER TABLE seats ADD COLUMN entrusted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN played_near INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN system_question TEXT NOT NULL DEFAULT 'unasked';

-- Only a character who was made and seated by one command has left a trace of their maker.
UPDATE characters SET made_by = made.maker
FROM (
    SELECT server_id, json_extract(edit.value, '$[1]') AS id, json_extract("by", '$.id') AS maker
    FROM ledger JOIN tables ON tables.id = table_id, json_each(trace, '$[0]') AS edit
    WHERE kind = 'join' AND json_extract(edit.value, '$[0]') = 'Character'
        AND json_type(edit.value, '$[2]') = 'null'
) AS made
WHERE characters.server_id = made.server_id AND characters.id = made.id
    AND player NOT IN ('', made.maker);

-- What bot/play/engine/attendance.py would have noted. An imported entry has no interaction, and
-- can name anyone, so nobody chose it.
WITH named AS (
    SELECT seats.table_id, seats.id AS seat, ledger.id AS entry, kind, party.key AS place,
        interaction_id IS NOT NULL AND player != '' AND player IN (
            json_extract("by", '$.id'), iif(kind = 'join', coalesce(json_extract(member, '$.id'), ''), '')
        ) AS by_player,
        interaction_id IS NOT NULL AND made_by != '' AND made_by = json_extract("by", '$.id') AS by_maker
    FROM ledger CROSS JOIN json_each(who) AS party
    CROSS JOIN seats ON seats.table_id = ledger.table_id
        AND seats.id = CAST(substr(json_extract(party.value, '$.key'), 4) AS INTEGER)
    CROSS JOIN tables ON tables.id = ledger.table_id
    CROSS JOIN characters ON characters.server_id = tables.server_id AND characters.id = character_id
    WHERE json_extract(party.value, '$.key') LIKE 'pc:%'
        AND kind NOT IN ('character_edit', 'character_delete', 'sheet', 'level_up', 'turn', 'round')
), judged AS (
    SELECT *, CASE
        WHEN kind = 'leave' OR (kind = 'join' AND place > 0) THEN iif(by_player, 'left', 'unseated')
        WHEN by_player AND place = 0 THEN 'chose'
        WHEN kind = 'join' THEN 'given'
    END AS standing FROM named
), latest AS (
    SELECT table_id, seat,
        substr(max(iif(standing IS NULL, NULL, printf('%010d', entry) || standing)), 11) AS standing,
        max(standing IS 'chose' OR (by_maker AND kind != 'leave')) AS entrusted,
        max(entry * (kind IN (
            'session_start', 'join', 'sit_out', 'story', 'roll', 'boost', 'help', 'fumble',
            'counter', 'ac', 'heal', 'award', 'claim', 'adjust'))) AS played_near
    FROM judged GROUP BY table_id, seat
)
UPDATE seats SET standing = coalesce(latest.standing, 'given'), entrusted = latest.entrusted,
    played_near = latest.played_near
FROM latest WHERE seats.table_id = latest.table_id AND seats.id = latest.seat;

UPDATE tables SET system_question = 'settled' WHERE id IN (
    SELECT table_id FROM ledger WHERE kind = 'settings' AND instr(facts, '"field":"system"'));

ALTER TABLE rolls ADD COLUMN held_over INTEGER NOT NULL DEFAULT 0;
ALTER TABLE combatants ADD COLUMN due_round INTEGER NOT NULL DEFAULT 0;

-- In a battle that is in mid-round, those above whoever has the turn have had theirs.
UPDATE combatants SET due_round = battles.round + 1
FROM battles
WHERE battles.table_id = combatants.table_id AND battles.id = combatants.battle
    AND combatants.initiative > json_extract(battles.turn, '$.initiative');
