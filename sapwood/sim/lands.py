"""The level that each dimension has in a flat world and in a generated one."""

from collections.abc import Callable

from sapwood.errors import SapwoodError
from sapwood.game.dimensions import NETHER, OVERWORLD, Dimension
from sapwood.sim.generation import Flat, Generator
from sapwood.sim.generation.nether import NetherLand
from sapwood.sim.level import Land, Level
from sapwood.sim.server import Server

LANDS: dict[str, Callable[[int], Land]] = {
    OVERWORLD: Generator,
    NETHER: NetherLand,
}


def flat_level(server: Server, dimension: Dimension) -> Level:
    return Level(server, dimension, Flat(dimension.name))


def generated_level(server: Server, dimension: Dimension) -> Level:
    if dimension.name not in LANDS:
        raise SapwoodError(f"No land is generated for {dimension.name}; use a flat world.")
    return Level(server, dimension, LANDS[dimension.name](server.seed))
