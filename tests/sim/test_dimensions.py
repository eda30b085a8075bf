import pytest

from sapwood.bridge.commands import Failure, Move, Use
from sapwood.bridge.events import Respawned, Said
from sapwood.errors import SapwoodError
from sapwood.sim import World


def test_each_dimension_has_blocks_and_entities_of_its_own():
    world = World.flat()
    world.nether.set_block((0, 64, 0), "glowstone")
    cow, blaze = world.summon("cow", (3, 64, 0)), world.nether.summon("blaze", (3, 64, 0))

    assert [each.block((0, 64, 0)) for each in (world, world.nether, world.end)] == [
        "air",
        "glowstone",
        "air",
    ]
    assert (world.mobs, world.nether.mobs) == ([cow], [blaze])
    assert cow.id != blaze.id


def test_a_body_that_crosses_is_sent_the_other_dimension_into_the_same_terrain():
    world = World.flat()
    bot, alex = world.join("Bot"), world.join("Alex", (2, 64, 0))
    terrain = bot.terrain
    assert terrain.name((0, 63, 0)) == "grass_block"
    assert bot.sense().player("Alex")
    assert alex.sense().player("Bot")
    bot.start(Move(((9, 64, 0),)))

    bot.enter("the_nether", (0, 64, 0))

    senses = bot.sense()
    assert bot.terrain is terrain
    assert terrain.name((0, 63, 0)) == "netherrack"
    assert (senses.dimension, senses.entities, senses.players) == ("the_nether", (), ("Alex",))
    assert senses.events == (Respawned(),)
    assert [result.failure for result in senses.results] == [Failure.OFFLINE]
    assert not alex.sense().entities


def test_chat_reaches_every_dimension():
    world = World.flat()
    bot, alex = world.end.join("Bot"), world.join("Alex")
    alex.say("hello")
    alex.say("psst", to="Bot")
    assert bot.sense().events[-2:] == (Said("Alex", "hello"), Said("Alex", "psst", whisper=True))


def test_the_dead_come_back_in_the_overworld_and_their_things_stay_behind():
    world = World.flat()
    bot = world.nether.join("Bot", (40, 64, 40), {"diamond": 1})
    bot.health = 0
    world.step(10)

    assert (bot.dimension, bot.position) == ("overworld", (0.5, 64, 0.5))
    assert bot.sense().events.count(Respawned()) == 1
    assert ([drop.stack.item for drop in world.nether.drops], world.drops) == (["diamond"], [])


def test_in_the_nether_water_evaporates_and_lava_runs_further():
    world = World.flat()
    bot = world.nether.join("Bot", (20, 64, 0), {"water_bucket": 1})
    bot.start(Use((21, 64, 0)))
    for each in world, world.nether:
        each.pour("lava", (0, 64, 0))
    world.step(200)

    assert (world.nether.block((21, 64, 0)), bot.inventory["bucket"]) == ("air", 1)
    assert (world.block((7, 64, 0)), world.nether.block((7, 64, 0))) == ("air", "lava")


def test_a_wrong_dimension_is_refused_with_the_nearest_name():
    with pytest.raises(SapwoodError, match="the_nether"):
        World.flat().join("Bot").enter("nether")
