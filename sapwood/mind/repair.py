"""Sets aside the damaged rows of a sound memory file, so that each costs only itself."""

import sqlite3
from collections.abc import Iterator

from sapwood.mind.database import ID_BITS, REINDEX

_NO_LIFE = 0  # A row that is given to this life stays in the file, and is never read.
_FTS_FORMAT = 4


def repair(db: sqlite3.Connection, life: int) -> Iterator[str]:
    """Mend what belongs to one life, and name each thing that was lost."""
    db.create_function("is_utf8", 1, _is_utf8, deterministic=True)
    for column, guess in (("age", "at"), ("reflected", "id")):
        latest = f"SELECT ifnull(max({guess}), 0) FROM memories WHERE life = :life AND {_count(guess)}"
        mend = f"UPDATE lives SET {column} = ({latest}) WHERE id = :life AND NOT {_count(column)}"
        if db.execute(mend, {"life": life}).rowcount:
            yield f"the count {column!r}"
    memory = f"{_count('at')} AND importance BETWEEN 0 AND 1 AND "
    memory += _text("kind", "text", "ifnull(who, '')", "confidant")
    for table, name, sound in (
        ("memories", "'memory ' || id", memory),
        ("shelves", "shelf || ' ''' || key || ''''", _text("shelf", "key", "value")),
    ):
        find = f"SELECT rowid, CAST({name} AS BLOB) FROM {table} WHERE life = ? AND NOT ({sound})"
        for row, what in db.execute(find, (life,)).fetchall():
            db.execute(f"UPDATE OR REPLACE {table} SET life = {_NO_LIFE} WHERE rowid = ?", (row,))
            yield what.decode(errors="replace")
    if not _can_search(db):
        db.execute("DELETE FROM search_config")
        db.execute("INSERT INTO search_config VALUES ('version', ?)", (_FTS_FORMAT,))
        db.execute("DELETE FROM search_data")
        db.execute("INSERT INTO search_data VALUES (1, x''), (10, zeroblob(7))")  # those of an empty index
        db.execute("INSERT INTO search (search) VALUES ('delete-all')")
        db.execute(f"{REINDEX} WHERE life != {_NO_LIFE}")
        yield "the search index, which I rebuilt"


def _can_search(db: sqlite3.Connection) -> bool:
    try:
        db.execute("INSERT INTO search (search) VALUES ('integrity-check')")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_ERROR")):
            return False
        raise
    return True


def _count(column: str) -> str:
    return f"(typeof({column}) = 'integer' AND {column} BETWEEN 0 AND {2**ID_BITS - 1})"


def _text(*columns: str) -> str:
    typed = " AND ".join(f"typeof({column}) = 'text'" for column in columns)
    return f"{typed} AND is_utf8(CAST({' || '.join(columns)} AS BLOB))"


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="replace").encode() == data
