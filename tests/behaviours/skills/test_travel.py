import pytest

from sapwood import Agent
from sapwood.behaviours.actions.move.travel import travel
from sapwood.game import blocks
from sapwood.game.geometry import feet_cell
from sapwood.game.routing import At, Open
from sapwood.sim import World
from sapwood.trees import Routine, Status

PICK = {"stone_pickaxe": 2}


def journey(world, goal, at=(0, 64, 0), inventory=None, seconds=120):
    """Send a bot to a goal, and return it with the node that took it there."""
    bot = world.join("Bot", at=at, inventory=inventory)
    trip = Routine("travel", lambda ctx: travel(ctx, At(goal) if isinstance(goal, tuple) else goal))
    with Agent(bot, tree=trip) as agent:
        world.run(agent, seconds=seconds, until=lambda: trip.status in (Status.SUCCESS, Status.FAILURE))
        return bot, trip.status, trip.feedback_message


def arrives(world, goal, **how):
    bot, status, message = journey(world, goal, **how)
    assert status is Status.SUCCESS, message
    assert bot.health == 20
    assert not isinstance(goal, tuple) or feet_cell(bot.position) == goal
    return bot


@pytest.mark.parametrize("wood", ["jungle_planks", "jungle_log"])
def test_stranded_on_a_treetop_it_comes_down_on_its_wood(wood):
    world = World.flat()
    world.fill((-2, 76, -2), (2, 76, 2), "jungle_leaves")
    arrives(world, (9, 64, 0), at=(0, 77, 0), inventory={wood: 20})


def test_it_walks_beyond_the_chunks_that_it_knows():
    arrives(World.flat(), (250, 64, -40))


def test_it_swims_a_moat():
    world = World.flat()
    world.fill((3, 60, -60), (9, 63, 60), "water")
    arrives(world, (12, 64, 0))


def test_it_climbs_a_ladder_and_comes_down_it():
    for start, goal in ((0, 64, 0), (4, 72, 0)), ((4, 72, 0), (0, 64, 0)):
        world = World.flat()
        world.fill((3, 64, -1), (5, 71, 1), "bricks")
        world.fill((2, 64, 0), (2, 71, 0), "ladder", facing="west")
        arrives(world, goal, at=start)


@pytest.mark.parametrize("facing", ["east", "west"])
def test_it_goes_through_a_door_and_closes_it(facing):
    world = World.flat()
    world.fill((3, 64, -3), (9, 67, 3), "oak_planks")
    world.fill((4, 64, -2), (8, 66, 2), "air")
    world.set_block((3, 64, 0), "oak_door", facing=facing)
    arrives(world, (7, 64, 1), inventory=PICK)
    assert world.properties((3, 64, 0))["open"] == "false"


def test_it_bridges_a_chasm():
    world = World.flat()
    world.fill((3, 30, -70), (7, 63, 70), "air")
    assert arrives(world, (9, 64, 0), inventory={"dirt": 8}).inventory["dirt"] == 3


def test_it_pillars_onto_a_tower():
    world = World.flat()
    world.fill((3, 64, 0), (3, 70, 0), "bricks")
    arrives(world, (3, 71, 0), inventory={"dirt": 16})


def test_it_tunnels_down_past_lava():
    world = World.flat()
    world.fill((-3, 52, -3), (3, 53, 3), "lava")
    arrives(world, (0, 45, 0), inventory=PICK)


def test_it_digs_up_through_gravel():
    world = World.flat()
    world.fill((-20, 54, -20), (20, 57, 20), "gravel")
    world.fill((0, 48, 0), (0, 49, 0), "air")
    bot, status, message = journey(world, Open(), at=(0, 48, 0), inventory=PICK, seconds=240)
    assert status is Status.SUCCESS, message
    assert bot.position[1] >= 60
    assert bot.deaths == 0


def test_it_says_so_when_there_is_no_way():
    world = World.flat()
    world.fill((3, 63, -2), (7, 68, 2), "bricks")
    world.fill((5, 64, 0), (5, 65, 0), "air")
    _, status, message = journey(world, (5, 64, 0), inventory=PICK)
    assert status is Status.FAILURE
    assert message == "I can find no way to 5 64 0"


def test_it_treads_water_to_dig_its_way_out_of_a_well():
    world = World.flat()
    world.fill((0, 57, 0), (0, 63, 0), "air")
    world.fill((0, 52, 0), (0, 56, 0), "water")
    arrives(world, (6, 64, 0), at=(0, 56, 0), inventory={"wooden_pickaxe": 1})


def test_it_walks_off_sand_that_hangs_over_a_cave_and_brings_none_down(world):
    world.fill((-4, 50, -4), (4, 61, 4), "air")
    world.terrain.fill((-4, 62, -4), (4, 63, 4), blocks.state("sand"))
    bot, *_ = journey(world, (7, 60, 0), inventory=PICK)
    assert (feet_cell(bot.position), bot.health) == ((7, 60, 0), 20)
    assert (world.terrain.box((-4, 62, -4), (4, 63, 4)) == blocks.state("sand")).all()


def test_it_does_not_bridge_over_sand_that_hangs(world):
    world.fill((2, 55, -25), (3, 62, 25), "air")
    world.terrain.fill((2, 63, -25), (3, 63, 25), blocks.state("sand"))
    arrives(world, (5, 64, 0), inventory={"dirt": 16})
    assert (world.terrain.box((2, 63, -25), (3, 63, 25)) == blocks.state("sand")).all()


def test_it_gets_round_a_corner_against_a_current():
    world = World.flat()
    world.fill((-6, 58, -6), (6, 63, 6), "bedrock")
    world.fill((0, 59, -1), (0, 60, 0), "air")
    world.fill((1, 59, -1), (1, 63, -1), "air")
    world.pour("water", (1, 63, -1))
    world.step(60)
    arrives(world, (8, 64, 3), at=(0, 59, 0), seconds=30)
