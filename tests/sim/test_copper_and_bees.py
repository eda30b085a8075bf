import pytest

from sapwood.bridge.commands import Dig, Use
from sapwood.game import blocks
from sapwood.game.copper import STAGE
from sapwood.sim import World

MINUTE = 1200
NEST = (2, 66, 0)


def test_half_of_all_lone_fresh_copper_is_exposed_after_eighteen_minutes():
    world = World.flat()
    cells = [(x, 64, z) for x in range(0, 100, 5) for z in range(0, 100, 5)]
    for cell in cells:
        world.set_block(cell, "copper_block")
    world.step(int(18.5 * MINUTE))
    assert 170 < sum(world.block(cell) == "copper_block" for cell in cells) < 230


def test_copper_does_not_weather_beside_fresher_copper_nor_under_wax():
    world = World.flat()
    for x in range(0, 200, 10):
        world.set_block((x, 64, 0), "exposed_copper")
        world.set_block((x, 64, 2), "copper_block")
        world.set_block((x, 64, 20), "waxed_copper_block")
    world.step(20 * MINUTE)
    for x in range(0, 200, 10):
        assert STAGE[world.block((x, 64, 2))] or world.block((x, 64, 0)) == "exposed_copper"
        assert world.block((x, 64, 20)) == "waxed_copper_block"


def test_a_door_weathers_whole_and_a_chest_keeps_its_contents():
    world = World.flat()
    world.set_block((0, 64, 0), "weathered_copper_door", facing="east")
    world.set_block((9, 64, 0), "weathered_copper_chest")
    world.chest((9, 64, 0), {"bread": 3})
    world.step(600 * MINUTE)  # A door is slow, as each half holds the other back.
    assert [world.block((0, y, 0)) for y in (64, 65)] == ["oxidized_copper_door"] * 2
    assert world.block((9, 64, 0)) == "oxidized_copper_chest" and world.chest((9, 64, 0))["bread"] == 3
    assert not world.drops


@pytest.mark.parametrize(("plant", "honey"), [("poppy", "2"), ("fern", "0")])
def test_each_bee_that_finds_a_flower_brings_one_level_of_honey_a_round(plant, honey):
    world = World.flat()
    world.join("Alex")
    world.set_block(NEST, "bee_nest")
    world.set_block((8, 64, 0), plant)
    for _ in range(2):
        world.summon("bee", (2, 66, -2))
    world.step(3 * MINUTE)
    assert world.properties(NEST)["honey_level"] == honey


@pytest.mark.parametrize(("under", "stung"), [("campfire", False), ("air", True)])
def test_bees_come_out_and_sting_unless_there_is_smoke(under, stung):
    world = World.flat()
    alex = world.join("Alex", inventory={"shears": 1})
    world.set_block(NEST, "bee_nest", honey_level=5)
    world.set_block((2, 64, 0), under)
    world.summon("bee", (2, 66, -2))
    assert world.run(seconds=30, until=lambda: not world.mobs)
    alex.equip("shears")
    alex.start(Use(NEST))
    assert world.run(seconds=8, until=lambda: alex.health < 20) == stung
    assert world.properties(NEST)["honey_level"] == "0"


def test_a_squid_keeps_to_the_water():
    world = World.flat()
    world.join("Alex")
    world.fill((3, 61, 3), (8, 63, 8), "water")
    squid, visited = world.summon("squid", (5, 62, 5)), set()
    for _ in range(60):
        world.step(20)
        visited.add(tuple(map(int, squid.position)))
    assert len(visited) > 5 and all(blocks.WATER[world.terrain.state(*cell)] for cell in visited)


def test_a_squid_has_no_breath_to_lose_and_so_sleeps_between_its_moves():
    world = World.flat()
    world.join("Alex", at=(60, 64, 0))
    world.fill((3, 60, 3), (8, 63, 8), "water")
    squid = world.summon("squid", (5, 61, 5))
    world.step(400)
    assert squid.health == squid.max_health and not squid.afflicted


def test_a_cocoa_pod_falls_with_its_log():
    world = World.flat()
    world.set_block((1, 65, 0), "jungle_log")
    world.set_block((0, 65, 0), "cocoa", facing="east")
    world.join("Alex", at=(3, 64, 0), creative=True).start(Dig((1, 65, 0)))
    world.step(5)
    assert world.block((0, 65, 0)) == "air"
