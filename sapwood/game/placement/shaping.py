"""Blocks that take their shape from their neighbours: fences, panes, walls, stairs and double chests."""

from sapwood.game import blocks
from sapwood.game.blocks import FULL, name_of
from sapwood.game.geometry import OPPOSITE, SIDES, Face, Pos, beside
from sapwood.game.placement.support import is_sturdy, side
from sapwood.game.terrain import Terrain

_THIN = ("_pane", "_bars", "_wall")
SHAPED = (*_THIN, "_fence", "_stairs", "chest")
"""How the names of these blocks end."""


def right_of(face: Face) -> Face:
    return SIDES[(SIDES.index(face) + 1) % 4]


def left_of(face: Face) -> Face:
    return OPPOSITE[right_of(face)]


def shaped(terrain: Terrain, pos: Pos, state: int) -> int:
    """The state that a block takes among its present neighbours."""
    name = name_of(state)
    if not name.endswith(SHAPED):
        return state
    if name.endswith("_stairs"):
        return blocks.with_properties(state, shape=_corner(terrain, pos, state))
    if name.endswith("chest"):
        return (
            state if name == "ender_chest" else blocks.with_properties(state, type=_half(terrain, pos, state))
        )
    joined, apart = ("low", "none") if name.endswith("_wall") else ("true", "false")
    arms = {
        str(face): joined if _joins(name, terrain.state(*beside(pos, face)), face) else apart
        for face in SIDES
    }
    return blocks.with_properties(state, **arms)


def other_chest(pos: Pos, state: int) -> Pos | None:
    """Where the other half of a double chest is."""
    half = blocks.properties(state).get("type")
    if half not in ("left", "right"):
        return None
    return beside(pos, right_of(side(state)) if half == "left" else left_of(side(state)))


def _joins(name: str, neighbour: int, face: Face) -> bool:
    if FULL[neighbour]:
        return is_sturdy(neighbour, OPPOSITE[face])
    return name_of(neighbour).endswith(("_fence", "_fence_gate") if name.endswith("_fence") else _THIN)


def _corner(terrain: Terrain, pos: Pos, state: int) -> str:
    facing, half = side(state), blocks.properties(state)["half"]
    for bend, face in (("outer", facing), ("inner", OPPOSITE[facing])):
        other = terrain.state(*beside(pos, face))
        if name_of(other).endswith("_stairs") and blocks.properties(other)["half"] == half:
            if side(other) == left_of(facing):
                return f"{bend}_left"
            if side(other) == right_of(facing):
                return f"{bend}_right"
    return "straight"


def _half(terrain: Terrain, pos: Pos, state: int) -> str:
    """A chest pairs with one that claims it, and otherwise with a lone one that faces the same way."""
    facing, lone = side(state), "single"
    for half, face in (("left", right_of(facing)), ("right", left_of(facing))):
        other = terrain.state(*(there := beside(pos, face)))
        if name_of(other) == name_of(state) and side(other) == facing:
            partner = other_chest(there, other)
            if partner == pos:
                return half
            if partner is None:
                lone = half
    return lone
