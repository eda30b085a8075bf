"""Clearing, levelling, filling, tunnels, stairs and bridges."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapwood.behaviours.conduct import Conduct
from sapwood.behaviours.conscious import Repertoire, Unclear
from sapwood.behaviours.skills import SKILLS
from sapwood.game import blocks
from sapwood.game.earthworks import Passage
from sapwood.game.geometry import SIDES
from sapwood.game.routing import At, Means, Search
from sapwood.game.stacks import Stack
from sapwood.sim import World
from tests.behaviours.skills.errands import TREASURES, Errands, blocks_in, build_house, startled_at

TOOLS = {"diamond_pickaxe": 1, "diamond_shovel": 1, "diamond_axe": 1}


def scene(inventory=None, **options):
    return Errands(World.flat(difficulty="peaceful"), {**TOOLS, **(inventory or {})}, **options)


def names(errands, low, high):
    return {blocks.name_of(state) for state in errands.world.terrain.box(low, high).ravel().tolist()}


def can_walk(terrain, start, end):
    search = Search(terrain, start, At(end), Means(max_drop=1))
    while not search.advance(1000):
        pass
    return bool(search.route and search.route.complete)


def face_east(errands):
    x, y, z = errands.alex.position
    errands.alex.look_at((x + 50, y + 1.62, z))


def unhurt(errands):
    return not [line for line in errands.journal("percept") if "damage" in line.lower() or "hurt" in line]


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("break this block", "break this block"),
        ("break 1 2 3", "break the block at 1 2 3"),
        ("clear this area", "clear this area"),
        ("clear 1 2 3 to 4 5 6", "clear 1 2 3 to 4 5 6"),
        ("flatten", "flatten this area"),
        ("flatten this", "flatten this area"),
        ("level a 7x7 area", "flatten a 7 by 7 area"),
        ("fill 1 2 3 to 4 5 6 with oak planks", "fill 1 2 3 to 4 5 6 with oak planks"),
        ("tunnel", "dig a tunnel"),
        ("dig a tunnel", "dig a tunnel"),
        ("tunnel 20 north", "dig a tunnel 20 blocks north"),
        ("tunnel west 5", "dig a tunnel 5 blocks west"),
        ("dig a 30 block tunnel east", "dig a tunnel 30 blocks east"),
        ("dig down", "dig a staircase down"),
        ("dig down 20 blocks", "dig a staircase down 20 blocks"),
        ("dig down to y=12", "dig a staircase down to y 12"),
        ("dig up", "dig a staircase up"),
        ("make a staircase up", "dig a staircase up"),
        ("dig down 3 stone", "mine 3 stone"),
        ("bridge", "build a bridge"),
        ("make a bridge", "build a bridge"),
        ("build a bridge over the river", "build a bridge"),
        ("bridge 9 east with cobblestone", "build a bridge 9 blocks east of cobblestone"),
        ("destroy the house", "take down the house"),
        ("take it down", "take down the building"),
    ],
)
def test_orders_are_read_as_they_are_meant(line, meaning):
    assert [str(step) for step in Repertoire(SKILLS).parse(line)] == [meaning]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("clear 0 0 0 to 1000 60 1000", "at most 48 a side"),
        ("fill 0 0 0 to 40 40 40 with dirt", "16,384 in all"),
        ("fill 0 0 0 to 1 1 1 with torch", "whole blocks"),
        ("flatten 500", "1 to 48 a side"),
        ("tunnel 9000", "1 to 256"),
    ],
)
def test_what_is_too_much_is_refused_at_once(line, cause):
    with pytest.raises(Unclear, match=cause):
        Repertoire(SKILLS).parse(line)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.sampled_from(SIDES), st.integers(1, 12), st.integers(-12, 12))
def test_any_passage_through_rock_can_be_walked_both_ways(heading, length, rise):
    terrain, way = World.flat().terrain, Passage((0, 30, 0), heading, length, rise)
    terrain.fill((0, 30, 0), (0, 31, 0), blocks.AIR)
    for pos in way.earthwork().wrong(terrain):
        terrain.set(pos, blocks.AIR)
    assert can_walk(terrain, way.start, way.step(length))
    assert can_walk(terrain, way.step(length), way.start)


def test_it_breaks_the_block_that_is_pointed_at_even_a_built_one():
    errands = scene()
    errands.world.fill((2, 64, -4), (2, 65, -2), "oak_planks")
    errands.alex.look_at((2, 65.5, -2.5))
    assert errands.does("break this block").reason == "broke the oak planks at 2 65 -3"
    assert errands.world.block((2, 65, -3)) == "air"
    assert errands.bot.inventory["oak_planks"] == 1
    errands.alex.look_at((-2.5, 99, -2))
    assert "Look at it" in errands.cannot("break this block")


def test_a_pit_is_dug_to_its_corners_and_no_further_and_stays_dug():
    errands = scene(tree=startled_at(100))
    errands.does("clear 7 63 6 to 2 61 2")
    assert errands.bot.inventory["dirt"] >= 88
    errands.does("come")
    errands.run(40)
    assert names(errands, (2, 61, 2), (7, 63, 6)) == {"air"}
    assert names(errands, (-3, 63, -3), (12, 63, 1)) <= {"grass_block", "dirt"}


def test_clearing_takes_little_longer_than_the_digging():
    errands = scene()
    errands.world.fill((2, 64, 2), (9, 67, 9), "stone")
    errands.does("clear 2 64 2 to 9 67 9")
    assert errands.world.tick < 1.15 * 256 * 6
    assert errands.bot.inventory["cobblestone"] == 256


@pytest.mark.parametrize("fluid", ["water", "lava"])
def test_a_fluid_in_and_beside_a_region_is_shut_out(fluid):
    errands = scene({"dirt": 8})
    errands.world.fill((5, 62, 3), (9, 63, 4), fluid)
    errands.does("clear 2 62 2 to 6 63 5")
    errands.run(5)
    assert names(errands, (2, 62, 2), (6, 63, 5)) == {"air"}
    assert names(errands, (8, 62, 3), (9, 63, 4)) == {fluid}
    assert errands.bot.health == 20 and unhurt(errands)


def test_a_tunnel_gets_past_gravel_water_lava_and_a_chasm():
    errands = scene({"cobblestone": 20}, alex=(-3, 64, 0))
    world = errands.world
    world.fill((2, 64, -5), (20, 72, 5), "stone")
    world.fill((4, 64, 0), (5, 69, 0), "gravel")
    world.fill((7, 65, 1), (8, 66, 1), "water")
    world.fill((10, 64, 0), (10, 66, 0), "lava")
    world.fill((12, 50, -1), (14, 63, 1), "air")
    face_east(errands)
    errands.does("dig a tunnel")
    errands.run(5)
    assert "I will dig a tunnel 16 blocks east, from 1 64 0 to 17 64 0." in " ".join(errands.said())
    assert names(errands, (2, 64, 0), (17, 65, 0)) == {"air"}
    assert "air" not in names(errands, (2, 63, 0), (17, 63, 0))
    assert errands.bot.health == 20 and unhurt(errands)


def test_a_tunnel_stops_short_of_sand_that_holds_up_a_lake():
    errands = scene({"cobblestone": 20}, alex=(-3, 64, 0))
    errands.world.fill((2, 64, -5), (12, 72, 5), "stone")
    errands.world.fill((6, 66, 0), (6, 68, 0), "sand")
    errands.world.fill((5, 69, -1), (7, 70, 1), "water")
    assert "loose sand" in errands.cannot("tunnel 8 east")
    assert names(errands, (2, 64, 0), (5, 65, 0)) == {"air"}


@pytest.mark.parametrize(
    ("order", "end"), [("dig down", (7, 54, -3)), ("dig a tunnel 3", (4, 60, -3)), ("dig up 5", (2, 69, -3))]
)
def test_stairs_can_be_walked_and_are_not_covered_over(order, end):
    errands = scene()
    face_east(errands)
    errands.does(order)
    errands.does("come")
    errands.run(30)
    assert can_walk(errands.world.terrain, (-3, 64, -3), end)
    assert can_walk(errands.world.terrain, end, (-3, 64, -3))


def test_stairs_up_from_a_cave_reach_the_sky():
    errands = scene()
    errands.world.fill((-4, 56, -4), (1, 58, 1), "air")
    errands.bot.position, errands.alex.position = (0.5, 56, 0.5), (1.5, 56, -2.5)
    errands.does("dig up east")
    assert can_walk(errands.world.terrain, (1, 56, -3), (12, 64, -3))


def test_flatten_cuts_and_fills_and_the_ground_is_not_quarried_afterwards():
    errands = scene(alex=(0, 64, -1))
    errands.world.fill((2, 64, -5), (5, 65, 3), "dirt")
    errands.world.grow_tree("oak", at=(-3, 64, 2))
    errands.world.fill((-4, 61, -5), (-2, 63, -3), "air")
    errands.world.set_block((0, 63, 3), "water")
    errands.does("flatten this")
    errands.does(f"get {errands.bot.inventory['dirt'] + 6} dirt")
    errands.run(30)
    assert names(errands, (-5, 64, -6), (5, 66, 4)) == {"air"}
    assert names(errands, (-5, 63, -6), (5, 63, 4)) <= {"dirt", "grass_block"}
    assert "oak_log" not in names(errands, (-5, 64, -6), (5, 75, 4))


@pytest.mark.parametrize(
    ("low", "high", "before"),
    [
        ((2, 64, 2), (5, 67, 5), "air"),
        ((-1, 59, -1), (1, 63, 1), "air"),
        ((2, 62, 2), (5, 63, 5), "water"),
        ((2, 62, 2), (4, 63, 4), "dirt"),
        ((3, 67, 3), (5, 67, 5), "air"),
    ],
    ids=["a cube", "the pit that it stands in", "a pond", "solid ground", "mid-air"],
)
def test_fill_leaves_just_that_block_and_the_bot_outside(low, high, before):
    errands = scene({"stone_bricks": 64, "dirt": 16})
    errands.world.fill(low, high, before)
    errands.run(2)
    errands.does("fill {} {} {} to {} {} {} with stone bricks".format(*low, *high))
    errands.does("come")
    errands.run(20)
    assert names(errands, low, high) == {"stone_bricks"}
    assert "dirt" not in names(errands, (-4, 64, -4), (9, 70, 9))
    assert errands.bot.health == 20


def test_filling_a_dead_end_it_backs_out():
    errands = scene({"stone_bricks": 64})
    errands.world.fill((2, 64, -4), (12, 69, 4), "stone")
    errands.world.fill((2, 64, -1), (8, 66, 1), "air")
    errands.bot.position = (8.5, 64, 0.5)
    errands.does("fill 2 64 -1 to 8 66 1 with stone bricks")
    assert errands.bot.position[0] < 2


def test_fill_gets_its_blocks_and_refuses_what_cannot_be_had_before_it_digs():
    errands = scene()
    errands.cannot("fill 2 63 2 to 3 63 3 with bedrock")
    assert names(errands, (2, 63, 2), (3, 63, 3)) == {"grass_block"}
    errands.does("fill 2 64 2 to 3 64 4 with cobblestone")
    assert names(errands, (2, 64, 2), (3, 64, 4)) == {"cobblestone"}


@pytest.mark.parametrize("below", ["air", "water", "lava"])
def test_a_bridge_spans_the_gap_ahead_stays_and_can_be_taken_down(below):
    errands = scene({"cobblestone": 4}, alex=(-3, 64, 0))
    errands.world.fill((3, 50, -20), (10, 63, 20), "air")
    errands.world.fill((3, 50, -20), (10, 62, 20), below)
    face_east(errands)
    errands.does("make a bridge")
    errands.run(20)
    assert "air" not in names(errands, (3, 63, 0), (10, 63, 0))
    errands.does("take down the bridge")
    assert names(errands, (3, 63, -3), (10, 63, 3)) == {"air"}
    assert errands.bot.position[1] >= 63 and errands.bot.health == 20


def test_with_no_gap_in_sight_it_asks_where_the_bridge_should_go():
    assert "Where should it go?" in scene().cannot("make a bridge")


def test_it_takes_down_its_own_house_and_nothing_else():
    errands = scene({"oak_planks": 300, "cobblestone": 128, "dirt": 32, "torch": 8, "glass_pane": 16})
    assert "I have built no house" in errands.cannot("destroy the house")
    errands.does("build house at 4 64 4", seconds=600)
    errands.world.set_block((3, 64, 4), "bookshelf")
    task = errands.order("destroy the house")
    errands.run(1)
    if "yes or no" in errands.said()[-1]:
        errands.alex.say("yes")
    assert errands.finish(task).state == "done", task.reason
    errands.run(20)
    assert names(errands, (0, 64, 0), (16, 74, 16)) == {"air", "bookshelf"}
    assert names(errands, (0, 63, 0), (16, 63, 16)) <= {"dirt", "grass_block"}
    assert not errands.agent.mind.places.find("house")


@pytest.mark.parametrize("answer", ["yes", "no", None])
def test_a_build_is_asked_about_first_and_only_an_owners_yes_will_do(answer):
    errands = scene()
    house = build_house(errands.world)
    before, sam = house(), errands.world.join("Sam", at=(0, 64, 5))
    task = errands.order("clear 8 64 -1 to 10 65 1")
    sam.say("yes")
    errands.run(5)
    assert (
        sum("oak planks at 10 64 -1). Shall I go ahead? (yes or no)" in line for line in errands.said()) == 1
    )
    assert house() == before
    if answer:
        errands.alex.say(answer)
    errands.finish(task, 70)
    assert task.state == ("done" if answer == "yes" else "blocked")
    assert (house() == before) == (answer != "yes")
    assert {"yes": "cleared", "no": "you said no", None: "nobody answered"}[answer] in task.reason


def test_another_order_withdraws_the_question():
    errands = scene()
    build_house(errands.world)
    task = errands.order("clear 8 64 -1 to 10 65 1")
    errands.run(1)
    errands.does("come", seconds=5)
    assert task.state == "blocked"


def test_a_protected_region_is_never_touched():
    errands = scene(conduct=Conduct(protected=[((5, 60, 5), (9, 70, 9))]))
    before = blocks_in(errands.world, (0, 60, 0), (9, 70, 9))
    assert "protected" in errands.cannot("clear 2 63 2 to 5 63 5")
    assert "protected" in errands.cannot("break 5 63 5")
    assert blocks_in(errands.world, (0, 60, 0), (9, 70, 9)) == before


def test_it_waits_for_a_player_who_stands_on_the_work():
    errands = scene(alex=(3, 64, 3))
    task = errands.order("clear 2 62 2 to 4 63 4")
    errands.run(10)
    assert errands.alex.position[1] == 64
    assert "someone is in the way at 3 63 3" in errands.said()[-1]
    errands.alex.position = (-3, 64, -3)
    assert errands.finish(task).state == "done"


def test_bedrock_is_left_and_reported():
    errands = scene()
    errands.world.set_block((3, 63, 3), "bedrock")
    reason = errands.cannot("clear 2 63 2 to 4 63 4")
    assert reason == "1 of 9 blocks are not done: the bedrock at 3 63 3 cannot be broken"


def test_it_makes_a_pickaxe_and_another_when_that_breaks():
    errands = Errands(World.flat(difficulty="peaceful"), {"oak_log": 4})
    errands.bot.give(Stack("stone_pickaxe", 1, wear=125))
    errands.world.fill((2, 64, 2), (5, 66, 5), "stone")
    errands.does("clear 2 64 2 to 5 66 5", seconds=60)
    assert errands.bot.inventory["stone_pickaxe"] == 1


def test_with_a_full_inventory_it_still_clears_and_says_what_it_left():
    errands = scene(dict.fromkeys(itertools.islice(TREASURES, 33), 1))
    errands.world.fill((2, 64, 2), (4, 64, 4), "stone")
    assert "inventory is full" in errands.does("clear 2 64 2 to 4 64 4").reason
    assert len(errands.bot.inventory) == 36


def test_a_restart_goes_on_with_what_was_first_pointed_at(tmp_path):
    errands = scene(memory=tmp_path / "memory.db")
    face_east(errands)
    errands.order("dig down 8")
    errands.run(3)
    errands.alex.position = (20, 64, 20)
    assert errands.finish(errands.restart()).state == "done"
    errands.agent.close()
    assert can_walk(errands.world.terrain, (-3, 64, -3), (5, 56, -3))


def test_an_interruption_far_down_a_tunnel_does_not_send_it_back_to_the_start():
    errands = scene(tree=startled_at(2400))
    errands.does("tunnel 220 east", seconds=170)
    assert names(errands, (2, 60, -3), (221, 61, -3)) == {"air"}


def test_a_region_in_open_water_is_dammed_and_drained():
    errands = scene({"dirt": 64})
    errands.world.fill((3, 60, -8), (20, 63, 8), "water")
    errands.does("clear 5 62 -1 to 7 63 1")
    errands.run(20)
    assert names(errands, (5, 62, -1), (7, 63, 1)) == {"air"}


def test_a_deep_pit_is_left_with_no_pillar_in_it():
    errands = scene()
    errands.does("clear 2 57 2 to 4 63 4")
    assert errands.bot.position[1] >= 64
    errands.run(20)
    assert names(errands, (2, 57, 2), (4, 63, 4)) == {"air"}


def test_someone_who_is_not_in_the_game_points_at_nothing():
    errands = scene()
    errands.bot.look_at((1.5, 63.5, 0.5))
    task = errands.agent.submit("break this block", requester="Operator")
    assert errands.finish(task).state == "blocked"


@pytest.mark.parametrize("block", ["oak_log", "stone", "wheat"])
def test_a_wall_of_natural_blocks_or_a_field_is_a_build_too(block):
    errands = scene()
    errands.world.fill((3, 63, 0), (3, 63, 7), "farmland" if block == "wheat" else "dirt")
    errands.world.fill((3, 64, 0), (3, 64 if block == "wheat" else 66, 7), block)
    errands.order("clear 2 64 2 to 4 64 4")
    assert "yes or no" in errands.said()[-1]
    assert errands.world.block((3, 64, 3)) == block


def test_trees_that_have_grown_together_and_saplings_are_no_build():
    errands = scene()
    for z in 2, 3, 4:
        errands.world.grow_tree("oak", at=(4, 64, z))
    errands.world.set_block((2, 64, 2), "oak_sapling")
    errands.does("clear 2 64 2 to 4 64 4", seconds=50)


def test_it_fills_the_hole_that_is_looked_at_and_no_other():
    errands = scene({"dirt": 30})
    errands.world.fill((-1, 62, -4), (1, 63, -2), "air")
    errands.world.set_block((0, 61, -3), "air")
    errands.world.set_block((-3, 63, -5), "air")
    errands.alex.look_at((0.5, 63, -2.5))
    errands.does("fill this hole")
    assert "air" not in names(errands, (-2, 60, -5), (2, 63, -1))
    assert errands.world.block((-3, 63, -5)) == "air"
    assert errands.bot.inventory["dirt"] == 11


def test_a_block_that_is_named_is_broken_and_not_the_one_behind_it():
    errands = scene()
    errands.world.set_block((1, 64, -3), "torch")
    errands.alex.look_at((2.5, 63.9, -2))
    errands.does("break that torch")
    assert names(errands, (0, 63, -4), (3, 64, -1)) == {"grass_block", "air"}
    assert "cannot tell which" in errands.cannot("break that torch")
