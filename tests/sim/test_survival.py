import pytest

from sapwood.bridge.commands import Dig, Use
from sapwood.bridge.events import Died, Hurt, Respawned
from sapwood.sim import World
from tests.sim.play import do, east, logged, lying, scene, use


def causes(world):
    return {event.cause for event in logged(world, Hurt)}


@pytest.mark.parametrize(("height", "damage"), [(3, 0), (4, 1), (10, 7), (22, 19)])
def test_a_fall_costs_a_point_for_each_block_past_three(height, damage):
    world, bot = scene(at=(0, 64 + height, 0))
    world.run(seconds=5, until=lambda: bot.on_ground)
    assert bot.health == 20 - damage


def test_a_puddle_breaks_any_fall():
    world, bot = scene(at=(0, 150, 0))
    world.set_block((0, 63, 0), "water")
    world.run(seconds=6)
    assert (bot.position[1], causes(world)) == (63, set())


def test_an_idle_swimmer_sinks_and_drowns_after_fifteen_seconds_of_breath():
    world, bot = scene(at=(0, 58, 0))
    world.fill((-2, 56, -2), (2, 63, 2), "water")
    assert world.run(seconds=20, until=lambda: bot.health < 20)
    assert world.tick == 320
    assert world.run(seconds=40, until=lambda: bot.deaths)
    assert causes(world) == {"drown"}


def test_lava_kills_in_three_seconds_and_takes_the_items_too():
    world, bot = scene({"diamond": 5}, at=(9, 62, 0))
    world.fill((5, 61, -4), (13, 63, 4), "lava")
    assert world.run(seconds=3, until=lambda: bot.deaths)
    world.run(seconds=5)
    assert world.drops == []


def test_fire_burns_on_until_water_puts_it_out():
    world, bot = scene()
    world.set_block((2, 64, 0), "fire")
    do(world, bot, east(5))
    world.run(seconds=2)
    assert causes(world) == {"in_fire", "on_fire"}
    world.pour("water", (5, 64, 0))
    world.step(2)
    assert not bot.sense().me.burning


def test_gravel_dug_from_below_comes_down_and_suffocates():
    world, bot = scene()
    world.set_block((0, 66, 0), "dirt")
    world.fill((0, 67, 0), (0, 69, 0), "gravel")
    do(world, bot, Dig((0, 66, 0)))
    world.run(seconds=3)
    assert [world.block((0, y, 0)) for y in range(64, 68)] == ["gravel"] * 3 + ["air"]
    assert causes(world) == {"in_wall"}


def test_saturation_heals_quickly_food_slowly_and_hunger_not_at_all():
    healed = []
    for food, saturation in (20, 20), (18, 0), (17, 0):
        world, bot = scene()
        bot.health, bot.food, bot.saturation = 10, food, saturation
        world.run(seconds=4)
        healed.append(round(bot.health - 10))
    assert healed == [8, 1, 0]


def test_starving_stops_at_half_a_heart():
    world, bot = scene()
    bot.food = 0
    world.run(seconds=120)
    assert (bot.health, bot.deaths) == (1, 0)


def test_peaceful_restores_food_and_health():
    world = World.flat(difficulty="peaceful")
    bot = world.join("Bot")
    bot.health, bot.food = 5, 0
    world.run(seconds=20)
    assert (bot.health, bot.food) == (20, 20)


def test_eating_takes_its_time_needs_hunger_and_leaves_the_bowl():
    world, bot = scene({"mushroom_stew": 1})
    assert use(world, bot, "mushroom_stew") == "refused"
    bot.food, start = 10, world.tick
    assert do(world, bot, Use()) is None
    assert (bot.food, bot.inventory, world.tick - start) == (16, {"bowl": 1}, 33)


def test_iron_armour_takes_over_half_of_a_blow_and_wears_but_does_not_soften_a_fall():
    pieces = ["iron_helmet", "iron_chestplate", "iron_leggings", "iron_boots"]
    world, bot = scene(dict.fromkeys(pieces, 1))
    for piece in pieces:
        bot.equip(piece)
    bot.food = 10
    bot.hurt(3, "mob_attack")
    assert bot.health == pytest.approx(20 - 1.38)
    assert [stack.wear for stack in bot.sense().inventory.equipment.armour] == [1] * 4
    world.step(10)
    bot.hurt(3, "fall")
    assert bot.health == pytest.approx(17 - 1.38)


def test_death_drops_everything_for_five_minutes_and_fails_what_was_running():
    world, bot = scene({"bread": 5, "iron_helmet": 1}, at=(30, 64, 0))
    bot.equip("iron_helmet")
    bot.start(Dig((31, 63, 0)))
    bot.hurt(99, "fall")
    world.step(5)
    senses = bot.sense()
    assert (senses.results[0].failure, senses.events[-1]) == ("dead", Respawned())
    assert (bot.position, bot.health, bot.deaths, bot.inventory) == ((0.5, 64, 0.5), 20, 1, {})
    world.run(seconds=299)
    assert (lying(world, "bread"), lying(world, "iron_helmet")) == (5, 1)
    world.run(seconds=2)
    assert world.drops == []


def test_a_bed_passes_the_night_and_is_where_the_sleeper_respawns():
    world, bot = scene(at=(30, 64, 0))
    world.set_block((32, 64, 0), "red_bed")
    assert do(world, bot, Use((32, 64, 0))) == "refused"
    world.time = "night"
    assert do(world, bot, Use((32, 64, 0))) is None
    assert bot.sense().me.sleeping
    world.run(seconds=6)
    assert world.time < 100
    assert not bot.sense().me.sleeping
    bot.health = 0
    world.step(20)
    assert (bot.deaths, bot.position[0]) == (1, 32.5)


def test_nobody_sleeps_with_a_monster_near_or_from_across_the_room():
    world, bot = scene(time="night")
    world.set_block((4, 64, 0), "red_bed")
    assert do(world, bot, Use((4, 64, 0))) == "out_of_reach"
    bot.position = (3, 64, 0)
    world.summon("zombie", at=(10, 64, 0))
    assert do(world, bot, Use((4, 64, 0))) == "refused"


def test_a_night_in_the_open_kills():
    def dies(seed):
        world = World.generate(seed)
        world.time = "dusk"
        bot = world.join("Bot")
        return world.run(ticks=12_000, until=lambda: bot.deaths)

    assert sum(map(dies, range(5))) >= 4


@pytest.mark.parametrize("height", [25, 36, 60])
def test_one_fatal_fall_is_one_death(height):
    world, bot = scene(at=(20, 64 + height, 20))
    world.step(200)
    assert (bot.deaths, len(logged(world, Died))) == (1, 1)
