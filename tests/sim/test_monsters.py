"""Difficulty, gear, and the monsters that have ways of their own."""

import math

import pytest

from sapwood.bridge.commands import Use
from sapwood.bridge.events import Hurt
from sapwood.errors import SapwoodError
from sapwood.game.mobs import SLEEPLESS_TICKS
from sapwood.sim import World
from sapwood.sim.entities.projectiles import Arrow, lob
from sapwood.sim.explosion import blast
from tests.sim.play import logged, lying, scene


def night(difficulty="normal", inventory=None, seed=0):
    world = World.flat(seed, difficulty)
    world.time = "midnight"
    return world, world.join("Bot", at=(0, 64, 0), inventory=inventory)


def named(world, name):
    return [mob for mob in world.mobs if mob.name == name]


@pytest.mark.parametrize(("difficulty", "blow"), [("easy", 2.5), ("normal", 3), ("hard", 4.5)])
def test_a_blow_goes_by_the_difficulty(difficulty, blow):
    world, bot = night(difficulty)
    world.summon("zombie", at=(2, 64, 0))
    assert world.run(seconds=3, until=lambda: bot.health < 20)
    assert bot.health == 20 - blow


@pytest.mark.parametrize(
    ("difficulty", "left", "deaths"), [("easy", 10, 0), ("normal", 1, 0), ("hard", 0, 1)]
)
def test_starving_kills_only_on_hard(difficulty, left, deaths):
    world, bot = night(difficulty)
    bot.food = 0
    world.run(seconds=90, until=lambda: bot.deaths)
    assert (bot.health, bot.deaths) == (left, deaths)


def test_an_unknown_difficulty_is_refused_with_the_four_there_are():
    with pytest.raises(SapwoodError, match="peaceful, easy, normal, hard"):
        World.flat(difficulty="hardcore")


def test_gear_shows_in_the_senses_and_counts_in_a_fight():
    world, bot = night(inventory={"diamond_sword": 1})
    zombie = world.summon("zombie", at=(2, 64, 0))
    for item in "iron_boots", "iron_sword", "iron_chestplate":
        zombie.equip(item)
    bot.hit(zombie)
    assert world.run(seconds=5, until=lambda: bot.health < 20)
    seen = bot.sense().entity(zombie.id)
    assert (seen.held, seen.worn, seen.angry) == ("iron_sword", ("iron_chestplate", "iron_boots"), True)
    assert (bot.health, zombie.health) == (12, pytest.approx(20 - 7 * (1 - 6.5 / 25)))


def test_a_struck_zombie_calls_those_who_cannot_see_the_player():
    world, bot = night()
    world.fill((10, 64, -3), (10, 68, 3), "stone")
    near, hidden = world.summon("zombie", at=(2, 64, 0)), world.summon("husk", at=(20, 64, 0))
    world.step(5)
    assert not hidden.angry
    bot.hit(near)
    assert hidden.angry


def test_an_arrow_hurts_a_mob_which_turns_on_the_archer():
    world = World.flat()
    world.time = "midnight"
    world.join("Alex", at=(0, 64, 9), creative=True)
    skeleton, zombie = world.summon("skeleton", at=(0, 64, 0)), world.summon("zombie", at=(5, 64, 0))
    Arrow(skeleton, lob(skeleton, zombie), 1.6)
    assert world.run(seconds=20, until=lambda: skeleton.health < 20 > zombie.health)


@pytest.mark.parametrize(("gap", "pitch", "angered"), [(30, 0, True), (8, 0, False), (30, -0.2, False)])
def test_a_level_gaze_angers_a_far_enderman(gap, pitch, angered):
    world, bot = night()
    enderman = world.summon("enderman", at=(0, 64, -gap))
    bot.yaw, bot.pitch = 0, pitch
    world.step(12)
    assert enderman.angry == angered
    bot.pitch = -1
    assert world.run(seconds=8, until=lambda: bot.health < 20) == angered


