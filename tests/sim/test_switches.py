import pytest

from sapwood.bridge.commands import Jump, Move, Sneak, Use
from sapwood.bridge.events import Sounded
from tests.sim.play import do, east, logged, scene

DOOR = (3, 64, 0)


def is_open(world):
    return world.properties(DOOR)["open"] == "true"


@pytest.mark.parametrize("plate", ["stone_pressure_plate", "heavy_weighted_pressure_plate"])
def test_a_plate_holds_an_iron_door_open_until_a_moment_after_it_is_left(plate):
    world, bot = scene()
    world.set_block(DOOR, "iron_door", facing="east")
    world.set_block((2, 64, 0), plate)

    do(world, bot, east(2))
    world.step(60)
    assert is_open(world)

    assert do(world, bot, east(3, start=2)) is None
    world.step(20)
    assert not is_open(world)


def test_a_door_stays_open_while_any_of_its_levers_is_on():
    world, bot = scene(at=(2, 64, 0))
    world.set_block(DOOR, "iron_door", facing="east")
    levers = (3, 64, 1), (3, 64, -1)
    for lever in levers:
        world.set_block(lever, "lever", face="floor")

    stood_open = []
    for lever in levers * 2:
        do(world, bot, Use(lever))
        stood_open.append(is_open(world))

    assert stood_open == [True, True, True, False]


@pytest.mark.parametrize(("hooks", "goes_off"), [(2, True), (1, False)])
def test_a_tripwire_between_two_hooks_lights_tnt(hooks, goes_off):
    world, bot = scene()
    world.fill((2, 64, -1), (2, 64, 1), "tripwire")
    for z, facing in [(2, "north"), (-2, "south")][:hooks]:
        world.set_block((2, 64, z + z // 2), "stone")
        world.set_block((2, 64, z), "tripwire_hook", facing=facing)
    world.set_block((2, 63, 3), "tnt")

    do(world, bot, east(3))
    world.step(80)

    assert any(sound.sound == "entity.generic.explode" for sound in logged(world, Sounded)) == goes_off
    assert (bot.health < 20 or bot.deaths == 1) == goes_off


@pytest.mark.parametrize(("height", "ground"), [(0.4, "farmland"), (2, "dirt")])
def test_a_fall_tramples_farmland_and_uproots_its_crop(height, ground):
    world, _ = scene(at=(0, 64 + height, 0))
    world.set_block((0, 63, 0), "farmland")
    world.set_block((0, 64, 0), "wheat")

    world.step(20)

    assert (world.block((0, 63, 0)), world.block((0, 64, 0)) == "wheat") == (ground, ground == "farmland")


def test_jumping_about_on_farmland_ruins_it_and_walking_does_not():
    world, bot = scene()
    world.fill((1, 63, 0), (4, 63, 0), "farmland")

    do(world, bot, east(4))
    for _ in range(6):
        do(world, bot, Jump())

    assert [world.block((x, 63, 0)) for x in range(1, 5)] == [*["farmland"] * 3, "dirt"]


def test_scaffolding_is_walked_into_and_stood_on_and_left_by_crouching():
    world, bot = scene()
    world.fill((1, 64, 0), (1, 66, 0), "scaffolding")

    assert do(world, bot, Move(tuple((1, y, 0) for y in range(64, 68)))) is None
    world.step(20)
    assert bot.position[1] == 67

    do(world, bot, Sneak())
    world.step(40)
    assert (bot.position[1], bot.health) == (64, 20)
