"""Clearing on the Mineflayer body, checked on the server's side."""

import itertools

import pytest

from sapwood import Agent

pytestmark = [pytest.mark.slow, pytest.mark.timeout(240)]


def test_the_bot_clears_a_mound_and_the_ground_under_it(server):
    server.fill((2, 64, 0), (7, 65, 3), "stone")
    bot = server.join("Bot", at=(0, 64, 0), inventory={"diamond_pickaxe": 1, "diamond_shovel": 1})

    with Agent(bot, owners=["Alex"], strict=True) as agent:
        agent.order("clear 2 63 0 to 7 65 3")
        server.run(agent, seconds=150, until=lambda: agent.tasks and not agent.busy)

    assert [task.state for task in agent.tasks] == ["done"], server.chat
    inside = set(itertools.product(range(2, 8), range(63, 66), range(4)))
    assert {server.block(pos) for pos in inside} == {"air"}
    rim = set(itertools.product(range(1, 9), (62, 63), range(-1, 5))) - inside
    assert "air" not in {server.block(pos) for pos in rim}
    assert server.players["Bot"].inventory["cobblestone"] >= 44
