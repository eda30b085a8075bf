"""Orders that are given with nothing prepared, and the upkeep of what they made."""

import pytest

from sapwood.behaviours.actions import place_for_now
from sapwood.behaviours.actions.storeroom import add_chest
from sapwood.behaviours.conscious import Step
from sapwood.bridge.commands import Place
from sapwood.game.geometry import shift
from sapwood.game.storeroom import kind_of
from sapwood.sim import World
from sapwood.sim.explosion import blast
from sapwood.testing.inspection import room_around
from tests.behaviours.skills.errands import Errands, plant_wood

FARM = {"iron_hoe": 1, "wheat_seeds": 64, "water_bucket": 1}
FENCES = {"oak_fence": 23, "oak_fence_gate": 1}
TIMBER = {"oak_planks": 400, "oak_log": 64, "torch": 8, "dirt": 64}


def peaceful(inventory=None, **options):
    return Errands(World.flat(difficulty="peaceful"), inventory, **options)


def find(e, name):
    return list(e.world.terrain.find([name], (0, 64, 0), 40))


def ripen(e):
    for pos in find(e, "wheat"):
        e.world.set_block(pos, "wheat", age=7)


def waiting_for_wheat(**options):
    e = peaceful(FARM | FENCES, **options)
    for z in 0, 2:
        e.world.summon("cow", (-14, 64, z))
    task = e.order("breed the cows")
    assert e.run(120, lambda: "ripe" in task.reason)
    return e, task


def test_breeding_sows_a_field_and_holds_nothing_up_while_the_wheat_grows():
    e, task = waiting_for_wheat()
    e.does("goto 20 64 20", 20)
    e.does("every evening say good night")
    e.world.time = 12_500
    e.alex.say("status")
    e.run(10)
    said = e.said()
    assert "good night" in said and said.count("I will breed the cows once the wheat is ripe.") == 1
    assert any('"breed the cows" (it goes on once the wheat is ripe)' in line for line in said)
    ripen(e)
    assert e.finish(task).state == "done"
    assert sum(mob.baby for mob in e.world.mobs) == 1


def test_an_order_that_is_put_off_outlasts_a_restart_and_ends_at_a_stop(tmp_path):
    e, _ = waiting_for_wheat(memory=tmp_path / "memory.db")
    task = e.restart()
    assert e.run(20, lambda: "ripe" in task.reason)
    e.alex.say("stop")
    ripen(e)
    e.run(10)
    assert task.state == "dropped" and not e.bot.inventory["wheat"]
    e.agent.close()


def test_far_animals_are_fetched_by_day():
    e = Errands(World.flat(), FENCES | {"wheat": 8})
    for z in 0, 2:
        e.world.summon("cow", (60, 64, z))
    e.world.time = "dusk"
    task = e.order("breed the cows")
    assert e.run(60, lambda: "in the morning" in task.reason) and e.distance_to((0, 64, 0)) < 20
    e.world.time = "day"
    assert e.finish(task).state == "done"


def test_a_stock_with_no_chest_gets_one():
    e = peaceful()
    plant_wood(e.world, 4)
    e.does("keep 5 logs in the chest")
    [chest] = find(e, "chest")
    assert e.distance_to(chest) < 5 and e.run(120, lambda: e.world.chest(chest)["oak_log"] == 5)


def test_a_stock_waits_for_the_chest_that_a_later_order_brings():
    e = peaceful()
    plant_wood(e.world, 4)
    keep = e.order("keep 5 logs in the chest")
    e.does("get 1 chest then place chest at 3 64 -6")
    assert "3 64 -6" in e.finish(keep).reason and find(e, "chest") == [(3, 64, -6)]


def test_it_adds_chests_to_a_storeroom_of_its_own_until_each_kind_has_one():
    e = peaceful({"oak_log": 32})
    e.does("keep 4 logs in the chest")
    e.run(10)
    e.world.chest(*find(e, "chest"), {"cobblestone": 9, "bone": 3, "andesite": 2})
    e.does("sort chests")
    kinds = [{kind_of(item) for item in e.world.chest(pos)} for pos in find(e, "chest")]
    assert sorted(kinds, key=min) == [{"drops"}, {"stone"}, {"wood"}]
    assert {e.world.properties(pos)["type"] for pos in find(e, "chest")} == {"single"}


def test_it_adds_no_chest_to_a_players():
    e = peaceful({"oak_log": 32})
    e.world.chest((-2, 64, 0), {"cobblestone": 9, "bone": 3})
    assert "only one chest" in e.does("sort chests").reason


