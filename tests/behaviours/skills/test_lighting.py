import math

import pytest

from sapwood.sim import World
from tests.behaviours.skills.errands import Errands, build_house


def disc(x, z, radius):
    around = range(-radius, radius + 1)
    return [(x + dx, 64, z + dz) for dx in around for dz in around if math.hypot(dx, dz) <= radius]


def darkest(world, cells):
    return min(world.light(pos) for pos in cells if world.block(pos) == "air")


def test_from_inside_a_lit_house_it_lights_the_yard_too_and_keeps_the_doorway_clear(world):
    build_house(world)
    world.set_block((13, 64, 0), "torch")
    Errands(world, {"torch": 32}, at=(12, 64, 1)).does("light 10")
    assert darkest(world, disc(12, 1, 10)) >= 6
    assert (world.block((15, 64, 0)), world.block((17, 64, 0))) == ("air", "air")


@pytest.mark.parametrize("order", ["light up here", "light this area", "light 8 at 25 64 25"])
def test_it_lights_the_place_that_was_meant(world, order):
    Errands(world, {"torch": 16}, alex=(25, 64, 25)).does(order)
    assert darkest(world, disc(25, 25, 8)) >= 6
    assert world.light((0, 64, 0)) == 0


def test_it_lights_the_far_side_of_a_wall_and_a_field_that_takes_no_torch(world):
    world.fill((-3, 63, -3), (3, 63, 3), "farmland")
    world.fill((7, 64, -12), (7, 65, 12), "cobblestone")
    Errands(world, {"torch": 32}, at=(5, 64, 0)).does("light 8")
    assert darkest(world, disc(5, 0, 8)) >= 5


def test_it_stands_no_torch_on_leaves(world):
    world.fill((3, 64, -4), (8, 64, 4), "oak_leaves", persistent=True)
    errands = Errands(world, {"torch": 16})
    errands.does("light 8")
    assert not [text for text in errands.journal("action") if text.startswith("place") and " 65 " in text]


def test_it_uses_up_its_torches_and_makes_the_rest(world):
    Errands(world, {"torch": 1, "coal": 4, "stick": 4}).does("light 10")
    assert darkest(world, disc(0, 0, 10)) >= 6


def test_ground_that_stays_dark_is_no_success(world):
    errands = Errands(world, {"torch": 16})
    errands.does("protect here")
    assert "it is protected" in errands.cannot("light 4")


def test_a_server_that_refuses_torches_is_given_as_the_reason(world):
    world.protect((-30, 0, -30), (30, 100, 30))
    assert "did not allow" in Errands(world, {"torch": 16}).cannot("light 4")


@pytest.mark.slow
@pytest.mark.parametrize("seed", [800102, 800105, 800108])
def test_it_lights_wooded_hills(seed):
    world = World.generate(seed, "peaceful")
    errands = Errands(world, {"torch": 64}, at=None, alex=None)
    start = errands.bot.position
    errands.does("light 16")
    assert world.light(start) >= 6
