"""Gates, carpeted stairs, hatches and scaffolding, on the Mineflayer body as in the simulator."""

import math

import pytest

from sapwood import Agent

pytestmark = pytest.mark.slow


def walks(world, start, *goals):
    bot = world.join("Bot", at=start)
    with Agent(bot, owners=["Alex"], strict=True) as agent:
        for x, y, z in goals:
            task = agent.submit(f"goto {x} {y} {z}")
            world.run(agent, seconds=25, until=lambda task=task: not task.open)
            assert task.state == "done", (task.reason, bot.position)
            assert math.dist(bot.position, (x + 0.5, y, z + 0.5)) < 0.5
        assert bot.health == 20


def build_pen(world):
    world.fill((3, 64, -2), (7, 65, 2), "oak_planks")
    world.fill((4, 64, -1), (6, 65, 1), "air")
    world.set_block((3, 65, 0), "air")
    world.set_block((3, 64, 0), "oak_fence_gate", facing="east")


@pytest.mark.parametrize("cows", [0, 2])
def test_a_gate_is_shut_behind_it_both_ways(either_world, cows):
    build_pen(either_world)
    herd = [either_world.summon("cow", (5, 64, n)) for n in range(cows)]

    walks(either_world, (0, 64, 0), (6, 64, -1), (0, 64, 0))

    assert either_world.properties((3, 64, 0))["open"] == "false"
    assert all(cow.position[0] > 3.5 for cow in herd)


def test_a_gate_is_shut_when_it_is_stopped_in_the_gateway(either_world):
    world = either_world
    build_pen(world)
    with Agent(world.join("Bot", at=(0, 64, 0)), owners=["Alex"], strict=True) as agent:
        agent.order("goto 6 64 0")
        assert world.run(agent, seconds=10, until=lambda: agent.context.me.position[0] > 3)
        assert world.properties((3, 64, 0))["open"] == "true"
        agent.order("stop")
        assert world.run(agent, seconds=5, until=lambda: world.properties((3, 64, 0))["open"] == "false")


def test_carpeted_stairs_and_a_low_carpeted_doorway_are_walked_up_and_down(either_world):
    world = either_world
    world.fill((-1, 63, -1), (11, 71, 1), "stone_bricks")
    world.fill((0, 64, 0), (10, 70, 0), "air")
    world.fill((1, 66, 0), (1, 70, 0), "stone_bricks")
    for step in range(3):
        world.fill((5 + step, 64, 0), (10, 64 + step, 0), "stone_bricks")
        world.set_block((5 + step, 64 + step, 0), "oak_stairs", facing="east")
    for pos in (1, 64, 0), (3, 64, 0), (4, 64, 0), (6, 66, 0), (8, 67, 0):
        world.set_block(pos, "red_carpet")

    walks(world, (0, 64, 0), (10, 67, 0), (0, 64, 0))


def test_a_cellar_is_left_and_entered_by_its_hatch(either_world):
    world = either_world
    world.fill((-1, 58, -1), (3, 63, 1), "stone_bricks")
    world.fill((0, 59, 0), (2, 60, 0), "air")
    world.fill((2, 59, 0), (2, 62, 0), "ladder", facing="west")
    world.set_block((2, 63, 0), "oak_trapdoor", facing="west", half="top")

    walks(world, (0, 59, 0), (5, 64, 0), (0, 59, 0))

    assert world.properties((2, 63, 0))["open"] == "false"


@pytest.mark.parametrize("climbable", ["scaffolding", "twisting_vines_plant"])
def test_a_tower_is_climbed_and_come_down(either_world, climbable):
    either_world.fill((3, 64, 0), (3, 68, 0), "stone_bricks")
    either_world.fill((2, 64, 0), (2, 68, 0), climbable)

    walks(either_world, (0, 64, 0), (3, 69, 0), (0, 64, 0))
