import json

import pytest

from sapwood.behaviours.conduct import Conduct
from sapwood.behaviours.skills.building import Build
from sapwood.bridge.commands import Place
from sapwood.game.blueprints import Design, load_blueprint
from sapwood.testing.inspection import inspect, room_around
from tests.behaviours.skills.errands import Errands, blocks_in, build_house, plant_wood

HOUSE = Design().draw()
CORNER = 4, 63, 4
ORDER = "build house at 4 64 4"
KIT = {"oak_planks": 160, "oak_stairs": 54, "oak_log": 16, "oak_door": 1, "torch": 4, "glass": 2}
KIT |= {"chest": 1, "crafting_table": 1}


def with_blueprint(world, folder, layers, inventory):
    (folder / "folly.json").write_text(json.dumps({"blocks": layers}))
    return Errands(world, inventory, conduct=Conduct(blueprints=folder))


def test_a_house_is_built_from_nothing_closed_and_lit(world):
    plant_wood(world, trees=16, species="birch", west=14)
    errands = Errands(world)

    errands.does("build me a house", seconds=900)

    middle = tuple(errands.agent.mind.places.find("house").at)
    corner = middle[0] - 3, 63, middle[2] - 4
    assert inspect(world, Design(windows=False).draw("birch"), corner).perfect
    assert all(world.light(pos) for pos in room_around(world, middle))


def test_a_wooden_house_with_no_tree_anywhere_is_given_up_without_digging_the_site(world):
    assert "log" in Errands(world).cannot("build a wooden house at 4 64 4", seconds=1200)
    assert world.block((7, 63, 8)) == "grass_block"


def test_when_a_lost_block_cannot_be_replaced_the_rest_is_finished(world, tmp_path):
    errands = with_blueprint(
        world, tmp_path, [[["bricks"] * 9], [["prismarine"] * 9]], {"bricks": 9, "prismarine": 9}
    )
    task = errands.order("build folly at 5 64 5")
    assert errands.run(20, lambda: errands.bot.inventory["bricks"] < 9)

    errands.bot.inventory["prismarine"] -= 2

    assert errands.finish(task).reason.startswith("2 of 18 blocks")
    assert "prismarine" in task.reason


@pytest.mark.parametrize(("name", "state"), [(None, "done"), ("Wilbur", "blocked")])
def test_a_pig_stuck_where_a_block_goes_is_driven_out_unless_it_is_a_pet(world, tmp_path, name, state):
    world.fill((5, 64, 5), (7, 64, 7), "oak_fence")
    world.set_block((6, 64, 6), "air")
    pig = world.summon("pig", at=(6, 64, 6), name=name)
    errands = with_blueprint(world, tmp_path, [[["bricks"]]], {"bricks": 1})

    assert errands.finish(errands.order("build folly at 6 64 6")).state == state
    assert (pig.health == 10) == bool(name)


def test_a_chicken_that_has_been_built_over_is_let_out(world, tmp_path):
    errands = with_blueprint(world, tmp_path, [[["oak_planks"]], [["oak_planks"]]], {"oak_planks": 1})
    world.fill((5, 64, 5), (7, 64, 7), "bricks")
    world.set_block((6, 64, 6), "air")
    world.set_block((6, 65, 6), "oak_planks")
    world.summon("chicken", at=(6, 64, 6))

    errands.does("build folly at 6 64 6")
    assert world.block((6, 64, 6)) == world.block((6, 65, 6)) == "oak_planks"


def test_a_slope_is_cleared_and_a_hollow_filled(world):
    world.fill((4, 64, 5), (6, 66, 7), "dirt")
    world.fill((9, 61, 9), (11, 63, 12), "air")
    Errands(world, KIT).does(ORDER)
    assert inspect(world, HOUSE, CORNER).perfect
    assert world.block((10, 61, 11)) == "dirt"


def test_the_same_order_repairs_a_finished_house(world):
    errands = Errands(world, KIT)
    errands.does(ORDER)
    world.fill((10, 64, 7), (10, 66, 7), "air")
    errands.bot.give("glass", 1)

    errands.does(ORDER)

    assert inspect(world, HOUSE, CORNER).perfect


def test_damage_and_false_successes_on_the_way_are_mended(world):
    errands = Errands(world, KIT)
    errands.link.fake(Place)
    task = errands.order(ORDER)
    assert errands.run(120, lambda: inspect(world, HOUSE, CORNER).right > 110)

    world.fill((4, 63, 5), (6, 65, 7), "air")

    assert errands.finish(task).state == "done"
    assert inspect(world, HOUSE, CORNER).perfect


def test_work_goes_on_after_a_fight_and_a_restart(world, tmp_path):
    errands = Errands(world, {**KIT, "iron_sword": 1}, memory=tmp_path / "memory.db")
    errands.order("build house")
    assert errands.run(120, lambda: errands.bot.inventory["oak_planks"] < 100)
    x, _, z = errands.bot.position
    world.summon("zombie", at=(x + 2, 66, z))
    assert errands.run(10, lambda: errands.agent.reflex)

    assert errands.finish(errands.restart()).state == "done"
    assert errands.bot.inventory["oak_planks"] == 160 - 131  # One house, not two.


