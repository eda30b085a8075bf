"""What bees need, what their nests give, and what keeps them calm."""

from sapwood.game import blocks
from sapwood.game.geometry import Pos, centre, shift
from sapwood.game.tags import TAGS, words
from sapwood.game.terrain import Terrain

NESTS = ("bee_nest", "beehive")
FULL_OF_HONEY, COMBS = 5, 3
FORAGING_RANGE, SMOKE_RANGE = 22, 5

_BLOSSOMS = (
    *TAGS["flowers"],
    *words("cherry_leaves flowering_azalea flowering_azalea_leaves pink_petals wildflowers cactus_flower"),
)


def honey_in(state: int) -> int:
    return int(blocks.properties(state).get("honey_level", 0))


def nearest_blossom(terrain: Terrain, nest: Pos) -> Pos | None:
    return next(terrain.find(_BLOSSOMS, centre(nest), FORAGING_RANGE), None)


def floor_under(terrain: Terrain, nest: Pos) -> Pos | None:
    """The first solid block under a nest, if smoke would reach the nest from there."""
    below = (shift(nest, dy=-down) for down in range(1, SMOKE_RANGE + 1))
    return next((pos for pos in below if blocks.SOLID[terrain.state(*pos)]), None)


def is_smoked(terrain: Terrain, nest: Pos) -> bool:
    fire = floor_under(terrain, nest)
    state = terrain.state(*fire) if fire else blocks.AIR
    return blocks.name_of(state).endswith("campfire") and blocks.properties(state)["lit"] == "true"
