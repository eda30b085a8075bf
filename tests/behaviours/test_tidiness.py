"""Whatever it does, and whatever interrupts it, the land is left as it was found."""

import math
from itertools import product

import numpy as np
import pytest

from sapwood import Agent
from sapwood.behaviours.actions import place_block
from sapwood.behaviours.conscious import Step
from sapwood.game import blocks
from sapwood.sim import World
from sapwood.trees import to_text
from tests.behaviours.skills.errands import Errands, build_house

LOW, HIGH = (-30, 64, -30), (30, 95, 30)


@pytest.fixture
def world():
    return World.flat(difficulty="peaceful")


def standing(world, *names):
    """The cells above the plain that hold one of these blocks."""
    found = np.argwhere(blocks.mask(names)[world.terrain.box(LOW, HIGH)])
    return [(x + LOW[0], y + LOW[1], z + LOW[2]) for y, z, x in found.tolist()]


def litter(world):
    return standing(world, "dirt", "grass_block", "cobblestone", "crafting_table", "furnace")


def depths(world, reach=30):
    """How deep each open hole in the plain is."""
    solid = np.frombuffer(blocks.SOLID, np.bool_)[world.terrain.box((-reach, 20, -reach), (reach, 63, reach))]
    depth = solid[::-1].argmax(axis=0)
    return {(x - reach, z - reach): int(depth[z, x]) for z, x in np.argwhere(depth).tolist()}


def broken_turf(world, reach=24):
    columns = product(range(-reach, reach + 1), repeat=2)
    return [
        at for at in columns if math.hypot(*at) <= reach and world.block((at[0], 63, at[1])) != "grass_block"
    ]


def interrupt(errands, how):
    if how == "stop":
        errands.alex.say("stop")
    elif how == "death":
        errands.alex.say("stop")
        errands.bot.health = 0
    else:
        memory = errands.options["memory"]
        on_disk = memory.read_bytes()
        errands.agent.close()
        memory.write_bytes(on_disk)
        errands.agent = Agent(errands.link, owners=["Alex"], **errands.options)
        errands.alex.say("stop")


def plant_giant(world):
    world.fill((2, 77, -3), (9, 79, 4), "jungle_leaves", distance=1)
    world.fill((5, 64, 0), (6, 78, 1), "jungle_log")


