"""A small build written as shapes, such as `walls cobblestone 0 0 0 4 2 4`: a form that a model can write."""

import json
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.blueprints.blueprint import BadBlueprint, Blueprint, split_state
from sapwood.game.blueprints.layers import read_layers
from sapwood.game.blueprints.materials import read_material
from sapwood.game.geometry import FACES
from sapwood.game.gradual import Gradual
from sapwood.game.items import item_for_block
from sapwood.game.spelling import UnknownName
from sapwood.game.tags import words

SIDE = 16
MOST_SHAPES = 24
MOST_BLOCKS = 1000

_Cells = NDArray[np.bool_]
_Axis = NDArray[np.float64]
_SHAPE = re.compile(r"(\w+) (.{1,80}?)((?: -?\d{1,4}){3})((?: -?\d{1,4}){3})?")
_HARMFUL = words("tnt lava fire soul_fire respawn_anchor")
_HOW = "SHAPE BLOCK X Y Z X Y Z"


def _rim(solid: _Cells) -> _Cells:
    """The cells that have something else on one of their sides, or diagonally."""
    padded = np.pad(solid, ((0, 0), (1, 1), (1, 1)))
    around = np.lib.stride_tricks.sliding_window_view(padded, (3, 3), axis=(1, 2))
    return solid & ~around.all(axis=(3, 4))


# Each is given the middles of its cells, from -1 to 1 across its box.
_SHAPES: dict[str, Callable[[_Axis, _Axis, _Axis], _Cells]] = {
    "box": lambda x, y, z: x <= 1,
    "walls": lambda x, y, z: _rim(x <= 1),
    "cylinder": lambda x, y, z: x**2 + z**2 <= 1,
    "ring": lambda x, y, z: _rim(x**2 + z**2 <= 1),
    "sphere": lambda x, y, z: x**2 + y**2 + z**2 <= 1,
    "pyramid": lambda x, y, z: np.maximum(abs(x), abs(z)) <= 1 - (y - y.min()) / 2,
}


class _Stroke(NamedTuple):
    block: str
    box: tuple[slice, ...]
    cells: _Cells


def check_shapes(shapes: Sequence[str]) -> None:
    """Raises `BadBlueprint` if they cannot be read, pass a limit, or would leave a block in mid-air."""
    _names(tuple(shapes))


def read_shapes(name: str, shapes: Sequence[str], wood: str) -> Gradual[Blueprint]:
    """Later shapes replace earlier ones. Doors, beds and torches are turned to fit."""
    names, low = _names(tuple(shapes))
    return read_layers(name, json.dumps({"blocks": names, "offset": low}).encode(), wood)


@lru_cache(maxsize=16)
def _names(shapes: tuple[str, ...]) -> tuple[list[list[list[str]]], int]:
    """The name in each cell, indexed `[y][z][x]`, and the height of the first layer."""
    if not 0 < len(shapes) <= MOST_SHAPES:
        raise BadBlueprint(f"give 1 to {MOST_SHAPES} shapes, each as {_HOW}")
    grid = np.full((SIDE + 1, SIDE, SIDE), "", object)
    for block, box, cells in map(_stroke, shapes):
        grid[box][cells] = block
    laid = (grid != "") & (grid != "air")
    if not 0 < laid.sum() <= MOST_BLOCKS:
        raise BadBlueprint(f"it has {laid.sum()} blocks; keep it from 1 to {MOST_BLOCKS}")
    _check_footing(laid)
    _check_water(grid)
    used = np.argwhere(laid)
    (low, north, west), (top, south, east) = used.min(axis=0), used.max(axis=0)
    grid[1:][grid[1:] == ""] = "air"  # So that its rooms are cleared.
    names = grid[low : top + 1, north : south + 1, west : east + 1].tolist()
    return names, int(low) - 1


def _stroke(text: str) -> _Stroke:
    found = _SHAPE.fullmatch(" ".join(re.sub(r",(?=\s*-?\d)", " ", text[:200]).casefold().split()))
    if not found or found[1] not in _SHAPES:
        raise BadBlueprint(f"write {text[:30]!r} as {_HOW}, with a SHAPE of {', '.join(_SHAPES)}")
    corners = np.array([found[3].split(), (found[4] or found[3]).split()], int)[:, (1, 2, 0)] + (1, 0, 0)
    low, high = corners.min(axis=0), corners.max(axis=0) + 1
    if low.min() < 0 or (high > (SIDE + 1, SIDE, SIDE)).any():
        raise BadBlueprint(
            f"in {text[:40]!r}, keep x and z from 0 to {SIDE - 1}, and y from -1 to {SIDE - 1}"
        )
    y, z, x = np.meshgrid(*((np.arange(n) * 2 + 1) / n - 1 for n in high - low), indexing="ij")
    return _Stroke(_block(found[2]), tuple(map(slice, low, high)), _SHAPES[found[1]](x, y, z))


def _block(text: str) -> str:
    typed, properties = split_state(text)
    try:
        name = read_material(typed)
        blocks.state(name, **properties)
    except UnknownName as error:
        raise BadBlueprint(str(error)) from None
    if name in ("air", "water"):
        return name
    if name in _HARMFUL or blocks.BLOCKS[name].hardness is None or not item_for_block(name):
        raise BadBlueprint(f"I do not build with {name}; choose another block")
    return text


def _check_footing(laid: _Cells) -> None:
    hanging = {(y, z, x) for y, z, x in np.argwhere(laid).tolist()}
    held = [cell for cell in hanging if cell[0] <= 1]
    hanging.difference_update(held)
    for y, z, x in held:
        for dx, dy, dz in FACES.values():
            if (next_to := (y + dy, z + dz, x + dx)) in hanging:
                hanging.remove(next_to)
                held.append(next_to)
    if hanging:
        y, z, x = min(hanging)
        raise BadBlueprint(f"the block at {x} {y - 1} {z} floats; join it by a face to the ground, at y 0")


def _check_water(grid: NDArray[np.object_]) -> None:
    """The ground holds water that is sunk into it. Any other needs a block under it and on each side."""
    holds = np.pad((grid != "") & (grid != "air"), 1)
    holds[0] = True
    holds[1] = np.pad(grid[0] != "air", 1, constant_values=True)
    for axis, way in (0, 1), (1, 1), (1, -1), (2, 1), (2, -1):
        for y, z, x in np.argwhere((grid == "water") & ~np.roll(holds, way, axis)[1:-1, 1:-1, 1:-1])[:1]:
            raise BadBlueprint(f"the water at {x} {y - 1} {z} would run out; put blocks around and under it")
