-- A round is one puzzle that players try on boards of their own: a date's own daily, or a race.
CREATE TABLE rounds (
    id         INTEGER PRIMARY KEY, -- a daily's is the ordinal of its date; a race's, the interaction that began it
    lexicon_id TEXT NOT NULL REFERENCES lexicons,
    puzzle     TEXT NOT NULL        -- JSON: the rules, the bot's opening with its marks, and a line that makes par
);

CREATE TABLE races (
    id         INTEGER PRIMARY KEY REFERENCES rounds ON DELETE CASCADE,
    scope_id   INTEGER NOT NULL,
    server_id  INTEGER,
    channel_id INTEGER NOT NULL,
    reachable  INTEGER NOT NULL, -- whether the bot can edit there without an interaction's token
    may_attach INTEGER NOT NULL,
    minutes    INTEGER NOT NULL,
    message_id INTEGER,
    ends_at    REAL NOT NULL,
    closes_at  REAL NOT NULL,    -- earlier, if all have finished
    closed     INTEGER NOT NULL,
    revision   INTEGER NOT NULL, -- rises with every change to the race or to a try at it
    shown      INTEGER NOT NULL  -- the revision that its message shows
);
CREATE UNIQUE INDEX one_open_race ON races (channel_id) WHERE NOT closed;
CREATE INDEX unshown_races ON races (id) WHERE shown < revision;
CREATE INDEX races_by_scope ON races (scope_id);

-- A try at a round can be played from anywhere, so its key has the round, and 0 for a channel.
ALTER TABLE games ADD COLUMN round_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN given INTEGER NOT NULL DEFAULT 0; -- how many of the first turns the bot played
ALTER TABLE games ADD COLUMN due_at REAL;                      -- after which a try does not count
UPDATE games SET given = 1 WHERE day IS NOT NULL;
DROP INDEX one_open_game;
CREATE UNIQUE INDEX one_open_game ON games (channel_id, owner_id, round_id) WHERE outcome IS NULL;
CREATE UNIQUE INDEX one_try ON games (round_id, owner_id) WHERE round_id != 0;

-- The private game that a player's commands go to in a channel. With no row, they go to the channel's.
CREATE TABLE focus (
    player_id  INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    scope_id   INTEGER NOT NULL,
    game_id    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    at         REAL NOT NULL,
    PRIMARY KEY (player_id, channel_id)
) WITHOUT ROWID;
CREATE INDEX focus_by_game ON focus (game_id);

-- Hashes of the lines, and of the beginnings of lines, that a hint or a review has shown in a scope.
CREATE TABLE shown_lines (
    scope_id INTEGER NOT NULL,
    line     BLOB NOT NULL,
    PRIMARY KEY (scope_id, line)
) WITHOUT ROWID;

ALTER TABLE results ADD COLUMN kind TEXT NOT NULL DEFAULT 'channel'; -- or solo, daily or race
ALTER TABLE results ADD COLUMN played INTEGER NOT NULL DEFAULT 1;    -- whether anyone but the bot guessed
ALTER TABLE results ADD COLUMN unranked_for TEXT;
UPDATE results SET played = 0 WHERE guesses <= (day IS NOT NULL);
UPDATE results SET unranked_for = 'repeat' WHERE won AND NOT ranked;

ALTER TABLE shares ADD COLUMN kind TEXT NOT NULL DEFAULT 'channel';
ALTER TABLE shares ADD COLUMN rules TEXT NOT NULL DEFAULT ''; -- the opponent or `challenge`, the length, and 1 for hard
ALTER TABLE shares ADD COLUMN par INTEGER;
ALTER TABLE shares ADD COLUMN day TEXT;                       -- of a daily of either kind, if it counts for a streak
ALTER TABLE shares ADD COLUMN seconds REAL;
ALTER TABLE shares ADD COLUMN worth REAL;                     -- before the halving for a player's other wins of the day
ALTER TABLE shares ADD COLUMN paid_on TEXT;                   -- that day
ALTER TABLE shares ADD COLUMN alone INTEGER NOT NULL DEFAULT 0; -- with no team and no rivals
UPDATE shares SET (rules, par, day) = (
    SELECT CASE WHEN target IS NULL THEN opponent ELSE 'challenge' END || ' ' || length || ' ' || hard, par, day
      FROM games WHERE id = game_id);
CREATE INDEX own_dailies ON shares (scope_id, day) WHERE kind = 'daily';
CREATE INDEX days_won ON shares (player_id, day) WHERE day IS NOT NULL AND won;
CREATE INDEX days_pay ON shares (scope_id, player_id, paid_on) WHERE paid_on IS NOT NULL;

-- One row for each server that has, or had, the morning post on. Its channel and hour are among the settings.
CREATE TABLE morning_posts (
    scope_id   INTEGER PRIMARY KEY,
    next_at    REAL,    -- NULL while it is off, or stopped
    stopped    TEXT,    -- why
    claimed_at REAL,    -- while a post is on its way
    day        TEXT,    -- of the newest post
    channel_id INTEGER,
    message_id INTEGER,
    revision   INTEGER NOT NULL DEFAULT 0, -- rises with that day's table
    shown      INTEGER NOT NULL DEFAULT 0,
    shown_at   REAL NOT NULL DEFAULT 0
);
CREATE INDEX due_posts ON morning_posts (next_at);
CREATE INDEX unshown_posts ON morning_posts (shown_at) WHERE shown < revision;
