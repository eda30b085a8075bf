"""Concrete, weathered copper, honey and ink, and what once stood in the way of a long run of orders."""

import pytest

from sapwood.game.copper import STAGE
from sapwood.game.stacks import Stack
from sapwood.sim import World
from sapwood.sim.blocks import patina
from tests.behaviours.skills.errands import TREASURES, Errands, build_house

PICK = {"stone_pickaxe": 1}
BEEKEEPER = {"shears": 1, "campfire": 1}
NEST = (8, 66, 1)


def standing(world, names):
    return list(world.terrain.find(names, (0, 64, 0)))


@pytest.fixture
def damp_air(monkeypatch):
    """Copper turns at its first random tick, which saves a quarter of an hour's game."""
    monkeypatch.setattr(patina, "WEATHERING_CHANCE", 1)


def hang_nest(world, at=NEST, honey=5):
    world.set_block(at, "bee_nest", facing="south", honey_level=honey)
    world.set_block((at[0] + 4, 64, at[2] + 4), "poppy")


def test_it_hardens_concrete_in_a_pond_and_leaves_the_pond_as_it_was(world):
    world.fill((5, 63, 0), (8, 63, 3), "water")
    errands = Errands(world, {"red_concrete_powder": 3, **PICK})
    errands.does("get 3 red concrete")
    errands.run(2)
    assert errands.bot.inventory["red_concrete"] == 3
    assert len(standing(world, ["water"])) == 16


def test_it_carves_a_pumpkin_for_a_lantern(world):
    errands = Errands(world, {"pumpkin": 1, "shears": 1, "torch": 1})
    errands.does("get 1 jack o lantern")
    assert errands.bot.inventory["jack_o_lantern"] == 1


@pytest.mark.parametrize(("kind", "stage"), [("copper_door", "exposed"), ("copper_chest", "weathered")])
def test_it_weathers_as_much_copper_as_it_needs_and_takes_all_of_it_back(world, damp_air, kind, stage):
    errands = Errands(world, {kind: 3, **PICK})
    errands.does(f"get 1 {stage}_{kind}", 1200)
    assert errands.bot.inventory[f"{stage}_{kind}"] == 1
    assert sum(errands.bot.inventory[name] for name in STAGE) == 3
    assert not standing(world, STAGE)


def test_it_takes_its_copper_back_when_told_to_stop(world):
    errands = Errands(world, {"cut_copper": 2, **PICK})
    errands.order("get 2 oxidized cut copper")
    assert errands.run(20, lambda: len(standing(world, STAGE)) == 2)
    first, second = standing(world, STAGE)
    assert sum(abs(a - b) for a, b in zip(first, second, strict=True)) > 4
    errands.alex.say("stop")
    assert errands.run(120, lambda: errands.bot.inventory["cut_copper"] == 2)


def test_it_waits_for_the_bees_and_takes_their_comb_unstung(world):
    hang_nest(world, honey=4)
    bee = world.summon("bee", (8, 66, 3))
    errands = Errands(world, BEEKEEPER)
    errands.does("get 3 honeycomb", 400)
    errands.run(5)
    assert bee.gone and errands.bot.health == 20
    assert [mob.angry for mob in world.mobs] == [False]
    assert world.block(NEST) == "bee_nest" and not standing(world, ["campfire"])


def test_it_bottles_honey(world):
    hang_nest(world)
    errands = Errands(world, {"glass_bottle": 1, "campfire": 1})
    errands.does("get 1 honey bottle")
    assert world.properties(NEST)["honey_level"] == "0"


def test_it_leaves_the_nests_that_someone_keeps(world):
    build_house(world)
    indoors, over_a_fire = (13, 66, 0), (-8, 66, 8)
    for nest in indoors, over_a_fire:
        hang_nest(world, nest)
    world.set_block((-8, 64, 8), "campfire")
    errands = Errands(world, BEEKEEPER)
    errands.order("get 1 honeycomb")
    errands.run(20)
    assert [world.properties(nest)["honey_level"] for nest in (indoors, over_a_fire)] == ["5", "5"]


def test_it_swims_after_a_squid_for_black_dye(world):
    world.fill((4, 60, -6), (16, 63, 6), "water")
    world.summon("squid", (10, 61, 0))
    errands = Errands(world, {"stone_sword": 1})
    errands.does("get 1 black dye", 120)
    assert errands.bot.deaths == 0


@pytest.mark.parametrize(
    ("difficulty", "order", "reason"),
    [
        ("peaceful", "hunt enderman", "no monsters on peaceful"),
        ("peaceful", "get 1 ender pearl", "none within reach"),
        ("normal", "hunt blaze", "live only in the nether"),
        ("normal", "find shulker", "live only in the end"),
        ("normal", "get 1 phantom membrane", "none within reach"),
    ],
)
def test_it_does_not_search_for_a_mob_that_cannot_be_there(difficulty, order, reason):
    assert reason in Errands(World.flat(difficulty=difficulty), {"iron_sword": 1}).cannot(order, 2)


def test_it_gets_down_from_a_cocoa_pod(world):
    world.fill((1, 64, 0), (1, 67, 0), "jungle_log")
    world.set_block((0, 65, 0), "cocoa", age=2, facing="east")
    errands = Errands(world, at=(0, 65.75, 0))
    errands.does("go to -6 64 4", 30)
    assert errands.distance_to((-5.5, 64, 4.5)) < 3


@pytest.mark.parametrize("was_ordered", [False, True])
def test_a_full_inventory_loses_what_was_only_picked_up_by_the_way(world, was_ordered):
    world.fill((3, 64, 0), (3, 65, 0), "calcite")
    world.set_block((6, 64, 0), "clay")
    world.drop("poppy", at=(0, 64, 0) if was_ordered else (2, 64, 0))
    errands = Errands(world, {**dict.fromkeys(TREASURES[:33], 1), **PICK}, alex=(-20, 64, 0))
    if was_ordered:
        errands.does("get 1 poppy")
    errands.does("get 1 calcite")
    assert not errands.agent.context.inventory.free
    task = errands.finish(errands.order("get 1 clay ball"))
    assert (task.state == "done", errands.bot.inventory["poppy"]) == (not was_ordered, was_ordered)


def test_it_frees_a_slot_though_its_smallest_stack_of_junk_is_not_the_one_that_a_throw_comes_from(world):
    errands = Errands(world, {"cobblestone": 64, **dict.fromkeys(TREASURES[:33], 1), "oak_log": 2})
    errands.bot.pack.set(35, Stack("cobblestone", 1))
    errands.does("get 4 oak planks")
    assert errands.bot.inventory["cobblestone"] <= 1
