"""A percept of your own: many blocks vanishing in a short time become one "someone is digging"."""

from sapwood import Agent
from sapwood.bridge.events import BlockChanged
from sapwood.game.blocks import AIR
from sapwood.perception import Detector
from sapwood.sim import World

world = World.flat()
agent = Agent(world.join("Bot", at=(0, 64, 0)))

agent.perception.add(
    Detector(
        "digging",
        on=BlockChanged,
        where=lambda signal: signal.event.after == AIR and signal.distance > 6,  # beyond its own reach
        count=4,
        seconds=5,
        text="someone is digging {distance} blocks away",
    )
)

for x in 10, 20:  # two trenches, with a pause between them
    for z in range(12):
        world.set_block((x, 63, z), "air")
        world.run(agent, ticks=10)
    world.run(agent, seconds=10)

print("24 blocks were dug, and it noticed:")
for percept in agent.perception.recent("digging", seconds=60):
    print(f"{percept.tick:4} {percept.text} (salience {percept.salience})")
agent.close()
