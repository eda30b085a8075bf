"""The lie of the land: its height, its biome and its covering at each place."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.terrain import States
from sapwood.sim.generation.biomes import BIOMES, BY_CLIMATE, INDEX, VARIANTS
from sapwood.sim.generation.noise import Field, Grid

SEA_LEVEL = 62
"""The y of the highest block of water."""

Heights = NDArray[np.int16]

_WAVELENGTHS = {
    "swell": 67,
    "hills": 96,
    "relief": 330,
    "continents": 700,
    "lakes": 85,
    "rivers": 430,
    "temperature": 520,
    "humidity": 270,
    "oddness": 210,
}
_MEADOW_Y, _PEAK_Y = 96, 118
_TEMPERATURE_BANDS = (-1.15, -0.4, 0.45, 1.1)
_HUMIDITY_BANDS = (-0.9, -0.3, 0.25, 0.8)
_FROZEN, _WARM, _HOT = 0, 3, 4

_BY_CLIMATE = np.array([[INDEX[name] for name in row] for row in BY_CLIMATE], np.uint8)
_VARIANT = np.array([INDEX[VARIANTS.get(biome.name, biome.name)] for biome in BIOMES], np.uint8)


def _states(names: list[str]) -> States:
    return np.array([blocks.state(name) for name in names], np.uint16)


_TOP = _states([biome.top for biome in BIOMES])
_BED = _states([biome.bed for biome in BIOMES])
_FIRST_PATCH = _states([(biome.patches or (biome.top,))[0] for biome in BIOMES])
_LAST_PATCH = _states([(biome.patches or (biome.top,))[-1] for biome in BIOMES])
SOIL = _states([biome.soil for biome in BIOMES])
SUBSOIL = _states([biome.subsoil for biome in BIOMES])
FROZEN = np.array([biome.frozen for biome in BIOMES])


def ramp(field: Field, start: float, end: float) -> Field:
    """0 where a field is at `start`, 1 where it is at `end`, and a smooth step between."""
    t = ((field - start) / (end - start)).clip(0, 1)
    step: Field = t * t * (3 - 2 * t)
    return step


class Landscape:
    """The surface over a grid. `height` is the y of the highest block of ground."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        # A little fine noise frays every border, which would otherwise be a smooth curve.
        fray, self._mottle = grid.noise({"fray": 19, "mottle": 9})
        swell, hills, relief, continents, lakes, rivers, warmth, damp, oddness = grid.noise(_WAVELENGTHS)
        self._fray, self._oddness = fray, oddness + 0.05 * fray
        self._temperature = warmth + 0.07 * swell + 0.02 * fray
        self.humidity = damp - 0.07 * swell + 0.03 * fray
        self._inland = continents + 0.12 * swell

        mountains = ramp(relief, 0.8, 2.3) * ramp(self._inland, -0.9, 0.0)
        height = 68 + (2.2 + 2.5 * ramp(relief, -0.5, 1)) * (hills + 0.45) + 1.1 * swell + 0.45 * fray
        height += mountains * (52 + 7 * hills + 4 * swell + fray)
        cliffs = ramp(swell + 0.25 * fray, 0.6, 0.75) * ramp(relief, 0.0, 0.8)
        height += 7 * cliffs

        self._marsh = ramp(relief, -0.7, -1.1) * ramp(self.humidity, 0.0, 0.3)
        height += (SEA_LEVEL + 0.4 + 0.9 * fray - height) * self._marsh
        lake = ramp(lakes, 1.7, 2.3) * (1 - ramp(relief, 0.3, 0.8))
        height += (SEA_LEVEL - 5 - height) * lake
        course = np.abs(rivers + 0.1 * swell)
        self._valley = ramp(course, 0.2, 0.01) * (1 - ramp(relief, 0.7, 1.2))
        height += (SEA_LEVEL - 4 + 0.6 * fray - height) * self._valley
        height += (SEA_LEVEL - 17 + 2 * hills - height) * ramp(self._inland, -0.85, -1.6)
        height += (SEA_LEVEL + 6 + swell - height) * ramp(self._inland, -2.0, -2.3)
        self.height: Heights = np.floor(height).astype(np.int16)

    @cached_property
    def biome(self) -> NDArray[np.uint8]:
        """Indices into `BIOMES`."""
        warmth = np.digitize(self._temperature, _TEMPERATURE_BANDS)
        biome: NDArray[np.uint8] = _BY_CLIMATE[warmth, np.digitize(self.humidity, _HUMIDITY_BANDS)]
        frozen, warm, mild = warmth == _FROZEN, warmth >= _WARM, (warmth > _FROZEN) & (warmth < _HOT)
        altitude = self.height + 2 * self._fray
        marsh, river = mild & (self._marsh > 0.6), (self._valley > 0.3) & (self.height <= SEA_LEVEL)
        coast, sea = self._inland < -0.95, self.height < SEA_LEVEL
        later_over_earlier = (
            ("meadow", mild & (altitude > _MEADOW_Y)),
            ("snowy_slopes", (warmth < 2) & (altitude > _PEAK_Y)),
            ("stony_peaks", mild & (warmth >= 2) & (altitude > _PEAK_Y)),
            ("river", river & (warmth < _HOT)),
            ("frozen_river", river & frozen),
            ("swamp", marsh),
            ("mangrove_swamp", marsh & warm),
            ("beach", coast & ~frozen & (self.height <= SEA_LEVEL + 2)),
            ("mushroom_fields", self._inland < -2.0),
            ("ocean", coast & sea),
            ("warm_ocean", coast & sea & warm),
            ("frozen_ocean", coast & sea & frozen),
        )
        for name, where in later_over_earlier:
            biome[where] = INDEX[name]
        odd = self._oddness > 0.6
        biome[odd] = _VARIANT[biome[odd]]
        return biome

    @cached_property
    def top(self) -> States:
        """The state of the highest block of ground."""
        biome, mottle = self.biome, self._mottle
        top = np.where(mottle > 0.6, _FIRST_PATCH[biome], _TOP[biome])
        top = np.where(mottle < -0.9, _LAST_PATCH[biome], top)
        depth = SEA_LEVEL - self.height
        top = np.where(depth > 0, _BED[biome], top)
        shallows = (depth > 0) & (depth < 8)
        top[shallows & (mottle < -1.1)] = blocks.state("gravel")
        top[shallows & (mottle > 1.4)] = blocks.state("clay")
        return top
