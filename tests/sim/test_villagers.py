import math
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapwood.bridge.commands import Close, Failure, Select, Transfer, Use
from sapwood.errors import SapwoodError
from sapwood.game.geometry import shift
from sapwood.game.items import ITEMS
from sapwood.game.trading import JOB_SITES, trade_sets
from sapwood.sim import World
from sapwood.sim.mobs.trader import WanderingTrader
from tests.sim.traders import in_a_village, trader

STALL = (2, 64, 0)


def attempt(world, player, command):
    handle = player.start(command)
    for _ in range(20):
        world.step()
        for result in player.sense().results:
            if result.handle == handle:
                return result.failure
    raise AssertionError(f"{command} never ended")


def offers(world, player, villager):
    player.position = villager.position
    assert attempt(world, player, Use(villager.id)) is None
    return player.sense().window.offers


def sell_out(world, player, villager):
    offers(world, player, villager)
    while attempt(world, player, Select(0)) is None:
        attempt(world, player, Transfer("emerald", 64, "inventory"))
    attempt(world, player, Close())


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.sampled_from(list(JOB_SITES)), st.integers(1, 5), st.integers(0, 99))
def test_a_villager_has_its_share_of_each_levels_trades_at_a_price_that_can_be_paid(profession, rank, seed):
    villager = World.flat(seed).summon("villager", at=STALL, profession=profession)
    villager.rank = rank
    sets = trade_sets(profession)[:rank]
    listed = {(trade.gives[0], trade.costs[0][0]) for each in sets for trade in each.trades}
    assert rank <= len(villager.listings) <= sum(each.drawn for each in sets)
    for offer in (listing.offer(0) for listing in villager.listings):
        assert (offer.gives.item, offer.costs[0].item) in listed
        assert all(0 < cost.count <= ITEMS[cost.item].stack_size for cost in offer.costs)
        assert offer.gives.enchantments or offer.gives.item != "enchanted_book"


def test_trading_earns_both_sides_experience_and_a_new_level_once_the_window_shuts(world):
    bot = world.join("Bot", inventory={"stick": 32 * 5})
    fletcher = trader(world, "fletcher", STALL, "32 stick > 1 emerald", experience=2)
    sell_out(world, bot, fletcher)
    assert (bot.inventory["emerald"], fletcher.rank) == (5, 1) and bot.levels >= 1

    world.step(45)
    assert bot.sense().entity(fletcher.id).rank == 2
    assert {offer.gives.item for offer in offers(world, bot, fletcher)[1:]} == {"emerald", "bow"}


def test_it_restocks_twice_a_day_in_working_hours_and_what_sells_out_gets_dearer(world):
    world.time = 0
    bot = world.join("Bot", inventory={"stick": 640})
    fletcher = trader(world, "fletcher", STALL, "20 stick > 1 emerald", stock=2, experience=0)
    prices = []
    for ticks in 1500, 1000, 2600, 2600:
        sell_out(world, bot, fletcher)
        world.step(ticks)
        [offer] = offers(world, bot, fletcher)
        prices.append((offer.stock, offer.costs[0].count))
        attempt(world, bot, Close())
    assert prices == [(0, 20), (2, 22), (2, 24), (0, 24)]


def test_one_with_no_profession_or_with_another_customer_does_not_trade(world):
    bot, alex = world.join("Bot"), world.join("Alex")
    assert attempt(world, bot, Use(world.summon("villager", at=STALL).id)) is Failure.REFUSED
    offers(world, alex, mason := world.summon("villager", at=STALL, profession="mason"))
    assert attempt(world, bot, Use(mason.id)) is Failure.REFUSED


def test_a_wrong_profession_is_refused(world):
    with pytest.raises(SapwoodError, match="librarian"):
        world.summon("villager", at=STALL, profession="libarian")
    with pytest.raises(SapwoodError, match="Only a villager"):
        world.summon("cow", at=STALL, profession="farmer")


def test_a_golem_kills_a_zombie_spares_a_creeper_and_avenges_a_villager(world):
    world.time = "midnight"
    world.join("Alex", at=(0, 64, 0), creative=True)
    golem = world.summon("iron_golem", at=(4, 64, 0))
    zombie, creeper = (world.summon(name, at=(10, 64, 3)) for name in ("zombie", "creeper"))
    world.step(300)
    assert zombie.gone and creeper.health == 20

    creeper.remove()
    bully = world.join("Bully", at=shift(golem.cell, 6))
    bully.hit(world.summon("villager", at=shift(golem.cell, 7)))
    assert world.run(seconds=20, until=lambda: bully.health < 13)


def test_the_wandering_trader_comes_on_few_days_with_nine_offers(world):
    player, level = world.join("Bot"), world._level
    for day in range(1, 401):
        level.clock.tick = day * 24_000
        WanderingTrader.visit(level, level.players[0], 40)
    assert 15 < len(world.mobs) < 45
    assert len(world.mobs[0].listings) == 9 and player.sense()


def test_a_village_has_its_people_and_fields_and_they_go_to_bed_behind_shut_doors():
    world, bell = in_a_village(3, "peaceful")
    world.join("Bot", at=bell, creative=True)
    villagers = [mob for mob in world.mobs if mob.name == "villager"]
    assert Counter(mob.name for mob in world.mobs)["iron_golem"] == 1
    assert all(world.block(v.job_site) == JOB_SITES[v.profession] for v in villagers if v.profession)
    crops = list(world.terrain.find(["wheat", "carrots", "potatoes", "beetroots"], bell, 48))
    ages = [world.terrain.state(*crop) for crop in crops]

    world.time = 11_500
    world.step(3000)

    housed = [villager for villager in villagers if villager.bed]
    assert housed and all(v.asleep and math.dist(v.cell, v.bed) < 2 for v in housed)
    assert all(world.properties(v.bed)["occupied"] == "true" and world.light(v.cell) > 7 for v in housed)
    doors = list(world.terrain.find(["oak_door", "spruce_door", "acacia_door", "jungle_door"], bell, 48))
    assert doors and all(world.properties(door)["open"] == "false" for door in doors)
    assert [world.terrain.state(*crop) for crop in crops] != ages
