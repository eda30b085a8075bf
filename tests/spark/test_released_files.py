"""Files that 0.2.0 wrote while a character directed it."""

import gzip
from pathlib import Path

from sapwood.debug import Recording, replay
from sapwood.spark import Liaison
from tests.spark.stage import staged

HERE = Path(__file__).parent


def test_its_recording_replays_tick_for_tick():
    """It holds a command that waited behind a flood, a fallback, a pause and a forced command."""
    recording = Recording(HERE / "run-0.2.0.rec")
    assert len(recording.decisions) == 4 and replay(recording, attach=Liaison) is None


def test_its_commands_go_on_with_their_fallbacks_and_are_reported(world, tmp_path):
    """It was cut off in the second step of "tour", whose third cannot be read, with "next" in the queue."""
    memory = tmp_path / "bot.db"
    memory.write_bytes(gzip.decompress((HERE / "tasks-0.2.0.db.gz").read_bytes()))
    with staged(world, memory=memory) as stage:
        assert stage.task("tour").position == 1
        tour, following = stage.finish("tour"), stage.finish("next")
    assert (tour.state, following.state) == ("done", "done") and "fell back" in tour.note
