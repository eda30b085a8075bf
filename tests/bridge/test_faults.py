"""Each kind of fault, eight times over, at a random moment of a task on the Mineflayer body."""

import os
import resource
import signal
import threading
from random import Random

import pytest

from sapwood import Agent
from sapwood.bridge.mineflayer import body
from sapwood.bridge.mineflayer.link import shared_link
from tests.bridge.mineflayer.processes import children

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]

TIMES = 8
LATEST_TICK = 50
"""The task takes longer than this, so every fault falls inside it."""


def restart(server, agent):
    server.restart(down=1)


def kick(server, agent):
    agent.body.kick()


def kill_node(server, agent):
    os.kill(shared_link().node.pid, signal.SIGKILL)


def freeze_node(server, agent):
    link = shared_link()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(link, "patience", 2.0)
        os.kill(link.node.pid, signal.SIGSTOP)
        server.run(agent, seconds=20, until=lambda: not agent.context.senses.online)


def die(server, agent):
    agent.body.kill()


def visit_the_nether(server, agent):
    for dimension in "the_nether", "overworld":
        server.control("travel", agent.name, dimension)
        assert server.run(agent, seconds=20, until=lambda to=dimension: agent.context.senses.dimension == to)
        server.run(agent, seconds=1)


def fill_the_disk(server, agent):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        server.run(agent, seconds=3)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


OUTAGES = [restart, kick, kill_node, freeze_node]


@pytest.mark.parametrize("fault", [*OUTAGES, die, visit_the_nether, fill_the_disk])
def test_no_task_is_lost_nothing_is_done_twice_and_nothing_leaks(server, fault, tmp_path, monkeypatch):
    monkeypatch.setattr(body, "STEADY", 0)  # Or the backoff would grow to a minute over these faults.
    server.fill((-3, 64, 4), (3, 64, 7), "sand")
    bot, alex = server.join("Bot"), server.join("Alex", at=(0, 64, -4), creative=True)
    random = Random(0)

    with Agent(bot, owners=["Alex"], memory=tmp_path / "memory.db", strict=True) as agent:
        census = []
        for done in range(1, TIMES + 1):
            agent.order("get 2 sand then give me 2 sand")
            server.run(agent, ticks=random.randint(2, LATEST_TICK))
            assert agent.tasks[-1].state == "working"

            fault(server, agent)

            assert server.run(agent, seconds=90, until=lambda: not agent.busy), server.chat
            assert [task.state for task in agent.tasks] == ["done"] * done, server.chat
            assert alex.inventory["sand"] == 2 * done
            census.append((threading.active_count(), len(children())))

    assert len(set(census[1:])) == 1, "threads or processes pile up"
    if fault in OUTAGES:
        assert sum(text.count("lost the connection") for _, text in server.chat) == TIMES
