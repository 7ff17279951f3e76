-- Format 14: the games of format 12, migrated. Never edit it.
PRAGMA application_id = 1094865732;
PRAGMA user_version = 14;
BEGIN TRANSACTION;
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
INSERT INTO "entrants" VALUES(1587077790000000001,31,1798459310.0,1,0.0,0,0);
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
INSERT INTO "entries" VALUES(1587077790000000001,0,31,'catch',1798459310.0,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE erasures (
    digest      TEXT NOT NULL,    -- a one-way hash of the player's id
    interaction INTEGER NOT NULL, -- that asked for the erasure. Ids rise with time
    at          REAL NOT NULL,
    PRIMARY KEY (digest, interaction)
) WITHOUT ROWID;
INSERT INTO "erasures" VALUES('0123456789abcdef01234567',1,1798228800.0);
CREATE TABLE focus ( player_id INTEGER NOT NULL, channel_id INTEGER NOT NULL, scope_id INTEGER NOT NULL, game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, at REAL NOT NULL, PRIMARY KEY (player_id, channel_id) ) WITHOUT ROWID;
INSERT INTO "focus" VALUES(11,2001,1006632972583046144,1587077657399394307,1.79845920000199985507e+09);
INSERT INTO "focus" VALUES(12,2001,1006632972583046144,1587077783257874450,1.79845923000899934763e+09);
INSERT INTO "focus" VALUES(13,2001,1006632972583046144,1587077783262068756,1.7984592300099992752e+09);
CREATE TABLE games ( id INTEGER PRIMARY KEY, scope_id INTEGER NOT NULL, channel_id INTEGER NOT NULL, starter_id INTEGER, lexicon_id TEXT NOT NULL REFERENCES lexicons, length INTEGER NOT NULL, opponent TEXT NOT NULL, hard INTEGER NOT NULL, seed INTEGER, seed_typed INTEGER NOT NULL, target TEXT, day TEXT, par INTEGER, par_proved INTEGER NOT NULL, started_at REAL NOT NULL, active_at REAL NOT NULL, revision INTEGER NOT NULL, outcome TEXT, assisted INTEGER NOT NULL, hinted_turn INTEGER, hint_step INTEGER NOT NULL, board_id INTEGER, board_turn INTEGER , owner_id INTEGER NOT NULL DEFAULT 0, mode TEXT NOT NULL DEFAULT 'classic', round_id INTEGER NOT NULL DEFAULT 0, given INTEGER NOT NULL DEFAULT 0, due_at REAL, pace INTEGER NOT NULL DEFAULT 0, closes_at REAL);
INSERT INTO "games" VALUES(1585990493852925959,1006632964194439168,1001,1,'d53e1a10297a94d9552f6e29e3f54798',5,'classic',0,NULL,0,NULL,NULL,NULL,0,1798200000.013,1.79820000004624748228e+09,4,'won',0,NULL,0,1585990494117167120,4,0,'classic',0,0,NULL,'auto',NULL);
INSERT INTO "games" VALUES(1585990494121361425,1006632964194439168,1002,1,'d53e1a10297a94d9552f6e29e3f54798',5,'perfect',1,NULL,0,NULL,NULL,NULL,0,1798200000.077,1.79820000035147047048e+09,6,NULL,1,NULL,0,1585990495299960860,5,0,'perfect',0,0,NULL,'auto',NULL);
INSERT INTO "games" VALUES(1585990495727779871,1006632964194439168,1003,1,'d53e1a10297a94d9552f6e29e3f54798',5,'fixed',0,7,1,NULL,NULL,NULL,0,1798200000.46,1.79820000050002646446e+09,2,NULL,1,1,1,1585990495983632419,1,0,'fixed',0,0,NULL,'auto',NULL);
INSERT INTO "games" VALUES(1585990496608583718,1006632964194439168,1004,1,'d53e1a10297a94d9552f6e29e3f54798',5,'classic',0,NULL,0,'vivid',NULL,NULL,0,1798200000.67,1.79820000068138623238e+09,1,'lost',0,NULL,0,1585990496692469801,1,0,'challenge',0,0,NULL,'auto',NULL);
INSERT INTO "games" VALUES(1585990496692469802,1006632964194439168,1005,1,'d53e1a10297a94d9552f6e29e3f54798',5,'classic',0,NULL,0,NULL,'2026-12-25',4,1,1798200000.69,1.79820000077352356911e+09,7,'won',0,NULL,0,1585990497069957175,7,0,'daily',0,1,NULL,'auto',NULL);
INSERT INTO "games" VALUES(1585990497074151480,1006632964219604992,1007,1,'d53e1a10297a94d9552f6e29e3f54798',5,'classic',0,NULL,0,NULL,NULL,NULL,0,1798200000.781,1.79820000079374790191e+09,2,'gave_up',0,NULL,0,1585990497149648957,1,0,'classic',0,0,NULL,'auto',NULL);
INSERT INTO "games" VALUES(1587077657399394307,1006632972583046144,0,11,'8a6f752c547d0cc09995c92e9b4db3a4',5,'classic',0,NULL,0,NULL,'2026-12-28',5,0,1.79845920000199985507e+09,1.79845920000599956509e+09,5,'won',0,NULL,0,NULL,NULL,11,'own_daily',739978,1,1798503300.0,'instant',NULL);
INSERT INTO "games" VALUES(1587077657407782917,1006632976777350448,3001,21,'5837051a42f91e903454eb1d5f634d7e',5,'classic',0,NULL,0,NULL,NULL,NULL,0,1.79845920000399971008e+09,1.79845920000499963765e+09,1,NULL,0,NULL,0,1587077657411977224,1,0,'classic',0,0,NULL,'auto',NULL);
INSERT INTO "games" VALUES(1587077783257874450,1006632972583046144,0,12,'8a6f752c547d0cc09995c92e9b4db3a4',5,'classic',0,NULL,0,NULL,NULL,5,0,1.79845923000899934763e+09,1.79845923000899934763e+09,1,NULL,0,NULL,0,NULL,NULL,12,'race',1587077783253680144,1,1.79845983000799942022e+09,'instant',NULL);
INSERT INTO "games" VALUES(1587077783262068756,1006632972583046144,2001,13,'8a6f752c547d0cc09995c92e9b4db3a4',5,'classic',0,NULL,0,NULL,NULL,NULL,0,1.7984592300099992752e+09,1.79845923001099920269e+09,1,NULL,0,NULL,0,NULL,NULL,13,'classic',0,0,NULL,'instant',NULL);
INSERT INTO "games" VALUES(1587077790000000001,1006632972583046144,2009,31,'d53e1a10297a94d9552f6e29e3f54798',5,'classic',0,NULL,0,NULL,NULL,NULL,0,1798459300.0,1798459300.0,0,NULL,0,NULL,0,NULL,NULL,0,'classic',0,0,NULL,'auto',1798459340.0);
CREATE TABLE hidden_players (
    scope_id  INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    has_left  INTEGER NOT NULL,
    PRIMARY KEY (scope_id, player_id)
) WITHOUT ROWID;
INSERT INTO "hidden_players" VALUES(1006632972583046144,77,1);
CREATE TABLE installation (
    application_id INTEGER,                -- the Discord application that it belongs to; NULL until one has run on it
    restored_at    REAL NOT NULL DEFAULT 0 -- when it was last opened as a restored backup
);
INSERT INTO "installation" VALUES(900,0.0);
CREATE TABLE interactions ( id INTEGER PRIMARY KEY, at REAL NOT NULL );
INSERT INTO "interactions" VALUES(1585990493852925959,1798200000.013);
INSERT INTO "interactions" VALUES(1585990493882286089,1798200000.02);
INSERT INTO "interactions" VALUES(1585990493911646219,1798200000.027);
INSERT INTO "interactions" VALUES(1585990493949394957,1798200000.036);
INSERT INTO "interactions" VALUES(1585990493982949391,1798200000.044);
INSERT INTO "interactions" VALUES(1585990494121361425,1798200000.077);
INSERT INTO "interactions" VALUES(1585990494154915859,1798200000.085);
INSERT INTO "interactions" VALUES(1585990495081857045,1798200000.306);
INSERT INTO "interactions" VALUES(1585990495153160215,1798200000.323);
INSERT INTO "interactions" VALUES(1585990495195103257,1798200000.333);
INSERT INTO "interactions" VALUES(1585990495258017819,1798200000.348);
INSERT INTO "interactions" VALUES(1585990495304155165,1798200000.359);
INSERT INTO "interactions" VALUES(1585990495727779871,1798200000.46);
INSERT INTO "interactions" VALUES(1585990495803277345,1798200000.478);
INSERT INTO "interactions" VALUES(1585990495987826724,1798200000.522);
INSERT INTO "interactions" VALUES(1585990496608583718,1798200000.67);
INSERT INTO "interactions" VALUES(1585990496646332456,1798200000.679);
INSERT INTO "interactions" VALUES(1585990496692469802,1798200000.69);
INSERT INTO "interactions" VALUES(1585990496864436268,1798200000.731);
INSERT INTO "interactions" VALUES(1585990496897990702,1798200000.739);
INSERT INTO "interactions" VALUES(1585990496948322352,1798200000.751);
INSERT INTO "interactions" VALUES(1585990496981876786,1798200000.759);
INSERT INTO "interactions" VALUES(1585990497011236916,1798200000.766);
INSERT INTO "interactions" VALUES(1585990497036402742,1798200000.772);
INSERT INTO "interactions" VALUES(1585990497074151480,1798200000.781);
INSERT INTO "interactions" VALUES(1585990497099317306,1798200000.787);
INSERT INTO "interactions" VALUES(1585990497124483132,1798200000.793);
INSERT INTO "interactions" VALUES(1587077657399394307,1.79845920000199985507e+09);
INSERT INTO "interactions" VALUES(1587077657403588613,1.79845920000299978251e+09);
INSERT INTO "interactions" VALUES(1587077657407782917,1.79845920000399971008e+09);
INSERT INTO "interactions" VALUES(1587077657407782919,1.79845920000399971008e+09);
INSERT INTO "interactions" VALUES(1587077657411977223,1.79845920000499963765e+09);
INSERT INTO "interactions" VALUES(1587077657411977225,1.79845920000499963765e+09);
INSERT INTO "interactions" VALUES(1587077657416171531,1.79845920000599956509e+09);
INSERT INTO "interactions" VALUES(1587077783253680144,1.79845923000799942019e+09);
INSERT INTO "interactions" VALUES(1587077783257874450,1.79845923000899934763e+09);
INSERT INTO "interactions" VALUES(1587077783262068756,1.7984592300099992752e+09);
INSERT INTO "interactions" VALUES(1587077783266263062,1.79845923001099920269e+09);
CREATE TABLE lexicons ( id TEXT PRIMARY KEY, answers BLOB NOT NULL, guesses BLOB NOT NULL , language TEXT NOT NULL DEFAULT 'en', keyboard TEXT NOT NULL DEFAULT 'qwertyuiop asdfghjkl zxcvbnm', accented TEXT NOT NULL DEFAULT '{}', base_id TEXT REFERENCES lexicons, scope_id INTEGER);
INSERT INTO "lexicons" VALUES('d53e1a10297a94d9552f6e29e3f54798',X'789C4B4A2C49CE50488690458979A90A69A55555950A1960911C30990B21F3338B4B140AC0ECE2D2E28C4C85B2CCB2CC148572900800B2A01A79',X'789C25C85B0AC0200C05D1ADDCADC5684920B6D2F8A0AEBE107F0EC31049C948D459C047D39AC02FDD05D7D8FB83C4B7B01E1FF58E16EDC34531756AC68AB3A458FB01BA9720F3','en','qwertyuiop asdfghjkl zxcvbnm','{}',NULL,NULL);
INSERT INTO "lexicons" VALUES('8a6f752c547d0cc09995c92e9b4db3a4',X'789C4B4A2C49CE50488690458979A90A1960760E98CC8590F999C5250A056076414E696E924271697146A642596659668A4239481C00A95C1A51',X'789C25CADB09C0300C43D155B45AE2062C705A53E7B17E8BF3731017D53244214763AF90B7DC0D9AC5D27E7C18039EDB6DFECF98A1C4E2E2859D7D6B33FF00FC431EB8','en','qwertyuiop asdfghjkl zxcvbnm','{}',NULL,NULL);
INSERT INTO "lexicons" VALUES('4457c5aa946e897e8bfdbb53e66e4b68',X'789C4B2C4ACACF5128CECF4B2C0292873726160100441D079D',X'789C4B2C4ACACF51284E3DBC311148E5E72516014920A7080088510AD6','es','qwertyuiop asdfghjklñ zxcvbnm','{"arbol": "\u00e1rbol"}',NULL,NULL);
INSERT INTO "lexicons" VALUES('5837051a42f91e903454eb1d5f634d7e',X'789C4B2BCA4FC95738BC31312FA5140021FE0557',X'789C030000000001','es','qwertyuiop asdfghjklñ zxcvbnm','{"\u00f1andu": "\u00f1and\u00fa"}','4457c5aa946e897e8bfdbb53e66e4b68',1006632976777350448);
CREATE TABLE live_messages (
    kind       TEXT NOT NULL,
    subject    INTEGER NOT NULL,
    server_id  INTEGER,
    channel_id INTEGER NOT NULL,
    reachable  INTEGER NOT NULL,           -- whether the bot can edit there without an interaction's token
    may_attach INTEGER NOT NULL,
    message_id INTEGER,                    -- NULL if it was never posted, or has been deleted
    edition    INTEGER NOT NULL DEFAULT 0, -- each edition is a new message; for a morning post, the date's ordinal
    claimed_at REAL,                       -- the first attempt to post whose result is unknown
    tried_at   REAL,                       -- the latest attempt
    PRIMARY KEY (kind, subject)
) WITHOUT ROWID;
INSERT INTO "live_messages" VALUES('board',1585990494121361425,1006632964194439168,1002,1,0,1585990495299960860,5,NULL,NULL);
INSERT INTO "live_messages" VALUES('board',1585990495727779871,1006632964194439168,1003,1,0,1585990495983632419,1,NULL,NULL);
INSERT INTO "live_messages" VALUES('board',1585990496608583718,1006632964194439168,1004,1,0,1585990496692469801,1,NULL,NULL);
INSERT INTO "live_messages" VALUES('board',1587077657407782917,1006632976777350448,3001,1,0,1587077657411977224,1,NULL,NULL);
INSERT INTO "live_messages" VALUES('morning',1006632972583046144,1006632972583046144,2001,1,0,1587077657399394306,739978,NULL,NULL);
INSERT INTO "live_messages" VALUES('race',1587077783253680144,1006632972583046144,2001,1,1,1587077783253680145,0,NULL,NULL);
CREATE TABLE mended_days (
    game_id   INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    day       TEXT NOT NULL
);
INSERT INTO "mended_days" VALUES(1587077657399394307,11,'2026-12-28');
CREATE TABLE "morning_posts" (
    scope_id INTEGER PRIMARY KEY,
    stopped  TEXT, -- why the bot cannot post, until a manager changes the settings
    day      TEXT  -- of the newest post, which may still be on its way
);
INSERT INTO "morning_posts" VALUES(1006632972583046144,NULL,'2026-12-28');
CREATE TABLE player_totals ( scope_id INTEGER NOT NULL, period TEXT NOT NULL, player_id INTEGER NOT NULL, kind TEXT NOT NULL, played INTEGER NOT NULL, won INTEGER NOT NULL, ranked INTEGER NOT NULL, paid INTEGER NOT NULL, micropoints INTEGER NOT NULL, PRIMARY KEY (scope_id, period, player_id, kind) ) WITHOUT ROWID;
INSERT INTO "player_totals" VALUES(1006632964194439168,'2026-12',1,'channel',3,2,3,2,167684564);
INSERT INTO "player_totals" VALUES(1006632964194439168,'2026-12',2,'channel',1,1,1,1,32315436);
INSERT INTO "player_totals" VALUES(1006632964194439168,'2026-12-21',1,'channel',3,2,3,2,167684564);
INSERT INTO "player_totals" VALUES(1006632964194439168,'2026-12-21',2,'channel',1,1,1,1,32315436);
INSERT INTO "player_totals" VALUES(1006632964194439168,'all',1,'channel',3,2,3,2,167684564);
INSERT INTO "player_totals" VALUES(1006632964194439168,'all',2,'channel',1,1,1,1,32315436);
INSERT INTO "player_totals" VALUES(1006632964219604992,'2026-12',1,'channel',1,0,1,0,0);
INSERT INTO "player_totals" VALUES(1006632964219604992,'2026-12-21',1,'channel',1,0,1,0,0);
INSERT INTO "player_totals" VALUES(1006632964219604992,'all',1,'channel',1,0,1,0,0);
INSERT INTO "player_totals" VALUES(1006632972583046144,'2026-12',11,'daily',1,1,1,1,100000000);
INSERT INTO "player_totals" VALUES(1006632972583046144,'2026-12-28',11,'daily',1,1,1,1,100000000);
INSERT INTO "player_totals" VALUES(1006632972583046144,'all',11,'daily',1,1,1,1,100000000);
CREATE TABLE players ( id INTEGER PRIMARY KEY, style TEXT NOT NULL, palette TEXT NOT NULL );
INSERT INTO "players" VALUES(3,'words','contrast');
CREATE TABLE posted_results ( game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, channel_id INTEGER NOT NULL, scope_id INTEGER NOT NULL, PRIMARY KEY (game_id, channel_id) ) WITHOUT ROWID;
INSERT INTO "posted_results" VALUES(1587077657399394307,2001,1006632972583046144);
CREATE TABLE prompts ( game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, kind TEXT NOT NULL, message_id INTEGER NOT NULL, PRIMARY KEY (game_id, kind) ) WITHOUT ROWID;
INSERT INTO "prompts" VALUES(1585990494121361425,'give_up',1585990494121361999);
CREATE TABLE racers (
    race_id   INTEGER NOT NULL REFERENCES races ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    joined_at REAL NOT NULL,
    PRIMARY KEY (race_id, player_id)
) WITHOUT ROWID;
INSERT INTO "racers" VALUES(1587077783253680144,77,1.79845913000799942013e+09);
CREATE TABLE "races" (
    id         INTEGER PRIMARY KEY, -- the interaction that began it
    scope_id   INTEGER NOT NULL,
    server_id  INTEGER,
    channel_id INTEGER NOT NULL,
    minutes    INTEGER NOT NULL,
    round_id   INTEGER NOT NULL,
    ends_at    REAL NOT NULL,
    closed     INTEGER NOT NULL,
    revision   INTEGER NOT NULL     -- rises with every change to the race or to a try at it
, host_id INTEGER, has_lobby INTEGER NOT NULL DEFAULT 0, rounds INTEGER NOT NULL DEFAULT 1, finished INTEGER NOT NULL DEFAULT 0, phase TEXT NOT NULL DEFAULT 'running', next_round_id INTEGER, stopped INTEGER NOT NULL DEFAULT 0, seen_at REAL, resumed_at REAL NOT NULL DEFAULT 0);
INSERT INTO "races" VALUES(1587077783253680144,1006632972583046144,1006632972583046144,2001,10,1587077783253680144,1.79845983000799942022e+09,0,1,77,1,3,0,'running',NULL,0,NULL,0.0);
CREATE TABLE requests ( game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, kind TEXT NOT NULL, player_id INTEGER NOT NULL, PRIMARY KEY (game_id, kind, player_id) ) WITHOUT ROWID;
INSERT INTO "requests" VALUES(1585990494121361425,'give_up',1);
CREATE TABLE reset_points (
    scope_id    INTEGER NOT NULL,
    period      TEXT NOT NULL,
    player_id   INTEGER NOT NULL,
    kind        TEXT NOT NULL,
    reset_id    INTEGER NOT NULL REFERENCES resets ON DELETE CASCADE,
    paid        INTEGER NOT NULL,
    micropoints INTEGER NOT NULL,
    PRIMARY KEY (scope_id, period, player_id, kind, reset_id)
) WITHOUT ROWID;
INSERT INTO "reset_points" VALUES(1006632972583046144,'2026-12',11,'daily',1587077790000000002,1,100000000);
INSERT INTO "reset_points" VALUES(1006632972583046144,'2026-12-28',11,'daily',1587077790000000002,1,100000000);
INSERT INTO "reset_points" VALUES(1006632972583046144,'all',11,'daily',1587077790000000002,1,100000000);
CREATE TABLE resets (
    id        INTEGER PRIMARY KEY, -- the interaction that made it
    scope_id  INTEGER NOT NULL,
    player_id INTEGER,
    at        REAL NOT NULL
);
INSERT INTO "resets" VALUES(1587077790000000002,1006632972583046144,NULL,1798459320.0);
CREATE TABLE results ( scope_id INTEGER NOT NULL, game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, ended_at REAL NOT NULL, won INTEGER NOT NULL, ranked INTEGER NOT NULL, guesses INTEGER NOT NULL, line BLOB, day TEXT, kind TEXT NOT NULL DEFAULT 'channel', played INTEGER NOT NULL DEFAULT 1, unranked_for TEXT, counted_on TEXT, PRIMARY KEY (scope_id, game_id) ) WITHOUT ROWID;
INSERT INTO "results" VALUES(1006632964194439168,1585990493852925959,1.79820000004624748228e+09,1,1,4,X'4ABD59CCAD85D5DEF5E62DB9',NULL,'channel',1,NULL,'2026-12-25');
INSERT INTO "results" VALUES(1006632964194439168,1585990496608583718,1.79820000068138623238e+09,0,1,1,NULL,NULL,'channel',1,NULL,'2026-12-25');
INSERT INTO "results" VALUES(1006632964194439168,1585990496692469802,1.79820000077352356911e+09,1,1,7,X'19F6C150F3DA43FE57B5B914','2026-12-25','channel',1,NULL,'2026-12-25');
INSERT INTO "results" VALUES(1006632964219604992,1585990497074151480,1.79820000079374790191e+09,0,1,1,NULL,NULL,'channel',1,NULL,'2026-12-25');
INSERT INTO "results" VALUES(1006632972583046144,1587077657399394307,1.79845920000599956509e+09,1,1,5,X'68D9F2F6587B1FE9C21F3173',NULL,'daily',1,NULL,'2026-12-28');
CREATE TABLE rounds ( id INTEGER PRIMARY KEY, lexicon_id TEXT NOT NULL REFERENCES lexicons, puzzle TEXT NOT NULL , race_id INTEGER REFERENCES races ON DELETE CASCADE);
INSERT INTO "rounds" VALUES(739978,'8a6f752c547d0cc09995c92e9b4db3a4','{"rules": {"length": 5, "opponent": "classic", "hard": false, "seed": null, "target": null}, "opening": [{"guess": "vivid", "marks": "00000", "remaining": 9, "proved": null, "passed_over": null}], "line": ["plumb", "catch", "hatch", "watch"], "proved": false, "ways": 1}',NULL);
INSERT INTO "rounds" VALUES(1587077783253680144,'8a6f752c547d0cc09995c92e9b4db3a4','{"rules": {"length": 5, "opponent": "classic", "hard": false, "seed": null, "target": null}, "opening": [{"guess": "vivid", "marks": "00000", "remaining": 9, "proved": null, "passed_over": null}], "line": ["plumb", "catch", "hatch", "watch"], "proved": false, "ways": 1}',1587077783253680144);
CREATE TABLE scope_totals ( scope_id INTEGER NOT NULL, period TEXT NOT NULL, kind TEXT NOT NULL, played INTEGER NOT NULL, won INTEGER NOT NULL, ranked INTEGER NOT NULL, PRIMARY KEY (scope_id, period, kind) ) WITHOUT ROWID;
INSERT INTO "scope_totals" VALUES(1006632964194439168,'2026-12','channel',3,2,3);
INSERT INTO "scope_totals" VALUES(1006632964194439168,'2026-12-21','channel',3,2,3);
INSERT INTO "scope_totals" VALUES(1006632964194439168,'all','channel',3,2,3);
INSERT INTO "scope_totals" VALUES(1006632964219604992,'2026-12','channel',1,0,1);
INSERT INTO "scope_totals" VALUES(1006632964219604992,'2026-12-21','channel',1,0,1);
INSERT INTO "scope_totals" VALUES(1006632964219604992,'all','channel',1,0,1);
INSERT INTO "scope_totals" VALUES(1006632972583046144,'2026-12','daily',1,1,1);
INSERT INTO "scope_totals" VALUES(1006632972583046144,'2026-12-28','daily',1,1,1);
INSERT INTO "scope_totals" VALUES(1006632972583046144,'all','daily',1,1,1);
CREATE TABLE scopes ( id INTEGER PRIMARY KEY, settings TEXT NOT NULL DEFAULT '{}', member INTEGER NOT NULL DEFAULT 0, left_at REAL , welcomed INTEGER NOT NULL DEFAULT 0);
INSERT INTO "scopes" VALUES(1006632960000135168,'{}',1,NULL,1);
INSERT INTO "scopes" VALUES(1006632960004329472,'{}',1,NULL,1);
INSERT INTO "scopes" VALUES(1006632964194439168,'{"palette":"contrast","time_zone":"Europe/Paris","channels":[]}',1,NULL,1);
INSERT INTO "scopes" VALUES(1006632964219604992,'{}',1,1.79818785907204651839e+09,1);
INSERT INTO "scopes" VALUES(1006632972583046144,'{"morning_hour":9,"morning_post":true,"channels":[],"morning_channel":2001}',0,NULL,0);
INSERT INTO "scopes" VALUES(1006632976777350448,'{"language":"es","channels":[]}',0,NULL,0);
CREATE TABLE shares ( scope_id INTEGER NOT NULL, player_id INTEGER NOT NULL, game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, ended_at REAL NOT NULL, won INTEGER NOT NULL, ranked INTEGER NOT NULL, guesses INTEGER NOT NULL, points REAL NOT NULL, kind TEXT NOT NULL DEFAULT 'channel', rules TEXT NOT NULL DEFAULT '', par INTEGER, day TEXT, seconds REAL, worth REAL, paid_on TEXT, alone INTEGER NOT NULL DEFAULT 0, counted_on TEXT, gained REAL, PRIMARY KEY (scope_id, player_id, game_id) ) WITHOUT ROWID;
INSERT INTO "shares" VALUES(1006632964194439168,1,1585990493852925959,1.79820000004624748228e+09,1,1,4,6.76845643479096139563e+01,'channel','classic 5 0',NULL,NULL,NULL,NULL,NULL,0,'2026-12-25',NULL);
INSERT INTO "shares" VALUES(1006632964194439168,1,1585990496608583718,1.79820000068138623238e+09,0,1,1,0.0,'channel','challenge 5 0',NULL,NULL,NULL,NULL,NULL,0,'2026-12-25',NULL);
INSERT INTO "shares" VALUES(1006632964194439168,1,1585990496692469802,1.79820000077352356911e+09,1,1,7,100.0,'channel','classic 5 0',4,'2026-12-25',NULL,NULL,NULL,0,'2026-12-25',NULL);
INSERT INTO "shares" VALUES(1006632964194439168,2,1585990493852925959,1.79820000004624748228e+09,1,1,4,3.23154356520903860436e+01,'channel','classic 5 0',NULL,NULL,NULL,NULL,NULL,0,'2026-12-25',NULL);
INSERT INTO "shares" VALUES(1006632964219604992,1,1585990497074151480,1.79820000079374790191e+09,0,1,1,0.0,'channel','classic 5 0',NULL,NULL,NULL,NULL,NULL,0,'2026-12-25',NULL);
INSERT INTO "shares" VALUES(1006632972583046144,11,1587077657399394307,1.79845920000599956509e+09,1,1,5,100.0,'daily','classic 5 0',5,'2026-12-28',3.9997100830078125e-03,100.0,NULL,0,'2026-12-28',NULL);
CREATE TABLE shown_lines ( scope_id INTEGER NOT NULL, line BLOB NOT NULL, PRIMARY KEY (scope_id, line) ) WITHOUT ROWID;
INSERT INTO "shown_lines" VALUES(1006632972583046144,X'2ABB0115A8BDD693D3989361');
INSERT INTO "shown_lines" VALUES(1006632972583046144,X'38D8516A9BEA2F0130308803');
INSERT INTO "shown_lines" VALUES(1006632972583046144,X'83D0A0444BFFFAE0E7AFE3F7');
INSERT INTO "shown_lines" VALUES(1006632972583046144,X'C8C960A3D5FBE03864F96262');
CREATE TABLE timers (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    job       TEXT NOT NULL,
    subject   INTEGER NOT NULL, -- the id of the race, server or game that the job is about
    server_id INTEGER,          -- decides which process runs the job; NULL outside servers
    due_at    REAL NOT NULL,
    failures  INTEGER NOT NULL, -- of its job, since the timer was set
    UNIQUE (job, subject)
);
INSERT INTO "timers" VALUES(1,'race',1587077783253680144,1006632972583046144,0.0,0);
INSERT INTO "timers" VALUES(2,'redraw race',1587077783253680144,1006632972583046144,0.0,0);
INSERT INTO "timers" VALUES(3,'morning',1006632972583046144,1006632972583046144,0.0,0);
INSERT INTO "timers" VALUES(4,'crowd',1587077790000000001,1006632972583046144,0.0,0);
CREATE TABLE turns ( game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, id INTEGER NOT NULL, number INTEGER NOT NULL, guess TEXT NOT NULL, marks TEXT NOT NULL, remaining INTEGER NOT NULL, proved INTEGER, passed_over INTEGER, player_id INTEGER, played_at REAL NOT NULL, undone INTEGER NOT NULL DEFAULT 0, sharers INTEGER, entries INTEGER, PRIMARY KEY (game_id, id) ) WITHOUT ROWID;
INSERT INTO "turns" VALUES(1585990493852925959,1,1,'crane','10100',6,NULL,NULL,1,1.79820000002187871932e+09,0,NULL,NULL);
INSERT INTO "turns" VALUES(1585990493852925959,2,2,'climb','10000',3,NULL,NULL,2,1.79820000002840971946e+09,0,NULL,NULL);
INSERT INTO "turns" VALUES(1585990493852925959,3,3,'whelp','01000',1,NULL,NULL,1,1.79820000003775358195e+09,0,NULL,NULL);
INSERT INTO "turns" VALUES(1585990493852925959,4,4,'hatch','22222',1,NULL,NULL,2,1.79820000004624748228e+09,0,NULL,NULL);
INSERT INTO "turns" VALUES(1585990494121361425,1,1,'batch','02222',6,1,NULL,1,1.79820000028846311568e+09,0,NULL,NULL);
INSERT INTO "turns" VALUES(1585990494121361425,2,2,'catch','02222',5,1,NULL,2,1.79820000030848383904e+09,1,NULL,NULL);
INSERT INTO "turns" VALUES(1585990494121361425,4,2,'latch','02222',5,1,NULL,2,1.7982000003360693454e+09,0,NULL,NULL);
INSERT INTO "turns" VALUES(1585990494121361425,5,3,'match','02222',4,1,NULL,4,1.79820000035147047048e+09,0,NULL,NULL);
INSERT INTO "turns" VALUES(1585990495727779871,1,1,'climb','11000',1,NULL,NULL,1,1.79820000050002646446e+09,0,NULL,NULL);
INSERT INTO "turns" VALUES(1585990496608583718,1,1,'sushi','00010',7,NULL,NULL,1,1.79820000068138623238e+09,0,NULL,NULL);
INSERT INTO "turns" VALUES(1585990496692469802,1,1,'crane','10100',6,NULL,NULL,NULL,1798200000.69,0,NULL,NULL);
INSERT INTO "turns" VALUES(1585990496692469802,2,2,'batch','02222',5,NULL,NULL,1,1.79820000073274683955e+09,0,NULL,NULL);
INSERT INTO "turns" VALUES(1585990496692469802,3,3,'hatch','02222',4,NULL,NULL,1,1.79820000074187922472e+09,0,NULL,NULL);
INSERT INTO "turns" VALUES(1585990496692469802,4,4,'latch','02222',3,NULL,NULL,1,1.79820000075241589543e+09,0,NULL,NULL);
INSERT INTO "turns" VALUES(1585990496692469802,5,5,'match','02222',2,NULL,NULL,1,1.79820000076093339919e+09,0,NULL,NULL);
INSERT INTO "turns" VALUES(1585990496692469802,6,6,'patch','02222',1,NULL,NULL,1,1.79820000076733875274e+09,0,NULL,NULL);
INSERT INTO "turns" VALUES(1585990496692469802,7,7,'watch','22222',1,NULL,NULL,1,1.79820000077352356911e+09,0,NULL,NULL);
INSERT INTO "turns" VALUES(1585990497074151480,1,1,'moist','00001',6,NULL,NULL,1,1.79820000078822541233e+09,0,NULL,NULL);
INSERT INTO "turns" VALUES(1587077657399394307,1,1,'vivid','00000',9,NULL,NULL,NULL,1.79845920000199985507e+09,0,NULL,NULL);
INSERT INTO "turns" VALUES(1587077657399394307,2,2,'plumb','00000',4,NULL,NULL,11,1.79845920000299978251e+09,0,NULL,NULL);
INSERT INTO "turns" VALUES(1587077657399394307,3,3,'catch','02222',2,NULL,NULL,11,1.79845920000399971008e+09,0,NULL,NULL);
INSERT INTO "turns" VALUES(1587077657399394307,4,4,'hatch','02222',1,NULL,NULL,11,1.79845920000499963765e+09,0,NULL,NULL);
INSERT INTO "turns" VALUES(1587077657399394307,5,5,'watch','22222',1,NULL,NULL,11,1.79845920000599956509e+09,0,NULL,NULL);
INSERT INTO "turns" VALUES(1587077657407782917,1,1,'señal','00000',1,NULL,NULL,21,1.79845920000499963765e+09,0,NULL,NULL);
INSERT INTO "turns" VALUES(1587077783257874450,1,1,'vivid','00000',9,NULL,NULL,NULL,1.79845923000899934763e+09,0,NULL,NULL);
INSERT INTO "turns" VALUES(1587077783262068756,1,1,'crane','10100',6,NULL,NULL,13,1.79845923001099920269e+09,0,NULL,NULL);
CREATE TABLE uploads ( id INTEGER PRIMARY KEY, scope_id INTEGER NOT NULL, at REAL NOT NULL, in_use INTEGER NOT NULL DEFAULT 0, language TEXT NOT NULL, counts TEXT, words BLOB );
INSERT INTO "uploads" VALUES(1587077657399394306,1006632976777350448,1.79845920000199985507e+09,1,'es','{"5": 2}',X'789CAB568A29353048334CCC4B2955B25240F0C08C44251D05A5B4A2FC947C901C84510B0091D60FA0');
CREATE INDEX games_by_scope ON games (scope_id, outcome);
CREATE INDEX games_by_starter ON games (starter_id);
CREATE UNIQUE INDEX one_live_turn ON turns (game_id, number) WHERE NOT undone;
CREATE INDEX turns_by_player ON turns (player_id);
CREATE UNIQUE INDEX results_by_game ON results (game_id);
CREATE INDEX results_by_line ON results (scope_id, line) WHERE line IS NOT NULL;
CREATE INDEX daily_wins ON results (scope_id, day, ended_at) WHERE day IS NOT NULL AND won;
CREATE INDEX shares_by_game ON shares (game_id);
CREATE INDEX games_by_key ON games (channel_id, owner_id, id);
CREATE UNIQUE INDEX one_open_game ON games (channel_id, owner_id, round_id) WHERE outcome IS NULL;
CREATE UNIQUE INDEX one_try ON games (round_id, owner_id) WHERE round_id != 0;
CREATE INDEX focus_by_game ON focus (game_id);
CREATE INDEX days_won ON shares (player_id, day) WHERE day IS NOT NULL AND won;
CREATE INDEX days_pay ON shares (scope_id, player_id, paid_on) WHERE paid_on IS NOT NULL;
CREATE INDEX lexicons_by_scope ON lexicons (scope_id) WHERE scope_id IS NOT NULL;
CREATE INDEX uploads_by_scope ON uploads (scope_id, at);
CREATE UNIQUE INDEX one_list_in_use ON uploads (scope_id) WHERE in_use;
CREATE VIEW add_to_player_totals (sign, scope_id, counted_on, player_id, kind, won, ranked, points) AS SELECT 0, 0, '', 0, '', 0, 0, 0 WHERE 0;
CREATE VIEW add_to_scope_totals (sign, scope_id, counted_on, kind, won, ranked) AS SELECT 0, 0, '', '', 0, 0 WHERE 0;
CREATE TRIGGER adding_to_player_totals INSTEAD OF INSERT ON add_to_player_totals BEGIN INSERT INTO player_totals SELECT new.scope_id, column1, new.player_id, new.kind, new.sign, new.sign * new.won, new.sign * new.ranked, new.sign * (new.points > 0), new.sign * CAST(round(new.points * 1e6) AS INTEGER) FROM (VALUES ('all'), (substr(new.counted_on, 1, 7)), (date(new.counted_on, '-6 days', 'weekday 1'))) WHERE column1 IS NOT NULL ON CONFLICT (scope_id, period, player_id, kind) DO UPDATE SET played = played + excluded.played, won = won + excluded.won, ranked = ranked + excluded.ranked, paid = paid + excluded.paid, micropoints = micropoints + excluded.micropoints; DELETE FROM player_totals WHERE new.sign < 0 AND scope_id = new.scope_id AND player_id = new.player_id AND NOT played AND period IN ('all', substr(new.counted_on, 1, 7), date(new.counted_on, '-6 days', 'weekday 1')); END;
CREATE TRIGGER adding_to_scope_totals INSTEAD OF INSERT ON add_to_scope_totals BEGIN INSERT INTO scope_totals SELECT new.scope_id, column1, new.kind, new.sign, new.sign * new.won, new.sign * new.ranked FROM (VALUES ('all'), (substr(new.counted_on, 1, 7)), (date(new.counted_on, '-6 days', 'weekday 1'))) WHERE column1 IS NOT NULL ON CONFLICT (scope_id, period, kind) DO UPDATE SET played = played + excluded.played, won = won + excluded.won, ranked = ranked + excluded.ranked; DELETE FROM scope_totals WHERE new.sign < 0 AND scope_id = new.scope_id AND NOT played AND period IN ('all', substr(new.counted_on, 1, 7), date(new.counted_on, '-6 days', 'weekday 1')); END;
CREATE TRIGGER share_added AFTER INSERT ON shares BEGIN INSERT INTO add_to_player_totals VALUES (1, new.scope_id, new.counted_on, new.player_id, new.kind, new.won, new.ranked, new.points); END;
CREATE TRIGGER share_changed AFTER UPDATE OF scope_id, counted_on, player_id, kind, won, ranked, points ON shares BEGIN INSERT INTO add_to_player_totals VALUES (1, new.scope_id, new.counted_on, new.player_id, new.kind, new.won, new.ranked, new.points), (-1, old.scope_id, old.counted_on, old.player_id, old.kind, old.won, old.ranked, old.points); END;
CREATE TRIGGER share_deleted AFTER DELETE ON shares BEGIN INSERT INTO add_to_player_totals VALUES (-1, old.scope_id, old.counted_on, old.player_id, old.kind, old.won, old.ranked, old.points); END;
CREATE TRIGGER result_added AFTER INSERT ON results WHEN new.played BEGIN INSERT INTO add_to_scope_totals VALUES (1, new.scope_id, new.counted_on, new.kind, new.won, new.ranked); END;
CREATE TRIGGER result_changed AFTER UPDATE OF scope_id, counted_on, kind, won, ranked ON results WHEN new.played BEGIN INSERT INTO add_to_scope_totals VALUES (1, new.scope_id, new.counted_on, new.kind, new.won, new.ranked), (-1, old.scope_id, old.counted_on, old.kind, old.won, old.ranked); END;
CREATE TRIGGER result_deleted AFTER DELETE ON results WHEN old.played BEGIN INSERT INTO add_to_scope_totals VALUES (-1, old.scope_id, old.counted_on, old.kind, old.won, old.ranked); END;
CREATE INDEX own_dailies ON shares (scope_id, day, player_id, won, ranked, guesses, seconds, kind) WHERE kind = 'daily';
CREATE INDEX posted_results_by_scope ON posted_results (scope_id);
CREATE INDEX games_by_lexicon ON games (lexicon_id);
CREATE INDEX rounds_by_lexicon ON rounds (lexicon_id);
CREATE INDEX lexicons_by_base ON lexicons (base_id);
CREATE INDEX live_messages_by_server ON live_messages (server_id);
CREATE UNIQUE INDEX one_open_race ON races (channel_id) WHERE NOT closed;
CREATE INDEX races_by_scope ON races (scope_id);
CREATE TRIGGER race_deleted AFTER DELETE ON races BEGIN
    DELETE FROM live_messages WHERE kind = 'race' AND subject = old.id;
    DELETE FROM timers WHERE job IN ('race', 'redraw race') AND subject = old.id;
END;
CREATE INDEX rounds_by_race ON rounds (race_id) WHERE race_id IS NOT NULL;
CREATE INDEX hidden_by_player ON hidden_players (player_id);
CREATE INDEX resets_by_scope ON resets (scope_id);
CREATE INDEX resets_by_player ON resets (player_id) WHERE player_id IS NOT NULL;
CREATE INDEX reset_points_by_reset ON reset_points (reset_id);
CREATE INDEX reset_points_by_player ON reset_points (player_id);
CREATE INDEX seeded_games ON games (scope_id, id) WHERE seed IS NOT NULL;
CREATE INDEX races_by_host ON races (host_id) WHERE host_id IS NOT NULL;
CREATE INDEX racers_by_player ON racers (player_id);
CREATE INDEX mended_by_player ON mended_days (player_id, day);
CREATE INDEX channel_dailies ON games (scope_id, day) WHERE day IS NOT NULL AND owner_id = 0;
CREATE INDEX due_timers ON timers (job, failures > 0, due_at);
CREATE INDEX open_games ON games (scope_id, round_id, owner_id) WHERE outcome IS NULL;
CREATE INDEX open_private_games ON games (owner_id) WHERE outcome IS NULL AND owner_id != 0;
CREATE INDEX open_tries ON games (round_id) WHERE outcome IS NULL AND round_id != 0;
CREATE INDEX entries_by_player ON entries (player_id, game_id, round);
CREATE INDEX entries_by_place ON entries (game_id, round, place, at) WHERE place IS NOT NULL;
CREATE INDEX entrants_by_player ON entrants (player_id);
CREATE INDEX awaited_entrants ON entrants (game_id, has_entered, moved_at);
CREATE TRIGGER rounds_turn_undone AFTER UPDATE OF undone ON turns WHEN new.sharers BEGIN
    UPDATE entrants SET (merit, words, helped) = (
        SELECT entrants.merit - merit, words - 1, entrants.helped - helped FROM entries
         WHERE game_id = new.game_id AND round = new.id AND player_id = entrants.player_id)
     WHERE game_id = new.game_id
       AND player_id IN (SELECT player_id FROM entries WHERE game_id = new.game_id AND round = new.id);
    DELETE FROM entries WHERE game_id = new.game_id AND round = new.id;
END;
CREATE TRIGGER shared_game_deleted AFTER DELETE ON games WHEN NOT old.owner_id BEGIN
    DELETE FROM live_messages WHERE kind = 'board' AND subject = old.id;
END;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('timers',4);
COMMIT;