class TestScaffolds:
    def test_a_pillar_to_a_roof_stays_while_it_is_up_there_and_then_comes_down(self, world):
        build_house(world)
        errands = Errands(world, {"dirt": 30}, alex=(13, 68, 0))
        errands.does("come")
        errands.run(30)
        assert errands.bot.position[1] == 68
        assert litter(world)
        errands.alex.position = (0.5, 64, 8.5)
        errands.does("come")
        errands.run(60)
        assert not litter(world)
        assert errands.distance_to(errands.alex) < 5

    @pytest.mark.parametrize("how", ["stop", "death", "crash"])
    @pytest.mark.parametrize("height", [2, 9])
    def test_a_pillar_comes_down_whatever_cut_the_climb_short(self, world, tmp_path, how, height):
        world.fill((6, 64, -2), (10, 76, 2), "stone_bricks")
        errands = Errands(world, {"dirt": 30}, memory=tmp_path / "memory.db")
        errands.order("goto 8 77 0")
        assert errands.run(30, lambda: errands.bot.inventory["dirt"] == 30 - height)
        interrupt(errands, how)
        errands.run(120)
        assert not litter(world)
        assert max(depths(world).values(), default=0) <= 1

    def test_the_pillar_by_which_it_left_a_pit_is_taken_from_the_rim(self, world):
        world.fill((-2, 60, -2), (2, 63, 2), "stone_bricks")
        world.fill((-1, 61, -1), (1, 63, 1), "air")
        errands = Errands(world, {"dirt": 5}, at=(0, 61, 0), alex=(7, 64, 0))
        errands.does("come")
        errands.run(30)
        assert not blocks.mask(["dirt"])[world.terrain.box((-1, 61, -1), (1, 64, 1))].any()
        assert errands.bot.position[1] == 64

    @pytest.mark.parametrize(("words", "builds"), [("goto", True), ("when it is day, goto", False)])
    def test_only_an_order_is_worth_a_pillar_where_there_is_a_long_way_round(self, world, words, builds):
        world.fill((4, 64, -40), (16, 65, 22), "bricks")
        world.set_block((3, 64, 22), "bricks")
        errands = Errands(world, {"dirt": 8})
        errands.order(f"{words} 14 66 0")
        assert errands.run(40, lambda: errands.distance_to((14.5, 66, 0.5)) < 1)
        assert bool(standing(world, "dirt")) == builds

    def test_a_bridge_is_taken_up_without_a_fall(self, world):
        world.fill((4, 40, -60), (11, 63, 60), "air")
        errands = Errands(world, {"dirt": 30})
        errands.does("goto 14 64 0")
        errands.run(60)
        assert not blocks.mask(["dirt"])[world.terrain.box((4, 41, -9), (11, 66, 9))].any()
        assert errands.bot.health == 20
        assert errands.distance_to((14.5, 64, 0.5)) < 3

    @pytest.mark.parametrize("order", ["pillar up 4", "wall in"])
    def test_what_it_was_told_to_hide_behind_stays_until_it_is_called_away(self, world, order):
        errands = Errands(world, {"dirt": 20}, alex=(-9, 64, 0))
        errands.does(order)
        built = litter(world)
        errands.run(40)
        assert litter(world) == built != []
        errands.does("come")
        errands.run(60)
        assert not litter(world)

    def test_what_an_order_or_a_skill_of_yours_has_placed_stays(self, world):
        class Mark(Step):
            """Put a marker down."""

            def run(self, ctx, job):
                yield from place_block(ctx, "dirt", (0, 64, 2))

        errands = Errands(world, {"dirt": 2, "crafting_table": 1}, skills=[Mark])
        errands.does("mark then place dirt at 2 64 0 then place crafting table at 0 64 -2")
        errands.run(40)
        assert len(litter(world)) == 3

    def test_a_block_that_a_player_has_put_in_the_place_of_a_scaffold_is_theirs(self, world):
        errands = Errands(world, {"dirt": 1}, alex=(-9, 64, 0))
        errands.does("pillar up 1")
        world.set_block((0, 64, 0), "air")
        errands.does("come")
        world.set_block((0, 64, 0), "dirt")
        errands.run(30)
        assert litter(world) == [(0, 64, 0)]

    def test_paused_work_keeps_its_scaffolds(self, world):
        world.fill((6, 64, -2), (10, 76, 2), "stone_bricks")
        errands = Errands(world, {"dirt": 30})
        errands.order("goto 8 77 0")
        errands.run(30, lambda: errands.bot.position[1] > 69)
        errands.alex.say("pause")
        errands.run(30)
        assert len(litter(world)) >= 4

    def test_tidying_shows_in_the_tree_and_gives_way_to_an_order(self, world):
        errands = Errands(world, {"dirt": 20}, alex=(-9, 64, 0))
        errands.does("wall in then come")
        assert errands.run(20, lambda: "● take down scaffolds" in to_text(errands.agent.root))
        errands.does("goto -20 64 0", seconds=8)


class TestShelters:
    @pytest.mark.parametrize("ground", ["grass_block", "stone"], ids=["burrow", "walls"])
    @pytest.mark.parametrize("how", ["morning", "order", "crash"])
    def test_a_night_shelter_is_gone_afterwards(self, tmp_path, ground, how):
        world = World.flat()
        world.time = 13_500
        world.fill((-30, 60, -30), (30, 63, 30), ground)
        errands = Errands(world, {"dirt": 20}, alex=(-20, 64, 0), memory=tmp_path / "memory.db")
        errands.run(20)
        assert litter(world) if ground == "stone" else errands.bot.position[1] < 62
        if how == "crash":
            interrupt(errands, how)
        if how == "order":
            errands.does("goto 100 64 0")
        else:
            world.time = 3500
            errands.run(70)
        assert errands.bot.position[1] == 64
        assert not litter(world)
        assert not depths(world)


