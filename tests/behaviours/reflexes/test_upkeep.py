import pytest

from sapwood.behaviours.actions.shelter import enclosed
from sapwood.game.geometry import feet_cell
from sapwood.testing.evaluation import Survive, Trial
from tests.behaviours.reflexes.stage import enter, fired, said


def sheltered(world, bot):
    return enclosed(world.terrain, feet_cell(bot.position))


def test_it_eats_whenever_it_is_hungry(world):
    bot, agent = enter(world, bread=6)
    for _ in range(3):
        bot.food = 10
        world.run(agent, seconds=3)
        assert bot.food == 15
    assert bot.inventory["bread"] == 3


def test_it_saves_the_precious_and_the_foul_for_real_need(world):
    bot, agent = enter(world, golden_apple=1, rotten_flesh=1, spider_eye=1)
    agent.reflexes.remove("idle")
    bot.food = 12
    world.run(agent, seconds=3)
    assert fired(agent) == []
    bot.food, bot.health = 2, 6
    world.run(agent, seconds=6)
    assert dict(bot.inventory) == {"spider_eye": 1}


def test_with_no_task_and_no_food_it_hunts(world):
    bot, agent = enter(world)
    bot.food = 6
    for z in range(4):
        world.summon("cow", at=(20, 64, 3 * z))
    assert world.run(agent, seconds=90, until=lambda: bot.food > 14)


@pytest.mark.parametrize("source", ["bread", "chickens"])
def test_with_no_game_it_feeds_on_what_there_is(world, source):
    bot, agent = enter(world)
    bot.food = 6
    world.grow_tree("oak", at=(-6, 64, 0))
    if source == "bread":
        world.drop("bread", 2, at=(8, 64, 0))
    else:
        for z in range(3):
            world.summon("chicken", at=(8, 64, z))
    assert world.run(agent, seconds=180, until=lambda: bot.food > 8)


def test_it_spares_named_animals_however_hungry(world):
    bot, agent = enter(world)
    bot.food = 3
    daisy = world.summon("cow", at=(3, 64, 0), name="Daisy")
    world.run(agent, seconds=10)
    assert daisy.health == 10


def test_starving_it_breaks_off_work_to_hunt_and_then_finishes(world):
    bot, agent = enter(world, stone_sword=1)
    bot.food = 5
    world.summon("pig", at=(5, 64, 5))
    agent.order("goto 40 64 0")
    assert world.run(agent, seconds=40, until=lambda: agent.tasks and agent.tasks[0].state == "done")
    assert bot.food > 5


def test_it_wears_the_best_armour_that_it_has(world):
    bot, agent = enter(world, leather_chestplate=1, iron_boots=1, shield=1)
    world.run(agent, seconds=1)
    bot.give("diamond_chestplate")
    world.run(agent, seconds=1)
    worn = agent.context.inventory.equipment
    assert (worn.chest.item, worn.feet.item, worn.offhand.item) == (
        "diamond_chestplate",
        "iron_boots",
        "shield",
    )
    assert bot.inventory["leather_chestplate"] == 1


def test_it_digs_in_at_dusk_and_comes_out_in_the_morning_leaving_no_hole(world):
    bot, agent = enter(world)
    world.time = 12_600
    world.run(agent, seconds=10)
    assert sheltered(world, bot)
    world.time = 600
    world.run(agent, seconds=15)
    assert feet_cell(bot.position) == (0, 64, 0)
    assert world.block((0, 63, 0)) == "dirt"


@pytest.mark.parametrize(("ground", "inventory"), [("sand", {}), ("bedrock", {"oak_planks": 12})])
def test_it_shelters_where_the_ground_gives_it_no_lid(world, ground, inventory):
    world.fill((-12, 58, -12), (12, 63, 12), ground)
    bot, agent = enter(world, **inventory)
    world.time = "night"
    assert world.run(agent, seconds=20, until=lambda: sheltered(world, bot))


def test_indoors_or_in_iron_it_stays_where_it_is(world):
    world.fill((18, 64, -2), (22, 67, 2), "oak_planks")
    world.fill((19, 64, -1), (21, 66, 1), "air")
    world.set_block((18, 64, 0), "oak_door", facing="east")
    world.time = "night"
    bot, agent = enter(world, at=(20, 64, 0))
    world.run(agent, seconds=5)
    for item in "iron_sword", "iron_chestplate", "iron_leggings", "iron_helmet":
        bot.give(item)
    world.run(agent, seconds=1)
    bot.position = (0.5, 64, 0.5)
    world.run(agent, seconds=5)
    assert fired(agent) == ["wear armour"]


@pytest.mark.parametrize("ticks", [30, 200])
def test_an_order_at_night_brings_it_out_of_its_hole(world, ticks):
    _, agent = enter(world)
    world.time = "night"
    world.run(agent, ticks=ticks)
    agent.order("goto 10 64 0")
    assert world.run(agent, seconds=20, until=lambda: agent.tasks and agent.tasks[0].state == "done")


def test_beaten_by_the_night_it_says_so_and_goes_on_in_the_morning(world):
    bot, agent = enter(world, iron_sword=1)
    world.time = "night"
    agent.order("goto 150 64 0")
    for _ in range(4):
        x, y, z = bot.position
        zombie = world.summon("zombie", at=(x + 5, y, z))
        world.run(agent, seconds=8, until=lambda zombie=zombie: zombie.health == 0)
    bot.health, bot.food = 9, 15
    world.run(agent, seconds=25)
    assert "in the morning" in said(world)
    assert sheltered(world, bot)
    world.time = 1000
    assert world.run(agent, seconds=90, until=lambda: agent.tasks[0].state == "done")


def test_it_sleeps_in_the_bed_that_it_carries_and_packs_it_up(world):
    bot, agent = enter(world, red_bed=1)
    world.time = "night"
    world.run(agent, seconds=15)
    assert world.time < 1000
    assert bot.inventory["red_bed"] == 1


def test_if_others_stay_up_it_leaves_a_bed_in_the_open_and_digs_in(world):
    bot, agent = enter(world, red_bed=1)
    world.join("Owl", at=(20, 64, 0))
    world.time = "night"
    world.run(agent, seconds=30)
    assert sheltered(world, bot)
    assert bot.inventory["red_bed"] == 1


def test_it_lives_through_a_first_night_in_the_wild():
    assert Trial(seed=3).play(Survive(days=1)).success
