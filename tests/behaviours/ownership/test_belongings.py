import pytest

from sapwood import Agent
from sapwood.bridge.commands import Dig
from sapwood.game.stacks import enchanted
from sapwood.sim import World
from tests.behaviours.skills.errands import Errands, plant_wood

KIT = {"diamond": 12, "iron_ingot": 30, "cooked_beef": 10}


def sam_dies(errands, at, kit=KIT, then=(25, 64, 0)):
    sam = errands.world.join("Sam", at=at, inventory=kit)
    errands.run(1)
    sam.health = 0
    errands.run(1.2)
    sam.position = then
    return sam


def lying(world):
    return {item: sum(d.stack.count for d in world.drops if d.stack.item == item) for item in KIT}


def gifts(errands):
    return [memory.text for memory in errands.agent.mind.memory.latest if memory.kind == "gift"]


def test_a_dead_players_things_are_neither_eaten_nor_worked_with(world):
    plant_wood(world, 1, west=-8)
    errands = Errands(world)
    sam_dies(errands, (0, 64, 12))
    errands.bot.food = 12
    errands.run(5)
    errands.order("get 1 iron pickaxe")
    errands.run(20)
    assert lying(world) == KIT
    assert "iron_pickaxe" not in errands.bot.inventory


def test_what_it_walks_over_is_given_back_unused_and_is_no_gift(world):
    errands = Errands(world)
    kit = {**KIT, "iron_helmet": 1}
    sam = sam_dies(errands, (6, 64, 0), kit)
    errands.bot.food = 10
    for drop in world.drops:
        drop.position = errands.bot.position
    errands.run(30)
    assert dict(sam.inventory) == kit
    assert (errands.bot.food, gifts(errands)) == (10, [])
    assert any("Sam" in line for line in errands.said())


def test_it_walks_round_a_dead_players_things(world):
    errands = Errands(world)
    sam_dies(errands, (8, 64, 0), then=(0, 64, 30))
    errands.does("goto 16 64 0")
    assert lying(world) == KIT


def test_a_crash_at_any_tick_of_giving_back_costs_nobody_anything(tmp_path):
    for delay in range(16):
        memory = tmp_path / f"{delay}.db"
        errands = Errands(World.flat(), {"diamond": 20}, memory=memory)
        sam = sam_dies(errands, (6, 64, 0), {"diamond": 12}, then=(2, 64, 1))
        errands.world.drops[0].position = errands.bot.position
        assert errands.run(10, lambda errands=errands: errands.agent.reflex == "give back")
        errands.world.run(errands.agent, ticks=delay)
        on_disk = memory.read_bytes()
        errands.agent.close()
        memory.write_bytes(on_disk)
        with Agent(errands.link, owners=["Alex"], memory=memory) as errands.agent:
            errands.run(20)
        assert (sam.inventory["diamond"], errands.bot.inventory["diamond"]) == (12, 20), delay


def test_it_gives_back_only_what_is_theirs(world):
    errands = Errands(world, {"iron_ingot": 4, "iron_sword": 1})
    sam = world.join("Sam", at=(0, 64, 3), inventory={"iron_ingot": 30})
    sam.give(sword := enchanted("iron_sword", sharpness=3))
    errands.run(1)
    sam.health = 0
    errands.run(0.5)
    for drop in world.drops:
        drop.position = errands.bot.position
    errands.run(0.7)
    sam.position = (12, 64, 0)
    errands.run(30)
    assert dict(errands.bot.inventory) == {"iron_ingot": 4, "iron_sword": 1}
    assert sam.inventory["iron_ingot"] == 30
    assert sword in sam.pack.stacks


@pytest.mark.parametrize("mishap", ["restart", "death"])
def test_a_debt_waits_for_a_player_who_is_far_away(world, tmp_path, mishap):
    errands = Errands(world, at=(0, 64, 12), memory=tmp_path / "memory.db")
    sam = sam_dies(errands, (6, 64, 12), then=(400, 64, 0))
    for drop in world.drops:
        drop.position = errands.bot.position
    errands.run(6)
    assert any(line.startswith("Sam, I picked up") for line in errands.said())
    assert errands.cannot("give me 1 diamond") == "I have no diamond"
    if mishap == "restart":
        errands.agent.close()
        errands.agent = Agent(errands.link, owners=["Alex"], **errands.options)
    else:
        errands.bot.health = 0
    errands.run(20)
    sam.position = (10, 64, 0)
    errands.run(20)
    errands.agent.close()
    assert dict(sam.inventory) == KIT


def test_a_heap_is_left_where_a_player_died_out_of_sight(world):
    errands = Errands(world)
    sam_dies(errands, (200, 64, 0), then=(400, 64, 0))
    errands.does("goto 190 64 0")
    errands.order("get 1 diamond")
    errands.run(8)
    assert lying(world) == KIT


def test_what_a_player_digs_is_left_to_them(world):
    world.set_block((0, 64, 5), "sand")
    errands = Errands(world)
    sam = world.join("Sam", at=(0, 64, 8))
    sam.start(Dig((0, 64, 5)))
    errands.run(3)
    errands.order("get 1 sand")
    errands.run(5)
    assert [drop.stack.item for drop in world.drops] == ["sand"]


def test_a_throw_to_someone_else_is_no_gift_and_one_to_the_bot_is(world):
    errands = Errands(world, alex=(8, 64, 0))
    sam = world.join("Sam", at=(3, 64, 0), inventory={"bread": 2, "apple": 1})
    errands.run(1)
    sam.toss("apple", toward=(3, 64, 9))
    sam.toss("bread", 2, toward=errands.bot)
    errands.run(4)
    errands.order("get 1 apple")
    errands.run(5)
    assert dict(errands.bot.inventory) == {"bread": 2}
    assert gifts(errands) == ["Sam gave me 2 bread"]


def test_an_order_may_point_at_what_its_owner_threw_down(world):
    errands = Errands(world, alex=(10, 64, 0))
    errands.alex.give("apple")
    errands.run(1)
    errands.alex.toss("apple", toward=(10, 66, 9))
    errands.run(3)
    errands.does("get 1 apple", seconds=20)
    errands.run(10)
    assert errands.bot.inventory["apple"] == 1


@pytest.mark.parametrize("ticks_apart", [0, 3, 40])
def test_its_own_things_stay_its_own_when_a_player_dies_on_the_same_spot(world, ticks_apart):
    errands = Errands(world, {"bread": 62, "iron_pickaxe": 1}, at=(40, 64, 0), alex=(0, 64, -20))
    sam = world.join("Sam", at=(40, 64, 1), inventory={"emerald": 9})
    errands.run(1)
    errands.bot.health = 0
    world.run(errands.agent, ticks=ticks_apart)
    sam.health = 0
    errands.run(1.2)
    sam.position = 20, 64, 20
    errands.run(90)

    assert (errands.bot.inventory["bread"], errands.bot.inventory["iron_pickaxe"]) == (62, 1)
    assert (sam.inventory["bread"], errands.agent.context.inventory["emerald"]) == (0, 0)
