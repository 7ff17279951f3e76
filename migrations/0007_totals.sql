-- The date whose week and month a result counts in: a daily's own date, or else the server's date when it ended.
-- `local_date` is defined in bot/store/migrate.py.
ALTER TABLE results ADD COLUMN counted_on TEXT;
ALTER TABLE shares ADD COLUMN counted_on TEXT;
UPDATE results SET counted_on = coalesce(
    CASE kind WHEN 'daily' THEN (SELECT day FROM games WHERE id = game_id) ELSE day END,
    local_date(ended_at, (SELECT json_extract(settings, '$.time_zone') FROM scopes WHERE id = scope_id)));
UPDATE shares SET counted_on = coalesce(
    day, paid_on, local_date(ended_at, (SELECT json_extract(settings, '$.time_zone') FROM scopes WHERE id = scope_id)));

-- What a win added to its player's points when it ended, after the halving of that day's wins.
ALTER TABLE shares ADD COLUMN gained REAL;

-- Running sums of `shares` and `results`, so that no leaderboard reads a server's history. Triggers keep them exact.
-- A period is 'all', a month such as '2027-01', or the date of a week's Monday.
CREATE TABLE player_totals (
    scope_id    INTEGER NOT NULL,
    period      TEXT NOT NULL,
    player_id   INTEGER NOT NULL,
    kind        TEXT NOT NULL,
    played      INTEGER NOT NULL,
    won         INTEGER NOT NULL,
    ranked      INTEGER NOT NULL,
    paid        INTEGER NOT NULL, -- wins that paid points
    micropoints INTEGER NOT NULL, -- whole numbers, so that adding and subtracting leaves no rounding error
    PRIMARY KEY (scope_id, period, player_id, kind)
) WITHOUT ROWID;

CREATE TABLE scope_totals (
    scope_id INTEGER NOT NULL,
    period   TEXT NOT NULL,
    kind     TEXT NOT NULL,
    played   INTEGER NOT NULL,
    won      INTEGER NOT NULL,
    ranked   INTEGER NOT NULL,
    PRIMARY KEY (scope_id, period, kind)
) WITHOUT ROWID;

INSERT INTO player_totals
SELECT scope_id, CASE column1 WHEN 1 THEN 'all' WHEN 2 THEN month ELSE week END, player_id, kind,
       sum(played), sum(won), sum(ranked), sum(paid), sum(micropoints)
  FROM (SELECT scope_id, player_id, kind, substr(counted_on, 1, 7) AS month,
               date(counted_on, '-6 days', 'weekday 1') AS week, count(*) AS played, sum(won) AS won,
               sum(ranked) AS ranked, sum(points > 0) AS paid, sum(CAST(round(points * 1e6) AS INTEGER)) AS micropoints
          FROM shares GROUP BY 1, 2, 3, 4, 5), (VALUES (1), (2), (3))
 GROUP BY 1, 2, 3, 4;

INSERT INTO scope_totals
SELECT scope_id,
       CASE column1 WHEN 1 THEN 'all' WHEN 2 THEN substr(counted_on, 1, 7)
                    ELSE date(counted_on, '-6 days', 'weekday 1') END,
       kind, sum(played), sum(won), sum(ranked)
  FROM (SELECT scope_id, kind, counted_on, count(*) AS played, sum(won) AS won, sum(ranked) AS ranked
          FROM results WHERE played GROUP BY 1, 2, 3), (VALUES (1), (2), (3))
 GROUP BY 1, 2, 3;

-- Inserting a row into one of these views adds it to its three periods, or with a sign of -1 takes it away.
CREATE VIEW add_to_player_totals (sign, scope_id, counted_on, player_id, kind, won, ranked, points) AS
SELECT 0, 0, '', 0, '', 0, 0, 0 WHERE 0;

CREATE VIEW add_to_scope_totals (sign, scope_id, counted_on, kind, won, ranked) AS
SELECT 0, 0, '', '', 0, 0 WHERE 0;

