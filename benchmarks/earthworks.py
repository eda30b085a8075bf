"""How long clearing takes, against the bare digging time: python -m benchmarks.earthworks"""

import time

import typer

from sapwood import Agent
from sapwood.game import blocks
from sapwood.game.digging import best_tool, dig_ticks
from sapwood.game.geometry import shift
from sapwood.sim import World

SCENES = {
    "stone, above ground": ((2, 64, 2), "stone"),
    "dirt, above ground": ((2, 64, 2), "dirt"),
    "a pit in grass and dirt": ((2, 60, 2), None),
    "a pit through dirt into stone": ((2, 58, 2), None),
}


def clear(scene: str, material: str, side: int, depth: int) -> None:
    (low, block), world = SCENES[scene], World.flat(difficulty="peaceful")
    high = shift(low, side - 1, depth - 1, side - 1)
    if block:
        world.fill(low, high, block)
    else:
        world.fill(shift((low[0] - 8, high[1], low[2] - 8), dy=1), (high[0] + 8, 70, high[2] + 8), "air")
    tools = {f"{material}_pickaxe": 8, f"{material}_shovel": 8}
    found = map(blocks.block_of, world.terrain.box(low, high).ravel().tolist())
    bare = sum(dig_ticks(each, best_tool(each, tools)) for each in found)
    bot = world.join("Bot", at=(0, 64 if block else high[1] + 1, 0), inventory=tools)
    agent, slowest = Agent(bot), 0.0
    task = agent.submit("clear {} {} {} to {} {} {}".format(*low, *high))
    while task.open:
        started = time.thread_time()
        agent.tick()
        slowest = max(slowest, time.thread_time() - started)
        world.step()
    print(
        f"{scene}, {material} tools: {task.state} in {world.tick} ticks, {world.tick / bare:.2f} times "
        f"the bare {bare}; {len(world.drops)} drops left; slowest tick {slowest * 1000:.0f} ms"
    )


def main(materials: str = "stone,iron,diamond", side: int = 16, depth: int = 4) -> None:
    """From the order to the report, with the tools in hand and every drop picked up."""
    for material in materials.split(","):
        for scene in SCENES:
            clear(scene, material, side, depth)


if __name__ == "__main__":
    typer.run(main)
