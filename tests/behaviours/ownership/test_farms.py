import pytest

from sapwood.mind.tasks import Task, Urgency
from sapwood.sim import World
from sapwood.testing.scripted import ScriptedModel
from tests.behaviours.skills.errands import Errands, blocks_in

FIELD = (6, 64, -1), (8, 64, 1)


def pen(world, fence="oak_fence", height=1, mob="cow"):
    world.fill((8, 64, -4), (16, 63 + height, 4), fence)
    world.fill((9, 64, -3), (15, 63 + height, 3), "air")
    world.fill((8, 64, 0), (8, 63 + height, 0), "air")
    world.set_block((8, 64, 0), "oak_fence_gate", facing="east")
    return [world.summon(mob, (11 + n % 2, 64, n // 2)) for n in range(4)]


def field(world, crop="carrots"):
    world.fill((6, 63, -1), (8, 63, 1), "farmland", moisture=7)
    world.fill(*FIELD, crop, age=7)


def bare(world):
    return sum(world.block((x, 64, z)) == "air" for x in (6, 7, 8) for z in (-1, 0, 1))


def unhurt(animals):
    return sum(animal.health == 10 for animal in animals)


def as_a_goal(errands, order):
    agent = errands.agent
    task = agent.mind.tasks.add(Task(order, "Bot", Urgency.GOAL, quiet=True))
    agent.mind.tasks.plan(task, [step.dump() for step in agent.context.conscious.repertoire.parse(order)])
    return task


@pytest.mark.parametrize("order", ["get 1 beef", "hunt cow"])
@pytest.mark.parametrize(("fence", "height"), [("oak_fence", 1), ("dirt", 2)])
def test_it_passes_a_pen_for_a_wild_animal(world, order, fence, height):
    herd, wild = pen(world, fence, height), world.summon("cow", (-25, 64, 0))
    Errands(world, {"iron_sword": 1}).does(order, seconds=60)
    assert (unhurt(herd), wild.health) == (4, 0)


def test_a_pen_with_a_gap_is_still_a_pen(world):
    herd, wild = pen(world), world.summon("cow", (-25, 64, 0))
    world.set_block((16, 64, 3), "air")
    Errands(world, {"iron_sword": 1}).does("get 1 beef", seconds=60)
    assert (unhurt(herd), wild.health) == (4, 0)


def test_told_to_attack_a_penned_cow_it_kills_one_and_wounds_no_other(world):
    herd = pen(world)
    Errands(world, {"iron_sword": 1}).does("attack that cow", seconds=60)
    assert sorted(cow.health for cow in herd) == [0, 10, 10, 10]


def test_it_fights_a_monster_in_a_pen_without_wounding_the_herd():
    world = World.flat(difficulty="normal")
    world.time = "night"
    world.fill((-3, 64, -3), (3, 64, 3), "oak_fence")
    world.fill((-2, 64, -2), (2, 64, 2), "air")
    herd = [world.summon("cow", (x, 64, z)) for x in (-1, 1, 2) for z in (-1, 1)]
    errands = Errands(world, {"iron_sword": 1, "stone_axe": 1}, alex=(-20, 64, 3))
    zombie = world.summon("zombie", (2, 64, 0))
    assert errands.run(20, lambda: zombie.health == 0)
    assert unhurt(herd) == 6


@pytest.mark.parametrize(("alex", "left"), [((7, 64, 2), 3), ((-20, 64, 3), 4)])
def test_which_cow_is_meant_depends_on_where_the_owner_stands(world, alex, left):
    herd = pen(world)
    world.summon("cow", (-25, 64, 0))
    Errands(world, {"iron_axe": 1}, alex=alex).does("attack that cow", seconds=60)
    assert unhurt(herd) == left


def test_a_models_plan_does_not_point_at_a_pen_that_the_owner_did_not(world):
    herd = pen(world)
    errands = Errands(world, {"iron_axe": 1}, model=ScriptedModel("attack cow"))
    errands.order("Bot, I could do with something to bind a book in")
    errands.run(20)
    assert unhurt(herd) == 4
    assert any("kept by someone" in line for line in errands.journal("step") + errands.journal("task"))


def test_it_milks_a_penned_cow_when_told_to(world):
    herd = pen(world)
    Errands(world, {"bucket": 1}).does("get milk", seconds=60)
    assert unhurt(herd) == 4


def test_hunger_takes_neither_crops_nor_livestock(world):
    herd = pen(world, mob="pig")
    world.fill((-6, 63, 0), (-6, 63, 3), "farmland")
    world.fill((-6, 64, 0), (-6, 64, 3), "carrots", age=7)
    world.fill((0, 64, 6), (4, 64, 6), "sweet_berry_bush", age=3)
    before = blocks_in(world, (-6, 63, 0), (4, 64, 6))
    errands = Errands(world)
    errands.bot.food = 5
    errands.run(20)
    assert (unhurt(herd), blocks_in(world, (-6, 63, 0), (4, 64, 6))) == (4, before)


@pytest.mark.parametrize("order", [None, "follow me"])
def test_a_hungry_bot_eats_from_its_chest_before_it_hunts(world, order):
    world.chest((12, 64, 12), {"bread": 64})
    errands = Errands(world)
    errands.does("use 12 64 12 then come")
    cow = world.summon("cow", (2, 64, 0))
    if order:
        errands.order(order)
    errands.bot.food = 5
    assert errands.run(30, lambda: errands.bot.food > 14)
    assert cow.health == 10


@pytest.mark.parametrize("order", ["get 2 carrots", "harvest", "mine 2 carrots"])
def test_a_goal_of_its_own_points_at_no_crop(world, order):
    field(world)
    errands, before = Errands(world), blocks_in(world, *FIELD)
    as_a_goal(errands, order)
    errands.run(8)
    assert blocks_in(world, *FIELD) == before


@pytest.mark.parametrize(("crop", "order"), [("wheat", "get 1 bread"), ("carrots", "mine 2 carrots")])
def test_what_an_order_has_it_reap_is_sown_again(world, crop, order):
    field(world, crop)
    Errands(world, {"crafting_table": 1}).does(order, seconds=60)
    assert bare(world) == 0


def test_sent_for_any_food_it_takes_wild_game_before_a_field(world):
    field(world)
    world.summon("pig", (-14, 64, 9))
    errands, before = Errands(world, {"iron_sword": 1, "furnace": 1, "coal": 1}), blocks_in(world, *FIELD)
    errands.does("get 1 food", seconds=60)
    assert blocks_in(world, *FIELD) == before


@pytest.mark.parametrize("mishap", ["stop", "death", "restart"])
def test_a_plot_is_sown_again_whatever_comes_between(world, tmp_path, mishap):
    field(world)
    errands = Errands(world, memory=tmp_path / "memory.db")
    errands.order("harvest")
    assert errands.run(10, lambda: bare(world) and (mishap != "death" or errands.bot.inventory["carrot"]))
    if mishap == "death":
        errands.bot.health = 0
    elif mishap == "restart":
        errands.restart()
    if mishap != "death":
        errands.alex.say("stop")
    errands.bot.food = 12
    errands.run(40)
    errands.agent.close()
    assert bare(world) == 0


@pytest.mark.parametrize("seed_is_lost", [False, True])
def test_what_it_is_knocked_on_to_and_tramples_is_tilled_and_sown(world, seed_is_lost):
    field(world, "potatoes")
    world.grow_tree("oak", at=(-8, 64, 4))
    errands = Errands(world)
    errands.run(0.5)
    errands.bot.position = (7.5, 66, 0.5)
    assert errands.run(2, lambda: bare(world))
    for drop in world.drops if seed_is_lost else ():
        drop.position = (300, 64, 300)
    errands.run(90)
    assert (world.block((7, 63, 0)), bare(world)) == ("farmland", 0)


@pytest.mark.parametrize("order", ["harvest", "get 4 sweet berries"])
def test_berries_are_picked_and_the_bushes_stay(world, order):
    world.fill((4, 64, -2), (4, 64, 2), "sweet_berry_bush", age=3)
    errands = Errands(world)
    errands.does(order, seconds=60)
    assert [world.block((4, 64, z)) for z in range(-2, 3)] == ["sweet_berry_bush"] * 5
    assert errands.bot.inventory["sweet_berries"] >= 4


@pytest.mark.parametrize("order", ["harvest", "get 8 sugar cane"])
def test_cane_keeps_its_root(world, order):
    world.fill((5, 63, 0), (9, 63, 0), "water")
    world.fill((5, 64, 1), (9, 66, 1), "sugar_cane")
    errands = Errands(world)
    errands.does(order, seconds=60)
    assert [world.block((x, 64, 1)) for x in range(5, 10)] == ["sugar_cane"] * 5
    assert errands.bot.inventory["sugar_cane"] >= 8


def test_cocoa_is_hung_on_its_tree_again(world):
    world.fill((5, 64, 0), (5, 66, 0), "jungle_log")
    world.set_block((4, 65, 0), "cocoa", age=2, facing="east")
    Errands(world).does("harvest", seconds=30)
    assert (world.block((4, 65, 0)), world.properties((4, 65, 0))["age"]) == ("cocoa", "0")


def test_a_seed_goes_on_the_nearest_bare_farmland_or_it_says_that_there_is_none(world):
    world.set_block((6, 63, 0), "farmland", moisture=7)
    errands = Errands(world, {"wheat_seeds": 2})
    errands.does("place wheat seeds", seconds=20)
    assert world.block((6, 64, 0)) == "wheat"
    assert "no bare farmland" in errands.cannot("place wheat seeds", seconds=20)
