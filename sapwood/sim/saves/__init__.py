"""Land that the game saved, for the simulator to play on. Nothing here writes to a file."""

from sapwood.sim.saves.folder import BadSave
from sapwood.sim.saves.level import SavedLevel
from sapwood.sim.saves.spawn import Start, read_start

__all__ = ["BadSave", "SavedLevel", "Start", "read_start"]
