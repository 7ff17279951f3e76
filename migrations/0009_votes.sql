ALTER TABLE games ADD COLUMN vote_seconds INTEGER NOT NULL DEFAULT 0; -- the length of a round; 0 if not by vote
ALTER TABLE turns ADD COLUMN votes INTEGER;

-- One round of voting, from its first proposal.
CREATE TABLE ballots (
    game_id   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number    INTEGER NOT NULL,           -- of the turn that it decides
    opened_at REAL NOT NULL,
    closes_at REAL NOT NULL,
    closed    INTEGER NOT NULL DEFAULT 0, -- no more choices are taken, though the turn may not be played yet
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;

CREATE TABLE proposals (
    game_id   INTEGER NOT NULL,
    number    INTEGER NOT NULL,
    word      TEXT NOT NULL,
    player_id INTEGER,          -- who proposed it first; NULL once erased
    at        REAL NOT NULL,
    slot      INTEGER,          -- the place of its button, if it has one
    worst     INTEGER,          -- its largest bucket and its score, once the turn is played
    score     REAL,
    PRIMARY KEY (game_id, number, word),
    FOREIGN KEY (game_id, number) REFERENCES ballots ON DELETE CASCADE
) WITHOUT ROWID;

CREATE TABLE choices (
    game_id   INTEGER NOT NULL,
    number    INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    word      TEXT NOT NULL,
    PRIMARY KEY (game_id, number, player_id),
    FOREIGN KEY (game_id, number) REFERENCES ballots ON DELETE CASCADE
) WITHOUT ROWID;

-- Everyone who has chosen in a game. These rows stay when its ballots are deleted.
CREATE TABLE voters (
    game_id   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    total     REAL NOT NULL DEFAULT 0,
    chose_at  REAL NOT NULL,
    backed    INTEGER,      -- the number of the first turn that played their choice while several words were left
    PRIMARY KEY (game_id, player_id)
) WITHOUT ROWID;
CREATE INDEX voters_by_player ON voters (player_id);

-- An undone turn takes its round's scores with it, and any round that had opened since.
CREATE TRIGGER voted_turn_undone AFTER UPDATE OF undone ON turns WHEN new.votes BEGIN
    DELETE FROM ballots WHERE game_id = new.game_id AND number >= new.number;
    UPDATE voters SET total = (SELECT total(score) FROM choices JOIN proposals USING (game_id, number, word)
                                WHERE game_id = voters.game_id AND choices.player_id = voters.player_id)
     WHERE game_id = new.game_id;
    UPDATE voters SET backed = NULL WHERE game_id = new.game_id AND backed >= new.number;
END;

CREATE TRIGGER voted_game_deleted AFTER DELETE ON games WHEN old.vote_seconds BEGIN
    DELETE FROM live_messages WHERE kind = 'vote' AND subject = old.id;
END;
