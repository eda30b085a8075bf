"""The Nether's monsters, and its ground."""

import pytest

from sapwood.bridge.commands import Dig, Move, Use
from sapwood.bridge.events import Hurt, Sounded
from sapwood.sim import World


def nether(inventory=None, seed=0):
    world = World.flat(seed).nether
    return world, world.join("Bot", (0, 64, 0), inventory)


def hurts(world, bot):
    return [event.cause for _, event in world.log if isinstance(event, Hurt) and event.entity == bot.id]


def shots(world):
    return [tick for tick, event in world.log if isinstance(event, Sounded) and event.sound.endswith("shoot")]


def test_a_blaze_shoots_three_fireballs_every_nine_seconds_and_they_burn():
    world, bot = nether()
    world.summon("blaze", (4, 64, 0))
    world.run(ticks=270, until=lambda: setattr(bot, "health", 20))

    first = shots(world)[0]
    assert [tick - first for tick in shots(world)] == [0, 6, 12, 178, 184, 190]
    assert {"fireball", "on_fire"} <= set(hurts(world, bot))


def test_a_shield_stops_a_blazes_fire():
    world, bot = nether({"shield": 1})
    bot.equip("shield", "offhand")
    bot.look_at(world.summon("blaze", (4, 64, 0)))
    bot.start(Use(offhand=True, hold=True))
    world.step(100)
    assert (len(shots(world)), hurts(world, bot)) == (3, [])


def test_a_blaze_rises_to_someone_above_it():
    world, bot = nether()
    world.set_block((0, 75, 0), "netherrack")
    bot.position = 0, 76, 0
    blaze = world.summon("blaze", (20, 64, 0))
    assert world.run(seconds=5, until=lambda: blaze.y > 68)


def test_a_ghasts_fireball_hurts_and_leaves_a_crater():
    world, bot = nether()
    world.summon("ghast", (30, 66, 0))
    assert world.run(seconds=10, until=lambda: bot.health < 20)
    assert bot.health <= 14
    assert any(world.block((x, 63, z)) != "netherrack" for x in (-1, 0, 1) for z in (-1, 0, 1))


def test_a_wither_skeletons_blow_withers_and_it_cannot_enter_a_low_tunnel():
    world, bot = nether()
    world.fill((-1, 64, -1), (3, 66, 1), "netherrack")
    world.fill((0, 64, 0), (3, 65, 0), "air")
    skeleton = world.summon("wither_skeleton", (8, 64, 0))
    skeleton.anger(bot)
    world.step(100)
    assert bot.health == 20

    bot.position = 6, 64, 0
    assert world.run(seconds=3, until=lambda: bot.health < 20)
    skeleton.remove()
    world.step(200)
    assert hurts(world, bot).count("wither") >= 4


def test_a_magma_cube_splits_and_only_the_larger_ones_drop_cream():
    world, _ = nether()
    cube = world.summon("magma_cube", (40, 64, 0))
    assert cube.protection() == (12, 0)
    assert any(cube.loot(None) for _ in range(30))
    cube.health = 0
    world.step(2)
    assert {mob.size for mob in world.mobs} == {2}
    world.mobs[0].resize(1)
    assert not any(world.mobs[0].loot(None) for _ in range(30))


def test_zombified_piglins_are_calm_until_one_is_hit():
    world, bot = nether()
    near, far = world.summon("zombified_piglin", (2, 64, 0)), world.summon("zombified_piglin", (20, 64, 0))
    world.step(10)
    assert not near.angry
    bot.hit(near)
    assert far.target is bot


def test_an_angry_zombified_piglin_keeps_calling_others():
    world, bot = nether()
    world.fill((0, 64, 0), (0, 67, 0), "stone")
    bot.position = (0, 68, 0)
    world.summon("zombified_piglin", (30, 64, 0)).anger(bot)
    latecomer = world.summon("zombified_piglin", (20, 64, 0))
    assert not world.run(seconds=3, until=lambda: latecomer.angry)
    assert world.run(seconds=4, until=lambda: latecomer.angry)


@pytest.mark.parametrize(("boots", "attacked"), [("iron_boots", True), ("golden_boots", False)])
def test_piglins_leave_alone_whoever_wears_gold(boots, attacked):
    world, bot = nether({boots: 1})
    bot.equip(boots)
    world.summon("piglin", (6, 64, 0))
    assert world.run(seconds=5, until=lambda: bot.health < 20) == attacked


def test_gold_is_no_protection_for_whoever_mines_theirs():
    world, bot = nether({"diamond_pickaxe": 1, "golden_boots": 1})
    bot.equip("golden_boots")
    world.set_block((1, 64, 0), "nether_gold_ore")
    piglin = world.summon("piglin", (-10, 64, 0))
    bot.start(Dig((1, 64, 0)))
    assert world.run(seconds=2, until=lambda: piglin.target is bot)


def test_a_hoglin_tosses_whoever_it_hits():
    world, bot = nether()
    world.summon("hoglin", (3, 64, 0))
    assert world.run(seconds=3, until=lambda: bot.health < 20)
    assert 12 <= bot.health <= 17
    assert bot.vx < -0.55


def test_soul_sand_is_crossed_at_two_and_a_half_blocks_a_second():
    world, bot = nether()
    world.fill((-1, 63, -1), (20, 63, 1), "soul_sand")
    bot.start(Move(tuple((x, 64, 0) for x in range(1, 20))))
    world.step(100)
    assert bot.x == pytest.approx(13, abs=0.7)
