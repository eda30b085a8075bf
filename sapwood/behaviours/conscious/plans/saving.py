"""Getting a skill's notes on to the disk ahead of something that must not happen twice."""

from types import NoneType

from sapwood.mind import Mind
from sapwood.trees import Failed, Script

_TRIES = 3
_BETWEEN_TRIES = 40  # ticks


def save_notes(mind: Mind) -> Script:
    """Save the memory, and end once it is on disk. Only the script waits for that, and never the tick."""
    if not mind.memory.durable:
        return
    for _ in range(_TRIES):
        yield from _save(mind)
        if mind.memory.trouble is None:
            return
        for _ in range(_BETWEEN_TRIES):
            yield None
    raise Failed("I cannot write to my memory file, so a restart could make me do it twice")


def _save(mind: Mind) -> Script:
    ended: list[object] = []
    mind.memory.save()
    # Local work is done in order, so this ends just after the save does.
    mind.jobs.run(mind.jobs.expect("saved", NoneType, ended.append), lambda: None)
    while not ended:
        yield None
