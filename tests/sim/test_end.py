import math
from collections import Counter

import pytest

from sapwood.bridge.commands import Attack, Equip, Failure, Shoot, Use
from sapwood.bridge.events import Died, Hurt
from sapwood.game.ballistics import BOW, arc_to, muzzle
from sapwood.game.end import frame_ring
from sapwood.sim import World, enchanted
from sapwood.sim.end import phases


def do(world, player, command):
    handle = player.start(command)
    for _ in range(40):
        world.step()
        for result in player.sense().results:
            if result.handle == handle:
                return result.failure
    raise AssertionError(f"{command} never ended")


def named(world, name):
    return [thing for thing in world.entities if thing.name == name]


@pytest.fixture
def end():
    world = World.generate(seed=1).end
    world.spawning = False
    return world


@pytest.fixture
def dragon(end):
    return named(end, "ender_dragon")[0]


def in_the_fountain(end, dragon, **inventory):
    """A player under the dragon, which has just come down."""
    for crystal in named(end, "end_crystal"):
        crystal.remove()
    x, y, z = dragon.perch
    dragon.position = x, y, z
    dragon.begin(phases.perch(dragon))
    player = end.join("Alex", at=(1, y - 4, 1), inventory=inventory)
    end.step(20)
    return player


def test_an_eye_flies_toward_the_nearest_stronghold_and_one_in_five_shatters():
    world = World.generate(seed=1, difficulty="peaceful")
    alex = world.join("Alex", inventory={"ender_eye": 60})
    alex.equip("ender_eye")
    east, _, south = world.locate("stronghold")

    assert all(do(world, alex, Shoot((0, 0, 0))) is None for _ in range(60))
    eye = named(world, "eye_of_ender")[0]
    bearing = math.atan2(eye.z - alex.z, eye.x - alex.x)
    world.step(90)

    assert bearing == pytest.approx(math.atan2(south - alex.z, east - alex.x))
    assert 40 <= sum(drop.stack.item == "ender_eye" for drop in world.drops) <= 55


def test_an_eye_stays_in_the_hand_where_there_is_no_stronghold():
    world = World.flat()
    alex = world.join("Alex", inventory={"ender_eye": 1})

    assert do(world, alex, Shoot((0, 0, 0))) is Failure.REFUSED
    assert alex.inventory["ender_eye"] == 1


def test_the_twelfth_eye_opens_a_portal_to_the_obsidian_platform():
    world = World.flat()
    ring = list(frame_ring((0, 64, 0)))
    for at, facing in ring:
        world.set_block(at, "end_portal_frame", facing=facing)
    alex = world.join("Alex", at=(0, 64, 0), inventory={"ender_eye": 13})

    for at, _ in ring[:-1]:
        assert do(world, alex, Use(at)) is None
    assert do(world, alex, Use(ring[0][0])) is Failure.REFUSED
    assert world.block((0, 64, 0)) == "air"
    do(world, alex, Use(ring[-1][0]))
    world.step(5)

    assert (alex.dimension, alex.position, alex.inventory["ender_eye"]) == ("the_end", (100.5, 49, 0.5), 1)
    assert world.end.block((102, 48, 2)) == "obsidian"


def test_ten_pillars_hold_crystals_and_two_are_caged(end):
    crystals = named(end, "end_crystal")

    assert sorted(crystal.y for crystal in crystals) == list(range(77, 105, 3))
    assert sorted(c.y for c in crystals if end.block((c.x, c.y + 2, c.z)) == "iron_bars") == [80, 83]
    assert end.terrain.surface(130, 0) is None


def test_the_dragon_circles_lands_and_leaves_again(end, dragon):
    alex = end.join("Alex", at=(14, end.terrain.surface(14, 0) + 1, 0))
    for crystal in named(end, "end_crystal")[2:]:
        crystal.remove()
    seen = Counter()
    for _ in range(12_000):
        alex.health = 20
        end.step()
        seen[dragon.phase] += 1
        if seen["taking_off"]:
            break

    assert {"circling", "approaching", "landing", "watching", "roaring", "taking_off"} <= set(seen)
    assert seen["breathing"] == pytest.approx(4 * 200, abs=4)


def test_whoever_breaks_a_crystal_is_spat_at_and_the_cloud_hurts_through_armour(end, dragon):
    alex = end.join("Alex", at=(14, end.terrain.surface(14, 0) + 1, 0), inventory={"diamond_chestplate": 1})
    alex.start(Equip("diamond_chestplate", "chest"))
    dragon.position = 0, 85, 50

    named(end, "end_crystal")[0].hurt(1, "arrow", alex)

    assert end.run(seconds=60, until=lambda: alex.health < 20)
    assert alex.health == 14
    assert end.log[-1][1] == Hurt(alex.id, dragon.id, "indirect_magic")
    assert named(end, "area_effect_cloud")[0].describe().radius == 3


