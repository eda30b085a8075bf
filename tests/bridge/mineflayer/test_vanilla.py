"""What Mojang's server asks of a client. The test server imitates it here, from a reading of its code."""

import pytest

from sapwood.bridge.commands import BreakFall, Equip, Shoot
from sapwood.bridge.events import Respawned


def test_it_comes_home_from_the_end_without_watching_the_credits(server, bot):
    server.control("win", "Bot")

    bot.notices(Respawned)
    assert (bot.senses.online, bot.inventory["bread"]) == (True, 3)


@pytest.mark.slow
def test_a_full_draw_is_full_by_the_servers_clock(stage, bot):
    stage.give(bow=1, arrow=6)
    bot.do(Equip("bow"))

    bot.do(*[Shoot((50, 80, 0))] * 6)

    assert bot.body.on_server()["shots"] == [1] * 6


@pytest.mark.slow
def test_a_fall_on_to_leaves_is_broken_by_water_on_top_of_them(stage, bot):
    stage.give(water_bucket=1)
    bot.do(Equip("water_bucket"))
    stage.put((1, 64, 0), "oak_leaves")
    stage.teleport(bot, (1, 80, 0))

    bot.do(BreakFall())

    assert stage.world.block((1, 65, 0)) == "water"
    assert not bot.me.sneaking
