-- A memory file as format 1 wrote it. Never edit this: every later version must open it.
BEGIN;
PRAGMA application_id = 1398894679;
PRAGMA user_version = 1;
CREATE TABLE lives (
    id INTEGER PRIMARY KEY, agent TEXT NOT NULL, world TEXT NOT NULL,
    age INTEGER NOT NULL DEFAULT 0, reflected INTEGER NOT NULL DEFAULT 0, UNIQUE (agent, world));
CREATE TABLE shelves (
    life INTEGER NOT NULL, shelf TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL,
    UNIQUE (life, shelf, key));
CREATE TABLE memories (
    id INTEGER PRIMARY KEY AUTOINCREMENT, life INTEGER NOT NULL, at INTEGER NOT NULL,
    kind TEXT NOT NULL, text TEXT NOT NULL, importance REAL NOT NULL, who TEXT);
CREATE TABLE evidence (insight INTEGER, memory INTEGER, PRIMARY KEY (insight, memory)) WITHOUT ROWID;
CREATE INDEX by_age ON memories (life);
CREATE INDEX by_importance ON memories (life, importance);
CREATE INDEX by_person ON memories (life, who, importance) WHERE who IS NOT NULL;
CREATE INDEX insights ON memories (life, kind) WHERE kind = 'insight';
CREATE VIRTUAL TABLE search USING fts5 (text, content = '', tokenize = 'porter unicode61');
CREATE TRIGGER remembered AFTER INSERT ON memories BEGIN
    INSERT INTO search (rowid, text) VALUES ((CAST(new.importance * 100 AS INTEGER) << 40) | new.id, new.text);
END;
CREATE TRIGGER forgotten AFTER DELETE ON memories BEGIN
    INSERT INTO search (search, rowid, text) VALUES ('delete', (CAST(old.importance * 100 AS INTEGER) << 40) | old.id, old.text);
END;
COMMIT;
INSERT INTO lives VALUES (1, 'Bot', 'plains', 2, 2);
INSERT INTO shelves VALUES (1, 'relationships', 'Alex', '{"trust":0.3,"dealings":{"gift":1}}');
INSERT INTO shelves VALUES (1, 'relationships', 'Sam', '{"trust":-0.3,"dealings":{"hit":1}}');
INSERT INTO shelves VALUES (1, 'places', 'home', '{"name":"home","at":[1,64,2]}');
INSERT INTO shelves VALUES (1, 'containers', ' 3 64 3', '{"at":[3,64,3],"contents":{"coal":5}}');
INSERT INTO shelves VALUES (1, 'goals', '1', '{"id":1,"text":"give Alex 1 apple","insight":"Alex is kind.","state":"open","reason":""}');
INSERT INTO shelves VALUES (1, 'tasks', 'open', '[{"text":"get 3 oak_log","requester":"Alex","priority":2,"interrupt":"queue","physical":true,"whisper":false,"quiet":false,"ttl":null,"cause":2,"tags":{},"id":1,"state":"queued","reason":"","paused":false,"started":false,"steps":[],"position":0,"request":"get 3 oak_log","later":[],"notes":{},"failures":0,"revisions":0,"progress":{"done":0,"total":0,"note":""},"results":[]}]');
INSERT INTO memories VALUES (1, 1, 0, 'gift', 'Alex gave me 2 bread', 0.7, 'Alex');
INSERT INTO memories VALUES (2, 1, 0, 'hit', 'Sam hit me', 0.8, 'Sam');
INSERT INTO memories VALUES (3, 1, 0, 'insight', 'Alex is kind.', 0.8, NULL);
INSERT INTO evidence VALUES (3, 1);
