"""Luring, breeding, growing up and the moisture of farmland."""

import math

import pytest

from sapwood.bridge.commands import Equip, Use
from sapwood.sim import World


def does(world, player, command):
    handle = player.start(command)
    for _ in range(5):
        world.run(seconds=0.05)
        for result in player.sense().results:
            if result.handle == handle:
                return result.ok
    raise AssertionError("no result")


def cows(player):
    return [entity for entity in player.sense().entities if entity.name == "cow"]


def stall(world):
    world.fill((0, 64, -1), (3, 64, 1), "oak_fence")
    world.fill((1, 64, 0), (2, 64, 0), "air")
    player = world.join("Alex", at=(1, 64, 0), inventory={"wheat": 9})
    return player, [world.summon("cow", (2, 64, 0)) for _ in range(2)]


@pytest.mark.parametrize(("mob", "food"), [("cow", "wheat"), ("pig", "carrot"), ("chicken", "wheat_seeds")])
def test_an_animal_comes_round_a_fence_to_its_food(mob, food):
    world = World.flat()
    world.fill((4, 64, -2), (4, 64, 2), "oak_fence")
    player, animal = world.join("Alex", at=(0, 64, 0), inventory={food: 1}), world.summon(mob, (7, 64, 0))
    does(world, player, Equip(food))
    world.run(seconds=10)
    for _ in range(20):
        world.run(seconds=1)
        assert math.dist(animal.position, player.position) < 2.5


def test_two_fed_cows_have_a_calf_and_eat_no_more_for_five_minutes():
    world = World.flat()
    player, pair = stall(world)
    assert [does(world, player, Use(cow.id)) for cow in (*pair, pair[0])] == [True, True, False]
    world.run(seconds=5)
    assert sorted(cow.baby for cow in cows(player)) == [False, False, True]
    world.run(seconds=290)
    assert not does(world, player, Use(pair[0].id))
    world.run(seconds=10)
    assert does(world, player, Use(pair[0].id))
    assert player.inventory["wheat"] == 6


def test_love_wears_off_in_half_a_minute():
    world = World.flat()
    player, pair = stall(world)
    for cow in pair:
        assert does(world, player, Use(cow.id))
        world.run(seconds=31)
    assert len(cows(player)) == 2


def test_a_calf_is_grown_after_a_day():
    world = World.flat()
    player, _ = stall(world)
    calf = world.summon("cow", (2, 64, 0), baby=True)
    world.run(seconds=1190)
    assert calf.baby
    world.run(seconds=15)
    assert not any(cow.baby for cow in cows(player))


def test_tilled_land_stays_only_by_water_or_under_a_crop():
    world = World.flat()
    alex = world.join("Alex", at=(5, 64, 2), inventory={"iron_hoe": 1})
    world.set_block((0, 63, 0), "water")
    assert all(does(world, alex, Use((x, 63, 0))) for x in (4, 5, 6))
    world.set_block((6, 64, 0), "wheat")
    world.run(seconds=600)
    assert [world.block((x, 63, 0)) for x in (4, 5, 6)] == ["farmland", "dirt", "farmland"]
    assert [world.properties((x, 63, 0))["moisture"] for x in (4, 6)] == ["7", "0"]
