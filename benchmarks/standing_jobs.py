"""What ten standing jobs with nothing to do add to an idle agent's tick.

Two agents in like worlds are ticked in turn, a game minute at a time, and the quickest minute of each counts.
"""

import time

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
ROUNDS, TICKS = 25, 1200


def idler(jobs: tuple[str, ...]) -> tuple[World, Agent]:
    world = World.flat(difficulty="peaceful")
    agent = Agent(world.join("Bot", inventory={"oak_log": 8, "bread": 4, "torch": 8}), owners=["Alex"])
    world.join("Alex", at=(20, 64, 20))
    for job in jobs:
        agent.submit(job, quiet=True)
    world.run(agent, seconds=10)
    assert len(agent.standing) == len(jobs)
    return world, agent


def microseconds(world: World, agent: Agent) -> float:
    world.time, spent = 1000, 0
    for _ in range(TICKS):
        world.step()
        began = time.perf_counter_ns()
        agent.tick()
        spent += time.perf_counter_ns() - began
    assert not agent.busy
    return spent / TICKS / 1000


if __name__ == "__main__":
    pair = idler(()), idler(JOBS)
    bare, laden = map(min, zip(*([microseconds(*each) for each in pair] for _ in range(ROUNDS)), strict=True))
    print(f"An idle tick takes {bare:.1f} µs, and {laden:.1f} µs with ten jobs: {laden / bare - 1:+.1%}.")
