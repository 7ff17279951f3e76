-- Players who are left off a server's tables: they have its barred role, or they have left it.
CREATE TABLE hidden_players (
    scope_id  INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    has_left  INTEGER NOT NULL,
    PRIMARY KEY (scope_id, player_id)
) WITHOUT ROWID;
CREATE INDEX hidden_by_player ON hidden_players (player_id);

-- A manager's removal of one player's points, or with no player, a new season. Deleting the row undoes it.
CREATE TABLE resets (
    id        INTEGER PRIMARY KEY, -- the interaction that made it
    scope_id  INTEGER NOT NULL,
    player_id INTEGER,
    at        REAL NOT NULL
);
CREATE INDEX resets_by_scope ON resets (scope_id);
CREATE INDEX resets_by_player ON resets (player_id) WHERE player_id IS NOT NULL;

-- What each reset takes off `player_totals`.
CREATE TABLE reset_points (
    scope_id    INTEGER NOT NULL,
    period      TEXT NOT NULL,
    player_id   INTEGER NOT NULL,
    kind        TEXT NOT NULL,
    reset_id    INTEGER NOT NULL REFERENCES resets ON DELETE CASCADE,
    paid        INTEGER NOT NULL,
    micropoints INTEGER NOT NULL,
    PRIMARY KEY (scope_id, period, player_id, kind, reset_id)
) WITHOUT ROWID;
CREATE INDEX reset_points_by_reset ON reset_points (reset_id);
CREATE INDEX reset_points_by_player ON reset_points (player_id);

-- Who has had help with a day's channel daily. Player 0 stands for the whole server.
CREATE TABLE daily_help (
    scope_id  INTEGER NOT NULL,
    day       TEXT NOT NULL,
    player_id INTEGER NOT NULL,
    PRIMARY KEY (scope_id, day, player_id)
) WITHOUT ROWID;
CREATE INDEX daily_help_by_player ON daily_help (player_id);
INSERT INTO daily_help SELECT DISTINCT scope_id, day, 0 FROM games WHERE day IS NOT NULL AND assisted AND owner_id = 0;
DROP INDEX assisted_dailies;

CREATE INDEX seeded_games ON games (scope_id, id) WHERE seed IS NOT NULL;