class TestStations:
    @pytest.mark.parametrize("how", ["stop", "death", "crash"])
    def test_a_furnace_at_work_is_emptied_and_packed_up(self, world, tmp_path, how):
        things = {"furnace": 1, "raw_iron": 2, "coal": 1, "stone_pickaxe": 1}
        errands = Errands(world, things, memory=tmp_path / "memory.db")
        errands.order("smelt 2 raw iron")
        assert errands.run(10, lambda: "coal" not in errands.bot.inventory)
        interrupt(errands, how)
        errands.run(100)
        assert not litter(world)
        assert errands.bot.inventory["iron_ingot"] + errands.bot.inventory["raw_iron"] == 2

    @pytest.mark.parametrize("wood", [0, 3])
    def test_a_furnace_waits_for_a_pickaxe_and_is_not_smashed(self, world, wood):
        errands = Errands(world, {"furnace": 1, "beef": 1, "coal": 1} | ({"oak_log": wood} if wood else {}))
        errands.does("smelt 1 beef")
        errands.run(30)
        assert (errands.bot.inventory["furnace"], len(litter(world))) == ((1, 0) if wood else (0, 1))

    def test_a_bed_that_it_set_down_is_packed_up_after_a_crash(self, tmp_path):
        world = World.flat()
        world.time = 13_500
        errands = Errands(world, {"red_bed": 1}, memory=tmp_path / "memory.db")
        assert errands.run(20, lambda: standing(world, "red_bed"))
        interrupt(errands, "crash")
        world.time = 3500
        errands.run(45)
        assert errands.bot.inventory["red_bed"] == 1

    def test_furniture_goes_along_the_walls_and_out_of_line_with_the_door(self, world):
        build_house(world)
        errands = Errands(world, {"chest": 6}, at=(13, 64, 0))
        errands.does(" then ".join(["place chest"] * 6))
        chests = standing(world, "chest")
        assert len(chests) == 6
        assert all(y == 64 and z != 0 and (x in (11, 15) or abs(z) == 2) for x, y, z in chests)

    def test_nothing_is_set_on_a_chest_or_in_a_doorway(self, world):
        world.fill((10, 63, -1), (13, 67, 1), "oak_planks")
        world.fill((11, 64, 0), (13, 65, 0), "air")
        world.fill((11, 66, 0), (12, 66, 0), "air")
        world.set_block((11, 64, 0), "chest")
        Errands(world, {"furnace": 1}, at=(12, 64, 0)).does("place furnace")
        ((x, _, z),) = standing(world, "furnace")
        assert x > 14 or z != 0


