"""Whole chains of work on the Mineflayer body, from an empty inventory, checked on the server's side."""

import re

import pytest

from sapwood import Agent
from sapwood.game import blocks
from sapwood.game.blueprints import Design

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]


def carry_out(server, order, seconds):
    server.time = "dawn"
    bot = server.join("Bot")
    with Agent(bot, owners=["Alex"], strict=True) as agent:
        agent.order(order)
        server.run(agent, seconds=seconds, until=lambda: agent.tasks and not agent.busy)
    assert [task.state for task in agent.tasks] == ["done"], server.chat


def test_the_bot_goes_from_nothing_to_an_iron_pickaxe(server):
    for at in (5, 64, 0), (-5, 64, 4):
        server.grow_tree("birch", at)
    server.fill((8, 57, 8), (9, 58, 9), "iron_ore")
    server.fill((-6, 58, -6), (-5, 58, -5), "coal_ore")

    carry_out(server, "get 1 iron pickaxe", seconds=400)

    assert server.players["Bot"].inventory["iron_pickaxe"] == 1


def test_the_bot_builds_the_default_house_from_standing_trees(server):
    for x in range(-12, 13, 4):
        for z in -10, -14, -18, -22:
            server.grow_tree("birch", (x, 64, z))
    server.fill((6, 63, -3), (7, 63, -2), "coal_ore")

    carry_out(server, "build house", seconds=500)

    x, y, z = map(int, re.search(r"built the house at (\S+) (\S+) (-?\d+)", server.chat[-1][1]).groups())
    house = Design(kind="house", windows=False).draw("birch")
    for pos, state in house.cells(corner=(x, y - house.sunk, z)).items():
        assert server.block(pos) == blocks.name_of(state), pos
        assert server.properties(pos).get("facing") == blocks.properties(state).get("facing"), pos
