-- Each thing is stored in one shape, so the code has no case for an older one.

-- Where backups have been made, in place of the `.health` file.
CREATE TABLE backup_folders (
    path    TEXT PRIMARY KEY,
    failure TEXT -- what last went wrong there, if it still stands
);

-- The daily is "daily", whoever its opponent. The channel's game from the day's opening is "opening".
UPDATE games SET mode = CASE mode WHEN 'daily' THEN 'opening' ELSE 'daily' END WHERE mode LIKE '%daily%';

-- A daily's id is its date's ordinal, plus 10,000,000 times its language's code in base 36. English is no exception.
UPDATE rounds SET id = id + 5270000000 WHERE race_id IS NULL AND id BETWEEN 1 AND 9999999;
UPDATE games SET round_id = round_id + 5270000000 WHERE mode = 'daily' AND round_id BETWEEN 1 AND 9999999;

-- Every game has its par. Those that had none took the English one for their variety and length.
UPDATE games SET par = substr(CASE WHEN target IS NOT NULL THEN '65444433' WHEN opponent = 'perfect' THEN '65543333'
                                   WHEN opponent = 'fixed' THEN '43333222' ELSE '54443333' END, length - 3, 1)
 WHERE coalesce(par, 0) = 0;
UPDATE shares SET par = (SELECT par FROM games WHERE id = game_id) WHERE coalesce(par, 0) = 0;
UPDATE shares SET gained = points WHERE gained IS NULL;

-- EST, MST and HST have no summer time, and Etc/GMT+2 is two hours west. Each becomes the offset that it stood for.
UPDATE scopes SET settings = json_set(settings, '$.time_zone', (
    SELECT CASE WHEN zone = 'EST' THEN 'UTC-5' WHEN zone = 'MST' THEN 'UTC-7' WHEN zone = 'HST' THEN 'UTC-10'
                WHEN CAST(substr(zone, 8) AS INTEGER) = 0 THEN 'UTC'
                ELSE printf('UTC%+d', -CAST(substr(zone, 8) AS INTEGER)) END
      FROM (SELECT json_extract(settings, '$.time_zone') AS zone)))
 WHERE json_extract(settings, '$.time_zone') IN ('EST', 'MST', 'HST')
    OR json_extract(settings, '$.time_zone') LIKE 'Etc/GMT%';

-- A public request to give up, or for a hint, is a live message like any other.
INSERT INTO live_messages (kind, subject, server_id, channel_id, reachable, may_attach, message_id)
SELECT kind, game_id, nullif(scope_id, channel_id), channel_id, 1, 0, message_id
  FROM prompts JOIN games ON id = game_id WHERE outcome IS NULL;
DROP TABLE prompts;
DROP TRIGGER shared_game_deleted;
CREATE TRIGGER shared_game_deleted AFTER DELETE ON games WHEN NOT old.owner_id BEGIN
    DELETE FROM live_messages WHERE kind IN ('board', 'give_up', 'hint') AND subject = old.id;
END;