class TestHoles:
    @pytest.mark.parametrize("how", ["stop", "death", "crash"])
    def test_a_shaft_is_never_open_for_long_and_is_level_in_the_end(self, world, tmp_path, how):
        world.set_block((3, 40, 0), "iron_ore")
        errands = Errands(world, {"stone_pickaxe": 1}, memory=tmp_path / "memory.db")
        errands.order("get 1 raw iron")
        assert errands.run(60, lambda: errands.bot.position[1] < 55)
        assert max(depths(world).values(), default=0) <= 3
        interrupt(errands, how)
        errands.run(90)
        assert max(depths(world).values(), default=0) <= 1

    def test_a_shaft_in_a_desert_is_covered_with_sandstone(self, world):
        world.fill((-45, 50, -45), (45, 63, 45), "sandstone")
        errands = Errands(world, {"iron_pickaxe": 1})
        errands.does("goto 0 56 0")
        assert max(depths(world).values(), default=0) <= 1

    def test_a_shaft_in_the_floor_of_a_cave_is_covered_too(self, world):
        world.fill((-6, 50, -6), (6, 53, 6), "air")
        world.set_block((0, 35, 0), "iron_ore")
        Errands(world, {"stone_pickaxe": 1}, at=(0, 50, 0)).does("get 1 raw iron")
        for x, z in product(range(-6, 7), repeat=2):
            assert any(world.block((x, y, z)) != "air" for y in range(46, 50))

    def test_a_house_with_a_door_has_a_yard_though_nobody_has_named_it(self, world):
        build_house(world)
        errands = Errands(world, at=(18, 64, 0))
        errands.does("get 6 dirt")
        assert min(math.dist(at, (16, 0)) for at in depths(world, 60)) > 20

    def test_called_into_a_cave_it_stays_there(self, world):
        world.fill((8, 50, -3), (14, 53, 3), "air")
        world.grow_tree("oak", at=(-4, 64, 0))
        errands = Errands(world, {"stone_pickaxe": 1, "iron_axe": 1}, alex=(11, 50, 0))
        errands.does("get 1 log then come")
        errands.run(30)
        assert errands.distance_to(errands.alex) < 4

    def test_dirt_is_scraped_off_and_not_dug_out_of_a_pit(self, world):
        errands = Errands(world)
        errands.does("get 20 dirt")
        errands.run(30)
        assert set(depths(world).values()) == {1}
        assert errands.bot.inventory["dirt"] >= 20

    def test_at_home_every_trip_goes_down_one_mine_and_dirt_comes_from_outside(self, world):
        for ore in (-6, 48, 3), (9, 44, -8), (2, 50, 12):
            world.set_block(ore, "iron_ore")
        errands = Errands(world, {"iron_pickaxe": 1})
        errands.does("remember here as home")
        for wanted in "20 cobblestone", "1 raw iron", "2 raw iron", "3 raw iron", "30 dirt":
            errands.does(f"get {wanted} then go home")
        errands.run(60)
        broken = broken_turf(world)
        assert len(broken) <= 3
        assert all(math.dist(at, broken[0]) <= 2 for at in broken)
        assert not set(broken) & set(depths(world))

    def test_a_scrape_that_a_player_digs_deeper_is_not_filled(self, world):
        errands = Errands(world, {"cobblestone": 5})
        errands.does("get 1 dirt then goto 6 64 6")
        ((x, z),) = depths(world)
        for y in range(62, 58, -1):
            world.set_block((x, y, z), "air")
        errands.run(30)
        assert depths(world) == {(x, z): 5}


class TestTrees:
    @pytest.mark.parametrize("species", ["oak", "spruce", "acacia", "dark_oak", "cherry"])
    def test_one_log_takes_the_whole_tree_and_another_is_planted(self, world, species):
        world.grow_tree(species, at=(6, 64, 0))
        errands = Errands(world, {"iron_axe": 1})
        errands.does("get 1 log")
        assert not standing(world, f"{species}_log")
        assert not litter(world)
        assert errands.run(200, lambda: world.block((6, 64, 0)) == f"{species}_sapling")

    def test_it_fetches_dirt_to_climb_a_giant_and_takes_that_down_before_it_is_done(self, world):
        plant_giant(world)
        errands = Errands(world, {"iron_axe": 1})
        errands.does("get 40 jungle logs", seconds=700)
        assert not standing(world, "jungle_log")
        assert not litter(world)

    @pytest.mark.parametrize("how", ["stop", "death", "crash"])
    def test_a_half_felled_tree_is_finished(self, world, tmp_path, how):
        world.fill((4, 73, -2), (8, 75, 2), "spruce_leaves", distance=1)
        world.fill((6, 64, 0), (6, 74, 0), "spruce_log")
        errands = Errands(world, memory=tmp_path / "memory.db")
        errands.order("get 8 logs")
        assert errands.run(60, lambda: errands.bot.inventory["spruce_log"] >= 2)
        interrupt(errands, how)
        errands.run(170)
        assert not standing(world, "spruce_log")
        assert not litter(world)

    def test_a_tree_whose_branch_touches_is_left_standing(self, world):
        for x in 6, 10:
            world.fill((x - 2, 68, -2), (x + 2, 69, 2), "oak_leaves", distance=1)
            world.fill((x, 64, 0), (x, 68, 0), "oak_log")
        world.fill((7, 68, 0), (9, 68, 0), "oak_log")
        Errands(world, {"iron_axe": 1}).does("get 1 log")
        assert {x for x, _, _ in standing(world, "oak_log")} <= {8, 9, 10}
        assert world.block((10, 64, 0)) == "oak_log"
