"""Opens a memory file, or refuses it and leaves it as it was."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sapwood.errors import SapwoodError

VERSION = 2
APPLICATION_ID = 0x53617057  # "SapW"
BUSY_SECONDS = 1.0  # to wait for another program that is reading the file

# A row of `search` is numbered by importance and then by age. Full-text search can read its matches in
# that order and stop early, where ranking them would visit every one.
ID_BITS = 40
_SEARCH_ROW = "(CAST({0}.importance * 100 AS INTEGER) << %d) | {0}.id" % ID_BITS  # noqa: UP031

REINDEX = f"INSERT INTO search (rowid, text) SELECT {_SEARCH_ROW.format('memories')}, text FROM memories"

# A new file is made in the first format, and then brought up to date as an old one is.
_MIGRATIONS = {1: "ALTER TABLE memories ADD COLUMN confidant TEXT NOT NULL DEFAULT ''"}
_SCHEMA = f"""
BEGIN;
PRAGMA application_id = {APPLICATION_ID};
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
    INSERT INTO search (rowid, text) VALUES ({_SEARCH_ROW.format("new")}, new.text);
END;
CREATE TRIGGER forgotten AFTER DELETE ON memories BEGIN
    INSERT INTO search (search, rowid, text) VALUES ('delete', {_SEARCH_ROW.format("old")}, old.text);
END;
COMMIT;
"""


class MemoryFileError(SapwoodError):
    """The memory file cannot be used."""


@contextmanager
def connected(path: Path | None) -> Iterator[sqlite3.Connection]:
    """A connection that no other agent can share. No path means a database in RAM."""
    with ExitStack() as held:
        try:
            if path:
                # SQLite's own lock would not do: POSIX drops it when any code in the process reads the file.
                from filelock import FileLock

                held.enter_context(FileLock(f"{path.resolve()}.lock", timeout=0, thread_local=False))
            db = sqlite3.connect(path or ":memory:", timeout=BUSY_SECONDS, check_same_thread=False)
            held.callback(db.close)
            db.execute("PRAGMA schema_version")  # The first read rolls back what a crash left half written.
            if path and path.stat().st_size:
                _inspect(db, path)
            else:
                db.executescript(_SCHEMA)
            _migrate(db)
        except (OSError, sqlite3.Error, UnicodeError) as error:
            raise refusal(path, error) from error
        yield db


def refusal(path: Path | None, error: Exception) -> MemoryFileError:
    """The error in a user's words."""
    name = getattr(error, "sqlite_errorname", "")
    if isinstance(error, TimeoutError) or name.startswith("SQLITE_BUSY"):
        problem = "is already in use: stop the other agent, or give this one a file of its own"
    elif isinstance(error, OSError) or any(w in name for w in ("CANTOPEN", "READONLY", "FULL", "IOERR")):
        problem = f"cannot be written ({error}): choose a file in a writable folder with free space"
    else:
        problem = f"is damaged ({error}): restore a backup, or move it away to start afresh"
    return MemoryFileError(f"The memory file {path} {problem}.")


def _migrate(db: sqlite3.Connection) -> None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    for old in range(version, VERSION):
        db.executescript(f"BEGIN; {_MIGRATIONS[old]}; PRAGMA user_version = {old + 1}; COMMIT;")


def _inspect(db: sqlite3.Connection, path: Path) -> None:
    (application,) = db.execute("PRAGMA application_id").fetchone()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if application != APPLICATION_ID or version < 1:
        raise MemoryFileError(f"{path} is not a Sapwood memory file: choose another path.")
    if version > VERSION:
        raise MemoryFileError(
            f"The memory file {path} has a newer format ({version}, not {VERSION}): upgrade Sapwood."
        )
    (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok" and "fts5" not in verdict.casefold():  # The search index can be rebuilt.
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])