def test_a_tall_thing_with_a_floating_part_is_left_with_no_scaffold(world, tmp_path):
    mast = [[["spruce_planks", "", "", ""]]] * 11 + [[["spruce_planks", "", "", "oak_log[axis=z]"]]]
    errands = with_blueprint(world, tmp_path, mast, {"spruce_planks": 12, "oak_log": 1, "dirt": 64})

    errands.does("build folly at 5 64 5")

    assert inspect(world, load_blueprint(tmp_path / "folly.json"), (5, 64, 5)).perfect
    assert (world.terrain.box((-3, 64, -3), (16, 80, 16)) != 0).sum() == 13
    assert errands.bot.position[1] < 65


def test_a_building_with_no_door_does_not_keep_its_builder(world, tmp_path):
    slab = [["cobblestone"] * 11] * 11
    ring = [slab[0], *[["cobblestone", *["air"] * 9, "cobblestone"]] * 9, slab[0]]
    errands = with_blueprint(world, tmp_path, [ring, ring, slab], {"cobblestone": 210, "stone_pickaxe": 1})

    errands.does("build folly at -5 64 -5 then goto 20 64 0")

    assert inspect(world, load_blueprint(tmp_path / "folly.json"), (-5, 64, -5)).perfect


def test_materials_come_from_chests_that_it_was_told_to_use(world):
    stored = world.chest((-2, 64, 0), KIT)
    Errands(world).does(f"use these chests then {ORDER}")
    assert inspect(world, HOUSE, CORNER).perfect
    assert stored["oak_planks"] == 160 - 131


def test_it_never_builds_over_what_is_built_or_protected(world):
    theirs = build_house(world)
    before = theirs()
    errands = Errands(world, KIT, conduct=Conduct(protected=(((-30, 0, -30), (-10, 99, -10)),)))

    assert "not mine to break" in errands.cannot("build house at 11 64 -2")
    assert "protected" in errands.cannot("build house at -20 64 -20")
    assert theirs() == before


def test_sent_to_a_frozen_lake_it_breaks_the_ice_without_digging_afloat(world):
    world.fill((0, 57, 0), (14, 62, 16), "water")
    world.fill((0, 63, 0), (14, 63, 16), "ice")
    errands = Errands(world, KIT)

    errands.does(ORDER, seconds=600)

    assert inspect(world, HOUSE, CORNER).perfect


def test_from_a_far_cliff_it_comes_back_to_the_site_over_the_hill(world):
    world.fill((30, 64, -60), (130, 75, 60), "stone")
    errands = Errands(world, KIT | {"dirt": 64, "stone_pickaxe": 2})
    task = errands.order(ORDER)
    assert errands.run(120, lambda: inspect(world, HOUSE, CORNER).right > 70)
    world.fill((110, 76, -60), (112, 79, 60), "stone")

    errands.bot.position = (120, 76, 0)

    assert errands.finish(task).state == "done"
    assert not any(35 < x < 105 and y < 74 for x, y, _ in errands.bot.trail)


def test_what_someone_puts_on_the_site_meanwhile_is_left_and_reported(world):
    errands = Errands(world, KIT)
    task = errands.order(ORDER)
    assert errands.run(120, lambda: inspect(world, HOUSE, CORNER).right > 70)

    world.set_block((9, 64, 9), "jukebox")

    assert "jukebox at 9 64 9" in errands.finish(task).reason
    assert world.block((9, 64, 9)) == "jukebox"


@pytest.mark.parametrize(
    ("layers", "name", "hint"),
    [
        ([[["dirt", "glas"]]], "folly", "glass"),
        ([[["dirt", "beacon"]]], "folly", "nether star"),
        ([], "x", "folly"),
    ],
)
def test_a_blueprint_that_cannot_be_built_is_refused_before_any_work(world, tmp_path, layers, name, hint):
    errands = with_blueprint(world, tmp_path, layers, {"dirt": 9})
    before = blocks_in(world, (-20, 60, -20), (20, 70, 20))
    assert hint in errands.cannot(f"build {name}")
    assert blocks_in(world, (-20, 60, -20), (20, 70, 20)) == before


@pytest.mark.parametrize(
    "what", ["../secret", "/etc/passwd", "C:\\plans\\x.schem", "a bridge over the river"]
)
def test_a_path_is_no_name(what):
    with pytest.raises(ValueError, match="by its name"):
        Build(what=what)


def test_a_description_fills_in_the_parameters_and_survives_being_saved():
    step = Build(what="a 9x7 dark oak cabin", roof="flat")
    assert step.design() == Design("house", 9, 7, material="dark_oak_planks", roof="flat")
    assert Build(**step.model_dump(mode="json")) == step
