"""Tunnels and caverns, as storeys that wind through the rock, cross each other and break the surface."""

from dataclasses import dataclass

import numpy as np

from sapwood.sim.generation.landscape import SEA_LEVEL, Heights, Landscape, ramp

LAVA_LEVEL = -55
"""Every cave is full of lava up to this y."""

_LOWEST_FLOOR = -59
_SEABED = 5
_STOREYS = ((52, 11), (26, 11), (0, 11), (-26, 10), (-51, 6))
"""The mean y of each storey, and how far it strays."""


@dataclass(frozen=True)
class Storey:
    """At each place the cave is the cells from `low` to `high`. There is none where `high` is the lesser."""

    low: Heights
    high: Heights


def storeys(land: Landscape) -> list[Storey]:
    grid = land.grid
    rough = grid.noise("cave walls", 11)
    # Still water must have no cave beside or under it, so low ground keeps a thick roof.
    roof = np.where(
        land.height <= SEA_LEVEL + 3, np.minimum(land.height, SEA_LEVEL - 4) - _SEABED, land.height
    )
    found = []
    for mean, stray in _STOREYS:
        middle = mean + stray * grid.noise(f"cave level {mean}", 88)
        openness = grid.noise(f"caverns {mean}", 74)
        off_course = (grid.noise(f"tunnels {mean}", 62) + 0.05 * rough) / 0.23
        tunnel = 2.5 * np.sqrt(np.maximum(1 - off_course * off_course, 0)) * ramp(openness, -0.9, -0.6)
        cavern = ramp(openness + 0.1 * rough, 0.6, 1.8) * (3 if mean > 40 else 8)
        half = np.maximum(tunnel, cavern)
        low = np.maximum(np.ceil(middle - 0.7 * half), _LOWEST_FLOOR).astype(np.int16)
        high = np.minimum(np.floor(middle + 1.3 * half), roof).astype(np.int16)
        found.append(Storey(low, np.where(half > 0.5, high, low - 1).astype(np.int16)))
    return found
