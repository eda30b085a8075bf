"""From a server's event to the bot's first reacting packet, by the server's clock.

    python -m benchmarks.reaction [TRIALS]

A zombie appears beside an armed bot with the default reflexes, at a random moment between two of its ticks.
"""

import statistics
import sys
import time
from random import Random

from sapwood import Agent
from sapwood.behaviours.reflexes import default_reflexes
from sapwood.trees import Priority
from tests.server.world import ServerWorld

PERIODS = 0.05, 0.3
REACTIONS = {
    "look",
    "position_look",
    "use_entity",
    "arm_animation",
    "held_item_slot",
    "entity_action",
    "window_click",
}
PATIENCE = 5.0


def trial(world: ServerWorld, agent: Agent, period: float, random: Random) -> float:
    """Milliseconds."""
    world.control("sweep")
    world.players["Bot"].position = (0, 64, 0)
    world.run(agent, seconds=PATIENCE, until=lambda: agent.reflex is None)
    world.run(agent, ticks=4)
    time.sleep(random.uniform(0, period))  # Or the bot's ticks would keep step with the server's.
    world.control("trace", "Bot")
    world.control("later", 1000 * random.uniform(0, period), "summon", "zombie", (0.5, 64, 2.2), True)

    packets, began = [], time.monotonic()
    for tick in range(1, round(PATIENCE / period)):
        agent.tick()
        time.sleep(max(0, began + tick * period - time.monotonic()))
        packets += world.control("trace", "Bot")
        event = next((at for at, way, name in packets if (way, name) == ("out", "spawn_entity")), None)
        for at, way, name in packets:
            if event is not None and at > event and way == "in" and name in REACTIONS:
                return float(at - event)
    return PATIENCE * 1000


def main(trials: int = 200) -> None:
    with ServerWorld() as world:
        bot = world.join("Bot", inventory={"iron_sword": 1})
        with Agent(bot, tree=Priority("body", default_reflexes())) as agent:
            for period in PERIODS:
                random = Random(0)
                times = [trial(world, agent, period, random) for _ in range(trials)]
                median, p99 = (
                    statistics.median(times),
                    statistics.quantiles(times, n=100, method="inclusive")[98],
                )
                print(
                    f"a tick every {period * 1000:.0f} ms: median {median:.0f} ms, p99 {p99:.0f} ms",
                    flush=True,
                )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
