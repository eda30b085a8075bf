import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapwood.game import blocks
from sapwood.game.end import frame_ring
from sapwood.game.geometry import shift
from sapwood.game.terrain import Terrain
from sapwood.sim import World
from sapwood.sim.generation import Flat
from sapwood.sim.level import Level
from sapwood.sim.server import Server
from sapwood.sim.structures.stronghold import Stronghold
from sapwood.sim.structures.structure import Structure, Structures


class Hut(Structure):
    """It stands astride the corner of four chunks."""

    name, reach = "hut", 1

    def starts(self, low, high):
        return self.spread(low, high, spacing=8, separation=3)

    def draw(self, drawing, start, rng):
        x, z = start[0] * 16, start[1] * 16
        drawing.room((x - 3, 63, z - 3), (x + 3, 67, z + 3), "bricks")
        drawing.fill((x, 50, z), (x, 70, z), "obsidian", over=blocks.mask("dirt"))
        drawing.chest((x + 1, 64, z + 1), "stronghold_corridor")
        drawing.spawner((x - 1, 64, z - 1), "zombie")
        drawing.inhabitant((x + 1, 64, z - 1), "cow")


class Village(Flat):
    def __init__(self, seed=0):
        super().__init__()
        self.structures = Structures(Hut(seed))

    def column(self, key):
        column = super().column(key)
        self.structures.stamp(column.states, key)
        return column


@settings(max_examples=10, derandomize=True, deadline=None)
@given(st.integers(0, 99), st.integers(-5_000, 5_000), st.integers(-5_000, 5_000))
def test_a_structure_is_whole_across_the_borders_of_chunks(seed, east, south):
    land = Village(seed)
    x, z = (16 * part for part in land.structures.nearest("hut", (east, 64, south), within=16))
    states = Terrain(land.column).box((x - 9, 40, z - 9), (x + 9, 80, z + 9))
    assert np.count_nonzero(states == blocks.state("bricks")) == 7 * 7 * 5 - 5 * 5 * 3
    assert np.count_nonzero(states == blocks.state("obsidian")) == 3


def test_starts_keep_their_separation():
    starts = list(Hut(3).starts((-40, -40), (39, 39)))
    assert len(starts) == 100
    assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) > 3 for a in starts for b in starts if a != b)


def test_chests_spawners_and_inhabitants_come_to_life_when_first_seen():
    world = World(Server(lambda server, dimension: Level(server, dimension, Village()), 0, "normal"), "huts")
    world.time = "midnight"
    x, _, z = world.locate("hut")

    world.join("Alex", at=(x + 8, 64, z), creative=True)
    world.step(200)

    assert 2 <= len(world.chest((x + 1, 64, z + 1)).stacks) <= 4
    assert {"cow", "zombie"} <= {mob.name for mob in world.mobs if abs(mob.x - x) + abs(mob.z - z) < 20}


def test_strongholds_lie_in_the_games_rings():
    distances = sorted(16 * math.hypot(*start) for start in Stronghold(5).starts((0, 0), (0, 0)))

    rings = Counter(round((distance - 2_048) / 3_072) for distance in distances)

    assert list(rings.values()) == [3, 6, 10, 15, 21, 28, 36, 9]
    assert 1_390 < distances[0] <= distances[2] < 2_700


@pytest.mark.parametrize("seed", [1, 2])
def test_a_stronghold_has_one_ring_of_frames_over_lava(seed):
    world = World.generate(seed)

    frames = list(world.terrain.find(["end_portal_frame"], world.locate("stronghold"), within=140))

    middle = tuple(sum(axis) // 12 for axis in zip(*frames, strict=True))
    assert {(at, world.properties(at)["facing"]) for at in frames} == set(frame_ring(middle))
    assert world.block(shift(middle, dy=-2)) == "lava"
