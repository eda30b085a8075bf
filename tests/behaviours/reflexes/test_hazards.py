import pytest

from tests.behaviours.reflexes.stage import enter, fired


@pytest.mark.parametrize("depth", [1, 2])
def test_it_climbs_out_of_lava_and_into_water(world, depth):
    world.fill((0, 64 - depth, 0), (1, 63, 1), "lava")
    world.fill((-4, 63, 0), (-4, 63, 0), "water")
    bot, agent = enter(world, at=(0, 63, 0))
    world.run(agent, seconds=20)
    assert fired(agent)[:2] == ["leave lava", "leave fire"]
    assert bot.deaths == 0


def test_no_order_keeps_it_in_lava(world):
    _, agent = enter(world, iron_sword=1)
    agent.order("stance fight")
    world.run(agent, ticks=10)
    world.summon("spider", at=(2, 64, 0))
    world.set_block((0, 64, 0), "lava")
    agent.order("stop")
    assert world.run(agent, ticks=3, until=lambda: agent.reflex == "leave lava")
    assert world.run(agent, seconds=2, until=lambda: not agent.context.me.in_lava)


def test_it_steps_out_of_a_fire(world):
    bot, agent = enter(world)
    world.set_block((0, 63, 0), "netherrack")
    world.set_block((0, 64, 0), "fire")
    world.run(agent, seconds=12)
    assert fired(agent)[0] == "leave fire"
    assert bot.health > 8


def test_alight_it_pours_its_bucket_and_fills_it_again(world):
    bot, agent = enter(world, water_bucket=1)
    bot.ignite(300)
    world.run(agent, seconds=2)
    assert not agent.context.me.burning
    assert bot.inventory["water_bucket"] == 1


def test_alight_with_no_water_it_goes_on_working(world):
    bot, agent = enter(world)
    bot.ignite(100)
    agent.order("goto 10 64 0")
    world.run(agent, seconds=4)
    assert fired(agent) == []
    assert agent.tasks[0].state == "done"


def test_it_steps_off_magma(world):
    world.set_block((0, 63, 0), "magma_block")
    bot, agent = enter(world)
    world.run(agent, seconds=5)
    assert bot.health >= 18


def test_it_digs_out_from_under_gravel_in_a_shaft(world):
    world.fill((0, 58, 0), (0, 63, 0), "air")
    bot, agent = enter(world, at=(0, 58, 0))
    world.run(agent, ticks=2)
    world.fill((0, 58, 0), (0, 61, 0), "gravel")
    world.run(agent, seconds=15)
    health = bot.health
    world.run(agent, seconds=3)
    assert "dig out" in fired(agent)
    assert bot.deaths == 0
    assert bot.health >= health


def test_it_comes_up_from_deep_water_and_swims_ashore(world):
    world.fill((-8, 50, -8), (8, 63, 8), "water")
    bot, agent = enter(world, at=(0, 50, 0))
    bot.air = 150
    world.run(agent, seconds=40)
    assert fired(agent)[0] == "surface"
    assert bot.health == 20
    assert not agent.context.me.in_water


def test_under_a_ledge_it_swims_round_to_the_air(world):
    world.fill((-8, 58, -8), (8, 63, 8), "water")
    world.fill((-3, 63, -3), (3, 63, 3), "obsidian")
    bot, agent = enter(world, at=(0, 58, 0))
    agent.reflexes.remove("idle")
    world.run(agent, seconds=60)
    assert fired(agent).count("surface") > 1
    assert bot.health == 20


def test_with_no_shore_in_sight_it_stays_afloat(world):
    world.fill((-90, 58, -90), (90, 63, 90), "water")
    bot, agent = enter(world, at=(0, 62, 0))
    world.run(agent, seconds=40)
    assert bot.health == 20
