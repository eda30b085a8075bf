import math

from sapwood.bridge.commands import Attack, Equip, Failure, Look, Shoot
from sapwood.bridge.events import Hurt
from sapwood.game.ballistics import ARM, BOW, arc_to, muzzle
from sapwood.game.end import dragon_parts


def at(bot, mark, launcher=BOW):
    return arc_to(muzzle(bot.me.position), mark, launcher).toward


def test_an_arrow_goes_where_the_head_last_looked(stage, bot):
    stage.give(bow=1, arrow=2)
    stage.world.summon("pig", at=(7, 64, 0))
    pig = bot.sees("pig")
    bot.do(Equip("bow"))

    shot = bot.body.start(Shoot(toward=(-50, 65, 0)))
    while shot not in bot.results:
        x, y, z = (bot.senses.entity(pig.id) or pig).position
        bot.body.start(Look(at(bot, (x, y + 0.45, z))))
        stage.wait(1)

    assert bot.results[shot].ok
    bot.notices(Hurt, entity=pig.id, by=bot.me.id, cause="arrow")
    assert bot.inventory["arrow"] == 1


def test_a_bow_that_is_lowered_looses_nothing(stage, bot):
    stage.give(bow=1, arrow=1)
    bot.do(Equip("bow"))
    shot = bot.body.start(Shoot(toward=(50, 65, 0)))
    stage.wait(12)

    bot.body.cancel(shot)

    assert bot.finish(shot) is Failure.CANCELLED
    stage.wait(12)
    assert stage.carried() == {"bow": 1, "arrow": 1}
    assert bot.inventory.equipment.hand.item == "bow"


def test_a_shot_needs_a_bow_with_arrows_or_something_to_throw(stage, bot):
    stage.give(bow=1, stick=1)
    for item in "stick", "bow":
        bot.do(Equip(item))
        assert bot.attempt(Shoot((50, 65, 0))) is Failure.MISSING_ITEM
    stage.give(arrow=1)

    assert bot.attempt(Shoot((50, 65, 0), draw=1)) is Failure.REFUSED
    assert bot.attempt(Shoot((math.nan, 65, 0))) is Failure.REFUSED


def test_a_snowball_is_thrown_at_once(stage, bot, alex):
    stage.give(snowball=2)

    bot.do(Equip("snowball"), Shoot(toward=(3, 75, 0.5)))

    assert alex.sees("snowball").kind == "projectile"
    assert bot.inventory["snowball"] == 1


def test_a_pearl_takes_its_thrower_to_where_it_lands(stage, bot):
    stage.give(ender_pearl=1)

    bot.do(Equip("ender_pearl"), Shoot(at(bot, (6.5, 64, 4.5), ARM)))

    stage.until(lambda: math.dist(bot.me.position, (6.5, 64, 4.5)) < 2)


def test_a_dragon_is_one_entity_that_is_hit_in_its_parts(stage, bot):
    stage.give(iron_sword=1)
    bot.do(Equip("iron_sword"))
    stage.world.summon("ender_dragon", at=(0, 68, 0))
    dragon = bot.sees("ender_dragon")
    parts = [part.name for part in dragon_parts(dragon.position, dragon.yaw, dragon.phase)]
    head, body = (dragon.id + 1 + parts.index(name) for name in ("head", "body"))
    stage.wait(14)
    assert dragon.phase == "hovering"
    assert not any(0 < other.id - dragon.id <= len(parts) for other in bot.senses.entities)

    assert bot.attempt(Attack(dragon.id)) is Failure.NO_TARGET
    assert bot.attempt(Attack(head)) is Failure.OUT_OF_REACH
    bot.do(Attack(body))

    bot.notices(Hurt, entity=dragon.id, by=bot.me.id)
    stage.until(lambda: bot.senses.entity(dragon.id).health == 200 - (6 / 4 + 1))