def test_a_crystal_heals_the_dragon_and_hurts_it_as_it_breaks(end, dragon):
    alex = end.join("Alex", at=(0, 70, 20), creative=True)
    crystal = named(end, "end_crystal")[0]
    dragon.position, dragon.health = (crystal.x, crystal.y + 20, crystal.z), 100
    dragon.begin(phases.hover(dragon))
    end.step(200)
    healed = dragon.health

    crystal.hurt(0, "thrown", alex)

    assert 115 <= healed <= 120
    assert (dragon.health, crystal.gone) == (healed - 10, True)


def test_a_perched_dragon_turns_arrows_and_leaves_once_it_has_lost_fifty(end, dragon):
    alex = in_the_fountain(end, dragon, bow=1, arrow=1, diamond_sword=1)
    assert do(end, alex, Shoot(arc_to(muzzle(alex.position), (1.5, dragon.y + 1, 1.5), BOW).toward)) is None
    alex.equip("diamond_sword")
    end.step(15)
    assert dragon.health == 200

    while dragon.phase != "taking_off":
        assert do(end, alex, Attack(dragon.body.id)) is None
        end.step(12)

    assert dragon.health == 200 - 19 * (7 / 4 + 1)


def test_wings_throw_whoever_stands_on_the_rim(end, dragon):
    alex = in_the_fountain(end, dragon)
    assert math.hypot(alex.x, alex.z) < 3

    alex.position = 3, alex.y + 1, 0
    end.step(20)

    assert math.hypot(alex.x, alex.z) > 7


def test_the_dragon_flies_through_obsidian_and_destroys_other_blocks(end, dragon):
    end.join("Alex", at=(0, 70, 20), creative=True)
    end.set_block((0, 129, 0), "cobblestone")
    end.set_block((0, 130, 0), "obsidian")

    end.step(2)

    assert (end.block((0, 129, 0)), end.block((0, 130, 0))) == ("air", "obsidian")


def test_a_bed_blows_up_and_hurts_the_dragon(end, dragon):
    alex = in_the_fountain(end, dragon)
    end.set_block((1, dragon.y - 2, 2), "red_bed", facing="south")

    do(end, alex, Use((1, int(dragon.y) - 2, 2)))

    assert alex.deaths == 1
    assert dragon.health < 195


def test_its_death_lights_the_fountain_which_leads_home(end, dragon):
    alex = in_the_fountain(end, dragon, diamond_sword=1)
    top, dragon.health = dragon.perch, 1
    assert not end.dragon_slain

    do(end, alex, Attack(dragon.body.id))
    assert end.dragon_slain
    end.step(220)

    assert any(isinstance(event, Died) and event.entity == dragon.id for _, event in end.log)
    assert (dragon.gone, end.block(top)) == (True, "dragon_egg")
    assert (alex.dimension, alex.inventory["diamond_sword"]) == ("overworld", 1)


def test_infested_stone_lets_out_a_silverfish_that_calls_others():
    world = World.flat()
    world.fill((3, 64, -3), (3, 64, 3), "infested_stone_bricks")
    alex = world.join("Alex", at=(0, 64, 0))

    world.summon("silverfish", at=(1, 64, 0)).hurt(1, "player_attack", alex)
    world.step(25)

    assert (
        len(named(world, "silverfish"))
        == 8 - len(list(world.terrain.find(["infested_stone_bricks"], (0, 64, 0), 9)))
        > 1
    )


def test_power_and_flame_work_and_infinity_keeps_the_arrow():
    world = World.flat()
    alex = world.join("Alex", inventory={enchanted("bow", power=5, flame=1, infinity=1): 1, "arrow": 1})
    golem = world.summon("iron_golem", at=(4, 64, 0))

    do(world, alex, Shoot((4.5, 65.5, 0.5)))
    world.step(2)

    assert 15 <= 100 - golem.health <= 26
    assert (golem.fire_ticks > 0, alex.inventory["arrow"]) == (True, 1)


def test_an_arrow_that_misses_can_be_picked_up():
    world = World.flat()
    alex = world.join("Alex", inventory={"bow": 1, "arrow": 1})
    do(world, alex, Shoot((5, 64, 0)))
    world.step(10)
    assert alex.inventory["arrow"] == 0

    alex.position = 4, 64, 0
    world.step(10)

    assert alex.inventory["arrow"] == 1
