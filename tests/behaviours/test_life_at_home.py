"""What days on end in one base ask of it, beyond what each order does."""

import gc

import pytest

from sapwood.behaviours.actions import place_for_now
from sapwood.game import blocks
from sapwood.sim import World
from sapwood.trees import halt
from tests.behaviours.skills.errands import Errands


@pytest.fixture
def world():
    return World.flat(difficulty="peaceful")


def leave_behind(errands, block, cells):
    for pos in cells:
        errands.agent.context.land.traces.laying(pos, block, anywhere=True)
        errands.world.set_block(pos, block)


def are_gone(world, cells):
    return all(world.block(pos) == "air" for pos in cells)


@pytest.mark.parametrize(
    ("things", "length"), [({"oak_log": 1, "crafting_table": 1, "cobblestone": 3}, 3), ({}, 6)]
)
def test_it_makes_a_pickaxe_rather_than_take_down_stone_walls_by_hand(world, things, length):
    world.grow_tree("oak", (-5, 64, -5))
    errands, wall = Errands(world, things), [(5, y, z) for y in (64, 65) for z in range(length)]
    leave_behind(errands, "cobblestone", wall)
    assert world.run(errands.agent, seconds=len(wall) * 7, until=lambda: are_gone(world, wall))


def test_a_burrow_at_the_bottom_of_a_pit_is_filled_to_the_top(world):
    world.fill((0, 62, 0), (0, 63, 0), "air")
    traces = Errands(world, {}, at=(0, 62, 0)).agent.context.land.traces
    traces.digging((0, 61, 0))
    world.fill((0, 59, 0), (0, 61, 0), "air")
    [hole] = traces.owed((0, 64, 0), 3)
    assert traces.opening(hole) == ((0, 63, 0), 5)


def test_what_fills_its_own_hole_by_a_building_is_not_dug_out_again(world):
    errands = Errands(world, {"dirt": 1}, at=(2, 64, 0))
    ctx = errands.agent.context
    ctx.land.traces.digging((0, 63, 0))
    world.set_block((0, 63, 0), "air")
    world.fill((-1, 64, -3), (-1, 66, 3), "stone")
    errands.run(1)
    assert ctx.claims.is_made((0, 63, 0))
    for _ in place_for_now(ctx, "dirt", (0, 63, 0)):
        errands.run(0.05)
    assert world.block((0, 63, 0)) == "dirt"
    assert not ctx.land.traces.is_laid((0, 63, 0))


def test_it_clears_the_yard_before_the_woods(world):
    errands, yard, woods = Errands(world, {}, at=(45, 64, 0)), [(5, 64, 0)], [(65, 64, 0)]
    errands.does("remember 0 64 0 as home")
    leave_behind(errands, "dirt", yard + woods)
    assert world.run(errands.agent, seconds=60, until=lambda: are_gone(world, yard))
    assert not are_gone(world, woods)
    assert world.run(errands.agent, seconds=60, until=lambda: are_gone(world, woods))


def test_it_goes_round_by_the_gate_and_not_over_the_fence(world):
    world.fill((5, 64, -4), (13, 64, 4), "oak_fence")
    world.fill((6, 64, -3), (12, 64, 3), "air")
    world.set_block((13, 64, 0), "oak_fence_gate", facing="east")
    errands = Errands(world, {"dirt": 9})
    errands.does("goto 6 64 0")
    assert errands.bot.inventory["dirt"] == 9
    assert not blocks.mask("dirt")[world.terrain.box((0, 64, -6), (15, 66, 6))].any()


def test_a_full_collection_waits_until_the_tick_is_over(world):
    agent, kept, full = Errands(world, {}).agent, [], []

    def note(phase, info):
        full.extend([phase] * (info["generation"] == 2))

    gc.collect()
    enough = len(gc.get_objects()) + 100_000
    agent.after_tick.append(lambda: kept.extend([] for _ in range(enough)))
    gc.callbacks.append(note)
    try:
        agent.tick()
        assert not full
        kept.extend([] for _ in range(10_000))
        assert full
    finally:
        gc.callbacks.remove(note)


@pytest.mark.parametrize("sent", [False, True])
def test_it_comes_from_out_of_sight_to_clear_the_yard_unless_it_was_sent_there(world, sent):
    errands, yard = Errands(world, {}, at=(150, 64, 0), alex=(0, 64, 3)), [(5, 64, 0)]
    errands.does("remember 0 64 0 as home" + " then goto 152 64 0" * sent)
    leave_behind(errands, "crafting_table", yard)
    errands.run(70)
    assert are_gone(world, yard) != sent
    assert (errands.bot.position[0] > 100) == sent


def test_a_hole_in_a_cave_does_not_hide_a_shaft_that_is_dug_above_it(world):
    world.fill((-2, 50, -2), (2, 52, 2), "air")
    traces = Errands(world, {}, at=(3, 64, 0)).agent.context.land.traces
    for y in 49, 63, 62, 61, 60:
        traces.digging((0, y, 0))
        world.set_block((0, y, 0), "air")
    assert [traces.opening(hole) for hole in traces.owed((0, 64, 0), 3)] == [((0, 63, 0), 4)]


def test_it_goes_down_into_a_valley_and_up_again_rather_than_bridge_it(world):
    world.fill((3, 57, -60), (32, 63, 60), "air")
    errands = Errands(world, {"dirt": 64})
    world.fill((3, 57, -60), (5, 60, 60), "stone")
    errands.does("goto 36 64 0")
    assert errands.bot.inventory["dirt"] > 50


def test_a_long_bridge_comes_down_whole(world):
    world.fill((3, 50, -20), (42, 63, 20), "air")
    errands, bridge = Errands(world, {}), [(x, 63, 0) for x in range(42, 2, -1)]
    leave_behind(errands, "dirt", bridge)
    assert world.run(errands.agent, seconds=90, until=lambda: are_gone(world, bridge))
    assert errands.bot.position[1] >= 63


def test_a_harvest_that_it_is_chased_out_of_sight_of_is_not_done(world):
    crops = [(x, 64, 0) for x in range(4, 12)]
    world.fill((4, 63, 0), (11, 63, 0), "farmland", moisture=7)
    world.fill(crops[0], crops[-1], "potatoes", age=7)
    errands = Errands(world, {})

    def ripe():
        return sum(world.properties(pos).get("age") == "7" for pos in crops)

    errands.alex.say("harvest")
    assert world.run(errands.agent, seconds=20, until=lambda: ripe() < len(crops) - 1)
    errands.bot.position = (120.5, 64, 0.5)
    errands.run(1)
    halt(errands.agent.root)
    assert world.run(errands.agent, seconds=90, until=lambda: any("Done" in text for _, text in world.chat))
    assert not ripe()


def test_it_does_not_dig_in_under_its_owner():
    world = World.flat()
    world.time = 13_500
    errands = Errands(world, {"dirt": 5}, at=(0, 64, 0), alex=(0, 64, 0))
    errands.run(20)
    assert errands.bot.position[1] < 62
    assert errands.alex.position[1] == 64
