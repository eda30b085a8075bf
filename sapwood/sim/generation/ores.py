"""Ores and the kinds of stone, by the placed features of the game's own data pack."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.terrain import MIN_Y, States


class Vein(NamedTuple):
    """`tries` a chunk, at a y from `low` to `high`: evenly, or if `peaked` most often in the middle.

    `size` is the game's measure of a vein, and not its number of blocks. `hidden` is the chance that a block
    which would touch air is left out.
    """

    block: str
    size: int
    tries: float
    low: int
    high: int
    peaked: bool = False
    hidden: float = 0.0


ROCKS = (
    Vein("dirt", 33, 7, 0, 160),
    Vein("gravel", 33, 14, -64, 319),
    *(Vein(rock, 64, 1 / 6, 64, 128) for rock in ("granite", "diorite", "andesite")),
    *(Vein(rock, 64, 2, 0, 60) for rock in ("granite", "diorite", "andesite")),
    Vein("tuff", 64, 2, -64, 0),
)
ORES = (
    Vein("coal_ore", 17, 30, 136, 319),
    Vein("coal_ore", 17, 20, 0, 192, peaked=True, hidden=0.5),
    Vein("iron_ore", 9, 90, 80, 384, peaked=True),
    Vein("iron_ore", 9, 10, -24, 56, peaked=True),
    Vein("iron_ore", 4, 10, -64, 72),
    Vein("gold_ore", 9, 4, -64, 32, peaked=True, hidden=0.5),
    Vein("gold_ore", 9, 0.5, -64, -48, hidden=0.5),
    Vein("redstone_ore", 8, 4, -64, 15),
    Vein("redstone_ore", 8, 8, -96, -32, peaked=True),
    Vein("diamond_ore", 4, 7, -144, 16, peaked=True, hidden=0.5),
    Vein("diamond_ore", 8, 2, -64, -4, hidden=0.5),
    Vein("diamond_ore", 12, 1 / 9, -144, 16, peaked=True, hidden=0.7),
    Vein("diamond_ore", 8, 4, -144, 16, peaked=True, hidden=1.0),
    Vein("lapis_ore", 7, 2, -32, 32, peaked=True),
    Vein("lapis_ore", 7, 4, -64, 64, hidden=1.0),
    Vein("copper_ore", 10, 16, -16, 112, peaked=True),
)
MOUNTAIN_ORES = (*ORES, Vein("emerald_ore", 3, 100, -16, 480, peaked=True))
BADLANDS_ORES = (*ORES, Vein("gold_ore", 9, 50, 32, 256))

_NEIGHBOURS = np.array([-256, -16, -1, 1, 16, 256])
_STONE, _DEEPSLATE = 1, 2


class _Blob(NamedTuple):
    cells: NDArray[np.int64]
    """As flat offsets in a column, from the blob's own north-west corner."""
    width: int
    length: int


@cache
def _blobs(size: int) -> list[_Blob]:
    """Veins as the game draws them: a short string of spheres, fattest in the middle."""
    rng = np.random.default_rng(size)
    span = np.arange(-(size // 8 + 3), size // 8 + 3)
    along = np.arange(size) / size
    blobs = []
    for _ in range(4 if size > 20 else 48):
        angle, (first_y, last_y) = rng.random() * np.pi, rng.integers(-2, 1, 2)
        sideways = size / 8 * (1 - 2 * along)
        middles = first_y + (last_y - first_y) * along, np.cos(angle) * sideways, np.sin(angle) * sideways
        radius = ((np.sin(np.pi * along) + 1) * rng.random(size) * size / 16 + 1) / 2
        dy, dz, dx = (np.square((span[:, None] + 0.5 - m) / radius).astype(np.float32) for m in middles)
        y, z, x = (dy[:, None, None] + dz[:, None] + dx < 1).any(axis=3).nonzero()
        z, x = z - z.min(initial=len(span)), x - x.min(initial=len(span))
        blobs.append(_Blob(span[y] * 256 + z * 16 + x, int(x.max(initial=0)) + 1, int(z.max(initial=0)) + 1))
    return blobs


@cache
def _host() -> NDArray[np.uint8]:
    """By state: which kind of rock it is to a vein, or 0 if no vein replaces it."""
    stone = blocks.mask(("stone", "granite", "diorite", "andesite", "netherrack", "basalt"))
    deep = blocks.mask(("deepslate", "tuff"))
    return (stone * _STONE + deep * _DEEPSLATE).astype(np.uint8)


class _Tries:
    """Every try of some veins as a row of arrays, so that a chunk's are all made at once."""

    def __init__(self, veins: Sequence[Vein]) -> None:
        rows = [vein for vein in veins for _ in range(max(1, int(vein.tries)))]
        self.chance = np.array([vein.tries for vein in rows])
        self.low = np.array([vein.low - MIN_Y for vein in rows])
        self.span = np.array([vein.high - vein.low + 1 for vein in rows])
        self.peaked = np.array([vein.peaked for vein in rows])
        self.hidden = np.array([vein.hidden for vein in rows])
        self.hides = any(vein.hidden for vein in veins)
        blobs = [(vein.size, blob) for vein in veins for blob in _blobs(vein.size)]
        sizes = [size for size, _ in blobs]
        self.shapes = np.array([blob.cells for _, blob in blobs], object)
        self.first_shape = np.array([sizes.index(vein.size) for vein in rows])
        self.choices = np.array([len(_blobs(vein.size)) for vein in rows])
        self.volume, self.play_x, self.play_z = np.array(
            [(len(blob.cells), 17 - blob.width, 17 - blob.length) for _, blob in blobs]
        ).T
        """By shape: its cells, and how many places it has in a chunk along each axis."""
        self.states = np.array([(0, blocks.state(v.block), _deep_form(v.block)) for v in rows], np.uint16)


def _deep_form(name: str) -> int:
    return blocks.state(f"deepslate_{name}" if f"deepslate_{name}" in blocks.BLOCKS else name)


_tries = cache(_Tries)


def scatter(ground: States, veins: tuple[Vein, ...], rng: np.random.Generator) -> None:
    """Lay veins in a column, given up to its highest ground. Each vein lies wholly inside the chunk."""
    tries, cells = _tries(veins), ground.reshape(-1)
    luck, first, second = rng.random((3, len(tries.chance)))
    rise = np.where(tries.peaked, (first + second) / 2, first)
    levels = np.floor(tries.low + tries.span * rise).astype(int)
    made = ((luck < tries.chance) & (levels >= 0) & (levels < len(ground))).nonzero()[0]
    if not len(made):
        return
    pick, east, south = rng.random((len(made), 3)).T
    shape = tries.first_shape[made] + (pick * tries.choices[made]).astype(int)
    x, z = (east * tries.play_x[shape]).astype(int), (south * tries.play_z[shape]).astype(int)
    volumes = tries.volume[shape]
    at = np.concatenate(tries.shapes[shape].tolist()) + (levels[made] * 256 + z * 16 + x).repeat(volumes)
    # A cell past either end is clipped to bedrock or to the air above the ground, neither of them a host.
    host = _host().take(cells.take(at, mode="clip"))
    if tries.hides:
        shy = (rng.random(len(at)) < tries.hidden[made].repeat(volumes)).nonzero()[0]
        exposed = (cells.take(_NEIGHBOURS[:, None] + at[shy], mode="clip") == blocks.AIR).any(axis=0)
        host[shy[exposed]] = 0
    laid = (host > 0).nonzero()[0]
    cells[at.take(laid)] = tries.states.take((made * 3).repeat(volumes) + host).take(laid)
