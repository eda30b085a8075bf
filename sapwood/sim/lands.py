"""The level that each dimension has in a flat world and in a generated one."""

from collections.abc import Callable

from sapwood.game.dimensions import END, NETHER, OVERWORLD, Dimension
from sapwood.sim.end.level import EndLevel
from sapwood.sim.generation import Flat, Generator
from sapwood.sim.generation.nether import NetherLand
from sapwood.sim.level import ChunkSource, Level
from sapwood.sim.server import Server

LANDS: dict[str, Callable[[int], ChunkSource]] = {
    OVERWORLD: Generator,
    NETHER: NetherLand,
}


def flat_level(server: Server, dimension: Dimension) -> Level:
    return Level(server, dimension, Flat(dimension.name))


def generated_level(server: Server, dimension: Dimension) -> Level:
    if dimension.name == END:
        return EndLevel(server, dimension)
    return Level(server, dimension, LANDS[dimension.name](server.seed))
