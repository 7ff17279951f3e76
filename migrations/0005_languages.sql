ALTER TABLE lexicons ADD COLUMN language TEXT NOT NULL DEFAULT 'en';
ALTER TABLE lexicons ADD COLUMN keyboard TEXT NOT NULL DEFAULT 'qwertyuiop asdfghjkl zxcvbnm'; -- its alphabet, in rows
ALTER TABLE lexicons ADD COLUMN accented TEXT NOT NULL DEFAULT '{}'; -- JSON: the answers that are spelled otherwise

-- A server's own answers have no guesses of their own: they take those of a standard list.
ALTER TABLE lexicons ADD COLUMN base_id TEXT REFERENCES lexicons;
ALTER TABLE lexicons ADD COLUMN scope_id INTEGER;
CREATE INDEX lexicons_by_scope ON lexicons (scope_id) WHERE scope_id IS NOT NULL;

-- Each file given to /absurdle words. Unless it is in use, it is kept for a day: to be accepted, and to be counted.
CREATE TABLE uploads (
    id       INTEGER PRIMARY KEY, -- the interaction
    scope_id INTEGER NOT NULL,
    at       REAL NOT NULL,
    in_use   INTEGER NOT NULL DEFAULT 0,
    language TEXT NOT NULL,
    counts   TEXT,                -- JSON: how many words of each length
    words    BLOB                 -- JSON, compressed with zlib: each word's spelling. NULL if unread, or replaced
);
CREATE INDEX uploads_by_scope ON uploads (scope_id, at);
CREATE UNIQUE INDEX one_list_in_use ON uploads (scope_id) WHERE in_use;
