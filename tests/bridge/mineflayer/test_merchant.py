import pytest

from sapwood import Agent
from sapwood.bridge.commands import Close, Select, Transfer, Use
from sapwood.bridge.senses import Stack


def test_a_price_is_what_demand_and_a_discount_have_made_it(server, stage, bot):
    stage.give(carrot=30)
    server.summon("villager", at=(2, 64, 0), still=True)

    bot.do(Use(bot.sees("villager").id))
    assert stage.until(lambda: bot.senses.window.offers)[2].costs == (Stack("carrot", 25),)
    bot.do(Select(2), Transfer("emerald", 1, "inventory"), Close())

    assert stage.carried() == {"bread": 3, "emerald": 1, "carrot": 5}


@pytest.mark.slow
def test_an_agent_sells_for_the_emeralds_that_it_needs_and_buys(server):
    body = server.join("Bot", inventory={"wheat": 45, "book": 1})
    server.summon("villager", at=(6, 64, 3), still=True)
    agent = Agent(body)

    task = agent.submit("buy 6 bread")

    assert server.run(agent, seconds=40, until=lambda: not task.open) and task.state == "done", task.reason
    assert server.control("player", "Bot")["inventory"] == {"bread": 6, "wheat": 5}
