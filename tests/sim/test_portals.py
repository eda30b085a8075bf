import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapwood.bridge.commands import Move, Use
from sapwood.game.portals import Doorway, doorway_at
from sapwood.sim import World


def frame(world, corner, axis="x", width=2, height=3):
    doorway = Doorway(corner, axis, width, height)
    for cell in doorway.frame:
        world.set_block(cell, "obsidian")
    return doorway


def portal(world, corner, axis="x"):
    doorway = frame(world, corner, axis)
    world.fill(corner, doorway.inside[-1], "nether_portal", axis=axis)
    return doorway


def light(world, doorway):
    alex = world.join("Alex", doorway.cell(0, 0, 2), {"flint_and_steel": 1})
    alex.start(Use(doorway.cell(0, -1)))
    world.step(3)
    return {world.block(cell) for cell in doorway.inside}


@pytest.mark.parametrize("axis", ["x", "z"])
def test_fire_lights_a_frame_and_a_gap_in_the_frame_puts_it_out(axis):
    world = World.flat()
    doorway = frame(world, (0, 64, 0), axis, 3, 4)
    assert light(world, doorway) == {"nether_portal"}

    world.pour("water", doorway.cell(3, 2))
    assert "nether_portal" not in {world.block(cell) for cell in doorway.inside}


def test_no_portal_is_lit_in_the_end_or_in_too_small_a_frame():
    end, small = World.flat().end, World.flat()
    assert light(end, frame(end, (0, 64, 0))) == {"fire", "air"}
    assert light(small, frame(small, (0, 64, 0), height=2)) == {"fire", "air"}


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.sampled_from("xz"), st.integers(2, 6), st.integers(3, 6), st.data())
def test_a_doorway_is_found_from_any_of_its_cells_unless_its_frame_has_a_gap(axis, width, height, data):
    world = World.flat()
    doorway = frame(world, (14, 70, -2), axis, width, height)
    cell = data.draw(st.sampled_from(doorway.inside))
    assert doorway_at(world.terrain, cell) == doorway
    world.set_block(data.draw(st.sampled_from(doorway.frame)), "stone")
    assert doorway_at(world.terrain, cell) is None


def test_a_player_crosses_after_four_seconds_to_a_new_portal_an_eighth_as_far_out_and_can_come_back():
    world = World.flat()
    portal(world, (800, 64, -160))
    bot = world.join("Bot", (800, 64, -160))
    world.step(79)
    assert bot.dimension == "overworld"
    world.step(3)
    assert (bot.dimension, bot.position) == ("the_nether", (100.5, 64, -19.5))
    assert doorway_at(world.nether.terrain, (100, 64, -20))

    world.step(200)
    assert bot.dimension == "the_nether"
    bot.start(Move(((100, 64, -19), (100, 64, -18))))
    world.step(30)
    bot.start(Move(((100, 64, -19), (100, 64, -20))))
    world.step(100)
    assert (bot.dimension, bot.position) == ("overworld", (801.5, 64, -159.5))


@pytest.mark.parametrize(("x", "linked"), [(15, True), (18, False)])
def test_a_portal_in_the_nether_is_used_only_within_sixteen_blocks(x, linked):
    world = World.flat()
    portal(world, (0, 64, 0))
    portal(world.nether, (x, 64, 0))
    alex = world.join("Alex", creative=True)
    world.step(2)
    assert (alex.dimension, alex.position[0] > 10) == ("the_nether", linked)


def test_with_no_ground_near_a_portal_is_made_on_a_ledge():
    world = World.flat()
    portal(world, (0, 64, 0))
    world.nether.fill((-20, 63, -20), (20, 63, 20), "lava")
    alex = world.join("Alex", creative=True)
    world.step(20)
    assert math.dist(alex.position, (0.5, 70, 0.5)) == 0
    assert world.nether.block((0, 69, 1)) == "obsidian"
