"""The whole spine on both bodies: a request in chat, a plan, an interruption and a gift."""

import dataclasses

import pytest

from sapwood import Agent
from tests.llm.endpoint import Endpoint
from tests.llm.small_model import small_model  # noqa: F401

PLAN = {
    "steps": [
        {"do": "obtain", "item": "wooden_pickaxe", "count": 1},
        {"do": "give", "player": "Alex", "item": "wooden_pickaxe", "count": 1},
    ],
    "say": "On it.",
}


def test_a_request_becomes_a_pickaxe_though_a_zombie_interrupts(either_world):
    world = either_world
    world.grow_tree("birch", at=(4, 64, 0))
    bot = world.join("Bot", at=(0, 64, 0), inventory={"diamond_sword": 1})
    alex = world.join("Alex", at=(0, 64, 3), creative=True)

    with (
        Endpoint(PLAN) as endpoint,
        Agent(bot, owners=["Alex"], model=endpoint.model(), strict=True) as agent,
    ):
        alex.say("could you possibly whip up a wooden pickaxe for me?")
        assert world.run(agent, seconds=60, until=lambda: world.block((4, 64, 0)) == "air")

        x, y, z = bot.position
        zombie = world.summon("zombie", at=(x - 4, y, z))
        assert world.run(agent, seconds=10, until=lambda: agent.reflex == "fight")
        assert world.run(agent, seconds=120, until=lambda: agent.tasks[0].state not in ("queued", "working"))

    assert [task.state for task in agent.tasks] == ["done"]
    assert zombie.health == 0
    assert (alex.inventory["wooden_pickaxe"], bot.inventory["wooden_pickaxe"]) == (1, 0)
    assert [request.role for request in endpoint.requests].count("plan") == 1


@pytest.mark.slow
@pytest.mark.timeout(800)
def test_a_real_model_turns_a_free_form_request_into_a_finished_task(server, small_model):  # noqa: F811
    server.grow_tree("oak", at=(4, 64, 0))
    bot = server.join("Bot")
    alex = server.join("Alex", at=(0, 64, 3), creative=True)
    model = dataclasses.replace(small_model, deadline=600)  # It shares the processor with other tests.

    with Agent(bot, owners=["Alex"], model=model, strict=True) as agent:
        alex.say("could you possibly whip up a wooden pickaxe for me?")
        server.run(agent, seconds=700, until=lambda: agent.tasks and not agent.busy)

    assert [task.state for task in agent.tasks] == ["done"], server.chat
    assert alex.inventory["wooden_pickaxe"] == 1, server.chat
