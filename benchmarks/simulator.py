"""The simulator's speed, size and danger. Run as `python -m benchmarks.simulator [PART ...]`.

Times are CPU time, so a busy machine matters little. With no part named, all of them run.
`diamond 500` plays the 40 seeds from 500.
"""

import gc
import math
import random
import resource
import statistics
import subprocess
import sys
import time
import timeit
from collections.abc import Callable
from functools import partial

from benchmarks.tree_tick import stock_tree
from sapwood import Agent
from sapwood.bridge.senses import DAY_LENGTH
from sapwood.game.geometry import TICKS_PER_SECOND
from sapwood.sim import Mob, Player, World
from sapwood.trees import Action, Status

IRON_KIT = {
    **dict.fromkeys(
        ["iron_helmet", "iron_chestplate", "iron_leggings", "iron_boots", "iron_sword", "shield"], 1
    ),
    "cooked_beef": 64,
    "cobblestone": 64,
}
MOBS = ["zombie", "skeleton", "spider", "creeper", "cow", "pig", "sheep", "chicken"]
FLEET_ORDERS = ["get 1 iron pickaxe", "get 32 oak log", "get 64 cobblestone", "build house"]


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def pace(seconds: float, ticks: int) -> str:
    return f"{seconds / ticks * 1e6:.0f} µs a tick, {ticks / TICKS_PER_SECOND / seconds:,.0f} times real time"


def on_the_ground(world: World, x: float, z: float) -> tuple[int, int, int]:
    return int(x), (world.terrain.surface(int(x), int(z)) or 0) + 1, int(z)


def readiness() -> None:
    """From nothing to a first snapshot."""

    def ready(make: Callable[[int], World], seed: int) -> float:
        return cpu_seconds(lambda: make(seed).join("Bot").sense()) * 1000

    for name, make in ("flat", World.flat), ("generated", World.generate):
        times = [ready(make, seed) for seed in range(20)]
        print(f"{name} world ready: median {statistics.median(times):.1f} ms, worst {max(times):.1f} ms")


def danger() -> None:
    """An agent whose tree does nothing stands at the spawn point from dawn to dawn."""

    def dies(seed: int) -> bool:
        world = World.generate(seed)
        bot = world.join("Bot")
        with Agent(bot, tree=Action("nothing", lambda ctx: Status.RUNNING)) as agent:
            return world.run(agent, ticks=DAY_LENGTH, until=lambda: bot.deaths)

    print(f"idle agent dead by the first dawn: {sum(map(dies, range(100)))} of 100 seeds")


def surround(world: World, bot: Player, crowd: list[Mob], chance: random.Random) -> None:
    """Keep a crowd of 20 within 32 blocks, besides the land's own herds. Those left behind are removed."""
    x, _, z = bot.position
    for mob in crowd:
        if math.dist(mob.position[::2], (x, z)) > 32:
            mob.remove()
    crowd[:] = [mob for mob in crowd if not mob.gone]
    while len(crowd) < 20:
        angle, radius = chance.uniform(0, math.tau), chance.uniform(16, 30)
        at = on_the_ground(world, x + radius * math.cos(angle), z + radius * math.sin(angle))
        crowd.append(world.summon(chance.choice(MOBS), at))


def night() -> None:
    """A default agent through a night, among 20 mobs that are replaced as they die or are left behind."""
    for name, kit in ("empty-handed", {}), ("in iron", IRON_KIT):
        seconds, ticks = 0.0, 0
        for seed in range(10):
            world, chance = World.generate(seed), random.Random(seed)
            world.time, world.spawning = "night", False
            bot = world.join("Bot", inventory=kit)
            crowd: list[Mob] = []
            with Agent(bot) as agent:
                for _ in range(100):
                    surround(world, bot, crowd, chance)
                    seconds += cpu_seconds(partial(world.run, agent, seconds=5))
            ticks += world.tick
        print(f"default agent among 20 mobs, {name}: {pace(seconds, ticks)}")


def run_to_a_diamond(seed: int, difficulty: str, between: Callable[[], object]) -> int:
    """Make a world and an agent, play until it has a diamond pickaxe, and return the ticks that it took."""
    world = World.generate(seed, difficulty)
    bot = world.join("Bot")
    with Agent(bot, owners=["Alex"]) as agent:
        agent.order("get 1 diamond pickaxe")
        while world.tick < 3 * DAY_LENGTH and not bot.inventory["diamond_pickaxe"]:
            world.run(agent, seconds=10)
            between()
    return world.tick


