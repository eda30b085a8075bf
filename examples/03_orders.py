"""Direct orders in the simulator: from an empty inventory to an iron pickaxe in your hands, with no model."""

from sapwood import Agent
from sapwood.sim import World
from sapwood.trees import to_text

world = World.generate(seed=7, difficulty="peaceful")
bot = world.join("Bot")
alex = world.join("Alex", creative=True)

with Agent(bot, owners=["Alex"]) as agent:
    alex.say("get 1 iron pickaxe then give me 1 iron pickaxe")
    world.run(agent, seconds=30)
    print(to_text(agent.reflexes["conscious"]))  # the solver's plan is a subtree, and this is how far it is

    alex.say("status")
    assert world.run(agent, seconds=900, until=lambda: alex.inventory["iron_pickaxe"])
    print(f"Alex has the pickaxe after {world.tick // 20} seconds of game time.\n")

    for line in "get a pickaxe", "get a beacon":  # one is ambiguous, and one is out of its reach
        alex.say(line)
        world.run(agent, seconds=3)

for sender, text in world.chat:
    print(f"<{sender}> {text}")
