"""One structure as it is drawn: its blocks, and what comes to life in it, filed by chunk."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.geometry import Pos, corners, shift
from sapwood.game.terrain import MAX_Y, MIN_Y, ChunkKey, States

Mask = NDArray[np.bool_]


class LootChest(NamedTuple):
    at: Pos
    table: str


class SpawnerBlock(NamedTuple):
    at: Pos
    mob: str


class Inhabitant(NamedTuple):
    at: Pos
    mob: str


class Resident(NamedTuple):
    """A villager, and its places."""

    at: Pos
    variant: str
    profession: str | None
    bed: Pos | None
    job_site: Pos | None
    bell: Pos
    baby: bool


class LiveBlock(NamedTuple):
    at: Pos
    state: int


Furnishing = LootChest | SpawnerBlock | Inhabitant | Resident | LiveBlock


class _Stroke(NamedTuple):
    low: Pos
    high: Pos
    state: int
    over: Mask | None
    share: float


class Drawing:
    """Positions are the world's. Later strokes cover earlier ones.

    A block is a name, or a state from `blocks.state` where its properties matter.
    """

    def __init__(self) -> None:
        self.top = MIN_Y
        self.furnishings: defaultdict[ChunkKey, list[Furnishing]] = defaultdict(list)
        self._strokes: defaultdict[ChunkKey, list[_Stroke]] = defaultdict(list)

    def fill(
        self, one: Pos, other: Pos, block: str | int, *, over: Mask | None = None, share: float = 1
    ) -> None:
        """Fill a box, or a `share` of its cells, picked at random.

        `over`, from `blocks.mask`, keeps the stroke to the cells that hold those blocks.
        """
        state = blocks.state(block) if isinstance(block, str) else block
        low, high = corners(one, other)
        stroke = _Stroke(low, high, state, over, share)
        if high[1] > self.top:
            self.top = min(high[1], MAX_Y)
        for x in range(low[0] >> 4, (high[0] >> 4) + 1):
            for z in range(low[2] >> 4, (high[2] >> 4) + 1):
                self._strokes[x, z].append(stroke)

    def put(self, at: Pos, block: str | int) -> None:
        self.fill(at, at, block)

    def room(self, one: Pos, other: Pos, wall: str | int) -> None:
        """A hollow box. The corners are those of its walls."""
        low, high = corners(one, other)
        self.fill(low, high, wall)
        self.fill(shift(low, 1, 1, 1), shift(high, -1, -1, -1), "air")

    def chest(self, at: Pos, table: str) -> None:
        """A chest with the loot of one of the game's tables, such as `nether_bridge`."""
        self.put(at, "chest")
        self.furnish(LootChest(at, table))

    def spawner(self, at: Pos, mob: str) -> None:
        self.put(at, "spawner")
        self.furnish(SpawnerBlock(at, mob))

    def inhabitant(self, at: Pos, mob: str) -> None:
        """A mob that stands in a cell when the place is first seen, and never despawns."""
        self.furnish(Inhabitant(at, mob))

    def live(self, at: Pos, state: int) -> None:
        """A crop that goes on growing, or a torch that keeps monsters from spawning."""
        self.put(at, state)
        self.furnish(LiveBlock(at, state))

    def stamp(self, states: States, key: ChunkKey) -> bool:
        """Draw its share of a chunk, and say whether it has any."""
        west, north = key[0] * 16, key[1] * 16
        for index, (low, high, state, over, share) in enumerate(self._strokes.get(key, ())):
            place = states[
                max(low[1] - MIN_Y, 0) : max(high[1] + 1 - MIN_Y, 0),
                max(low[2] - north, 0) : high[2] + 1 - north,
                max(low[0] - west, 0) : high[0] + 1 - west,
            ]
            if over is None and share == 1:
                place[...] = state
                continue
            chosen = np.ones(place.shape, np.bool_) if over is None else over.take(place)
            if share < 1:
                chosen &= np.random.default_rng([index, abs(key[0]), abs(key[1])]).random(place.shape) < share
            place[chosen] = state
        return key in self._strokes

    def furnish(self, furnishing: Furnishing) -> None:
        self.furnishings[furnishing.at[0] >> 4, furnishing.at[2] >> 4].append(furnishing)