def test_the_daily_round_bakes_bread_and_stores_what_it_need_not_carry():
    e = peaceful(FARM | {"crafting_table": 1})
    store = e.world.chest((-2, 64, -6), {"wheat": 1})
    e.does("use the chest then make a farm then every evening tend the farm")
    ripen(e)
    e.world.time = 12_500
    assert e.run(200, lambda: store["wheat_seeds"])
    assert [e.bot.inventory[item] for item in ("bread", "wheat", "wheat_seeds")] == [8, 24, 32]


@pytest.fixture
def housed():
    e = peaceful(TIMBER)
    e.does("build house", 600)
    x, y, z = e.agent.mind.places.find("house").at
    e.does(f"goto {x} {y} {z + 16}")
    e.world.time = "day"
    return e, (x, y, z)


@pytest.mark.slow
def test_the_chests_that_it_adds_to_its_house_are_not_set_under_the_eaves(housed):
    e, (x, y, z) = housed

    class Furnish(Step):
        """Add a chest by the front wall."""

        def run(self, ctx, job):
            yield from add_chest(ctx, job, near=(x + 1, y, z + 2))

    e.bot.give("chest", 4)
    e.agent.conscious.repertoire.add(Furnish)
    e.does("furnish then furnish then furnish then furnish")
    e.run(5)
    room = room_around(e.world, (x, y, z))
    assert [shift(pos, dy=1) in room for pos in find(e, "chest")] == [True] * 5


def test_it_repairs_what_a_blast_takes_and_leaves_what_a_player_does(housed):
    e, (x, y, z) = housed
    e.world.set_block((x, y + 1, z - 3), "air")
    e.run(1)

    def front():
        return [
            e.world.block((x + dx, y + dy, z + dz))
            for dx in range(-4, 5)
            for dy in (0, 1, 2)
            for dz in (3, 4)
        ]

    before = front()
    blast(e.bot.level, (x + 0.5, y, z + 5.0), 3)
    assert front() != before
    e.run(150)
    assert front() == before and e.world.block((x + 1, y - 1, z + 5)) in ("dirt", "grass_block")
    assert e.world.block((x, y + 1, z - 3)) == "air"
    e.world.set_block((x, y + 1, z - 3), "oak_planks")
    assert room_around(e.world, (x, y, z))


def test_a_post_that_touches_a_tree_is_not_felled_with_it():
    e = peaceful({"oak_log": 2})
    e.world.grow_tree("oak", (6, 64, 0))
    e.world.grow_tree("oak", (2, 64, 8))
    e.does("get 3 oak logs")  # by when it has seen both for trees
    [(x, _, z)] = [at for at in [(6, 64, 0), (2, 64, 8)] if e.world.block(at) == "oak_log"]
    e.does(f"place oak log at {x + 1} 64 {z + 1}")
    e.order("get 20 oak logs")
    e.run(40)
    assert e.world.block((x + 1, 64, z + 1)) == "oak_log"


def test_no_scaffold_is_laid_in_the_water_that_cane_stands_by():
    class Prop(Step):
        """Lay a scaffold."""

        attempts = 1

        def run(self, ctx, job):
            yield from place_for_now(ctx, "dirt", (2, 63, 0))

    e = peaceful({"dirt": 4}, skills=[Prop])
    e.world.set_block((2, 63, 0), "water")
    e.world.set_block((3, 64, 0), "sugar_cane")
    assert "water is needed" in e.cannot("prop") and e.world.block((2, 63, 0)) == "water"


@pytest.mark.parametrize("kit", [{"emerald": 9}, {"iron_ingot": 1}, {"bone": 30}])
def test_what_a_player_died_with_unseen_is_not_taken_for_a_mobs_drop(kit):
    e = peaceful()
    sam = e.world.join("Sam", at=(120, 64, 0), inventory=kit)
    e.run(1)
    sam.health = 0
    e.run(2)
    sam.position = (400, 64, 0)
    e.does("goto 112 64 0")
    [drop] = e.world.drops
    assert e.agent.context.knowledge.owner_of(drop.id, drop.stack.item) == "Sam"


def test_a_plot_trampled_during_work_is_mended_with_a_hoe_from_the_wood_that_it_carries():
    e = peaceful({"oak_log": 3})
    e.world.fill((6, 63, -1), (8, 63, 1), "farmland", moisture=7)
    e.world.fill((6, 64, -1), (8, 64, 1), "potatoes", age=3)
    e.order("stay")
    e.run(1)
    e.bot.position = (7.5, 66, 0.5)
    assert e.run(2, lambda: e.world.block((7, 64, 0)) == "air")
    assert e.run(30, lambda: e.world.block((7, 64, 0)) == "potatoes")


