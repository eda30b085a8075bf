"""Building from the files that people have, on land that is short of wood, beside what others made."""

import json

import pytest

from sapwood import Agent
from sapwood.behaviours.conduct import Conduct
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.skills import Build
from sapwood.debug import Recorder, replay
from sapwood.game import blocks
from sapwood.game.blueprints import Design
from sapwood.testing.inspection import inspect, room_around
from sapwood.trees import Routine
from tests.behaviours.skills.errands import Errands, plant_wood
from tests.work import A_TICK, calls_in

CORNER = 4, 63, 4
SMALL = "build a 5x5 house at 4 64 4"
FITTINGS = {"oak_door": 1, "torch": 4, "chest": 1, "crafting_table": 1}
PLOT = [[["oak_planks", "farmland", "water", "farmland"]], [["", "wheat[age=7]", "", "carrots"]]]


def with_file(world, folder, layers, inventory, name="plot.json", offset=0):
    (folder / name).write_text(json.dumps({"blocks": layers, "offset": offset}))
    return Errands(world, inventory, conduct=Conduct(blueprints=folder))


def test_among_few_trees_the_house_is_of_stone_and_it_says_so(world):
    plant_wood(world, trees=3, west=20)
    task = Errands(world).does(SMALL, seconds=1200)

    assert "of cobblestone, as there is too little wood" in task.reason
    assert inspect(
        world, Design(width=5, length=5, material="cobblestone", windows=False).draw(), CORNER
    ).perfect
    assert all(world.light(pos) for pos in room_around(world, (6, 64, 7)))


def test_two_woods_that_are_each_too_little_make_walls_and_roof(world):
    errands = Errands(world, FITTINGS | {"oak_log": 46, "birch_log": 26})

    assert "with a roof of birch planks" in errands.does("build house at 4 64 4").reason
    assert inspect(world, Design(roofing="birch_planks", windows=False).draw(), CORNER).perfect


def test_a_makeshift_house_is_repaired_in_its_own_material(world):
    errands = Errands(world, FITTINGS | {"sandstone": 90, "sandstone_stairs": 30})
    assert "of sandstone" in errands.does(SMALL).reason
    world.set_block((4, 65, 6), "air")
    errands.bot.give("oak_log", 64)

    errands.does(SMALL)

    assert world.block((4, 65, 6)) == "sandstone"


@pytest.mark.slow
def test_with_no_tree_to_be_found_the_house_is_of_dirt(world):
    task = Errands(world).does(SMALL, seconds=1500)

    assert "of dirt with no door or torches or furniture" in task.reason
    bare = Design(width=5, length=5, material="dirt", windows=False, furniture=(), fittings=())
    assert inspect(world, bare.draw(), CORNER).perfect


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("large_house.json", "a large house"),
        ("Viking House (1).json", "viking house"),
        ("house.json", "house"),
    ],
)
def test_a_file_is_built_by_its_name_even_if_the_words_describe_a_design(world, tmp_path, file, words):
    with_file(world, tmp_path, [[["bricks"]]], {"bricks": 1}, file).does(f"build {words} at 5 64 5")
    assert world.block((5, 64, 5)) == "bricks"


def test_words_that_are_no_file_are_a_design_or_else_get_both_reasons(world, tmp_path):
    errands = with_file(world, tmp_path, [[["bricks"]]], {"cobblestone": 6}, "stone_wall2.json")

    errands.does("build a 3x2 stone wall at 5 64 5")
    reason = errands.finish(errands.agent.submit(Build(what="a cobbelstone house"))).reason

    assert world.block((7, 65, 5)) == "cobblestone"
    assert "did you mean cobblestone" in reason
    assert "no blueprint called" in reason


def test_a_field_is_tilled_watered_and_sown(world, tmp_path):
    kit = {"oak_planks": 1, "wheat_seeds": 1, "carrot": 1, "iron_hoe": 1, "water_bucket": 1}

    task = with_file(world, tmp_path, PLOT, kit, offset=-1).does("build plot at 5 64 5")

    assert [world.block((x, 63, 5)) for x in range(5, 9)] == ["oak_planks", "farmland", "water", "farmland"]
    assert (world.block((6, 64, 5)), world.block((8, 64, 5))) == ("wheat", "carrots")
    assert task.reason == "built the plot at 5 64 5"


