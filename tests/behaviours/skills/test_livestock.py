"""Pens, and the animals in them."""

from itertools import product
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapwood.behaviours.actions.search import surplus
from sapwood.behaviours.conduct import Conduct
from sapwood.bridge.senses import Entity
from sapwood.sim import World
from tests.behaviours.skills.errands import Errands

FENCES = {"oak_fence": 23, "oak_fence_gate": 1}


def pen_of(e):
    [pen] = e.agent.context.land.farms.pens(e.bot.position)
    return pen


def penned(e, mob):
    """Whether each animal in its pen is young."""
    return sorted(
        x.baby for x in e.agent.context.senses.entities if x.name == mob and pen_of(e).holds(x.position)
    )


def is_shut(e):
    return e.world.properties(pen_of(e).gate)["open"] == "false"


def owners_pen(world, mob, grown, young=0):
    world.fill((10, 64, -3), (16, 64, 3), "oak_fence")
    world.fill((11, 64, -2), (15, 64, 2), "air")
    world.set_block((10, 64, 0), "oak_fence_gate", facing="east")
    return [world.summon(mob, (13, 64, n % 5 - 2), baby=n >= grown) for n in range(grown + young)]


def stocked(inventory, grown, young=0, **options):
    e = Errands(World.flat(), {**FENCES, **inventory}, **options)
    e.does("build a pen")
    herd = [e.world.summon("cow", pen_of(e).middle, baby=n >= grown) for n in range(grown + young)]
    e.does("lead the cows into the pen")
    return e, herd


@pytest.mark.parametrize(
    ("mob", "food"), [("cow", "wheat"), ("sheep", "wheat"), ("pig", "potato"), ("chicken", "wheat_seeds")]
)
def test_breed_builds_a_pen_leads_a_pair_in_and_comes_out_again(mob, food):
    world = World.flat()
    for at in (30, 64, 5), (-25, 64, -20):
        world.summon(mob, at)
    e = Errands(world, {**FENCES, food: 2})
    e.does(f"breed the {mob}s")
    e.run(20)
    assert penned(e, mob) == [False, False, True]
    assert is_shut(e) and not pen_of(e).holds(e.bot.position)
    e.bot.give(food, 2)
    assert "five minutes" in e.cannot(f"feed the {mob}s")


def test_a_stop_in_the_open_gate_leaves_it_shut():
    world = World.flat()
    world.summon("cow", (20, 64, 5))
    e = Errands(world, {**FENCES, "wheat": 1})
    e.does("make a pen")
    e.order("pen 1 cow")
    assert e.run(90, lambda: not is_shut(e))
    e.alex.say("stop")
    e.run(10)
    assert is_shut(e)


def test_feed_means_the_owners_herd_and_builds_nothing():
    world = World.flat()
    herd = owners_pen(world, "cow", 4)
    e = Errands(world, {**FENCES, "wheat": 9})
    assert "2 young" in e.does("feed the cows").reason
    e.does("come")
    assert (e.bot.inventory["wheat"], e.bot.inventory["oak_fence"]) == (5, 23)
    assert all(cow.position[0] > 10.5 for cow in herd)


def test_with_no_wood_wild_animals_are_bred_where_they_stand():
    world = World.flat()
    for z in 0, 3:
        world.summon("cow", (8, 64, z))
    assert "1 young" in Errands(world, {"wheat": 2}).does("breed cows").reason


def test_a_cull_after_a_restart_leaves_a_pair_the_young_and_the_owners_herd(tmp_path):
    e, _ = stocked({"iron_sword": 1}, 5, 2, memory=tmp_path / "memory.db")
    theirs = owners_pen(e.world, "cow", 4)
    e.order("goto 0 64 20")
    e.restart()
    assert "culled 3" in e.does("cull the cows").reason
    assert "none to spare" in e.does("cull the cows").reason
    assert penned(e, "cow") == [False, False, True, True] and is_shut(e)
    assert e.bot.inventory["beef"] >= 3 and all(cow.health == 10 for cow in theirs)
    e.agent.close()