def against_stock(seed: int, difficulty: str) -> tuple[int, float, float]:
    """A run's ticks, its CPU time, and what stock py_trees takes for as many ticks, sampled throughout."""
    stock, samples, start = stock_tree(), [], time.process_time()

    def sample() -> None:
        samples.append(timeit.timeit(stock, timer=time.process_time, number=100))

    ticks = run_to_a_diamond(seed, difficulty, sample)
    gc.collect()
    return ticks, time.process_time() - start - sum(samples), statistics.mean(samples) / 100 * ticks


def diamond(seeds: range = range(9000, 9040)) -> None:
    """Whole runs to a diamond pickaxe, from making the world and the agent to clearing both away."""
    Agent(World.flat().join("Bot")).close()  # what a process does only once is start-up, not part of a run
    for difficulty in "normal", "peaceful":
        runs = [against_stock(seed, difficulty) for seed in seeds]
        ticks, seconds, stock = map(sum, zip(*runs, strict=True))
        ratios = [ours / theirs for _, ours, theirs in runs]
        print(f"to a diamond pickaxe, {difficulty}: {pace(seconds, ticks)}")
        print(
            f"  stock py_trees, tree alone: {stock / ticks * 1e6:.0f} µs; ratio {seconds / stock:.2f} "
            f"(of single runs: median {statistics.median(ratios):.2f}, worst {max(ratios):.2f})"
        )


def fleet() -> None:
    """200 default agents at work, 48 blocks apart in one world, for two game minutes."""
    world = World.generate(7)
    spots = [on_the_ground(world, index % 15 * 48, index // 15 * 48) for index in range(200)]
    agents = [Agent(world.join(f"Bot{index}", at), owners=["Alex"]) for index, at in enumerate(spots)]
    for index, agent in enumerate(agents):
        agent.order(FLEET_ORDERS[index % len(FLEET_ORDERS)])
    opening = cpu_seconds(lambda: world.run(*agents, seconds=5))
    seconds = [cpu_seconds(lambda: world.run(*agents, seconds=1)) for _ in range(120)]
    print(f"200 agents: the first five game seconds, in which the land is generated, took {opening:.0f} s")
    print(
        f"  then {TICKS_PER_SECOND / statistics.mean(seconds):.1f} ticks a second; "
        f"{sum(second > 1 for second in seconds)} of {len(seconds)} game seconds took longer than one, "
        f"the worst {max(seconds):.1f} s; {peak_megabytes():.0f} MB"
    )


def walk() -> None:
    """The whole process's peak memory after a default agent has gone 2,000 blocks."""
    world = World.generate(7, "peaceful")
    bot = world.join("Bot", inventory={"cobblestone": 128, "iron_pickaxe": 1})
    start = bot.position
    with Agent(bot, owners=["Alex"]) as agent:
        x, y, z = on_the_ground(world, start[0] + 2100, start[2])
        agent.order(f"goto {x} {y} {z}")
        world.run(agent, seconds=3600, until=lambda: bot.position[0] - start[0] >= 2000)
    print(f"after a walk of {bot.position[0] - start[0]:,.0f} blocks: {peak_megabytes():.0f} MB")


def days() -> None:
    """Memory over 100 days in which a default agent lives by itself and is given an errand each morning."""
    world = World.generate(7)
    bot = world.join("Bot")
    with Agent(bot, owners=["Alex"]) as agent:
        for day in range(1, 101):
            agent.order("get 8 cobblestone then drop 8 cobblestone")
            world.run(agent, ticks=DAY_LENGTH)
            if day in (1, 10, 25, 50, 75, 100):
                gc.collect()
                print(
                    f"day {day}: {peak_megabytes():.0f} MB at the peak, {sys.getallocatedblocks():,} objects"
                )


PARTS = {part.__name__: part for part in (readiness, danger, night, diamond, fleet, walk, days)}


def main() -> None:
    names = sys.argv[1:] or list(PARTS)
    if names[0] == "diamond" and len(names) == 2 and names[1].isdigit():
        diamond(range(int(names[1]), int(names[1]) + 40))
    elif not set(names) <= set(PARTS):
        sys.exit(f"The parts are {', '.join(PARTS)}.")
    elif len(names) == 1:
        PARTS[names[0]]()
    else:  # A process each, so that one part's memory is not counted against the next.
        for name in names:
            subprocess.run([sys.executable, "-m", "benchmarks.simulator", name], check=True)


if __name__ == "__main__":
    main()
