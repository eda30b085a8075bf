"""A level on saved land: chunks are read as they are needed, and come alive when first seen."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from sapwood.bridge.senses import DAY_LENGTH
from sapwood.errors import SapwoodError
from sapwood.game import blocks
from sapwood.game.dimensions import OVERWORLD, Dimension
from sapwood.game.geometry import Pos, shift
from sapwood.game.terrain import ChunkKey, Column, cell_at, table_of
from sapwood.sim.blocks import growth
from sapwood.sim.blocks.containers import containers_at
from sapwood.sim.generation import Herd
from sapwood.sim.level import Level
from sapwood.sim.light import LightLevels
from sapwood.sim.saves.chunk import SavedColumn, column_of
from sapwood.sim.saves.folder import BadSave, Folder, warn
from sapwood.sim.saves.items import stacks_in
from sapwood.sim.saves.mobs import bring_back
from sapwood.sim.saves.regions import Regions
from sapwood.sim.saves.spawn import Start, find_foothold, find_start
from sapwood.sim.server import Server
from sapwood.sim.structures.furnishing import furnish
from sapwood.sim.structures.structure import NO_STRUCTURES

_LIGHT = np.frombuffer(blocks.LIGHT, np.uint8)
_GROWS = table_of(frozenset(name for name, block in blocks.BLOCKS.items() if growth.grows(block.first_state)))


class SavedLand:
    """The chunks of a save. Once it is `in_play`, one that cannot be read is a wall and not an error."""

    spawn: Pos
    structures = NO_STRUCTURES

    def __init__(self, folder: Folder) -> None:
        self.regions, self.entities = Regions(folder.regions), Regions(folder.entities)
        self.regions.check()
        self.entities.check()
        self.in_play = False
        self._walls: set[ChunkKey] = set()
        self._biomes: dict[ChunkKey, tuple[str, ...]] = {}

    def column(self, key: ChunkKey) -> Column | None:
        if key in self._walls:
            return None
        with self.reading("It is a wall for now."):
            if (root := self.regions.read(key)) and (column := column_of(root, self.regions.describe(key))):
                self._biomes[key] = column.biomes
                return column
        self._walls.add(key)
        return None

    def biome(self, x: int, z: int) -> str | None:
        """None for a chunk that has not been read."""
        biomes = self._biomes.get((x >> 4, z >> 4))
        return biomes[z & 12 | x >> 2 & 3] if biomes else None

    def is_buried(self, pos: Pos, reach: int) -> bool:
        """Only the blocks can tell: players dig shafts."""
        return False

    def animals(self, key: ChunkKey) -> tuple[Herd, ...]:
        """No new herds appear; the level brings back the mobs that were saved."""
        return ()

    @contextmanager
    def reading(self, otherwise: str) -> Iterator[None]:
        try:
            yield
        except BadSave as error:
            if not self.in_play:
                raise
            warn(f"{error} {otherwise}")


class SavedLight(LightLevels):
    """A save comes with its lamps in place, so they are looked for among the blocks."""

    def note(self, pos: Pos, state: int) -> None:
        """There is nothing to keep track of."""

    def from_blocks(self, pos: Pos) -> int:
        terrain, reach = self._terrain, blocks.MAX_LIGHT - 1
        levels = _LIGHT.take(terrain.box(shift(pos, -reach, -reach, -reach), shift(pos, reach, reach, reach)))
        reaching = levels[levels > _STEPS]
        if not len(reaching):
            return 0
        return self._brightest(pos, lambda cell: blocks.LIGHT[terrain.state(*cell)], int(reaching.max()))


_STEPS = np.abs(np.indices((2 * blocks.MAX_LIGHT - 1,) * 3) - blocks.MAX_LIGHT + 1).sum(axis=0)
"""How far each cell of a cube is from its middle."""


class SavedLevel(Level):
    def __init__(self, server: Server, dimension: Dimension, folder: Folder, start: Start) -> None:
        self.folder = folder
        self._land = land = SavedLand(self.folder)
        super().__init__(server, dimension, land)
        self.light = SavedLight(self.terrain)
        self._alive: set[ChunkKey] = set()
        if dimension.name == OVERWORLD:
            self.clock.time = self.folder.time % DAY_LENGTH
            land.spawn = find_start(start, self.folder, land.regions, self.terrain, server.seed)
        land.in_play = True
        if dimension.name != OVERWORLD:
            land.spawn = find_foothold(land.regions, self.terrain)

    def may_be_built_on(self, key: ChunkKey) -> bool:
        return True

    def discover(self, key: ChunkKey) -> None:
        if key in self._alive or not isinstance(column := self.terrain.column(key), SavedColumn):
            return
        self._alive.add(key)
        for pos, items in column.contents.items():
            with self._land.reading(f"The container at {pos} is empty for now."):
                self._stock(pos, items, column.data_version, self._land.regions.describe(key))
        furnish(self, column.furnishings)
        for index in column.where(_GROWS).tolist():
            growth.begin(self, cell_at(key, index), column.cells[index])
        with self._land.reading("Its mobs are left out."):
            if root := self._land.entities.read(key):
                bring_back(self, root, self._land.entities.describe(key))

    def prepare(self, low: Pos, high: Pos) -> None:
        for x, _, z in low, high:
            if not self.terrain.knows((x, 0, z)):
                raise SapwoodError(f"The save has no land at x {x}, z {z}; keep to where a player has been.")
        for x in range(low[0] - 1 >> 4, (high[0] + 1 >> 4) + 1):  # A double chest may reach over a border.
            for z in range(low[2] - 1 >> 4, (high[2] + 1 >> 4) + 1):
                self.discover((x, z))

    def _stock(self, pos: Pos, items: object, version: int, source: str) -> None:
        for container in containers_at(self, pos):
            if container.pos == pos:
                for slot, stack in stacks_in(items, version, source):
                    if 0 <= slot < len(container.slots.stacks):
                        container.slots.set(slot, stack)
