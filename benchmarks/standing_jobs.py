"""What ten standing jobs with nothing to do add to an idle agent's tick.

All that they add is `look_over`, so that is timed inside the ticks of five game minutes. Medians are used,
since a busy machine swamps the difference between two runs.
"""

import time
from collections.abc import Callable
from statistics import median

from sapwood import Agent
from sapwood.sim import World

JOBS = (
    "keep 8 logs",
    "keep 4 food",
    "keep 8 torches",
    "every evening go home",
    "every morning harvest",
    "when hurt, go home",
    "when inventory full, deposit everything",
    "when Sam is near, say hello",
    "when someone joins, say welcome",
    "when over 64 cobblestone, deposit 32 cobblestone",
)
TICKS = 6000


def timed(function: Callable[[], None], microseconds: list[float]) -> Callable[[], None]:
    def call() -> None:
        began = time.perf_counter_ns()
        function()
        microseconds.append((time.perf_counter_ns() - began) / 1000)

    return call


if __name__ == "__main__":
    world = World.flat(difficulty="peaceful")
    agent = Agent(world.join("Bot", inventory={"oak_log": 8, "bread": 4, "torch": 8}), owners=["Alex"])
    world.join("Alex", at=(20, 64, 20))
    world.time = 1000
    for job in JOBS:
        agent.submit(job, quiet=True)
    world.run(agent, seconds=10)
    ticks: list[float] = []
    looks: list[float] = []
    agent.standing.look_over = timed(agent.standing.look_over, looks)  # type: ignore[method-assign]
    tick = timed(agent.tick, ticks)
    for _ in range(TICKS):
        world.step()
        tick()
    assert len(agent.standing) == len(agent.tasks) == len(JOBS)
    usual, added = median(ticks), median(looks) * len(looks) / TICKS
    print(f"An idle tick takes {usual:.1f} µs. Ten jobs add {added:.2f} µs: {added / usual:.1%}.")
