import pytest

from sapwood.behaviours.conscious import Do
from sapwood.trees import Steps
from tests.behaviours.skills.errands import Errands, plant_wood


def lose_everything(errands):
    errands.bot.health = 0
    errands.bot.inventory.clear()


@pytest.mark.parametrize(
    ("order", "left"),
    [
        ("give me your cobblestone", 0),
        ("drop the cobblestone", 0),
        ("hand over the cobblestone", 0),
        ("give the cobblestone", 0),
        ("give 3 cobblestone", 47),
        ("give those cobblestones to Alex", 0),
        ("bring me the cobblestone", 0),
        ("give me the 5 cobblestone", 45),
        ("give me a cobblestone", 49),
        ("give me some cobblestone", 42),
        ("drop some of your cobblestone", 42),
        ("put some cobblestone in the chest", 42),
        ("take the cobblestone from the chest", 70),
        ("withdraw some cobblestone", 58),
    ],
)
def test_the_means_all_and_some_a_handful(world, order, left):
    world.chest((2, 64, 2), {"cobblestone": 20})
    errands = Errands(world, {"cobblestone": 50})
    errands.does(order, seconds=30)
    assert errands.bot.inventory["cobblestone"] == left


def test_the_beef_is_all_cooked(world):
    errands = Errands(world, {"beef": 3, "coal": 1, "furnace": 1})
    errands.does("cook the beef")
    assert errands.bot.inventory["cooked_beef"] == 3


def test_some_is_fewer_when_it_has_fewer_and_a_handful_when_it_must_get_them(world):
    errands = Errands(world, {"diamond": 3, "oak_planks": 8})
    errands.does("give me some diamonds then bring me some sticks")
    assert dict(errands.alex.inventory) == {"diamond": 3, "stick": 8}


@pytest.mark.parametrize("item", ["iron_chestplate", "iron_pickaxe"])
@pytest.mark.parametrize("order", ["get me 1 {0}", "give me 1 {0}", "get 1 {0} then give me 1 {0}"])
def test_it_makes_another_rather_than_give_away_its_own(world, order, item):
    errands = Errands(world, {item: 1, "iron_ingot": 8, "stick": 2, "crafting_table": 1})
    errands.run(2)
    errands.does(order.format(item), seconds=60)
    assert (errands.alex.inventory[item], errands.bot.inventory[item]) == (1, 1)


def test_it_gives_its_own_if_it_cannot_make_another(world):
    errands = Errands(world, {"diamond_pickaxe": 1})
    errands.does("give me your diamond pickaxe", seconds=20)
    assert errands.alex.inventory["diamond_pickaxe"] == 1


@pytest.mark.parametrize("order", ["get me 1 {0}", "get 1 {0} then give me 1 {0}"])
def test_a_tool_that_was_made_to_be_given_is_made_once(world, order):
    errands = Errands(world, {"iron_ingot": 8, "stick": 8, "crafting_table": 1})
    errands.does(order.format("iron pickaxe"))
    assert errands.bot.inventory["iron_ingot"] == 5


@pytest.mark.parametrize(
    "order",
    [
        "bring me 3 logs",
        "get 3 logs then give me 3 logs",
        "get 3 logs then come then give me the logs",
        "get 3 logs then deposit 3 logs",
        "get 3 logs then deposit everything",
    ],
)
def test_what_it_loses_on_the_way_back_it_gets_again(world, order):
    plant_wood(world, west=30)
    chest = world.chest((-2, 64, 0), {})
    errands = Errands(world)
    task = errands.order(order)
    assert errands.run(90, lambda: errands.bot.inventory["oak_log"] >= 3 and errands.bot.position[0] < 15)
    lose_everything(errands)
    assert errands.finish(task).state == "done"
    assert errands.alex.inventory["oak_log"] + chest["oak_log"] >= 3


@pytest.mark.parametrize("order", ["give me 3 diamonds", "deposit diamonds", "deposit everything"])
def test_what_it_was_not_sent_to_get_it_reports_lost(world, order):
    world.chest((30, 64, 2), {})
    errands = Errands(world, {"diamond": 3}, alex=(30, 64, 0))
    task = errands.order(order)
    errands.run(2)
    lose_everything(errands)
    assert errands.finish(task).state == "blocked"
    assert task.reason.startswith("I lost or used")


@pytest.mark.parametrize(
    "first", ["craft 4 sticks", "bring me 4 sticks", "smelt 1 beef", "bring me 2 planks"]
)
def test_an_earlier_step_does_not_use_up_a_later_gift(world, first):
    plant_wood(world)
    errands = Errands(world, {"oak_planks": 10, "beef": 1, "furnace": 1})
    errands.does(f"{first} then give me 10 oak planks")


def test_nor_does_an_earlier_node_of_a_tree(world):
    plant_wood(world)
    errands = Errands(world, {"oak_planks": 10})
    job = Steps("job", [Do("craft 4 sticks"), Do("give me 10 oak planks")])
    errands.agent.reflexes.insert(job, after="conscious")
    assert errands.run(60, lambda: errands.alex.inventory["oak_planks"] == 10)
    assert errands.bot.inventory["stick"] == 4