def test_farm_work_waits_for_morning_when_monsters_are_about():
    e = Errands(World.flat(), FARM)
    e.world.time = "midnight"
    e.world.fill((19, 64, -1), (21, 66, 1), "bedrock")
    e.world.fill((20, 64, 0), (20, 65, 0), "air")
    e.world.summon("zombie", (20, 64, 0))
    task = e.order("make a farm")
    assert "I will make a farm in the morning." in e.said()[0] and not find(e, "farmland")
    e.world.time = "day"
    assert e.finish(task).state == "done"


def test_a_pen_is_built_on_sand_as_it_is():
    e = peaceful(FENCES)
    e.world.fill((-30, 60, -30), (30, 63, 30), "sand")
    e.does("build a pen", 60)
    assert len(find(e, "oak_fence")) == 23


def test_it_goes_back_to_far_woods_for_a_stock_and_brings_enough_for_next_time():
    e = peaceful({"iron_axe": 1})
    store = e.world.chest((-2, 64, 0), {})
    plant_wood(e.world, 8, west=150)
    e.does("goto 140 64 0 then get 1 log then drop all logs then goto 0 64 0")
    e.does("keep 6 logs in the chest")
    assert e.run(150, lambda: store["oak_log"] == 6) and e.bot.inventory["oak_log"] >= 6


def test_a_trampled_plot_is_mended_although_it_once_failed_to_place_a_block_there():
    e = peaceful({"wooden_hoe": 1, "potato": 2})
    e.world.fill((6, 63, -1), (8, 63, 1), "farmland", moisture=7)
    e.world.fill((6, 64, -1), (8, 64, 1), "potatoes", age=3)
    e.run(1)
    e.agent.context.start(Place((7, 64, 0)))
    e.run(10)
    e.bot.position = (7.5, 66, 0.5)
    assert e.run(2, lambda: e.world.block((7, 64, 0)) == "air")
    assert e.run(30, lambda: e.world.block((7, 64, 0)) == "potatoes")


@pytest.mark.parametrize("ground", ["podzol", "coarse_dirt"])
def test_a_field_is_made_on_ground_that_a_hoe_cannot_till(ground):
    e = peaceful(FARM | {"iron_shovel": 1, "dirt": 9})
    e.world.fill((-30, 63, -30), (30, 63, 30), ground)
    assert e.does("make a farm size 3").reason.endswith("has all 8 plots sown")


def test_a_field_that_has_begun_is_not_worth_a_trip_to_the_grass_in_a_deep_cave():
    e = peaceful({"iron_hoe": 1, "wheat_seeds": 6, "water_bucket": 1, "iron_pickaxe": 1})
    e.does("make a farm")
    e.world.fill((-12, 19, -12), (12, 19, 12), "moss_block")
    e.world.fill((-12, 21, -12), (12, 22, 12), "air")
    e.world.fill((-12, 20, -12), (12, 20, 12), "short_grass")
    e.does("tend the farm", 10)


def test_a_load_that_is_all_but_home_at_dusk_is_put_away():
    e = Errands(World.flat())
    chest = e.world.chest((2, 64, 0), {})
    e.world.time = 11_100
    e.does("keep 8 logs in the chest at 2 64 0")
    e.does("look in the chest")
    e.does("goto 30 64 0")
    e.bot.give("oak_log", 8)
    assert e.run(25, lambda: chest["oak_log"] == 8)


def test_out_at_sea_it_swims_ashore_to_craft():
    world = World.flat(difficulty="peaceful")
    world.fill((-50, 45, -50), (50, 63, 50), "water")
    e = Errands(world, {"oak_log": 4, "dirt": 30}, at=(0, 63, 0), alex=(60, 64, 0))
    e.does("get 1 wooden axe", 60)


def test_a_daily_sort_throws_junk_away_for_room_to_carry_things():
    e = peaceful({"dirt": 36 * 64})
    one, other = (e.world.chest((-2, 64, z), {"bone": 2, "coal": 2}) for z in (0, 2))
    e.does("use these chests then every evening sort chests")
    e.world.time = 12_500
    assert e.run(30, lambda: {len(dict(one)), len(dict(other))} == {1} and one["bone"] + other["bone"] == 4)


def test_a_house_that_is_cut_into_a_slope_has_room_for_more_chests():
    world = World.flat(difficulty="peaceful")
    world.fill((4, 64, -8), (20, 64, 8), "stone")
    e = Errands(world, TIMBER | {"iron_pickaxe": 1})
    e.does("build house at 8 64 -4", 600)
    (chest,) = find(e, "chest")
    assert chest[1] == 64
    world.chest(chest, {"cobblestone": 9, "bone": 3})
    e.does("sort chests")
    room = room_around(world, shift(chest, dy=1))
    assert [shift(pos, dy=1) in room for pos in find(e, "chest")] == [True, True]
