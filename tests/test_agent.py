import logging
import subprocess
import sys

import pytest

from sapwood import Agent, SapwoodError, default_tree
from sapwood.bridge.commands import Move
from sapwood.debug.dashboard.sources import causes
from sapwood.sim import World
from sapwood.trees import Action, Reflex, Routine, Status


def test_two_agents_in_one_world_share_nothing():
    world = World.flat()
    alex = world.join("Alex", at=(0, 64, 5), creative=True)
    one = Agent(world.join("One", at=(-3, 64, 0)), owners=["Alex"])
    other = Agent(world.join("Other", at=(3, 64, 0)), owners=["Sam"])

    one.context.blackboard["secret"] = 1
    alex.say("goto -10 64 0")
    world.run(one, other, seconds=10)

    assert [task.state for task in one.tasks] == ["done"]
    assert other.tasks == []
    assert "secret" not in other.context.blackboard


def test_an_action_can_be_traced_back_to_the_line_that_asked_for_it():
    world = World.flat()
    agent = Agent(world.join("Bot"), owners=["Alex"])
    agent.order("goto 5 64 0")
    world.run(agent, seconds=5)
    move = next(entry for entry in agent.journal if entry.kind == "action")
    assert [entry.kind for entry in causes(agent.journal, move.id)] == ["chat", "task", "step", "action"]


def broken_agent(world, **options):
    agent = Agent(world.join("Bot", inventory={"bread": 1}), **options)
    agent.reflexes.insert(
        Reflex("broken", when=lambda ctx: 1 / 0, do=Action("none", lambda ctx: Status.SUCCESS))
    )
    return agent


def test_an_exception_in_a_node_is_raised_in_the_simulator():
    world = World.flat()
    with pytest.raises(ZeroDivisionError):
        world.run(broken_agent(world), ticks=1)


def test_otherwise_it_is_logged_and_the_other_reflexes_go_on(caplog):
    world = World.flat()
    agent = broken_agent(world, strict=False)
    agent.body.food = 4
    with caplog.at_level(logging.ERROR):
        assert world.run(agent, seconds=5, until=lambda: agent.body.food > 4)
    assert "ZeroDivisionError" in caplog.text


def test_closing_stops_the_body_and_the_agent():
    world = World.flat()
    walk = Move(tuple((x, 64, 0) for x in range(1, 40)))
    with Agent(world.join("Bot", at=(0, 64, 0)), tree=Routine("walk", lambda ctx: ctx.do(walk))) as agent:
        world.run(agent, seconds=1)
    world.step(100)
    assert 2 < agent.body.position[0] < 7
    with pytest.raises(SapwoodError, match="is closed"):
        agent.tick()


def test_making_an_agent_loads_no_model_client_and_starts_no_node():
    program = (
        "import sys, sapwood, sapwood.sim; sapwood.Agent(sapwood.sim.World.flat().join('Bot'));"
        "print(sys.modules.keys() & {'openai', 'instructor', 'javascript', 'starlette', 'matplotlib'})"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_an_agent_is_busy_from_the_moment_of_an_order_until_it_is_carried_out(world):
    agent = Agent(world.join("Bot"), owners=["Alex"])
    agent.order("goto 5 64 0")
    assert world.run(agent, seconds=10, until=lambda: not agent.busy)
    assert [task.state for task in agent.tasks] == ["done"]


@pytest.mark.parametrize(("options", "fix"), [({"model": "big"}, "model=Model"), ({"tree": []}, "reflexes=")])
def test_an_option_of_the_wrong_kind_is_refused_with_the_fix(world, options, fix):
    with pytest.raises(SapwoodError, match=fix):
        Agent(world.join("Bot"), **options)


def test_one_tree_cannot_serve_two_agents(world):
    tree = default_tree()
    agents = [Agent(world.join(name), tree=tree) for name in ("One", "Other")]
    with pytest.raises(SapwoodError, match="a tree for each"):
        world.run(*agents, ticks=1)


def test_a_tree_that_cannot_carry_out_orders_is_warned_of(world, caplog):
    Agent(world.join("Bot"), owners=["Alex"], tree=Action("wait", lambda ctx: Status.RUNNING))
    assert "no Work() node" in caplog.text
