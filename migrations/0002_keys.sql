-- A game's key is its channel and its owner. The owner is 0 for the game that the whole channel shares.
ALTER TABLE games ADD COLUMN owner_id INTEGER NOT NULL DEFAULT 0;

-- The name of a class in bot/service/modes.
ALTER TABLE games ADD COLUMN mode TEXT NOT NULL DEFAULT 'classic';
UPDATE games
   SET mode = CASE WHEN day IS NOT NULL THEN 'daily' WHEN target IS NOT NULL THEN 'challenge' ELSE opponent END
 WHERE day IS NOT NULL OR target IS NOT NULL OR opponent != 'classic';

DROP INDEX one_open_game;
CREATE UNIQUE INDEX one_open_game ON games (channel_id, owner_id) WHERE outcome IS NULL;
DROP INDEX games_by_channel;
CREATE INDEX games_by_key ON games (channel_id, owner_id, id);
