import math

import pytest

from sapwood.bridge.commands import Attack, Look, Use
from sapwood.bridge.events import Hurt, Sounded
from sapwood.game.mobs import MOBS
from sapwood.sim import World
from tests.sim.play import do, east, logged, lying, scene, use


def night(inventory=None, **more):
    return scene(inventory, time="night", **more)


def sounds(world):
    return {event.sound for event in logged(world, Sounded)}


def monsters(world):
    return [mob for mob in world.mobs if mob.kind == "hostile"]


@pytest.mark.parametrize(
    ("mob", "cause"),
    [("zombie", "mob_attack"), ("spider", "mob_attack"), ("skeleton", "arrow"), ("witch", "indirect_magic")],
)
def test_each_monster_kills_a_player_who_stands_still(mob, cause):
    world, bot = night()
    monster = world.summon(mob, at=(12, 64, 3))
    assert world.run(seconds=90, until=lambda: bot.deaths)
    assert Hurt(bot.id, monster.id, cause) in logged(world, Hurt)
    assert f"entity.{mob}.ambient" in sounds(world)


def test_a_zombie_walks_at_the_games_pace_and_strikes_for_three_once_a_second():
    world, bot = night()
    world.fill((-1, 64, -3), (-1, 66, 3), "stone")
    bot.food = 10
    zombie = world.summon("zombie", at=(30, 64, 0))
    world.run(seconds=10)
    assert 30.5 - zombie.position[0] == pytest.approx(22.8, abs=0.6)
    world.run(seconds=10, until=lambda: bot.health < 20)
    world.step(59)
    assert bot.health == 20 - 3 * 3


def test_a_zombie_finds_its_way_round_a_trench_and_never_crosses_the_lava_in_it():
    world, bot = night()
    world.fill((4, 63, -6), (5, 63, 6), "lava")
    zombie = world.summon("zombie", at=(9, 64, 0))
    assert world.run(seconds=20, until=lambda: bot.health < 20)
    assert zombie.health == 20


@pytest.mark.parametrize(("mob", "reaches"), [("zombie", False), ("spider", True)])
def test_only_a_spider_gets_up_a_pillar(mob, reaches):
    world, bot = night(at=(0, 67, 0))
    world.fill((0, 64, 0), (0, 66, 0), "dirt")
    world.summon(mob, at=(8, 64, 0))
    assert world.run(seconds=30, until=lambda: bot.health < 20) == reaches


def test_a_closed_hut_keeps_everything_out_until_its_door_is_opened():
    world, bot = night()
    world.fill((-2, 64, -2), (2, 66, 2), "oak_planks")
    world.fill((-1, 64, -1), (1, 65, 1), "air")
    world.set_block((2, 64, 0), "oak_door", facing="east")
    for mob in ("zombie", "skeleton", "spider", "witch", "creeper"):
        world.summon(mob, at=(6, 64, 0))
    assert not world.run(seconds=30, until=lambda: bot.health < 20)
    do(world, bot, Use((2, 64, 0)))
    world.summon("zombie", at=(6, 64, 0))
    assert world.run(seconds=15, until=lambda: bot.health < 20)


def test_monsters_ignore_a_creative_player():
    world = World.flat()
    world.time = "night"
    world.join("Alex", creative=True)
    creeper = world.summon("creeper", at=(2, 64, 0))
    assert not world.run(seconds=10, until=lambda: creeper.primed)


def test_a_creeper_hisses_for_a_second_and_a_half_and_leaves_a_crater():
    world, bot = night()
    creeper = world.summon("creeper", at=(2, 64, 0))
    world.run(seconds=1, until=lambda: creeper.primed)
    assert bot.sense().entity(creeper.id).primed
    world.step(29)
    assert bot.health == 20
    world.step(1)
    assert bot.deaths == 1
    assert {"entity.creeper.primed", "entity.generic.explode"} <= sounds(world)
    assert world.block((2, 62, 0)) == world.block((4, 63, 0)) == "air"
    assert world.block((8, 63, 0)) == "grass_block"


def test_running_from_a_lit_creeper_puts_it_out():
    world, bot = night()
    creeper = world.summon("creeper", at=(-2, 64, 0))
    world.run(seconds=1, until=lambda: creeper.primed)
    do(world, bot, east(25, sprint=True))
    assert (bot.health, creeper.primed, world.mobs) == (20, False, [creeper])


@pytest.mark.parametrize(("facing", "unhurt"), [(9, True), (-9, False)])
def test_a_shield_stops_only_what_comes_from_in_front(facing, unhurt):
    world, bot = night({"shield": 1})
    bot.equip("shield", "offhand")
    do(world, bot, Look((facing, 65.5, 0.5)))
    bot.start(Use(offhand=True, hold=True))
    world.summon("zombie", at=(4, 64, 0))
    assert world.run(seconds=5, until=lambda: bot.health < 20) != unhurt
    assert ("item.shield.block" in sounds(world)) == unhurt


def test_a_blow_is_weak_until_the_weapon_has_recharged_and_knocks_back():
    world, bot = night({"iron_sword": 1})
    zombie = world.summon("zombie", at=(2, 64, 0))
    bot.swing()
    do(world, bot, Attack(zombie.id))
    assert 18.5 < zombie.health < 19
    assert do(world, bot, Attack(zombie.id)) == "refused"
    world.step(12)
    assert zombie.position[0] > 3.5
    before, zombie.position = zombie.health, (2, 64, 0)
    do(world, bot, Attack(zombie.id))
    assert before - zombie.health == pytest.approx(6, abs=0.1)
    assert bot.sense().inventory.equipment.hand.wear == 2


