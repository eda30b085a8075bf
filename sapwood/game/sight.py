"""Line of sight and reach. Both bodies enforce these, and skills ask them before they act."""

import math
from collections.abc import Iterator

from sapwood.game import blocks
from sapwood.game.geometry import BLOCK_REACH, ENTITY_REACH, Pos, Vec, box_distance, cell, centre, shift
from sapwood.game.terrain import Terrain

_INSET = 0.49  # aim just inside a face, so that the ray ends in the block


def obstacle(terrain: Terrain, start: Vec, end: Vec) -> Pos | None:
    """The first cell between two points whose block stops a ray. The cells of the points do not count."""
    x, y, z = cell(start)
    goal = cell(end)
    ray = end[0] - start[0], end[1] - start[1], end[2] - start[2]
    step_x, next_x, span_x = _crossings(start[0], ray[0])
    step_y, next_y, span_y = _crossings(start[1], ray[1])
    step_z, next_z, span_z = _crossings(start[2], ray[2])
    state_at, solid = terrain.state, blocks.SOLID
    for _ in range(abs(goal[0] - x) + abs(goal[1] - y) + abs(goal[2] - z) - 1):
        if next_x <= next_y and next_x <= next_z:
            x += step_x
            next_x += span_x
        elif next_y <= next_z:
            y += step_y
            next_y += span_y
        else:
            z += step_z
            next_z += span_z
        state = state_at(x, y, z)
        if solid[state] and (blocks.FULL[state] or _grazes(state, (x, y, z), start, ray)):
            return x, y, z
    return None


def can_see(terrain: Terrain, start: Vec, end: Vec) -> bool:
    return obstacle(terrain, start, end) is None


def block_in_range(eye: Vec, pos: Pos) -> bool:
    return box_distance(eye, pos, shift(pos, 1, 1, 1)) <= BLOCK_REACH


def visible_point(terrain: Terrain, eye: Vec, pos: Pos) -> Vec | None:
    """A point of a cell that the eye can see, or None."""
    return next((point for point in _aim_points(eye, pos) if can_see(terrain, eye, point)), None)


def can_reach_block(terrain: Terrain, eye: Vec, pos: Pos) -> bool:
    """Whether a player could dig or use this block from here."""
    return block_in_range(eye, pos) and visible_point(terrain, eye, pos) is not None


def can_reach_face(terrain: Terrain, eye: Vec, pos: Pos, support: Pos) -> bool:
    """Whether a player could place into `pos` against `support`.

    Seeing either will do, since a player leans out over an edge to click its far side.
    """
    return block_in_range(eye, support) and any(visible_point(terrain, eye, p) for p in (pos, support))


def can_reach_entity(terrain: Terrain, eye: Vec, feet: Vec, width: float, height: float) -> bool:
    """Whether a player could hit or use an entity of this size from here."""
    x, y, z = feet
    half = width / 2
    if box_distance(eye, (x - half, y, z - half), (x + half, y + height, z + half)) > ENTITY_REACH:
        return False
    return any(can_see(terrain, eye, (x, y + height * part, z)) for part in (0.9, 0.5, 0.1))


def _aim_points(eye: Vec, pos: Pos) -> Iterator[Vec]:
    """The centre of a cell, then the middle of each face that is turned toward the eye."""
    x, y, z = middle = centre(pos)
    yield middle
    dx, dy, dz = eye[0] - x, eye[1] - y, eye[2] - z
    if abs(dy) > 0.5:
        yield x, y + math.copysign(_INSET, dy), z
    if abs(dx) > 0.5:
        yield x + math.copysign(_INSET, dx), y, z
    if abs(dz) > 0.5:
        yield x, y, z + math.copysign(_INSET, dz)


def _crossings(start: float, length: float) -> tuple[int, float, float]:
    """Along one axis: the ray's direction, when it first leaves a cell, and its time to cross one."""
    if length == 0:
        return 0, math.inf, math.inf
    within = start - math.floor(start)
    if length > 0:
        return 1, (1 - within) / length, 1 / length
    return -1, within / -length, 1 / -length


def _grazes(state: int, pos: Pos, start: Vec, ray: Vec) -> bool:
    """Whether a ray meets any collision box of a block that does not fill its cell."""
    for box in blocks.boxes(state):
        enter, leave = 0.0, 1.0
        for axis in range(3):
            low, high = pos[axis] + box[axis] - start[axis], pos[axis] + box[axis + 3] - start[axis]
            if ray[axis]:
                first, last = sorted((low / ray[axis], high / ray[axis]))
                enter, leave = max(enter, first), min(leave, last)
            elif not low <= 0 <= high:
                leave = -1.0
        if enter <= leave:
            return True
    return False
