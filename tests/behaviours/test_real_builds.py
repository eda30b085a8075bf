"""The bot goes wherever a player can, and keeps off what a player would keep off."""

from itertools import pairwise

import pytest

from sapwood.bridge.events import BlockChanged, Hurt
from sapwood.game import blocks
from sapwood.sim import World
from tests.behaviours.skills.errands import Errands
from tests.sim.play import logged


@pytest.fixture
def world():
    return World.flat(difficulty="peaceful")


def build_corridor(world, height=2):
    """Closed, one block wide, from x=0 to x=12."""
    world.fill((-1, 63, -1), (13, 64 + height, 1), "stone_bricks")
    world.fill((0, 64, 0), (12, 63 + height, 0), "air")


def changed(world):
    return {blocks.name_of(change.before) for change in logged(world, BlockChanged)}


def string_wire(world, x, reach):
    world.fill((x, 64, -reach), (x, 64, reach), "tripwire")
    for side, facing in (-1, "south"), (1, "north"):
        world.set_block((x, 64, side * (reach + 2)), "stone_bricks")
        world.set_block((x, 64, side * (reach + 1)), "tripwire_hook", facing=facing)


@pytest.mark.parametrize(
    ("floor", "properties"),
    [("red_carpet", {}), ("snow", {"layers": 2}), ("repeater", {}), ("oak_trapdoor", {})],
)
def test_what_is_thin_is_walked_over_under_a_low_ceiling(world, floor, properties):
    build_corridor(world)
    world.fill((3, 64, 0), (9, 64, 0), floor, **properties)
    Errands(world).does("goto 12 64 0 then goto 5 64 0")


def test_a_slab_under_a_low_ceiling_is_a_wall(world):
    build_corridor(world)
    world.set_block((6, 64, 0), "oak_slab")
    assert "no way" in Errands(world).cannot("goto 12 64 0")


def test_slabs_under_slabs_leave_room_enough(world):
    build_corridor(world, height=3)
    world.fill((3, 64, 0), (9, 64, 0), "oak_slab")
    world.fill((4, 66, 0), (8, 66, 0), "oak_slab", type="top")
    Errands(world).does("goto 12 64 0")


def test_a_snowdrift_is_crossed_and_left_as_it_lay(world):
    build_corridor(world, height=4)
    for x, layers in enumerate([2, 4, 6, 8, 5, 3, 7, 4], start=2):
        world.set_block((x, 64, 0), "snow", layers=layers)
    errands = Errands(world, {"iron_shovel": 1})
    errands.does("goto 12 64 0 then goto 0 64 0")
    assert "snow" not in changed(world)


def test_a_staircase_with_barely_room_for_the_head_is_walked_both_ways(world):
    world.fill((-1, 63, -1), (9, 72, 1), "stone_bricks")
    world.fill((0, 64, 0), (2, 65, 0), "air")
    world.fill((6, 68, 0), (8, 69, 0), "air")
    for step in range(4):
        x, y = 3 + step, 64 + step
        world.set_block((x, y, 0), "oak_stairs", facing="east")
        world.fill((x, y + 1, 0), (x, y + 2, 0), "air")
        world.set_block((x - 1, y + 2, 0), "iron_trapdoor", half="top")
    Errands(world).does("goto 8 68 0 then goto 0 64 0")


def test_a_fence_with_a_carpet_on_it_is_a_way_into_a_pen(world):
    for ends in pairwise([(4, 64, -2), (8, 64, -2), (8, 64, 2), (4, 64, 2), (4, 64, -2)]):
        world.fill(*ends, "oak_fence")
    world.set_block((4, 65, 1), "white_carpet")
    Errands(world).does("goto 7 64 0 then come")


@pytest.mark.parametrize(
    "climbable", ["vine", "cave_vines_plant", "weeping_vines_plant", "scaffolding", "ladder"]
)
def test_whatever_can_be_climbed_leads_up_a_tower_and_down(world, climbable):
    world.fill((5, 64, 0), (5, 71, 0), "stone_bricks")
    world.fill((4, 64, 0), (4, 71, 0), climbable, **({"facing": "west"} if climbable == "ladder" else {}))
    Errands(world).does("goto 5 72 0 then goto 0 64 0")
    assert not logged(world, Hurt)


