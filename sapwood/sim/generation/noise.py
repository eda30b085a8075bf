"""Randomness that depends only on a seed and a place, so that chunks can be made in any order."""

import random
import zlib

import numpy as np
from numpy.typing import NDArray

from sapwood.game.terrain import ChunkKey

Field = NDArray[np.float32]
Axis = NDArray[np.int64]

_PERLIN_DEVIATION = 0.1725
"""Of Perlin noise whose gradients are drawn evenly from a square of side 2."""


def dice(seed: int, purpose: str, key: ChunkKey) -> random.Random:
    """The dice for one purpose in one chunk."""
    return random.Random(f"{seed} {purpose} {key[0]} {key[1]}")


class Grid:
    """The places where `xs` and `zs` cross. Every array that it gives is indexed `[z, x]`."""

    def __init__(self, seed: int, xs: Axis, zs: Axis) -> None:
        self.seed, self.xs, self.zs = seed, xs, zs

    def rolls(self, name: str, spacing: int = 1) -> Field:
        """A number from 0 to 1 for each place, the same throughout each square of side `spacing`."""
        return _fraction(_scramble(self._salt(name), self.xs // spacing, self.zs // spacing))

    def noise(self, name: str, wavelength: float) -> Field:
        """Perlin noise with a mean of 0 and a deviation of about 1."""
        salt = self._salt(name)
        # Perlin noise is zero on its lattice, so each layer's lattice is shifted off the others.
        lattice_x, left, u = _locate(self.xs / wavelength + salt % 251 / 251)
        lattice_z, near, v = _locate(self.zs / wavelength + salt % 241 / 241)
        bits = _scramble(salt, lattice_x, lattice_z)
        slope_x, slope_z = _fraction(bits) * 2 - 1, _fraction(bits << np.uint64(24)) * 2 - 1

        # Blend along x on the few rows of the lattice first; only the last step is of full size.
        fade_x, fade_z = _fade(u), _fade(v)[:, None]
        level = slope_x[:, left] * (u * (1 - fade_x)) + slope_x[:, left + 1] * ((u - 1) * fade_x)
        tilt = slope_z[:, left] * (1 - fade_x) + slope_z[:, left + 1] * fade_x
        north = level[near] + tilt[near] * v[:, None]
        south = level[near + 1] + tilt[near + 1] * (v[:, None] - 1)
        field: Field = (north + (south - north) * fade_z) / np.float32(_PERLIN_DEVIATION)
        return field

    def _salt(self, name: str) -> int:
        return zlib.crc32(f"{self.seed} {name}".encode())


def _locate(along: NDArray[np.floating]) -> tuple[Axis, Axis, Field]:
    """The lattice lines that span rising coordinates, the line before each, and the way past it."""
    before = np.floor(along).astype(np.int64)
    return np.arange(before[0], before[-1] + 2), before - before[0], (along - before).astype(np.float32)


def _fade(t: Field) -> Field:
    faded: Field = t * t * (3 - 2 * t)
    return faded


def _scramble(salt: int, xs: Axis, zs: Axis) -> NDArray[np.uint64]:
    """A hash of each place, finished as SplitMix64 is."""
    rows = zs.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(salt << 20)
    bits = rows[:, None] ^ xs.astype(np.uint64) * np.uint64(0xD1B54A32D192ED03)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed: NDArray[np.uint64] = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return mixed


def _fraction(bits: NDArray[np.uint64]) -> Field:
    return (bits >> np.uint64(40)).astype(np.float32) / np.float32(1 << 24)
