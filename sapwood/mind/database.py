"""Opens a memory file, or refuses it and leaves it as it was."""

import sqlite3
from pathlib import Path

from sapwood.errors import SapwoodError

VERSION = 1
APPLICATION_ID = 0x53617057  # "SapW"

# A row of `search` is numbered by importance and then by age. Full-text search can read its matches in
# that order and stop early, where ranking them would visit every one.
ID_BITS = 40
_SEARCH_ROW = "(CAST({0}.importance * 100 AS INTEGER) << %d) | {0}.id" % ID_BITS  # noqa: UP031

_SCHEMA = f"""
BEGIN;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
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
    INSERT INTO search (rowid, text) VALUES ({_SEARCH_ROW.format("new")}, new.text);
END;
CREATE TRIGGER forgotten AFTER DELETE ON memories BEGIN
    INSERT INTO search (search, rowid, text) VALUES ('delete', {_SEARCH_ROW.format("old")}, old.text);
END;
COMMIT;
"""


class MemoryFileError(SapwoodError):
    """The memory file cannot be used."""


def connect(path: Path | None) -> sqlite3.Connection:
    """A connection that holds the file's lock until it is closed. No path means a database in RAM."""
    try:
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
        db = sqlite3.connect(path or ":memory:", timeout=0, check_same_thread=False)
    except (OSError, sqlite3.Error) as error:
        raise refusal(path, error) from error
    try:
        db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE;")
        is_new = path is None or path.stat().st_size == 0
        db.rollback()
        if is_new:
            db.executescript(_SCHEMA)
        else:
            _inspect(db, path)
    except (sqlite3.Error, UnicodeError, MemoryFileError) as error:
        db.close()
        raise refusal(path, error) from error
    return db


def refusal(path: Path | None, error: Exception) -> MemoryFileError:
    """The error in a user's words."""
    if isinstance(error, MemoryFileError):
        return MemoryFileError(*error.args)
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith("SQLITE_BUSY"):
        problem = "is already in use: stop the other agent, or give this one a file of its own"
    elif isinstance(error, OSError) or any(w in name for w in ("CANTOPEN", "READONLY", "FULL", "IOERR")):
        problem = f"cannot be written ({error}): choose a file in a writable folder with free space"
    else:
        problem = f"is damaged ({error}): restore a backup, or move it away to start afresh"
    return MemoryFileError(f"The memory file {path} {problem}.")


def _inspect(db: sqlite3.Connection, path: Path | None) -> None:
    (application,) = db.execute("PRAGMA application_id").fetchone()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if application != APPLICATION_ID:
        raise MemoryFileError(f"{path} is not a Sapwood memory file: choose another path.")
    if version > VERSION:
        raise MemoryFileError(
            f"The memory file {path} has format {version}, newer than this Sapwood's {VERSION}: upgrade Sapwood."
        )
    (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])