def test_it_makes_a_hoe_and_reports_the_crops_and_water_that_it_had_not(world, tmp_path):
    kit = {"oak_planks": 12, "wheat_seeds": 1}

    task = with_file(world, tmp_path, PLOT, kit, offset=-1).does("build plot at 5 64 5", seconds=60)

    assert world.block((6, 64, 5)) == "wheat"
    assert task.reason.endswith("but without 1 water and 1 carrots; with dirt for 1 farmland")


def test_water_that_would_run_off_is_not_poured(world, tmp_path):
    errands = with_file(world, tmp_path, [[["bricks", "water", "lava"]]], {"bricks": 1, "water_bucket": 1})
    assert errands.does("build plot at 5 64 5").reason.endswith("without 1 water and 1 lava")
    assert errands.bot.inventory["water_bucket"] == 1


def test_it_chooses_no_site_in_someones_yard_or_on_their_dirt_hut(world, tmp_path):
    world.fill((-9, 64, -9), (9, 64, 9), "oak_fence")
    world.fill((-8, 64, -8), (8, 64, 8), "air")
    world.set_block((9, 64, 0), "oak_fence_gate", facing="east")
    world.fill((12, 64, -2), (16, 66, 2), "dirt")
    world.fill((13, 64, -1), (15, 65, 1), "air")
    errands = with_file(world, tmp_path, [[["bricks"] * 2] * 2], {"bricks": 4})

    errands.does("build plot")

    x, _, z = errands.agent.mind.places.find("plot").at
    assert not (-10 <= x <= 10 and -10 <= z <= 10)
    assert not (11 <= x <= 17 and -3 <= z <= 3)


def test_with_no_dry_ground_it_builds_on_footings_in_the_shallows(world, tmp_path):
    world.fill((-90, 63, -90), (90, 63, 90), "water")
    errands = with_file(world, tmp_path, [[["bricks"] * 2] * 2], {"bricks": 4, "dirt": 20})

    errands.does("build plot")

    x, y, z = errands.agent.mind.places.find("plot").at
    assert (y, world.block((x, y, z))) == (64, "bricks")
    assert world.block((x, 63, z)) in ("dirt", "grass_block")


def test_a_recording_of_a_build_replays_without_the_file(world, tmp_path):
    errands = with_file(
        world, tmp_path, [[["dirt"] + [""] * 63] + [[""] * 64] * 63] + [[[""] * 64] * 64] * 3, {"dirt": 9}
    )
    Recorder(errands.agent, tmp_path / "run.rec")
    errands.does("build plot at 2 64 2")
    errands.agent.close()
    (tmp_path / "plot.json").unlink()

    assert replay(tmp_path / "run.rec") is None


@pytest.mark.slow
@pytest.mark.parametrize("order", ["build plot", "build a 48x48x12 stone wall"])
def test_the_largest_builds_get_under_way_and_stall_no_tick(world, tmp_path, order):
    kit = {"dirt": 128, "cobblestone": 1600}
    errands = with_file(world, tmp_path, [[["cobblestone"] * 64] * 64] * 122, kit)
    task, slowest = errands.order(order), 0
    while errands.bot.inventory["cobblestone"] > 1580:
        assert task.open, task.reason
        assert world.tick < 3000
        slowest = max(slowest, calls_in(errands.agent.tick))
        world.step()
    assert slowest < A_TICK


def test_a_build_that_version_0_2_began_goes_on_where_it_was_sited(world):
    errands = Errands(world, {"cobblestone": 6})
    job = Job(notes={"wood": "oak", "glass": False, "corner": [5, 64, 5], "footing": []})
    wall = Routine("wall", lambda ctx: Build(what="wall", width=3, height=2).run(ctx, job))

    assert world.run(Agent(errands.link, tree=wall), seconds=30, until=lambda: job.result)
    assert world.block((7, 65, 5)) == "cobblestone"


def test_a_build_that_is_stopped_leaves_no_scaffold(world, tmp_path):
    mast = [[["spruce_planks", "", "", ""]]] * 11 + [[["spruce_planks", "", "", "oak_log"]]]
    errands = with_file(world, tmp_path, mast, {"spruce_planks": 12, "oak_log": 1, "dirt": 64})
    errands.order("build plot at 5 64 5")
    assert errands.run(60, lambda: world.block((5, 75, 5)) != "air")

    errands.alex.say("stop")

    assert errands.run(
        300,
        lambda: not blocks.mask(["dirt", "grass_block"])[world.terrain.box((-3, 64, -3), (16, 80, 16))].any(),
    )
