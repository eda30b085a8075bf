"""Fishing, boats, taming and the stations, on generated land.

    python -m benchmarks.crafts FIRST-LAST [ERRAND ...]

Each errand is one order on peaceful, with no model and a small kit. Seeds without the land for it are
skipped.
"""

import sys
from collections.abc import Callable
from statistics import median
from time import thread_time
from typing import NamedTuple

from sapwood import Agent
from sapwood.game.boats import is_surface
from sapwood.game.geometry import TICKS_PER_SECOND
from sapwood.game.stacks import Stack, enchanted
from sapwood.sim import World

MINUTES = 20
SEA_LEVEL = 62


class Errand(NamedTuple):
    order: Callable[[World], str | None]
    kit: dict[str | Stack, int]


def across_the_sea(world: World) -> str | None:
    """To 200 blocks off, in a direction in which at least half of the way is water."""
    x, _, z = world.spawn
    for dx, dz in (1, 0), (0, 1), (-1, 0), (0, -1):
        wet = [is_surface(world.terrain, x + dx * n, SEA_LEVEL, z + dz * n) for n in range(16, 201, 8)]
        if sum(wet) * 2 >= len(wet) and not wet[-1]:
            return f"goto {x + dx * 200} {z + dz * 200}"
    return None


def a_wolf(world: World) -> str | None:
    return "tame a wolf" if any(mob.name == "wolf" for mob in world.mobs) else None


ERRANDS = {
    "cod": Errand(lambda _: "get 3 cod", {"string": 2}),
    "row": Errand(across_the_sea, {"oak_boat": 1}),
    "swim": Errand(across_the_sea, {}),
    "wolf": Errand(a_wolf, {"bone": 16}),
    "enchant": Errand(lambda _: "enchant my pickaxe", {"iron_pickaxe": 1, "obsidian": 4, "book": 1}),
    "repair": Errand(lambda _: "repair", {enchanted("diamond_sword", sharpness=3, wear=700): 1}),
    "smith": Errand(
        lambda _: "get a netherite sword", {"ancient_debris": 4, "netherite_upgrade_smithing_template": 1}
    ),
    "brew": Errand(lambda _: "brew 3 potions of swiftness", {"blaze_rod": 2, "nether_wart": 1}),
}


def play(errand: Errand, seed: int) -> tuple[bool, float, float] | None:
    """Whether it was done, in how many game seconds, and the slowest tick in CPU seconds."""
    world = World.generate(seed, difficulty="peaceful")
    bot = world.join("Bot", inventory=errand.kit)
    if (order := errand.order(world)) is None:
        return None
    with Agent(bot) as agent:
        task, slowest = agent.submit(order), 0.0
        while task.open and world.tick < MINUTES * 60 * TICKS_PER_SECOND:
            began = thread_time()
            agent.tick()
            slowest = max(slowest, thread_time() - began)
            world.step()
    if task.state != "done":
        print(f"  seed {seed}, {order}: {task.reason or task.progress}")
    return task.state == "done", world.tick / TICKS_PER_SECOND, slowest


def main(seeds: str, *names: str) -> None:
    first, _, last = seeds.partition("-")
    for name in names or ERRANDS:
        runs = [
            run for seed in range(int(first), int(last or first) + 1) if (run := play(ERRANDS[name], seed))
        ]
        if runs:
            done, seconds, slowest = zip(*runs, strict=True)
            print(f"{name}: {sum(done)} of {len(runs)}, median {median(seconds):.0f} s, ", end="")
            print(f"slowest tick {max(slowest) * 1000:.0f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:] or sys.exit(__doc__))
