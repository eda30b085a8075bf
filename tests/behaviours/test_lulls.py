"""Reflexes that doze while nothing changes."""

import pytest
from py_trees.visitors import SnapshotVisitor

from sapwood import Agent
from sapwood.sim import World
from sapwood.trees import Action, Reflex, Status, force


@pytest.fixture
def scene():
    """An agent that has settled down, and the ticks on which its most urgent reflex has been asked since."""
    world, asked = World.flat(), []
    bot = world.join("Bot")
    with Agent(bot, owners=["Alex"]) as agent:
        probe = Reflex("probe", lambda ctx: asked.append(ctx.tick), Action("act", lambda ctx: Status.SUCCESS))
        probe.dozes = True
        agent.reflexes.insert(probe)
        world.run(agent, ticks=22)
        asked.clear()
        yield world, bot, agent, asked


def test_in_a_lull_a_dozing_reflex_is_asked_on_every_tenth_tick(scene):
    world, _, agent, asked = scene
    world.run(agent, ticks=30)
    assert asked == [30, 40, 50]


def test_a_reflex_of_your_own_is_asked_on_every_tick(scene):
    world, _, agent, _ = scene
    asked = []
    agent.reflexes.insert(Reflex("own", asked.append, Action("act", bool)), after="eat")
    world.run(agent, ticks=30)
    assert len(asked) == 30


@pytest.mark.parametrize(
    "change",
    [
        lambda world, bot, agent: world.set_block((3, 64, 3), "stone"),
        lambda world, bot, agent: world.summon("zombie", (30, 64, 0)),
        lambda world, bot, agent: setattr(bot, "food", 19),
        lambda world, bot, agent: bot.inventory.__setitem__("dirt", 1),
        lambda world, bot, agent: agent.order("status"),
    ],
)
def test_any_change_ends_a_lull_in_the_same_tick(scene, change):
    world, bot, agent, asked = scene
    change(world, bot, agent)
    world.run(agent, ticks=1)
    assert asked == [22]


def test_a_reflex_that_is_forced_or_removed_in_a_lull_counts_on_the_next_tick(scene):
    world, _, agent, _ = scene
    asked = []
    agent.reflexes.insert(Reflex("own", asked.append, Action("act", bool)), after="eat")
    world.run(agent, ticks=2)
    agent.reflexes.remove("own")
    world.run(agent, ticks=2)
    assert len(asked) == 2
    force(agent.reflexes["flee"], Status.RUNNING)
    world.run(agent, ticks=1)
    assert agent.reflexes.current_child is agent.reflexes["flee"]


def test_a_dozing_reflex_can_be_forced_and_is_shown_to_visitors(scene):
    world, _, agent, _ = scene
    agent.executor.add_visitor(visitor := SnapshotVisitor())
    world.run(agent, ticks=1)
    assert visitor.visited[agent.reflexes["flee"].id] is Status.FAILURE
    force(agent.reflexes["flee"], Status.RUNNING)
    world.run(agent, ticks=1)
    assert agent.reflexes.current_child is agent.reflexes["flee"]
