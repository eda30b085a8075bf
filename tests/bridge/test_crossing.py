"""Following through a portal on the Mineflayer body. The test plays the part of the server's portal."""

import pytest

from sapwood import Agent
from sapwood.game.geometry import feet_cell
from sapwood.game.portals import Doorway

pytestmark = pytest.mark.slow


def test_it_follows_its_owner_into_a_portal_and_finds_them_on_the_far_side(server):
    doorway = Doorway((6, 64, 0), "z")
    for cell in doorway.frame:
        server.set_block(cell, "obsidian")
    server.fill(doorway.corner, doorway.inside[-1], "nether_portal", axis="z")
    bot, alex = server.join("Bot"), server.join("Alex", at=(5, 64, 0))
    with Agent(bot, owners=["Alex"]) as agent:
        context = agent.context
        alex.say("follow me")
        server.run(agent, seconds=3)

        server.control("travel", "Alex", "the_nether")
        assert server.run(agent, seconds=15, until=lambda: feet_cell(context.me.position) in doorway.inside)
        server.control("travel", "Bot", "the_nether")

        assert server.run(agent, seconds=20, until=lambda: context.senses.player("Alex"))
        server.run(agent, seconds=2)
        assert (context.senses.dimension, agent.busy) == ("the_nether", True)
