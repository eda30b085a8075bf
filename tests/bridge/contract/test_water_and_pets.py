import math

from sapwood.bridge.commands import Attack, Equip, Failure, Jump, Look, Row, Use
from sapwood.bridge.events import Sounded
from sapwood.game.boats import is_boat
from sapwood.game.fishing import BITE

SLIP = (3, 63, 0)


def dig_lake(stage):
    stage.fill((2, 61, -4), (9, 63, 9), "water")


def launch(stage, bot):
    dig_lake(stage)
    stage.give(oak_boat=1)
    bot.do(Equip("oak_boat"), Use(SLIP))
    return stage.until(lambda: next((e for e in bot.senses.entities if is_boat(e.name)), None))


def test_a_boat_is_launched_boarded_rowed_round_a_corner_left_and_broken(stage, bot, alex):
    assert bot.attempt(Row(((7, 63, 0),))) is Failure.NO_TARGET
    boat = launch(stage, bot)
    assert "oak_boat" not in bot.inventory

    bot.do(Use(boat.id))
    stage.until(lambda: bot.me.riding == boat.id)
    bot.do(Row(((7, 63, 0), (7, 63, 7), (4, 63, 7))))
    assert math.dist(bot.me.position, (4.5, 63.1, 7.5)) < 1 and not bot.me.in_water
    stage.until(lambda: math.dist(alex.senses.entity(boat.id).position[::2], (4.5, 7.5)) < 1)

    bot.attempt(Jump())
    assert bot.me.riding is None
    for _ in range(30):
        if bot.senses.entity(boat.id):
            bot.attempt(Attack(boat.id))
            stage.wait(4)
    stage.until(lambda: "oak_boat" in bot.inventory or bot.sees("item").stack.item == "oak_boat")


def test_a_boat_does_not_go_over_land(stage, bot):
    bot.do(Use(launch(stage, bot).id))
    stage.until(lambda: bot.me.riding)

    assert bot.attempt(Row(((-6, 63, 0),))) is Failure.BLOCKED
    assert bot.me.position[0] > 2


def test_a_rod_casts_a_bobber_of_its_own_which_splashes_at_a_bite_and_is_reeled_in(stage, bot):
    dig_lake(stage)
    stage.give(fishing_rod=1)

    bot.do(Equip("fishing_rod"), Look((4.5, 63.9, 0.5)), Use())
    assert bot.sees("fishing_bobber").owner == "Bot"
    stage.until(lambda: any(type(e) is Sounded and e.sound == BITE for e in bot.senses.events), patience=1500)
    bot.do(Use())

    stage.until(lambda: bot.inventory.counts.total() > 1)
    assert bot.inventory.equipment.hand.wear == 1
    assert "fishing_bobber" not in [entity.name for entity in bot.senses.entities]


def test_a_wolf_is_tamed_with_bones_and_then_sits_or_stands_for_its_owner(stage, bot):
    stage.give(bone=30)
    stage.fill((1, 64, -1), (3, 64, 1), "oak_fence")
    stage.put((2, 64, 0), "air")
    stage.world.summon("wolf", at=(2, 64, 0))
    stage.teleport(bot, (1, 66, 0))
    wolf = bot.sees("wolf").id

    bot.do(Equip("bone"))
    while not bot.senses.entity(wolf).tamed:
        bot.do(Use(wolf))
        stage.wait(3)
    assert (bot.senses.entity(wolf).owner, bot.senses.entity(wolf).sitting) == ("Bot", True)
    bot.do(Equip(None), Use(wolf))

    stage.until(lambda: not bot.senses.entity(wolf).sitting)
