"""What covers the Nether's rock in each biome: soils, plants, fires, glowstone and falls of lava."""

import numpy as np
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.blocks import AIR, state
from sapwood.game.terrain import States
from sapwood.sim.generation.nether.caverns import BIOMES

LAVA_LEVEL = 31
_WASTES, _VALLEY, _CRIMSON, _WARPED, _DELTAS = range(len(BIOMES))
_SOILS = {  # Its two soils, and how deep they lie.
    _VALLEY: ("soul_sand", "soul_soil", 4),
    _CRIMSON: ("crimson_nylium", "crimson_nylium", 1),
    _WARPED: ("warped_nylium", "warped_nylium", 1),
    _DELTAS: ("basalt", "blackstone", 10),
}
_GROWTH = {  # The share of a biome's floor that has each.
    _WASTES: {"fire": 0.006, "brown_mushroom": 0.002, "red_mushroom": 0.002},
    _VALLEY: {"soul_fire": 0.008, "crimson_roots": 0.002},
    _CRIMSON: {"crimson_roots": 0.15, "crimson_fungus": 0.02, "warped_fungus": 0.002},
    _WARPED: {"warped_roots": 0.1, "nether_sprouts": 0.08, "warped_fungus": 0.02, "twisting_vines": 0.01},
    _DELTAS: {"fire": 0.003},
}
_FUNGI = {_CRIMSON: ("crimson_stem", "nether_wart_block"), _WARPED: ("warped_stem", "warped_wart_block")}
_FUNGUS, _COLUMN, _POOL = 0.07, 0.2, 0.25
_GLOWSTONE, _FALL, _VINE = 0.0005, 0.0004, 0.03  # of the ceiling
_POCKETS = 16
_FULL = np.frombuffer(blocks.FULL, np.bool_)
_NETHERRACK, _LAVA = state("netherrack"), state("lava")

Cells = tuple[NDArray[np.intp], ...]


