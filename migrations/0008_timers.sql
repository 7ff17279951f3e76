-- A stored time at which a named job is due. Setting a timer again replaces its row, so each setting has a new id.
CREATE TABLE timers (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    job       TEXT NOT NULL,
    subject   INTEGER NOT NULL, -- the id of the race, server or game that the job is about
    server_id INTEGER,          -- decides which process runs the job; NULL outside servers
    due_at    REAL NOT NULL,
    set_at    REAL NOT NULL,
    UNIQUE (job, subject)
);
CREATE INDEX due_timers ON timers (job, due_at);

-- A public message that the bot keeps up to date. It is behind while it has a timer whose job is 'redraw ' || kind.
CREATE TABLE live_messages (
    kind       TEXT NOT NULL,
    subject    INTEGER NOT NULL,
    server_id  INTEGER,
    channel_id INTEGER NOT NULL,
    reachable  INTEGER NOT NULL,           -- whether the bot can edit there without an interaction's token
    may_attach INTEGER NOT NULL,
    message_id INTEGER,                    -- NULL if it was never posted, or has been deleted
    edition    INTEGER NOT NULL DEFAULT 0, -- each edition is a new message; for a morning post, the date's ordinal
    claimed_at REAL,                       -- the first attempt to post whose result is unknown
    tried_at   REAL,                       -- the latest attempt
    PRIMARY KEY (kind, subject)
) WITHOUT ROWID;
CREATE INDEX live_messages_by_server ON live_messages (server_id);

INSERT INTO live_messages (kind, subject, server_id, channel_id, reachable, may_attach, message_id)
SELECT 'race', id, server_id, channel_id, reachable, may_attach, message_id FROM races;
INSERT INTO timers (job, subject, server_id, due_at, set_at)
SELECT 'race', id, server_id, 0, 0 FROM races WHERE NOT closed UNION ALL
SELECT 'redraw race', id, server_id, 0, 0 FROM races WHERE shown < revision;

INSERT INTO live_messages (kind, subject, server_id, channel_id, reachable, may_attach, message_id, edition, claimed_at)
SELECT 'morning', scope_id, scope_id, coalesce(channel_id, 0), 1, 0, message_id,
       coalesce(CAST(julianday(day) - 1721424.5 AS INTEGER), 0), claimed_at FROM morning_posts;
INSERT INTO timers (job, subject, server_id, due_at, set_at)
SELECT 'morning', scope_id, scope_id, next_at, shown_at FROM morning_posts WHERE next_at IS NOT NULL UNION ALL
SELECT 'redraw morning', scope_id, scope_id, 0, 0 FROM morning_posts WHERE shown < revision AND message_id;

CREATE TABLE new_morning_posts (
    scope_id    INTEGER PRIMARY KEY,
    stopped     TEXT,                      -- why the bot cannot post, until a manager changes the settings
    day         TEXT,                      -- of the newest post, which may still be on its way
    issued_at   REAL NOT NULL DEFAULT 0,   -- when that post fell due, by the host's clock
    earlier_day TEXT,                      -- of the post before it, in case that clock was wrong
    ahead_day   TEXT                       -- of a post that was sent before the clock went back; it is not sent again
);
INSERT INTO new_morning_posts (scope_id, stopped, day, issued_at)
SELECT scope_id, stopped, day, shown_at FROM morning_posts;
DROP TABLE morning_posts;
ALTER TABLE new_morning_posts RENAME TO morning_posts;

-- A race has a round, and is no longer the same row as that round.
CREATE TABLE new_races (
    id         INTEGER PRIMARY KEY, -- the interaction that began it
    scope_id   INTEGER NOT NULL,
    server_id  INTEGER,
    channel_id INTEGER NOT NULL,
    minutes    INTEGER NOT NULL,
    round_id   INTEGER NOT NULL,
    ends_at    REAL NOT NULL,
    closed     INTEGER NOT NULL,
    revision   INTEGER NOT NULL     -- rises with every change to the race or to a try at it
);
INSERT INTO new_races SELECT id, scope_id, server_id, channel_id, minutes, id, ends_at, closed, revision FROM races;
DROP TABLE races;
ALTER TABLE new_races RENAME TO races;
CREATE UNIQUE INDEX one_open_race ON races (channel_id) WHERE NOT closed;
CREATE INDEX races_by_scope ON races (scope_id);
CREATE TRIGGER race_deleted AFTER DELETE ON races BEGIN
    DELETE FROM live_messages WHERE kind = 'race' AND subject = old.id;
    DELETE FROM timers WHERE job IN ('race', 'redraw race') AND subject = old.id;
END;

ALTER TABLE rounds ADD COLUMN race_id INTEGER REFERENCES races ON DELETE CASCADE;
UPDATE rounds SET race_id = id WHERE id IN (SELECT id FROM races);
CREATE INDEX rounds_by_race ON rounds (race_id) WHERE race_id IS NOT NULL;

-- Racers whose time ran out had no result. Record each as a loss.
CREATE TEMP TABLE timed_out AS
SELECT g.*, (SELECT count(*) FROM turns WHERE game_id = g.id AND NOT undone) AS guesses,
       (SELECT language FROM lexicons WHERE id = lexicon_id) AS language,
       local_date(active_at, (SELECT json_extract(settings, '$.time_zone') FROM scopes
                               WHERE id = g.scope_id AND settings NOT GLOB '*"UTC[+-]*')) AS ended_on
  FROM races CROSS JOIN games AS g ON g.round_id = races.id AND g.round_id != 0
 WHERE outcome IS NOT NULL AND NOT EXISTS (SELECT 1 FROM results WHERE game_id = g.id);
INSERT INTO results (scope_id, game_id, ended_at, won, ranked, guesses, kind, played, counted_on)
SELECT scope_id, id, active_at, 0, 0, guesses, 'race', guesses > given, ended_on FROM timed_out;
INSERT INTO shares (scope_id, player_id, game_id, ended_at, won, ranked, guesses, points, kind, rules, par, seconds,
                    worth, counted_on)
SELECT scope_id, owner_id, id, active_at, 0, 0, guesses, 0, 'race',
       'classic ' || length || ' ' || hard || CASE language WHEN 'en' THEN '' ELSE ' ' || language END, par,
       active_at - started_at, 0, ended_on
  FROM timed_out WHERE guesses > given;
DROP TABLE timed_out;
