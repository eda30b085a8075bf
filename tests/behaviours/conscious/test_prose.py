"""Requests in several parts, and those that take effect at once."""

import pytest

from sapwood import Agent
from sapwood.behaviours.conscious import Prose
from sapwood.errors import SapwoodError


@pytest.fixture
def agent(world):
    with Agent(world.join("Bot", (0, 64, 0)), owners=["Alex"]) as agent:
        world.run(agent, ticks=1)
        yield agent


def test_the_fallback_runs_in_place_of_what_is_left(world, agent):
    parts = ["go to 3 64 0", "ponder the void", "go to 30 64 0"]
    task = agent.submit(Prose(parts, "A walk", fallback=["go to 3 64 4"]), tags={"mine": "1"})
    assert world.run(agent, seconds=20, until=lambda: not task.open)
    assert (task.state, task.text, task.tags["mine"]) == ("done", "A walk", "1")
    assert agent.body.position[0] < 5 and agent.body.position[2] > 3


def test_at_once_takes_effect_before_it_returns(agent):
    task = agent.submit("go to 9 64 0", at_once=True)
    assert task.state == "working"
    agent.cancel(task, "plans change", at_once=True)
    assert (task.state, task.reason) == ("dropped", "plans change")


@pytest.mark.parametrize("parts", [[], [" "], "come here", ["x" * 1001]])
def test_prose_with_no_usable_parts_is_refused(agent, parts):
    with pytest.raises(SapwoodError, match="takes"):
        agent.submit(Prose(parts))
