-- A player can be the opponent: they choose the secret word, or they choose each reply after its guess is stored.
ALTER TABLE games ADD COLUMN secret TEXT;
ALTER TABLE turns ADD COLUMN is_pending INTEGER NOT NULL DEFAULT 0; -- until then, its marks are the classic reply