def test_a_ladder_that_begins_at_head_height_is_jumped_for(world):
    world.fill((5, 64, 0), (5, 69, 0), "stone_bricks")
    world.fill((4, 65, 0), (4, 69, 0), "ladder", facing="west")
    Errands(world).does("goto 5 70 0 then goto 0 64 0")


def test_a_hatch_that_faces_another_way_than_its_ladder_is_jumped_out_of(world):
    world.fill((-1, 58, -1), (1, 63, 1), "stone_bricks")
    world.fill((0, 59, 0), (0, 62, 0), "ladder", facing="west")
    world.set_block((0, 63, 0), "oak_trapdoor", facing="north", half="top")
    Errands(world, at=(0, 59, 0)).does("goto 5 64 0")
    assert world.properties((0, 63, 0))["open"] == "false"


def test_a_long_row_of_plates_and_a_tripwire_are_walked_round(world):
    world.fill((4, 64, -14), (4, 64, 14), "oak_pressure_plate")
    string_wire(world, 8, reach=6)
    Errands(world).does("goto 12 64 0")
    assert not changed(world) & {"oak_pressure_plate", "tripwire"}


def test_a_plate_that_sets_nothing_off_is_crossed_if_there_is_no_other_way(world):
    build_corridor(world)
    world.set_block((6, 64, 0), "stone_pressure_plate")
    Errands(world).does("goto 12 64 0")


def test_a_plate_over_tnt_is_not_crossed_even_then(world):
    build_corridor(world)
    world.set_block((6, 64, 0), "stone_pressure_plate")
    world.set_block((6, 62, 0), "tnt")
    assert "no way" in Errands(world).cannot("goto 12 64 0")
    assert world.block((6, 62, 0)) == "tnt"


@pytest.mark.parametrize("height", [1, 2, 3])
def test_a_field_under_a_ledge_is_not_dropped_on(world, height):
    world.fill((-4, 64, -9), (0, 63 + height, 9), "stone_bricks")
    world.fill((1, 63, -6), (7, 63, 6), "farmland", moisture=7)
    Errands(world, {"bread": 5}, at=(-2, 64 + height, 0), alex=(12, 64, 0)).does("come")
    assert "farmland" not in changed(world)


def test_a_terraced_field_is_climbed_without_harm(world):
    for terrace in range(3):
        world.fill((2 + 2 * terrace, 63, -9), (7, 63 + terrace, 9), "dirt")
        world.fill((2 + 2 * terrace, 63 + terrace, -9), (3 + 2 * terrace, 63 + terrace, 9), "farmland")
    Errands(world).does("goto 7 66 0")
    assert "farmland" not in changed(world)


def test_a_field_is_not_trampled_on_the_way_out_of_its_ditch(world):
    build_corridor(world, height=3)
    world.fill((1, 63, 0), (11, 63, 0), "farmland")
    for x in 3, 6, 9:
        world.set_block((x, 63, 0), "water")
    errands = Errands(world)
    for _ in range(10):
        errands.does("goto 12 64 0 then goto 0 64 0")
    assert "farmland" not in changed(world)


def test_it_steps_out_of_a_fire_on_to_carpet(world):
    world.fill((-2, 64, -2), (2, 64, 2), "red_carpet")
    world.set_block((0, 64, 0), "fire")
    errands = Errands(world)
    assert errands.run(1, lambda: world.block(errands.bot.position) == "red_carpet")


@pytest.mark.parametrize("dirt", [0, 20])
def test_it_digs_up_through_a_desert_and_brings_no_sand_down_on_itself(world, dirt):
    world.fill((-12, 59, -12), (12, 63, 12), "sand")
    world.fill((0, 52, 0), (0, 53, 0), "air")
    errands = Errands(
        world, {"iron_pickaxe": 1, "iron_shovel": 1, "dirt": dirt}, at=(0, 52, 0), alex=(20, 64, 0)
    )
    buried = []

    def is_up():
        buried.extend({world.block(errands.bot.position), world.block(errands.bot.eyes)} & {"sand"})
        return not task.open

    task = errands.order("goto 0 64 0")
    errands.run(200, is_up)

    assert (task.state, buried) == ("done", [])
