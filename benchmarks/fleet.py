"""Mineflayer bots at work from one Python process: whether they hold 20 ticks a second, and their memory.

    python -m benchmarks.fleet [BOTS] [MINUTES]

Each default agent shuttles between a sand pit and a depot, through chunks that load and unload.
The test server runs on the same machine.
"""

import os
import statistics
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack

from sapwood import Agent
from sapwood.bridge.mineflayer.link import shared_link
from sapwood.mind.tasks import Task
from sapwood.pace import Pace
from tests.server.world import ServerWorld

LANE, TRIP = 12, 70
REPORTS = 6


def megabytes(pid: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


def stock_pit(world: ServerWorld, z: int) -> None:
    world.fill((2, 64, z - 1), (4, 64, z + 1), "sand")


def send_out(world: ServerWorld, agent: Agent, z: int) -> None:
    stock_pit(world, z)
    world.time = "noon"
    agent.order(f"mine 4 sand then goto {TRIP} 64 {z} then drop 4 sand then goto 0 64 {z}")


def outcome(task: Task) -> str:
    if task.state != "done":
        print(f"{task.text}: {task.state}: {task.reason}", flush=True)
    return task.state


def main(bots: int = 20, minutes: int = 2) -> None:
    with ServerWorld(view_distance=4) as world, ExitStack() as stack:
        for number in range(bots):
            stock_pit(world, number * LANE)
        bodies = [world.join(f"Bot{number}", at=(0, 64, number * LANE)) for number in range(bots)]
        agents = [stack.enter_context(Agent(body, owners=["Alex"])) for body in bodies]
        node, pace, outcomes = shared_link().node, Pace(), Counter[str]()
        assert node is not None
        for report in range(1, REPORTS + 1):
            began, busy = time.monotonic(), list[float]()
            while time.monotonic() < began + minutes * 60 / REPORTS:
                for number, agent in enumerate(agents):
                    if not agent.busy:
                        outcomes.update(map(outcome, agent.tasks[-1:]))
                        send_out(world, agent, number * LANE)
                tick = time.monotonic()
                for agent in agents:
                    agent.tick()
                busy.append(1000 * (time.monotonic() - tick))
                pace.wait()
            rate, p99 = len(busy) / (time.monotonic() - began), statistics.quantiles(busy, n=100)[98]
            print(
                f"{report * minutes / REPORTS:5.1f} min: {rate:.2f} ticks/s, "
                f"{statistics.median(busy):.1f} ms for all (p99 {p99:.0f}), "
                f"Python {megabytes(os.getpid()):.0f} MB, Node {megabytes(node.pid):.0f} MB",
                flush=True,
            )
    print(f"{bots} bots; tasks:", ", ".join(f"{count} {state}" for state, count in outcomes.items()))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