def test_get_comes_back_for_its_own_surplus_and_then_looks_elsewhere():
    e, herd = stocked({"iron_axe": 1}, 3)
    e.does("goto 150 64 0")
    e.does("get 1 beef")
    e.order("get 20 beef")
    e.run(30)
    assert sum(cow.health > 0 for cow in herd) == 2 and is_shut(e)


def test_the_owners_sheep_are_shorn_and_their_cow_is_milked():
    world = World.flat()
    flock = owners_pen(world, "sheep", 3, 1)
    world.summon("cow", (12, 64, 0))
    e = Errands(world, {"shears": 1, "bucket": 1})
    assert "sheared 3" in e.does("shear the sheep").reason
    e.does("milk the cow")
    assert e.bot.inventory["white_wool"] >= 3 and e.bot.inventory["milk_bucket"] == 1
    assert all(sheep.health == 8 for sheep in flock)


@pytest.mark.parametrize("order", ["every morning cull the cows", "cull the herd"])
def test_the_owners_animals_are_not_culled_unless_an_order_points_at_them(order):
    world = World.flat()
    herd = owners_pen(world, "cow", 4)
    e = Errands(world, {"iron_axe": 1}, alex=(8, 64, 0))
    e.order(order)
    for time in 12_000, 23_900:
        world.time = time
        e.run(15)
    assert any("I keep no cows" in line for line in e.said())
    assert all(cow.health == 10 for cow in herd)
    e.does("cull 1 cow")
    assert sum(cow.health > 0 for cow in herd) == 3


def test_the_animals_are_each_kind_that_is_kept():
    world = World.flat()
    owners_pen(world, "cow", 2), owners_pen(world, "pig", 2)
    reason = Errands(world, {"wheat": 2, "carrot": 2}).does("feed the animals").reason
    assert "2 cows, and they had 1" in reason and "2 pigs, and they had 1" in reason


@given(st.lists(st.tuples(st.booleans(), st.sampled_from([None, "Daisy"]), st.sampled_from([0, 4, 10]))))
def test_the_surplus_is_never_the_last_pair_the_young_or_the_named(traits):
    herd = [
        Entity(n, "cow", "animal", (0, 64, 0), baby=baby, label=label, health=health)
        for n, (baby, label, health) in enumerate(traits)
    ]
    spare = surplus(SimpleNamespace(conduct=Conduct()), herd)
    grown = [cow for cow in herd if cow.health and not cow.baby]
    assert all(cow in grown and not cow.label for cow in spare)
    assert len(grown) - len(spare) == max(min(2, len(grown)), sum(bool(cow.label) for cow in grown))


def test_a_broken_fence_is_mended_and_the_strays_are_led_back():
    e, herd = stocked({"wheat": 2, "oak_fence": 24}, 2)
    e.world.set_block(pen_of(e).low, "air")
    herd[0].position = (30, 64, 30)
    e.does("breed the cows")
    assert e.world.block(pen_of(e).low) == "oak_fence"
    assert penned(e, "cow") == [False, False, True]


def test_the_owners_cows_are_not_led_away():
    world = World.flat()
    herd = owners_pen(world, "cow", 2)
    for z in 0, 2:
        world.summon("cow", (30, 64, z))
    e = Errands(world, {**FENCES, "wheat": 1})
    e.does("make a pen for cows")
    assert len(penned(e, "cow")) == 2 and all(10.5 < cow.position[0] < 16.5 for cow in herd)


def test_dirt_takes_the_place_of_sand_that_has_fallen_from_under_a_new_pen():
    world = World.flat(difficulty="peaceful")
    world.fill((-24, 63, -24), (24, 63, 24), "sand")
    world.fill((-24, 64, -24), (24, 64, 24), "dead_bush")
    e = Errands(world, {**FENCES, "dirt": 32})
    task = e.order("build a pen")
    assert e.run(30, lambda: e.bot.inventory["stick"])
    x, _, z = max(
        (at for at in product(range(-24, 25), [64], range(-24, 25)) if world.block(at) == "air"),
        key=e.distance_to,
    )
    world.fill((x, 60, z), (x, 63, z), "air")
    e.finish(task)
    assert (task.state, world.block((x, 63, z))) == ("done", "dirt")
