import itertools
import math

import pytest

from sapwood.bridge.commands import Jump, Move, Use
from sapwood.game.geometry import feet_cell
from sapwood.game.routing import Means, Search, Toward
from sapwood.sim import World
from tests.sim.play import do, east, place, scene


def test_a_move_hops_up_a_block_drops_off_it_and_stops_in_the_middle_of_its_last_cell():
    world, bot = scene()
    world.fill((2, 64, 0), (3, 64, 0), "stone")
    assert do(world, bot, Move(((1, 64, 0), (2, 65, 0), (3, 65, 0), (4, 64, 0)))) is None
    assert bot.position == pytest.approx((4.5, 64, 0.5), abs=0.1)


@pytest.mark.parametrize(
    ("obstacle", "waypoints"),
    [
        ([(1, 64, 0, "stone"), (1, 65, 0, "stone")], [(1, 64, 0), (2, 64, 0)]),
        ([(1, 64, 0, "stone"), (1, 65, 0, "stone")], [(1, 66, 0)]),
        ([(1, 64, 0, "oak_fence")], [(1, 65, 0)]),
        ([(1, 64, 0, "stone"), (0, 66, 0, "stone")], [(1, 65, 0)]),
        ([(1, 63, 0, "air")], [(1, 64, 0), (2, 64, 0)]),
        ([], [(0, 65, 0), (0, 66, 0)]),
        ([], [(9, 64, 0)]),
    ],
    ids=["wall", "cliff", "fence", "ceiling", "gap", "thin air", "far"],
)
def test_a_waypoint_that_no_player_could_reach_is_refused(obstacle, waypoints):
    world, bot = scene()
    for *at, block in obstacle:
        world.set_block(at, block)
    assert do(world, bot, Move(tuple(waypoints))) == "blocked"
    world.step(20)
    assert bot.position[1] == 64
    assert bot.position[0] < 1.1


def test_a_slab_is_stepped_on_without_a_jump():
    world, bot = scene()
    world.fill((1, 64, 0), (2, 64, 0), "stone_slab")
    bot.start(east(2, y=65))
    assert not world.run(seconds=2, until=lambda: bot.position[1] > 64.5)
    assert bot.position[1] == 64.5


def test_a_jump_rises_a_block_and_a_quarter():
    world, bot = scene()
    heights = []
    bot.start(Jump())
    world.run(seconds=1, until=lambda: heights.append(bot.position[1]))
    assert max(heights) == pytest.approx(65.25, abs=0.01)


def test_a_ladder_is_climbed_up_and_down():
    world, bot = scene()
    world.fill((1, 64, 0), (1, 69, 0), "stone")
    world.fill((0, 64, 0), (0, 69, 0), "ladder", facing="west")
    rungs = tuple((0, y, 0) for y in range(65, 70))
    assert do(world, bot, Move((*rungs, (1, 70, 0)))) is None
    assert do(world, bot, Move((*rungs[::-1], (0, 64, 0)))) is None
    assert bot.health == 20


def test_a_pond_is_swum_and_left_by_its_bank():
    world, bot = scene()
    world.fill((1, 60, -2), (6, 63, 2), "water")
    assert do(world, bot, Move((*east(6, y=63).waypoints, (7, 64, 0)))) is None
    assert bot.air == 300


def test_a_door_must_be_opened():
    world, bot = scene()
    world.set_block((2, 64, 0), "oak_door", facing="east")
    assert do(world, bot, east(4)) == "blocked"
    assert do(world, bot, Use((2, 65, 0))) is None
    assert do(world, bot, east(4)) is None


def test_placing_underfoot_pillars_up_unless_there_is_no_headroom():
    world, bot = scene()
    world.set_block((0, 68, 0), "stone")
    assert [place(world, bot, "dirt", (0, y, 0)) for y in (64, 65, 66)] == [None, None, "blocked"]


def test_a_crouching_player_is_not_pushed_off_an_edge():
    world, bot = scene(at=(0, 70, 0))
    world.set_block((0, 69, 0), "stone")
    world.step()
    bot.sneak()
    world.step(2)
    bot.launch(0.6, -0.1, 0)
    world.step(30)
    assert bot.position[1] == 70


def test_sprinting_costs_food_and_stops_when_it_is_short():
    world, bot = scene()
    bot.food, bot.saturation = 8, 0
    do(world, bot, east(70, sprint=True))
    do(world, bot, east(20, start=70, sprint=True))
    start = world.tick
    do(world, bot, east(43, start=90, sprint=True))
    assert (bot.food, world.tick - start) == (6, pytest.approx(200, abs=5))


@pytest.mark.parametrize("seed", range(3))
def test_routes_over_generated_land_are_followed_unhurt_and_nothing_teleports(seed):
    world = World.generate(seed, "peaceful")
    bot = world.join("Bot")
    x, _, z = world.spawn
    search = Search(bot.terrain, world.spawn, Toward(x + 30, z + 20, 2), Means())
    while not search.advance(1000):
        pass
    waypoints, track = tuple(leg.to for leg in search.route.legs), []
    bot.start(Move(waypoints, sprint=True))
    world.run(seconds=60, until=lambda: track.append(bot.position) or bot.health < 20)
    assert (feet_cell(bot.position), bot.health) == (waypoints[-1], 20)
    assert max(math.dist(a[::2], b[::2]) for a, b in itertools.pairwise(track)) < 0.3
