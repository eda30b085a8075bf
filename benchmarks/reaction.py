"""From a server's event to the bot's first reacting packet, by the server's clock.

    python -m benchmarks.reaction [TRIALS]

A bot with the default tree is mining sand on an order. A zombie appears beside it, at a random moment of the
work and between two of its ticks. Mining turns the head and swings the arm too, so only drawing the sword or
striking counts as a reaction.
"""

import os
import statistics
import sys
import time
from itertools import islice
from random import Random

from sapwood import Agent
from tests.server.world import ServerWorld

PERIODS = 0.05, 0.3
REACTIONS = {"held_item_slot", "window_click", "use_entity"}
PATIENCE = 5.0
BEHIND, STRIDE = 1.7, 2


def in_hand(agent: Agent) -> str | None:
    hand = agent.context.inventory.equipment.hand
    return hand.item if hand else None


def set_to_work(world: ServerWorld, agent: Agent, x: int, random: Random) -> None:
    """Put the bot beside a fresh stretch of the sand, and play until it is some way into mining it."""
    bot = world.players["Bot"]
    world.control("sweep")
    bot.position, bot.health, world.time = (x, 64, 0), 20, "noon"
    if not bot.inventory["wooden_shovel"]:
        bot.give("wooden_shovel")

    def is_mining() -> bool:
        if not agent.busy:
            agent.order("mine 64 sand")
        digs = any(name == "block_dig" for _, _, name in world.control("trace", "Bot"))
        return digs and agent.reflex is None and in_hand(agent) == "wooden_shovel"

    world.run(agent, ticks=2)
    if not world.run(agent, seconds=4 * PATIENCE, until=is_mining):
        raise SystemExit(f"The bot did not go back to work: {agent.tasks[-1]}")
    world.run(agent, ticks=random.randrange(12))


def trial(world: ServerWorld, agent: Agent, period: float, random: Random) -> float:
    """Milliseconds, or all of `PATIENCE` if it never took up the fight."""
    x, y, z = world.players["Bot"].position
    time.sleep(random.uniform(0, period))  # Or the bot's ticks would keep step with the server's.
    world.control("trace", "Bot")
    world.control("later", 1000 * random.uniform(0, period), "summon", "zombie", (x, y, z + BEHIND), True)

    packets, began = [], time.monotonic()
    for tick in range(1, round(PATIENCE / period)):
        agent.tick()
        time.sleep(max(0, began + tick * period - time.monotonic()))
        packets += world.control("trace", "Bot")
        event = next((at for at, way, name in packets if (way, name) == ("shown", "zombie")), None)
        for at, way, name in packets:
            if event is not None and at > event and way == "in" and name in REACTIONS and agent.reflex:
                return float(at - event)
    return PATIENCE * 1000


def main(trials: int = 200) -> None:
    with ServerWorld() as world:
        length = STRIDE * trials * len(PERIODS)
        world.fill((-4, 64, -4), (length + 4, 64, -2), "sand")
        places = iter(range(0, length, STRIDE))
        bot = world.join("Bot", inventory={"iron_sword": 1})
        with Agent(bot, owners=["Alex"]) as agent:
            for period in PERIODS:
                random, times = Random(0), []
                for x in islice(places, trials):
                    set_to_work(world, agent, x, random)
                    times.append(trial(world, agent, period, random))
                p99 = statistics.quantiles(times, n=100, method="inclusive")[98]
                print(
                    f"a tick every {period * 1000:.0f} ms: median {statistics.median(times):.0f} ms, "
                    f"p99 {p99:.0f} ms, worst {max(times):.0f} ms; "
                    f"five-minute load {os.getloadavg()[1]:.1f} on {os.cpu_count()} cores",
                    flush=True,
                )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
