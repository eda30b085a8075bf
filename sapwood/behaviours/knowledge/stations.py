"""Where the bot has left something of its own, so that it can come back after any interruption."""

from sapwood.game.geometry import Pos
from sapwood.mind.memory import Memory
from sapwood.mind.shelf import Shelf


class _Stored:
    """A position, or None, that is kept for each dimension on a shelf of this name."""

    def __init__(self, shelf: str) -> None:
        self.shelf = shelf

    def __get__(self, stations: "Stations", owner: type) -> Pos | None:
        return stations.shelves[self.shelf].get(stations.dimension)

    def __set__(self, stations: "Stations", pos: Pos | None) -> None:
        if pos is None:
            stations.shelves[self.shelf].pop(stations.dimension, None)
        else:
            stations.shelves[self.shelf][stations.dimension] = pos


class Stations:
    loaded_furnace = _Stored("loaded furnaces")
    last_stand = _Stored("brewing stands")
    loaded_stand = _Stored("loaded stands")
    fuelled_stand = _Stored("fuelled stands")
    boat = _Stored("boats")

    def __init__(self, memory: Memory, dimension: str) -> None:
        self.dimension = dimension
        names = (each.shelf for each in vars(Stations).values() if isinstance(each, _Stored))
        self.shelves: dict[str, Shelf[Pos]] = {
            name: memory.shelf(name, tuple[int, int, int]) for name in names
        }
        self.boat_id: int | None = None
        """A server numbers its entities afresh, so this is not stored."""
