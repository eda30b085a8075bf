"""Tilling and sowing, on the Mineflayer body as in the simulator."""

import pytest

from sapwood import Agent

pytestmark = pytest.mark.slow


def test_a_bank_is_tilled_and_sown(either_world):
    world = either_world
    world.set_block((4, 63, 0), "water")
    bot = world.join("Bot", at=(0, 64, 0), inventory={"iron_hoe": 1, "wheat_seeds": 8})
    with Agent(bot, owners=["Alex"], strict=True) as agent:
        task = agent.submit("make a farm size 3")
        world.run(agent, seconds=60, until=lambda: not task.open)
        assert task.state == "done", task.reason
    for x, z in {(x, z) for x in (3, 4, 5) for z in (-1, 0, 1)} - {(4, 0)}:
        assert (world.block((x, 63, z)), world.block((x, 64, z))) == ("farmland", "wheat")


def test_a_calf_is_seen_to_be_young(either_world):
    bot = either_world.join("Bot", at=(0, 64, 0))
    either_world.summon("cow", (3, 64, 0), baby=True)
    either_world.summon("cow", (3, 64, 2))
    with Agent(bot, owners=["Alex"], strict=True) as agent:

        def cows():
            return sorted(each.baby for each in agent.context.senses.entities if each.name == "cow")

        assert either_world.run(agent, seconds=5, until=lambda: cows() == [False, True])
