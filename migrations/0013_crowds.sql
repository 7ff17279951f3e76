-- Voting, held guesses and taking turns give way to rounds of sealed entries.
DROP TRIGGER voted_turn_undone;
DROP TRIGGER voted_game_deleted;

UPDATE scopes SET settings = json_set(settings, '$.pace', 'slow') WHERE json_extract(settings, '$.vote') > 60;
UPDATE scopes SET settings = json_remove(settings, '$.vote', '$.take_turns', '$.hold_guesses')
 WHERE json_remove(settings, '$.vote', '$.take_turns', '$.hold_guesses') != json(settings);

ALTER TABLE games RENAME COLUMN vote_seconds TO pace; -- 'auto', 'instant' or 'slow'
UPDATE games SET pace = CASE WHEN owner_id THEN 'instant' WHEN pace > 60 THEN 'slow' ELSE 'auto' END;
ALTER TABLE games ADD COLUMN closes_at REAL;          -- when the open round closes, if there is one

ALTER TABLE turns RENAME COLUMN votes TO sharers;     -- in a round's turn, how many players entered its word
ALTER TABLE turns ADD COLUMN entries INTEGER;         -- and how many entered any word

CREATE TABLE entries (
    game_id   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    round     INTEGER NOT NULL, -- 0 while it is open; then the game's revision at its close, which is its turn's id
    player_id INTEGER NOT NULL,
    word      TEXT NOT NULL,
    at        REAL NOT NULL,
    -- The rest is filled in at the close.
    place     INTEGER,          -- NULL for a word that could not be played
    rivals    INTEGER,          -- the number of entries in the round
    worst     INTEGER,          -- the most words that it could have left
    merit     REAL,             -- 100 for the round's best
    helped    INTEGER,          -- whether it fitted the clues or was played
    PRIMARY KEY (game_id, round, player_id)
) WITHOUT ROWID;
CREATE INDEX entries_by_player ON entries (player_id, game_id, round);
CREATE INDEX entries_by_place ON entries (game_id, round, place, at) WHERE place IS NOT NULL;

-- The players of a game that has had a round, with the sums of their entries.
CREATE TABLE entrants (
    game_id     INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    player_id   INTEGER NOT NULL,
    moved_at    REAL NOT NULL,
    has_entered INTEGER NOT NULL,           -- in the open round
    merit       REAL NOT NULL DEFAULT 0,
    words       INTEGER NOT NULL DEFAULT 0,
    helped      INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id, player_id)
) WITHOUT ROWID;
CREATE INDEX entrants_by_player ON entrants (player_id);
CREATE INDEX awaited_entrants ON entrants (game_id, has_entered, moved_at);

INSERT INTO entries (game_id, round, player_id, word, at, place, rivals, worst, merit, helped)
SELECT game_id, coalesce(turn, 0), player_id, word, at,
       CASE WHEN turn THEN rank() OVER (round ORDER BY worst) END, CASE WHEN turn THEN count(*) OVER round END,
       worst, score, score > 0
  FROM (SELECT c.game_id, number, c.player_id, word, at, worst, score,
               (SELECT id FROM turns WHERE game_id = c.game_id AND number = c.number AND NOT undone) AS turn
          FROM choices AS c JOIN proposals USING (game_id, number, word))
WINDOW round AS (PARTITION BY game_id, number);

INSERT INTO entrants
SELECT game_id, player_id, chose_at, count(CASE round WHEN 0 THEN 1 END), total, count(rivals), count(nullif(helped, 0))
  FROM voters LEFT JOIN entries USING (game_id, player_id) GROUP BY game_id, player_id;

UPDATE games SET closes_at = (SELECT max(closes_at) FROM ballots WHERE game_id = games.id)
 WHERE outcome IS NULL AND id IN (SELECT game_id FROM entries WHERE round = 0);

DROP TABLE choices;
DROP TABLE proposals;
DROP TABLE ballots;
DROP TABLE voters;

CREATE TRIGGER rounds_turn_undone AFTER UPDATE OF undone ON turns WHEN new.sharers BEGIN
    UPDATE entrants SET (merit, words, helped) = (
        SELECT entrants.merit - merit, words - 1, entrants.helped - helped FROM entries
         WHERE game_id = new.game_id AND round = new.id AND player_id = entrants.player_id)
     WHERE game_id = new.game_id
       AND player_id IN (SELECT player_id FROM entries WHERE game_id = new.game_id AND round = new.id);
    DELETE FROM entries WHERE game_id = new.game_id AND round = new.id;
END;

-- Every shared game's newest board is now a live message, whose edition is the game's revision.
UPDATE live_messages SET kind = 'board' WHERE kind = 'vote';
UPDATE timers SET job = replace(replace(job, 'redraw vote', 'redraw board'), 'vote', 'crowd');
INSERT OR IGNORE INTO live_messages (kind, subject, server_id, channel_id, reachable, may_attach, message_id, edition)
SELECT 'board', id, nullif(scope_id, channel_id), channel_id, 1, 0, board_id, coalesce(board_turn, 0) FROM games
 WHERE board_id AND (outcome IS NULL OR outcome = 'lost');

CREATE TRIGGER shared_game_deleted AFTER DELETE ON games WHEN NOT old.owner_id BEGIN
    DELETE FROM live_messages WHERE kind = 'board' AND subject = old.id;
END;
