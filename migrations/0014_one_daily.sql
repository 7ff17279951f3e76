-- The channel's daily is an ordinary game, and a day pays for its best win alone.
DROP TABLE daily_help;
UPDATE scopes SET settings = json_remove(settings, '$.solo_daily') WHERE json_type(settings, '$.solo_daily') IS NOT NULL;
UPDATE results SET unranked_for = 'rules' WHERE unranked_for IN ('paid', 'enough', 'other_language');

-- A round of a race gets back the time that the bot was down.
ALTER TABLE races ADD COLUMN seen_at REAL;                       -- when the bot last saw it running
ALTER TABLE races ADD COLUMN resumed_at REAL NOT NULL DEFAULT 0; -- when the bot last came back to it
