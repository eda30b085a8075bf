import random
from collections import Counter

import numpy as np

from sapwood.game import blocks
from sapwood.game.routing import Means, Near, Search
from sapwood.game.terrain import COLUMN_SHAPE, Column, Terrain
from sapwood.sim.generation.nether import NetherLand
from sapwood.sim.structures.drawing import Drawing, SpawnerBlock
from sapwood.sim.structures.fortress import Fortress

SCATTERED = [(x * 23, z * 19) for x in range(7) for z in range(7)]


def test_the_nether_has_five_biomes_a_lava_sea_and_its_ores_between_two_crusts_of_bedrock():
    land = NetherLand(1)
    states = np.stack([land.column(key).states[64:] for key in SCATTERED])
    names = set(map(blocks.name_of, np.unique(states).tolist()))

    assert len({land.biome(x * 16, z * 16) for x, z in SCATTERED}) == 5
    assert names >= {
        "nether_quartz_ore",
        "nether_gold_ore",
        "ancient_debris",
        "glowstone",
        "soul_sand",
        "basalt",
    }
    assert names >= {"crimson_stem", "warped_stem", "magma_block", "fire"}
    assert (states[:, [0, 127]] == blocks.state("bedrock")).all()
    assert not states[:, 128:].any()
    assert 0.3 < (states[:, 31] == blocks.state("lava")).mean() < 0.65


def test_a_chunk_is_the_same_whatever_was_made_before_it():
    first, second = NetherLand(2), NetherLand(2)
    second.column((2, 3))
    assert (first.column((3, 3)).states == second.column((3, 3)).states).all()


def test_two_in_five_squares_have_a_fortress():
    starts = list(Fortress(3).starts((0, 0), (27 * 20 - 1, 27 * 20 - 1)))
    assert 130 < len(starts) < 190
    assert max(Counter((x // 27, z // 27) for x, z in starts).values()) == 1


def test_the_spawners_of_a_fortress_can_be_walked_to_from_each_other():
    Fortress(0).draw(drawing := Drawing(), (0, 0), random.Random(1))
    first, second = (
        e.at for some in drawing.furnishings.values() for e in some if isinstance(e, SpawnerBlock)
    )

    def column(key):
        made = Column(np.full(COLUMN_SHAPE, blocks.state("netherrack"), np.uint16))
        drawing.stamp(made.states, key)
        return made

    terrain, at = Terrain(column), (first[0] + 1, *first[1:])
    for _ in range(4):  # A long route comes in parts.
        search = Search(terrain, at, Near(second, 2), Means())
        search.advance()
        at = search.route.legs[-1].to if search.route.legs else at
    assert search.route.complete
