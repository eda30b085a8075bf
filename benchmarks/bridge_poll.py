"""One tick's snapshot by the bridge's poll, and by reading Mineflayer's objects through JSPyBridge's proxies.

    python -m benchmarks.bridge_poll

Thirty zombies are on the move, so the poll carries every entity every time. Times are wall times.
"""

import math
import statistics
import time
from collections.abc import Callable
from typing import Any

from sapwood.bridge.mineflayer import link
from sapwood.pace import TICK_SECONDS
from tests.server.world import ServerWorld

ZOMBIES, RING = 30, 34
SAMPLES = 40


def through_proxies(bot: Any) -> object:
    """Less than a poll brings: no events, blocks, metadata or equipment."""

    def point(vector: Any) -> tuple[float, float, float]:
        return vector.x, vector.y, vector.z

    def describe(entity: Any) -> object:
        return (
            entity.id,
            entity.name,
            point(entity.position),
            point(entity.velocity),
            entity.yaw,
            entity.pitch,
        )

    entities, slots = bot.entities, bot.inventory.slots
    stacks = (slots[index] for index in range(9, 45))
    return (
        [describe(entities[key]) for key in entities],
        [stack and (stack.name, stack.count) for stack in stacks],
        (bot.health, bot.food, bot.time.timeOfDay),
    )


def milliseconds(read: Callable[[], object]) -> float:
    time.sleep(TICK_SECONDS)
    began = time.perf_counter()
    read()
    return (time.perf_counter() - began) * 1000


def main() -> None:
    link.POLL_WAIT = 10  # Time the whole poll, even one that a tick would not have waited for.
    with ServerWorld() as world:
        body = world.join("Bot", inventory={"dirt": 640})
        node = link.shared_link().node
        assert node is not None
        bot = node.adapter.sessions.values().next().value.bot
        polls, proxies = [], []
        for _ in range(SAMPLES):
            world.control("sweep")
            for number in range(ZOMBIES):
                angle = math.tau * number / ZOMBIES
                world.summon("zombie", at=(RING * math.cos(angle), 64, RING * math.sin(angle)))
            world.run(ticks=4)
            polls.append(milliseconds(body.sense))
            proxies.append(milliseconds(lambda: through_proxies(bot)))
    poll, proxy = statistics.median(polls), statistics.median(proxies)
    print(
        f"poll {poll:.2f} ms, proxies {proxy:.1f} ms (medians of {SAMPLES}): {proxy / poll:.0f} times cheaper"
    )


if __name__ == "__main__":
    main()
