"""Tunnels and caverns, as storeys that wind through the rock, cross each other and break the surface."""

import numpy as np

from sapwood.sim.generation.landscape import SEA_LEVEL, Heights, Landscape, ramp

LAVA_LEVEL = -55
"""Every cave is full of lava up to this y."""

_LOWEST_FLOOR = -59
_SEABED = 5
_STOREYS = ((52, 11, 3), (26, 11, 8), (0, 11, 8), (-26, 10, 8), (-51, 6, 8))
"""The mean y of each storey, how far it strays, and half the height of its greatest caverns."""
_MEAN, _STRAY, _LOFT = np.array(_STOREYS, np.float32).T[:, :, None, None]
_WAVELENGTHS = {"cave level": 88, "caverns": 74, "tunnels": 62}
_BY_STOREY = {f"{name} {mean}": length for name, length in _WAVELENGTHS.items() for mean, _, _ in _STOREYS}
_COVER = 8


class Caves:
    """Its arrays are indexed `[storey, z, x]`.

    At each place a storey is the cells from `low` to `high`. There is none where `high` is the lesser.
    """

    def __init__(self, land: Landscape) -> None:
        rough, self.climate = land.grid.noise({"cave walls": 11, "cave climate": 150})
        level, openness, course = np.split(land.grid.noise(_BY_STOREY), len(_WAVELENGTHS))
        middle = _MEAN + _STRAY * level
        off_course = (course + 0.05 * rough) / 0.23
        tunnel = 2.5 * np.sqrt(np.maximum(1 - off_course * off_course, 0)) * ramp(openness, -0.9, -0.6)
        half = np.maximum(tunnel, ramp(openness + 0.1 * rough, 0.6, 1.8) * _LOFT)
        # Still water must have no cave beside or under it, so low ground keeps a thick roof.
        ground = land.height
        roof = np.where(ground <= SEA_LEVEL + 3, np.minimum(ground, SEA_LEVEL - 4) - _SEABED, ground)
        self.low: Heights = np.maximum(np.ceil(middle - 0.7 * half), _LOWEST_FLOOR).astype(np.int16)
        high = np.minimum(np.floor(middle + 1.3 * half).astype(np.int16), roof)
        self.high: Heights = np.where(half > 0.5, high, self.low - 1)
        self.roomy = (self.high > self.low + 1) & (self.high < ground - _COVER) & (self.low > LAVA_LEVEL)
        """Where a cave is dry, deep and tall enough for something to grow."""
        highest = np.where(self.low <= self.high, self.high, _LOWEST_FLOOR).max(axis=0)
        self.unbroken = highest < ground
        """By z and x, where no cave opens in the ground."""
        self.lid: Heights = np.where(highest < ground - 1, ground - 1, _LOWEST_FLOOR)
        """By z and x, a height under which the sky is surely out of sight."""