def test_an_enderman_cannot_get_under_a_roof_two_blocks_up():
    world, bot = night()
    world.fill((-2, 66, -2), (2, 66, 2), "stone")
    enderman = world.summon("enderman", at=(9, 64, 0))
    enderman.anger(bot)
    assert not world.run(seconds=10, until=lambda: bot.health < 20)
    assert enderman.distance(bot) < 4


def test_an_enderman_teleports_from_arrows_and_from_water():
    world, bot = night()
    enderman = world.summon("enderman", at=(4, 64, 0))
    Arrow(bot, lob(bot, enderman), 1.6)
    world.step(5)
    assert (enderman.health, enderman.x == 4.5) == (40, False)
    world.set_block(enderman.position, "water")
    world.run(seconds=2)
    assert (36 < enderman.health < 40, world.block(enderman.position)) == (True, "air")


def test_a_slime_hops_to_a_player_and_splits_until_the_smallest_leave_balls():
    world, bot = night()
    world.summon("slime", at=(8, 64, 0))
    assert world.run(seconds=10, until=lambda: bot.health == 16)
    for size in 4, 2, 1:
        assert ({slime.size for slime in world.mobs}, lying(world, "slime_ball")) == ({size}, 0)
        for slime in world.mobs:
            slime.hurt(99, "generic", bot)
    assert (world.mobs, lying(world, "slime_ball") > 0) == ([], True)


def test_a_drowned_swims_down_to_a_diver_and_one_with_a_trident_throws_it():
    world, bot = night()
    world.fill((-9, 55, -9), (9, 63, 9), "water")
    bot.position = (0, 55, 0)
    drowned = world.summon("drowned", at=(7, 63, 0))
    assert world.run(seconds=10, until=lambda: bot.health == 17)
    drowned.equip("trident")
    drowned.position = (6, 55, 0)
    assert world.run(seconds=8, until=lambda: "trident" in [hurt.cause for hurt in logged(world, Hurt)])


def test_phantoms_come_to_the_sleepless_in_the_open_and_swoop():
    world, bot = night("hard")
    bot.rested_at = -100 * SLEEPLESS_TICKS
    world.fill((-60, 63, -60), (60, 63, 60), "glass")
    world.spawning = True
    assert world.run(seconds=230, until=lambda: named(world, "phantom"))
    assert named(world, "phantom")[0].y >= 84
    assert world.run(seconds=15, until=lambda: bot.health <= 17)


def test_a_spawner_works_near_a_player_in_the_dark_until_it_is_broken():
    world, bot = night()
    world.spawner("cave_spider", at=(20, 64, 0))
    assert not world.run(seconds=10, until=lambda: world.mobs)
    bot.position = (10, 64, 0)
    assert world.run(seconds=20, until=lambda: "poison" in bot.effects)
    world.set_block((20, 64, 0), "air")
    before = set(world.mobs)
    assert not world.run(seconds=45, until=lambda: set(world.mobs) - before)


def test_open_ground_at_night_has_the_games_share_of_seventy_monsters():
    world = World.flat()
    world.time, world.spawning = 14_000, True
    bot, counts = world.join("Bot", at=(0, 100, 0)), []
    world.set_block((0, 99, 0), "stone")
    for _ in range(8):
        world.run(seconds=50)
        counts.append(len(world.mobs))
    share = (48**2 - 36**2) / (128**2 - 36**2)
    assert 0.5 < sum(counts) / len(counts) / (70 * share) < 2
    assert all(math.dist(mob.position, bot.position) < 60 for mob in world.mobs)


def test_a_creeper_that_has_fallen_goes_off_sooner():
    def ticks_to_blast(height):
        world, bot = night()
        creeper = world.summon("creeper", at=(2, 64 + height, 0))
        world.run(seconds=5, until=lambda: creeper.distance(bot) < 3)
        start = world.tick
        world.run(seconds=5, until=lambda: creeper.gone)
        return world.tick - start

    assert ticks_to_blast(12) < ticks_to_blast(0) - 12


