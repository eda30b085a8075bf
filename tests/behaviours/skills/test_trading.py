import pytest

from sapwood.behaviours.sources.trade import ONLY_SOLD
from sapwood.game import Unobtainable, solve
from sapwood.game.blocks import BLOCKS
from sapwood.game.nature import BUILT
from sapwood.game.trading import sellers
from sapwood.sim import enchanted
from tests.behaviours.skills.errands import Errands
from tests.sim.traders import in_a_village, trader

STALL, NEXT_DOOR = (6, 64, 0), (6, 64, 8)
BREAD, STICKS = "1 emerald > 6 bread", "32 stick > 1 emerald"


def uses(villager):
    return sum(each.uses for each in villager.listings)


def test_it_earns_what_it_lacks_from_one_villager_and_spends_it_at_another(world):
    world.grow_tree("oak", (-6, 64, 4))
    trader(world, "farmer", STALL, BREAD, "1 diamond > 1 emerald")
    trader(world, "fletcher", NEXT_DOOR, STICKS)
    errands = Errands(world, {"emerald": 1, "diamond": 1})
    assert errands.does("buy 12 bread").reason == "bought 12 bread"
    assert [errands.bot.inventory[item] for item in ("bread", "emerald", "diamond")] == [12, 0, 1]


def test_it_sells_whole_lots_and_no_more_than_it_was_told(world):
    trader(world, "fletcher", STALL, STICKS)
    errands = Errands(world, {"stick": 128})
    assert errands.does("sell 70 sticks").reason == "sold 64 stick for 2 emeralds"
    assert "buys 32 at a time" in errands.cannot("sell 5 sticks")
    assert "I have no wheat" in errands.cannot("sell wheat")
    assert errands.bot.inventory.copy() == {"stick": 64, "emerald": 2}


def test_a_price_in_two_things_is_paid_and_the_right_book_is_bought(world):
    librarian = trader(world, "librarian", STALL, *["9 emerald + 1 book > 1 enchanted_book"] * 2)
    for each, name in zip(librarian.listings, ("lure", "mending"), strict=True):
        each.gives = enchanted("enchanted_book", **{name: 1})
    errands = Errands(world, {"emerald": 10, "book": 2})
    errands.does("buy a mending book")
    assert errands.bot.inventory[librarian.listings[1].gives] == 1
    assert (errands.bot.inventory["emerald"], errands.bot.inventory["book"]) == (1, 1)


def test_for_what_only_a_higher_level_sells_it_trades_until_the_villager_gets_there(world):
    fletcher = trader(world, "fletcher", STALL, STICKS, experience=2)
    errands = Errands(world, {"stick": 160})
    errands.does("buy a bow")
    assert (fletcher.rank, errands.bot.inventory.copy()) == (2, {"bow": 1, "emerald": 3})


def test_it_waits_for_fresh_stock(world):
    world.time = 1200
    trader(world, "farmer", STALL, BREAD, stock=1)
    errands = Errands(world, {"emerald": 5})
    errands.does("buy 12 bread")
    assert any("the farmer is sold out" in line for line in errands.said())


def test_it_lets_a_villager_sleep_and_comes_back_in_the_morning(world):
    world.time = 23_000
    world.set_block(STALL, "white_bed")
    trader(world, "farmer", (5, 64, 0), BREAD).bed = STALL
    errands = Errands(world, {"emerald": 1})
    errands.does("buy 6 bread")
    assert 0 < world.time < 1000 and any("asleep" in line for line in errands.said())


def test_get_spends_emeralds_that_it_holds_where_that_is_quickest(world):
    trader(world, "farmer", STALL, BREAD)
    errands = Errands(world, {"emerald": 2})
    errands.does("get 5 bread")
    assert errands.bot.inventory.copy() == {"bread": 6, "emerald": 1}


def test_get_goes_another_way_if_the_villager_turns_out_not_to_sell_it(world):
    trader(world, "armorer", STALL, "15 coal > 1 emerald")
    errands = Errands(world, {"emerald": 9, "raw_iron": 4, "coal": 1, "furnace": 1, "crafting_table": 1})
    errands.does("get iron boots")
    assert errands.bot.inventory["emerald"] == 9
    assert any("nobody who sells iron boots" in line for line in errands.journal("step"))


@pytest.mark.slow
def test_it_digs_for_an_emerald_if_nobody_buys_anything_that_it_can_get(world):
    trader(world, "cleric", STALL, "1 nether_star > 1 emerald")
    world.set_block((-20, 10, 0), "emerald_ore")
    errands = Errands(world, {"iron_pickaxe": 1})
    errands.does("get an emerald")
    assert any("nobody who buys" in line for line in errands.journal("step"))


