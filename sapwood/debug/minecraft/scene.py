"""The body, its surroundings and the map, as the dashboard shows them."""

from dataclasses import dataclass
from typing import Any

import msgspec

from sapwood.bridge import Command, Senses
from sapwood.bridge.commands import Attack, Dig, Move, Place, Use
from sapwood.game import blocks
from sapwood.game.dimensions import NETHER
from sapwood.game.geometry import Vec, centre, feet_cell
from sapwood.game.overhead import overhead
from sapwood.game.terrain import MAX_Y, ChunkKey, Column, Terrain

MAP_RADIUS = 2  # chunks
_MAP_SIZE = (2 * MAP_RADIUS + 1) * 16
_ROOF_WITHIN = 24
_MOST_ENTITIES = 300


@dataclass(frozen=True)
class WorldView:
    senses: Senses
    running: tuple[Command, ...]
    columns: dict[ChunkKey, Column]


def columns_around(terrain: Terrain, position: Vec) -> dict[ChunkKey, Column]:
    x, _, z = feet_cell(position)
    span = range(-MAP_RADIUS, MAP_RADIUS + 1)
    keys = (((x >> 4) + dx, (z >> 4) + dz) for dx in span for dz in span)
    return {key: column for key in keys if (column := terrain.column(key))}


def show(scene: WorldView, map_held: str) -> dict[str, Any]:
    """The map's pixels are left out if the page says that it holds them already."""
    senses = scene.senses
    return {
        "time": senses.time,
        "dimension": senses.dimension,
        "online": senses.online,
        "me": msgspec.structs.asdict(senses.me),
        "inventory": dict(senses.inventory.counts),
        "held": senses.inventory.equipment.hand,
        "entities": senses.entities[:_MOST_ENTITIES],
        "path": next((each.waypoints for each in scene.running if isinstance(each, Move)), ()),
        "target": next(filter(None, (_target(each, senses) for each in scene.running)), None),
        "map": _map(scene, map_held),
    }


def _target(command: Command, senses: Senses) -> Vec | None:
    match command:
        case Dig(at=pos) | Place(at=pos):
            return centre(pos)
        case Use(target=target) | Attack(target=target) if target is not None:
            if not isinstance(target, int):
                return centre(target)
            entity = senses.entity(target)
            return entity.position if entity else None
    return None


def _map(scene: WorldView, held: str) -> dict[str, Any] | None:
    terrain = Terrain(scene.columns.get)
    x, y, z = feet_cell(scene.senses.me.position)
    roofed = any(blocks.OPAQUE[terrain.state(x, level, z)] for level in range(y + 2, y + _ROOF_WITHIN))
    dimension = scene.senses.dimension
    sky = y + _ROOF_WITHIN - 1 if dimension == NETHER else MAX_Y  # The Nether is roofed all over.
    ceiling = y + 1 if roofed else sky
    west, north = ((x >> 4) - MAP_RADIUS) * 16, ((z >> 4) - MAP_RADIUS) * 16
    versions = ((key, each.version) for key, each in scene.columns.items())
    stamp = str(hash((dimension, west, north, ceiling, *versions)))
    if stamp == held:
        return None
    pixels = overhead(terrain, west, north, _MAP_SIZE, _MAP_SIZE, ceiling).tobytes()
    return {"stamp": stamp, "west": west, "north": north, "size": _MAP_SIZE, "pixels": pixels}
