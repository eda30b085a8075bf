"""How true a blueprint comes out, with its materials in chests: python -m benchmarks.building PATH"""

import time
from collections import Counter
from pathlib import Path

import typer

from sapwood import Agent
from sapwood.behaviours.actions.build.site import Site
from sapwood.behaviours.conduct import Conduct
from sapwood.game.blueprints import load_blueprint
from sapwood.game.blueprints.means import buildable
from sapwood.game.geometry import TICKS_PER_SECOND
from sapwood.game.gradual import at_once
from sapwood.game.items import ITEMS
from sapwood.sim import World
from sapwood.testing.inspection import inspect

CHEST_SLOTS = 27


def finished(agent: Agent) -> bool:
    return bool(agent.tasks) and not agent.tasks[-1].open


def blueprint(path: Path, seed: int | None = None) -> None:
    """In a flat world, or the generated one of `seed`. The chests hold exactly what the blueprint takes."""
    drawing = load_blueprint(path)
    world = World.flat() if seed is None else World.generate(seed, "peaceful")
    bot = world.join("Bot")
    site = Site(World.flat().terrain, at_once(buildable(drawing)), (0, 100, 0))
    at_once(site.look())
    bill = at_once(site.bill(site.missing | site.unplanted))
    stacks = [
        (item, min(size, count - start))
        for item, count in bill.items()
        for size in [ITEMS[item].stack_size]
        for start in range(0, count, size)
    ]
    for number, start in enumerate(range(0, len(stacks), CHEST_SLOTS)):
        contents = sum((Counter(dict([stack])) for stack in stacks[start : start + CHEST_SLOTS]), Counter())
        x, z = world.spawn[0] + 2 * number - 4, world.spawn[2] - 2
        world.chest((x, (world.terrain.surface(x, z) or 0) + 1, z), contents)
    agent = Agent(bot, owners=["Alex"], conduct=Conduct(blueprints=path.parent))
    agent.order(f"use these chests then build {path.name}")
    started = time.process_time()
    corner = None
    while not finished(agent) and world.tick < 6 * 3600 * TICKS_PER_SECOND:
        world.run(agent, seconds=10)
        corner = agent.tasks[-1].notes.get("corner", corner)
    task = agent.tasks[-1]
    print(f"{task.state}: {task.reason}")
    minutes, spent = world.tick / TICKS_PER_SECOND / 60, time.process_time() - started
    print(f"{minutes:.0f} game minutes, {spent:.0f} s of CPU")
    if corner:
        found = inspect(world, drawing, corner)
        print(f"right type: {found.right} of {found.blocks} ({found.right / found.blocks:.1%})")
        print(f"right facing, axis and half: {found.turned_right} of {found.oriented} that have one")
        print(f"stray blocks: {found.strays}")


if __name__ == "__main__":
    typer.run(blueprint)