class Cover:
    """Covers one chunk, whose `states` are indexed `[y, z, x]` from y=0. Nothing reaches beyond it."""

    def __init__(self, states: States, biomes: NDArray[np.intp], rng: np.random.Generator) -> None:
        self._states, self._rng = states, rng
        rock, air = states == _NETHERRACK, states == AIR
        self._floors: Cells = (rock[:-1] & air[1:]).nonzero()
        y, z, x = (rock[1:] & air[:-1]).nonzero()
        self._ceilings: Cells = y + 1, z, x
        self._biomes = biomes
        self._present = np.unique(biomes).tolist()

    def lay_soil(self, patches: NDArray[np.bool_]) -> None:
        for biome in self._present:
            y, z, x = self._some(self._floors, biome)
            if biome == _WASTES:  # It has beaches.
                y, z, x = (part[y <= LAVA_LEVEL + 3] for part in (y, z, x))
            first, second, depth = _SOILS.get(biome, ("soul_sand", "netherrack", 2))
            soil = np.where(patches[z, x], state(first), state(second))
            for down in range(depth):
                there = self._states[y - down, z, x]
                self._states[y - down, z, x] = np.where(there == _NETHERRACK, soil, there)

    def decorate(self) -> None:
        self._hide_lava()
        for biome in self._present:
            if biome == _DELTAS:
                self._roughen()
            if biome in _FUNGI:
                for at in self._inland(self._some(self._floors, biome, _FUNGUS), 2):
                    self._raise_fungus(*at, *_FUNGI[biome])
            for plant, share in _GROWTH[biome].items():
                y, z, x = self._some(self._floors, biome, share)
                free = (self._states[y + 1, z, x] == AIR) & (self._states[y, z, x] != _LAVA)
                self._states[y[free] + 1, z[free], x[free]] = state(plant)
        y, z, x = self._some(self._ceilings, _CRIMSON, _VINE)
        self._states[y - 1, z, x] = state("weeping_vines")
        for at in self._inland(self._some(self._ceilings, None, _GLOWSTONE), 2):
            self._hang_glowstone(*at)
        for at in self._inland(self._some(self._ceilings, None, _FALL), 3):
            self._pour(*at)

    def _some(self, cells: Cells, biome: int | None, share: float = 1.0) -> Cells:
        chosen = self._rng.random(len(cells[0])) < share
        if biome is not None:
            chosen &= self._biomes[cells[1:]] == biome
        return tuple(part[chosen] for part in cells)

    def _inland(self, cells: Cells, margin: int) -> list[tuple[int, int, int]]:
        places = zip(*(part.tolist() for part in cells), strict=True)
        return [(y, z, x) for y, z, x in places if margin <= min(z, x) and max(z, x) < 16 - margin]

    def _is_held(self, y: NDArray[np.intp], z: NDArray[np.intp], x: NDArray[np.intp]) -> NDArray[np.bool_]:
        """Whether lava in each of some cells, none at the chunk's edge, would have nowhere to flow."""
        at = self._states
        around = np.array(
            [at[y - 1, z, x], at[y, z - 1, x], at[y, z + 1, x], at[y, z, x - 1], at[y, z, x + 1]]
        )
        return np.asarray(_FULL.take(around).all(axis=0))

    def _hide_lava(self) -> None:
        """Single sources in the rock, which a careless tunnel lets out."""
        y, (z, x) = self._rng.integers(10, 118, _POCKETS), self._rng.integers(1, 15, (2, _POCKETS))
        hidden = self._is_held(y, z, x) & _FULL.take(self._states[y + 1, z, x])
        self._states[y[hidden], z[hidden], x[hidden]] = _LAVA

    def _roughen(self) -> None:
        """The deltas' pools of lava and magma, and their columns of basalt."""
        y, z, x = self._some(self._floors, _DELTAS, _POOL)
        z, x = z.clip(1, 14), x.clip(1, 14)
        pool = self._is_held(y, z, x) & _FULL.take(self._states[y, z, x]) & (self._states[y + 1, z, x] == AIR)
        self._states[y[pool], z[pool], x[pool]] = self._rng.choice([_LAVA, state("magma_block")], pool.sum())
        y, z, x = self._some(self._floors, _DELTAS, _COLUMN)
        heights = self._rng.integers(1, 5, len(y))
        for up in range(1, 5):
            grown = (heights >= up) & _FULL.take(self._states[y + up - 1, z, x])
            self._states[y[grown] + up, z[grown], x[grown]] = state("basalt")

    def _raise_fungus(self, y: int, z: int, x: int, stem: str, wart: str) -> None:
        top = y + int(self._rng.integers(4, 14))
        if self._states[y + 1 : top + 2, z, x].any():
            return
        hat = self._states[max(top - 4, y + 3) : top + 2, z - 2 : z + 3, x - 2 : x + 3]
        rolls = self._rng.random(hat.shape)
        rolls[:-2, 1:-1, 1:-1] += 0.7  # It is nearly hollow,
        rolls[-1] += 1  # and has a narrow top.
        rolls[-1, 1:-1, 1:-1] = 0.5
        np.copyto(
            hat,
            np.where(rolls < 0.03, state("shroomlight"), state(wart)),
            "unsafe",
            (rolls < 0.8) & (hat == AIR),
        )
        self._states[y + 1 : top + 1, z, x] = state(stem)

    def _hang_glowstone(self, y: int, z: int, x: int) -> None:
        cluster = self._states[y - 4 : y, z - 2 : z + 3, x - 2 : x + 3]
        lengths = self._rng.integers(0, 3, (5, 5)) + np.pad(np.ones((3, 3), int), 1)
        cluster[(np.arange(4, 0, -1)[:, None, None] <= lengths) & (cluster == AIR)] = state("glowstone")

    def _pour(self, y: int, z: int, x: int) -> None:
        """A spring in the ceiling, its fall, and the pool where that lands."""
        shaft = self._states[:y, z, x]
        foot = int(shaft.nonzero()[0][-1]) + 1
        if _FULL[shaft[foot - 1]]:
            pool, floor = (self._states[level, z - 3 : z + 4, x - 3 : x + 4] for level in (foot, foot - 1))
            steps = np.abs(np.arange(-3, 4))[:, None] + np.abs(np.arange(-3, 4))
            np.copyto(pool, _LAVA + steps, "unsafe", (steps <= 3) & (pool == AIR) & _FULL.take(floor))
        shaft[foot:] = state("lava", level=8)
        self._states[y, z, x] = _LAVA