def test_a_sword_sweeps_whoever_stands_beside_its_target():
    world, bot = scene({"iron_sword": 1})
    pig, pet, aside = (world.summon(mob, at=(2, 64, z)) for mob, z in (("pig", 0), ("wolf", 1), ("cat", -2)))
    bot.hit(pig)
    assert (pig.health, pet.health, aside.health) == (4, 7, 10)


def test_the_undead_burn_by_day_but_not_in_the_shade():
    world, _ = scene()
    world.fill((48, 64, -2), (52, 66, 2), "stone")
    world.fill((50, 64, 0), (50, 65, 0), "air")
    shaded = world.summon("zombie", at=(50, 64, 0))
    world.summon("skeleton", at=(-50, 64, 0))
    world.run(seconds=40)
    assert (world.mobs, shaded.health) == ([shaded], 20)


def test_a_spider_is_calm_by_day_until_it_is_hit():
    world, bot = scene()
    spider = world.summon("spider", at=(2, 64, 0))
    assert not world.run(seconds=10, until=lambda: bot.health < 20)
    spider.position = (2, 64, 0)
    bot.hit(spider)
    assert world.run(seconds=10, until=lambda: bot.health < 20)


def test_monsters_spawn_at_night_at_a_distance_and_not_by_torchlight():
    world = World.flat()
    world.spawning = True
    bot = world.join("Bot", at=(0, 90, 0))
    world.set_block((0, 89, 0), "stone")
    world.run(seconds=100)
    assert monsters(world) == []
    for x in range(0, 60, 8):
        for z in range(-56, 60, 8):
            world.set_block((x, 64, z), "torch")
    world.time, births = 13_500, {}
    world.run(
        seconds=450, until=lambda: [births.setdefault(mob, mob.position) for mob in world.mobs] and None
    )
    assert len(births) > 5
    assert all(at[0] < 0 and math.dist(at, bot.position) >= 24 for at in births.values())
    bot.position = (500, 64, 0)
    world.step(2)
    assert births.keys().isdisjoint(world.mobs)


def test_by_day_monsters_spawn_in_a_deep_pit_only_once_it_has_a_lid():
    world = World.flat()
    world.spawning = True
    world.fill((-50, 40, -50), (50, 63, 50), "air")
    world.join("Bot", at=(0, 40, 0))
    world.run(seconds=100)
    assert monsters(world) == []
    world.fill((-50, 63, -50), (50, 63, 50), "stone")
    assert world.run(seconds=100, until=lambda: monsters(world))


def test_light_goes_round_corners_but_not_through_walls():
    world = World.flat()
    world.set_block((0, 64, 0), "torch")
    assert (world.light((0, 64, 0)), world.light((3, 64, 2)), world.light((14, 64, 0))) == (14, 9, 0)
    world.fill((1, 64, -1), (1, 70, 1), "stone")
    assert (world.light((2, 64, 0)), world.light((0, 61, 0))) == (8, 0)


def test_a_struck_cow_bolts_and_a_dead_one_leaves_beef():
    world, bot = scene({"diamond_sword": 1})
    cow = world.summon("cow", at=(2, 64, 0))
    bot.hit(cow)
    world.step(15)
    assert world.run(seconds=2, until=lambda: math.hypot(cow.vx, cow.vz) > 0.2)
    cow.position = (2, 64, 0)
    bot.hit(cow)
    assert (world.mobs, cow.health) == ([], 0)
    assert 1 <= lying(world, "beef") <= 3


def test_sheep_are_shorn_and_regrow_cows_are_milked_and_chickens_lay():
    world, bot = scene({"shears": 1, "bucket": 1})
    sheep, cow = world.summon("sheep", at=(2, 64, 0)), world.summon("cow", at=(0, 64, 2))
    world.summon("chicken", at=(-2, 64, 0))
    assert use(world, bot, "shears", sheep.id) is None
    assert use(world, bot, "shears", sheep.id) == "refused"
    assert use(world, bot, "bucket", cow.id) is None
    assert (lying(world, "white_wool") > 0, bot.inventory["milk_bucket"]) == (True, 1)
    assert world.run(
        seconds=620, until=lambda: "entity.chicken.egg" in sounds(world) if world.tick % 500 == 0 else 0
    )
    assert not sheep.sheared


def test_any_mob_of_the_game_can_be_summoned_and_pets_show_as_such():
    world, bot = night()
    for index, name in enumerate(MOBS):
        world.summon(name, at=(20 + index % 9, 64, index // 9))
    wolf = world.summon("wolf", at=(3, 64, 0), name="Rex", tamed=True)
    world.run(seconds=10)
    seen = bot.sense().entity(wolf.id)
    assert (seen.label, seen.tamed, wolf.health) == ("Rex", True, 8)


@pytest.mark.parametrize("by_player", [False, True])
def test_a_spider_leaves_an_eye_only_to_a_player(by_player):
    world, bot = scene()
    for _ in range(30):
        world.summon("spider", at=(9, 64, 0)).hurt(99, "generic", bot if by_player else None)
    assert lying(world, "string")
    assert bool(lying(world, "spider_eye")) == by_player
