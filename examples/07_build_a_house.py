"""Build from nothing: one order chooses a site, gathers and crafts the materials, and lays every block.

A model would fill in the same parameters that these words do, and never places a block itself.
"""

from sapwood import Agent
from sapwood.game import blocks
from sapwood.sim import World

SIGNS = {"_door": "D", "_log": "O", "glass": "o", "chest": "c", "table": "t", "torch": "i", "_planks": "#"}

world = World.generate(seed=7, difficulty="peaceful")
with Agent(world.join("Bot"), owners=["Alex"]) as agent:
    agent.order("build a 9x7 house")
    assert world.run(agent, seconds=1800, until=lambda: agent.tasks and not agent.tasks[0].open)
    task, house = agent.tasks[0], agent.mind.places.find("house")

print(f"{task.state} after {world.tick / 1200:.0f} game minutes: {task.reason}\n")
x, y, z = house.at
for row in world.terrain.box((x - 5, y, z - 4), (x + 5, y + 2, z + 4)).transpose(1, 0, 2).tolist():
    layers = [[blocks.name_of(state) for state in layer] for layer in row]
    signs = [
        [next((SIGNS[end] for end in SIGNS if name.endswith(end)), ".") for name in layer] for layer in layers
    ]
    print("    ".join(" ".join(layer) for layer in signs))
print("\nIts three lowest layers, from above.")
