"""A standing job on the Mineflayer body."""

import pytest

from sapwood import Agent

CHEST = (2, 64, -2)


@pytest.mark.slow
@pytest.mark.timeout(300)
def test_a_stock_is_kept_against_a_player_who_empties_the_chest(server):
    server.time = 1000
    server.chest(CHEST, {"stick": 1})
    bot = server.join("Bot", inventory={"oak_planks": 8})
    alex = server.join("Alex", at=(0, 64, -3), creative=True)

    def sticks():
        return server.chest(CHEST).get("stick", 0)

    with Agent(bot, owners=["Alex"], strict=True) as agent:
        alex.say("keep 4 sticks in the chest")
        assert server.run(agent, seconds=40, until=lambda: sticks() == 4 and not agent.busy), server.chat
        server.set_block(CHEST, "air")
        server.chest(CHEST, {"dirt": 1})
        assert sticks() == 0
        assert server.run(agent, seconds=120, until=lambda: sticks() == 4), server.chat
