import pytest

from sapwood import Agent
from sapwood.behaviours.conscious import Do
from sapwood.behaviours.skills import Obtain
from sapwood.trees import Steps
from tests.behaviours.skills.errands import Errands, build_house, plant_wood

FULL = {"cobblestone": 27 * 64}
FAR_OFF = (-60, 64, 0)


def lumberjack(body, **options):
    agent = Agent(body, **options)
    shift = Steps("shift", [Do(lambda ctx: Obtain(item="oak_log", count=3)), Do("deposit everything")])
    agent.reflexes.insert(shift, after="conscious")
    return agent


@pytest.fixture
def wood(world):
    """Trees well away from the origin. Returns a stranger's chest that stands among them."""
    plant_wood(world, 4, west=36)
    return world.chest((35, 64, 3), {"oak_log": 9})


def test_a_tree_goes_back_to_the_chest_that_it_began_beside(world, wood):
    chest = world.chest((1, 64, 2), {})
    assert world.run(lumberjack(world.join("Bot")), seconds=150, until=lambda: chest["oak_log"] >= 6)
    assert dict(wood) == {"oak_log": 9}


def test_it_still_does_after_a_restart_in_the_woods(world, wood, tmp_path):
    chest, bot = world.chest((1, 64, 2), {}), world.join("Bot")
    with lumberjack(bot, memory=tmp_path / "memory.db") as agent:
        assert world.run(agent, seconds=60, until=lambda: bot.inventory["oak_log"])
    with lumberjack(bot, memory=tmp_path / "memory.db") as agent:
        assert world.run(agent, seconds=90, until=lambda: chest["oak_log"])
    assert dict(wood) == {"oak_log": 9}


def test_a_chest_that_it_only_passes_is_left_alone(world, wood):
    errands = Errands(world, alex=FAR_OFF)
    assert errands.cannot("get 3 logs then deposit everything") == "I see no chest nearby"
    assert dict(wood) == {"oak_log": 9}


def test_its_own_chest_comes_before_one_that_its_last_order_left_it_beside(world, wood):
    chest = world.chest((1, 64, 2), {})
    errands = Errands(world)
    errands.does("use this chest")
    errands.alex.position = FAR_OFF
    errands.does("get 3 logs")
    errands.does("deposit logs")
    assert (chest["oak_log"] >= 3, wood["oak_log"]) == (True, 9)


def test_the_chest_is_the_one_that_the_player_stood_by_as_they_asked(world, wood):
    chest = world.chest((-4, 64, -3), {})
    errands = Errands(world)
    task = errands.order("get 3 logs then put 3 logs in the chest")
    errands.run(3)
    errands.alex.position = (34, 64, 5)
    assert errands.finish(task).state == "done"
    assert (chest["oak_log"], wood["oak_log"]) == (3, 9)


def test_a_chest_that_it_is_sent_to_is_the_one_meant(world):
    home, away = world.chest((1, 64, 2), {}), world.chest((40, 64, 2), {})
    errands = Errands(world, {"coal": 4})
    errands.does("use this chest")
    errands.alex.position = FAR_OFF
    errands.does("goto 40 64 0 then deposit everything")
    assert (home["coal"], away["coal"]) == (0, 4)


@pytest.mark.parametrize("then", ["put 4 logs in the chest", "deposit logs", "deposit everything"])
def test_stocking_a_chest_adds_to_it(world, then):
    chest = world.chest((2, 64, 0), {"oak_log": 32})
    plant_wood(world)
    errands = Errands(world)
    errands.does(f"use this chest then get 4 logs then {then}")
    assert chest["oak_log"] >= 36


def test_a_tree_that_stocks_a_chest_does_not_draw_on_it(world):
    chest = world.chest((2, 64, 0), {"oak_log": 32})
    plant_wood(world)
    agent = lumberjack(world.join("Bot"), owners=["Alex"])
    agent.order("use chest at 2 64 0")
    assert world.run(agent, seconds=90, until=lambda: chest["oak_log"] >= 38)


def test_one_chest_may_be_stocked_from_another(world):
    store, other = world.chest((2, 64, 0), {"diamond": 5}), world.chest((20, 64, 0), {})
    Errands(world).does("use this chest then get 3 diamonds then deposit 3 diamonds at 20 64 0", seconds=30)
    assert (store["diamond"], other["diamond"]) == (2, 3)


def test_it_finds_what_was_put_in_its_chest_since_it_last_looked(world):
    chest = world.chest((2, 64, 0), {})
    errands = Errands(world)
    errands.does("use this chest")
    errands.run(5)
    world.chest((2, 64, 0), {"ender_pearl": 4})
    errands.does("get 3 ender pearls", seconds=20)
    assert chest["ender_pearl"] == 1


@pytest.mark.parametrize("kind", ["chest", "trapped_chest", "barrel", "shulker_box", "red_shulker_box"])
def test_what_one_container_cannot_take_or_give_the_next_does(world, kind):
    world.chest((-2, 64, -2), FULL)
    world.set_block((3, 64, 2), kind)
    spare = world.chest((3, 64, 2), {"coal": 7})
    errands = Errands(world, {"diamond": 5})
    errands.does("use these chests then deposit everything then withdraw 7 coal")
    assert dict(spare) == {"diamond": 5}


