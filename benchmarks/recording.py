"""What recording costs: an hour of simulated play, its size, its opening, and its replay."""

import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

from sapwood import Agent
from sapwood.debug import Recorder, Recording, replay
from sapwood.sim import World

ORDERS = ("get 1 iron pickaxe", "build house", "get 1 diamond pickaxe", "get 64 coal", "explore")
HOUR = 3600


def play(seed: int, path: Path | None) -> float:
    """The CPU seconds that an hour takes, with the agent never short of work."""
    world, orders = World.generate(seed), cycle(ORDERS)
    with Agent(world.join("Bot"), owners=["Alex"]) as agent:
        if path:
            Recorder(agent, path)
        start = time.process_time()
        for _ in range(HOUR // 10):
            if not agent.mind.tasks.open:
                agent.order(next(orders))
            world.run(agent, seconds=10)
    return time.process_time() - start


def main(seeds: list[int]) -> None:
    for seed in seeds:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "hour.rec")
            extra = play(seed, path) - play(seed, None)
            start = time.process_time()
            recording = Recording(path)
            opened = time.process_time()
            recording.at(recording.last)
            shown = time.process_time()
            whole = sum(bool(change.packed) for change in recording.playback.chunks.changes)
            print(
                f"seed {seed}: {path.stat().st_size / 1e6:.1f} MB with {whole} chunks, "
                f"opened in {opened - start:.2f} s, a tick shown in {(shown - opened) * 1000:.0f} ms, "
                f"{extra / HOUR:.2%} of a core at 20 ticks a second; "
                f"{replay(recording) or f'all {len(recording.decisions)} decisions replayed alike'}"
            )


if __name__ == "__main__":
    main([int(seed) for seed in sys.argv[1:]] or [1, 2, 3])
