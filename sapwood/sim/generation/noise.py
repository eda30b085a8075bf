"""Randomness that depends only on a seed and a place, so that chunks can be made in any order."""

import random
import zlib
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from sapwood.game.terrain import ChunkKey

Field = NDArray[np.float32]
Axis = NDArray[np.int64]
_Exact = NDArray[np.float64]

_PERLIN_DEVIATION = 0.1725
"""Of Perlin noise whose gradients are drawn evenly from a square of side 2."""


def dice(seed: int, purpose: str, key: ChunkKey) -> random.Random:
    """The dice for one purpose in one chunk."""
    return random.Random(f"{seed} {purpose} {key[0]} {key[1]}")


class Grid:
    """The places where `xs` and `zs` cross. In every array that it gives, the last axes are z and x."""

    def __init__(self, seed: int, xs: Axis, zs: Axis) -> None:
        self.seed, self.xs, self.zs = seed, xs, zs

    def rolls(self, name: str) -> Field:
        """A number from 0 to 1 for each place."""
        return _fraction(_scramble(self._salts([name]), self.xs, self.zs)[0])

    def noise(self, wavelengths: Mapping[str, float]) -> Field:
        """A layer of Perlin noise for each name, with a mean of 0 and a deviation of about 1.

        Every layer costs as much as the finest of those that are asked for with it.
        """
        salts, lengths = self._salts(wavelengths), np.array(list(wavelengths.values()))[:, None]
        # Perlin noise is zero on its lattice, so each layer's lattice is shifted off the others.
        lattice_x, weight_x, pull_x = _locate(self.xs / lengths + salts % 251 / 251)
        lattice_z, weight_z, pull_z = _locate(self.zs / lengths + salts % 241 / 241)
        bits = _scramble(salts, lattice_x, lattice_z)
        slope_x, slope_z = _fraction(bits) * 2 - 1, _fraction(bits << np.uint64(24)) * 2 - 1
        # Each slope's share is a function of x times a function of z, so their sum is a product of matrices.
        # It is worked in double precision and then rounded, so that machines which add differently agree.
        along_x = np.concatenate([slope_x @ pull_x, slope_z @ weight_x], axis=1) / _PERLIN_DEVIATION
        layers: _Exact = np.concatenate([weight_z, pull_z], axis=1).mT @ along_x
        return layers.astype(np.float32)

    def _salts(self, names: Iterable[str]) -> Axis:
        return np.array([[zlib.crc32(f"{self.seed} {name}".encode())] for name in names])


def _locate(along: _Exact) -> tuple[Axis, _Exact, _Exact]:
    """The lattice lines that span each layer's rising coordinates.

    With them, indexed `[layer, line, place]`, the weight of each line and that times the way past it.
    """
    first = np.floor(along[:, :1]).astype(np.int64)
    lines = first + np.arange(int((along - first).max()) + 2)
    past = along[:, None, :] - lines[:, :, None]
    nearness = np.maximum(1 - np.abs(past), 0)
    weight = nearness * nearness * (3 - 2 * nearness)
    return lines, weight, weight * past


def _scramble(salts: Axis, xs: Axis, zs: Axis) -> NDArray[np.uint64]:
    """For each salt, a hash of each place, finished as SplitMix64 is."""
    rows = zs.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15) + (salts << 20).astype(np.uint64)
    bits = rows[..., None] ^ xs.astype(np.uint64)[..., None, :] * np.uint64(0xD1B54A32D192ED03)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed: NDArray[np.uint64] = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return mixed


def _fraction(bits: NDArray[np.uint64]) -> Field:
    return (bits >> np.uint64(40)).astype(np.float32) / np.float32(1 << 24)
