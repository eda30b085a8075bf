"""CPU time of each public call at a usual size and at ten times that. Run as `python -m benchmarks.scaling`.

A case sets up for a size and returns the call to time. Work that is linear in the size has a ratio near 10.
"""

import gc
import io
import json
import math
import random
import sys
import tempfile
import time
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

from benchmarks.recall import PEOPLE, memory
from sapwood import Agent, Conduct
from sapwood.cli import app
from sapwood.debug import Recorder, Recording, replay
from sapwood.game import items, solve
from sapwood.game.blueprints import load_blueprint
from sapwood.mind.store import Store
from sapwood.sim import World
from sapwood.testing import lay_scene
from sapwood.trees import Condition, Executor, Priority, Reflex, Steps, to_dot, to_text

ROUNDS = 3
WOODEN = [
    name for name in items.ITEMS if name.startswith(("oak_", "birch_", "spruce_", "acacia_", "jungle_"))
]
GOALS = [name for name in WOODEN if not name.endswith(("_leaves", "_sapling"))]


def tree(size):
    reflexes = [Reflex(f"r{n}", lambda ctx: False, Condition("do", bool)) for n in range(size // 4)]
    return Priority("root", [*reflexes, Steps("plan", [Condition("step", bool) for _ in range(size // 2)])])


def bot_on_grass(inventory=None, **options):
    world = World.flat()
    return world, Agent(world.join("Bot", inventory=inventory), owners=["Alex"], **options)


def orders(lines, inventory=None, **options):
    world, agent = bot_on_grass(inventory, **options)

    def carry_out():
        for line in lines:
            agent.order(line)
        assert world.run(agent, seconds=600, until=lambda: agent.mind.tasks and not agent.mind.tasks.open)
        assert [task.state for task in agent.tasks] == ["done"] * len(lines)

    return carry_out


def blueprint(size, folder):
    layers = [[["stone", "planks", "air", "glass", "torch"] * 2] * 10] * (size // 100)
    (folder / "tower.json").write_text(json.dumps({"blocks": layers}))
    return partial(load_blueprint, folder / "tower.json")


def pad(size, folder):
    side = math.isqrt(size)
    (folder / "pad.json").write_text(json.dumps({"blocks": [[["cobblestone"] * side] * side]}))
    return orders(["build pad at 3 64 3"], {"cobblestone": size + 64}, conduct=Conduct(blueprints=folder))


def record(size, folder):
    world, agent = bot_on_grass()
    Recorder(agent, folder / "walk.rec")
    agent.order("goto 1000 64 0")

    def play():
        with agent:
            world.run(agent, seconds=size)

    return play


def recorded(size, folder):
    record(size, folder)()
    return folder / "walk.rec"


def remember(size, folder):
    rng, store = random.Random(1), Store(folder / "memory.db")
    memories = [memory(rng) for _ in range(size)]

    def save():
        store.save(0, memories)
        return store

    return save


def command(*words):
    def run():
        with redirect_stdout(io.TextIOWrapper(io.BytesIO())):
            assert not app([str(word) for word in words], standalone_mode=False)

    return run


CASES = {
    "Build a tree, by nodes": (500, lambda size, _: partial(tree, size)),
    "Tick through it": (500, lambda size, _: Executor(tree(size), True).tick),
    "`to_dot`": (500, lambda size, _: partial(to_dot, tree(size))),
    "`to_text`": (500, lambda size, _: partial(to_text, tree(size))),
    "`solve`, by count of pistons": (200, lambda size, _: partial(solve, {"piston": size})),
    "`solve`, by goals": (6, lambda size, _: partial(solve, dict.fromkeys(GOALS[:size], 8))),
    "Carry out a `then` chain, by steps": (7, lambda size, _: orders([" then ".join(["say hi"] * size)])),
    "Carry out queued orders": (25, lambda size, _: orders(["say hi"] * size)),
    "`fill`, by blocks": (
        50_000,
        lambda size, _: partial(World.flat().fill, (0, 64, 0), (size // 1000 - 1, 83, 49), "stone"),
    ),
    "`lay_scene`, by cells": (
        1000,
        lambda size, _: partial(lay_scene, World.flat(), "#=.%*=.#~C\n" * (size // 10)),
    ),
    "`load_blueprint`, by cells": (1000, blueprint),
    "Build a floor, by blocks": (145, pad),
    "Play and record, by seconds": (10, record),
    "Open that recording at its end": (
        10,
        lambda size, folder: partial(lambda path: Recording(path).at(size * 20 - 1), recorded(size, folder)),
    ),
    "`replay` it": (10, lambda size, folder: partial(replay, recorded(size, folder))),
    "Save memories": (1000, remember),
    "Recall among them": (
        1000,
        lambda size, folder: partial(remember(size, folder)().recall, "iron from the cave", PEOPLE),
    ),
    "`sapwood plan --format dot`, by goals": (
        6,
        lambda size, _: command("plan", ", ".join(GOALS[:size]), "--format", "dot"),
    ),
    "`sapwood replay --log`, by seconds": (
        10,
        lambda size, folder: command("replay", recorded(size, folder), "--log"),
    ),
    "`sapwood replay --check`, by seconds": (
        10,
        lambda size, folder: command("replay", recorded(size, folder), "--check"),
    ),
    "`sapwood render --order`, by steps": (
        3,
        lambda size, _: command("render", "--order", " then ".join(["get 1 bread"] * size)),
    ),
    "`sapwood eval`, by seeds": (
        1,
        lambda size, _: command(
            "eval", "--order", "get 1 dirt", "--seeds", size, "--workers", 1, "--no-record"
        ),
    ),
}


def milliseconds(case, size):
    with tempfile.TemporaryDirectory() as folder:
        call = case(size, Path(folder))
        gc.collect()
        start = time.process_time()
        call()
        return (time.process_time() - start) * 1000


if __name__ == "__main__":
    print("| Call | Size | Time | At ten times the size | Ratio |\n| --- | --- | --- | --- | --- |")
    for name, (size, case) in CASES.items():
        if all(word in name for word in sys.argv[1:]):
            usual, large = (min(milliseconds(case, n) for _ in range(ROUNDS)) for n in (size, size * 10))
            print(
                f"| {name} | {size:,} | {usual:.2f} ms | {large:.1f} ms | {large / usual:.1f} |", flush=True
            )