def test_a_cow_that_drops_on_farmland_tramples_it_and_a_chicken_does_not():
    world, _ = scene()
    world.fill((4, 63, 0), (8, 63, 0), "farmland")
    world.summon("cow", at=(4, 66, 0)), world.summon("chicken", at=(8, 66, 0))
    world.step(15)
    assert (world.block((4, 63, 0)), world.block((8, 63, 0))) == ("dirt", "farmland")


def test_gear_now_and_then_drops_for_a_player_and_is_well_worn():
    world, bot = night()
    for _ in range(100):
        world.summon("skeleton", at=(9, 64, 0)).hurt(99, "generic", bot)
    bows = [drop.stack for drop in world.drops if drop.stack.item == "bow"]
    assert 2 < len(bows) < 20 and all(192 <= bow.wear < 384 for bow in bows)


@pytest.mark.parametrize(
    ("mob", "difficulty", "depth", "drops"),
    [
        ("zombie", "normal", 12, True),
        ("zombie", "normal", 13, False),
        ("zombie", "hard", 13, True),
        ("zombie", "easy", 9, False),
        ("creeper", "easy", 14, True),
    ],
)
def test_a_hunter_drops_as_far_as_it_can_spare_the_health(mob, difficulty, depth, drops):
    world, bot = night(difficulty)
    world.fill((-1, 64 - depth, -1), (1, 63, 1), "air")
    bot.position = (0, 64 - depth, 0)
    hunter = world.summon(mob, at=(4, 64, 0))
    hunter.anger(bot)
    assert world.run(seconds=5, until=lambda: hunter.health < 20) == drops
    assert hunter.health == (23 - depth if drops else 20)


def test_a_skeleton_keeps_its_bow_drawn_for_whoever_is_in_cover():
    world, bot = night()
    world.fill((-1, 64, -1), (1, 66, 1), "stone")
    world.fill((0, 64, 0), (0, 65, 0), "air")
    world.summon("skeleton", at=(14, 64, 0)).anger(bot)
    world.step(30)
    world.fill((-1, 64, -1), (1, 66, 1), "air")
    assert world.run(ticks=4, until=lambda: any(thing.name == "arrow" for thing in world.entities))


def test_a_trident_is_thrown_from_afar():
    world, bot = night()
    drowned = world.summon("drowned", at=(28, 64, 0))
    drowned.equip("trident")
    assert world.run(seconds=4, until=lambda: any(thing.name == "trident" for thing in world.entities))
    assert drowned.distance(bot) > 20


def test_an_enderman_does_not_forget():
    world, bot = night()
    world.fill((-2, 66, -2), (2, 66, 2), "stone")
    bot.pitch = -1
    enderman = world.summon("enderman", at=(4, 64, 0))
    enderman.anger(bot)
    assert not world.run(seconds=45, until=lambda: not enderman.angry)


def test_a_phantom_bites_about_every_five_seconds():
    world, _ = night()
    world.summon("phantom", at=(5, 84, 0))
    world.run(seconds=30)
    assert 5 <= len(logged(world, Hurt)) <= 8


def test_a_witchs_potion_carries_to_someone_eight_blocks_off():
    world, bot = night()
    world.summon("witch", at=(8, 64, 0))
    assert world.run(seconds=3, until=lambda: bot.effects)
    assert bot.effects["slowness"] > 1_400


def test_a_blast_throws_someone_whose_shield_stops_its_harm():
    world, bot = night(inventory={"shield": 1})
    bot.look_at((2.5, 65, 0.5))
    bot.start(Use(hold=True))
    world.step(10)
    blast(bot.level, (2.5, 64, 0.5), 3)
    assert bot.health == 20 and bot.vx < -0.3


def test_a_mobs_armour_starts_with_a_helmet():
    world, bot = night("hard")
    bot.level.clock.tick = 4_000_000
    zombies = [world.summon("zombie", at=(9, 64, 0)) for _ in range(150)]
    for zombie in zombies:
        zombie.arrive()
    assert {zombie.worn[0].partition("_")[2] for zombie in zombies if zombie.worn} == {"helmet"}
