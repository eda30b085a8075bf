import math

import pytest

from sapwood import Agent
from sapwood.testing.scripted import ScriptedModel
from tests.behaviours.reflexes.stage import HOME, enter, fired, said


@pytest.fixture
def alex(world):
    return world.join("Alex", at=(3, 64, 0), creative=True)


def teabag(world, agent, player):
    for beat in range(8):
        player.sneak(beat % 2 == 0)
        world.run(agent, ticks=3)


@pytest.mark.parametrize("line", ["hi", "Hello, Bot!", "bot: heyyy", "good morning everyone :)"])
def test_a_greeting_is_answered_with_no_model_call(world, alex, line):
    model = ScriptedModel()
    agent = Agent(world.join("Bot", at=HOME), owners=["Alex"], model=model)
    alex.say(line)
    world.run(agent, seconds=5)
    assert said(world).endswith(", Alex!")
    assert model.requests == []


@pytest.mark.parametrize("line", ["hi Steve", "hey bot, come", "high five"])
def test_other_lines_are_not_taken_for_greetings(world, alex, line):
    _, agent = enter(world)
    alex.say(line)
    world.run(agent, seconds=1)
    assert "greet" not in fired(agent)


def test_two_bots_do_not_greet_each_other_for_ever(world, alex):
    agents = [Agent(world.join(name, at=(x, 64, 3))) for x, name in enumerate(["Ann", "Bob"])]
    agents[0].context.say("hi Bob")
    world.run(*agents, seconds=60)
    assert len(world.chat) == 3


def test_it_looks_at_who_speaks(world, alex):
    _, agent = enter(world)
    alex.say("nice weather")
    world.run(agent, ticks=5)
    assert agent.context.me.yaw == pytest.approx(-math.pi / 2, abs=0.05)
    assert agent.mode == "social"


def test_it_crouches_back_each_time_and_stands_up_again(world, alex):
    bot, agent = enter(world)
    for _ in range(2):
        teabag(world, agent, alex)
        assert world.run(agent, ticks=10, until=lambda: bot.sneaking)
        world.run(agent, seconds=6)
        assert not bot.sneaking
    assert fired(agent).count("crouch back") == 2


def test_manners_never_interrupt_work(world, alex):
    _, agent = enter(world)
    agent.order("goto 12 64 0")
    world.run(agent, ticks=5)
    alex.say("hi")
    teabag(world, agent, alex)
    assert agent.perception.recent("teabag")
    assert fired(agent) == []
