-- Whether the server has had its one welcome. Those that already have the bot need none.
ALTER TABLE scopes ADD COLUMN welcomed INTEGER NOT NULL DEFAULT 0;
UPDATE scopes SET welcomed = member;

-- The public message that asks for votes, or for a second player's yes to a hint, until it has been closed.
CREATE TABLE prompts (
    game_id    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    message_id INTEGER NOT NULL,
    PRIMARY KEY (game_id, kind)
) WITHOUT ROWID;
