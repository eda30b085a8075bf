from sapwood.sim import World
from sapwood.sim.structures.drawing import SpawnerBlock


def test_a_mineshaft_has_timbers_and_a_nest_that_gives_cave_spiders():
    world = World.generate(seed=2)
    world.spawning = False
    structures = world._level.generator.structures
    keys = ((x, z) for x in range(32) for z in range(32))
    nest = next(each for key in keys for each in structures.furnishings(key) if type(each) is SpawnerBlock)
    world.join("Alex", at=nest.at, creative=True)
    assert world.run(seconds=10, until=lambda: any(mob.name == "cave_spider" for mob in world.mobs))
    assert all(any(world.terrain.find([block], nest.at, 8)) for block in ("cobweb", "oak_fence"))
