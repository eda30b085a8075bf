"""A damaged row costs that row, with a message."""

import sqlite3
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sapwood.mind import Mind, Task
from sapwood.mind.checkpoints import SkillCall

EVERYTHING = {"bread", "apples", "home", "mine", "chop", "carry", "lumber", "fishing"}


def write(path):
    with closing(Mind(memory=path)) as mind:
        mind.tick(1)
        for gift in "bread", "apples":
            mind.experience("gift", f"Alex gave me {gift}", who="Alex")
        for place in "home", "mine":
            mind.places.mark(place, (1, 64, 2))
        for chore in "chop", "carry":
            mind.tasks.add(Task(chore, "Alex", steps=[{"do": chore}], notes={chore: 3}))
        for branch in "lumber", "fishing":
            mind.tasks.unfinished[branch] = SkillCall(branch, notes={branch: 5})


def spoil(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        assert db.execute(statement, values).rowcount


def read(path):
    """What is still there, and what the mind said of the rest."""
    told, found = [], []
    with closing(Mind(memory=path)) as mind:
        mind.memory.on_trouble.append(told.append)
        mind.tick(1)
        mind.experience("walk", "I saw a heron")
        mind.containers.nearest((0, 0, 0))
        mind.memory.recall("gave", found.append, ["Alex"])
        mind.tick(2)
        assert mind.memory.trouble is None
        gifts = [memory.text.rpartition(" ")[2] for memory in found[0].memories if memory.kind == "gift"]
        return {*gifts, *mind.places, *(task.text for task in mind.tasks), *mind.tasks.unfinished}, told


@pytest.mark.parametrize(
    ("statement", "lost"),
    [
        ("UPDATE memories SET importance = 'much' WHERE id = 1", {"bread"}),
        ("UPDATE memories SET importance = 9e999 WHERE id = 1", {"bread"}),
        ("UPDATE memories SET at = x'00' WHERE id = 1", {"bread"}),
        ("UPDATE memories SET text = CAST(x'ff' AS TEXT) WHERE id = 2", {"apples"}),
        ("UPDATE shelves SET value = '{\"name\": ' WHERE key = 'home'", {"home"}),
        ("UPDATE shelves SET value = x'ff00' WHERE key = 'home'", {"home"}),
        ("UPDATE shelves SET key = CAST(x'ff' AS TEXT) WHERE key = 'mine'", {"mine"}),
        ("UPDATE shelves SET value = json_set(value, '$[0]', 7) WHERE key = 'open'", {"chop"}),
        ("UPDATE shelves SET value = json_set(value, '$[1].priority', 'x') WHERE key = 'open'", {"carry"}),
        ("UPDATE shelves SET value = json_set(value, '$[0].notes.chop', 'x') WHERE key = 'open'", {"chop"}),
        ("UPDATE shelves SET value = json_set(value, '$.lumber.calls', 1) WHERE key = 'all'", {"lumber"}),
        ("UPDATE lives SET age = 'old', reflected = 1.5", set()),
        ("UPDATE search_data SET block = x'ffffffffffff'", set()),
        ("DELETE FROM search_data WHERE id > 10", set()),
        ("UPDATE search_config SET v = 'x'", set()),
    ],
)
def test_it_costs_that_row_and_is_told_once(tmp_path, statement, lost):
    write(path := tmp_path / "bot.db")
    spoil(path, statement)
    kept, told = read(path)
    assert kept == EVERYTHING - lost
    assert len(told) == 1 and "damaged" in told[0]
    assert read(path) == (kept, [])


COLUMNS = {"memories": "life at kind text importance who confidant", "shelves": "life shelf key value"}
CELLS = [(table, column) for table, columns in COLUMNS.items() for column in columns.split()]
JUNK = (
    st.text(max_size=8)
    | st.binary(max_size=8)
    | st.integers(-(2**63), 2**63 - 1)
    | st.floats(allow_nan=False)
)


@settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(cell=st.sampled_from(CELLS), row=st.integers(0, 1), junk=JUNK)
def test_any_value_in_any_cell_costs_one_thing_at_most(tmp_path_factory, cell, row, junk):
    write(path := tmp_path_factory.mktemp("file") / "bot.db")
    table, column = cell
    rows = "1" if table == "memories" else "shelf = 'places'"
    which = f"SELECT rowid FROM {table} WHERE {rows} LIMIT 1 OFFSET {row}"
    spoil(path, f"UPDATE {table} SET {column} = ? WHERE rowid = ({which})", junk)
    kept, _ = read(path)
    assert len(EVERYTHING - kept) <= 1
