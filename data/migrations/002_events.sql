-- The old log's pages are overwritten, so that a later erasure leaves no copy of an entry behind.
PRAGMA secure_delete = ON;
BEGIN;

-- Which entries are about each character.
CREATE TABLE log_characters (
    table_id  INTEGER NOT NULL,
    character TEXT    NOT NULL,
    number    INTEGER NOT NULL,
    PRIMARY KEY (table_id, character, number)
) WITHOUT ROWID;
INSERT INTO log_characters
SELECT table_id, each.key, number FROM log, json_each(iif(json_valid(body), body, '{}'), '$.characters') AS each;

-- Entries hold events. What an entry said becomes one event that holds its text.
ALTER TABLE log RENAME TO sentences;
CREATE TABLE log (
    table_id    INTEGER NOT NULL,
    number      INTEGER NOT NULL,
    interaction INTEGER NOT NULL,
    member      INTEGER NOT NULL,
    message     INTEGER,
    body        TEXT    NOT NULL,
    PRIMARY KEY (table_id, number)
);
INSERT INTO log
SELECT table_id, number, interaction, member, message, CASE WHEN json_valid(body) THEN json_set(
    json_remove(body, '$.text', '$.cover'),
    '$.events', json_array(json_object(
        'kind', 'text', 'text', json_extract(body, '$.text'), 'cover', json_extract(body, '$.cover'),
        'seen', iif(json_extract(body, '$.cover') = '', 'whole', 'in outline'))),
    '$.place', json_extract(body, '$.channel')
) ELSE body END FROM sentences;
DROP TABLE sentences;
CREATE UNIQUE INDEX log_by_interaction ON log (interaction);

-- Where each card that follows the table is shown. See bot/store/posts.py.
CREATE TABLE posts (
    table_id INTEGER NOT NULL,
    kind     TEXT    NOT NULL,
    key      TEXT    NOT NULL,
    message  INTEGER NOT NULL,
    unfolded INTEGER NOT NULL,
    channel  INTEGER NOT NULL,
    place    INTEGER NOT NULL,
    at       REAL    NOT NULL,
    digest   INTEGER NOT NULL,
    PRIMARY KEY (table_id, kind, key, message)
) WITHOUT ROWID;
INSERT INTO posts
SELECT table_id, iif(id IN ('encounter', 'party'), id, 'call'), iif(id IN ('encounter', 'party'), '', id),
    json_extract(body, '$.message'), 0, json_extract(body, '$.channel'), json_extract(body, '$.channel'),
    json_extract(body, '$.at'), 0
FROM records WHERE kind = 'post' AND json_valid(body);
DELETE FROM records WHERE kind = 'post';

-- Players know a narrator-run character who has rolled in the open or is in the encounter.
UPDATE records SET body = json_set(body, '$.known', json('true'))
WHERE kind = 'character' AND json_valid(body) AND json_extract(body, '$.owner') = 0 AND (table_id, id) IN (
    SELECT table_id, json_extract(body, '$.character') FROM records
    WHERE kind = 'roll' AND json_valid(body) AND json_extract(body, '$.owner') = 0
        AND (json_extract(body, '$.revealed') OR json_extract(body, '$.result.request.secrecy') = 'open')
    UNION
    SELECT table_id, each.key FROM records, json_each(iif(json_valid(body), body, '{}'), '$.state.fighters') AS each
    WHERE kind = 'encounter'
);

-- A narrator who was appointed and never acted has data at that table too.
INSERT OR IGNORE INTO visitors
SELECT table_id, each.value, (SELECT max(guild) FROM visitors WHERE visitors.table_id = records.table_id)
FROM records, json_each(iif(json_valid(body), body, '{}'), '$.narrators') AS each WHERE kind = 'settings';

-- A server may play on without the bot user. Then `at` is its last interaction. Which of the servers
-- now absent do so is not known, so those that have played in the day before being noted, or since, count.
ALTER TABLE departures ADD COLUMN plays_on INTEGER NOT NULL DEFAULT 0;
UPDATE departures SET plays_on = 1 WHERE at - 86400 < (
    SELECT max((
        SELECT json_extract(body, '$.at') FROM log
        WHERE log.table_id = visitors.table_id AND json_valid(body) ORDER BY number DESC LIMIT 1
    )) FROM visitors WHERE visitors.guild = departures.guild
);

CREATE INDEX waits_by_due ON records (json_extract(body, '$.due')) WHERE kind = 'wait';

-- Log entries from a file that is still being imported. See bot/store/importing.py.
CREATE TABLE imports (
    table_id INTEGER PRIMARY KEY,
    after    INTEGER NOT NULL
);

DROP TABLE facts;

PRAGMA user_version = 2;
COMMIT;
