import pytest

from sapwood import Agent
from sapwood.bridge.events import Hurt
from sapwood.sim import World

ARCHER = {"bow": 1, "arrow": 16, "iron_sword": 1}


def scene(kit=ARCHER):
    world = World.flat()
    bot = world.join("Bot", inventory=kit)
    return world, bot, Agent(bot, owners=["Alex"]), world.join("Alex", at=(0, 64, -8))


def causes(world, victim):
    return {event.cause for _, event in world.log if isinstance(event, Hurt) and event.entity == victim.id}


def test_it_shoots_a_pig_that_runs():
    world, bot, agent, alex = scene()
    pig = world.summon("pig", at=(25, 64, 0))

    alex.say("shoot the pig")

    assert world.run(agent, seconds=20, until=lambda: pig.gone)
    assert causes(world, pig) == {"arrow"}
    assert bot.inventory["arrow"] >= 11


def test_it_shoots_past_nobody():
    world, _, agent, alex = scene()
    alex.position = 8, 64, 0
    pig = world.summon("pig", at=(16, 64, 0))

    alex.say("shoot that pig")

    assert world.run(agent, seconds=30, until=lambda: pig.gone)
    assert alex.health == 20


@pytest.mark.parametrize(
    ("kit", "mob", "reason"),
    [({}, "pig", "no bow"), ({"bow": 1}, "pig", "no arrows"), (ARCHER, "enderman", "no arrow can hit")],
)
def test_it_says_why_it_cannot_shoot(kit, mob, reason):
    world, _, agent, alex = scene(kit)
    world.summon(mob, at=(12, 64, 0))

    alex.say(f"shoot the {mob}")

    assert world.run(agent, seconds=5, until=lambda: any(reason in text for _, text in world.chat))


def test_a_creeper_is_shot_from_afar_and_a_zombie_is_not():
    for name, shot in ("creeper", True), ("zombie", False):
        world, _, agent, alex = scene()
        world.time, alex.creative = "midnight", True
        mob = world.summon(name, at=(20, 64, 0))

        alex.say(f"kill the {name}")

        assert world.run(agent, seconds=30, until=lambda mob=mob: mob.gone)
        assert ("arrow" in causes(world, mob)) is shot


def test_what_cannot_be_got_to_is_shot():
    world, _, agent, alex = scene()
    world.fill((12, 64, 0), (12, 70, 0), "bedrock")
    pig = world.summon("pig", at=(12, 71, 0))

    alex.say("kill the pig")

    assert world.run(agent, seconds=40, until=lambda: pig.health < 10)
