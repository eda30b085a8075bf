"""Where a falling player lands, and how hard."""

from math import floor

from sapwood.game import blocks
from sapwood.game.geometry import PLAYER_WIDTH, Pos, Vec
from sapwood.game.terrain import Terrain

SAFE_FALL = 3
TRAMPLING_FALL = 0.5
"""A longer one may turn farmland to dirt."""
GRAVITY, AIR_DRAG = 0.08, 0.98


def landing(terrain: Terrain, feet: Vec, within: float) -> Pos | None:
    """The highest block or fluid that is under any part of a player, no more than so far down."""
    (x, y, z), half = feet, PLAYER_WIDTH / 2
    corners = ((x, z), *((x + dx, z + dz) for dx in (-half, half) for dz in (-half, half)))
    columns = dict.fromkeys((floor(east), floor(south)) for east, south in corners)
    for level in range(floor(y) - 1, floor(y - within) - 2, -1):
        for east, south in columns:
            state = terrain.state(east, level, south)
            if y - level - 1 <= within and (blocks.SOLID[state] or blocks.WATER[state] or blocks.LAVA[state]):
                return east, level, south
    return None


def fallen(vy: float) -> float:
    """How far a player has fallen, to be going down so many blocks a tick."""
    speed = drop = 0.0
    while (speed := (speed + GRAVITY) * AIR_DRAG) < min(-vy, 3.9):
        drop += speed
    return drop
