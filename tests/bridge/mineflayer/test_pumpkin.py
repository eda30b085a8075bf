"""What playing on Pumpkin showed. The test server imitates it here, in the version that it spoke."""

import pytest

from sapwood.bridge.commands import Attack, Close, Equip, Place, Use
from sapwood.bridge.events import Died, Respawned, Swung
from sapwood.bridge.mineflayer import JoinError, body
from tests.bridge.contract.stages import MARKS, ServerStage
from tests.server.world import ServerWorld


@pytest.fixture(scope="module")
def imitation():
    with ServerWorld("26.1") as world:
        world.rules(pumpkin=True)
        yield ServerStage(world, [world.join(name) for name in MARKS])


@pytest.fixture
def stage(imitation):
    imitation.reset()
    return imitation


def test_a_worlds_height_may_come_as_a_long(bot):
    assert [bot.body.terrain.name((0, y, 0)) for y in (63, 64)] == ["grass_block", "air"]


def test_a_swing_of_the_other_arm_is_seen_too(stage, bot):
    stage.alex.do(Attack())

    assert bot.notices(Swung).entity == stage.alex.me.id


def test_a_sleeper_is_known_by_their_bed_and_not_their_pose(stage, bot):
    stage.give(red_bed=1)
    stage.world.time = "midnight"

    bot.do(Equip("red_bed"), Place((1, 64, 0), looking="east"), Use((1, 64, 0)))

    assert bot.me.sleeping
    bot.do(Close())
    stage.until(lambda: not bot.me.sleeping)


def test_the_head_is_turned_before_a_bucket_is_emptied(stage, bot):
    stage.give(water_bucket=1)

    bot.do(Equip("water_bucket"), Use((2, 64, 0)))

    assert stage.world.block((2, 64, 0)) == "water"


def test_a_click_on_a_mob_says_where_it_fell(stage, bot):
    stage.give(shears=1)
    stage.world.summon("sheep", at=(1, 64, 1))
    sheep = bot.sees("sheep")

    bot.do(Equip("shears"), Use(sheep.id))

    stage.until(lambda: bot.senses.entity(sheep.id).sheared)


def test_an_item_comes_to_hand_though_the_hotbar_is_full(stage, bot):
    stage.give(dirt=9 * 64)
    stage.give(bread=2)

    bot.do(Equip("bread"))

    assert bot.inventory.equipment.hand.item == "bread"
    assert stage.carried() == {"dirt": 9 * 64, "bread": 2}


def test_it_plays_on_beyond_a_portal_though_its_health_is_not_told_again(stage, bot):
    for dimension, ground in ("the_nether", "netherrack"), ("overworld", "grass_block"):
        bot.events.clear()
        stage.world.control("travel", "Bot", dimension)

        bot.notices(Respawned)
        assert (bot.senses.dimension, bot.body.terrain.name((0, 63, 0))) == (dimension, ground)

    bot.events.clear()
    stage.kill()
    bot.notices(Died, entity=bot.me.id)
    bot.notices(Respawned)


@pytest.mark.slow
def test_a_join_whose_chunks_are_lost_is_tried_once_more_and_then_explained(server, monkeypatch):
    monkeypatch.setattr(body, "JOIN_TIMEOUT", 10)

    server.rules(joins_without_chunks=1)
    assert server.join("Bot").sense().online

    server.rules(joins_without_chunks=2)
    with pytest.raises(JoinError, match="answered, but sent no world within 10 s; it may be overloaded"):
        server.join("Alex")