CREATE TRIGGER adding_to_player_totals INSTEAD OF INSERT ON add_to_player_totals BEGIN
    INSERT INTO player_totals
    SELECT new.scope_id, column1, new.player_id, new.kind, new.sign, new.sign * new.won, new.sign * new.ranked,
           new.sign * (new.points > 0), new.sign * CAST(round(new.points * 1e6) AS INTEGER)
      FROM (VALUES ('all'), (substr(new.counted_on, 1, 7)), (date(new.counted_on, '-6 days', 'weekday 1')))
     WHERE column1 IS NOT NULL
        ON CONFLICT (scope_id, period, player_id, kind) DO UPDATE
       SET played = played + excluded.played, won = won + excluded.won, ranked = ranked + excluded.ranked,
           paid = paid + excluded.paid, micropoints = micropoints + excluded.micropoints;
    DELETE FROM player_totals
     WHERE new.sign < 0 AND scope_id = new.scope_id AND player_id = new.player_id AND NOT played
       AND period IN ('all', substr(new.counted_on, 1, 7), date(new.counted_on, '-6 days', 'weekday 1'));
END;

CREATE TRIGGER adding_to_scope_totals INSTEAD OF INSERT ON add_to_scope_totals BEGIN
    INSERT INTO scope_totals
    SELECT new.scope_id, column1, new.kind, new.sign, new.sign * new.won, new.sign * new.ranked
      FROM (VALUES ('all'), (substr(new.counted_on, 1, 7)), (date(new.counted_on, '-6 days', 'weekday 1')))
     WHERE column1 IS NOT NULL
        ON CONFLICT (scope_id, period, kind) DO UPDATE
       SET played = played + excluded.played, won = won + excluded.won, ranked = ranked + excluded.ranked;
    DELETE FROM scope_totals
     WHERE new.sign < 0 AND scope_id = new.scope_id AND NOT played
       AND period IN ('all', substr(new.counted_on, 1, 7), date(new.counted_on, '-6 days', 'weekday 1'));
END;

CREATE TRIGGER share_added AFTER INSERT ON shares BEGIN
    INSERT INTO add_to_player_totals
    VALUES (1, new.scope_id, new.counted_on, new.player_id, new.kind, new.won, new.ranked, new.points);
END;

CREATE TRIGGER share_changed AFTER UPDATE OF scope_id, counted_on, player_id, kind, won, ranked, points ON shares BEGIN
    INSERT INTO add_to_player_totals
    VALUES (1, new.scope_id, new.counted_on, new.player_id, new.kind, new.won, new.ranked, new.points),
           (-1, old.scope_id, old.counted_on, old.player_id, old.kind, old.won, old.ranked, old.points);
END;

CREATE TRIGGER share_deleted AFTER DELETE ON shares BEGIN
    INSERT INTO add_to_player_totals
    VALUES (-1, old.scope_id, old.counted_on, old.player_id, old.kind, old.won, old.ranked, old.points);
END;

CREATE TRIGGER result_added AFTER INSERT ON results WHEN new.played BEGIN
    INSERT INTO add_to_scope_totals VALUES (1, new.scope_id, new.counted_on, new.kind, new.won, new.ranked);
END;

CREATE TRIGGER result_changed AFTER UPDATE OF scope_id, counted_on, kind, won, ranked ON results WHEN new.played BEGIN
    INSERT INTO add_to_scope_totals
    VALUES (1, new.scope_id, new.counted_on, new.kind, new.won, new.ranked),
           (-1, old.scope_id, old.counted_on, old.kind, old.won, old.ranked);
END;

CREATE TRIGGER result_deleted AFTER DELETE ON results WHEN old.played BEGIN
    INSERT INTO add_to_scope_totals VALUES (-1, old.scope_id, old.counted_on, old.kind, old.won, old.ranked);
END;

-- With these columns a day's table is read from the index alone.
DROP INDEX own_dailies;
CREATE INDEX own_dailies ON shares (scope_id, day, player_id, won, ranked, guesses, seconds, kind) WHERE kind = 'daily';

-- The channels where a player has posted a daily's result. It is posted once in each.
CREATE TABLE posted_results (
    game_id    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    scope_id   INTEGER NOT NULL,
    PRIMARY KEY (game_id, channel_id)
) WITHOUT ROWID;
CREATE INDEX posted_results_by_scope ON posted_results (scope_id);

-- Without these, deleting a word list would read every game.
CREATE INDEX games_by_lexicon ON games (lexicon_id);
CREATE INDEX rounds_by_lexicon ON rounds (lexicon_id);
CREATE INDEX lexicons_by_base ON lexicons (base_id);
