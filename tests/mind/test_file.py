import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from sapwood.mind import Experience, Mind, Task
from sapwood.mind.database import MemoryFileError
from sapwood.mind.store import Store


@pytest.fixture
def path(tmp_path):
    mind = Mind(memory=tmp_path / "new folder" / "bot?.db", world="plains")
    mind.tick(1)
    mind.experience("gift", "Alex gave me 2 bread", who="Alex")
    mind.places.mark("Home", (1, 64, 2))
    mind.containers.saw((3, 64, 3), {"coal": 5})
    task = mind.tasks.add(Task("fetch wood", "Alex", steps=[{"do": "chop"}, {"do": "carry"}]))
    mind.tasks.finish_step(task)
    task.notes["carried"] = 3
    mind.close()
    return tmp_path / "new folder" / "bot?.db"


def woken(path, **where):
    mind = Mind(memory=path, **where)
    mind.tick(1)
    return mind


def sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def test_places_containers_people_and_the_open_task_survive_restarts(path):
    Mind(memory=path, world="plains").close()
    with closing(woken(path, world="plains")) as mind:
        assert mind.places.find(" home ").at == (1, 64, 2)
        assert [chest.at for chest in mind.containers.nearest((0, 0, 0), holding="coal")] == [(3, 64, 3)]
        assert mind.relationship("Alex").trusted
        (task,) = mind.tasks
        assert (task.text, task.state, task.position, task.notes) == (
            "fetch wood",
            "working",
            1,
            {"carried": 3},
        )
        mind.tasks.finish_step(task)
        mind.places.forget("home")
    with closing(woken(path, world="plains")) as mind:
        assert not mind.tasks and not mind.places


def test_nothing_from_one_world_is_used_in_another_or_lost_to_it(path):
    with closing(woken(path, world="desert")) as mind:
        assert not (mind.places or mind.containers or mind.tasks or mind.memory.latest)
        mind.places.mark("home", (9, 9, 9))
    with closing(woken(path, world="plains")) as mind:
        assert mind.places.find("home").at == (1, 64, 2)


def test_a_file_of_the_first_format_opens(tmp_path):
    sql(tmp_path / "old.db", (Path(__file__).parent / "memory_v1.sql").read_text())
    with closing(woken(tmp_path / "old.db", world="plains")) as mind:
        found = []
        mind.memory.recall("bread", found.append)
        mind.tick(2)
        assert found[0].memories[0].text == "Alex gave me 2 bread"
        assert found[0].insights[0].evidence[0].who == "Alex"
        assert (mind.trust("Sam"), mind.places.find("home").at) == (-0.3, (1, 64, 2))
        assert [goal.text for goal in mind.goals.open] == ["give Alex 1 apple"]
        assert [task.text for task in mind.tasks] == ["get 3 oak_log"]
        assert not [entry for entry in mind.journal if "damaged" in entry.text]
        mind.experience("talk", "Alex said: the bread is hidden", confidant="Alex")
    with closing(woken(tmp_path / "old.db", world="plains")) as mind:
        for audience in "Alex", "Sam":
            mind.memory.recall("bread", found.append, audience=audience)
        mind.tick(2)
        assert [sum("bread" in memory.text for memory in each.memories) for each in found[1:]] == [2, 1]


def scribble(path):
    data = path.read_bytes()
    path.write_bytes(data[:8192] + b"\xff" * 8192 + data[16384:])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_text("my shopping list " * 50), "is damaged"),
        (lambda path: path.write_text("x"), "not a Sapwood memory file"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "is damaged"),
        (scribble, "is damaged"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer format"),
        (lambda path: (path.unlink(), sql(path, "CREATE TABLE recipes (name)")), "not a Sapwood memory file"),
    ],
)
def test_a_bad_file_is_refused_and_left_untouched(path, spoil, message):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(MemoryFileError, match=message):
        Mind(memory=path)
    assert path.read_bytes() == before


def test_a_file_in_use_is_refused_here_and_in_another_process(path):
    before = path.read_bytes()
    with closing(Store(path, "Bot", "plains")):
        with pytest.raises(MemoryFileError, match="already in use"):
            Mind(memory=path)
        path.read_bytes()  # On POSIX, closing any handle on a file drops the process's record locks.
        code = "import sys; from sapwood.mind import Mind; Mind(memory=sys.argv[1])"
        other = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True)
        assert "already in use" in other.stderr
    assert path.read_bytes() == before


def test_a_folder_is_refused(path):
    with pytest.raises(MemoryFileError, match="cannot be written"):
        Mind(memory=path.parent)


def test_a_full_disk_is_reported_once_and_what_waited_is_saved_when_there_is_room(path):
    mind, told = woken(path, world="plains"), []
    mind.memory.on_trouble.append(told.append)
    db = mind.memory._store._db
    db.execute("PRAGMA max_page_count = 1")  # SQLite's own stand-in for a full disk
    for tick in range(2, 1000):
        mind.experience("walk", f"I took step {tick} of a long and winding walk")
        mind.tick(tick)
    assert len(told) == 1
    assert "disk is full" in told[0]
    db.execute("PRAGMA max_page_count = 100000")
    for tick in range(1000, 1300):
        mind.tick(tick)
    assert mind.memory.trouble is None
    assert db.execute("SELECT count(*) FROM memories WHERE kind = 'walk'").fetchone() == (998,)
    mind.close()


def write_until_killed(path, round_number, pipe):
    store = Store(path)
    for n in range(10**9):
        store.save(n, [Experience("walk", f"round {round_number} memory {n}", 0.3)], {("s", "last"): str(n)})
        os.write(pipe, b".")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("kills", [10, pytest.param(100, marks=pytest.mark.slow)])
def test_after_kill_9_at_random_moments_every_committed_memory_is_there(tmp_path, kills):
    path, rng, total = tmp_path / "bot.db", random.Random(6), 0
    for round_number in range(kills):
        receipts, pipe = os.pipe()
        if (child := os.fork()) == 0:
            try:
                write_until_killed(path, round_number, pipe)
            finally:
                os._exit(1)
        os.close(pipe)
        with os.fdopen(receipts, "rb", buffering=0) as reader:
            first = reader.read(1) if round_number % 4 else b""  # Some die while they open the file.
            time.sleep(rng.uniform(0, 0.02))
            os.kill(child, signal.SIGKILL)
            assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
            committed = len(first + reader.read())
        Store(path).close()
        with closing(sqlite3.connect(path)) as db:
            kept = {text for (text,) in db.execute("SELECT text FROM memories")}
        assert {f"round {round_number} memory {n}" for n in range(committed)} <= kept
        total += committed
        assert len(kept) >= total
    assert total >= kills // 2
