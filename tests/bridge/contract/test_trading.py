from sapwood.bridge.commands import Close, Failure, Select, Transfer, Use
from sapwood.bridge.senses import Offer, Stack

STALL = (2, 64, 0)


def hail(stage, bot):
    bot.do(Use(bot.sees("villager").id))
    return stage.until(lambda: bot.senses.window.offers)


def test_a_villager_shows_its_profession_and_an_offer_is_taken_until_it_is_sold_out(stage, bot):
    stage.give(wheat=128)
    stage.summon_farmer(STALL)
    stage.until(lambda: (bot.sees("villager").profession, bot.sees("villager").rank) == ("farmer", 1))

    offers = hail(stage, bot)
    assert (bot.senses.window.kind, bot.senses.window.at) == ("merchant", None)
    assert offers[0] == Offer(0, Stack("emerald"), (Stack("wheat", 20),), stock=4, experience=1)
    bot.do(Select(0), Transfer("emerald", 2, "inventory"), Select(0), Transfer("emerald", 9, "inventory"))
    assert bot.attempt(Select(0)) is Failure.REFUSED
    assert bot.senses.window.offers == offers
    bot.do(Close())

    stage.until(lambda: stage.carried() == {"emerald": 4, "wheat": 48})
    assert (hail(stage, bot)[0].stock, bot.senses.window.experience) == (0, 4)


def test_an_offer_with_two_costs_takes_both_and_closing_hands_back_the_rest(stage, bot):
    stage.give(emerald=5, book=1)
    stage.summon_farmer(STALL)

    assert hail(stage, bot)[1].costs == (Stack("emerald", 2), Stack("book"))
    assert bot.attempt(Select(9)) is Failure.NO_TARGET
    bot.do(Select(1), Transfer("bread", 6, "inventory"))
    assert bot.attempt(Select(1)) is Failure.REFUSED
    bot.do(Close())

    stage.until(lambda: stage.carried() == {"bread": 6, "emerald": 3})