@pytest.mark.parametrize("kept", ["named", "in a cell", "protected"])
@pytest.mark.parametrize("asked", [False, True])
def test_a_players_own_trader_is_used_only_on_an_order_to_trade(world, kept, asked):
    farmer = trader(world, "farmer", STALL, BREAD, name="Bob" if kept == "named" else None)
    if kept == "in a cell":
        world.fill((5, 64, -1), (7, 64, 1), "oak_fence")
        world.set_block(STALL, "air")
    errands = Errands(world, {"emerald": 2})
    if asked:
        errands.does("trade")
    if kept == "protected":
        errands.does("protect -20 60 -20 to 20 70 20")
    errands.order("get 6 bread")
    errands.run(6)
    assert uses(farmer) == 0

    errands.alex.say("stop")
    errands.run(1)
    errands.does("buy 6 bread")
    assert uses(farmer) == 1


def test_it_tells_the_offers_of_the_one_that_the_speaker_looks_at(world):
    trader(world, "farmer", (-3, 64, 0), BREAD)
    fletcher = trader(world, "fletcher", (3, 64, -3), STICKS, "1 emerald > 16 arrow")
    errands = Errands(world)
    errands.alex.look_at(fletcher)
    told = errands.does("what does he sell").reason
    assert told == "the fletcher sells 16 arrow for 1 emerald, and buys 32 stick for 1 emerald"
    assert "no cleric" in errands.cannot("what does the cleric sell")


def test_it_goes_back_to_a_village_that_it_passed_for_a_crop_that_grows_nowhere_else(world):
    for z in 0, 3:
        world.summon("villager", at=(4, 64, z))
        world.set_block((8, 63, z), "farmland")
        world.set_block((8, 64, z), "carrots", age=7)
    errands = Errands(world)
    errands.run(2)
    errands.bot.position = (150, 64, 0)
    errands.does("get a carrot", 60)
    assert [world.block((8, 64, z)) for z in (0, 3)] == ["carrots", "carrots"]


@pytest.mark.parametrize("name", ["villager", "iron_golem"])
def test_its_sword_does_not_sweep_the_villages_own(world, name):
    world.time = "midnight"
    bystander = world.summon(name, at=(2, 64, 1))
    bystander.speed, bystander.think = 0, lambda now: 100
    zombie = world.summon("zombie", at=(2, 64, 0))
    assert Errands(world, {"iron_sword": 1, "stone_axe": 1}).run(15, lambda: zombie.gone)
    assert bystander.health == bystander.max_health


def test_what_no_villager_deals_in_is_refused_without_a_search(world):
    errands = Errands(world, {"dirt": 9})
    assert "no villager sells" in errands.cannot("buy a beacon", 5)
    assert "only a wandering trader" in errands.cannot("buy blue ice", 5)
    assert "no villager buys" in errands.cannot("sell dirt", 5)


def test_get_looks_for_a_village_only_for_what_nothing_else_gives():
    for item in ONLY_SOLD:
        assert item in sellers()
        with pytest.raises(Unobtainable):
            solve({item: 1})


@pytest.mark.slow
def test_working_and_trading_in_a_village_leaves_it_as_it_was():
    world, bell = in_a_village(3)
    errands = Errands(world, at=bell, alex=bell)

    def fabric():
        names = [name for name in BLOCKS if BUILT[BLOCKS[name].default_state] and "torch" not in name]
        return {pos: world.block(pos) for pos in world.terrain.find(names, bell, 40)}

    before, folk = fabric(), [mob for mob in world.mobs if mob.name in ("villager", "iron_golem", "cat")]
    chests = {pos: world.chest(pos).copy() for pos, name in before.items() if name == "chest"}
    for order in "get an iron pickaxe", "get 3 emeralds", "buy 6 bread", "get 4 wheat":
        errands.does(order, 1800)
    errands.run(30)
    assert before.items() <= fabric().items()
    assert all(world.chest(pos) == held for pos, held in chests.items())
    assert not any(mob.gone for mob in folk)


def test_a_lone_trader_that_comes_into_view_ends_the_search_for_a_village(world):
    errands = Errands(world, {"emerald": 1})
    task = errands.order("buy 6 bread")
    errands.run(1)
    trader(world, "farmer", STALL, BREAD)
    assert errands.finish(task, seconds=30).reason == "bought 6 bread"
