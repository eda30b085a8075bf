"""A real, and very weak, model behind the real clients."""

import pytest

from sapwood import Agent
from sapwood.sim import World
from tests.llm.small_model import small_model  # noqa: F401

pytestmark = pytest.mark.slow


@pytest.fixture
def game(small_model):  # noqa: F811
    world = World.flat()
    world.grow_tree("oak", at=(-6, 64, 0))
    alex = world.join("Alex", at=(3, 64, 0), creative=True)
    with Agent(world.join("Bot", at=(0, 64, 0)), owners=["Alex"], model=small_model) as agent:
        yield world, alex, agent


def first_call(world, agent):
    def calls():
        return [entry.detail for entry in agent.journal if entry.kind == "model"]

    assert world.run(agent, seconds=280, until=calls)
    assert "error" not in calls()[0], calls()[0]["error"]
    return calls()[0]


def test_it_plans_a_request_that_ends_with_the_pickaxe_handed_over(game):
    world, alex, agent = game
    alex.say("could you possibly whip up a wooden pickaxe for me?")
    first_call(world, agent)
    assert world.run(agent, seconds=120, until=lambda: alex.inventory["wooden_pickaxe"])


def test_it_answers_a_stranger(game):
    world, _, agent = game
    world.join("Sam", at=(0, 64, 3)).say("Hello Bot, how are you?")
    first_call(world, agent)
    assert world.run(agent, seconds=2, until=lambda: world.chat[-1][0] == "Bot")
    assert not agent.tasks


def test_it_reflects_and_cites_its_memories(game):
    world, _, agent = game
    lived = {
        "Alex gave me 3 bread": "gift",
        "Sam hit me": "hit",
        "Sam took my 2 coal": "theft",
        "I died": "death",
    }
    for text, kind in lived.items():
        agent.mind.experience(kind, text)
    first_call(world, agent)
    world.run(agent, ticks=2)
    memory = agent.mind.memory
    cited = {evidence.text for insight in memory.insights for evidence in insight.evidence}
    assert cited and cited <= {experience.text for experience in memory.latest}
