"""Getting a skill's notes on to the disk ahead of something that must not happen twice."""

from types import NoneType

from sapwood.mind import Mind
from sapwood.trees import Script


def save_notes(mind: Mind) -> Script[bool]:
    """Save the memory, and return whether the disk took it. Only the script waits, and never the tick."""
    if not mind.memory.durable:
        return True
    ended: list[object] = []
    mind.memory.save()
    # Local work is done in order, so this ends just after the save does.
    mind.jobs.run(mind.jobs.expect("saved", NoneType, ended.append), lambda: None)
    while not ended:
        yield None
    return mind.memory.trouble is None
