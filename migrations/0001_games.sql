-- Times are seconds since 1970. A "scope" is a server, or a private channel, which counts as a server of its own.

CREATE TABLE lexicons (
    id      TEXT PRIMARY KEY, -- a hash of the words
    answers BLOB NOT NULL,    -- the words, separated by spaces and compressed with zlib
    guesses BLOB NOT NULL
);

CREATE TABLE games (
    id          INTEGER PRIMARY KEY, -- the interaction that began it: never reused, even after a restore
    scope_id    INTEGER NOT NULL,
    channel_id  INTEGER NOT NULL,
    starter_id  INTEGER,             -- NULL once erased
    lexicon_id  TEXT NOT NULL REFERENCES lexicons,
    length      INTEGER NOT NULL,
    opponent    TEXT NOT NULL,
    hard        INTEGER NOT NULL,
    seed        INTEGER,
    seed_typed  INTEGER NOT NULL,
    target      TEXT,
    day         TEXT,                -- the daily's date; its first turn is the bot's
    par         INTEGER,
    par_proved  INTEGER NOT NULL,
    started_at  REAL NOT NULL,
    active_at   REAL NOT NULL,
    revision    INTEGER NOT NULL,    -- rises with every change; a writer names the one that it read
    outcome     TEXT,                -- NULL while the game is open
    assisted    INTEGER NOT NULL,
    hinted_turn INTEGER,             -- the newest turn's id when a hint was last given, 0 for none yet played
    hint_step   INTEGER NOT NULL,
    board_id    INTEGER,             -- the newest board's message
    board_turn  INTEGER              -- and the id of the newest turn on it
);
CREATE UNIQUE INDEX one_open_game ON games (channel_id) WHERE outcome IS NULL;
CREATE INDEX games_by_channel ON games (channel_id, id);
CREATE INDEX games_by_scope ON games (scope_id, outcome);
CREATE INDEX games_by_starter ON games (starter_id);
CREATE INDEX assisted_dailies ON games (scope_id, day) WHERE day IS NOT NULL AND assisted;

CREATE TABLE turns (
    game_id     INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    id          INTEGER NOT NULL, -- the game's revision when it was played
    number      INTEGER NOT NULL,
    guess       TEXT NOT NULL,
    marks       TEXT NOT NULL,
    remaining   INTEGER NOT NULL,
    proved      INTEGER,
    passed_over INTEGER,
    player_id   INTEGER,          -- NULL for the daily's opener, and once erased
    played_at   REAL NOT NULL,
    undone      INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id, id)
) WITHOUT ROWID;
CREATE UNIQUE INDEX one_live_turn ON turns (game_id, number) WHERE NOT undone;
CREATE INDEX turns_by_player ON turns (player_id);

-- What a player has asked for in an open game: to give up, a hint, or the solver's help.
CREATE TABLE requests (
    game_id   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    kind      TEXT NOT NULL,
    player_id INTEGER NOT NULL,
    PRIMARY KEY (game_id, kind, player_id)
) WITHOUT ROWID;

-- Recent interactions that changed a game, so that one delivered twice acts once.
CREATE TABLE interactions (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL
);

-- Finished games, and each player's part in them, clustered by scope so that stats read one stretch of the file.
CREATE TABLE results (
    scope_id INTEGER NOT NULL,
    game_id  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    ended_at REAL NOT NULL,
    won      INTEGER NOT NULL,
    ranked   INTEGER NOT NULL,
    guesses  INTEGER NOT NULL,
    line     BLOB, -- a hash of a win's guesses
    day      TEXT,
    PRIMARY KEY (scope_id, game_id)
) WITHOUT ROWID;
CREATE UNIQUE INDEX results_by_game ON results (game_id);
CREATE INDEX results_by_line ON results (scope_id, line) WHERE line IS NOT NULL;
CREATE INDEX daily_wins ON results (scope_id, day, ended_at) WHERE day IS NOT NULL AND won;

CREATE TABLE shares (
    scope_id  INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    game_id   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    ended_at  REAL NOT NULL,
    won       INTEGER NOT NULL,
    ranked    INTEGER NOT NULL,
    guesses   INTEGER NOT NULL, -- in the whole game
    points    REAL NOT NULL,    -- 0 unless it is a ranked win
    PRIMARY KEY (scope_id, player_id, game_id)
) WITHOUT ROWID;
CREATE INDEX shares_by_game ON shares (game_id);

CREATE TABLE scopes (
    id       INTEGER PRIMARY KEY,
    settings TEXT NOT NULL DEFAULT '{}', -- JSON, holding only what was set
    member   INTEGER NOT NULL DEFAULT 0, -- whether the bot has been in this server
    left_at  REAL
);

CREATE TABLE players (
    id      INTEGER PRIMARY KEY,
    style   TEXT NOT NULL,
    palette TEXT NOT NULL
);
