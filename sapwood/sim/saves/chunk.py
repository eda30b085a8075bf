"""One saved chunk: its blocks, and what its containers hold."""

import functools
import sys
from typing import Any

import numpy as np
from msgspec import Struct, field
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.geometry import Pos
from sapwood.game.mobs import MOBS
from sapwood.game.terrain import COLUMN_SHAPE, MAX_Y, MIN_Y, UNKNOWN, Column, States
from sapwood.sim.saves.folder import DAMAGED, OLDEST, TOO_OLD, BadSave, convert, warn
from sapwood.sim.structures.drawing import Furnishing, LootChest, SpawnerBlock
from sapwood.sim.structures.furnishing import is_chest_table

_SECTION = 16, 16, 16
_CELLS = 4096
_LEAST_BITS = 4
_SURFACE_SECTION = 4
_UPGRADED = ("heightmaps", "spawn", "full")


class _Block(Struct):
    """26.3 renamed both fields, and writes a block in its default state as a bare name."""

    id: str = ""
    properties: dict[str, str] = {}
    old_id: str = field(default="", name="Name")
    old_properties: dict[str, str] = field(default={}, name="Properties")


class _Blocks(Struct):
    palette: list[_Block | str]
    data: Any = ()


class _Biomes(Struct):
    palette: list[str]
    data: Any = ()


class _Section(Struct):
    y: int = field(name="Y")
    block_states: _Blocks | None = None
    biomes: _Biomes | None = None


class _BlockEntity(Struct):
    x: int = 0
    y: int = 0
    z: int = 0
    items: Any = field(default=None, name="Items")
    spawn_data: Any = field(default=None, name="SpawnData")
    loot_table: Any = field(default=None, name="LootTable")

    def furnishing(self) -> Furnishing | None:
        """A spawner's mob, or the loot of a chest that nobody has opened."""
        match self.spawn_data, self.loot_table:
            case {"entity": {"id": str(mob)}}, _ if mob.removeprefix("minecraft:") in MOBS:
                return SpawnerBlock((self.x, self.y, self.z), mob.removeprefix("minecraft:"))
            case _, str(table) if is_chest_table(name := table.rpartition("/")[2]):
                return LootChest((self.x, self.y, self.z), name)
        return None


class _Upgrade(Struct):
    target_status: str = ""


class _Chunk(Struct):
    data_version: int = field(default=0, name="DataVersion")
    sections: list[_Section] = []
    block_entities: list[_BlockEntity] = []
    status: str = ""
    old_status: str = field(default="", name="Status")
    below_zero_retrogen: _Upgrade | None = None


class SavedColumn(Column):
    """`contents` is the saved `Items` of each block that has any, as the game of `data_version` wrote it."""

    __slots__ = ("biomes", "contents", "data_version", "furnishings")

    def __init__(self, states: States, top: int, contents: dict[Pos, object], data_version: int) -> None:
        super().__init__(states, top)
        self.contents, self.data_version = contents, data_version
        self.biomes: tuple[str, ...] = ()
        self.furnishings: list[Furnishing] = []


def column_of(root: dict[str, Any], source: str) -> SavedColumn | None:
    """None for a chunk that the game has not finished generating, and so has shown to no player."""
    chunk, states, top = convert(root, _Chunk, source), np.zeros(COLUMN_SHAPE, np.uint16), MIN_Y
    if "Level" in root or chunk.data_version < OLDEST:
        raise BadSave(f"{source} {TOO_OLD}.")
    # Land that was upgraded from before 1.18 gets its depths only once a player comes near.
    upgrade = chunk.below_zero_retrogen
    shallow = upgrade is not None and upgrade.target_status.removeprefix("minecraft:") in _UPGRADED
    if not shallow and (chunk.status or chunk.old_status).removeprefix("minecraft:") != "full":
        return None
    for section in chunk.sections:
        if section.block_states and MIN_Y <= (y := section.y * 16) <= MAX_Y:
            palette = np.array([_state(entry) for entry in section.block_states.palette], np.uint16)
            if palette.tolist() != [blocks.AIR]:
                try:
                    states[y - MIN_Y : y - MIN_Y + 16] = _unpack(palette, section.block_states.data)
                except (ValueError, IndexError, TypeError) as error:
                    raise BadSave(f"{source} {DAMAGED}.") from error
                top = max(top, y + 15)
    if shallow:
        states[:-MIN_Y], top = UNKNOWN, max(top, -1)
    contents = {(block.x, block.y, block.z): block.items for block in chunk.block_entities if block.items}
    column = SavedColumn(states, top, contents, chunk.data_version)
    column.biomes = _biomes(chunk.sections, source)
    column.furnishings = [each for block in chunk.block_entities if (each := block.furnishing())]
    return column


def _biomes(sections: list[_Section], source: str) -> tuple[str, ...]:
    """Those just over sea level, for each square of four by four, in rows from the north."""
    if (saved := next((each.biomes for each in sections if each.y == _SURFACE_SECTION), None)) is None:
        return ()
    try:
        indices = _indices(len(saved.palette), saved.data, 64, 1)
        return tuple(
            sys.intern(saved.palette[index].removeprefix("minecraft:")) for index in indices[:16].tolist()
        )
    except (ValueError, IndexError, TypeError) as error:
        raise BadSave(f"{source} {DAMAGED}.") from error


def _unpack(palette: States, longs: tuple[int, ...]) -> States:
    if len(palette) == 1:
        return palette
    return palette.take(_indices(len(palette), longs, _CELLS, _LEAST_BITS)).reshape(_SECTION)


def _indices(kinds: int, longs: tuple[int, ...], count: int, least_bits: int) -> NDArray[np.int64]:
    """Each long holds as many whole indices as fit, from its low bits up."""
    if kinds == 1:
        return np.zeros(count, np.int64)
    bits = max(least_bits, (kinds - 1).bit_length())
    shifts = np.arange(64 // bits) * bits
    if len(longs) != -(-count // len(shifts)):
        raise ValueError("the data does not match the palette")
    return (np.array(longs, np.int64)[:, None] >> shifts & (1 << bits) - 1).reshape(-1)[:count]


def _state(entry: _Block | str) -> int:
    if isinstance(entry, str):
        return _known_state(entry, ())
    return _known_state(entry.id or entry.old_id, tuple((entry.properties or entry.old_properties).items()))


@functools.lru_cache(8192)
def _known_state(name: str, properties: tuple[tuple[str, str], ...]) -> int:
    """A block from a mod or a newer game stands in as one whose name ends alike: poplar_log as oak_log."""
    if (state := blocks.from_saved(name, dict(properties))) is not None:
        return state
    words = name.rpartition(":")[2].split("_")
    endings = ("_".join(words[start:]) for start in range(len(words)))
    alike = (kind + ending for ending in endings for kind in ("oak_", "", "cobblestone_", "white_"))
    stand_in = next((other for other in alike if other in blocks.BLOCKS), "barrier")
    warn(f"The simulator has no block {name!r}, and takes it for {stand_in}.")
    return blocks.from_saved(stand_in, dict(properties)) or blocks.AIR
