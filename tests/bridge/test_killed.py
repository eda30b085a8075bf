"""A bot's process is killed as its goods change hands, on the Mineflayer body, and another takes over."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from sapwood import Agent
from sapwood.bridge.mineflayer import connect
from sapwood.sim.entities.thing import point
from tests.server.world import ServerPlayer

pytestmark = [pytest.mark.slow, pytest.mark.timeout(180)]

CHEST = (2, 64, -2)
PROGRAM = """
import sys
from sapwood import Agent, play
from sapwood.bridge.mineflayer import connect

host, port, memory, order = sys.argv[1:]
agent = Agent(connect(host, int(port), "Bot"), owners=["Alex"], memory=memory)
print("joined", flush=True)
play(agent, seconds=1)
agent.order(order)
play(agent, seconds=60)
"""


@contextmanager
def killed_afterwards(*arguments):
    """Run the bot in a process group of its own, which Node is in too, and end it with SIGKILL."""
    command = [sys.executable, "-c", PROGRAM, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True) as process:
        try:
            assert process.stdout.readline() == "joined\n"
            yield
        finally:
            os.killpg(process.pid, signal.SIGKILL)


@pytest.mark.parametrize(
    ("order", "kept", "given", "stored"),
    [("give me 5 diamonds", 25, 5, 10), ("deposit 5 diamonds", 25, 0, 15), ("withdraw 5 diamonds", 35, 0, 5)],
)
def test_a_kill_just_after_the_goods_move_repeats_nothing(server, tmp_path, order, kept, given, stored):
    server.chest(CHEST, {"diamond": 10})
    alex = server.join("Alex", at=(2, 64, 1), creative=True)
    server.control("expect", "Bot", point((0, 64, 0)), {"diamond": 30}, False)

    with killed_afterwards(server.host, server.port, memory := tmp_path / "memory.db", order):
        deadline = time.monotonic() + 30
        while server.control("player", "Bot")["inventory"].get("diamond") != kept:
            assert time.monotonic() < deadline, server.chat
            time.sleep(0.002)
    server.run(seconds=3)

    bot = server.players["Bot"] = ServerPlayer(server.control, connect(server.host, server.port, "Bot"))
    with Agent(bot, owners=["Alex"], memory=memory, strict=True) as agent:
        assert server.run(agent, seconds=40, until=lambda: agent.tasks and not agent.busy), server.chat

    assert [task.state for task in agent.tasks] == ["done"], server.chat
    assert (bot.inventory["diamond"], alex.inventory["diamond"]) == (kept, given)
    assert server.chest(CHEST)["diamond"] == stored
