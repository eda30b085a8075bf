"""The shape of the Nether: where there is rock, and which biome a place has."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from sapwood.game.terrain import ChunkKey
from sapwood.sim.generation.noise import Grid

HEIGHT = 128
CHUNKS = 4
"""The side of the square of chunks that is worked out at once."""

BIOMES = {  # The game's temperature, humidity and handicap. A place has the nearest.
    "nether_wastes": (0.0, 0.0, 0.0),
    "soul_sand_valley": (0.0, -0.5, 0.0),
    "crimson_forest": (0.4, 0.0, 0.0),
    "warped_forest": (0.0, 0.5, 0.375),
    "basalt_deltas": (-0.5, 0.0, 0.175),
}
_CLIMATE = {"warmth": 360, "warmth too": 180, "damp": 360, "damp too": 180}
_CLIMATE_SPREAD = 0.25
_CELL = 4  # As in the game, density is worked out on a coarse lattice, and blended between.
_OCTAVES = ((100, 40, 0.7), (36, 13, 0.63), (13, 6, 0.3))  # wavelength, rise between layers, weight
_ROCKINESS = {0: 4.0, 14: 2.2, 22: 1.0, 28: 0.2, 36: -0.12, 98: -0.3, 106: 0.2, 112: 1.5, 124: 4.0}
"""By height, in deviations of the noise: fitted to the share of open cells in land that the game made."""


class Caverns:
    """One square of chunks."""

    def __init__(self, seed: int, square: ChunkKey) -> None:
        span = np.arange(0, CHUNKS * 16 + 1, _CELL)
        grid = Grid(seed, span + square[0] * CHUNKS * 16, span + square[1] * CHUNKS * 16)
        self._density = np.interp(np.arange(HEIGHT), list(_ROCKINESS), list(_ROCKINESS.values()))[
            :, None, None
        ]
        for wavelength, rise, weight in _OCTAVES:
            blend = _blend(HEIGHT, rise)
            layers = grid.noise({f"nether {wavelength} {n}": wavelength for n in range(blend.shape[1])})
            evened = blend / np.linalg.norm(blend, axis=1, keepdims=True)
            self._density = self._density + weight * np.einsum("yl,lzx->yzx", evened, layers)
        climate = grid.noise(_CLIMATE) * _CLIMATE_SPREAD
        warmth, damp = climate[0] + climate[1], climate[2] + climate[3]
        self._biomes = np.argmin(
            [(warmth - t) ** 2 + (damp - h) ** 2 + o * o for t, h, o in BIOMES.values()], 0
        )
        self._patches = grid.noise({"nether patches": 14})[0] > 0

    def rock(self, key: ChunkKey) -> NDArray[np.bool_]:
        """Indexed `[y, z, x]`."""
        blend, (x, z) = _blend(16, _CELL), _corner(key)
        return np.asarray(blend @ self._density[:, z : z + 5, x : x + 5] @ blend.T > 0)

    def biomes(self, key: ChunkKey) -> NDArray[np.intp]:
        """Places in `BIOMES`, indexed `[z, x]`."""
        x, z = _corner(key)
        return np.asarray(self._biomes[z : z + 4, x : x + 4].repeat(_CELL, 0).repeat(_CELL, 1))

    def patches(self, key: ChunkKey) -> NDArray[np.bool_]:
        """Which of its two soils a biome has at each place."""
        x, z = _corner(key)
        return np.asarray(self._patches[z : z + 4, x : x + 4].repeat(_CELL, 0).repeat(_CELL, 1))


def _corner(key: ChunkKey) -> tuple[int, int]:
    return key[0] % CHUNKS * 16 // _CELL, key[1] % CHUNKS * 16 // _CELL


@cache
def _blend(cells: int, step: int) -> NDArray[np.float64]:
    """The weight, for each of some cells, of each of the points that lie a step apart along them."""
    points = np.arange(0, cells + step, step)
    return np.asarray(np.maximum(1 - np.abs(np.arange(cells)[:, None] - points) / step, 0))
