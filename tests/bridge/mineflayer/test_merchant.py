from sapwood.bridge.commands import Close, Failure, Select, Transfer, Use
from sapwood.bridge.senses import Offer, Stack


def test_a_merchants_trades_are_offers_and_one_is_taken_as_often_as_asked(server, stage, bot):
    stage.give(wheat=64)
    server.summon("villager", at=(2, 64, 0))

    bot.do(Use(bot.sees("villager").id))
    offers = stage.until(lambda: bot.senses.window.offers)
    assert (bot.senses.window.kind, bot.senses.window.at) == ("merchant", None)
    assert offers[0] == Offer(0, Stack("emerald"), (Stack("wheat", 20),))
    assert bot.attempt(Select(1)) is Failure.REFUSED
    bot.do(Select(0), Transfer("emerald", 2, "inventory"), Close())

    assert stage.carried() == {"bread": 3, "emerald": 2, "wheat": 24}
