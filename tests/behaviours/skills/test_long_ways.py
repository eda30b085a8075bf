from sapwood.sim import World
from tests.behaviours.skills.errands import Errands


def in_a_cave(y):
    world = World.flat(difficulty="peaceful")
    world.fill((0, y, 0), (0, y + 1, 0), "air")
    return Errands(world, {"diamond_pickaxe": 1, "cobblestone": 64}, at=(0, y, 0))


def test_from_a_cave_it_comes_up_and_walks_to_a_far_place():
    errands = in_a_cave(48)
    errands.does("goto 120 64 0", seconds=70)
    assert all(errands.world.block((x, y, 0)) == "stone" for x in range(25, 100) for y in range(45, 58))


def test_it_tunnels_to_a_place_that_is_nearer_than_the_way_up_and_down():
    errands, heights = in_a_cave(20), set()
    errands.agent.after_sensing.append(lambda: heights.add(errands.bot.position[1]))
    errands.does("goto 40 20 0")
    assert max(heights) < 24


def test_it_treads_water_while_it_waits_for_an_egg():
    world = World.flat(difficulty="peaceful")
    world.fill((-20, 58, -20), (20, 63, 20), "water")
    errands = Errands(world, alex=(25, 64, 0))
    world.summon("chicken", at=(2, 64, 0))
    task = errands.order("get 1 egg")
    errands.run(25)
    assert task.open and not [line for line in errands.journal("reflex") if "surface" in line]


def test_it_does_not_dig_on_from_the_end_of_a_cave_that_led_its_way():
    world = World.flat(difficulty="peaceful")
    world.fill((8, 64, -60), (110, 71, 60), "stone")
    world.fill((8, 64, 0), (30, 65, 0), "air")
    errands = Errands(world, {"stone_pickaxe": 3, "cobblestone": 64})
    errands.does("goto 100 72 0", seconds=60)
    assert all(world.block((x, y, 0)) == "stone" for x in range(45, 90) for y in range(64, 71))


def test_it_gets_through_a_long_cave_whose_only_way_up_is_back():
    world = World.flat(difficulty="peaceful")
    world.fill((8, 64, -60), (110, 71, 60), "bedrock")
    world.fill((8, 64, 0), (110, 65, 0), "air")
    Errands(world).does("goto 120 64 0", seconds=120)


def test_it_leaves_the_grass_of_a_cave_under_the_sea():
    world = World.flat(difficulty="peaceful")
    world.fill((4, 52, -14), (32, 63, 14), "water")
    world.fill((14, 45, -3), (20, 45, 3), "moss_block")
    world.fill((14, 47, -3), (20, 47, 3), "air")
    world.fill((14, 46, -3), (20, 46, 3), "short_grass")
    world.fill((-70, 64, -4), (-62, 64, 4), "short_grass")
    errands, heights = Errands(world, {"iron_pickaxe": 1}), set()
    errands.agent.after_sensing.append(lambda: heights.add(errands.bot.position[1]))
    errands.does("get 1 wheat seeds", seconds=60)
    assert min(heights) >= 63
