"""Test an agent with no server: draw a scene, make its body go wrong, and look at the world.

Under pytest, `world` and `scene` are fixtures, and a failure prints what `describe_world` prints here.
"""

from sapwood import Agent
from sapwood.bridge.commands import Dig
from sapwood.sim import World
from sapwood.testing import Faulty, describe_world, lay_scene

world = World.flat()
yard = lay_scene(
    world,
    """
    =====
    =.@.=     T
    ==D==
    """,
    height=3,
)
bot = world.join("Bot", at=yard["@"])

body = Faulty(bot)
lie = body.fake(Dig)  # The first dig is reported as a success, and breaks nothing.

with Agent(body, owners=["Alex"]) as agent:
    agent.order("get 2 oak logs")
    assert world.run(agent, seconds=90, until=lambda: bot.inventory["oak_log"] >= 2)
    assert all(world.block(wall) == "oak_planks" for wall in yard.cells["="])
    print(describe_world(world))
    print(f"\nIt was lied to about {lie.struck[0]}, left by the door, and got its logs all the same.")
