-- One row, about the database itself.
CREATE TABLE installation (
    application_id INTEGER,                -- the Discord application that it belongs to; NULL until one has run on it
    restored_at    REAL NOT NULL DEFAULT 0 -- when it was last opened as a restored backup
);
INSERT INTO installation DEFAULT VALUES;

-- Erasures that a backup, or a command still on its way, could otherwise undo.
DROP TABLE erasures;
CREATE TABLE erasures (
    digest      TEXT NOT NULL,    -- a one-way hash of the player's id
    interaction INTEGER NOT NULL, -- that asked for the erasure. Ids rise with time
    at          REAL NOT NULL,
    PRIMARY KEY (digest, interaction)
) WITHOUT ROWID;

-- Times are now Discord's. Every timer is made due, so that its job works out its time again.
CREATE TEMP TABLE old_timers AS SELECT * FROM timers;
DROP TABLE timers;
CREATE TABLE timers (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    job       TEXT NOT NULL,
    subject   INTEGER NOT NULL, -- the id of the race, server or game that the job is about
    server_id INTEGER,          -- decides which process runs the job; NULL outside servers
    due_at    REAL NOT NULL,
    failures  INTEGER NOT NULL, -- of its job, since the timer was set
    UNIQUE (job, subject)
);
CREATE INDEX due_timers ON timers (job, failures > 0, due_at);
INSERT INTO timers SELECT id, job, subject, server_id, 0, 0 FROM old_timers;
DROP TABLE old_timers;

CREATE TABLE new_morning_posts (
    scope_id INTEGER PRIMARY KEY,
    stopped  TEXT, -- why the bot cannot post, until a manager changes the settings
    day      TEXT  -- of the newest post, which may still be on its way
);
INSERT INTO new_morning_posts SELECT scope_id, stopped, day FROM morning_posts;
DROP TABLE morning_posts;
ALTER TABLE new_morning_posts RENAME TO morning_posts;

-- A post that a host's clock dated in the future would hold back every post until that date.
UPDATE live_messages SET edition = 0, message_id = NULL
 WHERE kind = 'morning' AND edition > julianday('now', '+2 days') - 1721424.5
   AND edition > (SELECT julianday(coalesce(max(active_at), 0), 'unixepoch', '+30 days') - 1721424.5 FROM games);

-- `clean_words` is now on by default. The Set up form stored every one of its boxes, whether or not it was touched.
UPDATE scopes SET settings = json_remove(settings, '$.clean_words')
 WHERE (SELECT count(*) FROM json_each(settings) WHERE key IN ('solo_daily', 'threads', 'hints', 'vote')) = 4
   AND NOT json_extract(settings, '$.clean_words');

CREATE INDEX open_games ON games (scope_id, round_id, owner_id) WHERE outcome IS NULL;
CREATE INDEX open_private_games ON games (owner_id) WHERE outcome IS NULL AND owner_id != 0;
CREATE INDEX open_tries ON games (round_id) WHERE outcome IS NULL AND round_id != 0;
