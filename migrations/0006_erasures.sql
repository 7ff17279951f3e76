-- For a day after an erasure, so that a command which was on its way cannot write its player back.
CREATE TABLE erasures (
    bucket      INTEGER PRIMARY KEY, -- one of 4,093 that all players are divided among, so it names nobody
    interaction INTEGER NOT NULL,    -- the newest erasure's. Ids rise with time
    at          REAL NOT NULL
);
