"""The furnace that holds something of the bot's, so that it can come back after any interruption."""

from sapwood.game.geometry import Pos
from sapwood.mind.memory import Memory
from sapwood.mind.shelf import Shelf


class Stations:
    def __init__(self, memory: Memory, dimension: str) -> None:
        self._dimension = dimension
        self._furnaces: Shelf[Pos] = memory.shelf("loaded furnaces", tuple[int, int, int])

    @property
    def loaded_furnace(self) -> Pos | None:
        return self._furnaces.get(self._dimension)

    @loaded_furnace.setter
    def loaded_furnace(self, pos: Pos | None) -> None:
        if pos is None:
            self._furnaces.pop(self._dimension, None)
        else:
            self._furnaces[self._dimension] = pos
