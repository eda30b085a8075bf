"""CPU time of every skill's order. Run as `python -m benchmarks.orders [VERB ...]`.

Each skill's scene from the tests is played as it is, and again in a busy neighbourhood. Then the orders that
take a size are played at one size and at ten times that. A tick is the agent's and the world's together.
"""

import gc
import math
import sys
import time
from typing import NamedTuple

from sapwood.sim import World
from tests.behaviours.skills.errands import Errands
from tests.behaviours.skills.test_postconditions import CASES, Case

LONGEST_TICKS = 24_000
ENDLESS, ENDLESS_TICKS = ("follow", "guard", "stay"), 200
TOOLS = {"diamond_pickaxe": 1, "diamond_shovel": 1, "diamond_axe": 1, "diamond_sword": 1, "iron_hoe": 1}


class Cost(NamedTuple):
    state: str
    ticks: int
    seconds: float
    worst: float

    def __str__(self) -> str:
        unfinished = "" if self.state == "done" else f" ({self.state})"
        return f"{self.ticks:,}{unfinished} | {self.seconds / self.ticks * 1e6:.0f} | {self.worst * 1e3:.1f}"


def spots(count, west=4, gap=1, y=64):
    side = math.ceil(math.sqrt(count))
    return [(west + n % side * gap, y, n // side * gap) for n in range(count)]


def make_busy(world):
    """100 animals, 200 dropped stacks, 50 chests and 10 players, all some 45 blocks off."""
    for at in spots(100, west=45):
        world.summon("rabbit", at)
    for at in spots(200, west=-60):
        world.drop("bone", at=at)
    for x, y, z in spots(50, gap=2):
        world.chest((x, y, z + 50), {"bone": 64})
    for n in range(10):
        world.join(f"Guest{n}", at=(n, 64, -45), creative=True)


def ground(block, count, gap=1, **properties):
    def lay(e):
        for x, y, z in spots(count, gap=gap):
            if properties:
                e.world.set_block((x, y - 1, z), "farmland")
            e.world.set_block((x, y, z), block, **properties)

    return lay


def each(count, make, gap=1):
    return lambda e: [make(e.world, at) for at in spots(count, gap=gap)]


def herd(mob, count):
    return each(count, lambda world, at: world.summon(mob, at), gap=2)


def chests(count):
    return each(count, lambda world, at: world.chest(at, {"coal": 9, "apple": 9, "flint": 9}), gap=2)


def hill(length):
    return lambda e: e.world.fill((2, 64, -3), (2 + length, 68, 3), "stone")


def lake(length):
    return lambda e: e.world.fill((1, 61, -9), (length, 63, 9), "water")


def sized(order, inventory=(), setup=None):
    return Case(order, None, TOOLS | dict(inventory), setup)


def side(area):
    return round(math.sqrt(area))


def region(cells, floor, layers):
    last = side(cells / layers) - 1
    return f"4 {floor} 0 to {4 + last} {floor + layers - 1} {last}"


SIZED = {
    "obtain": (20, lambda n: sized(f"get {n} cobblestone")),
    "mine": (20, lambda n: sized(f"mine {n} sand", setup=ground("sand", n))),
    "craft": (40, lambda n: sized(f"craft {n} ladder", {"stick": 3 * n, "crafting_table": 1})),
    "smelt": (3, lambda n: sized(f"smelt {n} raw iron", {"raw_iron": n, "coal": n, "furnace": 1})),
    "give": (100, lambda n: sized(f"give me {n} coal", {"coal": n})),
    "drop": (100, lambda n: sized(f"drop {n} coal", {"coal": n})),
    "goto": (50, lambda n: sized(f"goto {n} 64 {n // 3}")),
    "hunt": (3, lambda n: sized(f"hunt {n} cows", setup=herd("cow", n))),
    "shear": (3, lambda n: sized(f"shear {n} sheep", {"shears": 1}, herd("sheep", n))),
    "harvest": (16, lambda n: sized("harvest", setup=ground("carrots", n, age=7))),
    "farm": (9, lambda n: sized(f"make a farm size {side(n)}", {"wheat_seeds": n, "water_bucket": 1})),
    "plant": (2, lambda n: sized(f"plant {n} oak saplings", {"oak_sapling": n})),
    "build": (
        20,
        lambda n: sized(f"build a {side(n) * 2}x{side(n) // 2} stone wall", {"cobblestone": 2 * n}),
    ),
    "clear": (40, lambda n: sized(f"clear {region(n, 62, 2)}")),
    "fill": (40, lambda n: sized(f"fill {region(n, 64, 2)} with dirt", {"dirt": 2 * n})),
    "flatten": (16, lambda n: sized(f"flatten {region(n, 63, 1)}", setup=ground("dirt", n))),
    "tunnel": (10, lambda n: sized(f"tunnel {n} east", setup=hill(n))),
    "stairs": (6, lambda n: sized(f"dig down {n} east")),
    "bridge": (6, lambda n: sized(f"bridge {n} east", {"cobblestone": n}, lake(n))),
    "light": (40, lambda n: sized(f"light {side(n)}", {"torch": 256})),
    "pick_up": (12, lambda n: sized("pick up", setup=each(n, lambda world, at: world.drop("coal", at=at)))),
    "take_stock": (3, lambda n: sized("take stock", setup=chests(n))),
    "sort": (3, lambda n: sized("sort chests", setup=chests(n))),
}


def cost(verb, case, surround=None, alex=(-8, 64, -8)):
    errands = Errands(World.flat(), case.inventory, alex=alex)
    world, agent, times = errands.world, errands.agent, []
    if case.setup:
        case.setup(errands)
    if surround:
        surround(world)
    with agent:
        world.run(agent, ticks=1)
        gc.collect()
        task = agent.submit(case.order)
        while task.open and len(times) < (ENDLESS_TICKS if verb in ENDLESS else LONGEST_TICKS):
            start = time.thread_time()
            agent.tick()
            world.step()
            times.append(time.thread_time() - start)
    return Cost("done" if verb in ENDLESS else task.state, len(times), sum(times), max(times))


def main(verbs):
    columns = "Ticks | µs a tick | Worst, ms"
    print(f"| Order | {columns} | Busy: {columns} |\n" + "| --- " * 7 + "|")
    for verb, case in CASES.items():
        if verb in (verbs or CASES):
            print(f"| `{case.order}` | {cost(verb, case)} | {cost(verb, case, make_busy)} |", flush=True)
    print(f"\n| Order | {columns} | Ten times the size: {columns} |\n" + "| --- " * 7 + "|")
    for verb, (size, make) in SIZED.items():
        if verb in (verbs or SIZED):
            small, large = (cost(verb, make(n), alex=(-1, 64, 0)) for n in (size, 10 * size))
            print(f"| `{make(size).order}` | {small} | {large} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
