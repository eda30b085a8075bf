import os
import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

from sapwood.errors import SapwoodError
from sapwood.game import blocks
from sapwood.game.geometry import shift
from sapwood.game.terrain import MIN_Y, Terrain
from sapwood.sim.generation import SPECIES, Flat, Generator, tree_blocks
from sapwood.sim.generation.biomes import BIOMES
from sapwood.sim.generation.trees import REACH, tree_shape


@pytest.fixture(scope="module")
def survey():
    """How many of each state lie at each level of 400 chunks far apart."""
    generator, counts = Generator(11), Counter()
    for n in range(400):
        states = generator.column((n // 4 * 37, n // 4 % 10 * 53 + n % 4)).states
        states = states[: np.flatnonzero(states.any(axis=(1, 2)))[-1] + 1]
        kinds, amounts = np.unique(states + (np.arange(len(states))[:, None, None] << 16), return_counts=True)
        for kind, amount in zip(kinds.tolist(), amounts.tolist(), strict=True):
            counts[blocks.name_of(kind & 0xFFFF).removeprefix("deepslate_"), (kind >> 16) + MIN_Y] += amount
    return counts


def test_a_flat_world_is_grass_over_dirt_and_stone():
    terrain = Terrain(Flat().column)
    names = [terrain.name((-40, y, 9)) for y in (64, 63, 62, 50, -64)]
    assert names == ["air", "grass_block", "dirt", "stone", "bedrock"]


def test_chunks_are_the_same_in_whatever_order_they_are_made():
    keys = [(x, z) for x in range(-3, 3) for z in range(-3, 3)]
    forward, backward = Generator(7), Generator(7)
    made = {key: (forward.column(key).states, forward.animals(key)) for key in keys}
    for key in reversed(keys):
        assert np.array_equal(backward.column(key).states, made[key][0])
        assert backward.animals(key) == made[key][1]


def test_chunks_are_the_same_whatever_the_hash_seed():
    script = (
        "import zlib; from sapwood.sim.generation import Generator; g = Generator(7);"
        "print(g.spawn, [zlib.crc32(g.column((x * 9, 2)).states) for x in range(12)])"
    )
    outputs = {
        subprocess.check_output([sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(outputs) == 1


@pytest.mark.parametrize("seed", [*range(20), -5, 2**70])
def test_the_spawn_is_on_dry_ground(seed):
    generator = Generator(seed)
    terrain, spawn = Terrain(generator.column), generator.spawn
    assert blocks.FULL[terrain.state(*shift(spawn, dy=-1))]
    for state in (terrain.state(*spawn), terrain.state(*shift(spawn, dy=1))):
        assert not blocks.HEIGHT[state]
        assert not blocks.WATER[state]


@pytest.mark.parametrize(
    ("ore", "least", "most", "lowest", "highest"),
    [
        ("diamond_ore", 18, 27, -64, 17),
        ("redstone_ore", 28, 40, -64, 17),
        ("lapis_ore", 18, 29, -64, 66),
        ("gold_ore", 18, 32, -64, 256),
        ("iron_ore", 60, 85, -64, 319),
        ("copper_ore", 60, 110, -20, 114),
        ("coal_ore", 50, 130, -4, 319),
    ],
)
def test_ores_keep_to_their_depths_and_amounts(survey, ore, least, most, lowest, highest):
    levels = {y: count for (name, y), count in survey.items() if name == ore}
    assert least <= sum(levels.values()) / 400 <= most
    assert lowest <= min(levels) <= max(levels) <= highest


def test_the_world_holds_what_recipes_start_from(survey):
    wanted = """oak_log birch_log spruce_log jungle_log acacia_log dark_oak_log sand red_sand gravel clay lava
        water sandstone terracotta snow ice tuff calcite amethyst_block dripstone_block moss_block granite
        sugar_cane cactus kelp poppy dandelion cornflower cocoa brown_mushroom vine"""
    assert set(wanted.split()) - {name for name, _ in survey} == set()


def test_every_biome_can_be_made():
    generator, seen = Generator(3), set()
    for n in range(4000):
        key = n // 16 * 28 + n % 4, n // 16 % 15 * 44 + n // 4 % 4
        if (biome := generator.biome(key[0] * 16 + 8, key[1] * 16 + 8)) not in seen:
            seen.add(biome)
            assert generator.column(key).states.any()
    assert seen == {biome.name for biome in BIOMES}


@pytest.mark.parametrize("seed", range(4))
def test_no_liquid_stands_against_air(seed):
    area = Terrain(Generator(seed).column).box((-80, -64, -80), (79, 70, 79))
    liquid, air = blocks.mask(("water", "lava"))[area], area == blocks.AIR
    inner = liquid[1:, 1:-1, 1:-1]
    beside = (
        air[1:, :-2, 1:-1] | air[1:, 2:, 1:-1] | air[1:, 1:-1, :-2] | air[1:, 1:-1, 2:] | air[:-1, 1:-1, 1:-1]
    )
    assert inner.any()
    assert np.argwhere(inner & beside).tolist() == []


@pytest.mark.parametrize("seed", range(6))
def test_no_cell_near_a_buried_one_is_under_the_sky(seed):
    generator, rng = Generator(seed), random.Random(seed)
    terrain, opaque = Terrain(generator.column), np.frombuffer(blocks.OPAQUE, np.bool_)
    spots = [(rng.randint(-70, 70), rng.randint(30, 75), rng.randint(-70, 70)) for _ in range(300)]
    buried = [pos for pos in spots if generator.is_buried(pos, 8)]
    assert 20 < len(buried) < len(spots)
    for pos in buried:
        assert opaque[terrain.box(shift(pos, -8, 8, -8), shift(pos, 8, 120, 8))].any(axis=0).all()


def test_trees_cross_the_borders_of_chunks_whole():
    generator = Generator(7)
    terrain = Terrain(generator.column)
    x, z = next((x, 0) for x in range(0, 9000, 64) if generator.biome(x, 0) == "birch_forest")
    tops = [
        log
        for log in terrain.find(["birch_log"], (x, 70, z), 40)
        if terrain.name(shift(log, dy=1)) != "birch_log"
    ]
    assert any(top[0] % 16 == 0 for top in tops)
    for top in tops:
        assert blocks.AIR not in (
            terrain.state(*shift(top, dx, -1, dz)) for dx, dz in ((2, 0), (-2, 0), (0, 2), (0, -2))
        )


def test_about_one_grassy_chunk_in_ten_starts_with_a_herd():
    generator = Generator(7)
    herds = [herd for x in range(20) for z in range(-20, 0) for herd in generator.animals((x, z))]
    swarms, herds = ([herd for herd in herds if (herd.mob == "bee") == flies] for flies in (True, False))
    assert 15 <= len(herds) <= 55
    assert {herd.mob for herd in herds} - {"wolf", "parrot"} == {"cow", "pig", "sheep", "chicken", "rabbit"}
    assert any(herd.mob in ("wolf", "parrot") for herd in herds)
    terrain = Terrain(generator.column)
    assert all(blocks.FULL[terrain.state(*shift(at, dy=-1))] for herd in herds for at in herd.cells)
    assert swarms and all(any(terrain.find(["bee_nest"], swarm.cells[0], 3)) for swarm in swarms)


@pytest.mark.parametrize("species", SPECIES)
def test_a_tree_keeps_within_reach_and_its_leaves_are_natural(species):
    for seed in range(10):
        shape = tree_shape(species, random.Random(seed))
        assert max(max(abs(x), abs(z)) for x, _, z in shape) <= REACH
        assert all(blocks.properties(state).get("persistent") != "true" for state in shape.values())


def test_a_grown_tree_does_not_cut_into_a_wall():
    terrain = Terrain(Flat().column)
    terrain.fill((1, 64, -3), (1, 75, 3), blocks.state("stone"))
    cells = tree_blocks(terrain, "birch", (0, 64, 0), random.Random(1))
    assert blocks.name_of(cells[0, 64, 0]) == "birch_log"
    assert not any(x == 1 for x, _, _ in cells)


def test_a_wrong_species_is_refused_with_the_nearest_right_one():
    with pytest.raises(SapwoodError, match="birch"):
        tree_shape("brich", random.Random(1))


def test_a_chunks_census_misses_nothing_that_grows_tall():
    generator = Generator(3)
    for n in range(150):
        column = generator.column((n * 29, n % 12 * 61))
        solid = column.where(bytes([0, *[1] * (blocks.STATE_COUNT - 1)]))
        assert len(solid) == np.count_nonzero(column.states)