def test_a_chest_that_will_not_open_is_passed_over(world):
    world.chest((-2, 64, -2), {})
    spare = world.chest((3, 64, 2), {})
    errands = Errands(world, {"diamond": 5})
    errands.does("use these chests")
    world.set_block((-2, 65, -2), "stone_bricks")
    errands.does("deposit diamonds")
    assert spare["diamond"] == 5


def test_it_does_not_overflow_into_a_chest_that_it_may_not_use(world):
    world.chest((-2, 64, -2), FULL)
    other = world.chest((3, 64, 2), {})
    reason = Errands(world, {"diamond": 5}).cannot("deposit everything")
    assert (reason, dict(other)) == ("the chest at -2 64 -2 is full; 0 went in and 5 did not", {})


def test_it_withdraws_from_every_chest_in_the_room_and_none_behind_a_wall(world):
    build_house(world)
    private = world.chest((11, 64, 0), {"coal": 9})
    world.chest((6, 64, 0), {"coal": 2})
    world.chest((6, 64, 3), {"coal": 3})
    errands = Errands(world, alex=(5, 64, 0))
    assert errands.cannot("withdraw 6 coal") == "there was only 5 coal in the 2 chests"
    assert private["coal"] == 9


def test_a_barrel_is_used_when_a_barrel_is_named(world):
    chest = world.chest((-2, 64, -2), {"coal": 5})
    world.set_block((3, 64, 2), "barrel")
    barrel = world.chest((3, 64, 2), {"coal": 2})
    errands = Errands(world, {"flint": 3})
    task = errands.does("put the flint in the barrel then take the coal from that barrel")
    assert (dict(chest), dict(barrel)) == ({"coal": 5}, {"flint": 3})
    assert task.results[0] == "put 3 flint in the barrel at 3 64 2"


def test_everything_leaves_it_what_it_lives_by_and_what_it_has_yet_to_give(world):
    chest = world.chest((2, 64, 0), {})
    kit = {"iron_axe": 1, "bread": 5, "torch": 9, "red_bed": 1, "crafting_table": 1}
    errands = Errands(world, {**kit, "crafting_table": 2, "coal": 10})
    errands.does("deposit everything then give me 4 coal")
    assert (dict(errands.bot.inventory), dict(chest)) == (kit, {"crafting_table": 1, "coal": 6})


def test_everything_takes_in_the_gear_that_was_made_for_the_chest(world):
    chest = world.chest((2, 64, 0), {})
    errands = Errands(world, {"coal": 2, "stick": 2, "torch": 3})
    errands.does("craft 8 torches then deposit everything")
    assert (chest["torch"], errands.bot.inventory["torch"]) == (8, 3)


def test_blocks_that_were_built_with_on_the_way_do_not_make_a_chest_full(world):
    world.fill((6, 64, -2), (10, 68, 2), "stone_bricks")
    chest = world.chest((9, 69, 0), {})
    task = Errands(world, {"dirt": 20, "coal": 5}).does("deposit everything at 9 69 0")
    assert task.results == [f"put {chest['dirt'] + 5} items in the chest at 9 69 0"]


def test_it_takes_off_the_armour_that_it_is_told_to_put_away(world):
    chest = world.chest((2, 64, 0), {})
    errands = Errands(world, {"iron_helmet": 1})
    errands.run(2)
    errands.does("put your iron helmet in the chest")
    assert chest["iron_helmet"] == 1


def test_it_still_draws_on_the_chest_for_what_it_is_not_stocking(world):
    chest = world.chest((2, 64, 0), {"diamond": 5})
    errands = Errands(world, {"coal": 3})
    errands.does("use this chest then get 2 diamonds then give me 2 diamonds then deposit everything", 30)
    assert dict(chest) == {"diamond": 3, "coal": 3}


def test_a_tree_that_is_started_again_beside_a_new_chest_uses_it(world, tmp_path):
    plant_wood(world, 4, west=36)
    bot = world.join("Bot")
    with lumberjack(bot, memory=tmp_path / "memory.db") as agent:
        world.run(agent, seconds=3)
    bot.position, chest = (40, 64, -30), world.chest((42, 64, -30), {})
    with lumberjack(bot, memory=tmp_path / "memory.db") as agent:
        assert world.run(agent, seconds=90, until=lambda: chest["oak_log"])


def test_a_double_chest_is_filled_to_its_second_half(world):
    world.set_block((2, 64, 0), "chest", facing="north", type="left")
    world.set_block((3, 64, 0), "chest", facing="north", type="right")
    chest = world.chest((2, 64, 0), FULL)
    Errands(world, {"diamond": 5}).does("deposit diamonds at 3 64 0")
    assert (chest["diamond"], chest["cobblestone"]) == (5, FULL["cobblestone"])
