ALTER TABLE races ADD COLUMN host_id INTEGER;                        -- NULL once erased, and in older races
ALTER TABLE races ADD COLUMN has_lobby INTEGER NOT NULL DEFAULT 0;
ALTER TABLE races ADD COLUMN rounds INTEGER NOT NULL DEFAULT 1;
ALTER TABLE races ADD COLUMN finished INTEGER NOT NULL DEFAULT 0;    -- how many rounds count in the totals
ALTER TABLE races ADD COLUMN phase TEXT NOT NULL DEFAULT 'running';  -- `ends_at` is the end of this phase
ALTER TABLE races ADD COLUMN next_round_id INTEGER;                  -- chosen during the pause between rounds
ALTER TABLE races ADD COLUMN stopped INTEGER NOT NULL DEFAULT 0;     -- by its host or a moderator
UPDATE races SET phase = 'results', finished = 1 WHERE closed;
CREATE INDEX races_by_host ON races (host_id) WHERE host_id IS NOT NULL;

-- The players of a race that has a lobby. Their totals are worked out from their games.
CREATE TABLE racers (
    race_id   INTEGER NOT NULL REFERENCES races ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    joined_at REAL NOT NULL,
    PRIMARY KEY (race_id, player_id)
) WITHOUT ROWID;
CREATE INDEX racers_by_player ON racers (player_id);

-- A personal daily that was won a day late, and counts for its player's streak.
CREATE TABLE mended_days (
    game_id   INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    day       TEXT NOT NULL
);
CREATE INDEX mended_by_player ON mended_days (player_id, day);

CREATE INDEX channel_dailies ON games (scope_id, day) WHERE day IS NOT NULL AND owner_id = 0;
